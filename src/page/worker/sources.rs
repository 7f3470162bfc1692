//! Turns files into sources, and sources into an engine, inside a worker.

use std::io::{Read, Seek};

use runlens::model::SourceInfo;
use runlens::read::pieces::Cut;
use runlens::words::phrase;
use runlens::{Engine, ReadOptions, Refusal, Source};
use web_sys::Blob;

use super::blob::{BlobReader, copy_of, from_blobs, to_blob};
use super::inside::{reply, report_progress};
use super::{Packing, Reply, memory};

fn with_progress(file: &Blob) -> impl Read + Seek + use<> {
    let size = file.size() as u64;
    BlobReader::new(file.clone(), move |bytes| report_progress(bytes, size))
}

pub fn read_plain(name: &str, file: &Blob, options: &ReadOptions) {
    match runlens::engine::read_plain(name, with_progress(file), options) {
        Some(results) => reply_with_sources(results),
        None => reply(&Reply::NeedsFullReader, &[]),
    }
}

pub fn read_fully(name: &str, file: &Blob, options: &ReadOptions) {
    reply_with_sources(runlens::read_file(name, with_progress(file), options));
}

fn reply_with_sources(results: Vec<Result<Source, Refusal>>) {
    let mut sources = Vec::new();
    let mut blobs = Vec::new();
    let mut refusals = Vec::new();
    for result in results {
        match result.and_then(pack_source) {
            Ok((info, blob)) => {
                sources.push(info);
                blobs.push(blob);
            }
            Err(refusal) => refusals.push(refusal),
        }
    }
    reply(&Reply::Read { sources, refusals, memory: memory() }, &blobs);
}

fn pack_source(source: Source) -> Result<(SourceInfo, Blob), Refusal> {
    match to_blob(&source) {
        Ok(blob) => Ok((source.info, blob)),
        Err(error) => Err(Refusal::new(&source.info.name, phrase!(load_no_room, cause = error.to_string()))),
    }
}

/// `slice` is the part of the file that the cut needs.
pub async fn read_piece(name: String, slice: Blob, cut: Cut, options: Box<ReadOptions>) {
    let mut input = BlobReader::new(slice, drop);
    // If the browser cannot do this, the reader falls back on slices.
    let _ = input.fetch_all().await;
    let read = cut.read(&name, input, &options);
    let (piece, blob) = read.and_then(|(piece, source)| Some((Box::new(piece), to_blob(&source).ok()?))).unzip();
    reply(&Reply::Piece { piece, memory: memory() }, blob.as_slice());
}

/// The sources of the snapshots that this engine has opened, until it assembles them.
///
/// The engine opens snapshots itself, since handing their sources over from a reader would take longer than that.
#[derive(Default)]
pub struct OpenedSnapshots(Vec<(Packing, Source)>);

impl OpenedSnapshots {
    pub fn open(&mut self, name: &str, number: u32, file: &Blob, options: &ReadOptions) {
        // The page keeps this copy for later loads, since the file on disk may have been replaced by then.
        let copy = copy_of(file);
        let results = match &copy {
            Ok(copy) => read_snapshot(name, copy, options),
            Err(error) => vec![Err(Refusal::new(name, phrase!(load_unreadable, cause = error.to_string())))],
        };
        let mut sources = Vec::new();
        let mut refusals = Vec::new();
        for result in results {
            match result {
                Ok(source) => {
                    let packing = Packing::Snapshot { number, index: sources.len() };
                    sources.push(source.info.clone());
                    self.0.push((packing, source));
                }
                Err(refusal) => refusals.push(refusal),
            }
        }
        // The engine reports its memory once it has assembled.
        reply(&Reply::Read { sources, refusals, memory: 0.0 }, copy.ok().as_slice());
    }

    /// `blobs` has the blobs of each source in turn.
    pub fn assemble(mut self, sources: Vec<(SourceInfo, Packing)>, blobs: Vec<Blob>) -> Engine {
        let mut blobs = blobs.into_iter();
        let unpack = |(info, packing): (SourceInfo, Packing)| match packing {
            Packing::Pieces(count) => Source::of_pieces(info, from_blobs(blobs.by_ref().take(count).collect())),
            Packing::Snapshot { index, .. } => {
                let snapshot = blobs.next().expect("each source has a blob");
                self.take(packing).unwrap_or_else(|| open_again(info, &snapshot, index))
            }
        };
        Engine::new(sources.into_iter().map(unpack).collect())
    }

    fn take(&mut self, wanted: Packing) -> Option<Source> {
        let position = self.0.iter().position(|(packing, _)| *packing == wanted)?;
        let (_, source) = self.0.swap_remove(position);
        Some(source)
    }
}

fn read_snapshot(name: &str, snapshot: &Blob, options: &ReadOptions) -> Vec<Result<Source, Refusal>> {
    runlens::engine::read_plain(name, with_progress(snapshot), options).unwrap_or_default()
}

/// Reads one source of a snapshot that an earlier engine opened.
fn open_again(info: SourceInfo, snapshot: &Blob, index: usize) -> Source {
    let source = read_snapshot("", snapshot, &ReadOptions::default()).into_iter().flatten().nth(index);
    Source::of_pieces(info, [source.expect("it was opened before")])
}
