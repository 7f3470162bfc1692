//! The queue: its real times, and its replays beside them.

mod command;
pub mod replays;
pub mod times;

pub(crate) use command::print;

use crate::analysis::coverage::CapacityBasis;
use crate::model::Unit;
use crate::simulate::queue::QueuePolicy;
use crate::words::text;

impl QueuePolicy {
    pub(crate) fn title(self) -> &'static str {
        match self {
            QueuePolicy::AsRan => text!(queue_policy_as_ran),
            QueuePolicy::Fcfs => text!(queue_policy_fcfs),
            QueuePolicy::Backfill => text!(queue_policy_backfill),
        }
    }
}

/// Says how the capacity beside it is known.
pub fn capacity_basis(basis: CapacityBasis) -> &'static str {
    match basis {
        CapacityBasis::Typed => text!(capacity_typed),
        CapacityBasis::Stated => text!(capacity_stated),
        CapacityBasis::MostSeen => text!(capacity_most_seen),
    }
}

fn cores(count: u32) -> String {
    text!(count_cores, count)
}

fn length(seconds: f64) -> String {
    Unit::Seconds.text(seconds)
}

/// The sentence, or nothing if it does not apply.
fn only_if(applies: bool, sentence: impl Into<String>) -> String {
    if applies { sentence.into() } else { String::new() }
}
