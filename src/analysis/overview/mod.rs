//! The headline figures, and the month at a glance.

mod calendar;
mod tally;
mod traffic;

use serde::{Deserialize, Serialize};

use super::filter::Filter;
use super::judge::Judge;
use crate::model::{Attempt, Outcome, Run, Runs, Span, Zone};
pub use calendar::{Calendar, Family};
pub use tally::{Counts, FamilyDay, Finish};
pub use traffic::{Bin, Traffic, Waits};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct OverviewQuery {
    pub filter: Filter,
    pub zone: Zone,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Overview {
    pub totals: Totals,
    pub glance: Glance,
}

/// How the runs of the tasks that pass the filter went.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Totals {
    pub tasks: usize,
    pub runs: usize,
    pub completed_first_time: usize,
    pub completed_after_retry: usize,
    /// These failed, were killed or were forced complete in the end.
    pub never_completed: usize,
    /// The run time of failed and killed attempts.
    pub time_lost: Span,
}

/// The picture that suits the work.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Glance {
    Cycles(Calendar),
    /// The work has no cycles, or too few of them for an end to be usual.
    Jobs(Traffic),
}

impl Overview {
    /// It is `None` if nothing passes the filter.
    pub(crate) fn of(judge: Judge, query: &OverviewQuery) -> Option<Overview> {
        let runs = judge.runs;
        let OverviewQuery { filter, zone } = query;
        let tasks = filter.tasks(runs);
        if tasks.is_empty() {
            return None;
        }
        let calendar = if runs.is_cyclic() { Calendar::of(judge, &tasks, filter, *zone) } else { None };
        let glance = match calendar {
            Some(calendar) => Glance::Cycles(calendar),
            None => Glance::Jobs(Traffic::of(runs, &tasks, filter, *zone)?),
        };
        let mut totals = Totals::default();
        for &task in &tasks {
            totals.add_task(runs, filter.runs(runs, &runs.tasks()[task]));
        }
        Some(Overview { totals, glance })
    }
}

impl Totals {
    #[inline(never)]
    fn add_task<'a>(&mut self, runs: &Runs, task_runs: impl Iterator<Item = &'a Run>) {
        self.tasks += 1;
        for attempts in task_runs.map(|run| runs.attempts(run)) {
            self.runs += 1;
            let bad = attempts.iter().filter(|attempt| attempt.outcome.is_bad());
            self.time_lost = self.time_lost + bad.filter_map(Attempt::run_time).sum();
            match attempts.iter().position(|attempt| attempt.outcome == Outcome::Complete) {
                Some(0) => self.completed_first_time += 1,
                Some(_) => self.completed_after_retry += 1,
                None => {
                    let last = attempts[attempts.len() - 1].outcome;
                    self.never_completed += usize::from(last.is_bad() || last == Outcome::ForcedComplete);
                }
            }
        }
    }

    /// How many runs are still open, or ended in a way that the log does not give.
    pub fn open_or_unknown(&self) -> usize {
        self.runs - self.completed_first_time - self.completed_after_retry - self.never_completed
    }
}
