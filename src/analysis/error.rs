//! Why the data cannot answer a question. This is the only file of `analysis` that has wording.

use serde::{Deserialize, Serialize};

use crate::model::attribute::Attribute;
use crate::model::{Cycle, Day};
use crate::words::{self, text};

/// Why the data cannot give what was asked, as a sentence for the user.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, thiserror::Error)]
#[error("{0}")]
pub struct QueryError(pub String);

impl QueryError {
    pub fn new(sentence: impl ToString) -> QueryError {
        QueryError(sentence.to_string())
    }

    pub(crate) fn no_log() -> QueryError {
        QueryError::new(text!(error_no_log))
    }

    pub(crate) fn nothing_passes() -> QueryError {
        QueryError::new(text!(nothing_passes))
    }

    pub(crate) fn left_out_of_extract(first: Cycle, last: Cycle) -> QueryError {
        QueryError(text!(error_left_out_of_extract, days = words::cycles(first, last)))
    }

    /// `loaded` is the first and the last date of the data.
    pub(crate) fn nothing_ran(first: Cycle, last: Cycle, loaded: (Day, Day)) -> QueryError {
        QueryError(text!(
            error_nothing_ran,
            asked = words::cycles(first, last),
            loaded = words::days(loaded.0, loaded.1)
        ))
    }

    pub(crate) fn bad_condition() -> QueryError {
        QueryError(text!(expected_condition, keys = words::list(Attribute::all().map(Attribute::key))))
    }

    pub(crate) fn condition_needs_number(attribute: Attribute) -> QueryError {
        QueryError(text!(expected_number_in_condition, key = attribute.key()))
    }

    pub(crate) fn no_timed_attempt() -> QueryError {
        QueryError::new(text!(error_no_timed_attempt))
    }

    pub(crate) fn too_many_resources(limit: usize) -> QueryError {
        QueryError(text!(error_too_many_resources, limit))
    }

    pub(crate) fn too_many_placements(limit: usize) -> QueryError {
        QueryError(text!(error_too_many_placements, limit))
    }
}
