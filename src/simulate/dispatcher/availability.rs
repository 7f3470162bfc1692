//! Servers that register, go down and come back, and the samples that record their state and load.

use super::Dispatcher;
use super::events::{Event, ServerChange};
use super::index::ServerIndex;
use crate::model::scenario::{DowntimeKind, Scenario};
use crate::model::standard::{DispatchStatus, ServerState};
use crate::model::{Gauges, Span, Window};

/// Each server's load is sampled at most about this many times in a simulation.
const MAX_SAMPLES: i64 = 300;

/// The time between two samples of the load. It is a round length, and at least a second.
pub fn sampling_interval(window: Window) -> Span {
    Span::round_step(Span(window.length().0 / MAX_SAMPLES).max(Span::SECOND))
}

impl Dispatcher<'_> {
    /// Schedules the first sample, and every change that the scenario sets for its servers. The clock must still be
    /// at the start.
    pub(super) fn schedule_servers(&mut self, scenario: &Scenario) {
        self.schedule_after(self.sampling_interval, Event::Sampling);
        for (server, spec) in (0..).zip(&scenario.servers) {
            let mut schedule = |seconds: f64, change: ServerChange| {
                self.schedule_after(Span::from_secs_f64(seconds), Event::Server(server, change));
            };
            schedule(spec.registers_at_s, ServerChange::Registers);
            if let Some(seconds) = spec.deregisters_at_s {
                schedule(seconds, ServerChange::Deregisters);
            }
            for downtime in scenario.downtimes.iter().filter(|downtime| spec.is_called(&downtime.server)) {
                schedule(downtime.from_s, ServerChange::DowntimeBegins(downtime.kind));
                if let Some(seconds) = downtime.to_s {
                    schedule(seconds, ServerChange::DowntimeEnds(downtime.kind));
                }
            }
        }
    }

    /// A change of state is recorded at once, as a sample without gauges.
    pub(super) fn on_server_change(&mut self, server: ServerIndex, change: ServerChange) {
        self.ranking.note_change(server);
        let previous_state = self.servers[server].state();
        match change {
            ServerChange::Registers => self.servers[server].is_registered = true,
            ServerChange::Deregisters => self.servers[server].is_registered = false,
            ServerChange::DowntimeBegins(DowntimeKind::Maintenance) => self.servers[server].open_maintenances += 1,
            ServerChange::DowntimeEnds(DowntimeKind::Maintenance) => self.servers[server].open_maintenances -= 1,
            ServerChange::DowntimeBegins(DowntimeKind::Outage) => self.begin_outage(server),
            ServerChange::DowntimeEnds(DowntimeKind::Outage) => self.end_outage(server),
            ServerChange::SilenceTimesOut => self.disable_if_still_silent(server),
        }
        if self.servers[server].state() != previous_state {
            self.samples.push(self.servers[server].sample(self.now, Gauges::default()));
        }
    }

    /// The running tasks fail at once, but the dispatcher goes on assigning tasks until it notices the silence.
    fn begin_outage(&mut self, index: ServerIndex) {
        let server = &mut self.servers[index];
        server.open_outages += 1;
        server.silence_deadline.get_or_insert(self.now + self.limits.longest_silence);
        for task in server.running_tasks() {
            self.end_run(task, index, DispatchStatus::Failed);
        }
        self.schedule_after(self.limits.longest_silence, Event::Server(index, ServerChange::SilenceTimesOut));
    }

    fn end_outage(&mut self, index: ServerIndex) {
        let server = &mut self.servers[index];
        server.open_outages -= 1;
        if server.open_outages == 0 {
            server.silence_deadline = None;
            server.is_disabled = false;
            self.start_waiting_tasks(index);
        }
    }

    /// The timer is out of date if the server has answered since, or was silent already when it was set.
    fn disable_if_still_silent(&mut self, index: ServerIndex) {
        let server = &mut self.servers[index];
        if server.silence_deadline == Some(self.now) {
            server.is_disabled = true;
            for turn in server.waiting.clone() {
                self.reassign(turn.task);
            }
        }
    }

    /// A server that is down or deregistered reports nothing. Sampling stops when the last task has arrived.
    pub(super) fn on_sampling(&mut self) {
        for server in self.servers.iter_mut() {
            let gauges = server.take_gauges(self.now, self.sampling_interval);
            if server.open_outages == 0 && server.state() != ServerState::Deregistered {
                self.samples.push(server.sample(self.now, gauges));
            }
        }
        if self.now < self.arrivals.window.to {
            self.schedule_after(self.sampling_interval, Event::Sampling);
        }
    }
}
