//! What is loaded.

use serde::{Deserialize, Serialize};

use crate::model::{Day, Format, Lists, Packed, Problems, Runs, SourceInfo, Time};
use crate::sorting::set_of;
use crate::view::Page;
use crate::{PlanOptions, Strategy, words};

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
            pool: (lists.requests.len(), lists.machines.len()),
            attempts: runs.all_attempts().len(),
            first_and_last_cycle: runs.first_and_last_cycle(),
            servers: servers.into_iter().filter(|server| !server.is_empty()).map(str::to_owned).collect(),
        }
    }

    /// "messages.ndjson · 3,214 messages · 34 tasks"
    pub fn headline(&self) -> String {
        if let Some(packed) = self.packed() {
            return words::printable(&packed.title).into_owned();
        }
        let name = match &self.sources[..] {
            [only] => words::printable(&only.name).into_owned(),
            [first, others @ ..]
                if others.iter().all(|other| other.format == Format::Cluster)
                    && matches!(first.format, Format::Cluster | Format::Summary) =>
            {
                // The others are what Follow or an opened day has added.
                return format!(
                    "{} · {} · {}",
                    words::printable(&first.name),
                    words::counted(self.attempts, "attempt"),
                    words::counted(self.tasks, "task")
                );
            }
            several => words::counted(several.len(), "file"),
        };
        let mut things = self.sources.iter().map(|source| source.format.record());
        let thing = things.next().filter(|&first| things.all(|other| other == first)).unwrap_or("record");
        let records: u64 = self.sources.iter().map(|source| source.records).sum();
        // Those two mean something else by a task.
        let tasks = (self.tasks > 0 && !self.has_terminal && !self.has_pilots)
            .then(|| format!(" · {}", words::counted(self.tasks, "task")));
        format!("{name} · {}{}", words::counted(records, thing), tasks.unwrap_or_default())
    }

    /// For a list of data sets, in which an extract must differ from its whole.
    pub fn title(&self) -> String {
        match self.packed().filter(|packed| !packed.extract.is_empty()) {
            Some(packed) => format!("{} (only {})", self.headline(), words::printable(&packed.extract)),
            None => self.headline(),
        }
    }

    /// Set if all of it came in one snapshot or link.
    pub fn packed(&self) -> Option<&Packed> {
        let first = self.sources.first()?.packed.as_ref()?;
        self.sources.iter().all(|source| source.packed.as_ref() == Some(first)).then_some(first)
    }

    pub fn is_plan(&self) -> bool {
        self.has(Format::Plan) || self.packed().is_some_and(|packed| packed.is_plan)
    }

    pub fn has(&self, format: Format) -> bool {
        self.sources.iter().any(|source| source.format == format)
    }

    /// The view that was made for these files, if there is one.
    pub fn home(&self) -> Option<Page> {
        if self.has_terminal || self.has(Format::Scenario) || self.has(Format::Servers) {
            Some(Page::Dispatch)
        } else if self.has_pilots {
            Some(Page::Pilots)
        } else {
            (self.attempts == 0 && (self.has_work || self.pool != (0, 0))).then_some(Page::Plan)
        }
    }

    /// The one chosen, or else the one that suits what is loaded.
    pub fn strategy(&self, options: &PlanOptions) -> Strategy {
        options.strategy_for(self.pool != (0, 0), self.has_work || self.attempts > 0)
    }

    pub fn damaged(&self) -> u64 {
        self.problems.damaged()
            + self.sources.iter().map(|source| source.problems.damaged() + source.warnings.len() as u64).sum::<u64>()
    }
}
