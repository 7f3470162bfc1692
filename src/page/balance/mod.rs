//! Balance: how the work was spread over its resources, and how it could have been.

mod breakdown;
mod loads;
mod replay;

use std::sync::Arc;

use leptos::prelude::*;
use runlens::Strategy;
use runlens::analysis::balance::{Balance, BalanceAnswer};
use runlens::plan::Comparison;
use runlens::present::balance as present;
use runlens::present::lanes::LaneOrder;

use crate::address::Address;
use crate::ask::use_answer;
use crate::jobs::{JobStatus, Jobs};
use crate::shell::parts::{Missing, NothingToShow, Refused};
use crate::shell::window::WindowPicker;
use crate::show::{LanePager, Tiles};
use breakdown::BreakdownPanels;
use loads::{HeatPanel, LoadsPanel, ResourcesPanel};
use replay::{RealPanel, ReplayPanel};

#[component]
pub fn BalanceView() -> impl IntoView {
    let address = expect_context::<Address>();
    let answer = use_answer(move || Some(address.view.read().balance_query()));
    let balance = Memo::new(move |_| match &*answer.get()? {
        BalanceAnswer::Resources(balance) => Some(Arc::new(Balance::clone(balance))),
        _ => None,
    });
    let without_resources = move || match &*answer.get()? {
        BalanceAnswer::Resources(_) => None,
        BalanceAnswer::Nothing => Some(view! { <NothingToShow missing=Missing::TimedAttempts /> }.into_any()),
        BalanceAnswer::Refused(cause) => Some(view! { <Refused cause=cause.to_string() /> }.into_any()),
        BalanceAnswer::NoResources(breakdown) => {
            Some(view! { <BreakdownPanels breakdown=Arc::from(breakdown.clone()) /> }.into_any())
        }
    };
    // The resources' panels outlast each answer, so that their controls keep the focus.
    view! {
        <WindowPicker />
        <Show when=move || balance.read().is_some()>
            <ResourcePanels balance />
        </Show>
        {without_resources}
    }
}

#[component]
fn ResourcePanels(balance: Memo<Option<Arc<Balance>>>) -> impl IntoView {
    let address = expect_context::<Address>();
    let jobs = Jobs::provide();
    let replay = jobs.follow::<Comparison>(move || Some(address.view.read().plan_query(Strategy::Best)));
    let comparison = replay.product;
    let strategy = address.part(|view| view.plan.replay_strategy());
    let headline = move || {
        let balance = balance.get()?;
        Some(view! {
            <p class="verdict">
                {present::sentence(&balance.measures)}" "
                <span class="muted">{present::left_out(balance.measures.left_out)}</span>
            </p>
            <Tiles tiles=present::tiles(&balance, comparison.get().as_deref()) />
        })
    };
    view! {
        {headline}
        <JobStatus />
        <div class="panels" aria-busy=move || jobs.is_busy().to_string()>
            <RealPanel balance comparison strategy />
            <ReplayPanel balance replay strategy />
            <LoadsPanel balance />
            <ResourcesPanel balance />
            <HeatPanel balance />
        </div>
    }
}

/// A panel's title, beside the buttons that turn the pages of the resources.
#[component]
fn PagedTitle(title: &'static str, balance: Memo<Option<Arc<Balance>>>) -> impl IntoView {
    let part = Memo::new(move |_| balance.get().as_deref().map(present::part).unwrap_or_default());
    view! {
        <div class="chart-head">
            <h3>{title}</h3>
            <LanePager part order=LaneOrder::ResourcesByLoad />
        </div>
    }
}
