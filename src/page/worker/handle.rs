//! A worker, as the page holds it.

use std::cell::{Cell, RefCell};
use std::collections::VecDeque;
use std::rc::Rc;

use futures::channel::oneshot;
use gloo::events::EventListener;
use js_sys::{JsString, Object, Reflect};
use runlens::Language;
use runlens::words::fetched;
use wasm_bindgen::prelude::*;
use web_sys::{Blob, MessageEvent, WorkerOptions, WorkerType};

use super::{BUILD, Reply, Request, WorkerProgress, decode, encode};

#[wasm_bindgen]
extern "C" {
    /// The address of the script that wasm-bindgen wrote for this module.
    #[wasm_bindgen(thread_local_v2, js_namespace = ["import", "meta"], js_name = url)]
    static GLUE_URL: JsString;
}

/// The worker crashed, most likely for lack of memory, or could not start.
pub struct WorkerError;

/// A request that waits for its reply.
struct Call {
    on_progress: Box<dyn Fn(WorkerProgress)>,
    reply: oneshot::Sender<(Reply, Vec<Blob>)>,
}

/// The calls that wait, the oldest first. It is `None` once the worker has stopped.
type Calls = RefCell<Option<VecDeque<Call>>>;

/// Dropping it ends the worker, even in the middle of its work.
pub struct Worker {
    worker: web_sys::Worker,
    calls: Rc<Calls>,
    /// The language that it was last told to speak.
    language: Cell<Language>,
    _on_message: EventListener,
    _on_error: EventListener,
}

thread_local! {
    /// Workers that were started ahead of need.
    static SPARE: RefCell<Vec<Worker>> = const { RefCell::new(Vec::new()) };
    static REHEARSING: RefCell<Option<Worker>> = const { RefCell::new(None) };
}

impl Worker {
    /// Starts `count` workers ahead, so that [`Worker::start`] takes no time. One more rehearses a load until then.
    /// A count of 0 ends them all.
    pub fn keep_spare(count: usize) {
        SPARE.set((0..count).filter_map(|_| Worker::new().ok()).collect());
        let rehearsing = if count > 0 { Worker::new().ok() } else { None };
        if let Some(worker) = &rehearsing {
            worker.tell(&Request::Rehearse);
        }
        REHEARSING.set(rehearsing);
    }

    pub fn start() -> Result<Worker, WorkerError> {
        // The real work needs the rehearsal's core.
        REHEARSING.take();
        match SPARE.with_borrow_mut(Vec::pop) {
            Some(spare) if spare.is_running() => Ok(spare),
            _ => Worker::new(),
        }
    }

    /// It fails if the full reader cannot be fetched, or is of another build.
    pub async fn start_full_reader() -> Result<Worker, WorkerError> {
        let address_of = |file: &str| JsValue::from(format!("./{file}?{BUILD}"));
        let worker = Worker::spawn(&address_of("full-reader.js"), &address_of("full-reader_bg.wasm"))?;
        worker.call(&Request::CheckBuild(BUILD.to_owned()), &[], drop).await?;
        Ok(worker)
    }

    /// A worker that runs the page's own module, which is compiled already.
    fn new() -> Result<Worker, WorkerError> {
        GLUE_URL.with(|glue| Worker::spawn(glue, &wasm_bindgen::module()))
    }

    /// `glue` is the address of a module's script. `module` is the compiled module, or its address.
    fn spawn(glue: &JsValue, module: &JsValue) -> Result<Worker, WorkerError> {
        let worker = boot(glue, module).map_err(|_| WorkerError)?;
        let calls = Rc::new(RefCell::new(Some(VecDeque::new())));
        let on_message = EventListener::new(&worker, "message", {
            let calls = calls.clone();
            move |event| receive(&calls, event.unchecked_ref())
        });
        let on_error = EventListener::new(&worker, "error", {
            let calls = calls.clone();
            // Dropping the calls makes each of them fail.
            move |_| drop(calls.take())
        });
        Ok(Worker { worker, calls, language: Cell::default(), _on_message: on_message, _on_error: on_error })
    }

    fn is_running(&self) -> bool {
        self.calls.borrow().is_some()
    }

    /// Sends a request that has no reply.
    pub fn tell(&self, request: &Request) {
        let _ = self.post(request, &[]);
    }

    /// Sends a request with its blobs, and waits for the reply with its blobs.
    pub async fn call(
        &self,
        request: &Request,
        blobs: &[Blob],
        on_progress: impl Fn(WorkerProgress) + 'static,
    ) -> Result<(Reply, Vec<Blob>), WorkerError> {
        let (sender, receiver) = oneshot::channel();
        let call = Call { on_progress: Box::new(on_progress), reply: sender };
        self.calls.borrow_mut().as_mut().ok_or(WorkerError)?.push_back(call);
        self.post(request, blobs).map_err(|_| WorkerError)?;
        receiver.await.map_err(|_| WorkerError)
    }

    /// A worker is told the page's language before the first request that it must serve in that language.
    fn post(&self, request: &Request, blobs: &[Blob]) -> Result<(), JsValue> {
        let language = Language::current();
        if self.language.replace(language) != language {
            self.worker.post_message(&encode(&Request::Speak(language, fetched::chinese().map(str::to_owned)), &[]))?;
        }
        self.worker.post_message(&encode(request, blobs))
    }
}

impl Drop for Worker {
    fn drop(&mut self) {
        self.worker.terminate();
    }
}

/// Starts `worker.js`, and tells it which module to run.
fn boot(glue: &JsValue, module: &JsValue) -> Result<web_sys::Worker, JsValue> {
    let options = WorkerOptions::new();
    options.set_type(WorkerType::Module);
    let worker = web_sys::Worker::new_with_options("worker.js", &options)?;
    let message = Object::new();
    Reflect::set(&message, &"glue".into(), glue)?;
    Reflect::set(&message, &"module".into(), module)?;
    worker.post_message(&message)?;
    Ok(worker)
}

/// Hands a worker's message to the oldest call.
fn receive(calls: &Calls, event: &MessageEvent) {
    let mut calls = calls.borrow_mut();
    let Some(calls) = calls.as_mut() else { return };
    let (reply, blobs) = decode(event.data());
    if let Reply::Progress(progress) = reply {
        if let Some(call) = calls.front() {
            (call.on_progress)(progress);
        }
    } else if let Some(call) = calls.pop_front() {
        // The caller may have stopped waiting.
        let _ = call.reply.send((reply, blobs));
    }
}
