//! Joins the lines of a row that has line breaks in a cell, where the tool that wrote it does not quote.

use super::header::Header;
use super::row::{Row, RowSource};
use crate::read::error::ReadError;
use crate::support::limits;

pub struct Continuation {
    /// The column that gets the extra cells, if the text in it holds the separator.
    pub text_column: usize,
    /// Tells a row's first line from a later one.
    pub starts_row: Box<dyn Fn(&Row) -> bool>,
}

pub struct ContinuedRows<'r> {
    rule: Continuation,
    header: &'r Header,
    /// The lines that were taken from `rest` already, the next one last.
    taken: Vec<Row>,
    rest: &'r mut dyn RowSource,
}

impl<'r> ContinuedRows<'r> {
    pub fn new(rule: Continuation, header: &'r Header, mut first: Vec<Row>, rest: &'r mut dyn RowSource) -> Self {
        first.reverse();
        ContinuedRows { rule, header, taken: first, rest }
    }

    fn next_line(&mut self) -> Result<Option<Row>, ReadError> {
        if let Some(line) = self.taken.pop() {
            return Ok(Some(line));
        }
        let mut line = Row::default();
        Ok(self.rest.next_row(&mut line)?.then_some(line))
    }

    /// Adds the lines up to the next row's first. Each goes on with the last cell of the line before.
    fn add_later_lines(&mut self, row: &mut Row) -> Result<(), ReadError> {
        let mut cells = Vec::from_iter(row.cells.iter().map(str::to_owned));
        let mut bytes = row.cells.bytes();
        let mut may_be_cut = row.may_be_cut;
        while let Some(line) = self.next_line()? {
            if (self.rule.starts_row)(&line) || self.header.is_repeated_by(&line) {
                self.taken.push(line);
                break;
            }
            bytes += line.cells.bytes();
            if bytes > limits::RECORD_BYTES {
                return Err(ReadError::RecordTooLong { line: row.line });
            }
            may_be_cut = line.may_be_cut;
            // The text itself is never read, so its later lines need not be kept.
            cells.extend(line.cells.iter().skip(1).map(str::to_owned));
        }
        let extra = cells.len().saturating_sub(self.header.width());
        if extra > 0 {
            cells.drain(self.rule.text_column + 1..=self.rule.text_column + extra);
        }
        row.reset(row.line);
        cells.iter().for_each(|cell| row.push(cell.as_bytes()));
        // A row that is still short has lost its end.
        row.may_be_cut = may_be_cut || cells.len() < self.header.width();
        Ok(())
    }
}

impl RowSource for ContinuedRows<'_> {
    fn next_row(&mut self, row: &mut Row) -> Result<bool, ReadError> {
        let Some(first_line) = self.next_line()? else { return Ok(false) };
        *row = first_line;
        let width = self.header.width();
        let may_go_on = row.cells.len() != width || self.rule.text_column + 1 == width;
        if may_go_on && (self.rule.starts_row)(row) {
            self.add_later_lines(row)?;
        }
        Ok(true)
    }
}
