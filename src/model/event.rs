//! One thing that a scheduler said about a task.

use serde::{Deserialize, Serialize};

use super::{Day, JobId, Name, Outcome, Status, Time};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Event {
    pub time: Time,
    pub task: Name,
    /// The scheduler that ran the task, as `host:port`.
    pub server: Name,
    pub cycle: Day,
    pub job: JobId,
    /// An abort's reason, or a mark's name and value.
    pub note: Name,
    pub kind: EventKind,
}

/// The kinds are ordered as they come in an attempt's life, with the marks last.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub enum EventKind {
    Submit,
    Init,
    Cancel,
    Abort,
    Complete,
    ForceAborted,
    ForceComplete,
    /// Forced into a state that says nothing of how the attempt went, such as `queued`.
    ForceOther,
    Event,
    Meter,
    Label,
}

impl EventKind {
    /// The change of status that it is to the automaton of [`Situation`](super::Situation), if any.
    pub fn status(self) -> Option<Status> {
        match self {
            EventKind::Submit => Some(Status::Submit),
            EventKind::Init => Some(Status::Init),
            EventKind::Complete => Some(Status::Complete),
            EventKind::Abort => Some(Status::Abort),
            _ => None,
        }
    }

    /// The outcome of an attempt that it ends.
    pub fn outcome(self) -> Outcome {
        match self {
            EventKind::Complete => Outcome::Complete,
            EventKind::Abort | EventKind::ForceAborted => Outcome::Failed,
            EventKind::Cancel => Outcome::Killed,
            EventKind::ForceComplete => Outcome::ForcedComplete,
            _ => Outcome::Unknown,
        }
    }

    pub fn is_force(self) -> bool {
        matches!(self, EventKind::ForceAborted | EventKind::ForceComplete | EventKind::ForceOther)
    }

    /// Whether it only reports progress.
    pub fn is_mark(self) -> bool {
        self >= EventKind::Event
    }

    pub fn is_end(self) -> bool {
        self > EventKind::Init && !self.is_mark()
    }
}
