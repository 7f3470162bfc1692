//! Findings, comparisons, and the dependencies that both rest on.

use super::table::Cell;
use super::{Printed, Printer};
use crate::analysis::data_set::DataSet;
use crate::analysis::findings;
use crate::analysis::frame::Scope;
use crate::words;

pub(crate) fn print(data: &DataSet, scope: &Scope, out: &mut Printer) -> Printed {
    let filter = &scope.filter;
    let (runs, passing) = (&data.runs, findings::passing(&data.runs, data.findings(), filter));
    let tasks = filter.tasks(runs).len();
    out.notes.extend(
        (passing.is_empty() && tasks > 0).then(|| format!("Nothing stands out in {}.", words::counted(tasks, "task"))),
    );
    let rows = passing.iter().map(|finding| {
        let task = &runs.tasks()[finding.task];
        [
            Cell::text(finding.kind.name()),
            Cell::text(runs.path(task)),
            finding.run.as_ref().map_or(Cell::text(""), |run| Cell::Day(run.cycle)),
            Cell::Seconds(Some(finding.effect)),
            Cell::Text(finding.text().into()),
            Cell::text(runs.server(task)),
        ]
    });
    out.untitled(scope, ["kind", "task", "cycle", "effect_s", "text", "server"], rows)
}

pub(crate) fn print_dependencies(data: &DataSet, scope: &Scope, out: &mut Printer) -> Printed {
    let filter = &scope.filter;
    let (runs, tasks) = (&data.runs, filter.named_tasks(&data.runs));
    let path = |task: usize| Cell::text(runs.path(&runs.tasks()[task]));
    let rows = tasks.iter().flat_map(|&task| {
        Vec::from_iter(data.graph().before(runs, task)).into_iter().map(move |(other, edge)| {
            let [on, source] = [
                ["end", "progress"][usize::from(edge.on_progress)],
                ["definition", "inferred"][usize::from(edge.is_inferred)],
            ];
            [path(task), path(other), Cell::text(on), Cell::text(source), Cell::text(runs.server(&runs.tasks()[task]))]
        })
    });
    out.untitled(scope, ["task", "waits_for", "on", "source", "server"], rows)
}
