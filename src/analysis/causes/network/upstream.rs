//! All the tasks that a target depends on, and what each of them waits for on every cycle.

use foldhash::HashMap;

use super::super::Tracer;
use super::super::graph::{Edge, EdgeKey};
use super::signal::Progress;
use crate::support::sorting::set_of;

pub enum Awaited<'a> {
    End(usize),
    /// The end of a task that no edge names, but that the tracer found to have held this one up on some cycle.
    Hidden(usize),
    Progress(Progress),
    /// The ends of all the tasks of one of [`Upstream::families`].
    Family(usize),
    /// Any progress in one of those, and the edge that names it.
    FamilyProgress(usize, &'a Edge),
}

pub struct Upstream<'a> {
    /// Each task comes after those that it waits for, unless they wait for each other.
    pub order: Vec<usize>,
    /// It has an entry for each task of the data.
    pub awaited: Vec<Vec<Awaited<'a>>>,
    /// The tasks of each family that is waited for. Listing a family once keeps the work in line with the tasks.
    pub families: Vec<Vec<usize>>,
    family_by_key: HashMap<EdgeKey, usize>,
}

/// A step of a depth-first search. It has a stack of its own, since a chain of tasks can be very long.
enum Visit {
    Task(usize),
    Family(usize),
    Leave(usize),
}

impl<'a> Upstream<'a> {
    pub fn of(tracer: &Tracer<'a>, members: &[usize]) -> Upstream<'a> {
        let tasks = tracer.runs.tasks();
        let mut upstream = Upstream {
            order: Vec::new(),
            awaited: tasks.iter().map(|_| Vec::new()).collect(),
            families: Vec::new(),
            family_by_key: HashMap::default(),
        };
        let mut is_task_seen = vec![false; tasks.len()];
        let mut is_family_seen = Vec::new();
        let mut stack = Vec::from_iter(members.iter().map(|&task| Visit::Task(task)));
        while let Some(visit) = stack.pop() {
            match visit {
                Visit::Task(task) if !is_task_seen[task] => {
                    is_task_seen[task] = true;
                    upstream.awaited[task] = upstream.awaited_by(tracer, task);
                    is_family_seen.resize(upstream.families.len(), false);
                    stack.push(Visit::Leave(task));
                    stack.extend(upstream.awaited[task].iter().map(Awaited::visit));
                }
                Visit::Family(family) if !is_family_seen[family] => {
                    is_family_seen[family] = true;
                    stack.extend(upstream.families[family].iter().map(|&task| Visit::Task(task)));
                }
                Visit::Leave(task) => upstream.order.push(task),
                Visit::Task(_) | Visit::Family(_) => {}
            }
        }
        upstream
    }

    fn awaited_by(&mut self, tracer: &Tracer<'a>, task: usize) -> Vec<Awaited<'a>> {
        let runs = tracer.runs;
        let edges = tracer.graph.edges_of(task);
        // `a:step ge 48 or a == complete` has two edges. That on progress covers the end, if the end is what counts.
        let on_progress = set_of(edges.iter().filter(|edge| edge.on_progress).map(|edge| edge.node));
        let mut awaited = Vec::new();
        for edge in
            edges.iter().filter(|edge| edge.on_progress || edge.tasks.len() > 1 || !on_progress.contains(&edge.node))
        {
            let senders = edge.tasks_for(runs, task);
            if edge.is_wide() {
                let family = *self.family_by_key.entry(edge.key(runs, task)).or_insert_with(|| {
                    self.families.push(senders.collect());
                    self.families.len() - 1
                });
                awaited.push(if edge.on_progress {
                    Awaited::FamilyProgress(family, edge)
                } else {
                    Awaited::Family(family)
                });
            } else if edge.on_progress {
                awaited.extend(
                    senders.map(|sender| Awaited::Progress(Progress::learn(runs, task, sender, edge.is_inferred))),
                );
            } else {
                awaited.extend(senders.map(Awaited::End));
            }
        }
        if !tracer.graph.is_defined(task) {
            let releases = runs.runs_of(&runs.tasks()[task]).iter().filter_map(|run| tracer.release_of(task, run));
            let is_hidden = |other: &usize| !edges.iter().any(|edge| edge.tasks.contains(other));
            awaited.extend(
                set_of(releases.map(|release| release.task).filter(is_hidden)).into_iter().map(Awaited::Hidden),
            );
        }
        awaited
    }

    pub fn tasks(&self) -> Vec<usize> {
        set_of(self.order.iter().copied()).into_iter().collect()
    }

    pub fn has_dependencies(&self) -> bool {
        self.awaited.iter().any(|awaited| !awaited.is_empty())
    }

    pub fn uses_progress(&self) -> bool {
        self.awaited
            .iter()
            .flatten()
            .any(|awaited| matches!(awaited, Awaited::Progress(_) | Awaited::FamilyProgress(..)))
    }
}

impl Awaited<'_> {
    fn visit(&self) -> Visit {
        match *self {
            Awaited::End(task) | Awaited::Hidden(task) | Awaited::Progress(Progress { sender: task, .. }) => {
                Visit::Task(task)
            }
            Awaited::Family(family) | Awaited::FamilyProgress(family, _) => Visit::Family(family),
        }
    }
}
