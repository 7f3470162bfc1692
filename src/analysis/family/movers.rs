//! Which members made a family late or slow, changed its run time, or kept it from completing.

use std::cmp::Reverse;

use serde::{Deserialize, Serialize};

use super::RollUp;
use crate::analysis::judge::{Trend, TrendKind, run_time};
use crate::analysis::keys::TaskKey;
use crate::analysis::stats::Sample;
use crate::model::{Cycle, Outcome, Run, Span, Time};
use crate::support::sorting::Sorting;

/// A movement names at most this many members.
const MAX_MOVERS: usize = 3;
/// A member is named only if it accounts for this share of the movement.
const MIN_SHARE: f64 = 0.2;
/// A member's run time on each side of a lasting change is the median of this many runs.
const RUNS_PER_LEVEL: usize = 5;

/// Something that stands out in a family's history, and the members behind it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Movement {
    pub kind: MovementKind,
    /// For a lasting change, it is the first.
    pub cycle: Cycle,
    /// By how much the family moved. It is `None` if it did not complete.
    pub by: Option<Span>,
    /// The one with the largest part comes first. There are none if the cause is spread over many members.
    pub movers: Vec<Mover>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum MovementKind {
    Late,
    Slow,
    EndedLate,
    Shift,
    Drift,
    Incomplete,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Mover {
    pub task: TaskKey,
    /// The time that it lost itself. It is `None` if the family did not complete.
    pub by: Option<Span>,
}

/// A member's run against what was expected of it.
struct Delays {
    member: usize,
    started: Time,
    ended: Time,
    /// It is zero unless the start was late.
    at_start: Span,
    /// How much longer it took from its first start to its last end, retries included.
    running: Span,
    at_end: Span,
}

impl RollUp<'_> {
    /// The member that usually starts first answers for a late start, even if another has overtaken it.
    pub fn late_start(&self, cycle: Cycle, by: Span) -> Movement {
        let runs = self.judge.runs;
        let expected_start = |&member: &usize| {
            let run = runs.runs_on(&runs.tasks()[member], cycle).first()?;
            Some((self.judge.expected(member, run)?.start, member, self.judge.start(member, run).by()))
        };
        let first = self.family.members.iter().filter_map(expected_start).min();
        let late = first.filter(|(_, _, late_by)| late_by.is_some());
        let movers = Vec::from_iter(late.map(|(_, member, late_by)| self.mover(member, late_by)));
        Movement { kind: MovementKind::Late, cycle, by: Some(by), movers }
    }

    /// The members that lost time while the family ran. `late_by` is the delay that it began with.
    pub fn overrun(&self, kind: MovementKind, cycle: Cycle, by: Span, late_by: Span) -> Movement {
        let mut delays = Vec::from_iter(self.family.members.iter().filter_map(|&member| self.delays(member, cycle)));
        delays.order_by_number(|delays| delays.started.nanos());
        // A late start is a member's own only as far as it exceeds the delay of all that started before it.
        let mut inherited = late_by;
        let mut losses = Vec::new();
        for Delays { member, ended, at_start, running, at_end, .. } in delays {
            losses.push((member, running + (at_start - inherited).max(Span::ZERO), ended));
            inherited = inherited.max(at_end);
        }
        // What a member lost beyond the family's own loss was slack. Among such members, the last to end had the least.
        losses.order_by_key(|&(_, lost, ended)| Reverse((lost.min(by), ended)));
        let losses = losses.into_iter().map(|(member, lost, _)| (member, lost));
        Movement { kind, cycle, by: Some(by), movers: self.main_movers(losses, by) }
    }

    /// The members whose run time changed the most along with the family's.
    pub fn lasting_change(&self, trend: Trend) -> Movement {
        let by = trend.after - trend.before;
        let change = |&member: &usize| Some((member, self.change_of(member, trend)?));
        let mut changes = Vec::from_iter(self.family.members.iter().filter_map(change));
        changes.retain(|&(_, change)| (change > Span::ZERO) == (by > Span::ZERO));
        changes.order_by_key(|&(_, change)| Reverse(change.abs()));
        let kind = if trend.kind == TrendKind::Shift { MovementKind::Shift } else { MovementKind::Drift };
        Movement { kind, cycle: trend.first, by: Some(by), movers: self.main_movers(changes.into_iter(), by.abs()) }
    }

    /// It is `None` if the family completed on this cycle, or still may.
    pub fn incomplete(&self, cycle: Cycle) -> Option<Movement> {
        let worst = self.run_on(cycle)?.worst();
        let movers = vec![self.mover(worst.member, None)];
        let is_incomplete = !matches!(worst.outcome, Outcome::Complete | Outcome::Running);
        is_incomplete.then_some(Movement { kind: MovementKind::Incomplete, cycle, by: None, movers })
    }

    fn delays(&self, member: usize, cycle: Cycle) -> Option<Delays> {
        let runs = self.judge.runs;
        let run = runs.runs_on(&runs.tasks()[member], cycle).last()?;
        let expected = self.judge.expected(member, run)?;
        let started = runs.first_start(run)?;
        let ended = runs.attempts(run).last()?.ended?;
        Some(Delays {
            member,
            started,
            ended,
            at_start: self.judge.start(member, run).by().unwrap_or_default(),
            running: (ended - started - expected.median).max(Span::ZERO),
            at_end: self.judge.rhythm(member).offset(run.cycle, ended) - expected.end,
        })
    }

    fn change_of(&self, member: usize, trend: Trend) -> Option<Span> {
        let runs = self.judge.runs;
        let task = &runs.tasks()[member];
        let level = |nearest_first: &mut dyn Iterator<Item = &Run>| {
            let run_times = nearest_first.filter_map(|run| run_time(runs, run)).take(RUNS_PER_LEVEL);
            Sample::new(run_times).map(|run_times| run_times.median())
        };
        let during = runs.runs_within(task, trend.first, trend.last);
        let mut earlier = runs.runs_of(task).iter().rev().skip_while(|run| !run.cycle.is_before(trend.first));
        match trend.kind {
            // A member that is new with the shift has added all of its run time.
            TrendKind::Shift => {
                Some(level(&mut during.iter()).unwrap_or_default() - level(&mut earlier).unwrap_or_default())
            }
            TrendKind::Drift => Some(level(&mut during.iter().rev())? - level(&mut during.iter())?),
        }
    }

    fn main_movers(&self, largest_first: impl Iterator<Item = (usize, Span)>, whole: Span) -> Vec<Mover> {
        let notable = largest_first.filter(|(_, part)| part.abs() >= whole.scaled(MIN_SHARE));
        notable.take(MAX_MOVERS).map(|(member, part)| self.mover(member, Some(part))).collect()
    }

    fn mover(&self, member: usize, by: Option<Span>) -> Mover {
        Mover { task: TaskKey::of(self.judge.runs, &self.judge.runs.tasks()[member]), by }
    }
}
