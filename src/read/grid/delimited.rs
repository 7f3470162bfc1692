//! Rows from CSV, with any separator.

use csv_core::{ReadRecordResult, ReaderBuilder};

use super::row::{Row, RowSource};
use crate::read::error::ReadError;
use crate::read::lookahead::{self, Lookahead};
use crate::support::limits;

/// Finding a stray quote can cost a long look ahead, so a file is forgiven only so many.
const MAX_STRAY_QUOTES: usize = 100;

pub struct RowSplitter {
    csv: csv_core::Reader,
    separator: u8,
    /// The buffers into which `csv` writes a row's unquoted cells, and the position at which each ends.
    unquoted: Vec<u8>,
    cell_ends: Vec<usize>,
    /// The line on which the next row starts.
    line: u64,
    /// How many cells the header has, once that is known.
    width: Option<usize>,
    stray_quotes: usize,
}

/// The size of a row that `csv` has parsed.
struct Parsed {
    bytes: usize,
    cells: usize,
}

impl RowSplitter {
    pub fn new(separator: u8, width: Option<usize>) -> RowSplitter {
        let csv = ReaderBuilder::new().delimiter(separator).build();
        RowSplitter { csv, separator, unquoted: vec![0; 4096], cell_ends: vec![0; 64], line: 1, width, stray_quotes: 0 }
    }

    pub fn rows_of(mut self, mut text: &[u8]) -> impl Iterator<Item = Row> {
        std::iter::from_fn(move || {
            let mut row = Row::default();
            let length = self.split(text, &mut row);
            text = &text[length..];
            (length > 0).then_some(row)
        })
    }

    /// Reads the row at the start of `text`, and says how many bytes it takes.
    fn split(&mut self, text: &[u8], row: &mut Row) -> usize {
        let line = lookahead::first_line(text);
        row.reset(self.line);
        self.line += 1;
        let quoted_length = if line.text.contains(&b'"') { self.split_quoted(text, line.length, row) } else { None };
        let length = quoted_length.unwrap_or_else(|| {
            row.split(line.text, self.separator);
            line.length
        });
        row.may_be_cut = !lookahead::ends_in_line_break(&text[..length]);
        length
    }

    /// Reads a row that has quotes, and may go on over several lines, and says how many bytes it takes.
    ///
    /// `None` if a quote that was never meant to open a cell has swallowed the lines after it.
    fn split_quoted(&mut self, text: &[u8], first_line_length: usize, row: &mut Row) -> Option<usize> {
        let parsed = self.parse(text);
        let mut length = first_line_length;
        if parsed.bytes > first_line_length {
            let is_never_closed = memchr::memchr_iter(b'"', &text[..parsed.bytes]).count() % 2 == 1;
            let has_wrong_width = self.width.is_some_and(|width| width != parsed.cells);
            if (is_never_closed || has_wrong_width) && self.stray_quotes < MAX_STRAY_QUOTES {
                self.stray_quotes += 1;
                return None;
            }
            // `csv` stops between the two bytes of a Windows line break.
            length = parsed.bytes + usize::from(text[parsed.bytes - 1..].starts_with(b"\r\n"));
            self.line += lookahead::lines(&text[..length]).count() as u64 - 1;
        }
        let mut start = 0;
        for &end in &self.cell_ends[..parsed.cells] {
            row.push(&self.unquoted[start..end]);
            start = end;
        }
        Some(length)
    }

    fn parse(&mut self, text: &[u8]) -> Parsed {
        let mut parsed = Parsed { bytes: 0, cells: 0 };
        let mut written = 0;
        self.csv.reset();
        loop {
            let (result, more_bytes, more_written, more_cells) = self.csv.read_record(
                &text[parsed.bytes..],
                &mut self.unquoted[written..],
                &mut self.cell_ends[parsed.cells..],
            );
            parsed.bytes += more_bytes;
            parsed.cells += more_cells;
            written += more_written;
            match result {
                ReadRecordResult::OutputFull => self.unquoted.resize(2 * self.unquoted.len(), 0),
                ReadRecordResult::OutputEndsFull => self.cell_ends.resize(2 * self.cell_ends.len(), 0),
                // The next call, with no input, ends the row.
                ReadRecordResult::InputEmpty => {}
                ReadRecordResult::Record | ReadRecordResult::End => return parsed,
            }
        }
    }
}

pub struct DelimitedRows<'t, 'a> {
    pub input: &'t mut Lookahead<'a>,
    pub splitter: RowSplitter,
}

impl RowSource for DelimitedRows<'_, '_> {
    fn next_row(&mut self, row: &mut Row) -> Result<bool, ReadError> {
        let length = self.splitter.split(self.input.peek(), row);
        if length > limits::RECORD_BYTES + "\r\n".len() {
            return Err(ReadError::RecordTooLong { line: row.line });
        }
        self.input.consume(length);
        Ok(length > 0)
    }
}
