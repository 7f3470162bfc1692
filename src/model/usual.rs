//! What is usual for a task, and which of its runs were not.

use serde::{Deserialize, Serialize};

use super::{Cycle, Rhythm, Span, Window};

/// With fewer runs than this, "usual" means nothing.
const MIN_USUAL_RUNS: usize = 3;

/// A task's usual times, over its completed attempts.
///
/// The submit, start and end are [offsets](Rhythm::offset) from a cycle. All spans are whole milliseconds.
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
        self.timed >= MIN_USUAL_RUNS
    }

    pub fn shifted(self, by: Span) -> Usual {
        Usual { submit: self.submit + by, start: self.start + by, end: self.end + by, ..self }
    }

    /// The time from the usual start to the usual end on this cycle.
    pub(crate) fn slot(&self, rhythm: Rhythm, cycle: Cycle) -> Option<Window> {
        if !self.is_settled() {
            return None;
        }
        Some(Window::new(rhythm.time_at(cycle, self.start)?, rhythm.time_at(cycle, self.end)?))
    }
}

/// A task's usual times, for each time of day where those differ.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct UsualTimes {
    pub overall: Usual,
    /// These are in order of their [`Rhythm::slot_of_day`]. There are none if all slots are alike.
    pub by_slot: Vec<(u16, Usual)>,
}

impl UsualTimes {
    pub fn on(&self, rhythm: Rhythm, cycle: Cycle) -> Usual {
        if self.by_slot.is_empty() {
            return self.overall;
        }
        let own = self.by_slot.binary_search_by_key(&rhythm.slot_of_day(cycle), |&(slot, _)| slot);
        own.map_or(self.overall, |place| self.by_slot[place].1)
    }
}

/// A run whose start or run time lies far above what was expected of it.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Standout {
    /// Its place among its task's runs.
    pub run: usize,
    /// For a start, this is an [offset](Rhythm::offset) from the cycle.
    pub expected: Span,
    pub by: Span,
}

/// The runs of a task that stand out, in order. A list is `None` if there were too few runs to tell.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Standouts {
    pub late: Option<Vec<Standout>>,
    pub slow: Option<Vec<Standout>>,
}
