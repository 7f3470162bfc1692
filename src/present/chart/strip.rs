//! What stands above the timeline's rows: how many attempts ran at once, and the clock.

use std::sync::Arc;

use super::axis::{scale_ticks, shade_breaks};
use super::scene::{Align, Rect, Scene, Size, text_width};
use super::timeline::moment_in_zone;
use super::timeline::{Marker, MarkerLabels};
use super::{Chart, Ink, Tip};
use crate::analysis::frame::Frame;
use crate::analysis::time_scale::TimeScale;
use crate::model::{Time, Window, Zone};
use crate::words::text;

/// The room above the strip's tallest column.
const HEADROOM: f64 = 3.0;
const MIN_ZOOM_BOX_WIDTH: f64 = 3.0;
const TICK_LENGTH: f64 = 4.0;
/// In an export, the room above the strip for the line that gives its peak.
const PEAK_LABEL_HEIGHT: f64 = 24.0;
const EXPORTED_STRIP_HEIGHT: f64 = 120.0;

/// How many attempts ran at once over the frame's whole extent, with a box around the time that the rows show.
#[derive(Clone, PartialEq)]
pub struct Strip {
    pub frame: Arc<Frame>,
    /// The time that the rows show.
    pub window: Window,
    pub zone: Zone,
}

impl Strip {
    /// The time at the middle of a column.
    pub fn time_of(&self, column: usize) -> Time {
        self.frame.extent.time_at((column as f64 + 0.5) / self.frame.running.len() as f64)
    }
}

impl Chart for Strip {
    /// An index in [`Frame::running`].
    type Mark = usize;

    fn scene(&self, size: Size) -> Scene<usize> {
        let Frame { running, extent, breaks, .. } = &*self.frame;
        let mut scene = Scene::new(size);
        let full_height = (0.0, size.height);
        let scale = TimeScale::new(*extent, *breaks);
        let x = |time| scale.share_of(time).clamp(0.0, 1.0) * size.width;
        let zoom_box =
            Rect::between((x(self.window.from), x(self.window.to)), full_height).at_least(MIN_ZOOM_BOX_WIDTH, 0.0);
        let is_zoomed = self.window != *extent;
        if is_zoomed {
            scene.fill(zoom_box, Ink::Band);
        }

        shade_breaks(&mut scene, &scale, Rect::between((0.0, size.width), full_height));
        let edge = |index: usize| x(extent.time_at(index as f64 / running.len() as f64));
        let peak = f64::from(self.frame.peak().max(1));
        for (index, &count) in running.iter().enumerate() {
            let column = Rect::between((edge(index), edge(index + 1)), full_height);
            if count > 0 {
                let (centre, _) = column.centre();
                let is_in_zoom = (zoom_box.left..=zoom_box.right).contains(&centre);
                let top = size.height - (size.height - HEADROOM) * f64::from(count) / peak;
                scene.fill(Rect { top, ..column }, if is_in_zoom { Ink::Open } else { Ink::Waited });
            }
            scene.mark(column, index);
        }

        scene.fill(Rect::between((0.0, size.width), (size.height - 1.0, size.height)), Ink::Grid);
        if is_zoomed {
            scene.outline(zoom_box, Ink::Ran);
        }
        scene
    }

    fn tip(&self, column: usize) -> Option<Tip> {
        let title = text!(timeline_strip_peak, count = self.frame.running.get(column)?);
        let around = moment_in_zone(self.time_of(column), self.zone);
        Some(Tip::new(title, text!(timeline_tip_hint_look)).with(text!(timeline_tip_around), around))
    }
}

/// The ticks and labels of a clock.
#[derive(Clone, PartialEq)]
pub struct TimeAxis {
    pub scale: TimeScale,
    pub zone: Zone,
    pub markers: Vec<Marker>,
}

impl TimeAxis {
    /// Its height in an export. On the page, the style sheet sets it.
    pub(super) const HEIGHT: f64 = 24.0;
}

impl Chart for TimeAxis {
    type Mark = ();

    fn scene(&self, size: Size) -> Scene<()> {
        let mut scene = Scene::new(size);
        shade_breaks(
            &mut scene,
            &self.scale,
            Rect::between((0.0, size.width), (size.height - TICK_LENGTH, size.height)),
        );
        let label_y = size.height / 2.0 - 1.0;
        let taken = MarkerLabels::draw(&mut scene, &self.markers, &self.scale, size.height - TICK_LENGTH, label_y);
        for (time, label) in scale_ticks(&self.scale, size.width, self.zone) {
            let x = self.scale.share_of(time) * size.width;
            scene.fill(Rect::between((x, x), (size.height - TICK_LENGTH, size.height)), Ink::Grid);
            let half_label = text_width(&label) / 2.0;
            if (half_label..=size.width - half_label).contains(&x) && taken.leave_room(x, half_label) {
                scene.text(label, (x, label_y), Align::Centre, Ink::Muted);
            }
        }
        scene
    }
}

/// The strip as one picture, with its peak above it and a clock for the whole extent under it.
#[derive(Clone, PartialEq)]
pub struct LabelledStrip {
    pub frame: Arc<Frame>,
    pub zone: Zone,
}

impl Chart for LabelledStrip {
    type Mark = ();

    const OWN_HEIGHT: Option<fn(&Self) -> f64> = Some(|_| PEAK_LABEL_HEIGHT + EXPORTED_STRIP_HEIGHT + TimeAxis::HEIGHT);

    fn scene(&self, size: Size) -> Scene<()> {
        let mut scene = Scene::new(size);
        let peak_label = text!(timeline_strip_peak, count = self.frame.peak());
        scene.text(peak_label, (0.0, PEAK_LABEL_HEIGHT / 2.0), Align::Left, Ink::Muted);
        let peak_y = PEAK_LABEL_HEIGHT + HEADROOM;
        scene.fill(Rect::between((0.0, size.width), (peak_y - 1.0, peak_y)), Ink::Grid);

        let window = self.frame.extent;
        let strip = Strip { frame: self.frame.clone(), window, zone: self.zone };
        scene.place(strip.scene(Size { height: EXPORTED_STRIP_HEIGHT, ..size }), 0.0, PEAK_LABEL_HEIGHT);
        let axis = TimeAxis { scale: TimeScale::new(window, self.frame.breaks), zone: self.zone, markers: Vec::new() };
        let axis_top = PEAK_LABEL_HEIGHT + EXPORTED_STRIP_HEIGHT;
        scene.place(axis.scene(Size { height: TimeAxis::HEIGHT, ..size }), 0.0, axis_top);
        scene
    }
}
