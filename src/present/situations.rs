//! The `situations` command. Its JSON has the form that NWPC's own tool prints.

use serde::Serialize;

use super::table::{Cell, Column, Output, Row, write_json_array};
use super::{Caption, Printed, Printer, Table};
use crate::analysis::data_set::DataSet;
use crate::analysis::filter::Filter;
use crate::analysis::frame::Scope;
use crate::model::{Day, Runs, Situation, State, Task, Time};
use crate::support::sorting::Sorting;
use crate::words::text;

const FIELDS: [&str; 7] = ["task", "cycle", "situation", "submit", "init", "end", "server"];

/// One task's situation on one cycle.
#[derive(Clone)]
struct TaskDay<'a> {
    task: &'a Task,
    cycle: Day,
    situation: Situation,
}

pub(crate) fn print(data: &DataSet, scope: &Scope, out: &mut Printer) -> Printed {
    let runs = &data.runs;
    let tasks = scope.filter.named_tasks(runs);
    let days = tasks.iter().flat_map(|&task| days_of(runs, &runs.tasks()[task], &scope.filter));
    if out.output == Output::Json {
        return Ok(write_json_array(days.map(|day| JsonRow::new(runs, day)), out.to)?);
    }
    let caption = Caption::new(text!(task_situations), scope);
    out.table(Table::new(caption, FIELDS.map(Column::field), days.map(|day| Row::new(cells(runs, day)))))
}

/// The task's runs that pass the filter. If the filter has both dates, each day without a run is listed too.
fn days_of<'a>(runs: &Runs, task: &'a Task, filter: &Filter) -> Vec<TaskDay<'a>> {
    let passing = filter.runs(runs, task).filter(|run| filter.admits_any(runs, runs.attempts(run)));
    let mut days =
        Vec::from_iter(passing.map(|run| TaskDay { task, cycle: run.cycle.day(), situation: runs.situation(run) }));
    // The automaton stops at a date's first end, so that date's later runs have no say.
    if runs.origin(task).has_cycles() && (runs.is_from_ecflow(task) || task.is_cyclic()) {
        days.dedup_by_key(|day| day.cycle);
    }
    if let Some((from, to)) = filter.from.zip(filter.to)
        && !filter.narrows_attempts()
    {
        let missed =
            from.until(to).filter(|&day| runs.runs_on(task, day.into()).is_empty() && !task.left_out().has(day.into()));
        days.extend(missed.map(|cycle| TaskDay { task, cycle, situation: Situation::default() }));
        days.order_by_key(|day| day.cycle);
    }
    days
}

fn cells<'a>(runs: &'a Runs, TaskDay { task, cycle, situation }: TaskDay) -> [Cell<'a>; FIELDS.len()] {
    let time = |time: Option<Time>| Cell::Time(time.map(Time::ceil_to_second));
    [
        Cell::text(runs.path(task)),
        Cell::Day(cycle),
        Cell::text(situation.state.name()),
        time(situation.submit),
        time(situation.init),
        time(situation.end),
        Cell::text(runs.server(task)),
    ]
}

#[derive(Serialize)]
struct JsonRow<'a> {
    task: &'a str,
    cycle: String,
    situation: &'static str,
    /// Only a complete run has any.
    time_periods: Vec<JsonPeriod>,
    time_points: Vec<JsonPoint>,
    server: Cell<'a>,
}

#[derive(Serialize)]
struct JsonPeriod {
    start_time: String,
    end_time: String,
    period_type: &'static str,
}

#[derive(Serialize)]
struct JsonPoint {
    status: &'static str,
    time: String,
}

impl<'a> JsonRow<'a> {
    fn new(runs: &'a Runs, TaskDay { task, cycle, situation }: TaskDay) -> JsonRow<'a> {
        let Situation { state, submit, init, end } = situation;
        let is_complete = state == State::Complete;
        let point = |status, time: Option<Time>| Some(JsonPoint { status, time: json_time(time?) });
        let period = |period_type, from: Option<Time>, to: Option<Time>| {
            Some(JsonPeriod { start_time: json_time(from?), end_time: json_time(to?), period_type })
        };
        let end_status = if is_complete { "complete" } else { "abort" };
        let points = [point("submit", submit), point("init", init), point(end_status, end)];
        let periods = is_complete.then(|| {
            [period("in_all", submit, end), period("in_submitted", submit, init), period("in_activate", init, end)]
        });
        JsonRow {
            task: runs.path(task),
            cycle: cycle.to_string(),
            situation: state.name(),
            time_periods: periods.unwrap_or_default().into_iter().flatten().collect(),
            time_points: points.into_iter().flatten().collect(),
            server: Cell::text(runs.server(task)),
        }
    }
}

/// NWPC's tool rounds up to the second, and puts a space before the time of day.
fn json_time(time: Time) -> String {
    time.ceil_to_second().utc().format("%Y-%m-%d %H:%M:%S+00:00").to_string()
}
