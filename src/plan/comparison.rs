//! One batch under each strategy for equal workers.

use serde::{Deserialize, Serialize};

use super::batch::Batch;
use super::split::{FULL_EFFORT, Sizes, Split};
use super::{Caveat, Estimates, Job, Strategy, Weights, WorkersReason};
use crate::analysis::error::QueryError;
use crate::analysis::lane::{self, Lane, LaneName, Piece, PieceName};
use crate::analysis::spread::Spread;
use crate::model::Unit;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Comparison {
    pub tasks: usize,
    /// The unit of all of its costs and makespans.
    pub unit: Unit,
    pub workers: usize,
    pub workers_reason: WorkersReason,
    /// No split has a shorter makespan.
    pub lower_bound: f64,
    /// A result for each of [`Strategy::SPLITS`], in that order.
    pub results: [SplitResult; Strategy::SPLITS.len()],
    /// The weights that gave the costs, if the costs come from work-order counts.
    pub weights: Option<Weights<5>>,
    /// `None` unless some row has both an estimated cost and a measured duration.
    pub estimates: Option<Estimates>,
    pub caveats: Vec<Caveat>,
}

/// What one strategy makes of the batch.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SplitResult {
    pub strategy: Strategy,
    pub makespan: f64,
    pub spread: Spread,
    /// The seconds that the batch would really have taken, if every row has a measured duration.
    pub measured_makespan: Option<f64>,
    /// The lanes of the busiest workers.
    pub lanes: Vec<Lane>,
}

/// How far a makespan is from the best possible. The figures are fractions, where 1 is 100%.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Standing {
    Optimal,
    OverOptimum(f64),
    /// The optimum is not known, and lies at or above the lower bound.
    OverLowerBound(f64),
}

/// What another split could take off a makespan.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Saving {
    Impossible,
    /// The best split saves this much.
    Found(f64),
    /// No better split was found, but one that saves up to this much is not ruled out.
    AtMost(f64),
}

impl Comparison {
    pub(crate) fn of(job: &Job) -> Result<Comparison, QueryError> {
        let batch = job.batch()?;
        let (workers, workers_reason) = batch.workers(&job.options);
        let sizes = Sizes::of(&batch.costs);
        let mut lower_bound = 0;
        let results = Strategy::SPLITS.map(|strategy| {
            let split = sizes.split(strategy, workers, FULL_EFFORT);
            lower_bound = lower_bound.max(split.lower_bound);
            SplitResult::of(strategy, &split, batch, &sizes, workers)
        });
        Ok(Comparison {
            tasks: batch.tasks.len(),
            unit: batch.unit,
            workers,
            workers_reason,
            lower_bound: sizes.cost(lower_bound),
            results,
            weights: batch.weights,
            estimates: Estimates::of(batch),
            caveats: batch.caveats.clone(),
        })
    }

    /// The best split stands in for a strategy that needs machines.
    pub fn under(&self, strategy: Strategy) -> &SplitResult {
        self.results.iter().find(|result| result.strategy == strategy).unwrap_or(self.best())
    }

    pub fn best(&self) -> &SplitResult {
        let [.., best] = &self.results;
        best
    }

    pub fn standing(&self, result: &SplitResult) -> Standing {
        let excess = result.makespan / self.lower_bound - 1.0;
        if self.is_optimal(result) {
            Standing::Optimal
        } else if self.is_optimal(self.best()) {
            Standing::OverOptimum(excess)
        } else {
            Standing::OverLowerBound(excess)
        }
    }

    pub fn saving(&self, result: &SplitResult) -> Saving {
        if self.is_optimal(result) {
            Saving::Impossible
        } else if self.best().makespan < result.makespan {
            Saving::Found(result.makespan - self.best().makespan)
        } else {
            Saving::AtMost(result.makespan - self.lower_bound)
        }
    }

    fn is_optimal(&self, result: &SplitResult) -> bool {
        result.makespan <= self.lower_bound
    }
}

impl SplitResult {
    fn of(strategy: Strategy, split: &Split, batch: &Batch, sizes: &Sizes, workers: usize) -> SplitResult {
        let loads = sizes.worker_costs(split, workers);
        let makespan = sizes.cost(split.makespan);
        let worker_lane = |worker: usize| {
            let own_tasks = (0..batch.tasks.len()).filter(|&task| split.worker_of[task] as usize == worker);
            let mut end = 0.0;
            let pieces = Vec::from_iter(own_tasks).into_iter().map(|task| {
                let start = end;
                end += batch.costs[task];
                Piece::new(PieceName::Task(batch.tasks[task].clone()), start, end)
            });
            Lane::new(LaneName::Worker(worker + 1), loads[worker], makespan, pieces)
        };
        SplitResult {
            strategy,
            makespan,
            spread: Spread::of(&loads),
            measured_makespan: measured_makespan(split, batch, workers),
            lanes: lane::page_of(&loads, 0).into_iter().map(worker_lane).collect(),
        }
    }
}

fn measured_makespan(split: &Split, batch: &Batch, workers: usize) -> Option<f64> {
    if !batch.has_estimated_costs() {
        return None;
    }
    let mut loads = vec![0.0; workers];
    for (&seconds, &worker) in batch.measured.iter().zip(&split.worker_of) {
        loads[worker as usize] += seconds?;
    }
    Some(loads.into_iter().fold(0.0, f64::max))
}
