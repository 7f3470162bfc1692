//! Finds the batch job that ran a workflow's attempt.

use super::attributes::AttributeMerger;
use super::merge;
use crate::model::attribute::Measure;
use crate::model::{Attempt, JobId, Names, Outcome, Record, Span, Time};
use crate::support::sorting::Sorting;

/// How far apart an attempt and its job may be. This allows for a wrong source zone, but not for an id that was used again.
const SAME_JOB_WITHIN: Span = Span::seconds(2 * 86_400);
/// How many of a job's records are tried on each side of the attempt's time.
const NEIGHBOURS: usize = 2;

/// The id, the start and the index of each record of a batch job, in that order.
pub struct JobIndex(Vec<(JobId, Time, usize)>);

fn began(attempt: &Attempt) -> Time {
    attempt.started.unwrap_or(attempt.first_time())
}

impl JobIndex {
    pub fn of(records: &[Record], names: &Names) -> JobIndex {
        // A heterogeneous job's script runs in its part `93+0`, and knows itself as 93.
        let known_as = |job: JobId| {
            let leader = job.as_number().is_none().then(|| job.text(names).strip_suffix("+0")?.parse().ok()).flatten();
            leader.filter(|&leader| leader < JobId::NUMBERS).map_or(job, JobId::number)
        };
        let jobs = records.iter().enumerate().filter(|(_, record)| record.attempt.origin.has_batch_jobs());
        let entry = |(index, Record { attempt, .. }): (usize, &Record)| (known_as(attempt.job), began(attempt), index);
        let mut jobs = Vec::from_iter(jobs.map(entry));
        jobs.order();
        JobIndex(jobs)
    }

    /// The index of the attempt's record, among those not yet taken. A requeued job has several, and the nearest counts.
    pub fn find(&self, attempt: &Attempt, records: &[Record], taken: &[bool]) -> Option<usize> {
        let at = self.0.partition_point(|&(job, time, _)| (job, time) < (attempt.job, began(attempt)));
        let around = &self.0[at.saturating_sub(NEIGHBOURS)..self.0.len().min(at + NEIGHBOURS)];
        let is_near = |job: &Attempt| {
            attempt.first_time() - job.last_time() < SAME_JOB_WITHIN
                && job.first_time() - attempt.last_time() < SAME_JOB_WITHIN
        };
        let candidates = around
            .iter()
            .filter(|&&(job, _, index)| job == attempt.job && !taken[index] && is_near(&records[index].attempt));
        candidates.min_by_key(|&&(_, time, _)| (time - began(attempt)).abs()).map(|&(.., index)| index)
    }
}

/// Gives the attempt its job's nodes, labels and measures. It keeps the workflow's own times.
///
/// If the job ended without a word to the workflow, as at its time limit, the attempt gains that end too.
pub fn join(attempt: &mut Attempt, job: &Attempt, attributes: &AttributeMerger) {
    let mut gained = Attempt {
        resources: job.resources,
        attributes: job.attributes,
        outcome: attempt.outcome,
        ..Attempt::default()
    };
    if job.outcome.is_bad() && attempt.outcome != Outcome::Complete {
        gained.outcome = job.outcome;
        gained.reason = job.reason;
        // The two clocks may be in different zones, so the end follows from the job's run time.
        gained.ended = attempt.started.zip(job.run_time()).map(|(started, run_time)| started + run_time);
    }
    if let Some(held) = held_since_workflow_submit(attempt, job, attributes) {
        gained.attributes = attributes.with(job.attributes, Measure::Held, held.secs_f64());
    }
    merge::fill(attempt, &gained, attributes);
}

/// The workflow's submit is not the job's, least of all after a requeue. The attempt is given the job's queued time, so
/// the rest of its own wait counts as held.
fn held_since_workflow_submit(attempt: &Attempt, job: &Attempt, attributes: &AttributeMerger) -> Option<Span> {
    let held = Span::from_secs_f64(attributes.get(job.attributes)[Measure::Held]?);
    let queued = (job.wait()? - held).max(Span::ZERO);
    Some((attempt.wait()? - queued).max(Span::ZERO))
}
