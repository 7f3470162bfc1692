//! Tables, from CSV or a workbook: finds the header, settles how values are spelled, and hands each
//! row to the layout that the header shows.

mod cells;
mod delimited;
mod feeder;
mod row;
mod sheet;
mod top;

use std::io::{Read, Seek};

use calamine::Xlsx;

use super::messages::kibana::{self, Kibana};
use super::{Doubt, Intake, Lookahead, ReadError, ReadOptions, lists, slurm, tasks, terminal};
use crate::model::{Format, ProblemKind, Source};
use crate::support::limits;
use delimited::{Delimited, Splitter};
pub use feeder::feed;
pub use row::{Header, Row, key};

pub const PREVIEW_ROWS: usize = 6;

pub trait Rows {
    /// False at the end.
    fn next(&mut self, row: &mut Row) -> Result<bool, ReadError>;
}

/// What the rows of one kind of table mean.
pub trait Layout<'a> {
    fn intake(&mut self) -> &mut Intake<'a>;

    /// The columns that hold times, lengths or numbers.
    fn spelled_columns(&self) -> Vec<usize>;

    /// Whether a row with one field is one that lacks the others, and not a stray line.
    fn takes_lone_fields(&self) -> bool {
        false
    }

    fn take(&mut self, row: &Row) -> Result<(), ReadError>;

    fn finish(self: Box<Self>) -> Result<Source, ReadError>;
}

/// `None` if the text is no table.
pub fn read_delimited(name: &str, text: &mut Lookahead, options: &ReadOptions) -> Option<Result<Source, ReadError>> {
    let head = text.peek();
    let head = &head[..head.len().min(limits::SNIFF_BYTES)];
    if matches!(head.trim_ascii_start(), [b'{', ..] | [b'[', b'{' | b'[' | b'\n' | b'\r', ..])
        || head.iter().take(1_024).any(|&byte| byte == 0)
    {
        return None;
    }
    let top_with = |separator: u8| {
        let (mut splitter, mut rest) = (Splitter::new(separator, None), head);
        let rows = std::iter::from_fn(|| {
            let mut row = Row::default();
            let length = splitter.split(rest, &mut row);
            rest = &rest[length..];
            (length > 0).then_some(row)
        });
        Some((top::find(&Vec::from_iter(rows.filter(|row| !row.is_blank()).take(top::ROWS)), options)?, separator))
    };
    let (top, separator) = [b',', b';', b'\t', b'|'].into_iter().filter_map(top_with).max()?;
    read(name, &mut Delimited(text, Splitter::new(separator, Some(top.width))), options)
}

/// `None` if the sheet is empty.
pub fn read_sheet(
    name: &str,
    workbook: &mut Xlsx<impl Read + Seek>,
    sheet: &str,
    options: &ReadOptions,
) -> Option<Result<Source, ReadError>> {
    match workbook.worksheet_cells_reader(sheet) {
        Ok(mut cells) => read(name, &mut sheet::Sheet::new(|| cells.next_cell()), options),
        Err(error) => Some(Err(ReadError::unreadable(error))),
    }
}

fn read(name: &str, rows: &mut dyn Rows, options: &ReadOptions) -> Option<Result<Source, ReadError>> {
    let (mut first_rows, mut row) = (Vec::new(), Row::default());
    while first_rows.len() < top::ROWS {
        match rows.next(&mut row) {
            Ok(true) => first_rows.extend((!row.is_blank()).then(|| row.clone())),
            Ok(false) => break,
            Err(cause) => return Some(Err(cause)),
        }
    }
    let unknown = ReadError::unknown_format(first_rows.first()?.text().as_bytes());
    Some(top::find(&first_rows, options).ok_or(unknown).and_then(|top| {
        let mut intake = Intake::new(name, Format::Table, options);
        if let Some(last) = first_rows[..top.row].last() {
            intake.remark(&format!("What stands above line {} is taken for a title.", last.line + 1));
        }
        for row in first_rows[..top.row].iter().filter(|row| row.times() > 0 && row.filled().nth(2).is_some()) {
            intake.line = row.line;
            intake.problem(
                ProblemKind::NotARecord,
                row.text().as_bytes(),
                "it has a time, and stands above the header",
            );
        }
        let data = first_rows.split_off(top.row + usize::from(top.is_header));
        let header = match top.is_header {
            true => Header::new(first_rows[top.row].cells.iter()),
            false => named_columns(&data, options)?,
        };
        let is_garbled = options.encoding.is_none() && header.names.concat().contains(char::REPLACEMENT_CHARACTER);
        let mut layout =
            layout(&header, &data, intake).map_err(|cause| if is_garbled { ReadError::not_utf8() } else { cause })?;
        feed(&header, &mut *layout, data, rows)?;
        layout.finish()
    }))
}

/// The header that the user gives for rows that have none.
pub fn named_columns(rows: &[Row], options: &ReadOptions) -> Result<Header, ReadError> {
    let widths = rows.iter().map(|row| row.cells.len() - usize::from(row.cells.iter().next_back() == Some("")));
    let (least, most) = (widths.clone().min().unwrap_or(0), widths.max().unwrap_or(0));
    let why = match options.columns.len() {
        0 => format!("Found rows of {most} fields with no header, so the columns’ names are needed."),
        named if !(least..=most + 1).contains(&named) => {
            format!("Its rows have {most} fields, and {named} columns were named.")
        }
        _ => return Ok(Header::new(options.columns.iter().map(String::as_str))),
    };
    Err(ReadError::InDoubt(why, Doubt::NoHeader(rows.iter().take(PREVIEW_ROWS).map(Row::preview).collect())))
}

fn layout<'a>(header: &Header, first_rows: &[Row], intake: Intake<'a>) -> Result<Box<dyn Layout<'a> + 'a>, ReadError> {
    Ok(if kibana::recognise(header) {
        Box::new(Kibana::new(header, intake)?)
    } else if slurm::recognise(header, first_rows) {
        Box::new(slurm::Sacct::new(header, intake)?)
    } else if let Some(format) = terminal::recognise(header) {
        Box::new(terminal::Tables::new(header, format, intake))
    } else if let kinds = lists::recognise(header, first_rows, intake.options)
        && !kinds.is_empty()
    {
        Box::new(lists::List::new(header, kinds, intake))
    } else {
        Box::new(tasks::Tasks::new(header, first_rows, intake)?)
    })
}
