//! What the fields of a message mean, however it was exported.

use smallvec::SmallVec;

use super::stamp::Stamps;
use crate::model::{Day, Event, EventKind, Format, JobId, Name, ProblemKind, Source, Time, bytes_equal};
use crate::read::spelling::Sequence;
use crate::read::{Intake, ReadError, RecordError};

/// A field that is absent or null is empty.
#[derive(Debug, Default)]
pub struct Fields<'a> {
    pub kind: &'a [u8],
    pub time: &'a [u8],
    pub command: &'a [u8],
    pub task: &'a [u8],
    pub cycle: &'a [u8],
    pub host: &'a [u8],
    pub port: &'a [u8],
    pub job: &'a [u8],
    pub args: SmallVec<[&'a [u8]; 3]>,
}

pub struct MessageReader<'a> {
    pub intake: Intake<'a>,
    /// Every message, also those of no use.
    pub seen: u64,
    /// How many submits, inits and ends there were.
    pub changes: [usize; 3],
    /// Whether what it has read may bear on what comes later.
    pub has_history: bool,
    stamps: Stamps,
    sequence: Sequence,
    scratch: Vec<u8>,
    /// Nearly every message has the cycle and the server of the one before.
    last_cycle: Option<(Vec<u8>, Day)>,
    last_server: (Vec<u8>, Vec<u8>, Name),
}

impl<'a> MessageReader<'a> {
    pub fn new(intake: Intake<'a>) -> MessageReader<'a> {
        let sequence = Sequence::new(intake.source.info.format == Format::Kibana);
        MessageReader {
            intake,
            seen: 0,
            changes: [0; 3],
            has_history: false,
            stamps: Stamps::default(),
            sequence,
            scratch: Vec::new(),
            last_cycle: None,
            last_server: Default::default(),
        }
    }

    pub fn add<T: AsRef<[u8]>>(&mut self, fields: &Fields, text: impl FnOnce() -> T) -> Result<(), ReadError> {
        self.seen += 1;
        let result = self.push_events(fields);
        self.intake.settle(result, text)
    }

    fn push_events(&mut self, fields: &Fields) -> Result<(), RecordError> {
        if !(bytes_equal(fields.kind, b"ecflow-client")
            || fields.kind.is_empty()
            || fields.kind.eq_ignore_ascii_case(b"ecflow-client"))
        {
            return Err(RecordError::found(ProblemKind::OtherMessage, "type", fields.kind, ""));
        }
        let kind = event_kind(needed("data.command", fields.command)?, &fields.args)?;
        let time = self.time(needed("time", fields.time)?)?;
        let cycle = self.cycle(needed("data.ecf_date", fields.cycle)?)?;
        let server = self.server(fields.host, fields.port);
        let note =
            if kind == EventKind::Abort || kind.is_mark() { self.joined(&fields.args, b' ') } else { Name::EMPTY };
        if let Some(count) = self.changes.get_mut((kind as usize).min(2)).filter(|_| !kind.is_mark()) {
            *count += 1;
            self.intake.count_attempts(*count)?;
        }
        let Source { names, events, .. } = &mut self.intake.source;
        let event = Event { time, task: Name::EMPTY, server, cycle, job: JobId::NONE, note, kind };

        // A force names its targets, which need not be the task whose job sent it.
        let targets = || fields.args.iter().filter(|arg| arg.starts_with(b"/"));
        if fields.command.eq_ignore_ascii_case(b"force") && targets().next().is_some() {
            return Ok(targets()
                .try_for_each(|path| events.push(Event { task: names.intern(path), ..event }))
                .map_err(ReadError::from)?);
        }
        let task = names.intern(needed("data.ecf_name", fields.task)?);
        let job = match (fields.job, fields.args.first()) {
            ([], Some(arg)) if kind == EventKind::Init => arg,
            // A submit comes before there is a job, so an id on it is the last job's.
            _ if kind == EventKind::Submit => &[][..],
            (job, _) => job,
        };
        Ok(events.push(Event { task, job: JobId::new(job, names), ..event }).map_err(ReadError::from)?)
    }

    fn time(&mut self, text: &[u8]) -> Result<Time, RecordError> {
        if let Some(time) = self.stamps.read(text) {
            return Ok(time);
        }
        let instants = self.intake.time("time", &String::from_utf8_lossy(text), None);
        // How this was read can depend on the times before it.
        self.has_history |=
            !matches!(instants, Err(RecordError::Skip(..))) || self.intake.spelling.remarks().next().is_some();
        Ok(self.sequence.next(instants?))
    }

    fn cycle(&mut self, text: &[u8]) -> Result<Day, RecordError> {
        match &self.last_cycle {
            Some((last, cycle)) if bytes_equal(last, text) => Ok(*cycle),
            _ => {
                let cycle = self.intake.day("data.ecf_date", &String::from_utf8_lossy(text))?;
                Ok(self.last_cycle.insert((text.to_vec(), cycle)).1)
            }
        }
    }

    fn server(&mut self, host: &[u8], port: &[u8]) -> Name {
        if !(bytes_equal(&self.last_server.0, host) && bytes_equal(&self.last_server.1, port)) {
            host.clone_into(&mut self.last_server.0);
            port.clone_into(&mut self.last_server.1);
            self.last_server.2 = self.joined(&[host.trim_ascii(), port.trim_ascii()], b':');
        }
        self.last_server.2
    }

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

#[inline]
pub fn event_kind(command: &[u8], args: &[&[u8]]) -> Result<EventKind, RecordError> {
    Ok(match command {
        b"submit" => EventKind::Submit,
        b"init" => EventKind::Init,
        b"complete" => EventKind::Complete,
        b"abort" => EventKind::Abort,
        b"cancel" => EventKind::Cancel,
        b"event" => EventKind::Event,
        b"meter" => EventKind::Meter,
        b"label" => EventKind::Label,
        b"force" => match args.first().copied().unwrap_or_default() {
            b"complete" => EventKind::ForceComplete,
            b"aborted" => EventKind::ForceAborted,
            b"queued" | b"unknown" | b"submitted" | b"active" => EventKind::ForceOther,
            b"set" | b"clear" => return Err(RecordError::Skip(ProblemKind::OtherMessage, "it forces an event".into())),
            state => return Err(RecordError::found(ProblemKind::BadValue, "the forced state in data.args", state, "")),
        },
        _ if command.iter().any(u8::is_ascii_uppercase) => event_kind(&command.to_ascii_lowercase(), args)?,
        _ => return Err(RecordError::found(ProblemKind::OtherMessage, "data.command", command, "")),
    })
}

#[inline(always)]
fn needed<'a>(field: &str, value: &'a [u8]) -> Result<&'a [u8], RecordError> {
    match value {
        [b'!'..=u8::MAX, .., b'!'..=u8::MAX] => Ok(value),
        _ => Some(value.trim_ascii()).filter(|value| !value.is_empty()).ok_or_else(|| RecordError::missing(field)),
    }
}
