//! The period that a report is about, and the one before it. `docs/report.md` has the rules.

use std::collections::BTreeSet;

use chrono::{Datelike, Months};

use super::compare::Period;
use super::data_set::DataSet;
use super::dates::midnight;
use super::filter::Filter;
use crate::model::{Cycle, Day, Runs, Span, Time, Window};

/// The files cover a period in full if they cover this share of it. A log seldom begins at midnight sharp.
const WHOLE: f64 = 0.98;
/// With less than this share of the period before, a comparison would mislead.
const MIN_COVERED: f64 = 0.5;
/// The period before has gaps if its share of days with runs is less than this part of the period's own share.
const MIN_ACTIVE: f64 = 0.75;

pub(crate) struct Periods {
    /// The filter's dates, cut to those of the data.
    pub own: Period,
    /// Whether the filter's dates reach beyond the data.
    pub is_cut: bool,
    /// Set if the log ends well within the period.
    pub early_end: Option<Time>,
    /// Set if a cluster's export lacks jobs until this time, which is well after the period's start.
    pub complete_from: Option<Time>,
    /// It is `None` if the filter picks several separate days, weeks or months.
    pub before: Option<Before>,
}

pub(crate) struct Before {
    pub period: Period,
    /// It is the filter with this period's dates.
    pub filter: Filter,
    pub cover: Cover,
}

/// How much of the period before the files hold.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Cover {
    Whole,
    /// They begin at this time, within it.
    From(Time),
    /// They have runs on only so many of its days.
    Days(usize),
    TooLittle,
    Nothing,
}

impl Cover {
    pub fn allows_comparison(self) -> bool {
        !matches!(self, Cover::TooLittle | Cover::Nothing)
    }
}

/// The cycles from one up to, but without, another.
#[derive(Clone, Copy)]
struct Bounds {
    from: Cycle,
    to: Cycle,
}

impl Bounds {
    fn period(self) -> Period {
        let last = self.to.instant().map_or(self.to.plus_days(-1), |to| Cycle::at(to - Span::MINUTE));
        Period { first: self.from, last }
    }

    /// As many calendar months if it is made of whole ones, and else as many days.
    fn before(self) -> Bounds {
        let month = |cycle: Cycle| {
            let date = cycle.day().date();
            (date.day() == 1 && !cycle.is_instant()).then(|| 12 * date.year() + date.month() as i32)
        };
        let whole_months = || {
            let months = Months::new((month(self.to)? - month(self.from)?).try_into().ok()?);
            Day::from_date(self.from.day().date().checked_sub_months(months)?)
        };
        let days = ((self.to.start() - self.from.start()).secs_f64() / Span::DAY.secs_f64()).ceil() as i32;
        match whole_months() {
            Some(first) => Bounds { from: first.into(), to: self.from },
            None => Bounds { from: self.from.plus_days(-days), to: self.to.plus_days(-days) },
        }
    }

    fn window(self, data: &DataSet) -> Window {
        let time = |cycle: Cycle| cycle.instant().unwrap_or_else(|| midnight(cycle.day(), data.runs.source_zone));
        Window::new(time(self.from), time(self.to))
    }

    /// On how many of its days something ran, and the share of its days that this is.
    fn active_days(self, active: &BTreeSet<Day>) -> (usize, f64) {
        let Period { first, last } = self.period();
        let days = active.iter().filter(|day| (first.day()..=last.day()).contains(day)).count();
        (days, days as f64 / f64::from(last.day().since(first.day()) + 1))
    }
}

impl Periods {
    /// It is `None` if the filter's dates lie outside those of the data.
    pub fn of(data: &DataSet, filter: &Filter) -> Option<Periods> {
        let active = active_days(data);
        let (loaded, begins) = loaded(data, &active)?;
        let picked = Vec::from_iter(filter.conditions.iter().filter_map(|condition| condition.days()));
        let [from_instant, to_instant] = filter.instants;
        let first_picked = picked.iter().map(|&(first, _)| Cycle::from(first)).min();
        let end_of_picked = picked.iter().map(|&(_, end)| Cycle::from(end)).max();
        let froms = [from_instant.or(filter.from.map(Cycle::from)), first_picked];
        let tos = [to_instant.or(filter.to.map(Cycle::from)), end_of_picked];
        let from = froms.into_iter().flatten().max_by_key(|from| from.start()).unwrap_or(loaded.from);
        let to = tos.into_iter().flatten().min_by_key(|to| to.start()).unwrap_or(loaded.to);

        let starts_early = from.start() < loaded.from.start();
        let ends_late = to.start() > loaded.to.start();
        let own =
            Bounds { from: if starts_early { loaded.from } else { from }, to: if ends_late { loaded.to } else { to } };
        let window = (own.from.start() < own.to.start()).then(|| own.window(data))?;
        let before = || {
            let bounds = own.before();
            let mut filter = filter.clone();
            filter.conditions.retain(|condition| condition.days().is_none());
            filter.set_cycles(Some(bounds.from), Some(bounds.to));
            Before { period: bounds.period(), filter, cover: cover(data, &active, begins, own, bounds) }
        };
        let complete_from = if data.summary.is_cluster { data.coverage().complete_from } else { None };
        Some(Periods {
            own: own.period(),
            is_cut: starts_early || ends_late,
            early_end: data.runs.log_end.filter(|&end| window.share_of(end) < WHOLE),
            complete_from: complete_from.filter(|&time| window.share_of(time) > 1.0 - WHOLE),
            before: (picked.len() <= 1).then(before),
        })
    }
}

/// The first and the last date on which a cluster's jobs ran. A job's own cycle is only the date of its submission.
pub(crate) fn days_of_jobs(data: &DataSet) -> Option<(Day, Day)> {
    let runs = &data.runs;
    let (first, last) = data.summary.first_and_last_cycle.filter(|_| data.summary.is_cluster)?;
    let first = data.coverage().first_start.map_or(first, |start| runs.source_zone.day_of(start));
    Some((first, runs.log_end.map_or(last, |end| runs.source_zone.day_of(end - Span(1)).max(last))))
}

/// The dates on which the files have a run or a server's sample, whatever the filter.
fn active_days(data: &DataSet) -> BTreeSet<Day> {
    let runs = &data.runs;
    let of_runs = runs.tasks().iter().flat_map(|task| runs.runs_of(task)).map(|run| run.cycle.day());
    let of_samples = runs.terminal.samples.iter().map(|sample| runs.source_zone.day_of(sample.time));
    // Collecting would first copy millions of days.
    let mut days = BTreeSet::new();
    days.extend(of_runs.chain(of_samples));
    days
}

/// The dates of the data, and the time from which it is complete.
fn loaded(data: &DataSet, active: &BTreeSet<Day>) -> Option<(Bounds, Time)> {
    let runs = &data.runs;
    let zone = runs.source_zone;
    let (first, last) = days_of_jobs(data).or_else(|| Some((*active.first()?, *active.last()?)))?;
    let coverage = (!runs.is_cyclic()).then(|| data.coverage());
    let begins = coverage.and_then(|coverage| coverage.complete_from.or(coverage.first_start));
    let begins = begins.or_else(|| late_first_cycle(runs, first)).unwrap_or(midnight(first, zone));
    Some((Bounds { from: first.into(), to: last.plus(1).into() }, begins))
}

/// The first cycle of the first day, if the next day shows that the schedule has earlier ones.
fn late_first_cycle(runs: &Runs, first_day: Day) -> Option<Time> {
    let earliest_on = |day: Day| {
        let of_task = |task| {
            let own = runs.runs_of(task);
            own.get(own.partition_point(|run| run.cycle.day() < day)).filter(|run| run.cycle.day() == day)
        };
        runs.tasks().iter().filter_map(of_task).filter_map(|run| run.cycle.instant()).min()
    };
    let first = earliest_on(first_day)?;
    // A day has only 23 hours when the clocks go forward.
    (earliest_on(first_day.plus(1))? - first < Span::DAY - Span::HOUR).then_some(first)
}

fn cover(data: &DataSet, active: &BTreeSet<Day>, begins: Time, own: Bounds, before: Bounds) -> Cover {
    let window = before.window(data);
    let (days, active_share) = before.active_days(active);
    if days == 0 || begins >= window.to {
        return Cover::Nothing;
    }
    let covered = 1.0 - window.share_of(begins);
    let (_, own_active_share) = own.active_days(active);
    if covered < MIN_COVERED || active_share < MIN_COVERED * own_active_share {
        Cover::TooLittle
    } else if covered < WHOLE {
        Cover::From(begins)
    } else if active_share < MIN_ACTIVE * own_active_share || (own_active_share >= WHOLE && active_share < WHOLE) {
        Cover::Days(days)
    } else {
        Cover::Whole
    }
}
