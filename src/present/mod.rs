//! Turns facts into what people read: sentences, [`Table`]s and [`Figure`]s.
//!
//! There is a module for each subject. The page, the command line and exports all show what these return.

pub mod attempts;
pub mod badges;
pub mod balance;
mod caption;
pub mod chart;
mod cluster_findings;
pub mod compare;
pub mod deadlines;
pub mod dispatch;
mod figure;
pub mod findings;
pub mod lanes;
pub mod now;
pub mod overview;
pub(crate) mod packing;
pub mod pilots;
pub mod plan;
mod printer;
pub mod provenance;
pub mod queue;
pub mod reasons;
pub mod report;
pub mod run_detail;
mod run_facts;
pub mod sharing;
pub mod simulation;
pub mod situations;
pub mod sources;
pub mod speed_up;
pub(crate) mod status;
pub mod table;
pub mod task;
mod tile;
pub mod timeline;
pub mod usage;

pub use caption::{Caption, Part};
pub use figure::Figure;
pub use printer::ReportError;
pub(crate) use printer::{Printed, Printer};
pub use table::Table;
pub use tile::Tile;
