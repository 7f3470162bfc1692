//! Applies the kills and the recursive forces among status messages to the attempts that they reach.

use std::iter::successors;

use foldhash::HashMap;

use super::TaskId;
use super::draft::{self, Draft};
use crate::model::server_log::lineage;
use crate::model::{Action, Attempt, Command, Names, Outcome, Span, Time};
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

    /// Whether a recursive force names this node, which shows that it is meant as a family.
    pub fn forces_below(&self, node: TaskId) -> bool {
        self.forces.contains_key(&node)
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
        if !forces.is_empty() {
            let mut beginnings = Vec::from_iter(draft::attempts(drafts).map(|attempt| attempt.first_time()));
            beginnings.order_by_key(|&time| time);
            drafts.iter_mut().for_each(|draft| apply_forces(draft, &forces, &beginnings));
        }
        for draft in drafts {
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

/// The forces from this time on, with the outcome of each, until the task's next attempt begins.
fn forces_from(time: Time, forces: &[&Vec<Command>], beginnings: &[Time]) -> impl Iterator<Item = (Command, Outcome)> {
    let next_attempt = beginnings.get(beginnings.partition_point(|&beginning| beginning <= time));
    successors(first_from(forces, time), |force| first_from(forces, force.time + Span(1)))
        .take_while(move |force| next_attempt.is_none_or(|&next| force.time < next))
        .filter_map(|force| match force.action {
            Action::ForceBelow(outcome) => Some((force, outcome)),
            Action::Kill => None,
        })
}

/// A force ends the attempt that is open, whichever cycle it is sent from. If the run is then not complete, a later
/// forced complete is an attempt with only an end. `beginnings` are those of all the task's attempts, in order.
fn apply_forces(draft: &mut Draft, forces: &[&Vec<Command>], beginnings: &[Time]) {
    let mut operators_cycle = draft.cycle.day();
    for attempt in &mut draft.attempts {
        if let Some((force, outcome)) = forces_from(attempt.first_time(), forces, beginnings).next()
            && attempt.ended.is_none_or(|end| force.time < end)
        {
            attempt.ended = Some(force.time);
            attempt.outcome = outcome;
            operators_cycle = force.cycle;
        }
    }
    if matches!(draft.last().outcome, Outcome::Complete | Outcome::ForcedComplete) {
        return;
    }
    // A force from yet another cycle may be meant to skip that cycle, and must not hide this one's failure.
    let completes_run = |(force, outcome): &(Command, Outcome)| {
        *outcome == Outcome::ForcedComplete && [draft.cycle.day(), operators_cycle].contains(&force.cycle)
    };
    let completion = forces_from(draft.last().last_time(), forces, beginnings).find(completes_run);
    if let Some((force, outcome)) = completion {
        draft.push(Attempt { ended: Some(force.time), outcome, ..Attempt::default() });
    }
}
