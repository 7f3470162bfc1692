//! The table of every attempt.

use super::table::{Cell, Column, Row};
use super::{Caption, Printed, Printer, Table};
use crate::analysis::data_set::DataSet;
use crate::analysis::frame::{Scope, shown_runs};
use crate::analysis::history::History;
use crate::model::attribute::{Attribute, Label, Measure};
use crate::model::{Attempt, Run, Runs, Task, Window, hostlist, tags};
use crate::words::text;

#[rustfmt::skip]
const FIELDS: [&str; 16] = [
    "task", "cycle", "attempt", "submitted", "started", "ended", "outcome", "wait_s", "run_s",
    "resources", "server", "job", "reason", "cores", "group", "cycle_time",
];

/// These follow [`FIELDS`]. An attribute that is declared later comes after them, so that no field ever moves.
#[rustfmt::skip]
const ATTRIBUTE_FIELDS: [&str; 15] = [
    "held_s", QUEUED, "user", "account", "partition", "qos", "state", "exit", "process",
    "nodes", "gpus", "time_limit_s", "memory_requested_bytes", "memory_peak_bytes", "cpu_s",
];
const QUEUED: &str = "queued_s";

/// Says whether an attempt is wanted. It gets the time over which the attempt is drawn.
type Wants<'a> = &'a dyn Fn(&Attempt, Window) -> bool;

/// Writes a row for each attempt that passes the filter.
pub(crate) fn print(data: &DataSet, scope: &Scope, out: &mut Printer) -> Printed {
    let runs = &data.runs;
    let filter = &scope.filter;
    let runs_of = |task: &Task| filter.runs(runs, task).collect();
    print_chosen(data, scope, &filter.tasks(runs), &runs_of, &|attempt, _| filter.admits(runs, attempt), out)
}

/// Writes a row for each attempt that the timeline has a bar for, within its zoom.
pub(crate) fn print_of_timeline(data: &DataSet, scope: &Scope, zoom: Option<Window>, out: &mut Printer) -> Printed {
    let runs = &data.runs;
    let filter = &scope.filter;
    let cycle = data.shown_cycle(scope);
    let runs_of = |task: &Task| shown_runs(runs, task, filter, cycle).collect();
    let wants = |attempt: &Attempt, drawn| filter.admits(runs, attempt) && zoom.is_none_or(|zoom| zoom.overlaps(drawn));
    print_chosen(data, scope, &filter.tasks(runs), &runs_of, &wants, out)
}

/// Writes a row for each attempt behind a history: those of its task, of the task's peers, or of a family's members.
pub(crate) fn print_of_history(data: &DataSet, scope: &Scope, history: &History, out: &mut Printer) -> Printed {
    let runs = &data.runs;
    let runs_of = |task: &Task| scope.filter.runs(runs, task).collect();
    print_chosen(data, scope, &history.tasks(runs), &runs_of, &|_, _| true, out)
}

/// The tags that the data has are the last columns.
fn print_chosen<'a>(
    data: &'a DataSet,
    scope: &Scope,
    tasks: &[usize],
    runs_of: &dyn Fn(&Task) -> Vec<&'a Run>,
    wants: Wants,
    out: &mut Printer,
) -> Printed {
    let is_placed = |key: &str| FIELDS.contains(&key) || ATTRIBUTE_FIELDS.contains(&key) || key == "tags";
    let later_keys = Attribute::all().map(Attribute::key).filter(|key| !is_placed(key));
    let attribute_keys = Vec::from_iter(ATTRIBUTE_FIELDS.into_iter().chain(later_keys));
    let attributes = &Vec::from_iter(attribute_keys.iter().map(|key| Attribute::with_key(key)));
    let tag_keys = &Vec::from_iter(data.summary.tag_keys());
    let runs = &data.runs;
    let chosen_runs = tasks
        .iter()
        .map(|&task| &runs.tasks()[task])
        .flat_map(|task| runs_of(task).into_iter().map(move |run| (task, run)));
    let rows = chosen_runs.flat_map(|(task, run)| {
        let wanted = runs.numbered(run).zip(runs.drawn(run)).filter(|&(_, (attempt, drawn))| wants(attempt, drawn));
        wanted.map(move |((number, attempt), _)| {
            let further = attributes.iter().map(|attribute| match *attribute {
                Some(attribute) => attribute_cell(runs, attempt, attribute),
                None => Cell::Seconds(runs.queued(attempt)),
            });
            let tags = tag_keys.iter().map(|key| Cell::text(tags::value(runs.label(attempt, Label::Tags), key)));
            Row::new(cells(runs, task, run, number, attempt).into_iter().chain(further).chain(tags))
        })
    });
    let keys = FIELDS.iter().chain(&attribute_keys).chain(tag_keys).map(|&key| key.to_owned());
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
        Cell::Amount(runs.measure(attempt, Measure::Cores)),
        Cell::text(runs.names.get(run.group.or(task.group))),
        Cell::cycle_time(Some(run.cycle)),
    ]
}

fn attribute_cell<'a>(runs: &'a Runs, attempt: &Attempt, attribute: Attribute) -> Cell<'a> {
    match attribute {
        Attribute::Label(label) => Cell::text(runs.label(attempt, label)),
        Attribute::Measure(measure) => Cell::measure(runs.measure(attempt, measure), measure.declaration().unit),
    }
}
