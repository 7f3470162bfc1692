//! A snapshot's runs, taken apart again so that other files can join them.

use foldhash::HashMap;

use super::draft::Draft;
use super::{TaskId, merge};
use crate::model::{Mark, Name, Record, Runs};

pub fn take_apart(
    kept: &Runs,
    rename: &impl Fn(Name) -> Name,
    drafted: &mut HashMap<TaskId, Vec<Draft>>,
    records: &mut Vec<Record>,
) {
    for task in kept.tasks() {
        let (path, server) = (rename(task.path), rename(task.server));
        let drafts = kept.runs_of(task).iter().map(|run| Draft {
            cycle: run.cycle,
            group: rename(run.group),
            situation: kept.situation(run),
            attempts: kept.attempts(run).iter().map(|attempt| attempt.renamed(rename)).collect(),
            marks: kept.marks(run).iter().map(|&mark| Mark { text: rename(mark.text), ..mark }).collect(),
        });
        if kept.is_from_ecflow(task) {
            merge::into(drafted.entry((path, server)).or_default(), drafts.collect());
        } else {
            for Draft { cycle, group, attempts, .. } in drafts {
                records.extend(attempts.into_iter().map(|attempt| Record {
                    task: path,
                    server,
                    group,
                    cycle,
                    attempt,
                }));
            }
        }
    }
}
