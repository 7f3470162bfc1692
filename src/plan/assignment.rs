//! Each task with its worker, under one strategy.

use super::qos::{self, Capacity, Figures, Schedule};
use super::split::{self, FULL_EFFORT, Sizes};
use super::{Job, Weights, service};
use crate::analysis::error::QueryError;
use crate::analysis::spread::Spread;
use crate::model::Unit;

pub(crate) struct Plan<'a> {
    pub unit: Unit,
    pub workers: usize,
    pub makespan: f64,
    pub lower_bound: f64,
    pub deviation: f64,
    pub weights: Option<Weights<5>>,
    /// For a plan on machines.
    pub service: Option<(Figures, Capacity)>,
    /// In the order of the files.
    pub assigned: Vec<Assigned<'a>>,
}

pub(crate) struct Assigned<'a> {
    pub task: &'a str,
    /// From 1.
    pub worker: usize,
    pub cost: f64,
    pub start: f64,
    pub end: f64,
    /// The machine's name, the task's utility there, and its needs that go unmet.
    pub served: Option<(&'a str, f64, Vec<&'static str>)>,
}

impl Plan<'_> {
    pub fn is_optimal(&self) -> bool {
        self.makespan <= self.lower_bound
    }

    pub fn of(job: &Job) -> Result<Plan<'_>, QueryError> {
        if job.strategy.needs_machines() { Plan::on_machines(job) } else { Plan::on_workers(job) }
    }

    fn on_workers(job: &Job) -> Result<Plan<'_>, QueryError> {
        let batch = job.batch()?;
        let (sizes, (workers, _)) = (Sizes::of(&batch.costs), batch.workers(&job.options));
        let split = sizes.split(job.strategy, workers, FULL_EFFORT);
        let loads = split::loads(&sizes.all, &split.worker_of, workers).into_iter().map(|load| sizes.cost(load));
        let mut free_at = vec![0; workers];
        let assigned = batch.tasks.iter().zip(&sizes.all).zip(&split.worker_of).map(|((task, &size), &worker)| {
            let (worker, start) = (worker as usize, free_at[worker as usize]);
            free_at[worker] += size;
            let [cost, start, end] = [size, start, start + size].map(|size| sizes.cost(size));
            Assigned { task, worker: worker + 1, cost, start, end, served: None }
        });
        Ok(Plan {
            unit: batch.unit,
            workers,
            makespan: sizes.cost(split.makespan),
            lower_bound: sizes.cost(split.bound),
            deviation: Spread::of(&Vec::from_iter(loads)).deviation,
            weights: batch.weights,
            service: None,
            assigned: assigned.collect(),
        })
    }

    fn on_machines(job: &Job) -> Result<Plan<'_>, QueryError> {
        let (requests, machines) = job.pool()?;
        let schedule = Schedule::of(requests, machines, job.strategy, job.options.utility_weights);
        let figures = schedule.figures();
        let assigned = requests.iter().zip(&schedule.placements).map(|(request, placed)| Assigned {
            task: &request.task,
            worker: placed.machine + 1,
            cost: request.size / machines[placed.machine].mips,
            start: placed.start,
            end: placed.end,
            served: Some((&machines[placed.machine].name, placed.utility, service::unmet_needs(placed))),
        });
        Ok(Plan {
            unit: Unit::Seconds,
            workers: machines.len(),
            makespan: figures.makespan,
            lower_bound: qos::lower_bound(requests, machines).min(figures.makespan),
            deviation: figures.deviation,
            weights: None,
            service: Some((figures, Capacity::of(requests, machines))),
            assigned: assigned.collect(),
        })
    }
}
