//! How a task's run times are spread.

use std::sync::Arc;

use super::axis::Upright;
use super::scene::{Rect, Scene, Size};
use super::{Chart, Ink, Tip};
use crate::analysis::history::History;
use crate::model::Unit;
use crate::words;

#[derive(Clone, PartialEq)]
pub struct HistogramChart(pub Arc<History>);

impl Chart for HistogramChart {
    type Mark = usize;

    fn scene(&self, size: Size) -> Scene<usize> {
        let (histogram, mut scene) = (&self.0.histogram, Scene::new(size));
        let tallest = histogram.counts.iter().copied().max().unwrap_or(1);
        let scale = Upright::draw(&mut scene, (0.0, tallest as f64), Unit::Count);
        let mut labels = Vec::new();
        for (bin, &count) in histogram.counts.iter().enumerate() {
            let whole = scale.column(bin, histogram.counts.len());
            if count > 0 {
                scene.fill(Rect { left: whole.left + 1.0, top: scale.y(count as f64), ..whole }, Ink::Ran);
                scene.mark(whole, bin);
            }
            labels.push((whole.left, words::span(histogram.edge(bin))));
        }
        labels.push((scale.plot.right, words::span(histogram.edge(histogram.counts.len()))));
        scale.label_foot(&mut scene, labels);
        scene
    }

    fn tip(&self, bin: usize) -> Option<Tip> {
        let histogram = &self.0.histogram;
        let title = format!("{} to {}", words::span(histogram.edge(bin)), words::span(histogram.edge(bin + 1)));
        let count = format!("{} of {}", words::count(*histogram.counts.get(bin)?), words::count(self.0.stats.timed));
        Some(Tip::new(title, "Select to open the latest of them").with("Attempts", count))
    }
}
