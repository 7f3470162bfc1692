//! Turns the fields of a message into events, however the message was exported.

use super::fields::Fields;
use super::stamp::StampParser;
use crate::model::{Action, Command, Day, Event, EventKind, JobId, Name, ProblemKind, Source, Time, bytes_equal};
use crate::read::error::{Flaw, ReadError, RecordError, quoted};
use crate::read::intake::Intake;
use crate::read::memory::try_push;
use crate::read::values::repeated_hour::{Milestones, Sequence};
use crate::words::phrase;

/// The `type` of a status message.
const STATUS_TYPE: &[u8] = b"ecflow-client";
/// Kibana and `_search` stop at so many messages, unless they are told otherwise.
const USUAL_EXPORT_LIMIT: u64 = 10_000;

pub struct MessageReader<'a> {
    pub intake: Intake<'a>,
    /// How many messages there were, whether or not they were of use.
    pub seen: u64,
    /// How many submits, inits and ends there were.
    pub milestones: Milestones<usize>,
    /// True if some time was read in a way that can depend on the times before it.
    pub depends_on_order: bool,
    stamps: StampParser,
    sequence: Sequence,
    /// The buffer in which parts of a name are joined.
    scratch: Vec<u8>,
    /// Nearly every message has the cycle and the server of the one before.
    last_cycle: Option<KnownCycle>,
    last_server: KnownServer,
}

/// What every message says, whatever its command.
struct Heading {
    time: Time,
    cycle: Day,
    server: Name,
}

struct KnownCycle {
    text: Vec<u8>,
    cycle: Day,
}

#[derive(Default)]
struct KnownServer {
    host: Vec<u8>,
    port: Vec<u8>,
    name: Name,
}

impl<'a> MessageReader<'a> {
    /// The `sequence` says in which order such an export usually is.
    pub fn new(intake: Intake<'a>, sequence: Sequence) -> MessageReader<'a> {
        MessageReader {
            intake,
            seen: 0,
            milestones: Milestones::default(),
            depends_on_order: false,
            stamps: StampParser::default(),
            sequence,
            scratch: Vec::new(),
            last_cycle: None,
            last_server: KnownServer::default(),
        }
    }

    /// The message's `text` is asked for only if something is wrong with it.
    pub fn add<T: AsRef<[u8]>>(&mut self, fields: &Fields, text: impl FnOnce() -> T) -> Result<(), ReadError> {
        self.seen += 1;
        let result = self.push_events(fields);
        self.intake.end_record(result, text)
    }

    pub fn warn_if_cut_short(&mut self) {
        if self.seen == USUAL_EXPORT_LIMIT {
            self.intake.warn(phrase!(read_warning_export_limit, count = USUAL_EXPORT_LIMIT));
        }
    }

    fn push_events(&mut self, fields: &Fields) -> Result<(), RecordError> {
        if !is_status_type(fields.kind) {
            return Err(Flaw::showing_value(ProblemKind::OtherMessage, "type", fields.kind).into());
        }
        let command = needed("data.command", fields.command)?;
        let kind = match event_kind(command, &fields.args) {
            Err(_) if command.eq_ignore_ascii_case(b"kill") => return self.push_kills(fields),
            kind => kind?,
        };
        let Heading { time, cycle, server } = self.heading(fields)?;
        let has_note = kind == EventKind::Abort || kind.is_mark();
        let note = if has_note { self.joined(&fields.args, b' ') } else { Name::EMPTY };
        self.count_milestone(kind)?;

        let Source { names, events, .. } = &mut self.intake.source;
        let event = Event { time, task: Name::EMPTY, server, cycle, job: JobId::NONE, note, kind };
        if kind.is_force() && targets(fields).next().is_some() {
            let is_recursive = fields.args.iter().any(|arg| *arg == b"recursive");
            for node in targets(fields).map(|path| names.intern(path)) {
                events.push(Event { task: node, ..event })?;
                if is_recursive {
                    let action = Action::ForceBelow(kind.outcome());
                    try_push(&mut events.commands, Command { time, node, server, cycle, action })?;
                }
            }
            return Ok(());
        }
        let task = names.intern(needed("data.ecf_name", fields.task)?);
        Ok(events.push(Event { task, job: JobId::new(job_id(fields, kind), names), ..event })?)
    }

    #[cold]
    fn push_kills(&mut self, fields: &Fields) -> Result<(), RecordError> {
        let Heading { time, cycle, server } = self.heading(fields)?;
        let mut paths = Vec::from_iter(targets(fields));
        if paths.is_empty() {
            paths.push(needed("data.ecf_name", fields.task)?);
        }
        for path in paths {
            let command = Command { time, node: self.intake.name(path), server, cycle, action: Action::Kill };
            try_push(&mut self.intake.source.events.commands, command)?;
        }
        Ok(())
    }

    #[inline(always)]
    fn heading(&mut self, fields: &Fields) -> Result<Heading, RecordError> {
        Ok(Heading {
            time: self.time(needed("time", fields.time)?)?,
            cycle: self.cycle(needed("data.ecf_date", fields.cycle)?)?,
            server: self.server(fields.host, fields.port),
        })
    }

    #[inline(always)]
    fn count_milestone(&mut self, kind: EventKind) -> Result<(), ReadError> {
        if kind.is_mark() {
            return Ok(());
        }
        let count = match kind {
            EventKind::Submit => &mut self.milestones.submit,
            EventKind::Init => &mut self.milestones.start,
            _ => &mut self.milestones.end,
        };
        *count += 1;
        self.intake.count_attempts(*count)
    }

    fn time(&mut self, text: &[u8]) -> Result<Time, RecordError> {
        if let Some(time) = self.stamps.parse(text) {
            return Ok(time);
        }
        let instants = self.intake.time("time", &String::from_utf8_lossy(text), None);
        let is_unreadable = matches!(instants, Err(RecordError::Skip(_)));
        self.depends_on_order |= !is_unreadable || self.intake.parser.has_remarks();
        Ok(self.sequence.next(instants?))
    }

    fn cycle(&mut self, text: &[u8]) -> Result<Day, RecordError> {
        if let Some(last) = &self.last_cycle
            && bytes_equal(&last.text, text)
        {
            return Ok(last.cycle);
        }
        let cycle = self.intake.day("data.ecf_date", &String::from_utf8_lossy(text))?;
        self.last_cycle = Some(KnownCycle { text: text.to_vec(), cycle });
        Ok(cycle)
    }

    fn server(&mut self, host: &[u8], port: &[u8]) -> Name {
        if !(bytes_equal(&self.last_server.host, host) && bytes_equal(&self.last_server.port, port)) {
            host.clone_into(&mut self.last_server.host);
            port.clone_into(&mut self.last_server.port);
            self.last_server.name = self.joined(&[host.trim_ascii(), port.trim_ascii()], b':');
        }
        self.last_server.name
    }

    /// Joins the parts that are not empty.
    fn joined(&mut self, parts: &[&[u8]], separator: u8) -> Name {
        self.scratch.clear();
        for part in parts.iter().filter(|part| !part.is_empty()) {
            self.scratch.extend_from_slice(part);
            self.scratch.push(separator);
        }
        self.scratch.pop();
        self.intake.name(&self.scratch)
    }
}

/// The nodes that a force or a kill names, which need not include the task whose job sent it.
fn targets<'f>(fields: &Fields<'f>) -> impl Iterator<Item = &'f [u8]> {
    fields.args.iter().copied().filter(|arg| arg.starts_with(b"/")).map(without_trailing_slashes)
}

/// An operator who types `/s/f/` means the node `/s/f`.
fn without_trailing_slashes(mut path: &[u8]) -> &[u8] {
    while path.len() > 1 && path.ends_with(b"/") {
        path = &path[..path.len() - 1];
    }
    path
}

/// A message with no type is taken for a status message. The exact comparison comes first only because it is quicker.
#[inline(always)]
fn is_status_type(kind: &[u8]) -> bool {
    bytes_equal(kind, STATUS_TYPE) || kind.is_empty() || kind.eq_ignore_ascii_case(STATUS_TYPE)
}

#[inline(always)]
fn job_id<'f>(fields: &Fields<'f>, kind: EventKind) -> &'f [u8] {
    match (fields.job, fields.args.first()) {
        ([], Some(arg)) if kind == EventKind::Init => arg,
        // A submit comes before there is a job, so an id on it is that of the job before.
        _ if kind == EventKind::Submit => &[],
        (job, _) => job,
    }
}

#[inline]
pub fn event_kind(command: &[u8], args: &[&[u8]]) -> Result<EventKind, Flaw> {
    Ok(match command {
        b"submit" => EventKind::Submit,
        b"init" => EventKind::Init,
        b"complete" => EventKind::Complete,
        b"abort" => EventKind::Abort,
        b"cancel" => EventKind::Cancel,
        b"event" => EventKind::Event,
        b"meter" => EventKind::Meter,
        b"label" => EventKind::Label,
        b"force" => forced_kind(args.first().copied().unwrap_or_default())?,
        _ if command.iter().any(u8::is_ascii_uppercase) => event_kind(&command.to_ascii_lowercase(), args)?,
        _ => return Err(Flaw::showing_value(ProblemKind::OtherMessage, "data.command", command)),
    })
}

fn forced_kind(state: &[u8]) -> Result<EventKind, Flaw> {
    match state {
        b"complete" => Ok(EventKind::ForceComplete),
        b"aborted" => Ok(EventKind::ForceAborted),
        b"queued" | b"unknown" | b"submitted" | b"active" => Ok(EventKind::ForceOther),
        b"set" | b"clear" => Err(Flaw::new(ProblemKind::OtherMessage, || phrase!(read_cause_forces_event))),
        _ => {
            let value = quoted(state);
            Err(Flaw::new(ProblemKind::BadValue, move || phrase!(read_cause_unknown_forced_state, value)))
        }
    }
}

/// The value without spaces around it, which must not be empty.
#[inline(always)]
fn needed<'a>(field: &str, value: &'a [u8]) -> Result<&'a [u8], Flaw> {
    // Nearly every value has nothing to trim, and its two ends show that.
    if let [b'!'..=u8::MAX, .., b'!'..=u8::MAX] = value {
        return Ok(value);
    }
    match value.trim_ascii() {
        [] => Err(Flaw::missing(field)),
        trimmed => Ok(trimmed),
    }
}
