//! Costs as whole numbers, so that 0.1 + 0.2 ties with 0.3, and a bound can prove a split the best.

use crate::support::sorting::Sorting;

/// A float holds this many digits faithfully, with one to spare for the sums behind a cost.
const LARGEST_SIZE: f64 = 1e14;
/// Twice the total must fit a `u64`.
const LARGEST_TOTAL: f64 = 4e18;

pub struct Sizes {
    pub all: Vec<u64>,
    pub(super) falling: Vec<u64>,
    /// Where each of `falling` is in `all`.
    places: Vec<u32>,
    /// A size of 1 is `step` × 10^−`decimals` of cost.
    step: u64,
    decimals: i32,
}

impl Sizes {
    pub fn of(costs: &[f64]) -> Sizes {
        let (largest, total) = (costs.iter().copied().fold(0.0, f64::max), costs.iter().sum::<f64>());
        let fits =
            |decimals: &i32| shifted(largest, *decimals) < LARGEST_SIZE && shifted(total, *decimals) < LARGEST_TOTAL;
        let decimals = (-22..=22).rev().find(fits).unwrap_or(-22);
        let mut all: Vec<u64> = costs.iter().map(|&cost| shifted(cost, decimals).round() as u64).collect();
        let step = all.iter().copied().fold(0, greatest_common_divisor).max(1);
        all.iter_mut().for_each(|size| *size /= step);
        let mut places = Vec::from_iter(0..all.len() as u32);
        places.order_by_number(|&place| -(all[place as usize] as i64));
        Sizes { falling: places.iter().map(|&place| all[place as usize]).collect(), all, places, step, decimals }
    }

    pub fn cost(&self, size: u64) -> f64 {
        // A float would round a size of many digits, if its zeros were left on.
        let (mut digits, mut decimals) = (size * self.step, self.decimals);
        while digits > 0 && digits % 10 == 0 {
            (digits, decimals) = (digits / 10, decimals - 1);
        }
        shifted(digits as f64, -decimals)
    }

    pub fn largest(&self) -> u64 {
        self.falling.first().copied().unwrap_or(0)
    }

    pub fn total(&self) -> u64 {
        self.all.iter().sum()
    }

    pub(super) fn in_batch_order(&self, of_falling: &[u32]) -> Vec<u32> {
        let mut ordered = vec![0; of_falling.len()];
        self.places.iter().zip(of_falling).for_each(|(&place, &value)| ordered[place as usize] = value);
        ordered
    }
}

/// Only positive powers of ten are exact.
fn shifted(value: f64, places: i32) -> f64 {
    let power = (0..places.abs()).fold(1.0, |power, _| power * 10.0);
    if places < 0 { value / power } else { value * power }
}

fn greatest_common_divisor(a: u64, b: u64) -> u64 {
    if b == 0 { a } else { greatest_common_divisor(b, a % b) }
}
