//! What happened in the last 24 hours of the log.

use std::cmp::Reverse;

use super::audit::{Audit, AuditQuery};
use super::data_set::DataSet;
use super::deadlines::{DeadlineRow, DeadlineState};
use super::filter::Filter;
use super::findings::{self, Account, MainReason};
use super::keys::TaskKey;
use crate::model::{Attempt, Deadline, Origin, Outcome, OwnDeadline, Run, Runs, Span, Task, Time, Window, Zone};
use crate::support::sorting::Sorting;

pub(crate) struct HandOver {
    pub window: Window,
    /// It is `None` if the files hold nothing but a terminal's tables.
    pub counts: Option<Counts>,
    /// Those that have not completed since come first, and then those that failed most often.
    pub failed: Vec<FailedTask>,
    pub deadlines_met: usize,
    /// The latest comes first.
    pub deadlines_missed: Vec<(Deadline, DeadlineRow)>,
    pub findings: Vec<(TaskKey, Account)>,
    pub audit: Option<Audit>,
}

/// The attempts that ended within the window, and those that are open at its end.
#[derive(Default)]
pub(crate) struct Counts {
    pub complete: usize,
    pub failed: usize,
    pub killed: usize,
    /// These were forced complete, or ended in a way that the log does not give.
    pub other: usize,
    pub running: usize,
    pub waiting: usize,
}

pub(crate) struct FailedTask {
    pub task: TaskKey,
    /// It is 0 if its attempts were only killed.
    pub failures: usize,
    pub last: Time,
    pub sequel: Sequel,
    pub reason: Option<MainReason>,
}

/// What came of a run after its failure. The gravest is the first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Sequel {
    NotCompleted,
    BeingRetried,
    Forced,
    Completed,
}

impl HandOver {
    /// The filter must have no dates. It is `None` if the files hold no time at all.
    pub fn of(data: &DataSet, filter: &Filter, own: &[OwnDeadline]) -> Option<HandOver> {
        let runs = &data.runs;
        let end = runs.log_end.or(runs.terminal.samples.last().map(|sample| sample.time))?;
        let window = Window::new(end - Span::DAY, end);
        let tasks = filter.named_tasks(runs);
        let mut counts = Counts::default();
        let mut failed = Vec::new();
        for task in tasks.iter().map(|&task| &runs.tasks()[task]).filter(|task| runs.origin(task) != Origin::Dispatch) {
            failed.extend(count_task(data, task, filter, window, &mut counts));
        }
        failed.order_by_key(|task| (task.sequel, Reverse(task.failures), Reverse(task.last)));

        let mut deadlines_met = 0;
        let mut deadlines_missed = Vec::new();
        for record in data.deadlines(own).iter().flatten().filter(|record| record.has_any(&tasks)) {
            for row in record.rows.iter().filter(|row| row.due > window.from) {
                deadlines_met += usize::from(row.state == DeadlineState::Met);
                if row.state == DeadlineState::Missed {
                    deadlines_missed.push((record.deadline.clone(), row.clone()));
                }
            }
        }
        deadlines_missed.order_by_key(|(_, row)| Reverse(row.due));

        let mut recent = findings::passing(runs, &[data.findings()], filter);
        recent.retain(|passing| passing.finding.is_news_since(runs, window.from));
        let told = |passing| (Account::of(runs, passing), &runs.tasks()[passing.finding.task]);
        Some(HandOver {
            window,
            counts: runs.tasks().iter().any(|task| runs.origin(task) != Origin::Dispatch).then_some(counts),
            failed,
            deadlines_met,
            deadlines_missed,
            findings: recent.iter().map(told).map(|(account, task)| (TaskKey::of(runs, task), account)).collect(),
            audit: audit(runs, filter, window),
        })
    }
}

/// Adds the task's attempts to the counts, and tells of those that went wrong within the window.
fn count_task(data: &DataSet, task: &Task, filter: &Filter, window: Window, counts: &mut Counts) -> Option<FailedTask> {
    let runs = &data.runs;
    let mut bad = Vec::<(&Run, &Attempt)>::new();
    for run in filter.runs(runs, task) {
        let is_current = |attempt: &&Attempt| attempt.outcome.is_open() || attempt.ended > Some(window.from);
        for attempt in runs.attempts(run).iter().filter(is_current).filter(|attempt| filter.admits(runs, attempt)) {
            *match attempt.outcome {
                Outcome::Complete => &mut counts.complete,
                Outcome::Failed => &mut counts.failed,
                Outcome::Killed => &mut counts.killed,
                Outcome::Running => &mut counts.running,
                Outcome::Submitted => &mut counts.waiting,
                Outcome::ForcedComplete | Outcome::Unknown => &mut counts.other,
            } += 1;
            // On a cluster, users cancel their own jobs all the time.
            if attempt.outcome == Outcome::Failed || (attempt.outcome == Outcome::Killed && !data.summary.is_cluster) {
                bad.push((run, attempt));
            }
        }
    }
    let failures = Vec::from_iter(bad.iter().map(|&(_, attempt)| attempt).filter(|bad| bad.outcome == Outcome::Failed));
    let told = bad.iter().filter(|(_, attempt)| failures.is_empty() || attempt.outcome == Outcome::Failed);
    Some(FailedTask {
        last: told.map(|(_, attempt)| attempt.last_time()).max()?,
        sequel: bad.iter().map(|&(run, _)| Sequel::of(runs, run)).min()?,
        task: TaskKey::of(runs, task),
        failures: failures.len(),
        reason: MainReason::of(runs, failures.iter().copied()),
    })
}

impl Sequel {
    fn of(runs: &Runs, run: &Run) -> Sequel {
        match runs.attempts(run).last().map(|last| last.outcome) {
            Some(Outcome::Complete) => Sequel::Completed,
            Some(Outcome::ForcedComplete) => Sequel::Forced,
            Some(outcome) if outcome.is_open() => Sequel::BeingRetried,
            _ => Sequel::NotCompleted,
        }
    }
}

/// A filter's dates are whole days, so the tables themselves are cut to the window.
fn audit(runs: &Runs, filter: &Filter, window: Window) -> Option<Audit> {
    let mut terminal = runs.terminal.clone();
    terminal.tasks.retain(|task| window.from < task.received && task.received <= window.to);
    terminal.samples.retain(|sample| window.from < sample.time && runs.now.is_none_or(|now| sample.time <= now));
    let query = AuditQuery { filter: filter.clone(), zone: Zone::UTC, unit: Span::SECOND, most_listed: 0 };
    Audit::of(&terminal, &runs.names, &query)
}
