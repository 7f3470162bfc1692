//! The charts of a cluster's usage.

mod occupancy;
mod over_time;
mod ranking;

use super::Ink;
use super::scene::{Rect, Scene};
use crate::analysis::usage::{LayerJobs, MAX_LAYERS, Usage};
use crate::model::{Dimension, Time, Window};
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

/// The end of the part of `window` for which the export is incomplete.
fn incomplete_until(window: Window, complete_from: Option<Time>) -> Option<Time> {
    complete_from.filter(|&until| until > window.from).map(|until| until.min(window.to))
}

/// Hatches that part of a plot over `window`.
fn hatch_incomplete<Mark: Copy>(scene: &mut Scene<Mark>, plot: Rect, window: Window, complete_from: Option<Time>) {
    if let Some(until) = incomplete_until(window, complete_from) {
        scene.incomplete(Rect { right: plot.left + window.share_of(until) * plot.width(), ..plot });
    }
}
