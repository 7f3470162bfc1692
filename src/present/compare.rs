//! Compare: one cycle or period against another, or against the usual.

use std::sync::Arc;

use super::chart::OverlayChart;
use super::table::{Cell, Column, Row, Style};
use super::{Caption, Figure, Part, Printed, Printer, Table};
use crate::analysis::compare::{
    self, CHANGES_PER_PAGE, Change, CompareOptions, CompareQuery, Compared, Period, TaskList,
};
use crate::analysis::data_set::DataSet;
use crate::analysis::frame::Scope;
use crate::analysis::keys::TaskKey;
use crate::words::{self, text};

fn period_name(period: Period) -> String {
    if period.first.is_instant() || period.last.is_instant() {
        let [first, last] = [period.first, period.last].map(words::cycle_with_year);
        return if first == last { first } else { text!(dates_range, first, last) };
    }
    words::days(period.first.day(), period.last.day())
}

/// The names of the two sides.
fn side_names(compared: &Compared) -> (String, String) {
    (period_name(compared.period), compared.against.map_or_else(|| text!(compare_the_usual).to_owned(), period_name))
}

/// "25 Oct 2026 against the usual: of 34 tasks in both, 12 started later."
pub fn sentence(compared: &Compared) -> String {
    let (period, against) = side_names(compared);
    let counts = &compared.counts;
    let some = |count: usize, wording: fn(usize) -> String| (count > 0).then(|| wording(count));
    let changes = [
        some(counts.started_later, |count| text!(compare_started_later, count)),
        some(counts.started_earlier, |count| text!(compare_started_earlier, count)),
        some(counts.ran_longer, |count| text!(compare_ran_longer, count)),
        some(counts.ran_shorter, |count| text!(compare_ran_shorter, count)),
    ];
    let changes = words::list(changes.into_iter().flatten());
    if changes.is_empty() {
        text!(compare_no_changes, period, against, tasks = compared.total)
    } else {
        text!(compare_changes, period, against, tasks = compared.total, changes)
    }
}

/// Which of the tasks that ran on both sides are shown.
pub fn part(compared: &Compared) -> Part {
    Part { page: compared.page, rows_per_page: CHANGES_PER_PAGE, total_rows: compared.total }
}

/// One page of the tasks that ran on both sides.
pub fn changes_table(compared: &Compared, scope: &Scope) -> Table {
    let has_start = compared.has_times_of_day();
    let caption =
        Caption::new(text!(compare_table), scope).with_note([text!(compare_table_note)]).with_part(part(compared));
    let columns = [
        Some(Column::new("task", text!(compare_column_task), Style::Path)),
        has_start.then(|| Column::new("start_change_s", text!(compare_column_start), Style::Number)),
        Some(Column::new("run_change_s", text!(compare_column_run_time), Style::Number)),
        Some(Column::new("run_s", text!(compare_column_ran), Style::MinorNumber)),
        Some(Column::new("against_run_s", text!(compare_column_against), Style::MinorNumber)),
    ];
    let row = |change: &Change| {
        let cells = [
            Some(Cell::Task(change.task.clone())),
            has_start.then(|| Cell::Change(change.start())),
            Some(Cell::Change(change.run_time())),
            Some(Cell::Seconds(change.own.and_then(|side| side.run_time))),
            Some(Cell::Seconds(change.against.and_then(|side| side.run_time))),
        ];
        Row::new(cells.into_iter().flatten())
    };
    Table::new(caption, columns.into_iter().flatten(), compared.rows.iter().map(row).collect())
}

/// The tasks of [`changes_table`], with both sides on one clock.
pub fn overlay_figure(compared: &Arc<Compared>, scope: &Scope) -> Figure<OverlayChart> {
    let (period, against) = side_names(compared);
    let scale = if compared.has_times_of_day() {
        text!(compare_overlay_clock, zone = scope.zone)
    } else {
        text!(compare_overlay_run_times).to_owned()
    };
    let caption =
        Caption::new(text!(compare_overlay, period, against), scope).with_note([text!(compare_overlay_note), &scale]);
    Figure::new(
        caption,
        text!(compare_overlay_description),
        OverlayChart { compared: compared.clone(), zone: scope.zone },
    )
}

/// The tasks that ran on only one of the two sides.
pub struct OneSided {
    pub title: String,
    pub tasks: Vec<TaskKey>,
    /// Set if there are more than those.
    pub note: Option<String>,
}

/// The tasks that came, and then those that went. A list with no task is left out.
pub fn one_sided(compared: &Compared) -> Vec<OneSided> {
    let period = period_name(compared.period);
    let lists = [
        (&compared.came, text!(compare_came, period, count = compared.came.total)),
        (&compared.went, text!(compare_went, period, count = compared.went.total)),
    ];
    let describe = |(TaskList { total, first }, title): (&TaskList, String)| OneSided {
        title,
        tasks: first.clone(),
        note: (*total > first.len()).then(|| text!(compare_more_tasks, count = total - first.len())),
    };
    lists.into_iter().filter(|(list, _)| list.total > 0).map(describe).collect()
}

/// Writes a row for every task, the largest change first.
pub(crate) fn print(data: &DataSet, scope: &Scope, options: CompareOptions, out: &mut Printer) -> Printed {
    let runs = &data.runs;
    let query = CompareQuery { filter: scope.filter.clone(), zone: scope.zone, options, page: 0 };
    let (_, changes) = compare::changes(data.judge(), &query)?;
    let rows = changes.iter().map(|change| {
        Row::new([
            Cell::text(&change.task.path),
            Cell::Change(change.start()),
            Cell::Change(change.run_time()),
            Cell::text(change.presence().key()),
            Cell::text(change.task.find(runs).map_or("", |task| runs.server(task))),
        ])
    });
    let columns = ["task", "start_change_s", "run_change_s", "presence", "server"].map(Column::field);
    out.table(Table::new(Caption::new(text!(compare_table), scope), columns, rows))
}
