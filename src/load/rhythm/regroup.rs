//! Tells the runs of a task that comes round several times a day from retries.

use super::grid::Grid;
use crate::load::draft::Draft;
use crate::model::{Attempt, Cycle, Grouping, Span, Zone};
use crate::support::sorting::Sorting;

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
    for mut draft in std::mem::take(drafts) {
        let later = draft.split_off(|before, _| before.outcome.is_done());
        drafts.push(draft);
        drafts.extend(later);
    }
}

/// Makes a run for each slot. A try that follows a failure is a retry, unless it is on time for a later slot.
///
/// It works in place, since a task that runs every minute has half a million runs a year.
pub fn by_slot(drafts: &mut Vec<Draft>, grid: &Grid, source_zone: Zone) {
    split_at_slots(drafts, grid, source_zone);
    drafts.order_by_key(Draft::began);
    give_slots(drafts, grid);
    drafts.dedup_by(|later, run| {
        let is_further_try = later.cycle == run.cycle && later.last().origin.has_cycles();
        if is_further_try {
            run.append(later);
        }
        is_further_try
    });
}

fn split_at_slots(drafts: &mut Vec<Draft>, grid: &Grid, source_zone: Zone) {
    let begins_run = |before: &Attempt, attempt: &Attempt| {
        let place = grid.place(attempt.first_time());
        let is_next_slot = grid.is_on_time(place) && place.slot > grid.place(before.first_time()).slot;
        let is_stated_retry = attempt.number > 1 || attempt.origin.grouping() == Grouping::ById;
        let has_own_start = attempt.submitted.or(attempt.started).is_some();
        !is_stated_retry && has_own_start && (before.outcome.is_done() || is_next_slot)
    };
    let mut pieces = Vec::new();
    for draft in drafts.iter_mut() {
        for mut piece in draft.split_off(begins_run) {
            // Rows with no cycle were taken for retries across midnight too, and so lost their own dates.
            if !piece.last().origin.has_cycles() {
                let days_later = source_zone.day_of(piece.began()).since(source_zone.day_of(draft.began()));
                piece.cycle = piece.cycle.day().plus(days_later).into();
            }
            pieces.push(piece);
        }
    }
    drafts.extend(pieces);
}

/// The first run in a slot gets it as its cycle. A further one is unscheduled or, if its source knows cycles, gets the
/// cycle of the run before.
fn give_slots(drafts: &mut [Draft], grid: &Grid) {
    let mut last_slot = None;
    for index in 0..drafts.len() {
        let draft = &drafts[index];
        let place = grid.place(draft.began());
        let mut slot = place.slot;
        // A start that is too early for its slot belongs to the one before, if that is free or this one is wanted.
        if place.delay < Span::ZERO && !grid.is_on_time(place) {
            let is_wanted = drafts.get(index + 1).is_some_and(|next| grid.place(next.began()).slot == slot);
            if is_wanted || Some(grid.slot_before(slot)) > last_slot {
                slot = grid.slot_before(slot);
            }
        }
        drafts[index].cycle = if Some(slot) > last_slot {
            last_slot = Some(slot);
            slot.dated(draft.cycle.day())
        } else if draft.last().origin.has_cycles() {
            drafts[index - 1].cycle
        } else {
            Cycle::unscheduled(draft.began()).dated(draft.cycle.day())
        };
    }
}
