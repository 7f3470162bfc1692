//! Each task with its worker, under one strategy.

use super::qos::{Placement, QosMetrics, Schedule};
use super::split::{FULL_EFFORT, Sizes};
use super::{Capacity, Job, Weights};
use crate::analysis::error::QueryError;
use crate::analysis::lane::UnmetNeeds;
use crate::analysis::spread::Spread;
use crate::model::{QosTask, Unit};

pub(crate) struct Plan<'a> {
    /// The unit of all of its costs and times.
    pub unit: Unit,
    /// How many workers or machines there are.
    pub workers: usize,
    pub makespan: f64,
    /// No plan has a shorter makespan.
    pub lower_bound: f64,
    /// The standard deviation of the workers' loads.
    pub deviation: f64,
    /// The weights that gave the costs, if the costs come from work-order counts.
    pub weights: Option<Weights<5>>,
    /// Only a plan on machines has this.
    pub qos: Option<QosSummary>,
    /// The tasks are in the order of the files.
    pub tasks: Vec<PlannedTask<'a>>,
}

#[derive(Clone, Copy)]
pub(crate) struct QosSummary {
    pub metrics: QosMetrics,
    pub capacity: Capacity,
}

pub(crate) struct PlannedTask<'a> {
    pub name: &'a str,
    /// The worker's number, from 1.
    pub worker: usize,
    pub cost: f64,
    pub start: f64,
    pub end: f64,
    /// Only a task of a plan on machines has this.
    pub on_machine: Option<OnMachine<'a>>,
}

/// What a task gets from its machine.
pub(crate) struct OnMachine<'a> {
    pub name: &'a str,
    pub utility: f64,
    pub unmet: UnmetNeeds,
}

impl<'a> Plan<'a> {
    pub fn of(job: &'a Job) -> Result<Plan<'a>, QueryError> {
        if job.strategy.needs_machines() { Plan::on_machines(job) } else { Plan::on_workers(job) }
    }

    pub fn is_optimal(&self) -> bool {
        self.makespan <= self.lower_bound
    }

    fn on_workers(job: &'a Job) -> Result<Plan<'a>, QueryError> {
        let batch = job.batch()?;
        let (workers, _) = batch.workers(&job.options);
        let sizes = Sizes::of(&batch.costs);
        let split = sizes.split(job.strategy, workers, FULL_EFFORT);

        let mut free_at = vec![0; workers];
        let mut tasks = Vec::with_capacity(batch.tasks.len());
        for ((name, &size), &worker) in batch.tasks.iter().zip(&sizes.all).zip(&split.worker_of) {
            let worker = worker as usize;
            let start = free_at[worker];
            free_at[worker] += size;
            tasks.push(PlannedTask {
                name,
                worker: worker + 1,
                cost: sizes.cost(size),
                start: sizes.cost(start),
                end: sizes.cost(start + size),
                on_machine: None,
            });
        }
        Ok(Plan {
            unit: batch.unit,
            workers,
            makespan: sizes.cost(split.makespan),
            lower_bound: sizes.cost(split.lower_bound),
            deviation: Spread::of(&sizes.worker_costs(&split, workers)).deviation,
            weights: batch.weights,
            qos: None,
            tasks,
        })
    }

    fn on_machines(job: &'a Job) -> Result<Plan<'a>, QueryError> {
        let pool = job.pool()?;
        let schedule = Schedule::of(&pool.tasks, &pool.machines, job.strategy, &job.options);
        let metrics = schedule.metrics();
        let planned = |(task, placement): (&'a QosTask, &Placement)| {
            let machine = &pool.machines[placement.machine];
            PlannedTask {
                name: &task.task,
                worker: placement.machine + 1,
                cost: task.size / machine.mips,
                start: placement.start,
                end: placement.end,
                on_machine: Some(OnMachine { name: &machine.name, utility: placement.utility, unmet: placement.unmet }),
            }
        };
        Ok(Plan {
            unit: Unit::Seconds,
            workers: pool.machines.len(),
            makespan: metrics.makespan,
            // A rounding error must not put the bound above a makespan that was reached.
            lower_bound: pool.lower_bound().min(metrics.makespan),
            deviation: metrics.deviation,
            weights: None,
            qos: Some(QosSummary { metrics, capacity: pool.capacity() }),
            tasks: pool.tasks.iter().zip(&schedule.placements).map(planned).collect(),
        })
    }
}
