//! The timeline's bars.

use std::ops::Range;
use std::sync::Arc;

use super::axis::time_ticks;
use super::scene::{Rect, Scene, Size};
use super::{Chart, Ink, Tip};
use crate::analysis::timeline::{Bar, Row, Rows, Subject};
use crate::model::{Outcome, Time, Window, Zone};
use crate::support::sorting::Sorting;
use crate::support::text::printable;
use crate::words;

/// The style sheet gives the labels' rows the same height.
pub const ROW_HEIGHT: f64 = 24.0;
/// Where a row's failures have less room than this each, crosses would bury it, and their height alone tells them.
const PIXELS_PER_GLYPH: f64 = 80.0;

/// The window need not be the one that the rows were asked for: while a gesture waits for new rows,
/// the last are drawn moved and scaled.
#[derive(Clone, PartialEq)]
pub struct TimelineChart {
    pub rows: Arc<Rows>,
    pub window: Window,
    pub zone: Zone,
    /// Which of those rows it draws.
    drawn: Range<usize>,
}

impl TimelineChart {
    pub fn new(rows: Arc<Rows>, window: Window, zone: Zone) -> TimelineChart {
        TimelineChart { drawn: 0..rows.rows.len(), rows, window, zone }
    }

    /// Draws only these of all rows or, where it lacks some, as many of the nearest.
    pub fn narrowed_to(self, wanted: Range<usize>) -> TimelineChart {
        let count = wanted.len().min(self.rows.rows.len());
        let first = wanted.start.saturating_sub(self.rows.first).min(self.rows.rows.len() - count);
        TimelineChart { drawn: first..first + count, ..self }
    }

    /// The height of its rows above those that it draws.
    pub fn top(&self) -> f64 {
        self.drawn.start as f64 * ROW_HEIGHT
    }
}

/// A row, and an index among its bars, buckets or usual slots.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum TimelineMark {
    Bar(usize, usize),
    Bucket(usize, usize),
    Usual(usize, usize),
}

struct Lane {
    window: Window,
    width: f64,
    middle: f64,
}

impl Lane {
    fn x(&self, time: Time) -> f64 {
        (self.window.share_of(time) * self.width).clamp(-2.0, self.width + 2.0)
    }

    fn rect(&self, window: Window, height: f64) -> Rect {
        Rect::between(
            (self.x(window.from), self.x(window.to)),
            (self.middle - height / 2.0, self.middle + height / 2.0),
        )
    }
}

impl Chart for TimelineChart {
    type Mark = TimelineMark;

    const OWN_HEIGHT: Option<fn(&Self) -> f64> = Some(|chart| chart.drawn.len() as f64 * ROW_HEIGHT);

    fn scene(&self, size: Size) -> Scene<TimelineMark> {
        let mut scene = Scene::new(size);
        for (time, _) in time_ticks(self.window, size.width, self.zone) {
            let x = self.window.share_of(time) * size.width;
            scene.fill(Rect::between((x, x), (0.0, size.height)), Ink::Grid);
        }
        for index in self.drawn.clone() {
            let (row, middle) = (&self.rows.rows[index], (index as f64 + 0.5) * ROW_HEIGHT - self.top());
            let lane = Lane { window: self.window, width: size.width, middle };
            if let Some(stretch) = row.on_path.filter(|stretch| stretch.overlaps(self.window)) {
                let rect = lane.rect(stretch, ROW_HEIGHT - 2.0);
                scene.fill(rect.at_least(rect.width() + 4.0, 0.0), Ink::Path);
            }
            for (nth, &slot) in row.usual.iter().enumerate().filter(|(_, slot)| slot.overlaps(self.window)) {
                let rect = lane.rect(slot, 18.0).at_least(3.0, 0.0);
                scene.outline(rect, Ink::Usual);
                scene.mark(rect, TimelineMark::Usual(index, nth));
            }
            draw_buckets(&mut scene, &lane, row, index);
            for (nth, bar) in row.bars.iter().enumerate().filter(|(_, bar)| bar.drawn.overlaps(self.window)) {
                draw_bar(&mut scene, &lane, bar);
                scene.mark(lane.rect(bar.drawn, 16.0), TimelineMark::Bar(index, nth));
            }
        }
        scene
    }

    fn tip(&self, mark: TimelineMark) -> Option<Tip> {
        let when = |time: Time| format!("{} {}", words::moment(time, self.zone), self.zone);
        let stretch = |tip: Tip, window: Window| tip.with("From", when(window.from)).with("To", when(window.to));
        // Buckets end on whole pixels.
        let about = |tip: Tip, window: Window| {
            tip.with("From about", when(window.from)).with("For about", words::rough_span(window.length()))
        };
        let (TimelineMark::Bar(row, nth) | TimelineMark::Bucket(row, nth) | TimelineMark::Usual(row, nth)) = mark;
        let row = self.rows.rows.get(row)?;
        let title = printable(row.subject.name());
        Some(match (mark, &row.subject) {
            (TimelineMark::Bar(..), _) => {
                let Bar { attempt, run, number, out_of, .. } = row.bars.get(nth)?;
                let tip = Tip::new(title.into(), "Select for its attempts").with("Cycle", words::day(run.cycle));
                tip.with_attempt(attempt, (*number, *out_of), run.cycle, self.zone)
            }
            (TimelineMark::Usual(..), _) => {
                stretch(Tip::new(format!("Usual slot of {title}"), "Select for its attempts"), *row.usual.get(nth)?)
            }
            (_, Subject::Family { open: true, .. }) => {
                about(Tip::new(title.into(), "Select to zoom in"), row.buckets.get(nth)?.window)
            }
            (_, subject) => {
                let bucket = row.buckets.get(nth)?;
                let hint = if matches!(subject, Subject::Task(_)) { "Select to zoom in" } else { "Select to unfold" };
                about(
                    Tip::new(title.into(), hint).with("Worst", words::outcome(bucket.worst).to_owned()),
                    bucket.window,
                )
            }
        })
    }
}

fn draw_bar(scene: &mut Scene<TimelineMark>, lane: &Lane, Bar { attempt, drawn, .. }: &Bar) {
    // With no start, all that is known is a wait, and how it ended.
    let waited_throughout = attempt.ended.is_some() && attempt.submitted.is_some();
    let ran_from = attempt.started.unwrap_or(if waited_throughout { drawn.to } else { drawn.from });
    let waited = lane.rect(Window::new(drawn.from, ran_from), 6.0);
    if waited.width() >= 0.5 {
        scene.fill(waited, Ink::Waited);
    }
    let ran = Window::new(ran_from, drawn.to);
    if ran.overlaps(lane.window) {
        let rect = lane.rect(ran, 12.0).at_least(2.0, 0.0);
        // Jobs of one name can run side by side, and a seam tells them apart.
        if rect.width() > 6.0 {
            scene.fill(Rect { left: rect.left - 1.0, right: rect.left, ..rect }, Ink::Surface);
        }
        scene.bar(rect, attempt.outcome);
    }
}

fn draw_buckets(scene: &mut Scene<TimelineMark>, lane: &Lane, row: &Row, index: usize) {
    let first = row.buckets.partition_point(|bucket| bucket.window.to < lane.window.from);
    let visible = &row.buckets[first..row.buckets.partition_point(|bucket| bucket.window.from <= lane.window.to)];
    let is_open = matches!(row.subject, Subject::Family { open: true, .. });
    let (ink, height) = if is_open { (Ink::Usual, 3.0) } else { (Ink::Ran, 10.0) };
    // An unbroken stretch takes one fill, and its worse buckets are drawn over that.
    for stretch in visible.chunk_by(|a, b| a.window.to == b.window.from) {
        let well = stretch.iter().filter(|bucket| bucket.worst == Outcome::Complete);
        if let Some(window) = well.map(|bucket| bucket.window).reduce(Window::union) {
            scene.fill(lane.rect(window, height), ink);
        }
    }
    let failures = visible.iter().filter(|bucket| bucket.worst.is_bad()).count();
    let few_failures = failures as f64 * PIXELS_PER_GLYPH <= lane.width;
    let mut worst_last = Outcome::ALL;
    worst_last.order();
    for outcome in worst_last {
        for (nth, bucket) in (first..).zip(visible).filter(|(_, bucket)| bucket.worst == outcome) {
            let rect = lane.rect(bucket.window, 16.0);
            match outcome {
                Outcome::Complete => {}
                Outcome::Failed | Outcome::Killed if few_failures => scene.bar(rect.at_least(2.0, 0.0), outcome),
                Outcome::Failed | Outcome::Killed => scene.fill(rect.at_least(0.0, 18.0), Ink::of(outcome)),
                _ => scene.fill(lane.rect(bucket.window, height), Ink::of(outcome)),
            }
            scene.mark(rect, TimelineMark::Bucket(index, nth));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::super::scene::Shape;
    use super::*;
    use crate::analysis::timeline::Bucket;
    use crate::model::Span;

    fn seconds(from: usize, to: usize) -> Window {
        Window::new(Time::ZERO + Span::seconds(from as i64), Time::ZERO + Span::seconds(to as i64))
    }

    /// A family with what is the worst in each second, if anything.
    fn folded(worst: &[Option<Outcome>]) -> Row {
        let bucket =
            |(at, &worst): (usize, &Option<Outcome>)| Some(Bucket { window: seconds(at, at + 1), worst: worst? });
        Row {
            label: String::new(),
            depth: 0,
            subject: Subject::Family { path: String::new(), tasks: 1, open: false },
            bars: Vec::new(),
            buckets: worst.iter().enumerate().filter_map(bucket).collect(),
            usual: Vec::new(),
            on_path: None,
            extent: None,
        }
    }

    fn fill_on_top(scene: &Scene<TimelineMark>, (x, y): (f64, f64)) -> Option<Ink> {
        scene.shapes.iter().rev().find_map(|shape| match *shape {
            Shape::Fill(at, ink) if at.left < x && x < at.right && at.top < y && y < at.bottom => Some(ink),
            _ => None,
        })
    }

    #[test]
    fn each_bucket_shows_its_outcome_in_its_row_whichever_rows_are_drawn() {
        let mut random = fastrand::Rng::with_seed(8);
        for _ in 0..100 {
            let mut outcome = || Outcome::ALL.get(random.usize(..14).saturating_sub(4)).copied();
            let worst: [[Option<Outcome>; 30]; 8] = std::array::from_fn(|_| std::array::from_fn(|_| outcome()));
            let rows =
                Rows { total: 20, first: 6, rows: worst.iter().map(|row| folded(row)).collect(), selected: None };
            let (first, count) = (random.usize(..20), random.usize(1..12));
            let chart =
                TimelineChart::new(Arc::new(rows), seconds(10, 20), Zone::UTC).narrowed_to(first..first + count);
            let scene = chart.scene(Size { width: 100.0, height: TimelineChart::OWN_HEIGHT.unwrap()(&chart) });
            assert!(scene.size.height <= count as f64 * ROW_HEIGHT);
            for row in (first.max(6)..(first + count).min(14)).map(|row| row - 6) {
                for second in 10..20 {
                    let point = ((second - 10) as f64 * 10.0 + 5.0, (row as f64 + 0.5) * ROW_HEIGHT - chart.top());
                    let expected = worst[row][second];
                    assert_eq!(fill_on_top(&scene, point), expected.map(Ink::of));
                    let before = worst[row][..second].iter().flatten().count();
                    assert!(
                        expected.is_none()
                            || scene.mark_at(point.0, point.1) == Some(TimelineMark::Bucket(row, before))
                    );
                }
            }
        }
    }
}
