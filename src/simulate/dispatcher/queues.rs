//! The tasks that wait at the dispatcher for a server.

use std::collections::BTreeSet;

use foldhash::HashMap;

use super::index::{Indexed, TaskIndex};
use super::ranking::GroupIndex;
use crate::model::scenario::ServerSpec;
use crate::simulate::arrivals::{Arrival, Arrivals};

/// A task's place in a queue. The least goes first: by priority, and then in order of arrival.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Turn {
    pub priority: u8,
    pub task: TaskIndex,
}

/// The tasks that the same servers can run share a queue. A task that no server can take thus holds up only the
/// tasks that no server could take either.
pub struct Queues {
    queues: Vec<Queue>,
    /// For each task, the index of its queue.
    queue_of_task: Indexed<u32>,
}

struct Queue {
    able_groups: Vec<GroupIndex>,
    waiting: BTreeSet<Turn>,
}

impl Queues {
    /// Makes an empty queue for each set of servers that some arrival needs. `groups` has one server of each group.
    pub fn new(groups: &[&ServerSpec], arrivals: &Arrivals) -> Queues {
        let mut queues = Vec::new();
        let mut queue_by_groups = HashMap::default();
        let mut queue_by_needs = HashMap::default();
        let queue_for = |&Arrival { task, needs_gpu, .. }: &Arrival| {
            *queue_by_needs.entry((task.content, needs_gpu)).or_insert_with(|| {
                let able_groups = groups_able_to_run(groups, arrivals.names.get(task.content), needs_gpu);
                *queue_by_groups.entry(able_groups.clone()).or_insert_with(|| {
                    queues.push(Queue { able_groups, waiting: BTreeSet::new() });
                    queues.len() as u32 - 1
                })
            })
        };
        let queue_of_task = arrivals.all.iter().map(queue_for).collect();
        Queues { queues, queue_of_task }
    }

    pub fn insert(&mut self, turn: Turn) {
        let queue = self.index_of(turn.task);
        self.queues[queue].waiting.insert(turn);
    }

    pub fn remove(&mut self, turn: Turn) {
        let queue = self.index_of(turn.task);
        self.queues[queue].waiting.remove(&turn);
    }

    pub fn are_empty(&self) -> bool {
        self.queues.iter().all(|queue| queue.waiting.is_empty())
    }

    /// The groups whose servers can run the task.
    pub fn able_groups(&self, task: TaskIndex) -> &[GroupIndex] {
        &self.queues[self.index_of(task)].able_groups
    }

    /// The first task in turn that a group with room can run.
    pub fn first_for(&self, has_room: impl Fn(GroupIndex) -> bool) -> Option<TaskIndex> {
        let first_of = |queue: &Queue| {
            let first = *queue.waiting.first()?;
            queue.able_groups.iter().copied().any(&has_room).then_some(first)
        };
        self.queues.iter().filter_map(first_of).min().map(|turn| turn.task)
    }

    fn index_of(&self, task: TaskIndex) -> usize {
        self.queue_of_task[task] as usize
    }
}

fn groups_able_to_run(groups: &[&ServerSpec], content: &str, needs_gpu: bool) -> Vec<GroupIndex> {
    let is_able = |spec: &ServerSpec| spec.can_run(content) && (!needs_gpu || spec.gpus > 0);
    (0..).zip(groups).filter(|(_, spec)| is_able(spec)).map(|(index, _)| index).collect()
}
