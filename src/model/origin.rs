//! The kinds of source that tell of attempts, and how the attempts of each become runs.

use serde::{Deserialize, Serialize};

/// The kind of source that told of an attempt. Each format names one, and `load` follows its rules.
///
/// Where two tell of the same attempt, the one that is listed first is believed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Origin {
    /// A workflow manager's status messages.
    #[default]
    Messages,
    /// A workflow manager's own log.
    ServerLog,
    /// A batch system's accounting. A requeued job keeps its id, and a workflow's attempt can name that id.
    BatchJobs,
    /// A table whose rows name their cycle.
    CycleTable,
    /// A table whose rows name their workflow's run, in place of a job.
    RunIdTable,
    /// A table that does not say which rows belong together.
    PlainTable,
    /// A terminal's dispatch table.
    Dispatch,
    /// The scripts in a pilot job's log.
    Pilot,
}

/// Which of a task's attempts make one run.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Grouping {
    /// Those on one cycle.
    ByCycle,
    /// Those with one id, be it a job's or a run's.
    ById,
    /// A failed one, and one that follows it soon.
    AfterFailure,
    /// Each attempt is a run of its own, even if another looks just like it.
    Never,
}

impl Origin {
    pub fn grouping(self) -> Grouping {
        match self {
            Origin::Messages | Origin::ServerLog | Origin::CycleTable => Grouping::ByCycle,
            Origin::BatchJobs | Origin::RunIdTable => Grouping::ById,
            Origin::PlainTable | Origin::Pilot => Grouping::AfterFailure,
            Origin::Dispatch => Grouping::Never,
        }
    }

    pub fn has_cycles(self) -> bool {
        self.grouping() == Grouping::ByCycle
    }

    /// Whether its attempts are paired up from single events, where other sources give each attempt as a row.
    pub fn is_event_log(self) -> bool {
        matches!(self, Origin::Messages | Origin::ServerLog)
    }

    /// Whether its ids are those of a batch system.
    pub fn has_batch_jobs(self) -> bool {
        self == Origin::BatchJobs
    }

    /// The states of an attempt that the scheduler has put back into its queue, to be tried again.
    pub fn requeued_states(self) -> &'static [&'static str] {
        if self.has_batch_jobs() { &["REQUEUED", "PREEMPTED", "NODE_FAIL"] } else { &[] }
    }

    /// Whether its attempts are made from a table that is kept beside them, and so need not be stored.
    pub fn is_derived(self) -> bool {
        matches!(self, Origin::Dispatch | Origin::Pilot)
    }
}
