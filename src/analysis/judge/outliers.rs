//! Finds the points of a series that stand out above their neighbours.
//!
//! A point must pass two tests. It is far enough above what was expected for anyone to care, and it is further above
//! that than the series' own noise explains.

use std::cell::LazyCell;
use std::ops::Range;

use smallvec::SmallVec;

use super::series::{self, MIN_LASTING_POINTS, Point};
use crate::analysis::stats::Sample;
use crate::model::{Cycle, Rhythm, Span};

/// The quantile that stands for the series' quiet level. Only points far above it are looked at.
const BASELINE_QUANTILE: f64 = 0.1;
/// A point is compared with this many on each side of it.
const NEIGHBOURS: usize = 7;
/// A side with fewer points than this has no level of its own.
const MIN_NEIGHBOURS: usize = 3;
/// The same cycle of the week is looked for in this many weeks on each side.
const WEEKS_AROUND: i64 = 4;
const MINUTES_PER_WEEK: i64 = 7 * 24 * 60;
/// A weekday with fewer other points than this has no level of its own.
const MIN_SAME_WEEKDAYS: usize = 2;
/// A streak of more high points than this is a new level and no incident, once it has also lasted so many days.
const MAX_INCIDENT_POINTS: usize = 14;
const MAX_INCIDENT_DAYS: usize = 2;

/// An outlier lies more than this many deviations above what was expected.
const MIN_DEVIATIONS: f64 = 6.0;
/// The quantile of the excesses that measures how heavy the series' tail is.
const TAIL_QUANTILE: f64 = 0.9;
/// The tail is measured at no more than this many points, evenly spread.
const MAX_TAIL_POINTS: usize = 2_000;
/// An outlier also lies more than this many lengths of that tail above what was expected.
const MIN_TAIL_LENGTHS: f64 = 3.5;
/// A rare streak more than this many deviations out is always reported, however heavy the tail.
const EXTREME_DEVIATIONS: f64 = 15.0;
/// Streaks are rare if there is at most one for this many points.
const POINTS_PER_RARE_STREAK: usize = 6;

/// How far above the median of these spans the next one must lie to stand out, by the same two measures of their noise.
pub fn late_beyond(spans: &[Span]) -> Span {
    /// For normal noise, the distance between the quartiles is this many deviations.
    const DEVIATIONS_PER_SPREAD: f64 = 1.349;
    let Some(sample) = Sample::new(spans.iter().copied()) else { return Span::ZERO };
    let spread = sample.quantile(0.75) - sample.quantile(0.25);
    // Interpolating would let a single late run in a short history set the tail.
    let tail = sample.values()[(TAIL_QUANTILE * (spans.len() - 1) as f64) as usize] - sample.median();
    spread.scaled(MIN_DEVIATIONS / DEVIATIONS_PER_SPREAD).max(tail.scaled(MIN_TAIL_LENGTHS))
}

/// What counts as an outlier in one kind of series.
pub struct Rule<IsFar> {
    /// Set if the points are cycles. Each weekday may then have a level of its own.
    pub rhythm: Option<Rhythm>,
    /// A streak at the end of the series that rises by no more than this is taken for a new level.
    pub max_step: f64,
    /// Takes a point and a level, and says whether the point is far enough above the level to matter.
    pub is_far: IsFar,
}

#[derive(Clone, Copy)]
pub struct Outlier {
    /// Its place among the points.
    pub index: usize,
    pub expected: f64,
}

impl Outlier {
    /// How far it lies above what was expected.
    pub fn excess(self, points: &[Point]) -> f64 {
        points[self.index].value - self.expected
    }
}

/// Splits the outliers into streaks of neighbouring points.
pub fn streaks(outliers: &[Outlier]) -> impl Iterator<Item = &[Outlier]> {
    outliers.chunk_by(|earlier, later| earlier.index + 1 == later.index)
}

impl<IsFar: Fn(Point, f64) -> bool> Rule<IsFar> {
    /// The outliers come in the order of the points.
    pub fn find(&self, points: &[Point]) -> Vec<Outlier> {
        let candidates = self.far_above_expected(points);
        if candidates.is_empty() { candidates } else { self.beyond_noise(points, &candidates) }
    }

    fn far_above_expected(&self, points: &[Point]) -> Vec<Outlier> {
        let baseline = series::quantile(series::values(points), BASELINE_QUANTILE).unwrap_or_default();
        let high = Vec::from_iter((0..points.len()).filter(|&index| (self.is_far)(points[index], baseline)));
        let mut found = Vec::new();
        for indexes in high.chunk_by(|earlier, later| earlier + 1 == *later) {
            let streak = indexes[0]..indexes[0] + indexes.len();
            let is_temporary = self.is_temporary(points, &streak, baseline);
            for index in streak.clone() {
                let expected = if is_temporary {
                    // The streak is left out, or its points would raise what is expected of each other.
                    self.expected(points, index, streak.clone())
                } else {
                    self.expected_at_new_level(points, index, &streak)
                };
                if (self.is_far)(points[index], expected) {
                    found.push(Outlier { index, expected });
                }
            }
        }
        found
    }

    /// Whether a streak of high points is an incident that passes, and not a new level.
    fn is_temporary(&self, points: &[Point], streak: &Range<usize>, baseline: f64) -> bool {
        let points_per_day = self.rhythm.map_or(1, Rhythm::cycles_per_day);
        if streak.len() < MIN_LASTING_POINTS.max(points_per_day) && streak.len() + MIN_NEIGHBOURS <= points.len() {
            return true;
        }
        let has_level_before = streak.start >= MIN_NEIGHBOURS;
        let has_level_after = streak.end + MIN_NEIGHBOURS <= points.len();
        let is_too_steep_for_a_step = || series::median(&points[streak.clone()]) > Some(baseline + self.max_step);
        streak.len() <= MAX_INCIDENT_POINTS.max(MAX_INCIDENT_DAYS * points_per_day)
            && has_level_before
            && (has_level_after || is_too_steep_for_a_step())
    }

    /// What is expected of a point in a streak that lasts.
    fn expected_at_new_level(&self, points: &[Point], index: usize, streak: &Range<usize>) -> f64 {
        let from_neighbours = self.expected(points, index, index..index + 1);
        let has_both_sides = index >= MIN_NEIGHBOURS && index + MIN_NEIGHBOURS < points.len();
        if has_both_sides {
            return from_neighbours;
        }
        // At an edge of the series, the streak's own level stands in for the side that is too short.
        series::median(&points[streak.clone()]).map_or(from_neighbours, |level| level.max(from_neighbours))
    }

    /// The highest of three medians: of the points before `left_out`, of those after it, and of the same weekday.
    ///
    /// So a step, such as a clock change, is no outlier, and neither is a Sunday that is like other Sundays.
    fn expected(&self, points: &[Point], index: usize, left_out: Range<usize>) -> f64 {
        let before = &points[..left_out.start];
        let after = &points[left_out.end..];
        let nearest = |count: usize| [&before[before.len().saturating_sub(count)..], &after[..after.len().min(count)]];
        let sides = nearest(NEIGHBOURS).into_iter().filter(|side| side.len() >= MIN_NEIGHBOURS);
        let of_weekday = self.rhythm.and_then(|rhythm| weekday_level(points[index].cycle, [before, after], rhythm));
        sides.filter_map(series::median).chain(of_weekday).reduce(f64::max).unwrap_or(points[index].value)
    }

    /// Keeps the candidates that lie further out than the series' noise and its tail explain.
    fn beyond_noise(&self, points: &[Point], candidates: &[Outlier]) -> Vec<Outlier> {
        let deviation = series::deviation(points);
        let beyond = |fence: f64| {
            Vec::from_iter(candidates.iter().copied().filter(|candidate| candidate.excess(points) > fence))
        };
        let fence =
            LazyCell::new(|| (MIN_DEVIATIONS * deviation).max(MIN_TAIL_LENGTHS * self.tail_length(points, deviation)));
        // A few extreme streaks look like a heavy tail themselves, and would raise the fence until it hid them.
        let mut with_extremes = beyond(MIN_DEVIATIONS * deviation);
        // The tail is costly to measure, so it is left until a candidate is not extreme.
        with_extremes.retain(|candidate| {
            candidate.excess(points) > EXTREME_DEVIATIONS * deviation || candidate.excess(points) > *fence
        });
        let are_rare = streaks(&with_extremes).count() <= points.len() / POINTS_PER_RARE_STREAK;
        if are_rare { with_extremes } else { beyond(*fence) }
    }

    /// How far the high excesses lie above the median one. A heavy tail shows here long before it does in `deviation`.
    fn tail_length(&self, points: &[Point], deviation: f64) -> f64 {
        let excess = |index: usize| points[index].value - self.expected(points, index, index..index + 1);
        let excesses = Vec::from_iter((0..points.len()).step_by(points.len().div_ceil(MAX_TAIL_POINTS)).map(excess));
        let quantile = |share: f64| series::quantile(excesses.iter().copied(), share).unwrap_or_default();
        // What is expected is the highest of three levels, so the median excess is below zero. That is no tail.
        quantile(TAIL_QUANTILE) - quantile(0.5).max(-deviation)
    }
}

/// The median of the points on both sides that are at the same time of the week as this cycle.
fn weekday_level(cycle: Cycle, [before, after]: [&[Point]; 2], rhythm: Rhythm) -> Option<f64> {
    let reach = WEEKS_AROUND as usize * 7 * rhythm.cycles_per_day();
    let weeks_away = |side: &[Point], weeks: i64| {
        let minute = cycle.minute() + weeks * MINUTES_PER_WEEK;
        if !(side.first()?.cycle.minute()..=side.last()?.cycle.minute()).contains(&minute) {
            return None;
        }
        let found = side.get(side.partition_point(|point| point.cycle.minute() < minute))?;
        (found.cycle.minute() == minute).then_some(found.value)
    };
    let before = &before[before.len().saturating_sub(reach)..];
    let after = &after[..after.len().min(reach)];
    let on_both_sides = (1..=WEEKS_AROUND).flat_map(|weeks| [weeks_away(before, -weeks), weeks_away(after, weeks)]);
    let values = SmallVec::<[f64; 8]>::from_iter(on_both_sides.flatten());
    if values.len() < MIN_SAME_WEEKDAYS { None } else { series::quantile(values, 0.5) }
}
