//! What one record of a server's log says, after its stamp.

use memchr::memmem;

use super::words::{split_once, split_word};
use crate::model::EventKind;
use crate::model::server_log::{EntryKind, RepeatValue, counts_hours};

pub enum Line<'a> {
    /// Something happened to one node.
    Node {
        kind: EntryKind,
        path: &'a [u8],
        note: &'a [u8],
        /// True if only a job can have caused the line, which proves that the node is a task.
        is_from_job: bool,
    },
    /// A user sent one command, or a group of them.
    UserCommands(&'a [u8]),
    /// The server turned down a job's request about this task.
    Zombie {
        path: &'a [u8],
    },
    /// The server names itself, as it does when it starts.
    Server {
        host: &'a [u8],
        port: &'a [u8],
    },
    /// It says nothing of any attempt.
    Other,
    Garbled,
}

impl<'a> Line<'a> {
    #[inline]
    pub fn parse(level: &[u8; 3], text: &'a [u8]) -> Line<'a> {
        let trimmed = text.trim_ascii();
        let (first, rest) = split_word(trimmed);
        match (level, first) {
            (b"LOG", _) => Line::change_of_state(first, rest),
            (b"MSG", [b'c', b'h', b'd', b':', command @ ..]) => Line::job_request(command, rest).unwrap_or(Line::Other),
            (b"MSG", b"Repeat") => Line::repeat(rest).unwrap_or(Line::Other),
            (b"MSG", [b'-', b'-', ..]) => Line::UserCommands(trimmed),
            (b"MSG", _) if first.starts_with(b"Host(") => Line::server(first, rest).unwrap_or(Line::Other),
            (b"ERR" | b"WAR", _) => Line::zombie(text).unwrap_or(Line::Other),
            _ => Line::Other,
        }
    }

    /// `aborted: /suite/task try-no: 1 reason: trap`
    #[inline]
    fn change_of_state(state: &[u8], rest: &'a [u8]) -> Line<'a> {
        let (path, details) = split_word(rest);
        let Some(kind) = state.strip_suffix(b":").and_then(EntryKind::of_state) else {
            return if rest.is_empty() { Line::Garbled } else { Line::Other };
        };
        if !path.starts_with(b"/") {
            return Line::Garbled;
        }
        let reason = if kind == EntryKind::Aborted { split_once(details, "reason:") } else { None };
        let is_from_job = details.starts_with(b"job_size:") || details.starts_with(b"try-no:");
        Line::Node { kind, path, note: reason.map_or(&[], |(_, reason)| reason), is_from_job }
    }

    /// `Repeat at /suite:YMD set to value: '20261013'`
    fn repeat(rest: &'a [u8]) -> Option<Line<'a>> {
        let (path, rest) = split_once(rest.strip_prefix(b"at ")?, ":")?;
        let (name, _) = split_word(rest);
        let (_, quoted) = split_once(rest, "'")?;
        let value = quoted.split(|&byte| byte == b'\'').next()?;
        let is_cycle = matches!(RepeatValue::parse(value)?, RepeatValue::Cycle(_)) || counts_hours(name);
        is_cycle.then_some(Line::Node { kind: EntryKind::Repeat, path, note: value, is_from_job: false })
    }

    /// `chd:complete /suite/task` or `chd:meter step 48 /suite/task`
    #[inline]
    fn job_request(command: &[u8], rest: &'a [u8]) -> Option<Line<'a>> {
        let mark = match command {
            b"complete" => {
                let (path, _) = split_word(rest);
                return Some(Line::Node { kind: EntryKind::JobIsDone, path, note: &[], is_from_job: true });
            }
            b"event" => EventKind::Event,
            b"meter" => EventKind::Meter,
            b"label" => EventKind::Label,
            _ => return None,
        };
        // A label's text can hold paths too, so the task's is the last.
        let (note, from_path) = rest.split_at(rest.array_windows().rposition(|pair| pair == b" /")? + 1);
        let (path, _) = split_word(from_path);
        Some(Line::Node { kind: EntryKind::Mark(mark), path, note, is_from_job: true })
    }

    /// `Host(ecf01)  Port(3141) using TCP/IP v4`
    fn server(first: &'a [u8], rest: &'a [u8]) -> Option<Line<'a>> {
        let host = first.strip_prefix(b"Host(")?.strip_suffix(b")")?;
        let (port, _) = split_once(rest.strip_prefix(b"Port(")?, ")")?;
        Some(Line::Server { host, port })
    }

    /// `zombie chd:complete /suite/task(active) …`
    fn zombie(text: &'a [u8]) -> Option<Line<'a>> {
        memmem::find(text, b"zombie")?;
        let path = text.split(|byte| b" (".contains(byte)).find(|word| word.starts_with(b"/"))?;
        Some(Line::Zombie { path })
    }
}
