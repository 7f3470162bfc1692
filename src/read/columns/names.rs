//! The usual names of a table's columns.

use crate::model::Role;
use crate::read::grid::header::column_key;
use crate::read::values::byte_sizes::bytes_in_unit;
use crate::read::values::lengths::seconds_in_unit;

/// The keys of the columns that usually have this role, the likeliest first.
pub fn usual_keys(role: Role) -> &'static [&'static str] {
    match role {
        Role::Task => &[
            "task",
            "taskname",
            "name",
            "jobname",
            "taskid",
            "job",
            "jobid",
            "step",
            "activity",
            "process",
            "program",
            "order",
            "workorder",
            "id",
        ],
        Role::Start => &[
            "start",
            "started",
            "starttime",
            "startdate",
            "startedat",
            "startingtime",
            "startat",
            "begin",
            "began",
            "begintime",
            "starts",
            "startdatetime",
        ],
        Role::End => &[
            "end",
            "ended",
            "endtime",
            "enddate",
            "endedat",
            "endat",
            "finish",
            "finished",
            "finishtime",
            "finishedat",
            "finishdate",
            "complete",
            "completed",
            "completedat",
            "completiontime",
            "stop",
            "stopped",
            "stoptime",
            "ends",
            "enddatetime",
        ],
        Role::Duration => &[
            "run",
            "realtime",
            "duration",
            "runtime",
            "elapsed",
            "elapsedtime",
            "executiontime",
            "walltime",
            "seconds",
            "minutes",
            "hours",
        ],
        Role::Submit => &[
            "submit",
            "submitted",
            "submittime",
            "submittedat",
            "submissiontime",
            "queued",
            "queuedat",
            "queueddttm",
            "queuedwhen",
            "queuetime",
        ],
        Role::Status => &[
            "outcome",
            "status",
            "state",
            "finalstate",
            "result",
            "success",
            "exitcode",
            "exit",
            "exitstatus",
            "returncode",
            "resultcode",
            "rc",
        ],
        Role::Resource => &[
            "resources",
            "resource",
            "allocatedresources",
            "nodelist",
            "node",
            "nodes",
            "hostname",
            "host",
            "worker",
            "machine",
            "instance",
            "server",
            "vm",
        ],
        Role::Group => &["group", "dagid", "process", "user", "owner", "workloadname", "workflow", "pipeline"],
        Role::Cycle => &["cycle", "logicaldate", "executiondate", "businessdate", "rundate", "date", "day"],
        Role::Attempt => &["attempt", "try", "trynumber", "tryno", "attemptnumber"],
        Role::Job => &["job", "jobid", "nativeid", "runid"],
        Role::Cores => &["cores", "cpus", "ncpus"],
        Role::Server => &[],
        Role::Reason => &["reason", "error", "errormessage"],
    }
}

pub fn is_usual_column(key: &str) -> bool {
    Role::ALL.iter().any(|&(role, _)| usual_keys(role).contains(&without_zone(key)))
}

/// `start_utc` is a name for the start.
pub fn without_zone(key: &str) -> &str {
    key.strip_suffix("utc").unwrap_or(key)
}

/// The unit of time that a column's name ends in.
pub struct NamedUnit {
    pub seconds: f64,
    pub key_without_unit: String,
}

/// Finds the unit in a name such as `duration_ms`, `durationMs`, `Duration (min)` or just `seconds`.
pub fn unit_in_name(name: &str) -> Option<NamedUnit> {
    let (stem, unit) = split_last_word(name);
    Some(NamedUnit { seconds: seconds_in_unit(unit)?, key_without_unit: column_key(stem) })
}

/// Finds the bytes of the unit in a name such as `mem_mb`, `memoryGB` or `Memory (GiB)`, and the key without it.
pub fn size_unit_in_name(name: &str) -> Option<(f64, String)> {
    let (stem, unit) = split_last_word(name);
    Some((bytes_in_unit(unit)?, column_key(stem)))
}

fn split_last_word(name: &str) -> (&str, &str) {
    let name = name.trim_end_matches([')', ']', '）', '.']);
    let split_camel_case = || {
        let starts = name.rmatch_indices(|c: char| c.is_ascii_uppercase()).map(|(at, _)| name.split_at(at));
        starts.take(2).find(|(stem, _)| stem.ends_with(char::is_lowercase))
    };
    name.rsplit_once(['_', ' ', '(', '[', '（', '-', '/']).or_else(split_camel_case).unwrap_or(("", name))
}
