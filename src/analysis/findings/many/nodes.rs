//! Holds each node's failures against those of the other nodes.

use std::cmp::Reverse;

use foldhash::HashMap;

use super::Counts;
use crate::analysis::findings::failure::Failure;
use crate::analysis::findings::flaky::Peers;
use crate::model::{Name, Names, Runs, hostlist};
use crate::support::sorting::Sorting;

/// The failure of a job on more nodes than this says little about any one of them.
const MAX_NODES_OF_JOB: u64 = 16;

pub struct FailingNode<'a> {
    pub name: String,
    pub counts: Counts,
    pub failures: Vec<Failure<'a>>,
}

/// The nodes on which at least `min_failures` of `failures` ran, and far too many. The worst comes first.
pub fn failing_far_more_than_others<'a>(
    runs: &Runs,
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
    let mut all = Counts::default();
    for attempt in runs.all_attempts().iter().filter(|attempt| attempt.resources != Name::EMPTY) {
        lists.entry(attempt.resources).or_default().counts.add(attempt);
        all.add(attempt);
    }

    let mut names = Names::default();
    let mut lists_by_node = HashMap::<Name, Vec<&OnList>>::default();
    for (&list, on_list) in &lists {
        let list = runs.names.get(list);
        if hostlist::count(list).is_none_or(|nodes| nodes <= MAX_NODES_OF_JOB) {
            hostlist::for_each(list, |node| lists_by_node.entry(names.intern(node)).or_default().push(on_list));
        }
    }

    let peers = Peers::new(all.failed, all.attempts, lists_by_node.len());
    let mut nodes = Vec::new();
    for (node, lists) in lists_by_node {
        let attempts = lists.iter().map(|list| list.counts.attempts).sum();
        let counts = Counts { attempts, failed: lists.iter().map(|list| list.counts.failed).sum() };
        let own_failures = lists.iter().map(|list| list.failures.len()).sum();
        // Where all work runs on one node, there is no other to hold it against.
        let has_peers = all.attempts.saturating_sub(attempts) >= min_failures;
        if own_failures >= min_failures && has_peers && peers.fail_far_less_than(own_failures, attempts) {
            let mut failures = Vec::from_iter(lists.iter().flat_map(|list| &list.failures).copied());
            failures.order_by_key(|failure| (failure.time(), failure.task));
            nodes.push(FailingNode { name: names.get(node).to_owned(), counts, failures });
        }
    }
    nodes.order_by_cached_key(|node| (Reverse(node.failures.len()), node.counts.attempts, node.name.clone()));
    nodes
}

/// What ran on one list of nodes. Many attempts share a list, which is then spelled out only once.
#[derive(Default)]
struct OnList<'a> {
    counts: Counts,
    failures: Vec<Failure<'a>>,
}
