//! Tasks with needs on machines that differ: Multi-QoS beside plain greedy.

use leptos::prelude::*;
use runlens::analysis::error::QueryError;
use runlens::analysis::frame::Scope;
use runlens::plan::{ListKind, QosComparison, QosResult};
use runlens::present::chart::LanesChart;
use runlens::present::plan::qos as present;
use runlens::view::View;
use runlens::words::{self, text};
use runlens::{PlanOptions, Strategy};

use super::controls::{PlanActions, StrategySelect, Switch, weight_fields};
use super::editor::EditButton;
use crate::address::Address;
use crate::jobs::{Followed, JobStatus, Jobs};
use crate::reactive::{Show, derived};
use crate::shell::parts::Refused;
use crate::show::{FigurePanel, Heading, TablePanel, TableView, definition};

#[component]
pub fn QosPanels(strategy: Memo<Strategy>) -> impl IntoView {
    let address = expect_context::<Address>();
    let jobs = expect_context::<Jobs>();
    let scope = address.part(View::scope);
    let Followed { product: comparison, refusal } =
        jobs.follow::<QosComparison>(move || Some(address.view.read().plan_query(Strategy::Qos)));
    let refused = |cause: QueryError| {
        view! { <Refused cause=words::paragraph([cause.to_string().as_str(), text!(plan_add_lists)]) /> }
    };
    let panels = move || {
        let comparison = comparison.get()?;
        let chosen = strategy.get();
        let scope = scope.get();
        let figures = Strategy::FOR_MACHINES.map(|strategy| present::lanes_figure(&comparison, strategy, &scope));
        let result = comparison.under(chosen);
        let offer = present::gaps_sentence(result).map(|sentence| {
            let fill = move |_| address.go(|view| view.plan.fill_gaps = true);
            view! { <div class="notice"><p>{sentence}</p><button on:click=fill>{text!(plan_gaps_fill)}</button></div> }
        });
        Some(view! {
            {offer}
            <div class="panels" aria-busy=move || jobs.is_busy().to_string()>
                {strategies_panel(&comparison, chosen, &scope)}
                {figures.map(|figure| view! { <FigurePanel<LanesChart> figure main=true /> }).collect_view()}
                {(result.unsatisfied > 0).then(|| unmet_panels(result, &scope))}
            </div>
        })
    };
    view! {
        <Settings strategy has_plan=derived(move || comparison.read().is_some()) />
        <JobStatus />
        {move || refusal.get().map(refused)}
        {panels}
    }
}

#[component]
fn Settings(strategy: Memo<Strategy>, has_plan: Signal<bool>) -> impl IntoView {
    let weights = expect_context::<Address>().part(|view| view.plan.utility_weights);
    let store = |options: &mut PlanOptions, edited| options.utility_weights = edited;
    view! {
        <section class="card settings" aria-label=text!(plan_settings)>
            <div class="fields">
                <label>{text!(plan_field_strategy)}<StrategySelect among=&Strategy::FOR_MACHINES strategy /></label>
                <Switch label=text!(plan_switch_fill_gaps) option=|options| &mut options.fill_gaps />
                <div class="actions">
                    <EditButton kind=ListKind::Machines />
                    <EditButton kind=ListKind::Tasks />
                </div>
                <Show when=move || has_plan.get()>
                    <PlanActions strategy />
                </Show>
            </div>
            <div class="fields" role="group" aria-label=text!(plan_utility_weights)>
                <span class="lead-in">{text!(plan_utility_weights_lead)}</span>
                {weight_fields(present::weight_labels(), weights, store)}
            </div>
        </section>
    }
}

fn strategies_panel(comparison: &QosComparison, chosen: Strategy, scope: &Scope) -> impl IntoView + use<> {
    let table = present::strategies_table(comparison, chosen, scope);
    view! {
        <section class="card wide" aria-label=text!(plan_strategies_panel)>
            <p class="verdict" role="status">
                {present::sentence(comparison, chosen)}" "
                <span class="muted">{present::capacity_sentence(comparison)}</span>
            </p>
            {definition(text!(define_qos_strategies))}
            <TableView table />
        </section>
    }
}

/// Which needs go unmet, and for which tasks.
fn unmet_panels(result: &QosResult, scope: &Scope) -> impl IntoView + use<> {
    let needs = present::unmet_table(result, scope);
    let tasks = present::shortfalls_table(result, scope);
    let caption = tasks.caption.clone();
    view! {
        <TablePanel table=needs class="figures narrow" />
        <section class="card figures broad">
            <Heading caption />
            <TableView table=tasks class="long" label=text!(plan_shortfalls_region) />
        </section>
    }
}
