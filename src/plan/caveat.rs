//! What a plan leaves out, and which options have no effect on it.

use foldhash::HashMap;
use serde::{Deserialize, Serialize};

use super::batch::Batch;
use super::{PlanOptions, PlanQuery};
use crate::analysis::balance::{Load, TimedAttempt, TimedAttempts, Usage};
use crate::model::{Lists, Origin, Runs};

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Caveat {
    /// A log is loaded too, and it is the list that is planned.
    LogNotPlanned,
    /// A filter is set that does not apply to a list.
    FiltersUnused,
    /// Weights are set, and the costs do not come from counts.
    WeightsUnused,
    /// A number of workers is set, and the plan is for machines.
    WorkersUnused,
    /// The measured durations were asked for, and some row has none.
    NotAllMeasured,
    /// A plan of a log knows no dependencies and no arrival times.
    NoDependencies,
    /// Failed attempts count as work, and so does what a running one has run.
    UnfinishedWorkCounts,
    /// Resources really ran several attempts at once, which a worker does not.
    ResourcesWereShared,
    /// A job on several nodes is planned as a task for each.
    WideJobsAreSplit,
    /// A job on several nodes is planned as one task.
    WideJobsTakeOneWorker,
    /// This many attempts are left out, because they lack a start or an end.
    Untimed(usize),
    /// The log is of a workflow, whose tasks wait for each other.
    WorkflowIsNoBatch,
    /// The attempts are those of several cycles, which could not have run at once.
    CyclesAreNoBatch,
}

impl Caveat {
    /// Whether it says that the work cannot really be split as a plan does.
    pub fn denies_batch(self) -> bool {
        matches!(self, Caveat::WorkflowIsNoBatch | Caveat::CyclesAreNoBatch)
    }
}

pub(super) fn not_a_batch(runs: &Runs, attempts: &TimedAttempts) -> Option<Caveat> {
    let (first, _) = attempts.in_window().next()?;
    if matches!(first.attempt.origin, Origin::Messages | Origin::ServerLog) {
        return Some(Caveat::WorkflowIsNoBatch);
    }
    let mut first_cycles = HashMap::default();
    let mut comes_again = |timed: &TimedAttempt| {
        let first_cycle = *first_cycles.entry(std::ptr::from_ref(timed.task)).or_insert(timed.run.cycle);
        timed.task.is_cyclic() && first_cycle != timed.run.cycle
    };
    (runs.is_cyclic() && attempts.in_window().any(|(timed, _)| comes_again(timed))).then_some(Caveat::CyclesAreNoBatch)
}

pub(super) fn of_list(batch: &Batch, runs: &Runs, lists: &Lists, query: &PlanQuery) -> Vec<Caveat> {
    let options = &query.options;
    let filter = &query.scope.filter;
    let mut caveats = Vec::new();
    if runs.all_attempts().len() > lists.work.len() {
        caveats.push(Caveat::LogNotPlanned);
    }
    if filter.from.is_some() || filter.to.is_some() || filter.narrows_attempts() || !filter.server.is_empty() {
        caveats.push(Caveat::FiltersUnused);
    }
    if batch.weights.is_none() && options.weights != PlanOptions::default().weights {
        caveats.push(Caveat::WeightsUnused);
    }
    if options.from_log && batch.has_estimated_costs() {
        caveats.push(Caveat::NotAllMeasured);
    }
    caveats
}

pub(super) fn of_log(usage: &Usage, is_replay: bool) -> Vec<Caveat> {
    let loads = usage.loads();
    let mut caveats = vec![Caveat::NoDependencies, Caveat::UnfinishedWorkCounts];
    if loads.iter().any(Load::is_shared) {
        caveats.push(Caveat::ResourcesWereShared);
    }
    let placements: usize = loads.iter().map(|load| load.attempts).sum();
    if placements > usage.attempts.in_window().count() {
        caveats.push(if is_replay { Caveat::WideJobsAreSplit } else { Caveat::WideJobsTakeOneWorker });
    }
    if usage.attempts.untimed > 0 {
        caveats.push(Caveat::Untimed(usage.attempts.untimed));
    }
    caveats
}
