//! Makespan against the number of workers.

use serde::{Deserialize, Serialize};

use super::split::{FULL_EFFORT, Sizes};
use super::{Job, Strategy};
use crate::analysis::error::QueryError;
use crate::model::Unit;
use crate::support::sorting::Sorting;
use crate::words;

const MAX_POINTS: usize = 24;
/// The search is made dozens of times.
const EFFORT: u64 = FULL_EFFORT / 32;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Curve {
    pub unit: Unit,
    /// Workers, and the makespan under each of [`Strategy::SPLITS`].
    pub points: Vec<(usize, [f64; 4])>,
    /// With so many workers, the best split is as short as its longest task.
    pub enough: usize,
    pub longest_task: f64,
}

impl Curve {
    pub(crate) fn of(job: &Job) -> Result<Curve, QueryError> {
        let batch = job.batch()?;
        let (sizes, (chosen, _)) = (Sizes::of(&batch.costs), batch.workers(&job.options));
        let makespan = |strategy, workers| sizes.split(strategy, workers, EFFORT).makespan;

        let (mut too_few, mut enough) =
            (sizes.total().div_ceil(sizes.largest().max(1)).max(1) as usize - 1, sizes.all.len());
        // Longest first leaves at most one worker half empty.
        enough = enough.min(2 * too_few + 3);
        while enough - too_few > 1 {
            let middle = too_few.midpoint(enough);
            *(if makespan(Strategy::Best, middle) > sizes.largest() { &mut too_few } else { &mut enough }) = middle;
        }

        let most = enough + enough.div_ceil(3);
        let step = most.div_ceil(MAX_POINTS);
        // Far from the rest, a point would flatten the curve.
        let also = [1, chosen, enough].into_iter().filter(|count| (step / 4..=2 * most).contains(count));
        let mut counts: Vec<usize> = (step..=most).step_by(step).chain(also).collect();
        counts.order();
        counts.dedup();
        let point = |workers| (workers, Strategy::SPLITS.map(|strategy| sizes.cost(makespan(strategy, workers))));
        Ok(Curve {
            unit: batch.unit,
            points: counts.into_iter().map(point).collect(),
            enough,
            longest_task: sizes.cost(sizes.largest()),
        })
    }

    pub fn sentence(&self) -> String {
        format!(
            "More than {} cannot help: the best split is then as short as the longest task, at {}.",
            words::counted(self.enough, "worker"),
            self.unit.text(self.longest_task)
        )
    }
}
