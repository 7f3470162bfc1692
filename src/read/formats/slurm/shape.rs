//! How the first lines of sacct's text show its shape: with a delimiter or with fixed widths, and with a header or without.

use std::cmp::Reverse;

use super::columns::{Columns, could_be_sacct, has_job_id, has_own_name, is_sacct_name};
use super::grammar::Separation;
use super::job::is_job_id;
use super::state::is_state;
use crate::read::grid::header::Header;
use crate::read::grid::row::Row;
use crate::read::lookahead;
use crate::read::options::ReadOptions;

/// The header must be among so many first lines, and so many rows after it are kept as samples.
const TOP_LINES: usize = 50;
/// No line beyond so many is looked at.
const TELLING_LINES: usize = 4 * TOP_LINES;
/// A line with fewer cells is neither a header nor a job.
const LEAST_CELLS: usize = 3;

pub struct Shape {
    /// `None` if the text has none.
    pub header: Option<Header>,
    pub separation: Separation,
    pub first_rows: Vec<Row>,
    /// How many lines there are down to the header, and with it.
    pub header_lines: usize,
}

/// As much of a file's start as shows its shape.
pub fn telling_lines(head: &[u8]) -> &[u8] {
    &head[..(0..TELLING_LINES).fold(0, |length, _| length + lookahead::first_line(&head[length..]).length)]
}

impl Shape {
    /// `None` if the text is not sacct's own.
    pub fn of(head: &[u8], options: &ReadOptions) -> Option<Shape> {
        let lines = Vec::from_iter(lookahead::lines(head).take(TELLING_LINES));
        for (index, line) in lines.iter().enumerate().take(TOP_LINES) {
            let later_lines = &lines[index + 1..];
            let next_line = later_lines.iter().find(|line| !line.is_empty());
            let widths = next_line.and_then(|line| widths_of_ruler(line));
            let separation =
                widths.map(Separation::Widths).or_else(|| own_delimiter(line)).unwrap_or_else(Separation::bars);
            if let Some(header) = parse_header(line, &separation) {
                let first_rows = sample_rows(later_lines, &separation);
                let is_sacct = is_borne_out(&header, separation.without_last_delimiter(line).is_some(), &first_rows);
                return is_sacct.then_some(Shape {
                    header: Some(header),
                    separation,
                    first_rows,
                    header_lines: index + 1,
                });
            }
        }
        Shape::without_header(&lines, options)
    }

    fn without_header(lines: &[&[u8]], options: &ReadOptions) -> Option<Shape> {
        let first_rows = sample_rows(lines, &Separation::bars());
        let first = first_rows.first()?;
        let user_names_job_id = has_job_id(&Header::new(options.columns.iter().map(String::as_str)));
        let is_sacct = first.filled().any(is_job_id) && (user_names_job_id || first.filled().any(is_state));
        is_sacct.then_some(Shape { header: None, separation: Separation::bars(), first_rows, header_lines: 0 })
    }
}

/// The text beside `JobID` that splits a header into the most known names, if sacct was given a `--delimiter`.
///
/// A comma, a semicolon or a tab is left to the reader of tables, since a spreadsheet may have put quotes in the rows.
fn own_delimiter(line: &[u8]) -> Option<Separation> {
    const LONGEST_HEADER: usize = 4_096;
    const LONGEST_DELIMITER: usize = 16;
    let line = str::from_utf8(line).ok().filter(|line| line.len() <= LONGEST_HEADER)?;
    let lowercase = line.to_ascii_lowercase();
    let at = lowercase.find("jobid")?;
    let name = if lowercase[at..].starts_with("jobidraw") { "jobidraw" } else { "jobid" };
    let (before, after) = (&line[..at], &line[at + name.len()..]);
    let beside =
        |length| if after.is_empty() { before.get(before.len().checked_sub(length)?..) } else { after.get(..length) };
    let score = |delimiter: &&str| {
        let known = line.split(delimiter).filter(|name| is_sacct_name(&name.to_lowercase())).count();
        (known, Reverse(line.split(delimiter).count()))
    };
    let best = (1..=LONGEST_DELIMITER).filter_map(beside).max_by_key(score)?;
    let is_for_tables = [",", ";", "\t", ""].contains(&best.trim_matches(' '));
    (score(&best).0 >= LEAST_CELLS && !is_for_tables && best.trim() != "|")
        .then(|| Separation::Delimiter(best.to_owned()))
}

/// Reads a line such as `------------ ---------- -----`.
fn widths_of_ruler(line: &[u8]) -> Option<Vec<usize>> {
    let widths = Vec::from_iter(line.trim_ascii_end().split(|&byte| byte == b' ').map(<[u8]>::len));
    (widths.len() > 1 && line.iter().all(|byte| matches!(byte, b'-' | b' ')) && !widths.contains(&0)).then_some(widths)
}

/// `None` unless the line names a job id, and is written as sacct writes it.
fn parse_header(line: &[u8], separation: &Separation) -> Option<Header> {
    // Quotes show that a spreadsheet has saved it, and a leading bar that it is a table in Markdown.
    if line.contains(&b'"') || line.starts_with(b"|") {
        return None;
    }
    let mut names = Row::default();
    separation.split(separation.without_last_delimiter(line).unwrap_or(line), &mut names);
    Some(Header::new(names.cells.iter())).filter(|header| has_job_id(header) && header.width() >= LEAST_CELLS)
}

fn sample_rows(lines: &[&[u8]], separation: &Separation) -> Vec<Row> {
    let rows = lines.iter().map(|line| {
        let mut row = Row::default();
        separation.split(line, &mut row);
        row
    });
    rows.filter(|row| !row.is_blank() && row.filled().count() >= LEAST_CELLS).take(TOP_LINES).collect()
}

/// Whether the header is sacct's. If any scheduler could have written it, some row must have Slurm's values.
fn is_borne_out(header: &Header, ends_in_delimiter: bool, first_rows: &[Row]) -> bool {
    let columns = Columns::of(header);
    // A row that a delimiter in a name has shifted says nothing about the format.
    let width = header.width() + usize::from(ends_in_delimiter);
    let mut plain_rows = first_rows.iter().filter(|row| row.cells.len() == width).peekable();
    could_be_sacct(header)
        && (has_own_name(header) || plain_rows.peek().is_none() || plain_rows.any(|row| columns.fit(row)))
}
