//! The bar at the top: what is loaded, the views and the filters.

use leptos::html;
use leptos::prelude::*;
use runlens::view::{Page, View};
use runlens::words::text;

use super::files::open_picker;
use super::filters::Filters;
use crate::address::Address;
use crate::data::Data;
use crate::language::LanguageSwitch;
use crate::reactive::{Show, effect, memo};
use crate::share::{ExportButton, ShareButton};
use crate::sources::Dialogs;

#[component]
pub fn Header() -> impl IntoView {
    let data = expect_context::<Data>();
    let is_loaded = memo(move || data.summary.read().is_some());
    view! {
        <header>
            <div class="bar">
                <h1>{text!(shell_product)}</h1>
                <Show when=move || is_loaded.get()>
                    <Headline />
                    <Actions />
                </Show>
                <LanguageSwitch />
            </div>
            <Show when=move || is_loaded.get()>
                <div class="bar">
                    <Tabs />
                    <Filters />
                </div>
            </Show>
        </header>
    }
}

/// What is loaded, as a button that opens the list of sources.
#[component]
fn Headline() -> impl IntoView {
    let data = expect_context::<Data>();
    let dialogs = expect_context::<Dialogs>();
    let problems = move || {
        let count = data.summary.get()?.damaged();
        (count > 0).then(|| view! { <span class="badge warning">{text!(header_problems, count)}</span> })
    };
    view! {
        <button class="loaded" title=text!(header_show_sources) on:click=move |_| dialogs.sources.set(true)>
            <span>{move || data.summary.get().map(|summary| summary.headline())}</span>
            {problems}
        </button>
    }
}

#[component]
fn Actions() -> impl IntoView {
    let data = expect_context::<Data>();
    let address = expect_context::<Address>();
    let dialogs = expect_context::<Dialogs>();
    let clear = move |_| {
        data.clear();
        address.go(|view| *view = View { zone: view.zone, ..View::default() });
    };
    view! {
        <div class="actions">
            <button on:click=|_| open_picker()>{text!(files_add)}</button>
            <button class="roomy" on:click=move |_| dialogs.connect.set(true)>{text!(header_connect)}</button>
            <button on:click=clear>{text!(header_clear)}</button>
            <ExportButton />
            <ShareButton />
        </div>
    }
}

#[component]
fn Tabs() -> impl IntoView {
    let address = expect_context::<Address>();
    let shown = address.part(|view| view.page);
    let tab = move |page: Page| {
        let href = move || address.href_after(|view| view.open_page(page));
        let current = move || (shown.get() == page).then_some("page");
        let link = NodeRef::<html::A>::new();
        effect(move || {
            if let Some(link) = link.get().filter(|_| shown.get() == page) {
                scroll_to_middle(&link);
            }
        });
        view! { <a href=href aria-current=current node_ref=link>{page.title()}</a> }
    };
    view! { <nav aria-label=text!(header_views)>{Page::ALL.map(tab).collect_view()}</nav> }
}

/// Scrolls only the row of tabs, whereas `scrollIntoView` would move the page too.
fn scroll_to_middle(tab: &web_sys::Element) {
    let Some(row) = tab.parent_element() else { return };
    let middle = |element: &web_sys::Element| {
        let bounds = element.get_bounding_client_rect();
        bounds.left() + bounds.width() / 2.0
    };
    row.scroll_by_with_x_and_y(middle(tab) - middle(&row), 0.0);
}
