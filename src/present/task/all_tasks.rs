//! The table of all tasks, for the page and for the `tasks` command.

use crate::analysis::data_set::DataSet;
use crate::analysis::family::{Family, RollUp};
use crate::analysis::frame::Scope;
use crate::analysis::keys::TaskKey;
use crate::analysis::stats::TaskStats;
use crate::analysis::tasks::{self, SortBy, TASKS_PER_PAGE, TaskPage, TaskRow, TasksQuery};
use crate::model::{Phrase, Span};
use crate::present::table::{Cell, Column, Row, Sorts, Style};
use crate::present::{Caption, Part, Printed, Printer, Table};
use crate::support::threads;
use crate::words::{phrase, text};

/// The command works out statistics for this many tasks at a time, on all cores, and then writes their rows.
const TASKS_PER_BATCH: usize = 8_192;

fn task_column() -> Column {
    Column { sorts: Some(Sorts::Tasks(SortBy::Task)), ..Column::new("task", phrase!(task_column_task), Style::Path) }
}

fn number_column(key: &'static str, label: Phrase, sorts_by: SortBy) -> Column {
    Column { sorts: Some(Sorts::Tasks(sorts_by)), ..Column::new(key, label, Style::Number) }
}

fn stats_columns() -> [Column; 4] {
    [
        number_column("runs", phrase!(task_column_runs), SortBy::Runs),
        number_column("failed_attempts", phrase!(task_column_failed), SortBy::Failed),
        number_column("median_s", phrase!(task_column_median), SortBy::Median),
        number_column("p90_s", phrase!(task_p90), SortBy::P90),
    ]
}

fn stats_cells<'a>(stats: &TaskStats) -> [Cell<'a>; 4] {
    [Cell::Count(stats.runs), Cell::Count(stats.failed_attempts), Cell::Seconds(stats.median), Cell::Seconds(stats.p90)]
}

fn usual_columns() -> [Column; 2] {
    [
        number_column("usual_start", phrase!(task_usual_start), SortBy::Start),
        number_column("usual_end", phrase!(task_usual_end), SortBy::End),
    ]
}

/// Only a task with cycles has usual times.
fn usual_cells<'a>(stats: &TaskStats) -> [Cell<'a>; 2] {
    [stats.usual_start, stats.usual_end].map(|usual| match usual {
        Some(offset) if stats.has_instants() => Cell::Offset(offset),
        _ => Cell::Clock(usual.filter(|_| stats.is_cyclic())),
    })
}

/// Which of the tasks are shown.
pub fn part(page: &TaskPage) -> Part {
    Part { page: page.page, rows_per_page: TASKS_PER_PAGE, total_rows: page.total }
}

/// One page of the tasks. `is_cyclic` says whether most of the data has cycles: other work has no usual time of day.
pub fn all_tasks_table(page: &TaskPage, selected: Option<&TaskKey>, is_cyclic: bool, scope: &Scope) -> Table {
    let caption = Caption::new(text!(task_all), scope)
        .defined_as(text!(define_all_tasks))
        .with_note([text!(task_all_note, zone = scope.zone)])
        .with_part(part(page));

    let mut columns = vec![task_column()];
    columns.extend(stats_columns());
    if is_cyclic {
        columns.extend(usual_columns());
    }
    columns.push(number_column("lost_s", phrase!(task_column_lost), SortBy::Lost));
    columns.push(Column::new("latest_runs", phrase!(task_column_latest), Style::Sparkline));

    let row = |TaskRow { task, stats, lost, sparks }: &TaskRow| {
        let mut cells = vec![Cell::Task(task.clone())];
        cells.extend(stats_cells(stats));
        if is_cyclic {
            cells.extend(usual_cells(stats));
        }
        cells.push(Cell::Seconds(Some(*lost).filter(|&lost| lost > Span::ZERO)));
        cells.push(Cell::Sparkline(sparks.clone()));
        Row::new(cells).selected_if(selected == Some(task))
    };
    Table::new(caption, columns, page.rows.iter().map(row).collect())
}

/// Writes a row for every task that passes the filter, in the order of their paths.
pub(crate) fn print(data: &DataSet, scope: &Scope, out: &mut Printer) -> Printed {
    let runs = &data.runs;
    let row = |&task: &usize| {
        let task = &runs.tasks()[task];
        printed_row(runs.path(task), runs.server(task), &TaskStats::of_task(runs, task, &scope.filter, scope.zone))
    };
    let tasks = scope.filter.tasks(runs);
    let rows = tasks.chunks(TASKS_PER_BATCH).flat_map(|batch| threads::map(batch, row));
    out.table(Table::new(Caption::new(text!(task_all), scope), printed_columns(), rows))
}

/// Like [`print`], in the page's order and with the time lost, which needs each task to be judged.
pub(crate) fn print_as_listed(data: &DataSet, scope: &Scope, query: &TasksQuery, out: &mut Printer) -> Printed {
    let runs = &data.runs;
    let costs = data.costs(&query.filter);
    let rows = tasks::sorted(runs, &costs, query).into_iter().map(|costs| {
        let task = &runs.tasks()[costs.task];
        let stats = TaskStats::of_task(runs, task, &query.filter, query.zone);
        let mut row = printed_row(runs.path(task), runs.server(task), &stats);
        row.cells.push(Cell::Seconds(Some(costs.lost)));
        row
    });
    let columns = printed_columns().chain([Column::field("lost_s")]);
    out.table(Table::new(Caption::new(text!(task_all), scope), columns, rows))
}

/// Writes a row for every family of this depth with a task that passes the filter, in the order of their paths.
pub(crate) fn print_families(data: &DataSet, scope: &Scope, depth: usize, out: &mut Printer) -> Printed {
    let families = Family::at_depth(&data.runs, depth, &scope.filter);
    if families.is_empty() && !scope.filter.tasks(&data.runs).is_empty() {
        out.note(text!(task_no_families, depth));
    }
    let row = |family| {
        let roll_up = RollUp::of(data.judge(), family)?;
        let stats = roll_up.stats(&roll_up.as_task(), &scope.filter, scope.zone);
        Some(printed_row(roll_up.family.name, roll_up.family.server, &stats))
    };
    let rows = Vec::from_iter(families.into_iter().filter_map(row)).into_iter();
    out.table(Table::new(Caption::new(text!(task_all_families), scope), printed_columns(), rows))
}

fn printed_columns() -> impl Iterator<Item = Column> {
    [task_column()].into_iter().chain(stats_columns()).chain(usual_columns()).chain([Column::field("server")])
}

fn printed_row<'a>(path: &'a str, server: &'a str, stats: &TaskStats) -> Row<'a> {
    let usual = |time: Option<Span>| time.filter(|_| stats.has_instants()).map_or(Cell::Clock(time), Cell::Offset);
    let last_cells = [usual(stats.usual_start), usual(stats.usual_end), Cell::text(server)];
    Row::new([Cell::text(path)].into_iter().chain(stats_cells(stats)).chain(last_cells))
}
