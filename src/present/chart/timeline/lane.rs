//! Draws one row of the timeline.

use super::{ROW_HEIGHT, RowItem, TimelineMark};
use crate::analysis::time_scale::TimeScale;
use crate::analysis::timeline::{Bar, Row};
use crate::model::{Outcome, Time, Window};
use crate::present::chart::{Ink, Rect, Scene};
use crate::support::sorting::Sorting;

const CRITICAL_PATH_HEIGHT: f64 = ROW_HEIGHT - 2.0;
const USUAL_SLOT_HEIGHT: f64 = 18.0;
const RUN_HEIGHT: f64 = 12.0;
const WAIT_HEIGHT: f64 = 6.0;
/// The range of an expected end lies this far below the row's centre line, clear of its bar.
const RANGE_OFFSET: f64 = 8.0;
const EXPECTED_HEIGHT: f64 = 10.0;
const BUCKET_HEIGHT: f64 = 10.0;
const OPEN_FAMILY_HEIGHT: f64 = 3.0;
/// A failure that has no glyph is taller than the other buckets, so that colour is not all that marks it.
const PLAIN_FAILURE_HEIGHT: f64 = 18.0;
/// The height within which the pointer is on a bar or a bucket.
const MARK_HEIGHT: f64 = 16.0;

/// The critical path is this much wider than the time that it covers, so that it shows around a bar.
const CRITICAL_PATH_PADDING: f64 = 4.0;
const MIN_USUAL_SLOT_WIDTH: f64 = 3.0;
const MIN_RUN_WIDTH: f64 = 2.0;
/// A shorter wait is not drawn.
const MIN_WAIT_WIDTH: f64 = 0.5;
/// Only a wider bar has room for a gap before it.
const MIN_WIDTH_FOR_GAP: f64 = 6.0;
/// If a row has fewer pixels than this for each bucket with a failure, glyphs would bury it, and are left out.
const MIN_PIXELS_PER_GLYPH: f64 = 80.0;
/// Shapes are cut off this far outside the plot, so that an outline's cut edge does not show.
const OVERHANG: f64 = 2.0;

/// A row, and where it is drawn.
pub(super) struct Lane<'a> {
    pub row: &'a Row,
    /// The row's index, for its marks.
    pub index: usize,
    /// The time that spans `width`.
    pub scale: &'a TimeScale,
    pub width: f64,
    /// The y of the row's centre line.
    pub middle: f64,
}

impl Lane<'_> {
    pub fn draw(&self, scene: &mut Scene<TimelineMark>) {
        if let Some(on_path) = self.row.on_path.filter(|on_path| on_path.overlaps(self.scale.window)) {
            let rect = self.rect(on_path, CRITICAL_PATH_HEIGHT);
            scene.fill(rect.at_least(rect.width() + CRITICAL_PATH_PADDING, 0.0), Ink::Path);
        }
        for (index, &slot) in
            self.row.usual_slots.iter().enumerate().filter(|(_, slot)| slot.overlaps(self.scale.window))
        {
            let rect = self.rect(slot, USUAL_SLOT_HEIGHT).at_least(MIN_USUAL_SLOT_WIDTH, 0.0);
            scene.outline(rect, Ink::Usual);
            scene.mark(rect, self.mark(RowItem::UsualSlot(index)));
        }
        self.draw_expected(scene);
        self.draw_buckets(scene);
        for (index, bar) in self.row.bars.iter().enumerate().filter(|(_, bar)| bar.drawn.overlaps(self.scale.window)) {
            self.draw_bar(scene, bar);
            scene.mark(self.rect(bar.drawn, MARK_HEIGHT), self.mark(RowItem::Bar(index)));
        }
    }

    fn draw_expected(&self, scene: &mut Scene<TimelineMark>) {
        let window = self.scale.window;
        for (index, bar) in self.row.expected.iter().enumerate().filter(|(_, bar)| bar.extent().overlaps(window)) {
            if bar.drawn.overlaps(window) {
                scene.expected(self.rect(bar.drawn, EXPECTED_HEIGHT));
            }
            let range = Window::new(bar.expected.earliest_end, bar.expected.latest_end);
            // Ranges that ran into each other could not be told apart, and the last is the one that matters.
            let is_clear = self.row.expected.get(index + 1).is_none_or(|next| range.to < next.expected.earliest_end);
            if is_clear && range.overlaps(window) {
                scene.range((self.x(range.from), self.x(range.to)), self.middle + RANGE_OFFSET);
            }
            scene.mark(self.rect(bar.extent(), USUAL_SLOT_HEIGHT), self.mark(RowItem::Expected(index)));
        }
    }

    /// Draws the attempt's wait, and then its run.
    fn draw_bar(&self, scene: &mut Scene<TimelineMark>, bar: &Bar) {
        let Bar { attempt, drawn, .. } = bar;
        let ran_from = bar.ran_from();
        let wait = self.rect(Window::new(drawn.from, ran_from), WAIT_HEIGHT);
        if wait.width() >= MIN_WAIT_WIDTH {
            scene.fill(wait, Ink::Waited);
        }
        let ran = Window::new(ran_from, drawn.to);
        if ran.overlaps(self.scale.window) {
            let rect = self.rect(ran, RUN_HEIGHT).at_least(MIN_RUN_WIDTH, 0.0);
            // Jobs of one name can overlap, and a gap of one pixel tells them apart.
            if rect.width() > MIN_WIDTH_FOR_GAP {
                scene.fill(Rect { left: rect.left - 1.0, right: rect.left, ..rect }, Ink::Surface);
            }
            scene.bar(rect, attempt.outcome);
        }
    }

    fn draw_buckets(&self, scene: &mut Scene<TimelineMark>) {
        let buckets = &self.row.buckets;
        let first = buckets.partition_point(|bucket| bucket.window.to < self.scale.window.from);
        let end = buckets.partition_point(|bucket| bucket.window.from <= self.scale.window.to);
        let visible = &buckets[first..end];
        let is_open = self.row.subject.is_open_family();
        let height = if is_open { OPEN_FAMILY_HEIGHT } else { BUCKET_HEIGHT };

        // An open family leaves the waits to the rows below it.
        for (index, bucket) in (first..).zip(visible).filter(|(_, bucket)| bucket.worst.is_none() && !is_open) {
            scene.fill(self.rect(bucket.window, WAIT_HEIGHT), Ink::Waited);
            scene.mark(self.rect(bucket.window, MARK_HEIGHT), self.mark(RowItem::Bucket(index)));
        }

        // For speed, the complete buckets of an unbroken stretch share one fill, and the others are drawn over it.
        for stretch in visible.chunk_by(|a, b| a.window.to == b.window.from && b.worst.is_some()) {
            let complete = stretch.iter().filter(|bucket| bucket.worst == Some(Outcome::Complete));
            if let Some(window) = complete.map(|bucket| bucket.window).reduce(Window::union) {
                scene.fill(self.rect(window, height), if is_open { Ink::Usual } else { Ink::Ran });
            }
        }

        let failures = visible.iter().filter(|bucket| bucket.worst.is_some_and(Outcome::is_bad)).count();
        let has_room_for_glyphs = failures as f64 * MIN_PIXELS_PER_GLYPH <= self.width;
        let mut worst_last = Outcome::ALL;
        worst_last.order();
        for outcome in worst_last {
            for (index, bucket) in (first..).zip(visible).filter(|(_, bucket)| bucket.worst == Some(outcome)) {
                let rect = self.rect(bucket.window, MARK_HEIGHT);
                if outcome.is_bad() && has_room_for_glyphs {
                    scene.bar(rect.at_least(MIN_RUN_WIDTH, 0.0), outcome);
                } else if outcome.is_bad() {
                    scene.fill(rect.at_least(0.0, PLAIN_FAILURE_HEIGHT), Ink::of(outcome));
                } else if outcome != Outcome::Complete {
                    scene.fill(self.rect(bucket.window, height), Ink::of(outcome));
                }
                scene.mark(rect, self.mark(RowItem::Bucket(index)));
            }
        }
    }

    fn mark(&self, item: RowItem) -> TimelineMark {
        TimelineMark { row: self.index, item }
    }

    fn x(&self, time: Time) -> f64 {
        (self.scale.share_of(time) * self.width).clamp(-OVERHANG, self.width + OVERHANG)
    }

    /// A rectangle over this time, centred on the row.
    fn rect(&self, window: Window, height: f64) -> Rect {
        let top = self.middle - height / 2.0;
        let bottom = self.middle + height / 2.0;
        Rect::between((self.x(window.from), self.x(window.to)), (top, bottom))
    }
}
