//! Schedules tasks with several needs on machines that differ. `docs/qos.md` marks which rules are our reading.

use std::cmp::Ordering;

use serde::{Deserialize, Serialize};

use super::agenda::Agenda;
use super::pool::first_submit;
use super::{PlanOptions, Strategy, Weights};
use crate::analysis::lane::UnmetNeeds;
use crate::analysis::spread::Spread;
use crate::model::{Machine, QosTask};
use crate::support::sorting::Sorting;

/// Sums of floats that differ by less than this share are taken for equal.
const ROUNDING_ERROR: f64 = 1e-12;
pub const HIGHEST_PRIORITY: u8 = 3;

/// What a task asks of its machine.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Need {
    Time,
    Reliability,
    Security,
}

impl Need {
    pub const ALL: [Need; 3] = [Need::Time, Need::Reliability, Need::Security];

    /// Its name in output.
    pub fn key(self) -> &'static str {
        match self {
            Need::Time => "time",
            Need::Reliability => "reliability",
            Need::Security => "security",
        }
    }

    /// The needs that are marked as unmet.
    pub fn each_in(unmet: UnmetNeeds) -> impl Iterator<Item = Need> {
        Need::ALL.into_iter().filter(move |need| match need {
            Need::Time => unmet.time,
            Need::Reliability => unmet.reliability,
            Need::Security => unmet.security,
        })
    }
}

/// Where and when one task runs, and what it gets there.
#[derive(Clone, Copy, Default)]
pub struct Placement {
    /// An index into the machines.
    pub machine: usize,
    pub start: f64,
    pub end: f64,
    pub unmet: UnmetNeeds,
    pub utility: f64,
}

/// Its times are in seconds.
pub struct Schedule {
    /// A placement for each task, in the order of the tasks.
    pub placements: Vec<Placement>,
    /// Each machine's busy time.
    pub busy: Vec<f64>,
    pub first_submit: f64,
    /// When each machine is still free.
    pub agendas: Vec<Agenda>,
}

/// What a schedule achieves. All but the utility are in seconds.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct QosMetrics {
    pub utility: f64,
    pub mean_completion: f64,
    pub makespan: f64,
    /// The standard deviation of the machines' busy times.
    pub deviation: f64,
}

/// Compares two numbers that are not negative, and takes a rounding error for a tie.
pub fn compare_roughly(a: f64, b: f64) -> Ordering {
    if (a - b).abs() <= ROUNDING_ERROR * a.max(b) { Ordering::Equal } else { a.total_cmp(&b) }
}

/// What a task is worth if it gets all but these needs. Its own weights outrank the plan's.
pub fn utility(task: &QosTask, unmet: UnmetNeeds, Weights(plan_weights): Weights<4>) -> f64 {
    let weights = Weights(std::array::from_fn(|index| task.weights[index].unwrap_or(plan_weights[index])));
    let priority = f64::from(task.priority);
    let [time, reliability, security] = [!unmet.time, !unmet.reliability, !unmet.security].map(f64::from);
    priority * weights.weighted_sum([time, reliability, security, priority / f64::from(HIGHEST_PRIORITY)])
}

impl Schedule {
    /// There must be at least one machine. Any strategy for equal workers stands for round robin.
    pub fn of(tasks: &[QosTask], machines: &[Machine], strategy: Strategy, options: &PlanOptions) -> Schedule {
        let first_submit = first_submit(tasks);
        let smallest_size = tasks.iter().map(|task| task.size).fold(f64::MAX, f64::min);
        let mut agendas = vec![Agenda::default(); machines.len()];
        let mut busy = vec![0.0; machines.len()];
        let mut placements = vec![Placement::default(); tasks.len()];
        for index in task_order(tasks, strategy) {
            let task = &tasks[index];
            let on = |machine: usize| place(task, machines, machine, &agendas[machine], options);
            let better = |best: Placement, other: Placement| {
                if preference(strategy, &other, &best, machines, &busy).is_lt() { other } else { best }
            };
            let chosen = if strategy.needs_machines() {
                (1..machines.len()).map(on).fold(on(0), better)
            } else {
                on(index % machines.len())
            };
            let mips = machines[chosen.machine].mips;
            agendas[chosen.machine].book(index, chosen.start, chosen.end, smallest_size / mips);
            busy[chosen.machine] += task.size / mips;
            placements[index] = chosen;
        }
        Schedule { placements, busy, first_submit, agendas }
    }

    pub fn metrics(&self) -> QosMetrics {
        let ends = || self.placements.iter().map(|placement| placement.end);
        QosMetrics {
            utility: self.placements.iter().map(|placement| placement.utility).sum(),
            mean_completion: ends().sum::<f64>() / self.placements.len() as f64,
            makespan: ends().fold(0.0, f64::max) - self.first_submit,
            deviation: Spread::of(&self.busy).deviation,
        }
    }
}

/// The tasks' indexes, in the order in which the strategy takes them.
fn task_order(tasks: &[QosTask], strategy: Strategy) -> Vec<usize> {
    let largest_first = |&a: &usize, &b: &usize| tasks[b].size.total_cmp(&tasks[a].size);
    let mut order = Vec::from_iter(0..tasks.len());
    match strategy {
        Strategy::Qos => order.order_by(|a, b| tasks[*b].priority.cmp(&tasks[*a].priority).then(largest_first(a, b))),
        Strategy::Greedy => order.order_by(largest_first),
        _ => {}
    }
    order
}

/// Orders two placements of one task, the better first.
#[inline]
fn preference(strategy: Strategy, a: &Placement, b: &Placement, machines: &[Machine], busy: &[f64]) -> Ordering {
    if strategy == Strategy::Qos {
        compare_roughly(b.utility, a.utility)
            .then(compare_roughly(busy[a.machine], busy[b.machine]))
            .then(compare_roughly(machines[b.machine].mips, machines[a.machine].mips))
    } else {
        compare_roughly(a.end, b.end)
    }
}

fn place(task: &QosTask, machines: &[Machine], machine: usize, agenda: &Agenda, options: &PlanOptions) -> Placement {
    let Machine { mips, reliability, security, .. } = machines[machine];
    let run_time = task.size / mips;
    let gap = if options.fill_gaps { agenda.first_gap_for(task.submit, run_time) } else { None };
    let start = task.submit.max(gap.map_or(agenda.free_at, |gap| gap.from));
    let end = start + run_time;
    let unmet = UnmetNeeds {
        time: task.deadline().is_some_and(|deadline| compare_roughly(end, deadline).is_gt()),
        reliability: reliability < task.reliability,
        security: security < task.security,
    };
    Placement { machine, start, end, unmet, utility: utility(task, unmet, options.utility_weights) }
}
