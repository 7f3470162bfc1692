//! Works out a task's usual times.

use std::collections::BTreeMap;

use crate::analysis::stats::{run_times, usual_offset};
use crate::model::{Attempt, Rhythm, Run, Runs, Span, Task, Time, Usual, UsualTimes};

/// The slots of a day differ if one's usual start is this far from that of all runs.
const MIN_START_DIFFERENCE: Span = Span::seconds(5 * 60);
/// They also differ if one's median run time is this far from that of all runs, and this share of it.
const MIN_RUN_TIME_DIFFERENCE: Span = Span::MINUTE;
const MIN_RUN_TIME_SHARE: f64 = 0.1;
/// A slot needs this many completed runs for times of its own. With fewer, one late run would move them.
const MIN_RUNS_IN_SLOT: usize = 4;

pub fn of(runs: &Runs, task: &Task, rhythm: Rhythm) -> Option<UsualTimes> {
    let scheduled = runs.runs_of(task).iter().filter(|run| run.cycle.is_scheduled());
    let overall = among(runs, scheduled.clone(), rhythm)?;
    let mut runs_by_slot = BTreeMap::<u16, Vec<&Run>>::new();
    if rhythm.cycles_per_day() > 1 {
        scheduled.for_each(|run| runs_by_slot.entry(rhythm.slot_of_day(run.cycle)).or_default().push(run));
    }
    let of_slot = |(slot, in_slot): (u16, Vec<&Run>)| Some((slot, among(runs, in_slot.into_iter(), rhythm)?));
    let mut by_slot = Vec::from_iter(runs_by_slot.into_iter().filter_map(of_slot));
    by_slot.retain(|(_, usual)| usual.timed >= MIN_RUNS_IN_SLOT);
    if !by_slot.iter().any(|(_, usual)| differs(usual, &overall)) {
        by_slot = Vec::new();
    }
    Some(UsualTimes { overall, by_slot })
}

fn differs(own: &Usual, overall: &Usual) -> bool {
    let least_in_run_time = overall.median.scaled(MIN_RUN_TIME_SHARE).max(MIN_RUN_TIME_DIFFERENCE);
    (own.start - overall.start).abs() >= MIN_START_DIFFERENCE
        || (own.median - overall.median).abs() >= least_in_run_time
}

#[inline(never)]
fn among<'a>(runs: &Runs, chosen: impl Iterator<Item = &'a Run> + Clone, rhythm: Rhythm) -> Option<Usual> {
    let run_times = run_times(runs, chosen.clone())?;
    // An extract stores milliseconds, and must show the same times as the full data.
    let usual = |milestone: fn(&Attempt) -> Option<Time>| {
        usual_offset(runs, chosen.clone(), rhythm, milestone).map(|offset| offset.rounded(Span::MILLISECOND))
    };
    Some(Usual {
        submit: usual(|attempt| attempt.submitted.or(attempt.started))?,
        start: usual(|attempt| attempt.started)?,
        end: usual(|attempt| attempt.ended)?,
        median: run_times.median().rounded(Span::MILLISECOND),
        timed: run_times.values().len(),
    })
}
