//! Splits sacct's own text into rows. It escapes nothing, so a delimiter or a line break in a name must be found by trying
//! which reading fits the columns.

use super::columns::Columns;
use super::job::is_job_id;
use super::rejoin::Rejoiner;
use super::state::is_state;
use crate::read::error::ReadError;
use crate::read::grid::header::Header;
use crate::read::grid::row::Row;
use crate::read::lookahead;
use crate::read::scan::{position, utf8_lossy};
use crate::support::limits;

/// Free text can break a row over this many lines.
const MAX_LINES: usize = 20;

/// What separates the columns.
#[derive(Clone, PartialEq)]
pub enum Separation {
    /// It is a bar, unless `--delimiter` gave another text.
    Delimiter(String),
    /// The width of each column, as the ruler under the header shows it.
    Widths(Vec<usize>),
}

impl Separation {
    pub fn bars() -> Separation {
        Separation::Delimiter("|".to_owned())
    }

    #[inline]
    pub fn delimiter(&self) -> Option<&str> {
        if let Separation::Delimiter(delimiter) = self { Some(delimiter) } else { None }
    }

    /// `--parsable`, unlike `--parsable2`, ends each line with the delimiter. `None` if this line does not end so.
    pub fn without_last_delimiter<'t>(&self, line: &'t [u8]) -> Option<&'t [u8]> {
        line.strip_suffix(self.delimiter()?.as_bytes())
    }

    #[inline]
    pub fn split(&self, text: &[u8], row: &mut Row) {
        row.reset(row.line);
        match self {
            Separation::Delimiter(delimiter) => match delimiter.as_bytes() {
                &[byte] => row.split(text, byte),
                _ => utf8_lossy(text).split(delimiter).for_each(|cell| row.push(cell.as_bytes())),
            },
            Separation::Widths(_) if text.is_empty() => {}
            Separation::Widths(widths) => {
                let mut rest = text;
                for (column, &width) in widths.iter().enumerate() {
                    let length = cell_length(rest, width, column + 1 == widths.len());
                    row.push(&rest[..length]);
                    // One space follows each column.
                    rest = rest.get(length + 1..).unwrap_or_default();
                }
            }
        }
    }
}

/// A value that is wider than its column pushes the rest of the row along, so the cell goes on up to the next space.
fn cell_length(text: &[u8], width: usize, is_last: bool) -> usize {
    let beyond = text.get(width..).unwrap_or_default();
    let overflow = beyond.iter().take_while(|&&byte| byte != b' ' || is_last).count();
    let (cell, rest) = text.split_at(width.min(text.len()) + overflow);
    // `CANCELLED by 1234` is the one value that can overflow with spaces in it.
    let count_digits = |text: &[u8]| text.iter().take_while(|byte| byte.is_ascii_digit()).count();
    if let Some(user) = rest.strip_prefix(b" by ").filter(|_| cell.ends_with(b"CANCELLED")) {
        cell.len() + " by ".len() + count_digits(user)
    } else if let Some(user) = rest.strip_prefix(b" ").filter(|_| cell.ends_with(b"CANCELLED by")) {
        cell.len() + " ".len() + count_digits(user)
    } else {
        cell.len()
    }
}

/// How much of the text a row takes.
pub struct Extent {
    pub bytes: usize,
    pub lines: usize,
}

/// The lines that have been tried as one row.
struct Trial {
    extent: Extent,
    /// Their length without the last line break.
    text_bytes: usize,
    /// Whether they have a cell for each column.
    is_whole: bool,
}

pub struct Grammar {
    columns: Columns,
    column_count: usize,
    separation: Separation,
    rejoiner: Rejoiner,
    /// True for `--parsable`.
    ends_in_delimiter: bool,
}

impl Grammar {
    pub fn new(header: &Header, separation: Separation, first_rows: &[Row]) -> Grammar {
        let columns = Columns::of(header);
        let column_count = header.width();
        let has_empty_extra_cell = |row: &Row| row.cells.len() == column_count + 1 && row.cell(column_count).is_empty();
        let ends_in_value =
            |row: &Row| row.cells.len() == column_count && columns.fit(row) && !row.cell(column_count - 1).is_empty();
        let ends_in_delimiter = first_rows.iter().any(has_empty_extra_cell) && !first_rows.iter().any(ends_in_value);
        let rejoiner = Rejoiner::new(header, separation.delimiter().unwrap_or_default());
        Grammar { columns, column_count, separation, rejoiner, ends_in_delimiter }
    }

    /// Reads the row at the start of `text`.
    pub fn take_row(&self, text: &[u8], row: &mut Row) -> Result<Extent, ReadError> {
        let first_line = lookahead::first_line(text);
        if first_line.text.len() > limits::RECORD_BYTES {
            return Err(ReadError::RecordTooLong { line: row.line });
        }
        let try_first_line = |row: &mut Row| Trial {
            extent: Extent { bytes: first_line.length, lines: 1 },
            text_bytes: first_line.text.len(),
            is_whole: self.parse(first_line.text, row),
        };
        let mut trial = try_first_line(row);
        if self.separation.delimiter().is_some() && !first_line.text.trim_ascii().is_empty() {
            self.add_later_lines(text, &mut trial, row);
            if !trial.is_whole && trial.extent.lines > 1 {
                trial = try_first_line(row);
            }
        }
        // Sites add columns to their command over time, so older rows may lack last columns that are not read anyway.
        let lacks_needed_column = !trial.is_whole && self.columns.all().any(|column| column >= row.cells.len());
        let lacks_line_break = trial.text_bytes == trial.extent.bytes;
        row.may_be_cut = lacks_needed_column || lacks_line_break;
        Ok(trial.extent)
    }

    /// Adds the lines after a row's first, for as long as they can be the rest of some free text in it.
    #[inline(always)]
    fn add_later_lines(&self, text: &[u8], trial: &mut Trial, row: &mut Row) {
        let free_text_columns = &self.rejoiner.free_text_columns;
        let ends_in_free_text = free_text_columns.last() == Some(&(self.column_count - 1)) && !self.ends_in_delimiter;
        let has_reached_free_text = free_text_columns.first().is_some_and(|&column| column < row.cells.len());
        while trial.extent.lines < MAX_LINES && trial.extent.bytes < text.len() {
            let rest = &text[trial.extent.bytes..];
            let goes_on = if trial.is_whole {
                ends_in_free_text && self.starts_with_free_text(rest)
            } else {
                has_reached_free_text && !self.starts_with_row(rest)
            };
            if !goes_on {
                break;
            }
            let next_line = lookahead::first_line(rest);
            trial.text_bytes = trial.extent.bytes + next_line.text.len();
            trial.extent.bytes += next_line.length;
            trial.extent.lines += 1;
            trial.is_whole = self.parse(&text[..trial.text_bytes], row) && self.columns.fit(row);
        }
    }

    /// Reads `text` as one row, and says whether that gives a cell for each column.
    fn parse(&self, text: &[u8], row: &mut Row) -> bool {
        let text =
            if self.ends_in_delimiter { self.separation.without_last_delimiter(text).unwrap_or(text) } else { text };
        self.separation.split(text, row);
        if row.cells.len() > self.column_count
            && let Some(reading) =
                self.rejoiner.rejoin(&Vec::from_iter(utf8_lossy(text).split(self.delimiter())), row.line)
        {
            *row = reading;
        }
        row.cells.len() == self.column_count
    }

    /// Only text with a delimiter can have too many cells or lines, so the other shape never asks for this.
    fn delimiter(&self) -> &str {
        self.separation.delimiter().unwrap_or("|")
    }

    fn count_cells(&self, line: &[u8]) -> usize {
        memchr::memmem::find_iter(line, self.delimiter()).count() + 1
    }

    /// Whether the first line of `text` is neither a row, a header, nor something that was copied along with them.
    fn starts_with_free_text(&self, text: &[u8]) -> bool {
        let first_cell = &text[..position(text, [self.delimiter().as_bytes()[0], b'\r', b'\n']).unwrap_or(text.len())];
        if is_job_id(first_cell) || is_state(&utf8_lossy(first_cell)) {
            return false;
        }
        let line = lookahead::first_line(text).text;
        let is_error_or_prompt = line.starts_with(b"sacct: ") || line.trim_ascii_end().ends_with(b"$");
        let is_markdown_fence = line.starts_with(b"```") || line.starts_with(b"~~~");
        let has_all_columns = self.count_cells(line) >= self.column_count;
        !(line.trim_ascii().is_empty() || is_error_or_prompt || is_markdown_fence || has_all_columns)
    }

    /// Whether the first line of `text` is a row, which may lack its last column.
    fn starts_with_row(&self, text: &[u8]) -> bool {
        let line = lookahead::first_line(text).text;
        if self.count_cells(line) + 1 < self.column_count {
            return false;
        }
        let mut row = Row::default();
        self.parse(line, &mut row);
        self.columns.fit(&row)
    }
}
