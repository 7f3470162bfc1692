//! What runs inside a worker.

use std::io::{BufWriter, Write};
use std::sync::atomic::Ordering;

use runlens::elastic::{self, ElasticError, Pulled};
use runlens::engine::job::Job;
use runlens::view::View;
use runlens::{Engine, Output, ReportError};
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::spawn_local;
use web_sys::{Blob, DedicatedWorkerGlobalScope, MessageEvent};

use super::blob::{BlobWriter, from_blobs, to_blob};
use super::rehearsal::rehearse;
use super::sources::{Opened, read_fully, read_piece, read_plain};
use super::transport::{Fetch, IS_CANCELLED};
use super::{BUILD, Pull, Reply, Request, memory, pack, unpack};

fn scope() -> DedicatedWorkerGlobalScope {
    js_sys::global().unchecked_into()
}

pub fn reply(reply: &Reply, blobs: &[Blob]) {
    scope().post_message(&pack(reply, blobs)).expect("bytes and blobs can be posted");
}

fn listen(mut answer: impl FnMut((Request, Vec<Blob>)) + 'static) {
    let listener = Closure::<dyn FnMut(MessageEvent)>::new(move |event: MessageEvent| answer(unpack(event.data())));
    scope().set_onmessage(Some(listener.into_js_value().unchecked_ref()));
}

pub fn serve_full_reader() {
    listen(|message| match message {
        (Request::Read { name, options }, files) => read_fully(&name, &files[0], &options),
        (Request::Greet(build), _) if build == BUILD => reply(&Reply::Started, &[]),
        _ => panic!("the page is of another build"),
    });
}

pub fn serve() {
    let (mut engine, mut opened) = (Engine::new(Vec::new()), Opened::default());
    listen(move |message| match message {
        (Request::Greet(_), _) => unreachable!("only the full reader is greeted"),
        (Request::Read { name, options }, files) => read_plain(&name, &files[0], &options),
        (Request::ReadPiece { name, cut, options }, mut files) => {
            spawn_local(read_piece(name, files.remove(0), cut, options))
        }
        (Request::Open { name, number, options }, files) => opened.open(&name, number, &files[0], &options),
        (Request::Assemble(sources), packed) => {
            engine = std::mem::take(&mut opened).assemble(sources, packed);
            reply(&Reply::Assembled { summary: engine.summary().clone(), memory: memory() }, &[]);
        }
        (Request::Prepare(fragment), _) => engine.prepare(&View::from_fragment(&fragment).unwrap_or_default()),
        (Request::Pull(wanted), _) => spawn_local(pull(*wanted)),
        (Request::HangUp, _) => IS_CANCELLED.store(true, Ordering::Relaxed),
        (Request::Rehearse, _) => {
            rehearse().expect("the made-up messages are sound");
            scope().close();
        }
        (Request::Ask(query), _) => reply(&Reply::Answer(engine.answer(&query)), &[]),
        (Request::Gather(order), _) => reply(&Reply::Gathered, to_blob(&engine.job(&order)).ok().as_slice()),
        (Request::Pack(options, kind), _) => write(|to| engine.pack_all(&options, kind, to)),
        (Request::Report(fragment, which), _) => write(|to| {
            let view = View::from_fragment(&fragment).unwrap_or_default();
            let (_, report, filter) = view.reports().swap_remove(which);
            to.write_all(runlens::present::table::BYTE_ORDER_MARK)?;
            engine.report(report, &filter, view.zone, Output::Csv, to).map(drop)
        }),
        (Request::Make(wanted), job) => {
            let job: Job = from_blobs(job).next().expect("the page sends the job along");
            reply(&Reply::Made(job.work_out(wanted)), &[]);
        }
    });
}

async fn pull(Pull { search, credentials, known, options }: Pull) {
    let on_progress = |done, total| reply(&Reply::Progress(done as f64, total as f64), &[]);
    let pulled = elastic::pull(
        &Fetch { search: &search, authorization: credentials.header(), on_progress },
        &search,
        known,
        &options,
    )
    .await;
    let packed = pulled.and_then(|Pulled { source, total }| {
        let packed = source
            .as_ref()
            .map(to_blob)
            .transpose()
            .map_err(|error| ElasticError::Unusable(format!("The browser has no room for it: {error}.")))?;
        Ok(((source.map(|source| source.info), total), packed))
    });
    match packed {
        Ok((pulled, packed)) => reply(&Reply::Pulled(Ok(pulled)), packed.as_slice()),
        Err(fault) => reply(&Reply::Pulled(Err(fault)), &[]),
    }
}

fn write(content: impl FnOnce(&mut dyn Write) -> Result<(), ReportError>) {
    let mut writer = BufWriter::with_capacity(1 << 20, BlobWriter::default());
    match content(&mut writer).and_then(|()| Ok(writer.flush().and_then(|()| writer.get_ref().finish())?)) {
        Ok(file) => reply(&Reply::Written(Ok(())), &[file]),
        Err(error) => reply(&Reply::Written(Err(error.to_string())), &[]),
    }
}
