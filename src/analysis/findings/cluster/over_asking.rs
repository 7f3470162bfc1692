//! Users, processes and job names that hold far more cores or memory than they use.

use foldhash::HashMap;

use super::{Placed, core_seconds, finding_of, for_each_attempt};
use crate::analysis::condition::Condition;
use crate::analysis::findings::{Finding, Symptom};
use crate::analysis::usage::{Fit, Job, Resource, SECONDS_PER_HOUR};
use crate::model::attribute::{Label, Measure};
use crate::model::{Dimension, Name, Outcome, Runs, Span};
use crate::support::sorting::Sorting;

/// Fewer completed jobs than this are no habit.
const MIN_JOBS: usize = 5;
/// They used less than this share of what they held.
const MAX_EFFICIENCY: f64 = 0.25;
/// What they left unused is at least this share of what all jobs held, both counted with the time for which it was held.
const MIN_SHARE_OF_ALL: f64 = 0.03;
/// It is also at least a core, or so many bytes, for this many hours.
const MIN_HOURS: f64 = 10.0;
const BYTES_LIKE_A_CORE: f64 = 4.0 * 1024.0 * 1024.0 * 1024.0;

pub fn find(runs: &Runs, found: &mut Vec<Finding>) {
    for (resource, measure) in [(Resource::Cpu, Measure::CpuTime), (Resource::Memory, Measure::MemoryPeak)] {
        if runs.attributes.has(measure) {
            find_of(runs, resource, found);
        }
    }
}

/// Who writes the request: a process, or else a user, or else all that share the job's name.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Asker {
    label: Option<Label>,
    name: Name,
}

impl Asker {
    fn of(runs: &Runs, job: Placed) -> Asker {
        let by_label = [Label::Process, Label::User]
            .map(|label| Asker { label: Some(label), name: runs.attributes.label(job.attempt.attributes, label) });
        by_label
            .into_iter()
            .find(|asker| asker.name != Name::EMPTY)
            .unwrap_or(Asker { label: None, name: runs.tasks()[job.task].path })
    }
}

/// Cores or bytes, times seconds.
#[derive(Clone, Copy, Default)]
struct Holding {
    held: f64,
    used: f64,
    jobs: usize,
}

impl Holding {
    fn of(runs: &Runs, job: Placed, resource: Resource) -> Holding {
        let measure = |measure| runs.measure(job.attempt, measure);
        let seconds = job.attempt.run_time().map_or(0.0, Span::secs_f64);
        let (held, used) = if resource == Resource::Cpu {
            // A job cannot ask for less than one core, and one that works on a GPU needs its cores little.
            let could_ask_less =
                measure(Measure::Cores) > Some(1.0) && measure(Measure::Gpus).is_none_or(|gpus| gpus == 0.0);
            (core_seconds(runs, job.attempt), measure(Measure::CpuTime).filter(|_| could_ask_less))
        } else {
            (
                measure(Measure::MemoryRequested).unwrap_or(0.0) * seconds,
                measure(Measure::MemoryPeak).map(|peak| peak * seconds),
            )
        };
        let used = used.filter(|_| held > 0.0 && job.attempt.outcome == Outcome::Complete);
        Holding { held, used: used.unwrap_or(0.0), jobs: used.is_some().into() }
    }
}

fn find_of(runs: &Runs, resource: Resource, found: &mut Vec<Finding>) {
    let mut held_by_all = 0.0;
    let mut holdings = HashMap::<Asker, Holding>::default();
    for_each_attempt(runs, |job| {
        let own = Holding::of(runs, job, resource);
        held_by_all += own.held;
        if own.jobs > 0 {
            let sum = holdings.entry(Asker::of(runs, job)).or_default();
            *sum = Holding { held: sum.held + own.held, used: sum.used + own.used, jobs: sum.jobs + 1 };
        }
    });
    let floor = MIN_HOURS * SECONDS_PER_HOUR * if resource == Resource::Cpu { 1.0 } else { BYTES_LIKE_A_CORE };
    holdings.retain(|_, &mut Holding { held, used, jobs }| {
        jobs >= MIN_JOBS && used < MAX_EFFICIENCY * held && held - used >= floor.max(MIN_SHARE_OF_ALL * held_by_all)
    });
    if holdings.is_empty() {
        return;
    }

    let mut jobs_by_asker = HashMap::from_iter(holdings.keys().map(|&asker| (asker, Vec::new())));
    for_each_attempt(runs, |job| {
        if let Some(jobs) = jobs_by_asker.get_mut(&Asker::of(runs, job)) {
            jobs.extend((Holding::of(runs, job, resource).jobs > 0).then_some(job));
        }
    });
    let mut askers = Vec::from_iter(jobs_by_asker);
    askers.order_by_key(|(asker, _)| runs.names.get(asker.name));
    found.extend(
        askers.iter().filter_map(|(asker, jobs)| finding(runs, *asker, resource, jobs, holdings[asker], held_by_all)),
    );
}

fn finding(
    runs: &Runs,
    asker: Asker,
    resource: Resource,
    placed: &[Placed],
    holding: Holding,
    held_by_all: f64,
) -> Option<Finding> {
    let job = |job: &Placed| Some(Job::of(runs, &runs.tasks()[job.task], job.attempt, runs.ran(job.attempt)?));
    let jobs = Vec::from_iter(placed.iter().filter_map(job));
    let fit = Fit::of(resource, jobs.iter())?;
    let symptom = Symptom::OverAsked {
        asker: Condition::new(asker.label.map_or(Dimension::Task, Dimension::Label), runs.names.get(asker.name))?,
        resource,
        fit,
        unused_hours: (holding.held - holding.used) / SECONDS_PER_HOUR,
        share_of_all: (holding.held - holding.used) / held_by_all,
    };
    let run_time = Span::from_secs_f64(jobs.iter().map(|job| job.run_time).sum());
    finding_of(runs, placed, symptom, run_time.scaled(1.0 - holding.used / holding.held))
}
