//! One row of a table, and where rows come from.

use super::cells::Cells;
use crate::read::error::{ReadError, quoted};
use crate::read::scan::utf8_lossy;
use crate::read::values::could_be_time;

/// The most cells that a problem's example quotes.
const QUOTED_CELLS: usize = 100;
/// The most rows and columns that are shown with a question about a table.
const PREVIEW_ROWS: usize = 6;
const PREVIEW_COLUMNS: usize = 500;

pub trait RowSource {
    /// Overwrites `row` with the next one. It gives false at the end.
    fn next_row(&mut self, row: &mut Row) -> Result<bool, ReadError>;
}

#[derive(Clone, Debug, Default)]
pub struct Row {
    /// The line on which it starts, counted from 1.
    pub line: u64,
    pub cells: Cells,
    /// True if missing cells would be damage, as when the file ends in this row with no line break.
    pub may_be_cut: bool,
}

impl Row {
    /// Empties it, to be filled from this line.
    pub fn reset(&mut self, line: u64) {
        self.cells.clear();
        self.line = line;
        self.may_be_cut = false;
    }

    pub fn push(&mut self, cell: &[u8]) {
        self.cells.push(&utf8_lossy(cell));
    }

    /// Fills it from a line in which nothing is quoted.
    pub fn split(&mut self, line: &[u8], separator: u8) {
        self.cells.split(&utf8_lossy(line), separator);
    }

    /// The text is empty if there is no such column.
    #[inline]
    pub fn cell(&self, column: impl Into<Option<usize>>) -> &str {
        column.into().and_then(|column| self.cells.get(column)).unwrap_or("")
    }

    /// The cells that are not empty.
    pub fn filled(&self) -> impl Iterator<Item = &str> {
        self.cells.iter().filter(|cell| !cell.is_empty())
    }

    /// Whether it is empty, a rule drawn between rows, or the mark with which DOS ends a file.
    pub fn is_blank(&self) -> bool {
        let is_filler = |byte| matches!(byte, b'-' | b'+' | b'=' | b':' | b'|' | b' ' | b'\x1a');
        self.cells.iter().all(|cell| cell.bytes().all(is_filler))
    }

    /// How many of its cells could be a date or a time.
    pub fn count_times(&self) -> usize {
        self.filled().filter(|cell| could_be_time(cell)).count()
    }

    /// The row on one line, for quoting.
    pub fn text(&self) -> String {
        Vec::from_iter(self.cells.iter().take(QUOTED_CELLS)).join(" | ")
    }
}

/// The first few rows, cut short, to show with a question.
pub fn preview(rows: &[Row]) -> Vec<Vec<String>> {
    rows.iter().take(PREVIEW_ROWS).map(|row| row.cells.iter().take(PREVIEW_COLUMNS).map(quoted).collect()).collect()
}
