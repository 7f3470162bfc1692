//! The timeline's frame: which cycle it shows, from when to when, and how busy that time was.

use serde::{Deserialize, Serialize};

use super::choices::Choices;
use super::concurrency::Concurrency;
use super::deadlines::{DeadlineRecord, shown_rows};
use super::due;
use super::error::QueryError;
use super::filter::Filter;
use super::judge::{Absence, Judge};
use super::now::Ahead;
use super::time_scale::Breaks;
use crate::model::{Attempt, Cycle, Day, Outcome, OwnDeadline, Run, Runs, Span, Task, Time, Window, Zone};

/// How many columns the strip of running attempts has.
const STRIP_COLUMNS: usize = 240;
/// The empty time at each end of the timeline, as a fraction of its length.
const MARGIN: f64 = 0.015;

/// Which cycles a view shows.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub enum Cycles {
    /// The user has not chosen. The timeline shows the latest date, or all if the work has no cycles.
    #[default]
    Usual,
    One(Cycle),
    All,
}

/// The part of the data that a view shows, and the zone of its clocks.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Scope {
    pub filter: Filter,
    pub cycles: Cycles,
    pub zone: Zone,
    /// The deadlines that the user has set or switched off.
    pub deadlines: Vec<OwnDeadline>,
}

impl Scope {
    /// The first day and the day after the last, for the views that sum a log up. `None` leaves that end open.
    pub fn days(&self) -> [Option<Day>; 2] {
        match self.cycles {
            Cycles::One(cycle) => [Some(cycle.day()), Some(cycle.day().plus(1))],
            Cycles::Usual | Cycles::All => [self.filter.from, self.filter.to],
        }
    }
}

/// What stays the same while the user zooms, pans and scrolls the timeline.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Frame {
    /// The shown date and those that have an attempt that passes the filter, in order. There is at least one.
    pub days: Vec<Day>,
    /// The instants that can be chosen on the shown date, in order.
    pub instants: Vec<Cycle>,
    /// If an instant is shown, the last one before its date and the first one after.
    instants_around: [Option<Cycle>; 2],
    /// The cycle that is shown, or `None` if all of them are.
    pub cycle: Option<Cycle>,
    /// True if the work runs in cycles, and false if a cycle is merely the day on which a job began.
    pub cyclic: bool,
    /// The time from the first bar or usual slot to the last, with a margin.
    pub extent: Window,
    /// The long idle times within one cycle, which the axis draws short.
    pub breaks: Breaks,
    /// The most attempts that ran at once, in each equal part of the extent.
    pub running: Vec<u32>,
    pub attendance: Attendance,
    /// Whether any deadline falls due on what is shown.
    pub has_deadlines: bool,
    attempts_by_outcome: OutcomeCounts,
    /// Whether any row has an expected bar.
    pub has_forecast: bool,
    /// Set if there is a forecast, or if now is not simply the log's end.
    pub now: Option<NowLine>,
}

/// The moment after which nothing is known.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct NowLine {
    pub time: Time,
    /// False if it is the clock, or a moment that the user has chosen.
    pub is_log_end: bool,
}

/// Which tasks ran, of those that were due. None count as absent if the filter may have hidden their attempts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Attendance {
    pub ran: usize,
    pub did_not_run: usize,
    /// The tasks that could still have run when the log ends.
    pub not_yet: usize,
    /// The runs that were missed by tasks that ran at other instants of the date.
    pub missed_runs: usize,
}

/// It is indexed by `outcome as usize`.
type OutcomeCounts = [usize; Outcome::ALL.len()];

impl Frame {
    /// Returns `None` if nothing passes the filter. `tasks` are the indexes of the tasks that pass.
    pub(crate) fn of(
        judge: Judge,
        ahead: &Ahead,
        tasks: &[usize],
        scope: &Scope,
        deadlines: &[Result<DeadlineRecord, QueryError>],
    ) -> Option<Frame> {
        let runs = judge.runs;
        let filter = &scope.filter;
        let choices = Choices { judge, tasks, filter };
        let mut days = choices.days();
        // A date on which nothing has run yet can be shown for what is expected on it.
        for (cycle, _) in tasks.iter().flat_map(|&task| ahead.shown(task, filter, None)) {
            insert_in_order(&mut days, cycle.day());
        }
        let latest = *days.last()?;
        let cyclic = runs.is_cyclic();
        let cycle = match scope.cycles {
            Cycles::Usual => cyclic.then_some(latest.into()),
            Cycles::One(wanted) => nearest_choice(&choices, &days, wanted),
            Cycles::All => None,
        };
        let day = cycle.map(Cycle::day);
        day.into_iter().for_each(|day| insert_in_order(&mut days, day));

        let mut tally = Tally { busy: cycle.map(|_| Vec::new()), ..Tally::default() };
        for &task in tasks {
            tally.add_task(judge, task, filter, cycle);
        }
        let mut has_forecast = false;
        for (_, expected) in tasks.iter().flat_map(|&task| ahead.shown(task, filter, cycle)) {
            tally.extend_to(Window::new(expected.start.min(expected.earliest_end), expected.latest_end));
            has_forecast = true;
        }
        if has_forecast {
            tally.extend_to(Window::new(ahead.now, ahead.now));
        }
        let deadlines = shown_rows(runs, deadlines, filter, cycle);
        let mut due_times = deadlines.iter().flat_map(|(_, rows)| *rows).map(|row| row.due).peekable();
        let has_deadlines = due_times.peek().is_some();
        // One cycle makes room for its deadlines, which would otherwise lie beyond its end or within a break.
        if cycle.is_some() && tally.extent.is_some() {
            due_times.for_each(|due| tally.extend_to(Window::new(due, due)));
        }
        let breaks = tally.busy.map(Breaks::between).unwrap_or_default();
        let extent = with_margin(tally.extent?, &breaks);
        let instant = cycle.filter(|cycle| cycle.is_instant());
        Some(Frame {
            days,
            instants: day.map(|day| choices.instants_on(day)).unwrap_or_default(),
            instants_around: instant.map(|instant| choices.instants_around(instant.day())).unwrap_or_default(),
            cycle,
            cyclic,
            extent,
            breaks,
            running: tally.running.peaks(extent, STRIP_COLUMNS),
            attendance: tally.attendance,
            has_deadlines,
            attempts_by_outcome: tally.attempts_by_outcome,
            has_forecast,
            now: (has_forecast || runs.now.is_some())
                .then_some(NowLine { time: ahead.now, is_log_end: runs.now.is_none() }),
        })
    }

    pub fn attempts(&self) -> usize {
        self.attempts_by_outcome.iter().sum()
    }

    /// How many attempts ended with this outcome.
    pub fn count(&self, outcome: Outcome) -> usize {
        self.attempts_by_outcome[outcome as usize]
    }

    /// The most attempts that ever ran at once.
    pub fn peak(&self) -> u32 {
        self.running.iter().copied().max().unwrap_or(0)
    }

    /// The date that comes `steps` after a date, or the instant after an instant. Negative steps go back.
    pub fn step(&self, from: Option<Cycle>, steps: isize) -> Option<Cycle> {
        let from = from?;
        let [before, after] = self.instants_around;
        let cycles = if from.is_instant() {
            Vec::from_iter(before.into_iter().chain(self.instants.iter().copied()).chain(after))
        } else {
            Vec::from_iter(self.days.iter().map(|&day| Cycle::from(day)))
        };
        cycles.get(cycles.binary_search(&from).ok()?.checked_add_signed(steps)?).copied()
    }
}

fn insert_in_order(days: &mut Vec<Day>, day: Day) {
    if let Err(place) = days.binary_search(&day) {
        days.insert(place, day);
    }
}

fn with_margin(extent: Window, breaks: &Breaks) -> Window {
    extent.widened(breaks.squeezed(extent).length().scaled(MARGIN).max(Span::SECOND))
}

/// What one pass over the shown attempts adds up.
#[derive(Default)]
struct Tally {
    extent: Option<Window>,
    /// The time that each bar and slot takes up, or `None` if the axis is to have no breaks.
    busy: Option<Vec<Window>>,
    running: Concurrency,
    attendance: Attendance,
    attempts_by_outcome: OutcomeCounts,
}

impl Tally {
    fn add_task(&mut self, judge: Judge, task: usize, filter: &Filter, cycle: Option<Cycle>) {
        let mut last_cycle = None;
        visit_shown(judge.runs, &judge.runs.tasks()[task], filter, cycle, &mut |run, attempt, drawn| {
            self.add(attempt, drawn);
            if last_cycle.replace(run.cycle) != Some(run.cycle) && cycle.is_some() {
                self.add_slot(judge, task, run.cycle);
            }
        });
        let absences = shown_absences(judge, task, filter, cycle);
        absences.iter().for_each(|&(cycle, _)| self.add_slot(judge, task, cycle));

        let count = |wanted: Absence| absences.iter().filter(|&&(_, absence)| absence == wanted).count();
        if last_cycle.is_some() {
            self.attendance.ran += 1;
            self.attendance.missed_runs += count(Absence::DidNotRun);
        } else if count(Absence::DidNotRun) > 0 {
            self.attendance.did_not_run += 1;
        } else if count(Absence::NotYet) > 0 {
            self.attendance.not_yet += 1;
        }
    }

    fn add_slot(&mut self, judge: Judge, task: usize, cycle: Cycle) {
        if let Some(slot) = judge.usual_slot(task, cycle) {
            self.extend_to(slot);
        }
    }

    fn add(&mut self, attempt: &Attempt, drawn: Window) {
        self.extend_to(drawn);
        self.attempts_by_outcome[attempt.outcome as usize] += 1;
        if let Some(started) = attempt.started.filter(|&started| started < drawn.to) {
            self.running.add(Window::new(started, drawn.to));
        }
    }

    fn extend_to(&mut self, window: Window) {
        self.extent = Some(self.extent.unwrap_or(window).union(window));
        if let Some(busy) = &mut self.busy {
            busy.push(window);
        }
    }
}

/// The cycle to show for the one that is wanted. That is the next that has something to show, or else the last date.
fn nearest_choice(choices: &Choices, days: &[Day], wanted: Cycle) -> Option<Cycle> {
    let wanted = choices.as_loaded(wanted);
    let day = wanted.day();
    let instant = wanted.is_instant().then(|| choices.instants_on(day).into_iter().find(|&cycle| cycle >= wanted));
    let was_missed = || choices.tasks.iter().any(|&task| choices.missed(task, day).next().is_some());
    match instant.flatten() {
        Some(instant) => Some(instant),
        None if days.contains(&day) || was_missed() => Some(day.into()),
        None => days.iter().find(|&&later| later > day).or(days.last()).map(|&day| day.into()),
    }
}

/// The shown cycles on which the task was due, and has no run. There are none if the filter may have hidden it.
pub(crate) fn shown_absences(
    judge: Judge,
    task: usize,
    filter: &Filter,
    cycle: Option<Cycle>,
) -> Vec<(Cycle, Absence)> {
    let Some(cycle) = cycle.filter(|_| !filter.narrows_attempts()) else { return Vec::new() };
    // Most tasks have one run on a date, and their schedule need not be worked out.
    if judge.runs.run_of_cycle(&judge.runs.tasks()[task], cycle).is_some() {
        return Vec::new();
    }
    due::without_run(judge, task, cycle, cycle).collect()
}

/// Whether the timeline has a row for the task. One that was due keeps its empty row, which shows that it has not run.
pub(crate) fn has_row(judge: Judge, task: usize, filter: &Filter, cycle: Option<Cycle>) -> bool {
    let runs = judge.runs;
    shown_runs(runs, &runs.tasks()[task], filter, cycle).any(|run| filter.admits_any(runs, runs.attempts(run)))
        || !shown_absences(judge, task, filter, cycle).is_empty()
}

/// The task's runs on `cycle`, or else all of its runs within the filter's dates.
pub(crate) fn shown_runs<'a>(
    runs: &'a Runs,
    task: &Task,
    filter: &Filter,
    cycle: Option<Cycle>,
) -> impl Iterator<Item = &'a Run> + use<'a> {
    let candidates = match cycle {
        Some(cycle) => runs.runs_on(task, cycle),
        None => runs.runs_between(task, filter.from, filter.to),
    };
    filter.of_wanted_groups(runs, task, candidates)
}

/// Calls `visit` for each of the task's attempts that the timeline shows, with its run and the time that it takes up.
#[inline(never)]
pub(crate) fn visit_shown<'a>(
    runs: &'a Runs,
    task: &Task,
    filter: &Filter,
    cycle: Option<Cycle>,
    visit: &mut dyn FnMut(&'a Run, &'a Attempt, Window),
) {
    for run in shown_runs(runs, task, filter, cycle) {
        for (attempt, drawn) in runs.drawn(run) {
            if filter.admits(runs, attempt) {
                visit(run, attempt, drawn);
            }
        }
    }
}
