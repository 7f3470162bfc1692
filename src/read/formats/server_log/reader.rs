//! Keeps an entry for each line of a server's log that can bear on an attempt.

use std::ops::RangeInclusive;

use super::line::Line;
use super::record::{Record, Stamp};
use super::request;
use crate::model::server_log::{Entry, EntryKind};
use crate::model::{Name, ProblemKind, Source, Span, Time, bytes_equal};
use crate::read::error::{Flaw, ReadError};
use crate::read::intake::Intake;
use crate::read::lookahead::Lookahead;
use crate::read::memory::try_push;
use crate::read::reader::{Tally, TimeRange};
use crate::read::scan::utf8_lossy;
use crate::read::values::repeated_hour::{Milestones, Sequence};
use crate::support::limits;
use crate::support::sorting::Sorting;
use crate::words::phrase;

/// If the log's clock steps back by this much, that is the end of summer time and not a correction.
const CLOCK_CHANGE: RangeInclusive<Span> = Span::seconds(600)..=Span::HOUR;
/// A node has a counter for each state, and after those one for all other kinds of entry.
const OTHER_KINDS: usize = EntryKind::STATES.len();

/// What the log has shown of a path.
#[derive(Clone, Copy, Default)]
struct Node {
    is_seen: bool,
    has_run_job: bool,
    /// True if the path has stood in a line that was not cut off.
    is_whole: bool,
    /// The latest second in which it had an entry, and how many of each kind it had then.
    second: u32,
    entry_counts: [u8; OTHER_KINDS + 1],
}

/// What one line says of one path.
struct Mention<'t> {
    kind: EntryKind,
    path: &'t [u8],
    note: &'t [u8],
    is_from_job: bool,
    /// False if the line is cut off in or just after the path, which may then lack its end.
    is_whole: bool,
}

#[derive(Clone, Copy, PartialEq)]
struct LastEntry {
    path: Name,
    kind: EntryKind,
}

pub struct LogReader<'a> {
    pub intake: Intake<'a>,
    /// It is indexed by the path's name.
    nodes: Vec<Node>,
    sequence: Sequence,
    first_time: Option<Time>,
    /// The text of the current stamp's time, and what that means.
    stamp_text: Vec<u8>,
    time: Time,
    /// How often the stamp has changed, which numbers the log's seconds from 1.
    second: u32,
    /// The latest entry of the current second.
    last_entry: Option<LastEntry>,
    submissions: usize,
    /// True if the meaning of some line depends on lines of other seconds.
    depends_on_other_seconds: bool,
}

impl<'a> LogReader<'a> {
    pub fn new(mut intake: Intake<'a>) -> LogReader<'a> {
        let options = intake.options;
        intake.source.log.zone = options.source_zone;
        intake.source.log.day_starts = options.day_starts.0;
        intake.source.info.zone = Some(options.source_zone);
        intake.line = 1;
        LogReader {
            intake,
            nodes: Vec::new(),
            sequence: Sequence::oldest_first(),
            first_time: None,
            stamp_text: Vec::new(),
            time: Time::ZERO,
            second: 0,
            last_entry: None,
            submissions: 0,
            depends_on_other_seconds: false,
        }
    }

    /// Reads the records that start within so many bytes, and says how many bytes they took.
    pub fn read(&mut self, input: &mut Lookahead, bytes: u64) -> Result<u64, ReadError> {
        let mut done = 0;
        while let rest @ [_, ..] = input.peek()
            && done < bytes
        {
            let length = self.read_record(rest)?;
            input.consume(length);
            done += length as u64;
        }
        Ok(done)
    }

    /// Reads the record at the start of `rest`, and says how long it was.
    // Browsers optimise a function between its calls, so the work must not sit in the long loop.
    #[inline(never)]
    fn read_record(&mut self, rest: &[u8]) -> Result<usize, ReadError> {
        let stamp = Stamp::at(rest);
        let record = Record::at(rest, stamp.as_ref());
        let text = record.text;
        if text.len() > limits::RECORD_BYTES {
            return Err(ReadError::RecordTooLong { line: self.intake.line });
        }
        match stamp.filter(|stamp| stamp.length <= text.len()) {
            Some(stamp) => match self.set_time(&stamp) {
                Some(()) => self.add_record(&record, &stamp)?,
                None => self
                    .intake
                    .report(Flaw::new(ProblemKind::BadTime, || phrase!(read_cause_expected_stamp_time)), text),
            },
            None if text.trim_ascii().is_empty() => {}
            None => self.intake.report(no_stamp(), text),
        }
        self.intake.line += record.line_ends as u64;
        Ok(text.len())
    }

    /// Moves on to the stamp's second. `None` if its time cannot be read.
    fn set_time(&mut self, stamp: &Stamp) -> Option<()> {
        if bytes_equal(&self.stamp_text, stamp.time) && self.second > 0 {
            return Some(());
        }
        let instants = self.intake.calendar.instants(stamp.digits()?)?;
        let time = self.sequence.next(instants);
        self.depends_on_other_seconds |= instants.is_ambiguous();
        self.first_time.get_or_insert(time);
        if CLOCK_CHANGE.contains(&(self.time - time)) {
            self.warn_of_clock_change();
        }
        stamp.time.clone_into(&mut self.stamp_text);
        self.time = time;
        self.second += 1;
        self.last_entry = None;
        self.intake.source.exported_at = self.intake.source.exported_at.max(Some(time));
        Some(())
    }

    /// Only the first is worth a warning.
    #[cold]
    fn warn_of_clock_change(&mut self) {
        if self.intake.source.info.warnings.is_empty() {
            self.intake.warn(phrase!(read_warning_clock_goes_back, line = self.intake.line.to_string()));
        }
    }

    fn add_record(&mut self, record: &Record, stamp: &Stamp) -> Result<(), ReadError> {
        let text = &record.text[stamp.length..];
        match Line::parse(stamp.level, text) {
            Line::Node { path: b"/", .. } | Line::Other => {}
            Line::Node { kind, path, note, is_from_job } => {
                if is_from_job || !self.is_family_following_task(kind, path) {
                    let is_whole = record.has_line_break || !text.trim_ascii_end().ends_with(path);
                    self.push_entry(Mention { kind, path, note, is_from_job, is_whole })?;
                }
            }
            Line::UserCommands(commands) => {
                for request in request::in_line(commands) {
                    for path in &request.paths() {
                        let (kind, note) = (request.kind, request.value);
                        self.push_entry(Mention {
                            kind,
                            path,
                            note,
                            is_from_job: false,
                            is_whole: record.has_line_break,
                        })?;
                    }
                }
            }
            Line::Zombie { path } => self.take_back_job_request(path),
            Line::Server { host, port } => self.intake.source.log.server = self.intake.name([host, port].join(&b':')),
            Line::Garbled => {
                self.intake.report(
                    Flaw::new(ProblemKind::BadRow, || phrase!(read_cause_expected_state_and_path)),
                    record.text,
                );
                return Ok(());
            }
        }
        // Only a reason, a label or a message can go on over several lines.
        if stamp.level == b"LOG" && !record.later_lines.trim_ascii().is_empty() && !utf8_lossy(text).contains("reason:")
        {
            self.intake.report_on_line(self.intake.line + 1, no_stamp(), record.later_lines);
        }
        self.intake.source.info.records += 1;
        Ok(())
    }

    /// The server logs a job's request first, and only then that it has turned it down.
    fn take_back_job_request(&mut self, path: &[u8]) {
        let Source { log, names, .. } = &mut self.intake.source;
        let is_that_request = |last: &mut LastEntry| {
            matches!(last.kind, EntryKind::JobIsDone | EntryKind::Mark(_)) && names.get(last.path) == utf8_lossy(path)
        };
        if self.last_entry.take_if(is_that_request).is_some() {
            log.entries.pop();
        }
    }

    /// Most lines are of a family that takes its task's new state, and need not be kept. Any family's line that this
    /// misses is dropped when the log is settled.
    fn is_family_following_task(&self, kind: EntryKind, path: &[u8]) -> bool {
        let Some(last) = self.last_entry else { return false };
        let is_above_last = |path: &[u8]| match self.intake.source.names.bytes(last.path).split_at_checked(path.len()) {
            // An alias lies below its task, which is no family for that.
            Some((start, [b'/', rest @ ..])) => bytes_equal(start, path) && !rest.starts_with(b"alias"),
            _ => false,
        };
        // The last path was stored with any invalid UTF-8 replaced.
        kind.is_state()
            && last.kind.is_state()
            && (is_above_last(path) || (!path.is_ascii() && is_above_last(utf8_lossy(path).as_bytes())))
    }

    fn push_entry(&mut self, mention: Mention) -> Result<(), ReadError> {
        let Mention { kind, note, .. } = mention;
        // A job's request and the change that it makes stand together, so the name can often be had without a lookup.
        let path = match self.last_entry {
            Some(last) if bytes_equal(self.intake.source.names.bytes(last.path), mention.path) => last.path,
            _ => self.intake.name(mention.path),
        };
        let nth = self.update_node(path, &mention);
        let follows_job_request =
            kind == EntryKind::Complete && self.last_entry == Some(LastEntry { path, kind: EntryKind::JobIsDone });
        if follows_job_request {
            // The new entry stands for both.
            self.intake.source.log.entries.pop();
        }
        self.last_entry = Some(LastEntry { path, kind });
        self.depends_on_other_seconds |= !mention.is_whole;
        self.submissions += usize::from(kind == EntryKind::Submitted);
        self.intake.count_attempts(self.submissions)?;
        let note = if note.is_empty() { Name::EMPTY } else { self.intake.name(utf8_lossy(note).trim()) };
        let entry = Entry { time: self.time, path, note, kind, nth, follows_job_request };
        try_push(&mut self.intake.source.log.entries, entry)
    }

    /// Notes what a line shows of a node, and says how many entries of that kind the node had before in this second.
    #[inline(always)]
    fn update_node(&mut self, path: Name, mention: &Mention) -> u8 {
        if path.index() >= self.nodes.len() {
            self.nodes.resize(path.index() + 1, Node::default());
        }
        let node = &mut self.nodes[path.index()];
        node.is_seen = true;
        node.is_whole |= mention.is_whole;
        if mention.is_from_job && !node.has_run_job {
            node.has_run_job = true;
            self.intake.source.log.ran_jobs.push(path);
        }
        if node.second != self.second {
            node.second = self.second;
            node.entry_counts = Default::default();
        }
        let counter = EntryKind::STATES.iter().position(|&state| state == mention.kind).unwrap_or(OTHER_KINDS);
        let earlier_entries = node.entry_counts[counter];
        node.entry_counts[counter] = earlier_entries.saturating_add(1);
        earlier_entries
    }

    /// A path that has only ever ended a cut line, and is the start of another path, is no node.
    pub fn drop_cut_paths(&mut self) {
        let nodes = &self.nodes;
        let Source { log, names, info, .. } = &mut self.intake.source;
        let seen = names.all().filter(|name| nodes.get(name.index()).is_some_and(|node| node.is_seen));
        let mut paths = Vec::from_iter(seen.map(|name| names.get(name)));
        paths.order();
        let is_start_of_another = |path: &str| {
            paths.get(paths.partition_point(|&other| other <= path)).is_some_and(|next| next.starts_with(path))
        };
        let entries_before = log.entries.len();
        log.entries.retain(|entry| nodes[entry.path.index()].is_whole || !is_start_of_another(names.get(entry.path)));
        info.problems.count(ProblemKind::BadRow, entries_before - log.entries.len());
    }

    /// Whether what it has read means the same as it would in the whole file, and shows that file to be of use.
    pub fn can_stand_alone(&self) -> bool {
        let is_progress_of_task =
            |entry: &Entry| entry.kind.is_progress() && self.nodes[entry.path.index()].has_run_job;
        !self.depends_on_other_seconds && self.intake.source.log.entries.iter().any(is_progress_of_task)
    }

    pub fn tally(&self) -> Tally {
        Tally {
            line_ends: self.intake.line - 1,
            milestones: Milestones { submit: self.submissions, ..Milestones::default() },
            times: self.first_time.map(|first| TimeRange { first, last: self.time }),
            ..Tally::default()
        }
    }
}

fn no_stamp() -> Flaw {
    Flaw::new(ProblemKind::NotARecord, || phrase!(read_cause_expected_stamp))
}
