//! Rows from sacct's own text. It escapes nothing, so `|` and line breaks in a name must be found by what fits.

use std::ops::Range;

use super::{Columns, Sacct, job};
use crate::model::{Format, Source};
use crate::read::grid::{self, Feeder, Header, Row, Rows};
use crate::read::scan::position;
use crate::read::{Cause, Intake, Lookahead, ReadOptions, lookahead, lossy};

const FREE_TEXT: [&str; 8] =
    ["jobname", "comment", "admincomment", "systemcomment", "submitline", "workdir", "constraints", "extra"];
/// A name can break a row over this many lines.
const MOST_LINES: usize = 20;
const TOP_LINES: usize = 50;

pub struct Shape {
    /// `None` if the file has none.
    header: Option<Header>,
    /// The width of each column under the ruler. With none, `|` separates them.
    widths: Vec<usize>,
    first_rows: Vec<Row>,
    lines_above: usize,
}

fn split(text: &[u8], widths: &[usize], row: &mut Row) {
    row.start(row.line);
    if widths.is_empty() {
        let text = lossy(text);
        let mut rest = &*text;
        while let Some(bar) = position(rest.as_bytes(), [b'|']) {
            row.push_text(&rest[..bar]);
            rest = &rest[bar + 1..];
        }
        return row.push_text(rest);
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

fn ruler(line: &[u8]) -> Option<Vec<usize>> {
    let widths: Vec<usize> = line.trim_ascii_end().split(|&byte| byte == b' ').map(<[u8]>::len).collect();
    (widths.len() > 1 && line.iter().all(|byte| matches!(byte, b'-' | b' ')) && !widths.contains(&0)).then_some(widths)
}

pub fn recognise(head: &[u8], options: &ReadOptions) -> Option<Shape> {
    let lines: Vec<&[u8]> = lookahead::lines(head).take(4 * TOP_LINES).collect();
    let rows_from = |from: usize, widths: &[usize]| -> Vec<Row> {
        let rows = lines.iter().skip(from).map(|line| {
            let mut row = Row::default();
            split(line, widths, &mut row);
            row
        });
        rows.filter(|row| !row.is_blank() && row.filled().count() > 2).take(TOP_LINES).collect()
    };
    for (at, line) in lines.iter().enumerate().take(TOP_LINES) {
        let widths =
            lines[at + 1..].iter().find(|line| !line.is_empty()).and_then(|next| ruler(next)).unwrap_or_default();
        let mut names = Row::default();
        split(line.strip_suffix(b"|").unwrap_or(line), &widths, &mut names);
        let header = Header::new(&names.cells);
        // Quotes show that a spreadsheet has saved it, as CSV.
        if header.find(super::ID).is_some() && header.keys.len() > 2 && !line.contains(&b'"') && !line.starts_with(b"|")
        {
            let first_rows = rows_from(at + 1, &widths);
            // Rows that a name has shifted say nothing about the format.
            let plain: Vec<Row> = first_rows
                .iter()
                .filter(|row| row.cells.len() == header.keys.len() + usize::from(line.ends_with(b"|")))
                .cloned()
                .collect();
            let is_sacct = super::recognise(&header, &[])
                && (header.find(&super::OWN).is_some()
                    || plain.is_empty()
                    || plain.iter().any(|row| Columns::of(&header).fit(row)));
            return is_sacct.then_some(Shape { header: Some(header), widths, first_rows, lines_above: at + 1 });
        }
    }
    let first_rows = rows_from(0, &[]);
    let is_job = |row: &Row| row.filled().any(job::is_id) && row.filled().any(|cell| job::outcome(cell).is_some());
    let is_named = Header::new(options.columns.iter().map(String::as_str)).find(super::ID).is_some();
    let first = first_rows.first()?;
    (is_job(first) || (is_named && first.filled().any(job::is_id))).then_some(Shape {
        header: None,
        widths: Vec::new(),
        first_rows,
        lines_above: 0,
    })
}

pub fn read(name: &str, input: &mut Lookahead, shape: Shape, options: &ReadOptions) -> Result<Source, Cause> {
    let header = shape.header.map_or_else(|| grid::named_columns(&shape.first_rows, options), Ok)?;
    let layout = Sacct::new(&header, Intake::new(name, Format::Sacct, options))?;
    for _ in 0..shape.lines_above {
        let (_, length) = lookahead::line_at(input.peek());
        input.consume(length);
    }
    let (columns, width) = (Columns::of(&header), header.keys.len());
    let has_empty_extra = |row: &Row| row.cells.len() == width + 1 && row.cell(width).is_empty();
    let is_whole_without = |row: &Row| row.cells.len() == width && columns.fit(row) && !row.cell(width - 1).is_empty();
    let ends_in_bar = shape.first_rows.iter().any(has_empty_extra) && !shape.first_rows.iter().any(is_whole_without);
    let free_text = (0..width).filter(|&column| FREE_TEXT.contains(&&*header.keys[column])).collect();
    let grammar = Grammar { columns, free_text, width, ends_in_bar, widths: shape.widths };
    Feeder::new(header, Box::new(layout))
        .read(Vec::new(), &mut Lines { input, line: shape.lines_above as u64 + 1, grammar })
}

struct Grammar {
    columns: Columns,
    free_text: Vec<usize>,
    width: usize,
    widths: Vec<usize>,
    /// `--parsable` ends each row so.
    ends_in_bar: bool,
}

impl Grammar {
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

    /// Whether a line is neither a row nor a header, and so may be the rest of a name.
    fn goes_on(&self, line: &[u8]) -> bool {
        if memchr::memchr_iter(b'|', line).count() + 1 >= self.width {
            return false;
        }
        let first = String::from_utf8_lossy(line.split(|&byte| byte == b'|').next().unwrap_or_default());

        let is_from_the_terminal = line.starts_with(b"sacct: ") || line.trim_ascii_end().ends_with(b"$");
        let starts_row = job::is_id(&first) || job::outcome(&first).is_some();
        !(line.trim_ascii().is_empty() || is_from_the_terminal || starts_row)
    }

    /// Reads the row at the start of `text`, and says how many bytes and lines it takes.
    fn row(&self, text: &[u8], row: &mut Row) -> (usize, u64) {
        let (first_line, first_length) = lookahead::line_at(text);
        let (mut end, mut length, mut lines) = (first_line.len(), first_length, 1);
        let mut is_whole = self.parse(first_line, row);
        if self.widths.is_empty() && !first_line.trim_ascii().is_empty() {
            let ends_in_free_text = self.free_text.contains(&(self.width - 1)) && !self.ends_in_bar;
            let broke_in_free_text = self.free_text.first().is_some_and(|&column| column < row.cells.len());
            while lines < MOST_LINES && length < text.len() {
                let (next, more) = lookahead::line_at(&text[length..]);
                let is_new_row = || memchr::memchr_iter(b'|', next).count() + 2 >= self.width && self.starts_row(next);
                let continues = match is_whole {
                    true => ends_in_free_text && self.goes_on(next),
                    false => broke_in_free_text && !is_new_row(),
                };
                if !continues {
                    break;
                }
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
        (length, lines as u64)
    }

    fn starts_row(&self, line: &[u8]) -> bool {
        let mut row = Row::default();
        self.parse(line, &mut row);
        self.columns.fit(&row)
    }
}

struct Lines<'t, 'a> {
    input: &'t mut Lookahead<'a>,
    line: u64,
    grammar: Grammar,
}

impl Rows for Lines<'_, '_> {
    fn next(&mut self, row: &mut Row) -> Result<bool, Cause> {
        if self.input.peek_line(self.line)?.is_none() {
            return Ok(false);
        }
        row.line = self.line;
        let (length, lines) = self.grammar.row(self.input.peek(), row);
        self.input.consume(length);
        self.line += lines;
        Ok(true)
    }
}
