//! Puts tasks whose slots were inferred on the same cycles, if they are steps of one piece of work.

use std::collections::BTreeMap;

use super::lower_median;
use crate::model::{Runs, Span, Task};
use crate::support::sorting::Sorting;

/// A task with no suite follows another if its slot lies this near that one's usual end.
const MAX_HANDOVER: Span = Span::seconds(90);
/// How long a task takes is judged by this many of its latest runs.
const SAMPLED_RUNS: usize = 31;

/// The part of each period that a task takes up.
#[derive(Clone, Copy)]
struct Turn {
    task: usize,
    begins: Span,
    ends: Span,
}

pub fn inferred_cycles(runs: &mut Runs) {
    let mut turns_by_schedule = BTreeMap::<_, Vec<Turn>>::new();
    for (index, task) in runs.tasks().iter().enumerate() {
        let Some(rhythm) = task.rhythm.filter(|rhythm| rhythm.is_inferred) else { continue };
        let schedule = (runs.suite(task), task.server, rhythm.period(), rhythm.clock.to_string());
        turns_by_schedule.entry(schedule).or_default().extend(Turn::of(runs, index, task));
    }
    let mut moves = Vec::new();
    for ((suite, _, period, _), turns) in turns_by_schedule {
        let turns = from_longest_pause(turns, period);
        moves.extend(if suite.is_empty() { moves_along_chains(&turns) } else { moves_to_first(&turns) });
    }
    for (task, by) in moves {
        runs.move_slots(task, by);
    }
}

impl Turn {
    /// It is `None` if the task has runs outside its slots, which would fall out of order if those moved.
    fn of(runs: &Runs, index: usize, task: &Task) -> Option<Turn> {
        let rhythm = task.rhythm?;
        let task_runs = Some(runs.runs_of(task)).filter(|all| all.iter().all(|run| run.cycle.is_scheduled()))?;
        let latest = task_runs.iter().rev().take(SAMPLED_RUNS);
        let length = lower_median(latest.map(|run| rhythm.offset(run.cycle, runs.attempts(run)[0].last_time())))?;
        let begins = Span(rhythm.clock.time_of_day(task_runs[0].cycle.start()).0 % rhythm.period().0);
        Some(Turn { task: index, begins, ends: begins + length })
    }

    fn a_period_later(self, period: Span) -> Turn {
        Turn { begins: self.begins + period, ends: self.ends + period, ..self }
    }
}

/// The turns in order of time, starting with the one that follows the longest pause. That one begins the cycle.
fn from_longest_pause(mut turns: Vec<Turn>, period: Span) -> Vec<Turn> {
    turns.order_by_key(|turn| (turn.begins, turn.ends));
    let mut busy_until = turns.iter().map(|turn| turn.ends - period).max().unwrap_or_default();
    let mut first = 0;
    let mut longest_pause = None;
    for (index, turn) in turns.iter().enumerate() {
        if Some(turn.begins - busy_until) > longest_pause {
            longest_pause = Some(turn.begins - busy_until);
            first = index;
        }
        busy_until = busy_until.max(turn.ends);
    }
    turns[first..].iter().copied().chain(turns[..first].iter().map(|turn| turn.a_period_later(period))).collect()
}

/// Each task of a suite moves back to the slot of its first.
fn moves_to_first(turns: &[Turn]) -> Vec<(usize, Span)> {
    turns.iter().map(|turn| (turn.task, turns[0].begins - turn.begins)).collect()
}

/// A task with no suite moves back only to the slot of a task that it follows.
fn moves_along_chains(turns: &[Turn]) -> Vec<(usize, Span)> {
    let mut slot_by_end = BTreeMap::new();
    let mut moves = Vec::new();
    for turn in turns {
        let mut followed = slot_by_end.range(turn.begins - MAX_HANDOVER..=turn.begins + MAX_HANDOVER);
        let slot = followed.next().map_or(turn.begins, |(_, &slot)| slot);
        slot_by_end.insert(turn.ends, slot);
        moves.push((turn.task, slot - turn.begins));
    }
    moves
}
