//! Scales, and ticks at values that a person would pick.

use chrono::NaiveTime;

use super::Ink;
use super::scene::{Align, Rect, Scene, Size, text_width};
use crate::model::{Span, Time, Unit, Window, Zone};
use crate::words;

/// The room under a plot, for its labels.
const FOOT: f64 = 22.0;
const HEAD: f64 = 10.0;

/// The smallest step of at least `least` that a person would count in.
pub fn round_step(unit: Unit, least: f64) -> f64 {
    let in_time = |least: f64| Span::round_step(Span::from_secs_f64(least)).secs_f64();
    let in_decimals = |least: f64| {
        let power = 10_f64.powi(least.log10().floor() as i32);
        [1.0, 2.0, 5.0].into_iter().map(|digit| digit * power).find(|&step| step >= least).unwrap_or(10.0 * power)
    };
    match unit {
        Unit::Seconds => in_time(least).max(least),
        Unit::Clock => in_time(least.max(60.0)),
        Unit::Count | Unit::Millis | Unit::Rate => in_decimals(least.max(1.0)),
        Unit::Amount | Unit::Share => in_decimals(least.max(1e-9)),
    }
}

/// A vertical scale, and the plot that is left beside its labels.
pub struct Upright {
    pub plot: Rect,
    low: f64,
    pub high: f64,
}

impl Upright {
    /// Draws the grid and the labels, from a round value at or below `low` to one at or above `high`.
    pub fn draw<Mark: Copy, Value: Into<f64>>(
        scene: &mut Scene<Mark>,
        (low, high): (Value, Value),
        unit: Unit,
    ) -> Upright {
        let (Size { width, height }, low, high): (_, f64, f64) = (scene.size, low.into(), high.into());
        let step = round_step(unit, (high - low) * 44.0 / (height - FOOT - HEAD).max(44.0));
        let first = (low / step).floor() as i64;
        let values = (first..=((high / step).ceil() as i64).max(first + 1)).map(|tick| tick as f64 * step);
        let ticks: Vec<(f64, String)> = values.map(|value| (value, unit.text(value))).collect();
        let left = ticks.iter().map(|(_, text)| text_width(text)).fold(0.0, f64::max) + 6.0;
        let scale = Upright {
            plot: Rect::between((left, width), (HEAD, height - FOOT)),
            low: ticks[0].0,
            high: ticks[ticks.len() - 1].0,
        };
        for (value, text) in ticks {
            let y = scale.y(value);
            scene.fill(Rect::between((left, width), (y, y)), Ink::Grid);
            scene.text(text, (left - 6.0, y), Align::Right, Ink::Muted);
        }
        scale
    }

    /// Values beyond the scale stay at its edge.
    pub fn y(&self, value: impl Into<f64>) -> f64 {
        let share = (value.into() - self.low) / (self.high - self.low);
        self.plot.bottom - share.clamp(0.0, 1.0) * self.plot.height()
    }

    /// The `index`th of `count` equal columns of the plot.
    pub fn column(&self, index: usize, count: usize) -> Rect {
        let x = |index: usize| self.plot.left + self.plot.width() * index as f64 / count as f64;
        Rect { left: x(index), right: x(index + 1), ..self.plot }
    }

    /// Labels under the plot, of which every so many are left out so that none overlap.
    pub fn label_foot<Mark: Copy>(&self, scene: &mut Scene<Mark>, labels: Vec<(f64, String)>) {
        let room = labels.iter().map(|(_, text)| text_width(text)).fold(0.0, f64::max) * 1.5 + 6.0;
        let every = (room * labels.len() as f64 / self.plot.width().max(1.0)).ceil().max(1.0) as usize;
        let mut labels = Vec::from_iter(labels.into_iter().step_by(every));
        labels.dedup_by(|later, kept| later.1 == kept.1);
        for (x, text) in labels {
            scene.text(text, (x, self.plot.bottom + 13.0), Align::Centre, Ink::Muted);
        }
    }
}

/// The clock along the bottom of a scene, from `left` to its right edge.
pub fn time_foot<Mark: Copy>(scene: &mut Scene<Mark>, window: Window, left: f64, zone: Zone) {
    let Size { width, height } = scene.size;
    for (time, label) in time_ticks(window, width - left, zone) {
        let x = left + window.share_of(time) * (width - left);
        if x + text_width(&label) / 2.0 <= width {
            scene.text(label, (x, height - 9.0), Align::Centre, Ink::Muted);
        }
    }
}

/// Round times on the zone's clock, with their labels.
pub fn time_ticks(window: Window, width: f64, zone: Zone) -> Vec<(Time, String)> {
    let step_for = |label_room: f64| Span::round_step(window.length().scaled(label_room / width.max(label_room)));
    let step = match step_for(56.0) {
        fine if fine < Span::SECOND => step_for(96.0),
        fine if fine < Span::MINUTE => step_for(72.0),
        coarse => coarse,
    };
    // Days are counted from a Monday, so that ticks stay put as the window moves.
    let first_day = zone.day_of(window.from);
    let origin = if step > Span::DAY { zone.day_of(Time::ZERO + Span::DAY.scaled(4.5)) } else { first_day };
    let clock = zone.clock(origin, window.from);
    let clocks = (clock.0.div_euclid(step.0)..).map(|n| Span(n.saturating_mul(step.0)));
    // Short steps run through a clock change, and long ones keep to the wall clock.
    let times = clocks.map_while(|at| {
        if step <= Span::HOUR {
            Some(window.from + (at - clock))
        } else {
            zone.time_at(origin, at).or(Some(Time::ZERO))
        }
    });
    let count = (window.length().0 / step.0) as usize + 3;
    let mut times: Vec<Time> = times.take(count).filter(|time| (window.from..=window.to).contains(time)).collect();
    times.dedup();
    let label = |time: Time| match zone.wall(time) {
        wall if step >= Span::DAY.scaled(28.0) && !first_day.is_relative() => wall.format("%b %Y").to_string(),
        wall if wall.time() == NaiveTime::MIN => words::short_date(wall.date()),
        wall if step < Span::SECOND => wall.format("%H:%M:%S%.3f").to_string(),
        wall if step < Span::MINUTE => wall.format("%H:%M:%S").to_string(),
        wall => wall.format("%H:%M").to_string(),
    };
    times.into_iter().map(|time| (time, label(time))).collect()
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
            ["23:00", "13 Oct", "01:00"]
        );
    }

    #[test]
    fn the_hour_that_autumn_repeats_is_shown_twice() {
        assert_eq!(
            labels("2026-10-24T22:30:00Z", "2026-10-25T02:30:00Z", 250.0, "Europe/Berlin"),
            ["01:00", "02:00", "02:00", "03:00"]
        );
    }
}
