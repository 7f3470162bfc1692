//! Why the data cannot answer a question. This is the only file of `analysis` that has wording.

use serde::{Deserialize, Serialize};

use crate::model::Day;
use crate::model::attribute::Attribute;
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

    pub(crate) fn left_out_of_extract(first: Day, last: Day) -> QueryError {
        QueryError(text!(error_left_out_of_extract, days = words::days(first, last)))
    }

    /// Each of the two is a first and a last day.
    pub(crate) fn nothing_ran(asked: (Day, Day), loaded: (Day, Day)) -> QueryError {
        let [asked, loaded] = [asked, loaded].map(|(first, last)| words::days(first, last));
        QueryError(text!(error_nothing_ran, asked, loaded))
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
