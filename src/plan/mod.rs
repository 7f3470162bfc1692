//! Who should run what.

mod assignment;
mod batch;
mod comparison;
mod curve;
mod estimates;
mod experiment;
mod fit;
mod options;
mod qos;
mod service;
mod sheet;
mod split;

use serde::{Deserialize, Serialize};

use crate::analysis::error::QueryError;
use crate::analysis::frame::Scope;
use crate::model::{Lists, Machine, QosTask, Runs, Window};
use crate::support::limits;
use crate::support::text::printable;
use crate::words;
pub(crate) use assignment::{Assigned, Plan};
use batch::Batch;
pub use comparison::{Comparison, Tried};
pub use curve::Curve;
pub use estimates::Estimates;
pub use experiment::{Experiment, MEASURES, METHODS};
pub use options::{PlanOptions, Strategy, Weights, Workers};
pub use qos::{Capacity, Figures};
pub use service::{NEEDS, Served, Service, Shortfall};
pub use sheet::{MAX_EDITED, Sheet, SheetOf};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct PlanQuery {
    /// Which attempts of a log count. Of a list, only the filter on names does.
    pub scope: Scope,
    pub zoom: Option<Window>,
    pub options: PlanOptions,
    /// Whether it is the very work that Balance measures, with a piece for each node of a job.
    pub is_replay: bool,
    pub seed: u32,
}

#[derive(Serialize, Deserialize)]
pub struct Job {
    options: PlanOptions,
    pub(crate) strategy: Strategy,
    seed: u32,
    /// The experiment needs none.
    subject: Result<Subject, QueryError>,
}

#[derive(Serialize, Deserialize)]
enum Subject {
    Batch(Box<Batch>),
    Pool(Vec<QosTask>, Vec<Machine>),
}

impl Job {
    pub(crate) fn gather(runs: &Runs, lists: &Lists, query: &PlanQuery) -> Job {
        let PlanQuery { options, seed, .. } = *query;
        let has_pool = !(lists.qos_tasks.is_empty() && lists.machines.is_empty());
        let strategy = options.strategy_for(has_pool, lists.has_work() || !runs.tasks().is_empty());
        let subject = match strategy.needs_machines() {
            true => pool(lists, query),
            false => Batch::of(runs, lists, query).map(|batch| Subject::Batch(Box::new(batch))),
        };
        Job { options, strategy, seed, subject }
    }

    fn batch(&self) -> Result<&Batch, QueryError> {
        match self.subject.as_ref().map_err(Clone::clone)? {
            Subject::Batch(batch) => Ok(batch),
            Subject::Pool(..) => unreachable!("only a strategy for equal workers is asked for this"),
        }
    }

    fn pool(&self) -> Result<(&[QosTask], &[Machine]), QueryError> {
        match self.subject.as_ref().map_err(Clone::clone)? {
            Subject::Pool(requests, machines) => Ok((requests, machines)),
            Subject::Batch(_) => unreachable!("only a strategy for machines is asked for this"),
        }
    }

    /// What the plan leaves out, and which of the options have no effect on it.
    pub(crate) fn notes(&self) -> Vec<String> {
        match &self.subject {
            Ok(Subject::Batch(batch)) => batch.caveats.clone(),
            _ if self.options.workers.is_some() || self.options.serial => {
                vec!["The number of workers has no effect on machines.".to_owned()]
            }
            _ => Vec::new(),
        }
    }
}

fn pool(lists: &Lists, query: &PlanQuery) -> Result<Subject, QueryError> {
    let mut names = foldhash::HashSet::default();
    if let Some(twice) = lists.machines.iter().find(|machine| !names.insert(&machine.name)) {
        return Err(QueryError(format!("Two files have a machine called “{}”.", printable(&twice.name))));
    }
    let requests = Vec::from_iter(query.scope.filter.named(&lists.qos_tasks, |request| &request.task).cloned());
    Err(QueryError(match (requests.len(), lists.machines.len()) {
        (_, 0) => "There are no machines. They come from a table with the columns machine and mips.".to_owned(),
        _ if lists.qos_tasks.is_empty() => {
            "There are no tasks for the machines. They come from a table with the columns task and size.".to_owned()
        }
        (0, _) => NO_TASK.to_owned(),
        (tasks, machines) if tasks > limits::PLANNED || tasks.saturating_mul(machines) > limits::PLACEMENTS => format!(
            "{} on {} are past the limit of {} tasks, or of {} pairs of a task and a machine.",
            words::counted(tasks, "task"),
            words::counted(machines, "machine"),
            words::count(limits::PLANNED),
            words::count(limits::PLACEMENTS)
        ),
        _ => return Ok(Subject::Pool(requests, lists.machines.clone())),
    }))
}

const NO_TASK: &str = "No task passes the filters.";
