//! Multi-QoS scheduling beside plain greedy: what each achieves, and whose needs it does not meet.

use serde::{Deserialize, Serialize};

use super::qos::{self, Capacity, Figures, Placement, Schedule};
use super::{Job, Strategy};
use crate::analysis::error::QueryError;
use crate::analysis::lane::{self, Lane, Piece};
use crate::model::{Machine, QosTask, Unit};
use crate::support::sorting::Sorting;
use crate::words;

/// In the order of a placement's `met`.
pub const NEEDS: [&str; 3] = ["time", "reliability", "security"];
const MAX_SHORTFALLS: usize = 100;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Service {
    pub tasks: usize,
    pub machines: usize,
    pub capacity: Capacity,
    /// If every need were met.
    pub most_utility: f64,
    /// Multi-QoS, and plain greedy.
    pub served: [Served; 2],
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Served {
    pub strategy: Strategy,
    pub figures: Figures,
    /// How many tasks lack each need, by priority from 1.
    pub unmet: [[usize; 3]; 3],
    /// How many tasks lack any, and the first of them by priority.
    pub short: usize,
    pub shortfalls: Vec<Shortfall>,
    /// The busiest.
    pub lanes: Vec<Lane>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Shortfall {
    pub task: String,
    pub priority: u8,
    pub machine: String,
    pub lacks: String,
}

impl Service {
    pub(crate) fn of(job: &Job) -> Result<Service, QueryError> {
        let ((requests, machines), weights) = (job.pool()?, job.options.utility_weights);
        let served =
            |strategy| Served::of(strategy, &Schedule::of(requests, machines, strategy, weights), requests, machines);
        Ok(Service {
            tasks: requests.len(),
            machines: machines.len(),
            capacity: Capacity::of(requests, machines),
            most_utility: requests.iter().map(|request| qos::utility(request, [true; 3], weights)).sum(),
            served: [Strategy::Qos, Strategy::Greedy].map(served),
        })
    }

    pub fn under(&self, strategy: Strategy) -> &Served {
        &self.served[usize::from(strategy == Strategy::Greedy)]
    }

    pub fn capacity_sentence(&self) -> String {
        let [needed, pool] = [self.capacity.needed, self.capacity.pool].map(words::amount);
        let machines = words::counted(self.machines, "machine");
        match self.capacity.fewest {
            _ if self.capacity.needed == 0.0 => {
                format!("No deadline asks for any speed. The pool of {machines} has {pool} MIPS.")
            }
            Some(fewest) => format!(
                "The deadlines need at least {needed} MIPS. The pool of {machines} has {pool}, and it takes at least {} of them to reach that.",
                words::count(fewest)
            ),
            None => format!(
                "The deadlines need at least {needed} MIPS. The pool of {machines} has only {pool}, so some must be missed."
            ),
        }
    }
}

impl Served {
    fn of(strategy: Strategy, schedule: &Schedule, requests: &[QosTask], machines: &[Machine]) -> Served {
        let (all, figures) = (|| requests.iter().zip(&schedule.placements), schedule.figures());
        let mut short: Vec<_> = all().filter(|(_, placed)| placed.met.contains(&false)).collect();
        short.order_by_key(|(request, _)| std::cmp::Reverse(request.priority));
        let mut unmet = [[0; 3]; 3];
        for (request, placed) in &short {
            (0..3).for_each(|need| unmet[need][usize::from(request.priority) - 1] += usize::from(!placed.met[need]));
        }
        let shortfall = |&(request, placed): &(&QosTask, &Placement)| Shortfall {
            task: request.task.clone(),
            priority: request.priority,
            machine: words::resource(&machines[placed.machine].name),
            lacks: lacks(request, placed, machines),
        };
        let lane = |machine: usize| {
            let mut own: Vec<_> = all().filter(|(_, placed)| placed.machine == machine).collect();
            own.order_by(|a, b| a.1.start.total_cmp(&b.1.start));
            let pieces = own.into_iter().map(|(request, placed)| Piece {
                from: placed.start - schedule.begins,
                to: placed.end - schedule.begins,
                task: request.task.clone(),
                flag: if placed.met.contains(&false) {
                    format!("It lacks {}.", unmet_needs(placed).join(" and "))
                } else {
                    String::new()
                },
                ..Piece::default()
            });
            Lane::new(words::resource(&machines[machine].name), schedule.busy[machine], figures.makespan, pieces)
        };
        Served {
            strategy,
            figures,
            unmet,
            short: short.len(),
            shortfalls: short.iter().take(MAX_SHORTFALLS).map(shortfall).collect(),
            lanes: lane::page_of(&schedule.busy, 0).into_iter().map(lane).collect(),
        }
    }
}

pub(super) fn unmet_needs(placed: &Placement) -> Vec<&'static str> {
    NEEDS.into_iter().zip(placed.met).filter(|(_, met)| !met).map(|(need, _)| need).collect()
}

/// "Ends 12 s late. Needs security 4 and gets 2, as no machine has more."
fn lacks(request: &QosTask, placed: &Placement, machines: &[Machine]) -> String {
    let shortfall = |need: &str, wanted: f64, level: fn(&Machine) -> f64| {
        let why = if machines.iter().all(|machine| level(machine) < wanted) { ", which no machine has," } else { "" };
        format!("Needs {need} {wanted}{why} and gets {}.", level(&machines[placed.machine]))
    };
    let sentences = [
        format!("Ends {} late.", Unit::Seconds.text(placed.end - request.deadline().unwrap_or(placed.end))),
        shortfall("reliability", request.reliability, |machine| machine.reliability),
        shortfall("security", request.security.into(), |machine| machine.security.into()),
    ];
    Vec::from_iter(sentences.into_iter().zip(placed.met).filter(|(_, met)| !met).map(|(sentence, _)| sentence))
        .join(" ")
}
