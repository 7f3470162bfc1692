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
        let mut situation = Situation::default();
        for attempt in attempts {
            let end = match attempt.outcome {
                Outcome::Complete => Some(Status::Complete),
                Outcome::Failed | Outcome::Killed => Some(Status::Abort),
                _ => None,
            };
            situation.read(Some(Status::Submit).zip(attempt.submitted));
            situation.read(Some(Status::Init).zip(attempt.started));
            situation.read(end.zip(attempt.ended));
        }
        situation
    }

    /// The situation of a run that a table gives. A row states how it ended, so a time that it lacks is no missing step.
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
        let mut situation = Situation::default();
        changes.into_iter().for_each(|change| situation.read(Some(change)));
        situation
    }

    #[inline]
    fn read(&mut self, change: Option<(Status, Time)>) {
        let Some((status, time)) = change else { return };
        *self = match (self.state, status) {
            (State::Complete | State::Error | State::Unknown, _) => return,
            (State::Initial, Status::Submit) => Situation { state: State::Submit, submit: Some(time), ..*self },
            (State::Submit, Status::Init) => Situation { state: State::Active, init: Some(time), ..*self },
            (State::Active, Status::Complete) => Situation { state: State::Complete, end: Some(time), ..*self },
            (State::Submit | State::Active, Status::Abort) => {
                Situation { state: State::Error, end: Some(time), ..*self }
            }
            _ => Situation { state: State::Unknown, ..*self },
        };
    }
}
