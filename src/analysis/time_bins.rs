//! Bins of equal length, which begin at round times on a zone's clock.

use serde::{Deserialize, Serialize};

use crate::model::{Span, Time, Window, Zone};

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct TimeBins {
    start: Time,
    pub length: Span,
    pub count: usize,
}

impl TimeBins {
    /// A bin has the shortest round length of which about `most` cover the extent.
    pub(crate) fn covering(extent: Window, most: usize, zone: Zone) -> TimeBins {
        let length = Span::round_step(extent.length().scaled(1.0 / most as f64));
        let since_midnight = zone.clock(zone.day_of(extent.from), extent.from);
        let start = extent.from - Span(since_midnight.0.rem_euclid(length.0));
        let bins = TimeBins { start, length, count: 0 };
        TimeBins { count: (bins.position(extent.to).ceil() as usize).max(1), ..bins }
    }

    /// Counted in bins, so that 2.5 is the middle of the third.
    fn position(&self, time: Time) -> f64 {
        (time - self.start).0 as f64 / self.length.0 as f64
    }

    /// A time outside the bins counts for the nearest.
    pub(crate) fn index(&self, time: Time) -> usize {
        ((time - self.start).0 / self.length.0).clamp(0, self.count as i64 - 1) as usize
    }

    /// Each bin that the window touches, with the fraction of that bin which it fills.
    pub(crate) fn spread(&self, window: Window) -> impl Iterator<Item = (usize, f64)> + use<> {
        let from = self.position(window.from);
        let to = self.position(window.to);
        let touched = from as usize..(to.ceil() as usize).min(self.count);
        touched.map(move |bin| (bin, to.min(bin as f64 + 1.0) - from.max(bin as f64)))
    }

    pub fn window(&self) -> Window {
        Window::new(self.start, self.window_of(self.count - 1).to)
    }

    pub fn window_of(&self, bin: usize) -> Window {
        let from = self.start + self.length.scaled(bin as f64);
        Window::new(from, from + self.length)
    }
}
