//! The ways out of the page: a link, a snapshot, and each chart and table as a file.

mod export;
mod link;

use leptos::prelude::*;
use leptos::task::spawn_local;
use runlens::words::{self, text};

use crate::data::Data;
use crate::shell::parts::Dialog;
use crate::shell::take_away::download_blob;
pub use link::copy_to_clipboard;
use worker::Request;

/// The most characters that a file's name has before its extension.
const MAX_STEM_LENGTH: usize = 80;

#[component]
pub fn ShareButton() -> impl IntoView {
    let open = RwSignal::new(false);
    view! {
        <button class="primary" on:click=move |_| open.set(true)>{text!(share_button)}</button>
        <Dialog title=text!(share_title) open><link::Sharing /></Dialog>
    }
}

#[component]
pub fn ExportButton() -> impl IntoView {
    let open = RwSignal::new(false);
    view! {
        <button on:click=move |_| open.set(true)>{text!(export_button)}</button>
        <Dialog title=text!(export_title) open><export::Exports /></Dialog>
    }
}

/// Has the engine write a file, downloads it under `name`, and says in `status` how that goes.
pub fn save(data: Data, name: String, request: Request, status: RwSignal<String>) {
    status.set(text!(share_writing, file = name));
    spawn_local(async move {
        let outcome = match data.file(request).await {
            Ok(file) => {
                let size = words::bytes(file.size());
                download_blob(&name, file);
                text!(share_saved, file = name, size)
            }
            Err(cause) => cause,
        };
        status.try_set(outcome);
    });
}

/// A title as the name of a file, without an extension: "Start and end" gives "start-and-end".
fn file_stem(title: &str) -> String {
    let words = title.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
    Vec::from_iter(words).join("-").to_lowercase().chars().take(MAX_STEM_LENGTH).collect()
}
