//! Users' commands and the steps of repeats, which apply to all tasks below the node that they name.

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
    deletions: Vec<(Line, ())>,
    requeues: Vec<(Line, Time)>,
    restarts: Vec<(Line, ())>,
    forces: Vec<(Line, Force)>,
    repeats: Vec<(Line, Repeat)>,
    /// Whether the server logs its repeat's values, as ecFlow does from 5.14 on.
    logs_its_repeat: bool,
}

#[derive(Clone, Copy)]
struct Force {
    time: Time,
    state: Option<EntryKind>,
}

/// A new value of a repeat.
#[derive(Clone, Copy)]
struct Repeat {
    cycle: Day,
    /// True if it moved on by itself. A value that a user set says nothing of the one before.
    is_step: bool,
}

/// The last of the commands that stand before this line.
fn latest<T: Copy>(commands: &[(Line, T)], before: Line) -> Option<(Line, T)> {
    commands[..commands.partition_point(|&(line, _)| line < before)].last().copied()
}

impl Commands {
    pub fn add(&mut self, line: Line, entry: &Entry, names: &Names) {
        let note = names.get(entry.note);
        let is_step =
            entry.kind == EntryKind::Repeat && !self.for_task(entry.path, names).was_requeued(line, entry.time);
        let node = self.nodes.entry(entry.path).or_default();
        match entry.kind {
            EntryKind::Kill => node.kills.push((line, ())),
            EntryKind::Delete => node.deletions.push((line, ())),
            EntryKind::Requeue => node.requeues.push((line, entry.time)),
            EntryKind::Restart => node.restarts.push((line, ())),
            EntryKind::Force => {
                node.forces.push((line, Force { time: entry.time, state: EntryKind::of_state(note.as_bytes()) }));
                match self.force_requests.last_mut().filter(|(_, last)| last + 1 == line) {
                    Some((_, last)) => *last = line,
                    None => self.force_requests.push((line, line)),
                }
            }
            kind => {
                node.logs_its_repeat |= kind == EntryKind::Repeat;
                node.repeats.extend(note.parse().map(|cycle| (line, Repeat { cycle, is_step })));
            }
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

    pub fn was_deleted(&self, since: Option<Line>) -> bool {
        self.nodes.iter().filter_map(|node| node.deletions.last()).any(|&(deletion, ())| Some(deletion) > since)
    }

    /// Whether a requeue came just before this line. It sets each repeat below it back to its first value.
    fn was_requeued(&self, line: Line, time: Time) -> bool {
        self.nodes.iter().filter_map(|node| latest(&node.requeues, line)).any(|(_, at)| time - at <= CLOCK_SKEW)
    }

    /// Whether a force explains the change on this line. A force holds for the changes to its state that follow it at
    /// once, up to the next request.
    pub fn was_forced(&self, since: Option<Line>, line: Line, change: &Entry) -> bool {
        self.nodes.iter().filter_map(|node| latest(&node.forces, line)).any(|(force_line, force)| {
            Some(force_line) > since
                && force.state == Some(change.kind)
                && change.time - force.time <= CLOCK_SKEW
                && latest(self.force_requests, line).is_some_and(|(first, _)| force_line >= first)
        })
    }

    /// The date that the innermost `repeat` has at this line, if the log shows it.
    ///
    /// Where the log has no steps, a date that a user set holds only up to the task's next completion.
    pub fn cycle(&self, line: Line, last_completion: Option<Line>) -> Option<Day> {
        self.nodes.iter().enumerate().find_map(|(level, node)| {
            let (set_on, repeat) = latest(&node.repeats, line)?;
            let is_current = node.logs_its_repeat || Some(set_on) > last_completion;
            (is_current && !self.was_restarted(level, set_on, line)).then_some(repeat.cycle)
        })
    }

    /// The cycle that the innermost `repeat` steps to next. An attempt on this line belongs to an earlier one.
    pub fn next_cycle(&self, line: Line) -> Option<Day> {
        let (level, node) = self.nodes.iter().enumerate().find(|(_, node)| !node.repeats.is_empty())?;
        let &(step_line, repeat) = node.repeats.get(node.repeats.partition_point(|&(at, _)| at < line))?;
        (repeat.is_step && !self.was_restarted(level, line, step_line)).then_some(repeat.cycle)
    }

    /// Whether the node at this level, or one above it, was begun or replaced between two lines. That gives its repeat
    /// a value which the log does not show.
    fn was_restarted(&self, level: usize, since: Line, line: Line) -> bool {
        self.nodes[level..].iter().filter_map(|node| latest(&node.restarts, line)).any(|(restart, ())| restart > since)
    }
}
