//! The controls that Plan and Balance's replay share.

use std::sync::Arc;

use leptos::prelude::*;
use runlens::plan::Comparison;
use runlens::present::plan::Assignment;
use runlens::view::Page;
use runlens::{PlanOptions, Strategy, Weights, words};

use crate::address::Address;
use crate::shell::parts::apply;
use crate::shell::take_away::take_away;

#[component]
pub fn StrategySelect(among: &'static [Strategy], strategy: Memo<Strategy>) -> impl IntoView {
    let address = expect_context::<Address>();
    let option = move |&this: &Strategy| view! { <option value=this.to_string() prop:selected=move || strategy.get() == this>{this.title()}</option> };
    view! {
        <select aria-label="Strategy" on:change=move |event| address.go(|view| view.plan.strategy = event_target_value(&event).parse().ok())>
            {among.iter().map(option).collect_view()}
        </select>
    }
}

/// Emptied, it goes back to the usual number.
#[component]
pub fn WorkersField(in_force: Signal<Option<usize>>) -> impl IntoView {
    let address = expect_context::<Address>();
    let chosen = address.part(|view| view.plan.workers);
    let text =
        move || chosen.get().map(|workers| workers.to_string()).or(in_force.get().map(|count| count.to_string()));
    let change = move |event| {
        apply(&event, |text| {
            let workers = (!text.is_empty()).then(|| text.parse()).transpose()?;
            address.go(|view| (view.plan.workers, view.plan.serial) = (workers, false));
            Ok(())
        })
    };
    view! { <input class="figure" type="number" min="1" aria-label="Workers" prop:value=move || text().unwrap_or_default() on:change=change /> }
}

#[component]
pub fn Switch(label: &'static str, flag: fn(&mut PlanOptions) -> &mut bool) -> impl IntoView {
    let address = expect_context::<Address>();
    let is_on = address.part(move |view| *flag(&mut view.plan.clone()));
    let change = move |event| {
        address.go(|view| {
            *flag(&mut view.plan) = event_target_checked(&event);
            view.plan.workers = view.plan.workers.filter(|_| !view.plan.serial);
        })
    };
    view! { <label class="switch"><input type="checkbox" prop:checked=is_on on:change=change />{label}</label> }
}

pub fn weight_fields<const N: usize>(
    names: [&'static str; N],
    shown: Memo<Weights<N>>,
    store: fn(&mut PlanOptions, Weights<N>),
) -> impl IntoView {
    let address = expect_context::<Address>();
    let field = move |(place, name): (usize, &'static str)| {
        let change = move |event| {
            apply(&event, |text| {
                shown.get_untracked().with(place, text).map(|weights| address.go(|view| store(&mut view.plan, weights)))
            })
        };
        view! {
            <label class="weight">
                {name}
                <input class="figure" type="number" min="0" step="any" prop:value=move || shown.get().values()[place].to_string() on:change=change />
            </label>
        }
    };
    names.into_iter().enumerate().map(field).collect_view()
}

#[component]
pub fn TakeAway(strategy: Memo<Strategy>) -> impl IntoView {
    let address = expect_context::<Address>();
    let query = move || Some(address.view.read_untracked().plan_query(strategy.get_untracked()));
    take_away(query, |Assignment { file_name, csv }| vec![(file_name, csv)], Page::Timeline)
}

#[component]
pub fn Caveats(of: Memo<Option<Arc<Comparison>>>) -> impl IntoView {
    let caveats = move || of.get().map(|comparison| comparison.caveats.join(" ")).filter(|text| !text.is_empty());
    move || caveats().map(|caveats| view! { <p class="hint caveats">{caveats}</p> })
}

/// A sentence to append, if some lanes are left out.
pub fn lanes_shown(shown: usize, all: usize) -> String {
    if shown < all { format!(" The {shown} busiest of {} are shown.", words::count(all)) } else { String::new() }
}
