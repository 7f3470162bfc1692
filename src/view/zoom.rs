//! Moving about in time.

use crate::model::{Span, Time, Window};

const CLOSEST: Span = Span(50_000_000);

/// What is shown of a timeline. Each move gives the new zoom, which is `None` when all is in view.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Camera {
    pub extent: Window,
    pub window: Window,
}

impl Camera {
    pub fn new(extent: Window, zoom: Option<Window>) -> Camera {
        Camera { extent, window: extent.narrowed_to(zoom) }
    }

    pub fn zoom(self) -> Option<Window> {
        (self.window != self.extent).then_some(self.window)
    }

    /// Shows `factor` times as long, and keeps the time at `anchor` (0 to 1) where it is.
    pub fn zoomed(self, factor: f64, anchor: f64) -> Option<Window> {
        let length = self.window.length().scaled(factor).max(CLOSEST);
        self.placed(self.window.time_at(anchor) - length.scaled(anchor), length)
    }

    /// Moves later by a share of the window.
    pub fn panned(self, share: f64) -> Option<Window> {
        self.placed(self.window.time_at(share), self.window.length())
    }

    /// Where the window begins, past any margin that reaches into the day before.
    pub fn first_of_note(self) -> Time {
        self.window.from + self.window.length().scaled(0.015).max(Span::SECOND)
    }

    /// Whether rows that were asked for with another camera still fill this one, and are about as fine.
    pub fn is_served_by(self, asked: Camera) -> bool {
        let covered = asked.window.widened(asked.window.length().scaled(0.3));
        let scale = self.window.length().secs_f64() / asked.window.length().secs_f64();
        self.extent == asked.extent && covered.union(self.window) == covered && (0.75..1.3).contains(&scale)
    }

    pub fn centred_on(self, time: Time) -> Option<Window> {
        self.panned(self.window.share_of(time) - 0.5)
    }

    pub fn fitted_to(self, window: Window) -> Option<Window> {
        let window = window.widened(window.length().scaled(0.08).max(Span::SECOND));
        self.placed(window.from, window.length())
    }

    fn placed(self, from: Time, length: Span) -> Option<Window> {
        (length < self.extent.length()).then(|| {
            let from = from.min(self.extent.to - length).max(self.extent.from);
            // Whole milliseconds keep links short.
            let [from, to] = [from, from + length].map(|time| time - Span(time.nanos() % 1_000_000));
            Window::new(from, to)
        })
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
        let all = Camera::new(window(100, 200), None);
        assert_eq!(all.zoomed(0.5, 0.2), Some(window(110, 160)));
        let close = Camera::new(all.extent, Some(window(110, 160)));
        assert_eq!(close.panned(0.2), Some(window(120, 170)));
        assert_eq!(close.panned(5.0), Some(window(150, 200)));
        assert_eq!(close.zoomed(3.0, 0.5), None);
    }
}
