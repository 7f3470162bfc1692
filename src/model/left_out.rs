//! What an extract lacks of a task.

use serde::{Deserialize, Serialize};

use super::{Cycle, Day, Span};
use crate::support::sorting::Sorting;

/// The cycles on which a task ran, but whose runs an extract does not hold. They must not pass for missed ones.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct LeftOut(Vec<(Cycle, Cycle)>);

impl LeftOut {
    pub const NOTHING: &LeftOut = &LeftOut(Vec::new());

    /// Each stretch is a first and a last cycle. Those that are no more than `period` apart are joined.
    pub fn new(mut stretches: Vec<(Cycle, Cycle)>, period: Span) -> LeftOut {
        stretches.order();
        stretches.dedup_by(|(first, last), (_, last_before)| {
            let joins = first.start() - last_before.start() <= period;
            if joins {
                *last_before = *last.max(last_before);
            }
            joins
        });
        LeftOut(stretches)
    }

    /// The first and the last cycle of each stretch, in order.
    pub fn stretches(&self) -> &[(Cycle, Cycle)] {
        &self.0
    }

    /// Whether any cycle is left out from the date `from` up to, but without, `to`.
    pub fn any_between(&self, from: Option<Day>, to: Option<Day>) -> bool {
        let next = self.0.get(self.0.partition_point(|(_, last)| Some(last.day()) < from));
        next.is_some_and(|(first, _)| to.is_none_or(|to| first.day() < to))
    }

    /// Whether any is left out from `first` to `last`. A date stands for all the cycles on it.
    pub fn any_within(&self, first: Cycle, last: Cycle) -> bool {
        let next = self.0.get(self.0.partition_point(|&(_, end)| end.is_before(first)));
        next.is_some_and(|&(start, _)| !start.is_after(last))
    }

    pub fn has(&self, cycle: Cycle) -> bool {
        self.any_within(cycle, cycle)
    }
}
