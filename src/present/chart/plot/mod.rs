//! One figure against another: a curve for each strategy, or a named point for each task.

mod subjects;

use std::sync::Arc;

use super::axis::{Upright, round_step};
use super::scene::{Align, Rect, Scene, Size, text_width};
use super::{Chart, Ink, Key, Tip};
use crate::model::Unit;
use crate::plan::Strategy;
use crate::words::text;

/// The height of a line of text, such as the one that names the axes.
const LINE_HEIGHT: f64 = 14.0;
/// The room to the right of the last point.
const RIGHT_MARGIN: f64 = 8.0;
/// The least room between two labels of the x axis.
const TICK_GAP: f64 = 36.0;
/// A narrower plot gets the ticks of one this wide.
const MIN_AXIS_WIDTH: f64 = 80.0;
/// The room between a label and what it points out.
const LABEL_GAP: f64 = 6.0;
/// The side of the square around a point that the pointer can hit.
const MARK_SIZE: f64 = 6.0;
/// The side of the frame around a point that has a callout.
const CALLOUT_SIZE: f64 = 11.0;

#[derive(Clone, Default, PartialEq)]
pub struct Plot {
    x_axis: Axis,
    y_axis: Axis,
    /// The line under the plot, which names both axes.
    axes_label: &'static str,
    /// A later series is drawn on top, and comes first in the legend.
    series: Arc<[Series]>,
    x_marker: Option<Marker>,
    /// The empty room above the highest value, as a share of that value.
    headroom: f64,
    callouts: Vec<Callout>,
    reference_line: Option<ReferenceLine>,
    /// What a click on a point does.
    hint: &'static str,
}

#[derive(Clone, Copy, Default, PartialEq)]
struct Axis {
    /// What a tooltip calls it.
    title: &'static str,
    unit: Unit,
}

#[derive(PartialEq)]
struct Series {
    /// Its name in the legend. With `None`, it is the plot's only series, and each of its points has a name.
    label: Option<&'static str>,
    /// The strategy whose colour and points it has.
    style: Strategy,
    /// Whether a line runs through its points.
    is_joined: bool,
    points: Vec<Point>,
}

#[derive(PartialEq)]
struct Point {
    x: f64,
    y: f64,
    name: String,
}

/// An upright line with a label.
#[derive(Clone, PartialEq)]
struct Marker {
    x: f64,
    label: String,
}

/// A frame and a label for one point of the first series.
#[derive(Clone, PartialEq)]
struct Callout {
    point: usize,
    label: String,
}

/// A straight line to hold the points against.
#[derive(Clone, Copy, PartialEq)]
struct ReferenceLine {
    intercept: f64,
    slope: f64,
    /// What the legend says of it.
    meaning: &'static str,
}

/// Turns values into pixels. Both axes begin at 0.
struct Scales {
    y_scale: Upright,
    max_x: f64,
}

impl Scales {
    fn x(&self, value: f64) -> f64 {
        let area = self.y_scale.plot;
        area.left + (area.width() - RIGHT_MARGIN) * value / self.max_x
    }

    fn position(&self, x: f64, y: f64) -> (f64, f64) {
        (self.x(x), self.y_scale.y(y))
    }
}

type PlotScene = Scene<(usize, usize)>;

impl Plot {
    /// The x value of the point at a mark.
    pub fn x_at(&self, (series, point): (usize, usize)) -> f64 {
        self.series[series].points[point].x
    }

    /// Begins a scene with the grid and the labels.
    fn draw_axes(&self, size: Size) -> (PlotScene, Scales) {
        let points = || self.series.iter().flat_map(|series| &series.points);
        let max_x = points().map(|point| point.x).fold(f64::MIN_POSITIVE, f64::max);
        let intercept = self.reference_line.map_or(0.0, |line| line.intercept);
        let max_y = points().map(|point| point.y).fold(intercept, f64::max) * (1.0 + self.headroom);

        // The y scale fills its scene, so that scene lacks the line for the axes' label until the scale is drawn.
        let mut scene = Scene::new(Size { height: size.height - LINE_HEIGHT, ..size });
        let scales = Scales { y_scale: Upright::draw(&mut scene, (0.0, max_y), self.y_axis.unit), max_x };
        scene.size = size;

        let area = scales.y_scale.plot;
        let unit = self.x_axis.unit;
        let tick_spacing = text_width(&unit.text(max_x)) + TICK_GAP;
        let step = round_step(unit, max_x * tick_spacing / area.width().max(MIN_AXIS_WIDTH));
        for tick in (0..=(max_x / step) as usize).map(|tick| tick as f64 * step) {
            scene.text(unit.text(tick), (scales.x(tick), area.bottom + 13.0), Align::Centre, Ink::Muted);
        }
        let (middle, _) = area.centre();
        scene.text(self.axes_label.to_owned(), (middle, size.height - LINE_HEIGHT / 2.0), Align::Centre, Ink::Muted);
        (scene, scales)
    }

    fn draw_callouts(&self, scene: &mut PlotScene, scales: &Scales) {
        let mut last_label_y = scales.y_scale.plot.bottom;
        for Callout { point, label } in &self.callouts {
            let point = &self.series[0].points[*point];
            let (x, y) = scales.position(point.x, point.y);
            // The line comes down from the left. So a label with no room on the right stands level with its point.
            let fits_right = x + LABEL_GAP + text_width(label) <= scales.y_scale.plot.right;
            let (label_x, wanted_y, align) = if fits_right {
                (x + LABEL_GAP, y - LINE_HEIGHT, Align::Left)
            } else {
                (x - CALLOUT_SIZE, y, Align::Right)
            };
            // A label that would overlap the one before stands a line above it.
            let overlaps = (wanted_y - last_label_y).abs() < LINE_HEIGHT;
            let label_y = if overlaps { last_label_y - (LINE_HEIGHT + 1.0) } else { wanted_y };
            scene.outline(square((x, y), CALLOUT_SIZE), Ink::Text);
            scene.text(label.clone(), (label_x, label_y.max(LABEL_GAP)), align, Ink::Text);
            last_label_y = label_y;
        }
    }
}

impl ReferenceLine {
    fn draw(self, scene: &mut PlotScene, scales: &Scales) {
        let ReferenceLine { intercept, slope, .. } = self;
        // A rising line ends where it reaches the top.
        let end = if slope > 0.0 { scales.max_x.min(scales.y_scale.high / slope) } else { scales.max_x };
        scene.stroke([scales.position(0.0, intercept), scales.position(end, intercept + end * slope)], Ink::Text);
    }
}

impl Marker {
    fn draw(&self, scene: &mut PlotScene, scales: &Scales) {
        let area = scales.y_scale.plot;
        let x = scales.x(self.x);
        scene.fill(Rect::between((x, x), (area.top, area.bottom)), Ink::Text);
        let is_on_right = self.x > scales.max_x / 2.0;
        let (label_x, align) = if is_on_right { (x - LABEL_GAP, Align::Right) } else { (x + LABEL_GAP, Align::Left) };
        scene.text(self.label.clone(), (label_x, area.top + 10.0), align, Ink::Text);
    }
}

impl Series {
    /// `index` is its place among the plot's series.
    fn draw(&self, scene: &mut PlotScene, scales: &Scales, index: usize) {
        let positions = || self.points.iter().map(|point| scales.position(point.x, point.y));
        if self.is_joined {
            scene.stroke(positions(), Ink::of_strategy(self.style));
        }
        for (point, position) in positions().enumerate() {
            scene.point(position, self.style);
            scene.mark(square(position, MARK_SIZE), (index, point));
        }
    }
}

fn square((x, y): (f64, f64), side: f64) -> Rect {
    Rect::between((x, x), (y, y)).at_least(side, side)
}

impl Chart for Plot {
    /// The index of a series, and that of one of its points.
    type Mark = (usize, usize);

    fn keys(&self) -> Vec<Key> {
        let labelled = self.series.iter().rev().filter_map(|series| Some(Key::Series(series.style, series.label?)));
        labelled.chain(self.reference_line.map(|line| Key::Line(line.meaning))).collect()
    }

    fn scene(&self, size: Size) -> PlotScene {
        let (mut scene, scales) = self.draw_axes(size);
        if let Some(line) = self.reference_line {
            line.draw(&mut scene, &scales);
        }
        if let Some(marker) = &self.x_marker {
            marker.draw(&mut scene, &scales);
        }
        for (index, series) in self.series.iter().enumerate() {
            series.draw(&mut scene, &scales, index);
        }
        self.draw_callouts(&mut scene, &scales);
        scene
    }

    /// A named point gives its two values. A point of a labelled series gives those of all series at its x.
    fn tip(&self, (series, index): (usize, usize)) -> Option<Tip> {
        let series = self.series.get(series)?;
        let point = series.points.get(index)?;
        let x = self.x_axis.unit.text(point.x);
        if series.label.is_none() {
            let y = self.y_axis.unit.text(point.y);
            return Some(Tip::new(point.name.clone(), self.hint).with(self.x_axis.title, x).with(self.y_axis.title, y));
        }
        let mut tip = Tip::new(text!(plot_tip_at, axis = self.x_axis.title, value = x), self.hint);
        for series in self.series.iter().rev() {
            if let (Some(label), Some(point)) = (series.label, series.points.get(index)) {
                tip = tip.with(label, self.y_axis.unit.text(point.y));
            }
        }
        Some(tip)
    }
}
