//! Machines that differ, the tasks for them, and what no schedule of those can do better.

use serde::{Deserialize, Serialize};

use super::error;
use super::qos::compare_roughly;
use crate::analysis::error::QueryError;
use crate::analysis::filter::Filter;
use crate::model::{Lists, Machine, QosTask};
use crate::support::limits;
use crate::support::sorting::Sorting;

/// It has at least one task and one machine.
#[derive(Serialize, Deserialize)]
pub struct Pool {
    pub tasks: Vec<QosTask>,
    pub machines: Vec<Machine>,
}

/// How much speed the deadlines need at least, beside what the machines have.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Capacity {
    pub needed_mips: f64,
    pub pool_mips: f64,
    /// The fewest machines that reach what is needed. `None` if all of them together do not.
    pub fewest_machines: Option<usize>,
}

impl Pool {
    pub fn of(lists: &Lists, filter: &Filter) -> Result<Pool, QueryError> {
        let machines = &lists.machines;
        let mut names = foldhash::HashSet::default();
        if let Some(repeated) = machines.iter().find(|machine| !names.insert(&machine.name)) {
            return Err(error::repeated_machine(&repeated.name));
        }
        let tasks = Vec::from_iter(filter.named(&lists.qos_tasks, |task| &task.task).cloned());
        if machines.is_empty() {
            Err(error::no_machines())
        } else if lists.qos_tasks.is_empty() {
            Err(error::no_tasks_for_machines())
        } else if tasks.is_empty() {
            Err(error::no_task_passes())
        } else if tasks.len() > limits::PLANNED || tasks.len().saturating_mul(machines.len()) > limits::PLACEMENTS {
            Err(error::pool_too_large(tasks.len(), machines.len()))
        } else {
            Ok(Pool { tasks, machines: machines.clone() })
        }
    }

    /// A makespan that no schedule can beat: all work on all machines at once, or any task on the fastest.
    pub fn lower_bound(&self) -> f64 {
        let total_size: f64 = self.tasks.iter().map(|task| task.size).sum();
        let total_mips: f64 = self.speeds().sum();
        let fastest = self.speeds().fold(0.0, f64::max);
        let origin = first_submit(&self.tasks);
        let earliest_ends = self.tasks.iter().map(|task| task.submit - origin + task.size / fastest);
        earliest_ends.fold(total_size / total_mips, f64::max)
    }

    pub fn capacity(&self) -> Capacity {
        let needed_mips = self.needed_mips();
        let mut speeds = Vec::from_iter(self.speeds());
        speeds.order_by(|a, b| b.total_cmp(a));
        let mut mips_so_far = 0.0;
        let last_needed = speeds.iter().position(|speed| {
            mips_so_far += speed;
            compare_roughly(mips_so_far, needed_mips).is_ge()
        });
        Capacity { needed_mips, pool_mips: speeds.iter().sum(), fewest_machines: last_needed.map(|index| index + 1) }
    }

    /// The speed that the tightest deadline asks for, given all work that is due by then.
    fn needed_mips(&self) -> f64 {
        struct Due {
            /// The deadline, counted from the first submit.
            seconds: f64,
            size: f64,
        }
        let origin = first_submit(&self.tasks);
        let due = |task: &QosTask| Some(Due { seconds: task.submit - origin + task.expected?, size: task.size });
        let mut deadlines = Vec::from_iter(self.tasks.iter().filter_map(due));
        deadlines.order_by(|a, b| a.seconds.total_cmp(&b.seconds));

        let mut size_so_far = 0.0;
        let mut needed = 0.0;
        for Due { seconds, size } in deadlines {
            size_so_far += size;
            needed = f64::max(needed, size_so_far / seconds);
        }
        needed
    }

    fn speeds(&self) -> impl Iterator<Item = f64> {
        self.machines.iter().map(|machine| machine.mips)
    }
}

/// Where a schedule's time begins. A makespan that counted from the first start would reward starting late.
pub fn first_submit(tasks: &[QosTask]) -> f64 {
    tasks.iter().map(|task| task.submit).fold(f64::MAX, f64::min)
}
