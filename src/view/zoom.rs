//! Zooming and panning along a timeline.

use std::ops::Range;

use crate::analysis::time_scale::{Breaks, TimeScale};
use crate::model::{Span, Time, Window};

const NANOS_PER_MILLI: i64 = 1_000_000;
/// The shortest window that zooming in can reach.
const MIN_LENGTH: Span = Span(50 * NANOS_PER_MILLI);
/// The part of a window's start that may be mere margin, as a fraction of its length.
const LEADING_MARGIN: f64 = 0.015;
/// The room that is left on each side of what is fitted into view, as a fraction of its length.
const FIT_MARGIN: f64 = 0.08;
/// Rows can be shown this far beyond each side of the window that they were asked for, as a fraction of its length.
const REUSABLE_PAN: f64 = 0.3;
/// Rows can be shown in a window that is longer or shorter than their own by a factor in this range.
const REUSABLE_SCALE: Range<f64> = 0.75..1.3;

/// The part of a timeline that is in view. Each move returns the new zoom, which is `None` when all is in view.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Camera {
    /// The whole timeline.
    pub extent: Window,
    pub window: Window,
    /// Moves are measured as they are drawn, with these squeezed.
    breaks: Breaks,
}

impl Camera {
    pub fn new(extent: Window, breaks: Breaks, zoom: Option<Window>) -> Camera {
        Camera { extent, window: extent.narrowed_to(zoom), breaks }
    }

    pub fn zoom(self) -> Option<Window> {
        (self.window != self.extent).then_some(self.window)
    }

    pub fn scale(self) -> TimeScale {
        TimeScale::new(self.window, self.breaks)
    }

    fn squeezed(self) -> Window {
        self.breaks.squeezed(self.window)
    }

    /// Shows `factor` times as much time. The time at `anchor`, from 0 at the left to 1 at the right, stays in place.
    pub fn zoomed(self, factor: f64, anchor: f64) -> Option<Window> {
        let length = self.squeezed().length().scaled(factor).max(MIN_LENGTH);
        self.moved_to(self.squeezed().time_at(anchor) - length.scaled(anchor), length)
    }

    /// Moves to a later time by a fraction of the window, or to an earlier one if that is negative.
    pub fn panned(self, fraction: f64) -> Option<Window> {
        self.moved_to(self.squeezed().time_at(fraction), self.squeezed().length())
    }

    /// A time just after the window's start, to name its day by. The start itself may be margin in the day before.
    pub fn first_of_note(self) -> Time {
        self.window.from + self.squeezed().length().scaled(LEADING_MARGIN).max(Span::SECOND)
    }

    /// Whether the rows that were fetched for the `asked` camera still fill this one, at about the same resolution.
    pub fn is_served_by(self, asked: Camera) -> bool {
        let (own, fetched) = (self.squeezed(), asked.squeezed());
        let covered = fetched.widened(fetched.length().scaled(REUSABLE_PAN));
        let scale = own.length().secs_f64() / fetched.length().secs_f64();
        self.extent == asked.extent && covered.union(own) == covered && REUSABLE_SCALE.contains(&scale)
    }

    pub fn centred_on(self, time: Time) -> Option<Window> {
        self.panned(self.scale().share_of(time) - 0.5)
    }

    pub fn fitted_to(self, window: Window) -> Option<Window> {
        let window = self.breaks.squeezed(window);
        let window = window.widened(window.length().scaled(FIT_MARGIN).max(Span::SECOND));
        self.moved_to(window.from, window.length())
    }

    /// A window of this length that starts as near to `from` as the extent allows. Both are in squeezed time.
    fn moved_to(self, from: Time, length: Span) -> Option<Window> {
        let extent = self.breaks.squeezed(self.extent);
        if length >= extent.length() {
            return None;
        }
        let from = from.min(extent.to - length).max(extent.from);
        let window = self.breaks.unsqueezed(Window::new(from, from + length));
        // Whole milliseconds keep links short.
        let in_whole_millis = |time: Time| time - Span(time.nanos() % NANOS_PER_MILLI);
        Some(Window::new(in_whole_millis(window.from), in_whole_millis(window.to)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn window(from: i64, to: i64) -> Window {
        Window::new(Time::ZERO + Span::seconds(from), Time::ZERO + Span::seconds(to))
    }

    #[test]
    fn zooming_keeps_the_anchor_and_panning_stops_at_the_edge() {
        let all = Camera::new(window(100, 200), Breaks::default(), None);
        assert_eq!(all.zoomed(0.5, 0.2), Some(window(110, 160)));
        let close = Camera::new(all.extent, Breaks::default(), Some(window(110, 160)));
        assert_eq!(close.panned(0.2), Some(window(120, 170)));
        assert_eq!(close.panned(5.0), Some(window(150, 200)));
        assert_eq!(close.zoomed(3.0, 0.5), None);
    }
}
