//! Keeps a field that is being taken off the page from reporting an edit.

use gloo::events::{EventListener, EventListenerOptions};
use gloo::timers::callback::Timeout;
use leptos::prelude::document;

/// Call this before a change that may remove the focused field. Chromium sends such a field `change` and `blur`
/// as it goes, when the state that its handlers read has been disposed of already.
pub fn mute_leaving_field() {
    let Some(field) = document().active_element().filter(|field| field.matches("main input") == Ok(true)) else {
        return;
    };
    let listeners = ["change", "blur"].map(|name| {
        let first = EventListenerOptions::run_in_capture_phase();
        EventListener::new_with_options(&field, name, first, |event| event.stop_immediate_propagation())
    });
    // The page is redrawn before any timer runs.
    Timeout::new(0, move || drop(listeners)).forget();
}
