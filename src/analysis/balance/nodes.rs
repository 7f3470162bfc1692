//! Which resources Balance compares, and which of them each host list names.

use foldhash::HashMap;

use super::timed::TimedAttempt;
use crate::analysis::error::QueryError;
use crate::analysis::filter::Filter;
use crate::analysis::node_lists::NodeLists;
use crate::model::{Dimension, Name, NodeSize, Runs};
use crate::support::sorting::Sorting;
use crate::support::text::in_counting_order;

/// Which resources count. By default, those that the attempts name.
#[derive(Default)]
pub(crate) struct Wanted<'f> {
    /// If there are any, only these count.
    pub chosen: Vec<&'f str>,
    /// Whether the listed nodes count even if they ran nothing.
    has_listed: bool,
    /// Whether the filter hides some of the work that the resources ran in the window.
    pub hides_work: bool,
}

impl<'f> Wanted<'f> {
    pub fn by(filter: &'f Filter) -> Wanted<'f> {
        let (on_nodes, others): (Vec<_>, Vec<_>) =
            filter.conditions.iter().partition(|condition| condition.dimension == Dimension::Node);
        let hides_work = !filter.task.trim().is_empty()
            || !filter.server.is_empty()
            || filter.outcome.is_some()
            || others.iter().any(|condition| condition.days().is_none());
        // A node with none of one user's or one partition's jobs may have been full of others.
        Wanted {
            chosen: on_nodes.iter().map(|condition| &*condition.value).collect(),
            has_listed: !hides_work,
            hides_work,
        }
    }

    fn includes(&self, name: &str) -> bool {
        self.chosen.is_empty() || self.chosen.contains(&name)
    }
}

/// A list such as `n[1-4]`, spelled out.
pub(super) struct HostList {
    /// The indexes of those of its resources that are wanted.
    pub resources: Vec<u32>,
    /// How many it names, wanted or not.
    pub width: usize,
}

pub(crate) struct Resource {
    pub name: String,
    /// Set if a list of nodes gives them.
    pub cores: Option<u32>,
}

pub(super) type HostLists = HashMap<Name, HostList>;

/// The wanted resources in the order in which a person would count them, and the attempts' lists, which point into them.
pub(super) fn spell_out(
    runs: &Runs,
    attempts: &[TimedAttempt],
    wanted: &Wanted,
) -> Result<(Vec<Resource>, HostLists), QueryError> {
    let NodeLists { mut names, lists } = NodeLists::of(runs, attempts.iter().map(|timed| timed.attempt.resources))?;
    let named_by_attempts = names.all().len();
    let listed =
        runs.inventory.nodes.iter().map(|&NodeSize { name, cores }| (names.intern(runs.names.get(name)), cores));
    let cores = HashMap::from_iter(listed);

    // The first of any `Names` is the empty name, which is no resource.
    let known = names.all().take(if wanted.has_listed { usize::MAX } else { named_by_attempts }).skip(1);
    let mut sorted = Vec::from_iter(known.filter(|&name| wanted.includes(names.get(name))));
    sorted.order_by(|&a, &b| in_counting_order(names.get(a), names.get(b)));
    let mut new_index = vec![None; names.all().len()];
    for (index, name) in (0..).zip(&sorted) {
        new_index[name.index()] = Some(index);
    }
    let host_list = |nodes: Vec<Name>| HostList {
        resources: nodes.iter().filter_map(|node| new_index[node.index()]).collect(),
        width: nodes.len(),
    };
    let lists = lists.into_iter().map(|(list, nodes)| (list, host_list(nodes))).collect();
    let resource = |name: Name| Resource {
        name: names.get(name).to_owned(),
        cores: cores.get(&name).copied().filter(|&cores| cores > 0),
    };
    Ok((sorted.into_iter().map(resource).collect(), lists))
}
