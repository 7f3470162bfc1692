//! The audit's charts: responses against their limit, the flow of tasks, and the servers' states.

use std::sync::Arc;

use super::axis::{Upright, time_foot};
use super::scene::{Align, Rect, Scene, Size, shortened, text_width};
use super::{Chart, Ink, Key, Tip};
use crate::analysis::audit::{BINS_TO_LIMIT, OVERFLOW_BIN, ResponseHistogram, ServerCondition, ServerHistory};
use crate::model::{Span, Unit, Window, Zone};
use crate::present::dispatch::terms;
use crate::support::sorting::set_of;
use crate::words::{self, text};

/// A bar is at least this tall, so that one late response shows beside thousands that came in time.
const MIN_BAR_HEIGHT: f64 = 3.0;
const LIMIT_LINE_WIDTH: f64 = 1.5;
/// The tasks that never got a response have a bar apart from the bins, far enough for a label of its own.
const UNANSWERED_COLUMN: usize = OVERFLOW_BIN + 10;

/// A histogram of one class's response times, with a line at its limit.
#[derive(Clone, PartialEq)]
pub struct ResponseChart {
    pub histogram: ResponseHistogram,
}

impl ResponseChart {
    /// The height of each column.
    fn counts(&self) -> Vec<usize> {
        let mut counts = self.histogram.counts.clone();
        if self.histogram.unanswered > 0 {
            counts.resize(UNANSWERED_COLUMN, 0);
            counts.push(self.histogram.unanswered);
        }
        counts
    }

    fn lower_edge(&self, bin: usize) -> String {
        words::millis(Span(self.histogram.bin_width().0 * bin as i64))
    }
}

impl Chart for ResponseChart {
    /// A bin.
    type Mark = usize;

    fn scene(&self, size: Size) -> Scene<usize> {
        let counts = self.counts();
        let mut scene = Scene::new(size);
        let largest = counts.iter().copied().max().unwrap_or(1);
        let scale = Upright::draw(&mut scene, (0.0, largest as f64), Unit::Count);
        let column_of = |bin: usize| scale.column(bin, counts.len());

        for (bin, &count) in counts.iter().enumerate().filter(|(_, count)| **count > 0) {
            let column = column_of(bin);
            let top = scale.y(count as f64).min(column.bottom - MIN_BAR_HEIGHT);
            let ink = if bin < BINS_TO_LIMIT { Ink::Ran } else { Ink::Failed };
            scene.fill(Rect { left: column.left + 1.0, top, ..column }, ink);
            scene.mark(column, bin);
        }

        let limit = column_of(BINS_TO_LIMIT);
        scene.fill(Rect { right: limit.left + LIMIT_LINE_WIDTH, ..limit }, Ink::Text);
        let limit_label = text!(dispatch_responses_limit).to_owned();
        scene.text(limit_label, (limit.left + 6.0, limit.top + 9.0), Align::Left, Ink::Text);

        for bin in [0, BINS_TO_LIMIT, OVERFLOW_BIN] {
            let time = self.lower_edge(bin);
            let label = if bin == OVERFLOW_BIN { text!(dispatch_responses_and_more, time) } else { time };
            scene.text(label, (column_of(bin).left, limit.bottom + 13.0), Align::Centre, Ink::Muted);
        }
        if self.histogram.unanswered > 0 {
            let place = (column_of(UNANSWERED_COLUMN).right, limit.bottom + 13.0);
            scene.text(text!(dispatch_responses_never).to_owned(), place, Align::Right, Ink::Muted);
        }
        scene
    }

    fn tip(&self, bin: usize) -> Option<Tip> {
        let count = *self.counts().get(bin)?;
        let title = if bin == UNANSWERED_COLUMN {
            text!(dispatch_responses_tip_never).to_owned()
        } else if bin == OVERFLOW_BIN {
            text!(dispatch_responses_tip_over, time = self.lower_edge(bin))
        } else {
            text!(dispatch_range, least = self.lower_edge(bin), most = self.lower_edge(bin + 1))
        };
        Some(Tip::new(title, "").with(text!(dispatch_column_tasks), words::count(count)))
    }
}

/// A column's start is worked out in floats. Adding this keeps a round time from reading as the second before.
const ROUNDING_MARGIN: Span = Span(1_000);

/// A column for each equal part of a window.
#[derive(Clone, PartialEq)]
pub struct FlowChart {
    pub window: Window,
    pub zone: Zone,
    pub values: Vec<f64>,
    /// What a tooltip calls the value.
    pub value_name: &'static str,
    pub unit: Unit,
    /// The value that the scale must reach. Charts that stand side by side share it.
    pub top: f64,
}

impl Chart for FlowChart {
    /// A column.
    type Mark = usize;

    fn scene(&self, size: Size) -> Scene<usize> {
        let mut scene = Scene::new(size);
        let scale = Upright::draw(&mut scene, (0.0, self.top), self.unit);
        for (index, &value) in self.values.iter().enumerate() {
            let column = scale.column(index, self.values.len());
            if value > 0.0 {
                scene.fill(Rect { top: scale.y(value), ..column }, Ink::Ran);
            }
            scene.mark(column, index);
        }
        time_foot(&mut scene, self.window, scale.plot.left, self.zone);
        scene
    }

    fn tip(&self, index: usize) -> Option<Tip> {
        let value = *self.values.get(index)?;
        let column_share = 1.0 / self.values.len() as f64;
        let length = self.window.length().scaled(column_share);
        let start = words::moment(self.window.time_at(column_share * index as f64) + ROUNDING_MARGIN, self.zone);
        let title = text!(dispatch_period, length, start, zone = self.zone);
        Some(Tip::new(title, "").with(self.value_name, self.unit.text(value)))
    }
}

const ROW_HEIGHT: f64 = 26.0;
const AXIS_HEIGHT: f64 = 22.0;
/// The most of the chart's width that the servers' names may take.
const MAX_NAMES_SHARE: f64 = 0.3;
const NAMES_GAP: f64 = 8.0;

/// A row for each server, with its condition over time.
#[derive(Clone, PartialEq)]
pub struct HealthChart {
    pub histories: Arc<[ServerHistory]>,
    pub window: Window,
    pub zone: Zone,
}

/// Neighbouring columns of one row that have the same condition.
#[derive(Clone, Copy, PartialEq)]
pub struct Stretch {
    row: usize,
    first_column: usize,
    /// The column after its last.
    end_column: usize,
}

fn ink_of(condition: ServerCondition) -> Ink {
    match condition {
        ServerCondition::Enabled => Ink::Open,
        ServerCondition::Maintenance => Ink::Usual,
        ServerCondition::Warning => Ink::Unusual,
        ServerCondition::Alarm => Ink::Failed,
        ServerCondition::Disabled => Ink::Text,
    }
}

/// A worse condition is taller, so that it does not show by its colour alone.
fn height_of(condition: ServerCondition) -> f64 {
    match condition {
        ServerCondition::Enabled => 6.0,
        ServerCondition::Maintenance | ServerCondition::Warning => 14.0,
        ServerCondition::Alarm | ServerCondition::Disabled => 20.0,
    }
}

impl Chart for HealthChart {
    type Mark = Stretch;

    const OWN_HEIGHT: Option<fn(&Self) -> f64> = Some(|chart| chart.histories.len() as f64 * ROW_HEIGHT + AXIS_HEIGHT);

    fn keys(&self) -> Vec<Key> {
        let shown = set_of(self.histories.iter().flat_map(|history| &history.conditions).flatten());
        shown.into_iter().map(|&condition| Key::Fill(ink_of(condition), terms::condition(condition))).collect()
    }

    fn scene(&self, size: Size) -> Scene<Stretch> {
        let mut scene = Scene::new(size);
        let names = Vec::from_iter(self.histories.iter().map(|history| words::resource(&history.server)));
        let widest_name = names.iter().map(|name| text_width(name)).fold(0.0, f64::max);
        let left = widest_name.min(MAX_NAMES_SHARE * size.width) + NAMES_GAP;

        for (row, ServerHistory { conditions, .. }) in self.histories.iter().enumerate() {
            let middle = (row as f64 + 0.5) * ROW_HEIGHT;
            let x = |column: usize| left + (size.width - left) * column as f64 / conditions.len() as f64;
            scene.text(shortened(&names[row], left - NAMES_GAP), (0.0, middle), Align::Left, Ink::Muted);
            let mut first_column = 0;
            for alike in conditions.chunk_by(PartialEq::eq) {
                let end_column = first_column + alike.len();
                if let Some(condition) = alike[0] {
                    let line = Rect::between((x(first_column), x(end_column)), (middle, middle));
                    scene.fill(line.at_least(0.0, height_of(condition)), ink_of(condition));
                    scene.mark(line.at_least(0.0, ROW_HEIGHT), Stretch { row, first_column, end_column });
                }
                first_column = end_column;
            }
        }
        time_foot(&mut scene, self.window, left, self.zone);
        scene
    }

    fn tip(&self, Stretch { row, first_column, end_column }: Stretch) -> Option<Tip> {
        let ServerHistory { server, conditions } = self.histories.get(row)?;
        let condition = (*conditions.get(first_column)?)?;
        let time_at = |column: usize| self.window.time_at(column as f64 / conditions.len() as f64);
        let start = time_at(first_column);
        let moment = words::moment(start, self.zone);
        let tip = Tip::new(words::resource(server), "")
            .with(text!(dispatch_health_tip_state), terms::condition(condition).to_owned())
            .with(text!(dispatch_health_tip_from), text!(dispatch_health_tip_moment, moment, zone = self.zone))
            .with(text!(dispatch_health_tip_for), words::rough_span(time_at(end_column) - start));
        Some(tip)
    }
}
