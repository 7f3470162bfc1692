//! Finds the runs whose start stands out from their task's other starts.

use super::outliers::{Outlier, Rule};
use super::series::Point;
use super::{MIN_RUNS, slots};
use crate::model::{Rhythm, Run, Runs, Span, Standout, Task};

/// A late start is at least this much later than expected, or this share of a short period.
const MIN_DELAY: Span = Span::seconds(10 * 60);
const MIN_DELAY_SHARE: f64 = 1.0 / 3.0;
/// Schedulers look at the clock about once a minute, so a shorter delay than this is never one.
const SHORTEST_DELAY: Span = Span::seconds(2 * 60);
/// A start that moves for good by no more than this is a new schedule.
const MAX_SCHEDULE_CHANGE: Span = Span::seconds(90 * 60);

/// The least by which a start can be late.
pub fn min_delay(rhythm: Rhythm) -> Span {
    rhythm.period().scaled(MIN_DELAY_SHARE).clamp(SHORTEST_DELAY, MIN_DELAY)
}

/// It is `None` if there are too few runs to tell.
pub fn late(runs: &Runs, task: &Task, rhythm: Rhythm) -> Option<Vec<Standout>> {
    // Each value is the run's first start, in seconds from its cycle.
    let point = |(place, run): (usize, &Run)| {
        let started = runs.first_start(run).filter(|_| run.cycle.is_scheduled())?;
        Some(Point::new(place, run.cycle, rhythm.offset(run.cycle, started).secs_f64()))
    };
    let mut points = Vec::from_iter(runs.runs_of(task).iter().enumerate().filter_map(point));
    if points.len() < MIN_RUNS {
        return None;
    }
    slots::even_out(&mut points, rhythm);
    let min_delay = min_delay(rhythm).secs_f64();
    let is_far = |point: Point, expected: f64| point.value - expected >= min_delay;
    let late = Rule { rhythm: Some(rhythm), max_step: MAX_SCHEDULE_CHANGE.secs_f64(), is_far }.find(&points);
    let standout = |outlier: Outlier| Standout {
        run: points[outlier.index].run,
        expected: Span::from_secs_f64(outlier.expected + points[outlier.index].slot_level),
        by: Span::from_secs_f64(outlier.excess(&points)),
    };
    Some(late.into_iter().map(standout).collect())
}
