//! Why a snapshot or a link is refused.

use std::fmt;

use crate::model::Phrase;
use crate::support::limits;
use crate::words::{self, phrase};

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

impl SnapshotError {
    pub fn phrase(&self) -> Phrase {
        match *self {
            SnapshotError::CutShort => phrase!(snapshot_cut_short),
            SnapshotError::Checksum => phrase!(snapshot_checksum),
            SnapshotError::Content => phrase!(snapshot_content),
            SnapshotError::TooNew(version) => phrase!(snapshot_too_new, version),
            SnapshotError::UnknownSection => phrase!(snapshot_unknown_section),
            SnapshotError::TooLarge(limit) => phrase!(snapshot_too_large, limit = words::bytes(limit as f64)),
            SnapshotError::TooManyAttempts => {
                phrase!(snapshot_too_many_attempts, millions = limits::ATTEMPTS / 1_000_000)
            }
            SnapshotError::OutOfMemory => phrase!(snapshot_out_of_memory),
        }
    }
}

impl fmt::Display for SnapshotError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.phrase().fmt(f)
    }
}

/// Refuses the content unless the condition holds.
pub(super) fn ensure(condition: bool) -> Result<(), SnapshotError> {
    if condition { Ok(()) } else { Err(SnapshotError::Content) }
}
