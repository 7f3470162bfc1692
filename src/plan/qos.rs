//! Tasks with several needs, on machines that differ. `docs/qos.md` marks which rules are our reading.

use std::cmp::Ordering;

use serde::{Deserialize, Serialize};

use super::{Strategy, Weights};
use crate::analysis::spread::Spread;
use crate::model::{Machine, QosTask};
use crate::support::sorting::Sorting;

/// Sums of floats that differ by less than this share are taken for equal.
const NOISE: f64 = 1e-12;

#[derive(Clone, Copy, Default)]
pub struct Placement {
    pub machine: usize,
    pub start: f64,
    pub end: f64,
    /// Whether it gets its time, its reliability and its security.
    pub met: [bool; 3],
    pub utility: f64,
}

pub struct Schedule {
    /// In the order of the requests.
    pub placements: Vec<Placement>,
    /// By machine.
    pub busy: Vec<f64>,
    /// The first submit. A makespan that counted from the first start would reward starting late.
    pub begins: f64,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Figures {
    pub utility: f64,
    pub mean_completion: f64,
    pub makespan: f64,
    pub deviation: f64,
}

fn compare(a: f64, b: f64) -> Ordering {
    if (a - b).abs() <= NOISE * a.max(b) { Ordering::Equal } else { a.total_cmp(&b) }
}

/// Where a schedule's time begins.
pub fn first_submit(requests: &[QosTask]) -> f64 {
    requests.iter().map(|request| request.submit).fold(f64::MAX, f64::min)
}

pub fn utility(request: &QosTask, met: [bool; 3], usual: Weights<4>) -> f64 {
    let weights = Weights(std::array::from_fn(|place| request.weights[place].unwrap_or(usual.0[place])));
    let ([time, reliability, security], priority) = (met.map(f64::from), f64::from(request.priority));
    priority * weights.times([time, reliability, security, priority / 3.0])
}

impl Schedule {
    /// There is at least one machine. A strategy for equal workers stands for round robin.
    pub fn of(requests: &[QosTask], machines: &[Machine], strategy: Strategy, weights: Weights<4>) -> Schedule {
        let mut order = Vec::from_iter(0..requests.len());
        if strategy.needs_machines() {
            let priority = |task: usize| if strategy == Strategy::Qos { requests[task].priority } else { 0 };
            order.order_by(|&a, &b| priority(b).cmp(&priority(a)).then(requests[b].size.total_cmp(&requests[a].size)));
        }
        let (mut free_at, mut busy) = (vec![0.0; machines.len()], vec![0.0; machines.len()]);
        let mut placements = vec![Placement::default(); requests.len()];
        for task in order {
            let request = &requests[task];
            let on = |machine: usize| place(request, machines, machine, free_at[machine], weights);
            let beats = |new: &Placement, old: &Placement| {
                let (a, b) = (new.machine, old.machine);
                let order = match strategy {
                    Strategy::Qos => compare(old.utility, new.utility)
                        .then(compare(busy[a], busy[b]))
                        .then(compare(machines[b].mips, machines[a].mips)),
                    _ => compare(new.end, old.end),
                };
                order.is_lt()
            };
            let chosen = match strategy.needs_machines() {
                true => (1..machines.len()).map(on).fold(on(0), |old, new| if beats(&new, &old) { new } else { old }),
                false => on(task % machines.len()),
            };
            free_at[chosen.machine] = chosen.end;
            busy[chosen.machine] += request.size / machines[chosen.machine].mips;
            placements[task] = chosen;
        }
        Schedule { placements, busy, begins: first_submit(requests) }
    }

    pub fn figures(&self) -> Figures {
        let all = |value: fn(&Placement) -> f64| self.placements.iter().map(value);
        Figures {
            utility: all(|placed| placed.utility).sum(),
            mean_completion: all(|placed| placed.end).sum::<f64>() / self.placements.len() as f64,
            makespan: all(|placed| placed.end).fold(0.0, f64::max) - self.begins,
            deviation: Spread::of(&self.busy).deviation,
        }
    }
}

fn place(request: &QosTask, machines: &[Machine], machine: usize, free_at: f64, weights: Weights<4>) -> Placement {
    let Machine { mips, reliability, security, .. } = machines[machine];
    let start = request.submit.max(free_at);
    let end = start + request.size / mips;
    let in_time = request.deadline().is_none_or(|deadline| compare(end, deadline).is_le());
    let met = [in_time, reliability >= request.reliability, security >= request.security];
    Placement { machine, start, end, met, utility: utility(request, met, weights) }
}

/// No schedule has a shorter makespan.
pub fn lower_bound(requests: &[QosTask], machines: &[Machine]) -> f64 {
    let (sizes, speeds) = (requests.iter().map(|request| request.size), machines.iter().map(|machine| machine.mips));
    let (all_at_once, fastest, begins) =
        (sizes.sum::<f64>() / speeds.clone().sum::<f64>(), speeds.fold(0.0, f64::max), first_submit(requests));
    requests.iter().map(|request| request.submit - begins + request.size / fastest).fold(all_at_once, f64::max)
}

/// How much speed the deadlines need at least, beside what the machines have. Both are MIPS.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Capacity {
    pub needed: f64,
    pub pool: f64,
    /// The fewest machines that reach it, if they do.
    pub fewest: Option<usize>,
}

impl Capacity {
    pub fn of(requests: &[QosTask], machines: &[Machine]) -> Capacity {
        let first_submit = first_submit(requests);
        let allowed = |request: &QosTask| Some((request.submit - first_submit + request.expected?, request.size));
        let mut due: Vec<(f64, f64)> = requests.iter().filter_map(allowed).collect();
        due.order_by(|a, b| a.0.total_cmp(&b.0));
        let due_by = running_sums(due.iter().map(|&(_, size)| size)).zip(&due);
        let needed = due_by.map(|(size, (seconds, _))| size / seconds).fold(0.0, f64::max);

        let mut speeds: Vec<f64> = machines.iter().map(|machine| machine.mips).collect();
        speeds.order_by(|a, b| b.total_cmp(a));
        let fewest = running_sums(speeds.iter().copied()).position(|speed| compare(speed, needed).is_ge());
        Capacity { needed, pool: speeds.iter().sum(), fewest: fewest.map(|last| last + 1) }
    }
}

fn running_sums(values: impl Iterator<Item = f64>) -> impl Iterator<Item = f64> {
    values.scan(0.0, |sum, value| {
        *sum += value;
        Some(*sum)
    })
}
