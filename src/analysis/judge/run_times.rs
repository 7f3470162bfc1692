//! Runs that took far longer than usual, and run times that changed for good.
//!
//! The points are the logarithms of run times in seconds, so that a difference stands for a ratio.

use std::ops::Range;

use super::outliers::{self, Outlier, Rule};
use super::series::{self, Point};
use super::shifts::{self, Shift};
use super::{MIN_RUNS, drift, slots};
use crate::model::{Cycle, Rhythm, Run, Runs, Span, Standout, Task};

/// A slow run takes at least this many times as long as expected.
const MIN_SLOW_RATIO: f64 = 1.5;
/// It also takes at least this many seconds longer.
const MIN_SLOW_SECONDS: f64 = 180.0;
/// After a lasting change, the longer of the two run times is at least this many times the shorter.
const MIN_TREND_RATIO: f64 = 1.25;
/// They also differ by at least this much.
const MIN_TREND: Span = Span::MINUTE;
/// Jobs that merely share a name may do different work, so it takes this many for anything to be usual.
const MIN_JOBS: usize = 20;
/// More slow streaks than this among jobs show that their name covers different work.
const MAX_SLOW_STREAKS_OF_JOBS: usize = 2;
/// A shorter run counts as this long, since zero has no logarithm.
const SHORTEST_SECONDS: f64 = 0.001;
/// A short log of frequent runs is cut into about this many blocks, since it has too few days.
const MIN_BLOCKS: usize = 20;

pub struct Judgement {
    pub slow: Vec<Standout>,
    pub trends: Vec<Trend>,
}

/// A lasting change of a task's run time.
#[derive(Clone, Copy)]
pub struct Trend {
    pub kind: TrendKind,
    /// The first and the last cycle that it holds for.
    pub first: Cycle,
    pub last: Cycle,
    pub before: Span,
    pub after: Span,
    /// How many runs it holds for.
    pub runs: usize,
}

#[derive(Clone, Copy, PartialEq)]
pub enum TrendKind {
    /// It stepped on its first cycle.
    Shift,
    /// It grew steadily from its first cycle to its last.
    Drift,
}

/// The run time that is judged, which is that of the attempt that first completed.
pub fn run_time(runs: &Runs, run: &Run) -> Option<Span> {
    runs.first_completion(run)?.completed_in()
}

fn to_logarithm(run_time: Span) -> f64 {
    run_time.secs_f64().max(SHORTEST_SECONDS).ln()
}

fn from_logarithm(logarithm: f64) -> Span {
    Span::from_secs_f64(logarithm.exp())
}

fn is_far_longer(point: Point, expected: f64) -> bool {
    let seconds = |logarithm: f64| (logarithm + point.slot_level).exp();
    point.value - expected >= MIN_SLOW_RATIO.ln() && seconds(point.value) - seconds(expected) >= MIN_SLOW_SECONDS
}

/// It is `None` if there are too few runs to tell.
pub fn judge(runs: &Runs, task: &Task) -> Option<Judgement> {
    let task_runs = runs.runs_of(task);
    let point = |(place, run): (usize, &Run)| Some(Point::new(place, run.cycle, to_logarithm(run_time(runs, run)?)));
    let mut points = Vec::from_iter(task_runs.iter().enumerate().filter_map(point));
    if points.len() < if task.is_cyclic() { MIN_RUNS } else { MIN_JOBS } {
        return None;
    }
    slots::even_out(&mut points, task.rhythm.unwrap_or(Rhythm::DATES));
    let blocks = Blocks::of(&points, task.rhythm);
    let shifts = blocks.shifts(&points);

    let mut slow = Rule { rhythm: task.rhythm, max_step: f64::INFINITY, is_far: is_far_longer }.find(&points);
    let is_at_new_level = |outlier: &Outlier, shift: &Shift| {
        shift.points.contains(&outlier.index) && !is_far_longer(points[outlier.index], shift.level_after)
    };
    slow.retain(|outlier| !shifts.iter().any(|shift| is_at_new_level(outlier, shift)));
    if !task.is_cyclic() && outliers::streaks(&slow).count() > MAX_SLOW_STREAKS_OF_JOBS {
        slow.clear();
    }
    let standout = |outlier: Outlier| {
        let Point { run, slot_level, .. } = points[outlier.index];
        let expected = from_logarithm(outlier.expected + slot_level);
        let by = run_time(runs, &task_runs[run]).unwrap_or_default() - expected;
        Standout { run, expected, by }
    };
    Some(Judgement { slow: slow.into_iter().map(standout).collect(), trends: trends(&points, &blocks, &shifts) })
}

/// A drift takes the place of the shifts that it seems to be made of.
fn trends(points: &[Point], blocks: &Blocks, shifts: &[Shift]) -> Vec<Trend> {
    let trend = |kind, within: Range<usize>, before: Span, after: Span| {
        let [first, last] = [within.start, within.end - 1].map(|place| points[place].cycle);
        ((after - before).abs() >= MIN_TREND).then_some(Trend { kind, first, last, before, after, runs: within.len() })
    };
    let in_seconds = Vec::from_iter(blocks.medians.iter().map(|&block| Point { value: block.value.exp(), ..block }));
    let drift = drift::find(&in_seconds, MIN_TREND_RATIO).and_then(|drift| {
        let [before, after] = [drift.level_before, drift.level_after].map(Span::from_secs_f64);
        trend(TrendKind::Drift, blocks.starts[drift.first]..points.len(), before, after)
    });
    let of_shift = |shift: &Shift| {
        let [before, after] = [shift.level_before, shift.level_after].map(from_logarithm);
        trend(TrendKind::Shift, shift.points.clone(), before, after)
    };
    drift.map_or_else(|| shifts.iter().filter_map(of_shift).collect(), |drift| vec![drift])
}

/// A series in which each day counts once, with its median, however many runs it has.
struct Blocks {
    medians: Vec<Point>,
    /// Where each block begins among the points, and then where the last one ends.
    starts: Vec<usize>,
    has_instants: bool,
}

impl Blocks {
    fn of(points: &[Point], rhythm: Option<Rhythm>) -> Blocks {
        let with_instants = rhythm.filter(|rhythm| rhythm.has_instants());
        let blocks = match with_instants {
            Some(rhythm) => {
                Vec::from_iter(points.chunks((points.len() / MIN_BLOCKS).clamp(1, rhythm.cycles_per_day())))
            }
            None => Vec::from_iter(points.chunk_by(|a, b| a.cycle == b.cycle)),
        };
        let median = |block: &&[Point]| Point { value: series::median(block).unwrap_or_default(), ..block[0] };
        let mut starts = vec![0];
        blocks.iter().for_each(|block| starts.push(starts[starts.len() - 1] + block.len()));
        Blocks { medians: blocks.iter().map(median).collect(), starts, has_instants: with_instants.is_some() }
    }

    /// The shifts of the blocks, with their places among the points.
    fn shifts(&self, points: &[Point]) -> Vec<Shift> {
        let mut shifts = shifts::find(&self.medians, MIN_TREND_RATIO.ln());
        let mut end = points.len();
        for shift in shifts.iter_mut().rev() {
            let block = shift.points.start;
            let around = self.starts[block - 1]..self.starts[block + 1];
            let first =
                if self.has_instants { around.start + shift.step_in(&points[around]) } else { self.starts[block] };
            shift.points = first..end;
            end = first;
        }
        shifts
    }
}
