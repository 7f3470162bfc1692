//! Task: one task's history, and the table of all tasks that leads into it.

mod days;
mod table;

use std::sync::Arc;

use leptos::prelude::*;
use runlens::analysis::history::{Column, History, Series};
use runlens::present::chart::{Chart, ClockChart, DurationChart, HistogramChart};
use runlens::{Zone, words};

use crate::address::Address;
use crate::ask::{split, use_answer};
use crate::canvas::{Canvas, Legend};

use crate::shell::parts::{NothingToShow, Refused, plain, tile};

#[component]
pub fn TaskView() -> impl IntoView {
    let address = expect_context::<Address>();
    let (history, nothing) = split(use_answer(move || Some(address.view.read().history_query())));
    let (zone, chosen) = (address.part(|view| view.zone), address.part(|view| view.task.clone()));
    view! {
        {move || match (history.get(), chosen.get()) {
            (Some(history), chosen) => view! { <HistoryPanels history zone=zone.get() picked_for_you=chosen.is_none() /> }.into_any(),
            _ if !nothing.get() => ().into_any(),
            (None, Some(task)) => view! { <Refused cause=format!("These files hold no task “{}”. Choose one below.", plain(&task.path)) /> }.into_any(),
            (None, None) => view! { <NothingToShow /> }.into_any(),
        }}
        <table::TaskTable shown=Signal::derive(move || history.get().map(|history| history.task.clone())) />
    }
}

#[component]
fn HistoryPanels(history: Arc<History>, zone: Zone, picked_for_you: bool) -> impl IntoView {
    let address = expect_context::<Address>();
    let open = move |history: &History, column: Option<&Column>| {
        if let Some(column) = column {
            address.go(|view| view.open_column(column, history.stats.daily));
        }
    };
    let (stats, (families, name)) = (&history.stats, history.task.split());
    let (durations, clocks) = (DurationChart(history.clone(), zone), ClockChart(history.clone(), zone));
    let counted = format!("{} of {}", words::count(stats.timed), words::counted(stats.attempts, "attempt"));
    let why = match (picked_for_you && !matches!(history.series, Series::Peers(_)), stats.lost.secs_f64() > 0.0) {
        (true, true) => format!(
            " Shown first because it lost the most time to failures and slow runs: {}.",
            words::span(stats.lost)
        ),
        _ => String::new(),
    };
    let cut = (history.columns_left_out > 0).then(|| {
        format!(" The charts show {} of them, and the figures count all.", words::count(history.columns.len()))
    });
    let daily = stats.daily;
    let clock = |value: Option<_>| value.map_or_else(|| "–".to_owned(), words::clock);
    view! {
        <div class="task-head">
            <h2><span class="muted">{plain(families)}</span>{plain(name)}</h2>
            <p class="sentence">{(!history.task.server.is_empty()).then(|| format!("On {}. ", plain(&history.task.server)))}{history.sentence()}{why}{cut}</p>
        </div>
        <dl class="tiles">
            {daily.then(|| tile("Usual start", clock(stats.usual_start), zone.to_string()))}
            {daily.then(|| tile("Usual end", clock(stats.usual_end), zone.to_string()))}
            {stats.median_wait.filter(|_| !daily).map(|wait| tile("Median wait", words::span(wait), "from submission to start".to_owned()))}
            {tile("Median run", words::span_or_dash(stats.median), counted.clone())}
            {tile("90th percentile", words::span_or_dash(stats.p90), counted.clone())}
            {tile("Completed first time", format!("{} of {}", words::count(stats.completed_first_time), words::count(stats.runs)), "runs".to_owned())}
        </dl>
        <div class="panels">
            <section class="card chart" class:wide=!daily>
                <h3>"Duration"</h3>
                <p class="muted">{if daily { "A day’s" } else { "Runs are in the order in which they began. Each one’s" }}" attempts stand on each other, with their wait on top."</p>
                <Canvas<DurationChart>
                    chart=Signal::stored(Some(durations.clone()))
                    label="Duration of each run. The table below has the same figures.".to_owned()
                    on_pick=Callback::new(move |(chart, (column, _)): (DurationChart, (usize, _))| open(&chart.0, chart.0.columns.get(column)))
                    main=true
                />
                <Legend keys=durations.keys() />
            </section>
            {daily.then(|| view! {
                <section class="card chart">
                    <h3>"Start and end"</h3>
                    <p class="muted">{format!("Clock time in {zone}, counted from the cycle’s midnight.")}</p>
                    <Canvas<ClockChart>
                        chart=Signal::stored(Some(clocks.clone()))
                        label="Start to end per day. The table below has the same figures.".to_owned()
                        on_pick=Callback::new(move |(chart, (column, _)): (ClockChart, (usize, _))| open(&chart.0, chart.0.columns.get(column)))
                    />
                    <Legend keys=clocks.keys() />
                </section>
            })}
            <section class="card chart spread">
                <h3>"Spread of run times"</h3>
                <p class="muted">{format!("How many completed attempts ran that long: {counted}.")}</p>
                <Canvas<HistogramChart>
                    chart=Signal::stored(Some(HistogramChart(history.clone())))
                    label="Histogram of run times".to_owned()
                    on_pick=Callback::new(move |(chart, bin): (HistogramChart, usize)| open(&chart.0, chart.0.latest_in(bin)))
                />
            </section>
            <days::Days history=history.clone() zone />
        </div>
    }
}
