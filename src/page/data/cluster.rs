//! Inputs from Elasticsearch or OpenSearch: the user's search, and the messages behind a summary.

use std::rc::Rc;

use futures::channel::oneshot;
use leptos::prelude::*;
use leptos::task::spawn_local;
use runlens::ReadOptions;
use runlens::elastic::{Credentials, Depth, ElasticError, Search};
use runlens::model::{Format, Phrase};
use runlens::sources::Kind;
use runlens::support::text::printable;
use runlens::view::Page;
use runlens::words::{phrase, text};

use super::follow::Contact;
use super::input::{ListedInput, Origin, Reading, SourceList, of_pieces};
use super::{Data, Progress};
use crate::reactive::{effect, memo};
use worker::{Pull, Reply, Request, Worker, WorkerError, WorkerProgress};

/// A search and its login. The login is never stored or shared, and lives only in this tab's memory.
#[derive(Clone, PartialEq)]
pub struct Connection {
    pub search: Search,
    pub credentials: Credentials,
}

pub(super) struct Pulled {
    /// It is `None` if no message matches, or if their number is the known one.
    pub part: Option<Reading>,
    /// How many messages in the cluster match the search.
    pub message_count: u64,
}

/// Asks a worker to stop pulling. One that was simply ended could not release its scroll on the cluster.
struct CancelOnDrop(Rc<Worker>);

impl Drop for CancelOnDrop {
    fn drop(&mut self) {
        self.0.tell(&Request::CancelPull);
    }
}

impl Connection {
    /// Another search of the same cluster, with the same login.
    pub(super) fn with_search(&self, search: Search) -> Connection {
        Connection { search, credentials: self.credentials.clone() }
    }

    pub(super) fn into_input(self, kind: Kind) -> ListedInput {
        ListedInput::new(&self.search.name(), kind, Origin::Cluster(self))
    }

    /// Reads what matches the search in a worker of its own, unless the number of messages is still `known_count`.
    pub(super) async fn pull(
        &self,
        known_count: Option<u64>,
        options: ReadOptions,
        on_progress: impl Fn(WorkerProgress) + 'static,
    ) -> Result<Result<Pulled, ElasticError>, WorkerError> {
        let worker = Rc::new(Worker::start()?);
        let Connection { search, credentials } = self.clone();
        let request = Request::Pull(Box::new(Pull { search, credentials, known_count, options }));

        // The worker lives in a task of its own, so that it can still tidy up after this future has been dropped.
        // From then on its progress is of no interest.
        let guard = Rc::new(CancelOnDrop(worker.clone()));
        let weak_guard = Rc::downgrade(&guard);
        let on_progress = move |progress| {
            if weak_guard.strong_count() > 0 {
                on_progress(progress);
            }
        };
        let (sender, receiver) = oneshot::channel();
        spawn_local(async move {
            let _ = sender.send(worker.call(&request, &[], on_progress).await);
        });

        let (reply, blobs) = receiver.await.map_err(|_| WorkerError)??;
        let Reply::Pulled(result) = reply else { return Err(WorkerError) };
        Ok(result.map(|pulled| Pulled {
            part: pulled.info.map(|info| of_pieces(info, blobs)),
            message_count: pulled.message_count,
        }))
    }

    /// The error as a sentence. A browser does not say why a request failed, so the likely remedy is added.
    fn explain(&self, error: &ElasticError) -> Phrase {
        if !matches!(error, ElasticError::Unreachable(_)) {
            return error.phrase();
        }
        let origin = location().origin().unwrap_or_default();
        let is_mixed_content = origin.starts_with("https:") && self.search.address.starts_with("http:");
        let remedy =
            if is_mixed_content { phrase!(connect_needs_https, origin) } else { phrase!(connect_needs_cors, origin) };
        Phrase::paragraph([error.phrase(), remedy])
    }
}

fn connection_in(list: &SourceList) -> Option<Connection> {
    list.inputs().iter().filter(|input| input.kind == Kind::Search).find_map(|input| input.origin.connection()).cloned()
}

impl Data {
    /// Adds the user's search. Only once it has been read does it replace an earlier one, and may set the view's filter.
    pub fn connect(self, connection: Connection, sets_filter: bool) {
        self.search_to_filter_by.set_value(sets_filter.then(|| connection.search.clone()));
        self.step(|list| list.add(connection.into_input(Kind::Search)));
    }

    /// The loaded search that the user made.
    pub fn connection(self) -> Option<Connection> {
        connection_in(&self.sources.read())
    }

    /// The search that a reload must ask about again, even while a plan is shown in its place.
    pub fn wanted_search(self) -> Option<Search> {
        Some(self.with_own_sources(connection_in)?.search)
    }

    /// Gives the view the filter of a search that has just been read, since a cluster may send more than it asks for.
    pub(super) fn filter_like_search(self, list: &SourceList) {
        let wanted = self.search_to_filter_by.write_value().take();
        let Some(search) = wanted.filter(|wanted| connection_in(list).is_some_and(|read| read.search == *wanted))
        else {
            return;
        };
        self.address.go(|view| {
            view.edit_filter(|filter| {
                filter.task.clone_from(&search.task);
                filter.from = search.from;
                filter.to = search.to;
            })
        });
    }

    /// Reads a cluster's input for a load, and shows the progress. The inner error is a sentence for the user.
    pub(super) async fn pull(
        self,
        connection: &Connection,
        options: ReadOptions,
    ) -> Result<Result<Reading, Phrase>, WorkerError> {
        let reading = Progress::new(text!(load_reading, file = connection.search.name()));
        self.report(reading.clone());
        let on_progress = move |WorkerProgress { done, total }| self.report(reading.clone().with_messages(done, total));
        let error = match connection.pull(None, options, on_progress).await? {
            Ok(Pulled { part: Some(part), .. }) => {
                self.cluster_contact.set(Contact::just_now());
                return Ok(Ok(part));
            }
            Ok(Pulled { part: None, .. }) => ElasticError::Empty(printable(&connection.search.index).into_owned()),
            Err(error) => error,
        };
        Ok(Err(connection.explain(&error)))
    }

    /// While a cluster's summary is loaded, fetches the messages of each day or task that the user opens.
    pub(super) fn fill_in_summaries(self) {
        let search = memo(move || self.search_behind_view());
        effect(move || {
            let Some(search) = search.get() else { return };
            let Some(connection) = untrack(|| self.connection()) else { return };
            let input = connection.with_search(search).into_input(Kind::Addition);
            if self.wanted_sources().inputs().iter().all(|other| other.origin != input.origin) {
                self.step(|list| list.add(input));
            }
        });
    }

    /// The search for the messages of the day or the task that is open, if only their summary was asked for.
    fn search_behind_view(self) -> Option<Search> {
        let summary = self.summary.get().filter(|summary| summary.has(Format::Summary))?;
        let search = Search { depth: Depth::Messages, ..self.connection()?.search };
        let view = self.address.view.read();
        match view.page {
            Page::Timeline => {
                let (_, last_loaded) = summary.first_and_last_cycle?;
                let day = view.shown_cycle(last_loaded)?.day();
                Some(Search { from: Some(day), to: Some(day.plus(1)), ..search })
            }
            Page::Task => Some(Search { task: view.task.as_ref()?.path.clone(), ..search }),
            _ => None,
        }
    }
}
