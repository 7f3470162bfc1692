//! Who should run what: a batch on equal workers, or tasks with needs on machines that differ.

mod agenda;
mod assignment;
mod batch;
mod caveat;
mod comparison;
mod curve;
mod editable;
mod error;
mod estimates;
mod experiment;
mod fit;
mod options;
mod pool;
mod qos;
mod qos_comparison;
mod split;

use serde::{Deserialize, Serialize};

use crate::analysis::error::QueryError;
use crate::analysis::frame::Scope;
use crate::model::{Lists, Runs, Window};
pub(crate) use assignment::{Plan, PlannedTask};
use batch::Batch;
pub use batch::WorkersReason;
pub use caveat::Caveat;
pub use comparison::{Comparison, Saving, SplitResult, Standing};
pub use curve::{Curve, CurvePoint};
pub use editable::{EditableList, ListKind, MAX_EDITED_ROWS};
pub use estimates::{EstimatedTask, Estimates};
pub use experiment::{Experiment, Metric, Round, Score};
pub use options::{PlanOptions, Strategy, Weights, Workers};
pub use pool::Capacity;
use pool::Pool;
pub use qos::{Need, QosMetrics};
pub use qos_comparison::{HeldUp, LevelGap, PRIORITIES, QosComparison, QosResult, Shortfall};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct PlanQuery {
    /// Which attempts of a log count. For a list, only the filter on names applies.
    pub scope: Scope,
    pub zoom: Option<Window>,
    pub options: PlanOptions,
    /// Whether to plan exactly the work that Balance measures, where a job counts once on each of its nodes.
    pub is_replay: bool,
    /// The seed of the experiment's random machines and tasks.
    pub seed: u32,
}

/// All that is needed to make a plan, copied out of the data so that it can be sent to another worker.
#[derive(Serialize, Deserialize)]
pub struct Job {
    options: PlanOptions,
    pub(crate) strategy: Strategy,
    seed: u32,
    /// An error is kept until the input is asked for, because the experiment can do without it.
    input: Result<Input, QueryError>,
}

#[derive(Serialize, Deserialize)]
enum Input {
    Batch(Box<Batch>),
    Pool(Pool),
}

impl Job {
    pub(crate) fn gather(runs: &Runs, lists: &Lists, query: &PlanQuery) -> Job {
        let has_pool = !lists.qos_tasks.is_empty() || !lists.machines.is_empty();
        let has_batch = lists.has_work() || !runs.tasks().is_empty();
        let strategy = query.options.strategy_for(has_pool, has_batch);
        let input = if strategy.needs_machines() {
            Pool::of(lists, &query.scope.filter).map(Input::Pool)
        } else {
            Batch::of(runs, lists, query).map(|batch| Input::Batch(Box::new(batch)))
        };
        Job { options: query.options, strategy, seed: query.seed, input }
    }

    fn batch(&self) -> Result<&Batch, QueryError> {
        match self.input.as_ref().map_err(Clone::clone)? {
            Input::Batch(batch) => Ok(batch),
            Input::Pool(_) => unreachable!("only a strategy for equal workers is asked for this"),
        }
    }

    fn pool(&self) -> Result<&Pool, QueryError> {
        match self.input.as_ref().map_err(Clone::clone)? {
            Input::Pool(pool) => Ok(pool),
            Input::Batch(_) => unreachable!("only a strategy for machines is asked for this"),
        }
    }

    pub(crate) fn caveats(&self) -> &[Caveat] {
        match &self.input {
            Ok(Input::Batch(batch)) => &batch.caveats,
            Ok(Input::Pool(_)) if self.options.workers.is_some() || self.options.serial => &[Caveat::WorkersUnused],
            _ => &[],
        }
    }
}
