//! The simulator: a scenario, the two questions that it answers, and its result beside what really ran.

use std::sync::Arc;

use leptos::prelude::*;
use runlens::Zone;
use runlens::analysis::audit::Audit;
use runlens::model::scenario::Scenario;
use runlens::present::chart::Plot;
use runlens::present::simulation::SimulatedFiles;
use runlens::simulate::{Fewest, FirstScenario, Simulated};
use runlens::view::Page;

use super::form::ScenarioForm;
use super::{charts, tables};
use crate::address::Address;
use crate::ask::use_answer;
use crate::canvas::PlotCanvas;
use crate::data::Data;
use crate::jobs::{Followed, JobStatus, Jobs};
use crate::shell::parts::{Refused, plain};
use crate::shell::take_away::{download, take_away};

#[component]
pub fn Simulator(real: Memo<Option<Arc<Audit>>>) -> impl IntoView {
    let (address, data, jobs) = (expect_context::<Address>(), expect_context::<Data>(), Jobs::provide());
    let (first, edited) = (use_answer(|| Some(FirstScenario)), address.part(|view| view.scenario.clone()));
    let scenario =
        Memo::new(move |_| edited.get().map(|edited| *edited).or_else(|| first.get().map(|first| (*first).clone())));
    let query = move || Some(address.view.read().simulation_query(scenario.get()?));
    let Followed { product: simulated, refusal } = jobs.follow::<Simulated>(query);
    let zone = address.part(|view| view.zone);
    let result = move || {
        let simulated = simulated.get()?;
        Effect::new(move || data.shown.set(true));
        Some(result(real.get().filter(|real| real.overall.tasks > 0), Arc::new(simulated.audit.clone()), zone.get()))
    };
    let save = move |_| {
        scenario
            .get_untracked()
            .into_iter()
            .for_each(|scenario| download("scenario.json", scenario.to_file().as_bytes()))
    };
    view! {
        <section class="card settings" aria-label="Scenario">
            <div class="fields">
                <h3 class="lead-in">"Scenario"</h3>
                <button on:click=save>"Save it as a file"</button>
                <Show when=move || edited.read().is_some()>
                    <button on:click=move |_| address.go(|view| view.scenario = None)>"Undo all edits"</button>
                </Show>
                <Show when=move || simulated.read().is_some()>
                    {take_away(move || untrack(query), |SimulatedFiles(files)| files, Page::Dispatch)}
                </Show>
            </div>
            <ScenarioForm scenario />
        </section>
        <JobStatus />
        {move || refusal.get().map(|cause| view! { <Refused cause=cause.to_string() /> })}
        <div class="panels" aria-busy=move || jobs.is_busy().to_string()>
            <Show when=move || simulated.read().is_some()>
                <Outage scenario simulated />
                <FewestServers scenario />
            </Show>
            {result}
        </div>
    }
}

#[component]
fn Outage(scenario: Memo<Option<Scenario>>, simulated: Memo<Option<Arc<Simulated>>>) -> impl IntoView {
    let address = expect_context::<Address>();
    let servers = Memo::new(move |_| {
        Vec::from_iter(scenario.get().iter().flat_map(|scenario| &scenario.servers).map(|server| server.name()))
    });
    let select = NodeRef::<leptos::html::Select>::new();
    let take_down = move |_| {
        if let (Some(mut scenario), Some(simulated), Some(select)) =
            (scenario.get_untracked(), simulated.get_untracked(), select.get_untracked())
        {
            scenario.add_outage(&select.value(), simulated.peak);
            address.go(|view| view.scenario = Some(Box::new(scenario)));
        }
    };
    let peak = move || {
        simulated.get().map(|simulated| {
            format!("The most work arrives from second {} to second {}.", simulated.peak.0, simulated.peak.1)
        })
    };
    let downtimes = move || scenario.get().map(|scenario| scenario.downtimes_sentence());
    view! {
        <section class="card what-if">
            <h3>"What if a server goes down at the peak?"</h3>
            <p class="muted">{peak}</p>
            <div class="inline">
                <select aria-label="Server to take down" node_ref=select>
                    {move || servers.get().into_iter().map(|name| view! { <option value=name.clone()>{plain(&name)}</option> }).collect_view()}
                </select>
                <button on:click=take_down>"Take it down"</button>
            </div>
            <p role="status">{downtimes}</p>
        </section>
    }
}

#[component]
fn FewestServers(scenario: Memo<Option<Scenario>>) -> impl IntoView {
    let (address, jobs) = (expect_context::<Address>(), expect_context::<Jobs>());
    // The search is long, so it holds only for the scenario of which it was asked.
    let asked = RwSignal::new(None);
    let query = move || {
        Some(
            address
                .view
                .read()
                .simulation_query(scenario.get().filter(|scenario| asked.read().as_ref() == Some(scenario))?),
        )
    };
    let fewest = jobs.follow::<Fewest>(query).product;
    let answer = move || {
        let fewest = fewest.get()?;
        let smaller = fewest.scenario.clone().filter(|smaller| smaller.servers.len() < fewest.steps[0].servers);
        let adopt = smaller.map(|smaller| view! {
            <button on:click=move |_| address.go(|view| view.scenario = Some(Box::new(smaller.clone())))>"Simulate with those"</button>
        });
        let plot = (fewest.steps.len() > 1).then(|| Signal::stored(Some(Plot::of_fewest(&fewest))));
        Some(view! {
            <p role="status">{fewest.sentence()}</p>
            {plot.map(|plot| view! { <PlotCanvas plot label="The share of tasks that miss their limit, against the number of servers" /> })}
            <div>{adopt}</div>
        })
    };
    view! {
        <section class="card chart low what-if">
            <h3>"How few servers still meet the limits?"</h3>
            <p class="muted">"A task misses its limit if its response is late, or it gets no server. Servers are taken away one by one."</p>
            <Show when=move || fewest.read().is_none()><div><button on:click=move |_| asked.set(scenario.get_untracked())>"Find the fewest"</button></div></Show>
            {answer}
        </section>
    }
}

fn result(real: Option<Arc<Audit>>, simulated: Arc<Audit>, zone: Zone) -> impl IntoView {
    let both: Vec<(&str, &Audit)> =
        real.as_deref().map(|real| ("As it ran", real)).into_iter().chain([("Simulated", &*simulated)]).collect();
    let overall = (String::new(), both.iter().map(|(which, audit)| ((*which).to_owned(), &audit.overall)).collect());
    let by_class = simulated.groups[0].iter().map(|(class, _)| {
        let rows = both.iter().filter_map(|(which, audit)| {
            Some(((*which).to_owned(), &audit.groups[0].iter().find(|(other, _)| other == class)?.1))
        });
        (class.clone(), rows.collect())
    });
    let verdicts = both.iter().map(|(which, audit)| {
        view! {
            <section class="card" class:wide=both.len() == 1 aria-label=format!("{which}: verdicts")>
                <p class="verdict"><strong>{*which}". "</strong>{audit.sentence()}</p>
                {tables::verdicts(audit, zone)}
            </section>
        }
    });
    let (verdicts, flows) = (verdicts.collect_view(), charts::flows(&both, zone));
    view! {
        {verdicts}
        <section class="card wide">
            <h3>"Statistics"</h3>
            <p class="muted">"Mean ± deviation, and below them the least and the most."</p>
            {tables::statistics_table([overall].into_iter().chain(by_class).collect())}
        </section>
        {flows}
        <h2 class="wide">"The simulation in detail"</h2>
        {charts::responses(&simulated)}
        {charts::loads(&simulated)}
        {charts::health(simulated.clone(), zone)}
    }
}
