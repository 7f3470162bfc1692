//! How a task ran on one of the two sides.

use serde::{Deserialize, Serialize};

use crate::analysis::judge::{self, Judge};
use crate::analysis::stats::{Sample, usual_value};
use crate::model::{Outcome, Run, Span, Usual};

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Side {
    /// Counted from the cycle's instant, or from its date's midnight. Only a task with cycles has one.
    pub start: Option<Span>,
    pub run_time: Option<Span>,
    /// Set if its latest run was still waiting or running when the log ended.
    pub open: Option<Outcome>,
}

impl Side {
    fn among(starts: impl Iterator<Item = Span>, run_times: impl Iterator<Item = Span>) -> Side {
        Side {
            start: usual_value(&mut Vec::from_iter(starts)),
            run_time: Sample::new(run_times).map(|run_times| run_times.median()),
            open: None,
        }
    }

    /// The usual start and the median run time of some runs, each measured as the judge does. `None` if there are none.
    pub(super) fn of(judge: Judge, task: usize, side_runs: &[&Run]) -> Option<Side> {
        let runs = judge.runs;
        let rhythm = runs.tasks()[task].rhythm;
        let start =
            |run: &&Run| Some(rhythm.filter(|_| run.cycle.is_scheduled())?.offset(run.cycle, runs.first_start(run)?));
        let run_times = side_runs.iter().filter_map(|run| judge::run_time(runs, run));
        let outcome = runs.attempts(side_runs.last()?).last().map(|attempt| attempt.outcome);
        let open = outcome.filter(|outcome| matches!(outcome, Outcome::Submitted | Outcome::Running));
        Some(Side { open, ..Side::among(side_runs.iter().filter_map(start), run_times) })
    }

    /// What was expected of these runs. It is `None` if they are all that is known of the task.
    pub(super) fn expected(judge: Judge, task: usize, own_runs: &[&Run]) -> Option<Side> {
        let Some(usual_times) = judge.usual_times(task) else { return Side::expected_of_jobs(judge, task, own_runs) };
        let overall = usual_times.overall;
        if !overall.is_settled() && overall.timed <= own_runs.len() {
            return None;
        }
        let expected: Vec<Usual> = own_runs.iter().map(|run| judge.expected(task, run).unwrap_or(overall)).collect();
        Some(Side::among(expected.iter().map(|usual| usual.start), expected.iter().map(|usual| usual.median)))
    }

    /// Jobs with no cycles are held against all of their name, and a lone slow one against the level of its verdict.
    fn expected_of_jobs(judge: Judge, task: usize, own_runs: &[&Run]) -> Option<Side> {
        let runs = judge.runs;
        let all_runs = runs.runs_of(&runs.tasks()[task]);
        if runs.tasks()[task].is_cyclic() || own_runs.len() == all_runs.len() {
            return None;
        }
        if let [only] = own_runs
            && let Some(by) = judge.run_time(task, only).by()
        {
            return Some(Side { run_time: judge::run_time(runs, only).map(|own| own - by), ..Side::default() });
        }
        Side::of(judge, task, &Vec::from_iter(all_runs))
    }

    pub(super) fn shifted(self, by: Span) -> Side {
        Side { start: self.start.map(|start| start + by), ..self }
    }
}
