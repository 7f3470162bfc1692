//! The size of each partition, from a list of nodes and from where its jobs ran.

use foldhash::{HashMap, HashSet};

use super::node_lists::NodeLists;
use crate::model::attribute::Label;
use crate::model::{Name, Runs};

/// The cores of the listed nodes on which each partition's jobs ran.
///
/// It is empty unless all those nodes are listed with their cores, and each ran the jobs of only one partition.
pub(crate) fn listed_cores(runs: &Runs) -> HashMap<Name, u32> {
    let is_known = !runs.inventory.nodes.is_empty() && !runs.attributes.labels(Label::Partition).is_empty();
    is_known.then(|| sum_by_partition(runs)).flatten().unwrap_or_default()
}

fn sum_by_partition(runs: &Runs) -> Option<HashMap<Name, u32>> {
    let started = runs.all_attempts().iter().filter(|attempt| attempt.started.is_some());
    let placed =
        HashSet::from_iter(started.map(|job| (runs.attributes.label(job.attributes, Label::Partition), job.resources)));
    let nodes = NodeLists::of(runs, placed.iter().map(|&(_, list)| list)).ok()?;
    let listed = runs.inventory.nodes.iter().filter(|node| node.cores > 0);
    let sizes =
        HashMap::from_iter(listed.filter_map(|node| Some((nodes.names.find(runs.names.get(node.name))?, node.cores))));

    let mut partition_of_node = HashMap::default();
    let mut cores = HashMap::<Name, u32>::default();
    for (partition, list) in placed {
        let sum = cores.entry(partition).or_default();
        for &node in &nodes.lists[&list] {
            match partition_of_node.insert(node, partition) {
                None => *sum = sum.saturating_add(*sizes.get(&node)?),
                Some(other) if other != partition => return None,
                Some(_) => {}
            }
        }
    }
    cores.values().all(|&cores| cores > 0).then_some(cores)
}
