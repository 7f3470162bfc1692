//! A stretch of a task's run times, at the size of a word.

use super::scene::{Rect, Scene, Size};
use super::{Chart, Ink, Key};
use crate::analysis::tasks::Spark;
use crate::words::text;

/// The most width that a run gets, including the gap after its bar.
const MAX_COLUMN_WIDTH: f64 = 6.0;
const GAP_BETWEEN_BARS: f64 = 1.0;
const MIN_BAR_HEIGHT: f64 = 1.0;
/// A run with a failure has a dot at the top, so that colour is not all that marks it.
const FAILURE_DOT_HEIGHT: f64 = 3.0;
/// The room above the tallest bar, for that dot and a gap.
const HEADROOM: f64 = FAILURE_DOT_HEIGHT + 2.0;
/// The scale reaches at least this many seconds, so that run times of zero do not divide by zero.
const MIN_SCALE: f64 = 1e-9;

/// A bar for each run, the oldest first. `None` leaves a gap for a day without a run.
#[derive(Clone, PartialEq)]
pub struct Sparkline(pub Vec<Option<Spark>>);

impl Sparkline {
    /// One legend for a whole column of sparklines.
    pub fn legend() -> Vec<Key> {
        vec![Key::Fill(Ink::Open, text!(task_key_run_time)), Key::Fill(Ink::Failed, text!(task_key_had_failure))]
    }
}

fn ink_of(spark: &Spark) -> Ink {
    if spark.had_failure {
        Ink::Failed
    } else if spark.is_marked {
        Ink::Unusual
    } else {
        Ink::Open
    }
}

impl Chart for Sparkline {
    type Mark = ();

    fn scene(&self, size: Size) -> Scene<()> {
        let Sparkline(sparks) = self;
        let mut scene = Scene::new(size);
        let longest = sparks.iter().flatten().map(|spark| spark.run_time.secs_f64()).fold(MIN_SCALE, f64::max);
        let column_width = (size.width / sparks.len() as f64).floor().min(MAX_COLUMN_WIDTH);
        let height_range = size.height - (HEADROOM + MIN_BAR_HEIGHT);
        for (index, spark) in sparks.iter().enumerate() {
            let Some(spark) = spark else { continue };
            let left = index as f64 * column_width;
            let right = left + column_width - GAP_BETWEEN_BARS;
            let height = MIN_BAR_HEIGHT + height_range * spark.run_time.secs_f64() / longest;
            scene.fill(Rect::between((left, right), (size.height - height, size.height)), ink_of(spark));
            if spark.had_failure {
                scene.fill(Rect::between((left, right), (0.0, FAILURE_DOT_HEIGHT)), Ink::Failed);
            }
        }
        scene
    }
}
