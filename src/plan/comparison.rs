//! One batch under each strategy for equal workers.

use serde::{Deserialize, Serialize};

use super::batch::Batch;
use super::split::{self, FULL_EFFORT, Sizes, Split};
use super::{Estimates, Job, Strategy, Weights};
use crate::analysis::error::QueryError;
use crate::analysis::lane::{self, Lane, Piece};
use crate::analysis::spread::Spread;
use crate::model::{Span, Unit};
use crate::words;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Comparison {
    pub tasks: usize,
    pub unit: Unit,
    pub workers: usize,
    /// Why that many, unless the user chose.
    pub why_so_many: String,
    /// No split has a shorter makespan.
    pub lower_bound: f64,
    /// In the order of [`Strategy::SPLITS`].
    pub tried: [Tried; 4],
    /// Those in force, if the costs come from counts.
    pub weights: Option<Weights<5>>,
    pub estimates: Option<Estimates>,
    pub caveats: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Tried {
    pub strategy: Strategy,
    pub makespan: f64,
    pub spread: Spread,
    /// What the batch would really have taken, if every row has a measured duration.
    pub measured_makespan: Option<f64>,
    /// The busiest.
    pub lanes: Vec<Lane>,
}

impl Comparison {
    pub(crate) fn of(job: &Job) -> Result<Comparison, QueryError> {
        let batch = job.batch()?;
        let (sizes, (workers, why_so_many)) = (Sizes::of(&batch.costs), batch.workers(&job.options));
        let splits = Strategy::SPLITS.map(|strategy| sizes.split(strategy, workers, FULL_EFFORT));
        Ok(Comparison {
            tasks: batch.tasks.len(),
            unit: batch.unit,
            workers,
            why_so_many,
            lower_bound: sizes.cost(splits.iter().map(|split| split.bound).max().unwrap_or(0)),
            tried: std::array::from_fn(|nth| Tried::of(Strategy::SPLITS[nth], &splits[nth], batch, &sizes, workers)),
            weights: batch.weights,
            estimates: Estimates::of(batch),
            caveats: batch.caveats.clone(),
        })
    }

    /// The best split stands in for a strategy that needs machines.
    pub fn under(&self, strategy: Strategy) -> &Tried {
        self.tried.iter().find(|tried| tried.strategy == strategy).unwrap_or(self.best())
    }

    pub fn best(&self) -> &Tried {
        &self.tried[3]
    }

    pub fn is_optimal(&self, tried: &Tried) -> bool {
        tried.makespan <= self.lower_bound
    }

    /// "optimal", or how far from that it can be.
    pub fn standing(&self, tried: &Tried) -> String {
        let over = words::percent(tried.makespan / self.lower_bound - 1.0);
        match (self.is_optimal(tried), self.is_optimal(self.best())) {
            (true, _) => "optimal".to_owned(),
            (false, true) => format!("{over} over the optimum"),
            (false, false) => format!("{over} over the lower bound"),
        }
    }

    pub fn verdict(&self, tried: &Tried) -> String {
        let best = self.best();
        match self.is_optimal(tried) {
            true => "No split can do better.".to_owned(),
            false if best.makespan < tried.makespan => {
                format!("The best split saves {} more.", self.unit.text(tried.makespan - best.makespan))
            }
            false => format!(
                "It is not proved the best: another split could save up to {}.",
                self.unit.text(tried.makespan - self.lower_bound)
            ),
        }
    }

    /// "1 min 48 s sooner. No split can do better."
    pub fn against(&self, tried: &Tried, real: Span) -> String {
        let change = match Span::from_secs_f64(tried.makespan) - real {
            Span::ZERO => "As long as it really took".to_owned(),
            change => format!("{} {}", words::span(change), if change < Span::ZERO { "sooner" } else { "later" }),
        };
        format!("{change}. {}", self.verdict(tried))
    }
}

impl Tried {
    fn of(strategy: Strategy, split: &Split, batch: &Batch, sizes: &Sizes, workers: usize) -> Tried {
        let loads: Vec<f64> =
            split::loads(&sizes.all, &split.worker_of, workers).into_iter().map(|load| sizes.cost(load)).collect();
        let makespan = sizes.cost(split.makespan);
        let lane = |worker: usize| {
            let own: Vec<usize> =
                (0..batch.tasks.len()).filter(|&task| split.worker_of[task] as usize == worker).collect();
            let mut end = 0.0;
            let pieces = own.into_iter().map(|task| {
                let from = end;
                end += batch.costs[task];
                Piece { from, to: end, task: batch.tasks[task].clone(), ..Piece::default() }
            });
            Lane::new(format!("Worker {}", worker + 1), loads[worker], makespan, pieces)
        };
        let mut measured = vec![0.0; workers];
        let is_measured = !batch.measured.is_empty()
            && (batch.measured.iter().zip(&split.worker_of))
                .all(|(took, &worker)| took.inspect(|took| measured[worker as usize] += took).is_some());
        Tried {
            strategy,
            makespan,
            spread: Spread::of(&loads),
            measured_makespan: is_measured.then(|| measured.into_iter().fold(0.0, f64::max)),
            lanes: lane::page_of(&loads, 0).into_iter().map(lane).collect(),
        }
    }
}
