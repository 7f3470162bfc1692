//! Estimated costs against measured durations.

use serde::{Deserialize, Serialize};

use super::batch::Batch;
use crate::model::Unit;

/// With more rows than this, only a sample is plotted.
const MAX_SAMPLE: usize = 400;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Estimates {
    /// How many rows have both an estimate and a duration.
    pub rows: usize,
    /// Some of those rows, taken at even steps.
    pub sample: Vec<EstimatedTask>,
    /// What one unit of cost stands for, by least squares.
    pub seconds_per_cost: f64,
    /// The mean distance of the durations from the estimates at that rate, in seconds.
    pub mean_miss: f64,
    /// The task whose estimate misses most, and by how many seconds.
    pub worst_task: String,
    pub worst_miss: f64,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct EstimatedTask<Name = String> {
    pub name: Name,
    pub cost: f64,
    pub measured_seconds: f64,
}

impl Estimates {
    /// `None` if no row has both.
    pub(super) fn of(batch: &Batch) -> Option<Estimates> {
        let all = batch.tasks.iter().zip(&batch.costs).zip(&batch.measured);
        let rows = Vec::from_iter(all.filter_map(|((name, &cost), &measured)| {
            Some(EstimatedTask { name: name.as_str(), cost, measured_seconds: measured? })
        }));
        let seconds_per_cost = if batch.unit == Unit::Seconds { 1.0 } else { fitted_rate(&rows) };
        let miss = |row: &EstimatedTask<&str>| (row.measured_seconds - seconds_per_cost * row.cost).abs();
        let worst = rows.iter().max_by(|a, b| miss(a).total_cmp(&miss(b)))?;
        let sample = rows.iter().step_by(rows.len().div_ceil(MAX_SAMPLE)).map(|row| EstimatedTask {
            name: row.name.to_owned(),
            cost: row.cost,
            measured_seconds: row.measured_seconds,
        });
        Some(Estimates {
            rows: rows.len(),
            sample: sample.collect(),
            seconds_per_cost,
            mean_miss: rows.iter().map(miss).sum::<f64>() / rows.len() as f64,
            worst_task: worst.name.to_owned(),
            worst_miss: miss(worst),
        })
    }
}

/// The slope of the least-squares line through the origin. It is 1 if every cost is 0.
fn fitted_rate(rows: &[EstimatedTask<&str>]) -> f64 {
    let squares: f64 = rows.iter().map(|row| row.cost * row.cost).sum();
    let products: f64 = rows.iter().map(|row| row.cost * row.measured_seconds).sum();
    if squares == 0.0 { 1.0 } else { products / squares }
}
