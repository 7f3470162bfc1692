//! What was wrong with a file, counted by kind.

use serde::{Deserialize, Serialize};

use crate::words;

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

    /// The thing that is counted, and what became of it.
    fn wording(self) -> (&'static str, &'static str) {
        match self {
            ProblemKind::BrokenJson => ("record", "skipped: broken or cut-off JSON"),
            ProblemKind::NotARecord => ("line", "skipped: not a record"),
            ProblemKind::MissingField => ("record", "skipped: a needed field is missing"),
            ProblemKind::BadTime => ("record", "skipped: a time or date cannot be read"),
            ProblemKind::BadValue => ("record", "skipped: a value cannot be read"),
            ProblemKind::BadRow => ("line", "skipped: cut off, or with the wrong number of fields"),
            ProblemKind::OutOfOrder => ("record", "skipped: times out of order"),
            ProblemKind::RepeatedId => ("record", "skipped: a repeated id"),
            ProblemKind::Unmatched => ("line", "skipped: no start to belong to"),
            ProblemKind::EndBeforeStart => ("attempt", "left out of the statistics: the end is before the start"),
            ProblemKind::UnknownStatus => ("attempt", "kept with an unknown outcome: the status is not recognised"),
            ProblemKind::UnknownNodes => ("job", "kept without nodes: the list of nodes cannot be read"),
            ProblemKind::OtherZone => {
                ("server log", "hours out of step with the messages, so that attempts count twice: set the source zone")
            }
            ProblemKind::NeverRan => ("row", "passed over: the task never ran"),
            ProblemKind::OtherMessage => ("message", "passed over: not about a task's status or progress"),
            ProblemKind::Repeated => ("repeat", "counted once"),
            ProblemKind::WithoutAttempt => ("message", "passed over: the log holds no attempt of that run"),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Example {
    pub line: u64,
    pub cause: String,
    /// The start of the record, which may hold secrets.
    pub text: String,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Problem {
    pub kind: ProblemKind,
    pub count: u64,
    /// The first few.
    pub examples: Vec<Example>,
}

impl Problem {
    /// "3 records skipped: broken or cut-off JSON"
    pub fn headline(&self) -> String {
        let (thing, fate) = self.kind.wording();
        format!("{} {fate}", words::counted(self.count, thing))
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Problems(Vec<Problem>);

impl Problems {
    const EXAMPLES: usize = 5;

    fn entry(&mut self, kind: ProblemKind) -> &mut Problem {
        let at = self.0.binary_search_by_key(&kind, |problem| problem.kind).unwrap_or_else(|at| {
            self.0.insert(at, Problem { kind, count: 0, examples: Vec::new() });
            at
        });
        &mut self.0[at]
    }

    pub(crate) fn add(&mut self, kind: ProblemKind, line: u64, text: &[u8], cause: &str) {
        let problem = self.entry(kind);
        problem.count += 1;
        if problem.examples.len() < Self::EXAMPLES {
            problem.examples.push(Example { line, cause: cause.to_owned(), text: words::excerpt(text, 240) });
        }
    }

    /// For what shows only once the files are put together, when lines are no longer known.
    pub(crate) fn count(&mut self, kind: ProblemKind, count: usize) {
        if count > 0 {
            self.entry(kind).count += count as u64;
        }
    }

    /// Adds those of another file, or of a later part of this one.
    pub(crate) fn absorb(&mut self, other: Problem) {
        let problem = self.entry(other.kind);
        problem.count = problem.count.saturating_add(other.count);
        problem.examples.extend(other.examples);
        problem.examples.truncate(Self::EXAMPLES);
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
