//! NWPC's automaton, which reads a run's status changes up to its first end.

use serde::{Deserialize, Serialize};

use super::{Attempt, Outcome, Time};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    Submit,
    Init,
    Complete,
    Abort,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum State {
    #[default]
    Initial,
    Submit,
    Active,
    Complete,
    Error,
    Unknown,
}

impl State {
    pub fn name(self) -> &'static str {
        match self {
            State::Initial => "initial",
            State::Submit => "submit",
            State::Active => "active",
            State::Complete => "complete",
            State::Error => "error",
            State::Unknown => "unknown",
        }
    }
}

/// The state in which the automaton stopped, and when it took each step.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Situation {
    pub state: State,
    pub submit: Option<Time>,
    pub init: Option<Time>,
    /// The `complete` or the `abort`, as `state` says.
    pub end: Option<Time>,
}

impl Situation {
    /// What the automaton makes of the changes that led to these attempts.
    pub(crate) fn of_attempts<'a>(attempts: impl Iterator<Item = &'a Attempt>) -> Situation {
        let mut now = Situation::default();
        for attempt in attempts {
            let end = match attempt.outcome {
                Outcome::Complete => Some(Status::Complete),
                Outcome::Failed | Outcome::Killed => Some(Status::Abort),
                _ => None,
            };
            now.read(Some(Status::Submit).zip(attempt.submitted));
            now.read(Some(Status::Init).zip(attempt.started));
            now.read(end.zip(attempt.ended));
        }
        now
    }

    /// A row states how it ended, so a time that it lacks is no missing step.
    pub(crate) fn of_row(first: &Attempt) -> Situation {
        let state = match first.outcome {
            Outcome::Complete => State::Complete,
            Outcome::Failed | Outcome::Killed => State::Error,
            Outcome::Running => State::Active,
            Outcome::Submitted => State::Submit,
            Outcome::Unknown | Outcome::ForcedComplete => State::Unknown,
        };
        let end = first.ended.filter(|_| state != State::Unknown);
        Situation { state, submit: first.submitted, init: first.started, end }
    }

    pub(crate) fn of(changes: impl IntoIterator<Item = (Status, Time)>) -> Situation {
        let mut now = Situation::default();
        changes.into_iter().for_each(|change| now.read(Some(change)));
        now
    }

    #[inline]
    fn read(&mut self, change: Option<(Status, Time)>) {
        let Some((status, time)) = change else { return };
        match (self.state, status) {
            (State::Complete | State::Error | State::Unknown, _) => {}
            (State::Initial, Status::Submit) => (self.state, self.submit) = (State::Submit, Some(time)),
            (State::Submit, Status::Init) => (self.state, self.init) = (State::Active, Some(time)),
            (State::Active, Status::Complete) => (self.state, self.end) = (State::Complete, Some(time)),
            (State::Submit | State::Active, Status::Abort) => (self.state, self.end) = (State::Error, Some(time)),
            _ => self.state = State::Unknown,
        }
    }
}
