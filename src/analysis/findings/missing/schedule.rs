//! Works out from a daily task's runs on which days it is due, and which of those it missed.

use crate::model::{Day, Run};

/// A weekday is part of a task's schedule only if the task ran on it at least this often.
const MIN_RUNS_ON_WEEKDAY: usize = 2;
/// A task is due on a weekday on which it ran in at least this many of a hundred other weeks.
const MIN_PERCENT_OF_WEEKS: usize = 80;
/// A task keeps a schedule if it ran on at least this many of a hundred days in that schedule.
const MIN_PERCENT_OF_DAYS: usize = 85;
/// A gap is followed for no more than this many days.
const MAX_GAP_DAYS: i32 = 400;

/// The cycles on which a task was due between one run and the next, or after its last run.
#[derive(Clone, Copy)]
pub struct Gap {
    pub first: Day,
    pub last: Day,
    /// How many cycles were due. Weekdays on which the task never runs do not count.
    pub cycles: usize,
}

/// The gaps among a task's runs, of which there must be some. No cycle after `last_overdue` counts as missed.
pub fn gaps(task_runs: &[Run], last_overdue: Day) -> Vec<Gap> {
    let schedule = Schedule::of(task_runs);
    let cycles = task_runs.iter().map(|run| run.cycle);
    let next_cycles = cycles.clone().skip(1).chain([last_overdue.plus(1)]);
    let apart = cycles.zip(next_cycles).filter(|(ran, ran_next)| ran_next.since(*ran) > 1);
    let gaps = Vec::from_iter(apart.filter_map(|(ran, ran_next)| schedule.gap_between(ran, ran_next)));
    if gaps.is_empty() || schedule.is_kept(&gaps) { gaps } else { Vec::new() }
}

struct Schedule {
    first_run: Day,
    last_run: Day,
    /// The week begins on the weekday of the first run.
    runs_by_weekday: [usize; 7],
    is_every_day: bool,
}

impl Schedule {
    fn of(task_runs: &[Run]) -> Schedule {
        let first_run = task_runs[0].cycle;
        let last_run = task_runs[task_runs.len() - 1].cycle;
        let mut schedule = Schedule { first_run, last_run, runs_by_weekday: [0; 7], is_every_day: false };
        for run in task_runs {
            schedule.runs_by_weekday[schedule.weekday(run.cycle)] += 1;
        }
        let days = last_run.since(first_run) as usize + 1;
        let has_every_weekday = schedule.runs_by_weekday.iter().all(|&runs| runs >= MIN_RUNS_ON_WEEKDAY);
        schedule.is_every_day = has_every_weekday && 100 * task_runs.len() >= MIN_PERCENT_OF_DAYS * days;
        schedule
    }

    fn weekday(&self, day: Day) -> usize {
        day.since(self.first_run) as usize % 7
    }

    fn has_weekday_of(&self, day: Day) -> bool {
        self.runs_by_weekday[self.weekday(day)] >= MIN_RUNS_ON_WEEKDAY
    }

    /// How often a weekday comes round from the first run up to and including `end`.
    fn occurrences(&self, weekday: usize, end: Day) -> usize {
        ((end.since(self.first_run) - weekday as i32).div_euclid(7) + 1) as usize
    }

    /// It is `None` if the task was not due on any day between these two.
    fn gap_between(&self, ran: Day, ran_next: Day) -> Option<Gap> {
        let days = ran.plus(1).until(ran_next.min(ran.plus(MAX_GAP_DAYS)));
        let due = Vec::from_iter(days.filter(|&day| self.is_due(day, ran, ran_next)));
        Some(Gap { first: *due.first()?, last: *due.last()?, cycles: due.len() })
    }

    /// Whether the task was due on a day in the gap between `ran` and `ran_next`, to judge by the weeks outside it.
    fn is_due(&self, day: Day, ran: Day, ran_next: Day) -> bool {
        if self.is_every_day {
            return true;
        }
        let weekday = self.weekday(day);
        let end_of_gap = ran_next.plus(-1).min(self.last_run);
        let weeks_in_gap = self.occurrences(weekday, end_of_gap) - self.occurrences(weekday, ran);
        let other_weeks = self.occurrences(weekday, self.last_run) - weeks_in_gap;
        self.has_weekday_of(day) && 100 * self.runs_by_weekday[weekday] >= MIN_PERCENT_OF_WEEKS * other_weeks
    }

    /// Whether the task ran on nearly all of its weekdays, if its longest outage is forgiven.
    ///
    /// A task that skips days at random seems due on some weekdays by chance, and fails this test.
    fn is_kept(&self, gaps: &[Gap]) -> bool {
        let scheduled = self.first_run.until(self.last_run.plus(1)).filter(|&day| self.has_weekday_of(day)).count();
        let ran: usize = self.runs_by_weekday.iter().filter(|&&runs| runs >= MIN_RUNS_ON_WEEKDAY).sum();
        let outages = gaps.iter().filter(|gap| gap.last < self.last_run);
        let longest_outage = outages.map(|gap| gap.cycles).max().unwrap_or(0);
        100 * (ran + longest_outage) >= MIN_PERCENT_OF_DAYS * scheduled
    }
}
