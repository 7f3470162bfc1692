//! `sacct --json`, whose fields change their form from version to version.

use serde_json::Value;

use super::job::Job;
use crate::model::{Origin, ProblemKind, Source, Span, Time};
use crate::read::description::{Description, RecordKind, Times};
use crate::read::error::{Flaw, ReadError, RecordError};
use crate::read::intake::Intake;
use crate::read::json::has_key;
use crate::read::json::split::{self, RecordReader};
use crate::read::lookahead::Lookahead;
use crate::read::options::ReadOptions;
use crate::read::reader::{Reader, TextReader};
use crate::read::values::repeated_hour::{Instants, Milestones};
use crate::support::text::excerpt;
use crate::words::text;

pub const FORMAT: Description = Description {
    name: || text!(format_sacct_json),
    record: RecordKind::Job,
    times: Times::Local,
    row_origin: Some(Origin::BatchJobs),
    export_command: None,
    readers: &[Reader::Text(TextReader { recognise, read, pieces: None })],
};

/// The most characters that are quoted of an error that sacct reports.
const QUOTED_ERROR_CHARS: usize = 120;

fn recognise(head: &[u8], _: &ReadOptions) -> bool {
    let has = |key| has_key(head, key);
    (has("\"job_id\"") && has("\"state\"") && has("\"time\"")) || (has("\"jobs\"") && has("\"meta\""))
}

fn read(intake: Intake, input: &mut Lookahead) -> Result<Source, ReadError> {
    let mut jobs = JsonJobs { intake };
    split::read_all(input, &mut jobs)?;
    jobs.intake.finish()
}

struct JsonJobs<'a> {
    intake: Intake<'a>,
}

impl<'a> RecordReader<'a> for JsonJobs<'a> {
    const LIST_KEY: &'static [u8] = b"\"jobs\"";

    fn intake(&mut self) -> &mut Intake<'a> {
        &mut self.intake
    }

    fn read_record(&mut self, job: &Value, text: &[u8]) -> Result<(), ReadError> {
        let result = add_job(job, &mut self.intake);
        self.intake.end_record(result, || text)
    }

    fn read_envelope(&mut self, reply: &Value) {
        let Some(error) = reply["errors"].get(0) else { return };
        match error["description"].as_str().or(error["error"].as_str()) {
            Some(cause) => {
                self.intake
                    .warn(text!(read_warning_sacct_error, cause = excerpt(cause.as_bytes(), QUOTED_ERROR_CHARS)));
            }
            None => self.intake.warn(text!(read_warning_sacct_error_without_cause)),
        }
    }
}

fn add_job(job: &Value, intake: &mut Intake) -> Result<(), RecordError> {
    let times = Milestones { submit: time(job, "submission")?, start: time(job, "start")?, end: time(job, "end")? };
    // Newer versions give a list, with the state first and then its flags.
    let state = &job["state"]["current"];
    let job = Job {
        id: &job_id(job).ok_or_else(|| Flaw::missing("job_id"))?,
        name: string(&job["name"]),
        user: string(&job["user"]),
        cluster: string(&job["cluster"]),
        state: string(state.get(0).unwrap_or(state)),
        nodes: string(&job["nodes"]),
        times,
        elapsed: number(&job["time"]["elapsed"]).map(Span::seconds),
        cores: cores(job).unwrap_or(0),
    };
    job.add_to(intake)
}

/// Reads a bare number, or one in the form `{"set": true, "number": 7}`.
fn number(value: &Value) -> Option<i64> {
    value.as_i64().or_else(|| value["number"].as_i64().filter(|_| value["set"] != false))
}

fn string(value: &Value) -> &str {
    value.as_str().unwrap_or("")
}

/// A time is in seconds from 1970, and is 0 if it has not come.
fn time(job: &Value, field: &str) -> Result<Option<Instants>, Flaw> {
    let Some(seconds) = number(&job["time"][field]).filter(|&seconds| seconds != 0) else { return Ok(None) };
    let Span(nanos) = Span::seconds(seconds);
    let time =
        Time::from_nanos(nanos).ok_or_else(|| Flaw::showing_value(ProblemKind::BadTime, field, seconds.to_string()))?;
    Ok(Some(Instants::exactly(time)))
}

/// The cores that it was given, or else those that it asked for.
fn cores(job: &Value) -> Option<u32> {
    let allocated = job["tres"]["allocated"].as_array().and_then(|all| all.iter().find(|tres| tres["type"] == "cpu"));
    number(allocated.map_or(&job["required"]["CPUs"], |cpus| &cpus["count"]))?.try_into().ok()
}

/// The id as sacct's text has it, so that a job that is in both counts once.
fn job_id(job: &Value) -> Option<String> {
    let parent_id = |part: &Value| number(&part["job_id"]).filter(|&id| id > 0);
    let array = &job["array"];
    if let Some(array_id) = parent_id(array) {
        if let Some(element) = number(&array["task_id"]) {
            return Some(format!("{array_id}_{element}"));
        }
        // Some versions give the pending elements as a mask of bits, which is not read.
        let pending = string(&array["task"]);
        if !pending.is_empty() && !pending.starts_with("0x") {
            return Some(format!("{array_id}_[{pending}]"));
        }
    }
    let heterogeneous = &job["het"];
    match parent_id(heterogeneous).zip(number(&heterogeneous["job_offset"])) {
        Some((leader, offset)) => Some(format!("{leader}+{offset}")),
        None => Some(number(&job["job_id"])?.to_string()),
    }
}
