//! One cycle or period against another, or against the usual.

mod change;
mod judged;
mod period;
mod side;

use std::cmp::Reverse;

use serde::{Deserialize, Serialize};

use super::due;
use super::error::QueryError;
use super::filter::Filter;
use super::judge::{Absence, Judge};
use super::keys::TaskKey;
use super::stats::shown_offset;
use crate::model::{Day, Zone};
use crate::support::sorting::Sorting;
pub use change::{Change, Notable, Presence};
pub use judged::{Judged, LastingChange, Worst};
pub use period::Period;
pub use side::Side;

pub const CHANGES_PER_PAGE: usize = 40;
/// How many of the tasks that ran on only one side are named.
const MAX_NAMED: usize = 50;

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

/// All that a comparison finds.
pub(crate) struct Comparison {
    pub period: Period,
    /// The largest change comes first, and the tasks that came or went last.
    pub changes: Vec<Change>,
    /// How many tasks have not run in the period, and still could have when the log ends.
    pub not_yet: usize,
    /// How many runs were missed by the tasks that have others in the period.
    pub missed_runs: usize,
}

impl Comparison {
    pub fn of(judge: Judge, query: &CompareQuery) -> Result<Comparison, QueryError> {
        let runs = judge.runs;
        let loaded = runs.first_and_last_cycle().ok_or_else(QueryError::no_log)?;
        let period = query.options.cycle.unwrap_or(loaded.1.into());
        let tasks = query.filter.named_tasks(runs);
        for side in [Some(period), query.options.against].into_iter().flatten() {
            check_side(judge, &tasks, side, loaded)?;
        }
        let mut comparison = Comparison { period, changes: Vec::new(), not_yet: 0, missed_runs: 0 };
        for task in tasks {
            comparison.add(judge, task, query);
        }
        comparison.changes.order_by_cached_key(|change| Reverse((change.presence() == Presence::Both, change.size())));
        Ok(comparison)
    }

    fn add(&mut self, judge: Judge, index: usize, CompareQuery { filter, zone, options, .. }: &CompareQuery) {
        let runs = judge.runs;
        let task = &runs.tasks()[index];
        let runs_in = |period: Period| Vec::from_iter(filter.of_wanted_groups(runs, task, period.runs(runs, task)));
        let own_runs = runs_in(self.period);
        if filter.narrows_attempts() && !own_runs.iter().any(|run| filter.admits_any(runs, runs.attempts(run))) {
            return;
        }
        let absences = Vec::from_iter(due::without_run(judge, index, self.period.first, self.period.last));
        let count = |wanted: Absence| absences.iter().filter(|&&(_, absence)| absence == wanted).count();
        if !own_runs.is_empty() {
            self.missed_runs += count(Absence::DidNotRun);
        } else if task.is_cyclic() && count(Absence::DidNotRun) == 0 {
            self.not_yet += usize::from(count(Absence::NotYet) > 0);
            return;
        }

        let own = Side::of(judge, index, &own_runs);
        let (against, judged) = match options.against {
            Some(against) => (Side::of(judge, index, &runs_in(against)), None),
            // A job with no cycle is not missed when it does not run.
            None if own.is_none() => (task.is_cyclic().then(Side::default), None),
            None => (Side::expected(judge, index, &own_runs), Judged::of(judge, index, &own_runs)),
        };
        // Both sides move to the display zone's clock alike, so that its change of clocks is no change of theirs.
        let rhythm = judge.rhythm(index);
        let own_start = own_runs.last().zip(own.and_then(|own| own.start));
        let shift = own_start.map(|(run, start)| shown_offset(rhythm, run.cycle, start, *zone) - start);
        let [own, against] = [own, against].map(|side| side.map(|side| side.shifted(shift.unwrap_or_default())));
        if own.or(against).is_some() {
            let has_instants = rhythm.has_instants();
            self.changes.push(Change { task: TaskKey::of(runs, task), has_instants, own, against, judged });
        }
    }
}

/// Refuses a side of which the data cannot tell.
fn check_side(judge: Judge, tasks: &[usize], side: Period, loaded: (Day, Day)) -> Result<(), QueryError> {
    let runs = judge.runs;
    let is_left_out = |&task: &usize| runs.tasks()[task].left_out().any_within(side.first, side.last);
    let was_missed = |&task: &usize| {
        due::without_run(judge, task, side.first, side.last).any(|(_, absence)| absence == Absence::DidNotRun)
    };
    let is_empty = || runs.tasks().iter().all(|task| side.runs(runs, task).is_empty()) && !tasks.iter().any(was_missed);
    if tasks.iter().any(is_left_out) {
        Err(QueryError::left_out_of_extract(side.first, side.last))
    } else if runs.full_data.is_none() && is_empty() {
        Err(QueryError::nothing_ran(side.first, side.last, loaded))
    } else {
        Ok(())
    }
}

/// What the Compare view shows.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Compared {
    pub period: Period,
    /// `None` stands for the usual.
    pub against: Option<Period>,
    /// Each thing that is notable about some tasks, and about how many.
    pub counts: Vec<(Notable, usize)>,
    /// How many tasks ran on both sides.
    pub total: usize,
    /// How many of those have too few runs for any to stand out against the usual.
    pub unjudged: usize,
    pub not_yet: usize,
    pub missed_runs: usize,
    /// Which page of the tasks on both sides `rows` holds, from 0.
    pub page: usize,
    pub rows: Vec<Change>,
    pub came: TaskList,
    pub went: TaskList,
}

/// How many tasks there are, and the first few of them.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct TaskList {
    pub total: usize,
    pub first: Vec<TaskKey>,
}

impl Compared {
    pub(crate) fn of(judge: Judge, query: &CompareQuery) -> Result<Compared, QueryError> {
        let Comparison { period, changes, not_yet, missed_runs } = Comparison::of(judge, query)?;
        let (both, one_sided) = changes.split_at(changes.partition_point(|change| change.presence() == Presence::Both));
        let page = query.page.min(both.len().saturating_sub(1) / CHANGES_PER_PAGE);
        let list = |presence: Presence| {
            let tasks = one_sided.iter().filter(|change| change.presence() == presence).map(|change| &change.task);
            TaskList { total: tasks.clone().count(), first: tasks.take(MAX_NAMED).cloned().collect() }
        };
        let counts = Notable::ALL.map(|notable| (notable, both.iter().filter(|change| change.is(notable)).count()));
        let against = query.options.against;
        Ok(Compared {
            period,
            against,
            counts: counts.into_iter().filter(|&(_, count)| count > 0).collect(),
            total: both.len(),
            unjudged: both.iter().filter(|change| against.is_none() && change.judged.is_none()).count(),
            not_yet,
            missed_runs,
            page,
            rows: both[page * CHANGES_PER_PAGE..].iter().take(CHANGES_PER_PAGE).cloned().collect(),
            came: list(Presence::Came),
            went: list(Presence::Went),
        })
    }

    /// Whether at least half of the rows have a start to compare. Other work has only its run times.
    pub fn has_starts(&self) -> bool {
        2 * self.rows.iter().filter(|change| change.start().is_some()).count() >= self.rows.len()
    }

    /// Whether the start of every row counts from an instant, so that none is a time of day.
    pub fn has_only_instants(&self) -> bool {
        self.rows.iter().all(|change| change.has_instants)
    }
}
