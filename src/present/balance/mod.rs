//! Balance: how the work was spread over its resources, and how it could have been.

pub mod breakdown;
mod command;

use std::sync::Arc;

use super::chart::{HeatChart, LanesChart, LoadChart};
use super::plan::split;
use super::table::{Cell, Column, Row, Style};
use super::{Caption, Figure, Part, Table, Tile, lanes};
use crate::analysis::balance::{Balance, Busiest, Effect, LeftOut, Measures, ResourceRow};
use crate::analysis::frame::Scope;
use crate::model::{Span, Unit};
use crate::plan::{Comparison, SplitResult, Strategy};
use crate::words::{self, text};
pub(crate) use command::print;

/// "Instance 3 kept the batch waiting: it was busy for 3 min 3 s, …"
pub fn sentence(measures: &Measures) -> String {
    let Some(Busiest { name, busy_seconds, effect }) = &measures.busiest else {
        return text!(balance_nothing_ran).to_owned();
    };
    let name = words::resource(name);
    let busy = Span::from_secs_f64(*busy_seconds);
    let mean = Span::from_secs_f64(measures.spread.mean);
    match effect {
        Effect::RanEverything => text!(balance_one_resource, name, busy),
        Effect::EvenSpread => text!(balance_even, name, busy, mean),
        Effect::EndedLast { by } => text!(balance_straggler, name, busy, mean, lag = by),
        Effect::EndedWithOthers => text!(balance_busiest, name, busy, mean),
        Effect::EndedBefore { last } => text!(balance_busiest_not_last, name, busy, mean, last = words::resource(last)),
    }
}

/// "Left out: 1 attempt with no start or end." It is empty if every attempt counts.
pub fn left_out(LeftOut { without_resource, untimed }: LeftOut) -> String {
    match (without_resource, untimed) {
        (0, 0) => String::new(),
        (0, _) => text!(balance_left_out_untimed, untimed),
        (_, 0) => text!(balance_left_out_without_resource, without_resource),
        (_, _) => text!(balance_left_out_both, without_resource, untimed),
    }
}

/// `replay` is `None` until it has been worked out.
pub fn tiles(balance: &Balance, replay: Option<&Comparison>) -> Vec<Tile> {
    let Measures { makespan, spread, idle, .. } = balance.measures;
    let seconds = |value| Unit::Seconds.text(value);
    let attempts = text!(balance_attempts, count = balance.attempts);
    let resources = text!(balance_resources, count = balance.resources);
    let best_makespan = replay.map_or_else(|| words::DASH.to_owned(), |replay| seconds(replay.best().makespan));
    let workers = replay.map(|replay| text!(balance_tile_replay_note, workers = replay.workers));
    vec![
        Tile::new(text!(balance_tile_makespan), words::span(makespan), attempts),
        Tile::new(text!(balance_tile_mean), seconds(spread.mean), resources),
        Tile::new(text!(balance_tile_deviation), seconds(spread.deviation), text!(balance_tile_deviation_note)),
        Tile::new(text!(balance_tile_imbalance), words::percent(spread.imbalance), text!(balance_tile_imbalance_note)),
        Tile::new(text!(balance_tile_idle), words::percent(idle), text!(balance_tile_idle_note)),
        Tile::new(text!(balance_tile_replay), best_makespan, workers.unwrap_or_default()),
    ]
}

/// Which of the resources have a lane and a row.
pub fn part(balance: &Balance) -> Part {
    lanes::part(balance.page, balance.resources)
}

/// Where the scale of both the real lanes and the replayed ones ends.
fn shared_extent(balance: &Balance, replayed: Option<&SplitResult>) -> f64 {
    balance.window.length().secs_f64().max(replayed.map_or(0.0, |result| result.makespan))
}

/// What each resource really ran, on a scale that leaves room for the replay beside it.
pub fn lanes_figure(balance: &Balance, replayed: Option<&SplitResult>, scope: &Scope) -> Figure<LanesChart> {
    let note = text!(balance_lanes_note, start = words::moment(balance.window.from, scope.zone), zone = scope.zone);
    let caption = Caption::new(text!(balance_lanes), scope).with_note([note]).with_part(part(balance));
    let chart = LanesChart {
        extent: shared_extent(balance, replayed),
        perfect_split: Some(balance.measures.spread.mean),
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
    let caption = Caption::new(text!(balance_replay), scope).with_note([replay_sentence(balance, replay, strategy)]);
    let chart = split::lanes_chart(result, replay.unit, shared_extent(balance, Some(result)));
    Figure::new(caption, text!(balance_replay_description), chart)
}

pub fn loads_figure(balance: &Arc<Balance>, scope: &Scope) -> Figure<LoadChart> {
    let caption = Caption::new(text!(balance_loads), scope).with_note([text!(balance_loads_note)]);
    Figure::new(caption, text!(balance_loads_description), LoadChart { balance: balance.clone() })
}

/// The figures of the resources in [`lanes_figure`].
pub fn resources_table(balance: &Balance, scope: &Scope) -> Table {
    let row = |ResourceRow { lane, utilisation }: &ResourceRow| {
        resource_row(Cell::text(lanes::name(lane)), lane.tasks, lane.load, *utilisation)
    };
    let caption = Caption::new(text!(balance_table), scope).with_part(part(balance));
    Table::new(caption, resource_columns(), balance.rows.iter().map(row).collect())
}

fn resource_columns() -> [Column; 4] {
    [
        Column::new("name", text!(balance_column_resource), Style::Name),
        Column::new("attempts", text!(balance_column_attempts), Style::Number),
        Column::new("busy_s", text!(balance_column_busy), Style::Number),
        Column::new("utilisation", text!(balance_column_utilisation), Style::Number),
    ]
}

fn resource_row(name: Cell, attempts: usize, busy_seconds: f64, utilisation: f64) -> Row {
    let busy = Cell::Measure(busy_seconds, Unit::Seconds);
    Row::new([name, Cell::Count(attempts), busy, Cell::Measure(utilisation, Unit::Share)])
}

pub fn heat_figure(balance: &Arc<Balance>, scope: &Scope) -> Figure<HeatChart> {
    let zone = scope.zone;
    let order = match balance.heat.resources_per_row {
        1 => text!(balance_heat_note).to_owned(),
        count => text!(balance_heat_note_means, count),
    };
    let caption = Caption::new(text!(balance_heat), scope).with_note([order, text!(times_in_zone, zone)]);
    Figure::new(caption, text!(balance_heat_description), HeatChart { balance: balance.clone(), zone })
}
