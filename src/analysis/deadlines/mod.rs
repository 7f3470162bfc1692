//! Whether each deadline was met on each cycle. `docs/deadlines.md` has the rules.
//!
//! A task is named by its index in [`Runs::tasks`](crate::model::Runs::tasks) throughout.

mod ends;
mod record;
mod target;

pub(crate) use ends::{TargetEnd, target_ends};
pub use record::DeadlineState;
pub(crate) use record::{DeadlineRecord, DeadlineRow};
pub(crate) use target::{Target, target_nodes};
