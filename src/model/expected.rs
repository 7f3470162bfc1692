//! What a forecast says of a run. It lies here because an extract remembers it.

use serde::{Deserialize, Serialize};

use super::Time;

/// What a forecast takes for granted, since no history can tell when a person will act.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Assumption {
    /// A stuck task ends by itself.
    NotHung,
    /// An overdue task is submitted now.
    SubmittedNow,
    /// A failed task is retried now.
    RetriedNow,
}

/// When a task, or the last of several, is expected to end.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Expected {
    /// The real start of a running task. For a failed one, it is that of its retry.
    pub start: Time,
    pub end: Time,
    /// The true end lies from `earliest_end` to `latest_end` nine times in ten.
    pub earliest_end: Time,
    pub latest_end: Time,
    /// It is set for a task in trouble, and for all that it blocks.
    pub assumes: Option<Assumption>,
}
