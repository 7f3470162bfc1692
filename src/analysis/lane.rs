//! What one resource ran, or would run, piece by piece.

use serde::{Deserialize, Serialize};

use super::keys::{RunKey, TaskKey};
use crate::model::Outcome;
use crate::support::sorting::Sorting;

/// How many lanes are shown at a time.
pub const LANES: usize = 20;
/// In a lane with more pieces than this, those that begin in the same such part of it are joined.
const MAX_PIECES: usize = 160;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Lane {
    pub name: String,
    pub load: f64,
    pub tasks: usize,
    pub pieces: Vec<Piece>,
    /// Whether it holds up the others.
    pub straggles: bool,
    /// Up to where it was held, busy or not.
    pub held: f64,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Piece {
    pub from: f64,
    pub to: f64,
    /// The first of its tasks, and how many more it stands for.
    pub task: String,
    pub more: usize,
    /// The worst, for work that really ran.
    pub outcome: Option<Outcome>,
    pub run: Option<(TaskKey, RunKey)>,
    /// Why it needs a look, if it does.
    pub flag: String,
}

impl Lane {
    /// The pieces come in order of start, and none ends after `extent`.
    pub(crate) fn new(name: String, load: f64, extent: f64, all: impl ExactSizeIterator<Item = Piece>) -> Lane {
        let (tasks, mut pieces) = (all.len(), Vec::<Piece>::new());
        let grain = (tasks > MAX_PIECES).then_some(extent / MAX_PIECES as f64);
        for piece in all {
            match pieces.last_mut().filter(|last| grain.is_some_and(|grain| piece.from - last.from <= grain)) {
                Some(last) => {
                    (last.to, last.more, last.outcome) =
                        (last.to.max(piece.to), last.more + 1, last.outcome.max(piece.outcome));
                    last.flag = std::mem::take(&mut last.flag).max(piece.flag);
                }
                None => pieces.push(piece),
            }
        }
        Lane { name, load, tasks, pieces, straggles: false, held: 0.0 }
    }

    /// Its load alone.
    pub(crate) fn bar(name: String, load: f64, tasks: usize) -> Lane {
        let whole = Piece { to: load, task: name.clone(), ..Piece::default() };
        Lane { tasks, ..Lane::new(name, load, load, [whole].into_iter()) }
    }

    pub fn end(&self) -> f64 {
        self.pieces.iter().map(|piece| piece.to).fold(self.held, f64::max)
    }
}

/// The indexes of loads, from the largest down.
pub(crate) fn busiest_first(loads: &[f64]) -> Vec<usize> {
    let mut order = Vec::from_iter(0..loads.len());
    order.order_by(|&a, &b| loads[b].total_cmp(&loads[a]));
    order
}

/// Which to show: all in their own order if they fit, or else a page of them, from the busiest down.
pub(crate) fn page_of(loads: &[f64], page: usize) -> Vec<usize> {
    match loads.len() {
        count @ ..=LANES => (0..count).collect(),
        _ => busiest_first(loads).into_iter().skip(page * LANES).take(LANES).collect(),
    }
}
