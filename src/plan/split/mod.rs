//! Splits a batch among equal workers.
//!
//! All of this works on whole numbers, which [`Sizes`] makes of the costs. A slice called `descending` holds those
//! sizes from the largest down, and a task is an index into whichever slice it comes with.

mod best;
mod bound;
mod exact;
mod resplit;
mod sizes;

use std::cmp::Reverse;
use std::collections::BinaryHeap;

pub use best::FULL_EFFORT;
pub use sizes::Sizes;

use super::Strategy;

#[derive(Clone)]
pub struct Split {
    /// Each task's worker, counted from 0.
    pub worker_of: Vec<u32>,
    pub makespan: u64,
    /// No split has a shorter makespan.
    pub lower_bound: u64,
}

impl Sizes {
    /// The result has the tasks in the order of the batch. A strategy for machines stands for the best split.
    ///
    /// `effort` is counted in steps and not in time, so that every computer finds the same split.
    pub fn split(&self, strategy: Strategy, workers: usize, effort: u64) -> Split {
        let workers = workers.min(self.all.len()).max(1);
        let mut lower_bound = bound::lower_bound(&self.descending, workers);
        let worker_of = match strategy {
            Strategy::RoundRobin => (0..self.all.len()).map(|task| (task % workers) as u32).collect(),
            Strategy::LeastLoaded => least_loaded(&self.all, workers),
            Strategy::LongestFirst => self.in_batch_order(&least_loaded(&self.descending, workers)),
            Strategy::Best | Strategy::Qos | Strategy::Greedy => {
                let best = best::search(&self.descending, workers, lower_bound, effort);
                lower_bound = best.lower_bound;
                self.in_batch_order(&best.worker_of)
            }
        };
        let makespan = loads(&self.all, &worker_of, workers).into_iter().max().unwrap_or(0);
        Split { worker_of, makespan, lower_bound }
    }

    /// Each worker's load, as a cost.
    pub fn worker_costs(&self, split: &Split, workers: usize) -> Vec<f64> {
        loads(&self.all, &split.worker_of, workers).into_iter().map(|load| self.cost(load)).collect()
    }
}

/// Each task in turn goes to the worker with the least so far, and to the lowest number on a tie.
fn least_loaded(sizes: &[u64], workers: usize) -> Vec<u32> {
    let mut loads = BinaryHeap::from_iter((0..workers as u32).map(|worker| Reverse((0, worker))));
    let assign = |size: &u64| {
        let Reverse((load, worker)) = &mut *loads.peek_mut().expect("there is a worker");
        *load += size;
        *worker
    };
    sizes.iter().map(assign).collect()
}

fn loads(sizes: &[u64], worker_of: &[u32], workers: usize) -> Vec<u64> {
    let mut loads = vec![0; workers];
    for (size, &worker) in sizes.iter().zip(worker_of) {
        loads[worker as usize] += size;
    }
    loads
}
