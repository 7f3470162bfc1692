//! The usual names of a table's columns, and of its statuses.

use std::collections::BTreeMap;

use crate::model::{Format, Outcome, Role};
use crate::read::grid::{Header, key};
use crate::read::lists::WorkColumns;
use crate::read::spelling::ValueParser;

/// As keys, the likeliest first.
fn names_of(role: Role) -> &'static [&'static str] {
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

pub fn knows(key: &str) -> bool {
    Role::ALL.iter().any(|&(role, _)| names_of(role).contains(&key))
}

/// The unit that a name such as `duration_ms`, `durationMs` or `Duration (min)` ends in, in seconds, and the key without it.
pub fn unit(name: &str) -> Option<(f64, String)> {
    let name = name.trim_end_matches([')', ']']);
    let in_camel_case = || {
        name.rfind(|c: char| c.is_ascii_uppercase())
            .filter(|&at| name[..at].ends_with(char::is_lowercase))
            .map(|at| name.split_at(at))
    };
    let (stem, unit) = name.rsplit_once(['_', ' ', '(', '[', '-']).or_else(in_camel_case).unwrap_or(("", name));
    Some((ValueParser::unit(unit)?, key(stem)))
}

pub fn format(header: &Header) -> Format {
    match header {
        _ if header.has_all(&["dagid", "taskid"]) => Format::Airflow,
        _ if header.has_all(&["hash", "status"]) || header.has_all(&["nativeid", "realtime"]) => Format::Nextflow,
        _ if header.has_all(&["jobid", "startingtime", "allocatedresources"]) => Format::Batsim,
        _ if header.has_all(&["task", "cycle", "attempt", "outcome", "runs", "resources"]) => Format::Runlens,
        _ if header.keys.starts_with(&["task", "worker", "cost", "start", "end"].map(str::to_owned)) => Format::Plan,
        _ => Format::Table,
    }
}

/// The columns that have usual names. Each serves one role.
pub fn usual_columns(header: &Header, format: Format) -> BTreeMap<Role, usize> {
    let mut columns = BTreeMap::new();
    for (role, _) in Role::ALL {
        let names: &[&str] = match (format, role) {
            (Format::Airflow, Role::Task) => &["taskid"],
            (Format::Airflow, Role::Job) => &["runid", "logicaldate", "executiondate"],
            (Format::Nextflow, Role::Duration) => &["realtime"],
            (Format::Runlens, Role::Server) => &["server"],
            // A work order counts its resources.
            (_, Role::Resource) if WorkColumns::are_counted(header) => &names_of(role)[1..],
            _ => names_of(role),
        };
        let free = |column: &usize| format == Format::Airflow || !columns.values().any(|taken| taken == column);
        let is_named = |column: usize, name: &str| {
            // "Run" is a length only with a unit.
            (header.keys[column] == name && name != "run")
                || unit(&header.names[column]).is_some_and(|(_, key)| key == name)
        };
        let found =
            names.iter().find_map(|name| (0..header.keys.len()).filter(free).find(|&column| is_named(column, name)));
        columns.extend(found.map(|column| (role, column)));
    }
    columns
}

pub enum Status {
    Is(Outcome),
    NeverRan,
    Unrecognised,
}

/// `column` is the key of the status column, which says what a number means.
pub fn status(text: &str, column: &str, format: Format) -> Status {
    let is_exit_code = column.contains("exit") || column.contains("code") || column == "rc";
    Status::Is(match key(text.split(" by ").next().unwrap_or(text)).as_str() {
        _ if is_exit_code && text.parse() == Ok(0.0) => Outcome::Complete,
        _ if is_exit_code && text.parse::<f64>().is_ok() => Outcome::Failed,
        "1" | "true" | "yes" if column.starts_with("succe") => Outcome::Complete,
        "0" | "false" | "no" if column.starts_with("succe") => Outcome::Failed,
        "aborted" if format == Format::Nextflow => Outcome::Killed,
        "complete"
        | "completed"
        | "success"
        | "succeeded"
        | "successful"
        | "ok"
        | "done"
        | "finished"
        | "passed"
        | "endedok"
        | "erfolgreich"
        | "cached"
        | "completedsuccessfully" => Outcome::Complete,
        "failed"
        | "failure"
        | "fail"
        | "error"
        | "errored"
        | "aborted"
        | "abort"
        | "timeout"
        | "timedout"
        | "upforretry"
        | "crashed"
        | "endednotok"
        | "notok"
        | "abend"
        | "abended"
        | "fehler"
        | "outofmemory"
        | "nodefail"
        | "completedfailed"
        | "completedwalltimereached" => Outcome::Failed,
        "killed" | "cancelled" | "canceled" | "terminated" | "stopped" | "shutdown" | "restarting"
        | "completedkilled" => Outcome::Killed,
        "forcedcomplete" => Outcome::ForcedComplete,
        "running" | "active" | "started" | "inprogress" | "executing" | "deferred" | "upforreschedule" => {
            Outcome::Running
        }
        "submitted" | "queued" | "pending" | "waiting" | "scheduled" | "new" => Outcome::Submitted,
        "unknown" => Outcome::Unknown,
        "skipped" | "upstreamfailed" | "removed" | "rejected" => return Status::NeverRan,
        _ => return Status::Unrecognised,
    })
}
