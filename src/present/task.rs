//! Task: one task's history, and the table of all tasks.

use super::table::Cell;
use super::{Printed, Printer};
use crate::analysis::data_set::DataSet;
use crate::analysis::frame::Scope;
use crate::analysis::stats::TaskStats;
use crate::support::threads;

pub(crate) fn print(data: &DataSet, scope: &Scope, out: &mut Printer) -> Printed {
    const TASKS_AT_A_TIME: usize = 8_192;
    let runs = &data.runs;
    let tasks = scope.filter.tasks(runs);
    let with_stats = |&task: &usize| {
        let task = &runs.tasks()[task];
        (task, TaskStats::of_task(runs, task, &scope.filter, scope.zone))
    };
    let rows = tasks.chunks(TASKS_AT_A_TIME).flat_map(|tasks| threads::map(tasks, with_stats)).map(|(task, stats)| {
        [
            Cell::text(runs.path(task)),
            Cell::Count(stats.runs),
            Cell::Count(stats.failed_attempts),
            Cell::Seconds(stats.median),
            Cell::Seconds(stats.p90),
            Cell::Clock(stats.usual_start),
            Cell::Clock(stats.usual_end),
            Cell::text(runs.server(task)),
        ]
    });
    out.untitled(
        scope,
        ["task", "runs", "failed_attempts", "median_s", "p90_s", "usual_start", "usual_end", "server"],
        rows,
    )
}
