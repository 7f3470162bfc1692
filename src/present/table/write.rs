//! Writes a table as aligned text, CSV or JSON. In each of them, users' text stays text.

use std::borrow::Cow;
use std::io::{self, Write};

use serde::{Serialize, Serializer};
use unicode_width::UnicodeWidthStr;

use super::{Cell, Column, Row, Table};
use crate::model::Zone;
use crate::support::text::{is_printable, printable};

/// Excel reads a CSV file that does not begin with this in the system's old encoding.
pub const BYTE_ORDER_MARK: &[u8] = "\u{feff}".as_bytes();

/// The widest that a column of aligned text is padded to, so that one long value does not push the rest off the screen.
const MAX_COLUMN_WIDTH: usize = 100;

/// How to write a report.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Output {
    /// Aligned columns, for people.
    Table,
    /// With a header, and safe to open in a spreadsheet.
    Csv,
    /// An array of objects, or an object with the figures and such an array.
    Json,
}

/// What stands before a table's rows. CSV has no place for it.
pub struct Lead<'a, Figures> {
    /// In JSON, these are the first fields of an object.
    pub figures: &'a Figures,
    /// That object's last field, which holds the rows.
    pub rows_key: &'static str,
    /// Aligned text has this in place of the figures.
    pub sentence: String,
}

/// The rows behind a trait object, so that the writers are compiled once and not for each table.
type Rows<'r, 'a> = &'r mut dyn Iterator<Item = Row<'a>>;

impl<'a, R: IntoIterator<Item = Row<'a>> + Clone> Table<R> {
    /// Streams the rows, and returns how many there were.
    pub fn write(self, output: Output, to: &mut dyn Write) -> io::Result<usize> {
        let Table { caption, columns, rows } = self;
        match output {
            Output::Table => {
                let layout = Layout::measure(&columns, &mut rows.clone().into_iter(), caption.scope.zone);
                layout.map_or(Ok(0), |layout| layout.write(&mut rows.into_iter(), to))
            }
            Output::Csv => write_csv(&columns, &mut rows.into_iter(), to),
            Output::Json => write_objects(&columns, &mut rows.into_iter(), to),
        }
    }

    /// Like [`Table::write`], with some figures or a sentence first.
    pub fn write_after(self, lead: Lead<impl Serialize>, output: Output, to: &mut dyn Write) -> io::Result<usize> {
        match output {
            Output::Table => write!(to, "{}\n\n", lead.sentence.trim_end())?,
            Output::Csv => {}
            Output::Json => {
                let object = serde_json::to_string(lead.figures)?;
                write!(to, "{},\"{}\":", object.strip_suffix('}').unwrap_or(&object), lead.rows_key)?;
            }
        }
        let count = self.write(output, to)?;
        if output == Output::Json {
            to.write_all(b"}\n")?;
        }
        Ok(count)
    }
}

impl Table<[Row<'_>; 1]> {
    /// Like [`Table::write`], but in JSON the row is an object with no array around it.
    pub fn write_single(self, output: Output, to: &mut dyn Write) -> io::Result<usize> {
        if output != Output::Json {
            return self.write(output, to);
        }
        let [row] = self.rows;
        writeln!(to, "{}", serde_json::to_string(&Object(&self.columns, row.cells))?)?;
        Ok(1)
    }
}

/// Writes one item to a line, and returns how many there were.
pub fn write_json_array(items: impl Iterator<Item = impl Serialize>, to: &mut dyn Write) -> io::Result<usize> {
    let mut count = 0;
    to.write_all(b"[")?;
    for item in items {
        to.write_all(if count == 0 { b"\n" } else { b",\n" })?;
        serde_json::to_writer(&mut *to, &item)?;
        count += 1;
    }
    to.write_all(b"\n]\n")?;
    Ok(count)
}

/// A row as a JSON object.
struct Object<'a>(&'a [Column], Vec<Cell<'a>>);

impl Serialize for Object<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.iter().map(|column| &*column.key).zip(&self.1))
    }
}

fn write_objects(columns: &[Column], rows: Rows, to: &mut dyn Write) -> io::Result<usize> {
    write_json_array(rows.map(|row| Object(columns, row.cells)), to)
}

fn write_csv(columns: &[Column], rows: Rows, to: &mut dyn Write) -> io::Result<usize> {
    // The caller tells a closed pipe from a real failure by the error's kind, which the csv crate's conversion hides.
    let unwrap_io = |error: csv::Error| match error.into_kind() {
        csv::ErrorKind::Io(error) => error,
        other => io::Error::other(format!("{other:?}")),
    };
    let mut csv = csv::Writer::from_writer(to);
    csv.write_record(columns.iter().map(|column| guard_formula(column.key.clone()).into_owned())).map_err(unwrap_io)?;

    let mut record = csv::ByteRecord::new();
    let mut count = 0;
    for row in rows {
        record.clear();
        for cell in &row.cells {
            let value = cell.for_scripts();
            record.push_field(if cell.is_text() { guard_formula(value) } else { value }.as_bytes());
        }
        csv.write_byte_record(&record).map_err(unwrap_io)?;
        count += 1;
    }
    csv.flush()?;
    Ok(count)
}

/// Spells out control characters, and puts an apostrophe before text that a spreadsheet would run as a formula.
pub(super) fn guard_formula(text: Cow<str>) -> Cow<str> {
    let text = if is_printable(&text) { text } else { printable(&text).into_owned().into() };
    if text.trim_start().starts_with(['=', '+', '-', '@']) { format!("'{text}").into() } else { text }
}

/// How the columns of aligned text are set.
struct Layout {
    columns: Vec<AlignedColumn>,
    zone: Zone,
}

struct AlignedColumn {
    title: String,
    /// Whether any of its values is in the display zone, which the title then names.
    has_clock_times: bool,
    /// The width of its widest value. A column with no value at all is left out.
    width: usize,
    is_right_aligned: bool,
}

impl Layout {
    /// `None` if there are no rows.
    fn measure(columns: &[Column], rows: Rows, zone: Zone) -> Option<Layout> {
        let first = rows.next()?;
        let mut columns = Vec::from_iter(columns.iter().zip(&first.cells).map(|(column, cell)| AlignedColumn {
            title: printable(column.key.trim_end_matches("_s")).into_owned(),
            has_clock_times: false,
            width: 0,
            is_right_aligned: cell.is_number(),
        }));
        for row in std::iter::once(first).chain(rows) {
            for (column, cell) in columns.iter_mut().zip(&row.cells) {
                column.width = column.width.max(cell.for_people(zone).width().min(MAX_COLUMN_WIDTH));
                column.has_clock_times |= matches!(cell, Cell::Time(Some(_)) | Cell::Clock(Some(_)));
            }
        }
        for column in columns.iter_mut().filter(|column| column.has_clock_times) {
            column.title = format!("{} ({zone})", column.title);
        }
        Some(Layout { columns, zone })
    }

    fn write(&self, rows: Rows, to: &mut dyn Write) -> io::Result<usize> {
        self.write_line(self.columns.iter().map(|column| column.title.clone()), to)?;
        let mut count = 0;
        for row in rows {
            self.write_line(row.cells.iter().map(|cell| cell.for_people(self.zone)), to)?;
            count += 1;
        }
        Ok(count)
    }

    fn write_line(&self, texts: impl Iterator<Item = String>, to: &mut dyn Write) -> io::Result<()> {
        let mut line = String::new();
        for (column, text) in self.columns.iter().zip(texts).filter(|(column, _)| column.width > 0) {
            let padding = " ".repeat(column.width.max(column.title.width()).saturating_sub(text.width()));
            line.extend(if column.is_right_aligned { [&padding, &text, "  "] } else { [&text, &padding, "  "] });
        }
        writeln!(to, "{}", line.trim_end())
    }
}
