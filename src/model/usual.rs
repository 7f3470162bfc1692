//! What a task's day usually looks like.

use serde::{Deserialize, Serialize};

use super::Span;

const MIN_RUNS: usize = 3;

/// A task's usual times, over its completed attempts.
///
/// The submit, start and end count from a cycle's midnight. All spans are whole milliseconds.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Usual {
    pub submit: Span,
    pub start: Span,
    pub end: Span,
    /// The median run time.
    pub median: Span,
    /// How many attempts the median is taken over.
    pub timed: usize,
}

impl Usual {
    /// Whether there are enough runs for "usual" to mean something.
    pub fn is_settled(&self) -> bool {
        self.timed >= MIN_RUNS
    }

    pub fn shifted(self, by: Span) -> Usual {
        Usual { submit: self.submit + by, start: self.start + by, end: self.end + by, ..self }
    }
}
