//! What a finding can say of its task.

use serde::{Deserialize, Serialize};

use crate::analysis::causes::Part;
use crate::analysis::condition::Condition;
use crate::analysis::usage::{Fit, Resource};
use crate::model::{Cycle, Day, Deadline, Limit, Outcome, Span};

/// Which rule of `docs/findings.md` a finding comes under.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Kind {
    Late,
    Slow,
    Shift,
    Flaky,
    Failed,
    Failures,
    Stuck,
    Missing,
    Drift,
    Waste,
    Queue,
    Deadline,
}

impl Kind {
    /// Its name in CSV, JSON and the terminal.
    pub fn key(self) -> &'static str {
        match self {
            Kind::Late => "late",
            Kind::Slow => "slow",
            Kind::Shift => "shift",
            Kind::Drift => "drift",
            Kind::Flaky => "flaky",
            Kind::Failed => "failed",
            Kind::Failures => "failures",
            Kind::Stuck => "stuck",
            Kind::Missing => "missing",
            Kind::Waste => "waste",
            Kind::Queue => "queue",
            Kind::Deadline => "deadline",
        }
    }

    /// Whether it counts the failures of a whole stretch of time, of which a filter may pass only some.
    pub fn sums_up_failures(self) -> bool {
        matches!(self, Kind::Flaky | Kind::Failures)
    }

    /// Whether it is about when the work was done, and not about work that failed or was not done.
    pub fn is_about_timing(self) -> bool {
        matches!(self, Kind::Late | Kind::Slow | Kind::Shift | Kind::Drift)
    }
}

/// What happened to a task, with the figures that show it.
///
/// Where several cycles or runs are counted, `first` is the cycle of the earliest.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Symptom {
    /// It started late once. `queued` is its wait in the queue, if that makes up much of the delay.
    StartedLate { cycle: Cycle, delay: Span, queued: Option<Span> },
    /// It started late on several cycles in a row.
    KeptStartingLate { first: Cycle, cycles: usize, mean_delay: Span },
    /// One run, or several in a row, stood out for their run time.
    RanLong { first: Cycle, runs: usize, is_cyclic: bool, longest: Span, usual: Span },
    /// Its run time did not stand out, but was long enough to make other tasks late.
    Overran { cycle: Cycle, excess: Span },
    /// It completed, but only after retries that cost much time.
    Retried { cycle: Cycle, lost: Span, first_outcome: Outcome },
    /// Its run time changed for good.
    RunTimeShifted { since: Cycle, before: Span, after: Span },
    /// Its run time has grown steadily. At that rate, it is twice `before` on the date `doubles_on`, which may be past.
    RunTimeDrifted { since: Cycle, before: Span, after: Span, per_day: Span, doubles_on: Day },
    /// It fails far more often than other tasks. Only a task with cycles has its `never_completed` runs counted.
    FailsOften { failed_runs: usize, runs: usize, never_completed: usize, failed_attempts: usize, lost: Span },
    /// The jobs of one user or process fail far more often than others.
    GroupFailsOften { group: String, first: Cycle, failed_jobs: usize, jobs: usize, lost: Span },
    /// No attempt completed on one cycle, or on several in a row. `failures` includes killed attempts.
    NeverCompleted { first: Cycle, cycles: usize, failures: usize, last_outcome: Outcome },
    /// Its last attempt failed, and nothing has followed. So many runs in a row went that way.
    NotRetried { first: Cycle, runs: usize, failures: usize },
    /// Many failures have something in common. `attempts` counts all that ran on that node, of that owner, or at all.
    /// Other findings tell of the `failed_besides` further failures on that node or of that owner.
    ManyFailures {
        common: Common,
        first: Cycle,
        failures: usize,
        failed_besides: usize,
        attempts: usize,
        tasks: usize,
        lost: Span,
    },
    /// The latest jobs of this name all ended badly.
    StillFailing { first: Cycle, failures: usize, lost: Span },
    /// It was submitted, and the log says no more of it.
    NeverStarted { cycle: Cycle },
    /// It started, and the log says no more of it.
    NeverEnded { cycle: Cycle, usual_run_time: Span },
    /// It has been waiting to start for far too long when the log ends.
    StillWaiting { cycle: Cycle, so_far: Span, usual_wait: Span },
    /// It has been running for far too long when the log ends.
    StillRunning { cycle: Cycle, so_far: Span, usual_run_time: Span },
    /// It did not run on some cycles on which it was due.
    MissedCycles { first: Cycle, cycles: usize },
    /// It missed several cycles, and has not run since.
    StoppedRunning { since: Cycle },
    /// Many jobs were ended at a limit. `main_user` has most of them, and comes with how many.
    HitLimit { limit: Limit, jobs: usize, lost: Span, main_user: Option<(String, usize)> },
    /// The completed jobs of one user, process or name held far more than they used. `unused_hours` are core hours or
    /// byte hours, and `share_of_all` holds them against what all jobs held.
    OverAsked { asker: Condition, resource: Resource, fit: Fit, unused_hours: f64, share_of_all: f64 },
    /// A typical user's queue time has stepped up. The partition is empty if the files name none.
    QueueGrew { partition: String, since: Day, before: Span, after: Span },
    /// A deadline's target ended so late, and `cause` is the largest delay on its path. Or else it did not end on one or
    /// more cycles in a row, and so many of its tasks were unfinished on the first.
    MissedDeadline {
        deadline: Deadline,
        first: Cycle,
        cycles: usize,
        late_by: Option<Span>,
        unfinished: usize,
        cause: Option<Part>,
    },
}

/// What many failures have in common.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Common {
    /// `until` is the last day of a bad spell. The counts are then of that spell alone.
    Node {
        name: String,
        until: Option<Day>,
    },
    /// They have one reason, and all came within this long.
    Burst(Span),
    /// A user or a process.
    Group(String),
    Reason,
    Task,
    /// `are_further` is true if other findings tell of other failures.
    Nothing {
        are_further: bool,
    },
}

impl Symptom {
    pub fn kind(&self) -> Kind {
        match self {
            Symptom::StartedLate { .. } | Symptom::KeptStartingLate { .. } => Kind::Late,
            Symptom::RanLong { .. } | Symptom::Overran { .. } | Symptom::Retried { .. } => Kind::Slow,
            Symptom::RunTimeShifted { .. } => Kind::Shift,
            Symptom::RunTimeDrifted { .. } => Kind::Drift,
            Symptom::FailsOften { .. } | Symptom::GroupFailsOften { .. } => Kind::Flaky,
            Symptom::NeverCompleted { .. } | Symptom::NotRetried { .. } | Symptom::StillFailing { .. } => Kind::Failed,
            Symptom::ManyFailures { .. } | Symptom::HitLimit { .. } => Kind::Failures,
            Symptom::OverAsked { .. } => Kind::Waste,
            Symptom::QueueGrew { .. } => Kind::Queue,
            Symptom::MissedDeadline { .. } => Kind::Deadline,
            Symptom::NeverStarted { .. }
            | Symptom::NeverEnded { .. }
            | Symptom::StillWaiting { .. }
            | Symptom::StillRunning { .. } => Kind::Stuck,
            Symptom::MissedCycles { .. } | Symptom::StoppedRunning { .. } => Kind::Missing,
        }
    }
}

/// How many other tasks a finding touches.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Impact {
    /// The same thing happened to these.
    pub also_affected: usize,
    /// These started late because of it.
    pub held_up: usize,
    /// These did not run because of it.
    pub blocked: usize,
}
