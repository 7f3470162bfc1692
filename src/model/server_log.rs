//! What is kept of an ecFlow server's log. It is given meaning once rotated logs are side by side.

use serde::{Deserialize, Serialize};

use super::{EventKind, Name, Span, Time, Zone};

#[derive(Default, Serialize, Deserialize)]
pub struct ServerLog {
    /// Empty if neither the log nor its file's name says.
    pub server: Name,
    /// The zone of its times, in which its days are counted.
    pub zone: Zone,
    /// The time of day at which a new cycle begins, where no `repeat` says.
    pub day_starts: Span,
    pub entries: Vec<Entry>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Entry {
    pub time: Time,
    pub path: Name,
    /// An abort's reason, a mark's name and value, or a repeat's date.
    pub note: Name,
    pub said: Said,
    /// How many lines like it came before in the same second. It tells a quick retry from an overlap of logs.
    pub nth: u8,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Said {
    Submitted,
    Active,
    Complete,
    Aborted,
    Queued,
    /// The job's own request, which the server may yet refuse.
    JobIsDone,
    Kill,
    Force,
    Repeat,
    Mark(EventKind),
}

impl Said {
    /// Whether it holds for all tasks below its node.
    pub fn is_order(self) -> bool {
        matches!(self, Said::Kill | Said::Force | Said::Repeat)
    }
}

impl ServerLog {
    pub fn renamed(mut self, rename: &impl Fn(Name) -> Name) -> ServerLog {
        for entry in &mut self.entries {
            (entry.path, entry.note) = (rename(entry.path), rename(entry.note));
        }
        ServerLog { server: rename(self.server), ..self }
    }
}

/// No suite is this deep. The bound keeps a path of nothing but slashes cheap.
pub const MOST_LEVELS: usize = 32;

/// A node's path, and then those of its families and its suite.
pub fn lineage(path: &str) -> impl Iterator<Item = &str> {
    std::iter::successors(Some(path), |path| path.rsplit_once('/').map(|(parent, _)| parent))
        .filter(|path| !path.is_empty())
        .take(MOST_LEVELS)
}
