//! Findings about a cluster as a whole: its limits, what its users ask for, and its queue.

mod limits;
mod over_asking;
mod queue;

use super::failure::index_of;
use super::{Finding, Symptom};
use crate::model::attribute::Measure;
use crate::model::{Attempt, Run, Runs, Span};
use crate::support::sorting::set_of;
pub use limits::find as find_limits;

pub fn find_waste_and_waits(runs: &Runs, found: &mut Vec<Finding>) {
    if runs.attributes.rows() > 0 {
        over_asking::find(runs, found);
        queue::find(runs, found);
    }
}

/// An attempt, and where it stands in the data.
#[derive(Clone, Copy)]
struct Placed<'a> {
    task: usize,
    run: &'a Run,
    attempt: &'a Attempt,
}

fn for_each_attempt<'a>(runs: &'a Runs, mut visit: impl FnMut(Placed<'a>)) {
    for task in 0..runs.tasks().len() {
        for run in runs.runs_of(&runs.tasks()[task]) {
            runs.attempts(run).iter().for_each(|attempt| visit(Placed { task, run, attempt }));
        }
    }
}

/// An attempt whose cores are not known counts with one.
fn core_seconds(runs: &Runs, attempt: &Attempt) -> f64 {
    runs.measure(attempt, Measure::Cores).unwrap_or(1.0) * attempt.run_time().map_or(0.0, Span::secs_f64)
}

/// A finding about all of these jobs, told of the first. It is `None` if there are none.
fn finding_of(runs: &Runs, jobs: &[Placed], symptom: Symptom, effect: Span) -> Option<Finding> {
    let first = jobs.iter().min_by_key(|job| job.attempt.first_time())?;
    let last_cycle = jobs.iter().map(|job| job.run.cycle).max()?;
    let mut finding = Finding::of_run(runs, first.task, first.run, symptom, effect).lasting_until(last_cycle);
    finding.others.in_group = set_of(jobs.iter().map(|job| job.task)).into_iter().collect();
    finding.jobs = jobs.iter().map(|job| index_of(runs, job.attempt)).collect();
    Some(finding)
}
