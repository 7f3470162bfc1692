//! Users' commands and the steps of repeats, which apply to all tasks below the node that they name.

use foldhash::HashMap;

use super::Line;
use crate::load::pair::CLOCK_SKEW;
use crate::model::server_log::{Entry, EntryKind, RepeatValue, lineage};
use crate::model::{Cycle, Name, Names, Span, Time};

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
    /// Whether its repeat has had two instants on one date in a row. If not, they only stand for their dates.
    steps_within_days: bool,
    /// The earliest value of its repeat, if that counts hours.
    first_hour: Option<Span>,
}

#[derive(Clone, Copy)]
struct Force {
    time: Time,
    state: Option<EntryKind>,
}

/// A new value of a repeat.
#[derive(Clone, Copy)]
struct Repeat {
    value: RepeatValue,
    /// True if it moved on by itself. A value that a user set says nothing of the one before.
    is_step: bool,
}

impl Node {
    fn add_repeat(&mut self, line: Line, repeat: Repeat, kind: EntryKind) {
        let is_logged = kind == EntryKind::Repeat;
        match (repeat.value, self.repeats.last().map(|(_, before)| before.value)) {
            // A user's command does not name the repeat, so it cannot show that this one counts hours.
            (RepeatValue::Hour(_), _) if !is_logged && self.first_hour.is_none() => return,
            (RepeatValue::Hour(hour), _) => self.first_hour = Some(self.first_hour.unwrap_or(hour).min(hour)),
            (RepeatValue::Cycle(cycle), Some(RepeatValue::Cycle(before))) => {
                self.steps_within_days |= cycle != before && cycle.day() == before.day();
            }
            _ => {}
        }
        self.logs_its_repeat |= is_logged;
        self.repeats.push((line, repeat));
    }

    /// It is `None` for an hour, which is no cycle by itself.
    fn cycle_of(&self, repeat: Repeat) -> Option<Cycle> {
        let RepeatValue::Cycle(cycle) = repeat.value else { return None };
        Some(if self.steps_within_days { cycle } else { cycle.day().into() })
    }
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
                if let Some(value) = RepeatValue::parse(note.as_bytes()) {
                    node.add_repeat(line, Repeat { value, is_step }, kind);
                }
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

    /// The cycle that the repeats give at this line, if the log shows it. That is the innermost one's value, or a date
    /// with the hour of a repeat inside it.
    ///
    /// Where the log has no steps, a value that a user set holds only up to the task's next completion.
    pub fn cycle(&self, line: Line, last_completion: Option<Line>) -> Option<Cycle> {
        (0..self.nodes.len()).find_map(|level| {
            let (set_on, repeat) = latest(&self.nodes[level].repeats, line)?;
            let is_current = self.nodes[level].logs_its_repeat || Some(set_on) > last_completion;
            let cycle = self.nodes[level]
                .cycle_of(repeat)
                .filter(|_| is_current && !self.was_restarted(level, set_on, line))?;
            Some(self.hour_within(level, Some(set_on), line).map_or(cycle, |hour| Cycle::at(cycle.start() + hour)))
        })
    }

    /// The value of the innermost repeat of hours at this line, where the log has not yet given a date.
    pub fn hour(&self, line: Line) -> Option<Span> {
        self.hour_within(self.nodes.len(), None, line)
    }

    /// The value of a repeat of hours inside the node at this level, whose date was set on the line `dated_on`.
    fn hour_within(&self, level: usize, dated_on: Option<Line>, line: Line) -> Option<Span> {
        let node = self.nodes[..level].iter().find(|node| node.first_hour.is_some())?;
        match latest(&node.repeats, line) {
            Some((set_on, Repeat { value: RepeatValue::Hour(hour), .. })) if Some(set_on) > dated_on => Some(hour),
            // Each new date sets the hour back to its first, whether or not the log says so.
            _ => node.first_hour,
        }
    }

    /// The cycle before the one that the innermost repeat of dates or instants steps to next. A repeat of instants is
    /// taken to have stepped by as much as it does the time after.
    pub fn cycle_before_next_step(&self, line: Line) -> Option<Cycle> {
        let has_cycles = |node: &&Node| !node.repeats.is_empty() && node.first_hour.is_none();
        let level = self.nodes.iter().position(has_cycles)?;
        let node = self.nodes[level];
        let later = &node.repeats[node.repeats.partition_point(|&(at, _)| at < line)..];
        let &(_, next) = later.first().filter(|&&(at, next)| next.is_step && !self.was_restarted(level, line, at))?;
        let next = node.cycle_of(next)?;
        if !next.is_instant() {
            return Some(next.day().plus(-1).into());
        }
        let after_next = node.cycle_of(later.get(1).filter(|(_, repeat)| repeat.is_step)?.1)?;
        Some(Cycle::at(next.start() - (after_next.start() - next.start())))
    }

    /// Whether the node at this level, or one above it, was begun or replaced between two lines. That gives its repeat
    /// a value which the log does not show.
    fn was_restarted(&self, level: usize, since: Line, line: Line) -> bool {
        self.nodes[level..].iter().filter_map(|node| latest(&node.restarts, line)).any(|(restart, ())| restart > since)
    }
}
