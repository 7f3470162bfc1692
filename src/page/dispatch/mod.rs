//! Dispatch: the audit of a terminal's dispatcher, and a simulator of one.

mod comparison;
mod form;
mod panels;
mod simulator;
mod verdicts;
mod what_if;

use std::sync::Arc;

use leptos::prelude::*;
use runlens::Length;
use runlens::analysis::audit::Audit;
use runlens::analysis::frame::Scope;
use runlens::model::Format;
use runlens::present::chart::FlowChart;
use runlens::present::dispatch::{self, figures, statistics};
use runlens::words::text;

use crate::address::Address;
use crate::ask::{split, use_answer};
use crate::data::Data;
use crate::reactive::{Show, effect};
use crate::shell::parts::{Missing, NothingToShow, modes};
use crate::shell::samples::NeedsFiles;
use crate::show::{FigurePanel, Tiles};
use panels::{health_panel, loads_panel, responses_panel, statistics_panel};
use simulator::Simulator;
pub use simulator::prefer_new_scenario;
use verdicts::verdict_list;

/// The time units that are offered for throughput. An address may name any other.
const USUAL_UNITS: [&str; 3] = ["1s", "1m", "1h"];

#[component]
pub fn DispatchView() -> impl IntoView {
    let address = expect_context::<Address>();
    let summary = expect_context::<Data>().summary.get_untracked();
    let has_terminal = summary.as_ref().is_some_and(|summary| summary.has_terminal);
    let has_only_scenario = !has_terminal && summary.is_some_and(|summary| summary.has(Format::Scenario));
    let shows_simulator = address.part(move |view| view.simulator || has_only_scenario);

    let (audit, nothing_passes) = split(use_answer(move || Some(address.view.read().audit_query())));
    let scope = use_scope();
    let audit_view = move || match audit.get() {
        Some(audit) => view! { <AuditPanels audit scope=scope() /> }.into_any(),
        None if !has_terminal => view! { <NeedsFiles needs=text!(dispatch_needs_table) /> }.into_any(),
        None => nothing_passes.get().then(|| view! { <NothingToShow missing=Missing::Tasks /> }).into_any(),
    };
    let mode_titles = [text!(dispatch_mode_audit), text!(dispatch_mode_simulator)];
    view! {
        <div class="chart-head">
            // A scenario alone has nothing to audit.
            {(!has_only_scenario).then(|| modes(mode_titles, shows_simulator, |view, simulator| view.simulator = simulator))}
            <UnitSelect />
        </div>
        <Show when=move || !shows_simulator.get() fallback=move || view! { <Simulator real=audit /> }>
            {audit_view}
        </Show>
    }
}

/// Gives a function that reads the view's scope and tracks only its zone. Any other change to the scope brings a new
/// answer, and the old one should not be drawn again meanwhile.
fn use_scope() -> impl Fn() -> Scope + Copy + Send + Sync + 'static {
    let address = expect_context::<Address>();
    let zone = address.part(|view| view.zone);
    move || Scope { zone: zone.get(), ..address.view.read_untracked().scope() }
}

#[component]
fn UnitSelect() -> impl IntoView {
    let address = expect_context::<Address>();
    let chosen = address.part(|view| view.dispatch.unit);
    let options = move || {
        let chosen = chosen.get();
        let mut units: Vec<Length> = USUAL_UNITS.iter().filter_map(|text| text.parse().ok()).collect();
        if !units.contains(&chosen) {
            units.push(chosen);
        }
        let option = |unit: Length| view! { <option selected=unit == chosen>{unit.worded()}</option> };
        units.into_iter().map(option).collect_view()
    };
    let choose = move |event| {
        if let Ok(unit) = event_target_value(&event).parse() {
            address.go(|view| view.dispatch.unit = unit);
        }
    };
    view! {
        <label class="inline muted">
            {text!(dispatch_throughput_unit)}
            <select on:change=choose>{options}</select>
        </label>
    }
}

#[component]
fn AuditPanels(audit: Arc<Audit>, scope: Scope) -> impl IntoView {
    let data = expect_context::<Data>();
    effect(move || data.shown.set(true));
    let flow_panel = |figure| view! { <FigurePanel<FlowChart> figure=Some(figure) class="low" /> };
    view! {
        <p class="verdict">{dispatch::sentence(&audit)}" "<span class="muted">{text!(dispatch_basis)}</span></p>
        <Tiles tiles=dispatch::tiles(&audit, scope.zone) />
        <div class="panels">
            <section class="card wide" aria-label=text!(dispatch_verdicts)>{verdict_list(&audit, None, &scope)}</section>
            {responses_panel(&audit, &scope)}
            {figures::flows(&audit, &scope).into_iter().map(flow_panel).collect_view()}
            {loads_panel(&audit, &scope)}
            {health_panel(&audit.health, &scope)}
            {statistics_panel(statistics::table(&audit, &scope))}
        </div>
    }
}
