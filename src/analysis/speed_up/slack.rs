//! The slack and the gain of every run of one cycle, from one pass backwards.
//!
//! Each node is ready at its last input, so some chain without a gap leads to it. The slack of an input is thus the sum
//! of the gaps from there to the target's end, along the chain on which that is least.
//!
//! If a run took no time, the target would end sooner by the least of two things. One is the slack of the chains that
//! pass through the run, plus the run time that each saves. The other is the slack of the chains that avoid the run.
//! Nodes stand after their inputs, so those are just the chains with an input that leaps over its place.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use crate::analysis::causes::CycleNetwork;
use crate::model::Span;

const UNLIMITED: Span = Span(i64::MAX);

#[derive(Clone, Copy)]
pub(super) struct Leeway {
    pub task: usize,
    pub slack: Span,
    pub gain: Span,
}

/// Adds an entry for each run that leads to the target's end.
#[inline(never)]
pub(super) fn add_cycle(network: CycleNetwork, all: &mut Vec<Leeway>) {
    let mut slacks = vec![UNLIMITED; network.nodes.len()];
    let mut gains_through = slacks.clone();
    // These are the inputs of the nodes passed so far, the least slack first, each with its sender's place.
    let mut leaps = BinaryHeap::new();
    // A floor comes from before all nodes, so it leaps over every one that is left.
    let mut least_floor_slack = UNLIMITED;
    slacks[network.nodes.len() - 1] = Span::ZERO;
    for (place, node) in network.nodes.iter().enumerate().rev() {
        let slack = slacks[place];
        if slack == UNLIMITED {
            continue;
        }
        if let Some(task) = node.task() {
            let gain = if slack == Span::ZERO {
                gains_through[place].min(least_floor_slack).min(least_leap_over(place, &mut leaps))
            } else {
                Span::ZERO
            };
            all.push(Leeway { task, slack, gain });
        }
        if let Some(floor) = node.floor {
            least_floor_slack = least_floor_slack.min(slack + (node.ready - floor));
        }
        for input in network.inputs_of(node) {
            let from = input.from as usize;
            let input_slack = slack + (node.ready - input.time);
            slacks[from] = slacks[from].min(input_slack);
            gains_through[from] = gains_through[from].min(input_slack + input.worked);
            if from + 1 < place && input_slack < least_floor_slack {
                leaps.push(Reverse((input_slack, from)));
            }
        }
    }
}

/// Drops the inputs whose sender has been reached, since the pass never comes back to them.
fn least_leap_over(place: usize, leaps: &mut BinaryHeap<Reverse<(Span, usize)>>) -> Span {
    while let Some(&Reverse((slack, from))) = leaps.peek() {
        if from < place {
            return slack;
        }
        leaps.pop();
    }
    UNLIMITED
}
