//! `sacct --json`, whose fields change their form from version to version.

use serde_json::Value;

use super::array::list_of_mask;
use super::job::Job;
use super::json_facts::{self, StepUsage};
use super::json_values::{instant, number, string, time};
use super::state::shown_state;
use crate::model::{Origin, Source, Span};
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
use crate::words::phrase;

pub const FORMAT: Description = Description {
    name: || phrase!(format_sacct_json),
    record: RecordKind::Job,
    times: Times::Local,
    row_origin: Some(Origin::BatchJobs),
    export_command: Some("sacct --allusers --duplicates --starttime now-30days --json"),
    readers: &[Reader::Text(TextReader { recognise, read, pieces: None })],
};

/// The most characters that are quoted of an error that sacct reports.
const QUOTED_ERROR_CHARS: usize = 120;

fn recognise(head: &[u8], _: &ReadOptions) -> bool {
    let has = |key| has_key(head, key);
    (has("\"job_id\"") && has("\"state\"") && (has("\"time\"") || has("\"steps\"")))
        || (has("\"jobs\"") && has("\"meta\""))
}

fn read(intake: Intake, input: &mut Lookahead) -> Result<Source, ReadError> {
    let mut jobs = JsonJobs { intake, steps_of_long_job: None };
    split::read_all(input, &mut jobs)?;
    jobs.intake.finish()
}

struct JsonJobs<'a> {
    intake: Intake<'a>,
    /// Set while a job is read that is too long to be parsed with all of its steps.
    steps_of_long_job: Option<StepUsage>,
}

impl<'a> RecordReader<'a> for JsonJobs<'a> {
    const LIST_KEY: &'static [u8] = b"\"jobs\"";
    const PARTS_KEY: Option<&'static [u8]> = Some(b"\"steps\"");

    fn intake(&mut self) -> &mut Intake<'a> {
        &mut self.intake
    }

    fn read_record(&mut self, job: &Value, text: &[u8]) -> Result<(), ReadError> {
        let own_steps = || job["steps"].as_array().into_iter().flatten().fold(StepUsage::default(), StepUsage::with);
        let result = add_job(job, self.steps_of_long_job.unwrap_or_else(own_steps), &mut self.intake);
        self.intake.end_record(result, || text)
    }

    fn read_part(&mut self, step: &Value) {
        self.steps_of_long_job = Some(self.steps_of_long_job.unwrap_or_default().with(step));
    }

    fn forget_parts(&mut self) {
        self.steps_of_long_job = None;
    }

    fn read_envelope(&mut self, reply: &Value) {
        let Some(error) = reply["errors"].get(0) else { return };
        match error["description"].as_str().or(error["error"].as_str()) {
            Some(cause) => {
                self.intake
                    .warn(phrase!(read_warning_sacct_error, cause = excerpt(cause.as_bytes(), QUOTED_ERROR_CHARS)));
            }
            None => self.intake.warn(phrase!(read_warning_sacct_error_without_cause)),
        }
    }
}

fn add_job(job: &Value, steps: StepUsage, intake: &mut Intake) -> Result<(), RecordError> {
    let times = Milestones { submit: time(job, "submission")?, start: start(job)?, end: time(job, "end")? };
    let state = state(&job["state"]["current"]);
    let exit = json_facts::exit_code(job, state);
    let job = Job {
        id: &job_id(job).ok_or_else(|| Flaw::missing("job_id"))?,
        name: string(&job["name"]),
        user: string(&job["user"]),
        group: "",
        cluster: string(&job["cluster"]),
        state,
        nodes: string(&job["nodes"]),
        times,
        elapsed: number(&job["time"]["elapsed"]).map(Span::seconds),
        cores: cores(job).unwrap_or(0),
        facts: json_facts::facts(job, &exit, steps),
    };
    job.add_to(intake)
}

/// From 23.11 on, the state is a list of a base state and its flags.
fn state(current: &Value) -> &str {
    match current.as_array() {
        Some(list) => shown_state(&Vec::from_iter(list.iter().map(string))),
        None => string(current),
    }
}

/// Up to 22.05.7, `start` holds the time at which the job became eligible. Where the two are equal, the start is
/// therefore worked out from other fields, which for a job that did start at once gives the same time.
fn start(job: &Value) -> Result<Option<Instants>, Flaw> {
    let seconds = |field: &str| number(&job["time"][field]);
    let stated = seconds("start").filter(|&start| start > 0);
    let from_end =
        || seconds("end").filter(|&end| end > 0)?.checked_sub(seconds("elapsed")?)?.checked_sub(seconds("suspended")?);
    let batch_step = Some(&job["steps"][0]).filter(|first| first["step"]["name"] == "batch");
    let from_batch_step = || number(&batch_step?["time"]["start"]);
    if stated.is_some() && stated == seconds("eligible") {
        instant("start", stated.max(from_end().or_else(from_batch_step)))
    } else {
        instant("start", stated)
    }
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
        // The pending elements are a list or, mostly, a mask of bits.
        let pending = string(&array["task"]);
        let list = pending.strip_prefix("0x").map_or(Some(pending.to_owned()), list_of_mask);
        if let Some(list) = list.filter(|list| !list.is_empty()) {
            return Some(format!("{array_id}_[{list}]"));
        }
    }
    let heterogeneous = &job["het"];
    match parent_id(heterogeneous).zip(number(&heterogeneous["job_offset"])) {
        Some((leader, offset)) => Some(format!("{leader}+{offset}")),
        None => Some(number(&job["job_id"])?.to_string()),
    }
}
