//! Alarms, warnings and notices, and which of them are listed.

use std::cmp::Reverse;

use serde::{Deserialize, Serialize};

use super::{ListedTask, Selection};
use crate::model::standard::{DispatchStatus, Gauge, ServerState};
use crate::model::{DispatchedTask, Time};
use crate::support::sorting::Sorting;

/// The levels are in order of gravity.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Level {
    Notice,
    Warning,
    Alarm,
}

impl Level {
    /// Its name in JSON.
    pub fn key(self) -> &'static str {
        match self {
            Level::Notice => "notice",
            Level::Warning => "warning",
            Level::Alarm => "alarm",
        }
    }
}

/// Something that a dispatcher must report, at any [`Level`].
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Alarm {
    pub time: Time,
    pub level: Level,
    /// This is empty for a task that found no server.
    pub server: String,
    pub cause: AlarmCause,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum AlarmCause {
    /// The server stopped answering.
    Disabled,
    /// The server was disabled, and answers again.
    EnabledAgain,
    /// A gauge came near its threshold, or reached it.
    HighLoad { gauge: Gauge, value: f64, threshold: f64 },
    AssignFailed {
        task: ListedTask,
        /// The machine that sent the task, or an empty text.
        source: String,
        /// Whether a server had been chosen for it, so that the assignment itself failed.
        found_server: bool,
    },
}

impl AlarmCause {
    /// The alarm's `kind` in JSON.
    pub fn key(&self) -> &'static str {
        match self {
            AlarmCause::Disabled => ServerState::Disabled.name(),
            AlarmCause::EnabledAgain => ServerState::Enabled.name(),
            AlarmCause::HighLoad { gauge, .. } => gauge.name(),
            AlarmCause::AssignFailed { .. } => DispatchStatus::AssignFailed.name(),
        }
    }
}

impl Alarm {
    /// The id of the task that it is about. This is empty if it is about a server.
    pub fn task_id(&self) -> &str {
        if let AlarmCause::AssignFailed { task, .. } = &self.cause { &task.id } else { "" }
    }
}

/// How many were raised at each level, whether they are listed or not.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct AlarmCounts {
    pub alarms: usize,
    pub warnings: usize,
    pub notices: usize,
}

impl AlarmCounts {
    pub fn total(self) -> usize {
        self.alarms + self.warnings + self.notices
    }
}

impl Selection<'_> {
    /// Counts the servers' own alarms together with one for each failed assignment.
    pub(super) fn count_alarms(&self, of_servers: &[Alarm]) -> AlarmCounts {
        let count = |level: Level| of_servers.iter().filter(|alarm| alarm.level == level).count();
        AlarmCounts {
            alarms: count(Level::Alarm) + self.failed_assignments().count(),
            warnings: count(Level::Warning),
            notices: count(Level::Notice),
        }
    }

    /// Picks the alarms to list, and puts them in order of time. The servers' own are picked first, so that one
    /// outage is not lost among the thousand tasks that it cost.
    pub(super) fn gravest_alarms(&self, mut of_servers: Vec<Alarm>) -> Vec<Alarm> {
        of_servers.order_by_key(|alarm| (Reverse(alarm.level), alarm.time));
        let mut failed = Vec::from_iter(self.failed_assignments());
        failed.order_by_key(|task| task.last_time());
        let of_tasks = failed.into_iter().map(|task| self.assignment_alarm(task));

        let mut gravest = Vec::from_iter(of_servers.into_iter().chain(of_tasks).take(self.most_listed));
        gravest.order_by_key(|alarm| alarm.time);
        gravest
    }

    fn failed_assignments(&self) -> impl Iterator<Item = &DispatchedTask> {
        self.tasks.iter().copied().filter(|task| task.status == DispatchStatus::AssignFailed)
    }

    fn assignment_alarm(&self, task: &DispatchedTask) -> Alarm {
        Alarm {
            time: task.last_time(),
            level: Level::Alarm,
            server: self.names.get(task.server).to_owned(),
            cause: AlarmCause::AssignFailed {
                task: self.listed(task),
                source: self.names.get(task.source).to_owned(),
                found_server: task.assigned.is_some(),
            },
        }
    }
}
