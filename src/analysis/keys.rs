//! How links and queries point at tasks and runs. They use names, because indexes change with what is loaded.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::model::{Cycle, Run, Runs, Task};

/// Names one task.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct TaskKey {
    pub path: String,
    /// It is empty unless several servers run this path.
    pub server: String,
}

impl TaskKey {
    pub(crate) fn of(runs: &Runs, task: &Task) -> TaskKey {
        // Tasks are sorted by path, so any other with the same path stands next to this one.
        let index = runs.index_of(task);
        let has_same_path = |index: usize| runs.tasks().get(index).is_some_and(|other| other.path == task.path);
        let is_path_shared = index.checked_sub(1).is_some_and(has_same_path) || has_same_path(index + 1);
        let server = if is_path_shared { runs.server(task) } else { "" };
        TaskKey { path: runs.path(task).to_owned(), server: server.to_owned() }
    }

    /// A key without a server finds the first task with its path.
    pub(crate) fn find<'a>(&self, runs: &'a Runs) -> Option<&'a Task> {
        let is_on_server = |task: &&Task| self.server.is_empty() || runs.server(task) == self.server;
        tasks_with_path(runs, &self.path).iter().find(is_on_server)
    }

    /// The families above it, the outermost first: `/s` and `/s/f` for `/s/f/t`.
    pub fn families(&self) -> Vec<TaskKey> {
        let (families, _) = self.split();
        let family = |(slash, _)| TaskKey { path: families[..slash].to_owned(), server: self.server.clone() };
        families.match_indices('/').skip(1).map(family).collect()
    }

    /// Splits `/s/f/t` into the families `/s/f/` and the name `t`. A name without a leading slash has no families.
    pub fn split(&self) -> (&str, &str) {
        if !self.path.starts_with('/') {
            return ("", &self.path);
        }
        let last_slash = self.path.trim_end_matches('/').rfind('/');
        self.path.split_at(last_slash.map_or(0, |slash| slash + 1))
    }
}

fn tasks_with_path<'a>(runs: &'a Runs, path: &str) -> &'a [Task] {
    let tasks = runs.tasks();
    let from_path_on = &tasks[tasks.partition_point(|task| runs.path(task) < path)..];
    &from_path_on[..from_path_on.partition_point(|task| runs.path(task) == path)]
}

/// Names one run of a task.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct RunKey {
    pub cycle: Cycle,
    /// Which of the task's runs on that cycle it is, counted from 0.
    pub nth: usize,
}

impl RunKey {
    /// The first run of a cycle, which for a task with cycles is the only one.
    pub fn on(cycle: Cycle) -> RunKey {
        RunKey { cycle, nth: 0 }
    }

    pub(crate) fn of(runs: &Runs, task: &Task, run: &Run) -> RunKey {
        RunKey { cycle: run.cycle, nth: runs.runs_on(task, run.cycle).element_offset(run).unwrap_or(0) }
    }

    pub(crate) fn find<'a>(&self, runs: &'a Runs, task: &Task) -> Option<&'a Run> {
        runs.runs_on(task, self.cycle).get(self.nth)
    }
}

/// An address spells it `2026-10-12`, `2026-10-12T06:00Z`, or `2026-10-12.3` for the third run of that cycle.
impl fmt::Display for RunKey {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        if self.nth == 0 { self.cycle.fmt(f) } else { write!(f, "{}.{}", self.cycle, self.nth + 1) }
    }
}

impl FromStr for RunKey {
    type Err = ();

    fn from_str(text: &str) -> Result<RunKey, Self::Err> {
        let (cycle, number) = text.split_once('.').unwrap_or((text, "1"));
        let nth = number.parse::<usize>().ok().and_then(|number| number.checked_sub(1));
        Ok(RunKey { cycle: cycle.parse().map_err(drop)?, nth: nth.ok_or(())? })
    }
}
