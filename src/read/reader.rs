//! The kinds of reader that a format can have, and what each is given.

use serde::{Deserialize, Serialize};

use super::columns::choose::ColumnGuess;
use super::columns::vocabulary::Vocabulary;
use super::error::ReadError;
use super::grid::feeder::RowReader;
use super::grid::header::Header;
use super::grid::row::Row;
use super::intake::Intake;
use super::lookahead::Lookahead;
use super::options::ReadOptions;
use super::values::repeated_hour::Milestones;
use crate::model::{Source, Time};

pub enum Reader {
    /// The format has a syntax of its own. All of these are tried before a file is taken for a table.
    Text(TextReader),
    /// The format is a table, in CSV or a workbook, whose columns mean something of their own.
    Table(TableReader),
    /// The format is a table with a row for each attempt. `formats::task_table::reader` makes one of these.
    Dialect(DialectReader),
}

pub struct TextReader {
    /// Whether a file that starts with these bytes is of this format.
    pub recognise: fn(head: &[u8], &ReadOptions) -> bool,
    pub read: fn(Intake, &mut Lookahead) -> Result<Source, ReadError>,
    /// Set if several workers can share a large file.
    pub pieces: Option<PieceReader>,
}

pub struct TableReader {
    /// Whether the format has a column with this key. The row with the most known keys is taken for the header.
    pub knows_column: fn(key: &str) -> bool,
    pub recognise: fn(&TableStart) -> bool,
    pub open: OpenTable,
}

pub struct DialectReader {
    pub recognise: fn(&Header) -> bool,
    pub vocabulary: Vocabulary,
    pub open: OpenTable,
}

pub type OpenTable = for<'a> fn(&TableStart, Intake<'a>) -> Result<Box<dyn RowReader<'a> + 'a>, ReadError>;

/// What is known of a table before its rows are read.
pub struct TableStart<'t> {
    pub header: &'t Header,
    pub first_rows: &'t [Row],
    /// What stands between its cells, if it is text.
    pub separator: Option<u8>,
    pub options: &'t ReadOptions,
    /// The columns that it would have as a table of tasks.
    pub task_columns: ColumnGuess<'t>,
}

/// Reads one worker's share of a file. `pieces` explains when the shares may stand for the whole.
pub struct PieceReader {
    /// The first lines of the file that every worker needs, if any. `None` if this file must be read in one go.
    pub shared_top: fn(head: &[u8]) -> Option<&[u8]>,
    /// Where the first record starts that a piece can begin with, in text that starts one byte before its range.
    pub find_start: fn(text: &[u8]) -> Option<usize>,
    /// How many bytes past its range a piece may have to go, to reach the start of the next.
    pub slack_bytes: u64,
    /// Gives `None` if the piece cannot be read apart from the rest of the file.
    pub read: fn(Intake, &mut Lookahead, &PieceBounds) -> Option<ReadPiece>,
}

/// Where a piece is in its file. The lengths are counted from the piece's first record.
pub struct PieceBounds<'p> {
    /// What [`PieceReader::shared_top`] gave.
    pub shared_top: &'p [u8],
    pub is_first: bool,
    /// The piece ends at the first place from here on at which another could begin.
    pub least_bytes: u64,
    /// If it has not ended before here, the file must be read in one go.
    pub most_bytes: u64,
}

pub struct ReadPiece {
    pub source: Source,
    /// How many bytes of the file it took.
    pub bytes: u64,
    pub tally: Tally,
}

/// What must be known of a piece, beside its source, to describe the whole file.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Tally {
    pub line_ends: u64,
    /// How many submits, starts and ends it has. The greatest of the file's three sums stands for its attempts.
    pub milestones: Milestones<usize>,
    /// Set if the format's times must rise from each piece to the next.
    pub times: Option<TimeRange>,
    /// How many steps of Slurm's jobs it has.
    pub steps: u64,
    /// How many of its first bytes it left to the piece before it.
    pub skipped_bytes: u64,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct TimeRange {
    pub first: Time,
    pub last: Time,
}
