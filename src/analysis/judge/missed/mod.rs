//! Finds the cycles that a task missed, if it otherwise keeps to its schedule.

mod dates;

use super::{Absence, Judge, MIN_RUNS, schedule};
use crate::model::{Cycle, Rhythm, Schedule};

/// A task keeps to its schedule if it ran on at least this many of a hundred cycles in it.
const MIN_PERCENT_KEPT: usize = 85;
/// A gap is followed for no more than this many days.
const MAX_GAP_DAYS: i32 = 400;
/// The gap after a task's last run is followed for no more than this many cycles.
const MAX_CYCLES_AFTER_LAST_RUN: usize = 10_000;

/// The cycles on which a task was due between one run and the next, or after its last run.
#[derive(Clone, Copy)]
pub struct Gap {
    pub first: Cycle,
    pub last: Cycle,
    /// How many cycles were due. Those on which the task never runs do not count.
    pub cycles: usize,
}

impl Gap {
    fn of(mut missed: impl Iterator<Item = Cycle>) -> Option<Gap> {
        let first = missed.next()?;
        Some(missed.fold(Gap { first, last: first, cycles: 1 }, |gap, last| Gap {
            last,
            cycles: gap.cycles + 1,
            ..gap
        }))
    }
}

pub fn gaps(judge: Judge, index: usize) -> Vec<Gap> {
    let task = judge.task(index);
    let (Some(rhythm), Some(usual)) = (task.rhythm, judge.usual_times(index)) else { return Vec::new() };
    let ran = Vec::from_iter(judge.runs.runs_of(task).iter().map(|run| run.cycle).filter(|cycle| cycle.is_scheduled()));
    // A run that an extract leaves out would pass for a missed one.
    if ran.len() < MIN_RUNS || !task.left_out().stretches().is_empty() {
        return Vec::new();
    }
    if rhythm.has_instants() {
        let is_overdue = |cycle| judge.absence(index, cycle) == Absence::DidNotRun;
        return judge
            .schedule(index)
            .map(|schedule| among_instants(&ran, rhythm, schedule, is_overdue))
            .unwrap_or_default();
    }
    let log_end = judge.log_end(index);
    let last_overdue = rhythm.clock.day_of(log_end.time - usual.overall.submit - schedule::grace(rhythm));
    dates::gaps(&Vec::from_iter(ran.iter().map(|cycle| cycle.day())), last_overdue.min(log_end.cycle.day()))
}

fn among_instants(ran: &[Cycle], rhythm: Rhythm, schedule: &Schedule, is_overdue: impl Fn(Cycle) -> bool) -> Vec<Gap> {
    let due_from = |cycle: Cycle, last_day| {
        cycle.day_in(rhythm.clock).until(last_day).flat_map(move |day| schedule.cycles_on(rhythm, day))
    };
    let mut gaps = Vec::new();
    let mut missed = 0;
    let mut longest_outage = 0;
    let is_one_stretch = |earlier: &Cycle, later: &Cycle| later.day().since(earlier.day()) <= MAX_GAP_DAYS;
    for stretch in ran.chunk_by(is_one_stretch) {
        let mut due = due_from(stretch[0], stretch[stretch.len() - 1].day_in(rhythm.clock).plus(1)).peekable();
        for pair in stretch.windows(2) {
            while due.next_if(|&cycle| cycle <= pair[0]).is_some() {}
            let Some(gap) = Gap::of(std::iter::from_fn(|| due.next_if(|&cycle| cycle < pair[1]))) else { continue };
            gaps.push(gap);
            missed += gap.cycles;
            // The longest outage is forgiven.
            longest_outage = gap.cycles.max(longest_outage);
            if 100 * ran.len() < MIN_PERCENT_KEPT * (ran.len() + missed - longest_outage) {
                return Vec::new();
            }
        }
    }
    let last = ran[ran.len() - 1];
    let later = due_from(last, last.day().plus(MAX_GAP_DAYS)).skip_while(|&cycle| cycle <= last);
    gaps.extend(Gap::of(later.take(MAX_CYCLES_AFTER_LAST_RUN).take_while(|&cycle| is_overdue(cycle))));
    gaps
}
