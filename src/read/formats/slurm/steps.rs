//! Gives each job the peak memory of its steps.
//!
//! sacct prints a job's steps right after it, and again after each of its tries. A sorted sheet has them anywhere.

use foldhash::HashMap;

use super::facts::has_run_to_its_end;
use crate::model::attribute::Measure;
use crate::model::{Attempt, JobId, Source, Span, Time};
use crate::read::values::repeated_hour::Instants;
use crate::support::sorting::Sorting;

/// A node's clock may differ by so much from the controller's.
const CLOCK_TOLERANCE: Span = Span::MINUTE;

/// A step that does not follow its job.
struct Stray {
    job: JobId,
    start: Option<Time>,
    peak_bytes: f64,
}

#[derive(Default)]
pub struct Steps {
    pub count: u64,
    /// The id in the latest row that was no step.
    pub last_job_id: String,
    /// The index of that row's record, if it was kept.
    pub last_job: Option<usize>,
    strays: Vec<Stray>,
}

impl Steps {
    pub fn has_strays(&self) -> bool {
        !self.strays.is_empty()
    }

    /// `job_id` is the part of the step's id before the dot.
    pub fn add_peak(&mut self, job_id: &str, start: Option<Instants>, peak_bytes: f64, source: &mut Source) {
        let last_job = self.last_job.filter(|_| job_id == self.last_job_id).map(|index| source.records[index].attempt);
        match last_job.filter(|job| start.is_none_or(|start| ran_at(job, start))) {
            Some(job) => raise_peak(&job, peak_bytes, source),
            None => {
                let job = JobId::new(job_id, &mut source.names);
                self.strays.push(Stray { job, start: start.map(|start| start.earlier), peak_bytes });
            }
        }
    }

    /// Gives each stray step to the try of its job that had started last. It returns how many have no job.
    pub fn place_strays(&mut self, source: &mut Source) -> usize {
        let mut tries: HashMap<JobId, Vec<(Option<Time>, usize)>> =
            self.strays.iter().map(|stray| (stray.job, Vec::new())).collect();
        if tries.is_empty() {
            return 0;
        }
        for (index, record) in source.records.iter().enumerate() {
            if let Some(tries) = tries.get_mut(&record.attempt.job).filter(|_| record.attempt.started.is_some()) {
                tries.push((record.attempt.started, index));
            }
        }
        tries.values_mut().for_each(|tries| tries.order());
        let mut without_job = 0;
        for Stray { job, start, peak_bytes } in std::mem::take(&mut self.strays) {
            let tries = &tries[&job];
            let nearest = tries.partition_point(|&(started, _)| started <= start).saturating_sub(1);
            let is_its_own = |job: &Attempt| start.map_or(tries.len() == 1, |at| ran_at(job, Instants::exactly(at)));
            match tries.get(nearest).map(|&(_, index)| source.records[index].attempt).filter(is_its_own) {
                Some(job) => raise_peak(&job, peak_bytes, source),
                None => without_job += 1,
            }
        }
        without_job
    }
}

fn ran_at(job: &Attempt, time: Instants) -> bool {
    job.started.is_some_and(|started| started - time.later <= CLOCK_TOLERANCE)
        && job.ended.is_none_or(|ended| time.earlier - ended <= CLOCK_TOLERANCE)
}

fn raise_peak(job: &Attempt, peak_bytes: f64, source: &mut Source) {
    if has_run_to_its_end(job) {
        let known = source.attributes.measure(job.attributes, Measure::MemoryPeak);
        source.attributes.set(job.attributes, Measure::MemoryPeak, known.unwrap_or(0.0).max(peak_bytes));
    }
}
