//! The figures of a group of jobs. `docs/usage.md` defines each.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use super::jobs::{Job, Resource};
use crate::analysis::stats;
use crate::model::{Outcome, Unit};

pub const SECONDS_PER_HOUR: f64 = 3_600.0;

/// One of the figures, by which groups can be ranked.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Metric {
    Jobs,
    Failed,
    CoreHours,
    GpuHours,
    MeanWait,
    MeanQueued,
    MedianQueued,
    P90Queued,
    Efficiency(Resource),
    RunHours,
}

impl Metric {
    /// In the order of the command line's fields.
    pub const ALL: [Metric; 12] = [
        Metric::Jobs,
        Metric::Failed,
        Metric::CoreHours,
        Metric::GpuHours,
        Metric::MeanWait,
        Metric::MeanQueued,
        Metric::MedianQueued,
        Metric::P90Queued,
        Metric::Efficiency(Resource::Cpu),
        Metric::Efficiency(Resource::Memory),
        Metric::Efficiency(Resource::Time),
        Metric::RunHours,
    ];

    /// Its name in output and addresses.
    pub fn key(self) -> &'static str {
        match self {
            Metric::Jobs => "jobs",
            Metric::Failed => "failed",
            Metric::CoreHours => "core_hours",
            Metric::GpuHours => "gpu_hours",
            Metric::MeanWait => "mean_wait_s",
            Metric::MeanQueued => "mean_queued_s",
            Metric::MedianQueued => "median_queued_s",
            Metric::P90Queued => "p90_queued_s",
            Metric::Efficiency(Resource::Cpu) => "cpu_efficiency",
            Metric::Efficiency(Resource::Memory) => "memory_efficiency",
            Metric::Efficiency(Resource::Time) => "time_efficiency",
            Metric::RunHours => "run_hours",
        }
    }

    pub fn unit(self) -> Unit {
        match self {
            Metric::Jobs | Metric::Failed => Unit::Count,
            Metric::CoreHours | Metric::GpuHours | Metric::RunHours => Unit::Hours,
            Metric::MeanWait | Metric::MeanQueued | Metric::MedianQueued | Metric::P90Queued => Unit::Seconds,
            Metric::Efficiency(_) => Unit::Share,
        }
    }

    /// Whether it is a count or a sum, so that groups can be stacked.
    pub fn adds_up(self) -> bool {
        matches!(self.unit(), Unit::Count | Unit::Hours)
    }

    pub(super) fn is_quantile(self) -> bool {
        matches!(self, Metric::MedianQueued | Metric::P90Queued)
    }
}

impl FromStr for Metric {
    type Err = ();

    fn from_str(text: &str) -> Result<Metric, ()> {
        Metric::ALL.into_iter().find(|metric| metric.key() == text).ok_or(())
    }
}

impl fmt::Display for Metric {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(self.key())
    }
}

/// A sum over the jobs that have its value.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
struct Sum {
    total: f64,
    jobs: u32,
}

impl Sum {
    #[inline]
    fn add(&mut self, value: Option<f64>) {
        self.total += value.unwrap_or(0.0);
        self.jobs += u32::from(value.is_some());
    }

    fn known(self) -> Option<f64> {
        (self.jobs > 0).then_some(self.total)
    }

    fn mean(self) -> Option<f64> {
        Some(self.known()? / f64::from(self.jobs))
    }
}

/// What the completed jobs used of one resource, and what they were given.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Efficiency {
    pub used: f64,
    pub given: f64,
    /// How many jobs have both.
    pub jobs: usize,
}

impl Efficiency {
    #[inline]
    pub(crate) fn add(&mut self, (used, given): (f64, f64)) {
        self.used += used;
        self.given += given;
        self.jobs += 1;
    }

    pub fn share(self) -> Option<f64> {
        (self.jobs > 0).then(|| self.used / self.given)
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Figures {
    pub jobs: usize,
    pub failed: usize,
    core_seconds: Sum,
    gpu_seconds: Sum,
    /// The core time that completed jobs held beyond their CPU time.
    unused_core_seconds: Sum,
    run_seconds: f64,
    wait: Sum,
    queued: Sum,
    /// The median and the 90th percentile. They take a pass of their own, so they are set only where they are shown.
    queued_quantiles: Option<[f64; 2]>,
    efficiencies: [Efficiency; Resource::ALL.len()],
}

impl Figures {
    /// Those of whole jobs.
    pub(crate) fn of<'a>(jobs: impl Iterator<Item = &'a Job>) -> Figures {
        let mut figures = Figures::default();
        let mut queued = Vec::new();
        for job in jobs {
            figures.add(job, job.counted_time, 1.0);
            queued.extend(job.queued.get());
        }
        figures.with_quantiles(&mut queued)
    }

    /// How many of the jobs have a queue time.
    pub fn queued_jobs(&self) -> usize {
        self.queued.jobs as usize
    }

    /// Counts the job, with so many seconds of its run time, and this share of the cores that count.
    #[inline]
    pub(super) fn add(&mut self, job: &Job, seconds: f64, share: f64) {
        let share = share * job.counted_share;
        self.jobs += 1;
        self.failed += usize::from(job.outcome == Outcome::Failed);
        self.core_seconds.add(job.cores.get().map(|cores| cores * share * seconds));
        self.gpu_seconds.add(job.gpus.get().map(|gpus| gpus * share * seconds));
        let unused_cores = job.used_and_given(Resource::Cpu).map(|(used, given)| (given - used) / job.run_time);
        self.unused_core_seconds.add(unused_cores.map(|cores| cores * share * seconds));
        self.run_seconds += seconds;
        self.wait.add(job.wait.get());
        self.queued.add(job.queued.get());
        for resource in Resource::ALL {
            if let Some(used_and_given) = job.used_and_given(resource) {
                self.efficiencies[resource as usize].add(used_and_given);
            }
        }
    }

    /// `queued` has the queue times of the jobs that it counts, and is left in another order.
    pub(super) fn with_quantiles(self, queued: &mut [f64]) -> Figures {
        let [median, p90] = [0.5, 0.9].map(|fraction| stats::quantile_of(queued, fraction));
        Figures { queued_quantiles: median.zip(p90).map(Into::into), ..self }
    }

    /// It is `None` if no job has what it takes.
    pub fn get(&self, metric: Metric) -> Option<f64> {
        match metric {
            Metric::Jobs => Some(self.jobs as f64),
            Metric::Failed => Some(self.failed as f64),
            Metric::CoreHours => Some(self.core_seconds.known()? / SECONDS_PER_HOUR),
            Metric::GpuHours => Some(self.gpu_seconds.known()? / SECONDS_PER_HOUR),
            Metric::RunHours => Some(self.run_seconds / SECONDS_PER_HOUR),
            Metric::MeanWait => self.wait.mean(),
            Metric::MeanQueued => self.queued.mean(),
            Metric::MedianQueued => self.queued_quantiles.map(|[median, _]| median),
            Metric::P90Queued => self.queued_quantiles.map(|[_, p90]| p90),
            Metric::Efficiency(resource) => self.efficiency(resource).share(),
        }
    }

    pub fn efficiency(&self, resource: Resource) -> Efficiency {
        self.efficiencies[resource as usize]
    }

    /// It is `None` if no CPU time is known.
    pub(super) fn unused_core_hours(&self) -> Option<f64> {
        Some(self.unused_core_seconds.known()?.max(0.0) / SECONDS_PER_HOUR)
    }

    /// How many jobs are missing from the core hours, since their cores are not known.
    pub fn jobs_without_cores(&self) -> usize {
        self.jobs - self.core_seconds.jobs as usize
    }
}
