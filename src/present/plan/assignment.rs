//! One plan as `runlens plan` prints it and the page downloads it: its figures, and a row for each task.

use serde::{Deserialize, Serialize};

use crate::analysis::data_set::DataSet;
use crate::analysis::error::QueryError;
use crate::analysis::frame::Scope;
use crate::model::Unit;
use crate::plan::{Job, Need, Plan, PlanOptions, PlanQuery, PlannedTask};
use crate::present::table::{Cell, Column, Lead, Output, Row};
use crate::present::{Caption, Printed, Printer, Table};
use crate::words::{self, text};

const FIELDS: [&str; 5] = ["task", "worker", "cost", "start", "end"];
/// A plan on machines has these as well.
const QOS_FIELDS: [&str; 2] = ["utility", "unmet"];

/// A plan as the CSV file that `runlens plan` writes, and that Timeline opens.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Assignment {
    pub file_name: String,
    pub csv: Vec<u8>,
}

impl Assignment {
    pub(crate) fn of(job: &Job) -> Result<Assignment, QueryError> {
        let mut csv = Vec::new();
        write(&Plan::of(job)?, &Scope::default(), &mut Printer::new(Output::Csv, &mut csv)).map_err(QueryError::new)?;
        Ok(Assignment { file_name: format!("plan-{}.csv", job.strategy), csv })
    }
}

pub(crate) fn print(data: &DataSet, scope: &Scope, options: PlanOptions, out: &mut Printer) -> Printed {
    let query = PlanQuery { scope: scope.clone(), zoom: None, options, is_replay: false, seed: 0 };
    let job = Job::gather(&data.runs, &data.lists, &query);
    for &caveat in job.caveats() {
        out.note(super::caveat(caveat));
    }
    write(&Plan::of(&job)?, scope, out)
}

fn write(plan: &Plan, scope: &Scope, out: &mut Printer) -> Printed {
    let qos_fields = if plan.qos.is_some() { &QOS_FIELDS[..] } else { &[] };
    let columns = FIELDS.iter().chain(qos_fields).copied().map(Column::field);
    let rows = plan.tasks.iter().map(|task| row(task, plan.unit));
    let table = Table::new(Caption::new(text!(plan_assignments), scope), columns, rows);
    out.table_after(Lead { figures: &Figures::of(plan), rows_key: "assignments", sentence: sentence(plan) }, table)
}

fn row<'a>(task: &PlannedTask<'a>, unit: Unit) -> Row<'a> {
    let name = Cell::text(task.name);
    let [cost, start, end] = [task.cost, task.start, task.end].map(|value| Cell::Measure(value, unit));
    let Some(machine) = &task.on_machine else { return Row::new([name, Cell::Count(task.worker), cost, start, end]) };
    let utility = Cell::Measure(rounded_utility(machine.utility), Unit::Amount);
    let unmet = Cell::List(Need::each_in(machine.unmet).map(|need| need.key().to_owned()).collect());
    Row::new([name, Cell::text(machine.name), cost, start, end, utility, unmet])
}

/// "On 5 workers, the makespan is 75, which is optimal."
fn sentence(plan: &Plan) -> String {
    let count = plan.workers;
    let makespan = plan.unit.text(plan.makespan);
    let excess = words::percent(plan.makespan / plan.lower_bound - 1.0);
    let Some(qos) = plan.qos else {
        return if plan.is_optimal() {
            text!(plan_on_workers_optimal, count, makespan)
        } else {
            text!(plan_on_workers, count, makespan, excess)
        };
    };
    let standing = if plan.is_optimal() {
        text!(plan_on_machines_optimal, count, makespan)
    } else {
        text!(plan_on_machines, count, makespan, excess)
    };
    let utility = words::amount(qos.metrics.utility);
    let completion = plan.unit.text(qos.metrics.mean_completion);
    words::paragraph([standing, text!(plan_utility_and_completion, utility, completion)])
}

/// The first fields of the JSON output.
#[derive(Serialize)]
struct Figures {
    workers: usize,
    /// A cell writes a whole number without its ".0", as the rows do.
    makespan: Cell<'static>,
    lower_bound: Cell<'static>,
    optimal: bool,
    deviation: f64,
    #[serde(skip_serializing_if = "Option::is_none")]
    weights: Option<[f64; 5]>,
    #[serde(flatten)]
    qos: Option<QosFigures>,
}

#[derive(Serialize)]
struct QosFigures {
    utility: f64,
    mean_completion: f64,
    needed_mips: f64,
    pool_mips: f64,
    fewest_machines: Option<usize>,
}

impl Figures {
    fn of(plan: &Plan) -> Figures {
        Figures {
            workers: plan.workers,
            makespan: Cell::Amount(Some(plan.makespan)),
            lower_bound: Cell::Amount(Some(plan.lower_bound)),
            optimal: plan.is_optimal(),
            deviation: plan.deviation,
            weights: plan.weights.map(|weights| weights.values()),
            qos: plan.qos.map(|qos| QosFigures {
                utility: rounded_utility(qos.metrics.utility),
                mean_completion: qos.metrics.mean_completion,
                needed_mips: qos.capacity.needed_mips,
                pool_mips: qos.capacity.pool_mips,
                fewest_machines: qos.capacity.fewest_machines,
            }),
        }
    }
}

/// A utility is a sum of tenths and thirds, so its digits after the ninth decimal are noise.
fn rounded_utility(utility: f64) -> f64 {
    (utility * 1e9).round() / 1e9
}
