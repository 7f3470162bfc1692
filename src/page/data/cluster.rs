//! Data from a cluster: the first read, the messages of what is opened in a summary, and Follow.

use std::rc::Rc;

use futures::channel::oneshot;
use gloo::timers::future::TimeoutFuture;
use leptos::prelude::*;
use leptos::task::spawn_local;
use runlens::elastic::{Credentials, Depth, ElasticError, Search};
use runlens::model::{Format, Span, Time};
use runlens::support::text::printable;
use runlens::view::Page;

use super::{Data, Input, Origin, Part};
use worker::{Pull, Reply, Request, Stopped, Worker};

const POLL_MS: u32 = 10_000;
/// Messages come late and out of order, so Follow reads from this long before the latest.
const OVERLAP: Span = Span::HOUR;
/// Once it has read this many, it keeps them and begins anew, so that a poll stays small.
const MAX_POLLED: u64 = 50_000;

/// It lives only in this tab's memory.
#[derive(Clone, PartialEq)]
pub struct Connection {
    pub search: Search,
    pub credentials: Credentials,
}

/// How Follow fares.
#[derive(Clone, Default, PartialEq)]
pub struct Heard {
    pub last: Option<Time>,
    pub fault: Option<String>,
}

fn now() -> Time {
    Time::from_nanos(js_sys::Date::now() as i64 * 1_000_000).unwrap_or(Time::ZERO)
}

/// A worker that is simply ended could not release what it holds on the cluster.
struct HangUpOnDrop(Rc<Worker>);

impl Drop for HangUpOnDrop {
    fn drop(&mut self) {
        self.0.tell(&Request::HangUp);
    }
}

impl Connection {
    /// The part, unless there is none or `known` still holds, and the number of messages.
    async fn pull(
        &self,
        known: Option<u64>,
        options: runlens::ReadOptions,
        on_progress: impl Fn((f64, f64)) + 'static,
    ) -> Result<Result<(Option<Part>, u64), ElasticError>, Stopped> {
        let (worker, (done, reply)) = (Rc::new(Worker::start()?), oneshot::channel());
        let request = Request::Pull(Box::new(Pull {
            search: self.search.clone(),
            credentials: self.credentials.clone(),
            known,
            options,
        }));
        let waiting = Rc::new(HangUpOnDrop(worker.clone()));
        let is_awaited = Rc::downgrade(&waiting);
        let on_progress = move |progress| is_awaited.upgrade().into_iter().for_each(|_| on_progress(progress));
        spawn_local(async move { drop(done.send(worker.call(&request, &[], on_progress).await)) });
        match reply.await.map_err(|_| Stopped)?? {
            (Reply::Pulled(pulled), packed) => {
                Ok(pulled.map(|(info, total)| (info.map(|info| Part::of_pieces(info, packed)), total)))
            }
            _ => Err(Stopped),
        }
    }

    fn explain(&self, fault: &ElasticError) -> String {
        let origin = location().origin().unwrap_or_default();
        match fault {
            ElasticError::Unreachable(_)
                if origin.starts_with("https:") && self.search.address.starts_with("http:") =>
            {
                format!(
                    "{fault} A page on https may not ask a cluster on http. Give the cluster https (xpack.security.http.ssl.enabled: true, or in OpenSearch \
                 plugins.security.ssl.http.enabled: true), or use “runlens pack --cluster”. It must also allow this site, {origin}, in http.cors.allow-origin."
                )
            }
            ElasticError::Unreachable(_) => format!(
                "{fault} If the cluster is up and its certificate is trusted, it must allow this site. Put these in elasticsearch.yml or opensearch.yml, and restart it:\n\
                 http.cors.enabled: true\nhttp.cors.allow-origin: \"{origin}\"\nhttp.cors.allow-headers: Authorization, Content-Type"
            ),
            _ => fault.to_string(),
        }
    }

    fn input(&self, search: Search) -> Input {
        Input::new(search.name(), Origin::Cluster(Connection { search, credentials: self.credentials.clone() }))
    }
}

impl Input {
    fn connection(&self) -> Option<&Connection> {
        if let Origin::Cluster(connection) = &self.origin { Some(connection) } else { None }
    }
}

/// Of the inputs from clusters, keeps the user's latest connection and what was fetched for it.
pub(super) fn keep_latest_connection(inputs: &mut Vec<Input>) {
    let latest = inputs.iter().rfind(|input| input.is_connection).cloned();
    let has_changed = inputs.iter().filter(|input| input.is_connection).count() != 1;
    inputs.retain(|input| {
        input.connection().is_none()
            || !has_changed
            || latest.as_ref().is_some_and(|latest| latest.parts == input.parts)
    });
}

impl Data {
    /// It takes the place of an earlier one, once it has been read.
    pub fn connect(self, connection: Connection) {
        self.change(|inputs| {
            inputs.retain(|input| input.connection().is_none() || input.parts.is_some());
            inputs.push(Input { is_connection: true, ..connection.input(connection.search.clone()) });
        });
    }

    /// The one that the user made.
    pub fn connection(self) -> Option<Connection> {
        self.inputs
            .with(|inputs| inputs.iter().filter(|input| input.is_connection).find_map(Input::connection).cloned())
    }

    /// What was read, or else why nothing was.
    pub(super) async fn pull(
        self,
        connection: &Connection,
        options: runlens::ReadOptions,
    ) -> Result<Result<Part, String>, Stopped> {
        let doing = format!("Reading {}", connection.search.name());
        self.report(doing.clone(), None);
        let on_progress = move |amounts| {
            self.progress.set(Some(super::Progress { doing: doing.clone(), amounts: Some(amounts), in_bytes: false }))
        };
        let pulled = connection.pull(None, options, on_progress).await?;
        let part = pulled
            .and_then(|(part, _)| part.ok_or(ElasticError::Empty(printable(&connection.search.index).into_owned())));
        Ok(part
            .inspect(|_| self.heard.set(Heard { last: Some(now()), fault: None }))
            .map_err(|fault| connection.explain(&fault)))
    }

    /// Of a summary, fetches the messages of the day or the task that is open.
    pub(super) fn fill_in_summaries(self) {
        let wanted = Memo::new(move |_| {
            let (summary, Connection { search, .. }, view) =
                (self.summary.get()?, self.connection()?, self.address.view.read());
            let search = Search { depth: Depth::Messages, ..search };
            match view.page {
                _ if !summary.has(Format::Summary) => None,
                Page::Timeline => {
                    let day = view.shown_cycle(summary.first_and_last_cycle?.1)?;
                    Some(Search { from: Some(day), to: Some(day.plus(1)), ..search })
                }
                Page::Task => Some(Search { task: view.task.as_ref()?.path.clone(), ..search }),
                _ => None,
            }
        });
        Effect::new(move || {
            let Some((search, connection)) = wanted.get().zip(untrack(|| self.connection())) else { return };
            let input = connection.input(search);
            if self.wanted_inputs().iter().all(|other| other.origin != input.origin) {
                self.add(vec![input]);
            }
        });
    }

    pub(super) fn follow_cluster(self) {
        let connection = Memo::new(move |_| self.connection().filter(|_| self.address.view.read().follows));
        Effect::new(move || {
            let Some(connection) = connection.get() else { return };
            let (polling, handle) = futures::future::abortable(self.poll(connection));
            on_cleanup(move || handle.abort());
            spawn_local(async move { polling.await.unwrap_or_default() });
        });
    }

    async fn poll(self, connection: Connection) {
        loop {
            // A message with a wrong clock must not move the window into the future.
            let latest =
                || self.summary.get_untracked().and_then(|summary| summary.log_end).map_or(now(), |end| end.min(now()));
            let began = latest();
            let search =
                Search { since: Some(began - OVERLAP), to: None, depth: Depth::Fitting, ..connection.search.clone() };
            let (tail, mut known) = (Connection { search, ..connection.clone() }, None);
            while known < Some(MAX_POLLED) || latest() - began < OVERLAP {
                if self.loading.read_value().is_none() {
                    match tail.pull(known, Default::default(), drop).await.unwrap_or(Err(ElasticError::Cancelled)) {
                        Ok((part, total)) => {
                            self.heard.set(Heard { last: Some(now()), fault: None });
                            if part.is_none_or(|part| {
                                self.renew(Input { parts: Some(vec![part]), ..tail.input(tail.search.clone()) })
                            }) {
                                known = Some(total);
                            }
                        }
                        Err(fault) => self.heard.write().fault = Some(fault.to_string()),
                    }
                }
                TimeoutFuture::new(POLL_MS).await;
            }
        }
    }

    /// Says whether it could: the user's own load comes first.
    fn renew(self, tail: Input) -> bool {
        let is_free = self.loading.read_value().is_none() && !untrack(|| self.is_visiting());
        if is_free {
            let mut inputs = self.inputs.get_untracked();
            inputs.retain(|input| input.origin != tail.origin);
            inputs.push(tail);
            self.start_load(inputs, true);
        }
        is_free
    }
}
