//! Runs that stay open for far longer than their task ever needs, or that never report an end.

use super::{Finding, MIN_RUNS, Symptom};
use crate::analysis::stats::Sample;
use crate::model::{Attempt, Outcome, Run, Runs, Span, Task};

/// This quantile of a daily task's history counts as a long run, or a long wait. For other jobs, the longest does.
const LONG_QUANTILE: f64 = 0.9;
/// A stuck run has been open for twice as long as that, and for at least this much longer.
const MIN_OVERRUN: Span = Span::seconds(30 * 60);
/// The history is this many of the latest attempts, which keeps the rule quick where thousands of jobs are open.
const MAX_HISTORY: usize = 200;

/// It is `None` unless the run is stuck.
pub fn symptom(runs: &Runs, task: usize, run: &Run) -> Option<Symptom> {
    find(runs, task, run).map(|finding| finding.symptom)
}

pub fn find(runs: &Runs, task_index: usize, run: &Run) -> Option<Finding> {
    let task = &runs.tasks()[task_index];
    let attempt = runs.attempts(run).last()?;
    let has_started = attempt.started.is_some();
    let fell_silent = task.is_cyclic() && attempt.outcome == Outcome::Unknown && attempt.ended.is_none();
    let is_unfinished = (attempt.outcome.is_open() || fell_silent) && runs.first_completion(run).is_none();
    // A long wait in a cluster's queue is normal.
    let is_queued_job = !task.is_cyclic() && !has_started;
    if !is_unfinished || is_queued_job {
        return None;
    }

    let history = history(runs, task, if has_started { Attempt::run_time } else { Attempt::wait })?;
    let long = history.quantile(if task.is_cyclic() { LONG_QUANTILE } else { 1.0 });
    // A run that fell silent is taken to be open until the task's next run begins.
    let task_runs = runs.runs_of(task);
    let next_run = task_runs.get(task_runs.partition_point(|other| other.cycle <= run.cycle)).filter(|_| fell_silent);
    let open_until = next_run.map(|next| runs.attempts(next)[0].first_time()).or(runs.log_end)?;
    let so_far = open_until - attempt.last_time();
    if so_far < long + long.max(MIN_OVERRUN) {
        return None;
    }

    let cycle = run.cycle;
    let usual = history.quantile(0.5);
    let symptom = match (fell_silent, has_started) {
        (true, true) => Symptom::NeverEnded { cycle, usual_run_time: usual },
        (true, false) => Symptom::NeverStarted { cycle },
        (false, true) => Symptom::StillRunning { cycle, so_far, usual_run_time: usual },
        (false, false) => Symptom::StillWaiting { cycle, so_far, usual_wait: usual },
    };
    // Nobody knows for how long a run that fell silent really hung.
    let effect = if fell_silent { usual } else { so_far - usual };
    Some(Finding { moment: Some(attempt.last_time()), ..Finding::of_run(runs, task_index, run, symptom, effect) })
}

/// One measure of the task's latest completed attempts. It is `None` if there are too few to tell what is usual.
fn history(runs: &Runs, task: &Task, measure: fn(&Attempt) -> Option<Span>) -> Option<Sample> {
    let latest = runs.attempts_in(runs.runs_of(task)).iter().rev().take(MAX_HISTORY);
    let completed = latest.filter(|attempt| attempt.outcome == Outcome::Complete);
    Sample::new(completed.filter_map(measure)).filter(|sample| sample.values().len() >= MIN_RUNS)
}
