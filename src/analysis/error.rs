//! Why the data cannot answer a question. This is the only file of `analysis` that has wording.

use serde::{Deserialize, Serialize};

use crate::model::classes::LengthClass;
use crate::model::{Cycle, Day, Dimension, Outcome};
use crate::words::{self, Language, text};

/// Why the data cannot give what was asked, as a sentence for the user.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, thiserror::Error)]
#[error("{0}")]
pub struct QueryError(pub String);

/// The language that errors are worded in now. A result that is kept may hold an error, and so holds only for that.
#[derive(PartialEq)]
pub(super) struct ErrorLanguage(Language);

impl ErrorLanguage {
    pub fn current() -> ErrorLanguage {
        ErrorLanguage(Language::current())
    }
}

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

    pub(crate) fn no_such_target(target: &str) -> QueryError {
        QueryError(text!(error_no_such_target, target = words::target(target)))
    }

    pub(crate) fn target_without_cycles(target: &str) -> QueryError {
        QueryError(text!(error_target_without_cycles, target = words::target(target)))
    }

    pub(crate) fn too_many_globs(target: &str, limit: usize) -> QueryError {
        QueryError(text!(error_too_many_globs, target = words::target(target), limit))
    }

    pub(crate) fn too_many_deadlines(target: &str, limit: usize) -> QueryError {
        QueryError(text!(error_too_many_deadlines, target = words::target(target), limit))
    }

    pub(crate) fn too_few_cycles_to_suggest(target: &str, cycles: usize) -> QueryError {
        QueryError(text!(error_too_few_cycles_to_suggest, target = words::target(target), cycles))
    }

    pub(crate) fn ends_far_from_cycle(target: &str) -> QueryError {
        QueryError(text!(error_ends_far_from_cycle, target = words::target(target)))
    }

    pub(crate) fn bad_condition() -> QueryError {
        QueryError::new(text!(expected_condition))
    }

    pub(crate) fn bad_value(dimension: &Dimension) -> QueryError {
        let key = dimension.key();
        QueryError(match dimension {
            Dimension::Outcome => text!(expected_one_of, key, values = words::list(Outcome::ALL.map(Outcome::name))),
            Dimension::Length => text!(expected_one_of, key, values = words::list(LengthClass::KEYS)),
            Dimension::Size => text!(expected_size).to_owned(),
            Dimension::Period(_) => text!(expected_period, key),
            _ => text!(expected_number_in_condition, key),
        })
    }

    /// `known` are the dimensions that the data has.
    pub(crate) fn unknown_key(key: &str, known: &[Dimension]) -> QueryError {
        QueryError(text!(error_unknown_key, key, keys = words::list(known.iter().map(Dimension::key))))
    }

    pub(crate) fn nothing_to_speed_up() -> QueryError {
        QueryError::new(text!(error_nothing_to_speed_up))
    }

    pub(crate) fn no_cycles_to_replay(target: &str) -> QueryError {
        QueryError(text!(error_no_cycles_to_replay, target))
    }

    pub(crate) fn target_never_completed(target: &str, did_on_other_dates: bool) -> QueryError {
        QueryError(if did_on_other_dates {
            text!(error_target_not_completed_in_dates, target)
        } else {
            text!(error_target_never_completed, target)
        })
    }

    pub(crate) fn bad_change() -> QueryError {
        QueryError::new(text!(expected_change))
    }

    pub(crate) fn no_timed_attempt() -> QueryError {
        QueryError::new(text!(error_no_timed_attempt))
    }

    pub(crate) fn too_many_groups(limit: usize) -> QueryError {
        QueryError(text!(error_too_many_groups, limit))
    }

    pub(crate) fn too_many_members(limit: usize) -> QueryError {
        QueryError(text!(error_too_many_members, limit))
    }

    pub(crate) fn too_many_resources(limit: usize) -> QueryError {
        QueryError(text!(error_too_many_resources, limit))
    }

    pub(crate) fn too_many_placements(limit: usize) -> QueryError {
        QueryError(text!(error_too_many_placements, limit))
    }
}
