//! One cycle or period against another, or against the usual.

use std::cmp::Reverse;
use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use super::filter::Filter;
use super::judge::{Absence, Judge};
use super::keys::TaskKey;
use super::stats::{run_times, shown_offset, shown_time, usual_shown_time};
use crate::analysis::error::QueryError;
use crate::model::{Cycle, Day, Run, Runs, Span, Task, Usual, Zone};
use crate::support::sorting::Sorting;

pub const CHANGES_PER_PAGE: usize = 40;
/// How many of the tasks that ran on only one side are named.
const MAX_NAMED: usize = 50;
/// A start counts as later or earlier once it has moved by this much.
const MIN_START_CHANGE: Span = Span::seconds(300);
/// A run time counts as longer or shorter once it has changed by this much, and by this share of what it was.
const MIN_RUN_TIME_CHANGE: Span = Span::MINUTE;
const MIN_RUN_TIME_SHARE: f64 = 0.2;

/// One cycle, written `2026-10-25` or `2026-10-25T06:00Z`, or several, written `2026-10-01..2026-10-14` with both ends
/// included. A date stands for all the cycles on it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Period {
    #[doc(hidden)]
    pub first: Cycle,
    #[doc(hidden)]
    pub last: Cycle,
}

impl From<Day> for Period {
    fn from(day: Day) -> Period {
        Cycle::from(day).into()
    }
}

impl From<Cycle> for Period {
    fn from(cycle: Cycle) -> Period {
        Period { first: cycle, last: cycle }
    }
}

impl FromStr for Period {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Period, Self::Err> {
        let (first, last) = text.split_once("..").unwrap_or((text, text));
        let period = first.parse().ok().zip(last.parse().ok()).map(|(first, last)| Period { first, last });
        period
            .filter(|period| !period.first.is_after(period.last))
            .ok_or("expected a date such as 2026-10-25, an instant such as 2026-10-25T06:00Z, or a period such as 2026-10-01..2026-10-14")
    }
}

impl fmt::Display for Period {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        if self.first == self.last { self.first.fmt(f) } else { write!(f, "{}..{}", self.first, self.last) }
    }
}

impl Period {
    pub(crate) fn runs<'a>(self, runs: &'a Runs, task: &Task) -> &'a [Run] {
        runs.runs_within(task, self.first, self.last)
    }

    pub(crate) fn includes(self, cycle: Cycle) -> bool {
        !cycle.is_before(self.first) && !cycle.is_after(self.last)
    }
}

/// What to compare with what.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct CompareOptions {
    /// The default is the latest cycle.
    pub cycle: Option<Period>,
    /// The default is the usual, over all cycles.
    pub against: Option<Period>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct CompareQuery {
    /// The filter's dates are ignored, since the options say which cycles to compare.
    pub filter: Filter,
    pub zone: Zone,
    pub options: CompareOptions,
    pub page: usize,
}

/// How a task ran on one of the two sides.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Side {
    /// Counted from the cycle's instant, or from its date's midnight. Only a task with cycles has one.
    pub start: Option<Span>,
    pub run_time: Option<Span>,
}

impl Side {
    /// The usual start and the median run time of some of a task's runs. `None` if there are none.
    fn of(runs: &Runs, task: &Task, side_runs: &[&Run], zone: Zone) -> Option<Side> {
        let first = side_runs.first()?;
        let usual_start =
            usual_shown_time(runs, side_runs.iter().copied(), task.rhythm, zone, |attempt| attempt.started);
        // A task that never completed still has a start to compare.
        let start = usual_start.or(runs.first_start(first).map(|start| shown_time(first.cycle, start, zone)));
        let run_time = run_times(runs, side_runs.iter().copied()).map(|times| times.median());
        Some(Side { start: start.filter(|_| task.is_cyclic()), run_time })
    }
}

/// One task on both sides. A side is `None` if the task did not run there.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Change {
    pub task: TaskKey,
    pub own: Option<Side>,
    pub against: Option<Side>,
}

/// On which sides a task ran.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Presence {
    Both,
    Came,
    Went,
}

impl Presence {
    /// Its name in output.
    pub fn key(self) -> &'static str {
        match self {
            Presence::Both => "both",
            Presence::Came => "came",
            Presence::Went => "went",
        }
    }
}

impl Change {
    /// How much later it started.
    pub fn start(&self) -> Option<Span> {
        Some(self.own?.start? - self.against?.start?)
    }

    /// How much longer it ran.
    pub fn run_time(&self) -> Option<Span> {
        Some(self.own?.run_time? - self.against?.run_time?)
    }

    pub fn presence(&self) -> Presence {
        match (self.own, self.against) {
            (Some(_), Some(_)) => Presence::Both,
            (Some(_), None) => Presence::Came,
            (None, _) => Presence::Went,
        }
    }

    fn notable_start(&self) -> Option<Span> {
        self.start().filter(|by| by.abs() >= MIN_START_CHANGE)
    }

    fn notable_run_time(&self) -> Option<Span> {
        let least = self.against?.run_time?.scaled(MIN_RUN_TIME_SHARE).max(MIN_RUN_TIME_CHANGE);
        self.run_time().filter(|by| by.abs() >= least)
    }
}

/// The period that is compared, and its changes: the largest first, and the tasks that came or went last.
pub(crate) fn changes(judge: Judge, query: &CompareQuery) -> Result<(Period, Vec<Change>), QueryError> {
    let runs = judge.runs;
    let CompareQuery { filter, zone, options, .. } = query;
    let loaded = runs.first_and_last_cycle().ok_or_else(QueryError::no_log)?;
    let period = options.cycle.unwrap_or(loaded.1.into());
    let tasks = filter.named_tasks(runs);
    for side in [Some(period), options.against].into_iter().flatten() {
        check_side(runs, &tasks, side, loaded)?;
    }

    let change = |index: usize| {
        let task = &runs.tasks()[index];
        let runs_in = |period: Period| Vec::from_iter(filter.of_wanted_groups(runs, task, period.runs(runs, task)));
        let own_runs = runs_in(period);
        let own = Side::of(runs, task, &own_runs, *zone);
        let against = match options.against {
            Some(against) => Side::of(runs, task, &runs_in(against), *zone),
            None => usual_side(judge, index, period, &own_runs, *zone),
        };
        let passes =
            !filter.narrows_attempts() || own_runs.iter().any(|run| filter.admits_any(runs, runs.attempts(run)));
        (passes && own.or(against).is_some()).then(|| Change { task: TaskKey::of(runs, task), own, against })
    };
    let mut changes = Vec::from_iter(tasks.into_iter().filter_map(change));
    changes.order_by_cached_key(|change| {
        let size = change.start().map(Span::abs).max(change.run_time().map(Span::abs));
        Reverse((change.presence() == Presence::Both, size))
    });
    Ok((period, changes))
}

/// Refuses a side of which the data cannot tell.
fn check_side(runs: &Runs, tasks: &[usize], side: Period, loaded: (Day, Day)) -> Result<(), QueryError> {
    let is_left_out = |&task: &usize| runs.tasks()[task].left_out().any_within(side.first, side.last);
    if tasks.iter().any(is_left_out) {
        Err(QueryError::left_out_of_extract(side.first.day(), side.last.day()))
    } else if runs.full_data.is_none() && runs.tasks().iter().all(|task| side.runs(runs, task).is_empty()) {
        Err(QueryError::nothing_ran((side.first.day(), side.last.day()), loaded))
    } else {
        Ok(())
    }
}

/// How a task usually runs, given that `own_runs` are its runs in the period that is compared with this.
fn usual_side(judge: Judge, index: usize, period: Period, own_runs: &[&Run], zone: Zone) -> Option<Side> {
    let runs = judge.runs;
    let task = &runs.tasks()[index];
    let all_runs = runs.runs_of(task);
    let usual: Option<Usual> = match own_runs {
        [] if period.first == period.last && judge.absence(index, period.first) != Absence::DidNotRun => return None,
        [only] => judge.expected(index, only),
        _ => judge.usual_times(index).map(|usual| usual.overall),
    };
    let cycle = own_runs.last().map_or(period.last, |run| run.cycle);
    let own_runs = own_runs.len();
    match usual {
        Some(usual) if usual.is_settled() || usual.timed > own_runs => {
            let start = shown_offset(judge.rhythm(index), cycle, usual.start, zone);
            Some(Side { start: Some(start), run_time: Some(usual.median) })
        }
        // A job with no cycle is not missed when it does not run, and one that ran only now has nothing usual.
        _ if task.is_cyclic() || own_runs == 0 || own_runs == all_runs.len() => None,
        _ => Side::of(runs, task, &Vec::from_iter(all_runs), zone),
    }
}

/// What the Compare view shows.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Compared {
    pub period: Period,
    /// `None` stands for the usual.
    pub against: Option<Period>,
    pub counts: ChangeCounts,
    /// How many tasks ran on both sides.
    pub total: usize,
    /// Which page of those tasks `rows` holds, from 0.
    pub page: usize,
    pub rows: Vec<Change>,
    pub came: TaskList,
    pub went: TaskList,
}

/// How many tasks changed enough to mention.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ChangeCounts {
    pub started_later: usize,
    pub started_earlier: usize,
    pub ran_longer: usize,
    pub ran_shorter: usize,
}

/// How many tasks there are, and the first few of them.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct TaskList {
    pub total: usize,
    pub first: Vec<TaskKey>,
}

impl Compared {
    pub(crate) fn of(judge: Judge, query: &CompareQuery) -> Result<Compared, QueryError> {
        let (period, all) = changes(judge, query)?;
        let (both, one_sided) = all.split_at(all.partition_point(|change| change.presence() == Presence::Both));
        let page = query.page.min(both.len().saturating_sub(1) / CHANGES_PER_PAGE);
        let list = |presence: Presence| {
            let tasks = one_sided.iter().filter(|change| change.presence() == presence).map(|change| &change.task);
            TaskList { total: tasks.clone().count(), first: tasks.take(MAX_NAMED).cloned().collect() }
        };
        let starts = both.iter().filter_map(Change::notable_start);
        let run_times = both.iter().filter_map(Change::notable_run_time);
        Ok(Compared {
            period,
            against: query.options.against,
            counts: ChangeCounts {
                started_later: starts.clone().filter(|&by| by > Span::ZERO).count(),
                started_earlier: starts.filter(|&by| by < Span::ZERO).count(),
                ran_longer: run_times.clone().filter(|&by| by > Span::ZERO).count(),
                ran_shorter: run_times.filter(|&by| by < Span::ZERO).count(),
            },
            total: both.len(),
            page,
            rows: both[page * CHANGES_PER_PAGE..].iter().take(CHANGES_PER_PAGE).cloned().collect(),
            came: list(Presence::Came),
            went: list(Presence::Went),
        })
    }

    /// Whether at least half of the rows have a start to compare. Other work has only its run times.
    pub fn has_times_of_day(&self) -> bool {
        2 * self.rows.iter().filter(|change| change.start().is_some()).count() >= self.rows.len()
    }
}
