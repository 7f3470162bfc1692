//! The keyboard's place among rows that come and go.

use std::iter::successors;

use leptos::prelude::*;
use wasm_bindgen::JsCast;
use web_sys::{Element, FocusOptions, HtmlElement, KeyboardEvent};

use super::lanes::HEAD_HEIGHT;

/// Up and down go from label to label. The browser scrolls, which brings the next rows.
pub fn move_focus(event: KeyboardEvent) {
    let step = match event.key().as_str() {
        "ArrowDown" => Element::next_element_sibling,
        "ArrowUp" => Element::previous_element_sibling,
        _ => return,
    };
    event.prevent_default();
    let from = event_target::<Element>(&event);
    let own = around(&from, ".lane");
    let next = own.as_ref().map_or_else(|| lane_to_start_at(&from), step);
    if let Some(label) = next.and_then(|lane| within(&lane, "button")) {
        focus(&label, own.is_some());
    }
}

/// To be called just before the labels are rendered anew, since one that is moved or removed loses the focus.
pub fn keep_focus() {
    let Some(label) = document().active_element().filter(|focused| around(focused, ".lane").is_some()) else { return };
    let Some(scroller) = around(&label, ".lanes") else { return };
    queue_microtask(move || focus(if label.is_connected() { &label } else { &scroller }, false));
}

/// The selected one if it is in view, and else the first that is.
fn lane_to_start_at(scroller: &Element) -> Option<Element> {
    let view = scroller.get_bounding_client_rect();
    let is_in_view = |lane: &Element| {
        let lane = lane.get_bounding_client_rect();
        (view.top() + HEAD_HEIGHT..view.bottom()).contains(&lane.top().midpoint(lane.bottom()))
    };
    let all = successors(within(scroller, ".lane"), Element::next_element_sibling);
    within(scroller, ".lane.selected").into_iter().chain(all).find(is_in_view)
}

fn focus(element: &Element, may_scroll: bool) {
    let options = FocusOptions::new();
    options.set_prevent_scroll(!may_scroll);
    let _ = element.unchecked_ref::<HtmlElement>().focus_with_options(&options);
}

fn around(element: &Element, selector: &str) -> Option<Element> {
    element.closest(selector).ok()?
}

fn within(element: &Element, selector: &str) -> Option<Element> {
    element.query_selector(selector).ok()?
}
