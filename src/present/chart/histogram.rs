//! How a task's run times are spread.

use std::sync::Arc;

use super::axis::Upright;
use super::scene::{Rect, Scene, Size};
use super::{Chart, Ink, Tip};
use crate::analysis::history::History;
use crate::model::Unit;
use crate::words::{self, text};

const GAP_BETWEEN_BARS: f64 = 1.0;

#[derive(Clone, PartialEq)]
pub struct HistogramChart {
    pub history: Arc<History>,
}

impl Chart for HistogramChart {
    /// The index of a bin.
    type Mark = usize;

    fn scene(&self, size: Size) -> Scene<usize> {
        let histogram = &self.history.histogram;
        let bins = histogram.counts.len();
        let mut scene = Scene::new(size);
        let tallest = histogram.counts.iter().copied().max().unwrap_or(1);
        let scale = Upright::draw(&mut scene, (0.0, tallest as f64), Unit::Count);
        let mut labels = Vec::new();
        for (bin, &count) in histogram.counts.iter().enumerate() {
            let area = scale.column(bin, bins);
            if count > 0 {
                scene.fill(Rect { left: area.left + GAP_BETWEEN_BARS, top: scale.y(count as f64), ..area }, Ink::Ran);
                scene.mark(area, bin);
            }
            labels.push((area.left, words::span(histogram.edge(bin))));
        }
        labels.push((scale.plot.right, words::span(histogram.edge(bins))));
        scale.label_foot(&mut scene, labels);
        scene
    }

    fn tip(&self, bin: usize) -> Option<Tip> {
        let History { histogram, stats, .. } = &*self.history;
        let title = text!(task_histogram_bin, from = histogram.edge(bin), to = histogram.edge(bin + 1));
        let count = text!(task_part_of_total, part = histogram.counts.get(bin)?, total = stats.timed);
        Some(Tip::new(title, text!(task_histogram_tip_hint)).with(text!(task_histogram_tip_attempts), count))
    }
}
