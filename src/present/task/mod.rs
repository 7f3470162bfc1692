//! Task: one task's history, and the table of all tasks.

mod all_tasks;
mod family;
mod history;
mod sentences;

pub use all_tasks::{all_tasks_table, part};
pub(crate) use all_tasks::{print, print_as_listed, print_families};
pub use family::movements_table;
pub use history::{clock_figure, duration_figure, histogram_figure, runs_table, tiles, tiles_caption};
pub(super) use sentences::about_columns_left_out;
pub use sentences::{introduction, sentence};
