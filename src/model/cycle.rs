//! The nominal time that a run belongs to.

use std::cmp::Ordering;
use std::fmt;
use std::hash::{Hash, Hasher};
use std::str::FromStr;

use chrono::{FixedOffset, NaiveTime};
use serde::{Deserialize, Serialize};

use super::{Day, Span, Time, Zone};

const MINUTES_PER_DAY: i64 = 1_440;

// A cycle is one number, so that a run stays small. Its minutes since 1970 stand above these bits.
const MINUTE_SHIFT: u32 = 5;
const IS_INSTANT: u32 = 1 << 4;
const IS_UNSCHEDULED: u32 = 1 << 3;
/// These bits say how many days its date lies after the date in UTC, counted from `-MAX_DAYS_APART`.
const DATE_BITS: u32 = 0b111;
const MAX_DAYS_APART: i32 = 3;

/// A date for work that runs at most once a day, and an instant, to the minute, for work that runs more often.
///
/// An instant has a date too, which is the one that its file gives. Two cycles at the same instant are equal, whatever
/// their dates. A date comes before the instants on it.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Cycle(u32);

impl Cycle {
    fn new(minute: i64, flags: u32) -> Cycle {
        Cycle((minute as u32) << MINUTE_SHIFT | flags | MAX_DAYS_APART as u32)
    }

    /// The slot at the minute in which `time` lies.
    pub fn at(time: Time) -> Cycle {
        Cycle::new(time.nanos() / Span::MINUTE.0, IS_INSTANT)
    }

    /// The cycle of a run that was started outside its task's schedule, as by hand.
    pub(crate) fn unscheduled(time: Time) -> Cycle {
        Cycle::new(time.nanos() / Span::MINUTE.0, IS_INSTANT | IS_UNSCHEDULED)
    }

    /// The same instant with another date, or with the nearest to it that [`Cycle::can_be_dated`].
    pub(crate) fn dated(self, day: Day) -> Cycle {
        let days_apart = if self.is_instant() { day.since(self.utc_day()) } else { 0 };
        Cycle(self.0 & !DATE_BITS | (days_apart.clamp(-MAX_DAYS_APART, MAX_DAYS_APART) + MAX_DAYS_APART) as u32)
    }

    /// The same time of day, so many days later.
    pub fn plus_days(self, days: i32) -> Cycle {
        let day = self.day().plus(days);
        self.instant().map_or(day.into(), |instant| Cycle::at(instant + Span::DAY.scaled(days.into())).dated(day))
    }

    pub(crate) fn can_be_dated(self, day: Day) -> bool {
        self.dated(day).day() == day
    }

    pub(crate) fn minute(self) -> i64 {
        (self.0 >> MINUTE_SHIFT).into()
    }

    fn utc_day(self) -> Day {
        Day::nearest(self.minute() / MINUTES_PER_DAY)
    }

    #[inline]
    pub fn day(self) -> Day {
        Day::nearest(self.minute() / MINUTES_PER_DAY + i64::from((self.0 & DATE_BITS) as i32 - MAX_DAYS_APART))
    }

    /// The date from which clock times in this zone are counted.
    pub fn day_in(self, zone: Zone) -> Day {
        self.instant().map_or(self.day(), |instant| zone.day_of(instant))
    }

    pub fn is_instant(self) -> bool {
        self.0 & IS_INSTANT != 0
    }

    pub fn instant(self) -> Option<Time> {
        self.is_instant().then(|| self.start())
    }

    /// Its instant, or else its date's midnight in UTC.
    pub fn start(self) -> Time {
        Time::ZERO + Span(self.minute() * Span::MINUTE.0)
    }

    /// Whether it is part of a schedule. A run on any other cycle is never late, and has no say in what is usual.
    pub fn is_scheduled(self) -> bool {
        self.0 & IS_UNSCHEDULED == 0
    }

    /// Whether `other` is this instant, or lies on this date.
    pub fn includes(self, other: Cycle) -> bool {
        if self.is_instant() { self == other } else { self.day() == other.day() }
    }

    /// Whether it lies before all that `other` includes.
    pub fn is_before(self, other: Cycle) -> bool {
        if other.is_instant() { self < other } else { self.day() < other.day() }
    }

    /// Whether it lies after all that `other` includes.
    pub fn is_after(self, other: Cycle) -> bool {
        if other.is_instant() { self > other } else { self.day() > other.day() }
    }

    fn key(self) -> u32 {
        self.0 & !(IS_UNSCHEDULED | DATE_BITS)
    }
}

impl From<Day> for Cycle {
    fn from(day: Day) -> Cycle {
        Cycle::new(i64::from(day.number()) * MINUTES_PER_DAY, 0)
    }
}

impl PartialEq for Cycle {
    fn eq(&self, other: &Cycle) -> bool {
        self.key() == other.key()
    }
}

impl Eq for Cycle {}

impl Hash for Cycle {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.key().hash(state);
    }
}

impl Ord for Cycle {
    fn cmp(&self, other: &Cycle) -> Ordering {
        self.key().cmp(&other.key())
    }
}

impl PartialOrd for Cycle {
    fn partial_cmp(&self, other: &Cycle) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

/// Reads a date, or an instant as RFC 3339, Cylc or ecFlow write it: `2025-03-11T06:00:00Z`, `20250311T06Z`,
/// `20250311T060000`. An instant with no offset is in UTC.
impl FromStr for Cycle {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Cycle, Self::Err> {
        let cycle = match text.split_once(['T', 't', ' ']) {
            Some((date, clock)) => date.parse().ok().and_then(|day| instant_on(day, clock)),
            None => text.parse::<Day>().ok().map(Cycle::from),
        };
        cycle.ok_or("expected a date such as 2026-10-12, or an instant such as 2026-10-12T06:00Z")
    }
}

fn instant_on(day: Day, text: &str) -> Option<Cycle> {
    let (clock, offset) = text.split_at(text.find(['Z', 'z', '+', '-']).unwrap_or(text.len()));
    let digits = clock.split('.').next()?.replace(':', "");
    let is_whole = matches!(digits.len(), 2 | 4 | 6);
    let clock = NaiveTime::parse_from_str(&format!("{digits:0<6}"), "%H%M%S").ok().filter(|_| is_whole)?;
    let offset: FixedOffset = match offset {
        "" | "Z" | "z" => FixedOffset::east_opt(0)?,
        _ => format!("{:0<5}", offset.replace(':', "")).parse().ok()?,
    };
    let time = Time::from_datetime(&day.date().and_time(clock).checked_sub_offset(offset)?.and_utc())?;
    Some(Cycle::at(time).dated(day))
}

/// Writes `2026-10-12`, or `2026-10-12T06:00Z`.
impl fmt::Display for Cycle {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.instant() {
            Some(instant) => instant.utc().format("%Y-%m-%dT%H:%MZ").fmt(f),
            None => self.day().fmt(f),
        }
    }
}

impl fmt::Debug for Cycle {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn cycle(text: &str) -> Cycle {
        text.parse().unwrap()
    }

    #[test]
    fn each_tools_spelling_is_the_same_instant() {
        let spellings =
            ["2025-03-11T06:00:00.5+00:00", "20250311T0600Z", "20250311T06Z", "20250311T060000", "20250311T1900+13"];
        for text in spellings {
            assert_eq!(cycle(text).to_string(), "2025-03-11T06:00Z", "{text}");
        }
        for text in ["", "20250311T", "20250311T6", "20250311T2500", "20250311T06+x", "1T06", "20250311Té"] {
            assert!(text.parse::<Cycle>().is_err(), "{text}");
        }
    }

    #[test]
    fn an_instant_keeps_the_date_that_it_was_written_with() {
        let in_auckland = cycle("2025-03-11T06:00+13:00");
        assert_eq!(in_auckland, cycle("2025-03-10T17:00Z"));
        assert_eq!(in_auckland.day().to_string(), "2025-03-11");
    }

    #[test]
    fn a_date_comes_before_its_instants_and_includes_them() {
        let [date, midnight, next_date] = ["2025-03-11", "2025-03-11T00:00Z", "2025-03-12"].map(cycle);
        assert!(date < midnight && midnight < next_date);
        assert!(date.includes(midnight) && !midnight.includes(date) && !next_date.includes(midnight));
    }
}
