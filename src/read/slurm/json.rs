//! `sacct --json`, whose fields change their form from version to version.

use serde_json::Value;

use super::job::Job;
use crate::model::{Format, ProblemKind, Source, Span, Time};
use crate::read::{Intake, Lookahead, ReadError, ReadOptions, RecordError, json};
use crate::support::text::excerpt;

pub fn recognise(head: &[u8]) -> bool {
    let has = |key| json::has_key(head, key);
    (has("\"job_id\"") && has("\"state\"") && has("\"time\"")) || (has("\"jobs\"") && has("\"meta\""))
}

pub fn read(name: &str, input: &mut Lookahead, options: &ReadOptions) -> Result<Source, ReadError> {
    let mut jobs = Jobs(Intake::new(name, Format::SacctJson, options));
    json::split(input, &mut jobs)?;
    jobs.0.finish()
}

struct Jobs<'a>(Intake<'a>);

impl<'a> json::Sink<'a> for Jobs<'a> {
    const LIST: &'static [u8] = b"\"jobs\"";

    fn take(&mut self, job: &Value, text: &[u8]) -> Result<(), ReadError> {
        let result = add(job, &mut self.0);
        self.0.settle(result, || text)
    }

    fn take_envelope(&mut self, reply: &Value) {
        if let Some(error) = reply["errors"].get(0) {
            let said = error["description"].as_str().or(error["error"].as_str()).unwrap_or("no cause given");
            self.0.warn(format!("sacct reported an error, so jobs may be missing: {}.", excerpt(said.as_bytes(), 120)));
        }
    }

    fn intake(&mut self) -> &mut Intake<'a> {
        &mut self.0
    }
}

/// A number, or `{"set": true, "number": 7}`.
fn number(value: &Value) -> Option<i64> {
    value.as_i64().or_else(|| value["number"].as_i64().filter(|_| value["set"] != false))
}

fn text(value: &Value) -> &str {
    value.as_str().unwrap_or("")
}

/// As the text shapes write it, so that the same job counts once across them.
fn id(job: &Value) -> Option<String> {
    let (array, parts) = (&job["array"], &job["het"]);
    let parent = |of: &Value| number(&of["job_id"]).filter(|&id| id > 0);
    Some(
        match (
            parent(array),
            number(&array["task_id"]),
            text(&array["task"]),
            parent(parts).zip(number(&parts["job_offset"])),
        ) {
            (Some(array), Some(element), ..) => format!("{array}_{element}"),
            (Some(array), None, pending, _) if !pending.is_empty() && !pending.starts_with("0x") => {
                format!("{array}_[{pending}]")
            }
            (.., Some((whole, part))) => format!("{whole}+{part}"),
            _ => number(&job["job_id"])?.to_string(),
        },
    )
}

fn add(job: &Value, intake: &mut Intake) -> Result<(), RecordError> {
    let mut times = [None; 3];
    for (time, field) in times.iter_mut().zip(["submission", "start", "end"]) {
        if let Some(seconds) = number(&job["time"][field]).filter(|&seconds| seconds != 0) {
            let read = Time::from_nanos(Span::seconds(seconds).0);
            *time = Some(
                [read.ok_or_else(|| RecordError::found(ProblemKind::BadTime, field, seconds.to_string(), ""))?; 2],
            );
        }
    }
    let state = &job["state"]["current"];
    let cpus =
        job["tres"]["allocated"].as_array().and_then(|all| all.iter().find(|resource| resource["type"] == "cpu"));
    Job {
        id: &id(job).ok_or_else(|| RecordError::missing("job_id"))?,
        name: text(&job["name"]),
        user: text(&job["user"]),
        cluster: text(&job["cluster"]),
        state: text(state.get(0).unwrap_or(state)),
        nodes: text(&job["nodes"]),
        times,
        elapsed: number(&job["time"]["elapsed"]).map(Span::seconds),
        cores: number(cpus.map_or(&job["required"]["CPUs"], |cpus| &cpus["count"]))
            .and_then(|count| count.try_into().ok())
            .unwrap_or(0),
    }
    .add_to(intake)
}
