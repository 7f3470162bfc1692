//! Overview: the headline figures, what needs a look, and the month at a glance.

mod cluster;
mod findings;

use std::sync::Arc;

use leptos::prelude::*;
use runlens::analysis::findings::Among;
use runlens::analysis::frame::Scope;
use runlens::analysis::keys::RunKey;
use runlens::analysis::overview::{Calendar, Glance, Traffic};
use runlens::present::chart::{CalendarChart, CalendarMark, LanesChart, TrafficChart};
use runlens::present::overview;

use crate::address::Address;
use crate::ask::{split, use_answer};
use crate::data::Data;
use crate::now::NowPanel;
use crate::reactive::Show;
use crate::reasons::ReasonsPanel;
use crate::shell::parts::NothingToShow;
use crate::show::{FigurePanel, Tiles};
use cluster::ClusterOverview;
pub use findings::FindingList;

#[component]
pub fn OverviewView() -> impl IntoView {
    let summary = expect_context::<Data>().summary.get_untracked();
    match summary.filter(|summary| summary.is_cluster) {
        Some(summary) => view! { <ClusterOverview summary /> }.into_any(),
        None => view! { <WorkflowOverview /> }.into_any(),
    }
}

#[component]
fn WorkflowOverview() -> impl IntoView {
    let address = expect_context::<Address>();
    let (answer, nothing_passes) = split(use_answer(move || Some(address.view.read().overview_query())));
    // Most people go on to the timeline. Asking for its rows here has the engine prepare them meanwhile.
    // Someone who steps through time would only have each step wait for them.
    use_answer(move || {
        let view = address.view.read();
        (view.now.is_none() && answer.read().is_some()).then(|| view.rows_query())
    });

    let tiles = move || answer.get().map(|answer| view! { <Tiles tiles=overview::tiles(&answer.totals) /> });
    let zone = address.part(|view| view.zone);
    let glance = move || {
        let scope = Scope { zone: zone.get(), ..address.view.read_untracked().scope() };
        Some(match answer.get()?.glance.clone() {
            Glance::Cycles(calendar) => view! { <CalendarPanel calendar scope /> }.into_any(),
            Glance::Jobs(traffic) => view! { <TrafficPanels traffic=Arc::new(traffic) scope /> }.into_any(),
        })
    };
    view! {
        <NowPanel />
        <Show when=move || nothing_passes.get()>
            <NothingToShow />
        </Show>
        <Show when=move || answer.read().is_some()>
            {tiles}
            <div class="panels overview">
                <FindingList among=Among::All />
                {glance}
                <ReasonsPanel />
            </div>
        </Show>
    }
}

#[component]
fn CalendarPanel(calendar: Calendar, scope: Scope) -> impl IntoView {
    let address = expect_context::<Address>();
    let open_day = Callback::new(move |(chart, mark): (CalendarChart, CalendarMark)| {
        if let Some(cell) = chart.cell(mark) {
            let run = RunKey::on(cell.worst_cycle);
            address.go(|view| view.open_run(cell.worst_task.clone(), run, None, true));
        }
    });
    let figure = overview::calendar_figure(calendar, &scope);
    view! { <FigurePanel<CalendarChart> figure on_pick=open_day main=true /> }
}

#[component]
fn TrafficPanels(traffic: Arc<Traffic>, scope: Scope) -> impl IntoView {
    let address = expect_context::<Address>();
    let open_bin = Callback::new(move |(chart, bin): (TrafficChart, usize)| {
        address.go(|view| view.open_window(chart.traffic.time.window_of(bin)));
    });
    let open_task = Callback::new(move |(chart, (lane, _)): (LanesChart, (usize, usize))| {
        if let Some(task) = overview::costly_task(&chart, lane) {
            address.go(|view| view.open_task(task));
        }
    });
    let over_time = overview::traffic_figures(&traffic, &scope)
        .into_iter()
        .map(|figure| view! { <FigurePanel<TrafficChart> figure class="low" on_pick=open_bin main=true /> })
        .collect_view();
    let costs = overview::costs_figure(&traffic, &scope)
        .map(|figure| view! { <FigurePanel<LanesChart> figure on_pick=open_task /> });
    (over_time, costs)
}
