//! Every message of a query, through a scroll.
//!
//! A scroll is a fixed view of the indexes, and it is the same request in every Elasticsearch and
//! OpenSearch, which a point in time is not. It cannot repeat a page, so each is counted.

use std::cell::{Cell, RefCell};

use futures::future::join_all;
use serde_json::{Value, json};

use super::client::{Client, PROOF, Request, Transport, check_whole, escaped, parse};
use super::{ElasticError, Progress, too_many, total_in};
use crate::model::Source;
use crate::read::read_hits;
use crate::support::limits;

/// The most that a cluster gives at once, unless it is told otherwise.
const PAGE: u64 = 10_000;
pub const LANES: usize = 2;
const KEEP_ALIVE: &str = "2m";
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

/// Runs `work` on each of `all`, a few at a time. After a fault, the others end at their next step, and not in the middle of one.
pub async fn in_lanes<T>(
    all: Vec<T>,
    work: impl AsyncFn(T, &Cell<bool>) -> Result<(), ElasticError>,
) -> Result<(), ElasticError> {
    let (left, has_failed) = (RefCell::new(all.into_iter()), Cell::new(false));
    let next = || left.borrow_mut().next().filter(|_| !has_failed.get());
    let lane = async |_| {
        while let Some(one) = next() {
            work(one, &has_failed).await.inspect_err(|_| has_failed.set(true))?;
        }
        Ok(())
    };
    join_all((0..LANES).map(lane)).await.into_iter().collect()
}

pub async fn read<C: Transport>(
    client: &Client<'_, C>,
    batches: Vec<String>,
    query: &Value,
    total: u64,
    progress: &Progress<'_, C>,
    source: &mut Source,
) -> Result<(), ElasticError> {
    let slices = if batches.len() == 1 && total > PAGE { LANES } else { 1 };
    let (scrolls, source) = (
        Vec::from_iter(batches.iter().flat_map(|index| (0..slices).map(move |slice| (index, slice)))),
        RefCell::new(source),
    );
    in_lanes(scrolls, async |(index, slice), has_failed| {
        let mut body = json!({"size": PAGE, "query": query, "sort": ["_doc"], "_source": FIELDS});
        if slices > 1 {
            body["slice"] = json!({"id": slice, "max": slices});
        }
        let mut scroll = Scroll { client, id: None };
        let read = scroll.follow(index, body, has_failed, |page, hits| {
            progress.add(hits);
            let mut source = source.borrow_mut();
            source.append(page);
            if source.info.attempts > limits::ATTEMPTS { Err(too_many()) } else { Ok(()) }
        });
        let read = read.await;
        scroll.release().await;
        read
    })
    .await
}

struct Scroll<'a, C> {
    client: &'a Client<'a, C>,
    id: Option<String>,
}

impl<C: Transport> Scroll<'_, C> {
    async fn follow(
        &mut self,
        index: &str,
        body: Value,
        has_failed: &Cell<bool>,
        take: impl Fn(Source, u64) -> Result<(), ElasticError>,
    ) -> Result<(), ElasticError> {
        let wanted = format!("filter_path={PROOF},_scroll_id,hits.total,hits.hits._source");
        let path =
            format!("/{}/_search?scroll={KEEP_ALIVE}&allow_partial_search_results=false&{wanted}", escaped(index));
        let mut reply = self.client.call(Request { method: "POST", path, body: Some(body.to_string()) }, true).await?;
        let (mut seen, mut total) = (0, None);
        loop {
            let mut read = read_hits(&reply);
            let envelope =
                read.as_mut().ok().and_then(|(.., envelope)| envelope.take()).map_or_else(|| parse(&reply), Ok)?;
            self.id = envelope["_scroll_id"].as_str().map(str::to_owned).or(self.id.take());
            check_whole(&envelope)?;
            let (page, hits, _) = read.map_err(ElasticError::Unusable)?;
            let total = *total.get_or_insert(total_in(&envelope)?);
            seen += hits;
            take(page, hits)?;
            match &self.id {
                _ if seen == total || has_failed.get() => return Ok(()),
                Some(id) if hits > 0 && seen < total => {
                    let body = Some(json!({"scroll": KEEP_ALIVE, "scroll_id": id}).to_string());
                    reply = self
                        .client
                        .call(Request { method: "POST", path: format!("/_search/scroll?{wanted}"), body }, false)
                        .await?;
                }
                _ => return Err(ElasticError::Interrupted(format!("it gave {seen} of {total} messages"))),
            }
        }
    }

    /// If this fails, the cluster lets go by itself a little later.
    async fn release(self) {
        if let Some(id) = self.id {
            let request = Request {
                method: "DELETE",
                path: "/_search/scroll".to_owned(),
                body: Some(json!({"scroll_id": [id]}).to_string()),
            };
            let _ = self.client.0.send(&request).await;
        }
    }
}
