//! The work to split: a list's rows with their costs, or a log's attempts with their run times.

use std::mem::discriminant;

use serde::{Deserialize, Serialize};

use super::{Caveat, PlanOptions, PlanQuery, Weights, Workers, caveat, error, fit};
use crate::analysis::balance::{TimedAttempt, TimedAttempts, Usage, Wanted};
use crate::analysis::error::QueryError;
use crate::model::{Cost, Lists, Runs, Span, Unit, Work};
use crate::support::limits;

/// The work-order rule starts an instance for every so many rows.
const ROWS_PER_INSTANCE: usize = 4;
/// It stops at this many, because more made its batches slower.
const MAX_INSTANCES: usize = 5;

#[derive(Default, Serialize, Deserialize)]
pub struct Batch {
    /// The tasks' names.
    pub tasks: Vec<String>,
    pub costs: Vec<f64>,
    /// The unit of the costs.
    pub unit: Unit,
    /// The seconds that each task really took, where that is known. It is empty if those are the costs themselves.
    pub measured: Vec<Option<f64>>,
    /// The weights that gave the costs, if the costs come from work-order counts.
    pub weights: Option<Weights<5>>,
    /// How many resources the log names, if it names any.
    resources: Option<usize>,
    pub caveats: Vec<Caveat>,
}

/// Where a plan's number of workers comes from.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum WorkersReason {
    Chosen,
    /// Parallel work is switched off.
    Serial,
    /// The log names as many resources.
    ResourcesOfLog,
    WorkOrderRule,
}

impl Batch {
    pub fn of(runs: &Runs, lists: &Lists, query: &PlanQuery) -> Result<Batch, QueryError> {
        let has_log = !runs.tasks().is_empty();
        let wants_log = query.is_replay || (query.options.from_log && has_log);
        if lists.has_work() && !wants_log {
            if let Some(cause) = &lists.cost_error {
                return Err(QueryError::new(cause));
            }
            let rows = Vec::from_iter(query.scope.filter.named(&lists.work, |work| &work.task));
            let batch = Batch::of_list(&rows, &query.options)?;
            Ok(Batch { caveats: caveat::of_list(&batch, runs, lists, query), ..batch })
        } else if has_log {
            Batch::of_log(runs, query)
        } else {
            Err(error::no_work())
        }
    }

    /// How many workers to plan for, and why.
    pub fn workers(&self, options: &PlanOptions) -> (usize, WorkersReason) {
        if options.serial {
            (1, WorkersReason::Serial)
        } else if let Some(Workers(chosen)) = options.workers {
            (chosen, WorkersReason::Chosen)
        } else if let Some(resources) = self.resources {
            (resources, WorkersReason::ResourcesOfLog)
        } else {
            ((self.tasks.len() / ROWS_PER_INSTANCE).clamp(1, MAX_INSTANCES), WorkersReason::WorkOrderRule)
        }
    }

    /// Whether the costs are a list's own, and not run times that were measured.
    pub fn has_estimated_costs(&self) -> bool {
        !self.measured.is_empty()
    }

    fn of_list(rows: &[&Work], options: &PlanOptions) -> Result<Batch, QueryError> {
        let first = rows.first().ok_or_else(error::no_task_passes)?;
        if rows.len() > limits::PLANNED {
            return Err(error::too_many_tasks());
        }
        if let Some(other) = rows.iter().find(|row| discriminant(&row.cost) != discriminant(&first.cost)) {
            return Err(error::mixed_units(&first.task, &other.task));
        }
        let tasks = rows.iter().map(|row| row.task.clone()).collect();
        let measured = rows.iter().map(|row| row.measured);
        if options.from_log
            && let Some(costs) = measured.clone().collect()
        {
            return Ok(Batch { tasks, costs, unit: Unit::Seconds, ..Batch::default() });
        }

        let weights = if options.fit { fit::weights(rows)? } else { options.weights };
        let cost = |row: &&Work| match row.cost {
            Cost::Given(cost) | Cost::Seconds(cost) => cost,
            Cost::Counts(counts) => weights.weighted_sum(counts),
        };
        Ok(Batch {
            tasks,
            costs: rows.iter().map(cost).collect(),
            unit: if options.fit || matches!(first.cost, Cost::Seconds(_)) { Unit::Seconds } else { Unit::Amount },
            measured: measured.collect(),
            weights: matches!(first.cost, Cost::Counts(_)).then_some(weights),
            ..Batch::default()
        })
    }

    fn of_log(runs: &Runs, query: &PlanQuery) -> Result<Batch, QueryError> {
        let attempts = TimedAttempts::of(runs, &query.scope, query.zoom).ok_or_else(QueryError::no_timed_attempt)?;
        let attempts = attempts.sorted_by_start();
        let mut batch = Batch { unit: Unit::Seconds, ..Batch::default() };
        // A plan takes the attempts before `Usage` drops those with no resource, and a replay takes what is left.
        if !query.is_replay {
            // A job that was suspended had work for only a part of the time from its start to its end.
            let work = attempts.run_times().map(|(timed, length)| (timed, timed.attempt.without_pauses(length)));
            batch.add_attempts(runs, work, error::too_many_attempts)?;
        }
        let not_a_batch = if query.is_replay { None } else { caveat::not_a_batch(runs, &attempts) };
        let usage = Usage::of(runs, attempts, &Wanted::default())?;
        if query.is_replay {
            let on_each_node = usage.placements().map(|placement| (placement.timed, placement.length));
            batch.add_attempts(runs, on_each_node, error::too_many_attempts_on_nodes)?;
        }
        if batch.tasks.is_empty() {
            return Err(QueryError::no_timed_attempt());
        }
        batch.resources = Some(usage.resources.len()).filter(|&count| count > 0);
        batch.caveats = not_a_batch.into_iter().chain(caveat::of_log(&usage, query.is_replay)).collect();
        Ok(batch)
    }

    /// Each attempt comes with as much of its run time as counts.
    fn add_attempts<'a, 'r: 'a>(
        &mut self,
        runs: &Runs,
        attempts: impl Iterator<Item = (&'a TimedAttempt<'r>, Span)>,
        too_many: fn() -> QueryError,
    ) -> Result<(), QueryError> {
        for (timed, length) in attempts {
            if self.tasks.len() == limits::PLANNED {
                return Err(too_many());
            }
            self.tasks.push(runs.path(timed.task).to_owned());
            self.costs.push(length.secs_f64());
        }
        Ok(())
    }
}
