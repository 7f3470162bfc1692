//! A cluster's queue, replayed on a pool of cores. `docs/queue.md` gives the rules.

mod backfill;
mod policy;
mod pool;
mod reservation;
mod results;
mod waiting;
mod workload;

use std::num::NonZeroU32;

pub use policy::{QueuePolicy, QueuedJob};
pub use results::{Fit, NEGLIGIBLE_SECONDS, PoolCurve, PoolReplay, QueueReplays, TRUSTED_WITHIN, Waits};
pub use workload::{Population, QueueQuery, Reach, Workload};

/// A time or a length in microseconds. On a small pool a replay can run for more centuries than a `Span` holds.
pub type Micros = i64;

/// How to replay the queue.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct QueueOptions {
    /// The size of the pool. The default is the most cores that the replayed jobs used at once.
    pub cores: Option<NonZeroU32>,
    /// The rule by which jobs start.
    pub policy: QueuePolicy,
}
