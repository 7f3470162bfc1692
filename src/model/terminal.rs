//! What a terminal's dispatcher did: its tasks, its servers, and how loaded those were.

use serde::{Deserialize, Serialize};

use super::standard::{Class, DispatchStatus, Gauge, ServerState, ServerType};
use super::{Attempt, JobId, Name, Origin, Outcome, Span, Time};

/// A value for each [`Gauge`], in the order of [`Gauge::ALL`].
pub type Gauges = [Option<f64>; Gauge::ALL.len()];

/// The standard leaves the alarm thresholds to each terminal. These are 90%, and none for the network.
pub const DEFAULT_THRESHOLDS: Gauges = [Some(90.0), Some(90.0), Some(90.0), None];

/// The rows of a terminal's three tables.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Terminal {
    pub tasks: Vec<DispatchedTask>,
    pub servers: Vec<Server>,
    pub samples: Vec<ServerSample>,
}

/// A row of the dispatch table. Each of its times is at or after those listed before it.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct DispatchedTask {
    pub id: JobId,
    pub class: Class,
    /// The kind of work, such as "yard plan".
    pub content: Name,
    /// Priorities run from 1, the highest, to 5.
    pub priority: Option<u8>,
    /// The system that asked for the task.
    pub module: Name,
    /// The machine that sent the task.
    pub source: Name,
    pub server: Name,
    pub received: Time,
    /// A task that was assigned several times has the last of those times.
    pub assigned: Option<Time>,
    pub responded: Option<Time>,
    pub ended: Option<Time>,
    pub status: DispatchStatus,
    /// The size of the task's data.
    pub bytes: Option<u64>,
    pub reassignments: u8,
}

/// A row of the table of servers.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Server {
    pub name: Name,
    pub kind: ServerType,
    pub cores: Option<u32>,
    /// The contents that it can run. If this is empty, it can run any.
    pub contents: Vec<Name>,
    /// A gauge that reaches its threshold raises an alarm.
    pub thresholds: Gauges,
}

/// A server's state and load at one time. A value that is `None` has not changed since the sample before.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct ServerSample {
    pub time: Time,
    pub server: Name,
    pub state: Option<ServerState>,
    pub gauges: Gauges,
}

impl DispatchedTask {
    /// The time from assignment to response, to which the class's limit applies.
    pub fn response(&self) -> Option<Span> {
        Some(self.responded? - self.assigned?)
    }

    pub fn has_late_response(&self) -> bool {
        self.response().is_some_and(|response| response > self.class.response_limit())
    }

    /// The time from receipt to assignment.
    pub fn dwell(&self) -> Option<Span> {
        Some(self.assigned? - self.received)
    }

    /// The time from receipt to the end.
    pub fn processing_time(&self) -> Option<Span> {
        Some(self.ended? - self.received)
    }

    /// The time from response to the end, for which the task keeps its server busy.
    pub fn run_time(&self) -> Option<Span> {
        Some(self.ended? - self.responded?)
    }

    /// The latest time in the row.
    pub fn last_time(&self) -> Time {
        self.ended.or(self.responded).or(self.assigned).unwrap_or(self.received)
    }

    /// The task as the other views show it: an attempt that waits from its receipt until its server responds.
    pub fn attempt(&self) -> Attempt {
        let outcome = match self.status {
            DispatchStatus::Received | DispatchStatus::Assigned if self.responded.is_none() => Outcome::Submitted,
            DispatchStatus::Received | DispatchStatus::Assigned | DispatchStatus::Running => Outcome::Running,
            DispatchStatus::AssignFailed | DispatchStatus::Failed => Outcome::Failed,
            DispatchStatus::Complete => Outcome::Complete,
        };
        Attempt {
            submitted: Some(self.received),
            started: self.responded,
            ended: self.ended.filter(|_| !outcome.is_open()),
            outcome,
            origin: Origin::Dispatch,
            job: self.id,
            resources: if self.status.was_assigned() { self.server } else { Name::EMPTY },
            ..Attempt::default()
        }
    }

    /// The same task, with its names moved to another table of names.
    pub fn renamed(self, rename: &mut impl FnMut(Name) -> Name) -> DispatchedTask {
        let [content, module, source, server] = [self.content, self.module, self.source, self.server].map(&mut *rename);
        DispatchedTask { id: self.id.renamed(rename), content, module, source, server, ..self }
    }
}

impl Terminal {
    /// Appends the rows of `other`. `rename` turns each of its names into one of this terminal's.
    pub fn absorb(&mut self, other: Terminal, mut rename: &impl Fn(Name) -> Name) {
        self.tasks.extend(other.tasks.into_iter().map(|task| task.renamed(&mut rename)));
        self.servers.extend(other.servers.into_iter().map(|server| Server {
            name: rename(server.name),
            contents: server.contents.iter().copied().map(rename).collect(),
            ..server
        }));
        let samples = other.samples.into_iter().map(|sample| ServerSample { server: rename(sample.server), ..sample });
        self.samples.extend(samples);
    }

    pub fn is_empty(&self) -> bool {
        self.tasks.is_empty() && self.servers.is_empty() && self.samples.is_empty()
    }
}
