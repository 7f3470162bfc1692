//! A plan: its figures, and a row per task.

use serde::{Deserialize, Serialize};

use super::table::{Cell, Output};
use super::{Printed, Printer};
use crate::analysis::data_set::DataSet;
use crate::analysis::error::QueryError;
use crate::analysis::frame::Scope;
use crate::model::Unit;
use crate::plan::{Assigned, Job, Plan, PlanOptions, PlanQuery};
use crate::words;

#[derive(Serialize)]
struct Head {
    workers: usize,
    makespan: Cell<'static>,
    lower_bound: Cell<'static>,
    optimal: bool,
    deviation: f64,
    #[serde(skip_serializing_if = "Option::is_none")]
    weights: Option<[f64; 5]>,
    #[serde(flatten)]
    service: Option<ServiceHead>,
}

#[derive(Serialize)]
struct ServiceHead {
    utility: f64,
    mean_completion: f64,
    needed_mips: f64,
    pool_mips: f64,
    fewest_machines: Option<usize>,
}

/// A utility is a sum of tenths and thirds, whose last digits are noise.
fn tidy(utility: f64) -> f64 {
    (utility * 1e9).round() / 1e9
}

pub(crate) fn print(data: &DataSet, scope: &Scope, options: PlanOptions, out: &mut Printer) -> Printed {
    let query = PlanQuery { scope: scope.clone(), zoom: None, options, is_replay: false, seed: 0 };
    let job = Job::gather(&data.runs, &data.lists, &query);
    out.notes = job.notes();
    write(&Plan::of(&job)?, scope, out)
}

fn write(plan: &Plan, scope: &Scope, out: &mut Printer) -> Printed {
    let amount = |value: f64| Cell::Measure(value, plan.unit);
    let head = (&head(plan), sentence(plan));
    if plan.service.is_none() {
        let rows = plan.assigned.iter().map(|&Assigned { task, worker, cost, start, end, .. }| {
            [Cell::text(task), Cell::Count(worker), amount(cost), amount(start), amount(end)]
        });
        return out.untitled_after(scope, head, "assignments", ["task", "worker", "cost", "start", "end"], rows);
    }
    let rows = plan.assigned.iter().filter_map(|Assigned { task, cost, start, end, served, .. }| {
        let (machine, utility, unmet) = served.as_ref()?;
        let unmet = Cell::List(unmet.iter().map(|&need| need.to_owned()).collect());
        let utility = Cell::Measure(tidy(*utility), Unit::Amount);
        Some([Cell::text(*task), Cell::text(*machine), amount(*cost), amount(*start), amount(*end), utility, unmet])
    });
    out.untitled_after(scope, head, "assignments", ["task", "worker", "cost", "start", "end", "utility", "unmet"], rows)
}

fn head(plan: &Plan) -> Head {
    Head {
        workers: plan.workers,
        makespan: Cell::Amount(Some(plan.makespan)),
        lower_bound: Cell::Amount(Some(plan.lower_bound)),
        optimal: plan.is_optimal(),
        deviation: plan.deviation,
        weights: plan.weights.map(|weights| weights.values()),
        service: plan.service.map(|(figures, capacity)| ServiceHead {
            utility: tidy(figures.utility),
            mean_completion: figures.mean_completion,
            needed_mips: capacity.needed,
            pool_mips: capacity.pool,
            fewest_machines: capacity.fewest,
        }),
    }
}

fn sentence(plan: &Plan) -> String {
    let workers = words::counted(plan.workers, if plan.service.is_some() { "machine" } else { "worker" });
    let standing = match plan.is_optimal() {
        true => "which is optimal".to_owned(),
        false => format!("which is {} over the lower bound", words::percent(plan.makespan / plan.lower_bound - 1.0)),
    };
    let service = plan.service.map(|(figures, _)| {
        let (utility, completion) = (words::amount(figures.utility), plan.unit.text(figures.mean_completion));
        format!(" The utility is {utility}, and the mean completion time {completion}.")
    });
    format!(
        "On {workers}, the makespan is {}, {standing}.{}",
        plan.unit.text(plan.makespan),
        service.unwrap_or_default()
    )
}

/// A plan as the CSV that `runlens plan` writes, and that Timeline opens.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Assignment {
    pub file_name: String,
    pub csv: Vec<u8>,
}

impl Assignment {
    pub(crate) fn of(job: &Job) -> Result<Assignment, QueryError> {
        let mut csv = Vec::new();
        write(&Plan::of(job)?, &Scope::default(), &mut Printer::new(Output::Csv, &mut csv))
            .map_err(|error| QueryError(error.to_string()))?;
        Ok(Assignment { file_name: format!("plan-{}.csv", job.strategy), csv })
    }
}
