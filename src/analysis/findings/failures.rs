//! What a task's failures amount to: costly retries, a flaky task, or runs that never completed.

use super::failure::{bad_attempts, failed_attempts, index_of};
use super::flaky::{Peers, ever_completed};
use super::jobs::{self, MIN_LOSS_OF_JOBS};
use super::{Finding, MIN_RUNS, NOTABLE_LOSS, Symptom, stuck};
use crate::model::{Attempt, Outcome, Run, Runs, Span};

pub fn find(runs: &Runs, task: usize, peers: &Peers, found: &mut Vec<Finding>) {
    let is_cyclic = runs.tasks()[task].is_cyclic();
    let task_runs = runs.runs_of(&runs.tasks()[task]);
    if runs.attempts_in(task_runs).iter().all(|attempt| attempt.outcome == Outcome::Complete) {
        return;
    }
    found.extend(task_runs.iter().filter_map(|run| stuck::find(runs, task, run)));

    // An episode is one run, or several in a row that were given up. A task that is broken for a week has failed once.
    let episodes = Vec::from_iter(task_runs.chunk_by(|a, b| was_given_up(runs, a) && was_given_up(runs, b)));
    let failed_episodes = episodes.iter().filter(|episode| episode.iter().any(|run| runs.has_failure(run))).count();
    let lost = time_lost(runs, task_runs);
    let is_flaky = peers.fail_far_less_than(failed_episodes, episodes.len())
        && (is_cyclic || lost >= MIN_LOSS_OF_JOBS)
        && ever_completed(runs, task_runs);

    if is_cyclic && task_runs.len() >= MIN_RUNS {
        let retries = task_runs.iter().filter_map(|run| costly_retry(runs, task, run));
        // A flaky task's finding covers its retries, unless one of them cost more than all its failed attempts.
        found.extend(retries.filter(|retry| !is_flaky || retry.effect > lost));
    }
    if is_flaky {
        found.push(fails_often(runs, task, lost));
    }
    if !is_cyclic {
        return found.extend(jobs::broken_routine(runs, task));
    }
    let open = episodes.last().and_then(|latest| not_retried(runs, task, latest));
    if !is_flaky {
        let past = &episodes[..episodes.len() - usize::from(open.is_some())];
        let given_up = past.iter().filter(|episode| was_given_up(runs, &episode[0]));
        found.extend(given_up.filter_map(|episode| never_completed(runs, task, episode)));
    }
    found.extend(open);
}

/// Whether the run went wrong and never completed, and no further attempt is under way.
pub fn was_given_up(runs: &Runs, run: &Run) -> bool {
    let outcomes = || runs.attempts(run).iter().map(|attempt| attempt.outcome);
    let is_over = outcomes().next_back().is_some_and(|last| last.is_bad() || last == Outcome::ForcedComplete);
    is_over && outcomes().any(Outcome::is_bad) && !outcomes().any(|outcome| outcome == Outcome::Complete)
}

/// The run time of the failed attempts among some runs of one task.
pub fn time_lost(runs: &Runs, among: &[Run]) -> Span {
    failed_attempts(runs, among).filter_map(Attempt::run_time).sum()
}

fn costly_retry(runs: &Runs, task: usize, run: &Run) -> Option<Finding> {
    let first = runs.attempts(run).first()?;
    let completed = runs.first_completion(run).filter(|attempt| attempt.outcome == Outcome::Complete)?;
    let lost = completed.first_time() - first.first_time();
    if lost < NOTABLE_LOSS {
        return None;
    }
    let symptom = Symptom::Retried { cycle: run.cycle, lost, first_outcome: first.outcome };
    let failures = bad_attempts(runs, std::slice::from_ref(run));
    Some(Finding { failures, ..Finding::of_run(runs, task, run, symptom, lost) })
}

fn fails_often(runs: &Runs, task: usize, lost: Span) -> Finding {
    let is_cyclic = runs.tasks()[task].is_cyclic();
    let task_runs = runs.runs_of(&runs.tasks()[task]);
    let failed_runs = || task_runs.iter().filter(|run| runs.has_failure(run));
    let symptom = Symptom::FailsOften {
        failed_runs: failed_runs().count(),
        runs: task_runs.len(),
        never_completed: if is_cyclic { failed_runs().filter(|run| was_given_up(runs, run)).count() } else { 0 },
        failed_attempts: failed_attempts(runs, task_runs).count(),
        lost,
    };
    let last_run = &task_runs[task_runs.len() - 1];
    let failures = failed_attempts(runs, task_runs).map(|attempt| index_of(runs, attempt)).collect();
    Finding { run: None, failures, ..Finding::of_run(runs, task, last_run, symptom, lost) }
}

fn never_completed(runs: &Runs, task: usize, episode: &[Run]) -> Option<Finding> {
    let attempts = runs.attempts_in(episode);
    let symptom = Symptom::NeverCompleted {
        first: episode[0].cycle,
        cycles: episode.len(),
        failures: attempts.iter().filter(|attempt| attempt.outcome.is_bad()).count(),
        last_outcome: attempts.last()?.outcome,
    };
    episode_finding(runs, task, episode, symptom)
}

/// The finding for a task's latest episode, if its last attempt failed.
pub fn not_retried(runs: &Runs, task: usize, episode: &[Run]) -> Option<Finding> {
    runs.attempts_in(episode).last().filter(|last| last.outcome == Outcome::Failed)?;
    let failures = failed_attempts(runs, episode).count();
    episode_finding(runs, task, episode, Symptom::NotRetried { first: episode[0].cycle, runs: episode.len(), failures })
}

fn episode_finding(runs: &Runs, task: usize, episode: &[Run], symptom: Symptom) -> Option<Finding> {
    let submit_to_last_end = |run: &Run| {
        let attempts = runs.attempts(run);
        attempts[attempts.len() - 1].last_time() - attempts[0].first_time()
    };
    let effect = episode.iter().map(submit_to_last_end).sum();
    let finding = Finding::of_run(runs, task, &episode[0], symptom, effect).lasting_until(episode.last()?.cycle);
    let failures = bad_attempts(runs, episode);
    // On a busy cluster, jobs that have nothing to do with each other fail at the same moment.
    let first_failure = &runs.all_attempts()[*failures.first()?];
    let moment =
        first_failure.ended.filter(|_| runs.tasks()[task].is_cyclic() && !first_failure.origin.has_batch_jobs());
    Some(Finding { moment, failures, ..finding })
}
