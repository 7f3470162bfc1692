//! Works out a task's usual times.

use crate::analysis::stats::{median, usual_value};
use crate::model::{Outcome, Rhythm, Runs, Span, Task, Time, Usual, UsualTimes};
use crate::support::sorting::Groups;

/// The slots of a day differ if one's usual start is this far from that of all runs.
const MIN_START_DIFFERENCE: Span = Span::seconds(5 * 60);
/// They also differ if one's median run time is this far from that of all runs, and this share of it.
const MIN_RUN_TIME_DIFFERENCE: Span = Span::MINUTE;
const MIN_RUN_TIME_SHARE: f64 = 0.1;
/// A slot needs this many completed runs for times of its own. With fewer, one late run would move them.
const MIN_RUNS_IN_SLOT: usize = 4;

/// A completed attempt on a scheduled cycle. Its times are offsets from that cycle.
#[derive(Clone, Copy)]
struct Completion {
    slot: u16,
    submit: Option<Span>,
    start: Option<Span>,
    end: Option<Span>,
    run_time: Option<Span>,
}

pub fn of(runs: &Runs, task: &Task, rhythm: Rhythm) -> Option<UsualTimes> {
    let all = completions(runs, task, rhythm);
    let overall = among(&all)?;
    if rhythm.cycles_per_day() == 1 {
        return Some(UsualTimes { overall, by_slot: Vec::new() });
    }
    let of_slot = |places: &[u32]| {
        let in_slot = Vec::from_iter(places.iter().map(|&place| all[place as usize]));
        Some((in_slot[0].slot, among(&in_slot)?))
    };
    let mut by_slot = Vec::from_iter(Groups::of(&all, |completion| completion.slot.into()).iter().filter_map(of_slot));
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
fn completions(runs: &Runs, task: &Task, rhythm: Rhythm) -> Vec<Completion> {
    let mut all = Vec::with_capacity(runs.runs_of(task).len());
    for run in runs.runs_of(task).iter().filter(|run| run.cycle.is_scheduled()) {
        let offset = |time: Option<Time>| time.map(|time| rhythm.offset(run.cycle, time));
        for attempt in runs.attempts(run).iter().filter(|attempt| attempt.outcome == Outcome::Complete) {
            all.push(Completion {
                slot: rhythm.slot_of_day(run.cycle),
                submit: offset(attempt.submitted.or(attempt.started)),
                start: offset(attempt.started),
                end: offset(attempt.ended),
                run_time: attempt.run_time(),
            });
        }
    }
    all
}

#[inline(never)]
fn among(completions: &[Completion]) -> Option<Usual> {
    let values = |of: fn(&Completion) -> Option<Span>| {
        let mut values = Vec::with_capacity(completions.len());
        values.extend(completions.iter().filter_map(of));
        values
    };
    // An extract stores milliseconds, and must show the same times as the full data.
    let usual = |of| usual_value(&mut values(of)).map(|offset| offset.rounded(Span::MILLISECOND));
    let mut run_times = values(|completion| completion.run_time);
    Some(Usual {
        submit: usual(|completion| completion.submit)?,
        start: usual(|completion| completion.start)?,
        end: usual(|completion| completion.end)?,
        median: median(&mut run_times)?.rounded(Span::MILLISECOND),
        timed: run_times.len(),
    })
}
