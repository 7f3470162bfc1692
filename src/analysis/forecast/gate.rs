//! An input on an open cycle: how much of it has come, and when the rest will.

use super::Assumption;
use super::ensemble::Ensemble;
use super::inputs::{Input, Point};
use super::open::Open;
use crate::analysis::causes::run_on;
use crate::analysis::judge::Judge;
use crate::model::{Cycle, Run, Time};

/// What stands in the way of a task, and so of all that waits for it. Of several, the greatest counts.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Hold {
    pub assumes: Option<Assumption>,
    pub until: Time,
    pub root: usize,
}

/// One input on one cycle. All the tasks that wait for a family share one, which keeps the work linear.
pub struct Gate {
    pub point: Point,
    /// When those of its tasks that have got there did so.
    pub met: Option<Time>,
    /// Those that have not, by their place among all that is [open](Open).
    pub awaited: Vec<usize>,
    /// Whether a task has gone on to later cycles without getting there.
    pub is_abandoned: bool,
    pub opening: Option<Box<Opening>>,
}

/// When one input, or the last of several, comes.
#[derive(Clone, Copy, Default)]
pub struct Opening {
    /// It is `None` if none of the tasks runs on this cycle.
    pub times: Option<Ensemble>,
    /// It is `None` if nothing is left to wait for.
    pub hold: Option<Hold>,
    pub lacks_forecast: bool,
    pub is_abandoned: bool,
}

impl Opening {
    pub fn and(&self, other: &Opening) -> Opening {
        Opening {
            times: self.times.zip(other.times).map(|(a, b)| a.later(&b)).or(self.times).or(other.times),
            hold: self.hold.max(other.hold),
            lacks_forecast: self.lacks_forecast || other.lacks_forecast,
            is_abandoned: self.is_abandoned || other.is_abandoned,
        }
    }
}

impl Gate {
    pub fn of(judge: Judge, all_open: &[Open], input: &Input, cycle: Cycle) -> Gate {
        let runs = judge.runs;
        let mut gate = Gate { point: input.point, met: None, awaited: Vec::new(), is_abandoned: false, opening: None };
        for task in input.tasks(runs) {
            let run = run_on(runs, task, cycle);
            let node = all_open.binary_search_by_key(&(task, cycle), |open| (open.task, open.cycle)).ok();
            match (run.and_then(|run| input.point.reached(runs, run)), node) {
                (Some(time), _) if input.point == Point::Start => {
                    return Gate { met: Some(time), awaited: Vec::new(), is_abandoned: false, ..gate };
                }
                (Some(time), _) => gate.met = gate.met.max(Some(time)),
                (None, Some(node)) => gate.awaited.push(node),
                (None, None) => gate.is_abandoned |= was_passed_over(judge, task, cycle, run),
            }
        }
        gate
    }
}

/// Whether a task that has not completed on a cycle, and is not expected to, should have done so.
fn was_passed_over(judge: Judge, task: usize, cycle: Cycle, run: Option<&Run>) -> bool {
    let runs = judge.runs;
    let own = runs.runs_of(&runs.tasks()[task]);
    let is_due = || judge.schedule(task).is_some_and(|schedule| schedule.includes(judge.rhythm(task), cycle));
    run.is_some() || (own[0].cycle < cycle && cycle < own[own.len() - 1].cycle && is_due())
}
