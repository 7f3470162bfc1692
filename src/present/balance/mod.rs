//! Balance: how the work was spread over its resources, and how it could have been.

pub mod breakdown;
mod command;
mod table;
mod verdict;

use std::sync::Arc;

use super::chart::{Calendar, HeatChart, LanesChart, LoadChart};
use super::plan::split;
use super::{Caption, Figure, Part, Tile, lanes};
use crate::analysis::balance::{Balance, Basis, Measures, Period};
use crate::analysis::frame::Scope;
use crate::model::{Span, Unit};
use crate::plan::{Comparison, SplitResult, Strategy};
use crate::words::{self, text};
pub(crate) use command::print;
pub use table::{only, resources_table};
pub use verdict::{basis_note, coverage_note, left_out, no_replay_note, period_note, sentence, verdict};

/// `replay` is `None` until it has been worked out.
pub fn tiles(balance: &Balance, replay: Option<&Comparison>) -> Vec<Tile> {
    let measures = &balance.measures;
    let Measures { basis, loads, .. } = *measures;
    let attempts = text!(balance_attempts, count = measures.attempts);
    let load = |value| basis.unit().text(value);
    let resources = match basis {
        Basis::BusyTime => text!(balance_resources, count = measures.resources),
        Basis::CoreTime | Basis::ShareOfCores => text!(balance_nodes, count = measures.resources),
    };
    let mut tiles = vec![if measures.is_batch() {
        Tile::new(text!(balance_tile_makespan), words::span(measures.makespan), attempts, text!(define_makespan))
    } else {
        Tile::new(text!(balance_tile_period), words::span(measures.period.length), attempts, text!(define_period))
    }];
    if measures.resources > 1 {
        tiles.extend([
            Tile::new(text!(balance_tile_mean), load(loads.mean), resources, text!(define_mean_load)),
            Tile::new(
                text!(balance_tile_deviation),
                load(loads.deviation),
                text!(balance_tile_deviation_note),
                text!(define_deviation),
            ),
            Tile::new(
                text!(balance_tile_imbalance),
                words::percent(loads.imbalance),
                text!(balance_tile_imbalance_note),
                text!(define_imbalance),
            ),
        ]);
    } else {
        tiles.push(Tile::new(text!(balance_tile_load), load(loads.mean), resources, text!(define_mean_load)));
    }
    tiles.push(idle_tile(measures));
    tiles.push(if measures.is_batch() {
        let makespan = replay.map(|replay| Unit::Seconds.text(replay.best().makespan));
        let workers = replay.map(|replay| text!(balance_tile_replay_note, workers = replay.workers));
        Tile::new(
            text!(balance_tile_replay),
            makespan.as_deref().unwrap_or(words::DASH),
            workers.unwrap_or_default(),
            text!(define_best_replay),
        )
    } else {
        let share = words::percent(measures.failed as f64 / measures.attempts as f64);
        Tile::new(
            text!(balance_tile_failed),
            words::count(measures.failed),
            text!(balance_tile_failed_note, share),
            text!(define_balance_failed),
        )
    });
    tiles
}

pub fn tiles_caption(period: &Period, scope: &Scope) -> Caption {
    Tile::caption(scope).with_note([period_note(period, scope.zone)])
}

fn idle_tile(measures: &Measures) -> Tile {
    let name = if measures.hides_work { text!(balance_tile_idle_filtered) } else { text!(balance_tile_idle) };
    let (idle, note) = match measures.cores {
        Some(cores) => (cores.idle, text!(balance_tile_idle_cores_note)),
        None if measures.basis == Basis::BusyTime => (measures.idle, text!(balance_tile_idle_note)),
        None => (measures.idle, text!(balance_tile_idle_nodes_note)),
    };
    let definition = if measures.cores.is_some() { text!(define_idle_cores) } else { text!(define_idle) };
    Tile::new(name, words::percent(idle), note, definition)
}

/// Which of the resources have a lane and a row.
pub fn part(balance: &Balance) -> Part {
    lanes::part(balance.page, balance.listed)
}

/// "3 of 105 fit the search." It is empty if all of them do.
pub fn listing_note(balance: &Balance) -> String {
    let total = balance.measures.resources;
    if balance.listed < total { text!(balance_search_fits, count = balance.listed, total) } else { String::new() }
}

/// Where the scale of both the real lanes and the replayed ones ends.
fn shared_extent(balance: &Balance, replayed: Option<&SplitResult>) -> f64 {
    balance.measures.period.shown.length().secs_f64().max(replayed.map_or(0.0, |result| result.makespan))
}

/// What each resource really ran, on a scale that leaves room for the replay beside it.
pub fn lanes_figure(balance: &Balance, replayed: Option<&SplitResult>, scope: &Scope) -> Figure<LanesChart> {
    let measures = &balance.measures;
    let period = measures.period;
    let zone = scope.zone;
    let figures = match measures.basis {
        Basis::BusyTime => text!(balance_lanes_note),
        Basis::CoreTime => text!(balance_lanes_note_core_time),
        Basis::ShareOfCores => text!(balance_lanes_note_share),
    };
    let notes = [&period_note(&period, zone), figures, &listing_note(balance)];
    let caption = Caption::new(text!(balance_lanes), scope)
        .defined_as(text!(define_lanes))
        .with_note(notes)
        .with_part(part(balance));
    // A short batch is read against its replay, in seconds from its start. A simulation has no calendar.
    let has_dates =
        (!measures.is_batch() || period.shown.length() >= Span::DAY) && !zone.day_of(period.shown.from).is_relative();
    let calendar = Calendar { start: period.shown.from, zone, incomplete_until: period.incomplete_until };
    let chart = LanesChart {
        extent: shared_extent(balance, replayed),
        perfect_split: measures.is_batch().then_some(measures.spread.mean),
        load_unit: measures.basis.unit(),
        calendar: (has_dates || period.incomplete_until.is_some()).then_some(calendar),
        ..LanesChart::new(balance.rows.iter().map(|row| row.lane.clone()), Unit::Seconds)
    };
    Figure::new(caption, text!(balance_lanes_description), chart)
}

/// "1 min 48 s sooner. No split can do better."
pub fn replay_sentence(balance: &Balance, replay: &Comparison, strategy: Strategy) -> String {
    let result = replay.under(strategy);
    let change = match Span::from_secs_f64(result.makespan) - balance.measures.makespan {
        Span::ZERO => text!(balance_replay_same).to_owned(),
        by if by < Span::ZERO => text!(balance_replay_sooner, by),
        by => text!(balance_replay_later, by),
    };
    words::paragraph([change, split::saving(replay, result)])
}

/// The same work as one strategy would spread it, on the scale of [`lanes_figure`].
pub fn replay_figure(balance: &Balance, replay: &Comparison, strategy: Strategy, scope: &Scope) -> Figure<LanesChart> {
    let result = replay.under(strategy);
    let setting = text!(balance_replay_setting, strategy = strategy.title(), workers = replay.workers);
    let caption = Caption::new(text!(balance_replay), scope)
        .defined_as(text!(define_replay))
        .with_note([setting, replay_sentence(balance, replay, strategy)])
        .with_note([period_note(&balance.measures.period, scope.zone), split::workers_shown(replay)]);
    let chart = split::lanes_chart(result, replay.unit, shared_extent(balance, Some(result)));
    Figure::new(caption, text!(balance_replay_description), chart)
}

pub fn loads_figure(balance: &Arc<Balance>, scope: &Scope) -> Figure<LoadChart> {
    let measured = match balance.measures.basis {
        Basis::BusyTime => text!(balance_loads_note),
        Basis::CoreTime => text!(balance_loads_note_core_time),
        Basis::ShareOfCores => text!(balance_loads_note_share),
    };
    let notes = [measured, &period_note(&balance.measures.period, scope.zone)];
    let caption = Caption::new(text!(balance_loads), scope).defined_as(text!(define_loads)).with_note(notes);
    Figure::new(caption, text!(balance_loads_description), LoadChart { balance: balance.clone() })
}

pub fn heat_figure(balance: &Arc<Balance>, scope: &Scope) -> Figure<HeatChart> {
    let zone = scope.zone;
    let order = match balance.heat.resources_per_row {
        1 => text!(balance_heat_note).to_owned(),
        count => text!(balance_heat_note_means, count),
    };
    let caption = Caption::new(text!(balance_heat), scope)
        .defined_as(text!(define_heat))
        .with_note([order, period_note(&balance.measures.period, zone)]);
    Figure::new(caption, text!(balance_heat_description), HeatChart { balance: balance.clone(), zone })
}
