//! A worker, as the page holds it.

use std::cell::RefCell;
use std::collections::VecDeque;
use std::rc::Rc;

use futures::channel::oneshot;
use gloo::events::EventListener;
use js_sys::{JsString, Object, Reflect};
use wasm_bindgen::prelude::*;
use web_sys::{Blob, MessageEvent, WorkerOptions, WorkerType};

use super::{BUILD, Reply, Request, pack, unpack};

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(thread_local_v2, js_namespace = ["import", "meta"], js_name = url)]
    static GLUE_URL: JsString;
}

/// The worker crashed, most likely for lack of memory, or could not start.
pub struct Stopped;

struct Call {
    on_progress: Box<dyn Fn((f64, f64))>,
    reply: oneshot::Sender<(Reply, Vec<Blob>)>,
}

/// Dropping it ends the worker, even in the middle of its work.
pub struct Worker {
    worker: web_sys::Worker,
    /// `None` once the worker has stopped.
    calls: Rc<RefCell<Option<VecDeque<Call>>>>,
    _listeners: [EventListener; 2],
}

thread_local! {
    static SPARE: RefCell<Vec<Worker>> = const { RefCell::new(Vec::new()) };
    static REHEARSING: RefCell<Option<Worker>> = const { RefCell::new(None) };
}

impl Worker {
    /// Has so many wait for [`Worker::start`], which then takes no time, and another rehearse until then.
    pub fn keep_spare(count: usize) {
        SPARE.set((0..count).filter_map(|_| Worker::new().ok()).collect());
        REHEARSING
            .set((count > 0).then(Worker::new).and_then(Result::ok).inspect(|worker| worker.tell(&Request::Rehearse)));
    }

    pub fn start() -> Result<Worker, Stopped> {
        REHEARSING.take();
        let spare = SPARE.with_borrow_mut(Vec::pop).filter(|spare| spare.calls.borrow().is_some());
        spare.map_or_else(Worker::new, Ok)
    }

    /// It stops if it cannot be fetched, or is of another build.
    pub async fn start_full_reader() -> Result<Worker, Stopped> {
        let [glue, module] = ["full-reader.js", "full-reader_bg.wasm"].map(|file| format!("./{file}?{BUILD}").into());
        let worker = Worker::running(&glue, &module)?;
        worker.call(&Request::Greet(BUILD.to_owned()), &[], drop).await.map(|_| worker)
    }

    fn new() -> Result<Worker, Stopped> {
        GLUE_URL.with(|glue| Worker::running(glue, &wasm_bindgen::module()))
    }

    /// The module is a compiled one, or its address.
    fn running(glue: &JsValue, module: &JsValue) -> Result<Worker, Stopped> {
        let options = WorkerOptions::new();
        options.set_type(WorkerType::Module);
        let worker = web_sys::Worker::new_with_options("worker.js", &options).map_err(|_| Stopped)?;
        let boot = Object::new();
        Reflect::set(&boot, &"glue".into(), glue)
            .and(Reflect::set(&boot, &"module".into(), module))
            .and_then(|_| worker.post_message(&boot))
            .map_err(|_| Stopped)?;

        let calls = Rc::new(RefCell::new(Some(VecDeque::<Call>::new())));
        let (answered, abandoned) = (calls.clone(), calls.clone());
        let on_message = EventListener::new(&worker, "message", move |event| {
            let mut calls = answered.borrow_mut();
            let Some(calls) = calls.as_mut() else { return };
            match unpack(event.unchecked_ref::<MessageEvent>().data()) {
                (Reply::Progress(done, total), _) => {
                    calls.front().into_iter().for_each(|call| (call.on_progress)((done, total)))
                }
                reply => drop(calls.pop_front().and_then(|call| call.reply.send(reply).ok())),
            }
        });
        let on_error = EventListener::new(&worker, "error", move |_| drop(abandoned.take()));
        Ok(Worker { worker, calls, _listeners: [on_message, on_error] })
    }

    /// For a request that has no reply.
    pub fn tell(&self, request: &Request) {
        let _ = self.worker.post_message(&pack(request, &[]));
    }

    pub async fn call(
        &self,
        request: &Request,
        blobs: &[Blob],
        on_progress: impl Fn((f64, f64)) + 'static,
    ) -> Result<(Reply, Vec<Blob>), Stopped> {
        let (reply, replied) = oneshot::channel();
        self.calls.borrow_mut().as_mut().ok_or(Stopped)?.push_back(Call { on_progress: Box::new(on_progress), reply });
        self.worker.post_message(&pack(request, blobs)).map_err(|_| Stopped)?;
        replied.await.map_err(|_| Stopped)
    }
}

impl Drop for Worker {
    fn drop(&mut self) {
        self.worker.terminate();
    }
}
