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
use crate::reactive::{Show, memo};
use crate::shell::parts::{Missing, NothingToShow, Refused};
use crate::shell::window::WindowPicker;
use crate::show::{LanePager, Tiles};
use breakdown::BreakdownPanels;
use loads::{HeatPanel, LoadsPanel, ResourcesPanel};
use replay::{NoReplay, RealPanel, ReplayPanel};

#[component]
pub fn BalanceView() -> impl IntoView {
    let address = expect_context::<Address>();
    let answer = use_answer(move || Some(address.view.read().balance_query()));
    let balance = memo(move || match &*answer.get()? {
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
    let is_batch = memo(move || balance.get().is_some_and(|balance| balance.measures.is_batch()));
    let replay =
        jobs.follow::<Comparison>(move || is_batch.get().then(|| address.view.read().plan_query(Strategy::Best)));
    let is_alone = memo(move || balance.get().is_some_and(|balance| balance.measures.resources == 1));
    let zone = address.part(|view| view.zone);
    let comparison = replay.product;
    let strategy = address.part(|view| view.plan.replay_strategy());
    let headline = move || {
        let balance = balance.get()?;
        let measures = &balance.measures;
        let notes = [present::coverage_note(&measures.period, zone.get()), present::basis_note(measures)];
        let caption = present::tiles_caption(&measures.period, &address.view.read_untracked().scope());
        Some(view! {
            <p class="verdict">
                {present::verdict(measures)}" "
                <span class="muted">{present::left_out(measures.left_out)}</span>
            </p>
            <Tiles tiles=present::tiles(&balance, comparison.get().as_deref()) caption />
            {notes.map(note)}
        })
    };
    // A batch's lanes come first, beside their replay. A cluster's need the whole width.
    view! {
        {headline}
        <NoReplay balance />
        <JobStatus />
        <div class="panels" aria-busy=move || jobs.is_busy().to_string()>
            <Show when=move || is_batch.get()>
                <RealPanel balance comparison strategy />
                <ReplayPanel balance replay=replay.clone() strategy />
            </Show>
            <Show when=move || !is_alone.get()>
                <LoadsPanel balance />
            </Show>
            <ResourcesPanel balance is_wide=is_alone />
            <Show when=move || !is_batch.get()>
                <RealPanel balance comparison strategy is_wide=true />
            </Show>
            <HeatPanel balance />
        </div>
    }
}

/// A paragraph of small print, unless it is empty.
fn note(text: String) -> Option<impl IntoView> {
    (!text.is_empty()).then(|| view! { <p class="muted">{text}</p> })
}

/// A panel's title, beside the buttons that turn the pages of the resources.
#[component]
fn PagedTitle(
    title: &'static str,
    balance: Memo<Option<Arc<Balance>>>,
    /// What stands between the two.
    #[prop(optional)]
    children: Option<Children>,
) -> impl IntoView {
    let part = memo(move || balance.get().as_deref().map(present::part).unwrap_or_default());
    let order = memo(move || {
        if balance.get().is_some_and(|balance| balance.is_by_load) {
            LaneOrder::ResourcesByLoad
        } else {
            LaneOrder::Resources
        }
    });
    view! {
        <div class="chart-head">
            <h3>{title}</h3>
            {children.map(|children| children())}
            {move || view! { <LanePager part order=order.get() /> }}
        </div>
    }
}
