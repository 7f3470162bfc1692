//! The nodes in attempts' lists such as `n[1-4]`. Many attempts share a list, which is spelled out only once.

use foldhash::HashMap;

use super::error::QueryError;
use crate::model::{Name, Names, Runs, hostlist};
use crate::support::limits;
use crate::support::sorting::Sorting;

#[derive(Default)]
pub(crate) struct NodeLists {
    /// The nodes' own names, which are not those of the runs.
    pub names: Names,
    /// Each list's nodes. One that the list names twice comes once.
    pub lists: HashMap<Name, Vec<Name>>,
}

impl NodeLists {
    /// `of_attempts` has the list of each attempt.
    pub fn of(runs: &Runs, of_attempts: impl Iterator<Item = Name>) -> Result<NodeLists, QueryError> {
        let mut all = NodeLists::default();
        let mut placements = 0;
        for list in of_attempts {
            let nodes = all.lists.entry(list).or_insert_with(|| {
                let mut nodes = Vec::new();
                hostlist::for_each(runs.names.get(list), |name| nodes.push(all.names.intern(name)));
                nodes.order();
                nodes.dedup();
                nodes
            });
            placements += nodes.len();
            if all.node_count() > limits::RESOURCES {
                return Err(QueryError::too_many_resources(limits::RESOURCES));
            }
            if placements > limits::PLACEMENTS {
                return Err(QueryError::too_many_placements(limits::PLACEMENTS));
            }
        }
        all.names.index();
        Ok(all)
    }

    pub fn node_count(&self) -> usize {
        // The first of any `Names` is the empty name.
        self.names.all().len() - 1
    }
}
