//! Which tasks, cycles and attempts to look at.

use glob::{MatchOptions, Pattern};
use serde::{Deserialize, Serialize};

use super::condition::Condition;
use crate::model::{Attempt, Day, Outcome, Run, Runs, Task};

/// Which tasks, cycles and attempts to look at. The default is all of them.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Filter {
    /// A task's whole path, or else any part of one, or a glob, or the name of a group. Letter case does not matter.
    pub task: String,
    /// The first cycle.
    pub from: Option<Day>,
    /// The day after the last cycle.
    pub to: Option<Day>,
    /// Only attempts that ended so, and the tasks and runs that have one.
    pub outcome: Option<Outcome>,
    /// An ecFlow server, as `host:port` or `host`.
    pub server: String,
    /// Only attempts with these labels and measures, and the tasks and runs that have one. Conditions on different
    /// attributes must all hold, and of those on the same attribute any one.
    pub conditions: Vec<Condition>,
}

impl Filter {
    /// The tasks with a fitting name and server, as indexes, whether or not they ran in the range.
    pub(crate) fn named_tasks(&self, runs: &Runs) -> Vec<usize> {
        if self.task.is_empty() && self.server.is_empty() {
            return (0..runs.tasks().len()).collect();
        }
        let named = self.on_names(runs.tasks().iter().map(|task| runs.path(task)));
        let fits =
            |task: &Task| self.admits_server(runs.server(task)) && named(runs.path(task), runs.names.get(task.group));
        (0..runs.tasks().len()).filter(|&index| fits(&runs.tasks()[index])).collect()
    }

    /// The tasks with at least one attempt that passes, as indexes.
    pub(crate) fn tasks(&self, runs: &Runs) -> Vec<usize> {
        let mut tasks = self.named_tasks(runs);
        tasks.retain(|&index| self.admits_any(runs, runs.attempts_in(self.runs(runs, &runs.tasks()[index]))));
        tasks
    }

    /// The rows of a list whose name fits.
    pub(crate) fn named<'a, T>(
        &self,
        rows: &'a [T],
        name: fn(&T) -> &String,
    ) -> impl Iterator<Item = &'a T> + use<'a, T> {
        let named = self.on_names(rows.iter().map(|row| name(row).as_str()));
        rows.iter().filter(move |row| named(name(row), ""))
    }

    /// A test of a name and its group. If the text is one of `all` the names, only that one passes.
    pub(crate) fn on_names<'n>(&self, all: impl IntoIterator<Item = &'n str>) -> Box<NameTest> {
        let text = self.task.trim().to_owned();
        let (names_one, pattern) =
            (!text.is_empty() && all.into_iter().any(|name| name == text), TaskPattern::new(&text));
        Box::new(
            move |name, group| {
                if names_one { name == text } else { pattern.matches(name) || group.eq_ignore_ascii_case(&text) }
            },
        )
    }

    pub(crate) fn runs<'a>(&self, runs: &'a Runs, task: &Task) -> &'a [Run] {
        runs.runs_between(task, self.from, self.to)
    }

    /// Whether it can leave out some attempts of a run, or runs between those that it admits.
    pub(crate) fn narrows_attempts(&self) -> bool {
        self.outcome.is_some() || !self.conditions.is_empty()
    }

    #[inline]
    pub(crate) fn admits(&self, runs: &Runs, attempt: &Attempt) -> bool {
        self.admits_outcome(attempt.outcome) && (self.conditions.is_empty() || self.meets_conditions(runs, attempt))
    }

    pub(crate) fn admits_any(&self, runs: &Runs, attempts: &[Attempt]) -> bool {
        attempts.iter().any(|attempt| self.admits(runs, attempt))
    }

    pub(crate) fn admits_outcome(&self, outcome: Outcome) -> bool {
        self.outcome.is_none_or(|wanted| outcome == wanted)
    }

    fn meets_conditions(&self, runs: &Runs, attempt: &Attempt) -> bool {
        self.conditions.iter().all(|condition| {
            let mut alternatives = self.conditions.iter().filter(|other| other.attribute == condition.attribute);
            alternatives.any(|alternative| alternative.holds(runs, attempt))
        })
    }

    pub(crate) fn admits_server(&self, server: &str) -> bool {
        let host = server.rsplit_once(':').map_or(server, |(host, _)| host);
        self.server.is_empty() || [server, host].iter().any(|name| name.eq_ignore_ascii_case(&self.server))
    }
}

type NameTest = dyn Fn(&str, &str) -> bool;

struct TaskPattern {
    lowercase: String,
    /// The glob against the whole path, and against its last parts.
    globs: Vec<Pattern>,
}

impl TaskPattern {
    fn new(text: &str) -> TaskPattern {
        // One star already crosses slashes.
        let mut glob: Vec<char> = text.chars().collect();
        glob.dedup_by(|a, b| (*a, *b) == ('*', '*'));
        let glob = String::from_iter(glob);
        let globs = [format!("*/{glob}"), glob].into_iter().filter(|_| text.contains(['*', '?', '[']));
        let globs = globs.filter_map(|glob| Pattern::new(&glob).ok()).collect();
        TaskPattern { lowercase: text.to_lowercase(), globs }
    }

    fn matches(&self, path: &str) -> bool {
        let options = MatchOptions { case_sensitive: false, ..MatchOptions::new() };
        self.lowercase.is_empty()
            || path.to_lowercase().contains(&self.lowercase)
            || self.globs.iter().any(|glob| glob.matches_with(path, options))
    }
}
