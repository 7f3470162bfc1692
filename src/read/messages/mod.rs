//! NWPC's status messages: in JSON, as Kibana's table, and as a text listing.

mod fields;
pub mod kibana;
pub mod listing;
mod quick;
mod stamp;

use std::borrow::Cow;
use std::ops::Range;

use memchr::memmem;
use serde_json::Value;

use super::pieces::Tally;
use super::{Intake, Lookahead, ReadError, ReadOptions, json};
use crate::model::{Format, Source, Time};
use crate::words;
use fields::{Fields, MessageReader};

/// Where Kibana and `_search` stop unless they are told otherwise.
const USUAL_CUT: u64 = 10_000;

pub fn recognise(head: &[u8]) -> bool {
    let is_json = matches!(head.trim_ascii_start(), [b'{' | b'[', ..]);
    let mentions = |text: &str| is_json && memmem::find(head, text.as_bytes()).is_some();
    json::has_key(head, "\"ecf_name\"")
        || ["\"nwpc-message-client\"", "\"ecflow-client\"", "\"hits\""].into_iter().any(mentions)
}

pub fn read(name: &str, input: &mut Lookahead, options: &ReadOptions) -> Result<Source, ReadError> {
    let mut sink = JsonMessages::new(name, options);
    json::split(input, &mut sink)?;
    let JsonMessages { mut reader, matched, .. } = sink;
    match matched {
        Some(matched) if matched > reader.seen => reader.intake.warn(format!(
            "The search matched {} messages, and the file holds only {}. Page through the results, or narrow the search.",
            words::count(matched),
            words::count(reader.seen)
        )),
        Some(_) => warn_if_cut(&mut reader),
        None => {}
    }
    reader.intake.finish()
}

/// Whether it has a message to a line, with times that need no zone.
pub fn can_be_cut(head: &[u8]) -> bool {
    let mut first = Fields::default();
    head.starts_with(b"{")
        && quick::Layout::default().scan(head, &mut first).is_some()
        && str::from_utf8(first.time).ok().and_then(Time::from_rfc3339).is_some()
}

/// Reads up to the first line within `stop` that starts with `{`, and says how far that is.
pub(super) fn read_piece(
    name: &str,
    input: &mut Lookahead,
    stop: Range<u64>,
    options: &ReadOptions,
) -> Option<(Source, u64, Tally)> {
    let mut sink = JsonMessages::new(name, options);
    let length = json::split_piece(input, &mut sink, stop).ok()??;
    let reader = Some(sink.reader).filter(|reader| sink.matched.is_none() && !reader.has_history)?;
    let tally = Tally { line_ends: reader.intake.line - 1, changes: reader.changes, ..Tally::default() };
    Some((reader.intake.finish().ok()?, length, tally))
}

/// One page of a scroll: its messages, how many hits it has, and what is around them if it has any.
pub fn read_hits(reply: &[u8]) -> Result<(Source, u64, Option<Value>), String> {
    let options = ReadOptions::default();
    let mut sink = JsonMessages::new("", &options);
    if memmem::find(reply, b"\"_source\"").is_some() {
        json::split(&mut Lookahead::new(reply), &mut sink).map_err(|cause| cause.to_string())?;
    }
    let (mut source, seen, envelope) = (sink.reader.intake.source, sink.reader.seen, sink.envelope);
    source.events.finish().map_err(|error| ReadError::from(error).to_string())?;
    Ok((source, seen, envelope))
}

fn warn_if_cut(reader: &mut MessageReader) {
    if reader.seen == USUAL_CUT {
        let count = words::count(USUAL_CUT);
        reader.intake.warn(format!(
            "It holds exactly {count} messages, where exports are cut short. Some are probably missing."
        ));
    }
}

struct JsonMessages<'a> {
    reader: MessageReader<'a>,
    /// How many messages a `_search` says that there are.
    matched: Option<u64>,
    /// The latest reply, without its hits.
    envelope: Option<Value>,
    layout: quick::Layout,
}

impl<'a> JsonMessages<'a> {
    fn new(name: &str, options: &'a ReadOptions) -> JsonMessages<'a> {
        JsonMessages {
            reader: MessageReader::new(Intake::new(name, Format::Messages, options)),
            matched: None,
            envelope: None,
            layout: quick::Layout::default(),
        }
    }
}

impl<'a> json::Sink<'a> for JsonMessages<'a> {
    const LIST: &'static [u8] = b"\"hits\"";

    #[inline(always)]
    fn take_quickly(&mut self, rest: &[u8]) -> Result<Option<(usize, bool)>, ReadError> {
        let mut fields = Fields::default();
        let Some(length) = self.layout.scan(rest, &mut fields) else { return Ok(None) };
        self.reader.add(&fields, || &rest[..length])?;
        Ok(Some((length, self.layout.is_tall)))
    }

    fn take(&mut self, record: &Value, text: &[u8]) -> Result<(), ReadError> {
        with_fields(record, |fields| self.reader.add(fields, || text))
    }

    fn take_envelope(&mut self, reply: &Value) {
        let (total, intake) = (&reply["hits"]["total"], &mut self.reader.intake);
        intake.source.info.format = Format::Elasticsearch;
        self.envelope = Some(reply.clone());
        self.matched = self.matched.max(Some(total["value"].as_u64().or(total.as_u64()).unwrap_or(0)));
        if reply["timed_out"] == true || reply["_shards"]["failed"].as_u64() > Some(0) {
            intake.warn("The search timed out or failed on some shards, so messages may be missing.".to_owned());
        }
    }

    fn intake(&mut self) -> &mut Intake<'a> {
        &mut self.reader.intake
    }
}

/// The reading of any valid JSON, which the quick path must agree with.
fn with_fields<T>(message: &Value, then: impl FnOnce(&Fields) -> T) -> T {
    fn text(value: &Value) -> Cow<'_, str> {
        match value {
            Value::Null => "".into(),
            Value::String(text) => text.into(),
            other => other.to_string().into(),
        }
    }
    // Elasticsearch wraps each message in a hit.
    let message = message.get("_source").unwrap_or(message);
    let data = &message["data"];
    let args: Vec<_> = match &data["args"] {
        Value::Array(args) => args.iter().map(text).collect(),
        Value::Null => Vec::new(),
        single => vec![text(single)],
    };
    let args: Vec<&[u8]> = args.iter().map(|arg| arg.as_bytes()).collect();
    then(&Fields {
        kind: text(&message["type"]).as_bytes(),
        time: text(&message["time"]).as_bytes(),
        command: text(&data["command"]).as_bytes(),
        task: text(&data["ecf_name"]).as_bytes(),
        cycle: text(&data["ecf_date"]).as_bytes(),
        host: text(&data["ecf_host"]).as_bytes(),
        port: text(&data["ecf_port"]).as_bytes(),
        job: text(&data["ecf_rid"]).as_bytes(),
        args: args.into(),
    })
}

/// For tests and fuzzing: panics if the quick path reads one of these otherwise than `serde_json`, and says how many it took.
pub fn quick_path_agrees<'a>(records: impl Iterator<Item = &'a [u8]>) -> usize {
    let mut layout = quick::Layout::default();
    let texts = |fields: &Fields| {
        let Fields { kind, time, command, task, cycle, host, port, job, args } = fields;
        Vec::from_iter(
            [kind, time, command, task, cycle, host, port, job]
                .into_iter()
                .chain(args)
                .map(|text| String::from_utf8_lossy(text).into_owned()),
        )
    };
    let is_taken = |record: &&[u8]| {
        let text = [record, &[b' '; 16][..]].concat();
        let mut quick = Fields::default();
        let Some(length) = layout.scan(&text, &mut quick) else { return false };
        let record = String::from_utf8_lossy(&text[..length]);
        let value = serde_json::from_str(&record).unwrap_or_else(|error| panic!("{error} in {record}"));
        with_fields(&value, |slow| assert_eq!(texts(&quick), texts(slow), "{record}"));
        true
    };
    records.filter(is_taken).count()
}
