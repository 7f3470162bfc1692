//! A task's status messages, as runs.

use smallvec::SmallVec;

use super::draft::Draft;
use super::pair::Pairing;
use super::{TaskId, order};
use crate::model::{Event, Name, Names, ProblemKind, Problems, Situation, Span};

/// The runs of one path on each of its servers, and what was wrong with its events.
pub fn drafts_of_path(mut events: Vec<Event>, names: &Names) -> (Vec<(TaskId, Vec<Draft>)>, Problems) {
    let mut problems = Problems::default();
    let of_task = |events: &mut [Event]| ((events[0].task, events[0].server), drafts(events, names, &mut problems));
    (order::by_server(&mut events, names).map(of_task).collect(), problems)
}

#[inline(never)]
fn drafts(events: &mut [Event], names: &Names, problems: &mut Problems) -> Vec<Draft> {
    let mut pairing = Pairing::default();
    order::by_cycle_and_time(events, names);
    let cycles = events[events.len() - 1].cycle.since(events[0].cycle) as usize + 1;
    let (mut drafts, mut changes, mut marks) = (Vec::with_capacity(cycles.min(events.len())), Vec::new(), Vec::new());
    for run in events.chunk_by(|a, b| a.cycle == b.cycle) {
        changes.clear();
        marks.clear();
        for (index, event) in run.iter().enumerate() {
            if is_told_again(event, &run[index + 1..]) {
                problems.count(ProblemKind::Repeated, 1);
            } else {
                if event.kind.is_mark() { &mut marks } else { &mut changes }.push(*event);
            }
        }
        order::settle_ties(&mut changes);
        let (attempts, placed_marks) = pairing.pair(&changes, &marks);
        if attempts.is_empty() {
            problems.count(ProblemKind::WithoutAttempt, changes.len() + marks.len());
            continue;
        }
        let situation = Situation::of(changes.iter().filter_map(|event| Some((event.kind.status()?, event.time))));
        drafts.push(Draft {
            cycle: run[0].cycle,
            group: Name::EMPTY,
            situation,
            attempts: SmallVec::from_slice(attempts),
            marks: SmallVec::from_slice(placed_marks),
        });
    }
    drafts
}

/// Whether one of the next events is the same. Kibana cuts times to the millisecond, and may leave fields out.
fn is_told_again(event: &Event, later: &[Event]) -> bool {
    const MAX_LOOKED_AT: usize = 16;
    let tells_more = |other: &Event| {
        *other == Event { time: other.time, job: event.job.or(other.job), note: event.note.or(other.note), ..*event }
    };
    let mut near = later.iter().take(MAX_LOOKED_AT).take_while(|other| other.time - event.time < Span::MILLISECOND);
    near.clone()
        .next()
        .is_some_and(|next| next == event || (event.time.nanos() % Span::MILLISECOND.0 == 0 && near.any(tells_more)))
}
