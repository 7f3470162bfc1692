//! Why a scenario cannot be simulated. This is the only file of `simulate` that has wording.

use crate::analysis::error::QueryError;
use crate::words::text;

impl QueryError {
    pub(super) fn too_many_to_replay(limit: usize) -> QueryError {
        QueryError::new(text!(simulator_error_too_many_to_replay, limit))
    }

    pub(super) fn nothing_to_replay() -> QueryError {
        QueryError::new(text!(simulator_error_nothing_to_replay))
    }

    pub(super) fn no_simulated_task_passes() -> QueryError {
        QueryError::new(text!(simulator_error_nothing_passes))
    }
}
