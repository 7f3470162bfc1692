//! A result leaves as a download, or takes the place of the loaded data for a while.

use gloo::file::{Blob, ObjectUrl};
use gloo::timers::callback::Timeout;
use leptos::prelude::*;
use runlens::engine::job::Product;
use runlens::view::Page;
use wasm_bindgen::JsCast;
use web_sys::HtmlAnchorElement;

use crate::data::{Data, Input};
use crate::jobs::Jobs;

/// How long the browser may take to begin a download.
const DOWNLOAD_MS: u32 = 60_000;

type Files = Vec<(String, Vec<u8>)>;

/// The first of the `files` is the one to download, and all of them open on the `page`.
pub fn take_away<P: Product>(
    query: impl Fn() -> Option<P::Query> + Copy + 'static,
    files: fn(P) -> Files,
    page: Page,
) -> impl IntoView {
    let (data, jobs, fault) = (expect_context::<Data>(), expect_context::<Jobs>(), RwSignal::new(None));
    let take = move |opens: bool| {
        let Some(query) = query() else { return };
        jobs.start(query, move |made| match made.map(|made| made.map(files)) {
            Some(Ok(files)) if opens => data.visit(
                files.into_iter().map(|(name, bytes)| Input::file(name, Blob::new(&bytes[..]).into())).collect(),
                page,
            ),
            Some(Ok(files)) => download(&files[0].0, &files[0].1),
            Some(Err(cause)) => drop(fault.try_set(Some(cause.to_string()))),
            None => {}
        });
    };
    view! {
        <div class="actions take-away">
            <button on:click=move |_| take(false)>"Download CSV"</button>
            <button on:click=move |_| take(true)>{if page == Page::Timeline { "Open in Timeline" } else { "Open as data" }}</button>
            {move || fault.get().map(|fault| view! { <p role="alert">{fault}</p> })}
        </div>
    }
}

pub fn download(name: &str, bytes: &[u8]) {
    download_blob(name, Blob::new(bytes).into());
}

pub fn download_blob(name: &str, file: web_sys::Blob) {
    let address = ObjectUrl::from(Blob::from(file));
    let link: HtmlAnchorElement = document().create_element("a").expect("a is an element").unchecked_into();
    link.set_download(name);
    link.set_href(&address);
    link.click();
    Timeout::new(DOWNLOAD_MS, move || drop(address)).forget();
}
