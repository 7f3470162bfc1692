//! Why a scenario cannot be run.

use std::fmt;

use crate::model::Phrase;
use crate::words::phrase;

/// Why a scenario cannot be run. It displays as a sentence for the user.
#[derive(Clone, Debug, PartialEq)]
pub struct ScenarioError {
    /// The path to the field, such as `servers[2].cores`, where lists are counted from 0. It is empty for broken JSON.
    pub field: String,
    pub cause: Phrase,
}

impl ScenarioError {
    pub(super) fn new(field: &str, cause: Phrase) -> ScenarioError {
        ScenarioError { field: field.to_owned(), cause }
    }

    pub(super) fn phrase(&self) -> Phrase {
        let ScenarioError { field, cause } = self;
        if field.is_empty() {
            phrase!(read_scenario_error, cause)
        } else {
            phrase!(read_scenario_error_in_field, field, cause)
        }
    }
}

impl fmt::Display for ScenarioError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.phrase().fmt(f)
    }
}

impl std::error::Error for ScenarioError {}
