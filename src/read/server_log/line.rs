//! One record of an ecFlow server's log: where it starts, and what it says.

use crate::model::server_log::Said;
use crate::model::{Day, EventKind};
use crate::read::calendar::Numbers;
use crate::read::lookahead;
use crate::read::scan::position;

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
        let rest = rest
            .strip_prefix(b":[")
            .filter(|_| matches!(level, b"LOG" | b"MSG" | b"ERR" | b"WAR" | b"DBG" | b"OTH"))?;
        let time = &rest[..position(&rest[..rest.len().min(32)], [b']']).filter(|&length| length <= 20)?];
        Some(Stamp { level, time, length: time.len() + 6 })
    }

    pub fn numbers(&self) -> Option<Numbers> {
        let mut rest = self.time;
        let mut next = || {
            let digits = match rest {
                [b'0'..=b'9', b'0'..=b'9', b':' | b' ' | b'.', ..] => 2,
                _ => rest.iter().take(9).take_while(|byte| byte.is_ascii_digit()).count(),
            };
            let number = rest[..digits].iter().fold(0, |number, digit| 10 * number + u32::from(digit - b'0'));
            rest = match &rest[digits..] {
                [b':' | b' ' | b'.', rest @ ..] | rest @ [] if digits > 0 => rest,
                _ => return None,
            };
            Some(number)
        };
        let (clock, day, month) = ([next()?, next()?, next()?], next()?, next()?);
        Some(Numbers { date: [next()?, month, day], clock })
    }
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
        said: Said,
        path: &'a str,
        note: &'a str,
        from_job: bool,
    },
    /// A user's kill or force, with its arguments.
    Request(Said, &'a str),
    /// The server turned down a job's request about this task.
    Refused(&'a str),
    Server {
        host: &'a str,
        port: &'a str,
    },
    /// It says nothing of any attempt.
    Other,
    Garbled,
}

#[inline(always)]
fn word(text: &str) -> (&str, &str) {
    let (word, rest) = text.split_at(position(text.as_bytes(), *b" \t\n\x0c\r").unwrap_or(text.len()));
    (word, rest.trim_ascii_start())
}

impl<'a> Line<'a> {
    pub fn of(level: &[u8; 3], text: &'a str) -> Line<'a> {
        let (first, rest) = word(text.trim_ascii());
        match (level, first) {
            (b"LOG", _) => Line::state(first, rest),
            (b"MSG", "Repeat") => Line::repeat(rest).unwrap_or(Line::Other),
            (b"MSG", "--kill") => Line::Request(Said::Kill, rest),
            (b"MSG", _) if first.starts_with("--kill=") => Line::Request(Said::Kill, &text.trim_ascii()[7..]),
            // `--force=set` is of an event, and `--force-dep-eval` of no node.
            (b"MSG", _) if first.starts_with("--force=") && !matches!(&first[8..], "set" | "clear") => {
                Line::Request(Said::Force, rest)
            }
            (b"MSG", _) if first.starts_with("chd:") => Line::job_request(&first[4..], rest).unwrap_or(Line::Other),
            (b"MSG", _) if first.starts_with("Host(") => Line::server(first, rest).unwrap_or(Line::Other),
            (b"ERR" | b"WAR", _) if text.contains("zombie") => {
                let path = text.split([' ', '(']).find(|word| word.starts_with('/'));
                path.map_or(Line::Other, Line::Refused)
            }
            _ => Line::Other,
        }
    }

    fn state(state: &str, rest: &'a str) -> Line<'a> {
        let (path, more) = word(rest);
        let said = match state {
            "submitted:" => Said::Submitted,
            "active:" => Said::Active,
            "complete:" => Said::Complete,
            "aborted:" => Said::Aborted,
            "queued:" | "unknown:" => Said::Queued,
            _ if rest.is_empty() => return Line::Garbled,
            _ => return Line::Other,
        };
        if !path.starts_with('/') {
            return Line::Garbled;
        }
        let note =
            if said == Said::Aborted { more.split_once("reason:").map_or("", |(_, reason)| reason.trim()) } else { "" };
        Line::Node { said, path, note, from_job: more.starts_with("job_size:") || more.starts_with("try-no:") }
    }

    /// `at /suite:YMD set to value: '20261013'`. Repeats of other kinds give no cycle.
    fn repeat(rest: &'a str) -> Option<Line<'a>> {
        let (path, rest) = rest.strip_prefix("at ")?.split_once(':')?;
        let value = rest.split('\'').nth(1)?;
        let date = value.split('T').next().filter(|date| date.len() == 8 && date.parse::<Day>().is_ok())?;
        Some(Line::Node { said: Said::Repeat, path, note: date, from_job: false })
    }

    fn job_request(command: &str, rest: &'a str) -> Option<Line<'a>> {
        let kind = match command {
            "complete" => {
                return Some(Line::Node { said: Said::JobIsDone, path: word(rest).0, note: "", from_job: true });
            }
            "event" => EventKind::Event,
            "meter" => EventKind::Meter,
            "label" => EventKind::Label,
            _ => return None,
        };
        let (note, _) = rest.rsplit_once(" /")?;
        Some(Line::Node {
            said: Said::Mark(kind),
            path: word(&rest[note.len() + 1..]).0,
            note: note.trim(),
            from_job: true,
        })
    }

    /// `Host(ecf01)  Port(3141) using TCP/IP v4`
    fn server(first: &'a str, rest: &'a str) -> Option<Line<'a>> {
        let host = first.strip_prefix("Host(")?.strip_suffix(')')?;
        Some(Line::Server { host, port: rest.strip_prefix("Port(")?.split_once(')')?.0 })
    }
}
