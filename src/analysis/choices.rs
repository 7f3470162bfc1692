//! The cycles that can be chosen: first a date, and then an instant on it. A year can have too many to list at once.

use serde::{Deserialize, Serialize};

use super::due;
use super::filter::Filter;
use super::judge::{Absence, Judge};
use crate::model::{Cycle, Day, Run, Runs};
use crate::support::sorting::set_of;

/// Asks for the instants on a cycle's date.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct InstantsQuery {
    pub filter: Filter,
    pub cycle: Cycle,
}

/// The cycles of some tasks that pass a filter.
pub(crate) struct Choices<'a> {
    pub judge: Judge<'a>,
    pub tasks: &'a [usize],
    pub filter: &'a Filter,
}

impl<'a> Choices<'a> {
    fn runs(&self) -> &'a Runs {
        self.judge.runs
    }

    fn passing(&self, task: usize, candidates: &'a [Run]) -> impl DoubleEndedIterator<Item = Cycle> {
        let runs = self.runs();
        let wanted = self.filter.of_wanted_groups(runs, &runs.tasks()[task], candidates);
        wanted.filter(move |run| self.filter.admits_any(runs, runs.attempts(run))).map(|run| run.cycle)
    }

    /// The cycles that pass the filter, and lie from the date `from` up to, but without, `to`.
    fn between(&self, task: usize, from: Option<Day>, to: Option<Day>) -> impl DoubleEndedIterator<Item = Cycle> {
        let to = to.into_iter().chain(self.filter.to).min();
        self.passing(task, self.runs().runs_between(&self.runs().tasks()[task], from.max(self.filter.from), to))
    }

    /// The dates that have an attempt that passes, in order.
    #[inline(never)]
    pub fn days(&self) -> Vec<Day> {
        let Some((first, last)) = self.runs().first_and_last_cycle() else { return Vec::new() };
        let mut passes_by_day = vec![false; last.since(first) as usize + 1];
        for &task in self.tasks {
            for cycle in self.between(task, None, None) {
                if let Some(passes) = passes_by_day.get_mut(cycle.day().since(first) as usize) {
                    *passes = true;
                }
            }
        }
        first.until(last.plus(1)).zip(passes_by_day).filter_map(|(day, passes)| passes.then_some(day)).collect()
    }

    /// The cycle as its runs have it. An address gives an instant in UTC, but its file may give it another date.
    pub fn as_loaded(&self, cycle: Cycle) -> Cycle {
        let run_of = |&task: &usize| self.runs().run_of_cycle(&self.runs().tasks()[task], cycle);
        self.tasks.iter().find_map(run_of).map_or(cycle, |run| run.cycle)
    }

    /// The cycles on a date that a task missed, and that have a usual slot to show for it.
    pub fn missed(&self, task: usize, day: Day) -> impl Iterator<Item = Cycle> {
        let is_in_dates = self.filter.from <= Some(day) && self.filter.to.is_none_or(|to| day < to);
        let is_known = is_in_dates && !self.filter.narrows_attempts();
        let absences = is_known.then(|| due::without_run(self.judge, task, day.into(), day.into()));
        let has_slot = move |cycle| self.judge.usual_slot(task, cycle).is_some();
        let missed = absences.into_iter().flatten().filter(|&(_, absence)| absence == Absence::DidNotRun);
        missed.map(move |(cycle, _)| cycle.dated(day)).filter(move |&cycle| has_slot(cycle))
    }

    /// The instants on a date that have an attempt that passes, or that were missed, in order.
    pub fn instants_on(&self, day: Day) -> Vec<Cycle> {
        let ran = self.tasks.iter().flat_map(|&task| self.between(task, Some(day), Some(day.plus(1))));
        let with_instants = self.tasks.iter().filter(|&&task| self.judge.rhythm(task).has_instants());
        let missed = with_instants.flat_map(|&task| self.missed(task, day));
        set_of(ran.filter(|cycle| cycle.is_instant()).chain(missed)).into_iter().collect()
    }

    /// The last instant before a date, and the first after it.
    pub fn instants_around(&self, day: Day) -> [Option<Cycle>; 2] {
        let before = |&task: &usize| self.between(task, None, Some(day)).rfind(|cycle| cycle.is_instant());
        let after = |&task: &usize| self.between(task, Some(day.plus(1)), None).find(|cycle| cycle.is_instant());
        [self.tasks.iter().filter_map(before).max(), self.tasks.iter().filter_map(after).min()]
    }
}

impl InstantsQuery {
    pub(crate) fn answer(&self, judge: Judge) -> Vec<Cycle> {
        let choices = Choices { judge, tasks: &self.filter.named_tasks(judge.runs), filter: &self.filter };
        choices.instants_on(choices.as_loaded(self.cycle).day())
    }
}
