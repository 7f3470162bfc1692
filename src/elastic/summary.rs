//! Has the cluster sum up each task's cycle, so that most messages need not be sent.
//!
//! Nearly every run is one submit, one init and one complete, and its bucket has those three times. Of any other run,
//! the status messages themselves are fetched. So the attempts are the same as if every message had been read.

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};

use serde_json::{Value, json};

use super::buckets::{Aggregations, Bucket, Key, PAGE_BUCKETS, PlainRun, for_each_bucket};
use super::client::Client;
use super::concurrency::for_each_concurrently;
use super::error::ElasticError;
use super::mapping::Mapping;
use super::progress::Progress;
use super::query::{self, TASK_FIELD, all_of, any_of};
use super::scroll;
use super::transport::Transport;
use crate::model::{Day, Event, EventKind, JobId, Name, ProblemKind, Source};
use crate::support::limits;
use crate::words::phrase;

/// So many messages make about one page of buckets. For each page the cluster goes through all that the query passes,
/// so a query for more would repeat its work.
const MESSAGES_PER_QUERY: u64 = 40_000;
/// A query may have only 1,024 clauses, and each cycle takes several.
const CYCLES_PER_QUERY: usize = 60;
const STATUS_COMMANDS: [&str; 5] = ["submit", "init", "complete", "abort", "cancel"];

/// Cycles that follow each other, and are summed up by one query.
struct Stretch {
    first: Day,
    last: Day,
    messages: u64,
}

/// The tasks of one cycle whose runs are not plain.
#[derive(Default)]
struct IrregularTasks {
    names: BTreeSet<String>,
    /// True if some task's name is in no keyword field, and so cannot be asked for.
    has_unnamed: bool,
}

struct SummaryBuilder {
    source: Source,
    irregular: BTreeMap<Day, IrregularTasks>,
}

/// Fills the source with a summary of the query's messages.
pub async fn read<T: Transport>(
    client: &Client<'_, T>,
    mapping: &Mapping,
    query: &Value,
    progress: &Progress<'_, T>,
    mut source: Source,
) -> Result<Source, ElasticError> {
    let aggregations = Aggregations::new(mapping)?;
    let stretches = find_stretches(client, mapping, query, &aggregations, &mut source).await?;

    let builder = RefCell::new(SummaryBuilder { source, irregular: BTreeMap::new() });
    for_each_concurrently(stretches, async |stretch: Stretch, _| {
        let in_stretch = query::in_cycles(mapping, Some(stretch.first), Some(stretch.last.plus(1)));
        let query = all_of([query.clone(), in_stretch, is_change_of_status()]);
        let add_bucket = |bucket| builder.borrow_mut().add_bucket(&bucket, &stretch);
        for_each_bucket(client, mapping, &query, &aggregations.by_run, add_bucket).await?;
        progress.add(stretch.messages);
        Ok(())
    })
    .await?;

    let SummaryBuilder { mut source, irregular } = builder.into_inner();
    let mut clauses = Vec::from_iter(irregular.iter().map(|(&cycle, tasks)| messages_of(tasks, cycle, mapping)));
    clauses.push(query::is_from_operator());
    for clauses in clauses.chunks(CYCLES_PER_QUERY) {
        let query = all_of([query.clone(), any_of(clauses.to_vec())]);
        scroll::read(client, mapping, &query, None, progress, &mut source).await?;
    }

    // The summary stands for all the messages, unless none of them was of use.
    if source.info.records > 0 {
        source.info.records = progress.total;
    }
    source.info.remarks.push(phrase!(elastic_summary_remark));
    Ok(source)
}

/// Divides the cycles into stretches. Messages that have no cycle are counted among the source's problems.
async fn find_stretches(
    client: &Client<'_, impl Transport>,
    mapping: &Mapping,
    query: &Value,
    aggregations: &Aggregations,
    source: &mut Source,
) -> Result<Vec<Stretch>, ElasticError> {
    let mut stretches = Vec::<Stretch>::new();
    let add_cycle = |bucket: Bucket| {
        let messages = bucket.doc_count;
        match (bucket.key.cycle(), stretches.last_mut()) {
            (None, _) => source.info.problems.count(ProblemKind::OtherMessage, messages as usize),
            (Some(cycle), Some(stretch))
                if stretch.last < cycle && stretch.messages + messages <= MESSAGES_PER_QUERY =>
            {
                stretch.last = cycle;
                stretch.messages += messages;
            }
            (Some(cycle), _) => stretches.push(Stretch { first: cycle, last: cycle, messages }),
        }
        Ok(())
    };
    for_each_bucket(client, mapping, query, &aggregations.by_cycle, add_cycle).await?;
    Ok(stretches)
}

/// A message with no type is taken for a status message, as it is in a file.
fn is_change_of_status() -> Value {
    let has_no_type = json!({"bool": {"must_not": {"exists": {"field": "type"}}}});
    let is_status_message = any_of([json!({"match_phrase": {"type": "ecflow-client"}}), has_no_type]);
    all_of([is_status_message, any_of(STATUS_COMMANDS.map(query::has_command))])
}

/// Passes the changes of status of these tasks on this cycle, or of the whole cycle if they cannot all be named.
fn messages_of(tasks: &IrregularTasks, cycle: Day, mapping: &Mapping) -> Value {
    let is_one_of_them = if tasks.has_unnamed || tasks.names.len() > PAGE_BUCKETS {
        query::everything()
    } else {
        query::on_field(mapping, TASK_FIELD, |field| json!({"terms": {field: tasks.names}}))
    };
    all_of([query::in_cycles(mapping, Some(cycle), Some(cycle.plus(1))), is_one_of_them, is_change_of_status()])
}

impl SummaryBuilder {
    fn add_bucket(&mut self, bucket: &Bucket, stretch: &Stretch) -> Result<(), ElasticError> {
        let key = &bucket.key;
        if let Some((cycle, run)) = key.cycle().zip(bucket.plain_run())
            && !key.task().is_empty()
        {
            return self.add_plain_run(key, cycle, run);
        }
        let tasks = self.irregular.entry(key.cycle().unwrap_or(stretch.first)).or_default();
        if let Some(name) = key.task_keyword() {
            tasks.names.insert(name.to_owned());
        } else {
            tasks.has_unnamed = true;
        }
        Ok(())
    }

    fn add_plain_run(&mut self, key: &Key, cycle: Day, run: PlainRun) -> Result<(), ElasticError> {
        let Source { names, events, info, .. } = &mut self.source;
        let task = names.intern(key.task());
        let server = names.intern(key.server());
        let changes =
            [(EventKind::Submit, run.submit), (EventKind::Init, run.init), (EventKind::Complete, run.complete)];
        for (kind, time) in changes {
            let event = Event { time, task, server, cycle, job: JobId::NONE, note: Name::EMPTY, kind };
            events.push(event).map_err(|_| ElasticError::too_many_attempts())?;
            info.records += 1;
        }
        info.attempts += 1;
        if info.attempts > limits::ATTEMPTS { Err(ElasticError::too_many_attempts()) } else { Ok(()) }
    }
}
