//! The search for the shortest makespan. It starts from longest first, and two methods take ever
//! longer turns: re-splitting finds good splits fast, and the exact search proves them.

use super::exact::{self, Packing};
use super::resplit::Resplitter;
use super::{Split, least_loaded};

/// About half a second.
pub const FULL_EFFORT: u64 = 300_000_000;
/// The part of the effort that each turn of re-splitting gets.
const TURNS: [u64; 4] = [4_096, 256, 16, 2];
const AIMS_PER_TURN: u64 = 8;

pub fn search(falling: &[u64], workers: usize, mut bound: u64, effort: u64) -> Split {
    let mut split = Resplitter::new(falling, &least_loaded(falling, workers), workers);
    for turn in TURNS {
        tighten(&mut split, bound, effort / turn);
        let mut steps = effort / turn / 4;
        while falling.len() <= exact::MAX_TASKS && split.makespan() > bound {
            match exact::pack(falling, workers, split.makespan() - 1, &mut steps) {
                Packing::Found(worker_of) => split = Resplitter::new(falling, &worker_of, workers),
                Packing::Impossible => bound = split.makespan(),
                Packing::Undecided => break,
            }
        }
    }
    Split { worker_of: split.worker_of(), makespan: split.makespan(), bound }
}

/// Aims at the bound first. The aim grows bolder after a hit, and more modest after a miss.
fn tighten(split: &mut Resplitter, bound: u64, effort: u64) {
    let (mut stride, mut spent) = (split.makespan() - bound, 0);
    while split.makespan() > bound && spent < effort {
        stride = stride.clamp(1, split.makespan() - bound);
        let limit = split.makespan() - stride;
        spent += split.squeeze(limit, effort / AIMS_PER_TURN);
        stride = if split.makespan() <= limit { 2 * stride } else { stride / 4 };
    }
}
