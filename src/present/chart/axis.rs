//! Scales, and ticks at values that a person would pick.

use chrono::{Datelike, NaiveDate, NaiveTime};

use super::Ink;
use super::scene::{Align, Rect, Scene, Size, text_width};
use crate::analysis::time_scale::{Breaks, TimeScale};
use crate::model::{Span, Time, Unit, Window, Zone};
use crate::words::{self, text};

// These lengths are in CSS pixels.

/// The room under a plot, for its labels.
const BOTTOM_MARGIN: f64 = 22.0;
const TOP_MARGIN: f64 = 10.0;
/// The distance from the bottom of a plot to the middle of the labels under it.
const BOTTOM_LABEL_OFFSET: f64 = 13.0;
/// The gap between a label and the plot, or the next label.
const LABEL_GAP: f64 = 6.0;
/// A percent sign is this much wider than the usual character.
const PERCENT_SIGN_EXCESS: f64 = 4.0;
/// The least distance between two lines of the grid.
const MIN_GRID_SPACING: f64 = 44.0;
/// The room that a label of a time axis needs, by its finest unit.
const ROOM_FOR_MINUTES: f64 = 56.0;
const ROOM_FOR_SECONDS: f64 = 72.0;
const ROOM_FOR_MILLIS: f64 = 96.0;
const MIN_ROOM_AT_BREAK: f64 = 44.0;

/// A label under a plot is given this many times the width of the widest.
const LABEL_SPREAD: f64 = 1.5;
/// Ticks that are at least this many days apart are labelled with their month and year.
const DAYS_IN_SHORTEST_MONTH: f64 = 28.0;
/// Noon of Monday, 5 January 1970, in days since the epoch.
const FIRST_MONDAY_NOON: f64 = 4.5;

/// The smallest step of at least `least` that a person would count in.
pub fn round_step(unit: Unit, least: f64) -> f64 {
    match unit {
        Unit::Seconds => round_seconds(least).max(least),
        Unit::CoreSeconds => Span::HOUR.secs_f64() * round_decimal(least.max(1.0) / Span::HOUR.secs_f64()),
        Unit::Clock | Unit::Offset => round_seconds(least.max(Span::MINUTE.secs_f64())),
        Unit::Count | Unit::Millis | Unit::Rate => round_decimal(least.max(1.0)),
        Unit::Memory => least.max(1.0).log2().ceil().exp2(),
        Unit::Hours => round_decimal(least.max(0.01)),
        Unit::Amount | Unit::Share => round_decimal(least.max(1e-9)),
    }
}

fn round_seconds(least: f64) -> f64 {
    Span::round_step(Span::from_secs_f64(least)).secs_f64()
}

/// Rounds up to 1, 2 or 5 times a power of ten.
fn round_decimal(least: f64) -> f64 {
    let power = 10_f64.powi(least.log10().floor() as i32);
    [1.0, 2.0, 5.0].into_iter().map(|digit| digit * power).find(|&step| step >= least).unwrap_or(10.0 * power)
}

fn widest_label(labels: &[(f64, String)]) -> f64 {
    labels.iter().map(|(_, text)| text_width(text)).fold(0.0, f64::max)
}

/// A vertical axis, and the plot that is left beside its labels.
pub struct Upright {
    pub plot: Rect,
    /// The value at the bottom of the plot.
    low: f64,
    /// The value at the top of the plot.
    pub high: f64,
}

impl Upright {
    /// Draws the grid and the labels, from a round value at or below `low` to one at or above `high`.
    pub fn draw<Mark: Copy, Value: Into<f64>>(
        scene: &mut Scene<Mark>,
        (low, high): (Value, Value),
        unit: Unit,
    ) -> Upright {
        let Size { width, height } = scene.size;
        let ticks = value_ticks(low.into(), high.into(), height - BOTTOM_MARGIN - TOP_MARGIN, unit);
        let percent_sign = if unit == Unit::Share { PERCENT_SIGN_EXCESS } else { 0.0 };
        let left = widest_label(&ticks) + percent_sign + LABEL_GAP;
        let (low, _) = ticks[0];
        let (high, _) = ticks[ticks.len() - 1];
        let axis = Upright { plot: Rect::between((left, width), (TOP_MARGIN, height - BOTTOM_MARGIN)), low, high };
        for (value, label) in ticks {
            let y = axis.y(value);
            scene.fill(Rect::between((left, width), (y, y)), Ink::Grid);
            scene.text(label, (left - LABEL_GAP, y), Align::Right, Ink::Muted);
        }
        axis
    }

    /// Where a value lies. One beyond the axis stays at its edge.
    pub fn y(&self, value: impl Into<f64>) -> f64 {
        let fraction = (value.into() - self.low) / (self.high - self.low);
        self.plot.bottom - fraction.clamp(0.0, 1.0) * self.plot.height()
    }

    /// Divides the plot into `count` equal columns, and returns the one at `index`.
    pub fn column(&self, index: usize, count: usize) -> Rect {
        let x = |index: usize| self.plot.left + self.plot.width() * index as f64 / count as f64;
        Rect { left: x(index), right: x(index + 1), ..self.plot }
    }

    /// Draws labels under the plot, each at its x. If they would overlap, only every second, third and so on is drawn.
    pub fn label_foot<Mark: Copy>(&self, scene: &mut Scene<Mark>, labels: Vec<(f64, String)>) {
        let room = widest_label(&labels) * LABEL_SPREAD + LABEL_GAP;
        let stride = (room * labels.len() as f64 / self.plot.width().max(1.0)).ceil().max(1.0) as usize;
        let mut labels = Vec::from_iter(labels.into_iter().step_by(stride));
        labels.dedup_by(|(_, later), (_, earlier)| later == earlier);
        for (x, label) in labels {
            scene.text(label, (x, self.plot.bottom + BOTTOM_LABEL_OFFSET), Align::Centre, Ink::Muted);
        }
    }
}

/// At least two round values that enclose `low` and `high`, with their labels.
fn value_ticks(low: f64, high: f64, plot_height: f64, unit: Unit) -> Vec<(f64, String)> {
    let step = round_step(unit, (high - low) * MIN_GRID_SPACING / plot_height.max(MIN_GRID_SPACING));
    let first = (low / step).floor() as i64;
    let last = ((high / step).ceil() as i64).max(first + 1);
    (first..=last).map(|tick| tick as f64 * step).map(|value| (value, unit.text(value))).collect()
}

/// Draws a time axis along the bottom of a scene, from `left` to the right edge.
pub fn time_foot<Mark: Copy>(scene: &mut Scene<Mark>, window: Window, left: f64, zone: Zone) {
    let Size { width, height } = scene.size;
    let y = height - (BOTTOM_MARGIN - BOTTOM_LABEL_OFFSET);
    let mut free_from = f64::MIN;
    for (time, label) in time_ticks(window, width - left, zone) {
        let x = left + window.share_of(time) * (width - left);
        let half_label = text_width(&label) / 2.0;
        if x - half_label >= free_from && x + half_label <= width {
            // A label that would stick out at the left is moved, and may then take the next one's room.
            if x < half_label {
                free_from = 2.0 * half_label;
            }
            scene.text(label, (x, y), Align::Centre, Ink::Muted);
        }
    }
}

/// The times in a window that are round on the zone's clock, with their labels. `width` is that of the axis.
pub fn time_ticks(window: Window, width: f64, zone: Zone) -> Vec<(Time, String)> {
    scale_ticks(&TimeScale::new(window, Breaks::default()), width, zone)
}

/// Like [`time_ticks`], for an axis that may have breaks. The first date, and the first of each new year, has its year.
pub fn scale_ticks(scale: &TimeScale, width: f64, zone: Zone) -> Vec<(Time, String)> {
    let window = scale.window;
    let parts = scale.unbroken_parts();
    let is_even = parts == [window];
    let step = time_step(if is_even { window } else { scale.breaks.squeezed(window) }, width);
    // A plan or a simulation has no calendar, and so no months.
    let by_month = step >= Span::DAY.scaled(DAYS_IN_SHORTEST_MONTH) && !zone.day_of(window.from).is_relative();
    let mut last_year = None;
    let mut label = |time: Time| {
        let wall = zone.wall(time);
        if by_month {
            text!(axis_month, month = text!(date_month, month = wall.month()), year = wall.format("%Y").to_string())
        } else if wall.time() == NaiveTime::MIN {
            let is_new_year = last_year.replace(wall.year()) != Some(wall.year());
            if is_new_year { words::full_date(wall.date()) } else { words::short_date(wall.date()) }
        } else {
            wall.format(clock_format(step)).to_string()
        }
    };
    let mut times = Vec::from_iter(parts.into_iter().flat_map(|part| round_times(part, step, zone)));
    if !is_even {
        // The ticks on the two sides of a break can lie too close for their labels.
        times
            .dedup_by(|later, earlier| (scale.share_of(*later) - scale.share_of(*earlier)) * width < MIN_ROOM_AT_BREAK);
    }
    if by_month {
        // Two ticks that are four weeks apart can fall in one month.
        times.dedup_by_key(|time| zone.wall(*time).date().with_day(1));
    }
    times.into_iter().map(|time| (time, label(time))).collect()
}

/// Shades each break of an axis that spans `plot`.
pub fn shade_breaks<Mark: Copy>(scene: &mut Scene<Mark>, scale: &TimeScale, plot: Rect) {
    let x = |time| plot.left + scale.share_of(time).clamp(0.0, 1.0) * plot.width();
    for idle in scale.breaks.iter().filter(|idle| idle.overlaps(scale.window)) {
        scene.fill(Rect { left: x(idle.from), right: x(idle.to), ..plot }, Ink::Grid);
    }
}

/// The shortest round step that leaves room for the labels. Shorter steps have longer labels.
fn time_step(window: Window, width: f64) -> Span {
    let step_for = |label_room: f64| Span::round_step(window.length().scaled(label_room / width.max(label_room)));
    match step_for(ROOM_FOR_MINUTES.max(room_for_dates())) {
        step if step < Span::SECOND => step_for(ROOM_FOR_MILLIS),
        step if step < Span::MINUTE => step_for(ROOM_FOR_SECONDS),
        step => step,
    }
}

/// The least distance between a date with its year and the date beside it, which depends on the language.
fn room_for_dates() -> f64 {
    let widest = NaiveDate::from_ymd_opt(2000, 12, 30).unwrap_or_default();
    text_width(&words::full_date(widest)).midpoint(text_width(&words::short_date(widest))).floor()
}

fn clock_format(step: Span) -> &'static str {
    if step < Span::SECOND {
        "%H:%M:%S%.3f"
    } else if step < Span::MINUTE {
        "%H:%M:%S"
    } else {
        "%H:%M"
    }
}

/// The times in a window at which the zone's clock shows a multiple of `step`.
fn round_times(window: Window, step: Span, zone: Zone) -> Vec<Time> {
    // Steps of several days count from a fixed Monday, so that the ticks stay put as the window moves.
    let origin = if step > Span::DAY { Time::ZERO + Span::DAY.scaled(FIRST_MONDAY_NOON) } else { window.from };
    let origin = zone.day_of(origin);
    let clock_at_start = zone.clock(origin, window.from);
    let time_at = |clock: Span| {
        // Short steps run evenly through a change of the clocks, and long ones keep to the wall clock.
        if step <= Span::HOUR {
            window.from + (clock - clock_at_start)
        } else {
            zone.time_at(origin, clock).unwrap_or(Time::ZERO)
        }
    };
    // The spare ones cover both ends of the window, and a change of the clocks.
    let candidates = (window.length().0 / step.0) as usize + 3;
    let multiples = (clock_at_start.0.div_euclid(step.0)..).take(candidates);
    let times = multiples.map(|multiple| time_at(Span(multiple.saturating_mul(step.0))));
    let mut times = Vec::from_iter(times.filter(|time| (window.from..=window.to).contains(time)));
    times.dedup();
    times
}

#[cfg(test)]
mod tests {
    use super::*;

    fn labels(from: &str, to: &str, width: f64, zone: &str) -> Vec<String> {
        let window = Window::new(Time::from_rfc3339(from).unwrap(), Time::from_rfc3339(to).unwrap());
        time_ticks(window, width, zone.parse().unwrap()).into_iter().map(|(_, label)| label).collect()
    }

    #[test]
    fn ticks_are_round_on_the_zones_own_clock() {
        assert_eq!(
            labels("2026-10-12T16:40:00Z", "2026-10-12T19:40:00Z", 200.0, "Asia/Kolkata"),
            ["23:00", "13 Oct 2026", "01:00"]
        );
    }

    #[test]
    fn the_first_date_and_the_first_of_a_new_year_give_their_year() {
        assert_eq!(
            labels("2025-12-29T12:00:00Z", "2026-01-02T12:00:00Z", 240.0, "UTC"),
            ["30 Dec 2025", "31 Dec", "1 Jan 2026", "2 Jan"]
        );
    }

    #[test]
    fn ticks_that_are_months_apart_name_their_month_and_year() {
        let labels = labels("2020-01-01T00:00:00Z", "2026-01-01T00:00:00Z", 400.0, "UTC");
        let is_month_and_year =
            |label: &String| chrono::NaiveDate::parse_from_str(&format!("1 {label}"), "%d %b %Y").is_ok();
        assert!(labels.len() > 1 && labels.iter().all(is_month_and_year), "{labels:?}");
    }

    #[test]
    fn a_month_is_named_once() {
        // The ticks are four weeks apart, and both 3 and 31 August are among them.
        let labels = labels("2026-03-16T00:00:00Z", "2026-10-12T00:00:00Z", 560.0, "UTC");
        assert_eq!(labels.iter().filter(|label| *label == "Aug 2026").count(), 1, "{labels:?}");
    }

    #[test]
    fn the_hour_that_autumn_repeats_is_shown_twice() {
        assert_eq!(
            labels("2026-10-24T22:30:00Z", "2026-10-25T02:30:00Z", 250.0, "Europe/Berlin"),
            ["01:00", "02:00", "02:00", "03:00"]
        );
    }
}
