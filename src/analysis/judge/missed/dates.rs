//! The gaps of a task whose cycles are dates.

use super::{Gap, MAX_GAP_DAYS, MIN_PERCENT_KEPT};
use crate::model::Day;

/// A weekday is part of a task's schedule only if the task ran on it at least this often.
const MIN_RUNS_ON_WEEKDAY: usize = 2;
/// A task is due on a weekday on which it ran in at least this many of a hundred other weeks.
const MIN_PERCENT_OF_WEEKS: usize = 80;

/// The gaps among the dates of a task's runs, of which there must be some. No cycle after `last_overdue` counts as missed.
pub fn gaps(dates: &[Day], last_overdue: Day) -> Vec<Gap> {
    let week = Week::of(dates);
    let cycles = dates.iter().copied();
    let next_cycles = cycles.clone().skip(1).chain([last_overdue.plus(1)]);
    let apart = cycles.zip(next_cycles).filter(|(ran, ran_next)| ran_next.since(*ran) > 1);
    let gaps = Vec::from_iter(apart.filter_map(|(ran, ran_next)| week.gap_between(ran, ran_next)));
    if gaps.is_empty() || week.is_kept(&gaps) { gaps } else { Vec::new() }
}

/// How a task's runs are spread over the week.
struct Week {
    first_run: Day,
    last_run: Day,
    /// The week begins on the weekday of the first run.
    runs_by_weekday: [usize; 7],
    is_every_day: bool,
}

impl Week {
    fn of(dates: &[Day]) -> Week {
        let first_run = dates[0];
        let last_run = dates[dates.len() - 1];
        let mut week = Week { first_run, last_run, runs_by_weekday: [0; 7], is_every_day: false };
        for &date in dates {
            week.runs_by_weekday[week.weekday(date)] += 1;
        }
        let days = last_run.since(first_run) as usize + 1;
        let has_every_weekday = week.runs_by_weekday.iter().all(|&runs| runs >= MIN_RUNS_ON_WEEKDAY);
        week.is_every_day = has_every_weekday && 100 * dates.len() >= MIN_PERCENT_KEPT * days;
        week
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
        Some(Gap { first: (*due.first()?).into(), last: (*due.last()?).into(), cycles: due.len() })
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
        let outages = gaps.iter().filter(|gap| gap.last.day() < self.last_run);
        let longest_outage = outages.map(|gap| gap.cycles).max().unwrap_or(0);
        100 * (ran + longest_outage) >= MIN_PERCENT_KEPT * scheduled
    }
}
