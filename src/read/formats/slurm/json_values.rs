//! Numbers, texts and times in `sacct --json`.

use serde_json::Value;

use crate::model::{ProblemKind, Span, Time};
use crate::read::error::Flaw;
use crate::read::values::repeated_hour::Instants;

/// Slurm writes these for "none" and for "infinite".
const NO_VALUE: [i64; 2] = [0xffff_fffe, 0xffff_ffff];

/// Reads a bare number, or one in the form `{"set": true, "number": 7}`.
pub fn number(value: &Value) -> Option<i64> {
    let number = value.as_i64().or_else(|| value["number"].as_i64().filter(|_| value["set"] != false));
    number.filter(|number| !NO_VALUE.contains(number))
}

pub fn string(value: &Value) -> &str {
    value.as_str().unwrap_or("")
}

pub fn time(job: &Value, field: &str) -> Result<Option<Instants>, Flaw> {
    instant(field, number(&job["time"][field]))
}

/// A time is in seconds from 1970, and is 0 if it has not come.
pub fn instant(field: &str, seconds: Option<i64>) -> Result<Option<Instants>, Flaw> {
    let Some(seconds) = seconds.filter(|&seconds| seconds != 0) else { return Ok(None) };
    let Span(nanos) = Span::seconds(seconds);
    let time =
        Time::from_nanos(nanos).ok_or_else(|| Flaw::showing_value(ProblemKind::BadTime, field, seconds.to_string()))?;
    Ok(Some(Instants::exactly(time)))
}
