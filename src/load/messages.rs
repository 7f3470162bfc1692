//! Turns a task's status messages into runs.

use smallvec::SmallVec;

use super::draft::Draft;
use super::operators::Operators;
use super::pair::Pairing;
use super::{TaskId, order};
use crate::model::{Event, Name, Names, Path, Paths, ProblemKind, Problems, Situation, Span};

/// How many of the following events are searched for a repeat of one.
const MAX_LOOKAHEAD: usize = 16;

/// The runs of one path on each of its servers, and what was wrong with its events.
pub fn drafts_of_path(
    paths: &Paths,
    path: &Path,
    operators: &Operators,
    names: &Names,
) -> (Vec<(TaskId, Vec<Draft>)>, Problems) {
    let mut events = paths.events(path);
    let mut problems = Problems::default();
    // Only an operator names a family, and `operators` has what that does to its tasks.
    let is_forced_below = |event: &Event| operators.forces_below((event.task, event.server));
    if events.iter().all(|event| event.kind.is_force())
        && (paths.is_family(path, names) || events.iter().any(is_forced_below))
    {
        return (Vec::new(), problems);
    }
    let of_task = |events: &mut [Event]| {
        let task = (events[0].task, events[0].server);
        let mut drafts = drafts(events, names, &mut problems);
        operators.apply(task, &mut drafts, names);
        (task, drafts)
    };
    (order::by_server(&mut events, names).map(of_task).collect(), problems)
}

#[inline(never)]
fn drafts(events: &mut [Event], names: &Names, problems: &mut Problems) -> Vec<Draft> {
    order::by_cycle_and_time(events, names);
    let cycles = events[events.len() - 1].cycle.since(events[0].cycle) as usize + 1;
    let mut drafts = Vec::with_capacity(cycles.min(events.len()));
    let mut pairing = Pairing::default();
    let mut changes = Vec::new();
    let mut marks = Vec::new();
    for run in events.chunk_by(|a, b| a.cycle == b.cycle) {
        changes.clear();
        marks.clear();
        for (index, event) in run.iter().enumerate() {
            if is_repeated(event, &run[index + 1..]) {
                problems.count(ProblemKind::Repeated, 1);
            } else if event.kind.is_mark() {
                marks.push(*event);
            } else {
                changes.push(*event);
            }
        }
        order::resolve_ties(&mut changes);
        let (attempts, placed_marks) = pairing.pair(&changes, &marks);
        if attempts.is_empty() {
            problems.count(ProblemKind::WithoutAttempt, changes.len() + marks.len());
            continue;
        }
        drafts.push(Draft {
            cycle: run[0].cycle.into(),
            group: Name::EMPTY,
            situation: Situation::of(changes.iter().filter_map(|event| Some((event.kind.status()?, event.time)))),
            attempts: SmallVec::from_slice(attempts),
            marks: SmallVec::from_slice(placed_marks),
        });
    }
    drafts
}

/// Whether one of the next events is the same as this one, or a fuller copy of it.
///
/// Kibana's exports cut times to the millisecond, and may leave fields out.
fn is_repeated(event: &Event, later: &[Event]) -> bool {
    let is_near = |other: &&Event| other.time - event.time < Span::MILLISECOND;
    let Some(next) = later.first().filter(is_near) else { return false };
    let is_fuller_copy = |other: &Event| {
        *other == Event { time: other.time, job: event.job.or(other.job), note: event.note.or(other.note), ..*event }
    };
    let may_be_cut = event.time.nanos() % Span::MILLISECOND.0 == 0;
    next == event || (may_be_cut && later.iter().take(MAX_LOOKAHEAD).take_while(is_near).any(is_fuller_copy))
}
