//! A button that shows a small box over the page.

use leptos::prelude::*;
use leptos::{ev, html};
use wasm_bindgen::JsCast;
use web_sys::{Element, EventTarget, HtmlElement, KeyboardEvent, Node};

/// The box closes on Esc, and when the pointer or the focus goes elsewhere.
#[component]
pub fn Popup(
    class: &'static str,
    /// The button's text.
    #[prop(optional)]
    label: Option<&'static str>,
    /// The name of a button that has no text.
    #[prop(optional)]
    icon_name: Option<&'static str>,
    /// Whether the box is a list of links. The arrow keys then go through them, and following one closes it.
    #[prop(optional)]
    has_links: bool,
    children: ChildrenFn,
) -> impl IntoView {
    let is_open = RwSignal::new(false);
    let button = NodeRef::<html::Button>::new();
    let content = NodeRef::<html::Div>::new();
    let close = move || {
        is_open.set(false);
        let _ = button.get_untracked().map(|button| button.focus());
    };
    let on_key = move |event: KeyboardEvent| {
        let Some(list) = content.get_untracked() else { return };
        match event.key().as_str() {
            "Escape" if is_open.get_untracked() => close(),
            _ if !has_links => return,
            "ArrowDown" | "ArrowUp" if !is_open.get_untracked() => is_open.set(true),
            "ArrowDown" => move_focus(&list, Element::next_element_sibling, list.first_element_child()),
            "ArrowUp" => move_focus(&list, Element::previous_element_sibling, list.last_element_child()),
            _ => return,
        }
        // Timeline has its own use for these keys.
        event.stop_propagation();
        event.prevent_default();
    };
    let close_if_outside = move |target: Option<EventTarget>| {
        let whole = button.try_get_untracked().flatten().and_then(|button| button.parent_element());
        if let Some((whole, target)) = whole.zip(target)
            && is_open.get_untracked()
            && !whole.contains(target.dyn_ref::<Node>())
        {
            is_open.set(false);
        }
    };
    let listener = window_event_listener(ev::pointerdown, move |event| close_if_outside(event.target()));
    on_cleanup(|| listener.remove());
    let follow_link = move |_| {
        if has_links {
            close();
        }
    };
    view! {
        <div class=format!("popup {class}") on:keydown=on_key on:focusout=move |event| close_if_outside(event.related_target())>
            <button
                node_ref=button
                aria-label=icon_name
                title=icon_name
                aria-expanded=move || is_open.get().to_string()
                on:click=move |_| is_open.set(!is_open.get_untracked())
            >
                {label}
            </button>
            <div node_ref=content on:click=follow_link>{move || is_open.get().then(|| children())}</div>
        </div>
    }
}

/// Moves the focus to a neighbour in the list, or to `first` if there is none.
fn move_focus(list: &Element, neighbour: fn(&Element) -> Option<Element>, first: Option<Element>) {
    let focused = document().active_element().filter(|focused| list.contains(Some(focused)));
    if let Some(next) = focused.as_ref().and_then(neighbour).or(first) {
        let _ = next.unchecked_into::<HtmlElement>().focus();
    }
}
