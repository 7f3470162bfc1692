//! What a tooltip says.

use crate::model::{Attempt, Cycle, Outcome, Zone};
use crate::words::{self, text};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Tip {
    pub title: String,
    /// Each is a name and its value.
    pub facts: Vec<(String, String)>,
    /// What a click does. It is empty if a click does nothing.
    pub hint: &'static str,
}

impl Tip {
    pub(super) fn new(title: String, hint: &'static str) -> Tip {
        Tip { title, facts: Vec::new(), hint }
    }

    /// Adds a fact, unless its value is `None`.
    pub(super) fn with(mut self, name: &str, value: impl Into<Option<String>>) -> Tip {
        self.facts.extend(value.into().map(|value| (name.to_owned(), value)));
        self
    }

    /// Adds an attempt's outcome and times. `number` counts from 1 among the attempts of its run.
    pub(super) fn with_attempt(
        self,
        attempt: &Attempt,
        (number, out_of): (usize, usize),
        cycle: Cycle,
        zone: Zone,
    ) -> Tip {
        let clock = |time| text!(tip_time_in_zone, time = words::time_on(cycle, time, zone), zone);
        let is_worth_numbering = out_of > 1 || attempt.outcome != Outcome::Complete;
        self.with(text!(tip_attempt), is_worth_numbering.then(|| text!(tip_attempt_number, number, out_of)))
            .with(text!(tip_outcome), words::outcome(attempt.outcome).to_owned())
            .with(text!(tip_submitted), attempt.submitted.filter(|_| attempt.started.is_none()).map(clock))
            .with(text!(tip_started), attempt.started.map(clock))
            .with(text!(tip_ended), attempt.ended.map(clock))
            .with(text!(tip_waited), attempt.wait().map(words::span))
            .with(text!(tip_ran), attempt.run_time().map(words::span))
    }
}
