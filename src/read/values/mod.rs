//! Parses times, lengths of time and numbers, as people and their spreadsheets write them.

pub mod byte_sizes;
pub mod calendar;
mod cursor;
mod dates;
mod day_numbers;
pub mod error;
pub mod evidence;
pub mod lengths;
pub mod numbers;
pub mod repeated_hour;
pub mod times;

use self::error::ValueError;
use self::evidence::Evidence;
use self::times::Timestamp;
use super::options::{DateOrder, DecimalMark, ReadOptions};
use crate::model::{Day, Phrase, Span};
use crate::words::phrase;

/// The start of the year 2000, in nanoseconds from 1970.
const YEAR_2000_NANOS: i64 = 946_684_800 * 1_000_000_000;

/// Parses the values of one file.
///
/// `03/04/2026` and `1,250` can each be read in two ways. The user may say which is meant. Otherwise the first value of
/// the file that can be read in only one way decides for all.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct ValueParser {
    date_order: Option<DateOrder>,
    decimal_mark: Option<DecimalMark>,
    /// Whether it has seen a date of a form whose meaning depends on `date_order`.
    needs_date_order: bool,
    /// Whether it has seen a number such as `1,250`.
    needs_decimal_mark: bool,
    /// Whether a bare number is a time as a spreadsheet counts it, and not a count from 1970.
    has_day_numbers: bool,
    /// Whether its times are read as seconds from zero although they could be whole day numbers.
    may_have_day_numbers: bool,
}

impl ValueParser {
    pub fn new(options: &ReadOptions) -> ValueParser {
        ValueParser { date_order: options.date_order, decimal_mark: options.decimal_mark, ..ValueParser::default() }
    }

    /// Reads a date in whichever order it can, for when only the kind of the timestamp matters.
    pub fn time_in_any_order(&self, text: &str) -> Option<Timestamp> {
        let in_order = |order| ValueParser { date_order: Some(order), ..self.clone() }.time(text).ok();
        in_order(DateOrder::DayFirst).or_else(|| in_order(DateOrder::MonthFirst))
    }

    /// Takes note of whether a table's first times are a spreadsheet's day numbers.
    pub fn learn_form_of_times<'t>(&mut self, times: impl Iterator<Item = &'t str>) {
        let numbers = Vec::from_iter(times.filter_map(|text| self.number(text).ok()));
        self.has_day_numbers = day_numbers::are_shown_by(&numbers);
        self.may_have_day_numbers = day_numbers::are_in_doubt(&numbers);
    }

    #[inline]
    pub fn time(&self, text: &str) -> Result<Timestamp, ValueError> {
        self.day_number(text).map_or_else(|| times::parse(text, self.date_order, self.decimal_mark), Ok)
    }

    /// The date at the start of `text`.
    pub fn day(&self, text: &str) -> Result<Day, ValueError> {
        dates::parse_day(text, self.date_order).or_else(|error| match self.day_number(text) {
            Some(Timestamp::Wall(wall)) => Day::from_date(wall.date()).ok_or(error),
            _ => Err(error),
        })
    }

    #[inline]
    fn day_number(&self, text: &str) -> Option<Timestamp> {
        if self.has_day_numbers { day_numbers::timestamp(self.number(text).ok()?) } else { None }
    }

    /// A bare number counts units of `unit_seconds` each.
    #[inline]
    pub fn length(&self, text: &str, unit_seconds: f64) -> Result<Span, ValueError> {
        lengths::parse(text, unit_seconds, self.decimal_mark)
    }

    #[inline]
    pub fn number(&self, text: &str) -> Result<f64, ValueError> {
        numbers::parse(text, self.decimal_mark)
    }

    /// Takes note of what a value shows of the file's order of dates, or of its decimal mark.
    #[inline]
    pub fn learn(&mut self, value: &str) {
        // Most values are dates that start with their year, and those show neither.
        if !matches!(value.as_bytes(), [b'0'..=b'9', b'0'..=b'9', b'0'..=b'9', b'0'..=b'9', b'-', ..]) {
            self.learn_from_other(value);
        }
    }

    fn learn_from_other(&mut self, value: &str) {
        match dates::order_shown(value) {
            Evidence::Shows(order) => {
                self.date_order.get_or_insert(order);
                self.needs_date_order = true;
            }
            Evidence::Ambiguous => self.needs_date_order = true,
            Evidence::None => match numbers::mark_shown(value) {
                Evidence::Shows(mark) => self.decimal_mark = self.decimal_mark.or(Some(mark)),
                // With nothing else to go by, `1.250` has a decimal point.
                Evidence::Ambiguous => self.needs_decimal_mark |= value.contains(','),
                Evidence::None => {}
            },
        }
    }

    /// Whether some value that it has seen waits for a later one to settle its meaning.
    pub fn is_in_doubt(&self) -> bool {
        (self.needs_date_order && self.date_order.is_none()) || (self.needs_decimal_mark && self.decimal_mark.is_none())
    }

    pub fn has_remarks(&self) -> bool {
        self.date_order_used().is_some() || self.has_decimal_comma()
    }

    /// Tells the user how the values that had two readings were read.
    pub fn remarks(&self) -> impl Iterator<Item = Phrase> + use<> {
        let order = self.date_order_used().map(|order| match order {
            DateOrder::DayFirst => phrase!(read_remark_day_first),
            DateOrder::MonthFirst => phrase!(read_remark_month_first),
        });
        let comma = self.has_decimal_comma().then(|| phrase!(read_remark_decimal_comma));
        let day_numbers = self.has_day_numbers.then(|| phrase!(read_remark_day_numbers));
        let whole_numbers = self.may_have_day_numbers.then(|| phrase!(read_remark_whole_day_numbers));
        [order, comma, day_numbers, whole_numbers].into_iter().flatten()
    }

    fn date_order_used(&self) -> Option<DateOrder> {
        self.date_order.filter(|_| self.needs_date_order)
    }

    fn has_decimal_comma(&self) -> bool {
        self.decimal_mark == Some(DecimalMark::Comma)
    }
}

/// Whether the text is empty, or what some export writes for "no value".
#[inline]
pub fn is_blank(text: &str) -> bool {
    const BLANKS: [&str; 12] =
        ["-", "–", "null", "none", "unknown", "n/a", "na", "nan", "nat", "\\n", "#n/a", "(null)"];
    const LONGEST_BLANK: usize = "unknown".len();
    text.is_empty() || (text.len() <= LONGEST_BLANK && BLANKS.iter().any(|blank| blank.eq_ignore_ascii_case(text)))
}

/// Like [`is_blank`], for the name of a person or a machine. Those can be spelled like a placeholder, as Nan and Nat are.
pub fn is_no_name(text: &str) -> bool {
    let could_be_name = ["nan", "na", "nat"].iter().any(|name| name.eq_ignore_ascii_case(text));
    if could_be_name { matches!(text, "NaN" | "NA" | "NaT") } else { is_blank(text) }
}

/// Whether it is like `137`, `-1` or Slurm's `0:9`. Neutral names leave an exit code as it is, so it must hold no name.
#[inline]
pub fn is_exit_code(text: &str) -> bool {
    let code = text.strip_prefix('-').unwrap_or(text).as_bytes();
    code.first().is_some_and(u8::is_ascii_digit) && code.iter().all(|&byte| byte.is_ascii_digit() || byte == b':')
}

/// Whether it is a date, a time of day, or a count from 1970 that falls in this century.
pub fn could_be_time(text: &str) -> bool {
    match ValueParser::default().time(text) {
        Ok(Timestamp::Instant(time)) => time.nanos() > YEAR_2000_NANOS,
        Ok(_) | Err(ValueError::AmbiguousDate) => true,
        Err(_) => false,
    }
}

/// Removes the apostrophe that Runlens's own CSV puts before text that a spreadsheet would run as a formula.
pub fn without_formula_guard(text: &str) -> &str {
    text.strip_prefix('\'').filter(|rest| rest.trim_start().starts_with(['=', '+', '-', '@'])).unwrap_or(text)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn other_numbers_settle_one_that_cannot() {
        for (other, with_comma, with_point) in [("12,5", 1.25, 1250.0), ("12.5", 1250.0, 1.25)] {
            let mut parser = ValueParser::default();
            parser.learn(other);
            assert_eq!([parser.number("1,250"), parser.number("1.250")], [Ok(with_comma), Ok(with_point)]);
        }
    }
}
