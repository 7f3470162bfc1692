//! The simulator: a scenario, the two questions that it answers, and its result.

use std::sync::Arc;

use leptos::prelude::*;
use runlens::analysis::audit::Audit;
use runlens::model::Format;
use runlens::model::scenario::Scenario;
use runlens::present::simulation::SimulatedFiles;
use runlens::simulate::{FirstScenario, Simulated};
use runlens::view::Page;
use runlens::words::text;

use super::comparison::SimulationResult;
use super::form::ScenarioForm;
use super::use_scope;
use super::what_if::{FewestServers, OutageAtPeak};
use crate::address::Address;
use crate::ask::use_answer;
use crate::data::Data;
use crate::jobs::{Followed, JobStatus, Jobs};
use crate::reactive::{Show, effect, memo};
use crate::shell::parts::Refused;
use crate::shell::take_away::{download, take_away};

#[component]
pub fn Simulator(
    /// The audit of the loaded dispatch table, if there is one.
    real: Memo<Option<Arc<Audit>>>,
) -> impl IntoView {
    let address = expect_context::<Address>();
    let jobs = Jobs::provide();
    let first = use_answer(|| Some(FirstScenario));
    let edited = address.part(|view| view.scenario.clone());
    let scenario = memo(move || match edited.get() {
        Some(edited) => Some(*edited),
        None => first.get().as_deref().cloned(),
    });

    let query = move || Some(address.view.read().simulation_query(scenario.get()?));
    let Followed { product: simulated, refusal } = jobs.follow::<Simulated>(query);
    let has_result = move || simulated.read().is_some();
    let scope = use_scope();
    let result = move || {
        let simulated = simulated.get()?;
        Some(view! { <SimulationResult real=real.get() simulated scope=scope() /> })
    };

    let save = move |_| {
        if let Some(scenario) = scenario.get_untracked() {
            download("scenario.json", scenario.to_file().as_bytes());
        }
    };
    let undo = move |_| address.go(|view| view.scenario = None);
    view! {
        <section class="card settings" aria-label=text!(simulator_scenario)>
            <div class="fields">
                <h3 class="lead-in">{text!(simulator_scenario)}</h3>
                <button on:click=save>{text!(simulator_save)}</button>
                <Show when=move || edited.read().is_some()>
                    <button on:click=undo>{text!(simulator_undo)}</button>
                </Show>
                <Show when=has_result>
                    {take_away(move || untrack(query), |SimulatedFiles(files)| files, Page::Dispatch)}
                </Show>
            </div>
            <ScenarioForm scenario />
        </section>
        <JobStatus />
        {move || refusal.get().map(|cause| view! { <Refused cause=cause.to_string() /> })}
        <div class="panels" aria-busy=move || jobs.is_busy().to_string()>
            <Show when=has_result>
                <OutageAtPeak scenario simulated />
                <FewestServers scenario />
            </Show>
            {result}
        </div>
    }
}

/// Puts a scenario into the address, from where it is simulated.
pub fn simulate(address: Address, scenario: Scenario) {
    address.go(|view| view.scenario = Some(Box::new(scenario)));
}

/// Lets a scenario that the user adds take the place of their edits to the one before. Back brings those back.
pub fn prefer_new_scenario(data: Data, address: Address) {
    // It holds the loaded scenario and the number of files with one, or `None` while nothing is loaded.
    let mut known = None;
    effect(move || {
        let summary = data.summary.get();
        if untrack(|| data.is_visiting()) {
            return;
        }
        let loaded = summary.as_ref().map(|summary| {
            let files = summary.sources.iter().filter(|source| source.format == Format::Scenario);
            (summary.scenario.clone(), files.count())
        });
        let has_changed = known.is_some() && known != loaded;
        known = loaded;
        // A link brings the edits that belong to its own scenario.
        let is_from_file = summary.is_some_and(|summary| summary.scenario.is_some() && summary.snapshot().is_none());
        if has_changed && is_from_file && address.view.read_untracked().scenario.is_some() {
            address.go(|view| view.scenario = None);
        }
    });
}
