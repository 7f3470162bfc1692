//! Runs that took far longer than usual, and run times that changed for good.
//!
//! Both rules work on the logarithms of run times in seconds, so that a difference stands for a ratio.

use std::ops::RangeInclusive;

use super::outliers::{self, Outlier, Rule};
use super::series::{self, Point};
use super::shifts::{self, Shift};
use super::{Finding, MIN_RUNS, Symptom};
use crate::analysis::keys::RunKey;
use crate::model::{Day, Run, Runs, Span};

/// A slow run takes at least this many times as long as expected.
const MIN_SLOW_RATIO: f64 = 1.5;
/// It also takes at least this many seconds longer.
const MIN_SLOW_SECONDS: f64 = 180.0;
/// After a shift, the longer of the two run times is at least this many times the shorter.
const MIN_SHIFT_RATIO: f64 = 1.25;
/// They also differ by at least this many seconds.
const MIN_SHIFT_SECONDS: f64 = 60.0;
/// Jobs that merely share a name may do different work, so it takes this many for anything to be usual.
const MIN_JOBS: usize = 20;
/// More slow streaks than this among jobs show that their name covers different work.
const MAX_SLOW_STREAKS_OF_JOBS: usize = 2;
/// A shorter run counts as this long, since zero has no logarithm.
const SHORTEST_SECONDS: f64 = 0.001;

struct TimedRun<'a> {
    run: &'a Run,
    run_time: Span,
}

/// A run time that held for some cycles after a shift.
struct NewLevel {
    cycles: RangeInclusive<Day>,
    shift: Shift,
}

fn to_logarithm(run_time: Span) -> f64 {
    run_time.secs_f64().max(SHORTEST_SECONDS).ln()
}

fn from_logarithm(logarithm: f64) -> Span {
    Span::from_secs_f64(logarithm.exp())
}

/// Both arguments are logarithms.
fn is_far_longer(run_time: f64, expected: f64) -> bool {
    run_time - expected >= MIN_SLOW_RATIO.ln() && run_time.exp() - expected.exp() >= MIN_SLOW_SECONDS
}

pub fn find(runs: &Runs, task: usize, found: &mut Vec<Finding>) {
    let is_daily = runs.tasks()[task].daily;
    let with_time = |run| Some(TimedRun { run, run_time: runs.first_completion(run)?.completed_in()? });
    let timed = Vec::from_iter(runs.runs_of(&runs.tasks()[task]).iter().filter_map(with_time));
    let min_runs = if is_daily { MIN_RUNS } else { MIN_JOBS };
    if timed.len() < min_runs {
        return;
    }
    let point = |timed: &TimedRun| Point { cycle: timed.run.cycle, value: to_logarithm(timed.run_time) };
    let points = Vec::from_iter(timed.iter().map(point));
    let new_levels = new_levels(&points);

    let mut slow = Rule { by_weekday: is_daily, max_step: f64::INFINITY, is_far: is_far_longer }.find(&points);
    slow.retain(|outlier| !new_levels.iter().any(|level| level.explains(points[outlier.index])));
    if is_daily || outliers::streaks(&slow).count() <= MAX_SLOW_STREAKS_OF_JOBS {
        found.extend(outliers::streaks(&slow).map(|streak| slow_finding(runs, task, &timed, streak)));
    }
    found.extend(new_levels.iter().filter_map(|level| level.finding(task, &points)));
}

/// Each day counts once, with its median, however many jobs ran on it.
fn new_levels(points: &[Point]) -> Vec<NewLevel> {
    let median_of_day = |day: &[Point]| Point { cycle: day[0].cycle, value: series::median(day).unwrap_or_default() };
    let days = Vec::from_iter(points.chunk_by(|a, b| a.cycle == b.cycle).map(median_of_day));
    let with_cycles =
        |shift: Shift| NewLevel { cycles: days[shift.points.start].cycle..=days[shift.points.end - 1].cycle, shift };
    shifts::find(&days, MIN_SHIFT_RATIO.ln()).into_iter().map(with_cycles).collect()
}

impl NewLevel {
    /// Whether a run that stands out is merely at this level.
    fn explains(&self, point: Point) -> bool {
        self.cycles.contains(&point.cycle) && !is_far_longer(point.value, self.shift.level_after)
    }

    fn finding(&self, task: usize, points: &[Point]) -> Option<Finding> {
        let before = from_logarithm(self.shift.level_before);
        let after = from_logarithm(self.shift.level_after);
        if (after - before).abs().secs_f64() < MIN_SHIFT_SECONDS {
            return None;
        }
        let since = *self.cycles.start();
        let runs_at_level = points.iter().filter(|point| self.cycles.contains(&point.cycle)).count();
        let effect = (after - before).scaled(runs_at_level as f64);
        let symptom = Symptom::RunTimeShifted { since, before, after };
        Some(Finding::new(task, RunKey::on(since), symptom, effect).lasting_until(*self.cycles.end()))
    }
}

fn slow_finding(runs: &Runs, task: usize, timed: &[TimedRun], streak: &[Outlier]) -> Finding {
    let run_time = |outlier: &Outlier| timed[outlier.index].run_time;
    let first = timed[streak[0].index].run;
    let last = timed[streak[streak.len() - 1].index].run;
    let symptom = Symptom::RanLong {
        first: first.cycle,
        runs: streak.len(),
        is_daily: runs.tasks()[task].daily,
        longest: streak.iter().map(run_time).max().unwrap_or_default(),
        usual: from_logarithm(streak[0].expected),
    };
    let effect = streak.iter().map(|outlier| run_time(outlier) - from_logarithm(outlier.expected)).sum();
    Finding::of_run(runs, task, first, symptom, effect).lasting_until(last.cycle)
}
