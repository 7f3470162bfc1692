//! How often a task comes round, and by which clock.

use serde::{Deserialize, Serialize};

use super::{Cycle, Span, Time, Zone};

/// What a task has if it runs once a cycle, so that it has a usual slot and can miss one.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Rhythm {
    /// The usual distance from one instant to the next. It is 0 if the cycles are dates.
    pub(crate) period_minutes: u32,
    /// Whether its instants were worked out from its starts, and not read from a file.
    pub is_inferred: bool,
    /// The zone whose changes of clocks its schedule follows. It need not be the very zone of the scheduler.
    pub clock: Zone,
}

impl Rhythm {
    pub const DATES: Rhythm = Rhythm { period_minutes: 0, is_inferred: false, clock: Zone::UTC };
    /// Each [`Rhythm::slot_of_day`] is less than this.
    pub(crate) const SLOTS_OF_DAY: usize = 24 * 60;

    /// `period` is rounded down to whole minutes, of which there is at least one.
    pub(crate) fn every(period: Span) -> Rhythm {
        Rhythm { period_minutes: (period.0 / Span::MINUTE.0).max(1) as u32, ..Rhythm::DATES }
    }

    /// Whether its cycles are instants, and not dates.
    pub fn has_instants(self) -> bool {
        self.period_minutes > 0
    }

    /// Dates count as a day apart, even if the task runs on few of them.
    pub fn period(self) -> Span {
        if self.has_instants() { Span::seconds(60 * i64::from(self.period_minutes)) } else { Span::DAY }
    }

    /// It is at least 1.
    pub fn cycles_per_day(self) -> usize {
        (Span::DAY.0 / self.period().0).max(1) as usize
    }

    /// The instant one period earlier, or the date before.
    pub fn cycle_before(self, cycle: Cycle) -> Cycle {
        cycle.instant().map_or(cycle.day().plus(-1).into(), |instant| Cycle::at(instant - self.period()))
    }

    /// How long after the cycle `time` is: after its instant, or after its date's midnight on the schedule's clock.
    #[inline]
    pub fn offset(self, cycle: Cycle, time: Time) -> Span {
        if cycle.is_instant() || self.clock == Zone::UTC {
            time - cycle.start()
        } else {
            self.clock.clock(cycle.day(), time)
        }
    }

    /// The inverse of [`Rhythm::offset`].
    pub fn time_at(self, cycle: Cycle, offset: Span) -> Option<Time> {
        match cycle.instant() {
            Some(instant) => Some(instant + offset),
            None => self.clock.time_at(cycle.day(), offset),
        }
    }

    /// Which of a day's slots the cycle is, as minutes after midnight on the schedule's clock. A date has only slot 0.
    #[inline]
    pub fn slot_of_day(self, cycle: Cycle) -> u16 {
        cycle.instant().map_or(0, |instant| (self.clock.time_of_day(instant).0 / Span::MINUTE.0) as u16)
    }
}
