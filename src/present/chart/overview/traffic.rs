//! Stacked columns over time, for work with no cycles.

use std::sync::Arc;

use crate::analysis::overview::{Bin, Traffic};
use crate::model::{Outcome, Unit, Zone};
use crate::present::chart::axis::{Upright, time_foot};
use crate::present::chart::scene::{Rect, Scene, Size};
use crate::present::chart::{Chart, Ink, Key, Tip};
use crate::words::{self, text};

const COLUMN_GAP: f64 = 1.0;

/// What the columns show.
#[derive(Clone, Copy, PartialEq)]
pub enum TrafficMeasure {
    Outcomes,
    Waits,
    Load,
}

#[derive(Clone, PartialEq)]
pub struct TrafficChart {
    pub traffic: Arc<Traffic>,
    pub measure: TrafficMeasure,
    pub zone: Zone,
}

/// One colour of the stack.
#[derive(Clone, Copy)]
enum Layer {
    Outcome(Outcome),
    MedianWait,
    /// It stands on the median, and reaches up to the 90th percentile.
    LongWait,
    Load,
}

impl Layer {
    fn height(self, bin: &Bin) -> f64 {
        let waits = bin.waits.unwrap_or_default();
        match self {
            Layer::Outcome(outcome) => bin.attempts(outcome) as f64,
            Layer::MedianWait => waits.median.secs_f64(),
            Layer::LongWait => waits.p90.secs_f64() - waits.median.secs_f64(),
            Layer::Load => bin.load,
        }
    }

    fn ink(self) -> Ink {
        match self {
            Layer::Outcome(outcome) => Ink::of(outcome),
            Layer::MedianWait => Ink::Usual,
            Layer::LongWait => Ink::Waited,
            Layer::Load => Ink::Ran,
        }
    }
}

impl TrafficChart {
    /// From the bottom up.
    fn layers(&self) -> Vec<Layer> {
        match self.measure {
            TrafficMeasure::Outcomes => Outcome::ALL.map(Layer::Outcome).to_vec(),
            TrafficMeasure::Waits => vec![Layer::MedianWait, Layer::LongWait],
            TrafficMeasure::Load => vec![Layer::Load],
        }
    }

    fn unit(&self) -> Unit {
        match self.measure {
            TrafficMeasure::Outcomes => Unit::Count,
            TrafficMeasure::Waits => Unit::Seconds,
            TrafficMeasure::Load => Unit::Amount,
        }
    }

    fn label(&self, layer: Layer) -> &'static str {
        match layer {
            Layer::Outcome(outcome) => words::outcome(outcome),
            Layer::MedianWait => text!(overview_key_median),
            Layer::LongWait => text!(overview_key_p90),
            Layer::Load if self.traffic.in_cores => text!(overview_key_cores),
            Layer::Load => text!(overview_key_attempts),
        }
    }
}

impl Chart for TrafficChart {
    /// A bin's place in [`Traffic::bins`].
    type Mark = usize;

    fn scene(&self, size: Size) -> Scene<usize> {
        let bins = &self.traffic.bins;
        let layers = self.layers();
        let mut scene = Scene::new(size);
        let tallest = bins.iter().map(|bin| layers.iter().map(|layer| layer.height(bin)).sum()).fold(0.0, f64::max);
        let scale = Upright::draw(&mut scene, (0.0, tallest), self.unit());
        for (index, bin) in bins.iter().enumerate() {
            let column = scale.column(index, bins.len());
            let sides = (column.left, column.right - COLUMN_GAP);
            let mut bottom = 0.0;
            for layer in layers.iter().filter(|layer| layer.height(bin) > 0.0) {
                let top = bottom + layer.height(bin);
                scene.fill(Rect::between(sides, (scale.y(bottom), scale.y(top))), layer.ink());
                bottom = top;
            }
            scene.mark(column, index);
        }
        time_foot(&mut scene, self.traffic.time.window(), scale.plot.left, self.zone);
        scene
    }

    fn keys(&self) -> Vec<Key> {
        let occurs = |layer: &Layer| self.traffic.bins.iter().any(|bin| layer.height(bin) > 0.0);
        self.layers().into_iter().filter(occurs).map(|layer| Key::Fill(layer.ink(), self.label(layer))).collect()
    }

    fn tip(&self, index: usize) -> Option<Tip> {
        let bin = self.traffic.bins.get(index)?;
        let from = words::moment(self.traffic.time.window_of(index).from, self.zone);
        let title = text!(overview_tip_column, step = self.traffic.time.length, from, zone = self.zone);
        let mut tip = Tip::new(title, text!(overview_tip_open_timeline));
        if self.measure == TrafficMeasure::Waits {
            tip = tip.with(text!(overview_tip_median_wait), bin.waits.map(|waits| words::span(waits.median)));
            tip = tip.with(text!(overview_tip_p90_wait), bin.waits.map(|waits| words::span(waits.p90)));
        } else {
            for layer in self.layers().into_iter().filter(|layer| layer.height(bin) > 0.0) {
                tip = tip.with(self.label(layer), words::amount(layer.height(bin)));
            }
        }
        Some(tip)
    }
}
