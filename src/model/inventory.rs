//! What the files say of the cluster itself.

use serde::{Deserialize, Serialize};

use super::Name;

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
    pub cores: u32,
}

impl Inventory {
    /// The cores of the listed nodes, or else those that are stated.
    pub fn capacity(&self) -> Option<u32> {
        let listed = self.nodes.iter().map(|node| node.cores).fold(0, u32::saturating_add);
        Some(listed).filter(|&cores| cores > 0).or(self.cores)
    }
}
