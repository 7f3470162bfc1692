//! Rows from CSV, with any separator.

use csv_core::{ReadRecordResult, ReaderBuilder};

use super::{Row, Rows};
use crate::read::{Lookahead, ReadError, lookahead};
use crate::support::limits;

/// Finding a stray quote can cost a long look ahead, so a file is forgiven only so many.
const MAX_STRAY_QUOTES: usize = 100;

pub struct Splitter {
    csv: csv_core::Reader,
    separator: u8,
    cells: Vec<u8>,
    ends: Vec<usize>,
    line: u64,
    /// How many cells the header has, once that is known.
    width: Option<usize>,
    stray_quotes: usize,
}

impl Splitter {
    pub fn new(separator: u8, width: Option<usize>) -> Splitter {
        let csv = ReaderBuilder::new().delimiter(separator).build();
        Splitter { csv, separator, cells: vec![0; 4096], ends: vec![0; 64], line: 1, width, stray_quotes: 0 }
    }

    /// Reads the row at the start of `text`, and says how long it is.
    pub fn split(&mut self, text: &[u8], row: &mut Row) -> usize {
        let (line, mut length) = lookahead::line_at(text);
        row.start(self.line);
        self.line += 1;
        if !line.contains(&b'"') || !self.split_quoted(text, row, &mut length) {
            row.split(line, self.separator);
        }
        row.may_be_cut = !matches!(text[..length], [.., b'\n' | b'\r']);
        length
    }

    /// False if a quote that was never meant to open a cell has swallowed the lines after it.
    fn split_quoted(&mut self, text: &[u8], row: &mut Row, length: &mut usize) -> bool {
        let (mut read, mut written, mut count) = (0, 0, 0);
        self.csv.reset();
        loop {
            let (result, more_read, more_written, more) =
                self.csv.read_record(&text[read..], &mut self.cells[written..], &mut self.ends[count..]);
            (read, written, count) = (read + more_read, written + more_written, count + more);
            match result {
                ReadRecordResult::OutputFull => self.cells.resize(2 * self.cells.len(), 0),
                ReadRecordResult::OutputEndsFull => self.ends.resize(2 * self.ends.len(), 0),
                ReadRecordResult::InputEmpty => {}
                ReadRecordResult::Record | ReadRecordResult::End => break,
            }
        }
        if read > *length {
            let never_closed = memchr::memchr_iter(b'"', &text[..read]).count() % 2 == 1;
            if (never_closed || self.width.is_some_and(|width| width != count)) && self.stray_quotes < MAX_STRAY_QUOTES
            {
                self.stray_quotes += 1;
                return false;
            }
            *length = read + usize::from(text[read - 1..].starts_with(b"\r\n"));
            self.line += lookahead::lines(&text[..*length]).count() as u64 - 1;
        }
        let mut from = 0;
        for &end in &self.ends[..count] {
            row.push(&self.cells[std::mem::replace(&mut from, end)..end]);
        }
        true
    }
}

pub struct Delimited<'t, 'a>(pub &'t mut Lookahead<'a>, pub Splitter);

impl Rows for Delimited<'_, '_> {
    fn next(&mut self, row: &mut Row) -> Result<bool, ReadError> {
        let length = self.1.split(self.0.peek(), row);
        if length > limits::RECORD_BYTES + 2 {
            return Err(ReadError::RecordTooLong(row.line));
        }
        self.0.consume(length);
        Ok(length > 0)
    }
}
