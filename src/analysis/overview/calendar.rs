//! How late each family finished, day by day.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::analysis::filter::Filter;
use crate::analysis::history::calendar;
use crate::analysis::keys::TaskKey;
use crate::model::{Day, Run, Runs, Span, Usual, Zone};
use crate::support::sorting::Sorting;
use crate::support::text::in_counting_order;

/// A family that finishes less than this after its usual end is on time.
pub const LATE_FROM: Span = Span::seconds(10 * 60);
const MAX_FAMILIES: usize = 24;
const MAX_DAYS: usize = 62;
/// A row's name has at most this many parts of a path.
const MAX_DEPTH: usize = 7;
/// When the families with the most trouble are chosen, a run that never completed weighs as much as this delay.
const WEIGHT_OF_FAILURE: Span = Span::HOUR;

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

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct FamilyDay {
    /// The finish of the innermost family that did worst.
    pub finish: Option<Finish>,
    pub never_completed: usize,
    pub still_open: usize,
    /// The task of that innermost family that failed, or else ended last.
    pub worst_task: TaskKey,
}

/// The last end of some tasks, and the last of their usual ends. Both count from the cycle's midnight.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Finish {
    pub actual: Span,
    pub usual: Span,
}

impl Finish {
    fn delay(self) -> Span {
        self.actual - self.usual
    }
}

impl FamilyDay {
    /// It is below zero if the family finished early, and zero if nothing in it completed.
    pub fn delay(&self) -> Span {
        self.finish.map_or(Span::ZERO, Finish::delay)
    }
}

impl Calendar {
    /// It is `None` if no task has a usual end yet.
    pub(super) fn of(
        runs: &Runs,
        tasks: &[usize],
        usual: &[Option<Usual>],
        filter: &Filter,
        zone: Zone,
    ) -> Option<Calendar> {
        let mut days = Vec::from_iter(calendar(runs.first_and_last_cycle()?, filter));
        let has_usual_end = |&task: &usize| usual[task].is_some_and(|usual| usual.is_settled());
        if days.is_empty() || !tasks.iter().any(has_usual_end) {
            return None;
        }
        let earlier_days = days.len().saturating_sub(MAX_DAYS);
        days.drain(..earlier_days);

        let mut rows = Vec::from_iter(tally_families(runs, tasks, usual, &days, zone));
        let total_families = rows.len();
        rows.order_by_cached_key(|(_, tallies)| Reverse(tallies.iter().map(Tally::trouble).sum::<Span>()));
        rows.truncate(MAX_FAMILIES);
        rows.order_by(|(a, _), (b, _)| in_counting_order(a, b));
        let family = |(name, tallies): (&str, Vec<Tally>)| Family {
            name: name.to_owned(),
            days: tallies.iter().map(|tally| tally.to_family_day(runs)).collect(),
        };
        Some(Calendar { days, earlier_days, families: rows.into_iter().map(family).collect(), total_families })
    }
}

/// Gives each family, by name, a tally for each of `days`, which follow one another.
///
/// Each innermost family is tallied by itself, because a family's last end would hide a delay in an earlier part of it.
fn tally_families<'a>(
    runs: &'a Runs,
    tasks: &[usize],
    usual: &[Option<Usual>],
    days: &[Day],
    zone: Zone,
) -> BTreeMap<&'a str, Vec<Tally>> {
    let depth = best_depth(runs, tasks);
    let first_day = days[0];
    let end = first_day.plus(days.len() as i32);
    let empty_row = || vec![Tally::default(); days.len()];

    let mut innermost = BTreeMap::<(&str, &str), Vec<Tally>>::new();
    for &task in tasks {
        let names = (family_name(runs, task, depth), family_name(runs, task, usize::MAX));
        let row = innermost.entry(names).or_insert_with(empty_row);
        for run in runs.runs_between(&runs.tasks()[task], Some(first_day), Some(end)) {
            row[run.cycle.since(first_day) as usize].add_run(runs, task, run, usual[task].as_ref(), zone);
        }
    }
    let mut families = BTreeMap::<&str, Vec<Tally>>::new();
    for ((name, _), inner_row) in innermost {
        for (tally, inner) in families.entry(name).or_insert_with(empty_row).iter_mut().zip(inner_row) {
            tally.add_subfamily(inner);
        }
    }
    families
}

/// The shallowest depth that gives the most families that still fit. It is 1 if even the suites are too many.
fn best_depth(runs: &Runs, tasks: &[usize]) -> usize {
    // Tasks are in order of path, so those of one family stand together.
    let families_at = |depth: usize| {
        let families = tasks.chunk_by(|&a, &b| family_name(runs, a, depth) == family_name(runs, b, depth));
        families.take(MAX_FAMILIES + 1).count()
    };
    let counts = (1..=MAX_DEPTH).map(|depth| (depth, families_at(depth)));
    let fitting = counts.filter(|&(_, families)| families <= MAX_FAMILIES);
    fitting.min_by_key(|&(_, families)| Reverse(families)).map_or(1, |(depth, _)| depth)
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

/// A [`FamilyDay`] while it is being added up.
#[derive(Clone, Copy, Default)]
struct Tally {
    last_end: Option<Span>,
    last_usual_end: Option<Span>,
    never_completed: usize,
    still_open: usize,
    worst: Option<RankedTask>,
}

/// The fields are in the order in which they decide, so the worse of two tasks is the greater.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct RankedTask {
    has_failed: bool,
    end: Option<Span>,
    task: usize,
}

impl Tally {
    #[inline(never)]
    fn add_run(&mut self, runs: &Runs, task: usize, run: &Run, usual: Option<&Usual>, zone: Zone) {
        let mut ranked = RankedTask { has_failed: false, end: None, task };
        if let Some(completion) = runs.first_completion(run) {
            // An end counts only if there is a usual one to hold it against.
            if let Some((ended, usual)) = completion.ended.zip(usual) {
                ranked.end = Some(zone.clock(run.cycle, ended));
                self.last_end = self.last_end.max(ranked.end);
                self.last_usual_end = self.last_usual_end.max(Some(usual.end));
            }
        } else if let Some(last) = runs.attempts(run).last() {
            ranked.has_failed = last.outcome.is_bad();
            self.never_completed += usize::from(ranked.has_failed);
            self.still_open += usize::from(last.outcome.is_open());
        }
        self.worst = self.worst.max(Some(ranked));
    }

    /// Adds up the counts, and keeps the finish and the task of whichever did worse.
    fn add_subfamily(&mut self, other: Tally) {
        let badness =
            |tally: &Tally| (tally.never_completed > 0, tally.finish().map(Finish::delay), tally.worst.is_some());
        let worse = if badness(&other) > badness(self) { other } else { *self };
        let never_completed = self.never_completed + other.never_completed;
        let still_open = self.still_open + other.still_open;
        *self = Tally { never_completed, still_open, ..worse };
    }

    fn finish(&self) -> Option<Finish> {
        Some(Finish { actual: self.last_end?, usual: self.last_usual_end? })
    }

    /// How much this day speaks for showing its family, when not all families fit.
    fn trouble(&self) -> Span {
        let overdue = self.finish().map_or(Span::ZERO, |finish| (finish.delay() - LATE_FROM).max(Span::ZERO));
        WEIGHT_OF_FAILURE.scaled(self.never_completed as f64) + overdue
    }

    fn to_family_day(self, runs: &Runs) -> Option<FamilyDay> {
        Some(FamilyDay {
            worst_task: TaskKey::of(runs, &runs.tasks()[self.worst?.task]),
            finish: self.finish(),
            never_completed: self.never_completed,
            still_open: self.still_open,
        })
    }
}
