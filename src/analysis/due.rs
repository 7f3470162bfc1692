//! The cycles on which a task was due, and has no run.

use super::judge::{Absence, Judge};
use crate::model::Cycle;

/// Those from `first` to `last`, in order. A date stands for all the cycles on it.
///
/// The cycles that begin after the task's log has ended are not among them, since the data says nothing of those.
pub(crate) fn without_run(
    judge: Judge<'_>,
    task: usize,
    first: Cycle,
    last: Cycle,
) -> impl Iterator<Item = (Cycle, Absence)> {
    let rhythm = judge.rhythm(task);
    let due = judge.schedule(task).into_iter().flat_map(move |schedule| {
        let last_day = last.day_in(rhythm.clock).min(rhythm.clock.day_of(schedule.log_end).plus(1));
        let days = first.day_in(rhythm.clock).until(last_day.plus(1));
        days.flat_map(move |day| schedule.cycles_on(rhythm, day)).filter(|cycle| cycle.start() <= schedule.log_end)
    });
    // The days are those of the schedule's clock, so only an end that is an instant can leave out any more.
    due.filter(move |&cycle| !(first.is_instant() && cycle < first || last.is_instant() && cycle > last))
        .filter(move |&cycle| judge.runs.run_of_cycle(&judge.runs.tasks()[task], cycle).is_none())
        .map(move |cycle| (cycle, judge.absence(task, cycle)))
        .filter(|&(_, absence)| absence != Absence::NotScheduled)
}
