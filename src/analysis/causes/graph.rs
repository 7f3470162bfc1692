//! Which tasks wait for which, from a suite's triggers and from inference.

use std::ops::Range;

use smallvec::SmallVec;

use super::infer;
use crate::model::{Name, Runs, Trigger};
use crate::support::sorting::set_of;

/// Something that a task waits for.
#[derive(Clone)]
pub(crate) struct Edge {
    /// The path of the task or the family.
    pub node: Name,
    /// One task, or all the tasks of a family.
    pub tasks: Range<usize>,
    /// Whether an event, a meter or a start is enough, so that those tasks need not have ended.
    pub on_progress: bool,
    pub is_inferred: bool,
}

impl Edge {
    /// The tasks that this one waits for. A trigger holds on the task's own server, and an inferred edge on any.
    pub fn tasks_for(&self, runs: &Runs, task: usize) -> impl Iterator<Item = usize> {
        self.tasks
            .clone()
            .filter(move |&other| self.is_inferred || runs.tasks()[other].server == runs.tasks()[task].server)
    }

    /// Whether it has so many tasks that what is found out about them should be kept for the next task that waits.
    pub fn is_wide(&self) -> bool {
        const MAX_NARROW_TASKS: usize = 8;
        self.tasks.len() > MAX_NARROW_TASKS
    }

    /// Edges with the same key lead to the same tasks.
    pub fn key(&self, runs: &Runs, task: usize) -> EdgeKey {
        EdgeKey { node: self.node, server: runs.tasks()[task].server, on_progress: self.on_progress }
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct EdgeKey {
    node: Name,
    server: Name,
    on_progress: bool,
}

/// What each task waits for within a cycle. Both lists have an entry for each task.
pub(crate) struct Graph {
    edges: Vec<SmallVec<[Edge; 1]>>,
    /// Whether a suite's definition covers the task, in which case nothing is inferred for it.
    is_defined: Vec<bool>,
}

impl Graph {
    pub fn of(runs: &Runs) -> Graph {
        let mut graph = Graph::of_triggers(runs, runs.tasks().len(), |path| runs.at_or_below(path));
        // An extract has too few runs to infer from. Its triggers hold what was inferred from the full data.
        if runs.full_data.is_none() {
            graph.add_inferred(runs);
        }
        graph
    }

    /// A trigger on a family holds for each of its tasks. `at_or_below` finds those among so many `tasks`.
    pub(super) fn of_triggers(runs: &Runs, tasks: usize, at_or_below: impl Fn(&str) -> Range<usize>) -> Graph {
        let mut graph = Graph { edges: vec![SmallVec::new(); tasks], is_defined: vec![false; tasks] };
        for &Trigger { node, on, on_progress, is_inferred } in set_of(&runs.triggers) {
            let awaited = if on == Name::EMPTY { 0..0 } else { at_or_below(runs.names.get(on)) };
            for task in at_or_below(runs.names.get(node)) {
                graph.is_defined[task] |= !is_inferred;
                if !awaited.is_empty() && !awaited.contains(&task) {
                    graph.edges[task].push(Edge { node: on, tasks: awaited.clone(), on_progress, is_inferred });
                }
            }
        }
        graph
    }

    fn add_inferred(&mut self, runs: &Runs) {
        let is_undefined = |&task: &usize| runs.tasks()[task].is_cyclic() && !self.is_defined[task];
        let mut tasks = Vec::from_iter((0..runs.tasks().len()).filter(is_undefined));
        // Events and meters are many, so they are tried only for the tasks that no end explains.
        for kind in [infer::SignalKind::End, infer::SignalKind::Progress] {
            let mut inference = infer::Inference::new(runs, kind);
            for &task in &tasks {
                self.edges[task].extend(inference.edges_of(task));
            }
            tasks.retain(|&task| self.edges[task].is_empty());
        }
    }

    pub fn is_defined(&self, task: usize) -> bool {
        self.is_defined[task]
    }

    pub fn edges_of(&self, task: usize) -> &[Edge] {
        &self.edges[task]
    }
}
