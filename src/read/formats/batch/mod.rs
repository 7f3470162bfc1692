//! What the readers of PBS, LSF, Grid Engine and the Standard Workload Format share. `docs/schedulers.md` has the rules.

pub mod job;
pub mod lines;
pub mod state;
pub mod values;
