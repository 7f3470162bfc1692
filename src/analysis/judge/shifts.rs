//! Finds where a series steps to a new level and stays there.
//!
//! This is binary segmentation: split the series where its two sides differ most, and then each side again.

use std::ops::Range;

use smallvec::SmallVec;

use super::series::{self, MIN_LASTING_POINTS, Point};

/// This many of the highest values, and of the lowest, are clipped, so that an outlier cannot attract the split.
const CLIPPED_POINTS: usize = 2;
/// The level on each side of a split is the median of up to this many points.
const LEVEL_POINTS: usize = 14;
/// The two levels differ by at least this many deviations.
const MIN_DEVIATIONS: f64 = 5.0;
/// On each side, at least this many points in a hundred are nearer to their own level than to the other.
const MIN_PERCENT_ON_OWN_SIDE: usize = 70;

pub struct Shift {
    /// The points at the new level, up to the next shift or the end.
    pub points: Range<usize>,
    pub level_before: f64,
    pub level_after: f64,
}

impl Shift {
    /// How many of these points, which lie around the shift, come before it.
    pub fn step_in(&self, around: &[Point]) -> usize {
        let is_at_old_level =
            |point: &Point| (point.value - self.level_before).abs() < (point.value - self.level_after).abs();
        let mut lead_of_old_level = 0;
        let mut best = (0, 0);
        for (before, point) in (1..around.len()).zip(around) {
            lead_of_old_level += if is_at_old_level(point) { 1 } else { -1 };
            best = best.max((lead_of_old_level, before));
        }
        best.1
    }
}

/// The shifts, up or down, of at least `min_change`. They come in the order of the points.
pub fn find(points: &[Point], min_change: f64) -> Vec<Shift> {
    let mut shifts = Vec::new();
    find_within(points, 0..points.len(), min_change, &mut shifts);
    for next in 1..shifts.len() {
        shifts[next - 1].points.end = shifts[next].points.start;
    }
    shifts
}

fn find_within(points: &[Point], within: Range<usize>, min_change: f64, shifts: &mut Vec<Shift>) {
    let segment = &points[within.clone()];
    let Some(split) = best_split(segment, min_change) else { return };
    let before = &segment[split.saturating_sub(LEVEL_POINTS)..split];
    let after = &segment[split..segment.len().min(split + LEVEL_POINTS)];
    let level_before = series::median(before).unwrap_or_default();
    let level_after = series::median(after).unwrap_or_default();

    let is_large = (level_after - level_before).abs() >= min_change.max(MIN_DEVIATIONS * series::deviation(segment));
    if is_large && keeps_to(before, level_before, level_after) && keeps_to(after, level_after, level_before) {
        let first = within.start + split;
        find_within(points, within.start..first, min_change, shifts);
        shifts.push(Shift { points: first..within.end, level_before, level_after });
        find_within(points, first..within.end, min_change, shifts);
    }
}

/// How many points lie before the split at which the means of the two sides differ most significantly.
///
/// It is `None` if the segment is too short or too flat to hold a shift.
fn best_split(segment: &[Point], min_change: f64) -> Option<usize> {
    if segment.len() < 2 * MIN_LASTING_POINTS {
        return None;
    }
    let mut values = SmallVec::<[f64; 32]>::from_iter(series::values(segment));
    let low = series::nth_smallest(&mut values, CLIPPED_POINTS);
    let high = series::nth_smallest(&mut values, segment.len() - 1 - CLIPPED_POINTS);
    if high - low < min_change {
        return None;
    }
    let clipped = series::values(segment).map(|value| value.clamp(low, high));
    let count = segment.len() as f64;
    let mean = clipped.clone().sum::<f64>() / count;

    // This is the CUSUM statistic: the running sum of differences from the mean, squared and scaled by its variance.
    let mut sum = 0.0;
    let mut best_split = None;
    let mut best_strength = 0.0;
    for (split, value) in (1..segment.len()).zip(clipped) {
        sum = sum + value - mean;
        let strength = sum * sum / (split as f64 * (count - split as f64));
        if strength >= best_strength {
            best_split = Some(split);
            best_strength = strength;
        }
    }
    best_split
}

/// Whether one side of a split lasts, and mostly stays nearer to its own level than to the other side's.
fn keeps_to(side: &[Point], own_level: f64, other_level: f64) -> bool {
    let nearer = series::values(side).filter(|value| (value - own_level).abs() < (value - other_level).abs());
    side.len() >= MIN_LASTING_POINTS && 100 * nearer.count() >= MIN_PERCENT_ON_OWN_SIDE * side.len()
}
