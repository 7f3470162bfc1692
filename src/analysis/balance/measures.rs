//! The figures that sum up how evenly the resources were loaded.

use serde::{Deserialize, Serialize};

use super::arrival::Arrival;
use super::nodes::Wanted;
use super::period::Period;
use super::resource::{Basis, ResourceFigures};
use super::usage::{Load, Usage};
use crate::analysis::spread::Spread;
use crate::model::attribute::Measure;
use crate::model::{Coverage, Outcome, Span};

/// Below this imbalance, the work counts as spread evenly.
const MIN_IMBALANCE: f64 = 0.05;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Measures {
    pub period: Period,
    pub resources: usize,
    pub attempts: usize,
    pub failed: usize,
    pub makespan: Span,
    /// The spread of the busy times, in seconds.
    pub spread: Spread,
    pub basis: Basis,
    /// The spread of the loads, in the unit of the basis.
    pub loads: Spread,
    /// The share of the resources' time in which they ran nothing.
    pub idle: f64,
    /// Set if the cores of the jobs and of all the nodes are known.
    pub cores: Option<Cores>,
    /// `None` if nothing ran in the window.
    pub busiest: Option<Busiest>,
    /// `None` unless the loads are uneven.
    pub least: Option<Least>,
    pub arrival: Arrival,
    /// Whether a node with cores ran several jobs at once.
    pub shares_nodes: bool,
    /// Whether the filter names the resources.
    pub is_chosen: bool,
    /// Whether the filter hides some of what the resources ran.
    pub hides_work: bool,
    pub left_out: LeftOut,
    /// How many attempts lack the cores that others have.
    pub without_cores: usize,
}

/// The cores of all the nodes.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Cores {
    pub count: u64,
    /// The share of their time that no job had.
    pub idle: f64,
}

/// The resource with the largest load.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Busiest {
    pub name: String,
    pub load: f64,
    pub effect: Effect,
}

/// The first of the resources with the smallest load.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Least {
    pub name: String,
    pub load: f64,
    /// How many others have the same.
    pub ties: usize,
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
    /// It ended together with the last of the others, or there is no batch that it could have held up.
    HadMost,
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
    /// The figures of all resources together, and those of each.
    pub(crate) fn of(
        usage: &Usage,
        loads: &[Load],
        wanted: &Wanted,
        coverage: Coverage,
    ) -> (Measures, Vec<ResourceFigures>) {
        let period = Period::of(usage.runs, &usage.attempts, coverage);
        let (mut attempts, mut failed, mut with_cores) = (0, 0, 0);
        for (timed, _) in usage.attempts.in_window() {
            attempts += 1;
            failed += usize::from(timed.attempt.outcome == Outcome::Failed);
            with_cores += usize::from(usage.runs.measure(timed.attempt, Measure::Cores).is_some());
        }
        let has_cores = with_cores > 0;
        let figures = |(resource, load)| ResourceFigures::of(resource, load, period.length, has_cores);
        let each = Vec::from_iter(usage.resources.iter().zip(loads).map(figures));
        let basis = Basis::of(&each);
        let spread_of = |basis| Spread::of(&Vec::from_iter(each.iter().map(|figures| figures.load(basis))));
        let mut measures = Measures {
            period,
            resources: each.len(),
            attempts,
            failed,
            makespan: usage.makespan(),
            spread: spread_of(Basis::BusyTime),
            basis,
            loads: spread_of(basis),
            idle: 1.0 - each.iter().map(|figures| figures.utilisation).sum::<f64>() / each.len().max(1) as f64,
            cores: Cores::of(&each),
            busiest: None,
            least: None,
            arrival: Arrival::of(usage),
            shares_nodes: has_cores && loads.iter().any(Load::is_shared),
            is_chosen: !wanted.chosen.is_empty(),
            hides_work: wanted.hides_work,
            left_out: LeftOut { without_resource: usage.without_resource, untimed: usage.attempts.untimed },
            without_cores: if has_cores { attempts - with_cores } else { 0 },
        };
        measures.busiest = Busiest::of(&each, loads, &measures);
        measures.least = Least::of(&each, basis).filter(|_| measures.is_uneven());
        (measures, each)
    }

    fn is_uneven(&self) -> bool {
        self.loads.imbalance >= MIN_IMBALANCE
    }

    /// Whether all of one batch is in view, and ran as equal workers would run it. Only then can a split be replayed.
    pub fn is_batch(&self) -> bool {
        self.arrival == Arrival::AtOnce
            && !self.shares_nodes
            && !self.is_chosen
            && self.period.incomplete_until.is_none()
    }

    pub fn has_straggler(&self) -> bool {
        // A node with many cores can have the most core time and still be the first to end.
        let ended_last =
            self.busiest.as_ref().is_some_and(|busiest| matches!(busiest.effect, Effect::EndedLast { .. }));
        self.is_batch() && self.is_uneven() && (self.basis == Basis::BusyTime || ended_last)
    }
}

impl Cores {
    fn of(each: &[ResourceFigures]) -> Option<Cores> {
        let (mut count, mut in_use) = (0, 0.0);
        for figures in each {
            count += u64::from(figures.cores?);
            in_use += f64::from(figures.cores?) * figures.core_utilisation?;
        }
        // A partition that lets jobs share cores can give out more than there are.
        (count > 0).then(|| Cores { count, idle: (1.0 - in_use / count as f64).max(0.0) })
    }
}

impl Busiest {
    fn of(each: &[ResourceFigures], loads: &[Load], measures: &Measures) -> Option<Busiest> {
        if measures.loads.mean <= 0.0 {
            return None;
        }
        let load = |index: usize| each[index].load(measures.basis);
        // The search runs backwards, so that the first resource wins a tie.
        let busiest = (0..each.len()).rev().max_by(|&a, &b| load(a).total_cmp(&load(b)))?;
        let end = |index: usize| loads[index].last_end.unwrap_or(measures.period.window.from);
        let effect = match (0..each.len()).filter(|&other| other != busiest).max_by_key(|&other| end(other)) {
            None => Effect::RanEverything,
            Some(_) if !measures.is_uneven() => Effect::EvenSpread,
            Some(_) if !measures.is_batch() => Effect::HadMost,
            Some(last) => match end(busiest) - end(last) {
                Span::ZERO => Effect::HadMost,
                by if by > Span::ZERO => Effect::EndedLast { by },
                _ => Effect::EndedBefore { last: each[last].name.clone() },
            },
        };
        Some(Busiest { name: each[busiest].name.clone(), load: load(busiest), effect })
    }
}

impl Least {
    fn of(each: &[ResourceFigures], basis: Basis) -> Option<Least> {
        let least = each.iter().min_by(|a, b| a.load(basis).total_cmp(&b.load(basis)))?;
        let load = least.load(basis);
        let ties = each.iter().filter(|figures| figures.load(basis) == load).count() - 1;
        Some(Least { name: least.name.clone(), load, ties })
    }
}
