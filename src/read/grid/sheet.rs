//! Rows from a sheet of a workbook, with each cell as the text that means the same.

use calamine::{Cell, DataRef, XlsxError};

use super::{Row, Rows};
use crate::read::ReadError;

/// Excel's own bound.
const MAX_COLUMNS: usize = 16_384;

pub struct Sheet<'a, F> {
    next_cell: F,
    /// The first cell of the next row.
    ahead: Option<Cell<DataRef<'a>>>,
    is_over: bool,
}

impl<'a, F: FnMut() -> Result<Option<Cell<DataRef<'a>>>, XlsxError>> Sheet<'a, F> {
    pub fn new(next_cell: F) -> Self {
        Sheet { next_cell, ahead: None, is_over: false }
    }

    fn next_filled(&mut self) -> Result<Option<Cell<DataRef<'a>>>, ReadError> {
        while self.ahead.is_none() && !self.is_over {
            let cell = (self.next_cell)().map_err(ReadError::unreadable)?;
            self.is_over = cell.is_none();
            self.ahead = cell.filter(|cell| *cell.get_value() != DataRef::Empty);
        }
        Ok(self.ahead.take())
    }
}

impl<'a, F: FnMut() -> Result<Option<Cell<DataRef<'a>>>, XlsxError>> Rows for Sheet<'a, F> {
    fn next(&mut self, row: &mut Row) -> Result<bool, ReadError> {
        row.start(0);
        while let Some(cell) = self.next_filled()? {
            let (line, column) = (u64::from(cell.get_position().0) + 1, cell.get_position().1 as usize);
            if row.line != 0 && row.line != line {
                self.ahead = Some(cell);
                break;
            }
            row.line = line;
            (row.cells.len()..column.min(MAX_COLUMNS)).for_each(|_| row.push(b""));
            row.push(text(cell.get_value()).as_bytes());
            if row.cells.bytes() > crate::support::limits::RECORD_BYTES {
                return Err(ReadError::RecordTooLong(line));
            }
        }
        Ok(row.line != 0)
    }
}

fn text(value: &DataRef) -> String {
    match value {
        DataRef::String(text) | DataRef::DateTimeIso(text) | DataRef::DurationIso(text) => text.clone(),
        DataRef::SharedString(text) => (*text).to_owned(),
        DataRef::Int(number) => number.to_string(),
        DataRef::Float(number) => number.to_string(),
        DataRef::Bool(truth) => truth.to_string(),
        // A length or a time of day is a date that has no day.
        DataRef::DateTime(days) if days.is_duration() || !(1.0..1e6).contains(&days.as_f64()) => {
            let (sign, ms) =
                (if days.as_f64() < 0.0 { "-" } else { "" }, (days.as_f64().abs() * 86_400_000.0).round() as u64);
            format!("{sign}{:02}:{:02}:{:02}.{:03}", ms / 3_600_000, ms / 60_000 % 60, ms / 1_000 % 60, ms % 1_000)
        }
        DataRef::DateTime(time) => {
            let (year, month, day, hour, minute, second, ms) = time.to_ymd_hms_milli();
            let fraction = if ms == 0 { String::new() } else { format!(".{ms:03}") };
            format!("{year:04}-{month:02}-{day:02} {hour:02}:{minute:02}:{second:02}{fraction}")
        }
        DataRef::Error(error) => error.to_string(),
        DataRef::Empty => String::new(),
    }
}
