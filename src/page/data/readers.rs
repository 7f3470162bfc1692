//! The workers that read files. A large log gets one for each core.

use std::cell::{Cell, RefCell};
use std::sync::atomic::{AtomicU32, Ordering};

use futures::future::try_join_all;
use js_sys::{Date, Uint8Array};
use runlens::read::pieces;
use runlens::support::sorting::Sorting;
use runlens::{ReadOptions, Refusal};
use web_sys::Blob;

use super::Part;
use worker::{Packing, Reply, Request, Stopped, Worker};

/// More would wait for the disk, and each takes memory.
const MAX_READERS: usize = 4;
/// Drawing it takes a core from the readers.
const PROGRESS_EVERY_MS: f64 = 250.0;

/// Tells snapshots apart.
static OPENED: AtomicU32 = AtomicU32::new(0);

/// With the wasm memory that it has come to use.
type Reader = (Worker, Cell<f64>);

type Found = (Vec<Part>, Vec<Refusal>);

pub struct Readers<'a> {
    all: Vec<Reader>,
    /// Once a file has needed it.
    full: Option<Result<Reader, Stopped>>,
    engine: &'a Worker,
}

impl Readers<'_> {
    pub fn beside(engine: &Worker) -> Readers<'_> {
        Readers { all: Vec::new(), full: None, engine }
    }

    fn start(&mut self, count: usize) -> Result<(), Stopped> {
        while self.all.len() < count {
            self.all.push((Worker::start()?, Cell::default()));
        }
        Ok(())
    }

    pub fn memory(&self) -> f64 {
        self.all.iter().chain(self.full.iter().flatten()).map(|(_, memory)| memory.get()).sum()
    }

    /// `None` if the file needs the full reader, and that cannot be had.
    pub async fn read(
        &mut self,
        name: &str,
        file: Blob,
        options: ReadOptions,
        on_progress: impl Fn(f64) + Clone + 'static,
    ) -> Result<Option<Found>, Stopped> {
        let head = head_of(&file).await.unwrap_or_default();
        if head.starts_with(runlens::model::SNAPSHOT_MAGIC) {
            return self.open(name, file, options, on_progress).await.map(Some);
        }
        self.start(1)?;
        if let Some(part) = self.read_in_pieces(name, &file, &head, &options, &on_progress).await? {
            return Ok(Some((vec![part], Vec::new())));
        }
        let request = Request::Read { name: name.to_owned(), options: Box::new(options) };
        if let Some(found) = read_whole(&self.all[0], &request, &file, on_progress.clone()).await? {
            return Ok(Some(found));
        }
        if self.full.is_none() {
            self.full = Some(Worker::start_full_reader().await.map(|worker| (worker, Cell::default())));
        }
        match &self.full {
            Some(Ok(full)) => read_whole(full, &request, &file, on_progress).await,
            _ => Ok(None),
        }
    }

    async fn open(
        &self,
        name: &str,
        snapshot: Blob,
        options: ReadOptions,
        on_progress: impl Fn(f64) + 'static,
    ) -> Result<Found, Stopped> {
        let number = OPENED.fetch_add(1, Ordering::Relaxed);
        let request = Request::Open { name: name.to_owned(), number, options: Box::new(options) };
        let (Reply::Read { sources, refusals, .. }, packed) =
            self.engine.call(&request, &[snapshot], move |(bytes, _)| on_progress(bytes)).await?
        else {
            return Err(Stopped);
        };
        let part = |(nth, info)| Part { info, packed: packed.clone(), packing: Packing::Snapshot { number, nth } };
        Ok((sources.into_iter().enumerate().map(part).collect(), refusals))
    }

    async fn read_in_pieces(
        &mut self,
        name: &str,
        file: &Blob,
        head: &[u8],
        options: &ReadOptions,
        on_progress: &impl Fn(f64),
    ) -> Result<Option<Part>, Stopped> {
        let slice = |from: u64, to: u64| file.slice_with_f64_and_f64(from as f64, to as f64).map_err(|_| Stopped);
        let (size, cores) = (file.size() as u64, most_readers());
        let cuts = pieces::cuts(head, size, cores, options);
        self.start(cores.min(cuts.len()))?;
        let (left, read, done) = (RefCell::new(cuts.iter()), RefCell::new(Vec::new()), Cell::new(0));
        let shown = Cell::new(Date::now());
        let work = async |(reader, used): &Reader| {
            let next = || left.borrow_mut().next();
            while let Some(cut) = next() {
                let (needed, request) = (
                    cut.needed(),
                    Request::ReadPiece { name: name.to_owned(), cut: cut.clone(), options: Box::new(options.clone()) },
                );
                match reader.call(&request, &[slice(needed.start, needed.end)?], drop).await? {
                    (Reply::Piece { piece: Some(piece), memory }, mut packed) => {
                        used.set(memory);
                        read.borrow_mut().push((cut.bytes.start, *piece, packed.remove(0)));
                    }
                    // The others need not go on.
                    _ => *left.borrow_mut() = [].iter(),
                }
                done.set(done.get() + cut.bytes.end - cut.bytes.start);
                if Date::now() >= shown.get() + PROGRESS_EVERY_MS {
                    shown.set(Date::now());
                    on_progress(done.get() as f64);
                }
            }
            Ok(())
        };
        try_join_all(self.all.iter().map(work)).await?;
        let mut read = read.into_inner();
        read.order_by_key(|(start, ..)| *start);
        let (pieces, packed): (Vec<_>, _) = read.into_iter().map(|(_, piece, packed)| (piece, packed)).unzip();
        Ok(pieces::join(&pieces, size, options).map(|info| Part::of_pieces(info, packed)))
    }
}

/// `None` if the file is not for this reader.
async fn read_whole(
    (reader, used): &Reader,
    request: &Request,
    file: &Blob,
    on_progress: impl Fn(f64) + 'static,
) -> Result<Option<Found>, Stopped> {
    match reader.call(request, std::slice::from_ref(file), move |(bytes, _)| on_progress(bytes)).await? {
        (Reply::Read { sources, refusals, memory }, packed) => {
            used.set(memory);
            let parts = sources.into_iter().zip(packed).map(|(info, packed)| Part::of_pieces(info, vec![packed]));
            Ok(Some((parts.collect(), refusals)))
        }
        (Reply::NotPlain, _) => Ok(None),
        _ => Err(Stopped),
    }
}

pub fn most_readers() -> usize {
    (gloo::utils::window().navigator().hardware_concurrency() as usize).clamp(1, MAX_READERS)
}

async fn head_of(file: &Blob) -> Option<Vec<u8>> {
    let head = file.slice_with_i32_and_i32(0, pieces::HEAD_BYTES as i32).ok()?.array_buffer().await.ok()?;
    Some(Uint8Array::new(&head).to_vec())
}
