//! The columns of a history, with what is late or slow in each.

use serde::{Deserialize, Serialize};

use crate::analysis::judge::Judge;
use crate::analysis::keys::{RunKey, TaskKey};
use crate::analysis::stats::{ClockRange, shown_time};
use crate::model::{Attempt, Cycle, Run, Span, State, Task, Time, Window, Zone};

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
    pub judge: Judge<'a>,
    pub zone: Zone,
}

impl ColumnBuilder<'_> {
    pub fn of_cycle(&self, task: &Task, cycle: Cycle) -> Column {
        match self.judge.runs.run_of_cycle(task, cycle) {
            Some(run) => self.of_run(task, run),
            None => Column {
                task: TaskKey::of(self.judge.runs, task),
                run: RunKey::on(cycle),
                began: None,
                situation: State::Initial,
                attempts: Vec::new(),
                attempt_count: 0,
                late_by: None,
            },
        }
    }

    pub fn of_run(&self, task: &Task, run: &Run) -> Column {
        let runs = self.judge.runs;
        let index = runs.index_of(task);
        let slow_by = self.judge.run_time(index, run).by();
        let is_judged =
            |attempt: &Attempt| runs.first_completion(run).is_some_and(|judged| std::ptr::eq(judged, attempt));
        let attempts = runs.attempts(run);
        let clock = |time: Time| shown_time(run.cycle, time, self.zone);
        let show = |(attempt, drawn): (&Attempt, Window)| ShownAttempt {
            attempt: *attempt,
            clock: ClockRange { start: clock(attempt.started.unwrap_or(drawn.from)), end: clock(drawn.to) },
            slow_by: slow_by.filter(|_| is_judged(attempt)),
        };
        Column {
            task: TaskKey::of(runs, task),
            run: RunKey::of(runs, task, run),
            began: Some(runs.began(run)),
            situation: runs.situation(run).state,
            attempts: runs.drawn(run).skip(attempts.len().saturating_sub(MAX_ATTEMPTS)).map(show).collect(),
            attempt_count: runs.number_of(run, attempts.len() - 1),
            late_by: self.judge.start(index, run).by(),
        }
    }
}
