//! Runs a load, and holds its step 3: a new engine puts the parts together, and takes the old one's place.

use std::rc::Rc;
use std::sync::Arc;

use futures::future::{AbortHandle, abortable};
use leptos::prelude::*;
use leptos::task::spawn_local;
use runlens::analysis::summary::Summary;
use runlens::read::advice_for_too_much;
use runlens::sources::{Clock, Failure, LoadError};
use runlens::support::limits;
use runlens::view::View;
use runlens::words::text;
use web_sys::Blob;

use super::clock::set_clock;
use super::input::SourceList;
use super::read::BrowserHost;
use super::saved::state_of;
use super::{Data, Progress, Saving};
use worker::{Reply, Request, Worker, WorkerError};

/// A load that is under way.
pub(super) struct Load {
    /// Aborting drops the load's workers, which ends them.
    abort: AbortHandle,
    /// The list that it started with.
    list: SourceList,
    pub kind: LoadKind,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum LoadKind {
    /// The data set changes. The user sees the progress, and then a new view.
    Change,
    /// Follow has found new messages or a changed file. The load is silent, and the view stays.
    Update,
}

/// All that a load has made. None of it is in use yet.
struct Loaded {
    list: SourceList,
    failures: Vec<Failure>,
    /// It is `None` if the data is the same as before.
    assembled: Option<Assembled>,
}

struct Assembled {
    engine: Worker,
    summary: Summary,
    /// The bytes of wasm memory that it and the readers came to use.
    memory: f64,
}

impl Data {
    /// Ends the load that is under way. What is loaded stays.
    pub fn cancel(self) {
        self.end_load();
        self.put_clock_back();
        self.end_visit_that_never_began();
    }

    pub(super) fn is_loading(self) -> bool {
        self.load.read_value().is_some()
    }

    /// The list of the load that is under way, or else the one that is loaded.
    pub(super) fn wanted_sources(self) -> SourceList {
        match &*self.load.read_value() {
            Some(load) => load.list.clone(),
            None => self.sources.get_untracked(),
        }
    }

    /// No other load may be under way.
    pub(super) fn start_load(self, list: SourceList, kind: LoadKind) {
        let (work, abort) = abortable(self.run_load(list.clone(), kind));
        self.load.set_value(Some(Load { abort, list, kind }));
        spawn_local(async move {
            // Whoever aborts a load also tidies up after it.
            let Ok(result) = work.await else { return };
            match result {
                Ok(loaded) => return self.put_in_use(loaded, kind),
                // A followed file may be gone or half written for a while, and the data stays meanwhile.
                Err(LoadError::Failed(failure)) if kind == LoadKind::Update => {
                    self.host_contact.write().error = Some(failure.refusal.to_string());
                }
                Err(LoadError::Failed(failure)) => self.failures.set(vec![*failure]),
                Err(LoadError::Host(WorkerError)) => self.crashed.set(true),
            }
            self.cancel();
        });
    }

    /// Aborts the load if it is still running, and takes its progress off the page.
    pub(super) fn end_load(self) {
        if let Some(load) = self.load.write_value().take() {
            load.abort.abort();
        }
        self.progress.set(None);
    }

    async fn run_load(self, mut list: SourceList, kind: LoadKind) -> Result<Loaded, LoadError<WorkerError>> {
        let engine = Worker::start().map_err(LoadError::Host)?;
        let mut host = BrowserHost::new(self, kind, &engine, &list);
        let failures = list.load(&mut host, &self.column_choices.get_value()).await?;
        host.note_contact();
        let bytes = host.bytes_total;
        let memory_of_readers = host.readers.memory();
        drop(host);
        if !self.needs_new_engine(&list) {
            return Ok(Loaded { list, failures, assembled: None });
        }

        let blobs = Vec::from_iter(list.loaded().flat_map(|(_, part)| part.blobs.iter().cloned()));
        if blobs.iter().map(Blob::size).sum::<f64>() > limits::PACKED_BYTES || list.attempts() > limits::ATTEMPTS {
            let failure = Failure::new(text!(load_name_of_all_data), advice_for_too_much());
            return Err(LoadError::Failed(Box::new(failure)));
        }
        let assembling = Progress::new(text!(load_assembling));
        self.report(if bytes > 0.0 { assembling.with_bytes(bytes, bytes) } else { assembling });
        let request = Request::Assemble(list.loaded().map(|(info, part)| (info.clone(), part.packing)).collect());
        let Ok((Reply::Assembled { summary, memory }, _)) = engine.call(&request, &blobs, drop).await else {
            return Err(LoadError::Host(WorkerError));
        };
        let assembled = Assembled { engine, summary, memory: memory + memory_of_readers };
        Ok(Loaded { list, failures, assembled: Some(assembled) })
    }

    /// Whether this list holds other parts than the engine does, or the engine has crashed with them.
    pub(super) fn needs_new_engine(self, list: &SourceList) -> bool {
        let loaded = self.sources.read_untracked();
        let has_changed = list.loaded().map(|(_, part)| part).ne(loaded.loaded().map(|(_, part)| part));
        has_changed || (self.crashed.get_untracked() && list.loaded().next().is_some())
    }

    fn put_in_use(self, Loaded { list, failures, assembled }: Loaded, kind: LoadKind) {
        self.crashed.set(false);
        if let Some(Assembled { engine, summary, memory }) = assembled {
            self.memory.set(worker::memory() + memory);
            self.swap_engine(engine, kind);
            self.adopt_packed_view(&summary, &list);
            if failures.is_empty() {
                self.filter_like_search(&list);
            }
            self.prepare(self.address.view.read_untracked().page);
            self.summary.set((!summary.sources.is_empty()).then(|| Arc::new(summary)));
        }
        if !failures.is_empty() {
            self.failures.set(failures);
        }
        self.end_load();
        self.keep_list(list);
    }

    /// Makes it the loaded list. The engine must hold its parts.
    pub(super) fn keep_list(self, list: SourceList) {
        if self.sources.with_untracked(state_of) != state_of(&list) {
            self.saving.set(Saving::Nothing);
        }
        self.sources.set(list);
        self.follow_clock();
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
    }

    /// Shows the view that was packed with the data, if a link was just opened or the user has no view of their own.
    fn adopt_packed_view(self, summary: &Summary, list: &SourceList) {
        // Zones outlast Clear, and choose no view.
        let mut chosen = View { zone: Default::default(), ..self.address.view.get_untracked() };
        set_clock(&mut chosen, Clock::default());
        let is_untouched = self.summary.read_untracked().is_none() && !self.keeps_view() && chosen == View::default();
        // The link's data is taken, so that its view is adopted only once.
        let is_opened_link =
            list.is_only_a_link() && self.address.link_data.try_update_untracked(Option::take).flatten().is_some();
        if let Some(snapshot) = summary.snapshot()
            && !snapshot.view.is_empty()
            && (is_opened_link || is_untouched)
        {
            let packed = View::from_fragment(&snapshot.view).unwrap_or_default();
            // An address that holds or names the data leads to this view as it is.
            if is_opened_link || list.inputs().iter().all(|input| input.kind.is_hosted()) {
                self.address.adopt(packed);
            } else {
                self.address.go(|view| *view = packed);
            }
        }
    }
}
