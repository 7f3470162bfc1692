//! Rows from sacct's own text. It escapes nothing, so `|` and line breaks in a name must be found by what fits.

use std::ops::Range;

use super::{Columns, job};
use crate::read::grid::{Header, Row};
use crate::read::scan::position;
use crate::read::{ReadError, lookahead, lossy};
use crate::support::limits;

const FREE_TEXT: [&str; 8] =
    ["jobname", "comment", "admincomment", "systemcomment", "submitline", "workdir", "constraints", "extra"];
/// A name can break a row over this many lines.
const MAX_LINES: usize = 20;

/// At each `|` or, if there are widths, into columns of those.
pub fn split(text: &[u8], widths: &[usize], row: &mut Row) {
    row.start(row.line);
    if widths.is_empty() {
        return row.split(text, b'|');
    }
    let mut rest = text;
    for (column, &width) in widths.iter().enumerate().take_while(|_| !text.is_empty()) {
        // A value that is wider than its column pushes the rest of the row along.
        let beyond = rest.get(width..).unwrap_or_default();
        let overflow = beyond.iter().take_while(|&&byte| byte != b' ' || column + 1 == widths.len()).count();
        let mut length = width.min(rest.len()) + overflow;
        if let Some(user) = rest[length..].strip_prefix(b" by ").filter(|_| rest[..length].ends_with(b"CANCELLED")) {
            length += 4 + user.iter().take_while(|byte| byte.is_ascii_digit()).count();
        } else if rest[..length].ends_with(b"CANCELLED by") {
            length +=
                rest[length..].iter().enumerate().take_while(|(at, byte)| *at == 0 || byte.is_ascii_digit()).count();
        }
        row.push(&rest[..length]);
        rest = rest.get(length + 1..).unwrap_or_default();
    }
}

pub struct Grammar {
    columns: Columns,
    free_text: Vec<usize>,
    width: usize,
    widths: Vec<usize>,
    /// `--parsable` ends each row so.
    ends_in_bar: bool,
}

impl Grammar {
    pub fn new(header: &Header, widths: Vec<usize>, first_rows: &[Row]) -> Grammar {
        let (columns, width) = (Columns::of(header), header.keys.len());
        let has_empty_extra = |row: &Row| row.cells.len() == width + 1 && row.cell(width).is_empty();
        let is_whole_without =
            |row: &Row| row.cells.len() == width && columns.fit(row) && !row.cell(width - 1).is_empty();
        let ends_in_bar = first_rows.iter().any(has_empty_extra) && !first_rows.iter().any(is_whole_without);
        let free_text = (0..width).filter(|&column| FREE_TEXT.contains(&&*header.keys[column])).collect();
        Grammar { columns, free_text, width, ends_in_bar, widths }
    }

    fn split(&self, text: &[u8], row: &mut Row) {
        split(text.strip_suffix(b"|").filter(|_| self.ends_in_bar).unwrap_or(text), &self.widths, row);
    }

    /// Reads `text` as one row. False if no reading fits, or if two that differ do.
    fn parse(&self, text: &[u8], row: &mut Row) -> bool {
        self.split(text, row);
        let Some(extra @ 1..) = row.cells.len().checked_sub(self.width) else {
            return row.cells.len() == self.width;
        };
        let text = text.strip_suffix(b"|").filter(|_| self.ends_in_bar).unwrap_or(text);
        let cells: Vec<&[u8]> = text.split(|&byte| byte == b'|').collect();
        let joined = |free: Range<usize>| {
            let mut reading = Row { line: row.line, ..Row::default() };
            let whole = cells[free.clone()].join(&b'|');
            cells[..free.start]
                .iter()
                .chain([&&whole[..]])
                .chain(&cells[free.end..])
                .for_each(|cell| reading.push(cell));
            reading
        };
        let mut readings = self
            .free_text
            .iter()
            .map(|&column| joined(column..column + extra + 1))
            .filter(|reading| self.columns.fit(reading));
        let Some(first) = readings.next() else { return false };
        let is_sure = readings.all(|other| self.columns.all().all(|column| other.cell(column) == first.cell(column)));
        if is_sure {
            *row = first;
        }
        is_sure
    }

    /// Whether the first line of `text` is neither a row nor a header, and so may be the rest of a name.
    fn goes_on(&self, text: &[u8]) -> bool {
        let first = &text[..position(text, *b"|\r\n").unwrap_or(text.len())];
        if job::is_id_in_bytes(first) || job::outcome(&lossy(first)).is_some() {
            return false;
        }
        let (line, _) = lookahead::line_at(text);
        let is_from_the_terminal = line.starts_with(b"sacct: ") || line.trim_ascii_end().ends_with(b"$");
        let is_markdown_fence = line.starts_with(b"```") || line.starts_with(b"~~~");
        let is_wide = memchr::memchr_iter(b'|', line).count() + 1 >= self.width;
        !(line.trim_ascii().is_empty() || is_from_the_terminal || is_markdown_fence || is_wide)
    }

    /// Reads the row at the start of `text`, and says how many bytes and lines it takes.
    pub fn row(&self, text: &[u8], row: &mut Row) -> Result<(usize, u64), ReadError> {
        let (first_line, first_length) = lookahead::line_at(text);
        if first_line.len() > limits::RECORD_BYTES {
            return Err(ReadError::RecordTooLong(row.line));
        }
        let (mut end, mut length, mut lines) = (first_line.len(), first_length, 1);
        let mut is_whole = self.parse(first_line, row);
        if self.widths.is_empty() && !first_line.trim_ascii().is_empty() {
            let ends_in_free_text = self.free_text.last() == Some(&(self.width - 1)) && !self.ends_in_bar;
            let broke_in_free_text = self.free_text.first().is_some_and(|&column| column < row.cells.len());
            while lines < MAX_LINES && length < text.len() {
                let continues = match is_whole {
                    true => ends_in_free_text && self.goes_on(&text[length..]),
                    false => broke_in_free_text && !self.starts_row(&text[length..]),
                };
                if !continues {
                    break;
                }
                let (next, more) = lookahead::line_at(&text[length..]);
                (end, length, lines) = (length + next.len(), length + more, lines + 1);
                is_whole = self.parse(&text[..end], row) && self.columns.fit(row);
            }
        }
        if !is_whole && lines > 1 {
            (end, length, lines) = (first_line.len(), first_length, 1);
            is_whole = self.parse(first_line, row);
        }
        // Sites add columns to their command over time, so older rows can lack the last, unread ones.
        let lacks_needed = !is_whole && self.columns.all().any(|column| column >= row.cells.len());
        row.may_be_cut = lacks_needed || end == length;
        Ok((length, lines as u64))
    }

    fn starts_row(&self, text: &[u8]) -> bool {
        let ((line, _), mut row) = (lookahead::line_at(text), Row::default());
        if memchr::memchr_iter(b'|', line).count() + 2 < self.width {
            return false;
        }
        self.parse(line, &mut row);
        self.columns.fit(&row)
    }
}
