//! The bar at the top: what is loaded, the views and the filters.

use leptos::prelude::*;
use runlens::Language;
use runlens::view::View;
use runlens::words::text;

use super::files::open_picker;
use super::filters::Filters;
use super::tabs::Tabs;
use crate::address::Address;
use crate::data::Data;
use crate::language::LanguageSwitch;
use crate::reactive::{Show, memo};
use crate::report::ReportButton;
use crate::share::{ExportButton, ShareButton};
use crate::sources::Dialogs;

/// The manual is a part of the site, so it needs no connection to anywhere else.
fn manual() -> &'static str {
    if Language::current() == Language::Chinese { "manual/index.zh.html" } else { "manual/index.html" }
}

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
                    <a class="help-link" href=manual() target="_blank">{text!(header_help)}</a>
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
    let missing = move || {
        let count = data.listed.read().iter().filter(|source| source.is_missing()).count();
        (count > 0).then(|| view! { <span class="badge warning">{text!(sources_count_missing, count)}</span> })
    };
    view! {
        <button class="loaded" title=text!(header_show_sources) on:click=move |_| dialogs.sources.set(true)>
            <span>{move || data.summary.get().map(|summary| summary.headline().to_string())}</span>
            {problems}
            {missing}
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
            <button on:click=move |_| dialogs.connect.set(true)>{text!(header_connect)}</button>
            <button on:click=clear>{text!(header_clear)}</button>
            <ReportButton />
            <ExportButton />
            <ShareButton />
        </div>
    }
}
