//! A task's history as columns: how long each run took, and when it started and ended.

use std::sync::Arc;

use super::axis::Upright;
use super::scene::{Align, Rect, Scene, Size, text_width};
use super::{Chart, Ink, Key, Tip};
use crate::analysis::history::{Column, History, ShownAttempt};
use crate::model::{Cycle, Outcome, Span, Unit, Zone};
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
/// A cycle without a run has a square within these sizes, whose centre is that far above the foot of the plot.
const MIN_ABSENCE_SIZE: f64 = 5.0;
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

fn total_wait(column: &Column) -> Span {
    column.attempts.iter().map(|shown| shown.waited).sum()
}

impl Chart for DurationChart {
    type Mark = HistoryMark;

    fn scene(&self, size: Size) -> Scene<HistoryMark> {
        let history = &*self.history;
        let mut scene = Scene::new(size);
        let total = |column: &Column| column.attempts.iter().map(|shown| shown.ran).sum::<Span>() + total_wait(column);
        let tallest = history.columns.iter().map(total).fold(Span::SECOND, Span::max);
        let scale = Upright::draw(&mut scene, (Span::ZERO, tallest), Unit::Seconds);
        let has_own_bands = history.columns.iter().any(|column| column.percentiles.is_some());
        let overall = history.stats.p10.zip(history.stats.p90);
        draw_bands(&mut scene, &scale, history, |column| if has_own_bands { column.percentiles } else { overall });
        draw_columns(&mut scene, &scale, history, self.zone, |scene, bar| {
            let mut stacked = Span::ZERO;
            let mut stack = |length: Span| {
                let from = stacked;
                stacked = stacked + length;
                bar.between(from, stacked)
            };
            let rects = Vec::from_iter(bar.column.attempts.iter().map(|shown| stack(shown.ran)));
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

/// Each attempt is a bar from its start to its end, against the time since its cycle's instant or midnight.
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
        let usual = history.columns.iter().filter_map(|column| column.usual);
        let ranges = Vec::from_iter(history.attempts().map(|shown| shown.clock).chain(usual));
        let clock_times = || ranges.iter().flat_map(|range| [range.start, range.end]);
        let earliest = clock_times().min().unwrap_or(Span::ZERO);
        let latest = clock_times().max().unwrap_or(Span::DAY);
        let unit = if history.stats.has_instants() { Unit::Offset } else { Unit::Clock };
        let scale = Upright::draw(&mut scene, (earliest, latest), unit);
        draw_bands(&mut scene, &scale, history, |column| column.usual.map(|usual| (usual.start, usual.end)));

        let most_late_by = history.columns.iter().filter_map(|column| column.late_by).max();
        let mut most_late_rect = None;
        draw_columns(&mut scene, &scale, history, self.zone, |scene, bar| {
            let Column { attempts, late_by, .. } = bar.column;
            let rects = Vec::from_iter(attempts.iter().map(|shown| bar.between(shown.clock.start, shown.clock.end)));
            bar.draw_attempts(scene, &rects, |shown| is_late(bar.column) || shown.slow_by.is_some());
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
        if has_slow_attempt(&self.history) || self.history.columns.iter().any(is_late) {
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

fn is_late(column: &Column) -> bool {
    column.late_by.or(column.ended_late_by).is_some()
}

fn has_slow_attempt(history: &History) -> bool {
    history.attempts().any(|shown| shown.slow_by.is_some())
}

/// A key for each outcome that occurs, and for the cycles without a run and the unscheduled runs if there are any.
fn outcome_keys(history: &History) -> Vec<Key> {
    let occurs = |&outcome: &Outcome| history.attempts().any(|shown| shown.attempt.outcome == outcome);
    let mut keys = Vec::from_iter(Outcome::ALL.into_iter().filter(occurs).map(Key::Outcome));
    if history.columns.iter().any(|column| column.attempts.is_empty()) {
        keys.push(Key::DidNotRun);
    }
    if history.columns.iter().any(|column| !column.run.cycle.is_scheduled()) {
        keys.push(Key::Outline(Ink::Muted, text!(task_unscheduled)));
    }
    keys
}

/// Shades each column's usual range. Neighbours with the same range share one band, so that no seam shows.
fn draw_bands(
    scene: &mut Scene<HistoryMark>,
    scale: &Upright,
    history: &History,
    range_of: impl Fn(&Column) -> Option<(Span, Span)>,
) {
    let area = |index: usize| scale.column(index, history.columns.len());
    let mut first = 0;
    for alike in history.columns.chunk_by(|a, b| range_of(a) == range_of(b)) {
        if let Some((low, high)) = range_of(&alike[0]) {
            let sides = (area(first).left, area(first + alike.len() - 1).right);
            scene.fill(Rect::between(sides, (scale.y(low), scale.y(high))).at_least(0.0, MIN_HEIGHT), Ink::Band);
        }
        first += alike.len();
    }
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
        if !column.run.cycle.is_scheduled() {
            scene.outline(area.at_least(MIN_OUTLINE_WIDTH, 0.0), Ink::Muted);
        }
        if column.attempts.is_empty() {
            scene.absence((x, area.bottom - ABSENCE_LIFT), width.clamp(MIN_ABSENCE_SIZE, MAX_ABSENCE_SIZE));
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

/// Names a column in full: by its cycle if the task has cycles, and else by when its run began.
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
        _ => cycle_label(history, column.run.cycle),
    }
}

/// Names a cycle briefly, with its year only if several years are loaded.
pub(in crate::present) fn cycle_label(history: &History, cycle: Cycle) -> String {
    if history.spans_years { words::cycle_with_year(cycle) } else { words::short_cycle(cycle) }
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
    let number = column.number_of(index);
    let tip = if shown.count > 1 {
        tip.with(text!(tip_attempt), text!(task_tip_earliest, last = number, out_of = column.attempt_count))
            .with(text!(task_tip_worst_outcome), words::outcome(shown.attempt.outcome).to_owned())
            .with(text!(tip_waited), words::span(shown.waited))
            .with(text!(tip_ran), words::span(shown.ran))
    } else {
        tip.with_attempt(&shown.attempt, (number, column.attempt_count), column.run.cycle, zone)
    };
    let tip = tip
        .with(text!(task_column_cycle), (!column.run.cycle.is_scheduled()).then(|| text!(task_unscheduled).to_owned()))
        .with(text!(task_tip_late_by), column.late_by.map(words::rough_span))
        .with(text!(task_tip_slow_by), shown.slow_by.map(words::rough_span))
        .with(text!(task_tip_ended_late_by), column.ended_late_by.map(words::rough_span));
    Some(tip)
}
