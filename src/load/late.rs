//! ecFlow's `late` gives a time of day, and a deadline counts from the cycle.

use super::error;
use crate::model::{Deadline, ProblemKind, Problems, Runs, Span, Task};

/// So many of a task's latest runs show when it ends.
const SAMPLED_RUNS: usize = 15;

/// Each time of day is taken on the day that puts it nearest to its target's usual end, and not before its cycle.
pub fn deadlines(runs: &Runs, times_of_day: Vec<Deadline>, problems: &mut Problems) -> Vec<Deadline> {
    let mut deadlines = Vec::new();
    for Deadline { target, due: time_of_day } in times_of_day {
        let tasks = &runs.tasks()[runs.at_or_below(&target)];
        let mut slots = tasks.iter().flat_map(|task| slots(runs, task));
        let slot = slots.next().unwrap_or(0);
        if slots.any(|other| other != slot) {
            problems.add_without_line(ProblemKind::BadValue, &target, || error::late_on_several_cycles(&target));
            continue;
        }
        let earliest = Span((time_of_day - Span::MINUTE.scaled(slot.into())).0.rem_euclid(Span::DAY.0));
        let usual_end = tasks.iter().filter_map(|task| usual_end(runs, task)).max().unwrap_or(earliest);
        let days = (usual_end - earliest).rounded(Span::DAY).max(Span::ZERO);
        let due = Some(earliest + days).filter(|&due| due <= Deadline::LATEST).unwrap_or(earliest);
        deadlines.push(Deadline { target, due });
    }
    deadlines
}

/// The time of day of each of the task's cycles, in minutes.
fn slots<'a>(runs: &'a Runs, task: &'a Task) -> impl Iterator<Item = u16> {
    let cycles = runs.runs_of(task).iter().map(|run| run.cycle).filter(|cycle| cycle.is_scheduled());
    cycles.filter_map(|cycle| Some(task.rhythm?.slot_of_day(cycle)))
}

fn usual_end(runs: &Runs, task: &Task) -> Option<Span> {
    let rhythm = task.rhythm?;
    let latest = runs.runs_of(task).iter().rev();
    let ends = latest.filter_map(|run| Some(rhythm.offset(run.cycle, runs.first_completion(run)?.last_time())));
    let mut ends = Vec::from_iter(ends.take(SAMPLED_RUNS));
    ends.sort_unstable();
    ends.get(ends.len() / 2).copied()
}
