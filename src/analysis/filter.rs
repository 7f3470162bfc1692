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
    #[serde(default)]
    pub conditions: Vec<Condition>,
}

/// Takes a name and its group, and says whether they pass [`Filter::task`].
type NameTest = dyn Fn(&str, &str) -> bool;

impl Filter {
    /// The indexes of the tasks whose name and server pass, whether or not they ran within the dates.
    pub(crate) fn named_tasks(&self, runs: &Runs) -> Vec<usize> {
        let all_tasks = 0..runs.tasks().len();
        if self.task.is_empty() && self.server.is_empty() {
            return all_tasks.collect();
        }
        let name_passes = self.on_names(runs.tasks().iter().map(|task| runs.path(task)));
        let passes = |&index: &usize| {
            let task = &runs.tasks()[index];
            self.admits_server(runs.server(task)) && name_passes(runs.path(task), runs.names.get(task.group))
        };
        all_tasks.filter(passes).collect()
    }

    /// The indexes of the tasks that have at least one attempt that passes.
    pub(crate) fn tasks(&self, runs: &Runs) -> Vec<usize> {
        let mut tasks = self.named_tasks(runs);
        tasks.retain(|&index| self.admits_any(runs, runs.attempts_in(self.runs(runs, &runs.tasks()[index]))));
        tasks
    }

    /// The rows of a list whose name passes.
    pub(crate) fn named<'a, T>(
        &self,
        rows: &'a [T],
        name_of: fn(&T) -> &String,
    ) -> impl Iterator<Item = &'a T> + use<'a, T> {
        let name_passes = self.on_names(rows.iter().map(|row| name_of(row).as_str()));
        rows.iter().filter(move |row| name_passes(name_of(row), ""))
    }

    /// Makes the test for [`Filter::task`]. If that text is exactly one of `all_names`, no other name passes, so that
    /// `/s/f04` does not also bring `/s/f048`.
    pub(crate) fn on_names<'n>(&self, all_names: impl IntoIterator<Item = &'n str>) -> Box<NameTest> {
        let text = self.task.trim().to_owned();
        if !text.is_empty() && all_names.into_iter().any(|name| name == text) {
            return Box::new(move |name, _| name == text);
        }
        let pattern = TaskPattern::new(&text);
        Box::new(move |name, group| pattern.matches(name) || group.eq_ignore_ascii_case(&text))
    }

    /// The task's runs within the dates, whether or not any of their attempts passes.
    pub(crate) fn runs<'a>(&self, runs: &'a Runs, task: &Task) -> &'a [Run] {
        runs.runs_between(task, self.from, self.to)
    }

    /// Whether the filter can hide attempts within its dates. If so, a day with none may still have had a run.
    pub(crate) fn narrows_attempts(&self) -> bool {
        self.outcome.is_some() || !self.conditions.is_empty()
    }

    /// Whether the attempt's outcome and attributes pass. Its task and cycle are not tested.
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
        let host = server.rsplit_once(':').map_or(server, |(host, _port)| host);
        self.server.is_empty() || server.eq_ignore_ascii_case(&self.server) || host.eq_ignore_ascii_case(&self.server)
    }
}

/// Matches the paths that contain a text, or that fit it as a glob.
struct TaskPattern {
    lowercase: String,
    /// One glob for a path's last parts and one for the whole path. It is empty if the text is not a glob.
    globs: Vec<Pattern>,
}

impl TaskPattern {
    fn new(text: &str) -> TaskPattern {
        let mut globs = Vec::new();
        if text.contains(['*', '?', '[']) {
            let glob = with_single_stars(text);
            globs.extend(Pattern::new(&format!("*/{glob}")).ok());
            globs.extend(Pattern::new(&glob).ok());
        }
        TaskPattern { lowercase: text.to_lowercase(), globs }
    }

    fn matches(&self, path: &str) -> bool {
        let options = MatchOptions { case_sensitive: false, ..MatchOptions::new() };
        self.lowercase.is_empty()
            || path.to_lowercase().contains(&self.lowercase)
            || self.globs.iter().any(|glob| glob.matches_with(path, options))
    }
}

/// Replaces each run of stars by one. One star already crosses slashes, and `glob` refuses `**` in most places.
fn with_single_stars(glob: &str) -> String {
    let mut characters = Vec::from_iter(glob.chars());
    characters.dedup_by(|a, b| *a == '*' && *b == '*');
    String::from_iter(characters)
}
