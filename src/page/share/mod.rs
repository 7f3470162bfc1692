//! The ways out of the page: a link, a snapshot, and each chart and table as a file.

mod export;
mod link;
mod on_page;

use leptos::prelude::*;
use leptos::task::spawn_local;

use crate::data::Data;
use crate::shell::parts::Dialog;
use crate::shell::take_away::download_blob;
use worker::Request;

#[component]
pub fn ShareButton() -> impl IntoView {
    let open = RwSignal::new(false);
    view! {
        <button class="primary" on:click=move |_| open.set(true)>"Share"</button>
        <Dialog title="Share this view" open><link::Sharing /></Dialog>
    }
}

#[component]
pub fn ExportButton() -> impl IntoView {
    let open = RwSignal::new(false);
    view! {
        <button on:click=move |_| open.set(true)>"Export"</button>
        <Dialog title="Export" open><export::Exports /></Dialog>
    }
}

/// Downloads what the engine writes, and tells `status` how that goes.
fn save(data: Data, name: String, request: Request, status: RwSignal<String>) {
    status.set(format!("Writing {name}…"));
    spawn_local(async move {
        let saved = data.file(request).await.map(|file| {
            let size = runlens::words::bytes(file.size());
            download_blob(&name, file);
            format!("Saved {name}, of {size}.")
        });
        status.try_set(saved.unwrap_or_else(|cause| cause));
    });
}

/// "start-and-end"
fn file_stem(title: &str) -> String {
    let words = title.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
    Vec::from_iter(words).join("-").to_lowercase().chars().take(80).collect()
}
