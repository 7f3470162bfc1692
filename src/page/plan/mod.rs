//! Plan: who should run what, on equal workers or on machines that differ.

pub mod controls;
mod experiment;
mod service;
mod sheet;
mod split;

use leptos::prelude::*;
use runlens::Strategy;
use runlens::view::View;

use crate::address::Address;
use crate::data::Data;
use crate::jobs::Jobs;
use crate::shell::parts::modes;

#[component]
pub fn PlanView() -> impl IntoView {
    let (address, data) = (expect_context::<Address>(), expect_context::<Data>());
    Jobs::provide();
    let summary = data.summary.get_untracked();
    let strategy =
        address.part(move |view| summary.as_ref().map_or(Strategy::Best, |summary| view.plan.strategy_given(summary)));
    let on_machines = Memo::new(move |_| strategy.get().needs_machines());
    let choose = |view: &mut View, on_machines| {
        view.plan.strategy = Some(if on_machines { Strategy::Qos } else { Strategy::Best })
    };
    view! {
        {modes(["Equal workers", "Machines and needs"], on_machines, choose)}
        <Show when=move || on_machines.get() fallback=move || view! { <split::SplitPanels strategy /> }>
            <service::ServicePanels strategy />
            <experiment::ExperimentPanels />
        </Show>
    }
}
