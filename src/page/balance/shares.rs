//! For a log that names no resource: where the run time goes, and which file would add the nodes.

use std::sync::Arc;

use leptos::prelude::*;
use runlens::analysis::balance::Shares;
use runlens::analysis::lane::Lane;
use runlens::model::Unit;
use runlens::present::chart::{HoursChart, LanesChart};
use runlens::view::Page;
use runlens::words;

use crate::address::Address;
use crate::canvas::{Canvas, LanesCanvas};
use crate::plan::controls::lanes_shown;
use crate::shell::files::open_picker;
use crate::shell::parts::tile;

#[component]
pub fn SharePanels(shares: Arc<Shares>) -> impl IntoView {
    let address = expect_context::<Address>();
    let advice = match shares.from_ecflow {
        true => {
            "ecFlow names no compute node. To see the nodes, add what Slurm’s sacct prints for the same days, with JobID and NodeList: its jobs join these attempts by their ids."
        }
        false => {
            "These files name no node or instance. To see those, add sacct output with NodeList, or choose the column “Ran on” in Sources."
        }
    };
    let left_out = (shares.untimed > 0)
        .then(|| format!(" Left out: {} with no start or end.", words::counted(shares.untimed, "attempt")));
    let [suites, families] = if shares.has_paths { ["suite", "family"] } else { ["group", "task"] };
    let panel = |part: &'static str, (lanes, count): &(Vec<Lane>, usize)| {
        let chart = LanesChart::new(lanes.clone(), Unit::Seconds);
        let shown = lanes_shown(lanes.len(), *count);
        view! {
            <section class="card chart">
                <h3>"By "{part}</h3>
                <p class="muted">"Run time, with that of failed attempts."{shown}</p>
                <LanesCanvas chart=Signal::stored(Some(chart)) label="Run time of each, from the busiest down" main=true />
            </section>
        }
    };
    view! {
        <div class="notice">
            <p>{advice}</p>
            <div class="actions">
                <button on:click=|_| open_picker()>"Add files"</button>
                <a class="button" href=move || address.href_after(|view| view.page = Page::Plan)>"Replay in Plan"</a>
            </div>
        </div>
        <p class="verdict">{shares.sentence()}<span class="muted">{left_out}</span></p>
        <dl class="tiles">
            {tile("Makespan", words::span(shares.window.length()), "from the first start to the last end".to_owned())}
            {tile("Run time", Unit::Seconds.text(shares.total), words::counted(shares.attempts, "attempt"))}
            {tile("Running at once", words::amount(shares.total / shares.window.length().secs_f64().max(1e-9)), "on average".to_owned())}
        </dl>
        <div class="panels">
            {panel(suites, &shares.suites)}
            {panel(families, &shares.families)}
            <section class="card chart wide">
                <h3>"By hour of the day"</h3>
                <p class="muted">{move || format!("Run time in each hour, in {}.", address.view.read().zone)}</p>
                <Canvas<HoursChart> chart=Signal::stored(Some(HoursChart(shares.clone()))) label="Run time in each hour of the day".to_owned() />
            </section>
        </div>
    }
}
