//! What a finding says beside its symptom: why it failed, whose job it was, and when.

use serde::{Deserialize, Serialize};

use super::{Finding, Kind, Symptom};
use crate::analysis::reasons::Classifier;
use crate::analysis::usage::SECONDS_PER_HOUR;
use crate::model::attribute::{Label, Measure};
use crate::model::{Attempt, Day, Origin, Runs};
use crate::support::sorting::set_of;
use crate::support::text::excerpt;

/// A reason can be a whole traceback, and a finding quotes only this many characters of it.
const MAX_REASON_CHARS: usize = 100;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Circumstances {
    pub reason: Option<MainReason>,
    pub job: Option<NamedJob>,
    /// The date on which it began in the source zone, if that is not told by a cycle. A job's cycle is only the day on which it was submitted.
    pub began: Option<Day>,
    /// Set if it sums up failures on a cluster.
    pub failed_jobs: Option<FailedJobs>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct FailedJobs {
    pub count: usize,
    /// It is 0 if the files name none.
    pub users: usize,
    /// It is `None` unless every job that started has its cores.
    pub core_hours: Option<f64>,
}

impl FailedJobs {
    fn of<'a>(runs: &Runs, jobs: impl Iterator<Item = &'a Attempt> + Clone) -> FailedJobs {
        let users = set_of(jobs.clone().map(|job| runs.label(job, Label::User)).filter(|user| !user.is_empty()));
        let hours =
            |job: &Attempt| Some(runs.measure(job, Measure::Cores)? * job.run_time()?.secs_f64() / SECONDS_PER_HOUR);
        FailedJobs {
            count: jobs.clone().count(),
            users: users.len(),
            core_hours: jobs.filter(|job| job.run_time().is_some()).map(hours).sum(),
        }
    }
}

/// The reason of most of a finding's failures.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct MainReason {
    pub text: String,
    pub is_only_one: bool,
}

impl MainReason {
    pub(crate) fn of<'a>(runs: &Runs, failures: impl Iterator<Item = &'a Attempt> + Clone) -> Option<MainReason> {
        let (text, count) = Classifier::new(runs).main_reason(failures.clone())?;
        Some(MainReason { text: excerpt(text.as_bytes(), MAX_REASON_CHARS), is_only_one: count == failures.count() })
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct NamedJob {
    pub id: String,
    /// It is empty if the log does not say.
    pub user: String,
    pub is_first_of_several: bool,
}

impl Circumstances {
    pub(super) fn of(runs: &Runs, finding: &Finding) -> Circumstances {
        let task = &runs.tasks()[finding.task];
        let failures = || finding.failures.iter().map(|&attempt| &runs.all_attempts()[attempt]);
        // The sentence about a limit is its reason.
        let has_reason = !matches!(finding.symptom, Symptom::HitLimit { .. });
        let reason = MainReason::of(runs, failures().filter(|_| has_reason));

        let is_job = !task.is_cyclic() || runs.origin(task).has_batch_jobs();
        let is_about_attempts = is_job
            && !matches!(
                finding.kind(),
                Kind::Shift | Kind::Drift | Kind::Missing | Kind::Waste | Kind::Queue | Kind::Deadline
            );
        let first = first_attempt(runs, finding).filter(|_| is_about_attempts);
        // Airflow's id is that of a whole run, and no job's.
        let job =
            first.filter(|first| first.job.is_known() && first.origin != Origin::RunIdTable).map(|first| NamedJob {
                id: first.job.text(&runs.names).into_owned(),
                user: runs.label(first, Label::User).to_owned(),
                is_first_of_several: matches!(finding.symptom, Symptom::RanLong { runs: 2.., .. })
                    || !finding.others.also_affected.is_empty()
                    || failures().any(|other| other.job != first.job),
            });
        let began = first
            .filter(|_| !task.is_cyclic())
            .and_then(|first| if finding.failures.is_empty() { first.started } else { first.ended })
            .map(|time| runs.source_zone.day_of(time));
        let sums_up_jobs = finding.is_of_cluster(runs) && !finding.failures.is_empty();
        Circumstances { reason, job, began, failed_jobs: sums_up_jobs.then(|| FailedJobs::of(runs, failures())) }
    }
}

/// The first failure in the finding's own run, or else the attempt that decided that run.
fn first_attempt<'a>(runs: &'a Runs, finding: &Finding) -> Option<&'a Attempt> {
    let mut failures = finding.failures.iter().map(|&attempt| &runs.all_attempts()[attempt]);
    let Some(run) = &finding.run else { return failures.next() };
    let run = run.find(runs, &runs.tasks()[finding.task])?;
    let own = runs.attempts(run);
    failures.find(|&failure| own.element_offset(failure).is_some()).or(runs.first_completion(run)).or(own.last())
}
