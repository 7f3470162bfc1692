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

#[component]
pub fn ShareButton() -> impl IntoView {
    let open = RwSignal::new(false);
    // A wish for neutral names outlasts the dialog, so that the next link does not give away what the last one hid.
    let neutral_names = RwSignal::new(false);
    view! {
        <button class="primary" on:click=move |_| open.set(true)>{text!(share_button)}</button>
        <Dialog title=text!(share_title) open><link::Sharing neutral_names /></Dialog>
    }
}

#[component]
pub fn ExportButton() -> impl IntoView {
    let open = RwSignal::new(false);
    view! {
        <button on:click=move |_| open.set(true)>{text!(export_button)}</button>
        <Dialog title=text!(export_title) open><export::ExportList /></Dialog>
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
