//! The workers, and what the page says to them.
//!
//! A worker has one of four roles:
//!
//! - A *reader* turns files into packed sources. It is then ended, which frees its memory.
//! - The *engine* puts those sources together, with any snapshots, and answers queries. Each load starts a new one, so
//!   Cancel can end the new workers and leave the old engine as it was.
//! - The *full reader* is a wasm module of its own, for the files that a plain reader cannot open.
//! - A *job worker* works out one job that the engine has gathered, and is then ended.

mod blob;
mod handle;
mod inside;
mod rehearsal;
mod sources;
mod transport;

use js_sys::{Array, Uint8Array};
use runlens::analysis::error::QueryError;
use runlens::analysis::summary::Summary;
use runlens::elastic::{Credentials, ElasticError, Search};
use runlens::engine::documents::ReportQuery;
use runlens::engine::job::{JobKind, JobRequest, JobResult};
use runlens::engine::query::{Answer, Query};
use runlens::model::{SourceInfo, Time};
use runlens::pack::Purpose;
use runlens::read::pieces::{Cut, Piece};
use runlens::{PackOptions, ReadOptions, Refusal};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use wasm_bindgen::{JsCast, JsValue};
use web_sys::Blob;

pub use handle::{Worker, WorkerError};
pub use inside::{serve, serve_full_reader};

/// Identifies this build. The full reader's files have no hash in their names, and the site may be updated while a
/// page is open, so the page checks that the two belong together.
pub const BUILD: &str = env!("BUILD");

/// A message from the page. Files and other large data travel beside it as blobs.
#[derive(Serialize, Deserialize)]
pub enum Request {
    /// Makes the full reader stop, unless it is of this build.
    CheckBuild(String),
    /// Reads the file that comes with it.
    Read {
        name: String,
        options: Box<ReadOptions>,
    },
    /// Reads one piece of a file. It comes with the bytes that the cut needs.
    ReadPiece {
        name: String,
        cut: Cut,
        options: Box<ReadOptions>,
    },
    /// Opens the snapshot that comes with it. The engine keeps the sources under `number` until it assembles them.
    OpenSnapshot {
        name: String,
        number: u32,
        options: Box<ReadOptions>,
    },
    /// Puts sources together. It comes with the blobs of each source in turn.
    Assemble(Vec<(SourceInfo, Packing)>),
    /// Works ahead for the view with this fragment. It has no reply.
    Prepare(String),
    Pull(Box<Pull>),
    /// Asks a pull to end early. It has no reply of its own.
    CancelPull,
    /// Warms up the browser's compiler. The worker then ends without a reply.
    Rehearse,
    /// Asks about the data as it was known at a moment, or without one as it is.
    Ask(Query, Option<Time>),
    /// Has the engine gather all that a job needs, as of a moment.
    Gather(JobRequest, Option<Time>),
    /// Works out one result of the gathered job that comes with it.
    WorkOut(JobKind),
    /// Writes a snapshot of all the data.
    Pack(PackOptions, Purpose),
    /// Writes a CSV file. It names a view by its fragment, and one of that view's full tables by its index.
    Report(String, usize),
    /// Writes the HTML report, as of a moment.
    WriteReport(Box<ReportQuery>, Option<Time>),
}

/// What the blobs of a source hold.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum Packing {
    /// There are so many blobs, each with one piece of the source.
    Pieces(usize),
    /// There is one blob, the snapshot that was opened under `number`. The source has this index in it.
    Snapshot { number: u32, index: usize },
}

/// A request to read from a cluster.
#[derive(Serialize, Deserialize)]
pub struct Pull {
    pub search: Search,
    pub credentials: Credentials,
    /// Nothing is read if this is still the number of messages that match.
    pub known_count: Option<u64>,
    pub options: ReadOptions,
}

#[derive(Serialize, Deserialize)]
pub struct PullOutcome {
    /// It is `None` if nothing was read.
    pub info: Option<SourceInfo>,
    /// How many messages in the cluster match the search.
    pub message_count: u64,
}

/// How much of a file is read in bytes, or how much of a search in messages.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct WorkerProgress {
    pub done: f64,
    pub total: f64,
}

/// A message from a worker. Requests get their replies in order, each after any number of `Progress`.
///
/// A field called `memory` holds the bytes that the worker's wasm memory has grown to.
#[derive(Serialize, Deserialize)]
pub enum Reply {
    SameBuild,
    NeedsFullReader,
    Progress(WorkerProgress),
    /// It comes with the packed source, if one was read.
    Pulled(Result<PullOutcome, ElasticError>),
    /// It comes with each source, packed. For a snapshot it comes with a copy of that instead.
    Read {
        sources: Vec<SourceInfo>,
        refusals: Vec<Refusal>,
        memory: f64,
    },
    /// It comes with the packed piece, unless the piece cannot be read on its own.
    Piece {
        piece: Option<Box<Piece>>,
        memory: f64,
    },
    Assembled {
        summary: Summary,
        memory: f64,
    },
    Answer(Answer),
    /// It comes with the packed job, unless the browser has no room for that.
    Gathered,
    WorkedOut(Result<JobResult, QueryError>),
    /// It comes with the file, or else has a sentence that says why not.
    Written(Result<(), String>),
}

/// An array of the message's bytes and then its blobs. Blobs cross between threads without being copied.
fn encode(message: &impl Serialize, blobs: &[Blob]) -> Array {
    let bytes = postcard::to_stdvec(message).expect("messages are plain data");
    std::iter::once(JsValue::from(Uint8Array::from(&bytes[..]))).chain(blobs.iter().map(JsValue::from)).collect()
}

fn decode<T: DeserializeOwned>(posted: JsValue) -> (T, Vec<Blob>) {
    let posted: Array = posted.unchecked_into();
    let bytes = posted.shift().unchecked_into::<Uint8Array>().to_vec();
    let message = postcard::from_bytes(&bytes).expect("both ends are one build");
    (message, posted.iter().map(JsCast::unchecked_into).collect())
}

/// The bytes that this thread's wasm memory has grown to.
pub fn memory() -> f64 {
    const BYTES_PER_WASM_PAGE: f64 = 65_536.0;
    std::arch::wasm32::memory_size::<0>() as f64 * BYTES_PER_WASM_PAGE
}
