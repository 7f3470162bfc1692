//! One read of a cluster, from start to end.

use serde_json::{Value, json};

use super::client::Client;
use super::error::ElasticError;
use super::mapping::Mapping;
use super::progress::Progress;
use super::search::{Depth, Search};
use super::transport::Transport;
use super::{query, reply, scroll, summary};
use crate::model::{Format, Phrase, Source};
use crate::read::ReadOptions;
use crate::support::limits;
use crate::words::{self, phrase};

/// Past this many messages, [`Depth::Fitting`] takes the summary.
const MOST_FITTING_MESSAGES: u64 = 2_000_000;
/// How often a read begins again after it has lost its place.
const RESTARTS: usize = 2;

pub struct Pulled {
    /// `None` if no message passes, or if their number is the one that was known.
    pub source: Option<Source>,
    /// How many messages in the cluster pass.
    pub total: u64,
}

/// Reads all the messages that pass, or else none. It reads nothing if there are still `known_total` of them.
pub async fn pull(
    transport: &impl Transport,
    search: &Search,
    known_total: Option<u64>,
    options: &ReadOptions,
) -> Result<Pulled, ElasticError> {
    search.check()?;
    let client = Client { transport };
    let mapping = Mapping::fetch(&client, &search.index).await?;
    let (query, mut total) = query_and_count(&client, search, &mapping).await?;
    if total == 0 || known_total == Some(total) {
        return Ok(Pulled { source: None, total });
    }
    let takes_summary = match search.depth {
        Depth::Fitting => total > MOST_FITTING_MESSAGES,
        Depth::Messages => false,
        Depth::Summary => true,
    };
    let name = search.name();
    let mut restarts = 0;
    let source = loop {
        let progress = Progress::new(transport, total);
        let source = if takes_summary {
            summary::read(&client, &mapping, &query, &progress, Source::new(&name, Format::Summary)).await
        } else {
            read_messages(&client, &mapping, &query, &progress, Source::new(&name, Format::Cluster)).await
        };
        match source {
            Err(ElasticError::Interrupted(_)) if restarts < RESTARTS => {
                restarts += 1;
                total = count(&client, &mapping, &query).await?;
            }
            source => break source?,
        }
    };
    Ok(Pulled { source: Some(finish(source, total, options)?), total })
}

/// The query for the search, and how many messages pass it.
async fn query_and_count(
    client: &Client<'_, impl Transport>,
    search: &Search,
    mapping: &Mapping,
) -> Result<(Value, u64), ElasticError> {
    let query = query::of_search(search, &search.task, mapping);
    match count(client, mapping, &query).await {
        // Before 7.10, Elasticsearch cannot match a name in any letter case, so every task is read.
        Err(ElasticError::Refused { status: 400, .. }) if !search.task.is_empty() => {
            let query = query::of_search(search, "", mapping);
            let total = count(client, mapping, &query).await?;
            Ok((query, total))
        }
        total => Ok((query, total?)),
    }
}

async fn count(client: &Client<'_, impl Transport>, mapping: &Mapping, query: &Value) -> Result<u64, ElasticError> {
    let body = json!({"size": 0, "track_total_hits": true, "query": query});
    let reply = reply::parse(&client.search(&mapping.pattern, body, "hits.total").await?)?;
    reply::check_whole(&reply)?;
    reply::total_hits(&reply)
}

async fn read_messages<T: Transport>(
    client: &Client<'_, T>,
    mapping: &Mapping,
    query: &Value,
    progress: &Progress<'_, T>,
    mut source: Source,
) -> Result<Source, ElasticError> {
    scroll::read(client, mapping, query, Some(progress.total), progress, &mut source).await?;
    // Each scroll checks its own count, which would not show an index that no scroll covered.
    if progress.done() < progress.total {
        return Err(ElasticError::messages_missing(progress.done(), progress.total));
    }
    Ok(source)
}

fn finish(mut source: Source, total: u64, options: &ReadOptions) -> Result<Source, ElasticError> {
    if options.attempts_loaded + source.info.attempts > limits::ATTEMPTS {
        return Err(ElasticError::too_many_attempts());
    }
    if source.info.records == 0 {
        let problem = source.info.problems.iter().next().map_or(Phrase::EMPTY, words::problem);
        return Err(ElasticError::Unusable(phrase!(elastic_no_status_message, count = total, problem)));
    }
    source.events.finish().map_err(|_| ElasticError::too_many_attempts())?;
    Ok(source)
}
