//! A time axis that is broken where nothing happens for long, as between a suite's 00Z and 12Z work.

use serde::{Deserialize, Serialize};

use crate::model::{Span, Time, Window};
use crate::support::sorting::Sorting;

/// An idle time is a break if it is longer than this, and than the whole time divided by `MAX_BREAKS + 1`.
const MIN_BREAK: Span = Span::HOUR;
const MAX_BREAKS: usize = 5;
/// A break is drawn as long as this share of the time that is left.
const BREAK_SHARE: f64 = 0.04;

/// The idle times that an axis draws short.
///
/// A *squeezed* time is one on an axis from which those have been taken out, and so is proportional to pixels.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Breaks {
    /// They are in order of time, and the unused places come last.
    idle: [Option<Window>; MAX_BREAKS],
    /// How long each is once it is squeezed.
    squeezed_length: Span,
}

impl Breaks {
    /// The long idle times between these, which may overlap and be in any order.
    pub(crate) fn between(mut busy: Vec<Window>) -> Breaks {
        let Some(extent) = busy.iter().copied().reduce(Window::union) else { return Breaks::default() };
        let least = Span(extent.length().0 / (MAX_BREAKS as i64 + 1)).max(MIN_BREAK);
        busy.order_by_key(|window| window.from);
        let mut idle = Vec::new();
        let mut busy_until = extent.from;
        for window in busy {
            if window.from - busy_until > least {
                idle.push(Window::new(busy_until, window.from));
            }
            busy_until = busy_until.max(window.to);
        }
        let time_left = extent.length() - idle.iter().map(|idle| idle.length()).sum();
        let squeezed_length = time_left.scaled(BREAK_SHARE).max(Span::SECOND);
        // A margin keeps the bars on each side clear of the break.
        let narrowed = |idle: &Window| idle.widened(squeezed_length.scaled(-0.25));
        Breaks { idle: std::array::from_fn(|index| idle.get(index).map(narrowed)), squeezed_length }
    }

    pub fn iter(&self) -> impl Iterator<Item = Window> {
        self.idle.iter().map_while(|&idle| idle)
    }

    #[inline]
    pub fn squeezed(&self, window: Window) -> Window {
        Window::new(self.squeezed_time(window.from), self.squeezed_time(window.to))
    }

    pub fn unsqueezed(&self, squeezed: Window) -> Window {
        Window::new(self.unsqueezed_time(squeezed.from), self.unsqueezed_time(squeezed.to))
    }

    #[inline]
    fn squeezed_time(&self, time: Time) -> Time {
        let taken_out =
            |idle: Window| (idle.length() - self.squeezed_length).scaled(idle.share_of(time).clamp(0.0, 1.0));
        time - self.iter().map(taken_out).sum::<Span>()
    }

    fn unsqueezed_time(&self, squeezed: Time) -> Time {
        // Each break that is put back brings the time up to where the next one really lies.
        self.iter().fold(squeezed, |time, idle| {
            let share = Window::new(idle.from, idle.from + self.squeezed_length).share_of(time);
            time + (idle.length() - self.squeezed_length).scaled(share.clamp(0.0, 1.0))
        })
    }
}

/// Where each time lies along an axis.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct TimeScale {
    /// The time from one end of the axis to the other.
    pub window: Window,
    pub breaks: Breaks,
    squeezed: Window,
}

impl TimeScale {
    pub fn new(window: Window, breaks: Breaks) -> TimeScale {
        TimeScale { window, breaks, squeezed: breaks.squeezed(window) }
    }

    /// Where `time` lies: 0 at the start, and 1 at the end.
    pub fn share_of(&self, time: Time) -> f64 {
        self.squeezed.share_of(self.breaks.squeezed_time(time))
    }

    /// The parts of the window between its breaks. Within each, time runs evenly.
    pub fn unbroken_parts(&self) -> Vec<Window> {
        let mut parts = Vec::new();
        let mut from = self.window.from;
        for idle in self.breaks.iter().filter(|idle| idle.overlaps(self.window)) {
            parts.push(Window::new(from, idle.from.max(from)));
            from = idle.to.min(self.window.to);
        }
        parts.push(Window::new(from, self.window.to));
        parts.retain(|part| part.length() > Span::ZERO);
        // A zoom that lies wholly inside a break is even too.
        if parts.is_empty() { vec![self.window] } else { parts }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn hours(from: f64, to: f64) -> Window {
        Window::new(Time::ZERO + Span::HOUR.scaled(from), Time::ZERO + Span::HOUR.scaled(to))
    }

    #[test]
    fn long_idle_times_are_drawn_short_and_can_be_put_back() {
        let breaks = Breaks::between(vec![hours(12.0, 13.0), hours(1.0, 2.0), hours(6.0, 7.0), hours(6.2, 6.4)]);
        let scale = TimeScale::new(hours(1.0, 13.0), breaks);
        assert_eq!(scale.unbroken_parts().len(), 3);
        assert!(scale.share_of(hours(1.0, 2.0).to) > 0.29);
        for quarter in 0..60 {
            let window = hours(0.0, f64::from(quarter) / 4.0);
            assert!((breaks.unsqueezed(breaks.squeezed(window)).to - window.to).abs() < Span(1_000));
        }
    }

    #[test]
    fn work_that_is_spread_over_the_day_or_is_short_has_no_breaks() {
        let hourly = (0..24).map(f64::from).map(|hour| hours(hour, hour + 0.1));
        assert_eq!(Breaks::between(hourly.collect()).iter().count(), 0);
        assert_eq!(Breaks::between(vec![hours(0.0, 0.1), hours(0.9, 1.0)]).iter().count(), 0);
    }
}
