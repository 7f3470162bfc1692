//! The cycles on which a task is due.

use serde::{Deserialize, Serialize};

use super::{Cycle, Day, Rhythm, Span, Time};

/// The cycles on which a task is due, as its runs show them.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Schedule {
    /// It is indexed by [`Day::weekday`], on the schedule's clock.
    pub weekdays: [bool; 7],
    pub slots: Slots,
    /// The last time in the log of the task's suite.
    pub log_end: Time,
}

/// The cycles within a day.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Slots {
    /// The date is the cycle.
    Date,
    /// Each is a [`Rhythm::slot_of_day`]. They are in order.
    OfDay(Vec<u16>),
    /// The instants that lie a whole number of periods from this one.
    InStepWith(Cycle),
}

impl Schedule {
    /// The cycles on a day of the schedule's clock, in order.
    pub fn cycles_on(&self, rhythm: Rhythm, day: Day) -> Vec<Cycle> {
        let time_at = |minutes: u16| rhythm.clock.time_at(day, Span::MINUTE.scaled(minutes.into()));
        let mut cycles = match &self.slots {
            _ if !self.weekdays[day.weekday()] => Vec::new(),
            Slots::Date => vec![day.into()],
            Slots::OfDay(slots) => slots.iter().filter_map(|&slot| time_at(slot)).map(Cycle::at).collect(),
            Slots::InStepWith(anchor) => {
                let Some(midnight) = time_at(0) else { return Vec::new() };
                let period = rhythm.period();
                let first = midnight + Span((anchor.start() - midnight).0.rem_euclid(period.0));
                let times = (0..=rhythm.cycles_per_day() as i64).map(|nth| first + Span(period.0 * nth));
                times.filter(|&time| rhythm.clock.day_of(time) == day).map(Cycle::at).collect()
            }
        };
        // The slots in the hour that spring skips fall on those of the next hour.
        cycles.sort_unstable();
        cycles.dedup();
        cycles
    }

    pub fn includes(&self, rhythm: Rhythm, cycle: Cycle) -> bool {
        let has_slot = match (&self.slots, cycle.instant()) {
            (Slots::OfDay(slots), Some(_)) => slots.binary_search(&rhythm.slot_of_day(cycle)).is_ok(),
            (Slots::InStepWith(anchor), Some(instant)) => (instant - anchor.start()).0 % rhythm.period().0 == 0,
            (Slots::Date, Some(_)) => false,
            // A date stands for all the slots on it.
            (_, None) => true,
        };
        has_slot && self.weekdays[cycle.day_in(rhythm.clock).weekday()]
    }
}
