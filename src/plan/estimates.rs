//! Estimated costs against measured durations.

use serde::{Deserialize, Serialize};

use super::batch::Batch;
use crate::model::Unit;
use crate::support::text::printable;
use crate::words;

const MAX_POINTS: usize = 400;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Estimates {
    /// How many rows have both.
    pub rows: usize,
    /// Task, estimate and seconds, for rows at even steps.
    pub points: Vec<(String, f64, f64)>,
    /// What one unit of cost stands for, by least squares.
    pub seconds_per_cost: f64,
    /// The mean distance of the durations from the estimates at that rate, in seconds.
    pub mean_miss: f64,
    pub worst: (String, f64),
}

impl Estimates {
    pub(super) fn of(batch: &Batch) -> Option<Estimates> {
        let rows = batch.tasks.iter().zip(&batch.costs).zip(&batch.measured);
        let rows: Vec<(&String, f64, f64)> =
            rows.filter_map(|((task, &cost), &took)| Some((task, cost, took?))).collect();
        let squares: f64 = rows.iter().map(|(_, cost, _)| cost * cost).sum();
        let products: f64 = rows.iter().map(|(_, cost, took)| cost * took).sum();
        let rate = if batch.unit == Unit::Seconds || squares == 0.0 { 1.0 } else { products / squares };
        let misses = || rows.iter().map(|&(task, cost, took)| (task, (took - rate * cost).abs()));
        let worst = misses().max_by(|a, b| a.1.total_cmp(&b.1))?;
        let shown = rows.iter().step_by(rows.len().div_ceil(MAX_POINTS));
        Some(Estimates {
            rows: rows.len(),
            points: shown.map(|&(task, cost, took)| (task.clone(), cost, took)).collect(),
            seconds_per_cost: rate,
            mean_miss: misses().map(|(_, miss)| miss).sum::<f64>() / rows.len() as f64,
            worst: (worst.0.clone(), worst.1),
        })
    }

    pub fn sentence(&self, unit: Unit) -> String {
        let seconds = |value| Unit::Seconds.text(value);
        let rate = match unit {
            Unit::Seconds => String::new(),
            _ => format!("A cost of 1 stands for about {}. ", seconds(self.seconds_per_cost)),
        };
        format!(
            "{rate}Over {}, the estimate misses by {} on average, and most for {}, by {}.",
            words::counted(self.rows, "row"),
            seconds(self.mean_miss),
            printable(&self.worst.0),
            seconds(self.worst.1)
        )
    }
}
