//! The paper's experiment, and what comes out of it.

use leptos::prelude::*;
use runlens::Strategy;
use runlens::plan::{Experiment, Metric, PlanQuery};
use runlens::present::chart::Plot;
use runlens::present::plan::experiment as present;
use runlens::view::View;
use runlens::words::text;

use crate::address::Address;
use crate::jobs::Jobs;
use crate::show::FigurePanel;

#[component]
pub fn ExperimentPanels() -> impl IntoView {
    let address = expect_context::<Address>();
    let scope = address.part(View::scope);
    // There is no seed until the user asks for the experiment.
    let seed = address.part(|view| view.seed);
    let query = move || Some(PlanQuery { seed: seed.get()?, ..address.view.read().plan_query(Strategy::Qos) });
    let experiment = expect_context::<Jobs>().follow::<Experiment>(query).product;

    let title = move || match seed.get() {
        Some(seed) => text!(plan_experiment_with_seed, seed = seed.to_string()),
        None => text!(plan_experiment).to_owned(),
    };
    let action =
        move || if seed.get().is_some() { text!(plan_experiment_next_seed) } else { text!(plan_experiment_run) };
    let next_seed = move |_| address.go(|view| view.seed = Some(view.seed.unwrap_or(0).wrapping_add(1)));
    let panels = move || {
        let experiment = experiment.get()?;
        let figures = Metric::ALL.map(|metric| present::figure(&experiment, metric, &scope.read()));
        Some(figures.map(|figure| view! { <FigurePanel<Plot> figure /> }).collect_view())
    };
    view! {
        <section class="notice">
            <div>
                <h3>{title}</h3>
                <p class="muted">{text!(plan_experiment_about)}</p>
            </div>
            <button class="primary" on:click=next_seed>{action}</button>
        </section>
        <div class="panels">{panels}</div>
    }
}
