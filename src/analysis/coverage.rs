//! What an export shows of the cluster as a whole, whatever the filter.

use serde::{Deserialize, Serialize};

use crate::model::attribute::Measure;
use crate::model::{Runs, Time};

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Coverage {
    /// An accounting export holds the jobs that ended in a period. Before the first of those ends, it so holds only
    /// the long ones. This is that end, if any job ran before it.
    pub complete_from: Option<Time>,
    /// The most cores that were in use at once. It is 0 if no attempt has its cores.
    pub most_cores: u32,
}

impl Coverage {
    pub(crate) fn of(runs: &Runs) -> Coverage {
        let jobs = runs.all_attempts().iter().filter(|attempt| attempt.origin.has_batch_jobs());
        let first_start = jobs.clone().filter_map(|job| job.started).min();
        let first_end = jobs.filter_map(|job| job.ended).min();
        Coverage {
            complete_from: first_end.filter(|&end| first_start.is_some_and(|start| start < end)),
            most_cores: most_cores(runs),
        }
    }
}

fn most_cores(runs: &Runs) -> u32 {
    let mut changes = Vec::new();
    for attempt in runs.all_attempts() {
        if let Some((cores, ran)) = runs.measure(attempt, Measure::Cores).zip(runs.ran(attempt)) {
            let cores = cores.ceil() as i32;
            changes.extend([(ran.from, cores), (ran.to, -cores)]);
        }
    }
    // Of the changes at one time, the ends come first.
    changes.sort_unstable();
    let in_use = changes.iter().scan(0, |in_use: &mut i64, &(_, change)| {
        *in_use += i64::from(change);
        Some(*in_use)
    });
    in_use.max().unwrap_or(0).try_into().unwrap_or(u32::MAX)
}

/// How many cores the cluster has, and how that is known.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Capacity {
    pub cores: u32,
    pub basis: CapacityBasis,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum CapacityBasis {
    Typed,
    /// A file states it, or lists the nodes.
    Stated,
    /// It is the most seen in use at once, and so the cluster may have more.
    MostSeen,
}

impl Capacity {
    /// It is `None` if nothing tells.
    pub(crate) fn of(typed: Option<u32>, runs: &Runs, coverage: Coverage) -> Option<Capacity> {
        let candidates = [
            (typed, CapacityBasis::Typed),
            (runs.inventory.capacity(), CapacityBasis::Stated),
            (Some(coverage.most_cores), CapacityBasis::MostSeen),
        ];
        candidates
            .into_iter()
            .find_map(|(cores, basis)| Some(Capacity { cores: cores.filter(|&cores| cores > 0)?, basis }))
    }
}
