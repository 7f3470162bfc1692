//! The cycles on which a task is due.

use serde::{Deserialize, Serialize};

use super::{Cycle, Day, Rhythm, Span, Time, Zone};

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
        let mut cycles = match &self.slots {
            _ if !self.weekdays[day.weekday()] => Vec::new(),
            Slots::Date => vec![day.into()],
            Slots::OfDay(slots) => instants_of(slots, rhythm.clock, day),
            Slots::InStepWith(anchor) => {
                let Some(midnight) = rhythm.clock.time_at(day, Span::ZERO) else { return Vec::new() };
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

fn instants_of(slots: &[u16], clock: Zone, day: Day) -> Vec<Cycle> {
    // Only a day on which the clocks change needs each of its slots looked up in the zone.
    let next_midnight = clock.time_at(day, Span::DAY);
    let steady_from = clock.time_at(day, Span::ZERO).filter(|&midnight| Some(midnight + Span::DAY) == next_midnight);
    let time_at = |&slot: &u16| {
        let since_midnight = Span::seconds(60 * i64::from(slot));
        steady_from.map(|midnight| midnight + since_midnight).or_else(|| clock.time_at(day, since_midnight))
    };
    slots.iter().filter_map(time_at).map(Cycle::at).collect()
}
