//! The tiles, figures and table of one task's history.

use std::sync::Arc;

use super::family;
use crate::analysis::family::MovementKind;
use crate::analysis::frame::Scope;
use crate::analysis::history::{self, History, Series};
use crate::model::{Outcome, Span, Time, Zone};
use crate::present::chart::{ClockChart, DurationChart, HistogramChart, column_label};
use crate::present::table::{Badge, Cell, Column, Row, Style, Target};
use crate::present::{Caption, Figure, Table, Tile, badges};
use crate::words::{self, phrase, text};

/// The headline figures. A task with cycles has its usual start and end, and any other its wait.
pub fn tiles(history: &History, zone: Zone) -> Vec<Tile> {
    let stats = &history.stats;
    let mut tiles = Vec::new();
    if stats.is_cyclic() {
        let usual = |name, time: Option<Span>| match time {
            None => Tile::new(name, words::DASH.to_owned(), "", text!(define_usual_time)),
            Some(offset) if stats.has_instants() => {
                let side =
                    if offset < Span::ZERO { text!(task_tile_before_cycle) } else { text!(task_tile_after_cycle) };
                Tile::new(name, words::rough_span(offset), side, text!(define_usual_time))
            }
            Some(time) => Tile::new(name, words::clock(time), zone.to_string(), text!(define_usual_time)),
        };
        tiles.push(usual(text!(task_usual_start), stats.usual_start));
        tiles.push(usual(text!(task_usual_end), stats.usual_end));
    } else if let Some(wait) = stats.median_wait.filter(|_| history.members.is_none()) {
        tiles.push(Tile::new(
            text!(task_tile_wait),
            words::span(wait),
            text!(task_tile_wait_note),
            text!(define_median_wait),
        ));
    }
    let is_family = history.members.is_some();
    let timed = if is_family {
        text!(task_tile_family_note).to_owned()
    } else {
        text!(task_tile_timed_note, timed = stats.timed, attempts = stats.attempts)
    };
    let completed = if is_family { text!(task_tile_complete) } else { text!(task_tile_first_time) };
    let definition = if is_family { text!(define_family_complete) } else { text!(define_task_first_time) };
    let first_time = text!(task_part_of_total, part = stats.completed_first_time, total = stats.runs);
    tiles.extend([
        Tile::new(text!(task_tile_median), words::span_or_dash(stats.median), &timed, text!(define_median)),
        Tile::new(text!(task_p90), words::span_or_dash(stats.p90), &timed, text!(define_p90)),
        Tile::new(completed, first_time, text!(task_tile_first_time_note), definition),
    ]);
    tiles
}

pub fn tiles_caption(history: &History, scope: &Scope) -> Caption {
    Tile::caption(scope).under(&history.task.path)
}

fn caption(title: &str, history: &History, scope: &Scope) -> Caption {
    Caption::new(title, scope).under(&history.task.path)
}

pub fn duration_figure(history: &Arc<History>, scope: &Scope) -> Figure<DurationChart> {
    let note = match history.series {
        _ if history.members.is_some() => text!(task_duration_note_family),
        Series::Cycles => text!(task_duration_note_cycles),
        _ => text!(task_duration_note_runs),
    };
    Figure::new(
        caption(text!(task_duration), history, scope)
            .defined_as(text!(define_duration))
            .with_note([note, many_attempts_note(history)]),
        text!(task_duration_description),
        DurationChart { history: history.clone(), zone: scope.zone },
    )
}

fn many_attempts_note(history: &History) -> &'static str {
    if history.attempts().any(|shown| shown.count > 1) { text!(task_many_attempts_note) } else { "" }
}

/// Each cycle's start and end. Only a task with cycles has this figure.
pub fn clock_figure(history: &Arc<History>, scope: &Scope) -> Option<Figure<ClockChart>> {
    history.stats.is_cyclic().then(|| {
        let axis = if history.stats.has_instants() {
            text!(task_clock_note_instants).to_owned()
        } else {
            text!(task_clock_note, zone = scope.zone)
        };
        Figure::new(
            caption(text!(task_clock), history, scope)
                .defined_as(text!(define_clock))
                .with_note([&axis, many_attempts_note(history)]),
            text!(task_clock_description),
            ClockChart { history: history.clone(), zone: scope.zone },
        )
    })
}

pub fn histogram_figure(history: &Arc<History>, scope: &Scope) -> Figure<HistogramChart> {
    let timed = history.stats.timed;
    let note = match history.members {
        Some(_) => text!(task_histogram_note_family, timed, runs = history.stats.runs),
        None => text!(task_histogram_note, timed, attempts = history.stats.attempts),
    };
    Figure::new(
        caption(text!(task_histogram), history, scope).defined_as(text!(define_histogram)).with_note([note]),
        text!(task_histogram_description),
        HistogramChart { history: history.clone() },
    )
}

/// A row for each cycle or run, the latest first.
pub fn runs_table(history: &History, scope: &Scope) -> Table {
    let is_cyclic = history.stats.is_cyclic();
    let is_family = history.members.is_some();
    let title = match history.series {
        Series::Cycles if history.stats.has_instants() => text!(task_table_cycles),
        Series::Cycles => text!(task_table_days),
        _ => text!(task_table_runs),
    };
    let notes = [
        if history.from_ecflow { text!(task_table_situation_note) } else { "" },
        if is_family { text!(task_table_family_note) } else { text!(task_table_outcome_note) },
        &text!(times_in_zone, zone = scope.zone),
    ];
    let columns = [
        is_cyclic.then(|| Column::new("cycle", phrase!(task_column_cycle), Style::Plain)),
        (!is_cyclic).then(|| Column::new("began", phrase!(task_column_began), Style::Plain)),
        history.series.is_peers().then(|| Column::new("task", phrase!(task_column_task), Style::Name)),
        history.from_ecflow.then(|| Column::new("situation", phrase!(task_column_situation), Style::Plain)),
        (!is_family).then(|| Column::new("attempts", phrase!(task_column_tries), Style::Number)),
        Some(Column::new("first_start", phrase!(task_column_first_start), Style::Plain)),
        Some(Column::new("last_end", phrase!(task_column_last_end), Style::Plain)),
        Some(Column::new(
            "last_run_s",
            if is_family { phrase!(task_column_took) } else { phrase!(task_column_last_ran) },
            Style::Number,
        )),
        Some(Column::new("outcome", phrase!(task_column_outcome), Style::Plain)),
    ];
    let rows = history.columns.iter().rev().map(|run| run_row(history, run, scope.zone)).collect();
    Table::new(
        caption(title, history, scope).defined_as(text!(define_task_runs)).with_note(notes),
        columns.into_iter().flatten(),
        rows,
    )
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
        history.members.is_none().then_some(Cell::Count(run.attempt_count)),
        Some(clock(run.attempts.iter().find_map(|shown| shown.attempt.started))),
        Some(clock(last_attempt.and_then(|last| last.ended))),
        Some(Cell::Seconds(last_attempt.and_then(|last| last.run_time()))),
        Some(outcome_cell(history, run)),
    ];
    Row::new(cells.into_iter().flatten()).selected_if(is_among_peers && run.task == history.task)
}

/// The last attempt's outcome, and a warning if the run was late or slow.
fn outcome_cell(history: &History, run: &history::Column) -> Cell<'static> {
    let Some(last) = run.attempts.last() else { return Cell::text(text!(task_did_not_run)) };
    let warning = |text: &'static str, by: Span| {
        let hint = text!(task_badge_hint, by = words::rough_span(by));
        Badge { text, class: "warning", hint: Some(hint) }
    };
    let outcome = match last.attempt.outcome {
        Outcome::Unknown if history.members.is_some() => family::badge(MovementKind::Incomplete),
        outcome => badges::outcome(outcome),
    };
    let badges = [
        Some(outcome),
        (!run.run.cycle.is_scheduled()).then_some(Badge { text: text!(task_unscheduled), class: "", hint: None }),
        run.late_by.map(|by| warning(text!(task_badge_late), by)),
        run.attempts.iter().find_map(|shown| shown.slow_by).map(|by| warning(text!(task_badge_slow), by)),
        run.ended_late_by.map(|by| warning(text!(task_badge_ended_late), by)),
    ];
    Cell::Joined(badges.into_iter().flatten().map(Cell::Badge).collect())
}
