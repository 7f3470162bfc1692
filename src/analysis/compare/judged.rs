//! The judge's verdicts on a task's runs in a period.

use serde::{Deserialize, Serialize};

use crate::analysis::judge::{Judge, Verdict};
use crate::model::{Cycle, Run, Span};

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Judged {
    pub late: Option<Worst>,
    pub slow: Option<Worst>,
    pub trend: Option<LastingChange>,
}

/// The run that stands out the most, and how many do.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Worst {
    pub cycle: Cycle,
    pub by: Span,
    pub runs: usize,
}

/// A shift or a drift of the run time that holds at the end of the period.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct LastingChange {
    pub since: Cycle,
    pub by: Span,
}

impl Judged {
    /// It is `None` if the task has too few runs to tell, or none in the period.
    pub(super) fn of(judge: Judge, task: usize, own_runs: &[&Run]) -> Option<Judged> {
        let last = own_runs.last()?.cycle;
        judge.late_runs(task).or(judge.slow_runs(task))?;
        let worst = |verdict: &dyn Fn(&Run) -> Verdict| {
            let standouts = own_runs.iter().filter_map(|run| Some((verdict(run).by()?, run.cycle)));
            standouts.clone().max().map(|(by, cycle)| Worst { cycle, by, runs: standouts.count() })
        };
        let trend = judge.trend_on(task, last);
        Some(Judged {
            late: worst(&|run| judge.start(task, run)),
            slow: worst(&|run| judge.run_time(task, run)),
            trend: trend.map(|trend| LastingChange { since: trend.first, by: trend.after - trend.before }),
        })
    }
}
