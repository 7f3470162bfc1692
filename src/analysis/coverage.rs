//! Works out what an export shows of the cluster as a whole. `docs/balance.md` gives the rule.

use serde::{Deserialize, Serialize};

use super::room::CoreChanges;
pub use crate::model::Coverage;
use crate::model::attribute::Measure;
use crate::model::{Attempt, Name, Outcome, Runs, Span, Time, Window};

// The *lead* is the time from the first start to the first end.

/// A shorter lead changes no figure enough to be left out.
const MIN_LEAD: Span = Span::HOUR;
/// A lead lacks jobs only if it has less than this share of the cores in use that the time after it has.
const MAX_LEAD_LOAD: f64 = 0.75;
/// It must also be this unlikely that none of its jobs ended sooner.
const MAX_CHANCE: f64 = 0.01;
/// A few jobs are evidence enough if the lead lasts a day, and this many times as long as any job after it.
const MIN_TIMES_LONGEST: f64 = 2.0;
const MAX_CHANCE_OF_LONG_LEAD: f64 = 0.25;

impl Coverage {
    /// An extract has that of its full data.
    pub(crate) fn of(runs: &Runs) -> Coverage {
        runs.full_data.and_then(|full_data| full_data.coverage).unwrap_or_else(|| {
            let complete_from = complete_from(runs);
            Coverage {
                first_start: runs.all_attempts().iter().filter_map(|attempt| attempt.started).min(),
                complete_from,
                lacks_running: complete_from.is_some() && jobs(runs).all(|job| job.outcome != Outcome::Running),
                most_cores: CoreChanges::of_all(runs).most_in_use(),
            }
        })
    }
}

/// The accounting's jobs, with those that have become a workflow's attempts.
fn jobs(runs: &Runs) -> impl Iterator<Item = &Attempt> + Clone {
    let is_joined = |attempt: &Attempt| {
        attempt.origin.is_event_log()
            && (attempt.resources != Name::EMPTY || runs.measure(attempt, Measure::Cores).is_some())
    };
    runs.all_attempts().iter().filter(move |attempt| attempt.origin.has_batch_jobs() || is_joined(attempt))
}

fn complete_from(runs: &Runs) -> Option<Time> {
    let first_end = jobs(runs).filter_map(|job| job.ended).min()?;
    // A workflow's log misses none of its attempts, so that one of them ran long is no sign of a gap.
    let accounted = jobs(runs).filter(|job| job.origin.has_batch_jobs());
    let early_starts = Vec::from_iter(accounted.filter_map(|job| job.started).filter(|&start| start < first_end));
    let lead = Window::new(*early_starts.iter().min()?, first_end);
    if lead.length() < MIN_LEAD {
        return None;
    }
    let rest = Window::new(first_end, jobs(runs).filter_map(|job| runs.ran(job)).map(|ran| ran.to).max()?);
    let later = jobs(runs).filter_map(|job| runs.ran(job)).filter(|ran| ran.from >= first_end);
    let longest_later = later.map(Window::length).max().unwrap_or(Span::ZERO);
    let is_long = lead.length() >= longest_later.scaled(MIN_TIMES_LONGEST).max(Span::DAY);
    let max_chance = if is_long { MAX_CHANCE_OF_LONG_LEAD } else { MAX_CHANCE };
    let lacks_jobs = mean_cores(runs, lead) < MAX_LEAD_LOAD * mean_cores(runs, rest)
        && chance_of_no_end(runs, &early_starts, first_end) <= max_chance;
    lacks_jobs.then_some(first_end)
}

/// A job whose cores are not known counts as one.
fn mean_cores(runs: &Runs, window: Window) -> f64 {
    let core_seconds = |job: &Attempt| {
        let ran = runs.ran(job)?;
        let part = Window::new(ran.from.max(window.from), ran.to.min(window.to));
        Some(part.length().secs_f64() * runs.measure(job, Measure::Cores).unwrap_or(1.0))
    };
    jobs(runs).filter_map(core_seconds).sum::<f64>() / window.length().max(Span(1)).secs_f64()
}

/// How likely it is that jobs with these starts all last until `end`, if their run times are like those of all jobs.
fn chance_of_no_end(runs: &Runs, starts: &[Time], end: Time) -> f64 {
    let mut lengths = Vec::from_iter(jobs(runs).filter_map(|job| runs.ran(job)).map(|ran| ran.length().0));
    lengths.sort_unstable();
    let share_that_lasts = |&start: &Time| {
        let lasting = lengths.len() - lengths.partition_point(|&length| length < (end - start).0);
        lasting.max(1) as f64 / lengths.len() as f64
    };
    starts.iter().map(share_that_lasts).product()
}

/// How many cores the cluster has, and how that is known.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Capacity {
    pub cores: u32,
    pub basis: CapacityBasis,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum CapacityBasis {
    Typed,
    /// A file states it, or lists the nodes.
    Stated,
    /// It is the most seen in use at once, and so the cluster may have more.
    MostSeen,
}

impl Capacity {
    /// It is `None` if nothing tells.
    pub(crate) fn of(typed: Option<u32>, stated: Option<u32>, coverage: Coverage) -> Option<Capacity> {
        let candidates = [
            (typed, CapacityBasis::Typed),
            (stated, CapacityBasis::Stated),
            (Some(coverage.most_cores), CapacityBasis::MostSeen),
        ];
        candidates
            .into_iter()
            .find_map(|(cores, basis)| Some(Capacity { cores: cores.filter(|&cores| cores > 0)?, basis }))
    }
}
