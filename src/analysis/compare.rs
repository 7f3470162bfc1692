//! One cycle or period against another, or against the usual.

use std::cmp::Reverse;
use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use super::filter::Filter;
use super::keys::TaskKey;
use super::stats::Completed;
use crate::model::{Day, Run, Runs, Span, Task, Usual, Zone};
use crate::sorting::Sorting;
use crate::{Unanswerable, words};

pub const PAGE_CHANGES: usize = 40;
const MOST_NAMED: usize = 50;

/// One cycle, written `2026-10-25`, or several, written `2026-10-01..2026-10-14` with both days included.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Period {
    #[doc(hidden)]
    pub first: Day,
    #[doc(hidden)]
    pub last: Day,
}

impl From<Day> for Period {
    fn from(day: Day) -> Period {
        Period { first: day, last: day }
    }
}

impl FromStr for Period {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Period, Self::Err> {
        let (first, last) = text.split_once("..").unwrap_or((text, text));
        let period = first.parse().ok().zip(last.parse().ok()).map(|(first, last)| Period { first, last });
        period
            .filter(|period| period.first <= period.last)
            .ok_or("expected a date such as 2026-10-25, or a period such as 2026-10-01..2026-10-14")
    }
}

impl fmt::Display for Period {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        if self.first == self.last { self.first.fmt(f) } else { write!(f, "{}..{}", self.first, self.last) }
    }
}

impl Period {
    pub(crate) fn runs<'a>(self, runs: &'a Runs, task: &Task) -> &'a [Run] {
        runs.runs_between(task, Some(self.first), Some(self.last.plus(1)))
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
    /// Its dates do not count.
    pub filter: Filter,
    pub zone: Zone,
    pub options: CompareOptions,
    pub page: usize,
}

/// A task on one side. Its clock times count from the cycle's midnight.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Side {
    pub start: Option<Span>,
    pub run: Option<Span>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Change {
    pub task: TaskKey,
    /// `None` where it did not run.
    pub sides: [Option<Side>; 2],
}

impl Side {
    fn of(runs: &Runs, task: &Task, these: &[Run], zone: Zone) -> Option<Side> {
        let (first, Completed { run_times, starts }) = (these.first()?, Completed::of(runs, these.iter(), zone));
        let tried =
            runs.attempts(first).iter().find_map(|attempt| attempt.started).map(|start| zone.clock(first.cycle, start));
        Some(Side {
            start: starts.map(|starts| starts.usual()).or(tried).filter(|_| task.daily),
            run: run_times.map(|times| times.quantile(0.5)),
        })
    }
}

impl Change {
    pub fn start(&self) -> Option<Span> {
        Some(self.sides[0]?.start? - self.sides[1]?.start?)
    }

    pub fn run(&self) -> Option<Span> {
        Some(self.sides[0]?.run? - self.sides[1]?.run?)
    }

    pub fn presence(&self) -> &'static str {
        match self.sides {
            [Some(_), Some(_)] => "both",
            [Some(_), None] => "came",
            _ => "went",
        }
    }
}

/// The largest first, and the tasks that came or went last.
pub(crate) fn changes(
    runs: &Runs,
    usual: &[Option<Usual>],
    query: &CompareQuery,
) -> Result<(Period, Vec<Change>), Unanswerable> {
    let CompareQuery { filter, zone, options, .. } = query;
    let (first, last) =
        runs.first_and_last_cycle().ok_or_else(|| Unanswerable("These files hold no log of what ran.".to_owned()))?;
    let period = options.cycle.unwrap_or(last.into());
    let named = filter.named_tasks(runs);
    for side in [Some(period), options.against].into_iter().flatten() {
        if named.iter().any(|&task| runs.tasks()[task].left_out.any_between(Some(side.first), Some(side.last.plus(1))))
        {
            let days = words::days(side.first, side.last);
            return Err(Unanswerable(format!("This extract leaves out runs of {days}, so that cannot be compared.")));
        }
        if runs.whole.is_none() && runs.tasks().iter().all(|task| side.runs(runs, task).is_empty()) {
            return Err(Unanswerable(format!(
                "Nothing ran on {}. The cycles are {}.",
                words::days(side.first, side.last),
                words::days(first, last)
            )));
        }
    }
    let change = |index: usize| {
        let task = &runs.tasks()[index];
        let own = period.runs(runs, task);
        let other = match (options.against, usual[index]) {
            (Some(against), _) => Side::of(runs, task, against.runs(runs, task), *zone),
            (None, Some(usual)) if usual.is_settled() || usual.timed > own.len() => {
                Some(Side { start: Some(usual.start), run: Some(usual.median) })
            }
            // A job with no cycle is not missed, and one that ran only now has nothing usual.
            (None, _) if task.daily || own.is_empty() || own.len() == runs.runs_of(task).len() => None,
            (None, _) => Side::of(runs, task, runs.runs_of(task), *zone),
        };
        let sides = [Side::of(runs, task, own, *zone), other];
        (sides != [None; 2] && (filter.outcome.is_none() || filter.admits_any(runs.attempts_in(own))))
            .then(|| Change { task: TaskKey::of(runs, task), sides })
    };
    let mut changes = Vec::from_iter(named.into_iter().filter_map(change));
    changes.order_by_cached_key(|change| {
        Reverse((change.presence() == "both", change.start().map(Span::abs).max(change.run().map(Span::abs))))
    });
    Ok((period, changes))
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Compared {
    pub period: Period,
    /// Of the two sides.
    pub titles: [String; 2],
    pub sentence: String,
    pub total: usize,
    pub page: usize,
    pub rows: Vec<Change>,
    /// How many came and how many went, each with the first of them.
    pub came_and_went: [(usize, Vec<TaskKey>); 2],
}

impl Compared {
    pub(crate) fn of(runs: &Runs, usual: &[Option<Usual>], query: &CompareQuery) -> Result<Compared, Unanswerable> {
        let (period, all) = changes(runs, usual, query)?;
        let (both, others) = all.split_at(all.partition_point(|change| change.presence() == "both"));
        let page = query.page.min(both.len().saturating_sub(1) / PAGE_CHANGES);
        let title = |period: Period| words::days(period.first, period.last);
        let titles = [title(period), query.options.against.map_or("the usual".to_owned(), title)];
        let came_and_went = ["came", "went"].map(|presence| {
            let these = others.iter().filter(|change| change.presence() == presence);
            (these.clone().count(), these.take(MOST_NAMED).map(|change| change.task.clone()).collect())
        });
        let rows = both[page * PAGE_CHANGES..].iter().take(PAGE_CHANGES).cloned().collect();
        Ok(Compared { period, sentence: sentence(both, &titles), titles, total: both.len(), page, rows, came_and_went })
    }
}

fn sentence(both: &[Change], [own, other]: &[String; 2]) -> String {
    const MOVED: Span = Span::seconds(300);
    let moved = |sign: i64| {
        both.iter().filter(|change| change.start().is_some_and(|by| by.abs() >= MOVED && by.0.signum() == sign)).count()
    };
    let is_notable = |change: &Change, by: Span| {
        by.abs() >= Span::MINUTE.max(change.sides[1].and_then(|side| side.run).unwrap_or_default().scaled(0.2))
    };
    let changed = |sign: i64| {
        both.iter()
            .filter(|change| change.run().is_some_and(|by| is_notable(change, by) && by.0.signum() == sign))
            .count()
    };
    let counts = [
        (moved(1), "started later"),
        (moved(-1), "started earlier"),
        (changed(1), "ran longer"),
        (changed(-1), "ran shorter"),
    ];
    let counts = Vec::from_iter(
        counts.iter().filter(|(count, _)| *count > 0).map(|(count, what)| format!("{} {what}", words::count(*count))),
    );
    let counts = if counts.is_empty() { "none changed much".to_owned() } else { counts.join(", ") };
    format!("{own} against {other}: of {} in both, {counts}.", words::counted(both.len(), "task"))
}
