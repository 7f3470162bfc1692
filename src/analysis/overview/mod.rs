//! The headline figures, and the month at a glance.

mod calendar;
mod traffic;

use serde::{Deserialize, Serialize};

use super::filter::Filter;
use crate::model::{Attempt, Outcome, Run, Runs, Span, Usual, Zone};
pub use calendar::{Calendar, Cell};
pub use traffic::{Bin, Traffic};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct OverviewQuery {
    pub filter: Filter,
    pub zone: Zone,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Overview {
    pub tasks: usize,
    pub runs: usize,
    pub first_time: usize,
    pub after_retry: usize,
    /// Those that ended without completing. The rest are open, or their end is not known.
    pub never: usize,
    /// The run time of failed and killed attempts.
    pub lost: Span,
    pub glance: Glance,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Glance {
    Cycles(Calendar),
    Jobs(Traffic),
}

impl Overview {
    pub(crate) fn of(
        runs: &Runs,
        usual: &[Option<Usual>],
        OverviewQuery { filter, zone }: &OverviewQuery,
    ) -> Option<Overview> {
        let tasks = Some(filter.tasks(runs)).filter(|tasks| !tasks.is_empty())?;
        let calendar = runs.is_daily().then(|| Calendar::of(runs, &tasks, usual, filter, *zone)).flatten();
        let glance =
            calendar.map(Glance::Cycles).or_else(|| Traffic::of(runs, &tasks, filter, *zone).map(Glance::Jobs))?;
        let mut overview =
            Overview { tasks: tasks.len(), runs: 0, first_time: 0, after_retry: 0, never: 0, lost: Span::ZERO, glance };
        for &task in &tasks {
            overview.count(runs, filter.runs(runs, &runs.tasks()[task]));
        }
        Some(overview)
    }

    #[inline(never)]
    fn count(&mut self, runs: &Runs, these: &[Run]) {
        self.runs += these.len();
        for attempts in these.iter().map(|run| runs.attempts(run)) {
            match attempts.iter().position(|attempt| attempt.outcome == Outcome::Complete) {
                Some(0) => self.first_time += 1,
                Some(_) => self.after_retry += 1,
                None => self.never += usize::from(attempts[attempts.len() - 1].outcome >= Outcome::ForcedComplete),
            }
        }
        let bad = runs.attempts_in(these).iter().filter(|attempt| attempt.outcome.is_bad());
        self.lost = self.lost + bad.filter_map(Attempt::run_time).sum();
    }
}
