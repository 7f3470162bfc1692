//! Keys, fields and switches that behave alike in every view.

use leptos::ev;
use leptos::prelude::*;
use runlens::view::View;
use runlens::words::text;
use wasm_bindgen::JsCast;
use web_sys::{Element, HtmlInputElement, KeyboardEvent};

use crate::address::Address;

/// Calls `handle` with each key that is pressed outside a field or a dialog. It returns whether it used the key.
pub fn on_shortcut(handle: impl Fn(&str) -> bool + 'static) {
    let listener = window_event_listener(ev::keydown, move |event| {
        let has_modifier = event.ctrl_key() || event.meta_key() || event.alt_key();
        if !has_modifier && !is_in_field_or_dialog(&event) && handle(&event.key()) {
            event.prevent_default();
        }
    });
    on_cleanup(|| listener.remove());
}

fn is_in_field_or_dialog(event: &KeyboardEvent) -> bool {
    let target = event.target().and_then(|target| target.dyn_into::<Element>().ok());
    let is_in_field = target.is_some_and(|target| matches!(target.closest("input, select, textarea"), Ok(Some(_))));
    // The focus leaves a dialog when the button that had it is removed, so the target does not tell.
    is_in_field || matches!(document().query_selector("dialog[open]"), Ok(Some(_)))
}

/// Hands a field's value to `edit`. If that says what it expected instead, the browser shows it beside the field.
pub fn apply(event: &ev::Event, edit: impl FnOnce(&str) -> Result<(), String>) {
    let field = event_target::<HtmlInputElement>(event);
    let error = edit(&field.value()).err().map(|expected| text!(field_not_applied, expected));
    field.set_custom_validity(&error.unwrap_or_default());
    field.report_validity();
}

/// A switch between the two modes of a view. `choose` is told whether the user wants the second.
pub fn modes(titles: [&'static str; 2], on_second: Memo<bool>, choose: fn(&mut View, bool)) -> impl IntoView {
    let address = expect_context::<Address>();
    let button = move |title: &'static str, is_second: bool| {
        let is_pressed = move || (on_second.get() == is_second).to_string();
        let switch = move |_| {
            if on_second.get_untracked() != is_second {
                address.go(|view| choose(view, is_second));
            }
        };
        view! { <button aria-pressed=is_pressed on:click=switch>{title}</button> }
    };
    let [first, second] = titles;
    view! {
        <div class="modes" role="group" aria-label=text!(shell_modes)>{button(first, false)}{button(second, true)}</div>
    }
}
