//! A batch on equal workers: every strategy side by side, the worth of more workers, and the estimates.

use std::sync::Arc;

use leptos::prelude::*;
use runlens::plan::{Comparison, Curve};
use runlens::present::chart::{LanesChart, Plot};
use runlens::present::plan::split as present;
use runlens::view::View;
use runlens::words::text;
use runlens::{PlanOptions, Strategy};

use super::controls::{Caveats, PlanActions, StrategySelect, Switch, WorkersField, weight_fields};
use crate::address::Address;
use crate::data::Data;
use crate::jobs::{Followed, JobStatus, Jobs};
use crate::reactive::{Show, derived, memo};
use crate::shell::parts::Refused;
use crate::shell::window::WindowPicker;
use crate::show::{FigurePanel, FigureView, Notes, TableView, definition};

#[component]
pub fn SplitPanels(strategy: Memo<Strategy>) -> impl IntoView {
    let address = expect_context::<Address>();
    let jobs = expect_context::<Jobs>();
    let query = move || Some(address.view.read().plan_query(Strategy::Best));
    let Followed { product: comparison, refusal } = jobs.follow::<Comparison>(query);
    let curve = jobs.follow::<Curve>(query).product;
    view! {
        <Settings strategy comparison />
        <JobStatus />
        {move || refusal.get().map(|cause| view! { <Refused cause=cause.to_string() /> })}
        <Show when=move || comparison.read().is_some()>
            <div class="panels" aria-busy=move || jobs.is_busy().to_string()>
                <StrategiesPanel strategy comparison />
                {Strategy::SPLITS.map(|strategy| view! { <LanesPanel strategy comparison /> }).collect_view()}
                <CurvePanel curve comparison />
                <EstimatesPanel comparison />
            </div>
        </Show>
    }
}

#[component]
fn Settings(strategy: Memo<Strategy>, comparison: Memo<Option<Arc<Comparison>>>) -> impl IntoView {
    let options = expect_context::<Address>().part(|view| view.plan);
    let summary = expect_context::<Data>().summary.get_untracked();
    let has_log = summary.as_ref().is_some_and(|summary| summary.attempts > 0);
    let has_list = summary.is_some_and(|summary| summary.has_work);

    // A switch that is on always stays, so that it can be turned off again.
    let has_durations = move || comparison.get().is_some_and(|comparison| comparison.estimates.is_some());
    let can_fit = derived(move || options.get().fit || has_durations());
    let can_use_run_times = move || has_list && (has_log || options.get().from_log || can_fit.get());
    let plans_log = move || has_log && (!has_list || options.get().from_log);
    view! {
        <section class="card settings" aria-label=text!(plan_settings)>
            <div class="fields">
                <label>{text!(plan_field_strategy)}<StrategySelect among=&Strategy::SPLITS strategy /></label>
                <label>{text!(plan_field_workers)}<WorkersField comparison /></label>
                <Switch label=text!(plan_switch_serial) option=|options| &mut options.serial />
                <Show when=can_use_run_times>
                    <Switch label=text!(plan_switch_from_log) option=|options| &mut options.from_log />
                </Show>
                <Show when=plans_log>
                    <WindowPicker />
                </Show>
                <Show when=move || comparison.read().is_some()>
                    <PlanActions strategy />
                </Show>
            </div>
            <CostWeights comparison can_fit />
        </section>
    }
}

/// The weights of work-order counts. They are shown only if the costs come from such counts.
#[component]
fn CostWeights(comparison: Memo<Option<Arc<Comparison>>>, can_fit: Signal<bool>) -> impl IntoView {
    let options = expect_context::<Address>().part(|view| view.plan);
    let weights = memo(move || {
        let options = options.get();
        let fitted = comparison.get().and_then(|comparison| comparison.weights).filter(|_| options.fit);
        fitted.unwrap_or(options.weights)
    });
    // The fields stay while a change is refused or cancelled, so that it can be undone.
    let is_shown = Memo::new(move |was_shown: Option<&bool>| match comparison.get() {
        Some(comparison) => comparison.weights.is_some(),
        None => was_shown == Some(&true) || options.get().fit,
    });
    let store = |options: &mut PlanOptions, edited| {
        options.weights = edited;
        options.fit = false;
    };
    view! {
        <Show when=move || is_shown.get()>
            <div class="fields" role="group" aria-label=text!(plan_cost_weights)>
                <span class="lead-in">{text!(plan_cost_weights_lead)}</span>
                {weight_fields(present::weight_labels(), weights, store)}
                <Show when=move || can_fit.get()>
                    <Switch label=text!(plan_switch_fit) option=|options| &mut options.fit />
                </Show>
            </div>
        </Show>
    }
}

#[component]
fn StrategiesPanel(strategy: Memo<Strategy>, comparison: Memo<Option<Arc<Comparison>>>) -> impl IntoView {
    let scope = expect_context::<Address>().part(View::scope);
    let table = memo(move || Some(present::strategies_table(&*comparison.get()?, strategy.get(), &scope.read())));
    let sentence = move || comparison.get().map(|comparison| present::sentence(&comparison, strategy.get()));
    let details = move || comparison.get().as_deref().map(present::bound_and_workers);
    view! {
        <section class="card wide" aria-label=text!(plan_strategies_panel)>
            <p class="verdict" role="status">{sentence}" "<span class="muted">{details}</span></p>
            {definition(text!(define_splits))}
            <TableView table />
            <Caveats comparison />
        </section>
    }
}

#[component]
fn LanesPanel(strategy: Strategy, comparison: Memo<Option<Arc<Comparison>>>) -> impl IntoView {
    let scope = expect_context::<Address>().part(View::scope);
    let figure = memo(move || Some(present::lanes_figure(&*comparison.get()?, strategy, &scope.read())));
    view! { <FigurePanel<LanesChart> figure main=true /> }
}

/// It has its title before it has its curve, which takes longer than the comparison.
#[component]
fn CurvePanel(curve: Memo<Option<Arc<Curve>>>, comparison: Memo<Option<Arc<Comparison>>>) -> impl IntoView {
    let address = expect_context::<Address>();
    let scope = address.part(View::scope);
    let figure = memo(move || Some(present::curve_figure(&*curve.get()?, &scope.read())));
    let caption = derived(move || figure.read().as_ref().map(|figure| figure.caption.clone()));
    let has_row_to_itself = move || comparison.get().is_some_and(|comparison| comparison.estimates.is_none());
    let choose_workers = move |(plot, mark): (Plot, (usize, usize))| {
        address.go(|view| view.plan.choose_workers(plot.x_at(mark).to_string().parse().ok()));
    };
    view! {
        <section class="card chart" class:wide=has_row_to_itself>
            <h3>{text!(plan_curve)}</h3>
            <Notes caption />
            <FigureView<Plot> figure on_pick=Callback::new(choose_workers) />
        </section>
    }
}

#[component]
fn EstimatesPanel(comparison: Memo<Option<Arc<Comparison>>>) -> impl IntoView {
    let scope = expect_context::<Address>().part(View::scope);
    let figure = memo(move || present::estimates_figure(&*comparison.get()?, &scope.read()));
    view! {
        <Show when=move || figure.read().is_some()>
            <FigurePanel<Plot> figure />
        </Show>
    }
}
