//! What each task waits for, as a list.

use super::graph::{Edge, Graph};
use crate::analysis::filter::Filter;
use crate::model::{Name, Runs, at_or_below};
use crate::support::sorting::set_of;

/// A larger family is named once, and not task by task. Two such families would give millions of pairs.
const MAX_LISTED_FAMILY: usize = 100;

#[derive(Clone, Copy)]
pub(crate) struct Dependency<'a> {
    pub task: &'a str,
    pub server: &'a str,
    /// The path of a task, or of a large family.
    pub waits_for: &'a str,
    /// How many tasks that path stands for.
    pub tasks: usize,
    pub on_progress: bool,
    pub is_inferred: bool,
}

/// The dependencies of the tasks that pass the filter. With no log, the tasks are those of the suite's definition.
pub(crate) fn dependencies<'a>(runs: &'a Runs, graph: &Graph, filter: &Filter) -> Vec<Dependency<'a>> {
    if runs.tasks().is_empty() {
        return of_definition(runs, filter);
    }
    let mut all = Vec::new();
    for index in filter.named_tasks(runs) {
        let task = &runs.tasks()[index];
        for edge in graph.edges_of(index) {
            let awaited = edge.tasks_for(runs, index).map(|other| runs.path(&runs.tasks()[other]));
            list(runs, (runs.path(task), runs.server(task)), edge, awaited, &mut all);
        }
    }
    all
}

fn of_definition<'a>(runs: &'a Runs, filter: &Filter) -> Vec<Dependency<'a>> {
    let defined = runs.triggers.iter().filter(|trigger| trigger.on == Name::EMPTY);
    let paths = Vec::from_iter(set_of(defined.map(|trigger| runs.names.get(trigger.node))));
    let graph = Graph::of_triggers(runs, paths.len(), |path| at_or_below(&paths, |path| *path, path));
    let pattern = filter.pattern(paths.iter().copied());
    let mut all = Vec::new();
    for (index, &path) in paths.iter().enumerate().filter(|(_, path)| pattern.matches_path(path)) {
        for edge in graph.edges_of(index) {
            list(runs, (path, ""), edge, paths[edge.tasks.clone()].iter().copied(), &mut all);
        }
    }
    all
}

fn list<'a>(
    runs: &'a Runs,
    (task, server): (&'a str, &'a str),
    edge: &Edge,
    awaited: impl Iterator<Item = &'a str>,
    all: &mut Vec<Dependency<'a>>,
) {
    let &Edge { on_progress, is_inferred, .. } = edge;
    let on = |waits_for, tasks| Dependency { task, server, waits_for, tasks, on_progress, is_inferred };
    if edge.tasks.len() > MAX_LISTED_FAMILY {
        all.push(on(runs.names.get(edge.node), edge.tasks.len()));
    } else {
        all.extend(awaited.map(|path| on(path, 1)));
    }
}
