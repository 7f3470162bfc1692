//! Takes out the few times that lie too far from the rest of their source to be right. One wrong clock would otherwise stretch every
//! window and statistic by decades. `docs/formats.md` has the rule.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use crate::model::{
    Action, Attempt, Command, Day, Events, Name, Names, Phrase, ProblemKind, Problems, Record, Source, Span, Time,
    Window, Zone,
};

/// A longer gap begins another period. A job can wait or run for years, and a task can be annual, but none takes ten.
const MAX_GAP_DAYS: i32 = 3_653;
/// A message also names its cycle, so a wrong year shows there. It puts the time further than this from a month's log.
const MAX_MESSAGE_GAP_DAYS: i32 = 300;
/// A period with more times than this is a real one.
const MAX_STRAYS_IN_PERIOD: u64 = 10;
/// If the small periods hold more than one in so many of all times, the work is merely sparse.
const TIMES_PER_STRAY: u64 = 100;
/// A clock that was never set shows 1970, and a value for "none" shows 2106 or later. These days are 1980 to 2099.
const PLAUSIBLE_DAYS: RangeInclusive<i32> = 3_652..=47_481;

/// Reports each among the source's problems, and notes the source's last time.
pub fn remove_stray_times(source: &mut Source) {
    if extends_over(source, MAX_GAP_DAYS) {
        let strays = Strays::among(days(source), MAX_GAP_DAYS);
        if !strays.0.is_empty() {
            remove_times(source, &strays);
        }
    }
    if !source.events.is_empty() && extends_over(source, MAX_MESSAGE_GAP_DAYS) {
        remove_wrong_years(source);
    }
    if source.events.first_and_last_cycle().is_some_and(|(first, last)| last.since(first) > MAX_GAP_DAYS) {
        remove_cycles(source);
    }
    source.info.last_message = source.events.window().map(|window| window.to);
}

fn day_of(time: Time) -> Day {
    Zone::UTC.day_of(time)
}

fn extends_over(source: &Source, days: i32) -> bool {
    let of_others = unpacked_times(source).map(|time| Window::new(time, time));
    let window = of_others.chain(source.events.window()).reduce(Window::union);
    window.is_some_and(|window| window.length() > Span::DAY.scaled(days.into()))
}

/// The day of each time in the source.
fn days(source: &Source) -> impl Iterator<Item = Day> {
    unpacked_times(source).chain(source.events.iter().map(|event| event.time)).map(day_of)
}

/// Every time but those of the events, which are packed.
fn unpacked_times(source: &Source) -> impl Iterator<Item = Time> {
    let of_records = source.records.iter().flat_map(|record| record.attempt.times());
    let of_dispatch = source.terminal.tasks.iter().flat_map(|task| [task.received, task.last_time()]);
    let of_pilots = source.pilots.iter().flat_map(|pilot| [pilot.life().from, pilot.life().to]);
    let kills = source.events.commands.iter().filter(|command| command.action == Action::Kill);
    of_records
        .chain(kills.map(|kill| kill.time))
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
    fn among(days: impl Iterator<Item = Day>, max_gap_days: i32) -> Strays {
        let mut periods = periods(days, max_gap_days);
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

    fn has_time(&self, time: Time) -> bool {
        self.has_day(day_of(time))
    }
}

fn periods(days: impl Iterator<Item = Day>, max_gap_days: i32) -> Vec<Period> {
    let mut times_by_day = BTreeMap::<Day, u64>::new();
    days.for_each(|day| *times_by_day.entry(day).or_default() += 1);
    let mut periods = Vec::<Period>::new();
    for (day, times) in times_by_day {
        match periods.last_mut().filter(|last| day.since(*last.days.end()) <= max_gap_days) {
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
    remove_messages(events, names, problems, |time, _| strays.has_time(time).then(|| time.to_string()));
    records.retain_mut(|record| keep_other_times(record, strays, names, problems));
    let mut is_sound = |times: &[Time], name: &str| {
        let stray = times.iter().find(|&&time| strays.has_time(time));
        if let Some(time) = stray {
            problems.add_without_line(ProblemKind::StrayRecord, name, || Phrase::text(time));
        }
        stray.is_none()
    };
    log.entries.retain(|entry| is_sound(&[entry.time], names.get(entry.path)));
    terminal.tasks.retain(|task| is_sound(&[task.received, task.last_time()], &task.id.text(names)));
    terminal.samples.retain(|sample| is_sound(&[sample.time], names.get(sample.server)));
    pilots.retain(|pilot| is_sound(&[pilot.life().from, pilot.life().to], ""));

    // The time of the export mostly follows from a record, which is then reported already.
    if let Some(time) = exported_at.take_if(|time| strays.has_time(*time))
        && problems.damaged() == reported_before
    {
        problems.add_without_line(ProblemKind::StrayTime, "", || Phrase::text(time));
    }
}

/// A row loses only its stray times, unless it has no others. This says whether the row stays.
fn keep_other_times(record: &mut Record, strays: &Strays, names: &Names, problems: &mut Problems) -> bool {
    let task = names.get(record.task);
    if record.attempt.times().all(|time| strays.has_time(time)) {
        problems.add_without_line(ProblemKind::StrayRecord, task, || Phrase::text(record.attempt.first_time()));
        return false;
    }
    let Attempt { submitted, started, ended, paused, .. } = &mut record.attempt;
    for time in [submitted, started, ended] {
        if let Some(stray) = time.take_if(|time| strays.has_time(*time)) {
            problems.add_without_line(ProblemKind::StrayTime, task, || Phrase::text(stray));
            *paused = 0;
        }
    }
    // A cycle that was taken from a time can be a day off it, in another zone.
    if [-1, 0, 1].into_iter().any(|days| strays.has_day(record.cycle.day().plus(days))) {
        record.cycle = day_of(record.attempt.first_time()).into();
    }
    true
}

/// Takes out the messages that are far both from the others and from their own cycle. An annual task's are near theirs.
fn remove_wrong_years(source: &mut Source) {
    let strays = Strays::among(days(source), MAX_MESSAGE_GAP_DAYS);
    if strays.0.is_empty() {
        return;
    }
    remove_messages(&mut source.events, &source.names, &mut source.info.problems, |time, cycle| {
        let is_far_from_cycle = day_of(time).since(cycle).abs() > MAX_MESSAGE_GAP_DAYS;
        (is_far_from_cycle && strays.has_time(time)).then(|| time.to_string())
    });
}

/// Takes out the messages whose cycle is far from the other cycles, unless they could be a rerun of a past year.
fn remove_cycles(Source { events, names, info, .. }: &mut Source) {
    let strays = Strays::among(events.iter().map(|event| event.cycle), MAX_GAP_DAYS);
    if strays.0.is_empty() {
        return;
    }
    remove_messages(events, names, &mut info.problems, |time, cycle| {
        // The first day of 1970 is what a date that was never set shows.
        let could_be_rerun = day_of(Time::ZERO) < cycle && cycle <= day_of(time);
        (strays.has_day(cycle) && !could_be_rerun).then(|| cycle.to_string())
    });
}

/// `stray_value` is given each message's time and cycle. If one of them is stray, it returns that as text.
fn remove_messages(
    events: &mut Events,
    names: &Names,
    problems: &mut Problems,
    stray_value: impl Fn(Time, Day) -> Option<String>,
) {
    let mut is_sound = |time: Time, cycle: Day, node: Name| {
        let Some(value) = stray_value(time, cycle) else { return true };
        problems.add_without_line(ProblemKind::StrayRecord, names.get(node), || Phrase::Text(value));
        false
    };
    events.retain(|event| is_sound(event.time, event.cycle, event.task));
    events.commands.retain(|&Command { time, cycle, node, action, .. }| match action {
        Action::Kill => is_sound(time, cycle, node),
        // A force is an event too, and has been reported as one.
        Action::ForceBelow(_) => stray_value(time, cycle).is_none(),
    });
}
