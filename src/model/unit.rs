//! What a number measures.

use serde::{Deserialize, Serialize};

/// What a number measures, which decides how it is written and where an axis has its ticks.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub enum Unit {
    /// A plain number.
    #[default]
    Amount,
    /// A whole number.
    Count,
    /// A fraction, where 1 is 100%.
    Share,
    Seconds,
    /// Cores times seconds, which people see as core hours.
    CoreSeconds,
    /// Seconds from a cycle's midnight.
    Clock,
    /// Seconds from a cycle's instant.
    Offset,
    Millis,
    /// Bytes a second.
    Rate,
    /// Bytes of memory, which schedulers count in powers of 1,024.
    Memory,
    /// A sum such as core hours, whose name gives its unit.
    Hours,
}
