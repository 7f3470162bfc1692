//! Files into sources, and sources into an engine, inside a worker.

use std::io::{Read, Seek};

use runlens::model::SourceInfo;
use runlens::read::pieces::Cut;
use runlens::{Engine, ReadOptions, Refusal, Source};
use web_sys::Blob;

use super::blob::{BlobReader, copy_of, from_blobs, to_blob};
use super::inside::reply;
use super::{Packing, Reply, memory};

fn with_progress(file: &Blob) -> impl Read + Seek + use<> {
    BlobReader::new(file.clone(), |bytes| reply(&Reply::Progress(bytes as f64, 0.0), &[]))
}

fn sources_in(name: &str, snapshot: &Blob, options: &ReadOptions) -> Vec<Result<Source, Refusal>> {
    runlens::engine::read_plain(name, with_progress(snapshot), options).unwrap_or_default()
}

pub fn read_plain(name: &str, file: &Blob, options: &ReadOptions) {
    match runlens::engine::read_plain(name, with_progress(file), options) {
        Some(results) => hand_over(results),
        None => reply(&Reply::NotPlain, &[]),
    }
}

pub fn read_fully(name: &str, file: &Blob, options: &ReadOptions) {
    hand_over(runlens::read_file(name, with_progress(file), options));
}

fn hand_over(results: Vec<Result<Source, Refusal>>) {
    let (mut sources, mut packed, mut refusals) = (Vec::new(), Vec::new(), Vec::new());
    for result in results {
        match result.map(|source| (to_blob(&source), source.info)) {
            Ok((Ok(blob), info)) => {
                sources.push(info);
                packed.push(blob);
            }
            Ok((Err(error), info)) => {
                refusals.push(Refusal::new(&info.name, &format!("The browser has no room for it: {error}.")))
            }
            Err(refusal) => refusals.push(refusal),
        }
    }
    reply(&Reply::Read { sources, refusals, memory: memory() }, &packed);
}

pub async fn read_piece(name: String, needed: Blob, cut: Cut, options: Box<ReadOptions>) {
    let mut input = BlobReader::new(needed, drop);
    let _ = input.fetch_all().await;
    let read = cut.read(&name, input, &options);
    let (piece, packed) = read.and_then(|(piece, source)| Some((Box::new(piece), to_blob(&source).ok()?))).unzip();
    reply(&Reply::Piece { piece, memory: memory() }, packed.as_slice());
}

/// Snapshots are opened where they are needed, since handing their runs over would take longer than opening them.
#[derive(Default)]
pub struct Opened(Vec<(Packing, Source)>);

impl Opened {
    pub fn open(&mut self, name: &str, number: u32, file: &Blob, options: &ReadOptions) {
        let (mut sources, mut refusals) = (Vec::new(), Vec::new());
        // The page keeps it for later loads, by when the file may have been replaced.
        let copy = copy_of(file).map_err(|error| Refusal::new(name, &format!("It could not be read: {error}.")));
        for result in copy.clone().map_or_else(|refusal| vec![Err(refusal)], |copy| sources_in(name, &copy, options)) {
            match result {
                Ok(source) => {
                    sources.push(source.info.clone());
                    self.0.push((Packing::Snapshot { number, nth: sources.len() - 1 }, source));
                }
                Err(refusal) => refusals.push(refusal),
            }
        }
        reply(&Reply::Read { sources, refusals, memory: 0.0 }, copy.ok().as_slice());
    }

    pub fn assemble(mut self, sources: Vec<(SourceInfo, Packing)>, blobs: Vec<Blob>) -> Engine {
        let mut blobs = blobs.into_iter();
        let source = |(info, packing): (SourceInfo, Packing)| match packing {
            Packing::Pieces(count) => Source::of_pieces(info, from_blobs(blobs.by_ref().take(count).collect())),
            Packing::Snapshot { nth, .. } => {
                let snapshot = blobs.next().expect("each source has a blob");
                match self.0.iter().position(|(opened, _)| *opened == packing) {
                    Some(place) => self.0.swap_remove(place).1,
                    None => {
                        let again = sources_in("", &snapshot, &ReadOptions::default()).into_iter().flatten().nth(nth);
                        Source::of_pieces(info, [again.expect("it was opened before")])
                    }
                }
            }
        };
        Engine::new(sources.into_iter().map(source).collect())
    }
}
