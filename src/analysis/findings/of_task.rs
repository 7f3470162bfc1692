//! The findings that a task's history names, because no single one of its columns shows them.

use std::cmp::Reverse;

use super::passing::Passing;
use super::{Account, Finding, Impact, Kind, Relevance, Symptom, failures, flaky, run_times};
use crate::analysis::filter::Filter;
use crate::analysis::judge::Judge;
use crate::model::Runs;
use crate::support::sorting::Sorting;

/// A history names at most this many of each kind.
const MAX_OF_A_KIND: usize = 2;

/// The task's findings within the filter's dates. `all` are those of the whole data set.
pub(crate) fn of_task(judge: Judge, all: &[Finding], task: usize, filter: &Filter) -> Vec<Account> {
    // In `all`, one task's finding may stand for this one's too, so its own are worked out again.
    let mut own = Vec::new();
    run_times::find(judge, task, &mut own);
    failures::find(judge.runs, task, &flaky::Peers::of(judge.runs), &mut own);
    own.retain(|finding| !matches!(finding.symptom, Symptom::RanLong { .. } | Symptom::NeverCompleted { .. }));
    // An overrun is known only from the tasks that it held up.
    let overruns =
        all.iter().filter(|finding| finding.task == task && matches!(finding.symptom, Symptom::Overran { .. }));
    largest(judge.runs, own.iter().chain(overruns).collect(), filter)
}

/// The task's shifts and drifts within the filter's dates.
pub(crate) fn trends_of(judge: Judge, task: usize, filter: &Filter) -> Vec<Account> {
    let mut own = Vec::new();
    run_times::find(judge, task, &mut own);
    largest(
        judge.runs,
        own.iter().filter(|finding| matches!(finding.kind(), Kind::Shift | Kind::Drift)).collect(),
        filter,
    )
}

fn largest(runs: &Runs, mut found: Vec<&Finding>, filter: &Filter) -> Vec<Account> {
    // A flaky task's finding has no first cycle, and its figures are of the whole history.
    found.retain(|finding| finding.first_cycle().is_none_or(|first| filter.overlaps(first, finding.last_cycle)));
    found.order_by_key(|finding| (finding.kind(), Reverse(finding.effect.abs())));
    let of_each_kind = found.chunk_by(|a, b| a.kind() == b.kind()).flat_map(|kind| kind.iter().take(MAX_OF_A_KIND));
    let on_no_others = Impact { also_affected: 0, held_up: 0, blocked: 0 };
    let account = |&finding| Account {
        impact: on_no_others,
        ..Account::of(runs, &Passing { finding, relevance: Relevance::Direct })
    };
    of_each_kind.map(account).collect()
}
