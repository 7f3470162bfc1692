//! Whether the work was a batch that another split could have ended sooner.

use serde::{Deserialize, Serialize};

use super::timed::TimedAttempt;
use super::usage::Usage;
use crate::model::{Span, Time, Window};

/// Submitting a batch takes a moment. It may take this share of the batch's time, and a second in any case.
const SUBMISSION_SHARE: f64 = 0.02;
/// Work that stood still for this share of its time was waiting for something.
const MIN_PAUSE_SHARE: f64 = 0.1;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Arrival {
    /// All was ready when the first attempt started, or nothing speaks against that.
    AtOnce,
    /// The last attempt was ready this long after the first.
    OverTime(Span),
    /// The files do not say when the attempts were ready, and they did not run as a batch does.
    Unknown,
}

impl Arrival {
    pub(super) fn of(usage: &Usage) -> Arrival {
        let attempts = || usage.attempts.in_window().map(|(timed, _)| timed);
        let uncut = |timed: &TimedAttempt| usage.runs.ran(timed.attempt).unwrap_or(timed.ran);
        let Some(whole) = attempts().map(uncut).reduce(Window::union) else { return Arrival::Unknown };
        let deadline = whole.from + whole.length().scaled(SUBMISSION_SHARE).max(Span::SECOND);

        let instant = |time: Time| Window::new(time, time);
        let ready =
            attempts().filter_map(|timed| usage.runs.eligible(timed.attempt)).map(instant).reduce(Window::union);
        if let Some(ready) = ready.filter(|ready| ready.to > deadline) {
            return Arrival::OverTime(ready.length());
        }
        let mut in_doubt =
            attempts().filter(|timed| timed.attempt.submitted.is_none() && uncut(timed).from > deadline).peekable();
        // A cluster's jobs and a workflow's tasks come when they come. A table's rows are a batch, unless they pause.
        let comes_by_itself = |timed: &TimedAttempt| timed.attempt.origin.has_batch_jobs() || timed.task.is_cyclic();
        let min_pause = whole.length().scaled(MIN_PAUSE_SHARE);
        if in_doubt.peek().is_some() && (in_doubt.any(comes_by_itself) || longest_pause(usage) > min_pause) {
            Arrival::Unknown
        } else {
            Arrival::AtOnce
        }
    }
}

/// The longest time between two attempts in which no resource ran anything.
fn longest_pause(usage: &Usage) -> Span {
    let mut busy_until: Option<Time> = None;
    let mut longest = Span::ZERO;
    for (_, part) in usage.attempts.in_window() {
        longest = longest.max(busy_until.map_or(Span::ZERO, |until| part.from - until));
        busy_until = busy_until.max(Some(part.to));
    }
    longest
}
