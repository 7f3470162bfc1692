//! The columns of a history, with what is late or slow in each.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::analysis::filter::Filter;
use crate::analysis::judge::Judge;
use crate::analysis::keys::{RunKey, TaskKey};
use crate::analysis::stats::{ClockRange, run_times, shown_time};
use crate::model::{Attempt, Cycle, Outcome, Rhythm, Run, Span, State, Task, Time, Window, Zone};

/// A column shows at most this many attempts. If there are more, its first stands for all the earliest.
const MAX_ATTEMPTS: usize = 12;

/// One run, or a cycle on which a task did not run.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Column {
    /// In a family's history, this is the member that the column leads to.
    pub task: TaskKey,
    pub run: RunKey,
    /// When the run first started, or else the first time that is known of it. It is `None` if there was no run.
    pub began: Option<Time>,
    pub situation: State,
    pub attempts: Vec<ShownAttempt>,
    /// How many attempts the run had in all.
    pub attempt_count: usize,
    /// How long after its usual time the run first started, if it was late.
    pub late_by: Option<Span>,
    /// How long after its usual time a family completed, if that was late although it was neither late nor slow.
    pub ended_late_by: Option<Span>,
    /// The usual start and end on this cycle.
    pub usual: Option<ClockRange>,
    /// The 10th and the 90th percentile of the run times at this time of day, if the times of day differ.
    pub percentiles: Option<(Span, Span)>,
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
    /// How much longer than expected it ran, if it was slow.
    pub slow_by: Option<Span>,
    /// How many attempts it stands for. Several have their first start, their last end and their worst outcome.
    pub count: usize,
    /// A running attempt counts its time so far. One that never reported its end counts nothing.
    pub ran: Span,
    pub waited: Span,
}

impl ShownAttempt {
    fn followed_by(self, later: ShownAttempt) -> ShownAttempt {
        let attempt = Attempt {
            started: self.attempt.started.or(later.attempt.started),
            ended: later.attempt.ended.or(self.attempt.ended),
            outcome: self.attempt.outcome.max(later.attempt.outcome),
            ..self.attempt
        };
        ShownAttempt {
            attempt,
            clock: ClockRange { start: self.clock.start, end: self.clock.end.max(later.clock.end) },
            slow_by: self.slow_by.or(later.slow_by),
            count: self.count + later.count,
            ran: self.ran + later.ran,
            waited: self.waited + later.waited,
        }
    }
}

pub(super) struct ColumnBuilder<'a> {
    judge: Judge<'a>,
    zone: Zone,
    /// It is empty unless the task's times of day differ.
    percentiles_by_slot: BTreeMap<u16, (Span, Span)>,
}

impl<'a> ColumnBuilder<'a> {
    pub fn new(judge: Judge<'a>, task: &Task, filter: &Filter, zone: Zone) -> ColumnBuilder<'a> {
        let runs = judge.runs;
        let index = runs.index_of(task);
        let mut runs_by_slot = BTreeMap::<u16, Vec<&Run>>::new();
        if judge.usual_times(index).is_some_and(|usual| !usual.by_slot.is_empty()) {
            for run in filter.runs(runs, task).filter(|run| run.cycle.is_scheduled()) {
                runs_by_slot.entry(judge.rhythm(index).slot_of_day(run.cycle)).or_default().push(run);
            }
        }
        let mut percentiles_by_slot = BTreeMap::new();
        for (slot, in_slot) in runs_by_slot {
            let run_times = run_times(runs, in_slot.into_iter());
            percentiles_by_slot.extend(run_times.map(|times| (slot, (times.quantile(0.1), times.quantile(0.9)))));
        }
        ColumnBuilder { judge, zone, percentiles_by_slot }
    }

    pub fn of_cycle(&self, task: &Task, cycle: Cycle) -> Column {
        match self.judge.runs.run_of_cycle(task, cycle) {
            Some(run) => self.of_run(task, run),
            None => self.without_run(task, cycle),
        }
    }

    pub fn of_run(&self, task: &Task, run: &Run) -> Column {
        let runs = self.judge.runs;
        let index = runs.index_of(task);
        let slow_by = self.judge.run_time(index, run).by();
        let judged = runs.first_completion(run);
        let clock = |time: Time| self.clock(task, run.cycle, time);
        let show = |(attempt, drawn): (&Attempt, Window)| {
            let started = attempt.started.unwrap_or(drawn.from);
            let so_far = (attempt.outcome == Outcome::Running).then(|| drawn.to - started);
            ShownAttempt {
                attempt: *attempt,
                clock: ClockRange { start: clock(started), end: clock(drawn.to) },
                slow_by: slow_by.filter(|_| judged.is_some_and(|judged| std::ptr::eq(judged, attempt))),
                count: 1,
                ran: attempt.run_time().or(so_far).unwrap_or_default(),
                waited: attempt.wait().unwrap_or_default(),
            }
        };
        let count = runs.attempts(run).len();
        let mut shown = runs.drawn(run).map(show);
        let first = shown.by_ref().take(1 + count.saturating_sub(MAX_ATTEMPTS)).reduce(ShownAttempt::followed_by);
        Column {
            run: RunKey::of(runs, task, run),
            began: Some(runs.began(run)),
            situation: runs.situation(run).state,
            attempts: first.into_iter().chain(shown).collect(),
            attempt_count: runs.number_of(run, count - 1),
            late_by: self.judge.start(index, run).by(),
            ..self.without_run(task, run.cycle)
        }
    }

    fn without_run(&self, task: &Task, cycle: Cycle) -> Column {
        let index = self.judge.runs.index_of(task);
        let clock = |time: Time| self.clock(task, cycle, time);
        let usual = self.judge.usual_slot(index, cycle);
        let slot = cycle.is_scheduled().then(|| self.judge.rhythm(index).slot_of_day(cycle));
        Column {
            task: TaskKey::of(self.judge.runs, task),
            run: RunKey::on(cycle),
            began: None,
            situation: State::Initial,
            attempts: Vec::new(),
            attempt_count: 0,
            late_by: None,
            ended_late_by: None,
            usual: usual.map(|usual| ClockRange { start: clock(usual.from), end: clock(usual.to) }),
            percentiles: slot.and_then(|slot| self.percentiles_by_slot.get(&slot)).copied(),
        }
    }

    /// Where a time lies on the task's axis. A daily task's unscheduled run has an instant, but stands against the clock.
    fn clock(&self, task: &Task, cycle: Cycle, time: Time) -> Span {
        let has_instants = task.rhythm.is_some_and(Rhythm::has_instants);
        shown_time(if has_instants { cycle } else { cycle.day_in(self.zone).into() }, time, self.zone)
    }
}
