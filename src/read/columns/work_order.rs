//! The columns in which a work order has its cost, or counts its parts.

use crate::model::WORK_ORDER_COUNTS;
use crate::read::grid::header::Header;

pub const COST_KEYS: [&str; 3] = ["cost", "estimatedcost", "estimate"];

/// The column of each of [`WORK_ORDER_COUNTS`].
pub type CountColumns = [Option<usize>; WORK_ORDER_COUNTS.len()];

/// `None` unless the table has at least two of the counts, and names one of them in the plural.
pub fn count_columns(header: &Header) -> Option<CountColumns> {
    let columns = WORK_ORDER_COUNTS.map(|plural| match plural {
        // In the singular, it is what a task ran on.
        "resources" => header.find(&[plural]),
        _ => header.find(&[plural, plural.trim_end_matches('s')]),
    });
    (columns.iter().flatten().count() >= 2 && header.has_any(&WORK_ORDER_COUNTS)).then_some(columns)
}

pub fn has_estimates(header: &Header) -> bool {
    header.has_any(&COST_KEYS) || count_columns(header).is_some()
}
