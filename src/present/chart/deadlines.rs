//! A deadline's margin on each cycle, and its line on the timeline.

use std::sync::Arc;

use super::axis::Upright;
use super::timeline::moment_in_zone;
use super::{Chart, Ink, Key, Marker, Rect, Scene, Size, Tip};
use crate::analysis::deadlines::{DeadlineHistory, DeadlineState, DueLine, Margin};
use crate::model::{Outcome, Span, Time, Unit, Zone};
use crate::present::deadlines::{state_badge, target_and_time};
use crate::support::text::printable;
use crate::words::{self, text};

/// A bar takes this share of its column, and is at most so many CSS pixels wide.
const BAR_SHARE: f64 = 0.7;
const MAX_BAR_WIDTH: f64 = 28.0;
/// The side of the square that stands on the deadline's line for a cycle that has not ended.
const SQUARE_SIDE: f64 = 8.0;

#[derive(Clone, PartialEq)]
pub struct MarginChart {
    pub history: Arc<DeadlineHistory>,
    pub zone: Zone,
}

fn is_open(column: &Margin) -> bool {
    matches!(column.state, DeadlineState::Pending | DeadlineState::AtRisk)
}

impl Chart for MarginChart {
    /// The index of a column.
    type Mark = usize;

    fn scene(&self, size: Size) -> Scene<usize> {
        let columns = &self.history.columns;
        let margins =
            || columns.iter().flat_map(|column| [column.margin(), column.trend]).flatten().chain([Span::ZERO]);
        let range = (margins().min().unwrap_or_default(), margins().max().unwrap_or_default());
        let mut scene = Scene::new(size);
        let axis = Upright::draw(&mut scene, range, Unit::Offset);
        let zero = axis.y(Span::ZERO);
        scene.deadline((axis.plot.left, axis.plot.right), zero);

        let mut labels = Vec::new();
        let mut trend = Vec::new();
        for (index, column) in columns.iter().enumerate() {
            let room = axis.column(index, columns.len());
            let (x, _) = room.centre();
            let width = (room.width() * BAR_SHARE).min(MAX_BAR_WIDTH);
            let bar = |margin: Span| Rect::between((x, x), (zero, axis.y(margin))).at_least(width, 0.0);
            let side = SQUARE_SIDE.min(room.width());
            let square = Rect::between((x, x), (zero, zero)).at_least(side, SQUARE_SIDE);
            match (column.state, column.margin()) {
                (DeadlineState::Met, Some(margin)) => scene.fill(bar(margin), Ink::Ran),
                (_, Some(margin)) => scene.fill(bar(margin), Ink::Failed),
                (DeadlineState::Missed, None) => scene.bar(square, Outcome::Failed),
                (DeadlineState::AtRisk, None) => scene.fill(square, Ink::Unusual),
                (DeadlineState::Pending, None) => scene.fill(square, Ink::Open),
                (DeadlineState::Met | DeadlineState::Unknown, None) => scene.bar(square, Outcome::Unknown),
            }
            scene.mark(room, index);
            labels.push((x, words::brief_cycle(column.cycle, self.history.spans_years)));
            trend.extend(column.trend.map(|margin| (x, axis.y(margin))));
        }
        if trend.len() > 1 {
            scene.stroke(trend, Ink::Text);
        }
        axis.label_foot(&mut scene, labels);
        scene
    }

    fn keys(&self) -> Vec<Key> {
        let columns = &self.history.columns;
        let key = |state: DeadlineState, key: Key| columns.iter().any(|column| column.state == state).then_some(key);
        let keys = [
            key(DeadlineState::Met, Key::Fill(Ink::Ran, text!(deadlines_key_met))),
            key(DeadlineState::Missed, Key::Fill(Ink::Failed, text!(deadlines_key_missed))),
            key(DeadlineState::AtRisk, Key::Fill(Ink::Unusual, text!(deadlines_key_at_risk))),
            key(DeadlineState::Pending, Key::Fill(Ink::Open, text!(deadlines_key_pending))),
            key(DeadlineState::Unknown, Key::Outcome(Outcome::Unknown)),
            Some(Key::Deadline),
            self.history.halves.map(|_| Key::Line(text!(deadlines_key_trend))),
        ];
        keys.into_iter().flatten().collect()
    }

    fn tip(&self, index: usize) -> Option<Tip> {
        let column = self.history.columns.get(index)?;
        let unfinished = (column.unfinished > 0).then(|| text!(count_tasks, count = column.unfinished));
        let last_task = column.ended.map(|_| printable(&column.task.path).into_owned());
        let tip = Tip::new(words::cycle(column.cycle), text!(deadlines_tip_hint_cycle));
        let unfinished_name =
            if is_open(column) { text!(deadlines_tip_to_come) } else { text!(deadlines_tip_unfinished) };
        Some(
            with_times(tip, column.state, column.due, column.ended, self.zone)
                .with(text!(deadlines_tip_expected), column.expected_end.map(|end| moment_in_zone(end, self.zone)))
                .with(text!(deadlines_tip_last_task), last_task)
                .with(unfinished_name, unfinished),
        )
    }
}

fn with_times(tip: Tip, state: DeadlineState, due: Time, ended: Option<Time>, zone: Zone) -> Tip {
    tip.with(text!(deadlines_column_state), state_badge(state).text.to_owned())
        .with(text!(deadlines_column_due), moment_in_zone(due, zone))
        .with(text!(tip_ended), ended.map(|ended| moment_in_zone(ended, zone)))
        .with(text!(deadlines_column_margin), ended.map(|ended| words::change(due - ended)))
}

pub(in crate::present) fn deadline_marker(line: &DueLine, zone: Zone) -> Marker {
    let (target, _) = target_and_time(&line.deadline);
    let clock = zone.wall(line.due).format("%H:%M").to_string();
    let label = match line.state {
        DeadlineState::Missed => text!(deadlines_line_missed, clock),
        DeadlineState::AtRisk => text!(deadlines_line_at_risk, clock),
        _ => text!(deadlines_line_due, clock),
    };
    let tip = Tip::new(text!(deadlines_tip_title, target), text!(deadlines_tip_hint_line))
        .with(text!(timeline_cycle), words::cycle(line.cycle));
    let others = (line.others > 0).then(|| words::count(line.others));
    let tip = with_times(tip, line.state, line.due, line.ended, zone).with(text!(deadlines_tip_others), others);
    Marker { time: line.due, ink: Ink::Due, label, tip }
}
