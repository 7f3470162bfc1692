//! A server while it is simulated: what it holds, and how loaded it is.

use std::collections::BTreeSet;

use super::arrivals::Arrival;
use crate::model::scenario::ServerSpec;
use crate::model::standard::ServerState;
use crate::model::{Gauges, Name, Span, Time};

/// A task's priority and its place in the order of arrival.
pub type Turn = (u8, u32);

pub struct Host<'a> {
    pub spec: &'a ServerSpec,
    pub name: Name,
    pub is_registered: bool,
    /// How many of each are under way, since two may overlap.
    pub maintenances: u32,
    pub outages: u32,
    /// When the dispatcher will notice an outage, or has.
    pub noticed_at: Option<Time>,
    pub is_disabled: bool,
    /// Assigned to it, and not yet there.
    pub on_the_way: u32,
    pub last_assigned: Option<Time>,
    pub waiting: BTreeSet<Turn>,
    pub running: BTreeSet<u32>,
    /// The shares of its cores, GPUs and memory that are in use.
    used: [f64; 3],
    /// Since the last sample: those shares summed over time, and the bytes that it was sent.
    sums: [f64; 3],
    pub bytes: f64,
    summed_to: Time,
    gpu_tasks: u32,
    memory_mb: f64,
}

impl<'a> Host<'a> {
    pub fn new(spec: &'a ServerSpec, name: Name, start: Time) -> Host<'a> {
        Host {
            spec,
            name,
            is_registered: false,
            maintenances: 0,
            outages: 0,
            noticed_at: None,
            is_disabled: false,
            on_the_way: 0,
            last_assigned: None,
            waiting: BTreeSet::new(),
            running: BTreeSet::new(),
            used: [0.0; 3],
            sums: [0.0; 3],
            bytes: 0.0,
            summed_to: start,
            gpu_tasks: 0,
            memory_mb: 0.0,
        }
    }

    /// As the dispatcher knows it.
    pub fn state(&self) -> ServerState {
        match self {
            Host { is_registered: false, .. } => ServerState::Deregistered,
            Host { maintenances: 1.., .. } => ServerState::Maintenance,
            Host { is_disabled: true, .. } => ServerState::Disabled,
            _ => ServerState::Enabled,
        }
    }

    fn not_started(&self) -> usize {
        self.on_the_way as usize + self.waiting.len()
    }

    pub fn takes_a_task(&self) -> bool {
        let places = u64::from(self.spec.cores) + u64::from(self.spec.queue.unwrap_or(self.spec.cores));
        self.state() == ServerState::Enabled && ((self.running.len() + self.not_started()) as u64) < places
    }

    pub fn has_a_free_core(&self) -> bool {
        self.outages == 0 && self.running.len() < self.spec.cores as usize
    }

    /// CPU use, memory use and waiting tasks: the lowest is chosen. Equal servers take turns.
    /// Floats that are not negative sort as their bits do.
    pub fn pressure(&self) -> (u64, u64, usize, Option<Time>) {
        (self.used[0].to_bits(), self.used[2].to_bits(), self.not_started(), self.last_assigned)
    }

    /// Starts or ends a task.
    pub fn set_running(&mut self, now: Time, task: u32, arrival: &Arrival, runs: bool) {
        self.sum_up_to(now);
        let _ = if runs { self.running.insert(task) } else { self.running.remove(&task) };
        // Whole megabytes add up exactly, so that equal servers tie.
        let (gpus, memory) = (u32::from(arrival.gpu), f64::from(arrival.memory_mb).ceil());
        (self.gpu_tasks, self.memory_mb) = if runs {
            (self.gpu_tasks + gpus, self.memory_mb + memory)
        } else {
            (self.gpu_tasks - gpus, self.memory_mb - memory)
        };
        self.used = [
            self.running.len() as f64 / f64::from(self.spec.cores),
            (f64::from(self.gpu_tasks) / f64::from(self.spec.gpus.max(1))).min(1.0),
            self.memory_mb / (1_024.0 * self.spec.memory_gb),
        ];
    }

    fn sum_up_to(&mut self, now: Time) {
        let seconds = (now - std::mem::replace(&mut self.summed_to, now)).secs_f64();
        self.sums = std::array::from_fn(|gauge| self.sums[gauge] + self.used[gauge] * seconds);
    }

    /// The means over the time since the last sample.
    pub fn take_gauges(&mut self, now: Time, interval: Span) -> Gauges {
        self.sum_up_to(now);
        let [cpu, gpu, memory] = std::mem::take(&mut self.sums).map(|sum| 100.0 * sum);
        let tenths = |sum: f64| (10.0 * sum / interval.secs_f64()).round() / 10.0;
        [Some(cpu), (self.spec.gpus > 0).then_some(gpu), Some(memory), Some(8e-6 * std::mem::take(&mut self.bytes))]
            .map(|sum| sum.map(tenths))
    }
}
