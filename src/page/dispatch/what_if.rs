//! The simulator's two questions: what an outage at the peak would do, and how few servers are enough.

use std::sync::Arc;

use leptos::html;
use leptos::prelude::*;
use runlens::model::scenario::{Scenario, ServerSpec};
use runlens::present::chart::Plot;
use runlens::present::simulation;
use runlens::simulate::{Fewest, Simulated};
use runlens::words::text;

use super::simulator::simulate;
use super::use_scope;
use crate::address::Address;
use crate::jobs::Jobs;
use crate::reactive::{Show, memo};
use crate::shell::parts::plain;
use crate::show::{FigureView, Heading, TableView, definition};

#[component]
pub fn OutageAtPeak(scenario: Memo<Option<Scenario>>, simulated: Memo<Option<Arc<Simulated>>>) -> impl IntoView {
    let address = expect_context::<Address>();
    // The options are made again only if the names change, so that the choice outlasts other edits.
    let server_names = memo(move || {
        Vec::from_iter(scenario.read().iter().flat_map(|scenario| &scenario.servers).map(ServerSpec::name))
    });
    let option = |name: String| view! { <option value=name.clone()>{plain(&name)}</option> };
    let select = NodeRef::<html::Select>::new();
    let take_down = move |_| {
        if let Some(mut scenario) = scenario.get_untracked()
            && let Some(simulated) = simulated.get_untracked()
            && let Some(select) = select.get_untracked()
        {
            scenario.add_outage(&select.value(), simulated.peak.from_s, simulated.peak.to_s);
            simulate(address, scenario);
        }
    };
    let bring_back = move |_| {
        if let Some(scenario) = scenario.get_untracked() {
            simulate(address, Scenario { downtimes: Vec::new(), ..scenario });
        }
    };
    let has_downtimes = move || scenario.read().as_ref().is_some_and(|scenario| !scenario.downtimes.is_empty());
    let scope = use_scope();
    let effect = memo(move || simulation::downtimes_table(&*simulated.get()?, &scope()));
    let peak = move || simulated.get().map(|simulated| simulation::peak_sentence(simulated.peak));
    let downtimes = move || scenario.read().as_ref().map(simulation::downtimes_text);
    view! {
        <section class="card what-if">
            <h3>{text!(simulator_outage)}</h3>
            {definition(text!(define_outage))}
            <p class="muted">{peak}</p>
            <div class="inline">
                <select aria-label=text!(simulator_outage_server) node_ref=select>
                    {move || server_names.get().into_iter().map(option).collect_view()}
                </select>
                <button on:click=take_down>{text!(simulator_take_down)}</button>
                <Show when=has_downtimes>
                    <button on:click=bring_back>{text!(simulator_bring_back)}</button>
                </Show>
            </div>
            <p role="status">{downtimes}</p>
            <Show when=move || effect.read().is_some()>
                <TableView table=effect />
            </Show>
        </section>
    }
}

#[component]
pub fn FewestServers(scenario: Memo<Option<Scenario>>) -> impl IntoView {
    let address = expect_context::<Address>();
    // The search is long, so it runs only for the scenario of which it was asked, and not again after each edit.
    let asked_of = RwSignal::new(None);
    let query = move || {
        let scenario = scenario.get().filter(|scenario| asked_of.read().as_ref() == Some(scenario))?;
        Some(address.view.read().simulation_query(scenario))
    };
    let fewest = expect_context::<Jobs>().follow::<Fewest>(query).product;
    let ask = move |_| asked_of.set(scenario.get_untracked());
    let caption = simulation::fewest_caption(&address.view.read_untracked().scope());
    view! {
        <section class="card chart low what-if">
            <Heading caption />
            <Show when=move || fewest.read().is_none()>
                <div><button on:click=ask>{text!(simulator_fewest_find)}</button></div>
            </Show>
            {move || fewest.get().map(|fewest| view! { <FewestAnswer fewest /> })}
        </section>
    }
}

#[component]
fn FewestAnswer(fewest: Arc<Fewest>) -> impl IntoView {
    let address = expect_context::<Address>();
    let figure = simulation::fewest_figure(&fewest, &address.view.read_untracked().scope());
    let adopt_button = fewest.smaller_scenario().cloned().map(|smaller| {
        let adopt = move |_| simulate(address, smaller.clone());
        view! { <button on:click=adopt>{text!(simulator_fewest_adopt)}</button> }
    });
    view! {
        <p role="status">{simulation::fewest_text(&fewest)}</p>
        {figure.map(|figure| view! { <FigureView<Plot> figure /> })}
        <div>{adopt_button}</div>
    }
}
