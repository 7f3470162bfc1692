//! Instants, lengths of time and calendar days.

use std::num::NonZeroU64;
use std::ops::{Add, Sub};
use std::{fmt, iter, str::FromStr};

use chrono::{DateTime, NaiveDate, NaiveDateTime, NaiveTime, SecondsFormat, TimeZone, Utc};

use serde::{Deserialize, Deserializer, Serialize, Serializer};

const NANOS: i64 = 1_000_000_000;
/// No real log is from these first ten years, so a time in them counts from a simulation's start.
const RELATIVE_DAYS: i32 = 3_650;
/// 1 January 2200. Before it, the difference of any two times fits a [`Span`].
const LAST_DAY: i32 = 84_006;

/// An instant from 1970 to 2200, to the nanosecond.
///
/// It is stored as nanoseconds plus one, so that an `Option<Time>` takes no more memory.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Time(NonZeroU64);

/// This form only travels between workers. It poses as a float, because postcard copies a float's bits at once and
/// encodes an integer byte by byte.
impl Serialize for Time {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_f64(f64::from_bits(self.nanos() as u64))
    }
}

impl<'de> Deserialize<'de> for Time {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Time, D::Error> {
        f64::deserialize(deserializer).map(|bits| Time::clamped(bits.to_bits() as i64))
    }
}

impl Time {
    pub const ZERO: Time = Time(NonZeroU64::MIN);
    const LAST_NANOS: i64 = LAST_DAY as i64 * Span::DAY.0;

    pub fn from_nanos(nanos: i64) -> Option<Time> {
        (0..=Self::LAST_NANOS).contains(&nanos).then(|| Time::clamped(nanos))
    }

    fn clamped(nanos: i64) -> Time {
        Time(NonZeroU64::MIN.saturating_add(nanos.clamp(0, Self::LAST_NANOS) as u64))
    }

    pub fn from_datetime(time: &DateTime<impl TimeZone>) -> Option<Time> {
        Time::from_nanos(time.timestamp_nanos_opt()?)
    }

    pub fn from_rfc3339(text: &str) -> Option<Time> {
        Time::from_datetime(&DateTime::parse_from_rfc3339(text).ok()?)
    }

    pub fn to_rfc3339(self) -> String {
        self.utc().to_rfc3339_opts(SecondsFormat::AutoSi, true)
    }

    pub fn nanos(self) -> i64 {
        (self.0.get() - 1) as i64
    }

    pub fn utc(self) -> DateTime<Utc> {
        DateTime::from_timestamp_nanos(self.nanos())
    }

    pub fn ceil_to_second(self) -> Time {
        Time::clamped((self.nanos() + NANOS - 1) / NANOS * NANOS)
    }
}

/// Writes RFC 3339, in UTC.
impl fmt::Display for Time {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.to_rfc3339())
    }
}

impl fmt::Debug for Time {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl Sub for Time {
    type Output = Span;
    fn sub(self, earlier: Time) -> Span {
        Span(self.nanos() - earlier.nanos())
    }
}

impl Add<Span> for Time {
    type Output = Time;
    fn add(self, span: Span) -> Time {
        Time::clamped(self.nanos().saturating_add(span.0))
    }
}

impl Sub<Span> for Time {
    type Output = Time;
    fn sub(self, span: Span) -> Time {
        Time::clamped(self.nanos().saturating_sub(span.0))
    }
}

/// A signed length of time, in nanoseconds. Its arithmetic saturates.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Span(pub i64);

impl Span {
    pub const ZERO: Span = Span(0);
    pub const MILLISECOND: Span = Span(1_000_000);
    pub const SECOND: Span = Span::seconds(1);
    pub const MINUTE: Span = Span::seconds(60);
    pub const HOUR: Span = Span::seconds(3_600);
    pub const DAY: Span = Span::seconds(86_400);

    pub const fn seconds(seconds: i64) -> Span {
        Span(seconds.saturating_mul(NANOS))
    }

    pub fn from_secs_f64(seconds: f64) -> Span {
        Span((seconds * 1e9).round() as i64)
    }

    pub fn secs_f64(self) -> f64 {
        self.0 as f64 / 1e9
    }

    pub fn scaled(self, factor: f64) -> Span {
        Span((self.0 as f64 * factor).round() as i64)
    }

    /// The smallest step of at least `least` that a person would count in: 5 s, 15 min, 6 h, 7 d.
    pub fn round_step(least: Span) -> Span {
        let steps = |unit: Span, counts: &'static [i64]| counts.iter().map(move |count| Span(unit.0 * count));
        let mut all = steps(Span(1_000_000), &[1, 2, 5, 10, 20, 50, 100, 200, 500])
            .chain(steps(Span::SECOND, &[1, 2, 5, 10, 15, 30]))
            .chain(steps(Span::MINUTE, &[1, 2, 5, 10, 15, 30]))
            .chain(steps(Span::HOUR, &[1, 2, 3, 6, 12]))
            .chain(steps(Span::DAY, &[1, 2, 3, 7, 14, 28, 91, 182, 364, 728, 1_820, 3_640, 18_200]));
        all.find(|&step| step >= least).unwrap_or(least)
    }

    /// Rounds to the nearest whole `unit`.
    pub fn rounded(self, unit: Span) -> Span {
        Span(self.0.saturating_add(unit.0 / 2).div_euclid(unit.0) * unit.0)
    }

    pub fn abs(self) -> Span {
        Span(self.0.saturating_abs())
    }
}

/// Gives seconds.
impl From<Span> for f64 {
    fn from(span: Span) -> f64 {
        span.secs_f64()
    }
}

impl Add for Span {
    type Output = Span;
    fn add(self, other: Span) -> Span {
        Span(self.0.saturating_add(other.0))
    }
}

impl Sub for Span {
    type Output = Span;
    fn sub(self, other: Span) -> Span {
        Span(self.0.saturating_sub(other.0))
    }
}

impl iter::Sum for Span {
    fn sum<I: Iterator<Item = Span>>(spans: I) -> Span {
        spans.fold(Span::ZERO, Add::add)
    }
}

/// A stretch of time, both ends included.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Window {
    pub from: Time,
    pub to: Time,
}

impl Window {
    pub fn new(from: Time, to: Time) -> Window {
        Window { from, to: to.max(from) }
    }

    pub fn length(self) -> Span {
        self.to - self.from
    }

    pub fn union(self, other: Window) -> Window {
        Window::new(self.from.min(other.from), self.to.max(other.to))
    }

    pub fn overlaps(self, other: Window) -> bool {
        self.from <= other.to && other.from <= self.to
    }

    /// The zoom, or else this whole window if there is no zoom or it lies outside, as an old link's may.
    pub fn narrowed_to(self, zoom: Option<Window>) -> Window {
        zoom.filter(|zoom| zoom.overlaps(self) && zoom.length() > Span::ZERO).unwrap_or(self)
    }

    pub fn widened(self, margin: Span) -> Window {
        Window::new(self.from - margin, self.to + margin)
    }

    /// Where `time` lies: 0 at the start, and 1 at the end.
    pub fn share_of(self, time: Time) -> f64 {
        (time - self.from).0 as f64 / self.length().0.max(1) as f64
    }

    pub fn time_at(self, share: f64) -> Time {
        self.from + self.length().scaled(share)
    }
}

/// A calendar day from 1970 to 2200, with no zone.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Day(i32);

impl Day {
    pub fn from_date(date: NaiveDate) -> Option<Day> {
        let number = date.to_epoch_days();
        (0..LAST_DAY).contains(&number).then_some(Day(number))
    }

    /// The day with this number, or the nearest that there is.
    pub(crate) fn nearest(number: i64) -> Day {
        Day(number.clamp(0, i64::from(LAST_DAY) - 1) as i32)
    }

    /// The day that is so many days after 1 January 1970.
    pub(crate) fn from_number(number: i64) -> Option<Day> {
        (0..LAST_DAY.into()).contains(&number).then_some(Day(number as i32))
    }

    pub(crate) fn number(self) -> i32 {
        self.0
    }

    pub fn date(self) -> NaiveDate {
        NaiveDate::from_epoch_days(self.0).unwrap_or_default()
    }

    /// It is 0 for a Monday, and 6 for a Sunday.
    pub(crate) fn weekday(self) -> usize {
        // 1 January 1970 was a Thursday.
        (self.0 as usize + 3) % 7
    }

    pub fn midnight(self) -> NaiveDateTime {
        self.date().and_time(NaiveTime::MIN)
    }

    /// Whether it stands for a day of a simulation that counts seconds from zero, as any day in the 1970s does.
    pub fn is_relative(self) -> bool {
        self.0 < RELATIVE_DAYS
    }

    pub fn plus(self, days: i32) -> Day {
        Day(self.0.saturating_add(days).clamp(0, LAST_DAY))
    }

    pub fn since(self, earlier: Day) -> i32 {
        self.0 - earlier.0
    }

    /// The days from this one up to, but without, `end`.
    pub fn until(self, end: Day) -> impl DoubleEndedIterator<Item = Day> {
        (self.0..end.0).map(Day)
    }
}

/// Reads `2026-10-12`, or ecFlow's `20261012`.
impl FromStr for Day {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Day, Self::Err> {
        let date = match (text.len(), text.parse::<u32>()) {
            (8, Ok(n)) => NaiveDate::from_ymd_opt((n / 10_000) as i32, n / 100 % 100, n % 100),
            _ => text.parse().ok(),
        };
        date.and_then(Day::from_date).ok_or("expected a date such as 2026-10-12")
    }
}

impl fmt::Display for Day {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.date().fmt(f)
    }
}
