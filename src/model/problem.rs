//! What was wrong with a file, counted by kind.

use serde::{Deserialize, Serialize};

use super::Phrase;
use crate::support::text::excerpt;

/// The kinds before `OtherMessage` are damage. `src/words/en/problems.ftl` says what each means.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum ProblemKind {
    BrokenJson,
    NotARecord,
    MissingField,
    BadTime,
    BadValue,
    BadRow,
    OutOfOrder,
    RepeatedId,
    Unmatched,
    EndBeforeStart,
    UnknownStatus,
    UnknownNodes,
    OtherZone,
    StrayTime,
    StrayRecord,
    OtherMessage,
    NeverRan,
    Repeated,
    WithoutAttempt,
}

impl ProblemKind {
    /// Whether records of this kind were damaged, and not just of no use.
    pub fn is_damage(self) -> bool {
        self < ProblemKind::OtherMessage
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Example {
    /// It is counted from 1, and is 0 if it is not known.
    pub line: u64,
    pub cause: Phrase,
    /// The start of the record, which may hold secrets.
    pub text: String,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Problem {
    pub kind: ProblemKind,
    pub count: u64,
    /// The first few records that had it.
    pub examples: Vec<Example>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Problems(Vec<Problem>);

impl Problems {
    const MAX_EXAMPLES: usize = 5;
    const MAX_EXAMPLE_CHARS: usize = 240;

    fn entry(&mut self, kind: ProblemKind) -> &mut Problem {
        let at = self.0.binary_search_by_key(&kind, |problem| problem.kind).unwrap_or_else(|at| {
            self.0.insert(at, Problem { kind, count: 0, examples: Vec::new() });
            at
        });
        &mut self.0[at]
    }

    /// The cause is asked for only if the record becomes an example.
    pub(crate) fn add(&mut self, kind: ProblemKind, line: u64, text: &[u8], cause: impl FnOnce() -> Phrase) {
        let problem = self.entry(kind);
        problem.count += 1;
        if problem.examples.len() < Self::MAX_EXAMPLES {
            problem.examples.push(Example { line, cause: cause(), text: excerpt(text, Self::MAX_EXAMPLE_CHARS) });
        }
    }

    /// Like [`Problems::add`], for what shows only once the whole file is read. `name` is that of the record's task.
    pub(crate) fn add_without_line(&mut self, kind: ProblemKind, name: &str, cause: impl FnOnce() -> Phrase) {
        self.add(kind, 0, name.as_bytes(), cause);
    }

    /// Counts a problem without an example. Once the files are put together, their lines are no longer known.
    pub(crate) fn count(&mut self, kind: ProblemKind, count: usize) {
        if count > 0 {
            self.entry(kind).count += count as u64;
        }
    }

    /// Adds a problem of another file, or of a later part of this one.
    pub(crate) fn absorb(&mut self, other: Problem) {
        let problem = self.entry(other.kind);
        problem.count = problem.count.saturating_add(other.count);
        problem.examples.extend(other.examples);
        problem.examples.truncate(Self::MAX_EXAMPLES);
    }

    pub(crate) fn absorb_all(&mut self, other: Problems) {
        other.0.into_iter().for_each(|problem| self.absorb(problem));
    }

    pub fn iter(&self) -> impl Iterator<Item = &Problem> {
        self.0.iter()
    }

    pub fn damaged(&self) -> u64 {
        self.iter().filter(|problem| problem.kind.is_damage()).map(|problem| problem.count).sum()
    }
}
