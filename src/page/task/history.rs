//! One task's name, tiles, charts and runs.

use std::sync::Arc;

use leptos::prelude::*;
use runlens::analysis::frame::Scope;
use runlens::analysis::history::{Column, History};
use runlens::present::chart::{ClockChart, DurationChart, HistogramChart, HistoryMark};
use runlens::present::{Table, task};
use runlens::words::text;

use super::relatives::{children, heading};
use crate::address::Address;
use crate::show::{FigurePanel, Heading, TablePanel, TableView, Tiles};

/// `was_chosen` is false if the engine picked the task, and not the user.
#[component]
pub fn TaskHistory(history: Arc<History>, scope: Scope, was_chosen: bool) -> impl IntoView {
    let has_runs = !history.columns.is_empty();
    let figures = has_runs.then(|| {
        let movements = task::movements_table(&history, &scope);
        view! {
            <Tiles tiles=task::tiles(&history, scope.zone) caption=task::tiles_caption(&history, &scope) />
            <div class="panels">
                {chart_panels(&history, &scope)}
                {runs_panel(task::runs_table(&history, &scope))}
                {movements.map(|table| view! { <TablePanel table class="wide movements" /> })}
            </div>
        }
    });
    view! {
        <div class="task-head">
            {heading(&history)}
            <p class="sentence">{task::introduction(&history, was_chosen)}</p>
            {history.members.as_ref().map(children)}
        </div>
        {figures}
    }
}

/// A click on any of the charts opens a run on the timeline.
fn chart_panels(history: &Arc<History>, scope: &Scope) -> impl IntoView + use<> {
    let address = expect_context::<Address>();
    let is_cyclic = history.stats.is_cyclic();
    let open = move |column: Option<&Column>| {
        if let Some(column) = column {
            address.go(|view| view.open_column(column, is_cyclic));
        }
    };
    let pick_duration =
        Callback::new(move |(chart, mark): (DurationChart, HistoryMark)| open(chart.history.columns.get(mark.column)));
    let pick_clock =
        Callback::new(move |(chart, mark): (ClockChart, HistoryMark)| open(chart.history.columns.get(mark.column)));
    let pick_bin = Callback::new(move |(chart, bin): (HistogramChart, usize)| open(chart.history.latest_in(bin)));

    let durations = task::duration_figure(history, scope);
    let clock = task::clock_figure(history, scope);
    let histogram = task::histogram_figure(history, scope);
    let durations_class = if clock.is_some() { "" } else { "wide" };
    view! {
        <FigurePanel<DurationChart> figure=durations class=durations_class on_pick=pick_duration main=true />
        {clock.map(|figure| view! { <FigurePanel<ClockChart> figure on_pick=pick_clock /> })}
        <FigurePanel<HistogramChart> figure=histogram class="spread" on_pick=pick_bin />
    }
}

fn runs_panel(table: Table) -> impl IntoView {
    let caption = table.caption.clone();
    view! {
        <section class="card days">
            <Heading caption />
            <TableView table label=text!(task_table_region) />
        </section>
    }
}
