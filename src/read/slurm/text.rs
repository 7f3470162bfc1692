//! sacct's own text: how its top shows its shape, and how it is read, whole or in pieces.

use std::ops::Range;

use super::grammar::{Grammar, split};
use super::{Columns, Sacct, job};
use crate::model::{Format, Source};
use crate::read::grid::{self, Header, Layout, Row, Rows};
use crate::read::pieces::Tally;
use crate::read::spelling::ValueParser;
use crate::read::{Intake, Lookahead, ReadError, ReadOptions, lookahead};

const TOP_LINES: usize = 50;
const LINES_SEEN: usize = 4 * TOP_LINES;

pub struct Shape {
    /// `None` if the file has none.
    header: Option<Header>,
    /// The width of each column under the ruler. With none, `|` separates them.
    widths: Vec<usize>,
    first_rows: Vec<Row>,
    lines_above: usize,
}

fn ruler(line: &[u8]) -> Option<Vec<usize>> {
    let widths: Vec<usize> = line.trim_ascii_end().split(|&byte| byte == b' ').map(<[u8]>::len).collect();
    (widths.len() > 1 && line.iter().all(|byte| matches!(byte, b'-' | b' ')) && !widths.contains(&0)).then_some(widths)
}

pub fn recognise(head: &[u8], options: &ReadOptions) -> Option<Shape> {
    let lines: Vec<&[u8]> = lookahead::lines(head).take(LINES_SEEN).collect();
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
        let header = Header::new(names.cells.iter());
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

/// As much of the file's start as shows its shape.
pub fn top(head: &[u8]) -> &[u8] {
    &head[..(0..LINES_SEEN).fold(0, |length, _| length + lookahead::line_at(&head[length..]).1)]
}

pub fn read(name: &str, input: &mut Lookahead, shape: Shape, options: &ReadOptions) -> Result<Source, ReadError> {
    let (sacct, _) = read_rows(name, input, shape, u64::MAX, options)?;
    Box::new(sacct).finish()
}

/// Reads up to the first row that starts within `stop`, and says how far that is.
pub(in crate::read) fn read_piece(
    name: &str,
    input: &mut Lookahead,
    (top, is_first): (&[u8], bool),
    stop: Range<u64>,
    options: &ReadOptions,
) -> Option<(Source, u64, Tally)> {
    let mut shape = recognise(top, options)?;
    shape.lines_above *= usize::from(is_first);
    let (Sacct { intake, steps, .. }, Place { bytes, line, is_cut }) =
        read_rows(name, input, shape, stop.start, options).ok()?;
    let jobs = intake.source.records.len();
    // Lists of array elements could make each piece as large as the whole may be.
    let is_plain =
        !is_cut && intake.spelling == ValueParser::new(options) && bytes < stop.end && jobs as u64 <= bytes / 8;
    let tally = Tally { line_ends: line - 1, changes: [jobs, 0, 0], times: None, steps };
    Some((intake.finish().ok().filter(|_| is_plain)?, bytes, tally))
}

fn read_rows<'a>(
    name: &str,
    input: &mut Lookahead,
    shape: Shape,
    stop: u64,
    options: &'a ReadOptions,
) -> Result<(Sacct<'a>, Place), ReadError> {
    let header = shape.header.map_or_else(|| grid::named_columns(&shape.first_rows, options), Ok)?;
    let mut sacct = Sacct::new(&header, Intake::new(name, Format::Sacct, options))?;
    let grammar = Grammar::new(&header, shape.widths, &shape.first_rows);
    let mut lines = Lines { input, grammar, stop, place: Place { bytes: 0, line: 1, is_cut: false } };
    for _ in 0..shape.lines_above {
        let (_, length) = lookahead::line_at(lines.input.peek());
        lines.pass(length, 1);
    }
    grid::feed(&header, &mut sacct, Vec::new(), &mut lines)?;
    Ok((sacct, lines.place))
}

struct Place {
    bytes: u64,
    line: u64,
    /// Whether the text before it ends with no line break.
    is_cut: bool,
}

struct Lines<'t, 'a> {
    input: &'t mut Lookahead<'a>,
    grammar: Grammar,
    place: Place,
    stop: u64,
}

impl Lines<'_, '_> {
    fn pass(&mut self, bytes: usize, lines: u64) {
        let is_cut = !matches!(self.input.peek()[..bytes], [.., b'\n' | b'\r']);
        self.input.consume(bytes);
        self.place = Place { bytes: self.place.bytes + bytes as u64, line: self.place.line + lines, is_cut };
    }
}

impl Rows for Lines<'_, '_> {
    fn next(&mut self, row: &mut Row) -> Result<bool, ReadError> {
        let text = self.input.peek();
        if text.is_empty() || self.place.bytes >= self.stop {
            return Ok(false);
        }
        row.line = self.place.line;
        let (bytes, lines) = self.grammar.row(text, row)?;
        self.pass(bytes, lines);
        Ok(true)
    }
}
