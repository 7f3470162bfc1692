//! The two ways in for files: the picker, and a drop anywhere on the page.

use std::cell::Cell;

use gloo::events::EventListener;
use leptos::ev;
use leptos::prelude::*;
use leptos::task::spawn_local;
use runlens::sources::InputId;
use runlens::words::text;
use wasm_bindgen::JsCast;
use web_sys::{DataTransfer, DragEvent, FileList, FileSystemEntry, HtmlInputElement};

use super::folders;
use crate::data::{Data, Input};
use crate::reactive::Show;

thread_local! {
    /// The input that the file which is being picked is to replace.
    static TO_REPLACE: Cell<Option<InputId>> = const { Cell::new(None) };
}

pub fn open_picker_to_replace(older: InputId) {
    TO_REPLACE.set(Some(older));
    picker().click();
}

pub fn open_picker() {
    TO_REPLACE.set(None);
    picker().click();
}

/// Takes the files that are picked or dropped, and covers the page while some are dragged over it.
#[component]
pub fn DropTarget() -> impl IntoView {
    let data = expect_context::<Data>();
    // The picker is in the page before this code has loaded, so it may hold files already.
    add_picked(data);
    EventListener::new(&picker(), "change", move |_| add_picked(data)).forget();
    EventListener::new(&picker(), "cancel", |_| TO_REPLACE.set(None)).forget();

    // A drag enters a child before it leaves the parent, so this count is zero only when it is outside the page.
    let elements_entered = RwSignal::new(0_u32);
    window_event_listener(ev::dragenter, move |event| {
        if has_files(&event) {
            *elements_entered.write() += 1;
        }
    });
    window_event_listener(ev::dragleave, move |_| elements_entered.update(|count| *count = count.saturating_sub(1)));
    window_event_listener(ev::dragover, move |event| {
        // This is how a page says that it accepts a drop.
        if has_files(&event) {
            event.prevent_default();
        }
    });
    window_event_listener(ev::drop, move |event| {
        elements_entered.set(0);
        if let Some(dropped) = event.data_transfer().filter(|_| has_files(&event)) {
            event.prevent_default();
            add_dropped(data, &dropped);
        }
    });
    view! {
        <Show when=move || elements_entered.get() != 0>
            <div class="drop-target">{text!(files_drop_here)}</div>
        </Show>
    }
}

fn picker() -> HtmlInputElement {
    document().get_element_by_id("file-picker").expect("index.html has the picker").unchecked_into()
}

fn has_files(event: &DragEvent) -> bool {
    event.data_transfer().is_some_and(|dragged| dragged.types().includes(&"Files".into(), 0))
}

fn add_picked(data: Data) {
    let files = inputs_of(picker().files());
    match TO_REPLACE.take() {
        Some(older) => data.replace_file(older, files),
        None => data.add(files),
    }
    // Otherwise picking the same file again would be no change, and would do nothing.
    picker().set_value("");
}

fn add_dropped(data: Data, dropped: &DataTransfer) {
    // The entries must be taken before the event ends. Folders can be walked later.
    let items = dropped.items();
    let entries = Vec::from_iter((0..items.length()).filter_map(|index| items.get(index)?.webkit_get_as_entry().ok()?));
    if !entries.iter().any(FileSystemEntry::is_directory) {
        return data.add(inputs_of(dropped.files()));
    }
    spawn_local(async move {
        let contents = folders::walk(entries).await;
        data.add(contents.files);
        data.failures.write().extend(contents.refusals);
    });
}

fn inputs_of(files: Option<FileList>) -> Vec<Input> {
    let Some(files) = files else { return Vec::new() };
    let files = (0..files.length()).filter_map(|index| files.get(index));
    files.map(|file| Input::file(file.name(), file.into())).collect()
}
