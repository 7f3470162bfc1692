//! The bar at the top: what is loaded, the views and the filters.

use leptos::prelude::*;
use runlens::view::{Page, View};
use runlens::words;

use super::files::open_picker;
use super::filters::Filters;
use crate::address::Address;
use crate::data::Data;
use crate::share::{ExportButton, ShareButton};
use crate::sources::Dialogs;

#[component]
pub fn Header() -> impl IntoView {
    let (data, address) = (expect_context::<Data>(), expect_context::<Address>());
    let dialogs = expect_context::<Dialogs>();
    let loaded = Memo::new(move |_| data.summary.read().is_some());
    let damaged = move || data.summary.get().map(|summary| summary.damaged()).filter(|&count| count > 0);
    let clear = move |_| {
        data.clear();
        address.go(|view| *view = View { zone: view.zone, ..View::default() });
    };
    let tab = move |page: Page| {
        let current = move || (address.view.read().page == page).then_some("page");
        view! { <a href=move || address.href_after(|view| view.open_page(page)) aria-current=current>{page.title()}</a> }
    };
    view! {
        <header>
            <div class="bar">
                <h1>"Runlens"</h1>
                <Show when=move || loaded.get()>
                    <button class="loaded" title="Show the sources" on:click=move |_| dialogs.sources.set(true)>
                        <span>{move || data.summary.get().map(|summary| summary.headline())}</span>
                        {move || damaged().map(|count| view! { <span class="badge warning">{words::counted(count, "problem")}</span> })}
                    </button>
                    <div class="actions">
                        <button on:click=|_| open_picker()>"Add files"</button>
                        <button class="roomy" on:click=move |_| dialogs.connect.set(true)>"Connect"</button>
                        <button on:click=clear>"Clear"</button>
                        <ExportButton />
                        <ShareButton />
                    </div>
                </Show>
            </div>
            <Show when=move || loaded.get()>
                <div class="bar">
                    <nav aria-label="Views">{Page::ALL.map(tab).collect_view()}</nav>
                    <Filters />
                </div>
            </Show>
        </header>
    }
}
