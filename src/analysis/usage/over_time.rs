//! One metric over time.

use serde::{Deserialize, Serialize};

use super::figures::{Figures, Metric, SECONDS_PER_HOUR};
use super::grouping::Grouping;
use super::jobs::{Job, Jobs};
use crate::analysis::time_bins::TimeBins;
use crate::model::{Dimension, Outcome, Window, Zone};
use crate::support::sorting::Groups;

const MAX_BINS: usize = 62;
/// So many groups have a layer, and a colour, of their own.
pub const MAX_LAYERS: usize = 6;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct OverTime {
    pub time: TimeBins,
    /// They are stacked from the first up.
    pub layers: Vec<Layer>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Layer {
    pub jobs: LayerJobs,
    /// There is one for each bin.
    pub values: Vec<Option<f64>>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum LayerJobs {
    /// Those of the group with this key.
    Group(String),
    /// Those of so many further groups.
    Others(usize),
    All,
}

impl OverTime {
    /// `ranked` are the groups with the most of the metric. Only a sum over groups that are not periods is stacked.
    pub(super) fn of(
        grouping: &Grouping,
        by: &Dimension,
        ranked: &[usize],
        metric: Metric,
        zone: Zone,
    ) -> Option<OverTime> {
        let jobs = grouping.jobs;
        let time = TimeBins::covering(jobs.extent?, MAX_BINS, zone);
        let layers = if !metric.adds_up() {
            vec![Layer { jobs: LayerJobs::All, values: of_jobs_started(jobs, metric, time) }]
        } else if matches!(by, Dimension::Period(_)) {
            let mut sums = vec![0.0; time.count];
            jobs.all.iter().for_each(|job| add(&mut sums, jobs, job, 1.0, metric, time));
            vec![Layer { jobs: LayerJobs::All, values: sums.into_iter().map(Some).collect() }]
        } else {
            stacked(grouping, &ranked[..ranked.len().min(MAX_LAYERS)], metric, time)
        };
        Some(OverTime { time, layers })
    }
}

fn stacked(grouping: &Grouping, largest: &[usize], metric: Metric, time: TimeBins) -> Vec<Layer> {
    let mut layer_of = vec![largest.len(); grouping.count()];
    largest.iter().enumerate().for_each(|(layer, &group)| layer_of[group] = layer);
    let mut sums = vec![vec![0.0; time.count]; largest.len() + 1];
    // A job is split evenly among its nodes, also where it is counted, so that the stack is as high as the total.
    for members in grouping.members.chunk_by(|a, b| a.job == b.job) {
        let job = &grouping.jobs.all[members[0].job as usize];
        for member in members {
            add(
                &mut sums[layer_of[member.group as usize]],
                grouping.jobs,
                job,
                1.0 / members.len() as f64,
                metric,
                time,
            );
        }
    }
    let named = largest.iter().map(|&group| LayerJobs::Group(grouping.keys(group).concat()));
    let layers = named.chain([LayerJobs::Others(grouping.count() - largest.len())]).zip(sums);
    let layers = layers.filter(|(_, sums)| sums.iter().any(|&sum| sum > 0.0));
    layers.map(|(jobs, sums)| Layer { jobs, values: sums.into_iter().map(Some).collect() }).collect()
}

/// Hours are spread over the time for which the job ran. It is counted where it began to run within the dates.
#[inline]
fn add(sums: &mut [f64], jobs: &Jobs, job: &Job, share: f64, metric: Metric, time: TimeBins) {
    let weight = match metric {
        Metric::CoreHours => job.counted_cores().unwrap_or(0.0),
        Metric::GpuHours => job.gpus.get().unwrap_or(0.0) * job.counted_share,
        Metric::RunHours => 1.0,
        Metric::Failed if job.outcome != Outcome::Failed => return,
        _ => return sums[first_bin(jobs, job, time)] += share,
    };
    let bin = time.index(job.ran.from);
    // Most jobs lie within one bin.
    if job.counted_time == job.run_time && bin == time.index(job.ran.to) {
        return sums[bin] += weight * share * job.run_time / SECONDS_PER_HOUR;
    }
    let hours_in_full_bin =
        weight * share * job.run_time / SECONDS_PER_HOUR * time.length.0 as f64 / job.ran.length().0 as f64;
    for part in jobs.dates.parts_of(job.ran) {
        time.spread(part).for_each(|(bin, fraction)| sums[bin] += fraction * hours_in_full_bin);
    }
}

fn first_bin(jobs: &Jobs, job: &Job, time: TimeBins) -> usize {
    time.index(jobs.dates.parts_of(job.ran).next().map_or(job.ran.from, |part: Window| part.from))
}

/// The metric of the jobs that started in each bin.
fn of_jobs_started(jobs: &Jobs, metric: Metric, time: TimeBins) -> Vec<Option<f64>> {
    let by_bin = Groups::of(&jobs.all, |job| first_bin(jobs, job, time));
    let value = |bin: usize| Figures::of(by_bin.get(bin).iter().map(|&job| &jobs.all[job as usize])).get(metric);
    (0..time.count).map(value).collect()
}
