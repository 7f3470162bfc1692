//! Balance for a log that names no resource: where the run time goes.

use std::sync::Arc;

use super::period_note;
use crate::analysis::balance::{Breakdown, LeftOut, Period, Ranking, TimedAttempts};
use crate::analysis::frame::Scope;
use crate::analysis::lane::Lane;
use crate::model::{Runs, Unit};
use crate::present::chart::{HoursChart, LanesChart};
use crate::present::table::{Cell, Column, Row};
use crate::present::{Caption, Figure, Printed, Printer, Table, Tile, lanes};
use crate::words::{self, text};

/// "06:00"
pub(in crate::present) fn full_hour(hour: usize) -> String {
    format!("{hour:02}:00")
}

/// Says which file would add the nodes.
pub fn advice(breakdown: &Breakdown) -> &'static str {
    if breakdown.from_ecflow { text!(balance_advice_ecflow) } else { text!(balance_advice) }
}

/// Names the family and the hour with the most run time.
pub fn sentence(breakdown: &Breakdown) -> String {
    let Some(family) = breakdown.families.busiest.first().filter(|_| breakdown.total_seconds > 0.0) else {
        return text!(balance_nothing_ran).to_owned();
    };
    let share = |seconds: f64| words::percent(seconds / breakdown.total_seconds);
    let hour = breakdown.busiest_hour();
    words::paragraph([
        text!(balance_busiest_family, family = lanes::name(family), share = share(family.load)),
        text!(balance_busiest_hour, hour = full_hour(hour), share = share(breakdown.hours[hour])),
    ])
}

/// It is empty if every attempt counts.
pub fn left_out(breakdown: &Breakdown) -> String {
    super::left_out(LeftOut { without_resource: 0, untimed: breakdown.untimed })
}

pub fn tiles(breakdown: &Breakdown) -> Vec<Tile> {
    let length = words::span(breakdown.period.length);
    let period = if breakdown.period.incomplete_until.is_some() {
        Tile::new(text!(balance_tile_period), length, "", text!(define_period))
    } else {
        Tile::new(text!(balance_tile_makespan), length, text!(balance_tile_makespan_note), text!(define_makespan))
    };
    let attempts = text!(balance_attempts, count = breakdown.attempts);
    let running = words::amount(breakdown.mean_running());
    vec![
        period,
        Tile::new(
            text!(balance_tile_run_time),
            Unit::Seconds.text(breakdown.total_seconds),
            attempts,
            text!(define_total_run_time),
        ),
        Tile::new(text!(balance_tile_running), running, text!(balance_tile_running_note), text!(define_mean_running)),
    ]
}

/// The run time of each suite, or of each group where tasks have no paths.
pub fn suites_figure(breakdown: &Breakdown, scope: &Scope) -> Figure<LanesChart> {
    let title = if breakdown.has_paths { text!(balance_by_suite) } else { text!(balance_by_group) };
    ranking_figure(title, &breakdown.suites, &breakdown.period, scope)
}

/// The run time of each family, or of each task where tasks have no paths.
pub fn families_figure(breakdown: &Breakdown, scope: &Scope) -> Figure<LanesChart> {
    let title = if breakdown.has_paths { text!(balance_by_family) } else { text!(balance_by_task) };
    ranking_figure(title, &breakdown.families, &breakdown.period, scope)
}

fn ranking_figure(
    title: &str,
    Ranking { busiest, total }: &Ranking,
    period: &Period,
    scope: &Scope,
) -> Figure<LanesChart> {
    let shown = lanes::busiest_shown(busiest.len(), *total);
    let caption = Caption::new(title, scope).defined_as(text!(define_run_time_ranking)).with_note([
        text!(balance_ranking_note),
        &shown,
        &period_note(period, scope.zone),
    ]);
    Figure::new(caption, text!(balance_ranking_description), LanesChart::new(busiest.clone(), Unit::Seconds))
}

pub fn hours_figure(breakdown: &Arc<Breakdown>, scope: &Scope) -> Figure<HoursChart> {
    let notes = [text!(balance_hours_note, zone = scope.zone), period_note(&breakdown.period, scope.zone)];
    let caption = Caption::new(text!(balance_hours), scope).defined_as(text!(define_hours)).with_note(notes);
    Figure::new(caption, text!(balance_hours_description), HoursChart { breakdown: breakdown.clone() })
}

/// Writes a row for every family, or for every task where tasks have no paths, from the busiest down.
pub(crate) fn print(runs: &Runs, timed: &TimedAttempts, scope: &Scope, out: &mut Printer) -> Printed {
    let Ranking { busiest, .. } = Ranking::of_all_families(runs, timed);
    let row = |lane: &Lane| {
        Row::new([Cell::text(lanes::name(lane)), Cell::Count(lane.tasks), Cell::Measure(lane.load, Unit::Seconds)])
    };
    let columns = ["name", "attempts", "run_s"].map(Column::field);
    out.table(Table::new(Caption::new(text!(full_table_run_time), scope), columns, busiest.iter().map(row)))
}
