//! Status messages, straight from Elasticsearch or OpenSearch. `docs/cluster.md` lists the requests.
//!
//! This builds the requests and reads the replies. The page and the command line only carry them.

mod client;
mod mapping;
mod scroll;
mod search;
mod summary;

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::model::{Format, Source};
use crate::read::ReadOptions;
use crate::support::limits;
use crate::words;
use client::Client;
pub use client::{ConnectionError, Credentials, Request, Transport};
use mapping::Mapping;
pub use search::{Depth, Search};

/// Past this many messages, [`Depth::Fitting`] takes the summary.
const MAX_PULLED: u64 = 2_000_000;
/// How often a read begins again after it has lost its place.
const RESTARTS: usize = 2;

/// Why nothing was read. None of these can hold a credential.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, thiserror::Error)]
pub enum ElasticError {
    #[error("{0}")]
    Address(String),
    #[error("It could not be reached: {0}.")]
    Unreachable(String),
    #[error("It asks for a login (status 401). Check the user and password, or the API key.")]
    Login,
    #[error("It forbids this search (status 403). The user needs the right to read those indexes.")]
    Forbidden,
    #[error("It has no index that fits “{0}”. Check the pattern.")]
    NoIndex(String),
    #[error("No message in “{0}” passes the dates and the task filter.")]
    Empty(String),
    #[error("It is still too busy after several tries (status {0}). Try again later, or with fewer days.")]
    Busy(u16),
    #[error("Its search timed out, so the result would not be whole. Try fewer days.")]
    TimedOut,
    #[error("Its search failed on some shards, so the result would not be whole: {0}.")]
    Shards(String),
    #[error("It lost its place in the search again and again: {0}. Try again, or with fewer days.")]
    Interrupted(String),
    #[error("It refused the search (status {0}): {1}.")]
    Refused(u16, String),
    #[error(
        "Its reply is not Elasticsearch’s or OpenSearch’s, and starts “{0}”. Check the address: Kibana’s will not do."
    )]
    Foreign(String),
    #[error("{0}")]
    Unusable(String),
    #[error("The read was cancelled.")]
    Cancelled,
}

/// What was read, and how many messages in the cluster that stands for.
pub struct Pulled {
    /// `None` if no message passes.
    pub source: Option<Source>,
    pub total: u64,
}

/// All that passes, or else nothing. With `known`, it reads only if that is no longer the number of messages.
pub async fn pull(
    transport: &impl Transport,
    search: &Search,
    known: Option<u64>,
    options: &ReadOptions,
) -> Result<Pulled, ElasticError> {
    let client = Client(transport);
    search.check()?;
    let mapping = Mapping::of(&client, &search.index).await?;
    let mut query = search.query(&mapping, true);
    let mut total = match count(&client, search, &query).await {
        // Before 7.10, Elasticsearch cannot match a name in any letter case.
        Err(ElasticError::Refused(400, _)) if !search.task.is_empty() => {
            query = search.query(&mapping, false);
            count(&client, search, &query).await?
        }
        counted => counted?,
    };
    if total == 0 || known == Some(total) {
        return Ok(Pulled { source: None, total });
    }
    let summarises = search.depth == Depth::Summary || (search.depth == Depth::Fitting && total > MAX_PULLED);
    let mut restarts = 0..RESTARTS;
    let mut source = loop {
        let mut source = Source::new(&search.name(), if summarises { Format::Summary } else { Format::Cluster });
        let progress = Progress { transport, total, done: 0.into() };
        let read = match summarises {
            true => summary::read(&client, search, &mapping, &query, &progress, &mut source).await,
            false => scroll::read(&client, mapping.batches(&search.index), &query, total, &progress, &mut source).await,
        };
        // Each scroll counts its own, which would not show an index that was left out.
        let read = read.and_then(|()| match progress.done.get() {
            seen if seen < total && !summarises => {
                Err(ElasticError::Interrupted(format!("it gave {seen} of {total} messages")))
            }
            _ => Ok(()),
        });
        match read {
            Err(ElasticError::Interrupted(_)) if restarts.next().is_some() => {
                total = count(&client, search, &query).await?
            }
            read => break read.map(|()| source)?,
        }
    };
    if options.attempts_loaded + source.info.attempts > limits::ATTEMPTS {
        return Err(too_many());
    }
    if source.info.records == 0 {
        let first = source.info.problems.iter().next().map(words::problem).unwrap_or_default();
        return Err(ElasticError::Unusable(format!(
            "None of its {} is a status message. {first}.",
            words::counted(total, "document")
        )));
    }
    source.events.finish().map_err(|_| too_many())?;
    Ok(Pulled { source: Some(source), total })
}

fn too_many() -> ElasticError {
    ElasticError::Unusable(format!(
        "It is past the limit of {} million attempts. Choose fewer days or tasks.",
        limits::ATTEMPTS / 1_000_000
    ))
}

async fn count(client: &Client<'_, impl Transport>, search: &Search, query: &Value) -> Result<u64, ElasticError> {
    let reply = client
        .search(&search.index, json!({"size": 0, "track_total_hits": true, "query": query}), "hits.total")
        .await?;
    total_in(&reply)
}

fn total_in(reply: &Value) -> Result<u64, ElasticError> {
    let total = &reply["hits"]["total"];
    total["value"].as_u64().or(total.as_u64()).ok_or_else(|| client::foreign(reply.to_string().as_bytes()))
}

struct Progress<'a, C> {
    transport: &'a C,
    total: u64,
    done: std::cell::Cell<u64>,
}

impl<C: Transport> Progress<'_, C> {
    fn add(&self, messages: u64) {
        self.done.set(self.done.get() + messages);
        self.transport.show_progress(self.done.get().min(self.total), self.total);
    }
}
