//! A scenario for the simulator, in JSON.

mod check;
mod error;

use std::str::FromStr;

use serde_json::Value;

pub use self::error::ScenarioError;
use crate::model::Source;
use crate::model::scenario::{Scenario, VERSION};
use crate::read::description::{Description, RecordKind, Times};
use crate::read::error::ReadError;
use crate::read::intake::Intake;
use crate::read::json::has_key;
use crate::read::lookahead::Lookahead;
use crate::read::options::ReadOptions;
use crate::read::reader::{Reader, TextReader};
use crate::support::limits;
use crate::support::text::excerpt;
use crate::words::{self, text};

pub(super) const FORMAT: Description = Description {
    name: || text!(format_scenario),
    record: RecordKind::Scenario,
    times: Times::None,
    row_origin: None,
    export_command: None,
    readers: &[Reader::Text(TextReader { recognise, read, pieces: None })],
};

const VERSION_FIELD: &str = "runlens_scenario";
/// The most characters that are quoted of serde's error, which lists every field that it expected.
const QUOTED_ERROR_CHARS: usize = 300;

/// A scenario that lacks its version is recognised too, so that the user is told to add it.
fn recognise(head: &[u8], _: &ReadOptions) -> bool {
    let has = |key| has_key(head, key);
    head.trim_ascii_start().starts_with(b"{")
        && (has("\"runlens_scenario\"") || (has("\"servers\"") && (has("\"work\"") || has("\"settings\""))))
}

fn read(intake: Intake, input: &mut Lookahead) -> Result<Source, ReadError> {
    let json = input.peek();
    if json.len() > limits::RECORD_BYTES {
        return Err(ReadError::RecordTooLong { line: 1 });
    }
    let scenario = String::from_utf8_lossy(json).parse().map_err(|error: ScenarioError| {
        ReadError::Unusable(words::paragraph([text!(read_found_bad_scenario), &error.to_string()]))
    })?;
    let mut source = intake.source;
    source.lists.scenario = Some(scenario);
    source.info.records = 1;
    Ok(source)
}

impl Scenario {
    pub fn from_json(json: Value) -> Result<Scenario, ScenarioError> {
        check_version(&json)?;
        let scenario: Scenario = serde_path_to_error::deserialize(json).map_err(|error| {
            let cause = excerpt(error.inner().to_string().as_bytes(), QUOTED_ERROR_CHARS);
            ScenarioError::new(error.path().to_string().trim_matches('.'), cause)
        })?;
        scenario.check()?;
        Ok(scenario)
    }
}

fn check_version(json: &Value) -> Result<(), ScenarioError> {
    let own = u64::from(VERSION);
    let cause = match json.get(VERSION_FIELD).and_then(Value::as_u64) {
        Some(version) if version == own => return Ok(()),
        Some(version) if version > own => {
            text!(read_scenario_newer_version, version = version.to_string(), own = own.to_string())
        }
        _ => text!(read_scenario_wrong_version, own = own.to_string()),
    };
    Err(ScenarioError::new(VERSION_FIELD, cause))
}

impl FromStr for Scenario {
    type Err = ScenarioError;

    fn from_str(json: &str) -> Result<Scenario, ScenarioError> {
        match serde_json::from_str(json) {
            Ok(json) => Scenario::from_json(json),
            Err(error) => Err(ScenarioError::new("", text!(read_scenario_broken_json, cause = error.to_string()))),
        }
    }
}
