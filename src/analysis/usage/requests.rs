//! What jobs asked for against what they used, and what would have been enough.

use serde::{Deserialize, Serialize};

use super::figures::{Efficiency, Metric, SECONDS_PER_HOUR};
use super::grouping::Grouping;
use super::jobs::{Job, Resource};
use crate::analysis::data_set::DataSet;
use crate::analysis::error::QueryError;
use crate::analysis::filter::Filter;
use crate::analysis::stats;
use crate::model::attribute::Label;
use crate::model::{Dimension, Limit, Outcome, Runs};

/// A suggested request would have fitted at least this share of the completed jobs.
pub const FITTED_SHARE: f64 = 0.95;
const SHOWN_GROUPS: usize = 12;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct RequestsQuery {
    pub filter: Filter,
    pub by: Dimension,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Requests {
    pub by: Dimension,
    /// The groups that left the most core hours unused.
    pub rows: Vec<Request>,
    /// How many groups have a completed job with a request and its use.
    pub group_count: usize,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Request {
    /// The group's key in each dimension.
    pub keys: Vec<String>,
    pub completed: usize,
    /// The hours for which cores were held and not used. It is `None` if no CPU time is known.
    pub unused_core_hours: Option<f64>,
    /// There is an entry for each of [`Resource::ALL`], which is `None` if no completed job has both of its parts.
    pub fits: [Option<Fit>; 3],
    /// How many jobs ran out of memory, and how many ran out of time. What those needed is not known.
    pub out_of_memory: usize,
    pub timed_out: usize,
}

/// Amounts are cores, bytes or seconds.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Fit {
    pub efficiency: Efficiency,
    /// The request that [`FITTED_SHARE`] of the jobs did not exceed. A median would be that of the small jobs in a mixed
    /// group, while the suggestion must fit the large ones.
    pub requested: f64,
    /// It is rounded up to what a person would write.
    pub suggested: f64,
}

impl Requests {
    /// What a request can be made for.
    pub const DIMENSIONS: [Dimension; 3] =
        [Dimension::Label(Label::Process), Dimension::Label(Label::User), Dimension::Task];

    pub(crate) fn of(data: &DataSet, query: &RequestsQuery) -> Result<Requests, QueryError> {
        let jobs = data.jobs(&query.filter);
        let grouping = Grouping::of(&data.runs, &jobs, std::slice::from_ref(&query.by))?;
        let rows = Request::most_wasteful(&data.runs, &grouping, SHOWN_GROUPS);
        let group_count = (0..grouping.count()).filter(|&group| has_requests(&grouping, group)).count();
        Ok(Requests { by: query.by.clone(), rows, group_count })
    }
}

fn has_requests(grouping: &Grouping, group: usize) -> bool {
    Resource::ALL.iter().any(|&resource| grouping.sums(group).efficiency(resource).jobs > 0)
}

impl Request {
    /// Where no CPU time is known, the groups with the most core hours come first.
    pub(crate) fn most_wasteful(runs: &Runs, grouping: &Grouping, most: usize) -> Vec<Request> {
        let unused = Vec::from_iter((0..grouping.count()).map(|group| grouping.sums(group).unused_core_hours()));
        let is_any_known = unused.iter().any(Option::is_some);
        let weights = if is_any_known { unused.clone() } else { grouping.column(Metric::CoreHours) };
        // A group with requests and no weight comes before those with no requests, which are left out.
        let weight =
            |(group, weight): (usize, Option<f64>)| has_requests(grouping, group).then_some(weight.unwrap_or(-1.0));
        let weights = Vec::from_iter(weights.into_iter().enumerate().map(weight));
        let groups = grouping.ranked(&weights, false, most).into_iter().filter(|&group| weights[group].is_some());
        groups.map(|group| Request::of(runs, grouping, group, unused[group])).collect()
    }

    fn of(runs: &Runs, grouping: &Grouping, group: usize, unused_core_hours: Option<f64>) -> Request {
        let jobs = grouping.jobs_in(group);
        let failed = jobs.clone().filter(|job| job.outcome == Outcome::Failed);
        let hit = |limit| failed.clone().filter(|job| runs.limit_hit(job.attributes) == Some(limit)).count();
        Request {
            keys: grouping.keys(group),
            completed: jobs.clone().filter(|job| job.outcome == Outcome::Complete).count(),
            unused_core_hours,
            fits: Resource::ALL.map(|resource| Fit::of(resource, jobs.clone())),
            out_of_memory: hit(Limit::Memory),
            timed_out: hit(Limit::Time),
        }
    }
}

impl Fit {
    pub(crate) fn of<'a>(resource: Resource, jobs: impl Iterator<Item = &'a Job>) -> Option<Fit> {
        let mut efficiency = Efficiency::default();
        let mut needed = Vec::new();
        let mut requested = Vec::new();
        for (job, (used, given)) in jobs.filter_map(|job| Some((job, job.used_and_given(resource)?))) {
            efficiency.add((used, given));
            // CPU time divided by run time is the mean number of busy cores.
            let divisor = if resource == Resource::Cpu { job.run_time } else { 1.0 };
            needed.push(used / divisor);
            requested.push(if resource == Resource::Cpu { job.cores.get()? } else { given });
        }
        let requested = stats::nearest_rank(&mut requested, FITTED_SHARE)?;
        let needed = stats::nearest_rank(&mut needed, FITTED_SHARE)?;
        let rounded = round_up(resource, needed);
        // Rounding alone must not ask for more than a request that was enough.
        let suggested = if needed <= requested { rounded.min(requested) } else { rounded };
        Some(Fit { efficiency, requested, suggested })
    }
}

/// Whole cores; MiB in hundreds or whole GiB; and minutes, which beyond an hour go in tens.
fn round_up(resource: Resource, needed: f64) -> f64 {
    const MIB: f64 = 1024.0 * 1024.0;
    /// Run times are counted in whole seconds, so a job that kept its cores busy can seem to have needed a little more.
    const CPU_TOLERANCE: f64 = 0.05;
    let (needed, step) = match resource {
        Resource::Cpu => (needed - CPU_TOLERANCE, 1.0),
        Resource::Memory => (needed, if needed <= 1_000.0 * MIB { 100.0 * MIB } else { 1024.0 * MIB }),
        Resource::Time => (needed, if needed <= SECONDS_PER_HOUR { 60.0 } else { 600.0 }),
    };
    (needed / step).ceil().max(1.0) * step
}
