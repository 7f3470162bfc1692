//! Finds the tasks that were assigned ahead of their turn, by replaying who waited at each assignment.

use std::collections::BTreeSet;

use foldhash::{HashMap, HashSet};

use super::Selection;
use super::verdicts::{BreachKind, Offence, Principle, Verdict};
use crate::model::standard::Class;
use crate::model::{DispatchedTask, Name, Time};
use crate::support::sorting::Sorting;

/// Each assignment is checked against the first waiting task of at most this many kinds of work, so that a table
/// with thousands of contents stays quick. The standard names 18.
const MAX_KINDS_CHECKED: usize = 64;

/// A server that can run one task can run every task of the same kind.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct WorkKind {
    class: Class,
    content: Name,
}

impl WorkKind {
    fn of(task: &DispatchedTask) -> WorkKind {
        WorkKind { class: task.class, content: task.content }
    }
}

/// A task's place in the queue. The least goes first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Turn {
    priority: u8,
    received: Time,
    /// The task's index in the selection.
    index: usize,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Event {
    time: Time,
    kind: EventKind,
    /// The task's index in the selection.
    index: usize,
}

/// The table does not order events within one instant. They are taken in this order, which blames no task for a tie.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum EventKind {
    StopsWaiting,
    IsAssigned,
    StartsWaiting,
}

/// The tasks that wait for a server.
#[derive(Default)]
struct Queue {
    by_kind: HashMap<WorkKind, BTreeSet<Turn>>,
    /// The first task of each kind.
    heads: BTreeSet<Turn>,
}

impl Queue {
    /// Changes which tasks of one kind wait, and keeps `heads` in step.
    fn edit(&mut self, kind: WorkKind, change: impl FnOnce(&mut BTreeSet<Turn>) -> bool) {
        let waiting = self.by_kind.entry(kind).or_default();
        if let Some(head) = waiting.first() {
            self.heads.remove(head);
        }
        change(waiting);
        self.heads.extend(waiting.first());
    }

    /// The first task of each kind that should go before `turn`. One with the same priority and receipt need not.
    fn ahead_of(&self, turn: Turn) -> impl Iterator<Item = &Turn> {
        self.heads.range(..Turn { index: 0, ..turn }).take(MAX_KINDS_CHECKED)
    }
}

impl Selection<'_> {
    /// A task breaks the order only if its server could have run the task that it went ahead of.
    pub(super) fn judge_order(&self) -> Verdict {
        let can_run = self.server_abilities();
        let mut queue = Queue::default();
        let mut judged = 0;
        let mut offences = Vec::new();
        for Event { time, kind, index } in self.queue_events() {
            let task = self.tasks[index];
            let turn = Turn { priority: priority_of(task), received: task.received, index };
            match kind {
                EventKind::StartsWaiting => queue.edit(WorkKind::of(task), |waiting| waiting.insert(turn)),
                EventKind::StopsWaiting => queue.edit(WorkKind::of(task), |waiting| waiting.remove(&turn)),
                EventKind::IsAssigned => {
                    judged += 1;
                    let mut ahead = queue.ahead_of(turn).map(|other| self.tasks[other.index]);
                    if let Some(passed_over) = ahead.find(|other| can_run(task.server, other)) {
                        offences.push(Offence { task, severity: time - passed_over.received, detail: passed_over });
                    }
                }
            }
        }
        self.verdict(Principle::Order, judged, offences, |offence| BreachKind::WentAhead {
            priority: priority_of(offence.task),
            other_id: offence.detail.id.text(self.names).into_owned(),
            other_priority: priority_of(offence.detail),
            other_waited: offence.severity,
        })
    }

    /// Gives a test of whether a server can run a task. It can run the contents that the table of servers lists for
    /// it. If that lists none, it is only known to run what it was given at some time.
    fn server_abilities(&self) -> impl Fn(Name, &DispatchedTask) -> bool {
        let assigned = self.tasks.iter().filter(|task| task.status.was_assigned());
        let was_given: HashSet<(Name, WorkKind)> = assigned.map(|task| (task.server, WorkKind::of(task))).collect();
        move |server, task| match self.servers.get(&server) {
            Some(listed) if !listed.contents.is_empty() => listed.contents.contains(&task.content),
            _ => was_given.contains(&(server, WorkKind::of(task))),
        }
    }

    /// The events of every task that has a priority, in order of time.
    fn queue_events(&self) -> Vec<Event> {
        let mut events = Vec::new();
        for (index, task) in self.tasks.iter().enumerate().filter(|(_, task)| task.priority.is_some()) {
            if let Some(time) = task.assigned.filter(|_| task.status.was_assigned()) {
                events.push(Event { time, kind: EventKind::IsAssigned, index });
            }
            // A reassigned task spent part of its wait with a server, and the table does not say which part.
            if task.reassignments == 0
                && let Some(end) = self.end_of_wait(task).filter(|&end| end > task.received)
            {
                events.push(Event { time: task.received, kind: EventKind::StartsWaiting, index });
                events.push(Event { time: end, kind: EventKind::StopsWaiting, index });
            }
        }
        events.order();
        events
    }
}

fn priority_of(task: &DispatchedTask) -> u8 {
    task.priority.expect("only tasks with a priority have events")
}
