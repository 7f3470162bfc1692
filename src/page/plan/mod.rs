//! Plan: who should run what, on equal workers or on machines that differ.

pub mod controls;
mod editor;
mod experiment;
mod qos;
mod split;

use leptos::prelude::*;
use runlens::Strategy;
use runlens::view::View;
use runlens::words::text;

use crate::address::Address;
use crate::data::Data;
use crate::jobs::Jobs;
use crate::reactive::{Show, memo};
use crate::shell::parts::modes;
pub use editor::{Drafts, EditButton};
use experiment::ExperimentPanels;
use qos::QosPanels;
use split::SplitPanels;

#[component]
pub fn PlanView() -> impl IntoView {
    let address = expect_context::<Address>();
    let summary = expect_context::<Data>().summary.get_untracked();
    Jobs::provide();
    let strategy =
        address.part(move |view| summary.as_ref().map_or(Strategy::Best, |summary| view.plan.strategy_given(summary)));
    let on_machines = memo(move || strategy.get().needs_machines());
    let choose_mode = |view: &mut View, on_machines| {
        view.plan.strategy = Some(if on_machines { Strategy::Qos } else { Strategy::Best });
    };
    view! {
        {modes([text!(plan_mode_workers), text!(plan_mode_machines)], on_machines, choose_mode)}
        <Show when=move || on_machines.get() fallback=move || view! { <SplitPanels strategy /> }>
            <QosPanels strategy />
            <ExperimentPanels />
        </Show>
    }
}
