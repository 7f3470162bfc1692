//! One line of the file, with colons between its fields or, from version 9 on, as JSON.

use std::borrow::Cow;

use serde::Deserialize;

use crate::model::{Phrase, ProblemKind};
use crate::read::error::{Flaw, quoted};
use crate::read::formats::batch::lines::{Line, stops_short};
use crate::read::formats::batch::values::{integer, not_a_job_id, not_a_number, number, time_count};
use crate::words::phrase;

/// The index of `category`, which is the only field that can hold colons.
const CATEGORY: usize = 39;
/// So many fields follow it in every version: `iow`, `pe_taskid` and `maxvmem`.
const AFTER_CATEGORY: usize = 3;
/// The indexes of Univa's `qdel_info` and `maxrss`, among the fields that follow it.
const DELETED_BY: usize = 6;
const MAXRSS: usize = 7;
/// A line with fewer fields is taken for other text, and not for a record that was cut off.
const LEAST_FIELDS: usize = 6;

/// The fields have the names that the JSON gives them.
#[derive(Default, Deserialize)]
pub struct Row<'a> {
    #[serde(borrow)]
    pub qname: Cow<'a, str>,
    #[serde(borrow, default)]
    pub hostname: Cow<'a, str>,
    #[serde(borrow, default)]
    pub group: Cow<'a, str>,
    #[serde(borrow, default)]
    pub owner: Cow<'a, str>,
    #[serde(borrow, default)]
    pub job_name: Cow<'a, str>,
    pub job_number: u64,
    #[serde(borrow, default)]
    pub account: Cow<'a, str>,
    pub submission_time: u64,
    pub start_time: u64,
    pub end_time: u64,
    pub failed: i64,
    pub exit_status: i64,
    #[serde(borrow, default)]
    pub project: Cow<'a, str>,
    #[serde(default)]
    pub slots: f64,
    #[serde(default)]
    pub task_number: u64,
    #[serde(borrow, default)]
    pub category: Cow<'a, str>,
    #[serde(borrow, default)]
    pub pe_taskid: Cow<'a, str>,
    #[serde(borrow, default)]
    pub deleted_by: Cow<'a, str>,
    #[serde(default)]
    usage: UsageGroups,
}

#[derive(Default, Deserialize)]
struct UsageGroups {
    /// It is called `usage` up to version 9.0.5.
    #[serde(alias = "usage", default)]
    eusage: Usage,
}

/// They are in seconds and bytes.
#[derive(Clone, Copy, Default, Deserialize)]
pub struct Usage {
    pub cpu: Option<f64>,
    pub maxvmem: Option<f64>,
    pub maxrss: Option<f64>,
}

/// Grid Engine writes a word where it has no name.
pub fn named(text: &str) -> &str {
    if matches!(text, "NONE" | "UNKNOWN") { "" } else { text }
}

impl<'a> Row<'a> {
    pub fn parse(line: Line<'a>) -> Result<Row<'a>, Flaw> {
        if !line.text.starts_with('{') {
            return Row::with_colons(line);
        }
        serde_json::from_str(line.text)
            .map_err(|error| Flaw::new(ProblemKind::BrokenJson, move || Phrase::Text(json_cause(&error))))
    }

    pub fn usage(&self) -> Usage {
        self.usage.eusage
    }

    fn with_colons(line: Line<'a>) -> Result<Row<'a>, Flaw> {
        let mut fields = Vec::with_capacity(2 * CATEGORY);
        fields.extend(line.text.split(':'));
        if fields.len() < LEAST_FIELDS {
            return Err(Flaw::new(ProblemKind::NotARecord, || phrase!(read_cause_expected_grid_engine_line)));
        }
        fields.truncate(fields.len() - usize::from(line.may_be_cut));
        let from_category =
            fields.get(CATEGORY..).filter(|rest| rest.len() > AFTER_CATEGORY).ok_or_else(stops_short)?;
        let (category, later) = from_category.split_at(fields_in_category(from_category));
        let amount = |name, text| number(text).ok_or_else(|| not_a_number(name, text));
        let eusage = Usage {
            cpu: Some(amount("cpu", fields[36])?),
            maxvmem: Some(amount("maxvmem", later[2])?),
            maxrss: later.get(MAXRSS).and_then(|text| number(text)),
        };
        Ok(Row {
            qname: fields[0].into(),
            hostname: fields[1].into(),
            group: fields[2].into(),
            owner: fields[3].into(),
            job_name: fields[4].into(),
            job_number: fields[5].parse().map_err(|_| not_a_job_id("job_number", fields[5]))?,
            account: fields[6].into(),
            submission_time: time_count("submission_time", fields[8])?,
            start_time: time_count("start_time", fields[9])?,
            end_time: time_count("end_time", fields[10])?,
            failed: integer("failed", fields[11])?,
            exit_status: integer("exit_status", fields[12])?,
            project: fields[31].into(),
            slots: amount("slots", fields[34])?,
            task_number: integer("task_number", fields[35])?.try_into().unwrap_or(0),
            category: if let [whole] = category { Cow::Borrowed(*whole) } else { category.join(":").into() },
            pe_taskid: later[1].into(),
            deleted_by: later.get(DELETED_BY).copied().unwrap_or_default().into(),
            usage: UsageGroups { eusage },
        })
    }
}

/// The category ends before a number with decimals, a name and a number.
fn fields_in_category(from_category: &[&str]) -> usize {
    let follows_category = |next: &[&str]| {
        next[0].contains('.') && number(next[0]).is_some() && number(next[1]).is_none() && number(next[2]).is_some()
    };
    1 + from_category[1..].windows(AFTER_CATEGORY).position(follows_category).unwrap_or(0)
}

/// serde_json counts lines within the record, which would contradict the file's own line.
fn json_cause(error: &serde_json::Error) -> String {
    let message = error.to_string();
    quoted(message.rsplit_once(" at line ").map_or(&*message, |(cause, _)| cause))
}
