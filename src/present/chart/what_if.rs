//! A target's end on each cycle, as it was and as it would have been.

use super::axis::Upright;
use super::scene::{Rect, Scene, Size};
use super::{Chart, Ink, Key, Tip};
use crate::analysis::speed_up::ReplayedCycle;
use crate::analysis::stats::shown_time;
use crate::model::{Span, Time, Unit, Zone};
use crate::words::{self, text};

/// The side of a replayed end is this fraction of its column's width, within these sizes in CSS pixels.
const POINT_FRACTION: f64 = 0.45;
const MIN_POINT_SIDE: f64 = 2.0;
const MAX_POINT_SIDE: f64 = 7.0;
/// The outline of the real end is so much larger, so that it shows around a replayed end at the same time.
const OUTLINE_GROWTH: f64 = 4.0;
/// The scale reaches this share of its range beyond the values, so that no point sits on its edge.
const HEADROOM: f64 = 0.04;

#[derive(Clone, PartialEq)]
pub struct WhatIfChart {
    pub cycles: Vec<ReplayedCycle>,
    pub zone: Zone,
    pub spans_years: bool,
}

impl WhatIfChart {
    fn has_instants(&self) -> bool {
        self.cycles.iter().any(|replayed| replayed.cycle.is_instant())
    }
}

impl Chart for WhatIfChart {
    /// The index of a cycle.
    type Mark = usize;

    fn scene(&self, size: Size) -> Scene<usize> {
        let mut scene = Scene::new(size);
        let shown = |replayed: &ReplayedCycle, time: Time| shown_time(replayed.cycle, time, self.zone);
        let values = Vec::from_iter(self.cycles.iter().flat_map(|replayed| {
            [replayed.ended, replayed.replayed_end].into_iter().chain(replayed.due).map(|time| shown(replayed, time))
        }));
        let earliest = values.iter().copied().min().unwrap_or(Span::ZERO);
        let latest = values.iter().copied().max().unwrap_or(Span::ZERO);
        let headroom = (latest - earliest).scaled(HEADROOM).max(Span::SECOND);
        let unit = if self.has_instants() { Unit::Offset } else { Unit::Clock };
        let scale = Upright::draw(&mut scene, (earliest - headroom, latest + headroom), unit);

        let mut labels = Vec::new();
        for (index, replayed) in self.cycles.iter().enumerate() {
            let area = scale.column(index, self.cycles.len());
            let (x, _) = area.centre();
            let y = |time: Time| scale.y(shown(replayed, time));
            let side = (area.width() * POINT_FRACTION).clamp(MIN_POINT_SIDE, MAX_POINT_SIDE);
            let point = |time: Time, side: f64| Rect::between((x, x), (y(time), y(time))).at_least(side, side);
            if let Some(due) = replayed.due {
                scene.deadline((area.left, area.right), y(due));
            }
            scene.fill(Rect::between((x, x), (y(replayed.ended), y(replayed.replayed_end))), Ink::Usual);
            scene.outline(point(replayed.ended, side + OUTLINE_GROWTH), Ink::Usual);
            scene.fill(point(replayed.replayed_end, side), if replayed.would_miss() { Ink::Failed } else { Ink::Ran });
            scene.mark(area, index);
            labels.push((x, words::brief_cycle(replayed.cycle, self.spans_years)));
        }
        scale.label_foot(&mut scene, labels);
        scene
    }

    fn keys(&self) -> Vec<Key> {
        let mut keys =
            vec![Key::Outline(Ink::Usual, text!(speed_up_key_real)), Key::Fill(Ink::Ran, text!(speed_up_key_replayed))];
        if self.cycles.iter().any(ReplayedCycle::would_miss) {
            keys.push(Key::Fill(Ink::Failed, text!(speed_up_key_missed)));
        }
        if self.cycles.iter().any(|replayed| replayed.due.is_some()) {
            keys.push(Key::Deadline);
        }
        keys
    }

    fn tip(&self, index: usize) -> Option<Tip> {
        let replayed = self.cycles.get(index)?;
        let zone = self.zone;
        let clock = |time| text!(tip_time_in_zone, time = words::time_on(replayed.cycle, time, zone), zone);
        let tip = Tip::new(words::cycle(replayed.cycle), text!(speed_up_tip_hint))
            .with(text!(speed_up_column_ended), clock(replayed.ended))
            .with(text!(speed_up_column_replayed), clock(replayed.replayed_end))
            .with(text!(speed_up_column_change), words::change(replayed.moved_by()))
            .with(text!(speed_up_tip_due), replayed.due.map(clock));
        Some(tip)
    }
}
