//! How the work was spread over the resources that ran it.

mod arrival;
mod breakdown;
pub mod heat;
mod measures;
mod needed;
mod nodes;
mod period;
mod resource;
mod timed;
mod usage;

use serde::{Deserialize, Serialize};

use super::data_set::DataSet;
use super::error::QueryError;
use super::frame::Scope;
use super::keys::{RunKey, TaskKey};
use super::lane::{self, LANES, Lane, LaneName, Piece, PieceName};
use crate::model::{Coverage, Runs, Span, Window};
pub use arrival::Arrival;
pub use breakdown::{Breakdown, HOURS_PER_DAY, Ranking};
use heat::HeatMap;
pub use measures::{Busiest, Cores, Effect, Least, LeftOut, Measures};
pub(crate) use needed::NeededRuns;
pub(crate) use nodes::Wanted;
pub use period::Period;
pub use resource::{Basis, Field, Listing, ResourceFigures};
pub(crate) use timed::{TimedAttempt, TimedAttempts};
use usage::Placement;
pub(crate) use usage::{Load, Usage};

/// With more resources than this, a column of the loads stands for several.
const MAX_COLUMNS: usize = 125;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct BalanceQuery {
    pub scope: Scope,
    pub zoom: Option<Window>,
    pub listing: Listing,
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
    pub measures: Measures,
    /// Every resource's load, from the busiest down.
    pub columns: Vec<LoadColumn>,
    /// How many resources fit the search.
    pub listed: usize,
    /// Whether they stand from the busiest down.
    pub is_by_load: bool,
    /// Which page of them `rows` holds, from 0.
    pub page: usize,
    pub rows: Vec<ResourceRow>,
    pub heat: HeatMap,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ResourceRow {
    /// Its times are seconds from the start of [`Period::shown`].
    pub lane: Lane,
    pub figures: ResourceFigures,
}

/// One or more resources that stand next to each other in order of load.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct LoadColumn {
    /// The place of the busiest of them among all resources, from 0.
    pub rank: usize,
    /// The name of the busiest of them.
    pub name: String,
    pub resources: usize,
    /// The largest and the smallest of their loads.
    pub most: f64,
    pub least: f64,
}

impl BalanceAnswer {
    pub(crate) fn of(data: &DataSet, query: &BalanceQuery) -> BalanceAnswer {
        let runs = &data.runs;
        let coverage = data.coverage();
        let Some(timed) = TimedAttempts::for_balance(runs, &query.scope, query.zoom, coverage.complete_from) else {
            return BalanceAnswer::Nothing;
        };
        if !timed.all.iter().any(TimedAttempt::has_resource) {
            return BalanceAnswer::NoResources(Box::new(Breakdown::of(runs, &timed, coverage, query.scope.zone)));
        }
        let wanted = Wanted::by(&query.scope.filter);
        match Usage::of(runs, timed.sorted_by_start(), &wanted) {
            Ok(usage) if usage.resources.is_empty() => BalanceAnswer::Nothing,
            Ok(usage) => BalanceAnswer::Resources(Box::new(Balance::of(&usage, &wanted, coverage, query))),
            Err(error) => BalanceAnswer::Refused(error),
        }
    }
}

impl Balance {
    fn of(usage: &Usage, wanted: &Wanted, coverage: Coverage, query: &BalanceQuery) -> Balance {
        let mut heat = HeatMap::new(&usage.resources, usage.attempts.window);
        let loads = usage.loads_with(|resource, occupied| heat.add(resource, occupied));
        let (measures, each) = Measures::of(usage, &loads, wanted, coverage);
        let Measures { basis, period, .. } = measures;
        let amounts = Vec::from_iter(each.iter().map(|figures| figures.load(basis)));
        let ranking = lane::busiest_first(&amounts);

        let listed = query.listing.indexes(&each, basis);
        let page = query.page.min(listed.len().saturating_sub(1) / LANES);
        let shown = listed.chunks(LANES).nth(page).unwrap_or_default();
        let row = |(&resource, placements): (&usize, Vec<Placement>)| {
            let name = LaneName::Resource(each[resource].name.clone());
            let pieces = placements.iter().map(|placement| piece(usage.runs, placement, period.shown));
            let lane = Lane {
                straggles: resource == ranking[0] && measures.has_straggler(),
                ..Lane::new(name, amounts[resource], period.shown.length().secs_f64(), pieces)
            };
            ResourceRow { lane, figures: each[resource].clone() }
        };
        Balance {
            rows: shown.iter().zip(placements_on(usage, shown)).map(row).collect(),
            columns: load_columns(&each, &amounts, &ranking),
            listed: listed.len(),
            is_by_load: query.listing.sorting(each.len(), basis) == (basis.field(), false),
            measures,
            page,
            heat,
        }
    }

    /// When a piece of one of the lanes ran.
    pub fn time_of(&self, piece: &Piece) -> Window {
        let time = |seconds: f64| self.measures.period.shown.from + Span::from_secs_f64(seconds);
        Window::new(time(piece.from), time(piece.to))
    }
}

impl LoadColumn {
    pub fn is_one_busy_resource(&self) -> bool {
        self.resources == 1 && self.most > 0.0
    }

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

fn piece(runs: &Runs, &Placement { timed, part, .. }: &Placement, shown: Window) -> Piece {
    let origin = shown.from;
    let name = PieceName::Task(runs.path(timed.task).to_owned());
    Piece {
        outcome: Some(timed.attempt.outcome),
        run: Some((TaskKey::of(runs, timed.task), RunKey::of(runs, timed.task, timed.run))),
        ..Piece::new(name, (timed.ran.from.max(origin) - origin).secs_f64(), (part.to - origin).secs_f64())
    }
}

/// `ranking` has the resources' indexes, from the busiest down.
fn load_columns(each: &[ResourceFigures], loads: &[f64], ranking: &[usize]) -> Vec<LoadColumn> {
    let per_column = ranking.len().div_ceil(MAX_COLUMNS).max(1);
    let column = |(index, resources): (usize, &[usize])| LoadColumn {
        rank: index * per_column,
        name: each[resources[0]].name.clone(),
        resources: resources.len(),
        most: loads[resources[0]],
        least: loads[resources[resources.len() - 1]],
    };
    ranking.chunks(per_column).enumerate().map(column).collect()
}

#[cfg(test)]
mod tests;
