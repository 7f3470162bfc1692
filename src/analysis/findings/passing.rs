//! Which findings pass a filter, and how much of each.

use std::cell::LazyCell;
use std::cmp::Reverse;

use serde::{Deserialize, Serialize};

use super::Finding;
use super::failure::index_of;
use crate::analysis::filter::Filter;
use crate::model::{Runs, Span};
use crate::support::sorting::{Sorting, set_of};

/// What a finding has to do with the filter.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Relevance {
    /// It happened to a task that passes.
    Direct,
    /// It sums up many failures, of which only these pass.
    Partly { failures: usize, lost: Span },
    /// It sums up many jobs, of which only some pass.
    Wider,
    /// It happened to a task that does not pass, and held up or blocked so many that do.
    Upstream { tasks: usize },
}

pub(crate) struct Passing<'a> {
    pub finding: &'a Finding,
    pub relevance: Relevance,
}

impl Passing<'_> {
    pub fn effect(&self) -> Span {
        match self.relevance {
            Relevance::Partly { lost, .. } => lost,
            Relevance::Direct | Relevance::Wider | Relevance::Upstream { .. } => self.finding.effect,
        }
    }
}

/// Failures that still wait for a retry come first, and then the largest effect.
pub(crate) fn passing<'a>(runs: &Runs, all: &[&'a [Finding]], filter: &Filter) -> Vec<Passing<'a>> {
    // A task that is missing on the filter's dates has no attempt there, and must pass even so.
    let tasks = if filter.narrows_attempts() { filter.tasks(runs) } else { filter.named_tasks(runs) };
    let task_passes = |task: &usize| tasks.binary_search(task).is_ok();
    let attempt_passes = LazyCell::new(|| passing_attempts(runs, &tasks, filter));

    let relevance = |finding: &Finding| {
        if !finding.subjects().any(|task| task_passes(&task)) {
            let tasks = set_of(finding.victims().filter(task_passes)).len();
            // A filter on outcomes or attributes asks about those attempts, and not about what came before them.
            let is_cause = tasks > 0 && !filter.narrows_attempts() && overlaps_dates(runs, finding, filter);
            return is_cause.then_some(Relevance::Upstream { tasks });
        }
        if finding.kind().sums_up_failures() && *filter != Filter::default() {
            return part_of_failures(runs, finding, &attempt_passes);
        }
        if !finding.jobs.is_empty() && *filter != Filter::default() {
            let passing = finding.jobs.iter().filter(|&&job| attempt_passes[job]).count();
            return (passing > 0).then_some(if passing == finding.jobs.len() {
                Relevance::Direct
            } else {
                Relevance::Wider
            });
        }
        let passes = overlaps_dates(runs, finding, filter) && !is_of_other_jobs(runs, finding, filter);
        passes.then_some(Relevance::Direct)
    };
    let mut passing = Vec::from_iter(
        all.iter().copied().flatten().filter_map(|finding| Some(Passing { finding, relevance: relevance(finding)? })),
    );
    passing.order_by_key(|passing| (!passing.finding.is_open(), Reverse(passing.effect()), passing.finding.task));
    passing
}

/// Whether each attempt passes, whatever its outcome. The filter's outcome has only chosen the tasks.
fn passing_attempts(runs: &Runs, tasks: &[usize], filter: &Filter) -> Vec<bool> {
    let filter = Filter { outcome: None, ..filter.clone() };
    let mut passes = vec![false; runs.all_attempts().len()];
    for run in tasks.iter().flat_map(|&task| filter.runs(runs, &runs.tasks()[task])) {
        for attempt in runs.attempts(run) {
            passes[index_of(runs, attempt)] = filter.admits(runs, attempt);
        }
    }
    passes
}

fn part_of_failures(runs: &Runs, finding: &Finding, attempt_passes: &[bool]) -> Option<Relevance> {
    let passing = finding.failures.iter().filter(|&&attempt| attempt_passes[attempt]);
    let lost = passing.clone().filter_map(|&attempt| runs.all_attempts()[attempt].run_time()).sum();
    match passing.count() {
        0 => None,
        all if all == finding.failures.len() => Some(Relevance::Direct),
        failures => Some(Relevance::Partly { failures, lost }),
    }
}

fn overlaps_dates(runs: &Runs, finding: &Finding, filter: &Filter) -> bool {
    let first_cycle = finding.first_cycle().unwrap_or_else(|| runs.runs_of(&runs.tasks()[finding.task])[0].cycle);
    filter.overlaps(first_cycle, finding.last_cycle)
}

/// Jobs of one name can differ in their user, node or partition. A finding that several tasks share may be of any.
fn is_of_other_jobs(runs: &Runs, finding: &Finding, filter: &Filter) -> bool {
    let task = &runs.tasks()[finding.task];
    let run =
        finding.run.as_ref().filter(|_| finding.others.also_affected.is_empty()).and_then(|run| run.find(runs, task));
    run.is_some_and(|run| {
        let meets_conditions = || runs.attempts(run).iter().any(|attempt| filter.admits_attributes(runs, attempt));
        filter.of_wanted_groups(runs, task, std::slice::from_ref(run)).next().is_none()
            || !(task.is_cyclic() || meets_conditions())
    })
}
