//! Why a snapshot or a link is refused.

use std::fmt;

use crate::support::limits;
use crate::words::{self, text};

/// Why a snapshot or a link is refused. Nothing of it is shown then.
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
pub enum SnapshotError {
    CutShort,
    Checksum,
    /// The checksum fits, and the content is still not what Runlens writes.
    Content,
    /// It has this version, which is newer than any that is known here.
    TooNew(u8),
    /// It has a section that is not known here, and that a reader must not skip.
    UnknownSection,
    /// It unpacks to more than so many bytes.
    TooLarge(u64),
    TooManyAttempts,
    OutOfMemory,
}

impl fmt::Display for SnapshotError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&match *self {
            SnapshotError::CutShort => text!(snapshot_cut_short).to_owned(),
            SnapshotError::Checksum => text!(snapshot_checksum).to_owned(),
            SnapshotError::Content => text!(snapshot_content).to_owned(),
            SnapshotError::TooNew(version) => text!(snapshot_too_new, version),
            SnapshotError::UnknownSection => text!(snapshot_unknown_section).to_owned(),
            SnapshotError::TooLarge(limit) => text!(snapshot_too_large, limit = words::bytes(limit as f64)),
            SnapshotError::TooManyAttempts => {
                text!(snapshot_too_many_attempts, millions = limits::ATTEMPTS / 1_000_000)
            }
            SnapshotError::OutOfMemory => text!(snapshot_out_of_memory).to_owned(),
        })
    }
}

/// Refuses the content unless the condition holds.
pub(super) fn ensure(condition: bool) -> Result<(), SnapshotError> {
    if condition { Ok(()) } else { Err(SnapshotError::Content) }
}
