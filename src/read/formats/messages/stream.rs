//! Messages in a stream of JSON: bare, as elasticdump's hits, or in replies to a search.

use memchr::memmem;
use serde_json::Value;

use super::fields::{Fields, with_fields_of};
use super::quick::Template;
use super::reader::MessageReader;
use crate::model::{Format, Phrase, Source, Time};
use crate::read::error::ReadError;
use crate::read::intake::Intake;
use crate::read::json::has_key;
use crate::read::json::split::{self, QuickRecord, RecordReader};
use crate::read::lookahead::Lookahead;
use crate::read::options::ReadOptions;
use crate::read::reader::{PieceBounds, ReadPiece, Tally};
use crate::read::values::repeated_hour::Sequence;
use crate::words::phrase;

/// JSON with one of these is taken for messages, so that the user learns what its records lack.
const TELLING_STRINGS: [&str; 3] = ["\"nwpc-message-client\"", "\"ecflow-client\"", "\"hits\""];

pub fn recognise(head: &[u8], _: &ReadOptions) -> bool {
    let is_json = matches!(head.trim_ascii_start(), [b'{' | b'[', ..]);
    let mentions = |string: &str| memmem::find(head, string.as_bytes()).is_some();
    has_key(head, "\"ecf_name\"")
        || has_key(head, "\"data.ecf_name\"")
        || (is_json && TELLING_STRINGS.into_iter().any(mentions))
}

pub fn read(intake: Intake, input: &mut Lookahead) -> Result<Source, ReadError> {
    let mut stream = MessageStream::new(intake);
    split::read_all(input, &mut stream)?;
    let MessageStream { mut messages, matched, .. } = stream;
    match matched {
        Some(matched) if matched > messages.seen => {
            messages.intake.warn(phrase!(read_warning_search_not_paged, matched, held = messages.seen));
        }
        Some(_) => messages.warn_if_cut_short(),
        None => {}
    }
    messages.intake.finish()
}

/// Whether the file starts with an ordinary message, whose time needs no zone.
pub fn can_be_split(head: &[u8]) -> bool {
    let mut first = Fields::default();
    head.starts_with(b"{")
        && Template::default().scan(head, &mut first).is_some()
        && str::from_utf8(first.time).ok().and_then(Time::from_rfc3339).is_some()
}

pub fn next_line_with_record(text: &[u8]) -> Option<usize> {
    memmem::find(text, b"\n{").map(|line_break| line_break + 1)
}

pub fn read_piece(intake: Intake, input: &mut Lookahead, bounds: &PieceBounds) -> Option<ReadPiece> {
    let mut stream = MessageStream::new(intake);
    let bytes = split::read_piece(input, &mut stream, bounds)?;
    let MessageStream { messages, matched, .. } = stream;
    if matched.is_some() || messages.depends_on_order {
        return None;
    }
    let tally = Tally { line_ends: messages.intake.line - 1, milestones: messages.milestones, ..Tally::default() };
    Some(ReadPiece { source: messages.intake.finish().ok()?, bytes, tally })
}

/// One page of a scroll.
pub struct Hits {
    pub source: Source,
    /// How many hits the page has, whether or not they were of use.
    pub count: u64,
    /// The reply without its hits. `None` if it has no hits, or is cut off.
    pub envelope: Option<Value>,
}

/// The error is a sentence for the user.
pub fn read_hits(reply: &[u8]) -> Result<Hits, Phrase> {
    let options = ReadOptions::default();
    let mut stream = MessageStream::new(Intake::new("", Format::Messages, &options));
    if memmem::find(reply, b"\"_source\"").is_some() {
        split::read_all(&mut Lookahead::new(reply), &mut stream).map_err(|error| error.phrase())?;
    }
    let mut source = stream.messages.intake.source;
    source.events.finish().map_err(|error| ReadError::from(error).phrase())?;
    Ok(Hits { source, count: stream.messages.seen, envelope: stream.envelope })
}

struct MessageStream<'a> {
    messages: MessageReader<'a>,
    template: Template,
    /// How many messages the search matched, if the stream has replies to one.
    matched: Option<u64>,
    /// The latest reply, without its hits.
    envelope: Option<Value>,
}

impl<'a> MessageStream<'a> {
    fn new(intake: Intake<'a>) -> MessageStream<'a> {
        let messages = MessageReader::new(intake, Sequence::oldest_first());
        MessageStream { messages, template: Template::default(), matched: None, envelope: None }
    }
}

impl<'a> RecordReader<'a> for MessageStream<'a> {
    const LIST_KEY: &'static [u8] = b"\"hits\"";

    fn intake(&mut self) -> &mut Intake<'a> {
        &mut self.messages.intake
    }

    #[inline(always)]
    fn read_quickly(&mut self, text: &[u8]) -> Result<Option<QuickRecord>, ReadError> {
        let mut fields = Fields::default();
        let Some(length) = self.template.scan(text, &mut fields) else { return Ok(None) };
        self.messages.add(&fields, || &text[..length])?;
        Ok(Some(QuickRecord { length, is_multiline: self.template.is_multiline }))
    }

    fn read_record(&mut self, record: &Value, text: &[u8]) -> Result<(), ReadError> {
        with_fields_of(record, |fields| self.messages.add(fields, || text))
    }

    fn read_envelope(&mut self, reply: &Value) {
        self.intake().source.info.format = Format::Elasticsearch;
        self.envelope = Some(reply.clone());
        // Before Elasticsearch 7, the total is a bare number.
        let total = &reply["hits"]["total"];
        self.matched = self.matched.max(Some(total["value"].as_u64().or(total.as_u64()).unwrap_or(0)));
        if reply["timed_out"] == true || reply["_shards"]["failed"].as_u64() > Some(0) {
            self.intake().warn(phrase!(read_warning_search_incomplete));
        }
    }
}
