//! Situations, in the form that NWPC's own tool prints.

use serde::Serialize;

use super::table::{Cell, Output, write_json_array};
use super::{Printed, Printer};
use crate::analysis::data_set::DataSet;
use crate::analysis::filter::Filter;
use crate::analysis::frame::Scope;
use crate::model::{Day, Runs, Situation, State, Task, Time};
use crate::support::sorting::Sorting;

pub(crate) fn print(DataSet { runs, .. }: &DataSet, scope: &Scope, out: &mut Printer) -> Printed {
    let filter = &scope.filter;
    let tasks = filter.named_tasks(runs);
    let rows = tasks.iter().map(|&task| &runs.tasks()[task]);
    let rows = rows.flat_map(|task| {
        situations(runs, task, filter).into_iter().map(move |(cycle, situation)| (task, cycle, situation))
    });
    if out.output == Output::Json {
        return Ok(write_json_array(
            rows.map(|(task, cycle, situation)| JsonRow::new(runs, task, cycle, &situation)),
            out.to,
        )?);
    }
    let rows = rows.map(|(task, cycle, situation)| {
        let [submit, init, end] =
            [situation.submit, situation.init, situation.end].map(|time| Cell::Time(time.map(Time::ceil_to_second)));
        [
            Cell::text(runs.path(task)),
            Cell::Day(cycle),
            Cell::text(situation.state.name()),
            submit,
            init,
            end,
            Cell::text(runs.server(task)),
        ]
    });
    out.untitled(scope, ["task", "cycle", "situation", "submit", "init", "end", "server"], rows)
}

fn situations(runs: &Runs, task: &Task, filter: &Filter) -> Vec<(Day, Situation)> {
    let passing = filter.runs(runs, task).iter().filter(|run| filter.admits_any(runs, runs.attempts(run)));
    let mut all: Vec<_> = passing.map(|run| (run.cycle, runs.situation(run))).collect();
    if let (Some(from), Some(to), false) = (filter.from, filter.to, filter.narrows_attempts()) {
        let missed = from.until(to).filter(|&day| runs.runs_on(task, day).is_empty() && !task.left_out.has(day));
        all.extend(missed.map(|day| (day, Situation::default())));
        all.order_by_key(|&(day, _)| day);
    }
    all
}

#[derive(Serialize)]
struct JsonRow<'a> {
    task: &'a str,
    cycle: String,
    situation: &'static str,
    time_periods: Vec<Period>,
    time_points: Vec<Point>,
    server: Cell<'a>,
}

#[derive(Serialize)]
struct Period {
    start_time: String,
    end_time: String,
    period_type: &'static str,
}

#[derive(Serialize)]
struct Point {
    status: &'static str,
    time: String,
}

impl<'a> JsonRow<'a> {
    fn new(runs: &'a Runs, task: &Task, cycle: Day, situation: &Situation) -> JsonRow<'a> {
        let Situation { state, submit, init, end } = *situation;
        let spell =
            |time: Option<Time>| Some(time?.ceil_to_second().utc().format("%Y-%m-%d %H:%M:%S+00:00").to_string());
        let point = |(status, time)| Some(Point { status, time: spell(time)? });
        let period =
            |(period_type, from, to)| Some(Period { start_time: spell(from)?, end_time: spell(to)?, period_type });
        let complete = state == State::Complete;
        let periods = [("in_all", submit, end), ("in_submitted", submit, init), ("in_activate", init, end)];
        let points = [("submit", submit), ("init", init), (if complete { "complete" } else { "abort" }, end)];
        JsonRow {
            task: runs.path(task),
            cycle: cycle.to_string(),
            situation: state.name(),
            time_periods: periods.into_iter().filter(|_| complete).filter_map(period).collect(),
            time_points: points.into_iter().filter_map(point).collect(),
            server: Cell::text(runs.server(task)),
        }
    }
}
