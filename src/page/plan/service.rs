//! Tasks with needs on machines that differ: Multi-QoS beside plain greedy.

use leptos::prelude::*;
use runlens::model::{UTILITIES, Unit};
use runlens::plan::{NEEDS, Served, Service, SheetOf, Shortfall};
use runlens::present::chart::LanesChart;
use runlens::{Strategy, words};

use super::controls::{StrategySelect, TakeAway, lanes_shown, weight_fields};
use super::sheet::EditButton;
use crate::address::Address;
use crate::canvas::LanesCanvas;
use crate::jobs::{Followed, JobStatus, Jobs};
use crate::shell::parts::{Refused, plain};
use crate::shell::tables::{figures_table, table};

#[component]
pub fn ServicePanels(strategy: Memo<Strategy>) -> impl IntoView {
    let (address, jobs) = (expect_context::<Address>(), expect_context::<Jobs>());
    let Followed { product: service, refusal } =
        jobs.follow::<Service>(move || Some(address.view.read().plan_query(Strategy::Qos)));
    let panels = move || {
        let (service, chosen) = (service.get()?, strategy.get());
        Some(view! {
            <div class="panels" aria-busy=move || jobs.is_busy().to_string()>
                <section class="card wide" aria-label="Strategies">{strategies(&service, chosen)}</section>
                {service.served.iter().map(|served| lanes(&service, served)).collect_view()}
                {unmet(service.under(chosen))}
            </div>
        })
    };
    view! {
        <section class="card settings" aria-label="Settings">
            <div class="fields">
                <label>"Strategy"<StrategySelect among=&[Strategy::Qos, Strategy::Greedy] strategy /></label>
                <div class="actions"><EditButton of=SheetOf::Machines /><EditButton of=SheetOf::Tasks /></div>
                <Show when=move || service.read().is_some()><TakeAway strategy /></Show>
            </div>
            <div class="fields" role="group" aria-label="Utility weights">
                <span class="lead-in">"Weight of"</span>
                {weight_fields(UTILITIES, address.part(|view| view.plan.utility_weights), |options, weights| options.utility_weights = weights)}
            </div>
        </section>
        <JobStatus />
        {move || refusal.get().map(|cause| view! { <Refused cause=format!("{cause} Drop such a file here, or use the buttons above.") /> })}
        {panels}
    }
}

fn strategies(service: &Service, chosen: Strategy) -> impl IntoView + use<> {
    let row = |served: &Served| {
        let times = [served.figures.mean_completion, served.figures.makespan, served.figures.deviation]
            .map(|seconds| Unit::Seconds.text(seconds));
        let figures = [words::amount(served.figures.utility), words::count(served.short)].into_iter().chain(times);
        (served.strategy.title().to_owned(), served.strategy == chosen, figures.collect())
    };
    let served = service.under(chosen);
    let header = ["Strategy", "Utility", "Tasks with an unmet need", "Mean completion", "Makespan", "Load deviation"];
    view! {
        <p class="verdict" role="status">
            {format!(
                "{} meets every need of {} of {}, for a utility of {} out of {}. ",
                chosen.title(),
                words::count(service.tasks - served.short),
                words::counted(service.tasks, "task"),
                words::amount(served.figures.utility),
                words::amount(service.most_utility),
            )}
            <span class="muted">{service.capacity_sentence()}</span>
        </p>
        {figures_table("Strategies side by side", &header, service.served.iter().map(row).collect())}
    }
}

fn lanes(service: &Service, served: &Served) -> impl IntoView + use<> {
    let [own, one, other] = [served, &service.served[0], &service.served[1]]
        .map(|served| LanesChart::new(served.lanes.clone(), Unit::Seconds));
    let chart = LanesChart { extent: one.extent.max(other.extent), flag_means: "a need goes unmet", ..own };
    let rule = match served.strategy {
        Strategy::Qos => "By priority and size, each to the machine with the greatest utility.",
        _ => "By size, each to the machine on which it ends soonest.",
    };
    view! {
        <section class="card chart">
            <h3>{served.strategy.title()}</h3>
            <p class="muted">{rule}{lanes_shown(served.lanes.len(), service.machines)}</p>
            <LanesCanvas chart=Signal::stored(Some(chart)) label="Each machine’s tasks. The table above has the figures." main=true />
        </section>
    }
}

fn unmet(served: &Served) -> Option<impl IntoView + use<>> {
    let need = |(need, counts): (&str, [usize; 3])| {
        (need.to_owned(), false, counts.into_iter().rev().map(words::count).collect())
    };
    let needs = NEEDS.into_iter().zip(served.unmet).map(need).collect();
    let row = |Shortfall { task, priority, machine, lacks }: &Shortfall| {
        view! { <tr><th scope="row" class="name">{plain(task)}</th><td>{*priority}</td><td class="name">{machine.clone()}</td><td>{lacks.clone()}</td></tr> }
    };
    let cut = (served.shortfalls.len() < served.short).then(|| {
        format!(
            " These are the first {} of {}, and the CSV has all.",
            served.shortfalls.len(),
            words::count(served.short)
        )
    });
    (served.short > 0).then(|| view! {
        <section class="card figures narrow">
            <h3>"Unmet needs"</h3>
            <p class="muted">{format!("How many tasks lack each under {}.", served.strategy.title())}</p>
            {figures_table("Unmet needs", &["Need", "Priority 3", "Priority 2", "Priority 1"], needs)}
        </section>
        <section class="card figures broad">
            <h3>"For whom"</h3>
            <p class="muted">"Priority 3 is the highest."{cut}</p>
            {table("Tasks with an unmet need", &["Task", "Priority", "Machine", "What it lacks"], served.shortfalls.iter().map(row).collect_view())}
        </section>
    })
}
