//! Tasks as a tree of servers, suites and families, and which of its rows are unfolded.

use std::collections::BTreeSet;
use std::ops::Range;

use serde::{Deserialize, Serialize};

use crate::model::{Runs, Span, Task};
use crate::support::sorting::Sorting;
use crate::support::text::in_counting_order;

/// The rest of a deeper path stays in the task's label.
const MAX_LEVELS: usize = 24;
/// Unless told otherwise, the tree opens as many whole levels as fit in this many rows.
const ROWS_AT_FIRST: usize = 150;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Folds {
    /// Whether every family is open or shut, but for those below. `None` leaves it to the tree's size.
    pub all_open: Option<bool>,
    pub open: BTreeSet<String>,
    pub shut: BTreeSet<String>,
}

impl Folds {
    pub fn all(open: bool) -> Folds {
        Folds { all_open: Some(open), ..Folds::default() }
    }

    pub fn set(&mut self, family: &str, open: bool) {
        let (add, remove) = if open { (&mut self.open, &mut self.shut) } else { (&mut self.shut, &mut self.open) };
        remove.remove(family);
        add.insert(family.to_owned());
    }
}

pub(crate) struct Node {
    pub label: String,
    /// The path of a family, and `None` for a task.
    pub family: Option<String>,
    pub depth: usize,
    /// Its tasks in [`Tree::tasks`].
    leaves: Range<usize>,
    /// The first node that is not below it.
    next: usize,
}

/// Nodes in the order of their rows. Suites stand by name, and other siblings in the order in
/// which they usually start.
#[derive(Default)]
pub(crate) struct Tree {
    pub nodes: Vec<Node>,
    tasks: Vec<usize>,
}

struct Leaf<'a> {
    parts: Vec<&'a str>,
    task: usize,
    start: Span,
    has_path: bool,
}

impl Tree {
    pub fn new(runs: &Runs, tasks: &[usize], usual_start: impl Fn(usize) -> Span) -> Tree {
        let server = |&index: &usize| runs.tasks()[index].server;
        let several_servers = tasks.windows(2).any(|pair| server(&pair[0]) != server(&pair[1]));
        let leaf = |&task: &usize| Leaf {
            parts: parts(runs, &runs.tasks()[task], several_servers),
            task,
            start: usual_start(task),
            has_path: runs.path(&runs.tasks()[task]).starts_with('/'),
        };
        let mut leaves: Vec<Leaf> = tasks.iter().map(leaf).collect();
        leaves.order_by(|a, b| a.parts.cmp(&b.parts));
        let mut tree = Tree::default();
        tree.add_siblings(&leaves, 0, 0);
        tree
    }

    /// Adds the nodes for sorted leaves whose first `level` parts are the same.
    fn add_siblings(&mut self, leaves: &[Leaf], level: usize, depth: usize) {
        let in_family = |leaf: &Leaf, level: usize| leaf.parts.len() > level + 1;
        let mut siblings: Vec<&[Leaf]> =
            leaves.chunk_by(|a, b| in_family(a, level) && a.parts[level] == b.parts[level]).collect();
        if depth == 0 && siblings.iter().all(|group| in_family(&group[0], level)) {
            siblings.order_by(|a, b| in_counting_order(a[0].parts[level], b[0].parts[level]));
        }
        let is_suite = |group: &[Leaf]| depth == 0 && in_family(&group[0], level) && group[0].has_path;
        siblings.order_by_cached_key(|group| group.iter().map(|leaf| leaf.start).min().filter(|_| !is_suite(group)));
        for group in siblings {
            let (first, last) = (&group[0], &group[group.len() - 1]);
            let (index, first_leaf) = (self.nodes.len(), self.tasks.len());
            // A family whose only child is a family shares its row.
            let shared = (level..)
                .take_while(|&at| in_family(first, at) && in_family(last, at) && first.parts[at] == last.parts[at])
                .count();
            let label = first.parts[level..level + shared.max(1)].join("/");
            let family = (shared > 0).then(|| first.parts[..level + shared].join("/"));
            self.nodes.push(Node { label, family, depth, leaves: 0..0, next: 0 });
            match shared {
                0 => self.tasks.push(first.task),
                _ => self.add_siblings(group, level + shared, depth + 1),
            }
            self.nodes[index].leaves = first_leaf..self.tasks.len();
            self.nodes[index].next = self.nodes.len();
        }
    }

    pub fn tasks(&self, node: &Node) -> &[usize] {
        &self.tasks[node.leaves.clone()]
    }

    /// The nodes that have a row, and whether each is open. The way to a task that is `revealed` is.
    pub fn rows(&self, folds: &Folds, revealed: impl Fn(usize) -> bool) -> Vec<(&Node, bool)> {
        let open_levels = match folds.all_open {
            Some(open) => usize::from(open) * usize::MAX,
            None => self.levels_that_fit(),
        };
        let revealed = self.tasks.iter().position(|&task| revealed(task)).filter(|_| folds.all_open.is_none());
        let mut rows = Vec::new();
        let mut index = 0;
        while let Some(node) = self.nodes.get(index) {
            let open = node.family.as_ref().is_some_and(|family| {
                let by_itself = node.depth < open_levels || revealed.is_some_and(|leaf| node.leaves.contains(&leaf));
                folds.open.contains(family) || (by_itself && !folds.shut.contains(family))
            });
            rows.push((node, open));
            index = if open { index + 1 } else { node.next };
        }
        rows
    }

    fn levels_that_fit(&self) -> usize {
        let mut per_depth = [0; MAX_LEVELS + 2];
        for node in &self.nodes {
            per_depth[node.depth] += 1;
        }
        let mut rows = per_depth[0];
        let fitting = per_depth[1..].iter().take_while(|&&more| {
            rows += more;
            rows <= ROWS_AT_FIRST
        });
        // A lone folded row would show nothing.
        fitting.count().max(usize::from(per_depth[0] == 1))
    }
}

fn parts<'a>(runs: &'a Runs, task: &Task, with_server: bool) -> Vec<&'a str> {
    let path = runs.path(task);
    let server = Some(runs.server(task)).filter(|server| with_server && !server.is_empty());
    let mut parts = Vec::from_iter(server);
    match path.strip_prefix('/').filter(|below| !below.is_empty()) {
        Some(below) => parts.extend(below.splitn(MAX_LEVELS, '/')),
        None => match runs.names.get(task.group) {
            "" => parts.push(path),
            // Nextflow names a task after its process.
            group => parts.extend([
                group,
                path.strip_prefix(group).and_then(|tag| tag.strip_prefix(" (")?.strip_suffix(')')).unwrap_or(path),
            ]),
        },
    }
    parts
}
