//! A scenario for the simulator, in JSON.

mod check;
mod error;

use std::str::FromStr;

use serde_json::Value;

pub use self::error::ScenarioError;
use crate::model::scenario::{Scenario, VERSION};
use crate::model::{Phrase, Source};
use crate::read::description::{Description, RecordKind, Times};
use crate::read::error::ReadError;
use crate::read::intake::Intake;
use crate::read::json::has_key;
use crate::read::lookahead::Lookahead;
use crate::read::options::ReadOptions;
use crate::read::reader::{Reader, TextReader};
use crate::support::limits;
use crate::support::text::excerpt;
use crate::words::{self, phrase};

pub(super) const FORMAT: Description = Description {
    name: || phrase!(format_scenario),
    record: RecordKind::Scenario,
    times: Times::None,
    row_origin: None,
    export_command: None,
    readers: &[Reader::Text(TextReader { recognise, read, pieces: None })],
};

const VERSION_FIELD: &str = "runlens_scenario";
/// The most characters that are quoted of serde's error, which lists every field that it expected.
const QUOTED_ERROR_CHARS: usize = 300;
const QUOTED_VALUE_CHARS: usize = 40;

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
        ReadError::Unusable(Phrase::paragraph([phrase!(read_found_bad_scenario), error.phrase()]))
    })?;
    let mut source = intake.source;
    source.lists.scenario = Some(scenario);
    source.info.records = 1;
    Ok(source)
}

impl Scenario {
    pub fn from_json(json: Value) -> Result<Scenario, ScenarioError> {
        check_version(&json)?;
        let scenario: Scenario = serde_path_to_error::deserialize(&json).map_err(|error| {
            let path = error.path().to_string();
            describe_malformed(&json, path.trim_matches('.'), &error.inner().to_string())
        })?;
        scenario.check()?;
        Ok(scenario)
    }
}

/// Turns a field's path, such as `servers[2].cores`, into the JSON pointer `/servers/2/cores`.
pub fn json_pointer(path: &str) -> String {
    format!("/{}", path.replace(['.', '['], "/").replace(']', ""))
}

/// Words the usual slips for people. serde gives only a message, which names Rust's types.
fn describe_malformed(json: &Value, path: &str, message: &str) -> ScenarioError {
    if let Some(field) = message.strip_prefix("missing field ") {
        let path = format!("{path}.{}", field.trim_matches('`'));
        return ScenarioError::new(path.trim_start_matches('.'), phrase!(read_scenario_missing));
    }
    let value = json.pointer(&json_pointer(path)).unwrap_or(&Value::Null);
    let value = value.as_str().map_or_else(|| value.to_string(), str::to_owned);
    let value = excerpt(value.as_bytes(), QUOTED_VALUE_CHARS);
    let whole_number = |most: u32| phrase!(read_scenario_no_whole_number, value, most = words::count(most));
    let cause = match message.rsplit(", expected ").next() {
        Some("f64") => phrase!(read_scenario_no_number, value),
        Some("u8") => whole_number(u8::MAX.into()),
        Some("u16") => whole_number(u16::MAX.into()),
        Some("u32") => whole_number(u32::MAX),
        _ => Phrase::Text(excerpt(message.as_bytes(), QUOTED_ERROR_CHARS)),
    };
    ScenarioError::new(path, cause)
}

fn check_version(json: &Value) -> Result<(), ScenarioError> {
    let own = u64::from(VERSION);
    let cause = match json.get(VERSION_FIELD).and_then(Value::as_u64) {
        Some(version) if version == own => return Ok(()),
        Some(version) if version > own => {
            phrase!(read_scenario_newer_version, version = version.to_string(), own = own.to_string())
        }
        _ => phrase!(read_scenario_wrong_version, own = own.to_string()),
    };
    Err(ScenarioError::new(VERSION_FIELD, cause))
}

impl FromStr for Scenario {
    type Err = ScenarioError;

    fn from_str(json: &str) -> Result<Scenario, ScenarioError> {
        match serde_json::from_str(json) {
            Ok(json) => Scenario::from_json(json),
            Err(error) => Err(ScenarioError::new("", phrase!(read_scenario_broken_json, cause = error.to_string()))),
        }
    }
}
