//! The queue times that replays give, beside the real ones.

use std::borrow::Cow;

use serde::{Deserialize, Serialize};

use super::{Micros, Population, QueuePolicy, QueuedJob, Reach, Workload};
use crate::analysis::coverage::Capacity;
use crate::analysis::error::QueryError;

/// A replay is trusted if its mean queue time is within this share of the real one.
pub const TRUSTED_WITHIN: f64 = 0.25;
/// A mean queue time below this is no more than a scheduler takes to start a job.
pub const NEGLIGIBLE_SECONDS: f64 = 2.0;
/// Until the user chooses, the what-if has this many times today's cores.
const USUAL_WHAT_IF: f64 = 1.25;
/// The pools on the curve, as multiples of today's. Queue time soars on smaller ones, which would flatten the rest.
const CURVE_FACTORS: [f64; 8] = [0.8, 0.9, 1.0, 1.1, USUAL_WHAT_IF, 1.5, 1.75, 2.0];
const MICROS_PER_SECOND: f64 = 1e6;

/// Queue times, in seconds.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Waits {
    pub mean: f64,
    pub p90: f64,
}

impl Waits {
    /// It is `None` if no job is measured.
    fn of(jobs: &[QueuedJob], start_of: &dyn Fn(usize) -> Micros) -> Option<Waits> {
        let measured = jobs.iter().enumerate().filter(|(_, job)| job.is_measured);
        let mut waits = Vec::from_iter(measured.map(|(index, job)| start_of(index).saturating_sub(job.eligible)));
        let rank = 0.9 * waits.len().checked_sub(1)? as f64;
        let mean = waits.iter().map(|&wait| wait as f64).sum::<f64>() / waits.len() as f64;
        // It interpolates as `Sample::quantile` does, but needs no sorting.
        let (_, &mut below, longer) = waits.select_nth_unstable(rank as usize);
        let above = longer.iter().copied().min().unwrap_or(below);
        let p90 = (below as f64 + (above - below) as f64 * rank.fract()).round();
        Some(Waits { mean: mean / MICROS_PER_SECOND, p90: p90 / MICROS_PER_SECOND })
    }
}

/// The jobs that fit one pool, as they really queued and as they do under some policies.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct PoolReplay {
    pub cores: u32,
    /// How many jobs the queue times are of.
    pub jobs: usize,
    pub too_wide: usize,
    /// It is `None`, and `replayed` is empty, if `jobs` is 0.
    pub real: Option<Waits>,
    pub replayed: Vec<(QueuePolicy, Waits)>,
}

/// How well the replays of the real pool match the real queue times.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Fit {
    /// This is the closest policy, and it is within [`TRUSTED_WITHIN`].
    Close(QueuePolicy),
    Far,
    /// Jobs hardly queued, in reality and in a replay.
    NoQueue,
}

impl PoolReplay {
    pub(crate) fn of(workload: &Workload, cores: u32, policies: &[QueuePolicy]) -> PoolReplay {
        PoolReplay::of_jobs(&workload.jobs, cores, policies)
    }

    fn of_jobs(all: &[QueuedJob], cores: u32, policies: &[QueuePolicy]) -> PoolReplay {
        let jobs = fitting(all, cores);
        let replay = |&policy: &QueuePolicy| {
            let starts = policy.starts(&jobs, cores);
            Some((policy, Waits::of(&jobs, &|job| starts[job])?))
        };
        PoolReplay {
            cores,
            jobs: jobs.iter().filter(|job| job.is_measured).count(),
            too_wide: all.len() - jobs.len(),
            real: Waits::of(&jobs, &|job| jobs[job].started),
            replayed: policies.iter().filter_map(replay).collect(),
        }
    }

    pub fn under(&self, policy: QueuePolicy) -> Option<Waits> {
        self.replayed.iter().find(|(own, _)| *own == policy).map(|&(_, waits)| waits)
    }

    /// Judges the one of these policies that comes closest.
    pub fn fit(&self, policies: &[QueuePolicy]) -> Fit {
        let real = self.real.map_or(0.0, |real| real.mean);
        let means = policies.iter().filter_map(|&policy| Some((policy, self.under(policy)?.mean)));
        match means.min_by(|(_, a), (_, b)| (a - real).abs().total_cmp(&(b - real).abs())) {
            Some((_, mean)) if mean.max(real) < NEGLIGIBLE_SECONDS => Fit::NoQueue,
            Some((policy, mean)) if (mean - real).abs() <= TRUSTED_WITHIN * real => Fit::Close(policy),
            _ => Fit::Far,
        }
    }
}

fn fitting(jobs: &[QueuedJob], cores: u32) -> Cow<'_, [QueuedJob]> {
    let fits = |job: &QueuedJob| job.cores <= cores;
    if jobs.iter().all(fits) { jobs.into() } else { jobs.iter().copied().filter(fits).collect() }
}

fn scaled(cores: u32, factor: f64) -> u32 {
    (f64::from(cores) * factor).round() as u32
}

impl Workload {
    /// Refuses jobs of which none has a queue time to compare with.
    pub(crate) fn check(&self) -> Result<(), QueryError> {
        match self.population {
            Population { jobs: 0, unusable: 0, .. } => Err(QueryError::no_started_job()),
            Population { jobs: 0, .. } => Err(QueryError::no_job_with_cores()),
            Population { jobs, without_submission, .. } if jobs == without_submission => {
                Err(QueryError::no_submissions())
            }
            _ => Ok(()),
        }
    }
}

/// Every policy on today's pool, and the what-if.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct QueueReplays {
    pub population: Population,
    pub capacity: Capacity,
    pub today: PoolReplay,
    pub what_if: PoolReplay,
}

impl QueueReplays {
    pub(crate) fn of(workload: &Workload) -> Result<QueueReplays, QueryError> {
        workload.check()?;
        let today = workload.today.cores;
        let what_if = workload.what_if.unwrap_or(scaled(today, USUAL_WHAT_IF).max(today.saturating_add(1)));
        Ok(QueueReplays {
            population: workload.population.clone(),
            capacity: workload.today,
            today: PoolReplay::of(workload, today, &QueuePolicy::ALL),
            what_if: PoolReplay::of(workload, what_if, &QueuePolicy::BOUNDS),
        })
    }

    pub fn fit(&self) -> Fit {
        self.today.fit(&QueuePolicy::BOUNDS)
    }
}

/// Queue time against the size of the pool.
///
/// Every point is of the same jobs, those that fit today's pool. Leaving out the wide ones would flatter a small pool.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct PoolCurve {
    pub today: u32,
    pub reach: Reach,
    /// How many jobs do not fit today's pool.
    pub too_wide: usize,
    /// Whether smaller pools are left out because the widest job does not fit them.
    pub begins_at_widest: bool,
    /// The smallest pool comes first. There are none if no job fits today's.
    pub points: Vec<PoolReplay>,
}

impl PoolCurve {
    pub(crate) fn of(workload: &Workload) -> Result<PoolCurve, QueryError> {
        workload.check()?;
        let today = workload.today.cores;
        let jobs = fitting(&workload.jobs, today);
        let widest = jobs.iter().map(|job| job.cores).max().unwrap_or(today);
        let mut pools = CURVE_FACTORS.map(|factor| scaled(today, factor).max(widest)).to_vec();
        pools.dedup();
        let points = pools.into_iter().map(|cores| PoolReplay::of_jobs(&jobs, cores, &QueuePolicy::BOUNDS));
        Ok(PoolCurve {
            today,
            reach: workload.population.reach,
            too_wide: workload.jobs.len() - jobs.len(),
            begins_at_widest: widest > scaled(today, CURVE_FACTORS[0]),
            points: points.filter(|point| point.jobs > 0).collect(),
        })
    }

    pub fn fit(&self) -> Fit {
        let today = self.points.iter().find(|point| point.cores == self.today);
        today.map_or(Fit::Far, |today| today.fit(&QueuePolicy::BOUNDS))
    }
}
