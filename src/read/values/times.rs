//! Timestamps: a date with a time of day and perhaps an offset, a bare time of day, or a count from 1970.

use chrono::{FixedOffset, NaiveDateTime, NaiveTime};

use super::calendar::{ClockDigits, DateDigits, WallDigits};
use super::cursor::{Cursor, is_all_digits, small_number};
use super::error::ValueError;
use super::{dates, numbers};
use crate::model::{Day, Span, Time, Zone};
use crate::read::options::{DateOrder, DecimalMark};
use crate::read::scan::three_pairs;

/// The plain space, and the two kinds of no-break space that locales put before "PM".
const SPACES: &[char] = &[' ', '\u{a0}', '\u{202f}'];
const BETWEEN_DATE_AND_CLOCK: &[char] = &[' ', 'T', 't', '@', ',', '_', '\u{a0}'];
/// The abbreviations of zones, each with its hours east of UTC and a place that uses it. CST, IST and BST are left out,
/// since each means several.
const ZONES: [(&str, i32, &str); 9] = [
    ("CET", 1, "Europe/Berlin"),
    ("CEST", 2, "Europe/Berlin"),
    ("EET", 2, "Europe/Athens"),
    ("EEST", 3, "Europe/Athens"),
    ("JST", 9, "Asia/Tokyo"),
    ("EST", -5, "America/New_York"),
    ("EDT", -4, "America/New_York"),
    ("MDT", -6, "America/Denver"),
    ("PDT", -7, "America/Los_Angeles"),
];

/// The clock by which a time with no offset of its own is read.
#[derive(Clone, Copy)]
pub enum Clock {
    Fixed(FixedOffset),
    Local(Zone),
}

impl Clock {
    pub fn day_of(self, time: Time) -> Day {
        match self {
            Clock::Fixed(offset) => Zone::UTC.day_of(time + Span::seconds(offset.local_minus_utc().into())),
            Clock::Local(zone) => zone.day_of(time),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Timestamp {
    Instant(Time),
    /// A date and a time of day with no offset, which need a zone.
    Wall(NaiveDateTime),
    /// It needs a date as well as a zone.
    TimeOfDay(NaiveTime),
}

/// Reads `2026-10-12T04:51:15`, which is most of what programs write, without trying every other form.
#[inline]
pub fn plain_iso(text: &[u8]) -> Option<WallDigits> {
    let (date, clock) = text.split_first_chunk::<11>()?;
    let &[millennium @ b'0'..=b'9', century @ b'0'..=b'9', ref short_date @ .., b'T' | b' '] = date else {
        return None;
    };
    let centuries = 10 * (millennium - b'0') + (century - b'0');
    let [short_year, month, day] = three_pairs(*short_date, b'-')?;
    Some(WallDigits {
        date: DateDigits { year: 100 * u32::from(centuries) + short_year, month, day },
        clock: ClockDigits::parse(clock.try_into().ok()?)?,
    })
}

/// Reads a moment that a user types. One with no offset is in `zone`.
pub fn parse_moment(text: &str, zone: Zone) -> Option<Time> {
    match parse(text.trim(), None, None).ok()? {
        // A few digits such as `0555` or `20261025` would count as seconds from 1970.
        Timestamp::Instant(time) => {
            Some(time).filter(|&time| text.contains('-') || !Zone::UTC.day_of(time).is_relative())
        }
        Timestamp::Wall(wall) => zone.instants(wall).map(|[first, _]| first),
        Timestamp::TimeOfDay(_) => None,
    }
}

pub fn parse(text: &str, order: Option<DateOrder>, mark: Option<DecimalMark>) -> Result<Timestamp, ValueError> {
    if let Some(wall) = plain_iso(text.as_bytes()).and_then(WallDigits::checked) {
        return Ok(Timestamp::Wall(wall));
    }
    if let Some(clock) = bare_time_of_day(text) {
        return Ok(Timestamp::TimeOfDay(clock));
    }
    let rewritten = with_space_before_clock(text).or_else(|| with_year_before_clock(text));
    let mut cursor = Cursor::new(rewritten.as_deref().unwrap_or(text));
    // A simulator's 20250315 or 20250315.5 is seconds from zero, although it looks like a date.
    let is_count = (text.len() <= 8 && is_all_digits(text)) || text.find('.') == Some(8);
    let date = if is_count { None } else { dates::take_date(&mut cursor, order)? };
    let Some(date) = date else { return count_from_1970(text, mark).map(Timestamp::Instant) };

    cursor.skip(BETWEEN_DATE_AND_CLOCK);
    let clock =
        if cursor.is_at_end() { NaiveTime::MIN } else { take_clock(&mut cursor).ok_or(ValueError::NotATime)? };
    let wall = date.and_time(clock);
    if cursor.is_at_end() {
        return Ok(Timestamp::Wall(wall));
    }
    let offset = take_offset(&mut cursor).filter(|_| cursor.is_at_end());
    offset.and_then(|offset| at_offset(wall, offset)).map(Timestamp::Instant).ok_or(ValueError::NotATime)
}

pub fn at_offset(wall: NaiveDateTime, offset: FixedOffset) -> Option<Time> {
    Time::from_datetime(&wall.checked_sub_offset(offset)?.and_utc())
}

/// The offset that a column's name ends in or has in brackets: `Start time (UTC)`, `start_utc` or `Beginn [UTC+1]`.
pub fn offset_in_name(name: &str) -> Option<FixedOffset> {
    let of_word = |word: &str| {
        let mut cursor = Cursor::new(word);
        take_offset(&mut cursor).filter(|_| cursor.is_at_end())
    };
    // A lone Z, or a bare number with a sign, could mean anything in a name.
    let words = words_in_name(name).filter(|word| word.len() > 1 && word.starts_with(char::is_alphabetic));
    let mut words = words.filter(|word| zone_in_name(word).is_none());
    words.find_map(of_word).or_else(|| FixedOffset::east_opt(0).filter(|_| name.to_lowercase().ends_with("utc")))
}

/// The abbreviation in a name such as `Start (CET)`, and a zone that uses it. It gives no offset, because people leave
/// such a label as it is when the clocks change.
pub fn zone_in_name(name: &str) -> Option<(&'static str, Zone)> {
    let (abbreviation, _, place) = words_in_name(name).find_map(|word| ZONES.iter().find(|(own, ..)| *own == word))?;
    Some((abbreviation, place.parse().ok()?))
}

fn words_in_name(name: &str) -> impl Iterator<Item = &str> {
    name.split([' ', '_', ',', '(', ')', '[', ']', '（', '）'])
}

fn bare_time_of_day(text: &str) -> Option<NaiveTime> {
    let mut cursor = Cursor::new(text);
    take_clock(&mut cursor).filter(|_| cursor.is_at_end() && text.contains(':'))
}

/// Rewrites `20261012043000` or `202610120430`. As a count from 1970, either would be too far off to be meant.
fn with_space_before_clock(text: &str) -> Option<String> {
    let is_compact = matches!(text.len(), 12 | 14) && text.starts_with("20") && is_all_digits(text);
    is_compact.then(|| format!("{} {:0<6}", &text[..8], &text[8..]))
}

/// Rewrites `Tue Mar 17 22:00:00 CET 2026`, as `date` prints it, in the usual order.
fn with_year_before_clock(text: &str) -> Option<String> {
    if !text.starts_with(char::is_alphabetic) {
        return None;
    }
    let (rest, year) = text.rsplit_once(' ')?;
    let first_colon = rest.find(':')?;
    let (date, clock) = rest.split_at(rest[..first_colon].rfind(' ')?);
    (year.len() == 4 && is_all_digits(year)).then(|| format!("{date} {year}{clock}"))
}

/// Takes `160410`, `16:04`, `16:04:10.25` or `4:04:10 PM`.
fn take_clock(cursor: &mut Cursor) -> Option<NaiveTime> {
    let two_digits = |cursor: &mut Cursor| Some(cursor.digits()).filter(|digits| digits.len() == 2)?.parse().ok();
    let first = cursor.digits();
    let (hour, minute, second) = if first.len() == 6 {
        (small_number(&first[..2])?, small_number(&first[2..4])?, small_number(&first[4..])?)
    } else if cursor.eat(&[':']) {
        let minute = two_digits(cursor)?;
        let second = if cursor.eat(&[':']) { two_digits(cursor)? } else { 0 };
        (small_number(first)?, minute, second)
    } else {
        return None;
    };
    let fraction = if cursor.eat(&['.', ',']) { cursor.digits() } else { "" };
    let nine_digits = fraction.bytes().chain([b'0'; 9]).take(9);
    let nanos = nine_digits.fold(0, |nanos, digit| nanos * 10 + u32::from(digit - b'0'));
    let hour = match cursor.maybe(take_start_of_half_day) {
        None => hour,
        Some(start) if (1..=12).contains(&hour) => start + hour % 12,
        Some(_) => return None,
    };
    NaiveTime::from_hms_nano_opt(hour, minute, second, nanos)
}

/// Takes "AM" or "PM", and gives the hour at which that half of the day starts.
fn take_start_of_half_day(cursor: &mut Cursor) -> Option<u32> {
    cursor.skip(SPACES);
    match cursor.letters() {
        word if word.eq_ignore_ascii_case("am") => Some(0),
        word if word.eq_ignore_ascii_case("pm") => Some(12),
        _ => None,
    }
}

/// Takes `Z`, `+08`, `-0330`, `UTC+8:00` or `CET`.
fn take_offset(cursor: &mut Cursor) -> Option<FixedOffset> {
    cursor.skip(SPACES);
    let name = cursor.letters();
    if let Some((_, hours, _)) = ZONES.iter().find(|(zone, ..)| *zone == name) {
        return FixedOffset::east_opt(hours * 3_600);
    }
    let names_utc = ["z", "utc", "gmt"].iter().any(|utc| utc.eq_ignore_ascii_case(name));
    if !names_utc && !name.is_empty() {
        return None;
    }
    let sign = if cursor.eat(&['+']) {
        1
    } else if cursor.eat(&['-', '−']) {
        -1
    } else {
        return FixedOffset::east_opt(0).filter(|_| names_utc);
    };
    let (hours, minutes) = match cursor.digits() {
        both if both.len() == 4 => both.split_at(2),
        hours => (hours, if cursor.eat(&[':']) { cursor.digits() } else { "0" }),
    };
    FixedOffset::east_opt(sign * (small_number(hours)? * 3_600 + small_number(minutes)? * 60) as i32)
}

/// The count's size says whether it is of seconds, milliseconds, microseconds or nanoseconds.
fn count_from_1970(text: &str, mark: Option<DecimalMark>) -> Result<Time, ValueError> {
    let count = match numbers::parse(text, mark) {
        Err(ValueError::NotANumber) => return Err(ValueError::NotATime),
        count => count?,
    };
    let nanos_per_unit: i64 = match count {
        ..1e11 => 1_000_000_000,
        ..1e14 => 1_000_000,
        ..1e17 => 1_000,
        _ => 1,
    };
    let nanos = match text.parse::<i64>() {
        Ok(whole) => whole.checked_mul(nanos_per_unit),
        // Past a few million seconds a float cannot hold nanoseconds, so it is rounded to microseconds.
        Err(_) => ((count * nanos_per_unit as f64 / 1e3).round() as i64).checked_mul(1_000),
    };
    nanos.and_then(Time::from_nanos).ok_or(ValueError::NotATime)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(text: &str) -> Result<String, ValueError> {
        parse(text, None, None).map(|timestamp| match timestamp {
            Timestamp::Instant(time) => time.to_string(),
            Timestamp::Wall(wall) => wall.to_string(),
            Timestamp::TimeOfDay(clock) => clock.to_string(),
        })
    }

    #[test]
    fn one_afternoon_in_every_spelling() {
        for text in [
            "2025-03-15T16:04:10",
            "2025/3/15 16:04:10",
            "Mar 15, 2025 @ 16:04:10.000",
            "Saturday, March 15th, 2025 4:04:10 PM",
            "15-MAR-25 16:04:10",
            "15.03.2025, 16:04:10",
            "15/03/2025 16:04:10",
            "3/15/25 4:04:10\u{202f}pm",
            "20250315T160410",
            "20250315160410",
            "Sat Mar 15 16:04:10 2025",
            "2025年3月15日 16:04:10",
        ] {
            assert_eq!(read(text).as_deref(), Ok("2025-03-15 16:04:10"), "{text}");
        }
        for text in [
            "2025-03-15T16:04:10.25Z",
            "2025-03-16 00:04:10,250+08",
            "2025-03-15 12:34:10.250 -0330",
            "Sat, 15 Mar 2025 16:04:10.25 GMT",
            "Sat Mar 15 17:04:10.25 CET 2025",
            "1742054650.25",
            "1742054650250",
            "1,742,054,650,250",
            "1742054650250000000",
        ] {
            assert_eq!(read(text).as_deref(), Ok("2025-03-15T16:04:10.250Z"), "{text}");
        }
    }

    #[test]
    fn small_numbers_are_seconds_from_zero() {
        assert_eq!(read("4.709164").unwrap(), "1970-01-01T00:00:04.709164Z");
        assert_eq!(read("20250315").unwrap(), "1970-08-23T09:05:15Z");
    }

    #[test]
    fn what_is_cut_impossible_or_ambiguous_is_not_guessed() {
        for text in [
            "2025-03-15T16:0",
            "2025-03-15T16:04:1",
            "2025-02-30",
            "2025-03-15 16:04 CST",
            "2025-03-15 13:00 PM",
            "-5",
            "soon",
        ] {
            assert_eq!(read(text), Err(ValueError::NotATime), "{text}");
        }
        assert_eq!(read("03/04/2025 10:00"), Err(ValueError::AmbiguousDate));
        assert_eq!(read("04/04/2025 10:00").unwrap(), "2025-04-04 10:00:00");
    }
}
