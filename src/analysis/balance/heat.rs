//! Utilisation over time, for resources in the order of their names.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use crate::model::Window;
use crate::words;

pub const COLUMNS: usize = 120;
/// With more resources than this, a row is the mean of several.
const MAX_ROWS: usize = 100;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Heat {
    pub window: Window,
    pub rows: Vec<HeatRow>,
    per_row: usize,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct HeatRow {
    pub first: String,
    pub last: String,
    pub resources: usize,
    /// From 0 to 1, in each equal part of the window.
    pub shares: Vec<f32>,
}

impl Heat {
    pub(super) fn new(names: &[String], window: Window) -> Heat {
        let per_row = names.len().div_ceil(MAX_ROWS).max(1);
        let row = |names: &[String]| HeatRow {
            first: words::resource(&names[0]),
            last: words::resource(&names[names.len() - 1]),
            resources: names.len(),
            shares: vec![0.0; COLUMNS],
        };
        Heat { window, rows: names.chunks(per_row).map(row).collect(), per_row }
    }

    pub(super) fn add(&mut self, resource: usize, busy: Window) {
        let row = &mut self.rows[resource / self.per_row];
        let [from, to] = [busy.from, busy.to].map(|time| self.window.share_of(time) * COLUMNS as f64);
        for column in from as usize..(to.ceil() as usize).min(COLUMNS) {
            let covered = to.min(column as f64 + 1.0) - from.max(column as f64);
            row.shares[column] += (covered / row.resources as f64) as f32;
        }
    }

    pub fn time_of(&self, columns: Range<usize>) -> Window {
        let edge = |column: usize| self.window.time_at(column.min(COLUMNS) as f64 / COLUMNS as f64);
        Window::new(edge(columns.start), edge(columns.end))
    }
}
