//! Infers the slots of a task that starts at regular times, as under cron.

use super::clock::Clocks;
use super::lower_median;
use crate::load::draft::Draft;
use crate::model::{Cycle, Rhythm, Span, Time, Zone};

/// The periods that are tried, in minutes. Each divides a day.
const PERIODS: [i64; 19] = [720, 480, 360, 240, 180, 120, 90, 60, 45, 30, 20, 15, 12, 10, 6, 5, 3, 2, 1];
/// Fewer starts than this could look regular by chance.
const MIN_STARTS: usize = 8;
/// Jobs that are regular for a shorter time may come from a loop in a script.
const MIN_SPAN_OF_JOBS: Span = Span(2 * Span::DAY.0);
/// The usual gap between two starts is at most this many periods, as for a task that runs at 00:00 and at 09:00.
const MAX_PERIODS_PER_GAP: i64 = 5;
/// A start is on time within the period divided by this, on either side of its slot's usual start.
const TOLERANCES_PER_PERIOD: i64 = 8;
/// This many starts in a hundred must be on time, and as many gaps must be whole periods.
const MIN_PERCENT_ON_TIME: usize = 80;
/// The slots that the task uses must be filled on this many days in a hundred. Work on weekdays alone fills 71.
const MIN_PERCENT_FILLED: usize = 55;
/// A period is tried on this many of the latest gaps first, which turns down most jobs quickly.
const TRIAL_GAPS: usize = 200;

/// Slots a fixed period apart, on some clock.
#[derive(Clone, Copy)]
pub struct Grid {
    period: Span,
    clock: Zone,
    /// How far into each period of the clock a run usually begins.
    usual_start: Span,
    /// How far into it the slot is. It is the whole minute at which the earlier runs begin.
    phase: Span,
}

/// Where a start lies on a [`Grid`].
#[derive(Clone, Copy)]
pub struct Place {
    pub slot: Cycle,
    /// It is below zero if the start came before the slot's usual one.
    pub delay: Span,
}

impl Grid {
    /// It is `None` unless the runs begin at regular times. They must be in order.
    pub fn of(drafts: &[Draft], clocks: &Clocks) -> Option<Grid> {
        let mut starts = Vec::from_iter(drafts.iter().flat_map(Draft::fresh_starts));
        starts.sort_unstable();
        let span = *starts.last()? - starts[0];
        let is_long_enough = drafts[0].last().origin.has_cycles() || span >= MIN_SPAN_OF_JOBS;
        // A hindcast works through its dates at its own pace, so its starts say nothing of its cycles.
        let is_current = |draft: &Draft| Cycle::at(draft.began()).can_be_dated(draft.cycle.day());
        if starts.len() < MIN_STARTS || !is_long_enough || !drafts.iter().all(is_current) {
            return None;
        }
        let gaps = Vec::from_iter(starts.windows(2).rev().take(TRIAL_GAPS).map(|pair| pair[1] - pair[0]));
        let usual_gap = lower_median(gaps.iter().copied())?;
        let periods = PERIODS.into_iter().map(|minutes| Span::seconds(60 * minutes));
        let mut plausible = periods.filter(|&period| is_period_of(period, usual_gap, &gaps));
        plausible.find_map(|period| Grid::best_fit(period, &starts, clocks))
    }

    /// The grid of this period on the clock that has the most starts on time, if it fits well enough.
    fn best_fit(period: Span, starts: &[Time], clocks: &Clocks) -> Option<Grid> {
        // A change of clocks moves slots that are an hour or less apart onto each other.
        let is_moved_by_clocks = Span::HOUR.0 % period.0 != 0;
        let (grid, on_time) = clocks.best(is_moved_by_clocks, |clock| {
            let grid = Grid::around(period, clock, starts);
            (grid, starts.iter().filter(|&&start| grid.is_on_time(grid.place(start))).count())
        });
        (100 * on_time >= MIN_PERCENT_ON_TIME * starts.len() && grid.is_filled_by(starts)).then_some(grid)
    }

    /// The grid whose usual start is in the middle of the densest cluster of the starts.
    fn around(period: Span, clock: Zone, starts: &[Time]) -> Grid {
        let mut phases = Vec::from_iter(starts.iter().map(|&start| Span(clock.time_of_day(start).0 % period.0)));
        phases.sort_unstable();
        // A second lap lets a cluster reach across the end of the period.
        let two_laps = Vec::from_iter(phases.iter().copied().chain(phases.iter().map(|&phase| phase + period)));
        let width = tolerance(period) + tolerance(period);
        let mut cluster = &two_laps[..0];
        let mut end = 0;
        for (first, &phase) in phases.iter().enumerate() {
            end += two_laps[end..].iter().take_while(|&&at| at <= phase + width).count();
            if end - first >= cluster.len() {
                cluster = &two_laps[first..end];
            }
        }
        Grid {
            period,
            clock,
            usual_start: cluster[cluster.len() / 2],
            phase: cluster[cluster.len() / 10].rounded(Span::MINUTE),
        }
    }

    fn is_filled_by(self, starts: &[Time]) -> bool {
        let places = starts.iter().map(|&start| self.place(start)).filter(|&place| self.is_on_time(place));
        let mut slots = Vec::from_iter(places.map(|place| place.slot));
        slots.dedup();
        let mut is_used = [false; Rhythm::SLOTS_OF_DAY];
        slots.iter().for_each(|&slot| is_used[usize::from(self.rhythm().slot_of_day(slot))] = true);
        let slots_of_day = is_used.iter().filter(|&&is_used| is_used).count();
        let whole_days = ((starts[starts.len() - 1] - starts[0]).0 / Span::DAY.0) as usize;
        let has_one_start_each = 100 * slots.len() >= MIN_PERCENT_ON_TIME * starts.len();
        has_one_start_each && 100 * slots.len() >= MIN_PERCENT_FILLED * slots_of_day * whole_days
    }

    /// The last slot whose run could have begun at this time.
    pub fn place(self, start: Time) -> Place {
        let earliest = tolerance(self.period) + tolerance(self.period);
        let into_period = (self.clock.time_of_day(start) - self.usual_start + earliest).0.rem_euclid(self.period.0);
        let delay = Span(into_period) - earliest;
        Place { slot: Cycle::at(start - delay - self.usual_start + self.phase), delay }
    }

    pub fn is_on_time(self, place: Place) -> bool {
        place.delay.abs() <= tolerance(self.period)
    }

    pub fn slot_before(self, slot: Cycle) -> Cycle {
        self.place(slot.start() - self.period.scaled(0.5)).slot
    }

    pub fn rhythm(self) -> Rhythm {
        Rhythm { is_inferred: true, clock: self.clock, ..Rhythm::every(self.period) }
    }
}

fn tolerance(period: Span) -> Span {
    Span(period.0 / TOLERANCES_PER_PERIOD)
}

/// Whether most of the gaps are a whole number of periods.
fn is_period_of(period: Span, usual_gap: Span, gaps: &[Span]) -> bool {
    let slack = tolerance(period).scaled(1.5);
    let is_whole = |gap: &&Span| **gap > slack && (**gap - gap.rounded(period)).abs() <= slack;
    (period - slack..=Span(period.0 * MAX_PERIODS_PER_GAP) + slack).contains(&usual_gap)
        && 100 * gaps.iter().filter(is_whole).count() >= MIN_PERCENT_ON_TIME * gaps.len()
}
