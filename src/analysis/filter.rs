//! Which tasks, cycles and attempts to look at.

use std::collections::BTreeSet;
use std::rc::Rc;

use serde::{Deserialize, Serialize};

use super::condition::Condition;
use super::task_pattern::TaskPattern;
use crate::model::attribute::Label;
use crate::model::{Attempt, Cycle, Day, Dimension, Name, Outcome, Run, Runs, Task};
use crate::support::sorting::set_of;

/// Which tasks, cycles and attempts to look at. The default is all of them.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Filter {
    /// A task's whole path, or else any part of one, or a glob. Failing a whole path, a user or a process can fit in
    /// the same ways. Letter case does not matter.
    pub task: String,
    /// The first cycle.
    pub from: Option<Day>,
    /// The day after the last cycle.
    pub to: Option<Day>,
    /// Only attempts that ended so, and the tasks and runs that have one.
    pub outcome: Option<Outcome>,
    /// An ecFlow server, as `host:port` or `host`.
    pub server: String,
    /// Only attempts with these labels and measures, and the tasks and runs that have one. Conditions with different
    /// keys must all hold, and of those with the same key any one.
    #[serde(default)]
    pub conditions: Vec<Condition>,
    /// Instants on the first and on the last date, which narrow the dates for tasks whose cycles are instants.
    #[serde(default)]
    pub(crate) instants: [Option<Cycle>; 2],
}

impl Filter {
    /// Keeps the cycles from `from` up to, but without, `to`. A date that an instant cuts stays whole for daily work.
    #[doc(hidden)]
    pub fn set_cycles(&mut self, from: Option<Cycle>, to: Option<Cycle>) {
        self.from = from.map(Cycle::day);
        self.to = to.map(|to| to.day().plus(i32::from(to.start() > Cycle::from(to.day()).start())));
        self.instants = [from, to].map(|end| end.filter(|end| end.is_instant()));
    }

    /// Whether the cycle lies before those that pass.
    pub(crate) fn is_too_early(&self, cycle: Cycle) -> bool {
        match self.instants[0] {
            Some(from) if cycle.is_instant() => cycle < from,
            _ => Some(cycle.day()) < self.from,
        }
    }

    /// Whether the cycle lies after those that pass.
    pub(crate) fn is_too_late(&self, cycle: Cycle) -> bool {
        match self.instants[1] {
            Some(to) if cycle.is_instant() => cycle >= to,
            _ => self.to.is_some_and(|to| cycle.day() >= to),
        }
    }

    pub(crate) fn admits_cycle(&self, cycle: Cycle) -> bool {
        !self.is_too_early(cycle) && !self.is_too_late(cycle)
    }

    /// The indexes of the tasks whose name and server pass, whether or not they ran within the dates.
    pub(crate) fn named_tasks(&self, runs: &Runs) -> Vec<usize> {
        let all_tasks = 0..runs.tasks().len();
        if self.task.is_empty() && self.server.is_empty() && !self.conditions.iter().any(Condition::is_on_task) {
            return all_tasks.collect();
        }
        let paths = runs.tasks().iter().map(|task| runs.path(task));
        let pattern = TaskPattern::new(&self.task, paths, runs.tasks().iter().flat_map(|task| groups_of(runs, task)));
        let passes = |&index: &usize| {
            let task = &runs.tasks()[index];
            self.admits_server(runs.server(task))
                && self.meets_conditions(|condition| condition.holds_for_task(runs, task))
                && (pattern.matches_path(runs.path(task))
                    || groups_of(runs, task).any(|group| pattern.matches_group(group))
                    || self.names_mixed_group(runs, task))
        };
        all_tasks.filter(passes).collect()
    }

    /// Timeline has a row for the tasks whose runs are of several groups, and a filter on that row's name brings them.
    fn names_mixed_group(&self, runs: &Runs, task: &Task) -> bool {
        runs.has_several_groups(task) && runs.names.get(task.group) == self.task.trim()
    }

    /// The indexes of the tasks that have at least one attempt that passes.
    pub(crate) fn tasks(&self, runs: &Runs) -> Vec<usize> {
        let mut tasks = self.named_tasks(runs);
        tasks.retain(|&index| {
            self.runs(runs, &runs.tasks()[index]).any(|run| self.admits_any(runs, runs.attempts(run)))
        });
        tasks
    }

    /// The rows of a list whose name passes.
    pub(crate) fn named<'a, T>(
        &self,
        rows: &'a [T],
        name_of: fn(&T) -> &String,
    ) -> impl Iterator<Item = &'a T> + use<'a, T> {
        let pattern = self.pattern(rows.iter().map(|row| name_of(row).as_str()));
        rows.iter().filter(move |row| pattern.matches_path(name_of(row)))
    }

    /// What [`Filter::task`] matches among these names, which have no groups.
    pub(crate) fn pattern<'n>(&self, names: impl Iterator<Item = &'n str>) -> TaskPattern {
        TaskPattern::new(&self.task, names, std::iter::empty())
    }

    /// The runs of a task that passes, within the dates, whether or not any of their attempts passes.
    pub(crate) fn runs<'a>(
        &self,
        runs: &'a Runs,
        task: &Task,
    ) -> impl DoubleEndedIterator<Item = &'a Run> + Clone + use<'a> {
        let all = runs.runs_of(task);
        let from_first = &all[all.partition_point(|run| self.is_too_early(run.cycle))..];
        self.of_wanted_groups(runs, task, &from_first[..from_first.partition_point(|run| !self.is_too_late(run.cycle))])
    }

    /// Visits the attempts of the tasks and users that pass, on any cycle. The caller tests the attempts themselves.
    pub(crate) fn visit_whatever_the_dates<'a>(&self, runs: &'a Runs, mut visit: impl FnMut(&'a Task, &'a Attempt)) {
        for task in self.named_tasks(runs).into_iter().map(|task| &runs.tasks()[task]) {
            for run in self.of_wanted_groups(runs, task, runs.runs_of(task)) {
                runs.attempts(run).iter().for_each(|attempt| visit(task, attempt));
            }
        }
    }

    /// Leaves out other users' runs, if the task passes only for the user of some.
    pub(crate) fn of_wanted_groups<'a>(
        &self,
        runs: &Runs,
        task: &Task,
        candidates: &'a [Run],
    ) -> impl DoubleEndedIterator<Item = &'a Run> + Clone + use<'a> {
        let wanted = self.wanted_groups(runs, task);
        candidates.iter().filter(move |run| wanted.as_ref().is_none_or(|groups| groups.contains(&run.group)))
    }

    /// `None` if all of the task's runs are wanted.
    pub(crate) fn wanted_groups(&self, runs: &Runs, task: &Task) -> Option<Rc<BTreeSet<Name>>> {
        if self.task.is_empty() || !runs.has_several_groups(task) {
            return None;
        }
        let mut groups = set_of(runs.runs_of(task).iter().map(|run| run.group));
        let pattern =
            TaskPattern::new(&self.task, std::iter::empty(), groups.iter().map(|&group| runs.names.get(group)));
        groups.retain(|&group| pattern.matches_group(runs.names.get(group)));
        (!groups.is_empty() && !pattern.matches_path(runs.path(task))).then(|| Rc::new(groups))
    }

    pub(crate) fn admits_date(&self, day: Day) -> bool {
        self.overlaps(day.into(), day.into())
    }

    /// Whether any cycle from `first` to `last` lies within the dates.
    pub(crate) fn overlaps(&self, first: Cycle, last: Cycle) -> bool {
        self.from.is_none_or(|from| from <= last.day()) && self.to.is_none_or(|to| first.day() < to)
    }

    /// Whether the filter can hide attempts within its dates. If so, a day with none may still have had a run.
    pub(crate) fn narrows_attempts(&self) -> bool {
        self.outcome.is_some() || !self.conditions.iter().all(Condition::is_on_task)
    }

    /// Whether the attempt's outcome and attributes pass. Its task and cycle are not tested.
    #[inline]
    pub(crate) fn admits(&self, runs: &Runs, attempt: &Attempt) -> bool {
        self.admits_outcome(attempt.outcome) && (self.conditions.is_empty() || self.admits_attributes(runs, attempt))
    }

    pub(crate) fn admits_attributes(&self, runs: &Runs, attempt: &Attempt) -> bool {
        self.meets_conditions(|condition| condition.holds(runs, attempt))
    }

    pub(crate) fn admits_any(&self, runs: &Runs, attempts: &[Attempt]) -> bool {
        attempts.iter().any(|attempt| self.admits(runs, attempt))
    }

    pub(crate) fn admits_outcome(&self, outcome: Outcome) -> bool {
        self.outcome.is_none_or(|wanted| outcome == wanted)
    }

    fn meets_conditions(&self, holds: impl Fn(&Condition) -> bool) -> bool {
        self.conditions
            .iter()
            .all(|condition| self.conditions.iter().filter(|other| other.dimension == condition.dimension).any(&holds))
    }

    #[doc(hidden)]
    pub fn picks_partitions(&self) -> bool {
        self.conditions.iter().any(|condition| condition.dimension == Dimension::Label(Label::Partition))
    }

    /// Those of the data's partitions that it asks for. It is `None` if it asks for any.
    pub(crate) fn partitions(&self, runs: &Runs) -> Option<BTreeSet<Name>> {
        let picked =
            self.conditions.iter().filter(|condition| condition.dimension == Dimension::Label(Label::Partition));
        self.picks_partitions().then(|| set_of(picked.filter_map(|condition| runs.names.find(&condition.value))))
    }

    /// Lets only this value of its dimension through.
    #[doc(hidden)]
    pub fn narrow_to(&mut self, condition: Condition) {
        self.conditions.retain(|other| other.dimension != condition.dimension);
        self.conditions.push(condition);
    }

    pub(crate) fn admits_server(&self, server: &str) -> bool {
        let host = server.rsplit_once(':').map_or(server, |(host, _port)| host);
        self.server.is_empty() || server.eq_ignore_ascii_case(&self.server) || host.eq_ignore_ascii_case(&self.server)
    }
}

/// The users or processes of the task's runs.
fn groups_of<'a>(runs: &'a Runs, task: &Task) -> impl Iterator<Item = &'a str> + use<'a> {
    let is_mixed = runs.has_several_groups(task);
    let of_runs = if is_mixed { set_of(runs.runs_of(task).iter().map(|run| run.group)) } else { BTreeSet::new() };
    of_runs.into_iter().chain((!is_mixed).then_some(task.group)).map(|group| runs.names.get(group))
}
