//! Which moment of a run another task waits for. A trigger's expression is not kept, so the times have to show it.

use super::super::{MAX_CLOCK_SKEW, completion_time, run_on, submit_time};
use crate::model::{EventKind, Mark, Name, Run, Runs, Span, Time};
use crate::support::sorting::Sorting;

/// A task may go ahead of its signal once in this many cycles, because an operator may have released it by hand.
const CYCLES_PER_EXCEPTION: usize = 20;
/// Shares of a run are ordered as whole numbers of so many parts.
const PARTS_OF_RUN: f64 = 1e9;

#[derive(Clone, Copy)]
pub enum Signal {
    Start,
    /// The text of an event or of a meter's step.
    Mark(Name),
    End,
}

/// Something in a sender's run that a task waits for.
#[derive(Clone, Copy)]
pub struct Progress {
    pub sender: usize,
    signal: Signal,
    /// A trigger cannot name a label, but inference may have found one.
    may_be_label: bool,
}

impl Progress {
    /// On a cycle on which something else holds the task up, the sender gets further than it needs to. So the signal
    /// is the earliest in the sender's run that the task was seen to follow.
    pub fn learn(runs: &Runs, task: usize, sender: usize, may_be_label: bool) -> Progress {
        let unlearned = Progress { sender, signal: Signal::End, may_be_label };
        let followed = |run: &Run| {
            let sender_run = run_on(runs, sender, run.cycle)?;
            let (time, signal) = unlearned.latest(runs, sender_run, submit_time(runs, run))?;
            let end = completion_time(runs, sender_run).or(runs.log_end)?;
            let share = worked(runs, sender_run, time).secs_f64() / worked(runs, sender_run, end).secs_f64();
            Some(((share * PARTS_OF_RUN) as i64, signal))
        };
        let mut seen = Vec::from_iter(runs.runs_of(&runs.tasks()[task]).iter().filter_map(followed));
        seen.order_by_number(|&(share, _)| share);
        seen.get(seen.len() / CYCLES_PER_EXCEPTION).map_or(unlearned, |&(_, signal)| Progress { signal, ..unlearned })
    }

    /// When the sender's run let a submit go ahead, if it did.
    pub fn time_in(self, runs: &Runs, run: &Run, submit: Time) -> Option<Time> {
        let usual = match self.signal {
            Signal::Start => last_start(runs, run, submit),
            Signal::Mark(text) => {
                marks_before(runs, run, submit).iter().rfind(|mark| mark.text == text).map(|mark| mark.time)
            }
            Signal::End => None,
        };
        usual.or_else(|| Some(self.latest(runs, run, submit)?.0))
    }

    /// The last signal of the sender's run before a submit.
    fn latest(self, runs: &Runs, run: &Run, submit: Time) -> Option<(Time, Signal)> {
        if let Some(end) = end_before(runs, run, submit) {
            return Some((end, Signal::End));
        }
        let start = last_start(runs, run, submit);
        let mark =
            marks_before(runs, run, submit).iter().rfind(|mark| self.may_be_label || mark.kind != EventKind::Label);
        match mark.filter(|mark| Some(mark.time) >= start) {
            Some(mark) => Some((mark.time, Signal::Mark(mark.text))),
            None => start.map(|start| (start, Signal::Start)),
        }
    }
}

pub fn is_before_submit(time: Time, submit: Time) -> bool {
    time <= submit + MAX_CLOCK_SKEW
}

/// When the run completed, if that was in time for a submit.
pub fn end_before(runs: &Runs, run: &Run, submit: Time) -> Option<Time> {
    completion_time(runs, run).filter(|&end| is_before_submit(end, submit))
}

fn last_start(runs: &Runs, run: &Run, submit: Time) -> Option<Time> {
    runs.attempts(run).iter().filter_map(|attempt| attempt.started).rfind(|&start| is_before_submit(start, submit))
}

fn marks_before<'a>(runs: &'a Runs, run: &Run, submit: Time) -> &'a [Mark] {
    let marks = runs.marks(run);
    &marks[..marks.partition_point(|mark| is_before_submit(mark.time, submit))]
}

/// How long the run's attempts had run by a time. Where they overlap, the time counts once.
pub fn worked(runs: &Runs, run: &Run, until: Time) -> Span {
    let mut total = Span::ZERO;
    let mut counted_to = Time::ZERO;
    for (attempt, drawn) in runs.drawn(run) {
        let Some(started) = attempt.started else { continue };
        let from = started.max(counted_to);
        let to = drawn.to.min(until);
        if from < to {
            total = total + (to - from);
            counted_to = to;
        }
    }
    total
}
