//! From `Runs` to what the views show. An answer's size is bounded by pixels or by a page of rows.

pub mod audit;
pub mod balance;
pub mod causes;
pub mod compare;
mod concurrency;
pub mod condition;
pub(crate) mod data_set;
pub mod detail;
pub mod error;
pub mod filter;
pub mod findings;
pub mod frame;
pub mod history;
pub mod judge;
pub mod keys;
pub mod lane;
pub mod overview;
pub mod pilots;
pub mod reasons;
pub mod spread;
pub mod stats;
pub mod summary;
pub(crate) mod task_pattern;
pub mod tasks;
pub mod time_scale;
pub mod timeline;
pub mod tree;
