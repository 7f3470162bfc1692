//! How the work was spread over the resources that ran it.

pub mod heat;
pub(crate) mod loads;
mod shares;
pub(crate) mod stints;

use serde::{Deserialize, Serialize};

use super::frame::Scope;
use super::keys::{RunKey, TaskKey};
use super::lane::{self, LANES, Lane, Piece};
use super::spread::Spread;
use crate::analysis::error::QueryError;
use crate::model::{Name, Runs, Span, Window};
use crate::words;
use heat::Heat;
use loads::{Load, Placed};
pub use shares::Shares;
use stints::Stints;

/// With more resources than this, a column of the loads stands for several.
const MAX_COLUMNS: usize = 125;
/// Below this imbalance, nobody would call the busiest resource a straggler.
const EVEN: f64 = 0.05;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct BalanceQuery {
    pub scope: Scope,
    pub zoom: Option<Window>,
    /// Of the lanes.
    pub page: usize,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum BalanceAnswer {
    Nothing,
    Refused(QueryError),
    NoResources(Box<Shares>),
    Resources(Box<Balance>),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Balance {
    pub resources: usize,
    pub attempts: usize,
    pub makespan: Span,
    /// Of the busy times, in seconds.
    pub spread: Spread,
    /// The share of the resources' time in which they ran nothing.
    pub idle: f64,
    pub sentence: String,
    /// What does not count, in a sentence that may be empty.
    pub left_out: String,
    /// From the busiest down.
    pub columns: Vec<LoadColumn>,
    pub page: usize,
    /// Each with its utilisation. Their times count from the start of the heat's window.
    pub lanes: Vec<(Lane, f64)>,
    pub heat: Heat,
}

/// Resources that stand next to each other in order of load.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct LoadColumn {
    /// Of the busiest of them, from 0.
    pub rank: usize,
    pub name: String,
    pub resources: usize,
    pub most: f64,
    pub least: f64,
}

impl BalanceAnswer {
    pub(crate) fn of(runs: &Runs, query: &BalanceQuery) -> BalanceAnswer {
        match Stints::by_task(runs, &query.scope, query.zoom) {
            None => BalanceAnswer::Nothing,
            Some(stints) if stints.all.iter().all(|stint| stint.attempt.resources == Name::EMPTY) => {
                BalanceAnswer::NoResources(Box::new(Shares::of(runs, &stints, query.scope.zone)))
            }
            Some(stints) => Placed::of(runs, stints.by_start(), query.zoom)
                .map_or_else(BalanceAnswer::Refused, |placed| {
                    BalanceAnswer::Resources(Box::new(Balance::of(runs, &placed, query.page)))
                }),
        }
    }
}

impl Balance {
    pub fn has_straggler(&self) -> bool {
        self.spread.imbalance >= EVEN
    }

    fn of(runs: &Runs, placed: &Placed, page: usize) -> Balance {
        let mut heat = Heat::new(&placed.names, placed.stints.window);
        let loads = placed.loads(|resource, busy| heat.add(resource, busy));
        let busy: Vec<f64> = loads.iter().map(Load::busy).collect();
        let (order, spread) = (lane::busiest_first(&busy), Spread::of(&busy));
        let page = page.min(loads.len().saturating_sub(1) / LANES);
        let shown = lane::page_of(&busy, page);

        let lanes = lanes(runs, placed, &shown, &busy).into_iter().zip(shown).map(|(lane, resource)| {
            let straggles = resource == order[0] && spread.imbalance >= EVEN;
            (Lane { straggles, ..lane }, placed.utilisation(&loads[resource]))
        });
        let per_column = loads.len().div_ceil(MAX_COLUMNS).max(1);
        let columns = order.chunks(per_column).enumerate().map(|(column, resources)| LoadColumn {
            rank: column * per_column,
            name: words::resource(&placed.names[resources[0]]),
            resources: resources.len(),
            most: busy[resources[0]],
            least: busy[resources[resources.len() - 1]],
        });
        Balance {
            resources: loads.len(),
            attempts: placed.stints.inside().count(),
            makespan: placed.makespan(),
            spread,
            idle: placed.idle(&loads),
            sentence: sentence(placed, &loads),
            left_out: left_out(placed),
            columns: columns.collect(),
            page,
            lanes: lanes.collect(),
            heat,
        }
    }
}

fn lanes(runs: &Runs, placed: &Placed, shown: &[usize], busy: &[f64]) -> Vec<Lane> {
    let (mut lane_of, mut stints) = (vec![None; busy.len()], vec![Vec::new(); shown.len()]);
    shown.iter().enumerate().for_each(|(lane, &resource)| lane_of[resource] = Some(lane));
    for (resource, stint, part) in placed.placements() {
        lane_of[resource].into_iter().for_each(|lane| stints[lane].push((stint, part)));
    }
    let window = placed.stints.window;
    let lane = |(&resource, stints): (&usize, Vec<(&stints::Stint, Window)>)| {
        let pieces = stints.into_iter().map(|(stint, part)| Piece {
            from: (part.from - window.from).secs_f64(),
            to: (part.to - window.from).secs_f64(),
            task: runs.path(stint.task).to_owned(),
            outcome: Some(stint.attempt.outcome),
            run: Some((TaskKey::of(runs, stint.task), RunKey::of(runs, stint.task, stint.run))),
            ..Piece::default()
        });
        Lane::new(words::resource(&placed.names[resource]), busy[resource], window.length().secs_f64(), pieces)
    };
    shown.iter().zip(stints).map(lane).collect()
}

/// Names the straggler.
pub(crate) fn sentence(placed: &Placed, loads: &[Load]) -> String {
    let (spread, seconds) = (loads::spread(loads), |value| words::span(Span::from_secs_f64(value)));
    let busiest = (0..loads.len()).rev().max_by(|&a, &b| loads[a].busy().total_cmp(&loads[b].busy()));
    let Some(busiest) = busiest.filter(|_| spread.mean > 0.0) else { return "Nothing ran in this window.".to_owned() };
    let name = |resource: usize| words::resource(&placed.names[resource]);
    let (straggler, most, mean) = (name(busiest), seconds(loads[busiest].busy()), seconds(spread.mean));
    let last = (0..loads.len()).filter(|&other| other != busiest).max_by_key(|&other| loads[other].last_end);
    match last.map(|last| (last, loads[busiest].last_end - loads[last].last_end)) {
        None => format!("All of the work ran on {straggler}, which was busy for {most}."),
        _ if spread.imbalance < EVEN => {
            format!("The work was spread evenly. The busiest, {straggler}, ran for {most}, against a mean of {mean}.")
        }
        Some((_, lag)) if lag > Span::ZERO => format!(
            "{straggler} kept the batch waiting: it was busy for {most}, against a mean of {mean}, and ended {} after all others.",
            words::span(lag)
        ),
        Some((_, Span::ZERO)) => format!("{straggler} had the most to do: {most}, against a mean of {mean}."),
        Some((last, _)) => {
            format!(
                "{straggler} had the most to do: {most}, against a mean of {mean}. The last to end was {}.",
                name(last)
            )
        }
    }
}

pub(crate) fn left_out(placed: &Placed) -> String {
    let kinds = [(placed.unplaced, "with no resource"), (placed.stints.untimed, "with no start or end")];
    let kinds = kinds.iter().filter(|(count, _)| *count > 0);
    let kinds: Vec<String> =
        kinds.map(|(count, what)| format!("{} {what}", words::counted(*count, "attempt"))).collect();
    if kinds.is_empty() { String::new() } else { format!("Left out: {}.", kinds.join(", and ")) }
}
