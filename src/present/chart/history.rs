//! The two charts that duty staff know: duration per day, and start to end against the clock.

use std::sync::Arc;

use super::axis::Upright;
use super::scene::{Align, Rect, Scene, Size, text_width};
use super::{Chart, Ink, Key, Tip};
use crate::analysis::history::{Column, History, Series, Try};
use crate::model::{Outcome, Span, Unit, Zone};
use crate::support::sorting::Sorting;
use crate::support::text::printable;
use crate::words;

/// A column, and which of its tries, if the pointer is on one.
type Mark = (usize, Option<usize>);

/// A day's attempts stand on each other, so that its bar is all the time that the task took.
#[derive(Clone, PartialEq)]
pub struct DurationChart(pub Arc<History>, pub Zone);

#[derive(Clone, PartialEq)]
pub struct ClockChart(pub Arc<History>, pub Zone);

fn keys(history: &History, more: impl IntoIterator<Item = Option<Key>>) -> Vec<Key> {
    let occurs = |outcome: &Outcome| {
        history.columns.iter().flat_map(|column| &column.tries).any(|attempt| attempt.attempt.outcome == *outcome)
    };
    let missing = history.columns.iter().any(|column| column.tries.is_empty()).then_some(Key::DidNotRun);
    Outcome::ALL.into_iter().filter(occurs).map(Key::Outcome).chain(missing).chain(more.into_iter().flatten()).collect()
}

/// An open attempt counts what it has run so far. One that never reported its end counts nothing.
fn taken(Try { attempt, clock, .. }: &Try) -> Span {
    attempt.run_time().unwrap_or(if attempt.outcome == Outcome::Running { clock.1 - clock.0 } else { Span::ZERO })
}

impl Chart for DurationChart {
    type Mark = Mark;

    fn keys(&self) -> Vec<Key> {
        let slow = self.0.columns.iter().flat_map(|column| &column.tries).any(|attempt| attempt.slow.is_some());
        keys(
            &self.0,
            [
                Some(Key::WAITED),
                slow.then_some(Key::Fill(Ink::Unusual, "slow")),
                Some(Key::Fill(Ink::Band, "10th to 90th percentile")),
                matches!(self.0.series, Series::Peers(_)).then_some(Key::Outline(Ink::Text, "this task")),
            ],
        )
    }

    fn scene(&self, size: Size) -> Scene<Mark> {
        let (history, mut scene) = (&*self.0, Scene::new(size));
        let waited = |column: &Column| column.tries.iter().filter_map(|attempt| attempt.attempt.wait()).sum::<Span>();
        let tallest =
            history.columns.iter().map(|column| column.tries.iter().map(taken).sum::<Span>() + waited(column)).max();
        let scale =
            Upright::draw(&mut scene, (Span::ZERO, tallest.unwrap_or_default().max(Span::SECOND)), Unit::Seconds);
        draw_band(&mut scene, &scale, history.stats.p10.zip(history.stats.p90));
        draw_columns(&mut scene, &scale, history, |scene, across, index, column| {
            let mut top = Span::ZERO;
            let mut stack = |span: Span| {
                top = top + span;
                Rect::between(across, (scale.y(top - span), scale.y(top)))
            };
            let rects: Vec<Rect> = column.tries.iter().map(|attempt| stack(taken(attempt))).collect();
            if waited(column) > Span::ZERO {
                scene.fill(stack(waited(column)), Ink::Waited);
            }
            draw_tries(scene, index, column, &rects, |attempt| attempt.slow.is_some());
        });
        scene
    }

    fn tip(&self, mark: Mark) -> Option<Tip> {
        tip(&self.0, self.1, mark)
    }
}

impl Chart for ClockChart {
    type Mark = Mark;

    fn keys(&self) -> Vec<Key> {
        let unusual = self
            .0
            .columns
            .iter()
            .any(|column| column.late.is_some() || column.tries.iter().any(|attempt| attempt.slow.is_some()));
        keys(
            &self.0,
            [
                unusual.then_some(Key::Fill(Ink::Unusual, "late or slow")),
                Some(Key::Fill(Ink::Band, "usual start to usual end")),
            ],
        )
    }

    fn scene(&self, size: Size) -> Scene<Mark> {
        let (history, mut scene) = (&*self.0, Scene::new(size));
        let clocks = || {
            history
                .columns
                .iter()
                .flat_map(|column| &column.tries)
                .flat_map(|attempt| [attempt.clock.0, attempt.clock.1])
        };
        let (earliest, latest) = (clocks().min().unwrap_or_default(), clocks().max().unwrap_or(Span::DAY));
        let scale = Upright::draw(&mut scene, (earliest, latest), Unit::Clock);
        draw_band(&mut scene, &scale, history.stats.slot());
        let most_late = history.columns.iter().filter_map(|column| column.late).max();
        let mut note = None;
        draw_columns(&mut scene, &scale, history, |scene, across, index, column| {
            let rects: Vec<Rect> = column
                .tries
                .iter()
                .map(|attempt| Rect::between(across, (scale.y(attempt.clock.0), scale.y(attempt.clock.1))))
                .collect();
            draw_tries(scene, index, column, &rects, |attempt| column.late.or(attempt.slow).is_some());
            note = note.or(column.late.filter(|_| column.late == most_late).zip(rects.last().copied()));
        });
        if let Some((late, rect)) = note {
            let text = format!("{} late", words::rough_span(late));
            let fits_before = rect.left - text_width(&text) - 6.0 > scale.plot.left;
            let (x, align) =
                if fits_before { (rect.left - 6.0, Align::Right) } else { (rect.right + 6.0, Align::Left) };
            scene.text(text, (x, rect.centre().1.min(rect.top + 8.0)), align, Ink::Text);
        }
        scene
    }

    fn tip(&self, mark: Mark) -> Option<Tip> {
        tip(&self.0, self.1, mark)
    }
}

fn draw_band(scene: &mut Scene<Mark>, scale: &Upright, band: Option<(Span, Span)>) {
    if let Some((low, high)) = band {
        scene.fill(
            Rect::between((scale.plot.left, scale.plot.right), (scale.y(low), scale.y(high))).at_least(0.0, 2.0),
            Ink::Band,
        );
    }
}

fn draw_columns(
    scene: &mut Scene<Mark>,
    scale: &Upright,
    history: &History,
    mut draw: impl FnMut(&mut Scene<Mark>, (f64, f64), usize, &Column),
) {
    let mut labels = Vec::new();
    for (index, column) in history.columns.iter().enumerate() {
        let whole = scale.column(index, history.columns.len());
        let (x, half) = (whole.centre().0, (whole.width() * 0.36).min(18.0));
        scene.mark(whole, (index, None));
        if matches!(history.series, Series::Peers(_)) && column.task == history.task {
            scene.outline(whole.at_least(5.0, 0.0), Ink::Text);
        }
        if column.tries.is_empty() {
            scene.absence((x, whole.bottom - 6.0), (2.0 * half).min(7.0));
        }
        draw(scene, (x - half, x + half), index, column);
        labels.push((x, column.short_label.clone()));
    }
    scale.label_foot(scene, labels);
}

fn draw_tries(
    scene: &mut Scene<Mark>,
    index: usize,
    column: &Column,
    rects: &[Rect],
    is_unusual: impl Fn(&Try) -> bool,
) {
    let mut tries: Vec<_> = column.tries.iter().zip(rects).enumerate().collect();
    tries.order_by_key(|(_, (attempt, _))| attempt.attempt.outcome);
    for (nth, (attempt, rect)) in tries {
        let rect = rect.at_least(0.0, 2.0);
        match attempt.attempt.outcome {
            Outcome::Complete if is_unusual(attempt) => scene.fill(rect, Ink::Unusual),
            outcome => scene.bar(rect, outcome),
        }
        if column.tries.len() > 1 && rect.height() > 4.0 {
            scene.fill(Rect { bottom: rect.top + 1.0, ..rect }, Ink::Surface);
        }
        scene.mark(rect, (index, Some(nth)));
    }
}

fn tip(history: &History, zone: Zone, (index, nth): Mark) -> Option<Tip> {
    let column = history.columns.get(index)?;
    let tip = Tip::new(column.label.clone(), "Select to open on the timeline");
    let tip =
        tip.with("Task", matches!(history.series, Series::Peers(_)).then(|| printable(&column.task.path).into_owned()));
    let Some(nth) = nth.or(column.tries.len().checked_sub(1)) else {
        return Some(tip.with("Outcome", "did not run".to_owned()));
    };
    let (attempt, number) = (column.tries.get(nth)?, column.attempts - column.tries.len() + nth + 1);
    let tip = tip.with_attempt(&attempt.attempt, (number, column.attempts), column.run.cycle, zone);
    Some(tip.with("Late by", column.late.map(words::rough_span)).with("Slow by", attempt.slow.map(words::rough_span)))
}
