//! Overview for a cluster: its core hours, occupancy and queue time, and what needs a look.

use std::sync::Arc;

use leptos::prelude::*;
use runlens::analysis::findings::Among;
use runlens::analysis::summary::Summary;
use runlens::analysis::usage::UsageChoices;
use runlens::present::usage::cluster;
use runlens::view::{Page, View};

use super::FindingList;
use crate::address::Address;
use crate::ask::{split, use_answer};
use crate::reactive::Show;
use crate::reasons::ReasonsPanel;
use crate::shell::parts::{Missing, NothingToShow};
use crate::show::Tiles;
use crate::usage::{OccupancyPanel, OverTimePanel, RankingPanel, usage_in};

#[component]
pub fn ClusterOverview(summary: Arc<Summary>) -> impl IntoView {
    let address = expect_context::<Address>();
    let (cluster, nothing_started) = split(use_answer(move || Some(address.view.read().cluster_query())));
    // It shows the usual figure and key, whatever was last chosen in Usage.
    let usage = usage_in(use_answer(move || {
        let view = address.view.read();
        Some(View { filter: view.filter.clone(), zone: view.zone, ..View::default() }.usage_query(&summary))
    }));
    let open_usage: fn(&mut View) = |view| {
        view.open_page(Page::Usage);
        view.usage = UsageChoices::default();
    };
    let has_jobs = move || cluster.read().is_some();
    view! {
        <Show when=move || nothing_started.get()>
            <NothingToShow missing=Missing::StartedJobs />
        </Show>
        {move || cluster.get().map(|answer| view! { <Tiles tiles=cluster::tiles(&answer) /> })}
        <div class="panels overview">
            <Show when=has_jobs>
                <FindingList among=Among::Cluster />
                <OccupancyPanel cluster />
                <RankingPanel usage before_pick=open_usage />
                <OverTimePanel usage before_pick=open_usage />
                <FindingList among=Among::Jobs class="wide" />
            </Show>
            <ReasonsPanel />
        </div>
    }
}
