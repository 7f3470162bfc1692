//! A dispatcher that follows the standard, simulated from event to event. `docs/simulator.md` has the rules.
//!
//! This file has the main loop. `tasks` moves each task from the queue to its end, and `availability` brings
//! servers up and down and samples them.

mod availability;
mod events;
mod index;
mod queues;
mod ranking;
mod server;
mod tasks;

use std::ops::Range;

use fastrand::Rng;

use super::arrivals::{Arrival, Arrivals, span_of_millis};
use crate::model::scenario::Scenario;
use crate::model::{DispatchedTask, Name, ServerSample, Span, Time};
use events::{Event, EventQueue};
use index::{Indexed, TaskIndex};
use queues::Queues;
use ranking::Ranking;
use server::SimulatedServer;
use tasks::Place;

/// What the dispatcher records.
pub struct DispatchLog {
    /// There is a row for each arrival, in the same order.
    pub tasks: Vec<DispatchedTask>,
    pub samples: Vec<ServerSample>,
}

/// Runs until every task has ended. It changes `arrivals` only by adding the servers to their names.
pub fn run(scenario: &Scenario, arrivals: &mut Arrivals) -> DispatchLog {
    let server_names = Vec::from_iter(scenario.servers.iter().map(|spec| arrivals.names.intern(spec.name())));
    let mut dispatcher = Dispatcher::new(scenario, &server_names, arrivals);
    dispatcher.schedule_servers(scenario);
    while let Some(now) = dispatcher.next_instant() {
        dispatcher.advance_to(now);
    }
    DispatchLog { tasks: dispatcher.rows.into_vec(), samples: dispatcher.samples }
}

/// The scenario's settings, in the units that the dispatcher works in.
struct Limits {
    longest_dwell: Span,
    longest_response: Span,
    most_reassignments: u8,
    /// A server that has been silent for this long is disabled.
    longest_silence: Span,
}

struct Dispatcher<'a> {
    limits: Limits,
    arrivals: &'a Arrivals,
    /// The first task that has not arrived yet.
    next_arrival: TaskIndex,
    now: Time,
    events: EventQueue,
    /// Decides which assignments a server refuses.
    random: Rng,

    servers: Indexed<SimulatedServer<'a>>,
    ranking: Ranking,
    queues: Queues,
    /// Where each task is.
    places: Indexed<Place>,

    /// Each task's row of the dispatch table, as far as it is filled in.
    rows: Indexed<DispatchedTask>,
    samples: Vec<ServerSample>,
    sampling_interval: Span,
}

impl<'a> Dispatcher<'a> {
    fn new(scenario: &'a Scenario, server_names: &[Name], arrivals: &'a Arrivals) -> Dispatcher<'a> {
        let start = arrivals.window.from;
        let settings = &scenario.settings;
        let servers = scenario.servers.iter().zip(server_names);
        let (ranking, groups) = Ranking::new(&scenario.servers);
        Dispatcher {
            limits: Limits {
                longest_dwell: span_of_millis(settings.longest_dwell_ms),
                longest_response: span_of_millis(settings.longest_response_ms),
                most_reassignments: settings.most_reassignments,
                longest_silence: span_of_millis(settings.silence_ms),
            },
            arrivals,
            next_arrival: 0,
            now: start,
            events: EventQueue::default(),
            // The seed is inverted so that refusals do not use the same numbers as arrivals.
            random: Rng::with_seed(!u64::from(scenario.seed)),
            servers: servers.map(|(spec, &name)| SimulatedServer::new(spec, name, start)).collect(),
            ranking,
            queues: Queues::new(&groups, arrivals),
            places: arrivals.all.iter().map(|_| Place::Queued).collect(),
            rows: arrivals.all.iter().map(|arrival| arrival.task).collect(),
            samples: Vec::new(),
            sampling_interval: availability::sampling_interval(arrivals.window),
        }
    }

    /// The time of the next event or arrival, or `None` if nothing more will happen.
    fn next_instant(&self) -> Option<Time> {
        self.events.next_time().into_iter().chain(self.next_arrival_time()).min()
    }

    fn next_arrival_time(&self) -> Option<Time> {
        self.arrivals.all.get(self.next_arrival as usize).map(|arrival| arrival.task.received)
    }

    /// Everything that happens at one instant is taken in before any task is assigned, so that priority decides.
    fn advance_to(&mut self, now: Time) {
        self.now = now;
        while let Some(event) = self.events.pop_due(now) {
            self.handle(event);
        }
        let arrived = self.receive_arrivals();
        self.assign_queued_tasks();
        // Most tasks have been assigned by this point, and need no timer.
        for task in arrived {
            self.start_dwell_timer(task);
        }
    }

    /// Queues the tasks that arrive at this instant, and returns them.
    fn receive_arrivals(&mut self) -> Range<TaskIndex> {
        let first = self.next_arrival;
        while self.next_arrival_time() == Some(self.now) {
            self.enqueue(self.next_arrival);
            self.next_arrival += 1;
        }
        first..self.next_arrival
    }

    fn handle(&mut self, event: Event) {
        match event {
            Event::RunEnds(task) => self.on_run_end(task),
            Event::Server(server, change) => self.on_server_change(server, change),
            Event::ReachesServer(round) => self.on_reaching_server(round),
            Event::ResponseTimesOut(round) => self.on_response_timeout(round),
            Event::DwellTimesOut(round) => self.on_dwell_timeout(round),
            Event::Sampling => self.on_sampling(),
        }
    }

    fn schedule_after(&mut self, delay: Span, event: Event) {
        self.events.push(self.now + delay, event);
    }

    fn arrival(&self, task: TaskIndex) -> &'a Arrival {
        &self.arrivals.all[task as usize]
    }
}
