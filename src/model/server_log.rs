//! What is kept of an ecFlow server's log. It is given meaning once rotated logs are side by side.

use chrono::{NaiveTime, Timelike};
use serde::{Deserialize, Serialize};

use super::{Cycle, EventKind, Name, Names, Span, Time, Zone};

#[derive(Default, Serialize, Deserialize)]
pub struct ServerLog {
    /// Empty if neither the log nor its file's name says.
    pub server: Name,
    /// The zone of its times, in which its days are counted.
    pub zone: Zone,
    /// The time of day at which a new cycle begins, where no `repeat` says.
    pub day_starts: Span,
    pub entries: Vec<Entry>,
    /// The paths that a job has proved to be tasks, until the log is settled.
    pub ran_jobs: Vec<Name>,
}

/// One line of the log.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Entry {
    pub time: Time,
    pub path: Name,
    /// An abort's reason, a mark's name and value, a forced state, or a repeat's value.
    pub note: Name,
    pub kind: EntryKind,
    /// How many lines like it came before in the same second. It tells a quick retry from an overlap of logs.
    pub nth: u8,
    /// True if the job's own request to complete came just before this line, which then stands for both.
    pub follows_job_request: bool,
}

/// What a line says.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum EntryKind {
    Submitted,
    Active,
    Complete,
    Aborted,
    Queued,
    /// The job's own request, which the server may yet refuse.
    JobIsDone,
    Kill,
    Force,
    Delete,
    Requeue,
    /// A user began the suite, or replaced the node.
    Restart,
    /// The server gave a repeat a new value.
    Repeat,
    /// A user did.
    AlterRepeat,
    Mark(EventKind),
}

impl Entry {
    fn renamed(self, rename: &impl Fn(Name) -> Name) -> Entry {
        Entry { path: rename(self.path), note: rename(self.note), ..self }
    }
}

impl EntryKind {
    pub const STATES: [EntryKind; 5] =
        [EntryKind::Submitted, EntryKind::Active, EntryKind::Complete, EntryKind::Aborted, EntryKind::Queued];

    /// The kind of entry for a change to the state with this name.
    #[inline]
    pub fn of_state(name: &[u8]) -> Option<EntryKind> {
        match name {
            b"submitted" => Some(EntryKind::Submitted),
            b"active" => Some(EntryKind::Active),
            b"complete" => Some(EntryKind::Complete),
            b"aborted" => Some(EntryKind::Aborted),
            b"queued" | b"unknown" => Some(EntryKind::Queued),
            _ => None,
        }
    }

    pub fn is_state(self) -> bool {
        self.is_progress() || self == EntryKind::Queued
    }

    /// Whether an attempt began, went on or ended.
    pub fn is_progress(self) -> bool {
        matches!(self, EntryKind::Submitted | EntryKind::Active | EntryKind::Complete | EntryKind::Aborted)
    }

    /// Whether it applies to all tasks below the node that it names.
    pub fn applies_below(self) -> bool {
        use EntryKind::*;
        matches!(self, Kill | Force | Delete | Requeue | Restart | Repeat | AlterRepeat)
    }
}

impl ServerLog {
    pub fn renamed(mut self, rename: &impl Fn(Name) -> Name) -> ServerLog {
        self.entries.iter_mut().for_each(|entry| *entry = entry.renamed(rename));
        self.ran_jobs.iter_mut().for_each(|path| *path = rename(*path));
        ServerLog { server: rename(self.server), ..self }
    }

    /// Adds a later piece of the same file.
    pub fn append(&mut self, later: ServerLog, rename: &impl Fn(Name) -> Name) {
        self.server = rename(later.server).or(self.server);
        self.entries.extend(later.entries.iter().map(|entry| entry.renamed(rename)));
        self.ran_jobs.extend(later.ran_jobs.into_iter().map(rename));
    }

    /// Drops the states of families, and names the server after the file if the log does not. The whole file must be read.
    pub fn settle(&mut self, file: &str, names: &mut Names) {
        names.index();
        let [mut is_seen, mut is_family] = [(); 2].map(|()| vec![false; names.all().len()]);
        self.entries.iter().for_each(|entry| is_seen[entry.path.index()] = true);
        for path in names.all().filter(|path| is_seen[path.index()]) {
            let families = lineage(names.get(path)).skip(1).filter_map(|family| names.find(family));
            families.for_each(|family| is_family[family.index()] = true);
        }
        std::mem::take(&mut self.ran_jobs).iter().for_each(|path| is_family[path.index()] = false);
        if is_family.contains(&true) {
            self.entries.retain(|entry| !is_family[entry.path.index()] || entry.kind.applies_below());
        }
        if let Some(server) = server_in_name(file).filter(|_| self.server == Name::EMPTY) {
            self.server = names.intern(server);
        }
    }
}

/// A value of a repeat that bears on cycles.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum RepeatValue {
    /// `20260310`, or `20260310T060000`, which is taken to be in UTC.
    Cycle(Cycle),
    /// `6`, `06` or `0600`, as a time after midnight. It counts only if the repeat [`counts_hours`].
    Hour(Span),
}

impl RepeatValue {
    pub fn parse(value: &[u8]) -> Option<RepeatValue> {
        let text =
            str::from_utf8(value).ok().filter(|text| text.bytes().all(|byte| byte.is_ascii_digit() || byte == b'T'))?;
        let clock = match text.len() {
            1 | 2 => NaiveTime::from_hms_opt(text.parse().ok()?, 0, 0)?,
            4 => NaiveTime::parse_from_str(text, "%H%M").ok()?,
            _ => return text.parse().ok().map(RepeatValue::Cycle),
        };
        Some(RepeatValue::Hour(Span::seconds(clock.num_seconds_from_midnight().into())))
    }
}

/// Whether a repeat of this name counts the hours of a day. Others with such values count members or forecast steps.
pub fn counts_hours(name: &[u8]) -> bool {
    const NAMES: [&str; 12] =
        ["H", "HH", "HHMM", "HR", "HOUR", "HOURS", "CYC", "CYCLE", "TIME", "BASETIME", "EMOS_BASE", "RUN_HOUR"];
    NAMES.iter().any(|known| known.as_bytes().eq_ignore_ascii_case(name))
}

/// ecFlow calls its log `HOST.PORT.ecf.log`.
fn server_in_name(file: &str) -> Option<String> {
    let (host, port) = file.rsplit(['/', '\\']).next()?.split_once(".ecf.log")?.0.rsplit_once('.')?;
    port.parse::<u16>().is_ok().then(|| format!("{host}:{port}"))
}

/// No suite is this deep. The bound keeps a path of nothing but slashes cheap.
pub const MAX_LEVELS: usize = 32;

/// A node's path, and then those of its families and its suite.
pub fn lineage(path: &str) -> impl Iterator<Item = &str> {
    std::iter::successors(Some(path), |path| path.rsplit_once('/').map(|(parent, _)| parent))
        .filter(|path| !path.is_empty())
        .take(MAX_LEVELS)
}
