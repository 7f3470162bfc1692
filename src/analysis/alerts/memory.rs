//! What earlier checks have reported, as the file of `--state` holds it.

use std::collections::BTreeMap;
use std::fmt;

use crate::model::{Span, Time};

/// The file's first line is this and the time of the last check. Each further line is a time and a key.
const HEADING: &str = "runlens check 1 ";
/// A thing is forgotten once it has been gone for this long. A deadline may be at risk, then not, and then again.
const KEPT_FOR: Span = Span::seconds(14 * 86_400);

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Memory {
    checked: Option<Time>,
    /// When each thing was last found.
    last_seen: BTreeMap<String, Time>,
}

impl Memory {
    /// An empty text remembers nothing. It is `None` if the text is not what a `Memory` displays as.
    pub fn parse(text: &str) -> Option<Memory> {
        let mut lines = text.lines().filter(|line| !line.trim().is_empty());
        let Some(first) = lines.next() else { return Some(Memory::default()) };
        let entry = |line: &str| {
            let (time, key) = line.split_once(' ')?;
            Some((key.to_owned(), Time::from_rfc3339(time)?))
        };
        let checked = Time::from_rfc3339(first.strip_prefix(HEADING)?)?;
        Some(Memory { checked: Some(checked), last_seen: lines.map(entry).collect::<Option<_>>()? })
    }

    pub(super) fn checked(&self) -> Option<Time> {
        self.checked
    }

    pub(super) fn has(&self, key: &str) -> bool {
        self.last_seen.contains_key(key)
    }

    /// The memory after a check that found these things.
    pub(super) fn after<'a>(&self, keys: impl Iterator<Item = &'a String>, now: Time) -> Memory {
        let mut last_seen = self.last_seen.clone();
        last_seen.retain(|_, &mut seen| now - seen < KEPT_FOR);
        last_seen.extend(keys.map(|key| (key.clone(), now)));
        Memory { checked: Some(now), last_seen }
    }
}

impl fmt::Display for Memory {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Some(checked) = self.checked else { return Ok(()) };
        writeln!(f, "{HEADING}{checked}")?;
        self.last_seen.iter().try_for_each(|(key, seen)| writeln!(f, "{seen} {key}"))
    }
}

/// A user's text within a key. It stays on one line, and cannot pass for several words.
pub(super) fn quoted(text: &str) -> serde_json::Value {
    text.into()
}
