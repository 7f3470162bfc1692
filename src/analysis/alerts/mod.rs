//! What needs a person now. `docs/alerts.md` has the rules.
//!
//! A task is named by its index in [`Runs::tasks`](crate::model::Runs::tasks) throughout.

mod deadlines;
mod memory;
mod tasks;

use super::data_set::DataSet;
use super::error::QueryError;
use super::filter::Filter;
use super::forecast::Expected;
use crate::model::{Cycle, Deadline, Name, OwnDeadline, Span, Time};
use crate::support::sorting::set_of;
pub use memory::Memory;

/// What `check` is to report.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct CheckOptions {
    pub deadlines: Vec<OwnDeadline>,
    /// It leaves out what a check at this time would have reported.
    pub since: Option<Time>,
    /// It leaves out what earlier checks have reported.
    pub memory: Option<Memory>,
}

/// One thing that needs a person.
pub(crate) struct Alert {
    /// It is `None` for a deadline that cannot be watched.
    pub cycle: Option<Cycle>,
    pub subject: Subject,
    /// Each names one thing that it tells of, and is the same on every check for as long as that thing lasts.
    keys: Vec<String>,
}

pub(crate) enum Subject {
    Task {
        task: usize,
        trouble: Trouble,
        /// How many tasks wait for it.
        blocked: usize,
        silence: Option<Silence>,
    },
    /// `ended` is `None` while a task is unfinished.
    MissedDeadline {
        deadline: Deadline,
        due: Time,
        ended: Option<Time>,
        expected: Option<Expected>,
    },
    DeadlineAtRisk {
        deadline: Deadline,
        due: Time,
        expected: Expected,
    },
    /// A file sets it, and it cannot be held against the log.
    UnwatchedDeadline {
        deadline: Deadline,
        cause: QueryError,
    },
}

#[derive(Clone, Copy)]
pub(crate) enum Trouble {
    Failed {
        at: Time,
        was_killed: bool,
        reason: Name,
    },
    /// `usual` is its median run time or, if it has not started, its median wait.
    Stuck {
        since: Time,
        has_started: bool,
        usual: Span,
    },
    Overdue {
        since: Time,
    },
}

/// The log of a task's suite has said nothing since before the task should have been submitted, or have gone on.
#[derive(Clone, Copy)]
pub(crate) struct Silence {
    pub since: Time,
    /// How many further tasks are stuck or overdue in the same way.
    pub others: usize,
}

impl Alert {
    /// Its name in output.
    pub fn kind(&self) -> &'static str {
        match self.subject {
            Subject::Task { trouble, .. } => trouble.kind(),
            Subject::MissedDeadline { .. } => "missed",
            Subject::DeadlineAtRisk { .. } => "at-risk",
            Subject::UnwatchedDeadline { .. } => "unwatched",
        }
    }
}

impl Trouble {
    fn kind(self) -> &'static str {
        match self {
            Trouble::Failed { .. } => "failed",
            Trouble::Stuck { .. } => "stuck",
            Trouble::Overdue { .. } => "overdue",
        }
    }
}

/// What is to be reported at the log's end, and what the next check should remember.
pub(crate) fn check(
    data: &DataSet,
    filter: &Filter,
    options: &CheckOptions,
) -> Result<(Vec<Alert>, Memory), QueryError> {
    let now = data.runs.log_end.unwrap_or(Time::ZERO);
    let memory = options.memory.clone().unwrap_or_default();
    // A definition often names tasks that have not run yet, and that must not keep the rest from being reported. A
    // deadline of the user's own that cannot be watched is a mistake.
    let is_own = |deadline: &Deadline| options.deadlines.iter().any(|own| own.target == deadline.target);
    if let Some((_, cause)) =
        data.unusable_deadlines(&options.deadlines).into_iter().find(|(deadline, _)| is_own(deadline))
    {
        return Err(cause);
    }
    let all = |data: &DataSet, misses_since: Option<Time>| {
        let mut alerts = tasks::all(data, filter);
        alerts.extend(deadlines::all(data, filter, &options.deadlines, misses_since));
        alerts.extend(deadlines::unwatched(data, &options.deadlines));
        alerts
    };
    let mut alerts = all(data, options.since.or(memory.checked()));
    if let Some(since) = options.since {
        let old = set_of(all(&data.as_of(since), None).into_iter().flat_map(|alert| alert.keys));
        alerts.retain(|alert| !alert.keys.iter().any(|key| old.contains(key)));
    }
    let next_memory = memory.after(alerts.iter().flat_map(|alert| &alert.keys), now);
    alerts.retain(|alert| !alert.keys.iter().any(|key| memory.has(key)));
    Ok((alerts, next_memory))
}
