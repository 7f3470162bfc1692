//! The cost weights that come closest to measured durations, by non-negative least squares.

use std::array;

use super::{Weights, error};
use crate::analysis::error::QueryError;
use crate::model::{Cost, WORK_ORDER_COUNTS, Work};
use crate::support::sorting::Sorting;

/// How many weights there are.
const N: usize = WORK_ORDER_COUNTS.len();
/// A fit replaces one with fewer weights only if it is better by this share, which is more than a rounding error.
const MIN_GAIN: f64 = 1e-12;
/// A column follows from the others if elimination shrinks its pivot to this share.
const MIN_PIVOT_SHARE: f64 = 1e-9;

/// A row that has both work-order counts and a measured duration.
struct Observation {
    counts: [f64; N],
    seconds: f64,
}

/// With the counts as the matrix X and the durations as y, these are XᵀX and Xᵀy.
#[derive(Clone, Copy)]
struct NormalEquations {
    matrix: [[f64; N]; N],
    right_side: [f64; N],
}

/// Refuses if fewer rows were measured than there are kinds of count among them.
pub fn weights(rows: &[&Work]) -> Result<Weights<N>, QueryError> {
    let observations = Vec::from_iter(rows.iter().filter_map(|row| match row.cost {
        Cost::Counts(counts) => Some(Observation { counts, seconds: row.measured? }),
        Cost::Given(_) | Cost::Seconds(_) => None,
    }));
    let is_used = |&column: &usize| observations.iter().any(|row| row.counts[column] > 0.0);
    let needed = (0..N).filter(is_used).count().max(1);
    if observations.len() < needed {
        return Err(error::too_few_rows_to_fit(needed, observations.len()));
    }
    Ok(Weights(NormalEquations::of(&observations).best_non_negative().map(to_six_digits)))
}

/// Six digits are more than the data can tell, and can be typed in again.
fn to_six_digits(weight: f64) -> f64 {
    format!("{weight:.5e}").parse().unwrap_or(weight)
}

impl NormalEquations {
    fn of(observations: &[Observation]) -> NormalEquations {
        let sum = |term: &dyn Fn(&Observation) -> f64| observations.iter().map(term).sum::<f64>();
        NormalEquations {
            matrix: array::from_fn(|i| array::from_fn(|j| sum(&|row| row.counts[i] * row.counts[j]))),
            right_side: array::from_fn(|i| sum(&|row| row.counts[i] * row.seconds)),
        }
    }

    /// The answer is the plain least-squares fit of the weights that are not zero in it. With five weights, every
    /// subset of them can be tried. Fewer weights win a tie.
    fn best_non_negative(self) -> [f64; N] {
        let mut subsets = Vec::from_iter(1_u32..1 << N);
        subsets.order_by_key(|subset| subset.count_ones());
        let mut best = [0.0; N];
        let mut most_explained = 0.0;
        for weights in subsets.into_iter().filter_map(|subset| self.solve(subset)) {
            // This is how much the fit takes off the sum of the squared durations.
            let explained = Weights(weights).weighted_sum(self.right_side);
            if weights.iter().all(|&weight| weight >= 0.0) && explained > most_explained * (1.0 + MIN_GAIN) {
                best = weights;
                most_explained = explained;
            }
        }
        best
    }

    /// Solves for the weights whose bits are set in `subset`, by Gauss–Jordan elimination. The others are 0.
    ///
    /// `None` if one of the chosen columns follows from the rest.
    fn solve(self, subset: u32) -> Option<[f64; N]> {
        let NormalEquations { mut matrix, mut right_side } = self;
        let is_chosen = |index: usize| subset >> index & 1 == 1;
        for pivot in (0..N).filter(|&index| is_chosen(index)) {
            if matrix[pivot][pivot] <= MIN_PIVOT_SHARE * self.matrix[pivot][pivot] {
                return None;
            }
            for row in (0..N).filter(|&row| row != pivot) {
                let factor = matrix[row][pivot] / matrix[pivot][pivot];
                matrix[row] = array::from_fn(|column| matrix[row][column] - factor * matrix[pivot][column]);
                right_side[row] -= factor * right_side[pivot];
            }
        }
        Some(array::from_fn(|index| if is_chosen(index) { right_side[index] / matrix[index][index] } else { 0.0 }))
    }
}
