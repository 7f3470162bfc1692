//! Reads every message of a query, through scrolls.
//!
//! A scroll is a fixed view of the indexes. Unlike a point in time, it is the same request in every Elasticsearch and
//! OpenSearch. It cannot repeat a page, so its hits are counted to show that none was lost.

use std::cell::{Cell, RefCell};

use serde_json::{Value, json};

use super::client::{Client, Resend, as_path_segment};
use super::concurrency::{CONCURRENT_REQUESTS, for_each_concurrently};
use super::error::ElasticError;
use super::mapping::Mapping;
use super::progress::Progress;
use super::reply::{self, STATUS_PATHS};
use super::transport::{Request, Transport};
use crate::model::Source;
use crate::read::{Hits, read_hits};
use crate::support::limits;

/// The most hits that a cluster gives at once, unless it is set up otherwise.
const PAGE_HITS: u64 = 10_000;
const KEEP_ALIVE: &str = "2m";
const WANTED_PATHS: &str = "_scroll_id,hits.total,hits.hits._source";
const FIELDS: [&str; 9] = [
    "type",
    "time",
    "data.command",
    "data.args",
    "data.ecf_name",
    "data.ecf_date",
    "data.ecf_host",
    "data.ecf_port",
    "data.ecf_rid",
];

/// Adds the query's messages to the source. `expected_hits` is how many there are, if that is known.
pub async fn read<T: Transport>(
    client: &Client<'_, T>,
    mapping: &Mapping,
    query: &Value,
    expected_hits: Option<u64>,
    progress: &Progress<'_, T>,
    source: &mut Source,
) -> Result<(), ElasticError> {
    let queries = mapping.split_by_index(query);
    // One long scroll is cut into slices, so that it too can be read with several requests at once.
    let slices = if queries.len() == 1 && expected_hits > Some(PAGE_HITS) { CONCURRENT_REQUESTS } else { 1 };
    let scrolls = Vec::from_iter(queries.iter().flat_map(|query| (0..slices).map(move |slice| (query, slice))));

    let source = RefCell::new(source);
    let add_page = |page: Hits| {
        progress.add(page.count);
        let mut source = source.borrow_mut();
        source.append(page.source);
        if source.info.attempts > limits::ATTEMPTS { Err(ElasticError::too_many_attempts()) } else { Ok(()) }
    };
    for_each_concurrently(scrolls, async |(query, slice), should_stop| {
        let mut body = json!({"query": query, "sort": ["_doc"], "_source": FIELDS});
        if slices > 1 {
            body["slice"] = json!({"id": slice, "max": slices});
        }
        let mut scroll = Scroll { client, id: None };
        let result = scroll.read_to_end(&mapping.pattern, body, should_stop, add_page).await;
        scroll.release().await;
        result
    })
    .await
}

struct Scroll<'a, T> {
    client: &'a Client<'a, T>,
    /// The latest id that the cluster has given it.
    id: Option<String>,
}

impl<T: Transport> Scroll<'_, T> {
    async fn read_to_end(
        &mut self,
        pattern: &str,
        body: Value,
        should_stop: &Cell<bool>,
        add_page: impl Fn(Hits) -> Result<(), ElasticError>,
    ) -> Result<(), ElasticError> {
        let mut reply = self.first_page(pattern, body).await?;
        let mut seen = 0;
        let mut first_total = None;
        loop {
            let (page, stated_total) = self.read_page(&reply)?;
            let total = *first_total.get_or_insert(stated_total);
            let is_empty = page.count == 0;
            seen += page.count;
            add_page(page)?;
            if seen == total || should_stop.get() {
                return Ok(());
            }
            let Some(id) = self.id.as_ref().filter(|_| !is_empty && seen < total) else {
                return Err(ElasticError::messages_missing(seen, total));
            };
            reply = self.client.call(next_page_request(id), Resend::Unsafe).await?;
        }
    }

    /// It asks for fewer hits at a time if an index allows no more.
    async fn first_page(&self, pattern: &str, mut body: Value) -> Result<Vec<u8>, ElasticError> {
        let mut page_hits = PAGE_HITS;
        loop {
            body["size"] = page_hits.into();
            let reply = self.client.call(first_page_request(pattern, &body), Resend::Safe).await;
            match reply.as_ref().err().and_then(reply::page_limit) {
                Some(limit) if (1..page_hits).contains(&limit) => page_hits = limit,
                _ => return reply,
            }
        }
    }

    /// Gives the page's hits, and how many the whole scroll has. The id is kept even of a reply that cannot be used,
    /// so that the scroll can be released.
    fn read_page(&mut self, reply: &[u8]) -> Result<(Hits, u64), ElasticError> {
        let mut hits = read_hits(reply);
        let envelope = match hits.as_mut().ok().and_then(|hits| hits.envelope.take()) {
            Some(envelope) => envelope,
            None => reply::parse(reply)?,
        };
        if let Some(id) = envelope["_scroll_id"].as_str() {
            self.id = Some(id.to_owned());
        }
        reply::check_whole(&envelope)?;
        Ok((hits.map_err(ElasticError::Unusable)?, reply::total_hits(&envelope)?))
    }

    /// If this fails, the cluster lets go by itself once the scroll's time is up.
    async fn release(self) {
        let Some(id) = self.id else { return };
        let body = Some(json!({"scroll_id": [id]}).to_string());
        let request = Request {
            method: "DELETE",
            path: "/_search/scroll".to_owned(),
            body,
            timeout_seconds: Request::QUICK_SECONDS,
        };
        let _ = self.client.transport.send(&request).await;
    }
}

fn first_page_request(pattern: &str, body: &Value) -> Request {
    let pattern = as_path_segment(pattern);
    // The last of these has the cluster rule shards out first, so that those of other indexes get no scroll context.
    let options = format!("scroll={KEEP_ALIVE}&allow_partial_search_results=false&pre_filter_shard_size=1");
    let path = format!("/{pattern}/_search?{options}&filter_path={STATUS_PATHS},{WANTED_PATHS}");
    Request::search(path, body)
}

fn next_page_request(scroll_id: &str) -> Request {
    let path = format!("/_search/scroll?filter_path={STATUS_PATHS},{WANTED_PATHS}");
    Request::search(path, &json!({"scroll": KEEP_ALIVE, "scroll_id": scroll_id}))
}
