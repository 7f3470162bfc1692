//! An ecFlow server's own log. It keeps the lines about tasks, and `load` gives them meaning.

mod line;

use super::spelling::Sequence;
use super::{Cause, Intake, Lookahead, ReadOptions, base_name, intake, lookahead, lossy};
use crate::limits;
use crate::model::server_log::{Entry, Said, lineage};
use crate::model::{Format, Name, ProblemKind, Source, Span, Time, same};
use crate::sorting::Sorting;
use line::{Line, Record, Stamp};

/// A step back of the log's clock by this much is a clock change, and no mere correction.
const CLOCK_CHANGE: std::ops::RangeInclusive<Span> = Span::seconds(600)..=Span::HOUR;

const EXPECTED_STAMP: &str = "expected a line that starts with LOG:[ or MSG:[";

pub fn recognise(head: &[u8]) -> bool {
    lookahead::lines(head).any(|line| Stamp::at(line.trim_ascii_start()).is_some_and(|stamp| stamp.wall().is_some()))
}

pub fn read(name: &str, input: &mut Lookahead, options: &ReadOptions) -> Result<Source, Cause> {
    let mut reader = LogReader {
        intake: Intake::new(name, Format::ServerLog, options),
        nodes: Vec::new(),
        sequence: Sequence::new(false),
        last_stamp: (Vec::new(), Time::ZERO),
        second: 0,
        submissions: 0,
    };
    reader.intake.line = 1;
    while let rest @ [_, ..] = input.peek() {
        let length = reader.step(rest)?;
        input.consume(length);
    }
    reader.finish(name)
}

/// What the log has shown of a path.
#[derive(Clone, Copy, Default)]
struct Node {
    is_seen: bool,
    has_children: bool,
    ran_a_job: bool,
    /// Whether it stood in a line that was not cut off.
    is_whole: bool,
    /// The latest second in which it changed, and how often it took each state then.
    second: u32,
    changes: [u8; 6],
}

impl Node {
    fn is_family(self) -> bool {
        self.has_children && !self.ran_a_job
    }
}

struct LogReader<'a> {
    intake: Intake<'a>,
    /// By name.
    nodes: Vec<Node>,
    sequence: Sequence,
    last_stamp: (Vec<u8>, Time),
    /// Counts the changes of stamp.
    second: u32,
    submissions: usize,
}

impl LogReader<'_> {
    /// Takes the record at the start of `rest`, with any lines that go on from it, and says how long it was.
    #[inline(never)]
    fn step(&mut self, rest: &[u8]) -> Result<usize, Cause> {
        let stamp = Stamp::at(rest);
        let record = Record::at(rest, stamp.as_ref());
        let text = record.text;
        if text.len() > limits::RECORD_BYTES {
            return Err(Cause::RecordTooLong(self.intake.line));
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
        if !same(&self.last_stamp.0, stamp.time) || self.second == 0 {
            let time = self.sequence.next(self.intake.options.source_zone.instants(stamp.wall()?)?);
            if CLOCK_CHANGE.contains(&(self.last_stamp.1 - time)) && self.intake.source.info.warnings.is_empty() {
                let line = self.intake.line;
                self.intake.warn(format!(
                    "Its clock goes back on line {line}. If that is the end of summer time, set the source zone."
                ));
            }
            stamp.time.clone_into(&mut self.last_stamp.0);
            (self.last_stamp.1, self.second) = (time, self.second + 1);
            self.intake.source.written = self.intake.source.written.max(Some(time));
        }
        Some(self.last_stamp.1)
    }

    fn take(&mut self, record: &Record, stamp: &Stamp, time: Time) -> Result<(), Cause> {
        let (text, is_whole) = (lossy(&record.text[stamp.length..]), record.is_whole);
        match Line::of(stamp.level, &text) {
            Line::Node { path: "/", .. } | Line::Other => {}
            Line::Node { said, path, note, from_job } => {
                let is_whole = is_whole || !text.trim_end().ends_with(path);
                self.push(time, said, path, note, Node { ran_a_job: from_job, is_whole, ..Node::default() })?;
            }
            Line::Request(said, arguments) => {
                for path in arguments.split_ascii_whitespace().filter(|word| word.starts_with('/')) {
                    self.push(time, said, path, "", Node { is_whole, ..Node::default() })?;
                }
            }
            Line::Refused(path) => {
                let Source { log, names, .. } = &mut self.intake.source;
                log.entries.pop_if(|last| {
                    matches!(last.said, Said::JobIsDone | Said::Mark(_))
                        && last.time == time
                        && names.get(last.path) == path
                });
            }
            Line::Server { host, port } => self.intake.source.log.server = self.intake.name(format!("{host}:{port}")),
            Line::Garbled => {
                self.intake.problem(ProblemKind::BadRow, record.text, "expected a state and a path");
                return Ok(());
            }
        }
        // Only a reason, a label or a message can go on over several lines.
        if stamp.level == b"LOG" && !record.more.trim_ascii().is_empty() && !text.contains("reason:") {
            let problems = &mut self.intake.source.info.problems;
            problems.add(ProblemKind::NotARecord, self.intake.line + 1, record.more, EXPECTED_STAMP);
        }
        self.intake.source.info.records += 1;
        Ok(())
    }

    fn node(&mut self, path: &str) -> (Name, &mut Node) {
        let name = self.intake.name(path);
        self.nodes.resize(self.nodes.len().max(name.index() + 1), Node::default());
        (name, &mut self.nodes[name.index()])
    }

    fn push(&mut self, time: Time, said: Said, path: &str, note: &str, shown: Node) -> Result<(), Cause> {
        let second = self.second;
        let (name, node) = self.node(path);
        if std::mem::replace(&mut node.second, second) != second {
            node.changes = [0; 6];
        }
        let state = [Said::Submitted, Said::Active, Said::Complete, Said::Aborted, Said::Queued]
            .iter()
            .position(|&state| state == said);
        let count = &mut node.changes[state.unwrap_or(5)];
        let nth = std::mem::replace(count, count.saturating_add(1));
        (node.ran_a_job, node.is_whole) = (node.ran_a_job || shown.ran_a_job, node.is_whole || shown.is_whole);
        let is_mirror = node.is_family() && state.is_some();
        if !std::mem::replace(&mut node.is_seen, true) {
            for family in lineage(path).skip(1) {
                if std::mem::replace(&mut self.node(family).1.has_children, true) {
                    break;
                }
            }
        }
        if is_mirror {
            return Ok(());
        }
        self.submissions += usize::from(said == Said::Submitted);
        self.intake.count_attempts(self.submissions)?;
        let entry = Entry { time, path: name, note: self.intake.name(note), said, nth };
        intake::push(&mut self.intake.source.log.entries, entry)
    }

    fn finish(self, name: &str) -> Result<Source, Cause> {
        let LogReader { mut intake, nodes, .. } = self;
        let Source { log, names, info, .. } = &mut intake.source;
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
            let node = nodes[entry.path.index()];
            let is_cut = !node.is_whole && is_cut(names.get(entry.path));
            info.problems.count(ProblemKind::BadRow, usize::from(is_cut));
            !is_cut && (!node.is_family() || entry.said.is_order())
        });
        if !log
            .entries
            .iter()
            .any(|entry| matches!(entry.said, Said::Submitted | Said::Active | Said::Aborted | Said::Complete))
        {
            info.records = 0;
        }
        if let Some(server) = server_in_name(base_name(name)).filter(|_| log.server == Name::EMPTY) {
            log.server = names.intern(server);
        }
        (log.zone, log.day_starts) = (intake.options.source_zone, intake.options.day_starts.0);
        info.zone = Some(log.zone);
        intake.finish()
    }
}

/// ecFlow calls its log `HOST.PORT.ecf.log`.
fn server_in_name(name: &str) -> Option<String> {
    let (host, port) = name.split_once(".ecf.log")?.0.rsplit_once('.')?;
    port.parse::<u16>().is_ok().then(|| format!("{host}:{port}"))
}
