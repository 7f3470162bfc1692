//! What a terminal's dispatcher did: its tasks, its servers, and how loaded those were.

use serde::{Deserialize, Serialize};

use super::standard::{Class, DispatchStatus, ServerState, ServerType};
use super::{Attempt, JobId, Name, Origin, Outcome, Span, Time};

/// What is measured of a server. The first three are percentages, and the last is Mbit/s.
pub const GAUGES: [&str; 4] = ["cpu", "gpu", "memory", "network"];
pub type Gauges = [Option<f64>; GAUGES.len()];
/// The standard leaves the thresholds to the terminal.
pub const DEFAULT_THRESHOLDS: Gauges = [Some(90.0), Some(90.0), Some(90.0), None];

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Terminal {
    pub tasks: Vec<DispatchedTask>,
    pub servers: Vec<Server>,
    pub samples: Vec<ServerSample>,
}

/// A row of the dispatch table. Its times are in order.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct DispatchedTask {
    pub id: JobId,
    pub class: Class,
    pub content: Name,
    /// From 1, which is the highest.
    pub priority: Option<u8>,
    pub module: Name,
    pub source: Name,
    pub server: Name,
    pub received: Time,
    /// The last assignment, if there were several.
    pub assigned: Option<Time>,
    pub responded: Option<Time>,
    pub ended: Option<Time>,
    pub status: DispatchStatus,
    pub bytes: Option<u64>,
    pub reassignments: u8,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Server {
    pub name: Name,
    pub kind: ServerType,
    pub cores: Option<u32>,
    /// What it can run. With none, anything.
    pub contents: Vec<Name>,
    pub thresholds: Gauges,
}

/// What it leaves out stays as it was.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct ServerSample {
    pub time: Time,
    pub server: Name,
    pub state: Option<ServerState>,
    pub gauges: Gauges,
}

impl DispatchedTask {
    pub fn response(&self) -> Option<Span> {
        Some(self.responded? - self.assigned?)
    }

    pub fn is_over_limit(&self) -> bool {
        self.response().is_some_and(|response| response > self.class.response_limit())
    }

    pub fn run_time(&self) -> Option<Span> {
        Some(self.ended? - self.responded?)
    }

    pub fn last_time(&self) -> Time {
        self.ended.or(self.responded).or(self.assigned).unwrap_or(self.received)
    }

    /// As the other views show it: it waits from its receipt until its server responds.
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

    pub fn renamed(self, rename: &mut impl FnMut(Name) -> Name) -> DispatchedTask {
        let [content, module, source, server] = [self.content, self.module, self.source, self.server].map(&mut *rename);
        DispatchedTask { id: self.id.renamed(rename), content, module, source, server, ..self }
    }
}

impl Terminal {
    pub fn absorb(&mut self, other: Terminal, mut rename: &impl Fn(Name) -> Name) {
        self.tasks.extend(other.tasks.into_iter().map(|task| task.renamed(&mut rename)));
        self.servers.extend(other.servers.into_iter().map(|server| Server {
            name: rename(server.name),
            contents: server.contents.iter().copied().map(rename).collect(),
            ..server
        }));
        self.samples
            .extend(other.samples.into_iter().map(|sample| ServerSample { server: rename(sample.server), ..sample }));
    }

    pub fn is_empty(&self) -> bool {
        self.tasks.is_empty() && self.servers.is_empty() && self.samples.is_empty()
    }
}
