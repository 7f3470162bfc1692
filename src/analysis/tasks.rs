//! The table of all tasks.

use std::cmp::Reverse;

use serde::{Deserialize, Serialize};

use super::filter::Filter;
use super::history::calendar;
use super::keys::TaskKey;
use super::stats::{Costs, Sample, TaskStats, clocks};
use crate::model::{Attempt, Run, Runs, Span, Task, Time, Usual, Zone};
use crate::support::sorting::Sorting;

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

/// Of each task that passes the filter, with its index.
pub(crate) fn costs(runs: &Runs, filter: &Filter) -> Vec<(usize, Costs)> {
    let costs = |index: usize| (index, Costs::of(runs, filter.runs(runs, &runs.tasks()[index]).iter()));
    filter.tasks(runs).into_iter().map(costs).collect()
}

/// The task that lost the most time, or else has the most runs, or else takes longest.
pub(crate) fn worth_a_look(all: &[(usize, Costs)]) -> Option<usize> {
    all.iter().max_by_key(|(task, stats)| (stats.lost, stats.runs, stats.median, Reverse(*task))).map(|(task, _)| *task)
}

impl TaskPage {
    pub(crate) fn of(runs: &Runs, all: &[(usize, Costs)], query: &TasksQuery) -> TaskPage {
        let mut sorted: Vec<&(usize, Costs)> = all.iter().collect();
        let usual = |task: usize, of_whole: fn(Usual) -> Span, time: fn(&Attempt) -> Option<Time>| {
            let (task, TasksQuery { filter, zone, .. }) = (&runs.tasks()[task], query);
            let own = || clocks(runs, filter.runs(runs, task).iter(), *zone, time).as_ref().map(Sample::usual);
            Usual::remembered(runs, task, filter, *zone).map(of_whole).or_else(own)
        };
        sorted.order_by_cached_key(|(task, stats)| {
            let value = match query.sort.by {
                SortBy::Task => Some(Span(*task as i64)),
                SortBy::Runs => Some(Span(stats.runs as i64)),
                SortBy::Failed => Some(Span(stats.failed_attempts as i64)),
                SortBy::Median => stats.median,
                SortBy::P90 => stats.p90,
                SortBy::Start => usual(*task, |usual| usual.start, |attempt| attempt.started),
                SortBy::End => usual(*task, |usual| usual.end, |attempt| attempt.ended),
                SortBy::Lost => Some(stats.lost),
            };
            (value.is_none(), value.map(|value| if query.sort.is_ascending() { value } else { Span::ZERO - value }))
        });
        let page = query.page.min(all.len().saturating_sub(1) / PAGE_ROWS);
        let rows = sorted[page * PAGE_ROWS..].iter().take(PAGE_ROWS).map(|&&(index, _)| {
            let task = &runs.tasks()[index];
            TaskRow {
                task: TaskKey::of(runs, task),
                stats: TaskStats::of_task(runs, task, &query.filter, query.zone),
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
