//! Above the timeline: how many tasks ran at once, and the clock.

use std::sync::Arc;

use super::axis::time_ticks;
use super::scene::{Align, Rect, Scene, Size, text_width};
use super::{Chart, Ink, Tip};
use crate::analysis::frame::Frame;
use crate::model::{Time, Window, Zone};
use crate::words;

/// The whole extent, with a box around the part that the rows show.
#[derive(Clone, PartialEq)]
pub struct Strip {
    pub frame: Arc<Frame>,
    pub window: Window,
    pub zone: Zone,
}

impl Strip {
    pub fn time_of(&self, column: usize) -> Time {
        self.frame.extent.time_at((column as f64 + 0.5) / self.frame.running.len() as f64)
    }
}

impl Chart for Strip {
    type Mark = usize;

    fn scene(&self, size: Size) -> Scene<usize> {
        let mut scene = Scene::new(size);
        let Frame { running, extent, .. } = &*self.frame;
        let x = |time| extent.share_of(time).clamp(0.0, 1.0) * size.width;
        let shown = Rect::between((x(self.window.from), x(self.window.to)), (0.0, size.height)).at_least(3.0, 0.0);
        let zoomed = self.window != *extent;
        if zoomed {
            scene.fill(shown, Ink::Band);
        }
        let (step, peak) = (size.width / running.len() as f64, f64::from(self.frame.peak().max(1)));
        for (column, &count) in running.iter().enumerate() {
            let whole = Rect::between((column as f64 * step, (column + 1) as f64 * step), (0.0, size.height));
            if count > 0 {
                let inside = (shown.left..=shown.right).contains(&whole.centre().0);
                let top = size.height - (size.height - 3.0) * f64::from(count) / peak;
                scene.fill(Rect { top, ..whole }, if inside { Ink::Open } else { Ink::Waited });
            }
            scene.mark(whole, column);
        }
        scene.fill(Rect::between((0.0, size.width), (size.height - 1.0, size.height)), Ink::Grid);
        if zoomed {
            scene.outline(shown, Ink::Ran);
        }
        scene
    }

    fn tip(&self, column: usize) -> Option<Tip> {
        let title = format!("Up to {} at once", words::count(*self.frame.running.get(column)?));
        Some(
            Tip::new(title, "Select to look here")
                .with("Around", format!("{} {}", words::moment(self.time_of(column), self.zone), self.zone)),
        )
    }
}

#[derive(Clone, PartialEq)]
pub struct TimeAxis {
    pub window: Window,
    pub zone: Zone,
}

impl Chart for TimeAxis {
    type Mark = ();

    fn scene(&self, size: Size) -> Scene<()> {
        let mut scene = Scene::new(size);
        for (time, label) in time_ticks(self.window, size.width, self.zone) {
            let (x, half) = (self.window.share_of(time) * size.width, text_width(&label) / 2.0);
            scene.fill(Rect::between((x, x), (size.height - 4.0, size.height)), Ink::Grid);
            if (half..=size.width - half).contains(&x) {
                scene.text(label, (x, size.height / 2.0 - 1.0), Align::Centre, Ink::Muted);
            }
        }
        scene
    }
}
