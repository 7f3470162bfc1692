//! Works out each task's cycles and its rhythm. `docs/cycles.md` has the rules.

mod align;
mod clock;
mod grid;
mod regroup;
mod stated;

use smallvec::SmallVec;

use super::draft::Draft;
use crate::model::{Cycle, Rhythm, Runs, Span};
use crate::support::sorting::Sorting;
pub use clock::Clocks;
use grid::Grid;
pub use stated::keep_instants_only_within_days;

/// A task whose source knows no cycles must have run on so many days for them to count as its cycles.
const MIN_DATES: usize = 5;
/// A weekday is one of a task's own if the task ran on it in this many weeks of a hundred.
const MIN_PERCENT_OF_WEEKS: usize = 80;
/// Its own weekdays must hold this many of a hundred of its runs.
const MIN_PERCENT_ON_WEEKDAYS: usize = 90;

/// Gives a task's runs their cycles, and puts them in order.
///
/// The rhythm is `None` if the task does not run once a cycle.
pub fn find(drafts: &mut Vec<Draft>, clocks: &Clocks) -> Option<Rhythm> {
    if drafts.is_empty() {
        return None;
    }
    stated::settle_mixed_cycles(drafts);
    put_in_order(drafts);
    if scheduled(drafts).any(Cycle::is_instant) {
        return of_instants(drafts);
    }
    let repeats_within_dates = regroup::completes_several_times_a_date(drafts);
    if repeats_within_dates || may_be_cron(drafts) {
        if let Some(grid) = Grid::of(drafts, clocks) {
            regroup::by_slot(drafts, &grid, clocks.source_zone);
            put_in_order(drafts);
            return Some(grid.rhythm());
        } else if repeats_within_dates {
            regroup::by_completion(drafts);
        }
    }
    has_dates_as_cycles(drafts).then_some(Rhythm::DATES)
}

/// Finishes what can only be told from all tasks side by side.
pub fn settle(runs: &mut Runs, clocks: &Clocks) {
    align::inferred_cycles(runs);
    clocks.assign(runs);
}

fn put_in_order(drafts: &mut [Draft]) {
    let tie_break = |draft: &Draft| (!draft.cycle.is_scheduled(), draft.began());
    drafts.order_by(|a, b| a.cycle.cmp(&b.cycle).then_with(|| tie_break(a).cmp(&tie_break(b))));
    // Runs are looked up by their dates too, so those must be in order as well.
    for next in 1..drafts.len() {
        if drafts[next].cycle.is_instant() {
            drafts[next].cycle = drafts[next].cycle.dated(drafts[next].cycle.day().max(drafts[next - 1].cycle.day()));
        }
    }
}

fn scheduled(drafts: &[Draft]) -> impl Iterator<Item = Cycle> + Clone {
    drafts.iter().map(|draft| draft.cycle).filter(|cycle| cycle.is_scheduled())
}

fn runs_once_a_cycle(drafts: &[Draft]) -> bool {
    scheduled(drafts).is_sorted_by(|earlier, later| earlier < later)
}

/// The period is the median distance between two instants, or the shorter of the two in the middle.
fn of_instants(drafts: &[Draft]) -> Option<Rhythm> {
    let pairs = scheduled(drafts).zip(scheduled(drafts).skip(1));
    let gaps = pairs.map(|(earlier, later)| later.start() - earlier.start());
    runs_once_a_cycle(drafts).then(|| Rhythm::every(lower_median(gaps).unwrap_or(Span::DAY)))
}

fn lower_median(spans: impl Iterator<Item = Span>) -> Option<Span> {
    let mut spans = SmallVec::<[Span; 16]>::from_iter(spans);
    let middle = spans.len().checked_sub(1)? / 2;
    Some(*spans.select_nth_unstable(middle).1)
}

/// Whether these are one user's jobs, of a source that knows no cycles, and more than one a day.
fn may_be_cron(drafts: &[Draft]) -> bool {
    let first = &drafts[0];
    let origin = first.last().origin;
    let is_like_first = |draft: &Draft| draft.group == first.group && draft.cycle.is_scheduled();
    !origin.has_cycles() && !origin.is_derived() && !runs_once_a_cycle(drafts) && drafts.iter().all(is_like_first)
}

/// There is at most one run on each date. If its source knows no cycles, the task must also keep to a calendar.
fn has_dates_as_cycles(drafts: &[Draft]) -> bool {
    runs_once_a_cycle(drafts) && (drafts[0].attempts[0].origin.has_cycles() || keeps_to_calendar(drafts))
}

/// Whether it ran on most days, or on the same weekdays in most weeks.
fn keeps_to_calendar(drafts: &[Draft]) -> bool {
    let runs = scheduled(drafts).count();
    if runs < MIN_DATES {
        return false;
    }
    let days = drafts[drafts.len() - 1].cycle.day().since(drafts[0].cycle.day()) as usize + 1;
    let weeks = days.div_ceil(7);
    let mut by_weekday = [0; 7];
    scheduled(drafts).for_each(|cycle| by_weekday[cycle.day().weekday()] += 1);
    let on_own_weekdays: usize = by_weekday.into_iter().filter(|runs| 100 * runs >= MIN_PERCENT_OF_WEEKS * weeks).sum();
    runs > days / 2 || (weeks >= MIN_DATES && 100 * on_own_weekdays >= MIN_PERCENT_ON_WEEKDAYS * runs)
}
