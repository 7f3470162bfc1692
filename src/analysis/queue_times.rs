//! Queue time by partition and size, and how much of it passed while the cluster had no room for the job.

use foldhash::HashMap;
use serde::{Deserialize, Serialize};

use super::coverage::Capacity;
use super::data_set::DataSet;
use super::dates::Dates;
use super::filter::Filter;
use super::queue_needs::knows_room;
use super::room::{CoreChanges, cores_of};
use super::stats::Sample;
use crate::model::attribute::{Label, Measure};
use crate::model::classes::SizeClass;
use crate::model::{Attempt, Name, Span, Time, Window};
use crate::support::sorting::Sorting;

/// Of more groups than this, only those with the most queue time are listed.
const MAX_GROUPS: usize = 40;

/// Asks for the capacity that is in force.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct CapacityQuery {
    pub filter: Filter,
    /// The cores that the user has typed in.
    pub typed: Option<u32>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct QueueTimesQuery {
    pub filter: Filter,
    /// The cores of the cluster, if the user has typed them in.
    pub capacity: Option<u32>,
}

/// It is of the jobs that started, and that ran within the dates.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct QueueTimes {
    /// They are in the order of partition and size.
    pub groups: Vec<QueueGroup>,
    /// How many groups there are, listed or not.
    pub group_count: usize,
    pub overall: QueueFigures,
    pub capacity: Capacity,
    pub room_in: RoomIn,
    /// Set if some queue time lies before the export is complete. Whether there was room then is not known.
    pub judged_from: Option<Time>,
    /// Whether the files tell held time from queue time.
    pub knows_held: bool,
    /// How many jobs are left out, since their submission or their cores are not known.
    pub left_out: usize,
}

/// Where room for a job is looked for.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum RoomIn {
    Cluster,
    /// In its own partition, whose nodes are listed.
    OwnPartition,
    /// In the filter's partitions together, whose cores the user has typed in.
    ChosenPartitions,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct QueueGroup {
    /// It is empty for jobs that name none.
    pub partition: String,
    pub size: SizeClass,
    pub figures: QueueFigures,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct QueueFigures {
    pub jobs: usize,
    pub mean_held: Span,
    pub mean: Span,
    pub median: Span,
    pub p90: Span,
    /// The share of the queue time for which too few cores were free. It is `None` if there is none to judge.
    pub without_room: Option<f64>,
}

/// The sums are in seconds, since those of a million jobs can be more than a `Span` holds.
#[derive(Default)]
struct Tally {
    queued: Vec<Span>,
    queued_sum: f64,
    held_sum: f64,
    judged_sum: f64,
    without_room_sum: f64,
}

impl Tally {
    fn add(&mut self, other: &Tally) {
        self.queued.extend(&other.queued);
        self.queued_sum += other.queued_sum;
        self.held_sum += other.held_sum;
        self.judged_sum += other.judged_sum;
        self.without_room_sum += other.without_room_sum;
    }

    fn figures(self) -> Option<QueueFigures> {
        let jobs = self.queued.len();
        let sample = Sample::new(self.queued)?;
        Some(QueueFigures {
            jobs,
            mean_held: Span::from_secs_f64(self.held_sum / jobs as f64),
            mean: Span::from_secs_f64(self.queued_sum / jobs as f64),
            median: sample.median(),
            p90: sample.quantile(0.9),
            without_room: (self.judged_sum > 0.0).then(|| self.without_room_sum / self.judged_sum),
        })
    }
}

/// What ran on one pool of cores, and what waited for it.
#[derive(Default)]
struct Pool {
    changes: CoreChanges,
    /// Each wait with its cores, and beside it the place of its tally.
    waits: Vec<(Window, u32)>,
    places: Vec<usize>,
}

impl QueueTimes {
    /// It is `None` if no job that passes the filter has both a queue time and cores.
    pub(crate) fn of(data: &DataSet, query: &QueueTimesQuery) -> Option<QueueTimes> {
        let runs = &data.runs;
        let capacity = data.capacity(query.capacity, &query.filter)?;
        let chosen = query.filter.partitions(runs);
        let room_in = match query.capacity {
            Some(_) if chosen.is_some() => RoomIn::ChosenPartitions,
            None if !data.partition_cores().is_empty() => RoomIn::OwnPartition,
            _ => RoomIn::Cluster,
        };
        // A pool of cores is named by its partition, or else by the empty name.
        let pool_of = |attempt: &Attempt| {
            let partition = runs.attributes.label(attempt.attributes, Label::Partition);
            match room_in {
                RoomIn::Cluster => Some(Name::EMPTY),
                RoomIn::OwnPartition => Some(partition),
                RoomIn::ChosenPartitions => chosen.as_ref()?.contains(&partition).then_some(Name::EMPTY),
            }
        };
        let complete_from = data.coverage().complete_from;
        let knows_room = knows_room(runs, &query.filter);

        let mut places = HashMap::default();
        let mut tallies = Vec::new();
        let mut pools = HashMap::<Option<Name>, Pool>::default();
        let mut judged_from = None;
        let mut left_out = 0;
        Dates::of(runs, &query.filter).visit(runs, &query.filter, |_, attempt, ran| {
            let Some((queued, cores)) = runs.queued(attempt).zip(cores_of(runs, attempt)) else { return left_out += 1 };
            let key = (runs.attributes.label(attempt.attributes, Label::Partition), SizeClass::of(cores.into()));
            let place = *places.entry(key).or_insert_with(|| {
                tallies.push((key, Tally::default()));
                tallies.len() - 1
            });
            let (_, tally) = &mut tallies[place];
            tally.queued.push(queued);
            tally.queued_sum += queued.secs_f64();
            tally.held_sum += (attempt.wait().unwrap_or(queued) - queued).secs_f64();

            let judged = Window::new((ran.from - queued).max(complete_from.unwrap_or(Time::ZERO)), ran.from);
            if judged.length() < queued && knows_room {
                judged_from = complete_from;
            }
            if judged.length() > Span::ZERO && knows_room {
                tally.judged_sum += judged.length().secs_f64();
                let pool = pools.entry(pool_of(attempt)).or_default();
                pool.waits.push((judged, cores));
                pool.places.push(place);
            }
        });
        for attempt in runs.all_attempts() {
            if let Some(pool) = pools.get_mut(&pool_of(attempt)) {
                pool.changes.add_attempt(runs, attempt);
            }
        }
        for (name, Pool { changes, waits, places }) in pools {
            let own_cores =
                name.filter(|_| room_in == RoomIn::OwnPartition).and_then(|name| data.partition_cores().get(&name));
            let without_room = changes.time_without_room(own_cores.copied().unwrap_or(capacity.cores), &waits);
            for (place, time) in places.into_iter().zip(without_room) {
                tallies[place].1.without_room_sum += time.secs_f64();
            }
        }

        let mut overall = Tally::default();
        tallies.iter().for_each(|(_, tally)| overall.add(tally));
        let group_count = tallies.len();
        tallies.order_by(|(_, a), (_, b)| b.queued_sum.total_cmp(&a.queued_sum));
        let listed = tallies.into_iter().take(MAX_GROUPS).filter_map(|((partition, size), tally)| {
            Some(QueueGroup { partition: runs.names.get(partition).to_owned(), size, figures: tally.figures()? })
        });
        let mut groups = Vec::from_iter(listed);
        groups.order_by(|a, b| (&a.partition, a.size).cmp(&(&b.partition, b.size)));
        let knows_held = runs.attributes.has(Measure::Held);
        Some(QueueTimes {
            groups,
            group_count,
            overall: overall.figures()?,
            capacity,
            room_in,
            judged_from,
            knows_held,
            left_out,
        })
    }
}
