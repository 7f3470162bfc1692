//! Tells the runs that waited for the clock from those that followed their inputs, and gives each its floor.

use super::super::tracer::MAX_RELEASE_LAG;
use super::super::{MAX_TRIGGER_LAG, Tracer, run_on};
use super::Node;
use super::upstream::{Awaited, Upstream};
use crate::analysis::stats::Sample;
use crate::model::Span;
use crate::support::sorting::{Groups, Sorting};

/// A time is a task's timed start only if no more than this share of its submits come clearly before it.
const MAX_SHARE_BEFORE_CLOCK: f64 = 0.1;
/// It takes this many long lags to tell that they are steady.
const MIN_STEADY_LAGS: usize = 3;
/// Lags are steady if the times of the submits vary more than this many times as much.
const MIN_STEADINESS: f64 = 2.0;

/// A run's submit, and what is known of it.
struct Submit {
    node: usize,
    slot: u16,
    /// The time from its cycle.
    offset: Span,
    /// The time from its last input, if it has one.
    lag: Option<Span>,
    /// Whether no input released it.
    is_held: bool,
}

pub fn set_floors(nodes: &mut [Node], tracer: &Tracer, upstream: &Upstream) {
    // The joins fall into group 0.
    let by_task = Groups::of(nodes, |node| node.task().map_or(0, |task| task + 1));
    for &task in &upstream.order {
        set_floors_of_task(nodes, by_task.get(task + 1), tracer, task, &upstream.awaited[task]);
    }
}

#[inline(never)]
fn set_floors_of_task(nodes: &mut [Node], own: &[u32], tracer: &Tracer, task: usize, awaited: &[Awaited]) {
    let own = own.iter().map(|&node| node as usize);
    if awaited.is_empty() {
        return own.for_each(|node| nodes[node].is_timed = true);
    }
    let has_hidden_input = awaited.iter().any(|awaited| matches!(awaited, Awaited::Hidden(_)));
    let is_held = |node: &Node| {
        let release = || tracer.release_of(task, run_on(tracer.runs, task, node.cycle)?);
        if node.inputs.is_empty() {
            true
        } else if has_hidden_input {
            // Such an input counts as the cause only on the cycles on which the tracer says so.
            release().is_none()
        } else {
            // The tracer also knows a late submit that follows a late input at some distance.
            let follows_late_input = || release().is_some_and(|release| node.submit - release.time > MAX_RELEASE_LAG);
            node.submit - node.ready > MAX_RELEASE_LAG && !follows_late_input()
        }
    };
    if !own.clone().any(|node| is_held(&nodes[node])) {
        return;
    }
    let rhythm = tracer.judge.rhythm(task);
    let mut submits = Vec::from_iter(own.map(|place| {
        let node = &nodes[place];
        Submit {
            node: place,
            slot: rhythm.slot_of_day(node.cycle),
            offset: rhythm.offset(node.cycle, node.submit),
            lag: (!node.inputs.is_empty()).then(|| node.submit - node.ready),
            is_held: is_held(node),
        }
    }));
    submits.order_by_number(|submit| submit.slot.into());
    for in_slot in submits.chunk_by(|a, b| a.slot == b.slot).filter(|in_slot| !has_steady_lag(in_slot)) {
        let clock = timed_start(in_slot);
        for submit in in_slot {
            let node = &mut nodes[submit.node];
            let by_clock = || Some(rhythm.time_at(node.cycle, clock?)?.min(node.submit));
            node.floor = if submit.is_held { Some(node.submit) } else { by_clock() };
            node.ready = node.floor.map_or(node.ready, |floor| floor.max(node.ready));
            node.is_timed = clock.is_some();
        }
    }
}

/// Whether the held submits keep their distance from their inputs, and not their time of day.
fn has_steady_lag(submits: &[Submit]) -> bool {
    let held = submits.iter().filter(|submit| submit.is_held && submit.lag.is_some());
    let spread = |value: fn(&Submit) -> Option<Span>| {
        let sample = Sample::new(held.clone().filter_map(value))?;
        Some(sample.quantile(0.75) - sample.quantile(0.25))
    };
    held.clone().count() >= MIN_STEADY_LAGS
        && spread(|submit| submit.lag).map(|lags| lags.scaled(MIN_STEADINESS)) < spread(|submit| Some(submit.offset))
}

/// The usual time of the held submits, if the task keeps to it on the other cycles too.
fn timed_start(submits: &[Submit]) -> Option<Span> {
    let offsets = |only_held: bool| {
        Sample::new(submits.iter().filter(|submit| submit.is_held || !only_held).map(|submit| submit.offset))
    };
    let clock = offsets(true)?.median();
    (offsets(false)?.quantile(MAX_SHARE_BEFORE_CLOCK) + MAX_TRIGGER_LAG >= clock).then_some(clock)
}
