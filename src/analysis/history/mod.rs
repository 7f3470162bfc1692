//! One task, day by day or run by run.

mod columns;
mod histogram;
mod incidents;

use serde::{Deserialize, Serialize};

use super::filter::Filter;
use super::keys::TaskKey;
use super::stats::{Completed, TaskStats, late_threshold, slow_threshold};
use crate::model::{Day, Run, Runs, Span, Task, Time, Zone};
use crate::support::sorting::Sorting;
use columns::ColumnBuilder;
pub use columns::{Column, ShownAttempt};
pub use histogram::Histogram;
pub use incidents::{Incident, IncidentDays};

/// The charts and the table show at most this many columns. The statistics count all runs.
const MAX_COLUMNS: usize = 400;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct HistoryQuery {
    /// If it is `None`, the engine picks the task that lost the most time.
    pub task: Option<TaskKey>,
    pub filter: Filter,
    pub zone: Zone,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct History {
    pub task: TaskKey,
    pub series: Series,
    /// Only runs from ecFlow have a situation that says more than their outcome.
    pub from_ecflow: bool,
    pub stats: TaskStats,
    /// They are in order of time.
    pub columns: Vec<Column>,
    /// How many more columns there would be without the limit.
    pub columns_left_out: usize,
    /// If the data is an extract, on how many days the task ran that it does not hold. They have no column.
    pub days_not_held: usize,
    /// Whether all runs began within 24 hours, so that the time of day tells them apart.
    pub is_within_one_day: bool,
    pub histogram: Histogram,
}

/// What the columns of a history are.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Series {
    /// The task is daily, and has a column for each day, whether or not it ran.
    Days,
    /// The task has a column for each run.
    Runs,
    /// The task ran once, so the columns are the runs of all tasks in its group, which has this name.
    Peers(String),
}

impl Series {
    fn of(runs: &Runs, task: &Task) -> Series {
        if task.daily {
            Series::Days
        } else if runs.runs_of(task).len() == 1 {
            Series::Peers(runs.names.get(task.group).to_owned())
        } else {
            Series::Runs
        }
    }

    pub fn is_peers(&self) -> bool {
        matches!(self, Series::Peers(_))
    }
}

/// The days from the first loaded cycle to the last, within the filter's dates.
pub(crate) fn calendar((first, last): (Day, Day), filter: &Filter) -> impl DoubleEndedIterator<Item = Day> + use<> {
    let after_last = last.plus(1);
    let from = filter.from.map_or(first, |from| from.max(first));
    let to = filter.to.map_or(after_last, |to| to.min(after_last));
    from.until(to)
}

/// A run, with the task that it belongs to.
#[derive(Clone, Copy)]
struct TaskRun<'a> {
    task: &'a Task,
    run: &'a Run,
}

/// The columns that fit within [`MAX_COLUMNS`], and counts of those that are missing.
struct ShownColumns {
    columns: Vec<Column>,
    left_out: usize,
    days_not_held: usize,
}

impl History {
    /// `loaded` is the first and the last cycle of the data.
    pub(crate) fn of(runs: &Runs, task: &Task, loaded: (Day, Day), query: &HistoryQuery) -> History {
        let filter = &query.filter;
        let zone = query.zone;
        let series = Series::of(runs, task);
        let series_runs = runs_in_order(runs, task, &series, filter);
        let each_run = series_runs.iter().map(|task_run| task_run.run);
        let stats = if series.is_peers() {
            TaskStats::of(runs, each_run.clone(), false, zone)
        } else {
            TaskStats::of_task(runs, task, filter, zone)
        };

        let Completed { run_times, starts } = Completed::of(runs, each_run, zone);
        let builder = ColumnBuilder {
            runs,
            zone,
            stats: &stats,
            slow_above: run_times.as_ref().and_then(slow_threshold),
            // Only a daily task has a time of day to be late for.
            late_after: starts.as_ref().filter(|_| task.daily).and_then(late_threshold),
        };
        let shown = if task.daily {
            columns_by_day(&builder, task, calendar(loaded, filter).collect())
        } else {
            columns_by_run(&builder, task, &series_runs)
        };

        History {
            task: TaskKey::of(runs, task),
            series,
            from_ecflow: runs.is_from_ecflow(task),
            stats,
            columns: shown.columns,
            columns_left_out: shown.left_out,
            days_not_held: shown.days_not_held,
            is_within_one_day: is_within_one_day(runs, &series_runs),
            histogram: run_times.as_ref().map(Histogram::of).unwrap_or_default(),
        }
    }

    /// The latest column that has a run time in this bin of the histogram.
    pub fn latest_in(&self, bin: usize) -> Option<&Column> {
        let bin = self.histogram.edge(bin)..self.histogram.edge(bin + 1);
        let is_in_bin = |shown: &ShownAttempt| shown.attempt.completed_in().is_some_and(|time| bin.contains(&time));
        self.columns.iter().rfind(|column| column.attempts.iter().any(is_in_bin))
    }

    /// The attempts of all columns.
    pub fn attempts(&self) -> impl Iterator<Item = &ShownAttempt> {
        self.columns.iter().flat_map(|column| &column.attempts)
    }
}

/// Its first start or, if it never started, the first time that is known of it.
fn began(runs: &Runs, run: &Run) -> Time {
    let attempts = runs.attempts(run);
    attempts.iter().find_map(|attempt| attempt.started).unwrap_or(attempts[0].first_time())
}

/// The runs of the series within the filter's dates, in the order in which they began.
fn runs_in_order<'a>(runs: &'a Runs, task: &'a Task, series: &Series, filter: &Filter) -> Vec<TaskRun<'a>> {
    let tasks = if series.is_peers() {
        runs.tasks().iter().filter(|other| other.is_peer_of(task)).collect()
    } else {
        vec![task]
    };
    let runs_of = |task: &'a Task| filter.runs(runs, task).map(move |run| TaskRun { task, run });
    let mut task_runs = Vec::from_iter(tasks.into_iter().flat_map(runs_of));
    task_runs.order_by_number(|task_run| began(runs, task_run.run).nanos());
    task_runs
}

fn is_within_one_day(runs: &Runs, in_order: &[TaskRun]) -> bool {
    let ends = in_order.first().zip(in_order.last());
    ends.is_some_and(|(first, last)| began(runs, last.run) - began(runs, first.run) < Span::DAY)
}

/// Makes a column for each of the latest `days`.
fn columns_by_day(builder: &ColumnBuilder, task: &Task, mut days: Vec<Day>) -> ShownColumns {
    let days_not_held = days.extract_if(.., |day| task.left_out.has(*day)).count();
    let left_out = days.len().saturating_sub(MAX_COLUMNS);
    let columns = days[left_out..].iter().map(|&day| builder.of_day(task, day)).collect();
    ShownColumns { columns, left_out, days_not_held }
}

/// Makes columns for the runs around the latest one of `task`, which among its peers need not be the last of all.
fn columns_by_run(builder: &ColumnBuilder, task: &Task, in_order: &[TaskRun]) -> ShownColumns {
    let left_out = in_order.len().saturating_sub(MAX_COLUMNS);
    let own_latest = in_order.iter().rposition(|other| std::ptr::eq(other.task, task)).unwrap_or(0);
    let first = own_latest.saturating_sub(MAX_COLUMNS / 2).min(left_out);
    let columns = in_order[first..].iter().take(MAX_COLUMNS).map(|&TaskRun { task, run }| builder.of_run(task, run));
    ShownColumns { columns: columns.collect(), left_out, days_not_held: 0 }
}
