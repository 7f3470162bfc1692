//! Dispatch: the audit of a terminal's dispatcher, and a simulator of one.

mod charts;
mod form;
mod simulator;
mod tables;

use std::sync::Arc;

use leptos::prelude::*;
use runlens::analysis::audit::Audit;
use runlens::model::{Format, Unit};
use runlens::{Length, Zone, words};

use crate::address::Address;
use crate::ask::{split, use_answer};
use crate::data::Data;
use crate::shell::parts::{NothingToShow, modes, tile};
use crate::shell::samples::NeedsFiles;

#[component]
pub fn DispatchView() -> impl IntoView {
    let (address, data) = (expect_context::<Address>(), expect_context::<Data>());
    let summary = data.summary.get_untracked();
    let (has_terminal, has_scenario) =
        summary.map_or((false, false), |summary| (summary.has_terminal, summary.has(Format::Scenario)));
    let simulator = address.part(move |view| view.simulator || (has_scenario && !has_terminal));
    let (audit, nothing) = split(use_answer(move || Some(address.view.read().audit_query())));
    let zone = address.part(|view| view.zone);
    let needs = "These files hold no dispatch table. It has a row for each task, with columns such as id, class, server, received, assigned, responded and ended. The simulator works without one.";
    let audited = move || match audit.get() {
        Some(audit) => {
            Effect::new(move || data.shown.set(true));
            audit_panels(audit, zone.get()).into_any()
        }
        None if !has_terminal => view! { <NeedsFiles needs /> }.into_any(),
        None => nothing.get().then(|| view! { <NothingToShow needs="task" /> }).into_any(),
    };
    view! {
        <div class="chart-head">{modes(["Audit", "Simulator"], simulator, |view, simulator| view.simulator = simulator)}<UnitSelect /></div>
        <Show when=move || !simulator.get() fallback=move || view! { <simulator::Simulator real=audit /> }>{audited}</Show>
    }
}

#[component]
fn UnitSelect() -> impl IntoView {
    let address = expect_context::<Address>();
    let unit = address.part(|view| view.dispatch.unit);
    let options = move || {
        let mut units: Vec<Length> = ["1", "1m", "1h"].iter().filter_map(|text| text.parse().ok()).collect();
        units.extend(Some(unit.get()).filter(|unit| !units.contains(unit)));
        units
            .into_iter()
            .map(|this| view! { <option selected=this == unit.get()>{this.to_string()}</option> })
            .collect_view()
    };
    let choose = move |event| {
        event_target_value(&event).parse().into_iter().for_each(|unit| address.go(|view| view.dispatch.unit = unit))
    };
    view! { <label class="inline muted">"Throughput is taken over each"<select on:change=choose>{options}</select></label> }
}

fn audit_panels(audit: Arc<Audit>, zone: Zone) -> impl IntoView {
    let overall = &audit.overall;
    let share = |rate: Option<f64>| rate.map_or("–".to_owned(), words::percent);
    let period =
        format!("{} from {} {zone}", words::span(audit.window.length()), words::moment(audit.window.from, zone));
    let slowest = overall.response_ms.max.map(|ms| format!("the slowest took {}", Unit::Millis.text(ms)));
    view! {
        <p class="verdict">{audit.sentence()}" "<span class="muted">"Against T/CPHA 19-2023, as the manual reads it."</span></p>
        <dl class="tiles">
            {tile("Tasks received", words::count(overall.tasks), period)}
            {tile("Assignment rate", share(overall.assignment_rate), "of those received".to_owned())}
            {tile("Completion rate", share(overall.completion_rate), "of those received".to_owned())}
            {tile("Over the response limit", words::count(overall.over_limit), slowest.unwrap_or_default())}
            {tile("Alarms", words::count(audit.health.counts[2]), format!("and {}", words::counted(audit.health.counts[1], "warning")))}
        </dl>
        <div class="panels">
            <section class="card wide" aria-label="Verdicts">{tables::verdicts(&audit, zone)}</section>
            {charts::responses(&audit)}
            {charts::flows(&[("", &audit)], zone)}
            {charts::loads(&audit)}
            {charts::health(audit.clone(), zone)}
            {tables::statistics(&audit)}
        </div>
    }
}
