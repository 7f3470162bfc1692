//! Dates and times: ISO 8601, with names or slashes, and as counts from 1970.

use chrono::{FixedOffset, Month, NaiveDate, NaiveTime, Weekday};

use super::{DateOrder, Reading, ValueError, ValueParser};
use crate::model::{Day, Time};
use crate::read::calendar::{self, Numbers};
use crate::read::scan::three_pairs;

/// What is left to read.
#[derive(Clone, Copy)]
struct Cursor<'a>(&'a str);

impl<'a> Cursor<'a> {
    fn take(&mut self, fits: impl Fn(&u8) -> bool) -> &'a str {
        let taken;
        (taken, self.0) = self.0.split_at(self.0.bytes().take_while(fits).count());
        taken
    }

    fn digits(&mut self) -> &'a str {
        self.take(u8::is_ascii_digit)
    }

    fn word(&mut self) -> &'a str {
        self.take(u8::is_ascii_alphabetic)
    }

    fn skip(&mut self, any: &[char]) {
        self.0 = self.0.trim_start_matches(any);
    }

    fn eat(&mut self, one_of: &[char]) -> bool {
        self.0.strip_prefix(one_of).map(|rest| self.0 = rest).is_some()
    }

    /// Takes what `read` reads, or else nothing.
    fn maybe<T>(&mut self, read: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        let mut ahead = *self;
        read(&mut ahead).inspect(|_| *self = ahead)
    }
}

const SPACES: &[char] = &[' ', '\u{a0}', '\u{202f}'];

fn small(digits: &str) -> Option<u32> {
    (1..=2).contains(&digits.len()).then(|| digits.parse().ok())?
}

fn date(year: &str, month: u32, day: u32) -> Option<NaiveDate> {
    let year = match (year.len(), year.parse().ok()?) {
        (2, year @ ..70) => 2000 + year,
        (2, year) => 1900 + year,
        (4, year) => year,
        _ => return None,
    };
    NaiveDate::from_ymd_opt(year, month, day)
}

/// A date read with the day first and with the month first. Most spellings have one reading, given twice.
fn dates(cursor: &mut Cursor) -> Option<[Option<NaiveDate>; 2]> {
    let month_named =
        |cursor: &mut Cursor| cursor.word().get(..3)?.parse::<Month>().ok().map(|month| month.number_from_month());
    let between = &['-', '/', '.', ' ', ',', '年', '月'];
    cursor.maybe(|cursor| cursor.word().parse::<Weekday>().ok().map(|_| cursor.skip(between)));
    let ordinal = |cursor: &mut Cursor| {
        cursor.maybe(|cursor| ["st", "nd", "rd", "th"].contains(&cursor.word()).then_some(()));
        cursor.skip(between);
    };
    let first = cursor.digits();
    let only = match first.len() {
        0 => {
            let month = month_named(cursor)?;
            cursor.skip(between);
            let day = small(cursor.digits())?;
            ordinal(cursor);
            date(cursor.digits(), month, day)
        }
        8 => date(&first[..4], small(&first[4..6])?, small(&first[6..])?),
        _ => {
            let dotted = cursor.0.starts_with('.');
            ordinal(cursor);
            let named = cursor.maybe(month_named);
            let second = named.or_else(|| small(cursor.digits()))?;
            cursor.skip(between);
            let third = cursor.digits();
            match first.len() {
                4 => date(first, second, small(third)?),
                // No country writes the month first between dots.
                _ if named.is_some() || dotted => date(third, second, small(first)?),
                _ => return Some([date(third, second, small(first)?), date(third, small(first)?, second)]),
            }
        }
    };
    cursor.eat(&['日']);
    Some([only; 2])
}

/// `None` if the date has only one spelling, and `Some(None)` if it could have either order.
pub fn order_shown(text: &str) -> Option<Option<DateOrder>> {
    let mut cursor = Cursor(text);
    let slashed = small(cursor.digits()).is_some() && cursor.eat(&['/', '-']) && small(cursor.digits()).is_some();
    match dates(&mut Cursor(Some(text).filter(|_| slashed)?))? {
        [Some(_), None] => Some(Some(DateOrder::DayFirst)),
        [None, Some(_)] => Some(Some(DateOrder::MonthFirst)),
        [first, _] => first.map(|_| None),
    }
}

/// `2026-10-12T04:51:15`, which is most of what programs write, without trying every other spelling.
#[inline]
pub fn plain_iso(text: &[u8]) -> Option<Numbers> {
    let (&[c1 @ b'0'..=b'9', c2 @ b'0'..=b'9', ref date @ .., b'T' | b' '], clock) = text.split_first_chunk::<11>()?
    else {
        return None;
    };
    let (century, [year, month, day]) = (10 * (c1 - b'0') + (c2 - b'0'), three_pairs(*date, b'-')?);
    Some(Numbers {
        date: [100 * u32::from(century) + year, month, day],
        clock: three_pairs(clock.try_into().ok()?, b':')?,
    })
}

fn clock(cursor: &mut Cursor) -> Option<NaiveTime> {
    let first = cursor.digits();
    let (hour, minute, second) = match first.len() {
        6 => (&first[..2], &first[2..4], &first[4..]),
        _ => {
            let minute = cursor.eat(&[':']).then(|| cursor.digits()).filter(|minute| minute.len() == 2)?;
            (
                first,
                minute,
                if cursor.eat(&[':']) { Some(cursor.digits()).filter(|second| second.len() == 2)? } else { "0" },
            )
        }
    };
    let fraction = if cursor.eat(&['.', ',']) { cursor.digits() } else { "" };
    let nanos = fraction.bytes().chain([b'0'; 9]).take(9).fold(0, |nanos, digit| nanos * 10 + u32::from(digit - b'0'));
    let afternoon = cursor.maybe(|cursor| {
        cursor.skip(SPACES);
        let word = cursor.word();
        ["am", "pm"].iter().position(|half| half.eq_ignore_ascii_case(word))
    });
    let hour = match (small(hour)?, afternoon) {
        (hour, None) => hour,
        (hour @ 1..=12, Some(half)) => hour % 12 + 12 * half as u32,
        _ => return None,
    };
    NaiveTime::from_hms_nano_opt(hour, small(minute)?, small(second)?, nanos)
}

/// Only those that mean one thing: CST, IST and BST each mean several.
const ZONES: [(&str, i32); 9] =
    [("CET", 1), ("CEST", 2), ("EET", 2), ("EEST", 3), ("JST", 9), ("EST", -5), ("EDT", -4), ("MDT", -6), ("PDT", -7)];

fn offset(cursor: &mut Cursor) -> Option<FixedOffset> {
    cursor.skip(SPACES);
    let name = cursor.word();
    if let Some((_, hours)) = ZONES.iter().find(|(zone, _)| *zone == name) {
        return FixedOffset::east_opt(hours * 3_600);
    }
    let named = ["z", "utc", "gmt"].iter().any(|utc| utc.eq_ignore_ascii_case(name));
    let sign = if cursor.eat(&['+']) { 1 } else { -i32::from(cursor.eat(&['-', '−'])) };
    let (hours, minutes) = match cursor.digits() {
        "" if named && sign == 0 => ("0", "0"),
        _ if sign == 0 || !(named || name.is_empty()) => return None,
        both if both.len() == 4 => both.split_at(2),
        hours => (hours, if cursor.eat(&[':']) { cursor.digits() } else { "0" }),
    };
    FixedOffset::east_opt(sign * (small(hours)? * 3_600 + small(minutes)? * 60) as i32)
}

/// `Tue Mar 17 22:00:00 CET 2026`, as `date` prints it, in the usual order.
fn with_year_before_clock(text: &str) -> Option<String> {
    let (rest, year) = Some(text).filter(|text| text.starts_with(char::is_alphabetic))?.rsplit_once(' ')?;
    let (date, clock) = rest.split_at(rest[..rest.find(':')?].rfind(' ')?);
    (year.len() == 4 && year.bytes().all(|byte| byte.is_ascii_digit())).then(|| format!("{date} {year}{clock}"))
}

impl ValueParser {
    pub fn time(&self, text: &str) -> Result<Reading, ValueError> {
        if let Some(wall) = plain_iso(text.as_bytes()).and_then(calendar::wall) {
            return Ok(Reading::Wall(wall));
        }
        let mut cursor = Cursor(text);
        if let Some(clock) = clock(&mut cursor).filter(|_| cursor.0.is_empty() && text.contains(':')) {
            return Ok(Reading::Clock(clock));
        }
        // As a count from 1970, 20261012043000 would be too late and 20261012 too early to be meant.
        let reordered = match text.len() {
            12 | 14 if text.starts_with("20") && text.bytes().all(|byte| byte.is_ascii_digit()) => {
                Some(format!("{} {:0<6}", &text[..8], &text[8..]))
            }
            _ => with_year_before_clock(text),
        };
        let mut cursor = Cursor(reordered.as_deref().unwrap_or(text));
        let is_count = text.len() <= 8 && text.bytes().all(|byte| byte.is_ascii_digit()) || text.find('.') == Some(8);
        let Some(date) = (if is_count { None } else { self.date(&mut cursor)? }) else {
            return self.count_from_1970(text);
        };
        cursor.skip(&[' ', 'T', 't', '@', ',', '_', '\u{a0}']);
        let wall = date.and_time(if cursor.0.is_empty() {
            NaiveTime::MIN
        } else {
            clock(&mut cursor).ok_or(ValueError::Time)?
        });
        if cursor.0.is_empty() {
            return Ok(Reading::Wall(wall));
        }
        let utc =
            offset(&mut cursor).filter(|_| cursor.0.is_empty()).and_then(|offset| wall.checked_sub_offset(offset));
        utc.and_then(|utc| Time::from_datetime(&utc.and_utc())).map(Reading::Instant).ok_or(ValueError::Time)
    }

    /// The date at the start of `text`. Kibana groups ecFlow's `20210101` in thousands.
    pub fn day(&self, text: &str) -> Result<Day, ValueError> {
        let ungrouped = text.replace([',', '.', ' '], "");
        let is_grouped = text.len() == 10 && ungrouped.len() == 8 && text.as_bytes()[6] == text.as_bytes()[2];
        let date = self.date(&mut Cursor(if is_grouped { &ungrouped } else { text }))?;
        date.and_then(Day::from_date).ok_or(ValueError::Time)
    }

    fn date(&self, cursor: &mut Cursor) -> Result<Option<NaiveDate>, ValueError> {
        match (dates(cursor).unwrap_or_default(), self.date_order) {
            ([day_first, _], Some(DateOrder::DayFirst)) => Ok(day_first),
            ([_, month_first], Some(DateOrder::MonthFirst)) => Ok(month_first),
            ([Some(one), Some(other)], None) if one != other => Err(ValueError::DateOrder),
            ([one, other], None) => Ok(one.or(other)),
        }
    }

    /// Its size says whether it counts seconds, milliseconds, microseconds or nanoseconds.
    fn count_from_1970(&self, text: &str) -> Result<Reading, ValueError> {
        let count = self
            .number(text)
            .map_err(|misread| if misread == ValueError::Number { ValueError::Time } else { misread })?;
        let nanos_each: i64 = match count {
            ..1e11 => 1_000_000_000,
            ..1e14 => 1_000_000,
            ..1e17 => 1_000,
            _ => 1,
        };
        // Past a few million seconds, a float no longer holds nanoseconds.
        let nanos = match text.parse::<i64>() {
            Ok(whole) => whole.checked_mul(nanos_each),
            Err(_) => ((count * nanos_each as f64 / 1e3).round() as i64).checked_mul(1_000),
        };
        nanos.and_then(Time::from_nanos).map(Reading::Instant).ok_or(ValueError::Time)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(text: &str) -> Result<String, ValueError> {
        ValueParser::default().time(text).map(|reading| match reading {
            Reading::Instant(time) => time.to_string(),
            Reading::Wall(wall) => wall.to_string(),
            Reading::Clock(clock) => clock.to_string(),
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
            assert_eq!(read(text), Err(ValueError::Time), "{text}");
        }
        assert_eq!(read("03/04/2025 10:00"), Err(ValueError::DateOrder));
        assert_eq!(read("04/04/2025 10:00").unwrap(), "2025-04-04 10:00:00");
    }
}
