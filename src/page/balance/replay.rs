//! What really ran, beside the same work under another strategy, on one scale.

use std::sync::Arc;

use leptos::prelude::*;
use runlens::analysis::balance::Balance;
use runlens::model::{Span, Unit, Window};
use runlens::plan::Comparison;
use runlens::present::chart::LanesChart;
use runlens::{Strategy, words};

use super::loads::Pager;
use crate::address::Address;
use crate::canvas::LanesCanvas;
use crate::data::Data;
use crate::jobs::Followed;
use crate::plan::controls::{Caveats, StrategySelect, TakeAway, WorkersField, lanes_shown};

#[component]
pub fn SideBySide(balance: Memo<Option<Arc<Balance>>>, replay: Followed<Comparison>) -> impl IntoView {
    let (address, data) = (expect_context::<Address>(), expect_context::<Data>());
    let Followed { product: replay, refusal } = replay;
    let strategy =
        address.part(|view| view.plan.strategy.filter(|strategy| !strategy.needs_machines()).unwrap_or(Strategy::Best));
    let extent = move || {
        let replayed = replay.get().map_or(0.0, |replay| replay.under(strategy.get()).makespan);
        balance.get().map_or(0.0, |balance| balance.heat.window.length().secs_f64()).max(replayed)
    };
    let real = Signal::derive(move || {
        let balance = balance.get()?;
        let chart = LanesChart::new(balance.lanes.iter().map(|(lane, _)| lane.clone()), Unit::Seconds);
        Some(LanesChart { extent: extent(), perfect_split: Some(balance.spread.mean), ..chart })
    });
    let replayed = Signal::derive(move || {
        Some(LanesChart { extent: extent(), ..LanesChart::of_split(&*replay.get()?, strategy.get()) })
    });

    let open = move |(chart, (lane, piece)): (LanesChart, (usize, usize))| {
        let piece = &chart.lanes[lane].pieces[piece];
        if let (Some(balance), Some((task, run))) = (balance.get_untracked(), piece.run.clone()) {
            let [from, to] =
                [piece.from, piece.to].map(|seconds| balance.heat.window.from + Span::from_secs_f64(seconds));
            let daily = data.summary.get_untracked().is_some_and(|summary| summary.daily);
            address.go(|view| view.open_run(task, run, Some(Window::new(from, to)), daily));
        }
    };
    let began = move || {
        let (balance, zone) = (balance.get()?, address.view.read().zone);
        Some(format!(
            "From {} {zone}. Each lane’s figure is its busy time.",
            words::moment(balance.heat.window.from, zone)
        ))
    };
    let outcome = move || {
        let against = replay
            .get()
            .zip(balance.get())
            .map(|(replay, balance)| replay.against(replay.under(strategy.get()), balance.makespan));
        against.or_else(|| refusal.get().map(|cause| cause.to_string()))
    };
    view! {
        <section class="card chart" aria-label="As it ran">
            <div class="chart-head"><h3>"As it ran"</h3><Pager balance /></div>
            <p class="muted">{began}</p>
            <LanesCanvas chart=real label="Each resource’s attempts. The table below has its figures." on_pick=Callback::new(open) main=true />
        </section>
        <section class="card chart" aria-label="Replay">
            <div class="chart-head">
                <h3>"Replayed"</h3>
                <div class="inline">
                    <StrategySelect among=&Strategy::SPLITS strategy />
                    "on"
                    <WorkersField in_force=Signal::derive(move || replay.get().map(|replay| replay.workers)) />
                    "workers"
                </div>
            </div>
            <p class="muted" role="status">{outcome}</p>
            <LanesCanvas chart=replayed label="The same attempts, as the strategy would spread them" />
            <Show when=move || replay.read().is_some()>
                <p class="hint">{move || replay.get().map(|replay| lanes_shown(replay.best().lanes.len(), replay.workers))}</p>
                <Caveats of=replay />
                <TakeAway strategy />
            </Show>
        </section>
    }
}
