//! What the sender of a report chooses.

use std::fmt;
use std::num::NonZeroU32;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::analysis::audit::DispatchOptions;
use crate::model::OwnDeadline;
use crate::read::Length;
use crate::words::{self, text};

/// What goes into the HTML report or the hand-over note. The default has every section that applies, leaves out
/// reasons, and keeps names.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct ReportOptions {
    /// The sections that the HTML report goes without.
    pub leave_out: Vec<ReportSection>,
    /// Quotes abort reasons, which can hold passwords.
    pub reasons: bool,
    /// Replaces the names of tasks, users, servers and nodes.
    pub neutral_names: bool,
    /// Deadlines beside those of the files.
    pub deadlines: Vec<OwnDeadline>,
    /// The cores of the cluster. The default is what the files state, or else the most seen in use at once.
    pub cores: Option<NonZeroU32>,
    /// The time unit over which a terminal's throughput is taken.
    pub unit: Length,
}

impl Default for ReportOptions {
    fn default() -> ReportOptions {
        ReportOptions {
            leave_out: Vec::new(),
            reasons: false,
            neutral_names: false,
            deadlines: Vec::new(),
            cores: None,
            unit: DispatchOptions::default().unit,
        }
    }
}

/// A part of the HTML report. It is written as its name in lower case, such as `deadlines`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum ReportSection {
    /// Whether each deadline was met, and why not.
    Deadlines,
    /// What needs a look, with its causes.
    Findings,
    /// How late each family finished on each day, or else outcomes and waits over time.
    Overview,
    /// Who used the cluster.
    Usage,
    /// How full the cluster was.
    Occupancy,
    /// Queue time by partition and size.
    Queue,
    /// What was requested against what was used.
    Waste,
    /// Failures by reason.
    Failures,
    /// The tasks that take longer than they did.
    Slower,
    /// The audit of a terminal's dispatcher.
    Audit,
}

impl ReportSection {
    /// In the order of the report.
    pub(super) const ALL: [ReportSection; 10] = {
        use ReportSection::*;
        [Deadlines, Findings, Overview, Usage, Occupancy, Queue, Waste, Failures, Slower, Audit]
    };

    pub(super) fn key(self) -> &'static str {
        match self {
            ReportSection::Deadlines => "deadlines",
            ReportSection::Findings => "findings",
            ReportSection::Overview => "overview",
            ReportSection::Usage => "usage",
            ReportSection::Occupancy => "occupancy",
            ReportSection::Queue => "queue",
            ReportSection::Waste => "waste",
            ReportSection::Failures => "failures",
            ReportSection::Slower => "slower",
            ReportSection::Audit => "audit",
        }
    }

    #[doc(hidden)]
    pub fn title(self) -> &'static str {
        match self {
            ReportSection::Deadlines => text!(view_deadlines),
            ReportSection::Findings => text!(findings_table),
            ReportSection::Overview => text!(report_section_overview),
            ReportSection::Usage => text!(view_usage),
            ReportSection::Occupancy => text!(usage_occupancy),
            ReportSection::Queue => text!(report_section_queue),
            ReportSection::Waste => text!(report_section_waste),
            ReportSection::Failures => text!(reasons_title),
            ReportSection::Slower => text!(report_section_slower),
            ReportSection::Audit => text!(report_section_audit),
        }
    }
}

impl fmt::Display for ReportSection {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(self.key())
    }
}

impl FromStr for ReportSection {
    type Err = String;

    fn from_str(text: &str) -> Result<ReportSection, String> {
        let found = ReportSection::ALL.into_iter().find(|section| section.key().eq_ignore_ascii_case(text.trim()));
        found.ok_or_else(|| text!(report_expected_section, sections = words::list(ReportSection::ALL.map(Self::key))))
    }
}
