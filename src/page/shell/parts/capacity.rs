//! The fields in which a number of cores is typed.

use std::num::NonZeroU32;

use leptos::prelude::*;
use runlens::analysis::queue_times::CapacityQuery;
use runlens::present::queue::capacity_basis;
use runlens::view::View;
use runlens::words::text;

use super::apply;
use crate::address::Address;
use crate::ask::{split, use_answer};
use crate::reactive::derived;

/// Shows the cluster's capacity and how it is known, and lets the user type another.
#[component]
pub fn CapacityField() -> impl IntoView {
    let address = expect_context::<Address>();
    let query = address.part(|view| CapacityQuery { filter: view.filter.clone(), typed: view.capacity });
    let (capacity, _) = split(use_answer(move || Some(query.get())));
    let is_of_partition = address.part(|view| view.filter.picks_partitions());
    let label = move || if is_of_partition.get() { text!(capacity_label_of_pool) } else { text!(capacity_label) };
    let cores = derived(move || capacity.get().map(|capacity| capacity.cores));
    view! {
        <div class="inline">
            {move || view! { <CoresField label=label() cores store=|view, cores| view.capacity = cores /> }}
            <span class="muted">{move || capacity.get().map(|capacity| capacity_basis(capacity.basis))}</span>
        </div>
    }
}

/// `store` gets `None` when the field is emptied.
#[component]
pub fn CoresField(label: &'static str, cores: Signal<Option<u32>>, store: fn(&mut View, Option<u32>)) -> impl IntoView {
    let address = expect_context::<Address>();
    // An emptied field must show the default again, also where that leaves the number as it was.
    let edits = Trigger::new();
    let value = move || {
        edits.track();
        cores.get().map(|cores| cores.to_string()).unwrap_or_default()
    };
    let change = move |event| {
        apply(&event, |typed| {
            let typed = Some(typed.trim()).filter(|typed| !typed.is_empty());
            let cores = typed.map(str::parse::<NonZeroU32>).transpose().map_err(|_| text!(queue_expected_cores))?;
            address.go(|view| store(view, cores.map(u32::from)));
            if cores.is_none() {
                edits.notify();
            }
            Ok(())
        })
    };
    view! {
        <label class="inline">
            {label}
            <input class="figure" type="number" min="1" prop:value=value on:change=change />
        </label>
    }
}
