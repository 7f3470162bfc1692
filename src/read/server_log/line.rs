//! One record of an ecFlow server's log: where it starts, and what it says.

use memchr::memmem;

use crate::model::server_log::EntryKind;
use crate::model::{Day, EventKind};
use crate::read::calendar::Numbers;
use crate::read::scan::{position, three_pairs};
use crate::read::{lookahead, lossy};

const LEVELS: [[u8; 3]; 6] = [*b"LOG", *b"MSG", *b"ERR", *b"WAR", *b"DBG", *b"OTH"];

/// `LOG:[04:14:00 31.10.2026]`
pub struct Stamp<'a> {
    pub level: &'a [u8; 3],
    pub time: &'a [u8],
    pub length: usize,
}

impl Stamp<'_> {
    #[inline(always)]
    pub fn at(text: &[u8]) -> Option<Stamp<'_>> {
        let (level, rest) = text.split_first_chunk::<3>()?;
        // A `match` would jump by the first letter, which the processor cannot foresee.
        let is_known = LEVELS.iter().fold(false, |is_known, known| is_known | (known == level));
        let rest = rest.strip_prefix(b":[").filter(|_| is_known)?;
        let time = &rest[..position(&rest[..rest.len().min(32)], [b']']).filter(|&length| length <= 20)?];
        Some(Stamp { level, time, length: time.len() + 6 })
    }

    pub fn numbers(&self) -> Option<Numbers> {
        let mut rest = self.time;
        let clock = match rest.split_first_chunk().map(|(clock, date)| (three_pairs(*clock, b':'), date)) {
            Some((Some(clock), [b' ', date @ ..])) => {
                rest = date;
                clock
            }
            _ => [number(&mut rest)?, number(&mut rest)?, number(&mut rest)?],
        };
        let (day, month) = (number(&mut rest)?, number(&mut rest)?);
        Some(Numbers { date: [number(&mut rest)?, month, day], clock })
    }
}

/// Takes one of a stamp's numbers, and the separator after it.
#[inline(always)]
fn number(rest: &mut &[u8]) -> Option<u32> {
    let (mut number, mut digits) = (0, 0);
    while let [digit @ b'0'..=b'9', after @ ..] = *rest
        && digits < 9
    {
        (number, digits, *rest) = (10 * number + u32::from(digit - b'0'), digits + 1, after);
    }
    *rest = match *rest {
        [b':' | b' ' | b'.', after @ ..] | after @ [] if digits > 0 => after,
        _ => return None,
    };
    Some(number)
}

/// The text from one stamp up to the next.
pub struct Record<'a> {
    pub text: &'a [u8],
    /// Whether its first line has an end.
    pub is_whole: bool,
    /// What follows that end.
    pub more: &'a [u8],
    pub line_ends: usize,
}

impl<'a> Record<'a> {
    /// `stamp` is the one that `text` starts with.
    #[inline]
    pub fn at(text: &'a [u8], stamp: Option<&Stamp>) -> Record<'a> {
        // Nearly every record is one line, with no bracket but that of its stamp.
        if let Some(stamp) = stamp
            && let Some(end) = position(&text[5..], *b"[\r\n").map(|at| 5 + at)
            && end >= stamp.length
            && text[end] == b'\n'
            && Stamp::at(&text[end + 1..]).is_some()
        {
            return Record { text: &text[..=end], is_whole: true, more: &[], line_ends: 1 };
        }
        let text = &text[..next_stamp(text, 1).unwrap_or(text.len())];
        let (first_line, length) = lookahead::line_at(text);
        let line_ends = memchr::memchr_iter(b'\n', text).count();
        Record { text, is_whole: first_line.len() < length, more: &text[length..], line_ends }
    }
}

/// Where the next record starts, at `from` or later. After a crash, that is in the middle of a line.
fn next_stamp(text: &[u8], from: usize) -> Option<usize> {
    let brackets = memchr::memchr_iter(b'[', text.get(from + 4..)?);
    brackets.map(|at| from + at).find(|&at| Stamp::at(&text[at..]).is_some())
}

/// Where the first record starts whose stamp is not that of the first.
pub fn next_second(text: &[u8]) -> Option<usize> {
    let mut starts = std::iter::successors(next_stamp(text, 0), |&at| next_stamp(text, at + 1));
    let time = |at: usize| Stamp::at(&text[at..]).map(|stamp| stamp.time);
    let first = time(starts.next()?);
    starts.find(|&at| time(at) != first)
}

pub enum Line<'a> {
    /// About one node. `from_job` proves that node a task.
    Node {
        kind: EntryKind,
        path: &'a [u8],
        note: &'a [u8],
        from_job: bool,
    },
    /// A user's kill or force, with its arguments.
    Request(EntryKind, &'a [u8]),
    /// The server turned down a job's request about this task.
    Refused(&'a [u8]),
    Server {
        host: &'a [u8],
        port: &'a [u8],
    },
    /// It says nothing of any attempt.
    Other,
    Garbled,
}

#[inline(always)]
fn word(text: &[u8]) -> (&[u8], &[u8]) {
    let (word, rest) = text.split_at(position(text, *b" \t\n\x0c\r").unwrap_or(text.len()));
    (word, rest.trim_ascii_start())
}

fn split_once<'a>(text: &'a [u8], at: &str) -> Option<(&'a [u8], &'a [u8])> {
    memmem::find(text, at.as_bytes()).map(|place| (&text[..place], &text[place + at.len()..]))
}

impl<'a> Line<'a> {
    #[inline]
    pub fn of(level: &[u8; 3], text: &'a [u8]) -> Line<'a> {
        let (first, rest) = word(text.trim_ascii());
        match (level, first) {
            (b"LOG", _) => Line::state(first, rest),
            (b"MSG", [b'c', b'h', b'd', b':', command @ ..]) => Line::job_request(command, rest).unwrap_or(Line::Other),
            (b"MSG", b"Repeat") => Line::repeat(rest).unwrap_or(Line::Other),
            (b"MSG", b"--kill") => Line::Request(EntryKind::Kill, rest),
            (b"MSG", _) if first.starts_with(b"--kill=") => Line::Request(EntryKind::Kill, &text.trim_ascii()[7..]),
            // `--force=set` is of an event, and `--force-dep-eval` of no node.
            (b"MSG", _) if first.starts_with(b"--force=") && !matches!(&first[8..], b"set" | b"clear") => {
                Line::Request(EntryKind::Force, rest)
            }
            (b"MSG", _) if first.starts_with(b"Host(") => Line::server(first, rest).unwrap_or(Line::Other),
            (b"ERR" | b"WAR", _) if split_once(text, "zombie").is_some() => {
                let path = text.split(|byte| b" (".contains(byte)).find(|word| word.starts_with(b"/"));
                path.map_or(Line::Other, Line::Refused)
            }
            _ => Line::Other,
        }
    }

    #[inline]
    fn state(state: &[u8], rest: &'a [u8]) -> Line<'a> {
        let (path, more) = word(rest);
        let kind = match state {
            b"submitted:" => EntryKind::Submitted,
            b"active:" => EntryKind::Active,
            b"complete:" => EntryKind::Complete,
            b"aborted:" => EntryKind::Aborted,
            b"queued:" | b"unknown:" => EntryKind::Queued,
            _ if rest.is_empty() => return Line::Garbled,
            _ => return Line::Other,
        };
        if !path.starts_with(b"/") {
            return Line::Garbled;
        }
        let reason = Some(more).filter(|_| kind == EntryKind::Aborted).and_then(|more| split_once(more, "reason:"));
        let note = reason.unwrap_or_default().1;
        Line::Node { kind, path, note, from_job: more.starts_with(b"job_size:") || more.starts_with(b"try-no:") }
    }

    /// `at /suite:YMD set to value: '20261013'`. Repeats of other kinds give no cycle.
    fn repeat(rest: &'a [u8]) -> Option<Line<'a>> {
        let (path, rest) = split_once(rest.strip_prefix(b"at ")?, ":")?;
        let date = split_once(rest, "'")?.1.split(|byte| b"'T".contains(byte)).next()?;
        let is_date = date.len() == 8 && lossy(date).parse::<Day>().is_ok();
        is_date.then_some(Line::Node { kind: EntryKind::Repeat, path, note: date, from_job: false })
    }

    #[inline]
    fn job_request(command: &[u8], rest: &'a [u8]) -> Option<Line<'a>> {
        let kind = match command {
            b"complete" => {
                return Some(Line::Node { kind: EntryKind::JobIsDone, path: word(rest).0, note: &[], from_job: true });
            }
            b"event" => EventKind::Event,
            b"meter" => EventKind::Meter,
            b"label" => EventKind::Label,
            _ => return None,
        };
        let (note, path) = rest.split_at(rest.array_windows().rposition(|pair| pair == b" /")? + 1);
        Some(Line::Node { kind: EntryKind::Mark(kind), path: word(path).0, note, from_job: true })
    }

    /// `Host(ecf01)  Port(3141) using TCP/IP v4`
    fn server(first: &'a [u8], rest: &'a [u8]) -> Option<Line<'a>> {
        let host = first.strip_prefix(b"Host(")?.strip_suffix(b")")?;
        Some(Line::Server { host, port: split_once(rest.strip_prefix(b"Port(")?, ")")?.0 })
    }
}
