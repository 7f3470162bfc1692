//! Times, lengths and numbers as people and their spreadsheets write them.

mod dates;
mod lengths;
mod numbers;
mod repeated_hour;

pub use dates::plain_iso;
pub use numbers::mark_shown;

use chrono::{NaiveDateTime, NaiveTime};

use super::{DateOrder, DecimalMark, ReadOptions};
use crate::model::Time;
pub use repeated_hour::{Sequence, best_fit};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Reading {
    Instant(Time),
    /// It needs a zone.
    Wall(NaiveDateTime),
    /// It needs a day as well.
    Clock(NaiveTime),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum ValueError {
    Time,
    Length,
    Number,
    /// It can be read in two ways, and the file has not shown which is meant.
    DateOrder,
    DecimalMark,
}

/// One file's habits: as the user names them, or else as its first telling value shows.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct ValueParser {
    date_order: Option<DateOrder>,
    decimal_mark: Option<DecimalMark>,
    seen_either_order: bool,
    seen_either_mark: bool,
}

impl ValueParser {
    pub fn new(options: &ReadOptions) -> ValueParser {
        ValueParser { date_order: options.date_order, decimal_mark: options.decimal_mark, ..ValueParser::default() }
    }

    #[inline]
    pub fn learn(&mut self, value: &str) {
        // A date that starts with its year shows neither habit.
        if !matches!(value.as_bytes(), [b'0'..=b'9', b'0'..=b'9', b'0'..=b'9', b'0'..=b'9', b'-', ..]) {
            self.learn_habits(value);
        }
    }

    fn learn_habits(&mut self, value: &str) {
        match dates::order_shown(value) {
            Some(shown) => (self.date_order, self.seen_either_order) = (self.date_order.or(shown), true),
            None => match mark_shown(value) {
                Some(None) => self.seen_either_mark |= value.contains(','),
                shown => self.decimal_mark = self.decimal_mark.or(shown.flatten()),
            },
        }
    }

    /// Whether some value that it has seen waits for a later one to settle its meaning.
    pub fn is_in_doubt(&self) -> bool {
        (self.seen_either_order && self.date_order.is_none()) || (self.seen_either_mark && self.decimal_mark.is_none())
    }

    pub fn remarks(&self) -> impl Iterator<Item = String> + use<> {
        let order = self.date_order.filter(|_| self.seen_either_order).map(|order| match order {
            DateOrder::DayFirst => "Dates are read with the day first.",
            DateOrder::MonthFirst => "Dates are read with the month first.",
        });
        let mark = (self.decimal_mark == Some(DecimalMark::Comma)).then_some("Numbers are read with a decimal comma.");
        order.into_iter().chain(mark).map(str::to_owned)
    }
}

/// What exports write for "no value".
#[inline]
pub fn is_blank(text: &str) -> bool {
    const BLANKS: [&str; 12] =
        ["-", "–", "null", "none", "unknown", "n/a", "na", "nan", "nat", "\\n", "#n/a", "(null)"];
    text.is_empty() || (text.len() <= 7 && BLANKS.iter().any(|blank| blank.eq_ignore_ascii_case(text)))
}

/// Whether it is a date, a time of day, or a count from 1970 that falls in this century.
pub fn could_be_time(text: &str) -> bool {
    match ValueParser::default().time(text) {
        Ok(Reading::Instant(time)) => time.nanos() > 946_684_800 * 1_000_000_000,
        Ok(_) | Err(ValueError::DateOrder) => true,
        Err(_) => false,
    }
}

/// Without the mark with which Runlens's own CSV guards text that a spreadsheet would run.
pub fn unguarded(text: &str) -> &str {
    text.strip_prefix('\'').filter(|rest| rest.trim_start().starts_with(['=', '+', '-', '@'])).unwrap_or(text)
}
