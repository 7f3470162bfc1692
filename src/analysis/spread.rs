//! How evenly loads are spread.

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Spread {
    pub mean: f64,
    /// The population standard deviation.
    pub deviation: f64,
    /// How far the largest load is above the mean, where 1 is 100%.
    pub imbalance: f64,
}

impl Spread {
    pub(crate) fn of(loads: &[f64]) -> Spread {
        let count = loads.len().max(1) as f64;
        let mean = loads.iter().sum::<f64>() / count;
        let largest = loads.iter().copied().fold(0.0, f64::max);
        let variance = loads.iter().map(|load| (load - mean).powi(2)).sum::<f64>() / count;
        let imbalance = if mean > 0.0 { ((largest - mean) / mean).max(0.0) } else { 0.0 };
        Spread { mean, deviation: variance.sqrt(), imbalance }
    }
}
