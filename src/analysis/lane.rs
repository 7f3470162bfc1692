//! Lanes: what one resource, worker or pilot ran, or would run, piece by piece.

use serde::{Deserialize, Serialize};

use super::keys::{RunKey, TaskKey};
use crate::model::Outcome;
use crate::support::sorting::Sorting;

/// How many lanes are shown at a time.
pub const LANES: usize = 20;
/// A lane with more tasks than this has neighbours joined, until it has about this many pieces.
const MAX_PIECES: usize = 160;

/// One row of a chart. Its figures are seconds or costs, and count from the lane's start.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Lane {
    pub name: LaneName,
    /// Its busy time, or the sum of its costs.
    pub load: f64,
    pub tasks: usize,
    pub pieces: Vec<Piece>,
    /// Whether it is the busiest, by enough to hold up the others.
    pub straggles: bool,
    /// How long it was allocated, busy or not. It is 0 where that is not known.
    pub allocated: f64,
}

/// What a lane stands for.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum LaneName {
    /// A name that is shown as it is, such as a task's path.
    Plain(String),
    /// A node or a machine, by its name in the files.
    Resource(String),
    /// A worker of a plan, counted from 1.
    Worker(usize),
    /// A pilot, counted from 1.
    Pilot(usize),
    /// Some scripts of one pilot, by the number of the first.
    Scripts { first: u32 },
    /// The tasks that are in no group.
    Ungrouped,
}

/// One stretch of a lane. It stands for one task, or for several that are too close to tell apart.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Piece {
    pub from: f64,
    pub to: f64,
    /// The name of its first task.
    pub name: PieceName,
    /// How many further tasks were joined to it.
    pub joined: usize,
    /// The worst outcome among its tasks, for work that really ran.
    pub outcome: Option<Outcome>,
    /// The run that a click on it leads to.
    pub run: Option<(TaskKey, RunKey)>,
    pub flag: Option<Flag>,
}

/// What a piece stands for.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum PieceName {
    Task(String),
    /// A pilot's script, by its number in the log.
    Script(u32),
    /// The whole load of a lane that is a plain bar.
    WholeLane,
}

/// Why a piece needs a look.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Flag {
    /// The pilot's log has no end for this script.
    NeverEnded,
    Unmet(UnmetNeeds),
}

/// Which of a task's needs its machine does not meet.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct UnmetNeeds {
    pub time: bool,
    pub reliability: bool,
    pub security: bool,
}

impl UnmetNeeds {
    pub fn any(self) -> bool {
        self.time || self.reliability || self.security
    }
}

impl Flag {
    /// Joined pieces keep the flag that ranks highest. A missed deadline outranks the other needs, and the rest of the
    /// order only makes the choice the same each time.
    fn rank(self) -> impl Ord {
        match self {
            Flag::NeverEnded => None,
            Flag::Unmet(unmet) => Some((unmet.time, !unmet.reliability, !unmet.security)),
        }
    }
}

impl Piece {
    pub(crate) fn new(name: PieceName, from: f64, to: f64) -> Piece {
        Piece { from, to, name, joined: 0, outcome: None, run: None, flag: None }
    }

    fn join(&mut self, next: Piece) {
        self.to = self.to.max(next.to);
        self.joined += 1;
        self.outcome = self.outcome.max(next.outcome);
        if next.flag.map(Flag::rank) > self.flag.map(Flag::rank) {
            self.flag = next.flag;
        }
    }
}

impl Lane {
    /// `each_task` has a piece for each task, in order of start. None of them ends after `extent`.
    pub(crate) fn new(name: LaneName, load: f64, extent: f64, each_task: impl ExactSizeIterator<Item = Piece>) -> Lane {
        let tasks = each_task.len();
        let is_crowded = tasks > MAX_PIECES;
        let resolution = extent / MAX_PIECES as f64;
        let mut pieces = Vec::<Piece>::new();
        for piece in each_task {
            match pieces.last_mut() {
                Some(last) if is_crowded && piece.from - last.from <= resolution => last.join(piece),
                _ => pieces.push(piece),
            }
        }
        Lane { name, load, tasks, pieces, straggles: false, allocated: 0.0 }
    }

    /// A lane whose one piece is its whole load.
    pub(crate) fn bar(name: impl Into<LaneName>, load: f64, tasks: usize) -> Lane {
        let pieces = vec![Piece::new(PieceName::WholeLane, 0.0, load)];
        Lane { name: name.into(), load, tasks, pieces, straggles: false, allocated: 0.0 }
    }

    pub fn end(&self) -> f64 {
        self.pieces.iter().map(|piece| piece.to).fold(self.allocated, f64::max)
    }
}

impl From<String> for LaneName {
    fn from(name: String) -> LaneName {
        LaneName::Plain(name)
    }
}

/// The indexes of the loads, from the largest load down.
pub(crate) fn busiest_first(loads: &[f64]) -> Vec<usize> {
    let mut order = Vec::from_iter(0..loads.len());
    order.order_by(|&a, &b| loads[b].total_cmp(&loads[a]));
    order
}

/// The indexes of the loads to show: all in their own order if they fit, or else one page from the busiest down.
pub(crate) fn page_of(loads: &[f64], page: usize) -> Vec<usize> {
    if loads.len() <= LANES {
        (0..loads.len()).collect()
    } else {
        busiest_first(loads).into_iter().skip(page * LANES).take(LANES).collect()
    }
}
