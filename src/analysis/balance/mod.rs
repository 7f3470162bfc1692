//! How the work was spread over the resources that ran it.

mod breakdown;
pub mod heat;
mod measures;
mod timed;
mod usage;

use serde::{Deserialize, Serialize};

use super::error::QueryError;
use super::frame::Scope;
use super::keys::{RunKey, TaskKey};
use super::lane::{self, LANES, Lane, LaneName, Piece, PieceName};
use crate::model::{Runs, Span, Time, Window};
pub use breakdown::{Breakdown, HOURS_PER_DAY, Ranking};
use heat::HeatMap;
pub use measures::{Busiest, Effect, LeftOut, Measures};
pub(crate) use timed::{TimedAttempt, TimedAttempts};
pub(crate) use usage::Usage;
use usage::{Load, Placement};

/// With more resources than this, a column of the loads stands for several.
const MAX_COLUMNS: usize = 125;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct BalanceQuery {
    pub scope: Scope,
    pub zoom: Option<Window>,
    /// Which page of the lanes is wanted, from 0.
    pub page: usize,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum BalanceAnswer {
    /// No attempt with a start and an end passes the filter.
    Nothing,
    Refused(QueryError),
    NoResources(Box<Breakdown>),
    Resources(Box<Balance>),
}

/// What the Balance view shows of a log that names its resources.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Balance {
    pub resources: usize,
    pub attempts: usize,
    /// The stretch of time that counts.
    pub window: Window,
    pub measures: Measures,
    /// Every resource's load, from the busiest down.
    pub columns: Vec<LoadColumn>,
    /// Which page of the resources `rows` holds, from 0.
    pub page: usize,
    pub rows: Vec<ResourceRow>,
    pub heat: HeatMap,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ResourceRow {
    /// Its times are seconds from the start of the window.
    pub lane: Lane,
    pub utilisation: f64,
}

/// One or more resources that stand next to each other in order of load.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct LoadColumn {
    /// The place of the busiest of them among all resources, from 0.
    pub rank: usize,
    /// The name of the busiest of them.
    pub name: String,
    pub resources: usize,
    pub most_seconds: f64,
    pub least_seconds: f64,
}

impl BalanceAnswer {
    pub(crate) fn of(runs: &Runs, query: &BalanceQuery) -> BalanceAnswer {
        let Some(timed) = TimedAttempts::of(runs, &query.scope, query.zoom) else { return BalanceAnswer::Nothing };
        if !timed.all.iter().any(TimedAttempt::has_resource) {
            return BalanceAnswer::NoResources(Box::new(Breakdown::of(runs, &timed, query.scope.zone)));
        }
        match Usage::of(runs, timed.sorted_by_start(), query.zoom) {
            Ok(usage) => BalanceAnswer::Resources(Box::new(Balance::of(runs, &usage, query.page))),
            Err(error) => BalanceAnswer::Refused(error),
        }
    }
}

impl Balance {
    fn of(runs: &Runs, usage: &Usage, page: usize) -> Balance {
        let window = usage.attempts.window;
        let mut heat = HeatMap::new(&usage.resources, window);
        let loads = usage.loads_with(|resource, occupied| heat.add(resource, occupied));
        let measures = Measures::of(usage, &loads);
        let busy = Vec::from_iter(loads.iter().map(Load::busy_seconds));
        let ranking = lane::busiest_first(&busy);

        let page = page.min(loads.len().saturating_sub(1) / LANES);
        let shown = lane::page_of(&busy, page);
        let row = |(&resource, placements): (&usize, Vec<Placement>)| {
            let name = LaneName::Resource(usage.resources[resource].clone());
            let pieces = placements.iter().map(|placement| piece(runs, placement, window.from));
            let lane = Lane {
                straggles: resource == ranking[0] && measures.has_straggler(),
                ..Lane::new(name, busy[resource], window.length().secs_f64(), pieces)
            };
            ResourceRow { lane, utilisation: usage.utilisation(&loads[resource]) }
        };
        let rows = shown.iter().zip(placements_on(usage, &shown)).map(row).collect();

        Balance {
            resources: loads.len(),
            attempts: usage.attempts.in_window().count(),
            window,
            measures,
            columns: load_columns(&usage.resources, &busy, &ranking),
            page,
            rows,
            heat,
        }
    }

    /// When a piece of one of the lanes ran.
    pub fn time_of(&self, piece: &Piece) -> Window {
        let time = |seconds: f64| self.window.from + Span::from_secs_f64(seconds);
        Window::new(time(piece.from), time(piece.to))
    }
}

impl LoadColumn {
    /// The page of the lanes that has the busiest of its resources.
    pub fn lane_page(&self) -> usize {
        self.rank / LANES
    }
}

/// The placements on each of the `shown` resources, found in one pass over all of them.
fn placements_on<'u, 'a>(usage: &'u Usage<'a>, shown: &[usize]) -> Vec<Vec<Placement<'u, 'a>>> {
    let mut row_of = vec![None; usage.resources.len()];
    for (row, &resource) in shown.iter().enumerate() {
        row_of[resource] = Some(row);
    }
    let mut by_row = Vec::from_iter(shown.iter().map(|_| Vec::new()));
    for placement in usage.placements() {
        if let Some(row) = row_of[placement.resource] {
            by_row[row].push(placement);
        }
    }
    by_row
}

fn piece(runs: &Runs, &Placement { timed, part, .. }: &Placement, origin: Time) -> Piece {
    let name = PieceName::Task(runs.path(timed.task).to_owned());
    Piece {
        outcome: Some(timed.attempt.outcome),
        run: Some((TaskKey::of(runs, timed.task), RunKey::of(runs, timed.task, timed.run))),
        ..Piece::new(name, (part.from - origin).secs_f64(), (part.to - origin).secs_f64())
    }
}

/// `ranking` has the resources' indexes, from the busiest down.
fn load_columns(names: &[String], busy: &[f64], ranking: &[usize]) -> Vec<LoadColumn> {
    let per_column = ranking.len().div_ceil(MAX_COLUMNS).max(1);
    let column = |(index, resources): (usize, &[usize])| LoadColumn {
        rank: index * per_column,
        name: names[resources[0]].clone(),
        resources: resources.len(),
        most_seconds: busy[resources[0]],
        least_seconds: busy[resources[resources.len() - 1]],
    };
    ranking.chunks(per_column).enumerate().map(column).collect()
}
