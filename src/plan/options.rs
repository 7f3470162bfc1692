//! What the user chooses about a plan.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use super::error;
use crate::analysis::summary::Summary;
use crate::model::WORK_ORDER_WEIGHTS;
use crate::support::limits;

const MAX_WEIGHT: f64 = 1e6;

/// How tasks are given to workers. `docs/plan.md` has the rules.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Strategy {
    /// To each worker in turn.
    RoundRobin,
    /// In file order, to the worker with the least so far. This is the work-order rule.
    LeastLoaded,
    /// The same, from the longest task to the shortest.
    LongestFirst,
    /// The shortest makespan that a search finds.
    Best,
    /// To the machine that meets most of the task's needs.
    Qos,
    /// To the machine on which the task would end soonest.
    Greedy,
}

impl Strategy {
    /// The strategies that split a batch among equal workers, from the simplest to the best.
    #[doc(hidden)]
    pub const SPLITS: [Strategy; 4] =
        [Strategy::RoundRobin, Strategy::LeastLoaded, Strategy::LongestFirst, Strategy::Best];

    /// The strategies for machines that differ.
    #[doc(hidden)]
    pub const FOR_MACHINES: [Strategy; 2] = [Strategy::Qos, Strategy::Greedy];

    #[doc(hidden)]
    pub fn needs_machines(self) -> bool {
        matches!(self, Strategy::Qos | Strategy::Greedy)
    }

    /// Its name in options, links and file names.
    pub(crate) fn key(self) -> &'static str {
        match self {
            Strategy::RoundRobin => "round-robin",
            Strategy::LeastLoaded => "least-loaded",
            Strategy::LongestFirst => "longest-first",
            Strategy::Best => "best",
            Strategy::Qos => "qos",
            Strategy::Greedy => "greedy",
        }
    }
}

impl fmt::Display for Strategy {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(self.key())
    }
}

impl FromStr for Strategy {
    type Err = String;

    fn from_str(text: &str) -> Result<Strategy, String> {
        let all = || Strategy::SPLITS.into_iter().chain(Strategy::FOR_MACHINES);
        let found = all().find(|strategy| strategy.key().eq_ignore_ascii_case(text));
        found.ok_or_else(|| error::expected_strategy(&Vec::from_iter(all().map(Strategy::key))))
    }
}

/// A number of workers, from 1 to a million.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Workers(pub(crate) usize);

impl FromStr for Workers {
    type Err = String;

    fn from_str(text: &str) -> Result<Workers, String> {
        let count = text.trim().parse().ok().filter(|count| (1..=limits::RESOURCES).contains(count));
        count.map(Workers).ok_or_else(error::expected_workers)
    }
}

impl fmt::Display for Workers {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// `N` weights from 0 to a million, written with commas between.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(bound(serialize = "[f64; N]: Serialize", deserialize = "[f64; N]: Deserialize<'de>"))]
pub struct Weights<const N: usize>(pub(crate) [f64; N]);

impl<const N: usize> Weights<N> {
    #[doc(hidden)]
    pub fn values(self) -> [f64; N] {
        self.0
    }

    /// A copy in which the weight at `index` is the one that the user typed.
    #[doc(hidden)]
    pub fn with(self, index: usize, text: &str) -> Result<Self, String> {
        let weight = text.trim().parse::<f64>().ok().filter(|weight| (0.0..=MAX_WEIGHT).contains(weight));
        let mut values = self.values();
        // "-0" is in range, and would be written back with its sign.
        values[index] = weight.ok_or_else(error::expected_weight)?.abs();
        Ok(Weights(values))
    }

    pub(crate) fn weighted_sum(self, amounts: [f64; N]) -> f64 {
        self.values().into_iter().zip(amounts).map(|(weight, amount)| weight * amount).sum()
    }
}

impl<const N: usize> FromStr for Weights<N> {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        if text.split(',').count() != N {
            return Err(error::expected_weights(N));
        }
        text.split(',').enumerate().try_fold(Weights([0.0; N]), |weights, (index, text)| weights.with(index, text))
    }
}

impl<const N: usize> fmt::Display for Weights<N> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.values().map(|weight| weight.to_string()).join(","))
    }
}

/// What to plan, and how.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct PlanOptions {
    /// The default is `Best`, or `Qos` where there are only machines and tasks for them.
    pub strategy: Option<Strategy>,
    /// The default is as many as a log has resources, or else the work-order rule's instances.
    pub workers: Option<Workers>,
    /// Switches parallel work off, which gives one worker.
    pub serial: bool,
    /// Plans the attempts of the log, even where a list of work is loaded.
    pub from_log: bool,
    /// The cost of one header, component, sequence, resource and tool.
    pub weights: Weights<5>,
    /// Fits those weights to the rows' measured durations.
    pub fit: bool,
    /// The weights of time, reliability, security and priority, for tasks that name none.
    pub utility_weights: Weights<4>,
    /// Lets a task run while its machine waits for one that is submitted later.
    pub fill_gaps: bool,
}

impl Default for PlanOptions {
    fn default() -> PlanOptions {
        PlanOptions {
            strategy: None,
            workers: None,
            serial: false,
            from_log: false,
            weights: Weights(WORK_ORDER_WEIGHTS),
            fit: false,
            utility_weights: Weights([0.3, 0.3, 0.2, 0.2]),
            fill_gaps: false,
        }
    }
}

impl PlanOptions {
    /// The strategy that is chosen, or else the one that suits what is loaded.
    #[doc(hidden)]
    pub fn strategy_given(&self, summary: &Summary) -> Strategy {
        self.strategy_for(summary.has_pool(), summary.has_work || summary.attempts > 0)
    }

    pub(crate) fn strategy_for(&self, has_pool: bool, has_batch: bool) -> Strategy {
        self.strategy.unwrap_or(if has_pool && !has_batch { Strategy::Qos } else { Strategy::Best })
    }

    /// The strategy of Balance's replay, which is always for equal workers.
    #[doc(hidden)]
    pub fn replay_strategy(&self) -> Strategy {
        self.strategy.filter(|strategy| !strategy.needs_machines()).unwrap_or(Strategy::Best)
    }

    /// Plans for this many workers, or for the default number. Either way, parallel work is switched on.
    #[doc(hidden)]
    pub fn choose_workers(&mut self, workers: Option<Workers>) {
        self.workers = workers;
        self.serial = false;
    }
}
