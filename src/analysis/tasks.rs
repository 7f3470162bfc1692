//! The table of all tasks.

use std::cmp::Reverse;
use std::collections::VecDeque;

use serde::{Deserialize, Serialize};

use super::filter::Filter;
use super::history::dates;
use super::judge::Judge;
use super::keys::{RunKey, TaskKey};
use super::stats::{Costs, TaskStats, remembered_usual, time_lost, usual_shown_time};
use crate::model::{Attempt, Run, Runs, Span, Task, Time, Zone};
use crate::support::sorting::Sorting;

pub const TASKS_PER_PAGE: usize = 25;
/// A sparkline shows at most this many days or runs.
const MAX_SPARKS: usize = 31;

/// A column by which the tasks can be sorted.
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

/// Names and clock times ascend, and amounts descend, unless the sort is `reversed`.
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
    /// It is counted from 0. A page past the end gives the last one.
    pub page: usize,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct TaskPage {
    /// How many tasks pass the filter.
    pub total: usize,
    pub page: usize,
    pub rows: Vec<TaskRow>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct TaskRow {
    pub task: TaskKey,
    pub stats: TaskStats,
    pub lost: Span,
    pub sparks: Vec<Option<Spark>>,
}

/// One run in a sparkline.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Spark {
    /// The run time of the last attempt that has one, or else zero.
    pub run_time: Span,
    /// Whether any attempt failed or was killed.
    pub had_failure: bool,
    /// Whether the run is highlighted, as one that a finding is about.
    pub is_marked: bool,
}

pub(crate) struct TaskCosts {
    /// The task's index.
    pub task: usize,
    costs: Costs,
    pub lost: Span,
}

/// The costs of each task that passes the filter.
pub(crate) fn costs(judge: Judge, filter: &Filter) -> Vec<TaskCosts> {
    let runs = judge.runs;
    let costs_of = |task: usize| Costs::of(runs, filter.runs(runs, &runs.tasks()[task]));
    filter
        .tasks(runs)
        .into_iter()
        .map(|task| TaskCosts { task, costs: costs_of(task), lost: time_lost(judge, task, filter) })
        .collect()
}

/// The index of the task that lost the most time. Ties go to the most runs, then the longest median, then the first.
pub(crate) fn costliest(tasks: &[TaskCosts]) -> Option<usize> {
    let rank = |TaskCosts { task, costs, lost }: &&TaskCosts| (*lost, costs.runs, costs.median, Reverse(*task));
    tasks.iter().max_by_key(rank).map(|costliest| costliest.task)
}

/// The tasks in the query's order.
pub(crate) fn sorted<'a>(runs: &Runs, tasks: &'a [TaskCosts], query: &TasksQuery) -> Vec<&'a TaskCosts> {
    let mut sorted = Vec::from_iter(tasks);
    sorted.order_by_cached_key(|task| {
        let value = sort_value(runs, task, query);
        let directed = if query.sort.is_ascending() { value } else { value.map(i64::saturating_neg) };
        // Tasks without a value come last in either direction.
        (value.is_none(), directed)
    });
    sorted
}

impl TaskPage {
    pub(crate) fn of(judge: Judge, tasks: &[TaskCosts], query: &TasksQuery) -> TaskPage {
        let runs = judge.runs;
        let sorted = sorted(runs, tasks, query);
        let last_page = tasks.len().saturating_sub(1) / TASKS_PER_PAGE;
        let page = query.page.min(last_page);
        let row = |costs: &&TaskCosts| {
            let task = &runs.tasks()[costs.task];
            TaskRow {
                task: TaskKey::of(runs, task),
                stats: TaskStats::of_task(runs, task, &query.filter, query.zone),
                lost: costs.lost,
                sparks: sparks(judge, task, &query.filter, None, |_| false),
            }
        };
        let rows = sorted[page * TASKS_PER_PAGE..].iter().take(TASKS_PER_PAGE).map(row).collect();
        TaskPage { total: tasks.len(), page, rows }
    }
}

/// The task's value in the column that the query sorts by: an index, a count or nanoseconds.
fn sort_value(runs: &Runs, TaskCosts { task: index, costs, lost }: &TaskCosts, query: &TasksQuery) -> Option<i64> {
    let TasksQuery { filter, zone, sort, .. } = query;
    let task = &runs.tasks()[*index];
    let remembered = || remembered_usual(runs, task, filter, *zone);
    let usual_time_of = |milestone: fn(&Attempt) -> Option<Time>| {
        usual_shown_time(runs, filter.runs(runs, task), task.rhythm, *zone, milestone)
    };
    let span = match sort.by {
        // Tasks are indexed in the order of their paths.
        SortBy::Task => return Some(*index as i64),
        SortBy::Runs => return Some(costs.runs as i64),
        SortBy::Failed => return Some(costs.failed_attempts as i64),
        SortBy::Median => costs.median,
        SortBy::P90 => costs.p90,
        SortBy::Start => remembered().map(|usual| usual.start).or_else(|| usual_time_of(|attempt| attempt.started)),
        SortBy::End => remembered().map(|usual| usual.end).or_else(|| usual_time_of(|attempt| attempt.ended)),
        SortBy::Lost => Some(*lost),
    };
    span.map(|Span(nanos)| nanos)
}

/// The task's runs around `focus`, or else its latest, the oldest first. There is a `None` for each cycle that it missed.
pub(super) fn sparks(
    judge: Judge,
    task: &Task,
    filter: &Filter,
    focus: Option<&RunKey>,
    is_marked: impl Fn(&Run) -> bool,
) -> Vec<Option<Spark>> {
    let runs = judge.runs;
    let spark = |run: &Run| Spark {
        run_time: runs.attempts(run).iter().rev().find_map(Attempt::run_time).unwrap_or_default(),
        had_failure: runs.attempts(run).iter().any(|attempt| attempt.outcome.is_bad()),
        is_marked: is_marked(run),
    };
    if !task.is_cyclic() {
        let focus = focus.and_then(|key| key.find(runs, task));
        let is_before = |run: &&Run| focus.is_none_or(|focus| std::ptr::from_ref(*run) < std::ptr::from_ref(focus));
        return stretch(filter.runs(runs, task).rev(), is_before).map(|run| Some(spark(run))).collect();
    }
    let (from, to) = dates(runs, filter);
    // The cycles long after the focus need not be gone through.
    let too_late = focus.and_then(|focus| {
        let within = runs.runs_between(task, Some(from), Some(to));
        within.get(within.partition_point(|run| run.cycle < focus.cycle) + MAX_SPARKS)
    });
    let to = too_late.map_or(to, |run| to.min(run.cycle.day().plus(1)));
    let cycles = judge.cycles_backwards(runs.index_of(task), from, to);
    let shown = stretch(cycles, |&cycle| focus.is_none_or(|focus| cycle < focus.cycle));
    shown.map(|cycle| runs.run_of_cycle(task, cycle).map(spark)).collect()
}

/// The latest full stretch of which half comes before the focus, or else the earliest. It has the oldest first.
fn stretch<T>(latest_first: impl Iterator<Item = T>, is_before_focus: impl Fn(&T) -> bool) -> impl Iterator<Item = T> {
    let mut kept = VecDeque::new();
    let mut before = 0;
    for item in latest_first {
        before += usize::from(is_before_focus(&item));
        kept.push_front(item);
        kept.truncate(MAX_SPARKS);
        if kept.len() == MAX_SPARKS && before >= MAX_SPARKS / 2 {
            break;
        }
    }
    kept.into_iter()
}
