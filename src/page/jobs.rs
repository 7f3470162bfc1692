//! Long work. Each job has a worker of its own, so that Cancel can end it, and the engine stays free.

use std::sync::Arc;

use futures::future::{AbortHandle, abortable};
use leptos::prelude::*;
use leptos::task::spawn_local;
use runlens::analysis::error::QueryError;
use runlens::engine::job::{JobKind, JobRequest, JobResult, Product};

use crate::data::Data;
use worker::{Reply, Request, Worker};

/// The jobs of one view. They end with it.
#[derive(Clone, Copy)]
pub struct Jobs {
    data: Data,
    running: RwSignal<Vec<AbortHandle>>,
    cancelled: RwSignal<bool>,
    /// Counts the times that the user asked for cancelled work again.
    resumed: RwSignal<u32>,
}

/// The product of the latest job, or of an earlier one while that is under way.
#[derive(Clone, PartialEq)]
pub struct Followed<P: Product> {
    pub product: Memo<Option<Arc<P>>>,
    pub refusal: Memo<Option<QueryError>>,
}

impl Jobs {
    pub fn provide() -> Jobs {
        let jobs = Jobs {
            data: expect_context(),
            running: RwSignal::default(),
            cancelled: RwSignal::new(false),
            resumed: RwSignal::new(0),
        };
        provide_context(jobs);
        on_cleanup(move || jobs.running.try_get_untracked().iter().flatten().for_each(AbortHandle::abort));
        jobs
    }

    /// `then` gets `None` if the job was cancelled or overtaken.
    pub fn start<P: Product>(
        self,
        query: P::Query,
        then: impl FnOnce(Option<Result<P, QueryError>>) + 'static,
    ) -> AbortHandle {
        let (work, handle) = abortable(make(self.data, P::request(query), P::KIND));
        self.running.write().push(handle.clone());
        let own = handle.clone();
        spawn_local(async move {
            let made = work.await.ok();
            own.abort();
            // The view may be gone by now.
            if self.running.try_update(|running| running.retain(|job| !job.is_aborted())).is_some() {
                then(made.and_then(|made| made.map(P::from_result).transpose()));
            }
        });
        handle
    }

    pub fn follow<P: Product>(self, query: impl Fn() -> Option<P::Query> + Send + Sync + 'static) -> Followed<P> {
        let (query, result) = (Memo::new(move |_| query()), RwSignal::new(None));
        Effect::new(move || {
            self.resumed.track();
            let Some(query) = query.get() else { return result.set(None) };
            self.cancelled.set(false);
            let job = self.start(query, move |made: Option<Result<P, _>>| {
                // What was made for other settings must not stay beside these.
                if made.is_some() || self.cancelled.get_untracked() {
                    result.try_set(made.map(|made| made.map(Arc::new)));
                }
            });
            on_cleanup(move || job.abort());
        });
        Followed { product: Memo::new(move |_| result.get()?.ok()), refusal: Memo::new(move |_| result.get()?.err()) }
    }

    pub fn is_busy(self) -> bool {
        !self.running.read().is_empty()
    }
}

async fn make(data: Data, order: JobRequest, wanted: JobKind) -> Result<JobResult, QueryError> {
    let work = async {
        let (helper, engine) = (Worker::start().ok()?, data.engine()?);
        let (_, job) =
            engine.call(&Request::Gather(order), &[], drop).await.inspect_err(|_| data.crashed.set(true)).ok()?;
        match helper.call(&Request::Make(wanted), job.get(..1)?, drop).await.ok()? {
            (Reply::Made(made), _) => Some(made),
            _ => None,
        }
    };
    let stopped =
        "The work stopped. The browser may have run out of memory: choose fewer tasks, or use the command line.";
    work.await.unwrap_or_else(|| Err(QueryError(stopped.to_owned())))
}

#[component]
pub fn JobStatus() -> impl IntoView {
    let jobs = expect_context::<Jobs>();
    let cancel = move |_| {
        jobs.cancelled.set(true);
        jobs.running.read().iter().for_each(AbortHandle::abort);
        jobs.data.shown.set(true);
    };
    view! {
        <Show when=move || jobs.is_busy()>
            <div class="notice working"><p role="status">"Working it out…"</p><button on:click=cancel>"Cancel"</button></div>
        </Show>
        <Show when=move || jobs.cancelled.get()>
            <div class="notice" role="status">
                <p>"The work was cancelled."</p>
                <button on:click=move |_| *jobs.resumed.write() += 1>"Start it again"</button>
            </div>
        </Show>
    }
}
