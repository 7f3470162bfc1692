//! Takes out the few times that lie far from the rest of their source. One wrong clock would otherwise stretch every
//! window and statistic by decades. `docs/formats.md` has the rule.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use crate::model::{Attempt, Day, Names, ProblemKind, Problems, Record, Source, Span, Time, Window, Zone};

/// A longer gap begins another period. A wrong year is further than this from a month's log, and a real wait is not.
const MAX_GAP_DAYS: i32 = 300;
/// A period with more times than this is a real one.
const MAX_STRAYS_IN_PERIOD: u64 = 10;
/// If the small periods hold more than one in so many of all times, the work is merely sparse.
const TIMES_PER_STRAY: u64 = 100;
/// A clock that was never set shows 1970, and a value for "none" shows 2106 or later. These days are 1980 to 2099.
const PLAUSIBLE_DAYS: RangeInclusive<i32> = 3_652..=47_481;

/// Reports each among the source's problems, and notes the source's last time.
pub fn remove_stray_times(source: &mut Source) {
    let window = extent(source);
    if window.is_some_and(|window| window.length() > Span::DAY.scaled(MAX_GAP_DAYS.into())) {
        let strays =
            Strays::among(unpacked_times(source).chain(source.events.iter().map(|event| event.time)).map(day_of));
        if !strays.0.is_empty() {
            remove_times(source, &strays);
        }
    }
    if source.events.first_and_last_cycle().is_some_and(|(first, last)| last.since(first) > MAX_GAP_DAYS) {
        remove_cycles(source);
    }
    source.info.last_message = source.events.window().map(|window| window.to);
}

fn day_of(time: Time) -> Day {
    Zone::UTC.day_of(time)
}

fn extent(source: &Source) -> Option<Window> {
    let of_others = unpacked_times(source).map(|time| Window::new(time, time));
    of_others.chain(source.events.window()).reduce(Window::union)
}

/// Every time but those of the messages.
fn unpacked_times(source: &Source) -> impl Iterator<Item = Time> {
    let of_records = source.records.iter().flat_map(|record| record.attempt.times());
    let of_dispatch = source.terminal.tasks.iter().flat_map(|task| [task.received, task.last_time()]);
    let of_pilots = source.pilots.iter().flat_map(|pilot| [pilot.life().from, pilot.life().to]);
    of_records
        .chain(source.log.entries.iter().map(|entry| entry.time))
        .chain(of_dispatch)
        .chain(source.terminal.samples.iter().map(|sample| sample.time))
        .chain(of_pilots)
        .chain(source.exported_at)
}

/// Days with no long gap between them.
struct Period {
    days: RangeInclusive<Day>,
    times: u64,
}

impl Period {
    fn is_plausible(&self) -> bool {
        PLAUSIBLE_DAYS.contains(&self.days.start().number())
    }
}

struct Strays(Vec<Period>);

impl Strays {
    fn among(days: impl Iterator<Item = Day>) -> Strays {
        let mut periods = periods(days);
        let all_times: u64 = periods.iter().map(|period| period.times).sum();
        let Some(largest) = (0..periods.len()).max_by_key(|&at| (periods[at].times, periods[at].is_plausible())) else {
            return Strays(Vec::new());
        };
        let largest = periods.remove(largest);
        let is_impossible = |period: &Period| largest.is_plausible() && !period.is_plausible();
        let is_small = |period: &Period| period.times <= MAX_STRAYS_IN_PERIOD && period.times < largest.times;
        let in_small_periods: u64 =
            periods.iter().filter(|period| is_small(period) && !is_impossible(period)).map(|period| period.times).sum();
        let are_rare = in_small_periods <= (all_times / TIMES_PER_STRAY).max(1);
        periods.retain(|period| is_impossible(period) || (are_rare && is_small(period)));
        Strays(periods)
    }

    fn has_day(&self, day: Day) -> bool {
        self.0.iter().any(|period| period.days.contains(&day))
    }

    /// Whether the time is one of them. If so, it is reported as a time of this task or server.
    fn report(&self, time: Time, name: &str, problems: &mut Problems) -> bool {
        let is_stray = self.has_day(day_of(time));
        if is_stray {
            problems.add_without_line(ProblemKind::StrayTime, name, || time.to_string());
        }
        is_stray
    }
}

fn periods(days: impl Iterator<Item = Day>) -> Vec<Period> {
    let mut times_by_day = BTreeMap::<Day, u64>::new();
    days.for_each(|day| *times_by_day.entry(day).or_default() += 1);
    let mut periods = Vec::<Period>::new();
    for (day, times) in times_by_day {
        match periods.last_mut().filter(|last| day.since(*last.days.end()) <= MAX_GAP_DAYS) {
            Some(last) => *last = Period { days: *last.days.start()..=day, times: last.times + times },
            None => periods.push(Period { days: day..=day, times }),
        }
    }
    periods
}

fn remove_times(source: &mut Source, strays: &Strays) {
    let Source { events, log, records, terminal, pilots, names, info, exported_at, .. } = source;
    let problems = &mut info.problems;
    let reported_before = problems.damaged();
    events.retain(|event| !strays.report(event.time, names.get(event.task), problems));
    log.entries.retain(|entry| !strays.report(entry.time, names.get(entry.path), problems));
    records.retain_mut(|record| keep_other_times(record, strays, names, problems));
    let mut is_sound = |times: &[Time], name: &str| !times.iter().any(|&time| strays.report(time, name, problems));
    terminal.tasks.retain(|task| is_sound(&[task.received, task.last_time()], &task.id.text(names)));
    terminal.samples.retain(|sample| is_sound(&[sample.time], names.get(sample.server)));
    pilots.retain(|pilot| is_sound(&[pilot.life().from, pilot.life().to], ""));

    // The time of the export mostly follows from a record, which is then reported already.
    if let Some(time) = exported_at.take_if(|time| strays.has_day(day_of(*time)))
        && problems.damaged() == reported_before
    {
        strays.report(time, "", problems);
    }
}

/// A row loses only its stray times. This says whether it has any left.
fn keep_other_times(record: &mut Record, strays: &Strays, names: &Names, problems: &mut Problems) -> bool {
    let Attempt { submitted, started, ended, paused, .. } = &mut record.attempt;
    for time in [submitted, started, ended] {
        if time.take_if(|time| strays.report(*time, names.get(record.task), problems)).is_some() {
            *paused = 0;
        }
    }
    // A cycle that was taken from a time can be a day off it, in another zone.
    if [-1, 0, 1].into_iter().any(|days| strays.has_day(record.cycle.day().plus(days))) {
        record.cycle = day_of(record.attempt.first_time()).into();
    }
    record.attempt.times().next().is_some()
}

/// A message's cycle need not be near its time, as in a rerun of past years, so cycles are held against each other.
fn remove_cycles(Source { events, names, info, .. }: &mut Source) {
    let strays = Strays::among(events.iter().map(|event| event.cycle));
    if strays.0.is_empty() {
        return;
    }
    events.retain(|event| {
        let is_stray = strays.has_day(event.cycle);
        if is_stray {
            info.problems.add_without_line(ProblemKind::StrayTime, names.get(event.task), || event.cycle.to_string());
        }
        !is_stray
    });
}
