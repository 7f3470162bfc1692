//! A task's way through the dispatcher: from the queue to a server, and then to its end or back to the queue.

use super::Dispatcher;
use super::events::{Event, Round};
use super::index::{ServerIndex, TaskIndex};
use super::queues::Turn;
use super::ranking::GroupIndex;
use crate::model::Span;
use crate::model::standard::DispatchStatus;

/// A timer runs out one nanosecond after its limit, because a wait of exactly the limit is allowed.
const JUST_PAST: Span = Span(1);

/// Where a task is.
#[derive(Clone, Copy, PartialEq)]
pub enum Place {
    /// It waits at the dispatcher for a server.
    Queued,
    /// It is assigned, and the server's latency has not passed yet.
    OnTheWayTo(ServerIndex),
    /// It waits on the server for a free core.
    WaitingOn(ServerIndex),
    RunningOn(ServerIndex),
    Done,
}

/// Waiting for a server.
impl Dispatcher<'_> {
    pub(super) fn enqueue(&mut self, task: TaskIndex) {
        self.queues.insert(self.turn_of(task));
        self.places[task] = Place::Queued;
    }

    /// Does nothing if the task has already left the queue.
    pub(super) fn start_dwell_timer(&mut self, task: TaskIndex) {
        if self.places[task] == Place::Queued {
            self.schedule_after(self.limits.longest_dwell + JUST_PAST, Event::DwellTimesOut(self.round_of(task)));
        }
    }

    pub(super) fn on_dwell_timeout(&mut self, round: Round) {
        if self.place_in(round) == Some(Place::Queued) {
            self.stop_waiting(round.task);
            self.finish(round.task, DispatchStatus::AssignFailed);
        }
    }

    /// Assigns tasks in turn, until no server with room can run any that is left.
    pub(super) fn assign_queued_tasks(&mut self) {
        while !self.queues.are_empty() {
            self.ranking.refresh(&self.servers);
            let Some(task) = self.queues.first_for(|group| self.ranking.lightest(group).is_some()) else { return };
            let server = self.best_server_for(task).expect("a server with room can run it");
            self.assign(task, server);
        }
    }

    /// A server that has just failed the task is the last choice. Among the others, the class's preferred type comes
    /// first, and then the lightest load.
    fn best_server_for(&self, task: TaskIndex) -> Option<ServerIndex> {
        let previous_server = self.rows[task].server;
        let preferred_type = self.rows[task].class.preferred_server();
        let best_in = |&group: &GroupIndex| {
            let lightest = self.ranking.lightest(group)?;
            let has_just_failed = self.servers[lightest].name == previous_server;
            if has_just_failed { self.ranking.lightest_beside(lightest).or(Some(lightest)) } else { Some(lightest) }
        };
        self.queues.able_groups(task).iter().filter_map(best_in).min_by_key(|&index| {
            let server = &self.servers[index];
            let has_just_failed = server.name == previous_server;
            let is_other_type = preferred_type.is_some_and(|preferred| preferred != server.spec.kind);
            (has_just_failed, is_other_type, server.load(), index)
        })
    }
}

/// Waiting for the server's response.
impl Dispatcher<'_> {
    fn assign(&mut self, task: TaskIndex, index: ServerIndex) {
        self.stop_waiting(task);
        self.ranking.note_change(index);
        let server = &mut self.servers[index];
        let row = &mut self.rows[task];
        server.note_assignment(self.now, row.bytes.unwrap_or(0));
        row.assigned = Some(self.now);
        row.server = server.name;
        self.places[task] = Place::OnTheWayTo(index);

        let latency = server.latency;
        let round = self.round_of(task);
        if latency == Span::ZERO {
            self.deliver(task, index);
        } else if latency > self.limits.longest_response {
            self.schedule_after(self.limits.longest_response + JUST_PAST, Event::ResponseTimesOut(round));
        } else {
            self.schedule_after(latency, Event::ReachesServer(round));
        }
    }

    pub(super) fn on_reaching_server(&mut self, round: Round) {
        if let Some(Place::OnTheWayTo(server)) = self.place_in(round) {
            self.deliver(round.task, server);
        }
    }

    /// The server refuses the task, starts it, or keeps it until a core is free.
    fn deliver(&mut self, task: TaskIndex, server: ServerIndex) {
        if self.servers[server].refuses_task(&mut self.random) {
            return self.reassign(task);
        }
        self.stop_waiting(task);
        let turn = self.turn_of(task);
        self.servers[server].waiting.insert(turn);
        self.places[task] = Place::WaitingOn(server);
        self.start_waiting_tasks(server);
        if self.places[task] == Place::WaitingOn(server) {
            let time_left = self.limits.longest_response - self.servers[server].latency;
            self.schedule_after(time_left + JUST_PAST, Event::ResponseTimesOut(self.round_of(task)));
        }
    }

    pub(super) fn on_response_timeout(&mut self, round: Round) {
        if let Some(Place::OnTheWayTo(_) | Place::WaitingOn(_)) = self.place_in(round) {
            self.reassign(round.task);
        }
    }

    /// Takes a task that has not started back from its server, and queues it again. It fails instead if its
    /// reassignments are used up.
    pub(super) fn reassign(&mut self, task: TaskIndex) {
        self.stop_waiting(task);
        if self.rows[task].reassignments == self.limits.most_reassignments {
            return self.finish(task, DispatchStatus::AssignFailed);
        }
        self.rows[task].reassignments += 1;
        self.enqueue(task);
        self.start_dwell_timer(task);
    }
}

/// Running.
impl Dispatcher<'_> {
    /// Fills the server's free cores. Starting a task is what counts as the server's response to it.
    pub(super) fn start_waiting_tasks(&mut self, server: ServerIndex) {
        while self.servers[server].can_start_task()
            && let Some(Turn { task, .. }) = self.servers[server].waiting.pop_first()
        {
            let arrival = self.arrival(task);
            self.servers[server].start_task(self.now, task, arrival);
            self.rows[task].responded = Some(self.now);
            self.places[task] = Place::RunningOn(server);
            self.schedule_after(arrival.run_time, Event::RunEnds(task));
        }
    }

    /// Does nothing if an outage has already ended the task.
    pub(super) fn on_run_end(&mut self, task: TaskIndex) {
        if let Place::RunningOn(server) = self.places[task] {
            let status = if self.arrival(task).fails { DispatchStatus::Failed } else { DispatchStatus::Complete };
            self.end_run(task, server, status);
            self.start_waiting_tasks(server);
        }
    }

    pub(super) fn end_run(&mut self, task: TaskIndex, server: ServerIndex, status: DispatchStatus) {
        let arrival = self.arrival(task);
        self.servers[server].end_task(self.now, task, arrival);
        self.ranking.note_change(server);
        self.finish(task, status);
    }
}

/// What every stage needs.
impl Dispatcher<'_> {
    fn turn_of(&self, task: TaskIndex) -> Turn {
        Turn { priority: self.arrival(task).task.priority.unwrap_or(u8::MAX), task }
    }

    fn round_of(&self, task: TaskIndex) -> Round {
        Round { task, reassignments: self.rows[task].reassignments }
    }

    /// Where the task is, or `None` if it has been reassigned since that round.
    fn place_in(&self, round: Round) -> Option<Place> {
        (self.round_of(round.task) == round).then(|| self.places[round.task])
    }

    /// Takes the task out of wherever it waits. The caller gives it its next place.
    fn stop_waiting(&mut self, task: TaskIndex) {
        let turn = self.turn_of(task);
        match self.places[task] {
            Place::Queued => self.queues.remove(turn),
            Place::OnTheWayTo(server) => {
                self.servers[server].tasks_on_the_way -= 1;
                self.ranking.note_change(server);
            }
            Place::WaitingOn(server) => {
                self.servers[server].waiting.remove(&turn);
                self.ranking.note_change(server);
            }
            Place::RunningOn(_) | Place::Done => {}
        }
    }

    fn finish(&mut self, task: TaskIndex, status: DispatchStatus) {
        let row = &mut self.rows[task];
        row.ended = Some(self.now);
        row.status = status;
        self.places[task] = Place::Done;
    }
}
