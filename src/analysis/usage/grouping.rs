//! Puts jobs into groups by the values of some dimensions. A job on several nodes or days is in several groups.

use std::cell::{OnceCell, RefCell};
use std::cmp::Ordering;

use foldhash::HashMap;

use super::figures::{Figures, Metric};
use super::jobs::{Job, Jobs};
use super::values::{Portion, Value, Values};
use crate::analysis::error::QueryError;
use crate::analysis::order::Order;
use crate::model::{Dimension, Runs, Span};
use crate::support::sorting::{Groups, Sorting};
use crate::support::text::in_counting_order;

/// A job is a member of each of its groups. More memberships than this, beyond one for each job, are refused.
const MAX_FURTHER_MEMBERS: usize = 20_000_000;
/// So are more groups than this, beyond one for each job.
const MAX_FURTHER_GROUPS: usize = 1_000_000;

/// One job in one group.
#[derive(Clone, Copy)]
pub struct Member {
    pub job: u32,
    pub group: u32,
}

/// The groups of the first dimension, or those into which a further one splits the groups before it.
struct Level<'a> {
    values: Values<'a>,
    numbering: Numbering,
}

/// Groups are numbered as they come up.
#[derive(Default)]
struct Numbering {
    /// Each group's number in the level before, and its own value.
    groups: Vec<(u32, Value)>,
    numbers: HashMap<(u32, Value), u32>,
}

impl Numbering {
    #[inline]
    fn number(&mut self, parent: u32, value: Value) -> u32 {
        *self.numbers.entry((parent, value)).or_insert_with(|| {
            self.groups.push((parent, value));
            self.groups.len() as u32 - 1
        })
    }
}

/// Visits each group that this portion of the job falls into.
fn split(
    levels: &mut [Level],
    jobs: &Jobs,
    job: &Job,
    (parent, portion): (u32, Portion),
    visit: &mut impl FnMut(u32, Portion),
) {
    let Some((Level { values, numbering }, further)) = levels.split_first_mut() else { return visit(parent, portion) };
    values.split(job, portion, |value, portion| {
        if portion.window == job.ran || jobs.dates.parts_of(portion.window).next().is_some() {
            split(further, jobs, job, (numbering.number(parent, value), portion), visit);
        }
    });
}

pub struct Grouping<'a> {
    pub jobs: &'a Jobs,
    levels: Vec<Level<'a>>,
    /// They have no quantiles yet.
    figures: Vec<Figures>,
    /// They are in the order of the jobs.
    pub members: Vec<Member>,
    /// Each group's places among the members.
    places: OnceCell<Groups>,
    /// Each group's queue times. Gathering them in the one pass is far quicker than a walk through the jobs for each.
    queued: RefCell<Vec<Vec<f64>>>,
}

impl<'a> Grouping<'a> {
    /// With no dimensions, there is one group of all the jobs.
    pub fn of(runs: &'a Runs, jobs: &'a Jobs, dimensions: &'a [Dimension]) -> Result<Grouping<'a>, QueryError> {
        if jobs.asks_for_nodes() {
            // Without their lists, the jobs' shares are not known.
            jobs.node_lists(runs)?;
        }
        let level =
            |dimension| Ok(Level { values: Values::new(runs, jobs, dimension)?, numbering: Numbering::default() });
        let mut levels = dimensions.iter().map(level).collect::<Result<Vec<_>, QueryError>>()?;
        let mut figures = vec![Figures::default(); usize::from(dimensions.is_empty())];
        let mut queued = vec![Vec::new(); figures.len()];
        let mut members = Vec::with_capacity(jobs.all.len());
        for (index, job) in jobs.all.iter().enumerate() {
            let whole = Portion { window: job.ran, share: 1.0 };
            split(&mut levels, jobs, job, (0, whole), &mut |group, Portion { window, share }| {
                if group as usize == figures.len() {
                    figures.push(Figures::default());
                    queued.push(Vec::new());
                }
                let within_dates = || jobs.dates.parts_of(window).map(|part| part.length()).sum::<Span>();
                let seconds = if window == job.ran { job.counted_time } else { job.run_time_in(within_dates()) };
                figures[group as usize].add(job, seconds, share);
                queued[group as usize].extend(job.queued.get());
                members.push(Member { job: index as u32, group });
            });
            if figures.len() > jobs.all.len() + MAX_FURTHER_GROUPS {
                return Err(QueryError::too_many_groups(MAX_FURTHER_GROUPS));
            }
            if members.len() > index + MAX_FURTHER_MEMBERS {
                return Err(QueryError::too_many_members(MAX_FURTHER_MEMBERS));
            }
        }
        Ok(Grouping { jobs, levels, figures, members, places: OnceCell::new(), queued: RefCell::new(queued) })
    }

    pub fn count(&self) -> usize {
        self.figures.len()
    }

    pub fn jobs_in(&self, group: usize) -> impl Iterator<Item = &'a Job> + Clone {
        let places = self.places.get_or_init(|| Groups::of(&self.members, |member| member.group as usize));
        places.get(group).iter().map(|&place| &self.jobs.all[self.members[place as usize].job as usize])
    }

    /// The group's figures but for the quantiles.
    pub fn sums(&self, group: usize) -> &Figures {
        &self.figures[group]
    }

    pub fn figures(&self, group: usize) -> Figures {
        self.figures[group].with_quantiles(&mut self.queued.borrow_mut()[group])
    }

    /// The group's value in each dimension.
    fn values(&self, group: usize) -> Vec<Value> {
        let mut values = vec![0; self.levels.len()];
        let mut group = group as u32;
        for (value, level) in values.iter_mut().zip(&self.levels).rev() {
            (group, *value) = level.numbering.groups[group as usize];
        }
        values
    }

    /// The group's key in each dimension.
    pub fn keys(&self, group: usize) -> Vec<String> {
        self.levels.iter().zip(self.values(group)).map(|(level, value)| level.values.key(value)).collect()
    }

    fn by_keys(&self, a: usize, b: usize) -> Ordering {
        let pairs = self.levels.iter().zip(self.values(a).into_iter().zip(self.values(b)));
        let mut orderings =
            pairs.map(
                |(Level { values, .. }, (a, b))| {
                    if values.is_numbered() { a.cmp(&b) } else { in_counting_order(&values.key(a), &values.key(b)) }
                },
            );
        orderings.find(|ordering| ordering.is_ne()).unwrap_or(Ordering::Equal)
    }

    /// The metric of each group.
    pub fn column(&self, metric: Metric) -> Vec<Option<f64>> {
        let value = |group| {
            if metric.is_quantile() { self.figures(group).get(metric) } else { self.figures[group].get(metric) }
        };
        (0..self.count()).map(value).collect()
    }

    /// The first `most` groups, by a metric's key or else by their own keys.
    pub fn first(&self, order: &Order, most: usize) -> Vec<usize> {
        match order.column.parse() {
            Ok(metric) => self.ranked(&self.column(metric), order.reversed, most),
            Err(()) => self.first_by(most, |a, b| if order.reversed { self.by_keys(b, a) } else { self.by_keys(a, b) }),
        }
    }

    /// The `most` groups with the largest values, or with the smallest. Those with no value come last either way.
    pub fn ranked(&self, values: &[Option<f64>], ascending: bool, most: usize) -> Vec<usize> {
        let rank = |group: usize| values[group].map_or(f64::INFINITY, |value| if ascending { value } else { -value });
        let run_hours = |group: usize| self.figures[group].get(Metric::RunHours).unwrap_or_default();
        self.first_by(most, |a, b| {
            rank(a)
                .total_cmp(&rank(b))
                .then_with(|| run_hours(b).total_cmp(&run_hours(a)))
                .then_with(|| self.by_keys(a, b))
        })
    }

    fn first_by(&self, most: usize, compare: impl Fn(usize, usize) -> Ordering) -> Vec<usize> {
        let compare: &dyn Fn(usize, usize) -> Ordering = &compare;
        let mut groups = Vec::from_iter(0..self.count());
        if most < groups.len() {
            groups.select_nth_unstable_by(most, |&a, &b| compare(a, b));
            groups.truncate(most);
        }
        groups.order_by(|&a, &b| compare(a, b));
        groups
    }
}
