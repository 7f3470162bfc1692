//! What `runlens simulate` writes: the tables that the audit reads, or the search for the fewest servers.

use serde::{Deserialize, Serialize};
use serde_json::json;

use crate::analysis::audit::AuditQuery;
use crate::analysis::data_set::DataSet;
use crate::analysis::error::QueryError;
use crate::analysis::filter::Filter;
use crate::analysis::frame::Scope;
use crate::model::scenario::Scenario;
use crate::model::standard::{DispatchStatus, Gauge};
use crate::model::{Span, Unit};
use crate::present::table::{Cell, Column, Lead, Output, Row};
use crate::present::{Caption, Printed, Printer, ReportError, Table};
use crate::simulate::{Fewest, Job, SimulateOptions, SimulatedTable, Simulation, SimulationQuery};
use crate::words::text;

#[rustfmt::skip]
const TASK_FIELDS: [&str; 14] = [
    "id", "class", "content", "priority", "module", "source", "server",
    "received", "assigned", "responded", "ended", "status", "bytes", "reassignments",
];

/// Writes one of a simulation's tables.
type PrintTable = fn(&Simulation, &mut Printer) -> Printed;

pub(crate) fn print(data: &DataSet, scope: &Scope, options: SimulateOptions, out: &mut Printer) -> Printed {
    let mut scenario = choose_scenario(data, out)?;
    scenario.seed = options.seed.unwrap_or(scenario.seed);
    // The command line does not audit its simulations, so this part of the query is never read.
    let audit = AuditQuery { filter: Filter::default(), zone: scope.zone, unit: Span::SECOND, most_listed: 0 };
    let job = Job::gather(&data.runs, &SimulationQuery { scenario, down: options.down, audit });
    let print_table: PrintTable = match options.table {
        SimulatedTable::Tasks => print_tasks,
        SimulatedTable::Servers => print_servers,
        SimulatedTable::Samples => print_samples,
        SimulatedTable::Fewest => return print_fewest(&Fewest::of(&job)?, scope, out),
    };
    let simulation = job.run()?;
    let count = simulation.terminal.tasks.iter().filter(|task| task.status == DispatchStatus::AssignFailed).count();
    if count > 0 {
        out.note(text!(simulator_note_assign_failed, count));
    }
    print_table(&simulation, out)
}

/// Takes the loaded scenario, or else one that replays the dispatch table. A note says what the user may not expect.
fn choose_scenario(data: &DataSet, out: &mut Printer) -> Result<Scenario, ReportError> {
    if let Some(scenario) = &data.lists.scenario {
        if !scenario.replay && !data.runs.tasks().is_empty() {
            out.note(text!(simulator_note_log_unused));
        }
        return Ok(scenario.clone());
    }
    let no_scenario = || ReportError::Data(text!(simulator_error_no_scenario).to_owned());
    let scenario = Scenario::replaying(&data.runs).ok_or_else(no_scenario)?;
    out.note(text!(simulator_note_replays_table));
    Ok(scenario)
}

/// A simulation's tables are not filtered, and their times are in UTC.
fn caption(title: &str) -> Caption {
    Caption::new(title, &Scope::default())
}

fn print_tasks(Simulation { terminal, names, .. }: &Simulation, out: &mut Printer) -> Printed {
    let rows = terminal.tasks.iter().map(|task| {
        Row::new([
            Cell::Text(task.id.text(names)),
            Cell::text(task.class.name()),
            Cell::text(names.get(task.content)),
            Cell::Count(task.priority.unwrap_or(0).into()),
            Cell::text(names.get(task.module)),
            Cell::text(names.get(task.source)),
            Cell::text(names.get(task.server)),
            Cell::Time(Some(task.received)),
            Cell::Time(task.assigned),
            Cell::Time(task.responded),
            Cell::Time(task.ended),
            Cell::text(task.status.name()),
            Cell::Amount(task.bytes.map(|bytes| bytes as f64)),
            Cell::Count(task.reassignments.into()),
        ])
    });
    out.table(Table::new(caption(text!(simulator_table_tasks)), TASK_FIELDS.map(Column::field), rows))
}

fn print_servers(Simulation { terminal, names, .. }: &Simulation, out: &mut Printer) -> Printed {
    let rows = terminal.servers.iter().map(|server| {
        let contents = Vec::from_iter(server.contents.iter().map(|&content| names.get(content)));
        Row::new([
            Cell::text(names.get(server.name)),
            Cell::text(server.kind.name()),
            Cell::Amount(server.cores.map(f64::from)),
            Cell::text(contents.join("; ")),
        ])
    });
    let columns = ["server", "type", "cores", "contents"].map(Column::field);
    out.table(Table::new(caption(text!(simulator_table_servers)), columns, rows))
}

fn print_samples(Simulation { terminal, names, .. }: &Simulation, out: &mut Printer) -> Printed {
    let rows = terminal.samples.iter().map(|sample| {
        let cells = [
            Cell::Time(Some(sample.time)),
            Cell::text(names.get(sample.server)),
            Cell::text(sample.state.map_or("", |state| state.name())),
        ];
        Row::new(cells.into_iter().chain(sample.gauges.map(Cell::Amount)))
    });
    let columns = ["time", "server", "state"].iter().chain(Gauge::NAMES).map(|&key| Column::field(key));
    out.table(Table::new(caption(text!(simulator_table_samples)), columns, rows))
}

fn print_fewest(fewest: &Fewest, scope: &Scope, out: &mut Printer) -> Printed {
    let rows = fewest.steps.iter().map(|step| {
        Row::new([Cell::Count(step.servers), Cell::text(&step.without), Cell::Measure(step.missed, Unit::Share)])
    });
    let table = Table::new(super::fewest_caption(scope), ["servers", "without", "missed"].map(Column::field), rows);
    let figures = json!({"fewest": fewest.servers_needed(), "tolerance": fewest.tolerance});
    out.table_after(Lead { figures: &figures, rows_key: "steps", sentence: super::fewest_text(fewest) }, table)
}

/// A simulation as its three CSV files, each a name and its bytes. The dispatch table is the first.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SimulatedFiles(pub Vec<(String, Vec<u8>)>);

impl SimulatedFiles {
    pub(crate) fn of(job: &Job) -> Result<SimulatedFiles, QueryError> {
        let simulation = job.run()?;
        let file = |name: &str, print_table: PrintTable| -> Result<_, QueryError> {
            let mut csv = Vec::new();
            print_table(&simulation, &mut Printer::new(Output::Csv, &mut csv)).map_err(QueryError::new)?;
            Ok((name.to_owned(), csv))
        };
        Ok(SimulatedFiles(vec![
            file("simulated-tasks.csv", print_tasks)?,
            file("simulated-servers.csv", print_servers)?,
            file("simulated-samples.csv", print_samples)?,
        ]))
    }
}
