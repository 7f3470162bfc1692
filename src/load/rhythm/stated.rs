//! Decides which of the instants that files state are cycles, and which only stand for their dates.

use foldhash::{HashMap, HashSet};

use super::regroup;
use crate::load::draft::Draft;
use crate::model::{Cycle, Names, Record, suite_of};

fn is_slot(cycle: Cycle) -> bool {
    cycle.is_instant() && cycle.is_scheduled()
}

/// Gives rows their dates as cycles, unless a task of their suite has two slots on one date.
///
/// The whole suite keeps its instants then, so that a task that runs only at 00Z still waits for the others of 00Z.
pub fn keep_instants_only_within_days(records: &mut [Record], names: &Names) {
    let suite = |record: &Record| (suite_of(names.get(record.task)), record.server);
    let mut slot_on_date = HashMap::default();
    let mut suites_with_instants = HashSet::default();
    for record in records.iter().filter(|record| is_slot(record.cycle)) {
        let known = *slot_on_date.entry((record.task, record.server, record.cycle.day())).or_insert(record.cycle);
        if known != record.cycle {
            suites_with_instants.insert(suite(record));
        }
    }
    for record in records.iter_mut().filter(|record| is_slot(record.cycle)) {
        if !suites_with_instants.contains(&suite(record)) {
            record.cycle = record.cycle.day().into();
        }
    }
}

/// Leaves a task's scheduled runs with either dates or instants, whichever most of its attempts have.
pub fn settle_mixed_cycles(drafts: &mut Vec<Draft>) {
    if !drafts.iter().any(|draft| draft.cycle.is_instant()) {
        return;
    }
    let attempts_where = |is_wanted: fn(Cycle) -> bool| -> usize {
        drafts.iter().filter(|draft| is_wanted(draft.cycle)).map(|draft| draft.attempts.len()).sum()
    };
    let in_slots = attempts_where(is_slot);
    let on_dates = attempts_where(|cycle| !cycle.is_instant());
    if in_slots > on_dates {
        let mut without_slot = Vec::from_iter(drafts.extract_if(.., |draft| !draft.cycle.is_instant()));
        regroup::by_completion(&mut without_slot);
        drafts
            .extend(without_slot.into_iter().map(|draft| Draft { cycle: Cycle::unscheduled(draft.began()), ..draft }));
        return;
    }
    // A task that is only ever started by hand has no schedule for its runs to lie outside of.
    for draft in drafts.iter_mut().filter(|draft| on_dates == 0 || draft.cycle.is_scheduled()) {
        draft.cycle = draft.cycle.day().into();
    }
    for draft in drafts.iter_mut().filter(|draft| draft.cycle.is_instant()) {
        draft.cycle = Cycle::unscheduled(draft.cycle.start());
    }
}
