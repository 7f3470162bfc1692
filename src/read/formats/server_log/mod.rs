//! An ecFlow server's own log. It keeps the lines about tasks, and `load` gives them meaning.

mod line;
mod reader;
mod record;
mod request;
mod words;

use self::reader::LogReader;
use self::record::{Stamp, start_of_next_second};
use crate::model::Source;
use crate::read::description::{Description, RecordKind, Times};
use crate::read::error::ReadError;
use crate::read::intake::Intake;
use crate::read::lookahead::{self, Lookahead, PEEK_BYTES};
use crate::read::options::ReadOptions;
use crate::read::reader::{PieceBounds, PieceReader, ReadPiece, Reader, TextReader};
use crate::words::phrase;

pub const FORMAT: Description = Description {
    name: || phrase!(format_server_log),
    record: RecordKind::Line,
    times: Times::Local,
    row_origin: None,
    export_command: None,
    readers: &[Reader::Text(TextReader { recognise, read, pieces: Some(PIECES) })],
};

/// The lines of one second explain each other, so a piece begins only where the stamp changes.
const PIECES: PieceReader = PieceReader {
    shared_top: |head| Stamp::at(head).is_some().then_some(&[]),
    find_start: |text| Some(start_of_next_second(text.get(1..)?)? + 1),
    // A whole suite can be queued in one second.
    slack_bytes: PEEK_BYTES as u64,
    read: read_piece,
};

fn recognise(head: &[u8], _: &ReadOptions) -> bool {
    lookahead::lines(head)
        .any(|line| Stamp::at(line.trim_ascii_start()).and_then(|stamp| stamp.digits()?.checked()).is_some())
}

fn read(intake: Intake, input: &mut Lookahead) -> Result<Source, ReadError> {
    let mut reader = LogReader::new(intake);
    reader.read(input, u64::MAX)?;
    reader.drop_cut_paths();
    let Source { log, names, info, .. } = &mut reader.intake.source;
    log.settle(&info.name, names);
    // A log in which no task made progress is of no use, however many of its lines are sound.
    if !log.entries.iter().any(|entry| entry.kind.is_progress()) {
        info.records = 0;
    }
    reader.intake.finish()
}

/// The piece's log is not settled, since only the whole file shows which paths are families.
fn read_piece(intake: Intake, input: &mut Lookahead, bounds: &PieceBounds) -> Option<ReadPiece> {
    let mut reader = LogReader::new(intake);
    let mut bytes = reader.read(input, bounds.least_bytes).ok()?;
    if let rest @ [_, ..] = input.peek() {
        let rest_of_second = start_of_next_second(rest)?;
        bytes += reader.read(input, rest_of_second as u64).ok()?;
    }
    if bytes >= bounds.most_bytes || !reader.can_stand_alone() {
        return None;
    }
    let tally = reader.tally();
    Some(ReadPiece { source: reader.intake.finish().ok()?, bytes, tally })
}
