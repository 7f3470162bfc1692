//! A simulation, as the tables that the audit reads.

use serde::{Deserialize, Serialize};

use super::table::{Cell, Output};
use super::{Printed, Printer, ReportError};
use crate::analysis::audit::AuditQuery;
use crate::analysis::data_set::DataSet;
use crate::analysis::error::QueryError;
use crate::analysis::frame::Scope;
use crate::model::scenario::{Downtime, DowntimeKind, Scenario};
use crate::model::standard::DispatchStatus;
use crate::model::{DispatchedTask, Server, ServerSample, Span, Unit};
use crate::simulate::{Fewest, Job, SimulateOptions, SimulatedTable, Simulation, SimulationQuery};
use crate::support::text::printable;
use crate::words;

pub(crate) fn print(
    DataSet { runs, lists, .. }: &DataSet,
    scope: &Scope,
    options: SimulateOptions,
    out: &mut Printer,
) -> Printed {
    let none = || ReportError::Data("These files hold no scenario, and no dispatch table to make one of.".to_owned());
    let mut scenario = lists.scenario.clone().or_else(|| Scenario::like(runs)).ok_or_else(none)?;
    if lists.scenario.is_none() {
        out.notes.push(
            "With no scenario, the dispatch table is replayed on its own servers, with the usual settings.".to_owned(),
        );
    } else if !scenario.replay && !runs.tasks().is_empty() {
        out.notes.push("The log is not used, since the scenario’s replay is false.".to_owned());
    }
    scenario.seed = options.seed.unwrap_or(scenario.seed);
    let audit = AuditQuery { filter: Default::default(), zone: scope.zone, unit: Span::SECOND, most_listed: 0 };
    let job = Job::gather(runs, &SimulationQuery { scenario, down: options.down, audit });
    if options.table == SimulatedTable::Fewest {
        return write_fewest(&Fewest::of(&job)?, scope, out);
    }
    let simulation = job.run()?;
    let failed = simulation.terminal.tasks.iter().filter(|task| task.status == DispatchStatus::AssignFailed).count();
    out.notes
        .extend((failed > 0).then(|| format!("Alarm: {} ended as assign-failed.", words::counted(failed, "task"))));
    write(&simulation, options.table, out)
}

fn write(simulation: &Simulation, wanted: SimulatedTable, out: &mut Printer) -> Printed {
    let Simulation { terminal, names, .. } = simulation;
    let scope = &Scope::default();
    let text = |name| Cell::text(names.get(name));
    match wanted {
        SimulatedTable::Servers => {
            let row = |server: &Server| {
                let contents = Vec::from_iter(server.contents.iter().map(|&content| names.get(content))).join("; ");
                [
                    text(server.name),
                    Cell::text(server.kind.name()),
                    Cell::Amount(server.cores.map(f64::from)),
                    Cell::Text(contents.into()),
                ]
            };
            out.untitled(scope, ["server", "type", "cores", "contents"], terminal.servers.iter().map(row))
        }
        SimulatedTable::Samples => {
            let row = |sample: &ServerSample| {
                let [cpu, gpu, memory, network] = sample.gauges.map(Cell::Amount);
                let state = Cell::text(sample.state.map_or("", |state| state.name()));
                [Cell::Time(Some(sample.time)), text(sample.server), state, cpu, gpu, memory, network]
            };
            out.untitled(
                scope,
                ["time", "server", "state", "cpu", "gpu", "memory", "network"],
                terminal.samples.iter().map(row),
            )
        }
        _ => {
            let row = |task: &DispatchedTask| {
                [
                    Cell::Text(task.id.text(names)),
                    Cell::text(task.class.name()),
                    text(task.content),
                    Cell::Count(task.priority.unwrap_or(0).into()),
                    text(task.module),
                    text(task.source),
                    text(task.server),
                    Cell::Time(Some(task.received)),
                    Cell::Time(task.assigned),
                    Cell::Time(task.responded),
                    Cell::Time(task.ended),
                    Cell::text(task.status.name()),
                    Cell::Amount(task.bytes.map(|bytes| bytes as f64)),
                    Cell::Count(task.reassignments.into()),
                ]
            };
            out.untitled(scope, HEADER, terminal.tasks.iter().map(row))
        }
    }
}

#[rustfmt::skip]
const HEADER: [&str; 14] = [
    "id", "class", "content", "priority", "module", "source", "server",
    "received", "assigned", "responded", "ended", "status", "bytes", "reassignments",
];

fn write_fewest(fewest: &Fewest, scope: &Scope, out: &mut Printer) -> Printed {
    let rows = fewest
        .steps
        .iter()
        .map(|step| [Cell::Count(step.servers), Cell::text(&step.without), Cell::Measure(step.missed, Unit::Share)]);
    let figures = serde_json::json!({"fewest": fewest.scenario.as_ref().map(|scenario| scenario.servers.len()), "tolerance": fewest.tolerance});
    out.untitled_after(scope, (&figures, fewest.sentence()), "steps", ["servers", "without", "missed"], rows)
}

/// A simulation as its three CSV files, each with its name. The dispatch table is the first.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SimulatedFiles(pub Vec<(String, Vec<u8>)>);

impl SimulatedFiles {
    pub(crate) fn of(job: &Job) -> Result<SimulatedFiles, QueryError> {
        let simulation = job.run()?;
        let file = |(name, table): (&str, _)| {
            let mut csv = Vec::new();
            write(&simulation, table, &mut Printer::new(Output::Csv, &mut csv))
                .map_err(|error| QueryError(error.to_string()))?;
            Ok((format!("simulated-{name}.csv"), csv))
        };
        let tables = [
            ("tasks", SimulatedTable::Tasks),
            ("servers", SimulatedTable::Servers),
            ("samples", SimulatedTable::Samples),
        ];
        tables.into_iter().map(file).collect::<Result<_, _>>().map(SimulatedFiles)
    }
}

impl Scenario {
    pub fn downtimes_sentence(&self) -> String {
        let each = self.downtimes.iter().take(3).map(|Downtime { server, kind, from_s, to_s }| {
            let (what, until) = (
                if *kind == DowntimeKind::Outage { "down" } else { "in maintenance" },
                to_s.map_or("on".to_owned(), |to| format!("to {to}")),
            );
            format!("{} is {what} from second {from_s} {until}.", printable(server))
        });
        let more = self.downtimes.get(3).map(|_| format!("There are {} more downtimes.", self.downtimes.len() - 3));
        if self.downtimes.is_empty() {
            "In this scenario, no server goes down.".to_owned()
        } else {
            Vec::from_iter(each.chain(more)).join(" ")
        }
    }
}
