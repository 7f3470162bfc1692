//! One figure of a task from run to run, and statistics on it that a few wild values do not move.

use smallvec::SmallVec;

use crate::model::Cycle;

/// A level counts as lasting once it has held for this many points.
pub const MIN_LASTING_POINTS: usize = 5;

/// The figure of one run, such as its start or its run time. A series has its points in order of cycle.
#[derive(Clone, Copy)]
pub struct Point {
    /// Its run's place among the task's runs.
    pub run: usize,
    pub cycle: Cycle,
    pub value: f64,
    /// What has been taken out of `value` as particular to its time of day.
    pub slot_level: f64,
}

impl Point {
    pub fn new(run: usize, cycle: Cycle, value: f64) -> Point {
        Point { run, cycle, value, slot_level: 0.0 }
    }
}

pub fn values(points: &[Point]) -> impl Iterator<Item = f64> + Clone {
    points.iter().map(|point| point.value)
}

/// The value below which this share of the values lies.
///
/// It does not interpolate, so that one outlier among few values has no say.
pub fn quantile(values: impl IntoIterator<Item = f64>, share: f64) -> Option<f64> {
    let mut values = SmallVec::<[f64; 32]>::from_iter(values);
    let rank = (share * values.len().checked_sub(1)? as f64) as usize;
    Some(nth_smallest(&mut values, rank))
}

/// `rank` counts from 0. The values are left in another order.
pub fn nth_smallest(values: &mut [f64], rank: usize) -> f64 {
    let (_, value, _) = values.select_nth_unstable_by(rank, f64::total_cmp);
    *value
}

pub fn median(points: &[Point]) -> Option<f64> {
    quantile(values(points), 0.5)
}

/// An estimate of the standard deviation.
///
/// It comes from the change between one point and the next, so that a step or a streak hardly adds to it.
pub fn deviation(points: &[Point]) -> f64 {
    /// The ratio of the two for normally distributed noise.
    const DEVIATION_PER_MEDIAN_CHANGE: f64 = 1.048;
    let changes = points.windows(2).map(|pair| (pair[1].value - pair[0].value).abs());
    DEVIATION_PER_MEDIAN_CHANGE * quantile(changes, 0.5).unwrap_or_default()
}
