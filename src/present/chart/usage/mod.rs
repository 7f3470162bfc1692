//! The charts of a cluster's usage.

mod occupancy;
mod over_time;
mod ranking;

use super::Ink;
use super::scene::{Align, Rect, Scene, text_width};
use crate::analysis::usage::{LayerJobs, MAX_LAYERS, Usage};
use crate::model::{Dimension, Time, Window};
use crate::words::text;
pub use occupancy::OccupancyChart;
pub use over_time::UsageOverTimeChart;
pub use ranking::RankingChart;

const GROUP_INKS: [Ink; MAX_LAYERS] = [Ink::Group1, Ink::Group2, Ink::Group3, Ink::Group4, Ink::Group5, Ink::Group6];

/// A group has one colour in the ranking and in the stack. Where nothing is stacked, all have the plain one.
fn ink_of_group(usage: &Usage, key: &str) -> Ink {
    let layers = &usage.over_time.layers;
    if layers.iter().all(|layer| layer.jobs == LayerJobs::All) {
        return Ink::Ran;
    }
    let of_outcome = key.parse().ok().filter(|_| usage.by == Dimension::Outcome).map(Ink::of);
    let place = layers.iter().position(|layer| matches!(&layer.jobs, LayerJobs::Group(own) if own == key));
    of_outcome.or(place.map(|place| GROUP_INKS[place])).unwrap_or(Ink::Waited)
}

/// Shades the part of a plot over `window` that lies before the export is complete. It must be drawn before the data.
fn shade_incomplete<Mark: Copy>(scene: &mut Scene<Mark>, plot: Rect, window: Window, complete_from: Option<Time>) {
    let Some(until) = complete_from.filter(|&until| until > window.from) else { return };
    let shaded = Rect { right: plot.left + window.share_of(until).min(1.0) * plot.width(), ..plot };
    scene.fill(shaded, Ink::Grid);
    let label = text!(usage_incomplete);
    if text_width(label) < shaded.width() {
        scene.text(label.to_owned(), (shaded.centre().0, shaded.top + 9.0), Align::Centre, Ink::Muted);
    }
}
