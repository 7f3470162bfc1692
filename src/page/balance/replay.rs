//! What really ran, beside the same work under another strategy, on one scale.

use std::sync::Arc;

use leptos::prelude::*;
use runlens::Strategy;
use runlens::analysis::balance::{Balance, Basis};
use runlens::plan::Comparison;
use runlens::present::chart::LanesChart;
use runlens::present::{balance as present, plan};
use runlens::view::{Page, View};
use runlens::words::{self, text};

use super::PagedTitle;
use crate::address::Address;
use crate::data::Data;
use crate::jobs::Followed;
use crate::plan::controls::{Caveats, PlanActions, StrategySelect, WorkersField};
use crate::reactive::{Show, derived, memo};
use crate::show::{FigureView, Notes, definition};

/// Each resource's attempts. It takes the replay's `comparison` and `strategy` only to share its scale.
#[component]
pub fn RealPanel(
    balance: Memo<Option<Arc<Balance>>>,
    comparison: Memo<Option<Arc<Comparison>>>,
    strategy: Memo<Strategy>,
    #[prop(optional)] is_wide: bool,
) -> impl IntoView {
    let address = expect_context::<Address>();
    let data = expect_context::<Data>();
    let scope = address.part(View::scope);
    let figure = memo(move || {
        let comparison = comparison.get();
        let replayed = comparison.as_ref().map(|comparison| comparison.under(strategy.get()));
        Some(present::lanes_figure(&*balance.get()?, replayed, &scope.read()))
    });
    let caption = derived(move || figure.read().as_ref().map(|figure| figure.caption.clone()));
    let open_run = move |(chart, (lane, piece)): (LanesChart, (usize, usize))| {
        let piece = &chart.lanes[lane].pieces[piece];
        if let (Some(balance), Some((task, run))) = (balance.get_untracked(), piece.run.clone()) {
            let is_cyclic = data.summary.get_untracked().is_some_and(|summary| summary.cyclic);
            address.go(|view| view.open_run(task, run, Some(balance.time_of(piece)), is_cyclic));
        }
    };
    view! {
        <section class="card chart" class:wide=is_wide aria-label=text!(balance_lanes)>
            <PagedTitle title=text!(balance_lanes) balance />
            <Notes caption />
            <FigureView<LanesChart> figure on_pick=Callback::new(open_run) main=true />
        </section>
    }
}

#[component]
pub fn ReplayPanel(
    balance: Memo<Option<Arc<Balance>>>,
    replay: Followed<Comparison>,
    strategy: Memo<Strategy>,
) -> impl IntoView {
    let Followed { product: comparison, refusal } = replay;
    let scope = expect_context::<Address>().part(View::scope);
    let figure = memo(move || {
        Some(present::replay_figure(&*balance.get()?, &*comparison.get()?, strategy.get(), &scope.read()))
    });
    let status = move || match balance.get().zip(comparison.get()) {
        Some((balance, comparison)) => Some(present::replay_sentence(&balance, &comparison, strategy.get())),
        None => refusal.get().map(|cause| cause.to_string()),
    };
    let (before_field, after_field) = words::around(|field| text!(balance_replay_on_workers, field));
    view! {
        <section class="card chart" aria-label=text!(balance_replay_panel)>
            <div class="chart-head">
                <h3>{text!(balance_replay)}</h3>
                <div class="inline">
                    <StrategySelect among=&Strategy::SPLITS strategy />
                    {before_field}
                    <WorkersField comparison />
                    {after_field}
                </div>
            </div>
            <p class="muted" role="status">{status}</p>
            {definition(text!(define_replay))}
            <FigureView<LanesChart> figure />
            <Show when=move || comparison.read().is_some()>
                <p class="hint">{move || comparison.get().as_deref().map(plan::split::workers_shown)}</p>
                <Caveats comparison />
                <PlanActions strategy />
            </Show>
        </section>
    }
}

/// Says why work that was no batch has no replay, and leads to that of the queue where the jobs have cores.
#[component]
pub fn NoReplay(balance: Memo<Option<Arc<Balance>>>) -> impl IntoView {
    let address = expect_context::<Address>();
    move || {
        let balance = balance.get()?;
        let note = Some(present::no_replay_note(&balance.measures)).filter(|note| !note.is_empty())?;
        let to_queue = (balance.measures.basis != Basis::BusyTime)
            .then(|| view! { <a class="button" href=move || address.href_after(|view| view.open_page(Page::Queue))>{text!(balance_open_queue)}</a> });
        Some(view! { <div class="notice"><p>{note}</p>{to_queue}</div> })
    }
}
