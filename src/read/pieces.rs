//! Lets several workers read one large file, with a range of its bytes each.
//!
//! A piece begins at the first record in its range that can be read afresh, and ends where the next piece should
//! begin. The pieces stand for the file only if each ends exactly there, with no record open and nothing assumed of the
//! text before it. Otherwise the file is read in one go, so that splitting can never change a result.

use std::io::Read;
use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::detect::text::text_format;
use super::formats::slurm::table::remark_on_steps;
use super::lookahead::{Lookahead, PEEK_BYTES};
use super::memory;
use super::options::ReadOptions;
use super::reader::{PieceBounds, PieceReader, ReadPiece, Tally};
use crate::model::{Format, Source, SourceInfo, StatusWord};
use crate::support::limits;

/// The smallest and largest chunk given to a worker. Memory that is touched for the first time is slow, so many small
/// chunks are better than a few large ones.
const SMALLEST_PIECE_BYTES: u64 = 4 << 20;
const LARGEST_PIECE_BYTES: u64 = 40 << 20;
/// A smaller file is read in one go.
const SMALLEST_SPLIT_BYTES: u64 = 4 * SMALLEST_PIECE_BYTES;
/// How many pieces each worker gets, where the bounds on their size allow it.
const PIECES_PER_WORKER: u64 = 10;
/// How much of a file's start shows whether it can be split.
pub const HEAD_BYTES: usize = limits::SNIFF_BYTES;

/// One worker's share of a file, before it is read.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Cut {
    pub format: Format,
    pub bytes: Range<u64>,
    /// The file's first lines, where they are needed to read the others.
    #[serde(with = "serde_bytes")]
    shared_top: Vec<u8>,
}

/// What must be known of a share that has been read, to join it with the others.
#[derive(Clone, Serialize, Deserialize)]
pub struct Piece {
    info: SourceInfo,
    /// The bytes that it did read, which begin and end a little after those of its cut.
    bytes: Range<u64>,
    tally: Tally,
}

/// The cuts for this many workers, in the order to read them. There are none if the file is small or cannot be split.
pub fn cuts(head: &[u8], size: u64, workers: usize, options: &ReadOptions) -> Vec<Cut> {
    if size < SMALLEST_SPLIT_BYTES {
        return Vec::new();
    }
    let workers = workers as u64;
    let piece_bytes = (size / (PIECES_PER_WORKER * workers)).clamp(SMALLEST_PIECE_BYTES, LARGEST_PIECE_BYTES);
    let count = size.div_ceil(piece_bytes).next_multiple_of(workers);
    let offsets = Vec::from_iter((0..=count).map(|index| size * index / count));
    let mut cuts = cuts_at(head, &offsets, options);
    // A file's end is the likeliest part to be cut off. Reading it first saves reading the rest in vain.
    if let Some(last) = cuts.pop() {
        cuts.insert(0, last);
    }
    cuts
}

/// The cuts from each of these offsets to the next. There are none if the file cannot be split.
pub fn cuts_at(head: &[u8], offsets: &[u64], options: &ReadOptions) -> Vec<Cut> {
    let Some((format, shared_top)) = splittable_format(&head[..head.len().min(HEAD_BYTES)], options) else {
        return Vec::new();
    };
    offsets
        .array_windows()
        .map(|&[start, end]| Cut { format, bytes: start..end, shared_top: shared_top.to_vec() })
        .collect()
}

/// The file's format and the first lines that every worker needs, if it can be split.
fn splittable_format<'h>(head: &'h [u8], options: &ReadOptions) -> Option<(Format, &'h [u8])> {
    // Workers read the file's own bytes, so it must need neither decoding nor the removal of a byte-order mark.
    if options.encoding.is_some() || !head.first()?.is_ascii() {
        return None;
    }
    let (format, reader) = text_format(head, options)?;
    Some((format, (reader.pieces.as_ref()?.shared_top)(head)?))
}

impl Cut {
    fn reader(&self) -> Option<&'static PieceReader> {
        self.format.text_reader()?.pieces.as_ref()
    }

    /// The bytes that [`Cut::read`] must be given, as far as the file has them.
    pub fn needed(&self) -> Range<u64> {
        let slack_bytes = self.reader().map_or(0, |reader| reader.slack_bytes);
        // The byte before its range shows whether the range begins with a line.
        self.bytes.start.saturating_sub(1)..self.bytes.end + slack_bytes + PEEK_BYTES as u64
    }

    /// `None` if the file must be read in one go.
    pub fn read(&self, name: &str, input: impl Read, options: &ReadOptions) -> Option<(Piece, Source)> {
        let reader = self.reader()?;
        let mut input = Lookahead::new(input);
        let skipped = if self.bytes.start == 0 { 0 } else { (reader.find_start)(input.peek())? };
        input.consume(skipped);

        let start = self.needed().start + skipped as u64;
        let least_bytes = self.bytes.end.saturating_sub(start);
        let most_bytes = least_bytes + reader.slack_bytes;
        let bounds = PieceBounds { shared_top: &self.shared_top, is_first: start == 0, least_bytes, most_bytes };
        let ReadPiece { source, bytes, tally } = (reader.read)(self.format.intake(name, options), &mut input, &bounds)?;

        // Only a reading of the whole file can say whether it is to be refused, and what to warn of.
        let stands_alone = start <= self.bytes.end + reader.slack_bytes
            && source.info.records > 0
            && source.info.warnings.is_empty()
            && input.take_error().is_none();
        let bytes = start + tally.skipped_bytes..start + bytes;
        stands_alone.then(|| (Piece { info: source.info.clone(), bytes, tally }, source))
    }
}

impl Piece {
    fn is_followed_by(&self, next: &Piece) -> bool {
        let times_rise = self.tally.times.zip(next.tally.times).is_none_or(|(own, next)| own.last < next.first);
        self.bytes.end == next.bytes.start && times_rise && self.info.remarks == next.info.remarks
    }

    fn append(&mut self, next: &Piece) {
        for mut problem in next.info.problems.iter().cloned() {
            for example in &mut problem.examples {
                example.line += self.tally.line_ends;
            }
            self.info.problems.absorb(problem);
        }
        for StatusWord { word, meaning } in &next.info.status_words {
            self.info.note_status_word(word, *meaning);
        }
        self.info.records += next.info.records;
        self.info.zone = self.info.zone.or(next.info.zone);
        self.bytes.end = next.bytes.end;
        self.tally.line_ends += next.tally.line_ends;
        self.tally.milestones.submit += next.tally.milestones.submit;
        self.tally.milestones.start += next.tally.milestones.start;
        self.tally.milestones.end += next.tally.milestones.end;
        self.tally.times = next.tally.times;
        self.tally.steps += next.tally.steps;
    }
}

/// Describes the whole file from its pieces, which come in their order. `None` if it must be read in one go.
pub fn join(pieces: &[Piece], size: u64, options: &ReadOptions) -> Option<SourceInfo> {
    let (first, others) = pieces.split_first()?;
    let mut whole = first.clone();
    for next in others {
        if !whole.is_followed_by(next) {
            return None;
        }
        whole.append(next);
    }
    let Piece { mut info, bytes, tally } = whole;
    info.attempts = tally.milestones.submit.max(tally.milestones.start).max(tally.milestones.end);
    info.remarks.splice(..0, remark_on_steps(tally.steps));
    // Too large a file is left to the reading in one go, which refuses it and says why.
    (bytes == (0..size) && has_room_for(&info, options)).then_some(info)
}

fn has_room_for(info: &SourceInfo, options: &ReadOptions) -> bool {
    let attempts = options.attempts_loaded + info.attempts;
    let has_rows = info.format.description().row_origin.is_some();
    attempts <= limits::ATTEMPTS && (!has_rows || memory::check_room_to_load(attempts).is_ok())
}
