//! Two timelines on one clock.

use std::sync::Arc;

use super::axis::round_step;
use super::scene::{Align, Rect, Scene, Size, shortened, text_width};
use super::{Chart, Ink, Key, Tip};
use crate::analysis::compare::{Change, Compared, Side};
use crate::model::{Span, Unit, Zone};
use crate::support::sorting::Sorting;
use crate::support::text::printable;
use crate::words::{self, text};

const ROW_HEIGHT: f64 = 20.0;
const AXIS_HEIGHT: f64 = 22.0;
/// The most of the chart's width that the tasks' names may take.
const MAX_NAMES_SHARE: f64 = 0.36;
const NAMES_GAP: f64 = 8.0;

/// Where a bar begins and ends, in seconds.
type Extent = (f64, f64);

/// A bar for each task's own side, inside an outline for what it is compared with.
#[derive(Clone, PartialEq)]
pub struct OverlayChart {
    pub compared: Arc<Compared>,
    pub zone: Zone,
}

/// One task's two bars.
struct Bars {
    /// The task's place among the rows of [`Compared`].
    index: usize,
    own: Option<Extent>,
    against: Option<Extent>,
}

impl OverlayChart {
    /// In the order in which the other side started.
    fn bars(&self) -> Vec<Bars> {
        let has_clock = self.compared.has_times_of_day();
        let extent = |Side { start, run_time }| {
            let start = if has_clock { start? } else { Span::ZERO };
            Some((start.secs_f64(), (start + run_time.unwrap_or_default()).secs_f64()))
        };
        let bars = |(index, change): (usize, &Change)| Bars {
            index,
            own: change.own.and_then(extent),
            against: change.against.and_then(extent),
        };
        let mut all = Vec::from_iter(self.compared.rows.iter().enumerate().map(bars));
        all.order_by(|a, b| a.against.unwrap_or_default().0.total_cmp(&b.against.unwrap_or_default().0));
        all
    }
}

impl Chart for OverlayChart {
    /// A row of [`Compared`].
    type Mark = usize;

    const OWN_HEIGHT: Option<fn(&Self) -> f64> =
        Some(|chart| AXIS_HEIGHT + chart.compared.rows.len() as f64 * ROW_HEIGHT);

    fn scene(&self, size: Size) -> Scene<usize> {
        let changes = &self.compared.rows;
        let mut scene = Scene::new(size);
        let bars = self.bars();
        let extents = bars.iter().flat_map(|bars| [bars.own, bars.against]).flatten();
        let Some((from, to)) = extents.reduce(|a, b| (a.0.min(b.0), a.1.max(b.1))) else { return scene };

        let widest_name = changes.iter().map(|change| text_width(&change.task.path)).fold(0.0, f64::max);
        let left = widest_name.min(MAX_NAMES_SHARE * size.width) + NAMES_GAP;
        let plot_width = size.width - left - 4.0;
        let length = (to - from).max(1.0);
        let x = |seconds: f64| left + plot_width * (seconds - from) / length;

        let unit = if self.compared.has_times_of_day() { Unit::Clock } else { Unit::Seconds };
        let has_short_labels = unit == Unit::Clock && from >= 0.0 && to < Span::DAY.secs_f64();
        let label_width = if has_short_labels { 56.0 } else { 84.0 };
        let step = round_step(unit, length * label_width / plot_width.max(label_width));
        for tick in ((from / step).ceil() as i64..=(to / step) as i64).map(|tick| tick as f64 * step) {
            scene.fill(Rect::between((x(tick), x(tick)), (AXIS_HEIGHT, size.height)), Ink::Grid);
            scene.text(unit.text(tick), (x(tick), 9.0), Align::Centre, Ink::Muted);
        }

        for (row, Bars { index, own, against }) in bars.into_iter().enumerate() {
            let middle = AXIS_HEIGHT + (row as f64 + 0.5) * ROW_HEIGHT;
            let band = |height: f64| (middle - height / 2.0, middle + height / 2.0);
            let bar =
                |(from, to): Extent, height: f64| Rect::between((x(from), x(to)), band(height)).at_least(3.0, 0.0);
            let name = shortened(&printable(&changes[index].task.path), left - NAMES_GAP);
            scene.text(name, (0.0, middle), Align::Left, Ink::Muted);
            if let Some(own) = own {
                scene.fill(bar(own, 8.0), Ink::Ran);
            }
            if let Some(against) = against {
                scene.outline(bar(against, 14.0), Ink::Text);
            }
            scene.mark(Rect::between((0.0, size.width), band(ROW_HEIGHT)), index);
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
            text!(compare_tip_starts, own = words::clock(own), against = words::clock(against), zone = self.zone)
        });
        let [own, against] = [own, against].map(|side| words::span_or_dash(side.run_time));
        let tip = Tip::new(printable(&change.task.path).into_owned(), text!(compare_tip_hint))
            .with(text!(compare_column_start), starts)
            .with(text!(compare_column_run_time), text!(compare_tip_run_times, own, against));
        Some(tip)
    }
}
