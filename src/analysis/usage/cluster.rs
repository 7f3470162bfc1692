//! The cluster as a whole: how many people and nodes it had, and how full it was.

use foldhash::HashSet;
use serde::{Deserialize, Serialize};

use super::figures::{Figures, SECONDS_PER_HOUR};
use super::jobs::Jobs;
use crate::analysis::coverage::{Capacity, Coverage};
use crate::analysis::data_set::DataSet;
use crate::analysis::filter::Filter;
use crate::analysis::node_lists::NodeLists;
use crate::analysis::time_bins::TimeBins;
use crate::model::attribute::{Label, Measure};
use crate::model::{Name, Outcome, Runs, Span, Time, Window, Zone};

const MAX_BINS: usize = 200;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ClusterQuery {
    pub filter: Filter,
    pub zone: Zone,
    /// The cores that the user has typed in.
    pub capacity: Option<u32>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ClusterUse {
    pub totals: Figures,
    /// It is 0 if the files name none, and so is the number of nodes if they are too many to spell out.
    pub users: usize,
    pub nodes: usize,
    /// Those of the jobs that failed.
    pub failed_core_hours: f64,
    /// It is `None` if no job has its cores.
    pub occupancy: Option<Occupancy>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Occupancy {
    pub time: TimeBins,
    /// The mean cores in use in each bin.
    pub in_use: Vec<f64>,
    /// The mean cores that jobs were queued for.
    pub queued: Vec<f64>,
    pub capacity: Capacity,
    /// The time within the dates for which the export holds all jobs. It is `None` if there is none.
    pub covered: Option<Window>,
    /// The share of the capacity that was in use in that time.
    pub share: Option<f64>,
    pub complete_from: Option<Time>,
    /// Whether the covered time reaches the end of an export that lacks the jobs which were still running.
    pub lacks_running: bool,
}

impl ClusterUse {
    /// It is `None` if no attempt that passes the filter has started.
    pub(crate) fn of(data: &DataSet, query: &ClusterQuery) -> Option<ClusterUse> {
        let runs = &data.runs;
        let jobs = data.jobs(&query.filter);
        jobs.extent?;
        let users = HashSet::from_iter(jobs.all.iter().map(|job| runs.attributes.label(job.attributes, Label::User)));
        let failed = jobs.all.iter().filter(|job| job.outcome == Outcome::Failed);
        let failed_seconds: f64 = failed.filter_map(|job| Some(job.counted_cores()? * job.counted_time)).sum();
        let totals = *data.totals(&query.filter);
        let has_cores = totals.jobs_without_cores() < totals.jobs;
        Some(ClusterUse {
            totals,
            users: users.into_iter().filter(|&user| user != Name::EMPTY).count(),
            nodes: jobs.node_lists(runs).map_or(0, NodeLists::node_count),
            failed_core_hours: failed_seconds / SECONDS_PER_HOUR,
            occupancy: has_cores.then(|| Occupancy::of(data, &jobs, query)).flatten(),
        })
    }
}

impl Occupancy {
    fn of(data: &DataSet, jobs: &Jobs, query: &ClusterQuery) -> Option<Occupancy> {
        let runs = &data.runs;
        let capacity = data.capacity(query.capacity, &query.filter)?;
        let Coverage { first_start, complete_from, lacks_running, .. } = data.coverage();
        let extent = jobs.extent?;
        // The cluster was there for all of the export's time, even if the jobs that pass ran for only some of it.
        let export = Window::new(complete_from.or(first_start)?, runs.log_end?);
        let covered_parts = Vec::from_iter(jobs.dates.parts_of(export).filter(|part| part.length() > Span::ZERO));
        let covered = covered_parts.iter().copied().reduce(Window::union);
        let time = TimeBins::covering(covered.map_or(extent, |covered| covered.union(extent)), MAX_BINS, query.zone);

        let mut in_use = vec![0.0; time.count];
        let mut covered_core_seconds = 0.0;
        for (job, cores) in jobs.all.iter().filter_map(|job| Some((job, job.counted_cores()?))) {
            // A suspended job gave its cores to others, and no export says when.
            let mean_cores = cores * (job.run_time / job.ran.length().secs_f64()).min(1.0);
            for part in jobs.dates.parts_of(job.ran) {
                time.spread(part).for_each(|(bin, fraction)| in_use[bin] += mean_cores * fraction);
                covered_core_seconds += cores * job.run_time_in((part.to - part.from.max(export.from)).max(Span::ZERO));
            }
        }
        let covered_seconds = covered_parts.iter().map(|part| part.length()).sum::<Span>().secs_f64();
        let share = covered.map(|_| covered_core_seconds / (f64::from(capacity.cores) * covered_seconds));
        let lacks_running = lacks_running && covered.is_some_and(|covered| covered.to == export.to);
        let queued = queued_cores(runs, &query.filter, jobs, time);
        Some(Occupancy { time, in_use, queued, capacity, covered, share, complete_from, lacks_running })
    }
}

/// It counts the jobs that were queued within the dates, also those that started later or never.
fn queued_cores(runs: &Runs, filter: &Filter, jobs: &Jobs, time: TimeBins) -> Vec<f64> {
    let mut queued = vec![0.0; time.count];
    filter.visit_whatever_the_dates(runs, |_, attempt| {
        let still_queued = runs.log_end.filter(|_| attempt.outcome == Outcome::Submitted);
        let queue = runs.eligible(attempt).zip(attempt.started.or(attempt.ended).or(still_queued));
        let Some((from, to)) = queue.filter(|(from, to)| from < to) else { return };
        if let Some(cores) = runs.measure(attempt, Measure::Cores).filter(|_| filter.admits(runs, attempt)) {
            for part in jobs.dates.parts_of(Window::new(from, to)) {
                time.spread(part).for_each(|(bin, fraction)| queued[bin] += cores * fraction);
            }
        }
    });
    queued
}
