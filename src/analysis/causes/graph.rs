//! Which tasks wait for which, from a suite's triggers and from inference.

use std::ops::Range;

use smallvec::SmallVec;

use super::infer;
use crate::model::{Name, Runs, Trigger};
use crate::support::sorting::set_of;

/// Something that a task waits for.
#[derive(Clone)]
pub(crate) struct Edge {
    /// One task, or all the tasks of a family.
    pub tasks: Range<usize>,
    /// Whether an event, a meter or a start is enough, so that those tasks need not have ended.
    pub on_progress: bool,
    pub is_inferred: bool,
}

/// What each task waits for within a cycle. Both lists have an entry for each task.
pub(crate) struct Graph {
    edges: Vec<SmallVec<[Edge; 1]>>,
    /// Whether a suite's definition covers the task, in which case nothing is inferred for it.
    is_defined: Vec<bool>,
}

impl Graph {
    pub fn of(runs: &Runs) -> Graph {
        let tasks = runs.tasks().len();
        let mut graph = Graph { edges: vec![SmallVec::new(); tasks], is_defined: vec![false; tasks] };
        for trigger in set_of(&runs.triggers) {
            graph.add_trigger(runs, trigger);
        }
        // An extract has too few runs to infer from. Its triggers hold what was inferred from the full data.
        if runs.full_data.is_none() {
            graph.add_inferred(runs);
        }
        graph
    }

    /// A trigger on a family holds for each of its tasks.
    fn add_trigger(&mut self, runs: &Runs, &Trigger { node, on, on_progress, is_inferred }: &Trigger) {
        let awaited = if on == Name::EMPTY { 0..0 } else { runs.at_or_below(runs.names.get(on)) };
        for task in runs.at_or_below(runs.names.get(node)) {
            self.is_defined[task] |= !is_inferred;
            if !awaited.is_empty() && !awaited.contains(&task) {
                self.edges[task].push(Edge { tasks: awaited.clone(), on_progress, is_inferred });
            }
        }
    }

    fn add_inferred(&mut self, runs: &Runs) {
        let is_undefined = |&task: &usize| runs.tasks()[task].daily && !self.is_defined[task];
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

    /// The tasks that this one waits for. A trigger holds on the task's own server, and an inferred edge on any.
    pub fn dependencies_of<'a>(&'a self, runs: &'a Runs, task: usize) -> impl Iterator<Item = (usize, &'a Edge)> {
        let server = move |task: usize| runs.tasks()[task].server;
        let all = self.edges[task].iter().flat_map(|edge| edge.tasks.clone().map(move |other| (other, edge)));
        all.filter(move |&(other, edge)| edge.is_inferred || server(other) == server(task))
    }
}
