//! Usage: who used the cluster, how full it was, and how well the requests fitted.

mod charts;
mod choices;
mod requests;

use std::sync::Arc;

use leptos::prelude::*;
use runlens::analysis::error::QueryError;
use runlens::analysis::findings::Among;
use runlens::analysis::summary::Summary;
use runlens::analysis::usage::Usage;
use runlens::present::usage::{self as present, cluster};

use crate::address::Address;
use crate::ask::{split, use_answer};
use crate::data::Data;
use crate::overview::FindingList;
use crate::queue::QueueTimesPanel;
use crate::reactive::{Show, effect, memo};
use crate::shell::parts::{Missing, NothingToShow, Refused};
use crate::show::{Pager, TablePanel, Tiles};
pub use charts::{OccupancyPanel, OverTimePanel, RankingPanel};
use choices::Choices;
use requests::RequestsPanel;

type UsageAnswer = Result<Option<Usage>, QueryError>;

/// The usage in an answer, if it has any.
pub fn usage_in(answer: Memo<Option<Arc<UsageAnswer>>>) -> Memo<Option<Arc<Usage>>> {
    memo(move || UsageAnswer::clone(&*answer.get()?).ok()?.map(Arc::new))
}

#[component]
pub fn UsageView() -> impl IntoView {
    expect_context::<Data>().summary.get_untracked().map(|summary| view! { <UsageOf summary /> })
}

#[component]
fn UsageOf(summary: Arc<Summary>) -> impl IntoView {
    let address = expect_context::<Address>();
    // An extract lacks the other jobs, against which the findings hold these.
    let has_findings = summary.is_cluster && summary.first_extract().is_none();
    let summary = StoredValue::new(summary);
    let answer = use_answer(move || Some(address.view.read().usage_query(&summary.read_value())));
    let usage = usage_in(answer);
    let (cluster, nothing_started) = split(use_answer(move || Some(address.view.read().cluster_query())));
    let refusal =
        move || answer.get()?.as_ref().as_ref().err().map(|cause| view! { <Refused cause=cause.to_string() /> });
    view! {
        <Show when=move || !nothing_started.get() fallback=|| view! { <NothingToShow missing=Missing::StartedJobs /> }>
            {move || cluster.get().map(|answer| view! { <Tiles tiles=cluster::tiles(&answer) /> })}
            <Choices summary usage />
            {refusal}
            <div class="panels usage">
                <Show when=move || usage.read().is_some()>
                    <RankingPanel usage class="narrow" />
                    <OverTimePanel usage class="broad" />
                    <GroupsPanel usage />
                    <OccupancyPanel cluster class="wide" />
                    <QueueTimesPanel />
                    <RequestsPanel summary />
                    {has_findings.then(|| view! { <FindingList among=Among::Cluster class="wide" /> })}
                </Show>
            </div>
        </Show>
    }
}

#[component]
fn GroupsPanel(usage: Memo<Option<Arc<Usage>>>) -> impl IntoView {
    let address = expect_context::<Address>();
    let table = memo(move || Some(present::table(&*usage.get()?, &address.view.read_untracked().scope())));
    let part = memo(move || usage.get().as_deref().map(present::part).unwrap_or_default());
    // The page is ready without a chart too, where the files lack the chosen figure.
    let data = expect_context::<Data>();
    effect(move || {
        if usage.get().is_some_and(|usage| usage.ranked.is_empty()) {
            data.shown.set(true);
        }
    });
    view! {
        <TablePanel table class="wide">
            <Show when=move || part.get().is_partial()>
                <Pager part />
            </Show>
        </TablePanel>
    }
}
