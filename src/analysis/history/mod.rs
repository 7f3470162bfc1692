//! One task or family, cycle by cycle or run by run.

mod columns;
mod family;
mod histogram;
mod incidents;

use serde::{Deserialize, Serialize};

use super::filter::Filter;
use super::findings::{self, Account, Finding};
use super::judge::Judge;
use super::keys::TaskKey;
use super::stats::{self, TaskStats};
use crate::model::{Cycle, Day, Run, Runs, Span, Task, Zone};
use crate::support::sorting::Sorting;
use columns::ColumnBuilder;
pub use columns::{Column, ShownAttempt};
pub use family::Members;
pub use histogram::Histogram;
pub use incidents::{Incident, IncidentCycles};

/// The charts and the table show at most this many columns. The statistics count all runs.
const MAX_COLUMNS: usize = 400;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct HistoryQuery {
    /// It may name a family. If it is `None`, the engine picks the task that lost the most time.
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
    /// The time that the task lost to failures and slow runs. It is zero for a family.
    pub lost: Span,
    /// The process or user of a task with a mere name.
    pub group: Option<TaskKey>,
    /// Set for a family.
    pub members: Option<Members>,
    /// Whether there are enough runs to tell which were late or slow.
    pub is_judged: bool,
    pub incidents: Vec<IncidentCycles>,
    /// What stands out beyond the incidents, such as a shift.
    pub findings: Vec<Account>,
    /// How many runs were started outside the schedule.
    pub unscheduled_runs: usize,
    /// They are in order of time.
    pub columns: Vec<Column>,
    /// How many more columns there would be without the limit.
    pub columns_left_out: usize,
    /// If the data is an extract, on how many days the task ran that it does not hold. They have no column.
    pub days_not_held: usize,
    /// Whether all runs began within 24 hours, so that the time of day tells them apart.
    pub is_within_one_day: bool,
    /// Whether the loaded cycles lie in more than one year, so that a date needs its year.
    pub spans_years: bool,
    pub histogram: Histogram,
}

/// What the columns of a history are.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Series {
    /// The task has a column for each cycle on which it ran, or was due and did not.
    Cycles,
    /// The task has a column for each run.
    Runs,
    /// The task ran once, so the columns are the runs of all tasks in its group, which has this name.
    Peers(String),
}

impl Series {
    fn of(runs: &Runs, task: &Task) -> Series {
        if task.is_cyclic() {
            Series::Cycles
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

impl History {
    /// `all_findings` are those of the whole data set.
    pub(crate) fn of_task(judge: Judge, task: &Task, all_findings: &[Finding], query: &HistoryQuery) -> History {
        let runs = judge.runs;
        let index = runs.index_of(task);
        History {
            lost: stats::time_lost(judge, index, &query.filter),
            findings: findings::of_task(judge, all_findings, index, &query.filter),
            ..History::of_series(judge, task, Series::of(runs, task), runs, query)
        }
    }

    /// What tasks and families have in common. `loaded` is the whole data set, of which a family's judge knows nothing.
    fn of_series(judge: Judge, task: &Task, series: Series, loaded: &Runs, query: &HistoryQuery) -> History {
        let runs = judge.runs;
        let index = runs.index_of(task);
        let filter = &query.filter;
        let zone = query.zone;
        let series_runs = runs_in_order(runs, task, &series, filter);
        let each_run = series_runs.iter().map(|task_run| task_run.run);
        let stats = if series.is_peers() {
            TaskStats::of(runs, each_run.clone(), None, zone)
        } else {
            TaskStats::of_task(runs, task, filter, zone)
        };

        let (from, to) = dates(loaded, filter);
        let missed = missed_cycles(judge, task, from, to);
        let mut incidents = IncidentCycles::among(judge, &series_runs);
        incidents.extend(IncidentCycles::of(Incident::DidNotRun, missed.iter().map(|&cycle| (cycle, Span::ZERO))));

        let builder = ColumnBuilder::new(judge, task, filter, zone);
        let columns = if task.is_cyclic() {
            columns_by_cycle(&builder, task, runs.runs_between(task, filter.from, filter.to), &missed)
        } else {
            columns_by_run(&builder, task, &series_runs)
        };

        History {
            task: TaskKey::of(runs, task),
            series,
            from_ecflow: runs.is_from_ecflow(task),
            stats,
            lost: Span::ZERO,
            group: group_of(runs, task),
            members: None,
            is_judged: judge.late_runs(index).or(judge.slow_runs(index)).is_some(),
            incidents,
            findings: Vec::new(),
            unscheduled_runs: each_run.clone().filter(|run| !run.cycle.is_scheduled()).count(),
            columns_left_out: (series_runs.len() + missed.len()).saturating_sub(columns.len()),
            columns,
            days_not_held: from.until(to).filter(|&day| task.left_out().has(day.into())).count(),
            is_within_one_day: is_within_one_day(runs, &series_runs),
            spans_years: loaded.spans_years(),
            histogram: stats::run_times(runs, each_run).as_ref().map(Histogram::of).unwrap_or_default(),
        }
    }

    /// The indexes of the tasks whose runs it is made of.
    pub(crate) fn tasks(&self, runs: &Runs) -> Vec<usize> {
        match self.task.find(runs) {
            Some(task) if self.series.is_peers() => {
                (0..runs.tasks().len()).filter(|&other| runs.tasks()[other].is_peer_of(task)).collect()
            }
            Some(task) => vec![runs.index_of(task)],
            None => super::family::Family::find(runs, &self.task).map(|family| family.members).unwrap_or_default(),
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

fn group_of(runs: &Runs, task: &Task) -> Option<TaskKey> {
    let group = runs.names.get(task.group);
    let path = runs.path(task);
    let has_group = !group.is_empty() && group != path && !path.starts_with('/');
    has_group.then(|| TaskKey { path: group.to_owned(), server: runs.server(task).to_owned() })
}

fn is_within_one_day(runs: &Runs, in_order: &[TaskRun]) -> bool {
    let ends = in_order.first().zip(in_order.last());
    ends.is_some_and(|(first, last)| runs.began(last.run) - runs.began(first.run) < Span::DAY)
}

/// The cycles from one date up to another that the task missed, in order. It misses none before its first run.
fn missed_cycles(judge: Judge, task: &Task, from: Day, to: Day) -> Vec<Cycle> {
    let Some(rhythm) = task.rhythm else { return Vec::new() };
    let runs = judge.runs;
    let first_held = runs.runs_of(task)[0].cycle;
    let first = task.left_out().stretches().first().map_or(first_held, |&(left_out, _)| left_out.min(first_held));
    // Counting a day's runs is much quicker than looking for each of its cycles.
    let is_short = |&day: &Day| {
        let scheduled = runs.runs_on(task, day.into()).iter().filter(|run| run.cycle.is_scheduled());
        rhythm.clock != Zone::UTC || scheduled.count() as i64 * rhythm.period().0 < Span::DAY.0
    };
    let cycles_on = |day: Day| judge.cycles_backwards(runs.index_of(task), day, day.plus(1));
    let cycles = from.max(first.day()).until(to).filter(is_short).flat_map(cycles_on);
    let mut missed = Vec::from_iter(cycles.filter(|&cycle| cycle > first && runs.run_of_cycle(task, cycle).is_none()));
    missed.order();
    missed
}

/// Makes a column for each of the latest cycles on which the task ran or that it missed.
fn columns_by_cycle(builder: &ColumnBuilder, task: &Task, ran: &[Run], missed: &[Cycle]) -> Vec<Column> {
    let ran = ran.iter().rev().take(MAX_COLUMNS).map(|run| run.cycle);
    let mut cycles = Vec::from_iter(ran.chain(missed.iter().rev().take(MAX_COLUMNS).copied()));
    cycles.order();
    let latest = &cycles[cycles.len().saturating_sub(MAX_COLUMNS)..];
    latest.iter().map(|&cycle| builder.of_cycle(task, cycle)).collect()
}

/// Makes columns for the runs around the latest one of `task`, which among its peers need not be the last of all.
fn columns_by_run(builder: &ColumnBuilder, task: &Task, in_order: &[TaskRun]) -> Vec<Column> {
    let left_out = in_order.len().saturating_sub(MAX_COLUMNS);
    let own_latest = in_order.iter().rposition(|other| std::ptr::eq(other.task, task)).unwrap_or(0);
    let first = own_latest.saturating_sub(MAX_COLUMNS / 2).min(left_out);
    let columns = in_order[first..].iter().take(MAX_COLUMNS).map(|&TaskRun { task, run }| builder.of_run(task, run));
    columns.collect()
}
