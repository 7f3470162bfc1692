//! The table of every attempt.

use super::table::{Cell, Column, Row};
use super::{Caption, Printed, Printer, Table};
use crate::analysis::data_set::DataSet;
use crate::analysis::frame::Scope;
use crate::model::attribute::{Attribute, Measure};
use crate::model::{Attempt, Run, Runs, Task, hostlist};
use crate::words::text;

#[rustfmt::skip]
const FIELDS: [&str; 16] = [
    "task", "cycle", "attempt", "submitted", "started", "ended", "outcome", "wait_s", "run_s",
    "resources", "server", "job", "reason", "cores", "group", "cycle_time",
];

/// The labels and measures that the table does not have anyway.
pub(crate) fn further_attributes() -> Vec<Attribute> {
    Attribute::all().filter(|attribute| !FIELDS.contains(&attribute.key())).collect()
}

/// Writes a row for each attempt that passes the filter, with a last column for each of `attributes`.
pub(crate) fn print(data: &DataSet, scope: &Scope, attributes: &[Attribute], out: &mut Printer) -> Printed {
    let runs = &data.runs;
    let filter = &scope.filter;
    let tasks = filter.tasks(runs);
    let passing_runs = tasks
        .iter()
        .map(|&task| &runs.tasks()[task])
        .flat_map(|task| filter.runs(runs, task).map(move |run| (task, run)));
    let rows = passing_runs.flat_map(|(task, run)| {
        runs.numbered(run).filter(|(_, attempt)| filter.admits(runs, attempt)).map(move |(number, attempt)| {
            let further = attributes.iter().map(|&attribute| attribute_cell(runs, attempt, attribute));
            Row::new(cells(runs, task, run, number, attempt).into_iter().chain(further))
        })
    });
    let keys = FIELDS.into_iter().chain(attributes.iter().map(|attribute| attribute.key()));
    out.table(Table::new(Caption::new(text!(attempts_title), scope), keys.map(Column::field), rows))
}

fn cells<'a>(runs: &'a Runs, task: &Task, run: &Run, number: usize, attempt: &Attempt) -> [Cell<'a>; FIELDS.len()] {
    [
        Cell::text(runs.path(task)),
        Cell::Day(run.cycle.day()),
        Cell::Count(number),
        Cell::Time(attempt.submitted),
        Cell::Time(attempt.started),
        Cell::Time(attempt.ended),
        Cell::text(attempt.outcome.name()),
        Cell::Seconds(attempt.wait()),
        Cell::Seconds(attempt.run_time()),
        Cell::List(hostlist::names(runs.names.get(attempt.resources))),
        Cell::text(runs.server(task)),
        Cell::text(attempt.job.text(&runs.names)),
        Cell::text(runs.names.get(attempt.reason)),
        attribute_cell(runs, attempt, Attribute::Measure(Measure::Cores)),
        Cell::text(runs.names.get(run.group.or(task.group))),
        Cell::cycle_time(Some(run.cycle)),
    ]
}

fn attribute_cell<'a>(runs: &'a Runs, attempt: &Attempt, attribute: Attribute) -> Cell<'a> {
    match attribute {
        Attribute::Label(label) => Cell::text(runs.label(attempt, label)),
        Attribute::Measure(measure) => Cell::Amount(runs.measure(attempt, measure)),
    }
}
