//! What a tooltip says.

use crate::model::{Attempt, Day, Outcome, Zone};
use crate::words;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Tip {
    pub title: String,
    pub facts: Vec<(&'static str, String)>,
    /// What a click does.
    pub hint: &'static str,
}

impl Tip {
    pub(super) fn new(title: String, hint: &'static str) -> Tip {
        Tip { title, facts: Vec::new(), hint }
    }

    pub(super) fn with(mut self, name: &'static str, value: impl Into<Option<String>>) -> Tip {
        self.facts.extend(value.into().map(|value| (name, value)));
        self
    }

    pub(super) fn with_attempt(
        self,
        attempt: &Attempt,
        (number, out_of): (usize, usize),
        cycle: Day,
        zone: Zone,
    ) -> Tip {
        let clock = |time| format!("{} {zone}", words::time_on(cycle, time, zone));
        let retried = out_of > 1 || attempt.outcome != Outcome::Complete;
        self.with("Attempt", retried.then(|| format!("{number} of {out_of}")))
            .with("Outcome", words::outcome(attempt.outcome).to_owned())
            .with("Submitted", attempt.submitted.filter(|_| attempt.started.is_none()).map(clock))
            .with("Started", attempt.started.map(clock))
            .with("Ended", attempt.ended.map(clock))
            .with("Waited", attempt.wait().map(words::span))
            .with("Ran", attempt.run_time().map(words::span))
    }
}
