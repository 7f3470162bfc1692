//! What stands out in a history. It counts all runs within the dates, and not only those that the charts show.

use serde::{Deserialize, Serialize};

use super::{History, TaskRun};
use crate::analysis::judge::Judge;
use crate::analysis::stats::Sample;
use crate::model::{Cycle, Span};

/// Fewer runs than this show no rhythm.
const MIN_RUNS_FOR_RHYTHM: usize = 5;

/// A way in which a cycle can stand out. Sentences come in this order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Incident {
    Late,
    Slow,
    /// A family completed late, although it was neither late nor slow.
    EndedLate,
    Retried,
    EndedBadly,
    /// Not all usual members of a family completed.
    Incomplete,
    DidNotRun,
}

impl Incident {
    const OF_RUNS: [Incident; 4] = [Incident::Late, Incident::Slow, Incident::Retried, Incident::EndedBadly];

    /// Returns `None` if it did not happen to this run, and else how late or slow the run was. The other kinds of
    /// incident have a size of zero.
    fn size_in(self, judge: Judge, TaskRun { task, run }: TaskRun) -> Option<Span> {
        let attempts = judge.runs.attempts(run);
        match self {
            Incident::Late => judge.start(judge.runs.index_of(task), run).by(),
            Incident::Slow => judge.run_time(judge.runs.index_of(task), run).by(),
            Incident::Retried => (judge.runs.number_of(run, attempts.len() - 1) > 1).then_some(Span::ZERO),
            Incident::EndedBadly => attempts.last()?.outcome.is_bad().then_some(Span::ZERO),
            Incident::EndedLate | Incident::Incomplete | Incident::DidNotRun => None,
        }
    }
}

/// The cycles on which one kind of incident happened.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct IncidentCycles {
    pub incident: Incident,
    pub count: usize,
    /// The cycle on which the task was latest or slowest. Among equals, it is the last.
    pub worst: Cycle,
    /// How late or slow the task was on that cycle. It is zero for the other kinds of incident.
    pub worst_by: Span,
}

impl IncidentCycles {
    /// It is `None` if nothing was found.
    pub(super) fn of(incident: Incident, found: impl Iterator<Item = (Cycle, Span)>) -> Option<IncidentCycles> {
        let mut count = 0;
        let (worst_by, worst) = found.inspect(|_| count += 1).map(|(cycle, by)| (by, cycle)).max()?;
        Some(IncidentCycles { incident, count, worst, worst_by })
    }

    pub(super) fn among(judge: Judge, task_runs: &[TaskRun]) -> Vec<IncidentCycles> {
        let of_kind = |incident: Incident| {
            let sized = |&task_run: &TaskRun| Some((task_run.run.cycle, incident.size_in(judge, task_run)?));
            IncidentCycles::of(incident, task_runs.iter().filter_map(sized))
        };
        Incident::OF_RUNS.into_iter().filter_map(of_kind).collect()
    }
}

impl History {
    /// How many runs or cycles had this kind of incident.
    pub fn count_of(&self, incident: Incident) -> usize {
        self.incidents.iter().find(|found| found.incident == incident).map_or(0, |found| found.count)
    }

    /// Whether the runs come about a day apart. If such a task does not count as daily, it probably starts around
    /// midnight, so that some dates have two runs and others none.
    pub fn seems_nightly(&self) -> bool {
        if self.columns.len() < MIN_RUNS_FOR_RHYTHM {
            return false;
        }
        let gaps = self.columns.windows(2).filter_map(|pair| Some(pair[1].extent()?.from - pair[0].extent()?.from));
        // The lower quartile is not moved by the long gaps of nights without a run.
        Sample::new(gaps).is_some_and(|gaps| (gaps.quantile(0.25) - Span::DAY).abs() < Span::HOUR)
    }
}
