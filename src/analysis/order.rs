//! The order that the user has chosen for a table of groups or of nodes.

use std::fmt;

use serde::{Deserialize, Serialize};

/// Names ascend and numbers descend, unless it is `reversed`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Order {
    /// The key of a column. A table that has no such column keeps its own order.
    pub column: String,
    pub reversed: bool,
}

impl Order {
    /// The inverse of how it is displayed: `jobs`, or `-jobs` for the reverse.
    pub fn with_key(key: &str) -> Order {
        Order { column: key.trim_start_matches('-').to_owned(), reversed: key.starts_with('-') }
    }
}

impl fmt::Display for Order {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}{}", if self.reversed { "-" } else { "" }, self.column)
    }
}
