//! A tab for each view that suits the data, and a menu of the others.

use leptos::prelude::*;
use leptos::{ev, html};
use runlens::view::Page;
use runlens::words::text;
use wasm_bindgen::JsCast;
use web_sys::{Element, EventTarget, HtmlElement, KeyboardEvent};

use crate::address::Address;
use crate::data::Data;
use crate::reactive::{Show, effect, memo};

#[component]
pub fn Tabs() -> impl IntoView {
    let data = expect_context::<Data>();
    let shown = expect_context::<Address>().part(|view| view.page);
    let tabs = memo(move || data.summary.read().as_deref().map(Page::tabs_for).unwrap_or_default());
    // A view from the menu has a tab for as long as it is shown.
    let guest = memo(move || Some(shown.get()).filter(|page| !tabs.read().contains(page)));
    let others = memo(move || {
        Vec::from_iter(Page::ALL.into_iter().filter(|&page| !tabs.read().contains(&page) && guest.get() != Some(page)))
    });
    let links = move |pages: Vec<Page>| pages.into_iter().map(|page| page_link(page, shown)).collect_view();
    view! {
        <nav aria-label=text!(header_views)>
            <div class="tabs">{move || links(tabs.get())}{move || links(Vec::from_iter(guest.get()))}</div>
            <Show when=move || !others.read().is_empty()>
                <Menu>{move || links(others.get())}</Menu>
            </Show>
        </nav>
    }
}

fn page_link(page: Page, shown: Memo<Page>) -> impl IntoView {
    let address = expect_context::<Address>();
    let href = move || address.href_after(|view| view.open_page(page));
    let current = move || (shown.get() == page).then_some("page");
    let link = NodeRef::<html::A>::new();
    effect(move || {
        if let Some(link) = link.get().filter(|_| shown.get() == page) {
            scroll_to_middle(&link);
        }
    });
    view! { <a href=href aria-current=current node_ref=link>{page.title()}</a> }
}

/// Scrolls only the row of tabs, whereas `scrollIntoView` would move the page too.
fn scroll_to_middle(tab: &Element) {
    let Some(row) = tab.parent_element() else { return };
    let middle = |element: &Element| {
        let bounds = element.get_bounding_client_rect();
        bounds.left() + bounds.width() / 2.0
    };
    row.scroll_by_with_x_and_y(middle(tab) - middle(&row), 0.0);
}

/// A button that unfolds a list of links. Tab and the arrow keys go through them, and Esc folds the list again.
#[component]
fn Menu(children: Children) -> impl IntoView {
    let is_open = RwSignal::new(false);
    let button = NodeRef::<html::Button>::new();
    let list = NodeRef::<html::Div>::new();
    let close = move || {
        is_open.set(false);
        button.get_untracked().map(|button| button.focus());
    };
    let on_key = move |event: KeyboardEvent| {
        let Some(list) = list.get_untracked() else { return };
        match event.key().as_str() {
            "Escape" if is_open.get_untracked() => close(),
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
        let target = target.and_then(|target| target.dyn_into::<Element>().ok());
        if target.is_some_and(|target| matches!(target.closest(".menu"), Ok(None))) {
            is_open.try_set(false);
        }
    };
    let listener = window_event_listener(ev::pointerdown, move |event| close_if_outside(event.target()));
    on_cleanup(|| listener.remove());
    view! {
        <div class="menu" on:keydown=on_key on:focusout=move |event| close_if_outside(event.related_target())>
            <button
                node_ref=button
                aria-expanded=move || is_open.get().to_string()
                on:click=move |_| is_open.set(!is_open.get_untracked())
            >
                {text!(header_more_views)}
            </button>
            <div node_ref=list hidden=move || !is_open.get() on:click=move |_| close()>{children()}</div>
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
