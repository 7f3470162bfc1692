//! Two timelines on one clock.

use std::sync::Arc;

use super::axis::{round_step, shade_breaks};
use super::scene::{Align, Rect, Scene, Size, shortened_apart, text_width};
use super::{Chart, Ink, Key, Tip};
use crate::analysis::compare::{Change, Compared, Side};
use crate::analysis::time_scale::{Breaks, TimeScale};
use crate::model::{Span, Time, Unit, Window, Zone};
use crate::support::text::printable;
use crate::words::{self, text};

/// A task's name stands above its bars, where it has the chart's whole width.
const NAME_HEIGHT: f64 = 14.0;
const BARS_HEIGHT: f64 = 18.0;
const ROW_HEIGHT: f64 = NAME_HEIGHT + BARS_HEIGHT;
const OWN_BAR_HEIGHT: f64 = 8.0;
const AGAINST_BAR_HEIGHT: f64 = 14.0;
const MIN_BAR_WIDTH: f64 = 3.0;
const AXIS_HEIGHT: f64 = 22.0;
/// The room on each side of the plot, so that no bar is cut by the edge.
const SIDE_MARGIN: f64 = 4.0;
/// The room that a label needs, if it is just a time of day and if it is more.
const ROOM_FOR_CLOCK: f64 = 56.0;
const ROOM_FOR_SPAN: f64 = 84.0;

/// Where a bar begins and ends.
type Extent = (Span, Span);

/// A bar for each task's own side, inside an outline for what it is compared with.
#[derive(Clone, PartialEq)]
pub struct OverlayChart {
    pub compared: Arc<Compared>,
    pub zone: Zone,
}

impl OverlayChart {
    /// Each row's own bar, and the one that it is compared with.
    fn bars(&self) -> Vec<[Option<Extent>; 2]> {
        let has_starts = self.compared.has_starts();
        let extent = |Side { start, run_time, .. }| {
            let start = if has_starts { start? } else { Span::ZERO };
            Some((start, start + run_time.unwrap_or_default()))
        };
        self.compared.rows.iter().map(|change| [change.own, change.against].map(|side| side.and_then(extent))).collect()
    }

    fn names(&self, width: f64) -> Vec<String> {
        let name =
            |Change { task, .. }: &Change| printable(format!("{} {}", task.path, task.server).trim_end()).into_owned();
        shortened_apart(&Vec::from_iter(self.compared.rows.iter().map(name)), width)
    }
}

/// Offsets from a cycle along the plot, with their long idle times drawn short.
struct OffsetAxis {
    /// The offset at the left end. It stands for the scale's time zero, since a time cannot be negative.
    first: Span,
    scale: TimeScale,
    plot: Rect,
}

impl OffsetAxis {
    fn new(extents: &[Extent], plot: Rect) -> Option<OffsetAxis> {
        let first = extents.iter().map(|&(from, _)| from).min()?;
        let window = |&(from, to): &Extent| Window::new(Time::ZERO + (from - first), Time::ZERO + (to - first));
        let busy = Vec::from_iter(extents.iter().map(window));
        let whole = busy.iter().copied().fold(Window::new(Time::ZERO, Time::ZERO + Span::SECOND), Window::union);
        Some(OffsetAxis { first, scale: TimeScale::new(whole, Breaks::between(busy)), plot })
    }

    fn x(&self, offset: Span) -> f64 {
        self.plot.left + self.plot.width() * self.scale.share_of(Time::ZERO + (offset - self.first))
    }

    fn draw(&self, scene: &mut Scene<usize>, unit: Unit) {
        shade_breaks(scene, &self.scale, self.plot);
        let seconds = |time: Time| (time - Time::ZERO + self.first).secs_f64();
        let is_within_day = self.first >= Span::ZERO && seconds(self.scale.window.to) < Span::DAY.secs_f64();
        let room = if unit == Unit::Clock && is_within_day { ROOM_FOR_CLOCK } else { ROOM_FOR_SPAN };
        let length = self.scale.breaks.squeezed(self.scale.window).length().secs_f64();
        let step = round_step(unit, length * room / self.plot.width().max(room));
        let ticks_in =
            |part: Window| (seconds(part.from) / step).ceil() as i64..=(seconds(part.to) / step).floor() as i64;
        let mut free_from = f64::MIN;
        for tick in self.scale.unbroken_parts().into_iter().flat_map(ticks_in).map(|tick| tick as f64 * step) {
            let x = self.x(Span::from_secs_f64(tick));
            let label = unit.text(tick);
            let half_label = text_width(&label) / 2.0;
            // The ticks on the two sides of a break can lie too close for their labels.
            if x - half_label >= free_from {
                free_from = x.max(half_label) + half_label;
                scene.fill(Rect { left: x, right: x, ..self.plot }, Ink::Grid);
                scene.text(label, (x, AXIS_HEIGHT / 2.0), Align::Centre, Ink::Muted);
            }
        }
    }
}

impl Chart for OverlayChart {
    /// A row of [`Compared`].
    type Mark = usize;

    const OWN_HEIGHT: Option<fn(&Self) -> f64> =
        Some(|chart| AXIS_HEIGHT + chart.compared.rows.len() as f64 * ROW_HEIGHT);

    fn scene(&self, size: Size) -> Scene<usize> {
        let mut scene = Scene::new(size);
        let bars = self.bars();
        let plot = Rect::between((SIDE_MARGIN, size.width - SIDE_MARGIN), (AXIS_HEIGHT, size.height));
        let extents = Vec::from_iter(bars.iter().flatten().flatten().copied());
        let Some(axis) = OffsetAxis::new(&extents, plot) else { return scene };
        let has_clock = self.compared.has_starts() && !self.compared.has_only_instants();
        axis.draw(&mut scene, if has_clock { Unit::Clock } else { Unit::Seconds });

        for (row, ([own, against], name)) in bars.into_iter().zip(self.names(size.width)).enumerate() {
            let top = AXIS_HEIGHT + row as f64 * ROW_HEIGHT;
            let middle = top + NAME_HEIGHT + BARS_HEIGHT / 2.0;
            let bar = |(from, to): Extent, height: f64| {
                Rect::between((axis.x(from), axis.x(to)), (middle, middle)).at_least(MIN_BAR_WIDTH, height)
            };
            // The name begins where the bars do, or as near to that as it fits.
            let left = own.into_iter().chain(against).map(|(from, _)| axis.x(from)).reduce(f64::min);
            scene.text(name, (left.unwrap_or(0.0), top + NAME_HEIGHT / 2.0 + 1.0), Align::Left, Ink::Muted);
            if let Some(own) = own {
                scene.fill(bar(own, OWN_BAR_HEIGHT), Ink::Ran);
            }
            if let Some(against) = against {
                scene.outline(bar(against, AGAINST_BAR_HEIGHT), Ink::Text);
            }
            scene.mark(Rect::between((0.0, size.width), (top, top + ROW_HEIGHT)), row);
        }
        scene
    }

    fn keys(&self) -> Vec<Key> {
        vec![Key::Fill(Ink::Ran, text!(compare_key_own)), Key::Outline(Ink::Text, text!(compare_key_against))]
    }

    fn tip(&self, index: usize) -> Option<Tip> {
        let change = self.compared.rows.get(index)?;
        let (own, against) = change.own.zip(change.against)?;
        let starts = own.start.zip(against.start).map(|(own, against)| {
            if change.has_instants {
                text!(compare_tip_offsets, own = words::change(own), against = words::change(against))
            } else {
                text!(compare_tip_starts, own = words::clock(own), against = words::clock(against), zone = self.zone)
            }
        });
        let [own, against] = [own, against].map(|side| words::span_or_dash(side.run_time));
        let tip = Tip::new(printable(&change.task.path).into_owned(), text!(compare_tip_hint))
            .with(text!(compare_column_start), starts)
            .with(text!(compare_column_run_time), text!(compare_tip_run_times, own, against));
        Some(tip)
    }
}
