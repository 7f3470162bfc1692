//! Each task's slack and gain over the cycles.

use std::cmp::Reverse;

use serde::{Deserialize, Serialize};

use super::model::TargetModel;
use super::slack::{self, Leeway};
use crate::analysis::filter::Filter;
use crate::analysis::stats::Sample;
use crate::model::{Runs, Span};
use crate::support::sorting::{Groups, Sorting};

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Rank {
    pub(crate) task: usize,
    /// On how many cycles it had no slack.
    pub critical_cycles: usize,
    /// The median over the cycles on which the target waited for it.
    pub slack: Span,
    /// The median over all the target's cycles.
    pub gain: Span,
    pub largest_gain: Span,
    /// Whether it has a timed start, which a what-if can move.
    pub is_timed: bool,
}

/// The tasks that the target waited for within the filter's dates, its own included, the largest gain first.
pub(crate) fn ranks(model: &TargetModel, filter: &Filter) -> Vec<Rank> {
    let mut leeways = Vec::new();
    let mut cycles = 0;
    for (network, _) in model.cycles(filter) {
        slack::add_cycle(network, &mut leeways);
        cycles += 1;
    }
    let rank = |places: &[u32]| Rank::of(model, places.iter().map(|&place| leeways[place as usize]), cycles);
    let mut ranks = Vec::from_iter(Groups::of(&leeways, |leeway| leeway.task).iter().filter_map(rank));
    ranks.order_by_key(|rank| (Reverse((rank.gain, rank.critical_cycles, rank.largest_gain)), rank.slack));
    ranks
}

/// Those whose task has a name that passes the filter.
pub(crate) fn passing(runs: &Runs, ranks: &[Rank], filter: &Filter) -> Vec<Rank> {
    let named = filter.named_tasks(runs);
    ranks.iter().filter(|rank| named.binary_search(&rank.task).is_ok()).copied().collect()
}

impl Rank {
    #[inline(never)]
    fn of(model: &TargetModel, own: impl Iterator<Item = Leeway> + Clone, cycles: usize) -> Option<Rank> {
        let task = own.clone().next()?.task;
        // On a cycle without the task, speeding it up gains nothing.
        let gains =
            Sample::new(own.clone().map(|leeway| leeway.gain).chain(std::iter::repeat(Span::ZERO)).take(cycles))?;
        Some(Rank {
            task,
            critical_cycles: own.clone().filter(|leeway| leeway.slack == Span::ZERO).count(),
            slack: Sample::new(own.map(|leeway| leeway.slack))?.median(),
            gain: gains.median(),
            largest_gain: gains.quantile(1.0),
            is_timed: model.network.is_timed(task),
        })
    }
}
