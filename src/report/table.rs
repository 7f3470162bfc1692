//! Rows as aligned text, CSV or JSON. In each, users' text stays text.

use std::borrow::Cow;
use std::io::{self, Write};

use serde::{Serialize, Serializer};
use unicode_width::UnicodeWidthStr;

use super::Output;
use crate::model::{Day, Span, Time, Zone};
use crate::words::{self, Unit};

pub enum Cell<'a> {
    Text(Cow<'a, str>),
    List(Vec<String>),
    Count(usize),
    Amount(Option<f64>),
    /// A number for scripts, which people see in its unit.
    Measure(f64, Unit),
    Day(Day),
    Time(Option<Time>),
    Seconds(Option<Span>),
    /// Seconds, which people see with their sign.
    Change(Option<Span>),
    /// A reading counted from a cycle's midnight.
    Clock(Option<Span>),
}

impl<'a> Cell<'a> {
    pub fn text(text: &'a str) -> Cell<'a> {
        Cell::Text(text.into())
    }

    fn for_scripts(&self) -> Cow<'_, str> {
        match self {
            Cell::Text(text) => Cow::Borrowed(text),
            Cell::List(items) => items.join(" ").into(),
            Cell::Count(count) => count.to_string().into(),
            Cell::Amount(Some(whole)) if f64::from(*whole as u32) == *whole => (*whole as u32).to_string().into(),
            Cell::Amount(Some(amount)) | Cell::Measure(amount, _) => amount.to_string().into(),
            Cell::Day(day) => day.to_string().into(),
            Cell::Time(Some(time)) => time.to_rfc3339().into(),
            Cell::Seconds(Some(span)) | Cell::Change(Some(span)) => span.secs_f64().to_string().into(),
            Cell::Clock(Some(span)) => {
                let seconds = span.secs_f64().round() as i64;
                let (sign, seconds) = (if seconds < 0 { "-" } else { "" }, seconds.abs());
                format!("{sign}{:02}:{:02}:{:02}", seconds / 3_600, seconds / 60 % 60, seconds % 60).into()
            }
            Cell::Amount(None) | Cell::Time(None) | Cell::Seconds(None) | Cell::Change(None) | Cell::Clock(None) => {
                "".into()
            }
        }
    }

    fn for_spreadsheets(&self) -> Cow<'_, str> {
        let text = self.for_scripts();
        if !matches!(self, Cell::Text(_) | Cell::List(_)) {
            return text;
        }
        let text = if words::is_printable(&text) { text } else { words::printable(&text).into_owned().into() };
        // A spreadsheet would run it as a formula.
        if text.trim_start().starts_with(['=', '+', '-', '@']) { format!("'{text}").into() } else { text }
    }

    fn for_people(&self, zone: Zone) -> String {
        match self {
            Cell::Count(count) => words::count(*count),
            Cell::Measure(value, unit) => unit.text(*value),
            Cell::List(items) if items.len() > 3 => {
                words::printable(&format!("{} and {} more", items[..2].join(" "), words::count(items.len() - 2)))
                    .into_owned()
            }
            Cell::Time(Some(time)) => zone.wall(*time).format("%Y-%m-%d %H:%M:%S").to_string(),
            Cell::Seconds(Some(span)) if *span >= Span::ZERO => words::span(*span),
            Cell::Seconds(Some(span)) | Cell::Change(Some(span)) => words::change(*span),
            Cell::Clock(Some(span)) => words::clock(*span),
            _ => words::printable(&self.for_scripts()).into_owned(),
        }
    }
}

impl Serialize for Cell<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self {
            Cell::List(items) => items.serialize(serializer),
            Cell::Count(count) => count.serialize(serializer),
            Cell::Amount(Some(whole)) if whole.fract() == 0.0 && whole.abs() < 1e15 => {
                (*whole as i64).serialize(serializer)
            }
            Cell::Amount(amount) => amount.serialize(serializer),
            Cell::Measure(amount, _) => Cell::Amount(Some(*amount)).serialize(serializer),
            Cell::Seconds(span) | Cell::Change(span) => span.map(Span::secs_f64).serialize(serializer),
            _ => Some(self.for_scripts()).filter(|text| !text.is_empty()).serialize(serializer),
        }
    }
}

struct Object<'a, const N: usize>([&'static str; N], [Cell<'a>; N]);

impl<const N: usize> Serialize for Object<'_, N> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.iter().zip(&self.1))
    }
}

pub struct Table<'w> {
    pub output: Output,
    pub zone: Zone,
    pub to: &'w mut dyn Write,
}

impl Table<'_> {
    /// Streams the rows, and says how many there were.
    pub fn write<'a, const N: usize>(
        self,
        header: [&'static str; N],
        rows: impl Iterator<Item = [Cell<'a>; N]> + Clone,
    ) -> io::Result<usize> {
        match self.output {
            Output::Table => self.write_aligned(header, rows),
            Output::Csv => self.write_csv(header, rows),
            Output::Json => self.write_json(rows.map(|row| Object(header, row))),
        }
    }

    /// The rows under some figures, which are the fields of a JSON object, or a table's sentence. CSV has only the rows.
    pub fn write_under<'a, const N: usize>(
        self,
        (figures, sentence): (&impl Serialize, String),
        key: &str,
        header: [&'static str; N],
        rows: impl Iterator<Item = [Cell<'a>; N]> + Clone,
    ) -> io::Result<usize> {
        let (before, after) = match self.output {
            Output::Table => (format!("{}\n\n", sentence.trim_end()), ""),
            Output::Csv => (String::new(), ""),
            Output::Json => {
                let mut object = serde_json::to_string(figures)?;
                object.pop();
                (format!("{object},\"{key}\":"), "}\n")
            }
        };
        self.to.write_all(before.as_bytes())?;
        let count = Table { to: &mut *self.to, ..self }.write(header, rows)?;
        self.to.write_all(after.as_bytes())?;
        Ok(count)
    }

    pub fn write_json(self, rows: impl Iterator<Item = impl Serialize>) -> io::Result<usize> {
        let mut count = 0;
        self.to.write_all(b"[")?;
        for row in rows {
            self.to.write_all(if count == 0 { b"\n" } else { b",\n" })?;
            serde_json::to_writer(&mut *self.to, &row)?;
            count += 1;
        }
        self.to.write_all(b"\n]\n")?;
        Ok(count)
    }

    fn write_csv<'a, const N: usize>(
        self,
        header: [&str; N],
        rows: impl Iterator<Item = [Cell<'a>; N]>,
    ) -> io::Result<usize> {
        // The caller tells a closed pipe from a real failure by the error's kind.
        let plain = |error: csv::Error| match error.into_kind() {
            csv::ErrorKind::Io(error) => error,
            other => io::Error::other(format!("{other:?}")),
        };
        let mut count = 0;
        let mut csv = csv::Writer::from_writer(self.to);
        csv.write_record(header).map_err(plain)?;
        let mut record = csv::ByteRecord::new();
        for row in rows {
            record.clear();
            row.iter().for_each(|cell| record.push_field(cell.for_spreadsheets().as_bytes()));
            csv.write_byte_record(&record).map_err(plain)?;
            count += 1;
        }
        csv.flush()?;
        Ok(count)
    }

    /// Goes through the rows twice, first to measure them. A column with no value is left out.
    fn write_aligned<'a, const N: usize>(
        self,
        header: [&str; N],
        rows: impl Iterator<Item = [Cell<'a>; N]> + Clone,
    ) -> io::Result<usize> {
        /// One very long value should not push every other row off the screen.
        const WIDEST: usize = 100;
        let Some(first) = rows.clone().next() else { return Ok(0) };
        let titles: [String; N] = std::array::from_fn(|column| match first[column] {
            Cell::Time(_) | Cell::Clock(_) => format!("{} ({})", header[column], self.zone),
            _ => header[column].trim_end_matches("_s").to_owned(),
        });
        let to_the_right = first.map(|cell| {
            matches!(cell, Cell::Count(_) | Cell::Amount(_) | Cell::Measure(..) | Cell::Seconds(_) | Cell::Change(_))
        });
        let texts = rows.map(|row| row.map(|cell| cell.for_people(self.zone)));
        let (mut widths, mut count) = ([0; N], 0);
        for row in texts.clone() {
            widths = std::array::from_fn(|column| widths[column].max(row[column].width().min(WIDEST)));
            count += 1;
        }
        for row in std::iter::once(titles.clone()).chain(texts) {
            let mut line = String::new();
            for column in (0..N).filter(|&column| widths[column] > 0) {
                let padding =
                    " ".repeat(widths[column].max(titles[column].width()).saturating_sub(row[column].width()));
                line.extend(if to_the_right[column] {
                    [&padding, &row[column], "  "]
                } else {
                    [&row[column], &padding, "  "]
                });
            }
            writeln!(self.to, "{}", line.trim_end())?;
        }
        Ok(count)
    }
}

/// Without this before it, Excel reads a CSV in the system's old encoding.
pub const BYTE_ORDER_MARK: &[u8] = "\u{feff}".as_bytes();

/// A table as the page shows it, for a spreadsheet.
pub fn texts_as_csv(rows: &[Vec<String>]) -> io::Result<Vec<u8>> {
    let mut csv = csv::WriterBuilder::new().flexible(true).from_writer(BYTE_ORDER_MARK.to_vec());
    for row in rows {
        csv.write_record(row.iter().map(|text| Cell::text(text).for_spreadsheets().into_owned()))?;
    }
    csv.into_inner().map_err(csv::IntoInnerError::into_error)
}
