//! Jobs that the scheduler ended at their time limit, or for lack of memory.

use super::{Placed, core_seconds, finding_of, for_each_attempt};
use crate::analysis::findings::{Finding, Symptom};
use crate::analysis::reasons::majority;
use crate::model::attribute::{Label, Measure};
use crate::model::{Limit, Outcome, Runs};

/// Fewer jobs than this are no pattern.
const MIN_JOBS: usize = 3;
/// They must be this many, or this share of all jobs, or have had this share of all core time.
const MANY_JOBS: usize = 10;
const MIN_SHARE: f64 = 0.01;
/// Even one job is told of if it had this share of all core time, in an export of many.
const LARGE_SHARE: f64 = 0.1;

pub fn find(runs: &Runs, found: &mut Vec<Finding>) {
    if runs.attributes.labels(Label::State).is_empty() {
        return;
    }
    let mut all_core_seconds = 0.0;
    let mut all_jobs = 0;
    let mut ended_at = Limit::ALL.map(|_| Vec::new());
    for_each_attempt(runs, |job| {
        // A workflow's task that ran as a job is held against its own history instead.
        if job.attempt.origin.has_batch_jobs() {
            all_core_seconds += core_seconds(runs, job.attempt);
            all_jobs += 1;
            if job.attempt.outcome == Outcome::Failed
                && let Some(limit) = runs.limit_hit(job.attempt.attributes)
            {
                ended_at[limit as usize].push(job);
            }
        }
    });
    for (limit, jobs) in Limit::ALL.into_iter().zip(ended_at) {
        let lost: f64 = jobs.iter().map(|job| core_seconds(runs, job.attempt)).sum();
        let are_many = jobs.len() >= MANY_JOBS || jobs.len() as f64 >= MIN_SHARE * f64::from(all_jobs);
        let is_pattern = jobs.len() >= MIN_JOBS && (are_many || lost > MIN_SHARE * all_core_seconds);
        let is_large = !are_many && runs.attributes.has(Measure::Cores) && lost > LARGE_SHARE * all_core_seconds;
        if is_pattern || is_large {
            found.extend(finding(runs, limit, &jobs));
        }
    }
}

fn finding(runs: &Runs, limit: Limit, jobs: &[Placed]) -> Option<Finding> {
    let users = jobs.iter().map(|job| runs.attributes.label(job.attempt.attributes, Label::User));
    let main_user = majority(users).map(|(user, jobs)| (runs.names.get(user).to_owned(), jobs));
    let lost = jobs.iter().filter_map(|job| job.attempt.run_time()).sum();
    let symptom =
        Symptom::HitLimit { limit, jobs: jobs.len(), lost, main_user: main_user.filter(|(user, _)| !user.is_empty()) };
    let mut finding = finding_of(runs, jobs, symptom, lost)?;
    finding.failures = std::mem::take(&mut finding.jobs);
    Some(finding)
}
