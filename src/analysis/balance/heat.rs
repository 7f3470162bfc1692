//! Utilisation over time, for resources in the order of their names.

use serde::{Deserialize, Serialize};

use super::nodes::Resource;
use crate::model::{Time, Window};

/// The window is cut into this many equal parts.
pub const COLUMNS: usize = 120;
/// With more resources than this, a row is the mean of several.
const MAX_ROWS: usize = 100;
/// A zoom on one column takes in this many columns on each side.
const ZOOM_COLUMNS: usize = 10;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct HeatMap {
    pub window: Window,
    pub rows: Vec<HeatRow>,
    /// How many resources a row stands for. The last row may have fewer.
    pub resources_per_row: usize,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct HeatRow {
    pub first_resource: String,
    pub last_resource: String,
    pub resources: usize,
    /// The resources' mean utilisation in each column, from 0 to 1.
    pub utilisation: Vec<f32>,
}

impl HeatMap {
    /// A map on which every resource is idle.
    pub(super) fn new(resources: &[Resource], window: Window) -> HeatMap {
        let resources_per_row = resources.len().div_ceil(MAX_ROWS).max(1);
        let row = |in_row: &[Resource]| HeatRow {
            first_resource: in_row[0].name.clone(),
            last_resource: in_row[in_row.len() - 1].name.clone(),
            resources: in_row.len(),
            utilisation: vec![0.0; COLUMNS],
        };
        HeatMap { window, rows: resources.chunks(resources_per_row).map(row).collect(), resources_per_row }
    }

    /// The stretches that are added for one resource must not overlap.
    pub(super) fn add(&mut self, resource: usize, occupied: Window) {
        let row = &mut self.rows[resource / self.resources_per_row];
        let from = self.window.share_of(occupied.from) * COLUMNS as f64;
        let to = self.window.share_of(occupied.to) * COLUMNS as f64;
        for column in from as usize..(to.ceil() as usize).min(COLUMNS) {
            let share_of_column = to.min(column as f64 + 1.0) - from.max(column as f64);
            row.utilisation[column] += (share_of_column / row.resources as f64) as f32;
        }
    }

    pub fn time_of(&self, column: usize) -> Window {
        Window::new(self.start_of(column), self.start_of(column + 1))
    }

    /// The stretch of time that a click on a column zooms to.
    pub fn zoom_around(&self, column: usize) -> Window {
        Window::new(self.start_of(column.saturating_sub(ZOOM_COLUMNS)), self.start_of(column + ZOOM_COLUMNS))
    }

    fn start_of(&self, column: usize) -> Time {
        self.window.time_at(column.min(COLUMNS) as f64 / COLUMNS as f64)
    }
}
