//! One task, day by day or run by run.

mod columns;
mod histogram;
mod incidents;

use serde::{Deserialize, Serialize};

use super::filter::Filter;
use super::judge::Judge;
use super::keys::TaskKey;
use super::stats::{self, TaskStats};
use crate::model::{Day, Run, Runs, Span, Task, Zone};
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
        if task.is_cyclic() {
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

/// The first loaded date and the one after the last, within the filter's dates.
pub(crate) fn dates(runs: &Runs, filter: &Filter) -> (Day, Day) {
    let (first, last) = runs.first_and_last_cycle().expect("there is a task");
    let after_last = last.plus(1);
    (filter.from.map_or(first, |from| from.max(first)), filter.to.map_or(after_last, |to| to.min(after_last)))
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
    pub(crate) fn of(judge: Judge, task: &Task, query: &HistoryQuery) -> History {
        let runs = judge.runs;
        let filter = &query.filter;
        let zone = query.zone;
        let series = Series::of(runs, task);
        let series_runs = runs_in_order(runs, task, &series, filter);
        let each_run = series_runs.iter().map(|task_run| task_run.run);
        let stats = if series.is_peers() {
            TaskStats::of(runs, each_run.clone(), None, zone)
        } else {
            TaskStats::of_task(runs, task, filter, zone)
        };

        let run_times = stats::run_times(runs, each_run);
        let builder = ColumnBuilder { judge, zone };
        let shown = if task.is_cyclic() {
            columns_by_cycle(&builder, task, dates(runs, filter))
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

/// The runs of the series within the filter's dates, in the order in which they began.
fn runs_in_order<'a>(runs: &'a Runs, task: &'a Task, series: &Series, filter: &Filter) -> Vec<TaskRun<'a>> {
    let tasks = if series.is_peers() {
        runs.tasks().iter().filter(|other| other.is_peer_of(task)).collect()
    } else {
        vec![task]
    };
    let runs_of = |task: &'a Task| filter.runs(runs, task).map(move |run| TaskRun { task, run });
    let mut task_runs = Vec::from_iter(tasks.into_iter().flat_map(runs_of));
    task_runs.order_by_number(|task_run| runs.began(task_run.run).nanos());
    task_runs
}

fn is_within_one_day(runs: &Runs, in_order: &[TaskRun]) -> bool {
    let ends = in_order.first().zip(in_order.last());
    ends.is_some_and(|(first, last)| runs.began(last.run) - runs.began(first.run) < Span::DAY)
}

/// Makes a column for each of the latest cycles from one date up to another.
fn columns_by_cycle(builder: &ColumnBuilder, task: &Task, (from, to): (Day, Day)) -> ShownColumns {
    let days_not_held = from.until(to).filter(|&day| task.left_out().has(day.into())).count();
    let mut cycles = builder.judge.cycles_backwards(builder.judge.runs.index_of(task), from, to);
    let mut columns = Vec::from_iter(cycles.by_ref().take(MAX_COLUMNS).map(|cycle| builder.of_cycle(task, cycle)));
    columns.reverse();
    ShownColumns { columns, left_out: cycles.count(), days_not_held }
}

/// Makes columns for the runs around the latest one of `task`, which among its peers need not be the last of all.
fn columns_by_run(builder: &ColumnBuilder, task: &Task, in_order: &[TaskRun]) -> ShownColumns {
    let left_out = in_order.len().saturating_sub(MAX_COLUMNS);
    let own_latest = in_order.iter().rposition(|other| std::ptr::eq(other.task, task)).unwrap_or(0);
    let first = own_latest.saturating_sub(MAX_COLUMNS / 2).min(left_out);
    let columns = in_order[first..].iter().take(MAX_COLUMNS).map(|&TaskRun { task, run }| builder.of_run(task, run));
    ShownColumns { columns: columns.collect(), left_out, days_not_held: 0 }
}
