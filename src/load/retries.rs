//! Decides which of a task's rows are retries, by the [`Grouping`] of their origin.

use foldhash::{HashMap, HashMapExt};

use super::draft::Draft;
use crate::model::{Cycle, Grouping, JobId, Outcome, Record, Span};
use crate::support::sorting::Sorting;

/// A job id that comes again after this long is another job's.
const ID_REUSED_AFTER: Span = Span::seconds(30 * 86_400);
/// With nothing else to go by, a row is a retry if it follows a failure within this long.
const RETRIED_WITHIN: Span = Span::seconds(12 * 3_600);

/// Groups one task's rows, which are all of one origin, into runs.
pub fn into_runs(records: &[&Record]) -> Vec<Draft> {
    let mut records = records.to_vec();
    // A requeued job can keep its submit time, and then waits after the try that ran.
    records.order_by_key(|Record { attempt, .. }| (attempt.first_time(), attempt.outcome == Outcome::Submitted));
    let with_job_ids = records.iter().filter(|record| record.attempt.job.is_known()).count();
    let mut runs = RunsSoFar {
        drafts: Vec::with_capacity(records.len()),
        by_job: HashMap::with_capacity(with_job_ids.saturating_sub(1)),
        by_cycle: HashMap::new(),
        latest_failed: None,
    };
    for record in &records {
        let run = runs.add(record);
        if record.attempt.outcome.is_bad() {
            runs.latest_failed = Some(run);
        }
        // Many jobs have a name of their own, and those need no maps.
        if records.len() > 1 {
            runs.by_job.extend(record.attempt.job.is_known().then_some((record.attempt.job, run)));
            runs.by_cycle.extend(record.attempt.origin.has_cycles().then_some((record.cycle, run)));
        }
    }
    runs.drafts
}

struct RunsSoFar {
    drafts: Vec<Draft>,
    /// The latest run of each job, as an index into `drafts`.
    by_job: HashMap<JobId, usize>,
    by_cycle: HashMap<Cycle, usize>,
    /// The run of the latest row that went badly. Where runs overlap, others may have begun since.
    latest_failed: Option<usize>,
}

impl RunsSoFar {
    /// Adds the row as a retry or as a new run, and returns that run's index.
    fn add(&mut self, record: &Record) -> usize {
        let &Record { cycle, group, mut attempt, .. } = record;
        let Some(run) = self.retried_run(record).filter(|&run| self.drafts[run].group.agrees_with(group)) else {
            self.drafts.push(Draft { group, ..Draft::new(cycle, attempt) });
            return self.drafts.len() - 1;
        };
        let draft = &mut self.drafts[run];
        // An earlier export saw this same try while it was pending.
        if attempt.origin.has_batch_jobs() && draft.attempts.len() > 1 && draft.last().outcome == Outcome::Submitted {
            draft.attempts.pop();
        }
        // After a resize, Slurm 22.05 repeats the job's first start, and would have both parts run at once.
        if attempt.origin.has_batch_jobs()
            && attempt.started < attempt.submitted
            && attempt.submitted == draft.last().ended
        {
            attempt.started = attempt.started.and(attempt.submitted);
        }
        draft.push(attempt);
        run
    }

    /// The run that this row is a further try of.
    fn retried_run(&self, Record { cycle, attempt, .. }: &Record) -> Option<usize> {
        let last_try = |run: &usize| self.drafts[*run].last();
        let gap = |run: &usize| attempt.first_time() - last_try(run).last_time();
        let went_badly = |run: &usize| last_try(run).outcome != Outcome::Complete;
        let has_lower_number = |run: &usize| last_try(run).number < attempt.number;

        let same_job = self.by_job.get(&attempt.job).copied().filter(|run| gap(run) < ID_REUSED_AFTER);
        let same_cycle = || self.by_cycle.get(cycle).copied();
        let latest = self.drafts.len().checked_sub(1);
        // A number of 0 means that the row does not say which try it is.
        match (attempt.origin.grouping(), attempt.number) {
            (Grouping::ById, _) if attempt.job.is_known() => same_job,
            (Grouping::Never, _) | (_, 1) => None,
            (Grouping::ByCycle, 0) => same_cycle(),
            (Grouping::ByCycle, _) => {
                let failed = self.latest_failed.filter(|run| self.drafts[*run].cycle == *cycle && went_badly(run));
                same_job.or(failed).or_else(same_cycle).filter(has_lower_number)
            }
            (Grouping::ById | Grouping::AfterFailure, 0) => {
                let just_before = latest.filter(|run| (Span::ZERO..RETRIED_WITHIN).contains(&gap(run)));
                same_job.or(just_before).filter(went_badly)
            }
            (Grouping::ById | Grouping::AfterFailure, _) => same_job
                .or(latest)
                .filter(went_badly)
                .or(self.latest_failed.filter(went_badly))
                .filter(has_lower_number),
        }
    }
}
