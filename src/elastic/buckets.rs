//! Has the cluster group messages with a composite aggregation, and reads its buckets.

use std::collections::BTreeMap;

use serde::Deserialize;
use serde_json::{Value, json};

use super::client::Client;
use super::error::ElasticError;
use super::mapping::Mapping;
use super::query::{CYCLE_FIELD, TASK_FIELD, has_command};
use super::reply;
use super::transport::Transport;
use crate::model::{Day, Time};
use crate::words::phrase;

/// Elasticsearch 7.0 to 7.8 give not many more buckets than this at once.
pub const PAGE_BUCKETS: usize = 9_000;
/// The name of the aggregation in each request and reply.
const AGGREGATION: &str = "runs";
/// Each member of a [`Key`], with the field that it is taken from.
const KEY_FIELDS: [(&str, &str); 4] =
    [("cycle", CYCLE_FIELD), ("task", TASK_FIELD), ("host", "data.ecf_host"), ("port", "data.ecf_port")];
/// A larger number is no date of the form 20261012.
const LARGEST_COMPACT_DATE: i64 = 99_999_999;
const MILLIS_PER_DAY: i64 = 86_400_000;

pub struct Aggregations {
    /// It gives a bucket for each cycle, with only its count.
    pub by_cycle: Value,
    /// It gives a bucket for each run, which is one task on one cycle and server.
    pub by_run: Value,
}

impl Aggregations {
    pub fn new(mapping: &Mapping) -> Result<Aggregations, ElasticError> {
        let mut sources = Vec::new();
        for (key, field) in KEY_FIELDS {
            match mapping.exact_names(field).as_deref() {
                Some([name]) => sources.push(json!({key: {"terms": {"field": name, "missing_bucket": true}}})),
                Some([]) => {}
                _ => return Err(ElasticError::Unusable(phrase!(elastic_summary_needs_keyword, field))),
            }
        }
        let first_with = |command| json!({"filter": has_command(command), "aggs": {"at": {"min": {"field": "time"}}}});
        let figures = json!({
            "submit": first_with("submit"),
            "init": first_with("init"),
            "complete": {"filter": has_command("complete")},
            "last": {"max": {"field": "time"}},
        });
        Ok(Aggregations {
            by_cycle: json!({"composite": {"sources": sources.get(..1)}}),
            by_run: json!({"composite": {"sources": sources}, "aggs": figures}),
        })
    }
}

#[derive(Deserialize)]
struct Reply {
    #[serde(default)]
    aggregations: BTreeMap<String, Page>,
    #[serde(default)]
    timed_out: Value,
    #[serde(default, rename = "_shards")]
    shards: Value,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Page {
    after_key: Value,
    buckets: Vec<Bucket>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Bucket {
    pub key: Key,
    pub doc_count: u64,
    submit: CommandCount,
    init: CommandCount,
    complete: CommandCount,
    last: Metric,
}

/// Each member is text, a number or null, as the index has it.
#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Key {
    cycle: Value,
    task: Value,
    host: Value,
    port: Value,
}

/// How many of a bucket's messages have one command, and the time of the first.
#[derive(Default, Deserialize)]
#[serde(default)]
struct CommandCount {
    doc_count: u64,
    at: Metric,
}

/// A time, in milliseconds from 1970.
#[derive(Default, Deserialize)]
#[serde(default)]
struct Metric {
    value: Option<f64>,
}

impl Metric {
    fn time(&self) -> Option<Time> {
        Time::from_nanos((self.value? as i64).checked_mul(1_000_000)?)
    }
}

fn text_of(value: &Value) -> String {
    match value {
        Value::Null => String::new(),
        Value::String(text) => text.trim().to_owned(),
        other => other.to_string(),
    }
}

impl Key {
    pub fn cycle(&self) -> Option<Day> {
        // A field that is mapped as a date gives milliseconds from 1970.
        let millis = self.cycle.as_i64().filter(|&number| number > LARGEST_COMPACT_DATE);
        millis
            .and_then(|millis| Day::from_number(millis / MILLIS_PER_DAY))
            .or_else(|| text_of(&self.cycle).parse().ok())
    }

    pub fn task(&self) -> String {
        text_of(&self.task)
    }

    /// The task's name exactly as the index has it. `None` if it is too long for a keyword field.
    pub fn task_keyword(&self) -> Option<&str> {
        self.task.as_str()
    }

    /// It is `host:port`, or as much of that as is known.
    pub fn server(&self) -> String {
        Vec::from_iter([&self.host, &self.port].map(text_of).into_iter().filter(|part| !part.is_empty())).join(":")
    }
}

/// The times of a run that had one submit, one init and one complete, in that order, and nothing else.
pub struct PlainRun {
    pub submit: Time,
    pub init: Time,
    pub complete: Time,
}

impl Bucket {
    pub fn plain_run(&self) -> Option<PlainRun> {
        let run = PlainRun { submit: self.submit.at.time()?, init: self.init.at.time()?, complete: self.last.time()? };
        let commands = [&self.submit, &self.init, &self.complete];
        let has_one_of_each =
            commands.iter().all(|command| command.doc_count == 1) && self.doc_count == commands.len() as u64;
        (has_one_of_each && run.submit < run.init && run.init < run.complete).then_some(run)
    }
}

/// Pages through an aggregation, and hands each bucket to `take`.
pub async fn for_each_bucket(
    client: &Client<'_, impl Transport>,
    mapping: &Mapping,
    query: &Value,
    aggregation: &Value,
    mut take: impl FnMut(Bucket) -> Result<(), ElasticError>,
) -> Result<(), ElasticError> {
    let mut aggregation = aggregation.clone();
    aggregation["composite"]["size"] = PAGE_BUCKETS.into();
    loop {
        let body = json!({"size": 0, "track_total_hits": false, "query": query, "aggs": {AGGREGATION: aggregation}});
        let Page { after_key, buckets } = parse_page(&client.search(&mapping.pattern, body, "aggregations").await?)?;
        let is_last = buckets.len() < PAGE_BUCKETS || after_key == aggregation["composite"]["after"];
        buckets.into_iter().try_for_each(&mut take)?;
        if is_last {
            return Ok(());
        }
        aggregation["composite"]["after"] = after_key;
    }
}

fn parse_page(body: &[u8]) -> Result<Page, ElasticError> {
    let Reply { mut aggregations, timed_out, shards } = reply::parse(body)?;
    reply::check_whole(&json!({"timed_out": timed_out, "_shards": shards}))?;
    aggregations.remove(AGGREGATION).ok_or_else(|| ElasticError::Foreign(phrase!(elastic_no_aggregation)))
}
