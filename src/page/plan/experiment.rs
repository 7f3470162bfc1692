//! The paper's experiment, and what comes out of it.

use leptos::prelude::*;
use runlens::Strategy;
use runlens::plan::{Experiment, MEASURES, PlanQuery};
use runlens::present::chart::Plot;

use crate::address::Address;
use crate::canvas::PlotCanvas;
use crate::jobs::Jobs;

#[component]
pub fn ExperimentPanels() -> impl IntoView {
    let (address, jobs) = (expect_context::<Address>(), expect_context::<Jobs>());
    let seed = address.part(|view| view.seed);
    let query = move || Some(PlanQuery { seed: seed.get()?, ..address.view.read().plan_query(Strategy::Qos) });
    let experiment = jobs.follow::<Experiment>(query).product;
    let panel = |experiment: &Experiment, measure: usize| {
        let plot = Signal::stored(Some(Plot::of_experiment(experiment, measure)));
        view! {
            <section class="card chart">
                <h3>{MEASURES[measure].title}</h3>
                <p class="muted">{experiment.verdict(&MEASURES[measure])}</p>
                <PlotCanvas plot label=MEASURES[measure].title />
            </section>
        }
    };
    view! {
        <section class="notice">
            <div>
                <h3>"The paper’s experiment"{move || seed.get().map(|seed| format!(", with seed {seed}"))}</h3>
                <p class="muted">
                    "Wang and Liu give 1,000 to 10,000 random tasks to 100 random machines, and say that their method wins on every measure. "
                    "This runs our reading of it, with the weights above. It does not use your data."
                </p>
            </div>
            <button class="primary" on:click=move |_| address.go(|view| view.seed = Some(view.seed.unwrap_or(0).wrapping_add(1)))>
                {move || if seed.get().is_some() { "Try the next seed" } else { "Run the experiment" }}
            </button>
        </section>
        <div class="panels">{move || experiment.get().map(|experiment| (0..MEASURES.len()).map(|measure| panel(&experiment, measure)).collect_view())}</div>
    }
}
