//! Where the run time goes, for a log that names no resource.

use chrono::Timelike;
use foldhash::HashMap;
use serde::{Deserialize, Serialize};

use super::period::Period;
use super::timed::TimedAttempts;
use crate::analysis::lane::{LANES, Lane, LaneName};
use crate::model::{Coverage, Runs, Span, Task, Time, Window, Zone};
use crate::support::sorting::Sorting;

pub const HOURS_PER_DAY: usize = 24;

/// The run time by suite, by family and by the hour of the day. All of its loads are in seconds.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Breakdown {
    pub period: Period,
    pub attempts: usize,
    /// How many attempts are left out, because they lack a start or an end.
    pub untimed: usize,
    pub total_seconds: f64,
    /// Whether tasks have paths. If not, `suites` holds their groups and `families` the tasks themselves.
    pub has_paths: bool,
    pub from_ecflow: bool,
    pub suites: Ranking,
    pub families: Ranking,
    /// The run time in each hour of the display zone's clock.
    pub hours: [f64; HOURS_PER_DAY],
}

/// The suites or the families with the most run time.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Ranking {
    /// A bar for each of the first few, from the busiest down.
    pub busiest: Vec<Lane>,
    /// How many there are in all.
    pub total: usize,
}

/// What some attempts add up to.
#[derive(Clone, Copy, Default)]
struct Sum {
    seconds: f64,
    attempts: usize,
}

impl Sum {
    fn add(&mut self, other: Sum) {
        self.seconds += other.seconds;
        self.attempts += other.attempts;
    }
}

/// A sum for each suite or family by its name. The key is `None` for the tasks that are in no group.
type Sums<'a> = HashMap<Option<&'a str>, Sum>;

impl Breakdown {
    /// The attempts must come task by task.
    pub(super) fn of(runs: &Runs, timed: &TimedAttempts, coverage: Coverage, zone: Zone) -> Breakdown {
        let (by_suite, by_family) = sums(runs, timed);
        let hours = by_hour(timed, zone);
        Breakdown {
            period: Period::of(runs, timed, coverage),
            attempts: by_family.values().map(|sum| sum.attempts).sum(),
            untimed: timed.untimed,
            total_seconds: hours.iter().sum(),
            has_paths: timed.in_window().any(|(attempt, _)| runs.path(attempt.task).starts_with('/')),
            from_ecflow: timed.in_window().any(|(attempt, _)| runs.is_from_ecflow(attempt.task)),
            suites: Ranking::of(by_suite, LANES),
            families: Ranking::of(by_family, LANES),
            hours,
        }
    }

    /// The earliest hour wins a tie.
    pub fn busiest_hour(&self) -> usize {
        (0..HOURS_PER_DAY).rev().max_by(|&a, &b| self.hours[a].total_cmp(&self.hours[b])).unwrap_or(0)
    }

    /// How many attempts ran at once, on average.
    pub fn mean_running(&self) -> f64 {
        self.total_seconds / self.period.length.max(Span(1)).secs_f64()
    }
}

/// The sums by suite, and those by family.
fn sums<'a>(runs: &'a Runs, timed: &TimedAttempts) -> (Sums<'a>, Sums<'a>) {
    let mut by_suite = Sums::default();
    let mut by_family = Sums::default();
    for of_task in timed.all.chunk_by(|a, b| std::ptr::eq(a.task, b.task)) {
        let mut sum = Sum::default();
        for part in of_task.iter().filter_map(|attempt| timed.part_of(attempt)) {
            sum.add(Sum { seconds: timed.length_of(part).secs_f64(), attempts: 1 });
        }
        if sum.attempts > 0 {
            let (suite, family) = suite_and_family(runs, of_task[0].task);
            by_suite.entry(suite).or_default().add(sum);
            by_family.entry(Some(family)).or_default().add(sum);
        }
    }
    (by_suite, by_family)
}

/// "/s" and "/s/a/b" for the task "/s/a/b/t". A task with no path gives its group, if any, and its own name.
fn suite_and_family<'a>(runs: &'a Runs, task: &Task) -> (Option<&'a str>, &'a str) {
    let path = runs.path(task);
    let inner_slashes = path.strip_prefix('/').and_then(|below| below.find('/').zip(below.rfind('/')));
    match inner_slashes {
        // Both offsets count from the second character, so these slices end just before their slash.
        Some((first, last)) => (Some(&path[..=first]), &path[..=last]),
        None => (Some(runs.names.get(task.group)).filter(|group| !group.is_empty()), path),
    }
}

impl Ranking {
    /// Lists all of the families. The attempts must come task by task.
    pub(crate) fn of_all_families(runs: &Runs, timed: &TimedAttempts) -> Ranking {
        let (_, by_family) = sums(runs, timed);
        Ranking::of(by_family, usize::MAX)
    }

    fn of(sums: Sums, most_listed: usize) -> Ranking {
        let mut sums = Vec::from_iter(sums);
        sums.order_by(|(a_name, a), (b_name, b)| b.seconds.total_cmp(&a.seconds).then(a_name.cmp(b_name)));
        let bar = |(name, sum): &(Option<&str>, Sum)| {
            let name = name.map_or(LaneName::Ungrouped, |name| LaneName::Plain(name.to_owned()));
            Lane::bar(name, sum.seconds, sum.attempts)
        };
        Ranking { busiest: sums.iter().take(most_listed).map(bar).collect(), total: sums.len() }
    }
}

/// What the starts and ends within one hour change.
#[derive(Clone, Default)]
struct HourChange {
    /// The starts minus the ends.
    running: i128,
    /// What to add to the run time that the hour would have, if as many ran throughout as at its end.
    nanos: i128,
}

/// The run time in each hour of the day.
///
/// An attempt is noted only in the hours of its start and its end, and a running count covers the hours between. A long
/// attempt so costs no more than a short one.
fn by_hour(timed: &TimedAttempts, zone: Zone) -> [f64; HOURS_PER_DAY] {
    let edges = hour_edges(timed.window, zone);
    let mut changes = vec![HourChange::default(); edges.len()];
    let parts = timed.in_window().flat_map(|(_, part)| timed.counted(part));
    parts.for_each(|part| note_start_and_end(&mut changes, &edges, part));

    let mut hours = [0.0; HOURS_PER_DAY];
    let mut running = 0;
    for (change, bounds) in changes.iter().zip(edges.windows(2)) {
        let hour = Window::new(bounds[0], bounds[1]);
        running += change.running;
        let nanos = change.nanos + running * i128::from(hour.length().0);
        hours[zone.wall(hour.from).hour() as usize] += nanos as f64 / 1e9;
    }
    hours
}

/// The window's start, and then each full hour on the zone's clock until the window is covered.
fn hour_edges(window: Window, zone: Zone) -> Vec<Time> {
    let into_hour = |time: Time| Span(zone.clock(zone.day_of(time), time).0.rem_euclid(Span::HOUR.0));
    let next_edge = |&edge: &Time| (edge < window.to).then(|| edge + (Span::HOUR - into_hour(edge)));
    std::iter::successors(Some(window.from), next_edge).collect()
}

#[inline(never)]
fn note_start_and_end(changes: &mut [HourChange], edges: &[Time], part: Window) {
    for (time, step) in [(part.from, 1), (part.to, -1)] {
        // No two edges are more than an hour apart, and few are less, so the search can start close by.
        let earliest = ((time - edges[0]).0 / Span::HOUR.0) as usize;
        let hour = earliest + edges[earliest + 1..].iter().take_while(|&&edge| edge <= time).count();
        changes[hour].nanos -= i128::from(step * (time - edges[hour]).0);
        changes[hour].running += i128::from(step);
    }
}
