//! The search for the shortest makespan.
//!
//! It starts from longest first, and two methods then take ever longer turns. Re-splitting finds good splits fast, and
//! the exact search proves them.

use super::exact::{self, Packing};
use super::resplit::Resplitter;
use super::{Split, least_loaded};

/// This many steps take about half a second.
pub const FULL_EFFORT: u64 = 300_000_000;
/// Each turn of re-splitting gets the effort divided by one of these.
const TURN_DIVISORS: [u64; 4] = [4_096, 256, 16, 2];
/// The exact search gets the steps of the turn before it, divided by this.
const EXACT_DIVISOR: u64 = 4;
/// A turn has the steps to miss this many targets.
const TARGETS_PER_TURN: u64 = 8;

pub fn search(descending: &[u64], workers: usize, mut lower_bound: u64, effort: u64) -> Split {
    let mut split = Resplitter::new(descending, &least_loaded(descending, workers), workers);
    for divisor in TURN_DIVISORS {
        let turn_effort = effort / divisor;
        shorten(&mut split, lower_bound, turn_effort);

        let mut steps_left = turn_effort / EXACT_DIVISOR;
        while descending.len() <= exact::MAX_TASKS && split.makespan() > lower_bound {
            match exact::pack(descending, workers, split.makespan() - 1, &mut steps_left) {
                Packing::Found(worker_of) => split = Resplitter::new(descending, &worker_of, workers),
                Packing::Impossible => lower_bound = split.makespan(),
                Packing::Undecided => break,
            }
        }
    }
    Split { worker_of: split.worker_of(), makespan: split.makespan(), lower_bound }
}

/// Re-splits towards one target makespan after another, beginning with the lower bound itself. The gain that it aims
/// for doubles after a hit, and shrinks to a quarter after a miss.
fn shorten(split: &mut Resplitter, lower_bound: u64, effort: u64) {
    let mut gain = split.makespan() - lower_bound;
    let mut steps = 0;
    while split.makespan() > lower_bound && steps < effort {
        gain = gain.clamp(1, split.makespan() - lower_bound);
        let target = split.makespan() - gain;
        steps += split.reduce_to(target, effort / TARGETS_PER_TURN);
        gain = if split.makespan() <= target { 2 * gain } else { gain / 4 };
    }
}
