//! A metric over time, with a layer for each of the largest groups.

use std::sync::Arc;

use super::{hatch_incomplete, incomplete_until, ink_of_group};
use crate::analysis::usage::{Layer, LayerJobs, OverTime, Usage};
use crate::model::Zone;
use crate::present::chart::axis::{Upright, time_foot};
use crate::present::chart::scene::{Rect, Scene, Size};
use crate::present::chart::{Chart, Ink, Key, Tip};
use crate::support::text::excerpt;
use crate::words::{self, text};

const COLUMN_GAP: f64 = 1.0;
const MAX_KEY_CHARS: usize = 32;

#[derive(Clone, PartialEq)]
pub struct UsageOverTimeChart {
    pub usage: Arc<Usage>,
    pub zone: Zone,
}

impl UsageOverTimeChart {
    fn ink(&self, layer: &Layer) -> Ink {
        match &layer.jobs {
            LayerJobs::Group(key) => ink_of_group(&self.usage, key),
            LayerJobs::Others(_) => Ink::Waited,
            LayerJobs::All => Ink::Ran,
        }
    }

    fn name(&self, layer: &Layer) -> String {
        match &layer.jobs {
            LayerJobs::Group(key) => words::dimension_value(&self.usage.by, key),
            LayerJobs::Others(count) => text!(usage_other_groups, count),
            LayerJobs::All => text!(usage_all_jobs).to_owned(),
        }
    }

    fn total(&self, bin: usize) -> f64 {
        self.usage.over_time.layers.iter().filter_map(|layer| layer.values[bin]).sum()
    }
}

impl Chart for UsageOverTimeChart {
    /// The place of a bin, and that of a layer.
    type Mark = (usize, usize);

    fn scene(&self, size: Size) -> Scene<(usize, usize)> {
        let OverTime { time, layers } = &self.usage.over_time;
        let mut scene = Scene::new(size);
        let tallest = (0..time.count).map(|bin| self.total(bin)).fold(0.0, f64::max);
        let scale = Upright::draw(&mut scene, (0.0, tallest), self.usage.metric.unit());
        hatch_incomplete(&mut scene, scale.plot, time.window(), self.usage.complete_from);
        let inks = Vec::from_iter(layers.iter().map(|layer| self.ink(layer)));
        for bin in 0..time.count {
            let column = scale.column(bin, time.count);
            let mut bottom = 0.0;
            for (place, layer) in layers.iter().enumerate() {
                let Some(value) = layer.values[bin].filter(|&value| value > 0.0 || layers.len() == 1) else { continue };
                let rect =
                    Rect::between((column.left, column.right - COLUMN_GAP), (scale.y(bottom), scale.y(bottom + value)));
                if value > 0.0 {
                    scene.fill(rect, inks[place]);
                }
                scene.mark(if layers.len() == 1 { column } else { rect }, (bin, place));
                bottom += value;
            }
        }
        time_foot(&mut scene, time.window(), scale.plot.left, self.zone);
        scene
    }

    fn keys(&self) -> Vec<Key> {
        let stacked = self.usage.over_time.layers.iter().filter(|layer| layer.jobs != LayerJobs::All);
        let named =
            stacked.map(|layer| Key::Named(self.ink(layer), excerpt(self.name(layer).as_bytes(), MAX_KEY_CHARS)));
        let incomplete = incomplete_until(self.usage.over_time.time.window(), self.usage.complete_from);
        named.chain(incomplete.map(|_| Key::Incomplete)).collect()
    }

    fn tip(&self, (bin, layer): (usize, usize)) -> Option<Tip> {
        let OverTime { time, layers } = &self.usage.over_time;
        let metric = self.usage.metric;
        let layer = layers.get(layer)?;
        let hint = if let LayerJobs::Group(_) = layer.jobs {
            text!(usage_tip_filter)
        } else {
            text!(overview_tip_open_timeline)
        };
        let from = words::moment(time.window_of(bin).from, self.zone);
        let tip = Tip::new(self.name(layer), hint)
            .with(text!(usage_tip_time), text!(overview_tip_column, step = time.length, from, zone = self.zone))
            .with(&metric.title().to_string(), metric.unit().text((*layer.values.get(bin)?)?))
            .with(text!(usage_all_jobs), (layers.len() > 1).then(|| metric.unit().text(self.total(bin))));
        Some(tip)
    }
}
