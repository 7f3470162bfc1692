//! Costs as whole numbers, so that 0.1 + 0.2 ties with 0.3, and a bound can prove a split the best.

use crate::support::sorting::Sorting;

/// A float holds this many digits faithfully, with one to spare for the sums behind a cost.
const MAX_SIZE: f64 = 1e14;
/// Twice the total must fit a `u64`.
const MAX_TOTAL: f64 = 4e18;
/// 10²² is the largest power of ten that a float holds exactly.
const MAX_DECIMALS: i32 = 22;

pub struct Sizes {
    /// Each task's size, in the order of the batch.
    pub all: Vec<u64>,
    /// The same sizes, from the largest down.
    pub(super) descending: Vec<u64>,
    /// Where each of `descending` is in `all`.
    batch_indexes: Vec<u32>,
    /// A size of 1 stands for a cost of `common_factor` × 10^−`decimals`.
    common_factor: u64,
    decimals: i32,
}

impl Sizes {
    pub fn of(costs: &[f64]) -> Sizes {
        let decimals = most_decimals(costs);
        let mut all = Vec::from_iter(costs.iter().map(|&cost| times_power_of_ten(cost, decimals).round() as u64));
        let common_factor = all.iter().copied().fold(0, greatest_common_divisor).max(1);
        for size in &mut all {
            *size /= common_factor;
        }
        let mut batch_indexes = Vec::from_iter(0..all.len() as u32);
        batch_indexes.order_by_number(|&index| -(all[index as usize] as i64));
        let descending = batch_indexes.iter().map(|&index| all[index as usize]).collect();
        Sizes { all, descending, batch_indexes, common_factor, decimals }
    }

    /// The cost that a size, or a sum of sizes, stands for.
    pub fn cost(&self, size: u64) -> f64 {
        let mut digits = size * self.common_factor;
        let mut decimals = self.decimals;
        // A float would round a size of many digits, if its zeros were left on.
        while digits > 0 && digits.is_multiple_of(10) {
            digits /= 10;
            decimals -= 1;
        }
        times_power_of_ten(digits as f64, -decimals)
    }

    pub fn largest(&self) -> u64 {
        self.descending.first().copied().unwrap_or(0)
    }

    pub fn total(&self) -> u64 {
        self.all.iter().sum()
    }

    /// Takes a worker for each of `descending`, and gives one for each of `all`.
    pub(super) fn in_batch_order(&self, worker_of: &[u32]) -> Vec<u32> {
        let mut reordered = vec![0; worker_of.len()];
        for (&index, &worker) in self.batch_indexes.iter().zip(worker_of) {
            reordered[index as usize] = worker;
        }
        reordered
    }
}

/// How many decimals of the costs can be kept. It is negative if even whole numbers are too long.
fn most_decimals(costs: &[f64]) -> i32 {
    let largest = costs.iter().copied().fold(0.0, f64::max);
    let total: f64 = costs.iter().sum();
    let fits = |&decimals: &i32| {
        times_power_of_ten(largest, decimals) < MAX_SIZE && times_power_of_ten(total, decimals) < MAX_TOTAL
    };
    (-MAX_DECIMALS..=MAX_DECIMALS).rev().find(fits).unwrap_or(-MAX_DECIMALS)
}

/// It divides for a negative exponent, because only positive powers of ten are exact.
fn times_power_of_ten(value: f64, exponent: i32) -> f64 {
    let power = (0..exponent.abs()).fold(1.0, |power, _| power * 10.0);
    if exponent < 0 { value / power } else { value * power }
}

fn greatest_common_divisor(a: u64, b: u64) -> u64 {
    if b == 0 { a } else { greatest_common_divisor(b, a % b) }
}
