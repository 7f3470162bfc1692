//! A scenario for the simulator.

mod check;

use std::str::FromStr;

use serde_json::Value;

use super::json::has_key;
use super::{Lookahead, ReadError};
use crate::model::scenario::{Scenario, VERSION};
use crate::model::{Format, Source};
use crate::support::limits;
use crate::support::text::{excerpt, printable};

pub(super) fn recognise(head: &[u8]) -> bool {
    let has = |key| has_key(head, key);
    head.trim_ascii_start().starts_with(b"{")
        && (has("\"runlens_scenario\"") || (has("\"servers\"") && (has("\"work\"") || has("\"settings\""))))
}

pub(super) fn read(name: &str, input: &mut Lookahead) -> Result<Source, ReadError> {
    let text = input.peek();
    if text.len() > limits::RECORD_BYTES {
        return Err(ReadError::RecordTooLong(1));
    }
    let scenario = String::from_utf8_lossy(text).parse::<Scenario>();
    let mut source = Source::new(name, Format::Scenario);
    source.lists.scenario =
        Some(scenario.map_err(|fault| ReadError::Unusable(format!("a scenario that cannot be run. {fault}")))?);
    source.info.records = 1;
    Ok(source)
}

/// Why a scenario cannot be run.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[error("{}{}.", if .field.is_empty() { String::new() } else { format!("{}: ", printable(.field)) }, printable(.cause))]
pub struct ScenarioError {
    /// As in `servers[2].cores`, counted from 0.
    pub field: String,
    pub cause: String,
}

impl Scenario {
    pub fn from_json(json: Value) -> Result<Scenario, ScenarioError> {
        let version = json.get("runlens_scenario").and_then(Value::as_u64);
        if version != Some(VERSION.into()) {
            let cause = match version {
                Some(newer @ 2..) => {
                    format!("version {newer} is for a newer Runlens, and this one reads version {VERSION}")
                }
                _ => format!("must be {VERSION}, the version of the format"),
            };
            return Err(ScenarioError { field: "runlens_scenario".to_owned(), cause });
        }
        let scenario: Scenario = serde_path_to_error::deserialize(json).map_err(|error| ScenarioError {
            field: error.path().to_string().trim_matches('.').to_owned(),
            cause: excerpt(error.inner().to_string().as_bytes(), 300),
        })?;
        scenario.check().map(|()| scenario)
    }
}

impl FromStr for Scenario {
    type Err = ScenarioError;

    fn from_str(text: &str) -> Result<Scenario, ScenarioError> {
        let json = serde_json::from_str(text);
        Scenario::from_json(
            json.map_err(|error| ScenarioError {
                field: String::new(),
                cause: format!("Its JSON is broken: {error}"),
            })?,
        )
    }
}
