//! Task: one task's history, and the table of all tasks.

mod all_tasks;
mod history;
mod sentences;

pub(crate) use all_tasks::print;
pub use all_tasks::{all_tasks_table, part};
pub use history::{clock_figure, duration_figure, histogram_figure, runs_table, tiles};
pub use sentences::{introduction, sentence};
