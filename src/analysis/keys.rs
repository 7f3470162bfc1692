//! How links and queries point at things: by name, never by index.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::model::{Day, Run, Runs, Task};

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct TaskKey {
    pub path: String,
    /// Empty unless several servers run this path.
    pub server: String,
}

fn with_path<'a>(runs: &'a Runs, path: &str) -> &'a [Task] {
    let tasks = runs.tasks();
    let tasks = &tasks[tasks.partition_point(|task| runs.path(task) < path)..];
    &tasks[..tasks.partition_point(|task| runs.path(task) == path)]
}

impl TaskKey {
    pub(crate) fn of(runs: &Runs, task: &Task) -> TaskKey {
        let (path, index) = (runs.path(task), runs.index_of(task));
        let neighbours = [index.wrapping_sub(1), index + 1].map(|index| runs.tasks().get(index));
        let is_shared = neighbours.into_iter().flatten().any(|other| other.path == task.path);
        let server = if is_shared { runs.server(task) } else { "" };
        TaskKey { path: path.to_owned(), server: server.to_owned() }
    }

    pub(crate) fn find<'a>(&self, runs: &'a Runs) -> Option<&'a Task> {
        with_path(runs, &self.path).iter().find(|task| self.server.is_empty() || runs.server(task) == self.server)
    }

    /// The families, with their last slash, and the task's own name.
    pub fn split(&self) -> (&str, &str) {
        self.path.split_at(
            self.path
                .trim_end_matches('/')
                .rfind('/')
                .filter(|_| self.path.starts_with('/'))
                .map_or(0, |slash| slash + 1),
        )
    }
}

/// One run of a task.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct RunKey {
    pub cycle: Day,
    /// Which of the task's runs on that cycle, from 0.
    pub nth: usize,
}

impl RunKey {
    pub fn on(cycle: Day) -> RunKey {
        RunKey { cycle, nth: 0 }
    }

    pub(crate) fn of(runs: &Runs, task: &Task, run: &Run) -> RunKey {
        RunKey { cycle: run.cycle, nth: runs.runs_on(task, run.cycle).element_offset(run).unwrap_or(0) }
    }

    pub(crate) fn find<'a>(&self, runs: &'a Runs, task: &Task) -> Option<&'a Run> {
        runs.runs_on(task, self.cycle).get(self.nth)
    }
}

/// `2026-10-12`, or `2026-10-12.3` for the third run of that cycle.
impl fmt::Display for RunKey {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        if self.nth == 0 { self.cycle.fmt(f) } else { write!(f, "{}.{}", self.cycle, self.nth + 1) }
    }
}

impl FromStr for RunKey {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<RunKey, Self::Err> {
        let (cycle, number) = text.split_once('.').unwrap_or((text, "1"));
        let nth = number.parse::<usize>().ok().and_then(|number| number.checked_sub(1));
        Ok(RunKey { cycle: cycle.parse()?, nth: nth.ok_or("expected a run’s number")? })
    }
}
