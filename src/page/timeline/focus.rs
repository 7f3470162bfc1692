//! Keeps the keyboard's focus among the rows, although they come and go as the timeline scrolls.

use std::iter::successors;

use leptos::prelude::*;
use wasm_bindgen::JsCast;
use web_sys::{Element, FocusOptions, HtmlElement, KeyboardEvent};

use super::lanes::HEAD_HEIGHT;

/// Handles the up and down arrows, which go from label to label. The browser then scrolls, which brings more rows.
pub fn move_focus(event: KeyboardEvent) {
    let neighbour_of = match event.key().as_str() {
        "ArrowDown" => Element::next_element_sibling,
        "ArrowUp" => Element::previous_element_sibling,
        _ => return,
    };
    event.prevent_default();
    let focused = event_target::<Element>(&event);
    if let Some(lane) = ancestor(&focused, ".lane") {
        if let Some(button) = neighbour_of(&lane).and_then(|lane| descendant(&lane, "button")) {
            let _ = button.unchecked_ref::<HtmlElement>().focus();
        }
    } else if let Some(button) = lane_to_start_at(&focused).and_then(|lane| descendant(&lane, "button")) {
        focus_without_scrolling(&button);
    }
}

/// Call this just before the labels are rendered again, because a button that is moved or removed loses the focus.
/// A moved one gets it back afterwards, and a removed one passes it to the scroller.
pub fn keep_focus() {
    let Some(button) = document().active_element().filter(|focused| ancestor(focused, ".lane").is_some()) else {
        return;
    };
    let Some(scroller) = ancestor(&button, ".lanes") else { return };
    queue_microtask(move || focus_without_scrolling(if button.is_connected() { &button } else { &scroller }));
}

/// The selected lane if it is in view, and else the first lane that is.
fn lane_to_start_at(scroller: &Element) -> Option<Element> {
    let viewport = scroller.get_bounding_client_rect();
    let is_in_view = |lane: &Element| {
        let lane = lane.get_bounding_client_rect();
        (viewport.top() + HEAD_HEIGHT..viewport.bottom()).contains(&lane.top().midpoint(lane.bottom()))
    };
    let all_lanes = successors(descendant(scroller, ".lane"), Element::next_element_sibling);
    descendant(scroller, ".lane.selected").into_iter().chain(all_lanes).find(is_in_view)
}

fn focus_without_scrolling(element: &Element) {
    let options = FocusOptions::new();
    options.set_prevent_scroll(true);
    let _ = element.unchecked_ref::<HtmlElement>().focus_with_options(&options);
}

/// The nearest match, which may be the element itself.
fn ancestor(element: &Element, selector: &str) -> Option<Element> {
    element.closest(selector).ok()?
}

fn descendant(element: &Element, selector: &str) -> Option<Element> {
    element.query_selector(selector).ok()?
}
