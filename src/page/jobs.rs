//! Long work. Each job has a worker of its own, so that Cancel can end it, and the engine stays free.

use std::sync::Arc;

use futures::future::{AbortHandle, abortable};
use leptos::prelude::*;
use leptos::task::spawn_local;
use runlens::analysis::error::QueryError;
use runlens::engine::job::{JobKind, JobResult, Product};
use runlens::model::Time;
use runlens::words::text;

use crate::address::Address;
use crate::data::Data;
use crate::reactive::{Show, effect, memo};
use worker::{Reply, Request, Worker, WorkerProgress};

/// The jobs of one view. They end with it.
#[derive(Clone, Copy)]
pub struct Jobs {
    data: Data,
    /// The moment that the user has chosen. A job is too long to start again whenever the clock moves on.
    now: Memo<Option<Time>>,
    running: RwSignal<Vec<AbortHandle>>,
    is_cancelled: RwSignal<bool>,
    /// How far the latest job that counts its steps has come.
    progress: RwSignal<Option<WorkerProgress>>,
    /// Counts the times that the user has asked for cancelled work to start again.
    restarts: RwSignal<u32>,
}

/// The result of the latest job, or of an earlier one while that is under way.
#[derive(Clone, PartialEq)]
pub struct Followed<P: Product> {
    pub product: Memo<Option<Arc<P>>>,
    pub refusal: Memo<Option<QueryError>>,
}

impl Jobs {
    /// Creates the jobs of the calling view, and provides them as context.
    pub fn provide() -> Jobs {
        let jobs = Jobs {
            data: expect_context(),
            now: expect_context::<Address>().part(|view| view.now),
            running: RwSignal::default(),
            is_cancelled: RwSignal::new(false),
            progress: RwSignal::new(None),
            restarts: RwSignal::new(0),
        };
        provide_context(jobs);
        on_cleanup(move || jobs.abort_all());
        jobs
    }

    /// Runs one job. `on_end` gets `None` if it was aborted, and is not called if the view is gone.
    pub fn start<P: Product>(
        self,
        query: P::Query,
        on_end: impl FnOnce(Option<Result<P, QueryError>>) + 'static,
    ) -> AbortHandle {
        let (work, handle) =
            abortable(run(self, Request::Gather(P::request(query), self.now.get_untracked()), P::KIND));
        self.running.write().push(handle.clone());
        let own_handle = handle.clone();
        spawn_local(async move {
            let result = work.await.ok();
            // Handles cannot be compared, so a finished job is marked as aborted in order to find it in the list.
            own_handle.abort();
            self.progress.try_set(None);
            let is_view_there = self.running.try_update(|running| running.retain(|job| !job.is_aborted())).is_some();
            if is_view_there {
                on_end(result.and_then(|result| result.map(P::from_result).transpose()));
            }
        });
        handle
    }

    /// Runs a job whenever the query changes, and aborts the one before.
    pub fn follow<P: Product>(self, query: impl Fn() -> Option<P::Query> + Send + Sync + 'static) -> Followed<P> {
        let query = memo(query);
        let latest = RwSignal::new(None);
        effect(move || {
            self.restarts.track();
            self.now.track();
            let Some(query) = query.get() else { return latest.set(None) };
            self.is_cancelled.set(false);
            let job = self.start(query, move |result: Option<Result<P, _>>| {
                // An overtaken job leaves the old result until the next is ready. After Cancel none will come, and
                // the result for other settings must not stay beside these.
                if result.is_some() || self.is_cancelled.get_untracked() {
                    latest.try_set(result.map(|result| result.map(Arc::new)));
                }
            });
            on_cleanup(move || job.abort());
        });
        Followed { product: memo(move || latest.get()?.ok()), refusal: memo(move || latest.get()?.err()) }
    }

    pub fn is_busy(self) -> bool {
        !self.running.read().is_empty()
    }

    fn abort_all(self) {
        for job in self.running.try_get_untracked().unwrap_or_default() {
            job.abort();
        }
    }
}

async fn run(jobs: Jobs, request: Request, kind: JobKind) -> Result<JobResult, QueryError> {
    gather_and_work_out(jobs, request, kind).await.unwrap_or_else(|| Err(QueryError::new(text!(job_stopped))))
}

/// Returns `None` if a worker stopped.
async fn gather_and_work_out(jobs: Jobs, request: Request, kind: JobKind) -> Option<Result<JobResult, QueryError>> {
    let data = jobs.data;
    // This worker starts up while the engine gathers.
    let worker = Worker::start().ok()?;
    let engine = data.engine()?;
    let Ok((_, job)) = engine.call(&request, &[], drop).await else {
        data.crashed.set(true);
        return None;
    };
    if job.is_empty() {
        return None;
    }
    let show_progress = move |progress| _ = jobs.progress.try_set(Some(progress));
    match worker.call(&Request::WorkOut(kind), &job, show_progress).await.ok()? {
        (Reply::WorkedOut(result), _) => Some(result),
        _ => None,
    }
}

/// Says that the view's jobs are running or were cancelled, with a button to change that.
#[component]
pub fn JobStatus() -> impl IntoView {
    let jobs = expect_context::<Jobs>();
    let cancel = move |_| {
        jobs.is_cancelled.set(true);
        jobs.abort_all();
        // No chart will come, so the page is as ready as it gets.
        jobs.data.shown.set(true);
    };
    let status = move || match jobs.progress.get().filter(|progress| progress.done < progress.total) {
        Some(WorkerProgress { done, total }) => text!(job_progress, step = done as u64 + 1, most = total as u64),
        None => text!(job_running).to_owned(),
    };
    view! {
        <Show when=move || jobs.is_busy()>
            <div class="notice working">
                <p role="status">{status}</p>
                <button on:click=cancel>{text!(shell_cancel)}</button>
            </div>
        </Show>
        <Show when=move || jobs.is_cancelled.get()>
            <div class="notice" role="status">
                <p>{text!(job_cancelled)}</p>
                <button on:click=move |_| *jobs.restarts.write() += 1>{text!(job_restart)}</button>
            </div>
        </Show>
    }
}
