//! How late each family finished, day by day.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

use super::tally::{FamilyDay, Tally};
use crate::analysis::filter::Filter;
use crate::analysis::history::dates;
use crate::analysis::judge::Judge;
use crate::model::{Cycle, Day, Runs, Span, Zone};
use crate::support::sorting::Sorting;
use crate::support::text::in_counting_order;

const MAX_FAMILIES: usize = 24;
const MAX_DAYS: usize = 62;
/// A row's name has at most this many parts of a path.
const MAX_DEPTH: usize = 7;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Calendar {
    pub days: Vec<Day>,
    /// How many days before those are left out.
    pub earlier_days: usize,
    /// If there are too many, these are the ones with the most trouble.
    pub families: Vec<Family>,
    pub total_families: usize,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Family {
    pub name: String,
    /// There is an entry for each of the calendar's days, which is `None` if nothing in the family ran.
    pub days: Vec<Option<FamilyDay>>,
}

impl Calendar {
    /// It is `None` if no task has a usual end yet.
    pub(super) fn of(judge: Judge, tasks: &[usize], filter: &Filter, zone: Zone) -> Option<Calendar> {
        let runs = judge.runs;
        let (from, to) = dates(runs, filter);
        let mut days = Vec::from_iter(from.until(to));
        let has_usual_end = |&task: &usize| judge.usual_times(task).is_some_and(|usual| usual.overall.is_settled());
        if days.is_empty() || !tasks.iter().any(has_usual_end) {
            return None;
        }
        let earlier_days = days.len().saturating_sub(MAX_DAYS);
        days.drain(..earlier_days);

        let mut rows = Vec::from_iter(tally_families(judge, tasks, &days));
        let total_families = rows.len();
        rows.order_by_cached_key(|(_, tallies)| Reverse(tallies.iter().map(Tally::trouble).sum::<Span>()));
        rows.truncate(MAX_FAMILIES);
        rows.order_by(|(a, _), (b, _)| in_counting_order(a, b));
        let family = |(name, tallies): (&str, Vec<Tally>)| Family {
            name: name.to_owned(),
            days: tallies.iter().map(|tally| tally.to_family_day(runs, zone)).collect(),
        };
        Some(Calendar { days, earlier_days, families: rows.into_iter().map(family).collect(), total_families })
    }
}

/// Gives each family, by name, a tally for each of `days`, which follow one another.
///
/// Each innermost family is tallied by itself and cycle by cycle, because a day's last end would hide a delay in an
/// earlier part of it.
fn tally_families<'a>(judge: Judge<'a>, tasks: &[usize], days: &[Day]) -> BTreeMap<&'a str, Vec<Tally>> {
    let runs = judge.runs;
    let depth = best_depth(runs, tasks);
    let first_day = days[0];
    let end = first_day.plus(days.len() as i32);

    let mut innermost = BTreeMap::<(&str, &str), Vec<CyclesOfDay>>::new();
    for &task in tasks {
        let names = (family_name(runs, task, depth), family_name(runs, task, usize::MAX));
        let row = innermost.entry(names).or_insert_with(|| vec![CyclesOfDay::default(); days.len()]);
        for run in runs.runs_between(&runs.tasks()[task], Some(first_day), Some(end)) {
            row[run.cycle.day().since(first_day) as usize].tally(run.cycle).add_run(judge, task, run);
        }
        for gap in judge.gaps(task) {
            for day in gap.first.day().max(first_day).until(gap.last.day().plus(1).min(end)) {
                if judge.schedule(task).is_some_and(|schedule| schedule.weekdays[day.weekday()]) {
                    let cycle = gap.first.max(day.into());
                    row[day.since(first_day) as usize].tally(cycle).add_missed(task, cycle);
                }
            }
        }
    }
    let mut families = BTreeMap::<&str, Vec<Tally>>::new();
    for ((name, _), inner_row) in innermost {
        let row = families.entry(name).or_insert_with(|| vec![Tally::default(); days.len()]);
        for (tally, CyclesOfDay(cycles)) in row.iter_mut().zip(inner_row) {
            cycles.into_iter().for_each(|(_, part)| tally.add_part(part));
        }
    }
    families
}

/// One family's tally for each cycle of a day, in order.
#[derive(Clone, Default)]
struct CyclesOfDay(SmallVec<[(Cycle, Tally); 1]>);

impl CyclesOfDay {
    fn tally(&mut self, cycle: Cycle) -> &mut Tally {
        let place = self.0.binary_search_by_key(&cycle, |&(cycle, _)| cycle).unwrap_or_else(|place| {
            self.0.insert(place, (cycle, Tally::default()));
            place
        });
        &mut self.0[place].1
    }
}

/// The greatest depth that gives the most families that still fit. It is 1 if even the suites are too many.
fn best_depth(runs: &Runs, tasks: &[usize]) -> usize {
    // Tasks are in order of path, so those of one family stand together.
    let families_at = |depth: usize| {
        let families = tasks.chunk_by(|&a, &b| family_name(runs, a, depth) == family_name(runs, b, depth));
        families.take(MAX_FAMILIES + 1).count()
    };
    let counts = (1..=MAX_DEPTH).map(|depth| (depth, families_at(depth)));
    let fitting = counts.filter(|&(_, families)| families <= MAX_FAMILIES);
    fitting.max_by_key(|&(_, families)| families).map_or(1, |(depth, _)| depth)
}

/// The task's path up to this depth, but without its own name. A task with no family or group stands for itself.
fn family_name(runs: &Runs, task: usize, depth: usize) -> &str {
    let task = &runs.tasks()[task];
    let path = runs.path(task);
    let group = runs.names.get(task.group);
    match path.strip_prefix('/') {
        Some(path) => memchr::memchr_iter(b'/', path.as_bytes()).take(depth).last().map_or(path, |end| &path[..end]),
        None if group.is_empty() => path,
        None => group,
    }
}
