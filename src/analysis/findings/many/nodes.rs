//! Holds each node's failures against those of the other nodes.

use std::cell::LazyCell;
use std::cmp::Reverse;

use foldhash::HashMap;

use super::Counts;
use super::spells::{self, Starts};
use crate::analysis::findings::failure::Failure;
use crate::analysis::findings::flaky::Peers;
use crate::model::{Attempt, Name, Names, Runs, Window, hostlist};
use crate::support::sorting::Sorting;

/// The failure of a job on more nodes than this says little about any one of them.
const MAX_NODES_OF_JOB: u64 = 16;
/// A node's bad spell is told in place of its whole time if its jobs fail this many times as often in it.
const MIN_RATE_RATIO_OF_SPELL: f64 = 2.0;

pub struct FailingNode<'a> {
    pub name: String,
    /// These are of its bad spell, if it has one, and else of its whole time.
    pub counts: Counts,
    pub failures: Vec<Failure<'a>>,
    /// From the start of the first failure in a bad spell to that of the last.
    pub spell: Option<Window>,
}

/// The nodes on which at least `min_failures` of `failures` ran, and far too many. The worst comes first.
pub fn failing_far_more_than_others<'a>(
    runs: &'a Runs,
    failures: &[Failure<'a>],
    min_failures: usize,
) -> Vec<FailingNode<'a>> {
    let mut lists = HashMap::<Name, OnList>::default();
    for failure in failures.iter().filter(|failure| failure.attempt.resources != Name::EMPTY) {
        lists.entry(failure.attempt.resources).or_default().failures.push(*failure);
    }
    if lists.is_empty() {
        return Vec::new();
    }
    let placed = || runs.all_attempts().iter().filter(|attempt| attempt.resources != Name::EMPTY);
    placed().for_each(|attempt| lists.entry(attempt.resources).or_default().attempts.push(attempt));

    let mut names = Names::default();
    let mut lists_by_node = HashMap::<Name, Vec<&OnList>>::default();
    for (&list, on_list) in &lists {
        let list = runs.names.get(list);
        if hostlist::count(list).is_none_or(|nodes| nodes <= MAX_NODES_OF_JOB) {
            hostlist::for_each(list, |node| lists_by_node.entry(names.intern(node)).or_default().push(on_list));
        }
    }

    let all = Counts::of(placed());
    let starts = LazyCell::new(|| Starts::of(placed()));
    let node_count = lists_by_node.len();
    let stands_out = |failures: usize, own: Counts, all: Counts, candidates: usize| {
        // Where all work runs on one node, there is no other to hold it against.
        let has_peers = all.attempts.saturating_sub(own.attempts) >= min_failures;
        let peers = Peers::new(all.failed, all.attempts, candidates);
        failures >= min_failures && has_peers && peers.fail_far_less_than(failures, own.attempts)
    };
    let mut nodes = Vec::new();
    for (node, lists) in lists_by_node {
        let mut failures = Vec::from_iter(lists.iter().flat_map(|list| &list.failures).copied());
        if failures.len() < min_failures {
            continue;
        }
        failures.order_by_key(|failure| (failure.time(), failure.task));
        let attempts = || lists.iter().flat_map(|list| &list.attempts).copied();
        let whole =
            FailingNode { name: names.get(node).to_owned(), counts: Counts::of(attempts()), failures, spell: None };
        let in_spell = whole.in_worst_spell(attempts()).filter(|own| {
            // A spell could have begun with any of the node's jobs, and the others are those of the same time.
            let others = own.spell.map_or(all, |spell| starts.within(spell));
            stands_out(own.failures.len(), own.counts, others, node_count * whole.counts.attempts)
        });
        nodes.extend(in_spell.or(stands_out(whole.failures.len(), whole.counts, all, node_count).then_some(whole)));
    }
    nodes.order_by_cached_key(|node| (Reverse(node.failures.len()), node.counts.attempts, node.name.clone()));
    nodes
}

impl<'a> FailingNode<'a> {
    /// The same for the spell in which most of its jobs failed, if that is far worse than its whole time.
    fn in_worst_spell(&self, attempts: impl Iterator<Item = &'a Attempt> + Clone) -> Option<FailingNode<'a>> {
        let are_batch_jobs = self.failures.iter().all(|failure| failure.attempt.origin.has_batch_jobs());
        let spell = are_batch_jobs.then(|| spells::worst(attempts.clone())).flatten()?;
        let is_within = |attempt: &Attempt| (spell.from..=spell.to).contains(&spells::start_of(attempt));
        let counts = Counts::of(attempts.filter(|attempt| is_within(attempt)));
        let failures = self.failures.iter().filter(|failure| is_within(failure.attempt)).copied().collect();
        let is_far_worse = counts.rate() >= MIN_RATE_RATIO_OF_SPELL * self.counts.rate();
        is_far_worse.then(|| FailingNode { name: self.name.clone(), counts, failures, spell: Some(spell) })
    }
}

/// What ran on one list of nodes. Many attempts share a list, which is then spelled out only once.
#[derive(Default)]
struct OnList<'a> {
    attempts: Vec<&'a Attempt>,
    failures: Vec<Failure<'a>>,
}
