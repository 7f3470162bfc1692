//! The runs that lead to a target, cycle by cycle, each with all that it waited for. `docs/speed-up.md` has the rules.
//!
//! The [`Tracer`] follows only the input that came last. This has the others too, since they decide what would have
//! happened had that one come sooner.

mod build;
mod clocks;
mod signal;
mod upstream;

use std::ops::Range;

use super::Tracer;
use crate::model::{Cycle, Span, Time};
use upstream::Upstream;

/// A run, or a *join* that stands for the end of several runs. A join takes no time.
pub(crate) struct Node {
    /// It is `None` for a join.
    task: Option<u32>,
    cycle: Cycle,
    submit: Time,
    /// The latest of its inputs and its floor. The lag from then to its submit is taken as given.
    pub ready: Time,
    /// The time before which it would not have been submitted, however early its inputs.
    pub floor: Option<Time>,
    /// Whether the floor is a timed start, and not a wait that the log does not explain.
    pub is_timed: bool,
    inputs: Range<u32>,
}

impl Node {
    pub fn task(&self) -> Option<usize> {
        self.task.map(|task| task as usize)
    }
}

/// An end or a mark that a node waited for.
#[derive(Clone, Copy)]
pub(crate) struct Input {
    /// The sender's place among the nodes of the cycle.
    pub from: u32,
    pub time: Time,
    /// How long the sender's attempts had run by then, in all.
    pub worked: Span,
}

pub(crate) struct Network {
    /// The target's tasks and all that they wait for, in order of index.
    pub tasks: Vec<usize>,
    /// Whether any of them waits for another.
    pub has_dependencies: bool,
    /// Whether any of them waits for an event, a meter or a start.
    pub uses_progress: bool,
    /// Whether no suite's definition covers one of them, so that it may have inputs that are not known.
    pub is_inferred: bool,
    /// For each task of the data, whether it is among them and has a timed start.
    timed: Vec<bool>,
    cycles: Vec<(Cycle, Range<usize>)>,
    nodes: Vec<Node>,
    inputs: Vec<Input>,
}

/// One cycle of a network.
#[derive(Clone, Copy)]
pub(crate) struct CycleNetwork<'a> {
    pub cycle: Cycle,
    /// Each comes after its inputs. The last is a join, and is the target's end.
    pub nodes: &'a [Node],
    inputs: &'a [Input],
}

impl Network {
    /// `ends` has, in order, each cycle on which the target's `members` completed, and when they did.
    pub fn of(tracer: &Tracer, members: &[usize], ends: &[(Cycle, Time)]) -> Network {
        let upstream = Upstream::of(tracer, members);
        let mut network = Network {
            tasks: upstream.tasks(),
            has_dependencies: upstream.has_dependencies(),
            uses_progress: upstream.uses_progress(),
            is_inferred: upstream.order.iter().any(|&task| !tracer.graph.is_defined(task)),
            timed: vec![false; tracer.runs.tasks().len()],
            cycles: Vec::new(),
            nodes: Vec::new(),
            inputs: Vec::new(),
        };
        build::add_cycles(&mut network, tracer, &upstream, members, ends);
        clocks::set_floors(&mut network.nodes, tracer, &upstream);
        for task in network.nodes.iter().filter(|node| node.is_timed).filter_map(Node::task) {
            network.timed[task] = true;
        }
        network
    }

    pub fn is_timed(&self, task: usize) -> bool {
        self.timed[task]
    }

    pub fn cycles(&self) -> impl Iterator<Item = CycleNetwork<'_>> + Clone {
        self.cycles.iter().map(|(cycle, nodes)| CycleNetwork {
            cycle: *cycle,
            nodes: &self.nodes[nodes.clone()],
            inputs: &self.inputs,
        })
    }
}

impl<'a> CycleNetwork<'a> {
    #[inline]
    pub fn inputs_of(self, node: &Node) -> &'a [Input] {
        &self.inputs[node.inputs.start as usize..node.inputs.end as usize]
    }

    /// When the target really ended.
    pub fn end(self) -> Time {
        self.nodes[self.nodes.len() - 1].ready
    }
}
