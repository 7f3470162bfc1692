//! Queue: how long jobs queued, and how long they would have on more or fewer cores.

mod times;

use std::sync::Arc;

use leptos::prelude::*;
use runlens::present::chart::Plot;
use runlens::present::queue::replays as present;
use runlens::simulate::queue::{PoolCurve, QueueQuery, QueueReplays};
use runlens::view::View;
use runlens::words::text;

use crate::address::Address;
use crate::data::Data;
use crate::jobs::{JobStatus, Jobs};
use crate::reactive::{Show, derived, effect, memo};
use crate::shell::parts::{CapacityField, CoresField, Refused};
use crate::shell::samples::NeedsFiles;
use crate::show::{FigurePanel, Notes, TablePanel, TableView};
pub use times::QueueTimesPanel;

#[component]
pub fn QueueView() -> impl IntoView {
    let address = expect_context::<Address>();
    let summary = expect_context::<Data>().summary.get_untracked();
    if !summary.is_some_and(|summary| summary.has_cores()) {
        return view! { <NeedsFiles needs=text!(queue_needs_cores) /> }.into_any();
    }
    let jobs = Jobs::provide();
    let followed = jobs.follow::<QueueReplays>(move || Some(address.view.read().queue_query()));
    let replays = followed.product;
    // The curve takes several times as long, and is the same for every what-if.
    let curve = jobs.follow::<PoolCurve>(move || Some(QueueQuery { cores: None, ..address.view.read().queue_query() }));

    let headline = move || {
        let replays = replays.get()?;
        let trust = present::trust(&replays);
        let class = if present::is_doubtful(&replays) { "notice warning" } else { "muted" };
        Some(view! {
            <p class="verdict">{present::sentence(&replays)}</p>
            {(!trust.is_empty()).then(|| view! { <p class=class>{trust}</p> })}
        })
    };
    let refusal = move || followed.refusal.get().map(|cause| view! { <Refused cause=cause.to_string() /> });
    view! {
        {headline}
        {refusal}
        <CapacityField />
        <JobStatus />
        <div class="panels" aria-busy=move || jobs.is_busy().to_string()>
            <Show when=move || replays.read().is_some()>
                <TodayPanel replays />
                <WhatIfPanel replays />
            </Show>
            <CurvePanel curve=curve.product />
            <QueueTimesPanel />
        </div>
    }
    .into_any()
}

#[component]
fn TodayPanel(replays: Memo<Option<Arc<QueueReplays>>>) -> impl IntoView {
    let scope = expect_context::<Address>().part(View::scope);
    let table = memo(move || Some(present::today_table(&*replays.get()?, &scope.read())));
    view! { <TablePanel table class="figures" /> }
}

#[component]
fn WhatIfPanel(replays: Memo<Option<Arc<QueueReplays>>>) -> impl IntoView {
    let address = expect_context::<Address>();
    let scope = address.part(View::scope);
    let chosen = address.part(|view| view.cores);
    let cores = derived(move || chosen.get().or_else(|| Some(replays.get()?.what_if.cores)));
    let table = memo(move || Some(present::what_if_table(&*replays.get()?, &scope.read())));
    let caption = derived(move || table.read().as_ref().map(|table| table.caption.clone()));
    view! {
        <section class="card figures" aria-label=text!(queue_what_if)>
            <div class="chart-head">
                <h3>{text!(queue_what_if)}</h3>
                <CoresField label=text!(queue_what_if_field) cores store=|view, cores| view.cores = cores />
            </div>
            <p class="verdict" role="status">{move || replays.get().as_deref().map(present::what_if_sentence)}</p>
            <Notes caption />
            <TableView table />
        </section>
    }
}

#[component]
fn CurvePanel(curve: Memo<Option<Arc<PoolCurve>>>) -> impl IntoView {
    let address = expect_context::<Address>();
    let data = expect_context::<Data>();
    let scope = address.part(View::scope);
    let figure = memo(move || present::curve_figure(&*curve.get()?, &scope.read()));
    // Where no job fits the pool, no chart will come to say that the page is ready.
    effect(move || {
        if curve.read().is_some() && figure.read().is_none() {
            data.shown.set(true);
        }
    });
    let choose_cores = move |(plot, mark): (Plot, (usize, usize))| {
        address.go(|view| view.cores = Some(plot.x_at(mark) as u32));
    };
    view! {
        <Show when=move || figure.read().is_some()>
            <FigurePanel<Plot> figure class="wide" on_pick=Callback::new(choose_cores) main=true />
        </Show>
    }
}
