//! The figures that sum up how evenly the resources were loaded.

use serde::{Deserialize, Serialize};

use super::usage::{Load, Usage};
use crate::analysis::spread::Spread;
use crate::model::Span;

/// Below this imbalance, nobody would call the busiest resource a straggler.
const MIN_STRAGGLER_IMBALANCE: f64 = 0.05;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Measures {
    pub makespan: Span,
    /// The spread of the busy times, in seconds.
    pub spread: Spread,
    /// The share of the resources' time in which they ran nothing.
    pub idle: f64,
    /// `None` if nothing ran in the window.
    pub busiest: Option<Busiest>,
    pub left_out: LeftOut,
}

/// The resource with the most busy time.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Busiest {
    pub name: String,
    pub busy_seconds: f64,
    pub effect: Effect,
}

/// What the busiest resource meant for the batch.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Effect {
    /// There is no other resource.
    RanEverything,
    /// It had hardly more to do than the others.
    EvenSpread,
    /// It ended this long after all others.
    EndedLast { by: Span },
    /// It ended together with the last of the others.
    EndedWithOthers,
    /// The resource of this name ended later.
    EndedBefore { last: String },
}

/// How many attempts do not count.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct LeftOut {
    pub without_resource: usize,
    /// These lack a start or an end.
    pub untimed: usize,
}

impl Measures {
    pub(crate) fn of(usage: &Usage, loads: &[Load]) -> Measures {
        let spread = Spread::of(&Vec::from_iter(loads.iter().map(Load::busy_seconds)));
        let mean_utilisation =
            loads.iter().map(|load| usage.utilisation(load)).sum::<f64>() / loads.len().max(1) as f64;
        Measures {
            makespan: usage.makespan(),
            spread,
            idle: 1.0 - mean_utilisation,
            busiest: Busiest::of(&usage.resources, loads, spread),
            left_out: LeftOut { without_resource: usage.without_resource, untimed: usage.attempts.untimed },
        }
    }

    pub fn has_straggler(&self) -> bool {
        self.spread.imbalance >= MIN_STRAGGLER_IMBALANCE
    }
}

impl Busiest {
    fn of(names: &[String], loads: &[Load], spread: Spread) -> Option<Busiest> {
        if spread.mean <= 0.0 {
            return None;
        }
        // The search runs backwards, so that the first resource wins a tie.
        let by_load = |&a: &usize, &b: &usize| loads[a].busy_seconds().total_cmp(&loads[b].busy_seconds());
        let busiest = (0..loads.len()).rev().max_by(by_load)?;
        let others = (0..loads.len()).filter(|&other| other != busiest);
        let effect = match others.max_by_key(|&other| loads[other].last_end) {
            None => Effect::RanEverything,
            Some(_) if spread.imbalance < MIN_STRAGGLER_IMBALANCE => Effect::EvenSpread,
            Some(last) => match loads[busiest].last_end - loads[last].last_end {
                Span::ZERO => Effect::EndedWithOthers,
                by if by > Span::ZERO => Effect::EndedLast { by },
                _ => Effect::EndedBefore { last: names[last].clone() },
            },
        };
        Some(Busiest { name: names[busiest].clone(), busy_seconds: loads[busiest].busy_seconds(), effect })
    }
}
