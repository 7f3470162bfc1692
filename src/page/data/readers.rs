//! The workers that turn a file into parts, and the choice between them.

use std::cell::Cell;
use std::sync::atomic::{AtomicU32, Ordering};

use js_sys::Uint8Array;
use runlens::model::SNAPSHOT_MAGIC;
use runlens::read::pieces::{HEAD_BYTES, cuts};
use runlens::{ReadOptions, Refusal};
use web_sys::Blob;

use super::input::{Part, Reading, of_pieces};
use super::pieces::read_in_pieces;
use worker::{Packing, Reply, Request, Worker, WorkerError};

/// More readers would only wait for the disk, and each takes memory.
const MAX_READERS: usize = 4;

/// The number of the next snapshot, by which an engine finds the sources that it has opened.
static NEXT_SNAPSHOT: AtomicU32 = AtomicU32::new(0);

/// What a file holds. An archive can have both sources and refusals.
type Found = Vec<Reading>;

fn found(sources: impl Iterator<Item = Reading>, refusals: Vec<Refusal>) -> Found {
    sources.chain(refusals.into_iter().map(Reading::Refused)).collect()
}

pub struct Reader {
    pub worker: Worker,
    /// The bytes of wasm memory that it has come to use.
    pub memory: Cell<f64>,
}

impl Reader {
    fn new(worker: Worker) -> Reader {
        Reader { worker, memory: Cell::default() }
    }

    /// Returns `None` if only the full reader can open the file.
    async fn read_whole(
        &self,
        request: &Request,
        file: &Blob,
        on_progress: impl Fn(f64) + 'static,
    ) -> Result<Option<Found>, WorkerError> {
        match self.worker.call(request, std::slice::from_ref(file), move |bytes| on_progress(bytes.done)).await? {
            (Reply::Read { sources, refusals, memory }, blobs) => {
                self.memory.set(memory);
                let parts = sources.into_iter().zip(blobs).map(|(info, blob)| of_pieces(info, vec![blob]));
                Ok(Some(found(parts, refusals)))
            }
            (Reply::NeedsFullReader, _) => Ok(None),
            _ => Err(WorkerError),
        }
    }
}

/// The readers of one load. Each is started when a file first needs it, and all end when this is dropped.
pub struct Readers<'a> {
    /// These read all but zips, workbooks and text in other encodings.
    plain: Vec<Reader>,
    /// It is `None` until a file needs it, and an error if it could not be fetched.
    full: Option<Result<Reader, WorkerError>>,
    /// The load's new engine, which opens snapshots itself.
    engine: &'a Worker,
}

impl Readers<'_> {
    pub fn new(engine: &Worker) -> Readers<'_> {
        Readers { plain: Vec::new(), full: None, engine }
    }

    /// The bytes of wasm memory that they have come to use.
    pub fn memory(&self) -> f64 {
        self.plain.iter().chain(self.full.iter().flatten()).map(|reader| reader.memory.get()).sum()
    }

    /// Tries the fastest way first: a large log in pieces, then one plain reader, and then the full reader.
    ///
    /// It returns `None` if the file needs the full reader, and that cannot be had. `on_progress` gets the bytes read.
    pub async fn read(
        &mut self,
        name: &str,
        file: Blob,
        options: ReadOptions,
        on_progress: impl Fn(f64) + Clone + 'static,
    ) -> Result<Option<Found>, WorkerError> {
        let head = head_of(&file, HEAD_BYTES).await.unwrap_or_default();
        if head.starts_with(SNAPSHOT_MAGIC) {
            return self.open_snapshot(name, file, options, on_progress).await.map(Some);
        }

        self.start_plain(1)?;
        let cuts = cuts(&head, file.size() as u64, max_readers(), &options);
        self.start_plain(max_readers().min(cuts.len()))?;
        if let Some(part) = read_in_pieces(&self.plain, name, &file, &cuts, &options, &on_progress).await? {
            return Ok(Some(vec![part]));
        }

        let request = Request::Read { name: name.to_owned(), options: Box::new(options) };
        if let Some(found) = self.plain[0].read_whole(&request, &file, on_progress.clone()).await? {
            return Ok(Some(found));
        }
        match self.full_reader().await {
            Some(full) => full.read_whole(&request, &file, on_progress).await,
            None => Ok(None),
        }
    }

    /// Starts plain readers until there are at least so many.
    fn start_plain(&mut self, count: usize) -> Result<(), WorkerError> {
        while self.plain.len() < count {
            self.plain.push(Reader::new(Worker::start()?));
        }
        Ok(())
    }

    async fn full_reader(&mut self) -> Option<&Reader> {
        if self.full.is_none() {
            self.full = Some(Worker::start_full_reader().await.map(Reader::new));
        }
        self.full.as_ref()?.as_ref().ok()
    }

    async fn open_snapshot(
        &self,
        name: &str,
        snapshot: Blob,
        options: ReadOptions,
        on_progress: impl Fn(f64) + 'static,
    ) -> Result<Found, WorkerError> {
        let number = NEXT_SNAPSHOT.fetch_add(1, Ordering::Relaxed);
        let request = Request::OpenSnapshot { name: name.to_owned(), number, options: Box::new(options) };
        let (reply, copy) = self.engine.call(&request, &[snapshot], move |bytes| on_progress(bytes.done)).await?;
        let Reply::Read { sources, refusals, .. } = reply else { return Err(WorkerError) };
        let part = |(index, info)| {
            Reading::Read(Box::new(info), Part { blobs: copy.clone(), packing: Packing::Snapshot { number, index } })
        };
        Ok(found(sources.into_iter().enumerate().map(part), refusals))
    }
}

/// One for each core, up to a limit.
pub fn max_readers() -> usize {
    (gloo::utils::window().navigator().hardware_concurrency() as usize).clamp(1, MAX_READERS)
}

/// The first bytes of a file. `None` if it has changed on disk since it was dropped.
pub async fn head_of(file: &Blob, length: usize) -> Option<Vec<u8>> {
    let head = file.slice_with_i32_and_i32(0, length as i32).ok()?.array_buffer().await.ok()?;
    Some(Uint8Array::new(&head).to_vec())
}
