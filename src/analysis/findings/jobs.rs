//! The last failures of jobs with no cycles. They count only if nobody has got that name to work since.

use super::failure::{failed_attempts, index_of, told};
use super::failures::{not_retried, time_lost, was_given_up};
use super::{Finding, MIN_RUNS, Symptom};
use crate::model::{Outcome, Run, Runs, Span, Task};

/// Trial and error is normal on a cluster, so failed jobs matter only once they have cost this much.
pub const MIN_LOSS_OF_JOBS: Span = Span::HOUR;
/// A job that failed longer than this before the log's end is no longer waiting for its retry.
const RECENT: Span = Span::DAY;
/// A routine job completed on this many days, which one array of jobs seldom does.
const MIN_DAYS_OF_ROUTINE: usize = 3;
/// A table with more failures than this that nobody retried is of work in which that is normal.
const MAX_LOOSE_ENDS: usize = 5;

/// The failure of a job that always used to complete, such as one that cron submits, is no trial and error.
pub fn broken_routine(runs: &Runs, task: usize) -> Option<Finding> {
    let (earlier, episode) = split_off_last_episode(runs, &runs.tasks()[task])?;
    let owner = episode[episode.len() - 1].group;
    let completed = |run: &&Run| run.group == owner && runs.first_completion(run).is_some();
    let was_reliable = earlier.iter().rev().take(MIN_RUNS).filter(completed).count() == MIN_RUNS;
    let days = earlier.chunk_by(|a, b| a.cycle.day() == b.cycle.day());
    let is_routine =
        was_reliable && days.filter(|day| day.iter().any(|run| completed(&run))).count() >= MIN_DAYS_OF_ROUTINE;
    (is_routine && is_recent(runs, episode)).then(|| not_retried(runs, task, episode))?
}

/// Adds the names whose last failure no other finding tells of.
pub fn find_untold(runs: &Runs, found: &mut Vec<Finding>) {
    let is_told = told(runs, found);
    let untold_episode = |(index, task): (usize, &Task)| {
        let (_, episode) = split_off_last_episode(runs, task).filter(|_| !task.is_cyclic())?;
        (!is_told[index_of(runs, failed_attempts(runs, episode).last()?)]).then_some((index, episode))
    };
    let episodes = Vec::from_iter(runs.tasks().iter().enumerate().filter_map(untold_episode));

    // A workflow stops at a task that fails, whereas a cluster goes on.
    let is_loose_end =
        |episode: &[Run]| !runs.attempts_in(episode)[0].origin.has_batch_jobs() && is_recent(runs, episode);
    let are_rare = episodes.iter().filter(|(_, episode)| is_loose_end(episode)).count() <= MAX_LOOSE_ENDS;
    for (task, episode) in episodes {
        let loose_end = (are_rare && is_loose_end(episode)).then(|| not_retried(runs, task, episode)).flatten();
        found.extend(loose_end.or_else(|| still_failing(runs, task, episode)));
    }
}

/// The task's earlier runs, and those at its end that were all given up. It is `None` if its last run was not.
fn split_off_last_episode<'a>(runs: &'a Runs, task: &Task) -> Option<(&'a [Run], &'a [Run])> {
    let all = runs.runs_of(task);
    let given_up = all.iter().rev().take_while(|run| was_given_up(runs, run)).count();
    (given_up > 0).then(|| all.split_at(all.len() - given_up))
}

fn is_recent(runs: &Runs, episode: &[Run]) -> bool {
    let last = runs.attempts_in(episode).last().filter(|last| last.outcome == Outcome::Failed);
    last.zip(runs.log_end).is_some_and(|(last, log_end)| log_end - last.last_time() <= RECENT)
}

fn still_failing(runs: &Runs, task: usize, episode: &[Run]) -> Option<Finding> {
    let lost = time_lost(runs, episode);
    if lost < MIN_LOSS_OF_JOBS {
        return None;
    }
    // The episode may begin with jobs that were only cancelled.
    let episode = &episode[episode.iter().position(|run| runs.has_failure(run))?..];
    let failures = Vec::from_iter(failed_attempts(runs, episode).map(|attempt| index_of(runs, attempt)));
    let symptom = Symptom::StillFailing { first: episode[0].cycle, failures: failures.len(), lost };
    let finding = Finding::of_run(runs, task, &episode[0], symptom, lost).lasting_until(episode.last()?.cycle);
    Some(Finding { failures, ..finding })
}
