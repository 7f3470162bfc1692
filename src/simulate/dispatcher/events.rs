//! What is going to happen, in order of time.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::index::{ServerIndex, TaskIndex};
use crate::model::Time;
use crate::model::scenario::DowntimeKind;

/// Events at one instant happen in the order of these variants, so reordering them changes the results.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Event {
    RunEnds(TaskIndex),
    Server(ServerIndex, ServerChange),
    ReachesServer(Round),
    ResponseTimesOut(Round),
    DwellTimesOut(Round),
    Sampling,
}

/// One try at getting a task started. Events are never cancelled: those of an earlier round are ignored when due.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Round {
    pub task: TaskIndex,
    /// How often the task had been reassigned when this round began.
    pub reassignments: u8,
}

/// One server's changes at one instant happen in the order of these variants.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum ServerChange {
    Registers,
    DowntimeBegins(DowntimeKind),
    DowntimeEnds(DowntimeKind),
    /// An outage began as long ago as a server may be silent.
    SilenceTimesOut,
    Deregisters,
}

#[derive(Default)]
pub struct EventQueue {
    earliest_first: BinaryHeap<Reverse<(Time, Event)>>,
}

impl EventQueue {
    pub fn push(&mut self, time: Time, event: Event) {
        self.earliest_first.push(Reverse((time, event)));
    }

    pub fn next_time(&self) -> Option<Time> {
        self.earliest_first.peek().map(|&Reverse((time, _))| time)
    }

    /// Takes the next event, if it happens `now`.
    pub fn pop_due(&mut self, now: Time) -> Option<Event> {
        if self.next_time()? != now {
            return None;
        }
        self.earliest_first.pop().map(|Reverse((_, event))| event)
    }
}
