//! What the user must know now: progress, refusals and crashes.

use leptos::prelude::*;

use runlens::support::text::printable;
use runlens::{Refusal, words};

use super::parts::plain;
use super::samples::Sample;
use crate::address::Address;
use crate::data::{Data, Saving};
use crate::sources::Dialogs;

#[component]
pub fn Notices() -> impl IntoView {
    let (data, address) = (expect_context::<Data>(), expect_context::<Address>());
    let dialogs = expect_context::<Dialogs>();
    let refusal = |(refusal, _): &(Refusal, _)| view! { <p><strong>{plain(&refusal.file)}" was not loaded. "</strong>{refusal.cause.clone()}</p> };
    let in_doubt = move || data.refusals.read().iter().any(|(refusal, _)| refusal.doubt.is_some());
    let assumed = move || {
        let summary = data.summary.get()?;
        let zone = summary.sources.iter().filter(|source| source.snapshot.is_none()).find_map(|source| source.zone)?;
        Some(view! {
            <p class="caption">
                {format!("Times with no zone are read as {zone}. ")}
                <button class="link" on:click=move |_| dialogs.sources.set(true)>"Change the source zone"</button>
            </p>
        })
    };
    let warnings = move || {
        let summary = data.summary.get()?;
        let (source, warning) = summary.sources.iter().find_map(|source| Some((source, source.warnings.first()?)))?;
        Some(view! {
            <div class="notice warning" role="status">
                <p><strong>{plain(&source.name)}": "</strong>{warning.clone()}</p>
                <button on:click=move |_| dialogs.sources.set(true)>"Sources"</button>
            </div>
        })
    };
    let extract = move || {
        let summary = data.summary.get()?;
        let packed = summary
            .sources
            .iter()
            .filter_map(|source| source.snapshot.as_ref())
            .find(|packed| !packed.extract.is_empty())?;
        let is_all = summary.snapshot().is_some();
        Some(view! {
            <div class="notice" role="status">
                <p>
                    <strong>{if is_all { "This is an extract" } else { "One of the sources is an extract" }}</strong>
                    {format!(" of {}. It holds {}. ", plain(&packed.title), plain(&packed.extract))}
                    <span class="muted">{is_all.then_some("Other views and filters show only this part.")}</span>
                </p>
            </div>
        })
    };
    let shows_plan = move || data.summary.get().is_some_and(|summary| summary.is_plan());
    let captions = move || {
        let addresses = data.addresses();
        let samples = Sample::among(&addresses);
        samples.map(|sample| view! { <p class="caption">{sample.caption}</p> }).collect_view()
    };
    view! {
        <Show when=move || data.progress.read().is_some()><ProgressBar /></Show>
        <Show when=move || !data.refusals.read().is_empty()>
            <div class="notice bad" role="alert">
                <div class="refusals" tabindex="0">{move || data.refusals.read().iter().map(refusal).collect_view()}</div>
                <div class="actions">
                    <Show when=in_doubt><button class="primary" on:click=move |_| dialogs.question.set(true)>"Say how to read it"</button></Show>
                    <button on:click=move |_| data.refusals.set(Vec::new())>"Dismiss"</button>
                </div>
            </div>
        </Show>
        <Show when=move || data.crashed.get()>
            <div class="notice bad" role="alert">
                <p>"The analysis stopped. The browser may have run out of memory, or lost its connection to the site. For large files, try fewer of them, or the command line."</p>
                <button on:click=move |_| data.restart()>{move || if data.summary.read().is_some() { "Load again" } else { "Dismiss" }}</button>
            </div>
        </Show>
        <Show when=move || address.error.read().is_some()>
            <div class="notice bad" role="alert">
                <p>{move || address.error.read().as_ref().map(ToString::to_string)}</p>
                <button on:click=move |_| address.error.set(None)>"Dismiss"</button>
            </div>
        </Show>
        <Show when=move || shows_plan() || data.is_visiting()>
            <div class="notice" role="status">
                <p>{move || match shows_plan() {
                    true => "This is a plan, and not what ran. Its times count from zero, and a cost is shown as that many seconds.",
                    false => "This is a simulation, and not what ran.",
                }}</p>
                <Show when=move || data.is_visiting()><button on:click=move |_| data.end_visit()>"Back to the data"</button></Show>
            </div>
        </Show>
        <Show when=move || *data.saving.read() == Saving::Refused>
            <div class="notice warning" role="status">
                <p>"This browser’s storage is full or denied, so a reload will not bring this data back. To keep it, save a snapshot from Share."</p>
                <button on:click=move |_| data.saving.set(Saving::Nothing)>"Dismiss"</button>
            </div>
        </Show>
        <crate::connect::ClusterNotice />
        {extract}
        {warnings}
        {captions}
        {assumed}
    }
}

#[component]
fn ProgressBar() -> impl IntoView {
    let data = expect_context::<Data>();
    let bytes = move || data.progress.read().as_ref().and_then(|progress| progress.amounts);
    let amounts = move |(done, total): (f64, f64)| match data
        .progress
        .read()
        .as_ref()
        .is_some_and(|progress| progress.in_bytes)
    {
        true => format!("{} of {}", words::bytes(done), words::bytes(total)),
        false => format!("{} of {}", words::count(done as u64), words::counted(total as u64, "message")),
    };
    view! {
        <div class="notice progress">
            <p role="status">{move || data.progress.read().as_ref().map(|progress| printable(&progress.doing).into_owned())}"…"</p>
            <progress aria-label="Progress" value=move || bytes().map_or(0.0, |(done, total)| done / total.max(1.0)) />
            <span class="muted">{move || bytes().map(amounts)}</span>
            <button on:click=move |_| data.cancel()>"Cancel"</button>
        </div>
    }
}
