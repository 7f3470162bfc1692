//! The cost weights that come closest to measured durations: non-negative least squares.

use super::Weights;
use crate::support::sorting::Sorting;

const N: usize = 5;

/// The answer is the plain least-squares fit of the weights that are not zero in it, so with five
/// weights every choice of those can be tried. Fewer weights win a tie.
pub fn weights(rows: &[([f64; N], f64)]) -> Weights<N> {
    let sum = |term: &dyn Fn(&[f64; N], f64) -> f64| rows.iter().map(|(counts, took)| term(counts, *took)).sum::<f64>();
    let products: [[f64; N]; N] =
        std::array::from_fn(|i| std::array::from_fn(|j| sum(&|counts, _| counts[i] * counts[j])));
    let moments: [f64; N] = std::array::from_fn(|i| sum(&|counts, took| counts[i] * took));

    let mut choices = Vec::from_iter(1_u32..1 << N);
    choices.order_by_key(|choice| choice.count_ones());
    let (mut best, mut most_explained) = (Weights([0.0; N]), 0.0);
    for weights in choices.into_iter().filter_map(|choice| solve(products, moments, choice)) {
        let explained = weights.times(moments);
        if weights.0.iter().all(|&weight| weight >= 0.0) && explained > most_explained * (1.0 + 1e-12) {
            (best, most_explained) = (weights, explained);
        }
    }
    // Six digits are more than the data can tell, and can be typed in again.
    Weights(best.0.map(|weight| format!("{weight:.5e}").parse().unwrap_or(weight)))
}

/// Solves the normal equations for the chosen weights. `None` if one of those follows from the others.
fn solve(mut matrix: [[f64; N]; N], mut right: [f64; N], choice: u32) -> Option<Weights<N>> {
    let is_chosen = |index: &usize| choice >> index & 1 == 1;
    let diagonal: [f64; N] = std::array::from_fn(|index| matrix[index][index]);
    for pivot in (0..N).filter(is_chosen) {
        if matrix[pivot][pivot] <= 1e-9 * diagonal[pivot] {
            return None;
        }
        for row in (0..N).filter(|&row| row != pivot) {
            let factor = matrix[row][pivot] / matrix[pivot][pivot];
            matrix[row] = std::array::from_fn(|column| matrix[row][column] - factor * matrix[pivot][column]);
            right[row] -= factor * right[pivot];
        }
    }
    Some(Weights(std::array::from_fn(
        |index| if is_chosen(&index) { right[index] / matrix[index][index] } else { 0.0 },
    )))
}
