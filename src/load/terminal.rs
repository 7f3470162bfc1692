//! Puts a terminal's tables together, and gives its tasks to the other views.

use std::cmp::Reverse;

use foldhash::HashSet;

use crate::model::standard::{Class, DispatchStatus};
use crate::model::{DispatchedTask, Name, Names, ProblemKind, Problems, Record, Terminal, Zone};
use crate::support::sorting::Sorting;

/// Sorts the tasks by receipt, and the samples by time. If two files hold a task, the row that got further counts.
pub fn sort_and_deduplicate(terminal: &mut Terminal, names: &Names, problems: &mut Problems) {
    let Terminal { tasks, servers, samples } = terminal;
    let before = tasks.len() + servers.len() + samples.len();
    tasks.order_by_key(|task| (task.received, task.id.sort_key(names), Reverse((task.last_time(), task.status))));
    tasks.dedup_by(|later, kept| later.id.is_known() && (later.id, later.received) == (kept.id, kept.received));
    let mut seen = HashSet::default();
    servers.retain(|server| seen.insert(server.name));
    samples.order_by_key(|sample| (sample.time, names.get(sample.server)));
    samples.dedup();
    problems.count(ProblemKind::Repeated, before - tasks.len() - servers.len() - samples.len());
}

/// Makes an attempt of each dispatched task. Its content becomes the task's name, and its class the group.
pub fn add_records(terminal: &Terminal, zone: Zone, names: &mut Names, records: &mut Vec<Record>) {
    if terminal.tasks.is_empty() {
        return;
    }
    let classes: Vec<Name> = Class::NAMES.iter().map(|class| names.intern(class)).collect();
    let no_server = names.intern(DispatchStatus::AssignFailed.name());
    records.reserve_exact(terminal.tasks.len());
    records.extend(terminal.tasks.iter().map(|task: &DispatchedTask| {
        let group = classes[task.class as usize];
        let mut attempt = task.attempt();
        if task.status == DispatchStatus::AssignFailed {
            attempt.reason = no_server;
        }
        Record {
            task: task.content.or(group),
            server: Name::EMPTY,
            group,
            cycle: zone.day_of(task.received).into(),
            attempt,
        }
    }));
}
