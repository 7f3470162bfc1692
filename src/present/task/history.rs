//! The tiles, figures and table of one task's history.

use std::sync::Arc;

use crate::analysis::frame::Scope;
use crate::analysis::history::{self, History};
use crate::model::{Span, Time, Zone};
use crate::present::chart::{ClockChart, DurationChart, HistogramChart, column_label};
use crate::present::table::{Badge, Cell, Column, Row, Style, Target};
use crate::present::{Caption, Figure, Table, Tile, badges};
use crate::words::{self, text};

/// The headline figures. A daily task has its usual start and end, and any other its wait.
pub fn tiles(history: &History, zone: Zone) -> Vec<Tile> {
    let stats = &history.stats;
    let mut tiles = Vec::new();
    if stats.is_cyclic() {
        let clock = |time: Option<Span>| time.map_or_else(|| words::DASH.to_owned(), words::clock);
        tiles.push(Tile::new(text!(task_usual_start), clock(stats.usual_start), zone.to_string()));
        tiles.push(Tile::new(text!(task_usual_end), clock(stats.usual_end), zone.to_string()));
    } else if let Some(wait) = stats.median_wait {
        tiles.push(Tile::new(text!(task_tile_wait), words::span(wait), text!(task_tile_wait_note)));
    }
    let timed = text!(task_tile_timed_note, timed = stats.timed, attempts = stats.attempts);
    let first_time = text!(task_part_of_total, part = stats.completed_first_time, total = stats.runs);
    tiles.extend([
        Tile::new(text!(task_tile_median), words::span_or_dash(stats.median), &timed),
        Tile::new(text!(task_p90), words::span_or_dash(stats.p90), &timed),
        Tile::new(text!(task_tile_first_time), first_time, text!(task_tile_first_time_note)),
    ]);
    tiles
}

fn caption(title: &str, history: &History, scope: &Scope) -> Caption {
    Caption::new(title, scope).under(&history.task.path)
}

pub fn duration_figure(history: &Arc<History>, scope: &Scope) -> Figure<DurationChart> {
    let note = if history.stats.is_cyclic() { text!(task_duration_note_days) } else { text!(task_duration_note_runs) };
    Figure::new(
        caption(text!(task_duration), history, scope).with_note([note]),
        text!(task_duration_description),
        DurationChart { history: history.clone(), zone: scope.zone },
    )
}

/// Each day's start and end against the clock. Only a daily task has this figure.
pub fn clock_figure(history: &Arc<History>, scope: &Scope) -> Option<Figure<ClockChart>> {
    history.stats.is_cyclic().then(|| {
        Figure::new(
            caption(text!(task_clock), history, scope).with_note([text!(task_clock_note, zone = scope.zone)]),
            text!(task_clock_description),
            ClockChart { history: history.clone(), zone: scope.zone },
        )
    })
}

pub fn histogram_figure(history: &Arc<History>, scope: &Scope) -> Figure<HistogramChart> {
    let note = text!(task_histogram_note, timed = history.stats.timed, attempts = history.stats.attempts);
    Figure::new(
        caption(text!(task_histogram), history, scope).with_note([note]),
        text!(task_histogram_description),
        HistogramChart { history: history.clone() },
    )
}

/// A row for each day or run, the latest first.
pub fn runs_table(history: &History, scope: &Scope) -> Table {
    let is_cyclic = history.stats.is_cyclic();
    let title = if is_cyclic { text!(task_table_days) } else { text!(task_table_runs) };
    let notes = [
        if history.from_ecflow { text!(task_table_situation_note) } else { "" },
        text!(task_table_outcome_note),
        &text!(times_in_zone, zone = scope.zone),
    ];
    let columns = [
        is_cyclic.then(|| Column::new("cycle", text!(task_column_cycle), Style::Plain)),
        (!is_cyclic).then(|| Column::new("began", text!(task_column_began), Style::Plain)),
        history.series.is_peers().then(|| Column::new("task", text!(task_column_task), Style::Name)),
        history.from_ecflow.then(|| Column::new("situation", text!(task_column_situation), Style::Plain)),
        Some(Column::new("attempts", text!(task_column_tries), Style::Number)),
        Some(Column::new("first_start", text!(task_column_first_start), Style::Plain)),
        Some(Column::new("last_end", text!(task_column_last_end), Style::Plain)),
        Some(Column::new("last_run_s", text!(task_column_last_ran), Style::Number)),
        Some(Column::new("outcome", text!(task_column_outcome), Style::Plain)),
    ];
    let rows = history.columns.iter().rev().map(|run| run_row(history, run, scope.zone)).collect();
    Table::new(caption(title, history, scope).with_note(notes), columns.into_iter().flatten(), rows)
}

/// What is a column in the charts is a row in the table.
fn run_row(history: &History, run: &history::Column, zone: Zone) -> Row<'static> {
    let is_among_peers = history.series.is_peers();
    let on_timeline = Target::Run {
        task: run.task.clone(),
        run: run.run.clone(),
        extent: run.extent(),
        cyclic: history.stats.is_cyclic(),
    };
    let clock =
        |time: Option<Time>| time.map_or(Cell::Missing, |time| Cell::text(words::time_on(run.run.cycle, time, zone)));
    let last_attempt = run.attempts.last().map(|last| &last.attempt);
    let cells = [
        Some(Cell::Link(column_label(history, run, zone), Box::new(on_timeline))),
        is_among_peers.then(|| Cell::text(run.task.path.clone())),
        history.from_ecflow.then(|| Cell::Badge(badges::situation(run.situation))),
        Some(Cell::Count(run.attempt_count)),
        Some(clock(run.attempts.iter().find_map(|shown| shown.attempt.started))),
        Some(clock(last_attempt.and_then(|last| last.ended))),
        Some(Cell::Seconds(last_attempt.and_then(|last| last.run_time()))),
        Some(outcome_cell(run)),
    ];
    Row::new(cells.into_iter().flatten()).selected_if(is_among_peers && run.task == history.task)
}

/// The last attempt's outcome, and a warning if the run was late or that attempt was slow.
fn outcome_cell(run: &history::Column) -> Cell<'static> {
    let Some(last) = run.attempts.last() else { return Cell::text(text!(task_did_not_run)) };
    let warning = |text: &'static str, by: Span| {
        let hint = text!(task_badge_hint, by = words::rough_span(by));
        Badge { text, class: "warning", hint: Some(hint) }
    };
    let badges = [
        Some(badges::outcome(last.attempt.outcome)),
        run.late_by.map(|by| warning(text!(task_badge_late), by)),
        last.slow_by.map(|by| warning(text!(task_badge_slow), by)),
    ];
    Cell::Joined(badges.into_iter().flatten().map(Cell::Badge).collect())
}
