//! A snapshot, which `pack` writes and reads. `archive` knows one by its first bytes.

use crate::read::description::{Description, RecordKind, Times};
use crate::words::phrase;

pub const FORMAT: Description = Description {
    name: || phrase!(format_snapshot),
    record: RecordKind::Attempt,
    times: Times::WithCycles,
    row_origin: None,
    export_command: None,
    readers: &[],
};
