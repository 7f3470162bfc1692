//! What a format says about itself.

use super::reader::Reader;
use crate::model::{Origin, Phrase};
use crate::words::phrase;

/// What one record of a format is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RecordKind {
    Message,
    Line,
    Job,
    Row,
    Scenario,
    /// A suite, a family or a task of ecFlow.
    Node,
    Attempt,
    /// A node of a cluster.
    Host,
}

impl RecordKind {
    /// "3,214 messages"
    pub fn count(self, count: u64) -> Phrase {
        match self {
            RecordKind::Message => phrase!(format_count_messages, count),
            RecordKind::Line => phrase!(format_count_lines, count),
            RecordKind::Job => phrase!(format_count_jobs, count),
            RecordKind::Row => phrase!(format_count_rows, count),
            RecordKind::Scenario => phrase!(format_count_scenarios, count),
            RecordKind::Node | RecordKind::Host => phrase!(format_count_nodes, count),
            RecordKind::Attempt => phrase!(format_count_attempts, count),
        }
    }

    /// What picks this kind's variant of a sentence in the catalogue.
    pub fn key(self) -> &'static str {
        match self {
            RecordKind::Message => "message",
            RecordKind::Line => "line",
            RecordKind::Job => "job",
            RecordKind::Row => "row",
            RecordKind::Scenario => "scenario",
            RecordKind::Node => "node",
            RecordKind::Attempt => "attempt",
            RecordKind::Host => "host",
        }
    }
}

/// What kind of times a format has. It decides whether the source zone and the start of the day can change a file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Times {
    /// It is a list or a definition, and tells of nothing that happened.
    None,
    /// Its times count from zero, and belong to no date.
    FromZero,
    /// It names each cycle, so only timestamps that have no offset depend on the source zone.
    WithCycles,
    /// Its cycles, and perhaps its timestamps too, follow from the source zone and the start of the day.
    Local,
}

/// All that the rest of Runlens knows of a format. Each format's file declares one.
pub struct Description {
    pub name: fn() -> Phrase,
    pub record: RecordKind,
    pub times: Times,
    /// The origin of its attempts, if it gives each one whole. `load` makes runs of them by that origin's rules.
    ///
    /// It is `None` for a format of events, of log lines or of a terminal's tasks, which `load` itself turns into
    /// attempts, and for one that has no attempts.
    pub row_origin: Option<Origin>,
    /// The command that writes such a file with all that Runlens reads.
    pub export_command: Option<&'static str>,
    /// How a file is recognised and read. It is empty for a format that is not found by its content.
    pub readers: &'static [Reader],
}
