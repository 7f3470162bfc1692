//! The rules by which waiting jobs start.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use super::pool::Pool;
use super::{Micros, backfill};
use crate::analysis::error::QueryError;
use crate::support::sorting::Sorting;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct QueuedJob {
    pub eligible: Micros,
    /// When it really started.
    pub started: Micros,
    pub run_time: Micros,
    /// How long the scheduler expects it to run. It may run for longer.
    pub limit: Micros,
    pub cores: u32,
    /// False if its submission is not known. It then takes up cores, but counts in no queue time.
    pub is_measured: bool,
}

/// The rule by which a replay starts jobs.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum QueuePolicy {
    /// In the order in which they really started, each as soon as it is eligible and there is room.
    #[default]
    AsRan,
    /// In the order in which they became eligible.
    Fcfs,
    /// EASY backfilling: a later job may pass the first in the queue if, by the limits, it cannot delay it.
    Backfill,
}

impl QueuePolicy {
    pub(crate) const ALL: [QueuePolicy; 3] = [QueuePolicy::AsRan, QueuePolicy::Fcfs, QueuePolicy::Backfill];
    /// The two whose results bound a what-if.
    pub(crate) const BOUNDS: [QueuePolicy; 2] = [QueuePolicy::AsRan, QueuePolicy::Backfill];

    pub(crate) fn name(self) -> &'static str {
        match self {
            QueuePolicy::AsRan => "as-ran",
            QueuePolicy::Fcfs => "fcfs",
            QueuePolicy::Backfill => "backfill",
        }
    }

    /// When each job starts. The jobs must be in the order of eligibility, and each must have from 1 to `cores` cores.
    #[doc(hidden)]
    pub fn starts(self, jobs: &[QueuedJob], cores: u32) -> Vec<Micros> {
        match self {
            QueuePolicy::AsRan => {
                let mut order = Vec::from_iter(0..jobs.len());
                // A job that took no time had left its cores before the others of that instant took them.
                order.order_by_number(|&job| 2 * jobs[job].started + i64::from(jobs[job].run_time > 0));
                starts_in_order(jobs, cores, &mut order.into_iter())
            }
            QueuePolicy::Fcfs => starts_in_order(jobs, cores, &mut (0..jobs.len())),
            QueuePolicy::Backfill => backfill::starts(jobs, cores),
        }
    }
}

fn starts_in_order(jobs: &[QueuedJob], cores: u32, order: &mut dyn Iterator<Item = usize>) -> Vec<Micros> {
    let mut starts = vec![0; jobs.len()];
    let mut pool = Pool::new(jobs, cores);
    let mut now = Micros::MIN;
    for job in order {
        now = pool.first_room_for(job, now.max(jobs[job].eligible));
        pool.start(job, now);
        starts[job] = now;
    }
    starts
}

impl fmt::Display for QueuePolicy {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(self.name())
    }
}

impl FromStr for QueuePolicy {
    type Err = String;

    fn from_str(text: &str) -> Result<QueuePolicy, String> {
        let found = QueuePolicy::ALL.into_iter().find(|policy| policy.name().eq_ignore_ascii_case(text));
        found.ok_or_else(|| QueryError::unknown_policy(&QueuePolicy::ALL.map(QueuePolicy::name)).to_string())
    }
}
