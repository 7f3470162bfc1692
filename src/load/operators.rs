//! Applies the kills and the recursive forces among status messages to the attempts that they reach.

use foldhash::HashMap;

use super::TaskId;
use super::draft::Draft;
use crate::model::server_log::lineage;
use crate::model::{Action, Attempt, Command, Names, Outcome, Time};
use crate::support::sorting::Sorting;

/// The commands for each node of each server, in order of time.
#[derive(Default)]
pub struct Operators {
    kills: HashMap<TaskId, Vec<Command>>,
    forces: HashMap<TaskId, Vec<Command>>,
}

impl Operators {
    pub fn of(mut commands: Vec<Command>) -> Operators {
        commands.order_by_key(|command| command.time);
        let mut operators = Operators::default();
        for command in commands {
            let of_action = if command.action == Action::Kill { &mut operators.kills } else { &mut operators.forces };
            of_action.entry((command.node, command.server)).or_default().push(command);
        }
        operators
    }

    pub fn apply(&self, (path, server): TaskId, drafts: &mut [Draft], names: &Names) {
        if self.kills.is_empty() && self.forces.is_empty() {
            return;
        }
        let nodes = Vec::from_iter(lineage(names.get(path)).filter_map(|node| Some((names.find(node)?, server))));
        let kills = Vec::from_iter(nodes.iter().filter_map(|node| self.kills.get(node)));
        // A force on the task itself is among its own events.
        let families = nodes.iter().filter(|&&(node, _)| node != path);
        let forces = Vec::from_iter(families.filter_map(|node| self.forces.get(node)));
        for draft in drafts {
            apply_forces(draft, &forces);
            for attempt in draft.attempts.iter_mut().filter(|attempt| attempt.outcome == Outcome::Failed) {
                if first_from(&kills, attempt.first_time()).is_some_and(|kill| Some(kill.time) <= attempt.ended) {
                    attempt.outcome = Outcome::Killed;
                }
            }
        }
    }
}

/// The first command in any of the lists that comes at this time or later.
fn first_from(lists: &[&Vec<Command>], time: Time) -> Option<Command> {
    let first_in = |list: &&Vec<Command>| list.get(list.partition_point(|command| command.time < time)).copied();
    lists.iter().filter_map(first_in).min_by_key(|command| command.time)
}

/// A force ends the attempt that is open. After a failure, a forced complete is an attempt with only an end.
fn apply_forces(draft: &mut Draft, forces: &[&Vec<Command>]) {
    let cycle = draft.cycle.day();
    let force_from = |time: Time| match first_from(forces, time)? {
        force @ Command { action: Action::ForceBelow(outcome), .. } => Some((force, outcome)),
        _ => None,
    };
    for index in 0..draft.attempts.len() {
        let next_try = draft.attempts.get(index + 1).map(Attempt::first_time);
        let attempt = &mut draft.attempts[index];
        let Some((force, outcome)) = force_from(attempt.first_time()) else { return };
        let was_open = match attempt.ended.or(next_try) {
            Some(until) => force.time < until,
            None => force.cycle == cycle,
        };
        if was_open {
            attempt.ended = Some(force.time);
            attempt.outcome = outcome;
        }
    }
    if draft.last().outcome.is_bad()
        && let Some((force, outcome @ Outcome::ForcedComplete)) = force_from(draft.last().last_time())
        && force.cycle == cycle
    {
        draft.push(Attempt { ended: Some(force.time), outcome, ..Attempt::default() });
    }
}
