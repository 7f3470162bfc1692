//! Wang and Liu's experiment: 100 random machines, and 1,000 to 10,000 random tasks.

use std::ops::{Range, RangeInclusive};

use fastrand::Rng;
use serde::{Deserialize, Serialize};

use super::qos::{HIGHEST_PRIORITY, QosMetrics, Schedule};
use super::{Job, Strategy};
use crate::analysis::error::QueryError;
use crate::model::{Machine, QosTask, UTILITIES, Unit};

const MACHINES: usize = 100;
const MAX_TASKS: usize = 10_000;
/// Each round has this many more tasks than the one before.
const TASKS_STEP: usize = 1_000;
/// The machines' offers and the tasks' needs are both drawn from these.
const RELIABILITY: Range<f64> = 0.9..1.0;
const SECURITY: RangeInclusive<u8> = 1..=4;
/// The paper gives no ranges for speeds, sizes or deadlines, so these three are ours.
const MIPS: Range<f64> = 500.0..2_500.0;
const SIZE: Range<f64> = 10_000.0..100_000.0;
const EXPECTED_SECONDS: Range<f64> = 100.0..2_000.0;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Experiment {
    /// The rounds are in rising order of tasks.
    pub rounds: Vec<Round>,
}

/// What each strategy makes of the first so many tasks.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Round {
    pub tasks: usize,
    multi_qos: QosMetrics,
    greedy: QosMetrics,
    round_robin: QosMetrics,
}

/// One of the [`QosMetrics`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Metric {
    Utility,
    MeanCompletion,
    Makespan,
    Deviation,
}

/// How Multi-QoS fares against another strategy, on one metric and over all rounds.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Score {
    /// The two are equal in every round.
    Tie,
    Decided {
        /// In how many rounds Multi-QoS is the better.
        wins: usize,
        /// The least and the greatest ratio of its figure to the other's.
        least_ratio: f64,
        greatest_ratio: f64,
    },
}

impl Metric {
    pub const ALL: [Metric; 4] = [Metric::Utility, Metric::MeanCompletion, Metric::Makespan, Metric::Deviation];

    pub fn unit(self) -> Unit {
        if self == Metric::Utility { Unit::Amount } else { Unit::Seconds }
    }

    fn is_better(self, own: f64, other: f64) -> bool {
        if self == Metric::Utility { own > other } else { own < other }
    }
}

impl Round {
    /// Any strategy for equal workers stands for round robin.
    pub fn value(&self, strategy: Strategy, metric: Metric) -> f64 {
        let metrics = match strategy {
            Strategy::Qos => &self.multi_qos,
            Strategy::Greedy => &self.greedy,
            _ => &self.round_robin,
        };
        match metric {
            Metric::Utility => metrics.utility,
            Metric::MeanCompletion => metrics.mean_completion,
            Metric::Makespan => metrics.makespan,
            Metric::Deviation => metrics.deviation,
        }
    }
}

impl Experiment {
    /// The strategies that Multi-QoS is held against.
    pub const RIVALS: [Strategy; 2] = [Strategy::Greedy, Strategy::RoundRobin];

    pub(crate) fn of(job: &Job) -> Result<Experiment, QueryError> {
        let mut random = Rng::with_seed(job.seed.into());
        let machines = Vec::from_iter((0..MACHINES).map(|_| random_machine(&mut random)));
        let all_tasks = Vec::from_iter((0..MAX_TASKS).map(|_| random_task(&mut random)));
        let round = |tasks: usize| {
            let metrics = |strategy| Schedule::of(&all_tasks[..tasks], &machines, strategy, &job.options).metrics();
            Round {
                tasks,
                multi_qos: metrics(Strategy::Qos),
                greedy: metrics(Strategy::Greedy),
                round_robin: metrics(Strategy::RoundRobin),
            }
        };
        Ok(Experiment { rounds: (TASKS_STEP..=MAX_TASKS).step_by(TASKS_STEP).map(round).collect() })
    }

    pub fn score(&self, rival: Strategy, metric: Metric) -> Score {
        let pairs = self.rounds.iter().map(|round| (round.value(Strategy::Qos, metric), round.value(rival, metric)));
        if pairs.clone().all(|(own, other)| own == other) {
            return Score::Tie;
        }
        let ratios = pairs.clone().map(|(own, other)| own / other).filter(|ratio| ratio.is_finite());
        Score::Decided {
            wins: pairs.filter(|&(own, other)| metric.is_better(own, other)).count(),
            least_ratio: ratios.clone().fold(f64::INFINITY, f64::min),
            greatest_ratio: ratios.fold(0.0, f64::max),
        }
    }
}

/// The order of the draws here and in [`random_task`] decides what a seed gives, so links depend on it.
fn random_machine(random: &mut Rng) -> Machine {
    Machine {
        name: String::new(),
        mips: uniform(random, MIPS),
        reliability: uniform(random, RELIABILITY),
        security: random.u8(SECURITY),
    }
}

fn random_task(random: &mut Rng) -> QosTask {
    QosTask {
        task: String::new(),
        size: uniform(random, SIZE),
        submit: 0.0,
        expected: Some(uniform(random, EXPECTED_SECONDS)),
        reliability: uniform(random, RELIABILITY),
        security: random.u8(SECURITY),
        priority: random.u8(1..=HIGHEST_PRIORITY),
        weights: [None; UTILITIES.len()],
    }
}

fn uniform(random: &mut Rng, range: Range<f64>) -> f64 {
    range.start + (range.end - range.start) * random.f64()
}
