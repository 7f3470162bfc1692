//! A large file, on every core.

use std::collections::{BTreeMap, BTreeSet};
use std::fs::File;
use std::io::{Read, Seek, SeekFrom};
use std::ops::Range;
use std::path::Path;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc::{self, Receiver};
use std::thread;

use runlens::read::pieces::{self, Cut, Piece};
use runlens::{ReadOptions, Source};

/// `None` if the file is to be read in one go.
pub fn read(path: &Path, options: &ReadOptions) -> Option<Source> {
    // What is read from a pipe is gone.
    let size = path.metadata().ok().filter(|about| about.is_file())?.len();
    let open = |bytes: Range<u64>| {
        let mut file = File::open(path).ok()?;
        file.seek(SeekFrom::Start(bytes.start)).ok().map(|_| file.take(bytes.end - bytes.start))
    };
    let (mut head, threads) = (Vec::new(), thread::available_parallelism().map_or(1, usize::from));
    open(0..pieces::HEAD_BYTES as u64)?.read_to_end(&mut head).ok()?;
    let (cuts, taken) = (pieces::cuts(&head, size, threads, options), AtomicUsize::new(0));
    let read_next = || {
        let cut = cuts.get(taken.fetch_add(1, Ordering::Relaxed))?;
        Some((cut.bytes.start, open(cut.needed()).and_then(|input| cut.read(&path.to_string_lossy(), input, options))))
    };
    let (pieces, whole) = thread::scope(|scope| {
        let (sender, receiver) = mpsc::channel();
        for sender in std::iter::repeat_n(sender, threads.min(cuts.len())) {
            let work = move || std::iter::from_fn(read_next).try_for_each(|read| sender.send(read).ok());
            thread::Builder::new().spawn_scoped(scope, work).ok()?;
        }
        gather(&cuts, receiver)
    })?;
    Some(Source::of_pieces(pieces::join(&pieces, size, options)?, [whole]))
}

/// Puts the pieces together in the file's order, while later ones are read. Its return stops the readers.
fn gather(cuts: &[Cut], read: Receiver<(u64, Option<(Piece, Source)>)>) -> Option<(Vec<Piece>, Source)> {
    let (mut pieces, mut whole, mut early) = (Vec::new(), None::<Source>, BTreeMap::new());
    for start in BTreeSet::from_iter(cuts.iter().map(|cut| cut.bytes.start)) {
        while !early.contains_key(&start) {
            let (start, piece) = read.recv().ok()?;
            early.insert(start, piece?);
        }
        let (piece, source) = early.remove(&start)?;
        pieces.push(piece);
        match &mut whole {
            Some(whole) => whole.append(source),
            None => whole = Some(source),
        }
    }
    Some((pieces, whole?))
}
