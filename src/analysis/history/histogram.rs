//! How a task's run times are spread.

use serde::{Deserialize, Serialize};

use crate::analysis::stats::Sample;
use crate::model::Span;

/// The number of bins to aim for is this many times the square root of the number of run times.
const BINS_PER_ROOT: f64 = 2.5;
const MIN_BINS: usize = 6;
const MAX_BINS: usize = 40;
/// The bins span at least this fraction of the longest run time, so that tiny differences do not look large.
const MIN_RANGE: f64 = 0.05;

/// Counts the run times of completed attempts, in bins of equal width.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Histogram {
    /// Where the first bin begins.
    from: Span,
    bin_width: Span,
    pub counts: Vec<usize>,
}

impl Histogram {
    pub(super) fn of(run_times: &Sample) -> Histogram {
        let values = run_times.values();
        let shortest = values[0];
        let longest = values[values.len() - 1];
        let wanted_bins = (BINS_PER_ROOT * (values.len() as f64).sqrt()).clamp(MIN_BINS as f64, MAX_BINS as f64);
        let range = (longest - shortest).max(longest.scaled(MIN_RANGE));
        let bin_width = Span::round_step(range.scaled(1.0 / wanted_bins));
        let from = Span(shortest.0 / bin_width.0 * bin_width.0);

        let bin_of = |value: Span| ((value - from).0 / bin_width.0) as usize;
        let mut counts = vec![0; (bin_of(longest) + 1).max(MIN_BINS)];
        for &value in values {
            counts[bin_of(value)] += 1;
        }
        Histogram { from, bin_width, counts }
    }

    /// The run time at which this bin begins, and the one before it ends.
    pub fn edge(&self, bin: usize) -> Span {
        self.from + self.bin_width.scaled(bin as f64)
    }
}
