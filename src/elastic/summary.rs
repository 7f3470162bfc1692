//! The cluster sums up each task's cycle, so that most messages need not be sent.
//!
//! Nearly every run is one submit, one init and one complete, and its bucket has those three times.
//! Of any other run, the status messages themselves are fetched. So the attempts are those of the whole.

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};

use serde::Deserialize;
use serde_json::{Value, json};

use super::client::{Client, Transport, check_whole, parse};
use super::mapping::{Mapping, any};
use super::scroll::{self, in_lanes};
use super::search::{cycles, is_force};
use super::{ElasticError, Progress, Search, too_many};
use crate::model::{Day, Event, EventKind, JobId, Name, Source, Time};
use crate::support::limits;

/// Elasticsearch 7.0 to 7.8 give no more buckets at once.
const BUCKETS: usize = 9_000;
/// About a page of buckets. Each page goes through all that its query passes, so that is kept to this.
const MESSAGES_AT_ONCE: u64 = 40_000;
/// A query may have 1,024 clauses.
const CYCLES_AT_ONCE: usize = 60;
const STATUS_CHANGES: &str = "submit init complete abort cancel";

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
struct Bucket {
    key: Key,
    doc_count: u64,

    last: Figure,
    submit: Change,
    init: Change,
    complete: Figure,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Key {
    cycle: Value,
    task: Value,
    host: Value,
    port: Value,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Figure {
    doc_count: u64,
    value: Option<f64>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Change {
    doc_count: u64,
    at: Figure,
}

fn text(value: &Value) -> String {
    value
        .as_str()
        .map_or_else(|| if value.is_null() { String::new() } else { value.to_string() }, |text| text.trim().to_owned())
}

impl Key {
    /// A field that is mapped as a date gives milliseconds.
    fn cycle(&self) -> Option<Day> {
        let of_date =
            self.cycle.as_i64().filter(|&number| number > 99_999_999).and_then(|ms| Day::from_number(ms / 86_400_000));
        of_date.or_else(|| text(&self.cycle).parse().ok())
    }
}

impl Bucket {
    /// Those of its submit, init and complete, if that is all that it had, and in that order.
    fn plain_times(&self) -> Option<[Time; 3]> {
        let time = |figure: &Figure| Time::from_nanos((figure.value? as i64).checked_mul(1_000_000)?);
        let times = [time(&self.submit.at)?, time(&self.init.at)?, time(&self.last)?];
        let is_plain =
            [self.doc_count, self.submit.doc_count, self.init.doc_count, self.complete.doc_count] == [3, 1, 1, 1];
        (is_plain && times[0] < times[1] && times[1] < times[2]).then_some(times)
    }
}

fn source(mapping: &Mapping, key: &str, field: &str) -> Result<Option<Value>, ElasticError> {
    match mapping.exact(field).as_deref() {
        Some([name]) => Ok(Some(json!({key: {"terms": {"field": name, "missing_bucket": true}}}))),
        Some([]) => Ok(None),
        _ => Err(ElasticError::Unusable(format!(
            "It cannot make a summary, since {field} is not a keyword under one name in all of these indexes. Read every message, of fewer days or indexes."
        ))),
    }
}

/// Hands over each bucket of a composite aggregation.
async fn for_each_bucket(
    client: &Client<'_, impl Transport>,
    index: &str,
    query: &Value,
    mut aggregation: Value,
    mut take: impl FnMut(Bucket) -> Result<(), ElasticError>,
) -> Result<(), ElasticError> {
    aggregation["composite"]["size"] = BUCKETS.into();
    loop {
        let body = json!({"size": 0, "track_total_hits": false, "query": query, "aggs": {"runs": aggregation}});
        let Reply { mut aggregations, timed_out, shards } =
            parse(&client.search_for(index, body, "aggregations").await?)?;
        check_whole(&json!({"timed_out": timed_out, "_shards": shards}))?;
        let Page { after_key, buckets } = aggregations
            .remove("runs")
            .ok_or_else(|| ElasticError::Foreign("a reply with no aggregation".to_owned()))?;
        let is_last = buckets.len() < BUCKETS || after_key == aggregation["composite"]["after"];
        buckets.into_iter().try_for_each(&mut take)?;
        if is_last {
            return Ok(());
        }
        aggregation["composite"]["after"] = after_key;
    }
}

pub async fn read<C: Transport>(
    client: &Client<'_, C>,
    search: &Search,
    mapping: &Mapping,
    query: &Value,
    progress: &Progress<'_, C>,
    all: &mut Source,
) -> Result<(), ElasticError> {
    let keys =
        [("cycle", "data.ecf_date"), ("task", "data.ecf_name"), ("host", "data.ecf_host"), ("port", "data.ecf_port")];
    let sources: Vec<Value> = keys
        .into_iter()
        .filter_map(|(key, field)| source(mapping, key, field).transpose())
        .collect::<Result<_, _>>()?;
    let is = |command: &str| json!({"match": {"data.command": command}});
    let time = |which: &str| json!({which: {"field": "time"}});
    let runs = json!({"composite": {"sources": sources}, "aggs": {
         "last": time("max"),
        "submit": {"filter": is("submit"), "aggs": {"at": time("min")}}, "init": {"filter": is("init"), "aggs": {"at": time("min")}}, "complete": {"filter": is("complete")},
    }});
    let is_ours = any([
        json!({"match_phrase": {"type": "ecflow-client"}}),
        json!({"bool": {"must_not": {"exists": {"field": "type"}}}}),
    ]);
    let is_change = json!({"bool": {"filter": [is_ours, any(STATUS_CHANGES.split(' ').map(is))]}});

    // Each stretch of cycles, with its number of messages.
    let (mut stretches, mut undated) = (Vec::<(Day, Day, u64)>::new(), 0);
    for_each_bucket(client, &search.index, query, json!({"composite": {"sources": sources.get(..1)}}), |bucket| {
        match (bucket.key.cycle(), stretches.last_mut()) {
            (None, _) => undated += bucket.doc_count,
            (Some(cycle), Some((_, last, count))) if *last < cycle && *count + bucket.doc_count <= MESSAGES_AT_ONCE => {
                (*last, *count) = (cycle, *count + bucket.doc_count)
            }
            (Some(cycle), _) => stretches.push((cycle, cycle, bucket.doc_count)),
        }
        Ok(())
    })
    .await?;
    all.info.problems.count(crate::model::ProblemKind::OtherMessage, undated as usize);

    let state = RefCell::new((&mut *all, BTreeMap::<Day, BTreeSet<Option<String>>>::new()));
    in_lanes(stretches, async |(first, last, count), _| {
        let query = json!({"bool": {"filter": [query, cycles(mapping, Some(first), Some(last.plus(1))), is_change]}});
        let take = |bucket: Bucket| {
            let (all, others) = &mut *state.borrow_mut();
            match (bucket.key.cycle(), bucket.plain_times().filter(|_| !text(&bucket.key.task).is_empty())) {
                (Some(cycle), Some(times)) => add_run(all, &bucket.key, cycle, times)?,
                (cycle, _) => drop(
                    others
                        .entry(cycle.unwrap_or(first))
                        .or_default()
                        .insert(bucket.key.task.as_str().map(str::to_owned)),
                ),
            }
            Ok(())
        };
        for_each_bucket(client, &search.index, &query, runs.clone(), take).await.map(|()| progress.add(count))
    })
    .await?;

    let others = state.into_inner().1.into_iter().map(|(cycle, tasks)| {
        let named =
            mapping.on_any("data.ecf_name", |name| json!({"terms": {name: Vec::from_iter(tasks.iter().flatten())}}));
        // A name that no keyword holds cannot be asked for, so its whole cycle comes.
        let named = if tasks.contains(&None) || tasks.len() > BUCKETS { json!({"match_all": {}}) } else { named };
        json!({"bool": {"filter": [cycles(mapping, Some(cycle), Some(cycle.plus(1))), named, is_change]}})
    });
    for some in Vec::from_iter(others.chain([is_force()])).chunks(CYCLES_AT_ONCE) {
        let query = json!({"bool": {"filter": [query, any(some.iter().cloned())]}});
        scroll::read(client, mapping.batches(&search.index), &query, 0, progress, all).await?;
    }
    all.info.records = if all.info.records > 0 { progress.total } else { 0 };
    all.info.remarks.push(format!("It is a summary: {}", crate::words::SUMMARY_LACKS));
    Ok(())
}

fn add_run(all: &mut Source, key: &Key, cycle: Day, times: [Time; 3]) -> Result<(), ElasticError> {
    let server = Vec::from_iter([&key.host, &key.port].map(text).into_iter().filter(|part| !part.is_empty())).join(":");
    let (task, server) = (all.names.intern(text(&key.task)), all.names.intern(server));
    for (kind, time) in [EventKind::Submit, EventKind::Init, EventKind::Complete].into_iter().zip(times) {
        all.events
            .push(Event { time, task, server, cycle, job: JobId::NONE, note: Name::EMPTY, kind })
            .map_err(|_| too_many())?;
    }
    (all.info.records, all.info.attempts) = (all.info.records + 3, all.info.attempts + 1);
    if all.info.attempts > limits::ATTEMPTS { Err(too_many()) } else { Ok(()) }
}
