//! What the words in a table's column of statuses mean.

use super::vocabulary::Vocabulary;
use crate::model::Outcome;
use crate::read::grid::header::column_key;

pub enum Status {
    Is(Outcome),
    /// The task never ran, so the row is no attempt.
    NeverRan,
    /// The task was skipped, which it may have decided itself as it ran.
    Skipped,
    Unrecognised,
}

/// `column` is the key of the status column, which says what a number in it means.
pub fn parse_status(text: &str, column: &str, vocabulary: &Vocabulary) -> Status {
    let is_exit_code = column.contains("exit") || column.contains("code") || column == "rc";
    if is_exit_code && let Ok(code) = text.parse::<f64>() {
        return Status::Is(if code == 0.0 { Outcome::Complete } else { Outcome::Failed });
    }
    // In "CANCELLED by 123", only the first word is the status.
    // A data frame writes the status 1 as 1.0.
    let word = column_key(text.split(" by ").next().unwrap_or(text).trim_end_matches(".0"));
    if let Some(&(_, outcome)) = vocabulary.statuses.iter().find(|(own, _)| *own == word) {
        return Status::Is(outcome);
    }
    let says_whether_it_succeeded = column.starts_with("succe");
    Status::Is(match word.as_str() {
        "1" | "true" | "yes" if says_whether_it_succeeded => Outcome::Complete,
        "0" | "false" | "no" if says_whether_it_succeeded => Outcome::Failed,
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
        "skipped" => return Status::Skipped,
        "upstreamfailed" | "removed" | "rejected" => return Status::NeverRan,
        _ => return Status::Unrecognised,
    })
}
