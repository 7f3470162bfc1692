//! Multi-QoS scheduling beside plain greedy: what each achieves, and whose needs it does not meet.

use std::cmp::Reverse;

use serde::{Deserialize, Serialize};

use super::agenda::Agenda;
use super::pool::{Capacity, Pool};
use super::qos::{self, HIGHEST_PRIORITY, Need, Placement, QosMetrics, Schedule};
use super::{Job, PlanOptions, Strategy};
use crate::analysis::error::QueryError;
use crate::analysis::lane::{self, Flag, Lane, LaneName, Piece, PieceName, UnmetNeeds};
use crate::model::{Machine, QosTask};
use crate::support::sorting::Sorting;

/// From the highest down.
pub const PRIORITIES: [u8; HIGHEST_PRIORITY as usize] = [3, 2, 1];
/// How many of the tasks with an unmet need are named.
const MAX_SHORTFALLS: usize = 100;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct QosComparison {
    pub tasks: usize,
    pub machines: usize,
    pub capacity: Capacity,
    /// The utility if every need were met.
    pub max_utility: f64,
    pub multi_qos: QosResult,
    pub greedy: QosResult,
}

/// What one strategy makes of the pool.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct QosResult {
    pub strategy: Strategy,
    pub metrics: QosMetrics,
    /// For each need, how many tasks of each priority lack it. [`QosResult::lacking`] reads it.
    unmet: [[usize; PRIORITIES.len()]; Need::ALL.len()],
    /// How many tasks lack at least one need.
    pub unsatisfied: usize,
    /// How many would if gaps were filled. It is `None` if they are, or if that would not help.
    pub unsatisfied_if_filled: Option<usize>,
    /// The first of those tasks, from the highest priority down.
    pub shortfalls: Vec<Shortfall>,
    /// The lanes of the busiest machines.
    pub lanes: Vec<Lane>,
}

/// What one task does not get. A need that is met is `None`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Shortfall {
    pub task: String,
    pub priority: u8,
    pub machine: String,
    pub seconds_late: Option<f64>,
    /// It is set for a late task that would have fitted into a gap before its start.
    pub held_up: Option<HeldUp>,
    pub reliability: Option<LevelGap>,
    pub security: Option<LevelGap>,
}

/// A task that a machine stands idle for, because that task was placed first and is submitted later.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct HeldUp {
    pub by_task: String,
    /// When that task starts, in seconds from zero.
    pub until: f64,
}

/// A level of reliability or security that a task needs, and that its machine does not reach.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct LevelGap {
    pub needed: f64,
    pub offered: f64,
    /// Whether no other machine reaches it either.
    pub is_beyond_pool: bool,
}

impl QosComparison {
    pub(crate) fn of(job: &Job) -> Result<QosComparison, QueryError> {
        let pool = job.pool()?;
        let weights = job.options.utility_weights;
        Ok(QosComparison {
            tasks: pool.tasks.len(),
            machines: pool.machines.len(),
            capacity: pool.capacity(),
            max_utility: pool.tasks.iter().map(|task| qos::utility(task, UnmetNeeds::default(), weights)).sum(),
            multi_qos: QosResult::of(pool, Strategy::Qos, &job.options),
            greedy: QosResult::of(pool, Strategy::Greedy, &job.options),
        })
    }

    pub fn results(&self) -> [&QosResult; 2] {
        [&self.multi_qos, &self.greedy]
    }

    /// Multi-QoS stands in for a strategy for equal workers.
    pub fn under(&self, strategy: Strategy) -> &QosResult {
        if strategy == Strategy::Greedy { &self.greedy } else { &self.multi_qos }
    }
}

impl QosResult {
    fn of(pool: &Pool, strategy: Strategy, options: &PlanOptions) -> QosResult {
        let schedule = Schedule::of(&pool.tasks, &pool.machines, strategy, options);
        let metrics = schedule.metrics();

        let placed_tasks = pool.tasks.iter().zip(&schedule.placements);
        let mut unsatisfied = Vec::from_iter(placed_tasks.filter(|(_, placement)| placement.unmet.any()));
        unsatisfied.order_by_key(|(task, _)| Reverse(task.priority));
        let mut unmet = [[0; PRIORITIES.len()]; Need::ALL.len()];
        for (task, placement) in &unsatisfied {
            for need in Need::each_in(placement.unmet) {
                unmet[need as usize][usize::from(task.priority) - 1] += 1;
            }
        }
        let may_help = !options.fill_gaps && !unsatisfied.is_empty() && schedule.agendas.iter().any(Agenda::has_gaps);
        let if_filled = may_help.then(|| {
            let options = PlanOptions { fill_gaps: true, ..*options };
            let placements = Schedule::of(&pool.tasks, &pool.machines, strategy, &options).placements;
            placements.iter().filter(|placement| placement.unmet.any()).count()
        });
        let named = unsatisfied.iter().take(MAX_SHORTFALLS);
        let shown_machines = lane::page_of(&schedule.busy, 0).into_iter();
        QosResult {
            strategy,
            metrics,
            unmet,
            unsatisfied: unsatisfied.len(),
            unsatisfied_if_filled: if_filled.filter(|&count| count < unsatisfied.len()),
            shortfalls: named.map(|(task, placement)| Shortfall::of(task, placement, pool, &schedule)).collect(),
            lanes: shown_machines.map(|machine| machine_lane(pool, &schedule, machine, metrics.makespan)).collect(),
        }
    }

    /// How many tasks of this priority lack this need.
    pub fn lacking(&self, need: Need, priority: u8) -> usize {
        self.unmet[need as usize][usize::from(priority) - 1]
    }
}

fn machine_lane(pool: &Pool, schedule: &Schedule, machine: usize, makespan: f64) -> Lane {
    let placed_tasks = pool.tasks.iter().zip(&schedule.placements);
    let mut own = Vec::from_iter(placed_tasks.filter(|(_, placement)| placement.machine == machine));
    own.order_by(|(_, a), (_, b)| a.start.total_cmp(&b.start));
    let origin = schedule.first_submit;
    let pieces = own.into_iter().map(|(task, placement)| Piece {
        flag: placement.unmet.any().then_some(Flag::Unmet(placement.unmet)),
        ..Piece::new(PieceName::Task(task.task.clone()), placement.start - origin, placement.end - origin)
    });
    Lane::new(LaneName::Resource(pool.machines[machine].name.clone()), schedule.busy[machine], makespan, pieces)
}

impl Shortfall {
    fn of(task: &QosTask, placement: &Placement, pool: &Pool, schedule: &Schedule) -> Shortfall {
        let machines = &pool.machines;
        let machine = &machines[placement.machine];
        let gap = |needed: f64, level: fn(&Machine) -> f64| LevelGap {
            needed,
            offered: level(machine),
            is_beyond_pool: machines.iter().all(|other| level(other) < needed),
        };
        let unmet = placement.unmet;
        let idle = schedule.agendas[placement.machine].first_gap_for(task.submit, task.size / machine.mips);
        let idle = idle.filter(|idle| unmet.time && idle.to < placement.start);
        Shortfall {
            task: task.task.clone(),
            priority: task.priority,
            machine: machine.name.clone(),
            seconds_late: task.deadline().filter(|_| unmet.time).map(|deadline| placement.end - deadline),
            held_up: idle.map(|idle| HeldUp { by_task: pool.tasks[idle.next_task].task.clone(), until: idle.to }),
            reliability: unmet.reliability.then(|| gap(task.reliability, |machine| machine.reliability)),
            security: unmet.security.then(|| gap(task.security.into(), |machine| machine.security.into())),
        }
    }
}
