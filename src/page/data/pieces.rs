//! Reads a large log with several workers at once, each of which takes the next piece when it is free.

use std::cell::{Cell, RefCell};

use futures::future::try_join_all;
use js_sys::Date;
use runlens::ReadOptions;
use runlens::read::pieces::{self, Cut, Piece};
use runlens::support::sorting::Sorting;
use web_sys::Blob;

use super::input::{Reading, of_pieces};
use super::readers::Reader;
use worker::{Reply, Request, WorkerError};

/// Progress is reported no more often than this, since drawing it takes a core from the readers.
const PROGRESS_INTERVAL_MS: f64 = 250.0;

struct ReadPiece {
    /// Where it starts in the file.
    offset: u64,
    piece: Piece,
    blob: Blob,
}

/// What the readers of one file share.
struct Work<'a> {
    name: &'a str,
    file: &'a Blob,
    options: &'a ReadOptions,
    on_progress: &'a dyn Fn(f64),
    /// The cuts that no reader has taken yet.
    waiting: Cell<&'a [Cut]>,
    /// In the order in which they were finished.
    finished: RefCell<Vec<ReadPiece>>,
    bytes_done: Cell<u64>,
    /// When progress was last reported, in milliseconds since 1970.
    reported_at: Cell<f64>,
}

/// Returns `None` if there are no cuts or the pieces do not fit together. The file must then be read whole.
pub async fn read_in_pieces(
    readers: &[Reader],
    name: &str,
    file: &Blob,
    cuts: &[Cut],
    options: &ReadOptions,
    on_progress: &dyn Fn(f64),
) -> Result<Option<Reading>, WorkerError> {
    let work = Work {
        name,
        file,
        options,
        on_progress,
        waiting: Cell::new(cuts),
        finished: RefCell::default(),
        bytes_done: Cell::new(0),
        reported_at: Cell::new(Date::now()),
    };
    try_join_all(readers.iter().map(|reader| work.keep_busy(reader))).await?;

    let mut finished = work.finished.into_inner();
    finished.order_by_key(|read| read.offset);
    let (pieces, blobs): (Vec<_>, Vec<_>) = finished.into_iter().map(|read| (read.piece, read.blob)).unzip();
    Ok(pieces::join(&pieces, file.size() as u64, options).map(|info| of_pieces(info, blobs)))
}

impl Work<'_> {
    async fn keep_busy(&self, reader: &Reader) -> Result<(), WorkerError> {
        while let Some((cut, others)) = self.waiting.get().split_first() {
            self.waiting.set(others);
            match self.read(reader, cut).await? {
                Some(piece) => self.finished.borrow_mut().push(piece),
                // The file will be read whole, so the other readers need not go on.
                None => self.waiting.set(&[]),
            }
            self.count_as_done(cut);
        }
        Ok(())
    }

    async fn read(&self, reader: &Reader, cut: &Cut) -> Result<Option<ReadPiece>, WorkerError> {
        let needed = cut.needed();
        let slice =
            self.file.slice_with_f64_and_f64(needed.start as f64, needed.end as f64).map_err(|_| WorkerError)?;
        let options = Box::new(self.options.clone());
        let request = Request::ReadPiece { name: self.name.to_owned(), cut: cut.clone(), options };
        let (reply, mut blobs) = reader.worker.call(&request, &[slice], drop).await?;
        let Reply::Piece { piece: Some(piece), memory } = reply else { return Ok(None) };
        reader.memory.set(memory);
        Ok(Some(ReadPiece { offset: cut.bytes.start, piece: *piece, blob: blobs.remove(0) }))
    }

    fn count_as_done(&self, cut: &Cut) {
        self.bytes_done.set(self.bytes_done.get() + cut.bytes.end - cut.bytes.start);
        if Date::now() >= self.reported_at.get() + PROGRESS_INTERVAL_MS {
            self.reported_at.set(Date::now());
            (self.on_progress)(self.bytes_done.get() as f64);
        }
    }
}
