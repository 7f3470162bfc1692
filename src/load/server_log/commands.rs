//! Kills, forces and steps of a repeat, which apply to all tasks below the node that they name.

use foldhash::HashMap;

use super::Line;
use crate::load::pair::CLOCK_SKEW;
use crate::model::server_log::{Entry, EntryKind, lineage};
use crate::model::{Day, Name, Names, Time};

#[derive(Default)]
pub struct Commands {
    nodes: HashMap<Name, Node>,
    /// The first and the last line of each request to force, which can name several nodes.
    force_requests: Vec<(Line, Line)>,
}

/// The commands for one task, family or suite, each with its line.
#[derive(Default)]
struct Node {
    kills: Vec<(Line, ())>,
    forces: Vec<(Line, Time)>,
    repeats: Vec<(Line, Day)>,
}

/// The last of the commands that stand before this line.
fn latest<T: Copy>(commands: &[(Line, T)], before: Line) -> Option<(Line, T)> {
    commands[..commands.partition_point(|&(line, _)| line < before)].last().copied()
}

impl Commands {
    pub fn add(&mut self, line: Line, entry: &Entry, names: &Names) {
        let node = self.nodes.entry(entry.path).or_default();
        match entry.kind {
            EntryKind::Kill => node.kills.push((line, ())),
            EntryKind::Force => {
                node.forces.push((line, entry.time));
                match self.force_requests.last_mut().filter(|(_, last)| last + 1 == line) {
                    Some((_, last)) => *last = line,
                    None => self.force_requests.push((line, line)),
                }
            }
            _ => node.repeats.extend(names.get(entry.note).parse().map(|cycle| (line, cycle))),
        }
    }

    pub fn for_task(&self, path: Name, names: &Names) -> TaskCommands<'_> {
        let nodes = lineage(names.get(path)).filter_map(|path| self.nodes.get(&names.find(path)?));
        TaskCommands { nodes: nodes.collect(), force_requests: &self.force_requests }
    }
}

/// The commands that apply to one task.
pub struct TaskCommands<'a> {
    /// The task, and then its families.
    nodes: Vec<&'a Node>,
    force_requests: &'a [(Line, Line)],
}

impl TaskCommands<'_> {
    /// Whether a kill stands between the line `since` and this one.
    pub fn was_killed(&self, since: Option<Line>, line: Line) -> bool {
        self.nodes.iter().filter_map(|node| latest(&node.kills, line)).any(|(kill, ())| Some(kill) > since)
    }

    /// Whether a force explains the change on this line. A force holds for the changes that follow it at once, up to
    /// the next request.
    pub fn was_forced(&self, since: Option<Line>, line: Line, time: Time) -> bool {
        self.nodes.iter().filter_map(|node| latest(&node.forces, line)).any(|(force, at)| {
            Some(force) > since
                && time - at <= CLOCK_SKEW
                && latest(self.force_requests, line).is_some_and(|(first, _)| force >= first)
        })
    }

    /// The date that the innermost `repeat` has at this line.
    pub fn cycle(&self, line: Line) -> Option<Day> {
        self.nodes.iter().find_map(|node| latest(&node.repeats, line)).map(|(_, cycle)| cycle)
    }

    /// The first cycle that a `repeat` names. Attempts on earlier lines belong to earlier cycles.
    pub fn first_cycle(&self) -> Option<Day> {
        self.nodes.iter().find_map(|node| node.repeats.first()).map(|&(_, cycle)| cycle)
    }
}
