//! The timeline's bars.

mod labelled;
mod lane;
mod marker;

use std::ops::Range;
use std::sync::Arc;

use super::axis::{scale_ticks, shade_breaks};
use super::scene::{Rect, Scene, Size};
use super::{Chart, Ink, Tip};
use crate::analysis::time_scale::TimeScale;
use crate::analysis::timeline::{Bar, Bucket, Rows, Subject};
use crate::model::{Time, Window, Zone};
use crate::support::text::printable;
use crate::words::{self, text};
pub use labelled::LabelledTimeline;
use lane::Lane;
pub use marker::Marker;
pub(super) use marker::MarkerLabels;

/// `style/timeline.css` gives the rows of labels the same height.
pub const ROW_HEIGHT: f64 = 24.0;

/// The rows' bars, without their names or their clock.
#[derive(Clone, PartialEq)]
pub struct TimelineChart {
    pub rows: Arc<Rows>,
    /// The time that is drawn. It need not be the zoom that the rows were asked for: while a gesture waits for new
    /// rows, the old ones are drawn moved and scaled.
    pub scale: TimeScale,
    pub zone: Zone,
    pub markers: Vec<Marker>,
    /// The indexes in [`Rows::rows`] of the rows that are drawn.
    drawn: Range<usize>,
}

/// A shape that the pointer can be on.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct TimelineMark {
    /// The index in [`Rows::rows`].
    pub row: usize,
    pub item: RowItem,
}

/// An index among a row's bars, buckets or usual slots, or among the chart's markers.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum RowItem {
    Bar(usize),
    Bucket(usize),
    UsualSlot(usize),
    Marker(usize),
}

impl TimelineChart {
    pub fn new(rows: Arc<Rows>, scale: TimeScale, zone: Zone) -> TimelineChart {
        TimelineChart { drawn: 0..rows.rows.len(), rows, scale, zone, markers: Vec::new() }
    }

    pub fn with_markers(self, markers: Vec<Marker>) -> TimelineChart {
        TimelineChart { markers, ..self }
    }

    /// Draws only these rows of the whole timeline. If it lacks some of them, it draws the nearest that it has.
    pub fn narrowed_to(self, wanted: Range<usize>) -> TimelineChart {
        let held = self.rows.rows.len();
        let count = wanted.len().min(held);
        let first = wanted.start.saturating_sub(self.rows.first).min(held - count);
        TimelineChart { drawn: first..first + count, ..self }
    }

    /// The height of the rows that it holds above the first that it draws.
    pub fn top(&self) -> f64 {
        self.drawn.start as f64 * ROW_HEIGHT
    }

    fn height(&self) -> f64 {
        self.drawn.len() as f64 * ROW_HEIGHT
    }

    fn bar_tip(&self, subject: &Subject, bar: &Bar) -> Tip {
        Tip::new(printable(subject.path()).into_owned(), text!(timeline_tip_hint_attempts))
            .with(text!(timeline_cycle), words::cycle(bar.run.cycle))
            .with_attempt(&bar.attempt, (bar.number, bar.out_of), bar.run.cycle, self.zone)
    }

    fn usual_slot_tip(&self, subject: &Subject, slot: Window) -> Tip {
        Tip::new(text!(timeline_tip_usual_slot, task = subject.path()), text!(timeline_tip_hint_attempts))
            .with(text!(timeline_tip_from), moment_in_zone(slot.from, self.zone))
            .with(text!(timeline_tip_to), moment_in_zone(slot.to, self.zone))
    }

    fn bucket_tip(&self, subject: &Subject, bucket: &Bucket) -> Tip {
        let hint = match subject {
            Subject::Family { open: false, .. } => text!(timeline_tip_hint_unfold),
            Subject::Family { open: true, .. } | Subject::Task(_) => text!(timeline_tip_hint_zoom),
        };
        // The buckets of an open family do not record outcomes.
        let worst =
            (!subject.is_open_family()).then(|| bucket.worst.map_or(text!(legend_waited), words::outcome).to_owned());
        Tip::new(printable(subject.path()).into_owned(), hint)
            .with(text!(timeline_tip_worst), worst)
            .with(text!(timeline_tip_from_about), moment_in_zone(bucket.window.from, self.zone))
            .with(text!(timeline_tip_for_about), words::rough_span(bucket.window.length()))
    }
}

/// "17 Dec 04:40:12 UTC"
pub(super) fn moment_in_zone(time: Time, zone: Zone) -> String {
    text!(tip_time_in_zone, time = words::moment(time, zone), zone)
}

impl Chart for TimelineChart {
    type Mark = TimelineMark;

    const OWN_HEIGHT: Option<fn(&Self) -> f64> = Some(TimelineChart::height);

    fn scene(&self, size: Size) -> Scene<TimelineMark> {
        let mut scene = Scene::new(size);
        shade_breaks(&mut scene, &self.scale, Rect::between((0.0, size.width), (0.0, size.height)));
        for (time, _) in scale_ticks(&self.scale, size.width, self.zone) {
            let x = self.scale.share_of(time) * size.width;
            scene.fill(Rect::between((x, x), (0.0, size.height)), Ink::Grid);
        }
        for index in self.drawn.clone() {
            let middle = (index as f64 + 0.5) * ROW_HEIGHT - self.top();
            let lane = Lane { row: &self.rows.rows[index], index, scale: &self.scale, width: size.width, middle };
            lane.draw(&mut scene);
        }
        for (index, marker) in self.markers.iter().enumerate() {
            if let Some(line) = marker.draw(&mut scene, &self.scale, 0.0) {
                scene.mark(line, TimelineMark { row: self.drawn.start, item: RowItem::Marker(index) });
            }
        }
        scene
    }

    fn tip(&self, mark: TimelineMark) -> Option<Tip> {
        let row = self.rows.rows.get(mark.row)?;
        Some(match mark.item {
            RowItem::Bar(index) => self.bar_tip(&row.subject, row.bars.get(index)?),
            RowItem::Bucket(index) => self.bucket_tip(&row.subject, row.buckets.get(index)?),
            RowItem::UsualSlot(index) => self.usual_slot_tip(&row.subject, *row.usual_slots.get(index)?),
            RowItem::Marker(index) => self.markers.get(index)?.tip.clone(),
        })
    }
}

#[cfg(test)]
mod tests {
    use super::super::scene::Shape;
    use super::*;
    use crate::analysis::timeline::Row;
    use crate::model::{Outcome, Span};

    fn seconds(from: usize, to: usize) -> Window {
        Window::new(Time::ZERO + Span::seconds(from as i64), Time::ZERO + Span::seconds(to as i64))
    }

    /// A folded family, given the worst outcome in each second in which something ran.
    fn folded_family(worst: &[Option<Outcome>]) -> Row {
        let bucket = |(second, &worst): (usize, &Option<Outcome>)| {
            Some(Bucket { window: seconds(second, second + 1), worst: Some(worst?) })
        };
        Row {
            family: None,
            label: String::new(),
            depth: 0,
            subject: Subject::Family { path: String::new(), tasks: 1, open: false },
            bars: Vec::new(),
            buckets: worst.iter().enumerate().filter_map(bucket).collect(),
            usual_slots: Vec::new(),
            on_path: None,
            extent: None,
        }
    }

    fn fill_on_top(scene: &Scene<TimelineMark>, x: f64, y: f64) -> Option<Ink> {
        scene.shapes.iter().rev().find_map(|shape| match *shape {
            Shape::Fill(rect, ink) if rect.left < x && x < rect.right && rect.top < y && y < rect.bottom => Some(ink),
            _ => None,
        })
    }

    #[test]
    fn each_bucket_shows_its_outcome_in_its_row_whichever_rows_are_drawn() {
        /// The answer holds these of the timeline's 20 rows.
        const HELD: Range<usize> = 6..14;
        let mut random = fastrand::Rng::with_seed(8);
        for _ in 0..100 {
            // About a third of the seconds are complete, and a fifth are empty.
            let mut outcome = || Outcome::ALL.get(random.usize(..14).saturating_sub(4)).copied();
            let worst = Vec::from_iter(HELD.map(|_| Vec::from_iter((0..30).map(|_| outcome()))));
            let rows = worst.iter().map(|row| folded_family(row)).collect();
            let rows = Arc::new(Rows { total: 20, first: HELD.start, rows, ..Rows::default() });
            let first = random.usize(..20);
            let wanted = first..first + random.usize(1..12);

            let chart = TimelineChart::new(rows, TimeScale::new(seconds(10, 20), Default::default()), Zone::UTC)
                .narrowed_to(wanted.clone());
            let scene = chart.scene(Size { width: 100.0, height: TimelineChart::OWN_HEIGHT.unwrap()(&chart) });
            assert!(scene.size.height <= wanted.len() as f64 * ROW_HEIGHT);
            for row in wanted.filter(|row| HELD.contains(row)).map(|row| row - HELD.start) {
                for second in 10..20 {
                    let x = (second - 10) as f64 * 10.0 + 5.0;
                    let y = (row as f64 + 0.5) * ROW_HEIGHT - chart.top();
                    let expected = worst[row][second];
                    assert_eq!(fill_on_top(&scene, x, y), expected.map(Ink::of));
                    if expected.is_some() {
                        let item = RowItem::Bucket(worst[row][..second].iter().flatten().count());
                        assert_eq!(scene.mark_at(x, y), Some(TimelineMark { row, item }));
                    }
                }
            }
        }
    }
}
