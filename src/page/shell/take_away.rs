//! A job's result leaves as a download, or takes the place of the loaded data for a while.

use gloo::file::{Blob, ObjectUrl};
use gloo::timers::callback::Timeout;
use leptos::prelude::*;
use runlens::engine::job::Product;
use runlens::support::zip;
use runlens::view::Page;
use runlens::words::text;
use wasm_bindgen::JsCast;
use web_sys::HtmlAnchorElement;

use crate::data::{Data, Input};
use crate::jobs::Jobs;

/// How long the browser may take to begin a download. The file's address is released after that.
const DOWNLOAD_GRACE_MS: u32 = 60_000;

/// Only a simulation has several files.
const ZIP_NAME: &str = "simulation.zip";

/// The name and the bytes of each file.
type Files = Vec<(String, Vec<u8>)>;

/// Two buttons that each run a job: one downloads its `files`, and the other opens them on `page`.
pub fn take_away<P: Product>(
    query: impl Fn() -> Option<P::Query> + Copy + 'static,
    files: fn(P) -> Files,
    page: Page,
) -> impl IntoView {
    let data = expect_context::<Data>();
    let jobs = expect_context::<Jobs>();
    let error = RwSignal::new(None);
    let run_job = move |use_files: fn(Data, Files, Page)| {
        let Some(query) = query() else { return };
        jobs.start(query, move |result| match result {
            Some(Ok(product)) => use_files(data, files(product), page),
            Some(Err(cause)) => drop(error.try_set(Some(cause.to_string()))),
            None => {}
        });
    };
    let (download_label, open_label) = match page {
        Page::Timeline => (text!(job_download), text!(job_open_in_timeline)),
        _ => (text!(job_download_zip), text!(job_open_as_data)),
    };
    view! {
        <div class="actions take-away">
            <button on:click=move |_| run_job(|_, files, _| download_all(&files))>{download_label}</button>
            <button on:click=move |_| run_job(open_all)>{open_label}</button>
            {move || error.get().map(|error| view! { <p role="alert">{error}</p> })}
        </div>
    }
}

/// Several files go into one zip, which gives them all back when it is dropped.
fn download_all(files: &Files) {
    match &files[..] {
        [(name, bytes)] => download(name, bytes),
        _ => download(ZIP_NAME, &zip::stored(files)),
    }
}

fn open_all(data: Data, files: Files, page: Page) {
    let inputs = files.into_iter().map(|(name, bytes)| Input::file(name, Blob::new(&bytes[..]).into()));
    data.visit(inputs.collect(), page);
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
    Timeout::new(DOWNLOAD_GRACE_MS, move || drop(address)).forget();
}
