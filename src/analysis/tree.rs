//! Tasks as a tree of servers, suites and families, and which of its rows are unfolded.

use std::collections::BTreeSet;
use std::ops::Range;

use serde::{Deserialize, Serialize};

use crate::model::{Runs, Span, Task};
use crate::support::sorting::Sorting;
use crate::support::text::in_counting_order;

/// A path is split into at most this many parts. The rest of a deeper one stays in the task's label.
const MAX_LEVELS: usize = 24;
/// Until the user folds or unfolds all, the tree opens as many whole levels as fit in this many rows.
const MAX_ROWS_AT_FIRST: usize = 150;

/// Which families the user has opened or shut.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Folds {
    /// Whether a family that is in neither set is open. If it is `None`, that depends on the tree's size.
    pub all_open: Option<bool>,
    pub open: BTreeSet<String>,
    pub shut: BTreeSet<String>,
}

impl Folds {
    pub fn all(open: bool) -> Folds {
        Folds { all_open: Some(open), ..Folds::default() }
    }

    pub fn set(&mut self, family: &str, open: bool) {
        if open {
            self.shut.remove(family);
            self.open.insert(family.to_owned());
        } else {
            self.open.remove(family);
            self.shut.insert(family.to_owned());
        }
    }

    fn is_open(&self, family: &String, by_default: bool) -> bool {
        self.open.contains(family) || (by_default && !self.shut.contains(family))
    }
}

/// A task or a family. Servers, suites and groups all count as families.
pub(crate) struct Node {
    pub label: String,
    /// The family's path, or `None` for a task.
    pub family: Option<String>,
    pub depth: usize,
    /// Where the tasks at or below it are in [`Tree::tasks`].
    tasks: Range<usize>,
    /// The index of the first node after it that is not below it.
    subtree_end: usize,
}

/// A node that no folded family hides.
#[derive(Clone, Copy)]
pub(crate) struct TreeRow<'a> {
    pub node: &'a Node,
    /// It is false for a task.
    pub is_open: bool,
}

/// Suites are ordered by name, and all other siblings by when they usually start.
#[derive(Default)]
pub(crate) struct Tree {
    /// The nodes in the order of their rows: each family, and then all that is below it.
    nodes: Vec<Node>,
    /// The tasks' indexes, in the order of their rows.
    tasks: Vec<usize>,
}

/// A task that is still to be placed in the tree.
struct Leaf<'a> {
    /// The names of its families, the outermost first, and then its own.
    parts: Vec<&'a str>,
    task: usize,
    start: Span,
    /// False if the task has a mere name, as a Slurm job does.
    has_path: bool,
}

impl Leaf<'_> {
    /// The family that it is in at this level, or `None` if the task itself stands there.
    fn family_at(&self, level: usize) -> Option<&str> {
        (level + 1 < self.parts.len()).then(|| self.parts[level])
    }

    fn shares_family(&self, other: &Leaf, level: usize) -> bool {
        self.family_at(level).is_some_and(|family| other.family_at(level) == Some(family))
    }
}

impl Tree {
    /// `tasks` are indexes of the tasks of `runs`, and `usual_start` takes such an index.
    pub fn new(runs: &Runs, tasks: &[usize], usual_start: impl Fn(usize) -> Span) -> Tree {
        let server = |task: usize| runs.tasks()[task].server;
        let has_several_servers = tasks.windows(2).any(|pair| server(pair[0]) != server(pair[1]));
        let leaf = |&index: &usize| {
            let task = &runs.tasks()[index];
            Leaf {
                parts: path_parts(runs, task, has_several_servers),
                task: index,
                start: usual_start(index),
                has_path: runs.path(task).starts_with('/'),
            }
        };
        let mut leaves = Vec::from_iter(tasks.iter().map(leaf));
        leaves.order_by(|a, b| a.parts.cmp(&b.parts));
        let mut tree = Tree::default();
        tree.add_siblings(&leaves, 0, 0);
        tree
    }

    /// Adds the nodes for sorted leaves whose first `level` parts are the same.
    ///
    /// `depth` counts the rows above these nodes. It is less than `level` where several families share a row.
    fn add_siblings(&mut self, leaves: &[Leaf], level: usize, depth: usize) {
        // Each sibling is one task, or all the tasks of one family.
        let mut siblings = Vec::from_iter(leaves.chunk_by(|a, b| a.shares_family(b, level)));
        let is_top_family = |sibling: &[Leaf]| depth == 0 && sibling[0].family_at(level).is_some();
        if siblings.iter().all(|sibling| is_top_family(sibling)) {
            siblings.order_by(|a, b| in_counting_order(a[0].parts[level], b[0].parts[level]));
        }
        // The sort is stable, so suites come first and stay in the order of their names.
        siblings.order_by_cached_key(|sibling| {
            let is_suite = is_top_family(sibling) && sibling[0].has_path;
            if is_suite { None } else { sibling.iter().map(|leaf| leaf.start).min() }
        });
        for sibling in siblings {
            self.add_node(sibling, level, depth);
        }
    }

    /// Adds one task, or one family and all that is below it.
    fn add_node(&mut self, leaves: &[Leaf], level: usize, depth: usize) {
        let first = &leaves[0];
        let last = &leaves[leaves.len() - 1];
        // A family whose only child is a family shares its row with that child.
        let families_in_row = (level..).take_while(|&level| first.shares_family(last, level)).count();
        let is_family = families_in_row > 0;
        let next_level = level + families_in_row.max(1);

        let index = self.nodes.len();
        let first_task = self.tasks.len();
        self.nodes.push(Node {
            label: first.parts[level..next_level].join("/"),
            family: is_family.then(|| first.parts[..next_level].join("/")),
            depth,
            tasks: 0..0,
            subtree_end: 0,
        });
        if is_family {
            self.add_siblings(leaves, next_level, depth + 1);
        } else {
            self.tasks.push(first.task);
        }
        self.nodes[index].tasks = first_task..self.tasks.len();
        self.nodes[index].subtree_end = self.nodes.len();
    }

    /// The indexes of the tasks at or below the node. There is at least one.
    pub fn tasks(&self, node: &Node) -> &[usize] {
        &self.tasks[node.tasks.clone()]
    }

    /// The index of the node's own task, or `None` for a family.
    pub fn task_of(&self, node: &Node) -> Option<usize> {
        node.family.is_none().then(|| self.tasks[node.tasks.start])
    }

    /// The nodes that have a row. The families above the selected task are open, unless the user has shut them.
    pub fn rows(&self, folds: &Folds, selected_task: Option<usize>) -> Vec<TreeRow<'_>> {
        let selected_place = selected_task.and_then(|selected| self.tasks.iter().position(|&task| task == selected));
        let open_levels = if folds.all_open.is_none() { self.levels_that_fit() } else { 0 };
        let is_open_by_default = |node: &Node| match folds.all_open {
            Some(all_open) => all_open,
            None => node.depth < open_levels || selected_place.is_some_and(|place| node.tasks.contains(&place)),
        };
        let mut rows = Vec::new();
        let mut index = 0;
        while let Some(node) = self.nodes.get(index) {
            let is_open = node.family.as_ref().is_some_and(|family| folds.is_open(family, is_open_by_default(node)));
            rows.push(TreeRow { node, is_open });
            index = if is_open { index + 1 } else { node.subtree_end };
        }
        rows
    }

    /// How many levels of families can be open within [`MAX_ROWS_AT_FIRST`].
    fn levels_that_fit(&self) -> usize {
        // A server adds a level above the parts of a path.
        let mut nodes_by_depth = [0; MAX_LEVELS + 2];
        for node in &self.nodes {
            nodes_by_depth[node.depth] += 1;
        }
        let top_rows = nodes_by_depth[0];
        let mut rows = top_rows;
        let mut levels = 0;
        for more_rows in &nodes_by_depth[1..] {
            rows += more_rows;
            if rows > MAX_ROWS_AT_FIRST {
                break;
            }
            levels += 1;
        }
        // A lone folded row would show nothing.
        if top_rows == 1 { levels.max(1) } else { levels }
    }
}

/// The names of the task's families, and then its own. A task with a mere name stands under its group, if it has one.
fn path_parts<'a>(runs: &'a Runs, task: &Task, with_server: bool) -> Vec<&'a str> {
    let path = runs.path(task);
    let server = Some(runs.server(task)).filter(|server| with_server && !server.is_empty());
    let mut parts = Vec::from_iter(server);
    match path.strip_prefix('/').filter(|below_root| !below_root.is_empty()) {
        Some(below_root) => parts.extend(below_root.splitn(MAX_LEVELS, '/')),
        None => match runs.names.get(task.group) {
            "" => parts.push(path),
            group => parts.extend([group, nextflow_tag(path, group).unwrap_or(path)]),
        },
    }
    parts
}

/// Nextflow names a task "process (tag)". Under the process's row, the tag alone is enough.
fn nextflow_tag<'a>(name: &'a str, process: &str) -> Option<&'a str> {
    name.strip_prefix(process)?.strip_prefix(" (")?.strip_suffix(')')
}
