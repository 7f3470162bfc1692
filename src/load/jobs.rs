//! Finds the Slurm job that ran an ecFlow attempt.

use super::merge;
use crate::model::{Attempt, JobId, Origin, Outcome, Record, Span, Time};
use crate::sorting::Sorting;

/// Wide enough for a source zone that is set wrong, and too narrow for an id that was used again.
const SAME_JOB_WITHIN: Span = Span::seconds(2 * 86_400);

/// Slurm's records, in order of job and time.
pub struct Index(Vec<(JobId, Time, usize)>);

fn began(attempt: &Attempt) -> Time {
    attempt.started.unwrap_or(attempt.first_time())
}

impl Index {
    pub fn of(records: &[Record]) -> Index {
        let jobs = records.iter().enumerate().filter(|(_, record)| record.attempt.origin == Origin::Slurm);
        let mut jobs = Vec::from_iter(jobs.map(|(index, Record { attempt, .. })| (attempt.job, began(attempt), index)));
        jobs.order();
        Index(jobs)
    }

    /// A requeued job has several records, of which the nearest in time is the attempt's.
    pub fn find(&self, attempt: &Attempt, records: &[Record], taken: &[bool]) -> Option<usize> {
        let at = self.0.partition_point(|&(job, time, _)| (job, time) < (attempt.job, began(attempt)));
        let around = self.0[at.saturating_sub(2)..self.0.len().min(at + 2)].iter();
        let free = around.filter(|&&(job, _, index)| job == attempt.job && !taken[index]);
        let near = free.filter(|&&(.., index)| {
            let job = &records[index].attempt;
            attempt.first_time() - job.last_time() < SAME_JOB_WITHIN
                && job.first_time() - attempt.last_time() < SAME_JOB_WITHIN
        });
        near.min_by_key(|&&(_, time, _)| (time - began(attempt)).abs()).map(|&(.., index)| index)
    }
}

/// The attempt keeps ecFlow's times, and gains the job's nodes and cores. If the job ended without a
/// word to ecFlow, as at its time limit, it gains that end too.
pub fn join(attempt: &mut Attempt, job: &Attempt) {
    let ended = attempt.started.zip(job.run_time()).map(|(started, run_time)| started + run_time);
    let mut told =
        Attempt { resources: job.resources, cores: job.cores, outcome: attempt.outcome, ..Attempt::default() };
    if job.outcome.is_bad() && attempt.outcome != Outcome::Complete {
        (told.reason, told.ended, told.outcome) = (job.reason, ended, job.outcome);
    }
    merge::fill(attempt, &told);
}
