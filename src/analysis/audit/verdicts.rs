//! Whether each of the standard's principles was kept, and the tasks that broke it.

use std::cmp::Reverse;

use serde::{Deserialize, Serialize};

use super::{ListedTask, Selection, TypeLoad};
use crate::model::standard::ServerType;
use crate::model::{DispatchedTask, Span};
use crate::support::sorting::Sorting;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Principle {
    /// Every response comes within the limit of the task's class.
    Response,
    /// Tasks are assigned by priority, and then in order of receipt.
    Order,
    /// Every task runs on the type of server that its class prefers.
    ServerType,
    /// Servers of one type are about equally busy.
    EvenLoad,
}

impl Principle {
    /// Its name in CSV and JSON.
    pub fn key(self) -> &'static str {
        match self {
            Principle::Response => "response",
            Principle::Order => "order",
            Principle::ServerType => "server-type",
            Principle::EvenLoad => "even-load",
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Verdict {
    pub principle: Principle,
    /// This is `None` if the data cannot tell.
    pub kept: Option<bool>,
    /// How many tasks were judged. For [`Principle::EvenLoad`], it is how many types of server were.
    pub judged: usize,
    /// How many tasks the principle applies to, but the tables say too little to judge.
    pub left_out: usize,
    pub breach_count: usize,
    /// The worst breaches, from the worst down.
    pub breaches: Vec<Breach>,
}

/// A task that counts against a principle.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Breach {
    pub task: ListedTask,
    pub server: String,
    pub kind: BreachKind,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum BreachKind {
    LateResponse { took: Span },
    NoResponse { waited: Span },
    WentAhead { priority: u8, other_id: String, other_priority: u8, other_waited: Span },
    WrongServerType { preferred: ServerType, used: ServerType },
    RanOnBusiestServer { run_time: Span },
}

/// A breach that may never be listed. It borrows its task, so that a million of them copy no text.
pub(super) struct Offence<'a, Detail> {
    pub task: &'a DispatchedTask,
    /// The offences with the longest of these are listed first.
    pub severity: Span,
    pub detail: Detail,
}

impl Selection<'_> {
    pub(super) fn verdicts(&self, loads: &[TypeLoad]) -> [Verdict; 4] {
        [self.judge_responses(), self.judge_order(), self.judge_server_types(), self.judge_loads(loads)]
    }

    /// Counts the offences, and lists the worst of them as `describe` sees them.
    pub(super) fn verdict<Detail>(
        &self,
        principle: Principle,
        judged: usize,
        mut offences: Vec<Offence<Detail>>,
        describe: impl Fn(&Offence<Detail>) -> BreachKind,
    ) -> Verdict {
        offences.order_by_key(|offence| Reverse(offence.severity));
        let breach = |offence: &Offence<Detail>| Breach {
            task: self.listed(offence.task),
            server: self.names.get(offence.task.server).to_owned(),
            kind: describe(offence),
        };
        Verdict {
            principle,
            kept: (judged > 0).then_some(offences.is_empty()),
            judged,
            left_out: 0,
            breach_count: offences.len(),
            breaches: offences.iter().take(self.most_listed).map(breach).collect(),
        }
    }

    fn judge_responses(&self) -> Verdict {
        let mut judged = 0;
        let mut offences = Vec::new();
        for &task in &self.tasks {
            let Some(took) = task.response().or_else(|| self.unanswered_for(task)) else { continue };
            judged += 1;
            let excess = took - task.class.response_limit();
            if excess > Span::ZERO {
                offences.push(Offence { task, severity: excess, detail: took });
            }
        }
        let verdict = self.verdict(Principle::Response, judged, offences, |offence| match offence.task.responded {
            Some(_) => BreachKind::LateResponse { took: offence.detail },
            None => BreachKind::NoResponse { waited: offence.detail },
        });
        Verdict { left_out: self.tasks.len() - judged, ..verdict }
    }

    fn judge_server_types(&self) -> Verdict {
        let mut judged = 0;
        let mut left_out = 0;
        let mut offences = Vec::new();
        for &task in self.tasks.iter().filter(|task| task.status.was_assigned()) {
            let Some(preferred) = task.class.preferred_server() else { continue };
            let Some(server) = self.servers.get(&task.server) else {
                left_out += 1;
                continue;
            };
            judged += 1;
            if server.kind != preferred {
                // None is worse than another, so they stay in order of receipt.
                offences.push(Offence { task, severity: Span::ZERO, detail: (preferred, server.kind) });
            }
        }
        let mut verdict = self.verdict(Principle::ServerType, judged, offences, |offence| {
            let (preferred, used) = offence.detail;
            BreachKind::WrongServerType { preferred, used }
        });
        verdict.left_out = left_out;
        // Any task on a server of unknown type may have broken the principle.
        if verdict.kept == Some(true) && left_out > 0 {
            verdict.kept = None;
        }
        verdict
    }

    /// Where a type's load is uneven, the tasks that ran on its busiest server count as the breaches.
    fn judge_loads(&self, loads: &[TypeLoad]) -> Verdict {
        let comparable = loads.iter().filter(|load| load.is_comparable());
        let overloaded = Vec::from_iter(comparable.clone().filter(|load| !load.is_even()).map(|load| &*load.busiest));
        let offences = self
            .tasks
            .iter()
            .filter(|task| overloaded.contains(&self.names.get(task.server)))
            .filter_map(|&task| Some(Offence { task, severity: task.run_time()?, detail: () }));
        self.verdict(Principle::EvenLoad, comparable.count(), offences.collect(), |offence| {
            BreachKind::RanOnBusiestServer { run_time: offence.severity }
        })
    }
}
