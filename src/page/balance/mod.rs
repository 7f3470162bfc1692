//! Balance: how the work was spread over its resources, and how it could have been.

mod loads;
mod replay;
mod shares;

use std::sync::Arc;

use leptos::prelude::*;
use runlens::analysis::balance::{Balance, BalanceAnswer};
use runlens::model::Unit;
use runlens::plan::Comparison;
use runlens::{Strategy, words};

use crate::address::Address;
use crate::ask::use_answer;
use crate::jobs::{JobStatus, Jobs};
use crate::shell::parts::{NothingToShow, Refused, tile};
use crate::shell::window::WindowPicker;

#[component]
pub fn BalanceView() -> impl IntoView {
    let address = expect_context::<Address>();
    let answer = use_answer(move || Some(address.view.read().balance_query()));
    let balance = Memo::new(move |_| match &*answer.get()? {
        BalanceAnswer::Resources(balance) => Some(Arc::new((**balance).clone())),
        _ => None,
    });
    let otherwise = move || {
        Some(match &*answer.get()? {
            BalanceAnswer::Nothing => view! { <NothingToShow needs="attempt with a start and an end" /> }.into_any(),
            BalanceAnswer::Refused(cause) => view! { <Refused cause=cause.to_string() /> }.into_any(),
            BalanceAnswer::NoResources(shares) => {
                view! { <shares::SharePanels shares=Arc::new((**shares).clone()) /> }.into_any()
            }
            BalanceAnswer::Resources(_) => return None,
        })
    };
    view! {
        <WindowPicker />
        <Show when=move || balance.read().is_some()><ResourcePanels balance /></Show>
        {otherwise}
    }
}

#[component]
fn ResourcePanels(balance: Memo<Option<Arc<Balance>>>) -> impl IntoView {
    let (address, jobs) = (expect_context::<Address>(), Jobs::provide());
    let replay = jobs.follow::<Comparison>(move || Some(address.view.read().plan_query(Strategy::Best)));
    let head = move || {
        let (balance, seconds) = (balance.get()?, |value| Unit::Seconds.text(value));
        let (best, on) = replay.product.get().map_or_else(
            || ("–".to_owned(), String::new()),
            |replay| (seconds(replay.best().makespan), format!("on {}", words::counted(replay.workers, "worker"))),
        );
        Some(view! {
            <p class="verdict">{balance.sentence.clone()}" "<span class="muted">{balance.left_out.clone()}</span></p>
            <dl class="tiles">
                {tile("Makespan", words::span(balance.makespan), words::counted(balance.attempts, "attempt"))}
                {tile("Mean load", seconds(balance.spread.mean), words::counted(balance.resources, "resource"))}
                {tile("Deviation", seconds(balance.spread.deviation), "of the loads".to_owned())}
                {tile("Imbalance", words::percent(balance.spread.imbalance), "the busiest over the mean".to_owned())}
                {tile("Idle", words::percent(balance.idle), "of the resources’ time".to_owned())}
                {tile("Best replay", best, on)}
            </dl>
        })
    };
    view! {
        {head}
        <JobStatus />
        <div class="panels" aria-busy=move || jobs.is_busy().to_string()>
            <replay::SideBySide balance replay />
            <loads::Loads balance />
            <loads::HeatMap balance />
        </div>
    }
}
