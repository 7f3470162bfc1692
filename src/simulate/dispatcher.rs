//! A dispatcher that follows the standard, from event to event. `docs/simulator.md` has the rules.

use std::cmp::Reverse;
use std::collections::{BTreeSet, BinaryHeap};

use fastrand::Rng;
use foldhash::HashMap;

use super::arrivals::{Arrival, Arrivals};
use super::host::{Host, Turn};
use crate::model::scenario::{DowntimeKind, Scenario, Settings};
use crate::model::standard::{DispatchStatus, ServerState};
use crate::model::{DispatchedTask, Name, ServerSample, Span, Time};

/// The servers are sampled at most this often in a run.
const MAX_SAMPLES: i64 = 300;
/// A limit is broken just after it is reached.
const INSTANT: Span = Span(1);

/// Events at one instant happen in this order. Those of a task name its try, and lapse once it is on another.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Event {
    Ends(u32),
    Server(u32, Change),
    Reaches(u32, u8),
    GotNoResponse(u32, u8),
    GotNoServer(u32, u8),
    Sampling,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Change {
    Registers,
    Begins(DowntimeKind),
    Ends(DowntimeKind),
    IsMissed,
    Deregisters,
}

/// Where a task is, with the index of its server.
#[derive(Clone, Copy, PartialEq)]
enum Place {
    InLine,
    OnTheWayTo(u32),
    WaitingOn(u32),
    RunningOn(u32),
    Done,
}

/// The tasks that the same servers can run.
struct Line {
    able: Vec<u32>,
    turns: BTreeSet<Turn>,
}

pub struct Dispatcher<'a> {
    settings: &'a Settings,
    arrivals: &'a Arrivals,
    hosts: Vec<Host<'a>>,
    /// Every host that takes a task, and some that no longer do. It spares asking them all at each event.
    may_have_room: Vec<u32>,
    lines: Vec<Line>,
    line_of: Vec<u32>,
    places: Vec<Place>,
    events: BinaryHeap<Reverse<(Time, Event)>>,
    now: Time,
    random: Rng,
    interval: Span,
    tasks: Vec<DispatchedTask>,
    samples: Vec<ServerSample>,
}

fn millis(ms: f64) -> Span {
    Span::from_secs_f64(ms / 1e3)
}

impl<'a> Dispatcher<'a> {
    /// `servers` has the names of the scenario's servers.
    pub fn run(
        scenario: &'a Scenario,
        servers: &[Name],
        arrivals: &'a Arrivals,
    ) -> (Vec<DispatchedTask>, Vec<ServerSample>) {
        let mut dispatcher = Dispatcher::new(scenario, servers, arrivals);
        let mut coming = (0..).zip(&arrivals.all).peekable();
        loop {
            let next_event = dispatcher.events.peek().map(|&Reverse((time, _))| time);
            let Some(now) = next_event.into_iter().chain(coming.peek().map(|(_, next)| next.task.received)).min()
            else {
                break;
            };
            dispatcher.now = now;
            while let Some(&Reverse((_, event))) = dispatcher.events.peek().filter(|next| next.0.0 == now) {
                dispatcher.events.pop();
                dispatcher.handle(event);
            }
            let first = coming.peek().map_or(0, |&(task, _)| task);
            let arrived = std::iter::from_fn(|| coming.next_if(|(_, next)| next.task.received == now)).count() as u32;
            (first..first + arrived).for_each(|task| dispatcher.join_line(task));
            dispatcher.dispatch();
            (first..first + arrived).for_each(|task| dispatcher.limit_dwell(task));
        }
        (dispatcher.tasks, dispatcher.samples)
    }

    fn new(scenario: &'a Scenario, servers: &[Name], arrivals: &'a Arrivals) -> Dispatcher<'a> {
        let (start, (lines, line_of)) = (arrivals.window.from, lines(scenario, arrivals));
        let interval = Span::round_step(Span(arrivals.window.length().0 / MAX_SAMPLES).max(Span::SECOND));
        let mut events = BinaryHeap::from([Reverse((start + interval, Event::Sampling))]);
        for (host, spec) in (0..).zip(&scenario.servers) {
            let downtimes = scenario.downtimes.iter().filter(|downtime| spec.is_called(&downtime.server));
            let changes = downtimes.flat_map(|down| {
                [(Some(down.from_s), Change::Begins(down.kind)), (down.to_s, Change::Ends(down.kind))]
            });
            for (at, change) in changes
                .chain([(Some(spec.registers_at_s), Change::Registers), (spec.deregisters_at_s, Change::Deregisters)])
            {
                events.extend(
                    at.map(|seconds| Reverse((start + Span::from_secs_f64(seconds), Event::Server(host, change)))),
                );
            }
        }
        Dispatcher {
            settings: &scenario.settings,
            arrivals,
            hosts: scenario.servers.iter().zip(servers).map(|(spec, &name)| Host::new(spec, name, start)).collect(),
            may_have_room: Vec::new(),
            lines,
            line_of,
            places: vec![Place::InLine; arrivals.all.len()],
            events,
            now: start,
            random: Rng::with_seed(!u64::from(scenario.seed)),
            interval,
            tasks: arrivals.all.iter().map(|arrival| arrival.task).collect(),
            samples: Vec::new(),
        }
    }

    fn after(&mut self, span: Span, event: Event) {
        self.events.push(Reverse((self.now + span, event)));
    }

    fn arrival(&self, task: u32) -> &'a Arrival {
        &self.arrivals.all[task as usize]
    }

    fn turn(&self, task: u32) -> Turn {
        (self.arrival(task).task.priority.unwrap_or(u8::MAX), task)
    }

    /// Where the task is, if it is still on this try.
    fn place_on(&self, task: u32, try_number: u8) -> Option<Place> {
        (self.tasks[task as usize].reassignments == try_number).then(|| self.places[task as usize])
    }

    fn handle(&mut self, event: Event) {
        match event {
            Event::Ends(task) => {
                if let Place::RunningOn(host) = self.places[task as usize] {
                    self.end_run(
                        task,
                        host,
                        if self.arrival(task).fails { DispatchStatus::Failed } else { DispatchStatus::Complete },
                    );
                    self.start_waiting_tasks(host);
                }
            }
            Event::Server(host, change) => self.change(host, change),
            Event::Reaches(task, try_number) => {
                if let Some(Place::OnTheWayTo(host)) = self.place_on(task, try_number) {
                    self.reach(task, host);
                }
            }
            Event::GotNoResponse(task, try_number) => {
                if let Some(Place::OnTheWayTo(_) | Place::WaitingOn(_)) = self.place_on(task, try_number) {
                    self.take_back(task);
                }
            }
            Event::GotNoServer(task, try_number) => {
                if self.place_on(task, try_number) == Some(Place::InLine) {
                    self.leave(task);
                    self.finish(task, DispatchStatus::AssignFailed);
                }
            }
            Event::Sampling => self.sample(),
        }
    }

    fn join_line(&mut self, task: u32) {
        let turn = self.turn(task);
        self.lines[self.line_of[task as usize] as usize].turns.insert(turn);
        self.places[task as usize] = Place::InLine;
    }

    fn limit_dwell(&mut self, task: u32) {
        if self.places[task as usize] == Place::InLine {
            self.after(
                millis(self.settings.longest_dwell_ms) + INSTANT,
                Event::GotNoServer(task, self.tasks[task as usize].reassignments),
            );
        }
    }

    /// Takes a task from where it waits.
    fn leave(&mut self, task: u32) {
        let turn = self.turn(task);
        match self.places[task as usize] {
            Place::InLine => drop(self.lines[self.line_of[task as usize] as usize].turns.remove(&turn)),
            Place::OnTheWayTo(host) => self.hosts[host as usize].on_the_way -= 1,
            Place::WaitingOn(host) => drop(self.hosts[host as usize].waiting.remove(&turn)),
            Place::RunningOn(_) | Place::Done => {}
        }
        if let Place::OnTheWayTo(host) | Place::WaitingOn(host) = self.places[task as usize] {
            self.note_room(host);
        }
    }

    fn note_room(&mut self, host: u32) {
        if !self.may_have_room.contains(&host) {
            self.may_have_room.push(host);
        }
    }

    /// Gives out tasks in turn. One that no server takes does not hold up those that another server can run.
    fn dispatch(&mut self) {
        while self.lines.iter().any(|line| !line.turns.is_empty()) {
            self.may_have_room.retain(|&host| self.hosts[host as usize].takes_a_task());
            let can_go =
                |line: &&Line| !line.turns.is_empty() && self.may_have_room.iter().any(|host| line.able.contains(host));
            let Some(&(_, task)) = self.lines.iter().filter(can_go).filter_map(|line| line.turns.first()).min() else {
                return;
            };
            let DispatchedTask { class, server: last_server, .. } = self.tasks[task as usize];
            let able = self.lines[self.line_of[task as usize] as usize]
                .able
                .iter()
                .map(|&index| (index, &self.hosts[index as usize]));
            let chosen = able.filter(|(_, host)| host.takes_a_task()).min_by_key(|(_, host)| {
                (
                    host.name == last_server,
                    class.preferred_server().is_some_and(|kind| kind != host.spec.kind),
                    host.pressure(),
                )
            });
            self.assign(task, chosen.expect("a server takes it").0);
        }
    }

    fn assign(&mut self, task: u32, index: u32) {
        self.leave(task);
        let (host, row) = (&mut self.hosts[index as usize], &mut self.tasks[task as usize]);
        (row.assigned, row.server, self.places[task as usize]) = (Some(self.now), host.name, Place::OnTheWayTo(index));
        (host.on_the_way, host.bytes) = (host.on_the_way + 1, host.bytes + row.bytes.unwrap_or(0) as f64);
        host.last_assigned = Some(self.now);
        let (try_number, latency) = (row.reassignments, millis(host.spec.latency_ms));
        if latency == Span::ZERO {
            self.reach(task, index);
        } else if latency > millis(self.settings.longest_response_ms) {
            self.after(millis(self.settings.longest_response_ms) + INSTANT, Event::GotNoResponse(task, try_number));
        } else {
            self.after(latency, Event::Reaches(task, try_number));
        }
    }

    fn reach(&mut self, task: u32, index: u32) {
        let Host { is_disabled, spec, .. } = self.hosts[index as usize];
        if is_disabled || (spec.refusal_rate > 0.0 && self.random.f64() < spec.refusal_rate) {
            return self.take_back(task);
        }
        self.leave(task);
        let turn = self.turn(task);
        self.hosts[index as usize].waiting.insert(turn);
        self.places[task as usize] = Place::WaitingOn(index);
        self.start_waiting_tasks(index);
        if self.places[task as usize] == Place::WaitingOn(index) {
            let left = millis(self.settings.longest_response_ms) - millis(spec.latency_ms);
            self.after(left + INSTANT, Event::GotNoResponse(task, self.tasks[task as usize].reassignments));
        }
    }

    /// After a failed assignment, or past the longest response.
    fn take_back(&mut self, task: u32) {
        self.leave(task);
        if self.tasks[task as usize].reassignments == self.settings.most_reassignments {
            return self.finish(task, DispatchStatus::AssignFailed);
        }
        self.tasks[task as usize].reassignments += 1;
        self.join_line(task);
        self.limit_dwell(task);
    }

    /// A server responds when it starts a task.
    fn start_waiting_tasks(&mut self, index: u32) {
        while self.hosts[index as usize].has_a_free_core()
            && let Some((_, task)) = self.hosts[index as usize].waiting.pop_first()
        {
            let arrival = self.arrival(task);
            self.hosts[index as usize].set_running(self.now, task, arrival, true);
            (self.tasks[task as usize].responded, self.places[task as usize]) =
                (Some(self.now), Place::RunningOn(index));
            self.after(arrival.run, Event::Ends(task));
        }
    }

    fn end_run(&mut self, task: u32, index: u32, status: DispatchStatus) {
        let arrival = self.arrival(task);
        self.hosts[index as usize].set_running(self.now, task, arrival, false);
        self.note_room(index);
        self.finish(task, status);
    }

    fn finish(&mut self, task: u32, status: DispatchStatus) {
        let row = &mut self.tasks[task as usize];
        (row.ended, row.status, self.places[task as usize]) = (Some(self.now), status, Place::Done);
    }

    fn change(&mut self, index: u32, change: Change) {
        self.note_room(index);
        let (now, silence) = (self.now, millis(self.settings.silence_ms));
        let host = &mut self.hosts[index as usize];
        let before = host.state();
        match change {
            Change::Registers | Change::Deregisters => host.is_registered = change == Change::Registers,
            Change::Begins(DowntimeKind::Maintenance) => host.maintenances += 1,
            Change::Ends(DowntimeKind::Maintenance) => host.maintenances -= 1,
            Change::Begins(DowntimeKind::Outage) => {
                (host.outages, host.noticed_at) = (host.outages + 1, host.noticed_at.or(Some(now + silence)));
                host.running.clone().into_iter().for_each(|task| self.end_run(task, index, DispatchStatus::Failed));
                self.after(silence, Event::Server(index, Change::IsMissed));
            }
            Change::Ends(DowntimeKind::Outage) => {
                host.outages -= 1;
                if host.outages == 0 {
                    (host.noticed_at, host.is_disabled) = (None, false);
                    self.start_waiting_tasks(index);
                }
            }
            Change::IsMissed if host.noticed_at == Some(now) => {
                host.is_disabled = true;
                host.waiting.clone().into_iter().for_each(|(_, task)| self.take_back(task));
            }
            Change::IsMissed => {}
        }
        let host = &self.hosts[index as usize];
        if host.state() != before {
            self.samples.push(ServerSample {
                time: now,
                server: host.name,
                state: Some(host.state()),
                gauges: [None; 4],
            });
        }
    }

    fn sample(&mut self) {
        for host in &mut self.hosts {
            let gauges = host.take_gauges(self.now, self.interval);
            if host.outages == 0 && host.state() != ServerState::Deregistered {
                self.samples.push(ServerSample {
                    time: self.now,
                    server: host.name,
                    state: Some(host.state()),
                    gauges,
                });
            }
        }
        if self.now < self.arrivals.window.to {
            self.after(self.interval, Event::Sampling);
        }
    }
}

/// With the line of each task.
fn lines(scenario: &Scenario, arrivals: &Arrivals) -> (Vec<Line>, Vec<u32>) {
    let (mut lines, mut by_servers, mut by_content) = (Vec::new(), HashMap::default(), HashMap::default());
    let line_of = |&Arrival { task, gpu, .. }: &Arrival| {
        *by_content.entry((task.content, gpu)).or_insert_with(|| {
            let able = (0..)
                .zip(&scenario.servers)
                .filter(|(_, spec)| spec.can_run(arrivals.names.get(task.content)) && (!gpu || spec.gpus > 0));
            let able: Vec<u32> = able.map(|(index, _)| index).collect();
            *by_servers.entry(able.clone()).or_insert_with(|| {
                lines.push(Line { able, turns: BTreeSet::new() });
                lines.len() as u32 - 1
            })
        })
    };
    let line_of = arrivals.all.iter().map(line_of).collect();
    (lines, line_of)
}
