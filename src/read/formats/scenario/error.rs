//! Why a scenario cannot be run.

use std::fmt;

use crate::words::text;

/// Why a scenario cannot be run. It displays as a sentence for the user.
#[derive(Clone, Debug, PartialEq)]
pub struct ScenarioError {
    /// The path to the field, such as `servers[2].cores`, where lists are counted from 0. It is empty for broken JSON.
    pub field: String,
    pub cause: String,
}

impl ScenarioError {
    pub(super) fn new(field: &str, cause: impl Into<String>) -> ScenarioError {
        ScenarioError { field: field.to_owned(), cause: cause.into() }
    }
}

impl fmt::Display for ScenarioError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let ScenarioError { field, cause } = self;
        if field.is_empty() {
            f.write_str(&text!(read_scenario_error, cause))
        } else {
            f.write_str(&text!(read_scenario_error_in_field, field, cause))
        }
    }
}

impl std::error::Error for ScenarioError {}
