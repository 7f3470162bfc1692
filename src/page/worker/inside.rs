//! What runs inside a worker: it takes each request to the code that serves it.

use std::io::Write;

use runlens::engine::job::Job;
use runlens::present::table::BYTE_ORDER_MARK;
use runlens::view::View;
use runlens::{Engine, ReportError};
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::spawn_local;
use web_sys::{Blob, DedicatedWorkerGlobalScope, MessageEvent};

use super::blob::{BlobWriter, from_blobs, to_blob};
use super::rehearsal::rehearse;
use super::sources::{OpenedSnapshots, read_fully, read_piece, read_plain};
use super::transport::{cancel_pull, pull};
use super::{BUILD, Reply, Request, WorkerProgress, decode, encode, memory};

fn scope() -> DedicatedWorkerGlobalScope {
    js_sys::global().unchecked_into()
}

pub fn reply(reply: &Reply, blobs: &[Blob]) {
    scope().post_message(&encode(reply, blobs)).expect("bytes and blobs can be posted");
}

pub fn report_progress(done: u64, total: u64) {
    reply(&Reply::Progress(WorkerProgress { done: done as f64, total: total as f64 }), &[]);
}

fn listen(mut handle: impl FnMut(Request, Vec<Blob>) + 'static) {
    let listener = Closure::<dyn FnMut(MessageEvent)>::new(move |event: MessageEvent| {
        let (request, blobs) = decode(event.data());
        handle(request, blobs);
    });
    scope().set_onmessage(Some(listener.into_js_value().unchecked_ref()));
}

pub fn serve_full_reader() {
    listen(|request, blobs| match request {
        Request::Read { name, options } => read_fully(&name, &blobs[0], &options),
        Request::CheckBuild(build) if build == BUILD => reply(&Reply::SameBuild, &[]),
        _ => panic!("the page is of another build"),
    });
}

/// Serves as a reader, an engine or a job worker. The requests that it gets decide which.
pub fn serve() {
    let mut engine = Engine::new(Vec::new());
    let mut snapshots = OpenedSnapshots::default();
    listen(move |request, mut blobs| match request {
        Request::Read { name, options } => read_plain(&name, &blobs[0], &options),
        Request::ReadPiece { name, cut, options } => spawn_local(read_piece(name, blobs.remove(0), cut, options)),
        Request::Pull(request) => spawn_local(pull(*request)),
        Request::CancelPull => cancel_pull(),

        Request::OpenSnapshot { name, number, options } => snapshots.open(&name, number, &blobs[0], &options),
        Request::Assemble(sources) => {
            engine = std::mem::take(&mut snapshots).assemble(sources, blobs);
            reply(&Reply::Assembled { summary: engine.summary().clone(), memory: memory() }, &[]);
        }
        Request::Prepare(fragment) => {
            let view = View::from_fragment(&fragment).unwrap_or_default();
            engine.as_of(view.now).prepare(&view);
        }
        Request::Ask(query, now) => reply(&Reply::Answer(engine.as_of(now).answer(&query)), &[]),
        Request::Gather(job, now) => reply(&Reply::Gathered, to_blob(&engine.as_of(now).job(&job)).ok().as_slice()),
        Request::Pack(options, purpose) => reply_with_file(|to| engine.pack_all(&options, purpose, to)),
        Request::Report(fragment, index) => reply_with_file(|to| write_full_table(&engine, &fragment, index, to)),
        Request::WriteReport(query, now) => reply_with_file(|to| engine.as_of(now).write_report(&query, to)),

        Request::WorkOut(kind) => {
            let job: Job = from_blobs(blobs).next().expect("the page sends the job along");
            runlens::support::progress::listen(report_progress);
            reply(&Reply::WorkedOut(job.work_out(kind)), &[]);
        }
        Request::Rehearse => {
            rehearse().expect("the made-up messages are sound");
            scope().close();
        }
        Request::CheckBuild(_) => unreachable!("only the full reader can be of another build"),
    });
}

fn write_full_table(engine: &Engine, fragment: &str, index: usize, to: &mut dyn Write) -> Result<(), ReportError> {
    let view = View::from_fragment(fragment).unwrap_or_default();
    to.write_all(BYTE_ORDER_MARK)?;
    engine.as_of(view.now).write_full_table(&view, index, to)
}

fn reply_with_file(write: impl FnOnce(&mut dyn Write) -> Result<(), ReportError>) {
    let mut writer = BlobWriter::buffered();
    match write(&mut writer).and_then(|()| Ok(BlobWriter::finish(writer)?)) {
        Ok(file) => reply(&Reply::Written(Ok(())), &[file]),
        Err(error) => reply(&Reply::Written(Err(error.to_string())), &[]),
    }
}
