//! Reads a large file on every core.

use std::collections::{BTreeMap, BTreeSet};
use std::fs::File;
use std::io::{Read, Seek, SeekFrom};
use std::ops::Range;
use std::path::Path;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread;

use runlens::read::pieces::{self, Cut, Piece};
use runlens::{ReadOptions, Source};

/// What a thread has made of one cut.
struct CutResult {
    /// The first byte of the cut.
    start: u64,
    /// `None` if the file must be read in one go.
    piece: Option<(Piece, Source)>,
}

/// The cuts of one file, from which each thread takes the next.
struct Queue<'a> {
    path: &'a Path,
    options: &'a ReadOptions,
    cuts: &'a [Cut],
    taken: AtomicUsize,
}

/// `None` if the file is to be read in one go.
pub fn read(path: &Path, options: &ReadOptions) -> Option<Source> {
    // It must be a plain file, since what is read from a pipe is gone.
    let size = path.metadata().ok().filter(|metadata| metadata.is_file())?.len();
    let mut head = Vec::new();
    open_range(path, 0..pieces::HEAD_BYTES as u64)?.read_to_end(&mut head).ok()?;
    let threads = thread::available_parallelism().map_or(1, usize::from);
    let cuts = pieces::cuts(&head, size, threads, options);

    let queue = &Queue { path, options, cuts: &cuts, taken: AtomicUsize::new(0) };
    let (pieces, source) = thread::scope(|scope| {
        let (sender, receiver) = mpsc::channel();
        for sender in std::iter::repeat_n(sender, threads.min(cuts.len())) {
            thread::Builder::new().spawn_scoped(scope, move || queue.read_cuts(&sender)).ok()?;
        }
        gather(&cuts, receiver)
    })?;
    Some(Source::of_pieces(pieces::join(&pieces, size, options)?, [source]))
}

fn open_range(path: &Path, bytes: Range<u64>) -> Option<impl Read> {
    let mut file = File::open(path).ok()?;
    file.seek(SeekFrom::Start(bytes.start)).ok()?;
    Some(file.take(bytes.end - bytes.start))
}

impl Queue<'_> {
    /// Goes on until no cut is left, or the receiver is gone.
    fn read_cuts(&self, results: &Sender<CutResult>) {
        let name = self.path.to_string_lossy();
        while let Some(cut) = self.cuts.get(self.taken.fetch_add(1, Ordering::Relaxed)) {
            let piece = open_range(self.path, cut.needed()).and_then(|input| cut.read(&name, input, self.options));
            if results.send(CutResult { start: cut.bytes.start, piece }).is_err() {
                return;
            }
        }
    }
}

/// Joins the sources in the file's order, while later ones are still being read.
///
/// It gives up at the first piece that failed. That drops the receiver, which stops the threads.
fn gather(cuts: &[Cut], results: Receiver<CutResult>) -> Option<(Vec<Piece>, Source)> {
    let mut pieces = Vec::new();
    let mut whole: Option<Source> = None;
    let mut waiting = BTreeMap::new();
    for start in BTreeSet::from_iter(cuts.iter().map(|cut| cut.bytes.start)) {
        while !waiting.contains_key(&start) {
            let result = results.recv().ok()?;
            waiting.insert(result.start, result.piece?);
        }
        let (piece, source) = waiting.remove(&start)?;
        pieces.push(piece);
        match &mut whole {
            Some(whole) => whole.append(source),
            None => whole = Some(source),
        }
    }
    Some((pieces, whole?))
}
