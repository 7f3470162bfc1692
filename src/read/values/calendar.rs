//! Turns local times into instants. Most are on a date that was seen before, and then need only an addition.

use chrono::{NaiveDate, NaiveDateTime};

use super::repeated_hour::Instants;
use crate::model::{Span, Time, Zone};
use crate::read::scan::three_pairs;

/// The cache has a slot for each day of a month.
const SLOTS: usize = 32;

/// A date as it is written, which need not exist.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct DateDigits {
    pub year: u32,
    pub month: u32,
    pub day: u32,
}

/// A time of day as it is written, which need not exist.
#[derive(Clone, Copy, Debug, Default)]
pub struct ClockDigits {
    pub hour: u32,
    pub minute: u32,
    pub second: u32,
}

impl ClockDigits {
    /// Reads `04:51:15`.
    #[inline(always)]
    pub fn parse(text: [u8; 8]) -> Option<ClockDigits> {
        let [hour, minute, second] = three_pairs(text, b':')?;
        Some(ClockDigits { hour, minute, second })
    }

    #[inline(always)]
    pub fn exists(self) -> bool {
        self.hour < 24 && self.minute < 60 && self.second < 60
    }

    #[inline(always)]
    pub fn since_midnight(self) -> Span {
        Span(i64::from(3_600 * self.hour + 60 * self.minute + self.second) * Span::SECOND.0)
    }
}

#[derive(Clone, Copy, Debug)]
pub struct WallDigits {
    pub date: DateDigits,
    pub clock: ClockDigits,
}

impl WallDigits {
    /// `None` if there is no such date or time of day.
    pub fn checked(self) -> Option<NaiveDateTime> {
        let WallDigits { date, clock } = self;
        let date = NaiveDate::from_ymd_opt(date.year as i32, date.month, date.day)?;
        date.and_hms_opt(clock.hour, clock.minute, clock.second)
    }
}

#[derive(Clone, Copy, Default)]
struct CachedDate {
    date: DateDigits,
    /// `None` if the clocks change on that date, or if it does not exist.
    midnight: Option<Time>,
}

pub struct Calendar {
    zone: Zone,
    /// The latest date that was seen, for each day of the month.
    cache: [CachedDate; SLOTS],
}

impl Calendar {
    pub fn of(zone: Zone) -> Calendar {
        Calendar { zone, cache: [CachedDate::default(); SLOTS] }
    }

    /// Gives the same as [`Instants::of_wall`].
    #[inline]
    pub fn instants(&mut self, wall: WallDigits) -> Option<Instants> {
        let cached = &mut self.cache[wall.date.day as usize % SLOTS];
        if cached.date != wall.date {
            *cached = CachedDate { date: wall.date, midnight: midnight_of_steady_day(self.zone, wall.date) };
        }
        match cached.midnight {
            Some(midnight) if wall.clock.exists() => Some(Instants::exactly(midnight + wall.clock.since_midnight())),
            _ => Instants::of_wall(wall.checked()?, self.zone),
        }
    }
}

/// `None` if the clocks change on that date.
#[cold]
fn midnight_of_steady_day(zone: Zone, date: DateDigits) -> Option<Time> {
    let instants_at = |clock| Instants::of_wall(WallDigits { date, clock }.checked()?, zone);
    let first = instants_at(ClockDigits::default())?;
    let last = instants_at(ClockDigits { hour: 23, minute: 59, second: 59 })?;
    let has_24_hours = last.earlier - first.earlier == Span::DAY - Span::SECOND;
    (has_24_hours && !first.is_ambiguous() && !last.is_ambiguous()).then_some(first.earlier)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_agrees_with_the_zone_also_where_clocks_change_at_midnight_or_skip_a_day() {
        let mut random = fastrand::Rng::with_seed(8);
        for zone in
            ["UTC", "Europe/Berlin", "America/Sao_Paulo", "America/Havana", "Pacific/Apia", "Australia/Lord_Howe"]
        {
            let mut calendar = Calendar::of(zone.parse().unwrap());
            for _ in 0..40_000 {
                let year = random.choice([1969, 2011, 2011, 2018]).unwrap();
                let date = DateDigits { year, month: random.u32(..14), day: random.u32(..34) };
                let hour_near_midnight = (random.u32(..7) + 22) % 25;
                let clock =
                    ClockDigits { hour: hour_near_midnight, minute: random.u32(..61), second: random.u32(..61) };
                let wall = WallDigits { date, clock };
                let expected = wall.checked().and_then(|wall| Instants::of_wall(wall, calendar.zone));
                assert_eq!(calendar.instants(wall), expected, "{zone} {wall:?}");
            }
        }
    }
}
