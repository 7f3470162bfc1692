//! A large file of messages, server log or sacct text, read by several workers with a byte range each.
//!
//! A piece begins at the first fresh start in its range, and ends where the next piece should begin. Only
//! if each ends just there, with nothing open and nothing assumed, do they stand for the file. Otherwise
//! it is read in one go, so that splitting can never change a result.

use std::io::Read;
use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::{Content, Lookahead, ReadOptions, intake, lookahead, messages, server_log, slurm};
use crate::model::{Format, Source, SourceInfo, Time};
use crate::support::limits;

/// Less is not worth a worker, and more would make each hold too much. Fresh memory is slow, so they are kept small.
const PIECE_BYTES: Range<u64> = 4 << 20..40 << 20;
/// So much of a file's start shows whether it can be split.
pub const HEAD_BYTES: usize = limits::SNIFF_BYTES;

/// One worker's share of a file.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Cut {
    pub format: Format,
    pub bytes: Range<u64>,
    /// The file's first lines, where they are needed to read the others.
    #[serde(with = "serde_bytes")]
    top: Vec<u8>,
}

/// What it takes to join a piece with the others.
#[derive(Clone, Serialize, Deserialize)]
pub struct Piece {
    info: SourceInfo,
    bytes: Range<u64>,
    tally: Tally,
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub(super) struct Tally {
    pub line_ends: u64,
    /// Counts of what an attempt has one of, such as submits, inits and ends. The greatest stands for the attempts.
    pub changes: [usize; 3],
    /// Its first and last time, if the next piece must come after them.
    pub times: Option<[Time; 2]>,
    /// Of Slurm's jobs.
    pub steps: u64,
}

/// The cuts for this many workers in the order to read them, or none if the file is small or of another kind.
pub fn cuts(head: &[u8], size: u64, workers: usize, options: &ReadOptions) -> Vec<Cut> {
    if size < 4 * PIECE_BYTES.start {
        return Vec::new();
    }
    let length = (size / (10 * workers as u64)).clamp(PIECE_BYTES.start, PIECE_BYTES.end);
    let count = size.div_ceil(length).next_multiple_of(workers as u64);
    let mut cuts = cuts_at(head, &Vec::from_iter((0..=count).map(|nth| size * nth / count)), options);
    // The end is the likeliest to be cut off, and the rest is then not read in vain.
    if let Some(last) = cuts.pop() {
        cuts.insert(0, last);
    }
    cuts
}

/// From each of these places to the next, or none if the file is of another kind.
pub fn cuts_at(head: &[u8], places: &[u64], options: &ReadOptions) -> Vec<Cut> {
    let head = &head[..head.len().min(HEAD_BYTES)];
    let (format, top) = match Content::of(head, options) {
        _ if options.encoding.is_some() || !head.first().is_some_and(u8::is_ascii) => return Vec::new(),
        Content::ServerLog if server_log::can_be_cut(head) => (Format::ServerLog, &head[..0]),
        Content::Messages if messages::can_be_cut(head) => (Format::Messages, &head[..0]),
        Content::Sacct(_) => (Format::Sacct, slurm::text::top(head)),
        _ => return Vec::new(),
    };
    places.windows(2).map(|pair| Cut { format, bytes: pair[0]..pair[1], top: top.to_vec() }).collect()
}

impl Cut {
    /// How far past its range a piece may have to go to find where the next begins.
    fn slack(&self) -> u64 {
        // A whole suite can be queued in one second.
        if self.format == Format::ServerLog { lookahead::AHEAD as u64 } else { 1 << 16 }
    }

    /// What [`Cut::read`] must be given of the file, as far as that goes.
    pub fn needed(&self) -> Range<u64> {
        self.bytes.start.saturating_sub(1)..self.bytes.end + self.slack() + lookahead::AHEAD as u64
    }

    /// `None` if the file must be read in one go.
    pub fn read(&self, name: &str, input: impl Read, options: &ReadOptions) -> Option<(Piece, Source)> {
        let mut input = Lookahead::new(input);
        let skipped = match self.format {
            _ if self.bytes.start == 0 => 0,
            Format::ServerLog => server_log::next_second(input.peek().get(1..)?)? + 1,
            Format::Sacct => memchr::memchr(b'\n', input.peek())? + 1,
            _ => memchr::memmem::find(input.peek(), b"\n{")? + 1,
        };
        input.consume(skipped);
        let start = self.needed().start + skipped as u64;
        let stop = self.bytes.end.saturating_sub(start);
        let stop = stop..stop + self.slack();
        let (source, length, tally) = match self.format {
            Format::ServerLog => server_log::read_piece(name, &mut input, stop, options),
            Format::Sacct => slurm::text::read_piece(name, &mut input, (&self.top, start == 0), stop, options),
            _ => messages::read_piece(name, &mut input, stop, options),
        }?;
        let is_plain = start <= self.bytes.end + self.slack() && source.info.warnings.is_empty();
        (is_plain && input.take_error().is_none())
            .then(|| (Piece { info: source.info.clone(), bytes: start..start + length, tally }, source))
    }
}

/// What is to be said of the whole file, if these pieces are all of it.
pub fn join(pieces: &[Piece], size: u64, options: &ReadOptions) -> Option<SourceInfo> {
    let (first, others) = pieces.split_first()?;
    let Piece { mut info, mut bytes, mut tally } = first.clone();
    for piece in others {
        let is_later = tally.times.zip(piece.tally.times).is_none_or(|([_, last], [first, _])| last < first);
        let is_alike = piece.info.remarks == info.remarks;
        bytes.end = (is_later && is_alike && bytes.end == piece.bytes.start).then_some(piece.bytes.end)?;
        for mut problem in piece.info.problems.iter().cloned() {
            problem.examples.iter_mut().for_each(|example| example.line += tally.line_ends);
            info.problems.absorb(problem);
        }
        (info.records, info.zone) = (info.records + piece.info.records, info.zone.or(piece.info.zone));
        tally = Tally {
            line_ends: tally.line_ends + piece.tally.line_ends,
            changes: std::array::from_fn(|nth| tally.changes[nth] + piece.tally.changes[nth]),
            times: piece.tally.times,
            steps: tally.steps + piece.tally.steps,
        };
    }
    info.attempts = tally.changes.into_iter().max()?;
    info.remarks.splice(..0, slurm::remark_on_steps(tally.steps));
    // Reading in one go is what refuses too much, and says why.
    let has_room =
        || info.format != Format::Sacct || intake::check_room(options.attempts_loaded + info.attempts).is_ok();
    (bytes == (0..size) && options.attempts_loaded + info.attempts <= limits::ATTEMPTS && has_room()).then_some(info)
}
