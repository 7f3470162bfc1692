//! The work to split: a list's rows with their costs, or a log's attempts with their run times.

use std::mem::discriminant;

use serde::{Deserialize, Serialize};

use super::{NO_TASK, PlanOptions, PlanQuery, Weights, fit};
use crate::analysis::balance::loads::Placed;
use crate::analysis::balance::stints::{Stint, Stints};
use crate::analysis::error::QueryError;
use crate::model::{Cost, Lists, Runs, Unit, Window, Work};
use crate::support::limits;
use crate::support::text::excerpt;
use crate::words;

#[derive(Default, Serialize, Deserialize)]
pub struct Batch {
    pub tasks: Vec<String>,
    pub costs: Vec<f64>,
    pub unit: Unit,
    /// For each task, if its cost is an estimate.
    pub measured: Vec<Option<f64>>,
    /// Those that its costs come from, if they come from counts.
    pub weights: Option<Weights<5>>,
    /// How many resources a log names.
    resources: Option<usize>,
    /// What a plan of it leaves out.
    pub caveats: Vec<String>,
}

/// The work-order rule's table. More than five instances made its batches slower.
fn instances(rows: usize) -> usize {
    (rows / 4).clamp(1, 5)
}

impl Batch {
    pub fn of(runs: &Runs, lists: &Lists, query: &PlanQuery) -> Result<Batch, QueryError> {
        if lists.has_work() && !(query.is_replay || query.options.from_log && !runs.tasks().is_empty()) {
            lists.cost_error.clone().map_or(Ok(()), |fault| Err(QueryError(fault)))?;
            let work = Vec::from_iter(query.scope.filter.named(&lists.work, |work| &work.task));
            let batch = Batch::of_list(&work, &query.options)?;
            Ok(Batch { caveats: list_caveats(&batch, runs, lists, query), ..batch })
        } else if runs.tasks().is_empty() {
            let cause = "There is no work for equal workers. It comes from a log, or from a table with the column task \
                         and a cost, a duration or work-order counts. Tasks with a size are planned on machines.";
            Err(QueryError(cause.to_owned()))
        } else {
            Batch::of_log(runs, query)
        }
    }

    /// With the reason, if it is not the user's own choice.
    pub fn workers(&self, options: &PlanOptions) -> (usize, String) {
        match (options.workers, self.resources) {
            _ if options.serial => (1, "Parallel work is switched off.".to_owned()),
            (Some(chosen), _) => (chosen.0, String::new()),
            (None, Some(resources)) => (resources, format!("The log names {}.", words::counted(resources, "resource"))),
            (None, None) => {
                let (rows, workers) = (words::counted(self.tasks.len(), "row"), instances(self.tasks.len()));
                (workers, format!("The work-order rule gives {} to {rows}.", words::counted(workers, "instance")))
            }
        }
    }

    fn of_list(work: &[&Work], options: &PlanOptions) -> Result<Batch, QueryError> {
        let first = work.first().ok_or_else(|| QueryError(NO_TASK.to_owned()))?;
        within_limit(work.len(), "tasks")?;
        if let Some(odd) = work.iter().find(|other| discriminant(&other.cost) != discriminant(&first.cost)) {
            let [one, other] = [first, odd].map(|work| excerpt(work.task.as_bytes(), 60));
            return Err(QueryError(format!(
                "The lists measure work in different ways, as with “{one}” and “{other}”. Costs, durations and counts cannot be mixed."
            )));
        }
        let tasks = work.iter().map(|work| work.task.clone()).collect();
        if let Some(costs) = work.iter().map(|work| work.measured.filter(|_| options.from_log)).collect() {
            return Ok(Batch { tasks, costs, unit: Unit::Seconds, ..Batch::default() });
        }
        let weights = if options.fit { fitted(work)? } else { options.weights };
        let cost = |work: &&Work| match work.cost {
            Cost::Given(cost) | Cost::Seconds(cost) => cost,
            Cost::Counts(counts) => weights.times(counts),
        };
        Ok(Batch {
            tasks,
            costs: work.iter().map(cost).collect(),
            unit: if options.fit || matches!(first.cost, Cost::Seconds(_)) { Unit::Seconds } else { Unit::Amount },
            measured: work.iter().map(|work| work.measured).collect(),
            weights: matches!(first.cost, Cost::Counts(_)).then_some(weights),
            ..Batch::default()
        })
    }

    fn of_log(runs: &Runs, query: &PlanQuery) -> Result<Batch, QueryError> {
        let nothing = Stints::none;
        let stints = Stints::by_task(runs, &query.scope, query.zoom).ok_or_else(nothing)?.by_start();
        let mut batch = Batch { unit: Unit::Seconds, ..Batch::default() };
        let pieces = if query.is_replay { "attempts, counted once on each of their nodes," } else { "attempts" };
        let mut add = |stint: &Stint, part: Window| {
            batch.tasks.push(runs.path(stint.task).to_owned());
            batch.costs.push(part.length().secs_f64());
            within_limit(batch.tasks.len(), pieces)
        };
        if !query.is_replay {
            stints.inside().try_for_each(|(stint, part)| add(stint, part))?;
        }
        let placed = Placed::of(runs, stints, query.zoom)?;
        if query.is_replay {
            placed.placements().try_for_each(|(_, stint, part)| add(stint, part))?;
        }
        batch.resources = Some(placed.names.len()).filter(|&count| count > 0);
        batch.caveats = caveats(&placed, query.is_replay);
        Some(batch).filter(|batch| !batch.tasks.is_empty()).ok_or_else(nothing)
    }
}

fn within_limit(count: usize, pieces: &str) -> Result<(), QueryError> {
    let limit =
        || format!("There are more {pieces} than a plan’s limit of {}. Choose fewer.", words::count(limits::PLANNED));
    if count > limits::PLANNED { Err(QueryError(limit())) } else { Ok(()) }
}

fn fitted(work: &[&Work]) -> Result<Weights<5>, QueryError> {
    let row = |work: &&Work| if let Cost::Counts(counts) = work.cost { Some((counts, work.measured?)) } else { None };
    let rows: Vec<_> = work.iter().filter_map(row).collect();
    let needed = (0..5).filter(|&column| rows.iter().any(|(counts, _)| counts[column] > 0.0)).count().max(1);
    if rows.len() < needed {
        return Err(QueryError(format!(
            "The weights cannot be fitted. That takes at least {} with work-order counts and a measured duration, and there are {}.",
            words::counted(needed, "row"),
            rows.len()
        )));
    }
    Ok(fit::weights(&rows))
}

fn list_caveats(batch: &Batch, runs: &Runs, lists: &Lists, query: &PlanQuery) -> Vec<String> {
    let (PlanQuery { options, .. }, filter) = (query, &query.scope.filter);
    let is_narrowed =
        filter.from.is_some() || filter.to.is_some() || filter.narrows_attempts() || !filter.server.is_empty();
    let caveats = [
        (runs.all_attempts().len() > lists.work.len(), "The list of work is planned, and not the log beside it."),
        (is_narrowed, "Of the filters, only that on names holds for a list."),
        (
            batch.weights.is_none() && options.weights != PlanOptions::default().weights,
            "The weights have no effect, since the costs do not come from counts.",
        ),
        (
            options.from_log && !batch.measured.is_empty(),
            "The costs are planned, since not every row has a measured duration.",
        ),
    ];
    caveats.into_iter().filter(|(holds, _)| *holds).map(|(_, caveat)| caveat.to_owned()).collect()
}

fn caveats(placed: &Placed, is_replay: bool) -> Vec<String> {
    let loads = placed.loads(|_, _| {});
    let is_shared = loads.iter().any(|load| load.busy() > 1.01 * load.covered.secs_f64());
    let is_wide = loads.iter().map(|load| load.attempts).sum::<usize>() > placed.stints.inside().count();
    let untimed = format!("Left out: {} with no start or end.", words::counted(placed.stints.untimed, "attempt"));
    let caveats = [
        (
            true,
            "A plan of a log leaves out dependencies and arrival times: all work is ready at the start, and takes as long on any worker.",
        ),
        (true, "Failed attempts count as work, and an attempt that is still running counts what it has run."),
        (
            is_shared,
            "Resources really ran several attempts at once. Here a worker runs one at a time, which can take longer.",
        ),
        (is_wide && is_replay, "A job on several nodes is a piece for each, and the pieces need not run together."),
        (is_wide && !is_replay, "A job on several nodes takes only one worker."),
        (placed.stints.untimed > 0, &untimed),
    ];
    caveats.into_iter().filter(|(holds, _)| *holds).map(|(_, caveat)| caveat.to_owned()).collect()
}
