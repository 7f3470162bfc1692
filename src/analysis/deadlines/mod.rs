//! Whether each deadline was met on each cycle. `docs/deadlines.md` has the rules.
//!
//! A task is named by its index in [`Runs::tasks`](crate::model::Runs::tasks) throughout.

mod ends;
mod history;
mod lines;
mod listing;
mod record;
mod suggest;
mod target;

pub(crate) use ends::{TargetEnd, target_ends};
pub use history::{DeadlineHistory, Halves, MISSES_PER_PAGE, Margin, Miss};
pub use lines::DueLine;
pub(crate) use lines::{due_lines, shown_rows};
pub use listing::{DEADLINES_PER_PAGE, DeadlineSource, Deadlines, DeadlinesQuery, ListedDeadline, Tally};
pub use record::DeadlineState;
pub(crate) use record::{DeadlineRecord, DeadlineRow};
pub use suggest::{Suggestion, Suggestions, SuggestionsQuery};
pub(crate) use target::{ALTERNATIVE, Target, target_nodes, target_paths};
