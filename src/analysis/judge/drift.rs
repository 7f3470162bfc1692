//! Finds steady growth in a series.
//!
//! A drift is a level stretch and then a rising line. It must fit clearly better than any single step would.

use super::series::{self, Point};
use crate::model::Span;

/// The line must rest on at least this many points, over at least this long.
const MIN_POINTS: usize = 12;
const MIN_LENGTH: Span = Span(5 * Span::DAY.0);
/// A longer series is thinned out to this many medians, since the fit takes time with the square of their number.
const MAX_POINTS: usize = 48;
/// The line's slope is at least this many of its standard errors.
const MIN_STANDARD_ERRORS: f64 = 6.0;
/// What the line leaves unexplained is at most this share of what the best step leaves.
const MAX_SHARE_OF_STEPS_MISFIT: f64 = 0.85;
/// So many places are tried as the line's beginning, evenly spread.
const BEGINNINGS: usize = 8;
/// The standard deviation of a normal distribution, in mean absolute deviations.
const DEVIATIONS_PER_MISFIT: f64 = 1.2533;
/// The worst point in this many has no say in a misfit, so that a few slow runs cannot hide a drift.
const POINTS_PER_IGNORED: usize = 12;

pub struct Drift {
    /// The place of the point at which it begins.
    pub first: usize,
    pub level_before: f64,
    /// The level at the last point.
    pub level_after: f64,
}

/// A point's time in days, and its value.
#[derive(Clone, Copy)]
struct Sample {
    day: f64,
    value: f64,
}

struct Line {
    first: usize,
    level: f64,
    rise_per_day: f64,
    misfit: f64,
}

/// The drift, if the series has grown to at least `min_ratio` times its level.
pub fn find(points: &[Point], min_ratio: f64) -> Option<Drift> {
    let stride = points.len().div_ceil(MAX_POINTS).max(1);
    let day = |point: &Point| (point.cycle.start() - points[0].cycle.start()).0 as f64 / Span::DAY.0 as f64;
    let sample = |chunk: &[Point]| Sample {
        day: day(&chunk[chunk.len() / 2]),
        value: series::median(chunk).unwrap_or_default(),
    };
    let last_beginning = points.len().div_ceil(stride).checked_sub(MIN_POINTS)?;
    if !has_grown(points, min_ratio) {
        return None;
    }
    let samples = Vec::from_iter(points.chunks(stride).map(sample));
    let beginnings = (0..=last_beginning).step_by(last_beginning.div_ceil(BEGINNINGS).max(1));
    let line =
        beginnings.filter_map(|first| Line::fit(&samples, first)).min_by(|a, b| a.misfit.total_cmp(&b.misfit))?;

    let days = day(points.last()?) - samples[line.first].day;
    let growth = line.rise_per_day * days;
    let standard_error = DEVIATIONS_PER_MISFIT * line.misfit * (12.0 / (samples.len() - line.first) as f64).sqrt();
    let is_drift = line.level > 0.0
        && growth >= (min_ratio - 1.0) * line.level
        && growth >= MIN_STANDARD_ERRORS * standard_error
        && Span::DAY.scaled(days) >= MIN_LENGTH
        && line.misfit <= MAX_SHARE_OF_STEPS_MISFIT * misfit_of_best_step(&samples);
    is_drift.then(|| Drift { first: line.first * stride, level_before: line.level, level_after: line.level + growth })
}

/// A quick test that nearly every series fails: whether its last points are well above its first half.
fn has_grown(points: &[Point], min_ratio: f64) -> bool {
    let early = series::median(&points[..points.len() / 2]).unwrap_or_default();
    let late = series::median(&points[points.len() - MIN_POINTS / 2..]).unwrap_or_default();
    late - early >= 0.4 * (min_ratio - 1.0) * early
}

impl Line {
    /// Theil and Sen's line through the samples from `first` on. Its slope is the median of those between all pairs.
    fn fit(samples: &[Sample], first: usize) -> Option<Line> {
        let rising = &samples[first..];
        let pairs = rising.iter().enumerate().flat_map(|(at, a)| rising[at + 1..].iter().map(move |b| (a, b)));
        let slopes = pairs.filter(|(a, b)| b.day > a.day).map(|(a, b)| (b.value - a.value) / (b.day - a.day));
        let rise_per_day = series::quantile(slopes, 0.5)?;
        let level_at = |sample: &Sample| sample.value - rise_per_day * (sample.day - rising[0].day).max(0.0);
        let level = series::quantile(samples.iter().map(level_at), 0.5)?;
        Some(Line { first, level, rise_per_day, misfit: misfit(samples.iter().map(|sample| level_at(sample) - level)) })
    }
}

fn misfit_of_best_step(samples: &[Sample]) -> f64 {
    let from_median = |side: &'_ [Sample]| {
        let median = series::quantile(side.iter().map(|sample| sample.value), 0.5).unwrap_or_default();
        Vec::from_iter(side.iter().map(|sample| sample.value - median))
    };
    let misfit_at = |split| misfit(from_median(&samples[..split]).into_iter().chain(from_median(&samples[split..])));
    (1..samples.len()).map(misfit_at).fold(f64::INFINITY, f64::min)
}

/// The mean size of the residuals, without the largest.
fn misfit(residuals: impl Iterator<Item = f64>) -> f64 {
    let mut sizes = Vec::from_iter(residuals.map(f64::abs));
    let kept = sizes.len() - sizes.len() / POINTS_PER_IGNORED;
    series::nth_smallest(&mut sizes, kept - 1);
    sizes[..kept].iter().sum::<f64>() / kept as f64
}
