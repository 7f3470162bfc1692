//! An ecFlow server's own log. It keeps the lines about tasks, and `load` gives them meaning.

mod line;

use std::ops::Range;

use super::pieces::Tally;
use super::spelling::Sequence;
use super::{Intake, Lookahead, ReadError, ReadOptions, calendar, intake, lookahead, lossy};
use crate::model::server_log::{Entry, EntryKind};
use crate::model::{Format, Name, ProblemKind, Source, Span, Time, bytes_equal};
use crate::support::limits;
use crate::support::sorting::Sorting;
pub use line::next_second;
use line::{Line, Record, Stamp};

/// A step back of the log's clock by this much is a clock change, and no mere correction.
const CLOCK_CHANGE: std::ops::RangeInclusive<Span> = Span::seconds(600)..=Span::HOUR;

const EXPECTED_STAMP: &str = "expected a line that starts with LOG:[ or MSG:[";

pub fn recognise(head: &[u8]) -> bool {
    lookahead::lines(head).any(|line| {
        Stamp::at(line.trim_ascii_start()).is_some_and(|stamp| stamp.numbers().and_then(calendar::wall).is_some())
    })
}

pub fn read(name: &str, input: &mut Lookahead, options: &ReadOptions) -> Result<Source, ReadError> {
    let mut reader = LogReader::new(name, options);
    reader.read(input, u64::MAX)?;
    reader.drop_cut_paths();
    let Source { log, names, info, .. } = &mut reader.intake.source;
    log.settle(name, names);
    if !log.entries.iter().any(|entry| entry.kind.is_progress()) {
        info.records = 0;
    }
    reader.intake.finish()
}

pub fn can_be_cut(head: &[u8]) -> bool {
    Stamp::at(head).is_some()
}

/// Reads up to the first change of stamp within `stop`, and says how far that is. The log is yet to be settled.
pub(super) fn read_piece(
    name: &str,
    input: &mut Lookahead,
    stop: Range<u64>,
    options: &ReadOptions,
) -> Option<(Source, u64, Tally)> {
    let mut reader = LogReader::new(name, options);
    let mut length = reader.read(input, stop.start).ok()?;
    if let rest @ [_, ..] = input.peek() {
        let rest_of_second = next_second(rest)?;
        length += reader.read(input, rest_of_second as u64).ok()?;
    }
    let ran_a_job = |entry: &Entry| entry.kind.is_progress() && reader.nodes[entry.path.index()].ran_a_job;
    if length >= stop.end || reader.has_history || !reader.intake.source.log.entries.iter().any(ran_a_job) {
        return None;
    }
    let times = reader.first_time.map(|first| [first, reader.last_stamp.1]);
    let tally = Tally { line_ends: reader.intake.line - 1, changes: [reader.submissions, 0, 0], times, steps: 0 };
    Some((reader.intake.finish().ok()?, length, tally))
}

/// What the log has shown of a path.
#[derive(Clone, Copy, Default)]
struct Node {
    is_seen: bool,
    ran_a_job: bool,
    /// Whether it stood in a line that was not cut off.
    is_whole: bool,
    /// The latest second in which it changed, and how often it took each state then.
    second: u32,
    changes: [u8; 6],
}

struct LogReader<'a> {
    intake: Intake<'a>,
    /// By name.
    nodes: Vec<Node>,
    sequence: Sequence,
    first_time: Option<Time>,
    last_stamp: (Vec<u8>, Time),
    /// Counts the changes of stamp.
    second: u32,
    /// The node that was last spoken of in this second, and what was kind.
    last_said: Option<(Name, EntryKind)>,
    submissions: usize,
    /// Whether some line's meaning depends on lines of other seconds.
    has_history: bool,
}

impl<'a> LogReader<'a> {
    fn new(name: &str, options: &'a ReadOptions) -> LogReader<'a> {
        let mut intake = Intake::new(name, Format::ServerLog, options);
        let Source { log, info, .. } = &mut intake.source;
        (log.zone, log.day_starts, info.zone) = (options.source_zone, options.day_starts.0, Some(options.source_zone));
        intake.line = 1;
        LogReader {
            intake,
            nodes: Vec::new(),
            sequence: Sequence::new(false),
            first_time: None,
            last_stamp: (Vec::new(), Time::ZERO),
            second: 0,
            last_said: None,
            submissions: 0,
            has_history: false,
        }
    }

    /// Takes the records that start within so many bytes, and says how long they were.
    fn read(&mut self, input: &mut Lookahead, bytes: u64) -> Result<u64, ReadError> {
        let mut done = 0;
        while let rest @ [_, ..] = input.peek()
            && done < bytes
        {
            let length = self.step(rest)?;
            input.consume(length);
            done += length as u64;
        }
        Ok(done)
    }

    /// Takes the record at the start of `rest`, with any lines that go on from it, and says how long it was.
    #[inline(never)]
    fn step(&mut self, rest: &[u8]) -> Result<usize, ReadError> {
        let stamp = Stamp::at(rest);
        let record = Record::at(rest, stamp.as_ref());
        let text = record.text;
        if text.len() > limits::RECORD_BYTES {
            return Err(ReadError::RecordTooLong(self.intake.line));
        }
        match stamp.filter(|stamp| stamp.length <= text.len()) {
            Some(stamp) => match self.time(&stamp) {
                Some(time) => self.take(&record, &stamp, time)?,
                None => {
                    self.intake.problem(ProblemKind::BadTime, text, "expected a time such as [04:14:00 31.10.2026]")
                }
            },
            None if text.trim_ascii().is_empty() => {}
            None => self.intake.problem(ProblemKind::NotARecord, text, EXPECTED_STAMP),
        }
        self.intake.line += record.line_ends as u64;
        Ok(text.len())
    }

    fn time(&mut self, stamp: &Stamp) -> Option<Time> {
        if !bytes_equal(&self.last_stamp.0, stamp.time) || self.second == 0 {
            let instants @ [early, late] = self.intake.calendar.instants(stamp.numbers()?)?;
            let time = self.sequence.next(instants);
            self.has_history |= early != late;
            self.first_time.get_or_insert(time);
            if CLOCK_CHANGE.contains(&(self.last_stamp.1 - time)) && self.intake.source.info.warnings.is_empty() {
                let line = self.intake.line;
                self.intake.warn(format!(
                    "Its clock goes back on line {line}. If that is the end of summer time, set the source zone."
                ));
            }
            stamp.time.clone_into(&mut self.last_stamp.0);
            (self.last_stamp.1, self.second, self.last_said) = (time, self.second + 1, None);
            self.intake.source.exported_at = self.intake.source.exported_at.max(Some(time));
        }
        Some(self.last_stamp.1)
    }

    fn take(&mut self, record: &Record, stamp: &Stamp, time: Time) -> Result<(), ReadError> {
        let (text, is_whole) = (&record.text[stamp.length..], record.is_whole);
        match Line::of(stamp.level, text) {
            Line::Node { path: b"/", .. } | Line::Other => {}
            Line::Node { kind, path, note, from_job } => {
                if from_job || !self.is_mirror(kind, path) {
                    let is_whole = is_whole || !text.trim_ascii_end().ends_with(path);
                    self.push(time, kind, path, note, Node { ran_a_job: from_job, is_whole, ..Node::default() })?;
                }
            }
            Line::Request(kind, arguments) => {
                for path in arguments.split(u8::is_ascii_whitespace).filter(|word| word.starts_with(b"/")) {
                    self.push(time, kind, path, &[], Node { is_whole, ..Node::default() })?;
                }
            }
            Line::Refused(path) => {
                let Source { log, names, .. } = &mut self.intake.source;
                let is_it = |last: &mut (Name, EntryKind)| {
                    matches!(last.1, EntryKind::JobIsDone | EntryKind::Mark(_)) && names.get(last.0) == lossy(path)
                };
                if self.last_said.take_if(is_it).is_some() {
                    log.entries.pop();
                }
            }
            Line::Server { host, port } => self.intake.source.log.server = self.intake.name([host, port].join(&b':')),
            Line::Garbled => {
                self.intake.problem(ProblemKind::BadRow, record.text, "expected a state and a path");
                return Ok(());
            }
        }
        // Only a reason, a label or a message can go on over several lines.
        if stamp.level == b"LOG" && !record.more.trim_ascii().is_empty() && !lossy(text).contains("reason:") {
            let problems = &mut self.intake.source.info.problems;
            problems.add(ProblemKind::NotARecord, self.intake.line + 1, record.more, EXPECTED_STAMP);
        }
        self.intake.source.info.records += 1;
        Ok(())
    }

    /// Most lines are of families that follow their task's change. The others are dropped at the end.
    fn is_mirror(&self, kind: EntryKind, path: &[u8]) -> bool {
        let Some((last, last_said)) = self.last_said else { return false };
        let is_above = |path: &[u8]| {
            let below = self.intake.source.names.bytes(last).split_at_checked(path.len());
            // What lies below a task is an alias.
            matches!(below, Some((start, [b'/', rest @ ..])) if bytes_equal(start, path) && !rest.starts_with(b"alias"))
        };
        // A name is kept with its bad bytes mended.
        kind.is_state()
            && last_said.is_state()
            && (is_above(path) || !path.is_ascii() && is_above(lossy(path).as_bytes()))
    }

    fn push(&mut self, time: Time, kind: EntryKind, path: &[u8], note: &[u8], shown: Node) -> Result<(), ReadError> {
        // A job's request and the change that it makes stand together.
        let last = self.last_said.map(|(last, _)| last);
        let last = last.filter(|&last| bytes_equal(self.intake.source.names.bytes(last), path));
        let (name, second) = (last.unwrap_or_else(|| self.intake.name(path)), self.second);
        if name.index() >= self.nodes.len() {
            self.nodes.resize(name.index() + 1, Node::default());
        }
        let node = &mut self.nodes[name.index()];
        if std::mem::replace(&mut node.second, second) != second {
            node.changes = [0; 6];
        }
        let count = &mut node.changes[EntryKind::STATES.iter().position(|&state| state == kind).unwrap_or(5)];
        let nth = std::mem::replace(count, count.saturating_add(1));
        if shown.ran_a_job && !std::mem::replace(&mut node.ran_a_job, true) {
            self.intake.source.log.ran_jobs.push(name);
        }
        (node.is_seen, node.is_whole) = (true, node.is_whole || shown.is_whole);
        let follows_job_request = kind == EntryKind::Complete && self.last_said == Some((name, EntryKind::JobIsDone));
        self.intake.source.log.entries.pop_if(|_| follows_job_request);
        (self.last_said, self.has_history) = (Some((name, kind)), self.has_history || !shown.is_whole);
        self.submissions += usize::from(kind == EntryKind::Submitted);
        self.intake.count_attempts(self.submissions)?;
        let note = if note.is_empty() { Name::EMPTY } else { self.intake.name(lossy(note).trim()) };
        let entry = Entry { time, path: name, note, kind, nth, follows_job_request };
        intake::push(&mut self.intake.source.log.entries, entry)
    }

    /// A path that only ever ends a cut line, and is the start of another, is no node.
    fn drop_cut_paths(&mut self) {
        let (Source { log, names, info, .. }, nodes) = (&mut self.intake.source, &self.nodes);
        let mut paths: Vec<&str> = names
            .all()
            .filter(|name| nodes.get(name.index()).is_some_and(|node| node.is_seen))
            .map(|name| names.get(name))
            .collect();
        paths.order();
        let is_cut = |path: &str| {
            paths.get(paths.partition_point(|&other| other <= path)).is_some_and(|next| next.starts_with(path))
        };
        log.entries.retain(|entry| {
            let is_cut = !nodes[entry.path.index()].is_whole && is_cut(names.get(entry.path));
            info.problems.count(ProblemKind::BadRow, usize::from(is_cut));
            !is_cut
        });
    }
}
