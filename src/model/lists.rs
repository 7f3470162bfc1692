//! Work that is yet to be planned, machines to run it, and a scenario to simulate. `docs/plan.md` has the columns.

use serde::{Deserialize, Serialize};

use super::scenario::Scenario;
use super::{Phrase, ProblemKind, Problems};

/// What a work order counts, in the order of the cost's weights.
pub const WORK_ORDER_COUNTS: [&str; 5] = ["headers", "components", "sequences", "resources", "tools"];
/// What one of each costs, unless the user says otherwise.
pub const WORK_ORDER_WEIGHTS: [f64; WORK_ORDER_COUNTS.len()] = [1.5, 1.0, 0.5, 0.0, 0.0];
/// What a task can get from a machine, in the order of the utility's weights.
pub const UTILITIES: [&str; 4] = ["time", "reliability", "security", "priority"];

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Lists {
    pub work: Vec<Work>,
    /// Why the costs in a log's rows cannot be used for a plan. The log itself is still of use.
    pub cost_error: Option<Phrase>,
    pub qos_tasks: Vec<QosTask>,
    pub machines: Vec<Machine>,
    pub scenario: Option<Scenario>,
    /// Once lists are joined, this has an entry for each of `qos_tasks`: the index of the work in the same row of the
    /// same file, if that file has costs too.
    #[serde(skip)]
    pub work_of_qos_tasks: Vec<Option<usize>>,
}

impl Lists {
    /// Joins the lists of several files, in their order. A file that was given twice counts once.
    pub fn joined(of_files: Vec<Lists>, problems: &mut Problems) -> Lists {
        // The last scenario counts, even if its file was given before.
        let scenario = of_files.iter().rev().find_map(|lists| lists.scenario.clone());
        let mut distinct: Vec<Lists> = Vec::new();
        for lists in of_files {
            if distinct.contains(&lists) {
                let rows = lists.work.len().max(lists.qos_tasks.len()) + lists.machines.len();
                problems.count(ProblemKind::Repeated, rows);
            } else {
                distinct.push(lists);
            }
        }
        let mut all = Lists { scenario, ..Lists::default() };
        for lists in distinct {
            let has_costs = lists.work.len() == lists.qos_tasks.len();
            let work_of = |row: usize| has_costs.then_some(all.work.len() + row);
            all.work_of_qos_tasks.extend((0..lists.qos_tasks.len()).map(work_of));
            all.work.extend(lists.work);
            all.qos_tasks.extend(lists.qos_tasks);
            all.machines.extend(lists.machines);
            all.cost_error = all.cost_error.or(lists.cost_error);
        }
        all
    }

    pub fn has_work(&self) -> bool {
        !self.work.is_empty() || self.cost_error.is_some()
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Work {
    pub task: String,
    pub cost: Cost,
    /// The seconds that it really took.
    pub measured: Option<f64>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Cost {
    Given(f64),
    Seconds(f64),
    Counts([f64; WORK_ORDER_COUNTS.len()]),
}

/// A task with needs for a quality of service. Its times are in seconds.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct QosTask {
    pub task: String,
    /// Its size, in millions of instructions.
    pub size: f64,
    pub submit: f64,
    /// The time from its submission to its deadline, if it has one.
    pub expected: Option<f64>,
    pub reliability: f64,
    pub security: u8,
    /// From 1 to 3, where 3 is the highest.
    pub priority: u8,
    /// Its own weight for each utility, where that differs from the plan's.
    pub weights: [Option<f64>; UTILITIES.len()],
}

impl QosTask {
    pub fn deadline(&self) -> Option<f64> {
        self.expected.map(|expected| self.submit + expected)
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Machine {
    pub name: String,
    pub mips: f64,
    pub reliability: f64,
    pub security: u8,
}
