//! A large file, on every core.

use std::fs::File;
use std::io::{Read, Seek, SeekFrom};
use std::ops::Range;
use std::path::Path;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::thread;

use runlens::{ReadOptions, Source, pieces};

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
    let (cuts, next) = (pieces::cuts(&head, size, threads, options), AtomicUsize::new(0));
    let work = || {
        let mine = std::iter::from_fn(|| cuts.get(next.fetch_add(1, Ordering::Relaxed)));
        let read =
            mine.map(|cut| Some((cut.bytes.start, cut.read(&path.to_string_lossy(), open(cut.needed())?, options)?)));
        read.collect::<Option<Vec<_>>>().or_else(|| {
            next.store(cuts.len(), Ordering::Relaxed);
            None
        })
    };
    let each: Option<Vec<_>> = thread::scope(|scope| {
        let helpers = Vec::from_iter(
            (1..threads.min(cuts.len())).filter_map(|_| thread::Builder::new().spawn_scoped(scope, work).ok()),
        );
        [work()].into_iter().chain(helpers.into_iter().map(|helper| helper.join().ok()?)).collect()
    });
    let mut all = Vec::from_iter(each?.into_iter().flatten());
    all.sort_by_key(|(start, _)| *start);
    let (pieces, sources): (Vec<_>, Vec<_>) = all.into_iter().map(|(_, read)| read).unzip();
    Some(Source::of_pieces(pieces::join(&pieces, size, options)?, sources))
}
