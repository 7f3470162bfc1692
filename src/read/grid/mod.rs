//! Rows of cells, from CSV or a workbook. It knows nothing of what the columns mean.

mod cells;
pub mod continued;
pub mod delimited;
pub mod feeder;
pub mod header;
pub mod header_search;
pub mod row;
pub mod sheet;
