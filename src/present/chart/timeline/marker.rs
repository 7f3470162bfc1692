//! An upright line through all rows at one moment, such as a deadline, with its label on the clock.

use std::ops::Range;

use crate::analysis::time_scale::TimeScale;
use crate::model::Time;
use crate::present::chart::scene::{Align, text_width};
use crate::present::chart::{Ink, Rect, Scene, Tip};

// These lengths are in CSS pixels.
const LINE_WIDTH: f64 = 2.0;
/// The least room between its label and any other.
const LABEL_GAP: f64 = 4.0;

#[derive(Clone, Debug, PartialEq)]
pub struct Marker {
    pub time: Time,
    pub ink: Ink,
    /// It takes the place of the clock's labels that it would overlap, so it should be short.
    pub label: String,
    pub tip: Tip,
}

impl Marker {
    /// Draws the line from `top` to the bottom of the scene, and returns where. It is `None` if it is out of view.
    pub(in crate::present::chart) fn draw<Mark: Copy>(
        &self,
        scene: &mut Scene<Mark>,
        scale: &TimeScale,
        top: f64,
    ) -> Option<Rect> {
        let share = Some(scale.share_of(self.time)).filter(|share| (0.0..=1.0).contains(share))?;
        let x = share * scene.size.width;
        let line = Rect::between((x, x), (top, scene.size.height)).at_least(LINE_WIDTH, 0.0);
        scene.fill(line, self.ink);
        Some(line)
    }
}

/// The stretches of a clock that the markers' labels take up.
pub(in crate::present::chart) struct MarkerLabels(Vec<Range<f64>>);

impl MarkerLabels {
    /// Draws a tick from `tick_top` down, and a label at `y`, for each marker. An earlier marker's label wins.
    pub fn draw(scene: &mut Scene<()>, markers: &[Marker], scale: &TimeScale, tick_top: f64, y: f64) -> MarkerLabels {
        let mut labels = MarkerLabels(Vec::new());
        for marker in markers {
            let Some(tick) = marker.draw(scene, scale, tick_top) else { continue };
            let half = text_width(&marker.label) / 2.0;
            if let Some(x) = labels.place(tick.centre().0, half, scene.size.width) {
                scene.text(marker.label.clone(), (x, y), Align::Centre, marker.ink);
                labels.0.push(x - half - LABEL_GAP..x + half + LABEL_GAP);
            }
        }
        labels
    }

    /// The centre of a label. It is over its line or, where that place is taken, to one side of it.
    fn place(&self, line: f64, half: f64, width: f64) -> Option<f64> {
        let places = [line, line + half, line - half].map(|x| x.min(width - half).max(half));
        places.into_iter().find(|&x| self.leave_room(x, half))
    }

    /// Whether a label that reaches `half` to each side of `x` is clear of them all.
    pub fn leave_room(&self, x: f64, half: f64) -> bool {
        self.0.iter().all(|taken| x + half <= taken.start || taken.end <= x - half)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_label_steps_aside_from_another_but_never_leaves_its_line() {
        let labels = MarkerLabels(vec![100.0..160.0, 400.0..460.0]);
        let places = [250.0, 170.0, 90.0, 130.0].map(|line| labels.place(line, 35.0, 500.0));
        assert_eq!(places, [Some(250.0), Some(205.0), Some(55.0), None]);
    }
}
