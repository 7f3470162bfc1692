//! A family as one task: a suite, an ecFlow family, an Airflow DAG, or the tasks of one process or user.

mod movers;
mod roll_up;

use std::collections::BTreeMap;

use super::filter::Filter;
use super::keys::TaskKey;
use crate::model::{Runs, Task};
use crate::support::sorting::set_of;
pub use movers::{Movement, MovementKind, Mover};
pub(crate) use roll_up::{OneTask, RollUp};

/// The tasks below one path, or of one group, on one server.
pub(crate) struct Family<'a> {
    pub name: &'a str,
    pub server: &'a str,
    /// The indexes of its tasks, in order. There is at least one.
    pub members: Vec<usize>,
}

impl<'a> Family<'a> {
    /// A key without a server finds the family on the server of its first task.
    pub fn find(runs: &'a Runs, key: &TaskKey) -> Option<Family<'a>> {
        let name = key.path.trim_end_matches('/');
        let depth = depth_of(name);
        let is_named = |task: &&Task| family_of(runs, task, depth) == Some(name);
        let named = runs.tasks().iter().filter(is_named);
        let first = named.clone().find(|task| key.server.is_empty() || runs.server(task) == key.server)?;
        let members = named.filter(|task| task.server == first.server).map(|task| runs.index_of(task));
        Some(Family { name: family_of(runs, first, depth)?, server: runs.server(first), members: members.collect() })
    }

    /// The families of this depth that have a task that passes the filter, in the order of their names.
    pub fn at_depth(runs: &'a Runs, depth: usize, filter: &Filter) -> Vec<Family<'a>> {
        let mut members_by_name_and_server = BTreeMap::<_, Vec<usize>>::new();
        for (index, task) in runs.tasks().iter().enumerate() {
            if let Some(name) = family_of(runs, task, depth) {
                members_by_name_and_server.entry((name, runs.server(task))).or_default().push(index);
            }
        }
        let passing = filter.tasks(runs);
        let passes = |family: &Family| family.members.iter().any(|member| passing.binary_search(member).is_ok());
        let family = |((name, server), members)| Family { name, server, members };
        members_by_name_and_server.into_iter().map(family).filter(passes).collect()
    }

    pub fn key(&self, runs: &Runs) -> TaskKey {
        let is_namesake = |task: &Task| {
            runs.server(task) != self.server && family_of(runs, task, depth_of(self.name)) == Some(self.name)
        };
        let server = if runs.tasks().iter().any(is_namesake) { self.server } else { "" };
        TaskKey { path: self.name.to_owned(), server: server.to_owned() }
    }

    /// The paths of the families and tasks that stand directly below it, in order.
    pub fn children(&self, runs: &'a Runs) -> Vec<&'a str> {
        let child = |&member: &usize| {
            let task = &runs.tasks()[member];
            family_of(runs, task, depth_of(self.name) + 1).unwrap_or(runs.path(task))
        };
        Vec::from_iter(set_of(self.members.iter().map(child)))
    }
}

fn depth_of(family: &str) -> usize {
    if family.starts_with('/') { family.matches('/').count() } else { 1 }
}

/// The name of the task's family at a depth, where 1 is its suite. A task with a mere name has only its group.
fn family_of<'a>(runs: &'a Runs, task: &Task, depth: usize) -> Option<&'a str> {
    let path = runs.path(task);
    let name = if path.starts_with('/') {
        &path[..path.match_indices('/').nth(depth)?.0]
    } else {
        Some(runs.names.get(task.group)).filter(|_| depth == 1)?
    };
    Some(name).filter(|name| !name.is_empty())
}

/// The family that a row of the timeline stands for, given the row's path and any task below it. A server's row has none.
pub(crate) fn key_of_row(runs: &Runs, row_path: &str, task: &Task) -> Option<TaskKey> {
    let server = runs.server(task);
    let named = |name: &str, server: &str| {
        let path = if runs.path(task).starts_with('/') { format!("/{name}") } else { name.to_owned() };
        let is_own = family_of(runs, task, depth_of(&path)) == Some(&path);
        is_own.then(|| TaskKey { path, server: server.to_owned() })
    };
    named(row_path, "").or_else(|| named(row_path.strip_prefix(server)?.strip_prefix('/')?, server))
}
