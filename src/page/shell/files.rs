//! The two ways in for files: the picker, and a drop anywhere.

use gloo::events::EventListener;
use leptos::ev;
use leptos::prelude::*;
use leptos::task::spawn_local;
use wasm_bindgen::JsCast;
use web_sys::{DataTransfer, DragEvent, FileList, FileSystemEntry, HtmlInputElement};

use super::folders;
use crate::data::{Data, Input};

fn picker() -> HtmlInputElement {
    document().get_element_by_id("file-picker").expect("index.html has the picker").unchecked_into()
}

fn inputs(files: Option<FileList>) -> Vec<Input> {
    let files = files.iter().flat_map(|files| (0..files.length()).filter_map(|index| files.get(index)));
    files.map(|file| Input::file(file.name(), file.into())).collect()
}

/// What a drop holds must be taken before its event ends, and folders are walked after.
fn take_drop(data: Data, dropped: &DataTransfer) {
    let items = dropped.items();
    let entries = (0..items.length()).filter_map(|index| items.get(index)?.webkit_get_as_entry().ok()?);
    let entries: Vec<FileSystemEntry> = entries.collect();
    if !entries.iter().any(FileSystemEntry::is_directory) {
        return data.add(inputs(dropped.files()));
    }
    spawn_local(async move {
        let (files, refusals) = folders::walk(entries).await;
        data.add(files);
        data.refusals.write().extend(refusals);
    });
}

pub fn open_picker() {
    picker().click();
}

#[component]
pub fn DropTarget() -> impl IntoView {
    let data = expect_context::<Data>();
    // Entering a child comes before leaving its parent, so the count is zero only outside the page.
    let entered = RwSignal::new(0);
    let has_files =
        |event: &DragEvent| event.data_transfer().is_some_and(|dragged| dragged.types().includes(&"Files".into(), 0));
    window_event_listener(ev::dragenter, move |event| *entered.write() += i32::from(has_files(&event)));
    window_event_listener(ev::dragleave, move |_| entered.update(|count| *count = (*count - 1).max(0)));
    window_event_listener(ev::dragover, move |event| {
        if has_files(&event) {
            event.prevent_default();
        }
    });
    window_event_listener(ev::drop, move |event| {
        entered.set(0);
        if has_files(&event) {
            event.prevent_default();
            event.data_transfer().inspect(|dropped| take_drop(data, dropped));
        }
    });
    let take_picked = move || {
        data.add(inputs(picker().files()));
        // Or picking the same file again would do nothing.
        picker().set_value("");
    };
    take_picked();
    EventListener::new(&picker(), "change", move |_| take_picked()).forget();
    view! {
        <Show when=move || { entered.get() > 0 }>
            <div class="drop-target">"Drop to read them here, in your browser"</div>
        </Show>
    }
}
