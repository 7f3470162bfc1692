//! Reads sacct's own text, whole or in pieces.

use super::columns::Columns;
use super::grammar::{Extent, Grammar};
use super::shape::Shape;
use super::table::{JobReader, job_of_step};
use crate::model::Source;
use crate::read::error::ReadError;
use crate::read::grid::feeder::{RowReader, feed};
use crate::read::grid::header::Header;
use crate::read::grid::row::{Row, RowSource};
use crate::read::intake::Intake;
use crate::read::lookahead::{self, Lookahead};
use crate::read::options::ReadOptions;
use crate::read::reader::{PieceBounds, ReadPiece, Tally};
use crate::read::values::ValueParser;
use crate::read::values::repeated_hour::Milestones;

/// A piece with fewer bytes for each job has long lists of array elements. Those could make every piece as large as the
/// whole file may be.
const LEAST_BYTES_PER_JOB: u64 = 8;

pub fn recognise(head: &[u8], options: &ReadOptions) -> bool {
    Shape::of(head, options).is_some()
}

pub fn read(intake: Intake, input: &mut Lookahead) -> Result<Source, ReadError> {
    let shape = Shape::of(input.peek_head(), intake.options).expect("the text was recognised by its shape");
    let (jobs, _) = read_rows(intake, input, shape, None)?;
    Box::new(jobs).finish()
}

pub fn read_piece(intake: Intake, input: &mut Lookahead, bounds: &PieceBounds) -> Option<ReadPiece> {
    let shape = Shape::of(bounds.shared_top, intake.options)?;
    let (JobReader { intake, steps, .. }, end) = read_rows(intake, input, shape, Some(bounds)).ok()?;
    // The job of such a step may be in another piece.
    if steps.has_strays() {
        return None;
    }
    let jobs = intake.source.records.len();
    // What the parser has learned here could change how another piece is read.
    let has_learned = intake.parser != ValueParser::new(intake.options);
    if end.is_mid_line || has_learned || end.bytes >= bounds.most_bytes || jobs as u64 > end.bytes / LEAST_BYTES_PER_JOB
    {
        return None;
    }
    let milestones = Milestones { submit: jobs, ..Milestones::default() };
    let tally = Tally {
        line_ends: end.line - 1,
        milestones,
        steps: steps.count,
        skipped_bytes: end.skipped_bytes,
        ..Tally::default()
    };
    Some(ReadPiece { source: intake.finish().ok()?, bytes: end.bytes, tally })
}

/// Reads the whole text or a piece, and says where its rows end. A piece begins with a job, and has all of its steps.
fn read_rows<'a>(
    intake: Intake<'a>,
    input: &mut Lookahead,
    shape: Shape,
    piece: Option<&PieceBounds>,
) -> Result<(JobReader<'a>, Position), ReadError> {
    let header = match shape.header {
        Some(header) => header,
        None => Header::named_by_user(&shape.first_rows, intake.options)?,
    };
    let mut jobs = JobReader::new(&header, &shape.first_rows, intake)?;
    let mut rows = TextRows {
        input,
        grammar: Grammar::new(&header, shape.separation, &shape.first_rows),
        position: Position { bytes: 0, line: 1, is_mid_line: false, skipped_bytes: 0 },
        id_column: Columns::of(&header).id,
        least_bytes: piece.map_or(u64::MAX, |piece| piece.least_bytes),
        most_bytes: piece.map_or(u64::MAX, |piece| piece.most_bytes),
    };
    if piece.is_none_or(|piece| piece.is_first) {
        for _ in 0..shape.header_lines {
            let bytes = lookahead::first_line(rows.input.peek()).length;
            rows.advance(Extent { bytes, lines: 1 });
        }
    } else {
        rows.skip_steps()?;
    }
    feed(&header, &mut jobs, Vec::new(), &mut rows)?;
    Ok((jobs, rows.position))
}

struct Position {
    bytes: u64,
    line: u64,
    /// True if the text before it ends with no line break.
    is_mid_line: bool,
    /// How many of the bytes were steps that belong to the piece before.
    skipped_bytes: u64,
}

struct TextRows<'t, 'a> {
    input: &'t mut Lookahead<'a>,
    grammar: Grammar,
    position: Position,
    id_column: Option<usize>,
    /// From here on, it gives only steps.
    least_bytes: u64,
    most_bytes: u64,
}

impl TextRows<'_, '_> {
    fn advance(&mut self, extent: Extent) {
        self.position.is_mid_line = !lookahead::ends_in_line_break(&self.input.peek()[..extent.bytes]);
        self.position.bytes += extent.bytes as u64;
        self.position.line += extent.lines as u64;
        self.input.consume(extent.bytes);
    }

    /// It gives false, and stays where it is, at the end or if the row is not of the wanted kind.
    #[inline]
    fn take_row(&mut self, row: &mut Row, wants_step: bool) -> Result<bool, ReadError> {
        let text = self.input.peek();
        if text.is_empty() || self.position.bytes >= self.most_bytes {
            return Ok(false);
        }
        row.line = self.position.line;
        let extent = self.grammar.take_row(text, row)?;
        if wants_step && job_of_step(row.cell(self.id_column)).is_none() {
            return Ok(false);
        }
        self.advance(extent);
        Ok(true)
    }

    fn skip_steps(&mut self) -> Result<(), ReadError> {
        let mut row = Row::default();
        while self.take_row(&mut row, true)? {}
        self.position.skipped_bytes = self.position.bytes;
        self.position.line = 1;
        Ok(())
    }
}

impl RowSource for TextRows<'_, '_> {
    fn next_row(&mut self, row: &mut Row) -> Result<bool, ReadError> {
        self.take_row(row, self.position.bytes >= self.least_bytes)
    }
}
