//! What is unfinished in the open cycles, and when it is expected to end. `docs/forecast.md` has the rules.
//!
//! The rest of each cycle is played through once with the times of each of the latest cycles. Those plays are the
//! *members* of an ensemble, whose median is the expected time and whose spread is the range.
//!
//! A task is named by its index in [`Runs::tasks`](crate::model::Runs::tasks) throughout.

mod ensemble;
mod gate;
mod history;
mod inputs;
mod open;
mod play;
mod release;
mod under_way;

use foldhash::HashMap;
use serde::{Deserialize, Serialize};

use super::causes::Graph;
use super::judge::Judge;
pub use crate::model::{Assumption, Expected};
use crate::model::{Cycle, Time};
use ensemble::Ensemble;
pub use history::MIN_CYCLES;

/// Where an unfinished task stands. The states are ordered by how much they need a look, the most first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum State {
    /// Its last attempt failed or was killed, and it has not been retried.
    Failed,
    /// It has nothing left to wait for, and would usually have been submitted well before now.
    Overdue,
    Running,
    Submitted,
    /// It waits, directly or through others, for a task that has failed, is overdue or is stuck.
    Blocked,
    /// It waits for the clock, or for tasks that are on their way.
    Waiting,
}

impl State {
    /// Its name in output.
    pub fn name(self) -> &'static str {
        match self {
            State::Failed => "failed",
            State::Overdue => "overdue",
            State::Running => "running",
            State::Submitted => "submitted",
            State::Blocked => "blocked",
            State::Waiting => "waiting",
        }
    }
}

/// A task that has not completed on an open cycle.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Unfinished {
    pub task: usize,
    pub cycle: Cycle,
    pub state: State,
    /// When it failed, started or was submitted. For an overdue task, it is when it would usually have been submitted.
    pub since: Option<Time>,
    /// Whether it is running or submitted, and has been for so long that it is a finding.
    pub is_stuck: bool,
    /// It is `None` if this task, or one that it waits for, has too little history.
    pub expected: Option<Expected>,
    /// The task that holds it up, on the same cycle. For a blocked task, that one has failed, is overdue or is stuck.
    /// For a waiting one, it is the first unfinished task on its critical path, unless that is the task itself.
    pub root: Option<usize>,
}

impl Unfinished {
    /// The task in trouble that blocks it.
    pub fn blocker(&self) -> Option<usize> {
        self.root.filter(|_| self.state == State::Blocked)
    }
}

/// How many of these each task in trouble blocks, on each cycle.
pub(crate) fn count_blocked<'a>(items: impl Iterator<Item = &'a Unfinished>) -> HashMap<(usize, Cycle), usize> {
    let mut counts = HashMap::default();
    for root in items.filter_map(|item| Some((item.blocker()?, item.cycle))) {
        *counts.entry(root).or_default() += 1;
    }
    counts
}

/// The present of a data set, which is its log's end.
#[derive(Default)]
pub(crate) struct Forecast {
    /// They are in order of task and cycle. There are none if the log ends between cycles.
    pub unfinished: Vec<Unfinished>,
    /// The ends of each of those, as the members have them.
    ends: Vec<Option<Ensemble>>,
}

impl Forecast {
    /// The graph takes long to infer, and is asked for only if a cycle is open.
    pub fn of<'a>(judge: Judge<'a>, graph: impl FnOnce() -> &'a Graph) -> Forecast {
        let open = open::all(judge);
        let now = judge.runs.log_end.filter(|_| !open.is_empty());
        now.map(|now| play::all(judge, graph(), &open, now)).unwrap_or_default()
    }

    /// It is `None` if the task has finished on that cycle, is not due on it, or the cycle is not open.
    pub fn find(&self, task: usize, cycle: Cycle) -> Option<&Unfinished> {
        self.place(task, cycle).map(|place| &self.unfinished[place])
    }

    /// Whether it knows each of these tasks to be unfinished on the cycle.
    pub fn has_all(&self, tasks: &[usize], cycle: Cycle) -> bool {
        tasks.iter().all(|&task| self.place(task, cycle).is_some())
    }

    /// When the last of these tasks will have ended, which tends to be later than any one of them is expected to. Those
    /// that are not unfinished do not count. It is `None` if that leaves none, or one that has no forecast.
    pub fn last_end(&self, tasks: impl IntoIterator<Item = usize>, cycle: Cycle) -> Option<Expected> {
        let mut all: Option<(Ensemble, Expected)> = None;
        for place in tasks.into_iter().filter_map(|task| self.place(task, cycle)) {
            let (ends, own) = self.ends[place].zip(self.unfinished[place].expected)?;
            all = Some(all.map_or((ends, own), |(others, so_far)| {
                let start = so_far.start.min(own.start);
                let earliest_end = so_far.earliest_end.max(own.earliest_end);
                (others.later(&ends), Expected { start, earliest_end, assumes: so_far.assumes.max(own.assumes), ..own })
            }));
        }
        all.map(|(ends, Expected { start, earliest_end, assumes, .. })| ends.expected(start, earliest_end, assumes))
    }

    fn place(&self, task: usize, cycle: Cycle) -> Option<usize> {
        self.unfinished.binary_search_by_key(&(task, cycle), |item| (item.task, item.cycle)).ok()
    }
}
