//! The controls that Plan's two modes and Balance's replay share.

use std::sync::Arc;

use leptos::prelude::*;
use runlens::plan::Comparison;
use runlens::present::plan::{self, Assignment};
use runlens::view::Page;
use runlens::words::text;
use runlens::{PlanOptions, Strategy, Weights};

use crate::address::Address;
use crate::shell::parts::apply;
use crate::shell::take_away::take_away;

#[component]
pub fn StrategySelect(among: &'static [Strategy], strategy: Memo<Strategy>) -> impl IntoView {
    let address = expect_context::<Address>();
    let option = move |&choice: &Strategy| {
        let is_selected = move || strategy.get() == choice;
        view! { <option value=choice.to_string() prop:selected=is_selected>{choice.title()}</option> }
    };
    let choose = move |event| address.go(|view| view.plan.strategy = event_target_value(&event).parse().ok());
    view! {
        <select aria-label=text!(plan_field_strategy) on:change=choose>
            {among.iter().map(option).collect_view()}
        </select>
    }
}

/// Shows the number that the user chose, or else the one that the plan used. Emptying it goes back to the default.
#[component]
pub fn WorkersField(comparison: Memo<Option<Arc<Comparison>>>) -> impl IntoView {
    let address = expect_context::<Address>();
    let chosen = address.part(|view| view.plan.workers);
    let value = move || {
        let planned = comparison.get().map(|comparison| comparison.workers.to_string());
        chosen.get().map(|workers| workers.to_string()).or(planned).unwrap_or_default()
    };
    let change = move |event| {
        apply(&event, |typed| {
            let workers = if typed.is_empty() { None } else { Some(typed.parse()?) };
            address.go(|view| view.plan.choose_workers(workers));
            Ok(())
        })
    };
    let label = text!(plan_field_workers);
    view! { <input class="figure" type="number" min="1" aria-label=label prop:value=value on:change=change /> }
}

/// A checkbox for one of the options.
#[component]
pub fn Switch(label: &'static str, option: fn(&mut PlanOptions) -> &mut bool) -> impl IntoView {
    let address = expect_context::<Address>();
    let is_on = address.part(move |view| *option(&mut view.plan.clone()));
    let change = move |event| {
        address.go(|view| {
            *option(&mut view.plan) = event_target_checked(&event);
            if view.plan.serial {
                view.plan.workers = None;
            }
        })
    };
    view! { <label class="switch"><input type="checkbox" prop:checked=is_on on:change=change />{label}</label> }
}

/// A field for each of the weights. `store` puts edited weights into the options.
pub fn weight_fields<const N: usize>(
    labels: [&'static str; N],
    weights: Memo<Weights<N>>,
    store: fn(&mut PlanOptions, Weights<N>),
) -> impl IntoView {
    let address = expect_context::<Address>();
    let field = move |(index, label): (usize, &'static str)| {
        let value = move || weights.get().values()[index].to_string();
        let change = move |event| {
            apply(&event, |typed| {
                let edited = weights.get_untracked().with(index, typed)?;
                address.go(|view| store(&mut view.plan, edited));
                Ok(())
            })
        };
        view! {
            <label class="weight">
                {label}
                <input class="figure" type="number" min="0" step="any" prop:value=value on:change=change />
            </label>
        }
    };
    labels.into_iter().enumerate().map(field).collect_view()
}

/// The buttons that download the plan, and open it in Timeline.
#[component]
pub fn PlanActions(strategy: Memo<Strategy>) -> impl IntoView {
    let address = expect_context::<Address>();
    let query = move || Some(address.view.read_untracked().plan_query(strategy.get_untracked()));
    take_away(query, |Assignment { file_name, csv }| vec![(file_name, csv)], Page::Timeline)
}

#[component]
pub fn Caveats(comparison: Memo<Option<Arc<Comparison>>>) -> impl IntoView {
    move || {
        let caveats = plan::caveats(&comparison.get()?.caveats);
        (!caveats.is_empty()).then(|| view! { <p class="hint caveats">{caveats}</p> })
    }
}
