//! A server while it is simulated: its state, the tasks that it holds, and how loaded it is.

use std::collections::BTreeSet;

use fastrand::Rng;

use super::index::TaskIndex;
use super::queues::Turn;
use crate::model::scenario::ServerSpec;
use crate::model::standard::ServerState;
use crate::model::{Gauges, Name, ServerSample, Span, Time};
use crate::simulate::arrivals::{Arrival, span_of_millis};

const MB_PER_GB: f64 = 1_024.0;
const MEGABITS_PER_BYTE: f64 = 8e-6;

pub struct SimulatedServer<'a> {
    pub spec: &'a ServerSpec,
    pub name: Name,
    /// How long an assignment takes to reach it.
    pub latency: Span,

    pub is_registered: bool,
    /// Downtimes may overlap, so these count how many are under way.
    pub open_maintenances: u32,
    pub open_outages: u32,
    /// During an outage, this is when the dispatcher notices the silence.
    pub silence_deadline: Option<Time>,
    /// Whether the dispatcher has noticed an outage.
    pub is_disabled: bool,

    /// How many tasks are assigned to it and have not reached it yet.
    pub tasks_on_the_way: u32,
    /// The tasks that have reached it and wait for a core.
    pub waiting: BTreeSet<Turn>,
    running: BTreeSet<TaskIndex>,
    last_assigned: Option<Time>,

    running_gpu_tasks: u32,
    memory_used_mb: f64,
    /// The shares that are in use at present, where 1 is all.
    usage: Usage,
    /// Those shares integrated over the seconds from the last sample to `integrated_to`.
    usage_seconds: Usage,
    integrated_to: Time,
    bytes_since_sample: f64,
}

#[derive(Default)]
struct Usage {
    cpu: f64,
    gpu: f64,
    memory: f64,
}

/// Servers are compared field by field, and the least loaded gets the task.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Load {
    /// These two are the bits of a float, which for one that is not negative sort as its value does.
    cpu_share_bits: u64,
    memory_share_bits: u64,
    tasks_not_started: usize,
    /// This makes equally loaded servers take turns.
    last_assigned: Option<Time>,
}

impl<'a> SimulatedServer<'a> {
    pub fn new(spec: &'a ServerSpec, name: Name, start: Time) -> SimulatedServer<'a> {
        SimulatedServer {
            spec,
            name,
            latency: span_of_millis(spec.latency_ms),
            is_registered: false,
            open_maintenances: 0,
            open_outages: 0,
            silence_deadline: None,
            is_disabled: false,
            tasks_on_the_way: 0,
            waiting: BTreeSet::new(),
            running: BTreeSet::new(),
            last_assigned: None,
            running_gpu_tasks: 0,
            memory_used_mb: 0.0,
            usage: Usage::default(),
            usage_seconds: Usage::default(),
            integrated_to: start,
            bytes_since_sample: 0.0,
        }
    }

    /// The state that the dispatcher knows of. An outage does not show until it has been noticed.
    pub fn state(&self) -> ServerState {
        if !self.is_registered {
            ServerState::Deregistered
        } else if self.open_maintenances > 0 {
            ServerState::Maintenance
        } else if self.is_disabled {
            ServerState::Disabled
        } else {
            ServerState::Enabled
        }
    }

    /// Whether the dispatcher may assign it one more task.
    pub fn can_take_task(&self) -> bool {
        let capacity = u64::from(self.spec.cores) + u64::from(self.spec.queue.unwrap_or(self.spec.cores));
        let held = (self.running.len() + self.tasks_not_started()) as u64;
        self.state() == ServerState::Enabled && held < capacity
    }

    /// Decides whether a task that reaches it is turned away. A number is drawn only if chance has a part in that.
    pub fn refuses_task(&self, random: &mut Rng) -> bool {
        self.is_disabled || (self.spec.refusal_rate > 0.0 && random.f64() < self.spec.refusal_rate)
    }

    pub fn can_start_task(&self) -> bool {
        self.open_outages == 0 && self.running.len() < self.spec.cores as usize
    }

    pub fn load(&self) -> Load {
        Load {
            cpu_share_bits: self.usage.cpu.to_bits(),
            memory_share_bits: self.usage.memory.to_bits(),
            tasks_not_started: self.tasks_not_started(),
            last_assigned: self.last_assigned,
        }
    }

    fn tasks_not_started(&self) -> usize {
        self.tasks_on_the_way as usize + self.waiting.len()
    }

    pub fn running_tasks(&self) -> Vec<TaskIndex> {
        self.running.iter().copied().collect()
    }

    pub fn note_assignment(&mut self, now: Time, bytes: u64) {
        self.tasks_on_the_way += 1;
        self.bytes_since_sample += bytes as f64;
        self.last_assigned = Some(now);
    }

    pub fn start_task(&mut self, now: Time, task: TaskIndex, arrival: &Arrival) {
        self.running.insert(task);
        self.running_gpu_tasks += u32::from(arrival.needs_gpu);
        self.memory_used_mb += whole_megabytes(arrival);
        self.update_usage(now);
    }

    pub fn end_task(&mut self, now: Time, task: TaskIndex, arrival: &Arrival) {
        self.running.remove(&task);
        self.running_gpu_tasks -= u32::from(arrival.needs_gpu);
        self.memory_used_mb -= whole_megabytes(arrival);
        self.update_usage(now);
    }

    fn update_usage(&mut self, now: Time) {
        self.integrate_usage(now);
        self.usage = Usage {
            cpu: self.running.len() as f64 / f64::from(self.spec.cores),
            gpu: (f64::from(self.running_gpu_tasks) / f64::from(self.spec.gpus.max(1))).min(1.0),
            memory: self.memory_used_mb / (MB_PER_GB * self.spec.memory_gb),
        };
    }

    fn integrate_usage(&mut self, now: Time) {
        let seconds = (now - self.integrated_to).secs_f64();
        self.usage_seconds.cpu += self.usage.cpu * seconds;
        self.usage_seconds.gpu += self.usage.gpu * seconds;
        self.usage_seconds.memory += self.usage.memory * seconds;
        self.integrated_to = now;
    }

    /// Gives each gauge's mean over the `interval` since the last call, to one decimal, and begins the next interval.
    pub fn take_gauges(&mut self, now: Time, interval: Span) -> Gauges {
        self.integrate_usage(now);
        let Usage { cpu, gpu, memory } = std::mem::take(&mut self.usage_seconds);
        let megabits = MEGABITS_PER_BYTE * std::mem::take(&mut self.bytes_since_sample);
        let mean = |total: f64| (10.0 * total / interval.secs_f64()).round() / 10.0;
        let mean_percent = |share_seconds: f64| mean(100.0 * share_seconds);
        let has_gpu = self.spec.gpus > 0;
        [Some(mean_percent(cpu)), has_gpu.then(|| mean_percent(gpu)), Some(mean_percent(memory)), Some(mean(megabits))]
    }

    pub fn sample(&self, time: Time, gauges: Gauges) -> ServerSample {
        ServerSample { time, server: self.name, state: Some(self.state()), gauges }
    }
}

/// Whole numbers add up exactly in a float, so that servers with the same tasks tie.
fn whole_megabytes(arrival: &Arrival) -> f64 {
    f64::from(arrival.memory_mb).ceil()
}
