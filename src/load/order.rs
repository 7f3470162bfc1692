//! Gives events one order, whatever order they came in.

use std::collections::VecDeque;

use foldhash::HashSet;

use crate::model::{Event, EventKind, JobId, Names};
use crate::support::sorting::Sorting;

/// Splits one path's events by server.
pub fn by_server<'a>(events: &'a mut [Event], names: &Names) -> impl Iterator<Item = &'a mut [Event]> + use<'a> {
    if events.iter().any(|event| event.server != events[0].server) {
        events.order_by_key(|event| names.get(event.server));
    }
    events.chunk_by_mut(|a, b| a.server == b.server)
}

/// Sorts one task's events so that repeats stand together. It compares texts and not their names,
/// which depend on the order of reading.
pub fn by_cycle_and_time(events: &mut [Event], names: &Names) {
    let detail = |event: &Event| (event.job.sort_key(names), names.get(event.note));
    // A log is nearly in order. One pass of swaps mostly finishes the job, and the sort then only has to check it.
    for at in 1..events.len() {
        if (events[at].cycle, events[at].time) < (events[at - 1].cycle, events[at - 1].time) {
            events.swap(at - 1, at);
        }
    }
    events.sort_by(|a, b| {
        (a.cycle, a.time, a.kind).cmp(&(b.cycle, b.time, b.kind)).then_with(|| detail(a).cmp(&detail(b)))
    });
}

/// How far the latest attempt has come.
#[derive(Clone, Copy)]
enum Stage {
    Idle,
    Waiting,
    Running,
}

impl Stage {
    fn after(event: &Event) -> Stage {
        match event.kind {
            EventKind::Submit => Stage::Waiting,
            EventKind::Init => Stage::Running,
            _ => Stage::Idle,
        }
    }
}

/// Puts one run's simultaneous changes in the order that makes sense: what is open ends before the
/// next try is submitted, and a try starts before it ends.
pub fn resolve_ties(changes: &mut [Event]) {
    let mut stage = Stage::Idle;
    for tie in changes.chunk_by_mut(|a, b| a.time == b.time) {
        if tie.len() > 1 {
            resolve_tie(tie, stage);
        }
        stage = Stage::after(&tie[tie.len() - 1]);
    }
}

/// Sorts the events into queues by kind, and then takes from the queue that best follows each stage.
fn resolve_tie(tie: &mut [Event], mut stage: Stage) {
    const SUBMIT: usize = 0;
    const INIT: usize = 1;
    const CANCEL: usize = 2;
    /// The end of a job that started before this instant.
    const OLD_END: usize = 3;
    /// The end of a job that starts at this same instant.
    const NEW_END: usize = 4;
    let starting: HashSet<JobId> =
        tie.iter().filter(|event| event.kind == EventKind::Init).map(|event| event.job).collect();
    let mut queues: [VecDeque<Event>; 5] = Default::default();
    for &event in &*tie {
        let queue = match event.kind {
            EventKind::Submit => SUBMIT,
            EventKind::Init => INIT,
            EventKind::Cancel => CANCEL,
            _ if event.job.is_known() && starting.contains(&event.job) => NEW_END,
            _ => OLD_END,
        };
        queues[queue].push_back(event);
    }
    let mut cancelled = false;
    for place in tie {
        let preference = match stage {
            // The abort that a kill causes belongs to the killed attempt.
            _ if cancelled => [OLD_END, SUBMIT, INIT, CANCEL, NEW_END],
            Stage::Idle => [SUBMIT, INIT, CANCEL, NEW_END, OLD_END],
            Stage::Waiting if queues[SUBMIT].is_empty() || queues[OLD_END].is_empty() => {
                [INIT, CANCEL, OLD_END, NEW_END, SUBMIT]
            }
            Stage::Waiting => [CANCEL, OLD_END, INIT, NEW_END, SUBMIT],
            Stage::Running if queues[INIT].is_empty() => [CANCEL, OLD_END, NEW_END, SUBMIT, INIT],
            Stage::Running => [CANCEL, OLD_END, SUBMIT, INIT, NEW_END],
        };
        if let Some(event) = preference.into_iter().find_map(|queue| queues[queue].pop_front()) {
            *place = event;
            stage = Stage::after(&event);
            cancelled = event.kind == EventKind::Cancel;
        }
    }
}
