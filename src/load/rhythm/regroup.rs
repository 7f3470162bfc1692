//! Tells the runs of a task that comes round several times a day from retries.

use super::grid::Grid;
use crate::load::draft::Draft;
use crate::model::{Attempt, Cycle, Grouping, Span, Zone};

/// Fewer completions than this, beyond the first of each date, are occasional reruns.
const MIN_FURTHER_COMPLETIONS: usize = 3;

/// Whether the task completes more than once on most of its dates, in a source that makes one run of each date.
pub fn completes_several_times_a_date(drafts: &[Draft]) -> bool {
    if !drafts[0].last().origin.has_cycles() {
        return false;
    }
    let dates = drafts.chunk_by(|a, b| a.cycle == b.cycle);
    let completions = |date: &[Draft]| date.iter().map(Draft::completions).sum::<usize>();
    let further = dates.clone().map(|date| completions(date).saturating_sub(1));
    further.clone().sum::<usize>() >= MIN_FURTHER_COMPLETIONS
        && 2 * further.filter(|&further| further > 0).count() > dates.count()
}

/// Begins a new run after each completion.
pub fn by_completion(drafts: &mut Vec<Draft>) {
    let whole = std::mem::take(drafts);
    drafts.extend(whole.into_iter().flat_map(|draft| draft.split(|before, _| before.outcome.is_done())));
}

/// Makes a run for each slot. A try that follows a failure is a retry, unless it is on time for a later slot.
pub fn by_slot(drafts: &mut Vec<Draft>, grid: &Grid, source_zone: Zone) {
    let begins_run = |before: &Attempt, attempt: &Attempt| {
        let place = grid.place(attempt.first_time());
        let is_next_slot = grid.is_on_time(place) && place.slot > grid.place(before.first_time()).slot;
        let is_stated_retry = attempt.number > 1 || attempt.origin.grouping() == Grouping::ById;
        let has_own_start = attempt.submitted.or(attempt.started).is_some();
        !is_stated_retry && has_own_start && (before.outcome.is_done() || is_next_slot)
    };
    let mut pieces = Vec::new();
    for draft in std::mem::take(drafts) {
        let began_on = source_zone.day_of(draft.began());
        for mut piece in draft.split(begins_run) {
            // Rows with no cycle were taken for retries across midnight too, and so lost their own dates.
            if !piece.last().origin.has_cycles() {
                piece.cycle = piece.cycle.day().plus(source_zone.day_of(piece.began()).since(began_on)).into();
            }
            pieces.push(piece);
        }
    }
    pieces.sort_by_key(Draft::began);

    let places = Vec::from_iter(pieces.iter().map(|piece| grid.place(piece.began())));
    let mut last_slot = None;
    for (index, piece) in pieces.into_iter().enumerate() {
        let place = places[index];
        let mut slot = place.slot;
        // A start that is too early for its slot belongs to the one before, if that is free or this one is wanted.
        if place.delay < Span::ZERO && !grid.is_on_time(place) {
            let is_wanted = places.get(index + 1).is_some_and(|next| next.slot == slot);
            if is_wanted || Some(grid.slot_before(slot)) > last_slot {
                slot = grid.slot_before(slot);
            }
        }
        let day = piece.cycle.day();
        if Some(slot) > last_slot {
            last_slot = Some(slot);
            drafts.push(Draft { cycle: slot.dated(day), ..piece });
        } else if let Some(run) = drafts.last_mut().filter(|_| piece.last().origin.has_cycles()) {
            run.append(piece);
        } else {
            drafts.push(Draft { cycle: Cycle::unscheduled(piece.began()).dated(day), ..piece });
        }
    }
}
