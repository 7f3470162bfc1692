//! The timeline's frame: which cycle it shows, from when to when, and how busy that time was.

use foldhash::HashSet;
use serde::{Deserialize, Serialize};

use super::concurrency::Concurrency;
use super::filter::Filter;
use super::judge::{Absence, Judge};
use super::time_scale::Breaks;
use crate::model::{Attempt, Cycle, Day, Outcome, Run, Runs, Span, Task, Window, Zone};

/// How many columns the strip of running attempts has.
const STRIP_COLUMNS: usize = 240;
/// The empty time at each end of the timeline, as a fraction of its length.
const MARGIN: f64 = 0.015;

/// Which cycles a view shows.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub enum Cycles {
    /// The user has not chosen. The timeline shows the latest cycle, or all of them if the work has none.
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
    /// The cycles that have an attempt that passes the filter, in order. There is at least one.
    pub cycles: Vec<Cycle>,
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
    pub tasks_that_ran: usize,
    /// How many tasks were due, and have no attempt. It is 0 if the filter may have hidden their attempts.
    pub tasks_that_did_not: usize,
    attempts_by_outcome: OutcomeCounts,
}

/// It is indexed by `outcome as usize`.
type OutcomeCounts = [usize; Outcome::ALL.len()];

impl Frame {
    /// Returns `None` if nothing passes the filter. `tasks` are the indexes of the tasks that pass.
    pub(crate) fn of(judge: Judge, tasks: &[usize], scope: &Scope) -> Option<Frame> {
        let runs = judge.runs;
        let filter = &scope.filter;
        let cycles = cycles_that_pass(runs, tasks, filter)?;
        let latest = *cycles.last()?;
        let cyclic = runs.is_cyclic();
        let cycle = match scope.cycles {
            Cycles::Usual => cyclic.then_some(latest),
            Cycles::One(wanted) => Some(cycles.iter().copied().find(|&cycle| cycle >= wanted).unwrap_or(latest)),
            Cycles::All => None,
        };

        // If the filter hides some attempts, a task without any may still have run.
        let shows_absence = !filter.narrows_attempts();
        let mut tally = Tally { busy: cycle.map(|_| Vec::new()), ..Tally::default() };
        let mut tasks_that_ran = 0;
        let mut tasks_that_did_not = 0;
        for &index in tasks {
            let task = &runs.tasks()[index];
            let counts_before = tally.attempts_by_outcome;
            visit_shown(runs, task, filter, cycle, &mut |_, attempt, drawn| tally.add(attempt, drawn));
            let has_run = tally.attempts_by_outcome != counts_before;
            if has_run {
                tasks_that_ran += 1;
            } else if shows_absence && cycle.is_some_and(|cycle| judge.absence(index, cycle) == Absence::DidNotRun) {
                tasks_that_did_not += 1;
            }
            if (has_run || shows_absence)
                && let Some(slot) = cycle.and_then(|cycle| judge.usual_slot(index, cycle))
            {
                tally.extend_to(slot);
            }
        }

        let breaks = tally.busy.map(Breaks::between).unwrap_or_default();
        let extent = with_margin(tally.extent?, &breaks);
        Some(Frame {
            cycles,
            cycle,
            cyclic,
            extent,
            breaks,
            running: tally.running.peaks(extent, STRIP_COLUMNS),
            tasks_that_ran,
            tasks_that_did_not,
            attempts_by_outcome: tally.attempts_by_outcome,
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

    /// The cycle that comes `steps` after `from` among [`Frame::cycles`]. Negative steps go back.
    pub fn step(&self, from: Option<Cycle>, steps: isize) -> Option<Cycle> {
        let index = self.cycles.binary_search(&from?).ok()?;
        self.cycles.get(index.checked_add_signed(steps)?).copied()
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
    attempts_by_outcome: OutcomeCounts,
}

impl Tally {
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

/// The cycles on which one of `tasks` has an attempt that passes the filter.
#[inline(never)]
fn cycles_that_pass(runs: &Runs, tasks: &[usize], filter: &Filter) -> Option<Vec<Cycle>> {
    let mut cycles = HashSet::default();
    for run in tasks.iter().flat_map(|&task| filter.runs(runs, &runs.tasks()[task])) {
        if filter.admits_any(runs, runs.attempts(run)) {
            cycles.insert(run.cycle);
        }
    }
    let mut cycles = Vec::from_iter(cycles);
    cycles.sort_unstable();
    Some(cycles)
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
