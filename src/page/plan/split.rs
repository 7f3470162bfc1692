//! A batch on equal workers: every strategy side by side, the worth of more workers, and the estimates.

use std::sync::Arc;

use leptos::prelude::*;
use runlens::model::{Unit, WORK_ORDER_COUNTS};
use runlens::plan::{Comparison, Curve, Tried};
use runlens::present::chart::{LanesChart, Plot};
use runlens::{Strategy, words};

use super::controls::{Caveats, StrategySelect, Switch, TakeAway, WorkersField, lanes_shown, weight_fields};
use crate::address::Address;
use crate::canvas::{LanesCanvas, PlotCanvas};
use crate::data::Data;
use crate::jobs::{Followed, JobStatus, Jobs};
use crate::shell::parts::Refused;
use crate::shell::tables::figures_table;
use crate::shell::window::WindowPicker;

#[component]
pub fn SplitPanels(strategy: Memo<Strategy>) -> impl IntoView {
    let (address, jobs) = (expect_context::<Address>(), expect_context::<Jobs>());
    let query = move || Some(address.view.read().plan_query(Strategy::Best));
    let Followed { product: comparison, refusal } = jobs.follow::<Comparison>(query);
    let curve = jobs.follow::<Curve>(query).product;
    view! {
        <Settings strategy comparison />
        <JobStatus />
        {move || refusal.get().map(|cause| view! { <Refused cause=cause.to_string() /> })}
        <Show when=move || comparison.read().is_some()>
            <div class="panels" aria-busy=move || jobs.is_busy().to_string()>
                <section class="card wide" aria-label="Strategies">
                    {move || comparison.get().map(|comparison| strategies(&comparison, strategy.get()))}
                    <Caveats of=comparison />
                </section>
                {Strategy::SPLITS.map(|this| view! { <StrategyLanes this comparison /> }).collect_view()}
                <CurvePanel curve comparison />
                {move || comparison.get().and_then(|comparison| estimates(&comparison))}
            </div>
        </Show>
    }
}

#[component]
fn Settings(strategy: Memo<Strategy>, comparison: Memo<Option<Arc<Comparison>>>) -> impl IntoView {
    let (address, summary) = (expect_context::<Address>(), expect_context::<Data>().summary.get_untracked());
    let (has_log, has_list) = summary.map_or((false, false), |summary| (summary.attempts > 0, summary.has_work));
    let options = address.part(|view| view.plan);
    let of_log = move || has_log && (!has_list || options.get().from_log);
    let in_force = move || comparison.get().and_then(|comparison| comparison.weights);
    let weights = Memo::new(move |_| in_force().filter(|_| options.get().fit).unwrap_or(options.get().weights));
    // They stay while a change is refused or cancelled, so that it can be undone.
    let has_weights = Memo::new(move |had: Option<&bool>| match comparison.get() {
        Some(comparison) => comparison.weights.is_some(),
        None => had == Some(&true) || options.get().fit,
    });
    let can_fit =
        move || options.get().fit || comparison.get().is_some_and(|comparison| comparison.estimates.is_some());
    view! {
        <section class="card settings" aria-label="Settings">
            <div class="fields">
                <label>"Strategy"<StrategySelect among=&Strategy::SPLITS strategy /></label>
                <label>"Workers"<WorkersField in_force=Signal::derive(move || comparison.get().map(|comparison| comparison.workers)) /></label>
                <Switch label="No parallel work" flag=|options| &mut options.serial />
                <Show when=move || has_list && (has_log || options.get().from_log || can_fit())>
                    <Switch label="Plan with the measured run times" flag=|options| &mut options.from_log />
                </Show>
                <Show when=of_log><WindowPicker /></Show>
                <Show when=move || comparison.read().is_some()><TakeAway strategy /></Show>
            </div>
            <Show when=move || has_weights.get()>
                <div class="fields" role="group" aria-label="Cost weights">
                    <span class="lead-in">"Cost of each"</span>
                    {weight_fields(WORK_ORDER_COUNTS, weights, |options, weights| (options.weights, options.fit) = (weights, false))}
                    <Show when=can_fit><Switch label="Fit to the measured durations" flag=|options| &mut options.fit /></Show>
                </div>
            </Show>
        </section>
    }
}

fn strategies(comparison: &Comparison, chosen: Strategy) -> impl IntoView + use<> {
    let (text, tried) = (|value| comparison.unit.text(value), comparison.under(chosen));
    let row = |tried: &Tried| {
        let figures = [
            text(tried.makespan),
            comparison.standing(tried),
            text(tried.spread.deviation),
            words::percent(tried.spread.imbalance),
        ];
        let measured = tried.measured_makespan.map(|seconds| Unit::Seconds.text(seconds));
        (tried.strategy.title().to_owned(), tried.strategy == chosen, figures.into_iter().chain(measured).collect())
    };
    let mut header = vec!["Strategy", "Makespan", "Standing", "Deviation", "Imbalance"];
    header.extend(tried.measured_makespan.map(|_| "Makespan at the measured durations"));
    let (tasks, workers) = (words::counted(comparison.tasks, "task"), words::counted(comparison.workers, "worker"));
    let kind = if comparison.unit == Unit::Seconds { "" } else { " in cost" };
    view! {
        <p class="verdict" role="status">
            {format!("{} gives {tasks} on {workers} a makespan of {}{kind}. {} ", chosen.title(), text(tried.makespan), comparison.verdict(tried))}
            <span class="muted">{format!("The lower bound is {}. {}", text(comparison.lower_bound), comparison.why_so_many)}</span>
        </p>
        {figures_table("Strategies side by side", &header, comparison.tried.iter().map(row).collect())}
    }
}

#[component]
fn StrategyLanes(this: Strategy, comparison: Memo<Option<Arc<Comparison>>>) -> impl IntoView {
    let chart = Signal::derive(move || {
        let comparison = comparison.get()?;
        let extent = comparison.tried.iter().map(|tried| tried.makespan).fold(0.0, f64::max);
        Some(LanesChart { extent, ..LanesChart::of_split(&comparison, this) })
    });
    let rule = match this {
        Strategy::RoundRobin => "Each worker takes a task in turn.",
        Strategy::LeastLoaded => "The work-order rule: in order, to the worker with the least so far.",
        Strategy::LongestFirst => "The same, from the longest task to the shortest.",
        _ => "The shortest makespan that a search finds.",
    };
    view! {
        <section class="card chart">
            <h3>{this.title()}</h3>
            <p class="muted">{rule}{move || comparison.get().map(|comparison| lanes_shown(comparison.best().lanes.len(), comparison.workers))}</p>
            <LanesCanvas chart label="Each worker’s tasks. The table above has the figures." main=true />
        </section>
    }
}

#[component]
fn CurvePanel(curve: Memo<Option<Arc<Curve>>>, comparison: Memo<Option<Arc<Comparison>>>) -> impl IntoView {
    let address = expect_context::<Address>();
    let choose = move |(plot, mark): (Plot, (usize, usize))| {
        address
            .go(|view| (view.plan.workers, view.plan.serial) = (plot.across_at(mark).to_string().parse().ok(), false));
    };
    view! {
        <section class="card chart" class:wide=move || comparison.get().is_some_and(|comparison| comparison.estimates.is_none())>
            <h3>"Makespan against workers"</h3>
            <p class="muted">{move || curve.get().map(|curve| curve.sentence())}</p>
            <PlotCanvas plot=Signal::derive(move || curve.get().map(|curve| Plot::of_curve(&curve))) label="Makespan against the number of workers" on_pick=Callback::new(choose) />
        </section>
    }
}

fn estimates(comparison: &Comparison) -> Option<impl IntoView + use<>> {
    let estimates = comparison.estimates.as_ref()?;
    let plot = Signal::stored(Some(Plot::of_estimates(estimates, comparison.unit)));
    Some(view! {
        <section class="card chart">
            <h3>"Measured against estimated"</h3>
            <p class="muted">{estimates.sentence(comparison.unit)}</p>
            <PlotCanvas plot label="Each row’s measured duration against its estimate" />
        </section>
    })
}
