//! The history of a family: that of a task, with the members that moved it.

use std::cmp::Reverse;

use serde::{Deserialize, Serialize};

use super::incidents::{Incident, IncidentCycles};
use super::{History, HistoryQuery, Series};
use crate::analysis::family::{Movement, MovementKind, OneTask, RollUp};
use crate::analysis::findings;
use crate::analysis::judge::Judge;
use crate::analysis::keys::TaskKey;
use crate::model::{Cycle, Span, Standout};
use crate::support::sorting::Sorting;

/// A history names at most this many of the families and tasks directly below it.
const MAX_CHILDREN: usize = 24;
/// It explains at most this many movements of each kind.
const MAX_MOVEMENTS: usize = 10;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Members {
    /// How many tasks the family has, at any depth.
    pub tasks: usize,
    /// The first few families and tasks directly below it.
    pub children: Vec<TaskKey>,
    pub children_left_out: usize,
    /// The largest of each kind within the dates, the latest first.
    pub movements: Vec<Movement>,
}

/// The cycles on which a family stood out in one way, in order, each with by how much.
type Excesses = Vec<(Cycle, Span)>;

impl History {
    pub(crate) fn of_family(roll_up: &RollUp, query: &HistoryQuery) -> History {
        let runs = roll_up.judge.runs;
        let filter = &query.filter;
        let as_task = roll_up.as_task();
        let judge = as_task.judge();
        let series = if as_task.task().is_cyclic() { Series::Cycles } else { Series::Runs };
        let mut history = History::of_series(judge, as_task.task(), series, runs, query);
        history.task = roll_up.family.key(runs);
        history.from_ecflow = false;
        history.stats = roll_up.stats(&as_task, filter, query.zone);
        history.findings = findings::trends_of(judge, OneTask::INDEX, filter);

        let late = excesses(judge, judge.late_runs(OneTask::INDEX), query);
        let slow = excesses(judge, judge.slow_runs(OneTask::INDEX), query);
        let mut ended_late = late_ends(roll_up, query);
        // A late end is news only where neither the start nor the run time explains it.
        ended_late.retain(|&(cycle, _)| excess_on(&late, cycle).or(excess_on(&slow, cycle)).is_none());
        let incomplete = roll_up.runs.iter().filter(|run| filter.admits_date(run.cycle.day()));
        let incomplete = Vec::from_iter(incomplete.filter_map(|run| roll_up.incomplete(run.cycle)));

        history.incidents.retain(|found| found.incident != Incident::EndedBadly);
        history.incidents.extend(IncidentCycles::of(Incident::EndedLate, ended_late.iter().copied()));
        let incomplete_cycles = incomplete.iter().map(|movement| (movement.cycle, Span::ZERO));
        history.incidents.extend(IncidentCycles::of(Incident::Incomplete, incomplete_cycles));
        history.incidents.order_by_key(|found| found.incident);

        let overrun = |kind, (cycle, by)| roll_up.overrun(kind, cycle, by, excess_on(&late, cycle).unwrap_or_default());
        let trends = judge.trends(OneTask::INDEX).iter().filter(|trend| filter.overlaps(trend.first, trend.last));
        let mut movements =
            Vec::from_iter(trends.rev().take(MAX_MOVEMENTS).map(|&trend| roll_up.lasting_change(trend)));
        movements.extend(largest(&late).map(|(cycle, by)| roll_up.late_start(cycle, by)));
        movements.extend(largest(&slow).map(|excess| overrun(MovementKind::Slow, excess)));
        movements.extend(largest(&ended_late).map(|excess| overrun(MovementKind::EndedLate, excess)));
        movements.extend(incomplete.into_iter().rev().take(MAX_MOVEMENTS));
        movements.order_by_key(|movement| Reverse(movement.cycle));

        for column in &mut history.columns {
            let cycle = column.run.cycle;
            column.ended_late_by = excess_on(&ended_late, cycle);
            column.task = member_to_open(roll_up, &movements, cycle);
        }
        history.members = Some(Members::of(roll_up, &history.task, movements));
        history
    }
}

impl Members {
    fn of(roll_up: &RollUp, family: &TaskKey, movements: Vec<Movement>) -> Members {
        let children = roll_up.family.children(roll_up.judge.runs);
        let key = |path: &&str| TaskKey { path: (*path).to_owned(), server: family.server.clone() };
        Members {
            tasks: roll_up.family.members.len(),
            children: children.iter().take(MAX_CHILDREN).map(key).collect(),
            children_left_out: children.len().saturating_sub(MAX_CHILDREN),
            movements,
        }
    }
}

fn excesses(judge: Judge, standouts: Option<&[Standout]>, query: &HistoryQuery) -> Excesses {
    let runs = judge.runs.runs_of(&judge.runs.tasks()[OneTask::INDEX]);
    let all = standouts.unwrap_or_default().iter().map(|standout| (runs[standout.run].cycle, standout.by));
    all.filter(|(cycle, _)| query.filter.admits_date(cycle.day())).collect()
}

fn late_ends(roll_up: &RollUp, query: &HistoryQuery) -> Excesses {
    let late = |ends: OneTask| excesses(ends.judge(), ends.judge().late_runs(OneTask::INDEX), query);
    roll_up.ends_as_task().map(late).unwrap_or_default()
}

fn excess_on(excesses: &Excesses, cycle: Cycle) -> Option<Span> {
    excesses.binary_search_by_key(&cycle, |&(cycle, _)| cycle).ok().map(|place| excesses[place].1)
}

fn largest(excesses: &Excesses) -> impl Iterator<Item = (Cycle, Span)> {
    let mut excesses = excesses.clone();
    excesses.order_by_key(|&(cycle, by)| Reverse((by, cycle)));
    excesses.into_iter().take(MAX_MOVEMENTS)
}

/// The timeline selects tasks, so a cycle leads to the member that moved it, or else to the one that ended last.
fn member_to_open(roll_up: &RollUp, movements: &[Movement], cycle: Cycle) -> TaskKey {
    let runs = roll_up.judge.runs;
    let mover =
        movements.iter().filter(|movement| movement.cycle == cycle).find_map(|movement| movement.movers.first());
    let last = roll_up.run_on(cycle).and_then(|run| run.last).map_or(roll_up.family.members[0], |(_, member)| member);
    mover.map_or_else(|| TaskKey::of(runs, &runs.tasks()[last]), |mover| mover.task.clone())
}
