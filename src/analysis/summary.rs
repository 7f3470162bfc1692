//! What is loaded.

use serde::{Deserialize, Serialize};

use crate::model::{Day, Format, Lists, Problems, Runs, SnapshotInfo, SourceInfo, Time};
use crate::support::sorting::set_of;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Summary {
    pub sources: Vec<SourceInfo>,
    /// What showed only when the sources were put together.
    pub problems: Problems,
    pub tasks: usize,
    pub attempts: usize,
    pub first_and_last_cycle: Option<(Day, Day)>,
    pub log_end: Option<Time>,
    pub servers: Vec<String>,
    /// Whether most tasks come in daily cycles.
    pub daily: bool,
    /// Whether there is a list of work for equal workers.
    pub has_work: bool,
    /// How many tasks with needs there are, and how many machines.
    pub pool: (usize, usize),
    /// Whether there are dispatched tasks or samples of servers.
    pub has_terminal: bool,
    pub has_pilots: bool,
}

impl Summary {
    pub(crate) fn of(runs: &Runs, lists: &Lists, sources: Vec<SourceInfo>, problems: Problems) -> Summary {
        let servers = set_of(runs.tasks().iter().map(|task| runs.server(task)));
        Summary {
            sources,
            problems,
            tasks: runs.tasks().len(),
            daily: runs.is_daily(),
            has_work: lists.has_work(),
            has_terminal: !(runs.terminal.tasks.is_empty() && runs.terminal.samples.is_empty()),
            log_end: runs.log_end,
            has_pilots: !runs.pilots.is_empty(),
            pool: (lists.qos_tasks.len(), lists.machines.len()),
            attempts: runs.all_attempts().len(),
            first_and_last_cycle: runs.first_and_last_cycle(),
            servers: servers.into_iter().filter(|server| !server.is_empty()).map(str::to_owned).collect(),
        }
    }

    /// Set if all of it came in one snapshot or link.
    pub fn snapshot(&self) -> Option<&SnapshotInfo> {
        let first = self.sources.first()?.snapshot.as_ref()?;
        self.sources.iter().all(|source| source.snapshot.as_ref() == Some(first)).then_some(first)
    }

    pub fn is_plan(&self) -> bool {
        self.has(Format::Plan) || self.snapshot().is_some_and(|packed| packed.is_plan)
    }

    pub fn has(&self, format: Format) -> bool {
        self.sources.iter().any(|source| source.format == format)
    }

    pub fn damaged(&self) -> u64 {
        self.problems.damaged()
            + self.sources.iter().map(|source| source.problems.damaged() + source.warnings.len() as u64).sum::<u64>()
    }
}
