//! Rows from a sheet of a workbook, with each cell as the text that means the same.

use std::ops::Range;

use calamine::{Cell, DataRef, ExcelDateTime, XlsxError};

use super::row::{Row, RowSource};
use crate::read::error::ReadError;
use crate::support::limits;

/// Excel has no more columns than this.
const MAX_COLUMNS: usize = 16_384;
/// Excel stores a time as a number of days. One outside this range is a time of day or a length, and has no date.
const DAY_NUMBERS: Range<f64> = 1.0..1e6;
const MILLIS_PER_DAY: f64 = 86_400_000.0;

type NextCell<'a> = Result<Option<Cell<DataRef<'a>>>, XlsxError>;

pub struct SheetRows<'a, F> {
    next_cell: F,
    /// The first cell of the next row, once it has been read.
    ahead: Option<Cell<DataRef<'a>>>,
    is_exhausted: bool,
}

impl<'a, F: FnMut() -> NextCell<'a>> SheetRows<'a, F> {
    pub fn new(next_cell: F) -> Self {
        SheetRows { next_cell, ahead: None, is_exhausted: false }
    }

    fn next_filled_cell(&mut self) -> Result<Option<Cell<DataRef<'a>>>, ReadError> {
        while self.ahead.is_none() && !self.is_exhausted {
            let cell = (self.next_cell)().map_err(ReadError::unreadable)?;
            self.is_exhausted = cell.is_none();
            self.ahead = cell.filter(|cell| *cell.get_value() != DataRef::Empty);
        }
        Ok(self.ahead.take())
    }
}

impl<'a, F: FnMut() -> NextCell<'a>> RowSource for SheetRows<'a, F> {
    fn next_row(&mut self, row: &mut Row) -> Result<bool, ReadError> {
        // Lines are counted from 1, so this stands for a row that has no cell yet.
        const NO_LINE: u64 = 0;
        row.reset(NO_LINE);
        while let Some(cell) = self.next_filled_cell()? {
            let (row_index, column) = cell.get_position();
            let line = u64::from(row_index) + 1;
            if row.line != NO_LINE && row.line != line {
                self.ahead = Some(cell);
                break;
            }
            row.line = line;
            while row.cells.len() < MAX_COLUMNS.min(column as usize) {
                row.push(b"");
            }
            row.push(cell_text(cell.get_value()).as_bytes());
            if row.cells.bytes() > limits::RECORD_BYTES {
                return Err(ReadError::RecordTooLong { line });
            }
        }
        Ok(row.line != NO_LINE)
    }
}

fn cell_text(value: &DataRef) -> String {
    match value {
        DataRef::String(text) | DataRef::DateTimeIso(text) | DataRef::DurationIso(text) => text.clone(),
        DataRef::SharedString(text) => (*text).to_owned(),
        DataRef::Int(number) => number.to_string(),
        DataRef::Float(number) => number.to_string(),
        DataRef::Bool(truth) => truth.to_string(),
        DataRef::DateTime(time) if time.is_duration() || !DAY_NUMBERS.contains(&time.as_f64()) => {
            length_text(time.as_f64())
        }
        DataRef::DateTime(time) => date_and_time_text(time),
        DataRef::Error(error) => error.to_string(),
        DataRef::Empty => String::new(),
    }
}

fn length_text(days: f64) -> String {
    let sign = if days < 0.0 { "-" } else { "" };
    let millis = (days.abs() * MILLIS_PER_DAY).round() as u64;
    let seconds = millis / 1_000;
    format!("{sign}{:02}:{:02}:{:02}.{:03}", seconds / 3_600, seconds / 60 % 60, seconds % 60, millis % 1_000)
}

fn date_and_time_text(time: &ExcelDateTime) -> String {
    let (year, month, day, hour, minute, second, millis) = time.to_ymd_hms_milli();
    let fraction = if millis == 0 { String::new() } else { format!(".{millis:03}") };
    format!("{year:04}-{month:02}-{day:02} {hour:02}:{minute:02}:{second:02}{fraction}")
}
