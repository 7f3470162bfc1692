//! The workers, and what the page says to them.
//!
//! *Readers* turn files into packed sources, and are then ended, which frees their memory. The
//! *engine* puts those together, with any snapshots, and answers queries. Cancel ends the new workers, and leaves the
//! old engine as it was. The *full reader* is a module of its own, for the files that the others cannot open.
//! A *helper* works out one job that the engine has gathered, and is then ended.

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
use runlens::engine::job::{JobKind, JobRequest, JobResult};
use runlens::engine::query::{Answer, Query};
use runlens::model::SourceInfo;
use runlens::pack::Purpose;
use runlens::read::pieces::{Cut, Piece};
use runlens::{PackOptions, ReadOptions, Refusal};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use wasm_bindgen::{JsCast, JsValue};
use web_sys::Blob;

pub use handle::{Stopped, Worker};
pub use inside::{serve, serve_full_reader};

/// The full reader's files have no hash in their names, and the site may be updated under an open page.
const BUILD: &str = env!("BUILD");

#[derive(Serialize, Deserialize)]
pub enum Request {
    /// The full reader stops unless it is of this build.
    Greet(String),
    /// Comes with the file.
    Read {
        name: String,
        options: Box<ReadOptions>,
    },
    /// Comes with what is needed of the file.
    ReadPiece {
        name: String,
        cut: Cut,
        options: Box<ReadOptions>,
    },
    /// Comes with a snapshot, whose sources the engine keeps under this number until it assembles.
    Open {
        name: String,
        number: u32,
        options: Box<ReadOptions>,
    },
    /// Comes with the blobs of each source in turn.
    Assemble(Vec<(SourceInfo, Packing)>),
    /// For the view with this fragment, which may ask later. It has no reply.
    Prepare(String),
    Pull(Box<Pull>),
    /// Asks the pull to end. It has no reply of its own.
    HangUp,
    /// The worker ends when it has done so, and does not reply.
    Rehearse,
    Ask(Query),
    Gather(JobRequest),
    /// Comes with the packed job.
    Make(JobKind),
    Pack(PackOptions, Purpose),
    /// One of the reports of the view with this fragment, as CSV.
    Report(String, usize),
}

/// What the blobs of a source are.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum Packing {
    Pieces(usize),
    /// One snapshot, of whose sources it is the `nth`.
    Snapshot {
        number: u32,
        nth: usize,
    },
}

#[derive(Serialize, Deserialize)]
pub struct Pull {
    pub search: Search,
    pub credentials: Credentials,
    pub known: Option<u64>,
    pub options: ReadOptions,
}

/// Each request gets one reply, in order, after any number of `Progress`.
#[derive(Serialize, Deserialize)]
pub enum Reply {
    Started,
    /// The file is one for the full reader.
    NotPlain,
    /// In bytes or in messages, with the total if the worker knows it.
    Progress(f64, f64),
    /// How many messages pass. It comes with the packed source, if any was read.
    Pulled(Result<(Option<SourceInfo>, u64), ElasticError>),
    /// Comes with each source, packed.
    Read {
        sources: Vec<SourceInfo>,
        refusals: Vec<Refusal>,
        memory: f64,
    },
    /// Comes with the piece, packed, if there is one.
    Piece {
        piece: Option<Box<Piece>>,
        memory: f64,
    },
    Assembled {
        summary: Summary,
        memory: f64,
    },
    Answer(Answer),
    /// Comes with the packed job, unless the browser has no room for it.
    Gathered,
    Made(Result<JobResult, QueryError>),
    /// Comes with the file, or else says why not.
    Written(Result<(), String>),
}

/// Blobs cross between threads without being copied.
fn pack(message: &impl Serialize, blobs: &[Blob]) -> Array {
    let bytes = postcard::to_stdvec(message).expect("messages are plain data");
    std::iter::once(JsValue::from(Uint8Array::from(&bytes[..]))).chain(blobs.iter().map(JsValue::from)).collect()
}

fn unpack<T: DeserializeOwned>(packed: JsValue) -> (T, Vec<Blob>) {
    let packed: Array = packed.unchecked_into();
    let message = postcard::from_bytes(&packed.shift().unchecked_into::<Uint8Array>().to_vec());
    (message.expect("both ends are one build"), packed.iter().map(JsCast::unchecked_into).collect())
}

/// The bytes that this thread's wasm memory has grown to.
pub fn memory() -> f64 {
    (std::arch::wasm32::memory_size::<0>() as f64) * 65_536.0
}
