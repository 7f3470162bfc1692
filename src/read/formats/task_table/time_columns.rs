//! Where a row's submit, start or end stands: in one column, or as a date and a time of day in two.

use chrono::FixedOffset;

use crate::read::grid::header::Header;
use crate::read::grid::row::Row;
use crate::read::values::times::{Timestamp, offset_in_name};
use crate::read::values::{ValueParser, is_blank};

/// Two names belong together if they start or end in at least so many equal bytes, as "Endzeit" and "Enddatum" do.
const LEAST_SHARED_BYTES: usize = 3;

#[derive(Clone, Copy, Default)]
pub struct TimeColumns {
    pub time: Option<usize>,
    pub date: Option<usize>,
    /// Set if the header says which clock the times are on, as in "Start time (UTC)".
    pub offset: Option<FixedOffset>,
}

#[derive(Clone, Copy, PartialEq)]
enum Content {
    Dates,
    TimesOfDay,
}

impl TimeColumns {
    /// `chosen` is the column with the role, which may be either one of a pair.
    pub fn find(chosen: Option<usize>, header: &Header, first_rows: &[Row], parser: &ValueParser) -> TimeColumns {
        let Some(chosen) = chosen else { return TimeColumns::default() };
        let content = |column: usize| content_of(first_rows, column, parser);
        let partner_with = |wanted: Content| {
            let shared = |column: &usize| shared_bytes(&header.keys[chosen], &header.keys[*column]);
            let akin = (0..header.width()).filter(|column| shared(column) >= LEAST_SHARED_BYTES);
            akin.filter(|&column| content(column) == Some(wanted)).max_by_key(shared)
        };
        let named_date = || header.find(&[&format!("{}date", header.keys[chosen].strip_suffix("time")?)]);
        let (time, date) = match content(chosen) {
            Some(Content::TimesOfDay) => (chosen, named_date().or_else(|| partner_with(Content::Dates))),
            Some(Content::Dates) => {
                partner_with(Content::TimesOfDay).map_or((chosen, None), |time| (time, Some(chosen)))
            }
            None => (chosen, named_date()),
        };
        let offset = [Some(time), date].into_iter().flatten().find_map(|column| offset_in_name(&header.names[column]));
        TimeColumns { time: Some(time), date, offset }
    }
}

/// What the column's first value is, if it is only a date or only a time of day.
fn content_of(rows: &[Row], column: usize, parser: &ValueParser) -> Option<Content> {
    let text = rows.iter().map(|row| row.cell(column)).find(|text| !is_blank(text))?;
    match parser.time_in_any_order(text)? {
        Timestamp::TimeOfDay(_) => Some(Content::TimesOfDay),
        Timestamp::Wall(wall) if wall.time() == chrono::NaiveTime::MIN => Some(Content::Dates),
        _ => None,
    }
}

/// The length of the two keys' common start or of their common end, whichever is longer.
fn shared_bytes(a: &str, b: &str) -> usize {
    let at_start = a.bytes().zip(b.bytes()).take_while(|(a, b)| a == b).count();
    let at_end = a.bytes().rev().zip(b.bytes().rev()).take_while(|(a, b)| a == b).count();
    at_start.max(at_end)
}
