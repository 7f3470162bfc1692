//! Dates: `2026-03-15`, `20260315`, `15.03.2026`, `3/15/26`, `March 15th, 2026`, `2026年3月15日`.

use chrono::{Month, NaiveDate, Weekday};

use super::cursor::{Cursor, small_number};
use super::error::ValueError;
use super::evidence::Evidence;
use crate::model::Day;
use crate::read::options::DateOrder;

const SEPARATORS: &[char] = &['-', '/', '.', ' ', ',', '年', '月'];
/// A year of two digits is in the 1900s from this one on, and in the 2000s below it.
const CENTURY_PIVOT: i32 = 70;

/// A date as read in either order. The two are the same unless the date is of the form `03/04/2026`.
#[derive(Default)]
struct Readings {
    day_first: Option<NaiveDate>,
    month_first: Option<NaiveDate>,
}

impl Readings {
    fn only(date: Option<NaiveDate>) -> Readings {
        Readings { day_first: date, month_first: date }
    }
}

/// The date at the start of `text`.
pub fn parse_day(text: &str, order: Option<DateOrder>) -> Result<Day, ValueError> {
    // Kibana groups ecFlow's `20210101` in thousands, as `20,210,101`.
    let ungrouped = text.replace([',', '.', ' '], "");
    let is_grouped = text.len() == 10 && ungrouped.len() == 8 && text.as_bytes()[6] == text.as_bytes()[2];
    let date = take_date(&mut Cursor::new(if is_grouped { &ungrouped } else { text }), order)?;
    date.and_then(Day::from_date).ok_or(ValueError::NotATime)
}

/// `None` if no valid date stands at the cursor.
pub fn take_date(cursor: &mut Cursor, order: Option<DateOrder>) -> Result<Option<NaiveDate>, ValueError> {
    let Readings { day_first, month_first } = take_readings(cursor).unwrap_or_default();
    match order {
        Some(DateOrder::DayFirst) => Ok(day_first),
        Some(DateOrder::MonthFirst) => Ok(month_first),
        None if day_first.is_some() && month_first.is_some() && day_first != month_first => {
            Err(ValueError::AmbiguousDate)
        }
        None => Ok(day_first.or(month_first)),
    }
}

pub fn order_shown(text: &str) -> Evidence<DateOrder> {
    let mut cursor = Cursor::new(text);
    let starts_with_day_and_month =
        small_number(cursor.digits()).is_some() && cursor.eat(&['/', '-']) && small_number(cursor.digits()).is_some();
    if !starts_with_day_and_month {
        return Evidence::None;
    }
    let Readings { day_first, month_first } = take_readings(&mut Cursor::new(text)).unwrap_or_default();
    match (day_first, month_first) {
        (Some(_), Some(_)) => Evidence::Ambiguous,
        (Some(_), None) => Evidence::Shows(DateOrder::DayFirst),
        (None, Some(_)) => Evidence::Shows(DateOrder::MonthFirst),
        (None, None) => Evidence::None,
    }
}

fn take_readings(cursor: &mut Cursor) -> Option<Readings> {
    if cursor.maybe(|cursor| cursor.letters().parse::<Weekday>().ok()).is_some() {
        cursor.skip(SEPARATORS);
    }
    let first = cursor.digits();
    let only_reading = match first.len() {
        // March 15th, 2026
        0 => {
            let month = take_month_name(cursor)?;
            cursor.skip(SEPARATORS);
            let day = small_number(cursor.digits())?;
            skip_ordinal_and_separators(cursor);
            date(cursor.digits(), month, day)
        }
        // 20260315
        8 => date(&first[..4], small_number(&first[4..6])?, small_number(&first[6..])?),
        _ => {
            let has_dots = cursor.rest.starts_with('.');
            skip_ordinal_and_separators(cursor);
            let named_month = cursor.maybe(take_month_name);
            let second = named_month.or_else(|| small_number(cursor.digits()))?;
            cursor.skip(SEPARATORS);
            let third = cursor.digits();
            if first.len() == 4 {
                date(first, second, small_number(third)?)
            } else if named_month.is_some() || has_dots {
                // No country writes the month first between dots.
                date(third, second, small_number(first)?)
            } else {
                let first = small_number(first)?;
                return Some(Readings {
                    day_first: date(third, second, first),
                    month_first: date(third, first, second),
                });
            }
        }
    };
    cursor.eat(&['日']);
    Some(Readings::only(only_reading))
}

/// The month's number, from 1. Only the first three letters of its name count.
fn take_month_name(cursor: &mut Cursor) -> Option<u32> {
    let month: Month = cursor.letters().get(..3)?.parse().ok()?;
    Some(month.number_from_month())
}

fn skip_ordinal_and_separators(cursor: &mut Cursor) {
    cursor.maybe(|cursor| ["st", "nd", "rd", "th"].contains(&cursor.letters()).then_some(()));
    cursor.skip(SEPARATORS);
}

fn date(year_digits: &str, month: u32, day: u32) -> Option<NaiveDate> {
    let year = match (year_digits.len(), year_digits.parse().ok()?) {
        (2, year @ ..CENTURY_PIVOT) => 2000 + year,
        (2, year) => 1900 + year,
        (4, year) => year,
        _ => return None,
    };
    NaiveDate::from_ymd_opt(year, month, day)
}
