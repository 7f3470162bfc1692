//! What the files say of the cluster itself.

use serde::{Deserialize, Serialize};

use super::{Name, Names};
use crate::support::sorting::Sorting;
use crate::support::text::in_counting_order;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Inventory {
    /// The cores of the whole cluster, if a file states them.
    pub cores: Option<u32>,
    /// Every node that a list of nodes names, once, whether or not it ran anything.
    pub nodes: Vec<NodeSize>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct NodeSize {
    pub name: Name,
    /// It is 0 if no list gives them.
    pub cores: u32,
}

impl Inventory {
    /// The cores of the listed nodes if those are all known, or else the cores that are stated.
    pub fn capacity(&self) -> Option<u32> {
        let add = |sum: u32, node: &NodeSize| (node.cores > 0).then(|| sum.saturating_add(node.cores));
        self.nodes.iter().try_fold(0, add).filter(|&cores| cores > 0).or(self.cores)
    }

    /// Adds what another file says. `rename` says what its names are called here.
    pub fn absorb(&mut self, other: Inventory, rename: &impl Fn(Name) -> Name) {
        self.cores = self.cores.max(other.cores);
        self.nodes.extend(other.nodes.into_iter().map(|node| NodeSize { name: rename(node.name), ..node }));
    }

    /// Puts the nodes in counting order, each once and with the most cores that any list gives it.
    pub fn sort_and_deduplicate(&mut self, names: &Names) {
        self.nodes.order_by(|a, b| {
            let [name, other] = [a.name, b.name].map(|name| names.get(name));
            in_counting_order(name, other).then_with(|| name.cmp(other)).then(b.cores.cmp(&a.cores))
        });
        self.nodes.dedup_by_key(|node| node.name);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_list_gives_the_capacity_only_if_it_has_every_nodes_cores() {
        let capacity = |cores: Option<u32>, sizes: &[u32]| {
            let nodes = sizes.iter().map(|&cores| NodeSize { name: Name::EMPTY, cores }).collect();
            Inventory { cores, nodes }.capacity()
        };
        assert_eq!(capacity(Some(64), &[8, 4]), Some(12));
        assert_eq!(capacity(Some(64), &[8, 0]), Some(64));
        assert_eq!([capacity(None, &[8, 0]), capacity(None, &[])], [None; 2]);
    }
}
