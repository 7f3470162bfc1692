//! Where a row's submit, start or end stands: in one column, or as a date and a time of day in two.

use chrono::NaiveTime;

use crate::read::columns::names::without_zone;
use crate::read::grid::header::Header;
use crate::read::grid::row::Row;
use crate::read::intake::Intake;
use crate::read::values::times::{Clock, Timestamp, offset_in_name, zone_in_name};
use crate::read::values::{ValueParser, is_blank};
use crate::words::phrase;

/// The words for a date and for a time of day, in the usual languages. A word comes before any that is a part of it.
const DATE_AND_TIME_WORDS: [&str; 31] = [
    "date",
    "time",
    "day",
    "hour",
    "datum",
    "uhrzeit",
    "zeit",
    "tag",
    "jour",
    "heure",
    "fecha",
    "data",
    "horário",
    "hora",
    "orario",
    "ora",
    "tijd",
    "dato",
    "tid",
    "godzina",
    "czas",
    "дата",
    "время",
    "日期",
    "时间",
    "時間",
    "日付",
    "时刻",
    "時刻",
    "tm",
    "dt",
];

#[derive(Clone, Copy, Default)]
pub struct TimeColumns {
    pub time: Option<usize>,
    pub date: Option<usize>,
    /// Set if the header says which clock the times are on, as in "Start time (UTC)".
    pub clock: Option<Clock>,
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
        let subject = subject_of(&header.keys[chosen]);
        let partner_with = |wanted: Content| {
            let mut namesakes = (0..header.width()).filter(|&column| subject_of(&header.keys[column]) == subject);
            namesakes.find(|&column| content(column) == Some(wanted))
        };
        let named_date = || header.find(&[&format!("{}date", header.keys[chosen].strip_suffix("time")?)]);
        let (time, date) = match content(chosen) {
            Some(Content::TimesOfDay) => (chosen, named_date().or_else(|| partner_with(Content::Dates))),
            Some(Content::Dates) => {
                partner_with(Content::TimesOfDay).map_or((chosen, None), |time| (time, Some(chosen)))
            }
            None => (chosen, named_date()),
        };
        let columns = TimeColumns { time: Some(time), date, clock: None };
        TimeColumns { clock: columns.names(header).find_map(offset_in_name).map(Clock::Fixed), ..columns }
    }

    fn names(self, header: &Header) -> impl Iterator<Item = &str> {
        [self.time, self.date].into_iter().flatten().map(|column| header.names[column].as_str())
    }
}

/// Reads the columns by an abbreviation in their names, as in "Start (CET)", unless the user has set a source zone.
pub fn assume_zones(all: [&mut TimeColumns; 3], header: &Header, intake: &mut Intake) {
    if intake.options.has_source_zone() {
        return;
    }
    let own_label = |columns: &TimeColumns| columns.names(header).find_map(zone_in_name);
    // People often label only one column, and mean them all.
    let first_label = all.iter().find_map(|columns| own_label(columns));
    for columns in all.into_iter().filter(|columns| columns.time.is_some() && columns.clock.is_none()) {
        if let Some((abbreviation, zone)) = own_label(columns).or(first_label) {
            columns.clock = Some(Clock::Local(zone));
            intake.remark(phrase!(read_remark_zone_in_header, abbreviation, zone));
        }
    }
}

/// Whether the column holds only dates or only times of day, as far as the first rows show.
fn content_of(rows: &[Row], column: usize, parser: &ValueParser) -> Option<Content> {
    let texts = rows.iter().map(|row| row.cell(column)).filter(|text| !is_blank(text));
    let mut timestamps = texts.filter_map(|text| parser.time_in_any_order(text)).peekable();
    if matches!(timestamps.peek()?, Timestamp::TimeOfDay(_)) {
        return Some(Content::TimesOfDay);
    }
    // One midnight proves nothing, since work often starts then.
    let is_midnight = |timestamp| matches!(timestamp, Timestamp::Wall(wall) if wall.time() == NaiveTime::MIN);
    timestamps.all(is_midnight).then_some(Content::Dates)
}

/// What a column is the date or the time of. It is "end" for both "enddatum" and "endzeit".
fn subject_of(key: &str) -> String {
    DATE_AND_TIME_WORDS.iter().fold(without_zone(key).to_owned(), |rest, word| rest.replace(word, ""))
}
