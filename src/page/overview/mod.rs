//! Overview: the headline figures, what needs a look, and the month at a glance.

mod findings;

use std::sync::Arc;

use leptos::prelude::*;
use runlens::analysis::frame::Cycles;
use runlens::analysis::keys::RunKey;
use runlens::analysis::overview::{Calendar, Glance, Overview, Traffic};
use runlens::model::Unit;
use runlens::present::chart::{CalendarChart, Chart, LanesChart, Measure, TrafficChart};
use runlens::view::Page;
use runlens::{Zone, words};

use crate::address::Address;
use crate::ask::{split, use_answer};
use crate::canvas::{Canvas, LanesCanvas, Legend};
use crate::shell::parts::{NothingToShow, tile};

#[component]
pub fn OverviewView() -> impl IntoView {
    let address = expect_context::<Address>();
    let (overview, nothing) = split(use_answer(move || Some(address.view.read().overview_query())));
    // Most go on to the timeline, and the engine remembers what that takes.
    use_answer(move || overview.read().is_some().then(|| address.view.read().rows_query()));
    let zone = address.part(|view| view.zone);
    let glance = move || {
        Some(match overview.get()?.glance.clone() {
            Glance::Cycles(calendar) => calendar_panel(calendar, zone.get()).into_any(),
            Glance::Jobs(traffic) => traffic_panels(Arc::new(traffic), zone.get()).into_any(),
        })
    };
    view! {
        <Show when=move || nothing.get()><NothingToShow /></Show>
        <Show when=move || overview.read().is_some()>
            {move || overview.get().map(|overview| tiles(&overview))}
            <div class="panels overview"><findings::FindingList />{glance}</div>
        </Show>
    }
}

fn tiles(overview: &Overview) -> impl IntoView + use<> {
    let &Overview { tasks, runs, first_time, after_retry, never, lost, .. } = overview;
    let unit = |count: usize| if count == 1 { "run" } else { "runs" }.to_owned();
    let open = match runs - first_time - after_retry - never {
        0 => unit(never),
        open => format!("{}, and {} open or unknown", unit(never), words::count(open)),
    };
    view! {
        <dl class="tiles">
            {tile("Runs", words::count(runs), format!("of {}", words::counted(tasks, "task")))}
            {tile("Completed first time", words::percent(first_time as f64 / runs as f64), words::counted(first_time, "run"))}
            {tile("Completed after a retry", words::count(after_retry), unit(after_retry))}
            {tile("Never completed", words::count(never), open)}
            {tile("Time lost to failures", words::span(lost), "in failed and killed attempts".to_owned())}
        </dl>
    }
}

fn calendar_panel(calendar: Calendar, zone: Zone) -> impl IntoView {
    let address = expect_context::<Address>();
    let families = (calendar.families > calendar.rows.len()).then(|| {
        format!(" These are the {} most delayed of {}.", calendar.rows.len(), words::count(calendar.families))
    });
    let days = (calendar.earlier_days > 0)
        .then(|| format!(" Set the dates above to see the {} before.", words::counted(calendar.earlier_days, "day")));
    let open = move |(chart, (row, day)): (CalendarChart, (usize, usize))| {
        if let Some(cell) = &chart.0.rows[row].1[day] {
            address.go(|view| view.open_run(cell.task.clone(), RunKey::on(chart.0.days[day]), None, true));
        }
    };
    let chart = CalendarChart(Arc::new(calendar), zone);
    view! {
        <section class="card chart">
            <h3>"How late each family finished"</h3>
            <p class="muted">"The most delayed part of it, against its usual end. Each cell opens that day."{families}{days}</p>
            <Canvas<CalendarChart> chart=Signal::stored(Some(chart.clone())) label="Calendar of how late each family finished".to_owned() on_pick=Callback::new(open) main=true />
            <Legend keys=chart.keys() />
        </section>
    }
}

fn traffic_panels(traffic: Arc<Traffic>, zone: Zone) -> impl IntoView {
    let address = expect_context::<Address>();
    let open = move |(chart, bin): (TrafficChart, usize)| {
        address
            .go(|view| (view.page, view.cycles, view.zoom) = (Page::Timeline, Cycles::All, Some(chart.0.time_of(bin))));
    };
    let panel = |measure: Measure, title: &'static str, about: &str| {
        let chart = TrafficChart(traffic.clone(), measure, zone);
        let (keys, about) = (chart.keys(), format!("{about} each {}. Times in {zone}.", words::span(traffic.step)));
        (measure == Measure::Outcomes || !keys.is_empty()).then(|| view! {
            <section class="card chart low">
                <h3>{title}</h3>
                <p class="muted">{about}</p>
                <Canvas<TrafficChart> chart=Signal::stored(Some(chart)) label=format!("{title} over time") on_pick=Callback::new(open) main=true />
                <Legend keys />
            </section>
        })
    };
    let costly = (!traffic.costly.is_empty()).then(|| {
        let (unit, about) = if traffic.in_cores { (Unit::Amount, "Core-hours") } else { (Unit::Seconds, "Run time") };
        let open = move |(chart, (lane, _)): (LanesChart, (usize, usize))| {
            address.go(|view| view.open_task(chart.lanes[lane].pieces[0].run.clone().map(|(task, _)| task).unwrap_or_default()));
        };
        view! {
            <section class="card chart">
                <h3>"Where failures cost most"</h3>
                <p class="muted">{about}" of each task’s failed and killed attempts."</p>
                <LanesCanvas chart=Signal::stored(Some(LanesChart::new(traffic.costly.clone(), unit))) label="The tasks whose failures cost most" on_pick=Callback::new(open) />
            </section>
        }
    });
    view! {
        {panel(Measure::Outcomes, "Outcomes", "The attempts that began in")}
        {panel(Measure::Waits, "Waits", "From submission to start, of those that began in")}
        {panel(Measure::Load, "Load", "The mean of")}
        {costly}
    }
}
