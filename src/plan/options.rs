//! What the user chooses about a plan.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::analysis::summary::Summary;
use crate::support::limits;
use crate::words;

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
    /// Those that split a batch among equal workers, from the simplest on.
    #[doc(hidden)]
    pub const SPLITS: [Strategy; 4] =
        [Strategy::RoundRobin, Strategy::LeastLoaded, Strategy::LongestFirst, Strategy::Best];

    /// Each with its name in options and links, and its title.
    const ALL: [(Strategy, &str, &str); 6] = [
        (Strategy::RoundRobin, "round-robin", "Round robin"),
        (Strategy::LeastLoaded, "least-loaded", "Least loaded"),
        (Strategy::LongestFirst, "longest-first", "Longest first"),
        (Strategy::Best, "best", "Best split"),
        (Strategy::Qos, "qos", "Multi-QoS"),
        (Strategy::Greedy, "greedy", "Plain greedy"),
    ];

    #[doc(hidden)]
    pub fn title(self) -> &'static str {
        Strategy::ALL[self as usize].2
    }

    #[doc(hidden)]
    pub fn needs_machines(self) -> bool {
        matches!(self, Strategy::Qos | Strategy::Greedy)
    }
}

impl fmt::Display for Strategy {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(Strategy::ALL[*self as usize].1)
    }
}

impl FromStr for Strategy {
    type Err = String;

    fn from_str(text: &str) -> Result<Strategy, String> {
        let found = Strategy::ALL.into_iter().find(|(_, name, _)| name.eq_ignore_ascii_case(text));
        found
            .map(|(strategy, ..)| strategy)
            .ok_or_else(|| format!("expected one of {}", Strategy::ALL.map(|(_, name, _)| name).join(", ")))
    }
}

/// A number of workers, from 1 to a million.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Workers(pub(crate) usize);

impl FromStr for Workers {
    type Err = String;

    fn from_str(text: &str) -> Result<Workers, String> {
        let count = text.trim().parse().ok().filter(|count| (1..=limits::RESOURCES).contains(count));
        count
            .map(Workers)
            .ok_or_else(|| format!("expected a whole number of workers from 1 to {}", words::count(limits::RESOURCES)))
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

    /// With one of them as the user typed it.
    #[doc(hidden)]
    pub fn with(mut self, place: usize, text: &str) -> Result<Self, String> {
        let weight = text.trim().parse::<f64>().ok().filter(|weight| (0.0..=1e6).contains(weight));
        self.0[place] = weight.ok_or("expected a weight from 0 to a million")?.abs();
        Ok(self)
    }

    pub(crate) fn times(self, amounts: [f64; N]) -> f64 {
        self.0.iter().zip(amounts).map(|(weight, amount)| weight * amount).sum()
    }
}

impl<const N: usize> FromStr for Weights<N> {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        if text.split(',').count() != N {
            return Err(format!("expected {N} numbers with commas between"));
        }
        text.split(',').enumerate().try_fold(Weights([0.0; N]), |weights, (place, text)| weights.with(place, text))
    }
}

impl<const N: usize> fmt::Display for Weights<N> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.0.map(|weight| weight.to_string()).join(","))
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
}

impl Default for PlanOptions {
    fn default() -> PlanOptions {
        PlanOptions {
            strategy: None,
            workers: None,
            serial: false,
            from_log: false,
            weights: Weights([1.5, 1.0, 0.5, 0.0, 0.0]),
            fit: false,
            utility_weights: Weights([0.3, 0.3, 0.2, 0.2]),
        }
    }
}

impl PlanOptions {
    /// The one chosen, or else the one that suits what is loaded.
    pub(crate) fn strategy_for(&self, has_pool: bool, has_batch: bool) -> Strategy {
        self.strategy.unwrap_or(if has_pool && !has_batch { Strategy::Qos } else { Strategy::Best })
    }
}

impl PlanOptions {
    /// The strategy that is chosen, or else the one that suits what is loaded.
    #[doc(hidden)]
    pub fn strategy_given(&self, summary: &Summary) -> Strategy {
        self.strategy_for(summary.pool != (0, 0), summary.has_work || summary.attempts > 0)
    }
}
