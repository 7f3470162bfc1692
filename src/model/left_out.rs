//! What an extract lacks of a task.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::Day;
use crate::support::sorting::Sorting;

/// The cycles on which a daily task ran, but whose runs an extract does not hold. They must not pass for missed days.
#[derive(Default, Serialize, Deserialize)]
pub struct LeftOut(Box<[Range<Day>]>);

impl LeftOut {
    pub fn new(mut stretches: Vec<Range<Day>>) -> LeftOut {
        stretches.retain(|stretch| !stretch.is_empty());
        stretches.order_by_key(|stretch| stretch.start);
        stretches.dedup_by(|next, before| {
            let joins = next.start <= before.end;
            if joins {
                before.end = before.end.max(next.end);
            }
            joins
        });
        LeftOut(stretches.into())
    }

    /// The ranges of days, in order. No two touch.
    pub fn stretches(&self) -> &[Range<Day>] {
        &self.0
    }

    /// Whether any cycle is left out from `from` up to, but without, `to`.
    pub fn any_between(&self, from: Option<Day>, to: Option<Day>) -> bool {
        let next = self.0.get(self.0.partition_point(|stretch| Some(stretch.end) <= from));
        next.is_some_and(|stretch| to.is_none_or(|to| stretch.start < to))
    }

    pub fn has(&self, cycle: Day) -> bool {
        self.any_between(Some(cycle), Some(cycle.plus(1)))
    }
}
