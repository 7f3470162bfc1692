//! Runs a load, and holds its step 3: a new engine puts the parts together, and takes the old one's place.

use std::rc::Rc;
use std::sync::Arc;

use futures::future::{AbortHandle, abortable};
use leptos::prelude::*;
use leptos::task::spawn_local;
use runlens::analysis::summary::Summary;
use runlens::read::advice_for_too_much;
use runlens::support::limits;
use runlens::view::View;
use runlens::words::text;
use web_sys::Blob;

use super::clock::SourceClock;
use super::follow::Contact;
use super::input::{all_parts, is_only_a_link};
use super::{Data, Input, Progress, RefusedFile, Saving, cluster};
use worker::{Reply, Request, Worker, WorkerError};

/// A load that is under way.
pub(super) struct Load {
    /// Aborting drops the load's workers, which ends them.
    abort: AbortHandle,
    /// The inputs that it started with.
    inputs: Vec<Input>,
    pub kind: LoadKind,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum LoadKind {
    /// The data set changes. The user sees the progress, and then a new view.
    Change,
    /// Follow has found new messages or a changed file. The load is silent, and the view stays.
    Update,
}

/// An engine that holds the new data, and is not yet in use.
struct Assembled {
    engine: Worker,
    summary: Summary,
    /// The bytes of its wasm memory.
    memory: f64,
}

impl Data {
    /// Ends the load that is under way. What is loaded stays.
    pub fn cancel(self) {
        self.end_load();
        self.put_clock_back();
    }

    pub(super) fn is_loading(self) -> bool {
        self.load.read_value().is_some()
    }

    /// The inputs of the load that is under way, or else those that are loaded.
    pub(super) fn wanted_inputs(self) -> Vec<Input> {
        match &*self.load.read_value() {
            Some(load) => load.inputs.clone(),
            None => self.inputs.get_untracked(),
        }
    }

    /// No other load may be under way.
    pub(super) fn start_load(self, inputs: Vec<Input>, kind: LoadKind) {
        let (work, abort) = abortable(self.run_load(inputs.clone(), kind));
        self.load.set_value(Some(Load { abort, inputs, kind }));
        let clock = self.address.view.with_untracked(SourceClock::of);
        spawn_local(async move {
            // Whoever aborts a load also tidies up after it.
            let Ok(result) = work.await else { return };
            self.crashed.set(result.is_err());
            match result {
                Ok(()) => {
                    self.loaded_clock.set_value(clock);
                    self.end_load();
                }
                Err(WorkerError) => self.cancel(),
            }
        });
    }

    /// Aborts the load if it is still running, and takes its progress off the page.
    pub(super) fn end_load(self) {
        if let Some(load) = self.load.write_value().take() {
            load.abort.abort();
        }
        self.progress.set(None);
    }

    async fn run_load(self, mut inputs: Vec<Input>, kind: LoadKind) -> Result<(), WorkerError> {
        let engine = Worker::start()?;
        let reads_hosted = inputs.iter().any(|input| !input.is_read() && input.address().is_some());
        let cost = self.read_inputs(&mut inputs, kind, &engine).await?;
        // A followed file may be gone or half written for a while, and the data stays meanwhile.
        if kind == LoadKind::Update && inputs.iter().any(|input| input.parts().is_empty()) {
            return Ok(());
        }
        if reads_hosted {
            self.host_contact.set(Contact::just_now());
        }

        let is_link = is_only_a_link(&inputs);
        inputs.retain(|input| !input.parts().is_empty());
        cluster::keep_latest_connection(&mut inputs);
        let is_refused_link = is_link && inputs.is_empty();
        if is_refused_link || !self.needs_new_engine(&inputs) {
            return Ok(());
        }
        if blobs_of(&inputs).iter().map(Blob::size).sum::<f64>() > limits::PACKED_BYTES {
            let refused = RefusedFile::new(text!(load_name_of_all_data), advice_for_too_much());
            let mut refusals = self.refusals.write();
            // Follow tries again and again.
            refusals.retain(|known| known.refusal != refused.refusal);
            refusals.push(refused);
            return Ok(());
        }

        if kind == LoadKind::Change {
            let assembling = Progress::new(text!(load_assembling));
            let bytes = cost.file_bytes;
            self.report(if bytes > 0.0 { assembling.with_bytes(bytes, bytes) } else { assembling });
        }
        let Assembled { engine, summary, memory } = assemble(engine, &inputs).await?;

        self.memory.set(worker::memory() + cost.memory + memory);
        self.swap_engine(engine, kind);
        self.adopt_packed_view(&summary, is_link);
        self.prepare(self.address.view.read_untracked().page);
        self.summary.set((!inputs.is_empty()).then(|| Arc::new(summary)));
        self.inputs.set(inputs);
        Ok(())
    }

    /// Whether these inputs hold other parts than the engine does, or the engine has crashed with them.
    fn needs_new_engine(self, inputs: &[Input]) -> bool {
        let has_changed = blobs_of(inputs) != blobs_of(&self.inputs.read_untracked());
        has_changed || (self.crashed.get_untracked() && !inputs.is_empty())
    }

    /// Ends the old engine, and tells the view that its answers are out of date.
    fn swap_engine(self, engine: Worker, kind: LoadKind) {
        self.engine.set_value(Some(Rc::new(engine)));
        match kind {
            LoadKind::Update => *self.updates.write() += 1,
            LoadKind::Change => {
                self.shown.set(false);
                *self.edition.write() += 1;
            }
        }
        self.saving.set(Saving::Nothing);
    }

    /// Shows the view that was packed with the data, if a link was just opened or the user has no view of their own.
    fn adopt_packed_view(self, summary: &Summary, is_link: bool) {
        let is_untouched =
            self.summary.read_untracked().is_none() && *self.address.view.read_untracked() == View::default();
        // The link's data is taken, so that its view is adopted only once.
        let is_opened_link = is_link && self.address.link_data.try_update_untracked(Option::take).flatten().is_some();
        if let Some(snapshot) = summary.snapshot()
            && !snapshot.view.is_empty()
            && (is_opened_link || is_untouched)
        {
            self.address.adopt(View::from_fragment(&snapshot.view).unwrap_or_default());
        }
    }
}

async fn assemble(engine: Worker, inputs: &[Input]) -> Result<Assembled, WorkerError> {
    let sources = all_parts(inputs).map(|part| (part.info.clone(), part.packing)).collect();
    let (reply, _) = engine.call(&Request::Assemble(sources), &blobs_of(inputs), drop).await?;
    let Reply::Assembled { summary, memory } = reply else { return Err(WorkerError) };
    Ok(Assembled { engine, summary, memory })
}

fn blobs_of(inputs: &[Input]) -> Vec<Blob> {
    all_parts(inputs).flat_map(|part| part.blobs.iter().cloned()).collect()
}
