//! The columns of a history, with what is late or slow in each.

use serde::{Deserialize, Serialize};

use super::began;
use crate::analysis::keys::{RunKey, TaskKey};
use crate::analysis::stats::{ClockRange, TaskStats};
use crate::model::{Attempt, Day, Run, Runs, Span, State, Task, Time, Window, Zone};

/// A column holds at most this many attempts.
const MAX_ATTEMPTS: usize = 12;

/// One run, or a day on which a daily task did not run.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Column {
    pub task: TaskKey,
    pub run: RunKey,
    /// When the run first started, or else the first time that is known of it. It is `None` if there was no run.
    pub began: Option<Time>,
    pub situation: State,
    /// The run's attempts, or only its last ones if it has very many.
    pub attempts: Vec<ShownAttempt>,
    /// How many attempts the run had in all.
    pub attempt_count: usize,
    /// How long after its usual time the run first started, if it was late.
    pub late_by: Option<Span>,
}

impl Column {
    /// The time from its first shown attempt to its last.
    pub fn extent(&self) -> Option<Window> {
        let extent_of = |shown: &ShownAttempt| Window::new(shown.attempt.first_time(), shown.attempt.last_time());
        self.attempts.iter().map(extent_of).reduce(Window::union)
    }

    /// The number, counted from 1, of the attempt with this index in [`Column::attempts`].
    pub fn number_of(&self, index: usize) -> usize {
        self.attempt_count - self.attempts.len() + index + 1
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ShownAttempt {
    pub attempt: Attempt,
    /// Where it is drawn against the clock.
    pub clock: ClockRange,
    /// How much longer than the median it ran, if it was slow.
    pub slow_by: Option<Span>,
}

pub(super) struct ColumnBuilder<'a> {
    pub runs: &'a Runs,
    pub zone: Zone,
    pub stats: &'a TaskStats,
    /// A longer run time is slow. It is `None` if there are too few runs to tell.
    pub slow_above: Option<Span>,
    /// A later start, counted from the cycle's midnight, is late. It is `None` if no start is.
    pub late_after: Option<Span>,
}

impl ColumnBuilder<'_> {
    pub fn of_day(&self, task: &Task, day: Day) -> Column {
        match self.runs.runs_on(task, day).first() {
            Some(run) => self.of_run(task, run),
            None => Column {
                task: TaskKey::of(self.runs, task),
                run: RunKey::on(day),
                began: None,
                situation: State::Initial,
                attempts: Vec::new(),
                attempt_count: 0,
                late_by: None,
            },
        }
    }

    pub fn of_run(&self, task: &Task, run: &Run) -> Column {
        let runs = self.runs;
        let attempts = runs.attempts(run);
        let clock = |time: Time| self.zone.clock(run.cycle, time);
        let show = |(attempt, drawn): (&Attempt, Window)| ShownAttempt {
            attempt: *attempt,
            clock: ClockRange { start: clock(attempt.started.unwrap_or(drawn.from)), end: clock(drawn.to) },
            slow_by: excess(attempt.completed_in(), self.slow_above, self.stats.median),
        };
        let first_start = attempts.iter().find_map(|attempt| attempt.started).map(clock);
        Column {
            task: TaskKey::of(runs, task),
            run: RunKey::of(runs, task, run),
            began: Some(began(runs, run)),
            situation: runs.situation(run).state,
            attempts: runs.drawn(run).skip(attempts.len().saturating_sub(MAX_ATTEMPTS)).map(show).collect(),
            attempt_count: runs.number_of(run, attempts.len() - 1),
            late_by: excess(first_start, self.late_after, self.stats.usual_start),
        }
    }
}

/// How far `value` lies above `usual`, if it lies above `threshold`.
fn excess(value: Option<Span>, threshold: Option<Span>, usual: Option<Span>) -> Option<Span> {
    if value? > threshold? { Some(value? - usual?) } else { None }
}
