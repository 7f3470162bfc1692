//! Two timelines on one clock.

use std::sync::Arc;

use super::axis::round_step;
use super::scene::{Align, Rect, Scene, Size, shortened, text_width};
use super::{Chart, Ink, Key, Tip};
use crate::analysis::compare::{Change, Compared, Side};
use crate::model::{Span, Zone};
use crate::sorting::Sorting;
use crate::words::{self, Unit};

const ROW: f64 = 20.0;
const HEAD: f64 = 22.0;

#[derive(Clone, PartialEq)]
pub struct OverlayChart(pub Arc<Compared>, pub Zone);

impl OverlayChart {
    pub const KEYS: [Key; 2] =
        [Key::Fill(Ink::Ran, "the cycle or period"), Key::Outline(Ink::Text, "what it is compared with")];

    /// Work with no time of day has only its length to compare.
    pub fn has_clock(&self) -> bool {
        2 * self.0.rows.iter().filter(|change| change.start().is_some()).count() >= self.0.rows.len()
    }

    fn stretches(&self, change: &Change) -> [Option<(f64, f64)>; 2] {
        let stretch = |Side { start, run }| {
            let start = if self.has_clock() { start? } else { Span::ZERO };
            Some((start.secs_f64(), (start + run.unwrap_or_default()).secs_f64()))
        };
        change.sides.map(|side| stretch(side?))
    }
}

impl Chart for OverlayChart {
    type Mark = usize;

    const OWN_HEIGHT: Option<fn(&Self) -> f64> = Some(|chart| HEAD + chart.0.rows.len() as f64 * ROW);

    fn scene(&self, size: Size) -> Scene<usize> {
        let (changes, mut scene) = (&self.0.rows, Scene::new(size));
        let mut rows = Vec::from_iter(changes.iter().map(|change| self.stretches(change)).enumerate());
        rows.order_by(|a, b| a.1[1].unwrap_or_default().0.total_cmp(&b.1[1].unwrap_or_default().0));
        let Some((from, to)) =
            rows.iter().flat_map(|(_, both)| both).flatten().copied().reduce(|a, b| (a.0.min(b.0), a.1.max(b.1)))
        else {
            return scene;
        };
        let left =
            changes.iter().map(|change| text_width(&change.task.path)).fold(0.0, f64::max).min(0.36 * size.width) + 8.0;
        let (length, room) = ((to - from).max(1.0), size.width - left - 4.0);
        let x = |value: f64| left + room * (value - from) / length;
        let unit = if self.has_clock() { Unit::Clock } else { Unit::Seconds };
        let is_within_the_day = self.has_clock() && from >= 0.0 && to < Span::DAY.secs_f64();
        let label_room = if is_within_the_day { 56.0 } else { 84.0 };
        let step = round_step(unit, length * label_room / room.max(label_room));
        for tick in ((from / step).ceil() as i64..=(to / step) as i64).map(|tick| tick as f64 * step) {
            scene.fill(Rect::between((x(tick), x(tick)), (HEAD, size.height)), Ink::Grid);
            scene.text(unit.text(tick), (x(tick), 9.0), Align::Centre, Ink::Muted);
        }
        for (row, (index, [own, other])) in rows.into_iter().enumerate() {
            let middle = HEAD + (row as f64 + 0.5) * ROW;
            let rect = |(from, to): (f64, f64), half: f64| {
                Rect::between((x(from), x(to)), (middle - half, middle + half)).at_least(3.0, 0.0)
            };
            scene.text(
                shortened(&words::printable(&changes[index].task.path), left - 8.0),
                (0.0, middle),
                Align::Left,
                Ink::Muted,
            );
            own.into_iter().for_each(|own| scene.fill(rect(own, 4.0), Ink::Ran));
            other.into_iter().for_each(|other| scene.outline(rect(other, 7.0), Ink::Text));
            scene.mark(Rect::between((0.0, size.width), (middle - ROW / 2.0, middle + ROW / 2.0)), index);
        }
        scene
    }

    fn tip(&self, index: usize) -> Option<Tip> {
        let change = self.0.rows.get(index)?;
        let [own, other] = [change.sides[0]?, change.sides[1]?];
        let starts = own
            .start
            .zip(other.start)
            .map(|(own, other)| format!("{} against {} {}", words::clock(own), words::clock(other), self.1));
        let tip = Tip::new(words::printable(&change.task.path).into_owned(), "Select to open its history")
            .with("Start", starts);
        Some(
            tip.with(
                "Run time",
                format!("{} against {}", words::span_or_dash(own.run), words::span_or_dash(other.run)),
            ),
        )
    }
}
