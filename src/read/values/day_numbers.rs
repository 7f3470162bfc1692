//! A spreadsheet's own form of a time, which a cell shows when it has lost its format: days since 30 December 1899.

use std::ops::Range;

use chrono::{NaiveDate, NaiveTime, TimeDelta};

use super::times::Timestamp;

/// The years 2000 to 2050.
const LIKELY_DAYS: Range<f64> = 36_526.0..54_790.0;
const SECONDS_PER_DAY: f64 = 86_400.0;

/// Whether these values of a table's columns of times are such numbers, and not a simulation's seconds from zero.
pub fn are_shown_by(numbers: &[f64]) -> bool {
    let is_time_of_day = |number: &f64| (0.0..1.0).contains(number);
    numbers.iter().all(|number| LIKELY_DAYS.contains(number) || is_time_of_day(number))
        && numbers.iter().any(|number| LIKELY_DAYS.contains(number))
        && numbers.iter().any(|number| number.fract() > 0.0)
}

/// Whether they could be such numbers, but are all whole, as a simulation's seconds often are too.
pub fn are_in_doubt(numbers: &[f64]) -> bool {
    !numbers.is_empty() && numbers.iter().all(|number| LIKELY_DAYS.contains(number) && number.fract() == 0.0)
}

/// It is rounded to the second, since a spreadsheet saves only so many decimals.
pub fn timestamp(number: f64) -> Option<Timestamp> {
    let since_epoch = TimeDelta::try_seconds((number * SECONDS_PER_DAY).round() as i64)?;
    let wall = NaiveDate::from_ymd_opt(1899, 12, 30)?.and_time(NaiveTime::MIN).checked_add_signed(since_epoch)?;
    Some(if (0.0..1.0).contains(&number) { Timestamp::TimeOfDay(wall.time()) } else { Timestamp::Wall(wall) })
}
