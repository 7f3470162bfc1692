//! Hands a table's undamaged rows to its reader, once it is known how their dates and numbers are written.

use super::continued::{Continuation, ContinuedRows};
use super::header::Header;
use super::row::{Row, RowSource};
use crate::model::{ProblemKind, Source};
use crate::read::error::{Flaw, ReadError};
use crate::read::intake::Intake;
use crate::read::values::is_blank;
use crate::words::phrase;

/// Rows wait for a later value to settle their meaning, up to about this much memory.
const MAX_HELD_BYTES: usize = 64 << 20;
/// So many rows are seen before any is read, since one `12,5` changes what `1.250` means.
const LEAST_HELD_ROWS: usize = 500;

/// Reads the rows of one format of table.
pub trait RowReader<'a> {
    fn intake(&mut self) -> &mut Intake<'a>;

    /// The columns that hold times, lengths or numbers.
    fn figure_columns(&self) -> Vec<usize>;

    /// Whether a row with only one filled cell is a row that lacks its other values, and not a stray line.
    fn takes_lone_cells(&self) -> bool {
        false
    }

    /// Set if a row can go on over several lines, with no quotes to show it.
    fn continuation(&self) -> Option<Continuation> {
        None
    }

    /// Makes a sound row of one with too many cells, if the format has values in which the separator is not quoted.
    fn rejoin(&self, _row: &Row) -> Option<Row> {
        None
    }

    fn read_row(&mut self, row: &Row) -> Result<(), ReadError>;

    fn finish(self: Box<Self>) -> Result<Source, ReadError>;
}

/// Has the reader read the rows that were taken already, and then the rest.
pub fn feed(
    header: &Header,
    reader: &mut dyn RowReader,
    first_rows: Vec<Row>,
    rest: &mut dyn RowSource,
) -> Result<(), ReadError> {
    match reader.continuation() {
        Some(rule) => feed_whole_rows(header, reader, &[], &mut ContinuedRows::new(rule, header, first_rows, rest)),
        None => feed_whole_rows(header, reader, &first_rows, rest),
    }
}

fn feed_whole_rows(
    header: &Header,
    reader: &mut dyn RowReader,
    first_rows: &[Row],
    rest: &mut dyn RowSource,
) -> Result<(), ReadError> {
    let mut feeder = Feeder {
        header,
        figure_columns: reader.figure_columns(),
        reader,
        held: Vec::new(),
        held_bytes: 0,
        rows_seen: 0,
        shortest_last_figure: None,
    };
    for row in first_rows {
        feeder.offer(row)?;
    }
    let mut row = Row::default();
    while rest.next_row(&mut row)? {
        feeder.offer(&row)?;
    }
    feeder.release_held()
}

struct Feeder<'f, 'a> {
    header: &'f Header,
    reader: &'f mut dyn RowReader<'a>,
    figure_columns: Vec<usize>,
    held: Vec<Row>,
    held_bytes: usize,
    rows_seen: usize,
    /// The shortest figure in the last column so far. A shorter one at the very end of the file may be cut off.
    shortest_last_figure: Option<FigureShape>,
}

#[derive(Clone, Copy)]
struct FigureShape {
    length: usize,
    is_date: bool,
}

impl FigureShape {
    fn of(text: &str) -> FigureShape {
        // A short text with a dash is a negative number.
        FigureShape { length: text.len(), is_date: text.contains(['-', '/']) && text.len() > 4 }
    }
}

/// About how much memory a copy of the row takes.
fn memory_of(row: &Row) -> usize {
    2 * row.cells.bytes() + 16 * row.cells.len() + 128
}

impl Feeder<'_, '_> {
    // Browsers optimise a function between its calls, so the work must not sit in the long loop.
    #[inline(never)]
    fn offer(&mut self, row: &Row) -> Result<(), ReadError> {
        if row.is_blank() || self.header.is_repeated_by(row) {
            return Ok(());
        }
        let rejoined = if row.cells.len() > self.header.width() { self.reader.rejoin(row) } else { None };
        let row = rejoined.as_ref().unwrap_or(row);
        let parser = &mut self.reader.intake().parser;
        for &column in &self.figure_columns {
            parser.learn(row.cell(column));
        }
        self.rows_seen += 1;
        if (self.rows_seen < LEAST_HELD_ROWS || parser.is_in_doubt()) && self.held_bytes < MAX_HELD_BYTES {
            self.held_bytes += memory_of(row);
            self.held.push(row.clone());
            return Ok(());
        }
        if !self.held.is_empty() {
            self.release_held()?;
        }
        self.pass_on(row)
    }

    fn release_held(&mut self) -> Result<(), ReadError> {
        self.held_bytes = 0;
        std::mem::take(&mut self.held).iter().try_for_each(|row| self.pass_on(row))
    }

    fn pass_on(&mut self, row: &Row) -> Result<(), ReadError> {
        self.reader.intake().line = row.line;
        match self.damage(row) {
            Some(flaw) => self.reader.intake().report(flaw, row.text().as_bytes()),
            None => self.reader.read_row(row)?,
        }
        Ok(())
    }

    fn damage(&mut self, row: &Row) -> Option<Flaw> {
        let width = self.header.width();
        let fields = row.cells.len();
        if self.ends_in_cut_date(row) || (row.may_be_cut && fields < width) {
            Some(Flaw::new(ProblemKind::BadRow, || phrase!(read_cause_stops_short)))
        } else if (width..fields).any(|column| !row.cell(column).is_empty()) {
            Some(Flaw::new(ProblemKind::BadRow, move || phrase!(read_cause_too_many_fields, fields, width)))
        } else if row.filled().nth(1).is_none() && !self.reader.takes_lone_cells() {
            Some(Flaw::new(ProblemKind::NotARecord, move || phrase!(read_cause_lone_field, width)))
        } else {
            None
        }
    }

    /// A date that is shorter than all before it is cut off. A number may only be small, so that gets a remark.
    fn ends_in_cut_date(&mut self, row: &Row) -> bool {
        let last_column = self.header.width() - 1;
        let last = row.cell(last_column);
        if !self.figure_columns.contains(&last_column) || is_blank(last) {
            return false;
        }
        let shortest_before = self.shortest_last_figure;
        if shortest_before.is_some_and(|shortest| last.len() >= shortest.length) {
            return false;
        }
        self.shortest_last_figure = Some(FigureShape::of(last));
        let Some(shortest_before) = shortest_before.filter(|_| row.may_be_cut) else { return false };
        if !shortest_before.is_date {
            self.reader.intake().remark(phrase!(read_remark_short_last_value));
        }
        shortest_before.is_date
    }
}
