//! Times, lengths and amounts as batch systems write them. They do not depend on a locale.

use crate::model::{ProblemKind, Time};
use crate::read::error::Flaw;
use crate::read::intake::Intake;
use crate::words::phrase;

pub const KIB: f64 = 1024.0;
/// A count since 1970 that is this large would be past the year 5000 in its unit, and so is in the next smaller one.
const LEAST_MILLISECONDS: u64 = 100_000_000_000;
const LEAST_MICROSECONDS: u64 = 1_000 * LEAST_MILLISECONDS;

pub fn is_digits(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

/// `None` unless it is a finite number.
pub fn number(text: &str) -> Option<f64> {
    text.parse().ok().filter(|number: &f64| number.is_finite())
}

pub fn not_a_number(field: &str, text: &str) -> Flaw {
    Flaw::of_value(ProblemKind::BadValue, field, text, |field, value| phrase!(read_cause_not_a_number, field, value))
}

/// A whole number that a record cannot do without.
pub fn integer(field: &str, text: &str) -> Result<i64, Flaw> {
    text.parse().map_err(|_| not_a_number(field, text))
}

pub fn not_a_job_id(field: &str, text: &str) -> Flaw {
    Flaw::of_value(ProblemKind::BadValue, field, text, |field, value| phrase!(read_cause_not_a_job_id, field, value))
}

fn not_a_unix_time(field: &str, text: &str) -> Flaw {
    Flaw::of_value(ProblemKind::BadTime, field, text, |field, value| phrase!(read_cause_not_a_unix_time, field, value))
}

/// Seconds, milliseconds or microseconds since 1970, by its size. Zero stands for a time that never came.
pub fn time_of_count(field: &str, count: u64) -> Result<Option<Time>, Flaw> {
    let nanos_in_unit = match count {
        0 => return Ok(None),
        1..LEAST_MILLISECONDS => 1_000_000_000,
        LEAST_MILLISECONDS..LEAST_MICROSECONDS => 1_000_000,
        _ => 1_000,
    };
    let time = count.checked_mul(nanos_in_unit).and_then(|nanos| Time::from_nanos(nanos.try_into().ok()?));
    time.map(Some).ok_or_else(|| not_a_unix_time(field, &count.to_string()))
}

/// The count that [`time_of_count`] takes. It is 0 for an empty text.
pub fn time_count(field: &str, text: &str) -> Result<u64, Flaw> {
    if text.is_empty() { Ok(0) } else { text.parse().map_err(|_| not_a_unix_time(field, text)) }
}

pub fn unix_time(field: &str, text: &str) -> Result<Option<Time>, Flaw> {
    time_of_count(field, time_count(field, text)?)
}

/// The seconds in `3600`, `60:00` or `01:00:00`.
pub fn seconds(text: &str) -> Option<f64> {
    const MOST_PARTS: usize = 3;
    text.splitn(MOST_PARTS, ':').try_fold(0.0, |sum, part| Some(sum * 60.0 + number(part)?))
}

/// Splits `30gb` into its number and its unit.
pub fn number_and_unit(text: &str) -> Option<(f64, &str)> {
    let (digits, unit) = text.split_at(text.trim_end_matches(|c: char| c.is_ascii_alphabetic()).len());
    Some((number(digits)?, unit))
}

/// The power that a prefix such as `k` or `G` stands for: 1 for kilo, and 2 for mega.
pub fn power_of_prefix(prefix: &str) -> Option<i32> {
    (0..).zip(["", "k", "m", "g", "t", "p"]).find(|(_, own)| own.eq_ignore_ascii_case(prefix)).map(|(power, _)| power)
}

/// A value that a record can do without. One that is there and cannot be read is warned of.
pub fn optional(intake: &mut Intake, field: &str, text: &str, parse: fn(&str) -> Option<f64>) -> Option<f64> {
    if text.is_empty() {
        return None;
    }
    let value = parse(text);
    if value.is_none() {
        intake.warn(phrase!(read_warning_bad_amounts, field));
    }
    value
}
