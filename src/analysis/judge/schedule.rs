//! Works out from a task's runs on which cycles it is due.

use foldhash::HashMap;

use crate::model::{Cycle, Day, Rhythm, Run, Runs, Schedule, Slots, Span, Time};

/// Until its suite's log has gone on for a period past its usual submit, within these bounds, a task may just be late.
const MIN_GRACE: Span = Span::seconds(15 * 60);
const MAX_GRACE: Span = Span::seconds(3 * 3_600);
/// In a shorter history some weekdays come only once, so their counts cannot be held against each other.
const MIN_DAYS_FOR_WEEKDAYS: i32 = 13;
/// Saturday and Sunday, as [`Day::weekday`] numbers them.
const WEEKEND: [usize; 2] = [5, 6];
/// A shorter history cannot show that it takes some slots of the day off.
const MIN_DAYS_FOR_SLOTS: usize = 3;
/// A slot is part of the schedule if the task ran in it on this many of a hundred days on which it ran at all.
const MIN_PERCENT_OF_DAYS: usize = 60;

pub fn grace(rhythm: Rhythm) -> Span {
    rhythm.period().clamp(MIN_GRACE, MAX_GRACE)
}

pub fn of(task_runs: &[Run], rhythm: Rhythm, log_end: Time) -> Schedule {
    let cycles = task_runs.iter().map(|run| run.cycle).filter(|cycle| cycle.is_scheduled());
    let mut days = Vec::from_iter(cycles.clone().map(|cycle| cycle.day_in(rhythm.clock)));
    days.dedup();

    let weekdays = weekdays(&days, rhythm.clock.day_of(log_end));

    let slots = match cycles.clone().next_back().filter(|_| rhythm.has_instants()) {
        None => Slots::Date,
        Some(last) if days.len() < MIN_DAYS_FOR_SLOTS => Slots::InStepWith(last),
        Some(last) => match regular_slots(cycles, rhythm, days.len()) {
            // A task that runs every seven hours has no time of day that comes again soon.
            slots if slots.is_empty() => Slots::InStepWith(last),
            slots => Slots::OfDay(slots),
        },
    };
    Schedule { weekdays, slots, log_end }
}

/// The weekdays on which a task is due, given the days on which it ran, in order.
fn weekdays(days: &[Day], last_of_log: Day) -> [bool; 7] {
    let (Some(&first), Some(&last)) = (days.first(), days.last()) else { return [true; 7] };
    let mut days_by_weekday = [0_usize; 7];
    days.iter().for_each(|day| days_by_weekday[day.weekday()] += 1);
    if last.since(first) >= MIN_DAYS_FOR_WEEKDAYS {
        let on_busiest = days_by_weekday.into_iter().max().unwrap_or(0);
        return days_by_weekday.map(|days| days > 0 && 2 * days >= on_busiest);
    }
    // Only a day after which the task ran again can be a day off, or a task that stopped would never be due.
    let skipped = Vec::from_iter(first.until(last).filter(|day| days_by_weekday[day.weekday()] == 0));
    let skips_weekend = WEEKEND.iter().all(|&weekday| skipped.iter().any(|day| day.weekday() == weekday));
    let mut is_due = [true; 7];
    for day in skipped {
        // Any other day that has come only once may have been an outage.
        if day.plus(7) <= last_of_log || (skips_weekend && WEEKEND.contains(&day.weekday())) {
            is_due[day.weekday()] = false;
        }
    }
    is_due
}

fn regular_slots(cycles: impl Iterator<Item = Cycle>, rhythm: Rhythm, days: usize) -> Vec<u16> {
    let mut runs_by_slot = vec![0; Rhythm::SLOTS_OF_DAY];
    cycles.for_each(|cycle| runs_by_slot[usize::from(rhythm.slot_of_day(cycle))] += 1);
    // The first and the last day are seldom whole, so together they count as one.
    let is_regular = |runs: usize| 100 * runs >= MIN_PERCENT_OF_DAYS * (days - 1);
    (0..).zip(runs_by_slot).filter_map(|(slot, runs)| is_regular(runs).then_some(slot)).collect()
}

/// The last that is known of a suite. Each suite has its own, since their logs may be exported at different times.
#[derive(Clone, Copy)]
pub struct LogEnd {
    pub time: Time,
    pub cycle: Cycle,
}

/// The end of the log of each task with cycles.
pub struct LogEnds(HashMap<usize, LogEnd>);

impl LogEnds {
    pub fn of(runs: &Runs) -> LogEnds {
        let cyclic = runs.tasks().iter().enumerate().filter(|(_, task)| task.is_cyclic());
        let mut of_suites = HashMap::<_, LogEnd>::default();
        for (_, task) in cyclic.clone() {
            let last_run = runs.runs_of(task).last().expect("a task has a run");
            let last_attempt = runs.attempts(last_run).last().expect("a run has an attempt");
            let own = LogEnd { time: runs.now.unwrap_or(last_attempt.last_time()), cycle: last_run.cycle };
            let end = of_suites.entry((task.server, runs.suite(task))).or_insert(own);
            end.time = end.time.max(own.time);
            end.cycle = end.cycle.max(own.cycle);
        }
        LogEnds(cyclic.map(|(index, task)| (index, of_suites[&(task.server, runs.suite(task))])).collect())
    }

    pub fn all_at(runs: &Runs, end: LogEnd) -> LogEnds {
        LogEnds((0..runs.tasks().len()).map(|task| (task, end)).collect())
    }

    pub fn of_task(&self, task: usize) -> LogEnd {
        self.0[&task]
    }
}
