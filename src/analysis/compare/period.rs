//! The cycles on one side of a comparison.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::model::{Cycle, Day, Run, Runs, Task};

/// One cycle, written `2026-10-25` or `2026-10-25T06:00Z`, or several, written `2026-10-01..2026-10-14` with both ends
/// included. A date stands for all the cycles on it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Period {
    #[doc(hidden)]
    pub first: Cycle,
    #[doc(hidden)]
    pub last: Cycle,
}

impl From<Day> for Period {
    fn from(day: Day) -> Period {
        Cycle::from(day).into()
    }
}

impl From<Cycle> for Period {
    fn from(cycle: Cycle) -> Period {
        Period { first: cycle, last: cycle }
    }
}

impl FromStr for Period {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Period, Self::Err> {
        let (first, last) = text.split_once("..").unwrap_or((text, text));
        let period = first.parse().ok().zip(last.parse().ok()).map(|(first, last)| Period { first, last });
        period
            .filter(|period| !period.first.is_after(period.last))
            .ok_or("expected a date such as 2026-10-25, an instant such as 2026-10-25T06:00Z, or a period such as 2026-10-01..2026-10-14")
    }
}

impl fmt::Display for Period {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        if self.first == self.last { self.first.fmt(f) } else { write!(f, "{}..{}", self.first, self.last) }
    }
}

impl Period {
    pub(crate) fn runs<'a>(self, runs: &'a Runs, task: &Task) -> &'a [Run] {
        runs.runs_within(task, self.first, self.last)
    }

    /// As many days just before it, or just after if the `loaded` cycles begin with it. They never overlap it.
    #[doc(hidden)]
    pub fn neighbour(self, loaded: Period) -> Period {
        let days = self.last.day().since(self.first.day()) + 1;
        let shifted = |days| Period { first: self.first.plus_days(days), last: self.last.plus_days(days) };
        let (before, after) = (shifted(-days), shifted(days));
        if !before.last.is_before(loaded.first) {
            Period { first: before.first.max(loaded.first), ..before }
        } else if after.last.is_after(loaded.last) && !after.first.is_after(loaded.last) {
            Period { last: loaded.last, ..after }
        } else {
            after
        }
    }

    /// The cycles that are in both.
    pub(crate) fn overlap(self, other: Period) -> Option<Period> {
        let first = self.first.max(other.first);
        let last =
            if self.last.includes(other.last) || self.last.is_after(other.last) { other.last } else { self.last };
        (!first.is_after(last)).then_some(Period { first, last })
    }

    pub(crate) fn includes(self, cycle: Cycle) -> bool {
        !cycle.is_before(self.first) && !cycle.is_after(self.last)
    }
}
