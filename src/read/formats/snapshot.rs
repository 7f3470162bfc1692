//! A snapshot, which `pack` writes and reads. `archive` knows one by its first bytes.

use crate::read::description::{Description, RecordKind, Times};
use crate::words::text;

pub const FORMAT: Description = Description {
    name: || text!(format_snapshot),
    record: RecordKind::Attempt,
    times: Times::WithCycles,
    row_origin: None,
    export_command: None,
    readers: &[],
};
