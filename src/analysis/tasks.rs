//! The table of all tasks.

use std::cmp::Reverse;

use serde::{Deserialize, Serialize};

use super::filter::Filter;
use super::history::calendar;
use super::keys::TaskKey;
use super::stats::TaskStats;
use crate::model::{Attempt, Run, Runs, Span, Task, Zone};
use crate::sorting::Sorting;

pub const PAGE_ROWS: usize = 25;
const SPARK_COLUMNS: usize = 31;

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub enum SortBy {
    Task,
    Runs,
    Failed,
    Median,
    P90,
    Start,
    End,
    #[default]
    Lost,
}

/// Names and clock times go up, and amounts go down, unless `reversed`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Sort {
    pub by: SortBy,
    pub reversed: bool,
}

impl Sort {
    pub fn is_ascending(self) -> bool {
        matches!(self.by, SortBy::Task | SortBy::Start | SortBy::End) != self.reversed
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct TasksQuery {
    pub filter: Filter,
    pub zone: Zone,
    pub sort: Sort,
    pub page: usize,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct TaskPage {
    pub total: usize,
    pub page: usize,
    pub rows: Vec<TaskRow>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct TaskRow {
    pub task: TaskKey,
    pub stats: TaskStats,
    pub spark: Vec<Option<Spark>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Spark {
    pub run_time: Span,
    pub had_failure: bool,
    pub is_marked: bool,
}

/// The figures of each task that passes the filter, with its index.
pub(crate) fn task_stats(runs: &Runs, filter: &Filter, zone: Zone) -> Vec<(usize, TaskStats)> {
    let stats = |index: usize| {
        let task = &runs.tasks()[index];
        (index, TaskStats::of(runs, filter.runs(runs, task).iter(), task.daily, zone))
    };
    filter.tasks(runs).into_iter().map(stats).collect()
}

/// The task that lost the most time, or else has the most runs, or else takes longest.
pub(crate) fn worth_a_look(all: &[(usize, TaskStats)]) -> Option<usize> {
    all.iter().max_by_key(|(task, stats)| (stats.lost, stats.runs, stats.median, Reverse(*task))).map(|(task, _)| *task)
}

impl TaskPage {
    pub(crate) fn of(runs: &Runs, all: &[(usize, TaskStats)], query: &TasksQuery) -> TaskPage {
        let mut sorted: Vec<&(usize, TaskStats)> = all.iter().collect();
        sorted.order_by_cached_key(|(task, stats)| {
            let value = match query.sort.by {
                SortBy::Task => Some(Span(*task as i64)),
                SortBy::Runs => Some(Span(stats.runs as i64)),
                SortBy::Failed => Some(Span(stats.failed_attempts as i64)),
                SortBy::Median => stats.median,
                SortBy::P90 => stats.p90,
                SortBy::Start => stats.usual_start,
                SortBy::End => stats.usual_end,
                SortBy::Lost => Some(stats.lost),
            };
            (value.is_none(), value.map(|value| if query.sort.is_ascending() { value } else { Span::ZERO - value }))
        });
        let page = query.page.min(all.len().saturating_sub(1) / PAGE_ROWS);
        let rows = sorted[page * PAGE_ROWS..].iter().take(PAGE_ROWS).map(|(task, stats)| {
            let task = &runs.tasks()[*task];
            TaskRow {
                task: TaskKey::of(runs, task),
                stats: stats.clone(),
                spark: sparks(runs, task, &query.filter, |_| false),
            }
        });
        TaskPage { total: all.len(), page, rows: rows.collect() }
    }
}

pub(super) fn sparks(
    runs: &Runs,
    task: &Task,
    filter: &Filter,
    is_marked: impl Fn(&Run) -> bool,
) -> Vec<Option<Spark>> {
    let spark = |run: &Run| Spark {
        run_time: runs.attempts(run).iter().rev().find_map(Attempt::run_time).unwrap_or_default(),
        had_failure: runs.attempts(run).iter().any(|attempt| attempt.outcome.is_bad()),
        is_marked: is_marked(run),
    };
    if !task.daily {
        let all = filter.runs(runs, task);
        return all[all.len().saturating_sub(SPARK_COLUMNS)..].iter().map(|run| Some(spark(run))).collect();
    }
    let days =
        runs.first_and_last_cycle().into_iter().flat_map(|loaded| calendar(loaded, filter)).rev().take(SPARK_COLUMNS);
    Vec::from_iter(days).into_iter().rev().map(|day| runs.runs_on(task, day).first().map(spark)).collect()
}
