//! Why a scenario or a queue cannot be simulated. This is the only file of `simulate` that has wording.

use crate::analysis::error::QueryError;
use crate::words::{self, text};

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

    pub(super) fn no_started_job() -> QueryError {
        QueryError::new(text!(queue_no_started_job))
    }

    pub(super) fn no_job_with_cores() -> QueryError {
        QueryError::new(text!(queue_no_job_with_cores))
    }

    pub(super) fn no_submissions() -> QueryError {
        QueryError::new(text!(queue_no_submissions))
    }

    pub(super) fn unknown_policy(known: &[&str]) -> QueryError {
        QueryError(text!(queue_expected_policy, policies = words::list(known)))
    }
}
