//! Slurm's accounting, as `sacct` prints it. `docs/slurm.md` has the rules.

mod amounts;
mod array;
mod columns;
mod fact_columns;
mod facts;
mod grammar;
mod job;
pub mod json;
mod json_facts;
mod json_values;
mod rejoin;
mod shape;
pub mod state;
mod steps;
pub mod table;
mod text;

use crate::model::Origin;
use crate::read::description::{Description, RecordKind, Times};
use crate::read::reader::{PieceReader, Reader, TableReader, TextReader};
use crate::words::phrase;

/// It is read as sacct's own text, or else as a table that a spreadsheet has saved.
pub const FORMAT: Description = Description {
    name: || phrase!(format_sacct),
    record: RecordKind::Job,
    times: Times::Local,
    row_origin: Some(Origin::BatchJobs),
    export_command: Some(table::EXPORT_COMMAND),
    readers: &[
        Reader::Text(TextReader { recognise: text::recognise, read: text::read, pieces: Some(PIECES) }),
        Reader::Table(TableReader {
            knows_column: columns::knows_column,
            recognise: table::recognise,
            open: table::open,
        }),
    ],
};

const PIECES: PieceReader = PieceReader {
    shared_top: |head| Some(shape::telling_lines(head)),
    find_start: |text| memchr::memchr(b'\n', text).map(|line_break| line_break + 1),
    // A piece goes on to the last step of its last job.
    slack_bytes: 1 << 18,
    read: text::read_piece,
};
