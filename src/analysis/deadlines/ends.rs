//! When a target ended on each of its cycles, whatever its deadline.

use std::collections::{BTreeMap, BTreeSet};

use super::Target;
use crate::analysis::judge::{Absence, Judge};
use crate::model::{Cycle, Day, Deadline, Outcome, Runs, Time};
use crate::support::sorting::set_of;

/// A task that came after the target's first cycle is awaited only once it has this many runs.
const MIN_RUNS_OF_NEW_TASK: usize = 3;
/// A target that has stopped is followed for no more than this many cycles, and this many days.
const MAX_CYCLES_AFTER_LAST_RUN: usize = 400;
const MAX_DAYS_AFTER_LAST_RUN: i32 = 400;

/// How far a target got on one cycle. It covers the tasks that usually run on that cycle or, if none does, those that ran.
#[derive(Clone, Debug)]
pub(crate) struct TargetEnd {
    pub cycle: Cycle,
    /// The latest completion so far, and its task.
    pub last: Option<(Time, usize)>,
    /// The tasks that have not completed, in order. Some may have no run on the cycle.
    pub unfinished: Vec<usize>,
    /// How many of those have a last attempt of which the log does not say how it ended.
    pub unknown: usize,
}

impl TargetEnd {
    /// When the last task completed, if all have.
    pub fn ended(&self) -> Option<Time> {
        self.last.filter(|_| self.unfinished.is_empty()).map(|(time, _)| time)
    }

    /// The task that ended last, or else an unfinished one. One that has a run comes before one that has none.
    pub fn deciding_task(&self, runs: &Runs) -> usize {
        let has_run = |task: &&usize| runs.run_of_cycle(&runs.tasks()[**task], self.cycle).is_some();
        let unfinished = self.unfinished.iter().find(has_run).or(self.unfinished.first()).copied();
        unfinished.or(self.last.map(|(_, task)| task)).expect("a cycle has a task")
    }

    fn add(&mut self, judge: Judge, task: usize) {
        let runs = judge.runs;
        let run = runs.run_of_cycle(&runs.tasks()[task], self.cycle);
        match run.and_then(|run| runs.first_completion(run)) {
            Some(attempt) => self.last = self.last.max(Some((attempt.last_time(), task))),
            None => {
                let outcome = run.and_then(|run| runs.attempts(run).last()).map(|attempt| attempt.outcome);
                self.unknown += usize::from(outcome == Some(Outcome::Unknown));
                self.unfinished.push(task);
            }
        }
    }
}

/// One for each cycle that had begun by `now`, in order. With no `now`, each suite's log sets its own end.
pub(crate) fn target_ends(judge: Judge, target: &Target, now: Option<Time>) -> Vec<TargetEnd> {
    let active = set_of(target.tasks.iter().flat_map(|&task| cycles_with_run(judge, task)));
    let mut ends = BTreeMap::new();
    let add = |ends: &mut BTreeMap<Cycle, TargetEnd>, task, cycle| {
        let empty = || TargetEnd { cycle, last: None, unfinished: Vec::new(), unknown: 0 };
        ends.entry(cycle).or_insert_with(empty).add(judge, task);
    };
    for &task in &target.tasks {
        awaited_cycles(judge, task, &active, now).into_iter().for_each(|cycle| add(&mut ends, task, cycle));
    }
    let unusual = set_of(active.iter().copied().filter(|cycle| !ends.contains_key(cycle)));
    for &task in &target.tasks {
        let cycles = cycles_with_run(judge, task).filter(|cycle| unusual.contains(cycle));
        cycles.for_each(|cycle| add(&mut ends, task, cycle));
    }
    // An extract cannot tell when a cycle ended if it lacks one of its runs.
    let left_out = target.tasks.iter().map(|&task| judge.runs.tasks()[task].left_out());
    let left_out = Vec::from_iter(left_out.filter(|left_out| !left_out.stretches().is_empty()));
    ends.into_values().filter(|end| !left_out.iter().any(|left_out| left_out.has(end.cycle))).collect()
}

fn cycles_with_run(judge: Judge<'_>, task: usize) -> impl Iterator<Item = Cycle> {
    judge.runs.runs_of(&judge.runs.tasks()[task]).iter().map(|run| run.cycle).filter(|cycle| cycle.is_scheduled())
}

/// The cycles on which the task is due. There are none unless it usually runs, which is on at least half of them.
///
/// `active` are the cycles on which any task of the target ran.
fn awaited_cycles(judge: Judge, task: usize, active: &BTreeSet<Cycle>, now: Option<Time>) -> Vec<Cycle> {
    let rhythm = judge.rhythm(task);
    let ran = Vec::from_iter(cycles_with_run(judge, task));
    let (Some(schedule), Some(&first), Some(&last_active)) = (judge.schedule(task), ran.first(), active.last()) else {
        return Vec::new();
    };
    let is_part_of_history = !judge.runs.tasks()[task].left_out().stretches().is_empty();
    if ran.len() < MIN_RUNS_OF_NEW_TASK && active.first() != Some(&first) && !is_part_of_history {
        return Vec::new();
    }
    let now = now.unwrap_or(schedule.log_end);
    let last_day = rhythm.clock.day_of(now).min(last_active.day().plus(MAX_DAYS_AFTER_LAST_RUN));
    let days = Day::until(first.day_in(rhythm.clock), last_day.plus(1));
    let due = days.flat_map(|day| schedule.cycles_on(rhythm, day));
    let without_run = due.filter(|cycle| *cycle > first && ran.binary_search(cycle).is_err());

    let mut awaited = Vec::from_iter(ran.iter().copied().filter(|&cycle| schedule.includes(rhythm, cycle)));
    let is_backfill = is_backfill(judge, task);
    let mut missed = 0;
    let mut after_last_run = 0;
    for cycle in without_run {
        if is_backfill && Some(&cycle) > ran.last() && !active.contains(&cycle) {
            break;
        }
        let has_begun = active.contains(&cycle) || cycle.instant().is_none_or(|instant| instant <= now);
        // Once the whole target has stopped, a missed cycle says nothing of how often this task runs.
        if cycle > last_active {
            after_last_run += 1;
        } else if judge.absence(task, cycle) == Absence::DidNotRun {
            missed += 1;
        }
        // An extract holds too few of the runs to tell.
        if missed > ran.len() && !is_part_of_history {
            return Vec::new();
        }
        if !has_begun || missed > ran.len() + MAX_CYCLES_AFTER_LAST_RUN || after_last_run > MAX_CYCLES_AFTER_LAST_RUN {
            break;
        }
        awaited.push(cycle);
    }
    awaited
}

/// Whether its latest run began later than any deadline can be. Such work has not missed the cycles since its own.
fn is_backfill(judge: Judge, task: usize) -> bool {
    let runs = judge.runs;
    let latest = runs.runs_of(&runs.tasks()[task]).iter().rfind(|run| run.cycle.is_scheduled());
    latest
        .is_some_and(|run| judge.rhythm(task).offset(run.cycle, runs.attempts(run)[0].first_time()) > Deadline::LATEST)
}
