//! What an export shows of the cluster as a whole, whatever the filter.

use serde::{Deserialize, Serialize};

use super::Time;

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Coverage {
    /// The first start of any attempt.
    pub first_start: Option<Time>,
    /// An accounting export holds the jobs that ended in a period. Before the first of those ends, it so holds only
    /// the long ones. This is that end, if the jobs show that others are missing before it.
    pub complete_from: Option<Time>,
    /// Whether such an export has no running job, and so lacks those that outlasted it.
    pub lacks_running: bool,
    /// The most cores that were in use at once. It is 0 if no attempt has its cores.
    pub most_cores: u32,
}
