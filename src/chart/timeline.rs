//! The timeline's bars.

use std::sync::Arc;

use super::axis::time_ticks;
use super::scene::{Rect, Scene, Size};
use super::{Chart, Ink, Tip};
use crate::analysis::timeline::{Bar, Row, Rows, Subject};
use crate::model::{Outcome, Time, Window, Zone};
use crate::sorting::Sorting;
use crate::words;

/// The style sheet gives the labels' rows the same height.
pub const ROW_HEIGHT: f64 = 24.0;
/// With more failures than this in a row, they are told by their height alone.
const MOST_GLYPHS: usize = 24;

/// The window need not be the one that the rows were asked for: while a gesture waits for new rows,
/// the last are drawn moved and scaled.
#[derive(Clone, PartialEq)]
pub struct TimelineChart {
    pub rows: Arc<Rows>,
    pub window: Window,
    pub zone: Zone,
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

    fn scene(&self, size: Size) -> Scene<TimelineMark> {
        let mut scene = Scene::new(size);
        for (time, _) in time_ticks(self.window, size.width, self.zone) {
            let x = self.window.share_of(time) * size.width;
            scene.fill(Rect::between((x, x), (0.0, size.height)), Ink::Grid);
        }
        for (index, row) in self.rows.rows.iter().enumerate() {
            let lane = Lane { window: self.window, width: size.width, middle: (index as f64 + 0.5) * ROW_HEIGHT };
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
        let title = words::printable(row.subject.name());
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
    let mut visible: Vec<_> =
        row.buckets.iter().enumerate().filter(|(_, bucket)| bucket.window.overlaps(lane.window)).collect();
    visible.order_by_key(|(_, bucket)| bucket.worst);
    let few_failures = visible.iter().filter(|(_, bucket)| bucket.worst.is_bad()).count() <= MOST_GLYPHS;
    for (nth, bucket) in visible {
        let rect = |height| lane.rect(bucket.window, height);
        match bucket.worst {
            _ if matches!(row.subject, Subject::Family { open: true, .. }) => scene.fill(rect(3.0), Ink::Usual),
            Outcome::Failed | Outcome::Killed if few_failures => scene.bar(rect(16.0).at_least(2.0, 0.0), bucket.worst),
            Outcome::Failed | Outcome::Killed => scene.fill(rect(18.0), Ink::of(bucket.worst)),
            other => scene.fill(rect(10.0), Ink::of(other)),
        }
        scene.mark(rect(16.0), TimelineMark::Bucket(index, nth));
    }
}
