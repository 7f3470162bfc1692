//! The jobs to replay, and the pool that they really had.

use foldhash::HashSet;
use serde::{Deserialize, Serialize};

use super::{Micros, QueuedJob};
use crate::analysis::coverage::{Capacity, CapacityBasis};
use crate::analysis::data_set::DataSet;
use crate::analysis::dates::Dates;
use crate::analysis::filter::Filter;
use crate::analysis::room::{CoreChanges, cores_of};
use crate::model::attribute::{Label, Measure};
use crate::model::{Attempt, Dimension, Runs, Span, Time, Window};
use crate::support::sorting::Sorting;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct QueueQuery {
    pub filter: Filter,
    /// The cores of the cluster, if the user has typed them in.
    pub capacity: Option<u32>,
    /// The cores of the what-if, if the user has chosen them.
    pub cores: Option<u32>,
}

/// How much of the cluster's work a filter lets through, dates aside.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub enum Reach {
    #[default]
    Everything,
    /// All the jobs of some partitions or of one of several clusters, which may well have had their cores to themselves.
    OwnPool,
    /// Jobs that shared their cores with others, such as those of one user.
    SharedPool,
}

impl Reach {
    fn of(filter: &Filter, clusters: usize) -> Reach {
        let dimensions = filter.conditions.iter().map(|condition| &condition.dimension);
        let mut narrowing = dimensions.filter(|dimension| !matches!(dimension, Dimension::Period(_)));
        let is_narrowed = narrowing.clone().next().is_some() || (!filter.server.is_empty() && clusters > 1);
        let picks_jobs = !filter.task.trim().is_empty() || filter.outcome.is_some();
        if picks_jobs || narrowing.any(|dimension| *dimension != Dimension::Label(Label::Partition)) {
            Reach::SharedPool
        } else if is_narrowed {
            Reach::OwnPool
        } else {
            Reach::Everything
        }
    }
}

/// Which jobs are replayed, and what sets some of them apart.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Population {
    pub reach: Reach,
    pub jobs: usize,
    pub partitions: usize,
    pub clusters: usize,
    /// These are not replayed, since their cores or their run time are not known.
    pub unusable: usize,
    pub without_submission: usize,
    pub still_running: usize,
    pub without_limit: usize,
    /// These were eligible before the export is complete or outside the dates, so what they waited for may be missing.
    pub early: usize,
    /// Their share of the real queue time.
    pub early_share: f64,
}

/// All that a replay needs.
#[derive(Serialize, Deserialize)]
pub struct Workload {
    /// They are in the order of eligibility, and then of submission.
    pub(super) jobs: Vec<QueuedJob>,
    pub(crate) population: Population,
    /// The most cores that the jobs used at once.
    pub(crate) most_cores: u32,
    /// The pool that stands for the real one.
    pub(super) today: Capacity,
    pub(super) what_if: Option<u32>,
}

impl Workload {
    pub(crate) fn gather(data: &DataSet, query: &QueueQuery) -> Workload {
        let runs = &data.runs;
        let dates = Dates::of(runs, &query.filter);
        let complete_from = data.coverage().complete_from;
        let is_early = |time| Some(time) < complete_from || dates.parts_of(Window::new(time, time)).next().is_none();

        let mut population = Population::default();
        let mut jobs = Vec::new();
        let mut changes = CoreChanges::default();
        let mut partitions = HashSet::default();
        let mut clusters = HashSet::default();
        let mut all_queued = 0.0;
        let mut early_queued = 0.0;
        dates.visit(runs, &query.filter, |task, attempt, ran| {
            let Some(job) = queued_job(runs, attempt, ran.from) else { return population.unusable += 1 };
            changes.add(ran, job.cores);
            partitions.insert(runs.attributes.label(attempt.attributes, Label::Partition));
            clusters.insert(task.server);
            population.without_submission += usize::from(!job.is_measured);
            population.still_running += usize::from(attempt.ended.is_none());
            population.without_limit += usize::from(limit(runs, attempt).is_none());
            let queued = (job.started - job.eligible) as f64;
            all_queued += queued;
            if runs.eligible(attempt).is_some_and(is_early) {
                population.early += 1;
                early_queued += queued;
            }
            jobs.push((job, attempt));
        });
        jobs.order_by_number(|(job, _)| job.eligible);
        // Many jobs can become eligible within one second. Their ids then tell which came first.
        for tied in jobs.chunk_by_mut(|(a, _), (b, _)| a.eligible == b.eligible) {
            tied.order_by_key(|(job, attempt)| (attempt.submitted, attempt.job.sort_key(&runs.names), job.started));
        }
        let jobs = Vec::from_iter(jobs.into_iter().map(|(job, _)| job));

        let reach = Reach::of(&query.filter, data.summary.servers.len());
        // A job that took no time is never seen in use, and yet there was room for it.
        let most_cores = jobs.iter().map(|job| job.cores).fold(changes.most_in_use(), u32::max);
        let knows_partitions = query.filter.picks_partitions() && !data.partition_cores().is_empty();
        let known = |capacity: &Capacity| match (reach, capacity.basis) {
            (Reach::SharedPool, _) | (_, CapacityBasis::MostSeen) => false,
            (Reach::OwnPool, CapacityBasis::Stated) => knows_partitions,
            (Reach::OwnPool, CapacityBasis::Typed) | (Reach::Everything, _) => true,
        };
        let most_seen = Capacity { cores: most_cores, basis: CapacityBasis::MostSeen };
        Workload {
            population: Population {
                reach,
                jobs: jobs.len(),
                partitions: partitions.len(),
                clusters: clusters.len(),
                early_share: if all_queued > 0.0 { early_queued / all_queued } else { 0.0 },
                ..population
            },
            jobs,
            most_cores,
            today: data.capacity(query.capacity, &query.filter).filter(known).unwrap_or(most_seen),
            what_if: query.cores,
        }
    }
}

fn queued_job(runs: &Runs, attempt: &Attempt, started: Time) -> Option<QueuedJob> {
    let run_time = runs.run_time_so_far(attempt)?;
    let eligible = runs.eligible(attempt).map(|eligible| eligible.min(started));
    Some(QueuedJob {
        eligible: micros(eligible.unwrap_or(started) - Time::ZERO),
        started: micros(started - Time::ZERO),
        run_time: micros(run_time),
        limit: micros(limit(runs, attempt).unwrap_or(run_time)),
        cores: cores_of(runs, attempt)?,
        is_measured: eligible.is_some(),
    })
}

fn limit(runs: &Runs, attempt: &Attempt) -> Option<Span> {
    runs.measure(attempt, Measure::TimeLimit).filter(|&seconds| seconds > 0.0).map(Span::from_secs_f64)
}

/// It rounds, since a time that was read as a float can be a nanosecond short.
fn micros(span: Span) -> Micros {
    span.0.saturating_add(500) / 1_000
}
