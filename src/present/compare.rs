//! Compare: one cycle or period against another, or against the usual.

use std::sync::Arc;

use super::chart::OverlayChart;
use super::table::{Cell, Column, Row, Style};
use super::{Caption, Figure, Part, Printed, Printer, Table};
use crate::analysis::compare::{
    CHANGES_PER_PAGE, Change, CompareOptions, CompareQuery, Compared, Comparison, Judged, LastingChange, Notable,
    Period, TaskList, Worst,
};
use crate::analysis::data_set::DataSet;
use crate::analysis::filter::Filter;
use crate::analysis::frame::Scope;
use crate::analysis::keys::TaskKey;
use crate::words::{self, phrase, text};

fn period_name(period: Period) -> String {
    words::cycles(period.first, period.last)
}

/// The names of the two sides.
fn side_names(compared: &Compared) -> (String, String) {
    (period_name(compared.period), compared.against.map_or_else(|| text!(compare_the_usual).to_owned(), period_name))
}

/// "25 Oct 2026 against the usual: of 34 tasks in both, 12 started late."
pub fn sentence(compared: &Compared) -> String {
    let (period, against) = side_names(compared);
    let tasks = compared.total;
    let changes = words::list(compared.counts.iter().map(|&(notable, count)| counted(notable, count)));
    let verdict = if tasks == 0 && compared.came.total + compared.went.total == 0 {
        text!(compare_nothing_ran, period, against)
    } else if tasks == 0 && compared.against.is_none() && compared.came.total > 0 {
        text!(compare_nothing_usual, period)
    } else if tasks == 0 {
        text!(compare_none_in_both, period, against)
    } else if !changes.is_empty() {
        text!(compare_changes, period, against, tasks, changes)
    } else if compared.against.is_none() && compared.unjudged == 0 {
        text!(compare_none_stands_out, period, against, tasks)
    } else {
        text!(compare_no_changes, period, against, tasks)
    };
    let some = |count: usize, wording: fn(usize) -> String| (count > 0).then(|| wording(count));
    let sentences = [
        Some(verdict),
        some(compared.went.total, |tasks| text!(timeline_did_not_run, tasks)),
        some(compared.missed_runs, |runs| text!(timeline_missed_runs, runs)),
        some(compared.not_yet, |tasks| text!(timeline_not_yet, tasks)),
        some(compared.unjudged, |tasks| text!(compare_unjudged, tasks)),
    ];
    words::paragraph(sentences.into_iter().flatten())
}

fn counted(notable: Notable, count: usize) -> String {
    match notable {
        Notable::Late => text!(compare_late, count),
        Notable::Slow => text!(compare_slow, count),
        Notable::Trend => text!(compare_trend, count),
        Notable::Later => text!(compare_started_later, count),
        Notable::Earlier => text!(compare_started_earlier, count),
        Notable::Longer => text!(compare_ran_longer, count),
        Notable::Shorter => text!(compare_ran_shorter, count),
        Notable::Incomplete => text!(compare_incomplete, count),
        Notable::IncompleteAgainst => text!(compare_incomplete_against, count),
        Notable::Running => text!(compare_running, count),
        Notable::Waiting => text!(compare_waiting, count),
        Notable::OpenAgainst => text!(compare_open_against, count),
    }
}

/// What the user might not expect of the sides that they have chosen. It is empty if there is nothing.
pub fn caveats(period: Period, against: Option<Period>, filter: &Filter) -> String {
    let overlap = against.and_then(|against| period.overlap(against));
    let sentences = [
        overlap.map(|overlap| text!(compare_overlap, cycles = period_name(overlap))),
        filter.from.or(filter.to).map(|_| text!(compare_dates_ignored).to_owned()),
    ];
    words::paragraph(sentences.into_iter().flatten())
}

/// "late on 25 Oct by 1 h 14 min", for each verdict on the task.
fn verdicts(change: &Change) -> String {
    let Judged { late, slow, trend } = change.judged.unwrap_or_default();
    let late = late.map(|Worst { cycle, by, runs }| {
        text!(compare_row_late, runs, cycle = words::short_cycle(cycle), by = words::rough_span(by))
    });
    let slow = slow.map(|Worst { cycle, by, runs }| {
        text!(compare_row_slow, runs, cycle = words::short_cycle(cycle), by = words::rough_span(by))
    });
    let trend = trend.map(|LastingChange { since, by }| {
        text!(compare_row_trend, since = words::short_cycle(since), by = words::change(by))
    });
    words::list([late, slow, trend].into_iter().flatten())
}

/// Which of the tasks that ran on both sides are shown.
pub fn part(compared: &Compared) -> Part {
    Part { page: compared.page, rows_per_page: CHANGES_PER_PAGE, total_rows: compared.total }
}

/// One page of the tasks that ran on both sides.
pub fn changes_table(compared: &Compared, scope: &Scope) -> Table {
    let has_start = compared.has_starts();
    let has_verdicts = compared.rows.iter().any(|change| !verdicts(change).is_empty());
    let (period, against) = side_names(compared);
    let caption = Caption::new(text!(compare_table), scope)
        .under(text!(compare_sides_heading, period, against))
        .defined_as(text!(define_changes))
        .with_note([text!(compare_table_note)])
        .with_part(part(compared));
    let columns = [
        Some(Column::new("task", phrase!(compare_column_task), Style::Path)),
        has_start.then(|| Column::new("start_change_s", phrase!(compare_column_start), Style::Number)),
        Some(Column::new("run_change_s", phrase!(compare_column_run_time), Style::Number)),
        Some(Column::new("run_s", phrase!(compare_column_ran), Style::MinorNumber)),
        Some(Column::new("against_run_s", phrase!(compare_column_against), Style::MinorNumber)),
        has_verdicts.then(|| Column::new("stands_out", phrase!(compare_column_verdict), Style::Plain)),
    ];
    let row = |change: &Change| {
        let cells = [
            Some(Cell::Task(change.task.clone())),
            has_start.then(|| Cell::Change(change.start())),
            Some(Cell::Change(change.run_time())),
            Some(Cell::Seconds(change.own.and_then(|side| side.run_time))),
            Some(Cell::Seconds(change.against.and_then(|side| side.run_time))),
            has_verdicts.then(|| Cell::text(verdicts(change))),
        ];
        Row::new(cells.into_iter().flatten())
    };
    Table::new(caption, columns.into_iter().flatten(), compared.rows.iter().map(row).collect())
}

/// The tasks of [`changes_table`], with both sides on one clock.
pub fn overlay_figure(compared: &Arc<Compared>, scope: &Scope) -> Figure<OverlayChart> {
    let (period, against) = side_names(compared);
    let scale = if !compared.has_starts() {
        text!(compare_overlay_run_times).to_owned()
    } else if compared.has_only_instants() {
        text!(compare_overlay_offsets).to_owned()
    } else if compared.rows.iter().any(|change| change.has_instants) {
        text!(compare_overlay_mixed, zone = scope.zone)
    } else {
        text!(compare_overlay_clock, zone = scope.zone)
    };
    let caption = Caption::new(text!(compare_overlay, period, against), scope)
        .defined_as(text!(define_overlay))
        .with_note([text!(compare_overlay_note), &scale]);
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
    let Comparison { period, changes, not_yet, .. } = Comparison::of(data.judge(), &query)?;
    out.note(caveats(period, options.against, &scope.filter));
    if not_yet > 0 {
        out.note(text!(timeline_not_yet, tasks = not_yet));
    }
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
