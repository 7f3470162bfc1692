//! A task's latest completed runs, from which the members take their times.

use super::ensemble::MEMBERS;
use crate::analysis::judge::{Judge, MIN_RUNS, TrendKind};
use crate::analysis::stats::{self, Sample};
use crate::model::{Cycle, Outcome, Run, Runs, Span, Time};

/// A task has no forecast until it has completed on this many cycles.
pub const MIN_CYCLES: usize = 5;
/// The judge is asked for a lasting change only if the latest run times are this share away from all of them.
const MIN_CHANGE_SHARE: f64 = 0.15;

/// A run that completed by itself.
#[derive(Clone, Copy)]
pub struct Past<'a> {
    pub run: &'a Run,
    pub submit: Time,
    pub first_start: Time,
    /// The start of the attempt that completed.
    pub last_start: Time,
    pub end: Time,
}

impl<'a> Past<'a> {
    pub fn of(runs: &Runs, run: &'a Run) -> Option<Past<'a>> {
        let completion = runs.first_completion(run).filter(|attempt| attempt.outcome == Outcome::Complete)?;
        let last_start = completion.started?;
        let first_start = runs.first_start(run)?.min(last_start);
        let submit = runs.attempts(run)[0].first_time().min(first_start);
        Some(Past { run, submit, first_start, last_start, end: completion.ended?.max(last_start) })
    }

    pub fn wait(&self) -> Span {
        self.first_start - self.submit
    }

    pub fn lost_to_retries(&self) -> Span {
        self.last_start - self.first_start
    }

    pub fn run_time(&self) -> Span {
        self.end - self.last_start
    }
}

pub struct History<'a> {
    /// The latest comes first. There are at least [`MIN_CYCLES`].
    pub runs: Vec<Past<'a>>,
    /// How many of those ran since the run time last changed for good.
    at_present_speed: usize,
}

impl<'a> History<'a> {
    /// The runs that are like the one on `cycle`. Where the hours of the day differ, those are the ones of its own hour.
    pub fn of(judge: Judge<'a>, task: usize, cycle: Cycle) -> Option<History<'a>> {
        let rhythm = judge.rhythm(task);
        let scheduled = judge.runs.runs_of(&judge.runs.tasks()[task]).iter().filter(|run| run.cycle.is_scheduled());
        let latest = |slot: Option<u16>| {
            let alike = scheduled.clone().filter(|run| slot.is_none_or(|slot| rhythm.slot_of_day(run.cycle) == slot));
            let runs = Vec::from_iter(alike.rev().filter_map(|run| Past::of(judge.runs, run)).take(MEMBERS));
            (runs.len() >= MIN_CYCLES).then_some(runs)
        };
        let hours_differ =
            rhythm.cycles_per_day() > 1 && judge.usual_times(task).is_some_and(|usual| !usual.by_slot.is_empty());
        let own_hour = if hours_differ { latest(Some(rhythm.slot_of_day(cycle))) } else { None };
        let runs = own_hour.or_else(|| latest(None))?;
        Some(History { at_present_speed: runs_at_present_speed(judge, task, &runs), runs })
    }

    /// The run whose wait and retries this member takes.
    pub fn of_member(&self, member: usize) -> &Past<'a> {
        &self.runs[member % self.runs.len()]
    }

    /// The runs whose run times still hold.
    pub fn timed(&self) -> &[Past<'a>] {
        &self.runs[..self.at_present_speed]
    }

    pub fn run_time(&self, member: usize) -> Span {
        self.runs[member % self.at_present_speed].run_time()
    }
}

fn runs_at_present_speed(judge: Judge, task: usize, runs: &[Past]) -> usize {
    let median = |runs: &[Past]| median(runs.iter().map(Past::run_time));
    let (of_all, of_latest) = (median(runs), median(&runs[..MIN_CYCLES]));
    let has_moved = (of_latest - of_all).abs() > of_all.scaled(MIN_CHANGE_SHARE);
    let of_oldest = median(&runs[runs.len() - MIN_CYCLES..]);
    if !has_moved && (of_oldest - of_all).abs() <= of_all.scaled(MIN_CHANGE_SHARE) {
        return runs.len();
    }
    let since_change = match judge.trend_on(task, runs[0].run.cycle) {
        None => runs.len(),
        Some(trend) if trend.kind == TrendKind::Drift => MIN_RUNS,
        Some(trend) => runs.partition_point(|past| past.run.cycle >= trend.first),
    };
    since_change.clamp(MIN_CYCLES, runs.len())
}

/// It is zero if there are no values.
pub fn median(values: impl Iterator<Item = Span>) -> Span {
    stats::median(&mut Vec::from_iter(values)).unwrap_or(Span::ZERO)
}

/// The distance between the quartiles. It is zero if there are no values.
pub fn spread(values: impl Iterator<Item = Span>) -> Span {
    Sample::new(values).map_or(Span::ZERO, |sample| sample.quantile(0.75) - sample.quantile(0.25))
}
