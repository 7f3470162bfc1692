//! Reads a table of any format, from CSV or from a sheet of a workbook.

use std::io::{Read, Seek};

use calamine::Xlsx;

use super::nothing_found::{refuse_if_empty, unknown_format};
use crate::model::{Format, ProblemKind, Source};
use crate::read::columns::choose::ColumnGuess;
use crate::read::columns::names::{is_usual_column, unit_in_name};
use crate::read::error::{Flaw, ReadError};
use crate::read::formats;
use crate::read::grid::delimited::{DelimitedRows, RowSplitter};
use crate::read::grid::feeder::{RowReader, feed};
use crate::read::grid::header::{Header, column_key};
use crate::read::grid::header_search::{self, SEARCHED_ROWS, TableTop};
use crate::read::grid::row::{Row, RowSource};
use crate::read::grid::sheet::SheetRows;
use crate::read::intake::Intake;
use crate::read::lookahead::Lookahead;
use crate::read::options::ReadOptions;
use crate::read::reader::{OpenTable, TableStart};
use crate::words::phrase;

const SEPARATORS: [u8; 4] = [b',', b';', b'\t', b'|'];
/// A file with a zero among so many first bytes is taken for binary data.
const BINARY_TEST_BYTES: usize = 1_024;
/// A row above the header that has a time, and at least so many filled cells, looks like data and not like a title.
const LEAST_CELLS_OF_DATA: usize = 3;

pub fn read_delimited(name: &str, input: &mut Lookahead, options: &ReadOptions) -> Result<Source, ReadError> {
    let head = input.peek_head();
    let (top, separator) = find_separator(head, options).ok_or_else(|| unknown_format(head))?;
    let mut rows = DelimitedRows { input, splitter: RowSplitter::new(separator, Some(top.width)) };
    read_rows(name, &mut rows, Some(separator), options)?.ok_or_else(|| unknown_format(b""))
}

/// `None` if the sheet is empty.
pub fn read_sheet(
    name: &str,
    workbook: &mut Xlsx<impl Read + Seek>,
    sheet: &str,
    options: &ReadOptions,
) -> Result<Option<Source>, ReadError> {
    let mut cells = workbook.worksheet_cells_reader(sheet).map_err(ReadError::unreadable)?;
    read_rows(name, &mut SheetRows::new(|| cells.next_cell()), None, options)
}

/// The separator with which the text looks most like a table. `None` if it is no table with any.
fn find_separator(head: &[u8], options: &ReadOptions) -> Option<(TableTop, u8)> {
    let is_json = matches!(head.trim_ascii_start(), [b'{', ..] | [b'[', b'{' | b'[' | b'\n' | b'\r', ..]);
    let is_binary = head.iter().take(BINARY_TEST_BYTES).any(|&byte| byte == 0);
    if is_json || is_binary {
        return None;
    }
    let top_with = |separator: u8| {
        let rows = RowSplitter::new(separator, None).rows_of(head).filter(|row| !row.is_blank());
        Some((find_top(&Vec::from_iter(rows.take(SEARCHED_ROWS)), options)?, separator))
    };
    SEPARATORS.into_iter().filter_map(top_with).max()
}

fn find_top(rows: &[Row], options: &ReadOptions) -> Option<TableTop> {
    header_search::find(rows, options.columns.len(), &|name| is_known_column(name, options))
}

fn is_known_column(name: &str, options: &ReadOptions) -> bool {
    let key = column_key(name);
    is_usual_column(&key)
        || unit_in_name(name).is_some_and(|unit| is_usual_column(&unit.key_without_unit))
        || formats::table_readers().any(|(_, reader)| (reader.knows_column)(&key))
        || formats::dialect_readers().any(|(_, reader)| reader.vocabulary.knows_column(&key))
        || options.map.iter().any(|(_, mapped)| mapped == name)
}

/// `None` if every row is blank.
fn read_rows(
    name: &str,
    rows: &mut dyn RowSource,
    separator: Option<u8>,
    options: &ReadOptions,
) -> Result<Option<Source>, ReadError> {
    let mut first_rows = first_filled_rows(rows)?;
    let Some(first_row) = first_rows.first() else { return Ok(None) };
    let top = find_top(&first_rows, options).ok_or_else(|| unknown_format(first_row.text().as_bytes()))?;

    let data_rows = first_rows.split_off(top.row + usize::from(top.is_header));
    let header = if top.is_header {
        Header::new(first_rows[top.row].cells.iter())
    } else {
        Header::named_by_user(&data_rows, options)?
    };
    let title_rows = &first_rows[..top.row];
    let mut reader = open_reader(name, title_rows, &header, &data_rows, separator, options).map_err(|error| {
        // The columns of a header in another encoding cannot be known, so the encoding is the thing to ask for.
        let is_garbled = header.names.iter().any(|name| name.contains(char::REPLACEMENT_CHARACTER));
        if is_garbled && options.encoding.is_none() { ReadError::not_utf8() } else { error }
    })?;
    feed(&header, &mut *reader, data_rows, rows)?;
    refuse_if_empty(reader.finish()?).map(Some)
}

fn first_filled_rows(rows: &mut dyn RowSource) -> Result<Vec<Row>, ReadError> {
    let mut filled = Vec::new();
    let mut row = Row::default();
    while filled.len() < SEARCHED_ROWS && rows.next_row(&mut row)? {
        if !row.is_blank() {
            filled.push(row.clone());
        }
    }
    Ok(filled)
}

fn open_reader<'a>(
    name: &str,
    title_rows: &[Row],
    header: &Header,
    first_rows: &[Row],
    separator: Option<u8>,
    options: &'a ReadOptions,
) -> Result<Box<dyn RowReader<'a> + 'a>, ReadError> {
    // The dialect is found first, because a list is told from a log by the columns that it would have as a log.
    let (dialect_format, dialect) = formats::dialect_readers()
        .find(|(_, dialect)| (dialect.recognise)(header))
        .expect("the plain table of tasks recognises any header");
    let task_columns = ColumnGuess::new(header, first_rows, &dialect.vocabulary, options);
    let start = TableStart { header, first_rows, separator, options, task_columns };

    let (format, open): (Format, OpenTable) =
        match formats::table_readers().find(|(_, reader)| (reader.recognise)(&start)) {
            Some((format, reader)) => (format, reader.open),
            None => (dialect_format, dialect.open),
        };
    let mut intake = format.intake(name, options);
    report_title(title_rows, &mut intake);
    open(&start, intake)
}

/// Tells the user of the rows above the header, which are not read.
fn report_title(title_rows: &[Row], intake: &mut Intake) {
    if let Some(last) = title_rows.last() {
        intake.remark(phrase!(read_remark_title, line = (last.line + 1).to_string()));
    }
    for row in title_rows.iter().filter(|row| row.count_times() > 0 && row.filled().count() >= LEAST_CELLS_OF_DATA) {
        let flaw = Flaw::new(ProblemKind::NotARecord, || phrase!(read_cause_above_header));
        intake.report_on_line(row.line, flaw, row.text().as_bytes());
    }
}
