//! Makespan against the number of workers.

use serde::{Deserialize, Serialize};

use super::split::{FULL_EFFORT, Sizes};
use super::{Job, Strategy};
use crate::analysis::error::QueryError;
use crate::model::Unit;
use crate::support::sorting::Sorting;

/// The curve has at most this many points at even steps, and up to three more.
const MAX_EVEN_POINTS: usize = 24;
/// A curve takes dozens of searches, so each gets only a part of the usual effort.
const EFFORT: u64 = FULL_EFFORT / 32;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Curve {
    pub unit: Unit,
    /// The points are in rising order of workers.
    pub points: Vec<CurvePoint>,
    /// With this many workers, the best split is as short as its longest task.
    pub enough_workers: usize,
    pub longest_task: f64,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct CurvePoint {
    pub workers: usize,
    /// The makespan under each of [`Strategy::SPLITS`], in that order.
    pub makespans: [f64; Strategy::SPLITS.len()],
}

impl Curve {
    pub(crate) fn of(job: &Job) -> Result<Curve, QueryError> {
        let batch = job.batch()?;
        let (planned_workers, _) = batch.workers(&job.options);
        let sizes = Sizes::of(&batch.costs);
        let enough_workers = enough_workers(&sizes);
        let point = |workers| CurvePoint {
            workers,
            makespans: Strategy::SPLITS.map(|strategy| sizes.cost(sizes.split(strategy, workers, EFFORT).makespan)),
        };
        Ok(Curve {
            unit: batch.unit,
            points: worker_counts(planned_workers, enough_workers).into_iter().map(point).collect(),
            enough_workers,
            longest_task: sizes.cost(sizes.largest()),
        })
    }
}

/// Bisects for the fewest workers with which the longest task alone sets the makespan.
fn enough_workers(sizes: &Sizes) -> usize {
    let fewest_possible = sizes.total().div_ceil(sizes.largest().max(1)).max(1) as usize;
    let mut too_few = fewest_possible - 1;
    // Longest first leaves at most one worker half empty, so about twice the fewest possible are always enough.
    let mut enough = sizes.all.len().min(2 * fewest_possible + 1);
    while enough - too_few > 1 {
        let middle = too_few.midpoint(enough);
        if sizes.split(Strategy::Best, middle, EFFORT).makespan > sizes.largest() {
            too_few = middle;
        } else {
            enough = middle;
        }
    }
    enough
}

/// Even steps up to a third beyond `enough`, and the counts that the user will look for.
fn worker_counts(planned: usize, enough: usize) -> Vec<usize> {
    let last = enough + enough.div_ceil(3);
    let step = last.div_ceil(MAX_EVEN_POINTS);
    // A point that is far from the rest would flatten the curve.
    let is_near = |count: &usize| (step / 4..=2 * last).contains(count);
    let notable = [1, planned, enough].into_iter().filter(is_near);
    let mut counts = Vec::from_iter((step..=last).step_by(step).chain(notable));
    counts.order();
    counts.dedup();
    counts
}
