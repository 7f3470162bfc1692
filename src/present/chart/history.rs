//! A task's history as columns: how long each run took, and when it started and ended.

use std::sync::Arc;

use super::axis::Upright;
use super::scene::{Align, Rect, Scene, Size, text_width};
use super::{Chart, Ink, Key, Tip};
use crate::analysis::history::{Column, History, ShownAttempt};
use crate::model::{Outcome, Span, Unit, Zone};
use crate::support::sorting::Sorting;
use crate::support::text::printable;
use crate::words::{self, text};

/// The fraction of a column's width that its bar takes.
const BAR_FRACTION: f64 = 0.72;
const MAX_BAR_WIDTH: f64 = 36.0;
/// A bar or a band is at least this tall, so that it shows on any scale.
const MIN_HEIGHT: f64 = 2.0;
/// Only a taller bar has room for a gap between it and the next attempt.
const MIN_HEIGHT_FOR_GAP: f64 = 4.0;
/// The outline of the task's own column among its peers is at least this wide.
const MIN_OUTLINE_WIDTH: f64 = 5.0;
/// A day without a run has a square of at most this size, whose centre is that far above the foot of the plot.
const MAX_ABSENCE_SIZE: f64 = 7.0;
const ABSENCE_LIFT: f64 = 6.0;
/// The label of the latest run stands this far beside its bar, and at most that far below the bar's top.
const LATE_LABEL_GAP: f64 = 6.0;
const LATE_LABEL_DROP: f64 = 8.0;

/// What the pointer is on.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct HistoryMark {
    /// The index in [`History::columns`].
    pub column: usize,
    /// The index in [`Column::attempts`], or `None` if the pointer is beside the bars.
    attempt: Option<usize>,
}

/// A run's attempts are stacked, with their waits on top, so that its bar is all the time that the task took.
#[derive(Clone, PartialEq)]
pub struct DurationChart {
    pub history: Arc<History>,
    pub zone: Zone,
}

/// A running attempt counts its time so far. One that never reported its end counts nothing.
fn time_taken(ShownAttempt { attempt, clock, .. }: &ShownAttempt) -> Span {
    attempt.run_time().unwrap_or(if attempt.outcome == Outcome::Running { clock.end - clock.start } else { Span::ZERO })
}

fn total_wait(column: &Column) -> Span {
    column.attempts.iter().filter_map(|shown| shown.attempt.wait()).sum()
}

impl Chart for DurationChart {
    type Mark = HistoryMark;

    fn scene(&self, size: Size) -> Scene<HistoryMark> {
        let history = &*self.history;
        let mut scene = Scene::new(size);
        let total = |column: &Column| column.attempts.iter().map(time_taken).sum::<Span>() + total_wait(column);
        let tallest = history.columns.iter().map(total).fold(Span::SECOND, Span::max);
        let scale = Upright::draw(&mut scene, (Span::ZERO, tallest), Unit::Seconds);
        if let Some((p10, p90)) = history.stats.p10.zip(history.stats.p90) {
            draw_band(&mut scene, &scale, p10, p90);
        }
        draw_columns(&mut scene, &scale, history, self.zone, |scene, bar| {
            let mut stacked = Span::ZERO;
            let mut stack = |length: Span| {
                let from = stacked;
                stacked = stacked + length;
                bar.between(from, stacked)
            };
            let rects = Vec::from_iter(bar.column.attempts.iter().map(|shown| stack(time_taken(shown))));
            let wait = total_wait(bar.column);
            if wait > Span::ZERO {
                scene.fill(stack(wait), Ink::Waited);
            }
            bar.draw_attempts(scene, &rects, |shown| shown.slow_by.is_some());
        });
        scene
    }

    fn keys(&self) -> Vec<Key> {
        let mut keys = outcome_keys(&self.history);
        keys.push(Key::waited());
        if has_slow_attempt(&self.history) {
            keys.push(Key::Fill(Ink::Unusual, text!(task_key_slow)));
        }
        keys.push(Key::Fill(Ink::Band, text!(task_key_percentiles)));
        if self.history.series.is_peers() {
            keys.push(Key::Outline(Ink::Text, text!(task_key_this_task)));
        }
        keys
    }

    fn tip(&self, mark: HistoryMark) -> Option<Tip> {
        tip(&self.history, self.zone, mark)
    }
}

/// Each attempt is a bar from its start to its end, against the time since its cycle's midnight.
#[derive(Clone, PartialEq)]
pub struct ClockChart {
    pub history: Arc<History>,
    pub zone: Zone,
}

impl Chart for ClockChart {
    type Mark = HistoryMark;

    fn scene(&self, size: Size) -> Scene<HistoryMark> {
        let history = &*self.history;
        let mut scene = Scene::new(size);
        let clock_times = || history.attempts().flat_map(|shown| [shown.clock.start, shown.clock.end]);
        let earliest = clock_times().min().unwrap_or(Span::ZERO);
        let latest = clock_times().max().unwrap_or(Span::DAY);
        let scale = Upright::draw(&mut scene, (earliest, latest), Unit::Clock);
        if let Some(slot) = history.stats.usual_slot() {
            draw_band(&mut scene, &scale, slot.start, slot.end);
        }

        let most_late_by = history.columns.iter().filter_map(|column| column.late_by).max();
        let mut most_late_rect = None;
        draw_columns(&mut scene, &scale, history, self.zone, |scene, bar| {
            let Column { attempts, late_by, .. } = bar.column;
            let rects = Vec::from_iter(attempts.iter().map(|shown| bar.between(shown.clock.start, shown.clock.end)));
            bar.draw_attempts(scene, &rects, |shown| late_by.is_some() || shown.slow_by.is_some());
            if most_late_rect.is_none() && *late_by == most_late_by {
                most_late_rect = rects.last().copied();
            }
        });
        if let Some((late_by, rect)) = most_late_by.zip(most_late_rect) {
            label_late_run(&mut scene, &scale, rect, late_by);
        }
        scene
    }

    fn keys(&self) -> Vec<Key> {
        let mut keys = outcome_keys(&self.history);
        if has_slow_attempt(&self.history) || self.history.columns.iter().any(|column| column.late_by.is_some()) {
            keys.push(Key::Fill(Ink::Unusual, text!(task_key_late_or_slow)));
        }
        keys.push(Key::Fill(Ink::Band, text!(task_key_usual_slot)));
        keys
    }

    fn tip(&self, mark: HistoryMark) -> Option<Tip> {
        tip(&self.history, self.zone, mark)
    }
}

/// Writes how late a run was to the left of its bar, or to the right if there is no room.
fn label_late_run(scene: &mut Scene<HistoryMark>, scale: &Upright, bar: Rect, late_by: Span) {
    let label = text!(task_late_label, by = words::rough_span(late_by));
    let (_, middle) = bar.centre();
    let y = middle.min(bar.top + LATE_LABEL_DROP);
    if bar.left - text_width(&label) - LATE_LABEL_GAP > scale.plot.left {
        scene.text(label, (bar.left - LATE_LABEL_GAP, y), Align::Right, Ink::Text);
    } else {
        scene.text(label, (bar.right + LATE_LABEL_GAP, y), Align::Left, Ink::Text);
    }
}

fn has_slow_attempt(history: &History) -> bool {
    history.attempts().any(|shown| shown.slow_by.is_some())
}

/// A key for each outcome that occurs, and one for the days without a run if there are any.
fn outcome_keys(history: &History) -> Vec<Key> {
    let occurs = |&outcome: &Outcome| history.attempts().any(|shown| shown.attempt.outcome == outcome);
    let mut keys = Vec::from_iter(Outcome::ALL.into_iter().filter(occurs).map(Key::Outcome));
    if history.columns.iter().any(|column| column.attempts.is_empty()) {
        keys.push(Key::DidNotRun);
    }
    keys
}

/// Shades the usual range across the whole plot.
fn draw_band(scene: &mut Scene<HistoryMark>, scale: &Upright, low: Span, high: Span) {
    let band = Rect::between((scale.plot.left, scale.plot.right), (scale.y(low), scale.y(high)));
    scene.fill(band.at_least(0.0, MIN_HEIGHT), Ink::Band);
}

/// Draws what the columns of both charts have in common, and calls `draw_bar` for each column.
fn draw_columns(
    scene: &mut Scene<HistoryMark>,
    scale: &Upright,
    history: &History,
    zone: Zone,
    mut draw_bar: impl FnMut(&mut Scene<HistoryMark>, &ColumnBar),
) {
    let mut labels = Vec::new();
    for (index, column) in history.columns.iter().enumerate() {
        let area = scale.column(index, history.columns.len());
        let (x, _) = area.centre();
        let width = (area.width() * BAR_FRACTION).min(MAX_BAR_WIDTH);
        scene.mark(area, HistoryMark { column: index, attempt: None });
        if history.series.is_peers() && column.task == history.task {
            scene.outline(area.at_least(MIN_OUTLINE_WIDTH, 0.0), Ink::Text);
        }
        if column.attempts.is_empty() {
            scene.absence((x, area.bottom - ABSENCE_LIFT), width.min(MAX_ABSENCE_SIZE));
        }
        draw_bar(scene, &ColumnBar { column, index, scale, left: x - width / 2.0, right: x + width / 2.0 });
        labels.push((x, axis_label(history, column, zone)));
    }
    scale.label_foot(scene, labels);
}

/// A column, and where its bar stands.
struct ColumnBar<'a> {
    column: &'a Column,
    index: usize,
    scale: &'a Upright,
    left: f64,
    right: f64,
}

impl ColumnBar<'_> {
    /// The part of the bar between two values of the scale.
    fn between(&self, from: Span, to: Span) -> Rect {
        Rect::between((self.left, self.right), (self.scale.y(from), self.scale.y(to)))
    }

    /// `rects` has one rectangle for each of the column's attempts.
    fn draw_attempts(
        &self,
        scene: &mut Scene<HistoryMark>,
        rects: &[Rect],
        is_unusual: impl Fn(&ShownAttempt) -> bool,
    ) {
        let attempts = &self.column.attempts;
        let mut worst_last = Vec::from_iter(0..attempts.len());
        worst_last.order_by_key(|&index| attempts[index].attempt.outcome);
        for index in worst_last {
            let rect = rects[index].at_least(0.0, MIN_HEIGHT);
            match attempts[index].attempt.outcome {
                Outcome::Complete if is_unusual(&attempts[index]) => scene.fill(rect, Ink::Unusual),
                outcome => scene.bar(rect, outcome),
            }
            if attempts.len() > 1 && rect.height() > MIN_HEIGHT_FOR_GAP {
                scene.fill(Rect { bottom: rect.top + 1.0, ..rect }, Ink::Surface);
            }
            scene.mark(rect, HistoryMark { column: self.index, attempt: Some(index) });
        }
    }
}

/// Names a column in full: by its cycle if the task is daily, and else by when its run began.
pub(in crate::present) fn column_label(history: &History, column: &Column, zone: Zone) -> String {
    match column.began {
        Some(began) if !history.stats.is_cyclic() => words::moment(began, zone),
        _ => words::cycle(column.run.cycle),
    }
}

/// Names a column briefly: by its date, or by its time of day if that is what tells the runs apart.
fn axis_label(history: &History, column: &Column, zone: Zone) -> String {
    match column.began {
        Some(began) if !history.stats.is_cyclic() && history.is_within_one_day => {
            zone.wall(began).format("%H:%M:%S").to_string()
        }
        _ => words::short_cycle(column.run.cycle),
    }
}

/// Describes the attempt under the pointer, or else the column's last.
fn tip(history: &History, zone: Zone, mark: HistoryMark) -> Option<Tip> {
    let column = history.columns.get(mark.column)?;
    let task = history.series.is_peers().then(|| printable(&column.task.path).into_owned());
    let tip = Tip::new(column_label(history, column, zone), text!(task_tip_hint)).with(text!(task_column_task), task);
    let Some(last) = column.attempts.len().checked_sub(1) else {
        return Some(tip.with(text!(tip_outcome), text!(task_did_not_run).to_owned()));
    };
    let index = mark.attempt.unwrap_or(last);
    let shown = column.attempts.get(index)?;
    let tip = tip
        .with_attempt(&shown.attempt, (column.number_of(index), column.attempt_count), column.run.cycle, zone)
        .with(text!(task_tip_late_by), column.late_by.map(words::rough_span))
        .with(text!(task_tip_slow_by), shown.slow_by.map(words::rough_span));
    Some(tip)
}
