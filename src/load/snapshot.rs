//! A snapshot's runs, taken apart again so that other files can join them.

use super::TaskId;
use super::draft::Draft;
use crate::model::{Mark, Name, Record, Runs};

/// Adds the runs of workflow tasks to `drafted`, and all others to `records`, as their readers once gave them.
///
/// `rename` and `rows_before` are as for [`Attempt::moved`](crate::model::Attempt::moved).
pub fn take_apart(
    runs: &Runs,
    rename: &impl Fn(Name) -> Name,
    rows_before: u32,
    drafted: &mut Vec<(TaskId, Vec<Draft>)>,
    records: &mut Vec<Record>,
) {
    for task in runs.tasks() {
        let [path, server] = [task.path, task.server].map(rename);
        // Slots that were inferred are inferred again, from all that is loaded now.
        let is_inferred = task.rhythm.is_some_and(|rhythm| rhythm.is_inferred);
        let drafts = runs.runs_of(task).iter().map(|run| Draft {
            cycle: if is_inferred { run.cycle.day().into() } else { run.cycle },
            group: rename(run.group),
            situation: runs.situation(run),
            attempts: runs.attempts(run).iter().map(|attempt| attempt.moved(rename, rows_before)).collect(),
            marks: runs.marks(run).iter().map(|&mark| Mark { text: rename(mark.text), ..mark }).collect(),
        });
        if runs.origin(task).is_event_log() {
            drafted.push(((path, server), drafts.collect()));
            continue;
        }
        for Draft { cycle, group, attempts, .. } in drafts {
            records.extend(attempts.into_iter().map(|attempt| Record { task: path, server, group, cycle, attempt }));
        }
    }
}
