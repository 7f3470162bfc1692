//! The timeline's frame: which cycle it shows, from when to when, and how busy that time was.

use serde::{Deserialize, Serialize};

use super::concurrency::Concurrency;
use super::filter::Filter;
use crate::model::{Attempt, Day, Outcome, Run, Runs, Span, Task, Usual, Window, Zone};
use crate::words;

/// How many columns the strip of running tasks has.
const STRIP_COLUMNS: usize = 240;

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub enum Cycles {
    /// The latest, or all of them where the work has no daily cycle.
    #[default]
    Usual,
    One(Day),
    All,
}

/// What a timeline is of.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Scope {
    pub filter: Filter,
    pub cycles: Cycles,
    pub zone: Zone,
}

impl Scope {
    /// The first day and the one after the last, for the views that sum a log up.
    pub fn days(&self) -> [Option<Day>; 2] {
        match self.cycles {
            Cycles::One(day) => [Some(day), Some(day.plus(1))],
            Cycles::Usual | Cycles::All => [self.filter.from, self.filter.to],
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Frame {
    /// Those with an attempt that passes the filter.
    pub cycles: Vec<Day>,
    /// The one shown, or `None` for all of them.
    pub cycle: Option<Day>,
    /// Whether the cycles are the work's own, and not mere days of submission.
    pub daily: bool,
    /// All that there is to see, with a margin.
    pub extent: Window,
    /// The most attempts that ran at once, in each equal part of the extent.
    pub running: Vec<u32>,
    pub tasks_that_ran: usize,
    pub tasks_that_did_not: usize,
    /// Attempts, by outcome.
    outcomes: [usize; 7],
}

impl Frame {
    /// `None` if nothing passes the filter. `usual` has an entry for each task in `runs`.
    pub(crate) fn of(runs: &Runs, tasks: &[usize], usual: &[Option<Usual>], scope: &Scope) -> Option<Frame> {
        let Scope { filter, zone, .. } = scope;
        let cycles = cycles_that_pass(runs, tasks, filter)?;
        let latest = *cycles.last()?;
        let daily = runs.is_daily();
        let cycle = match scope.cycles {
            Cycles::Usual => Some(latest).filter(|_| daily),
            Cycles::One(wanted) => Some(*cycles.iter().find(|&&cycle| cycle >= wanted).unwrap_or(&latest)),
            Cycles::All => None,
        };

        let (mut tally, mut tasks_that_ran, mut absent) = (Tally::default(), 0, 0);
        for &task in tasks {
            let before = tally.outcomes;
            visit_shown(runs, &runs.tasks()[task], filter, cycle, &mut |_, attempt, drawn| tally.add(attempt, drawn));
            let ran = tally.outcomes != before;
            tasks_that_ran += usize::from(ran);
            let is_left_out = || cycle.is_some_and(|cycle| runs.tasks()[task].left_out.has(cycle));
            absent += usize::from(!ran && runs.tasks()[task].daily && !is_left_out());
            if let Some(slot) = cycle.and_then(|cycle| usual[task]?.slot(cycle, *zone))
                && (ran || !filter.narrows_attempts())
            {
                tally.cover(slot);
            }
        }
        let Tally { extent, running, outcomes } = tally;
        let extent = extent?;
        let extent = extent.widened(extent.length().scaled(0.015).max(Span::SECOND));
        Some(Frame {
            cycles,
            cycle,
            daily,
            extent,
            running: running.peaks(extent, STRIP_COLUMNS),
            tasks_that_ran,
            tasks_that_did_not: if filter.narrows_attempts() { 0 } else { absent },
            outcomes,
        })
    }

    pub fn count(&self, outcome: Outcome) -> usize {
        self.outcomes[outcome as usize]
    }

    pub fn peak(&self) -> u32 {
        self.running.iter().copied().max().unwrap_or(0)
    }

    /// The cycle `steps` on from another.
    pub fn step(&self, from: Option<Day>, steps: isize) -> Option<Day> {
        let index = self.cycles.binary_search(&from?).ok()?;
        self.cycles.get(index.checked_add_signed(steps)?).copied()
    }

    /// "34 tasks made 36 attempts: 2 failed."
    pub fn sentence(&self) -> String {
        let attempts: usize = self.outcomes.iter().sum();
        let notable = Outcome::ALL[1..].iter().filter(|&&outcome| self.count(outcome) > 0);
        let notable: Vec<String> = notable
            .map(|&outcome| format!("{} {}", words::count(self.count(outcome)), words::outcome(outcome)))
            .collect();
        let mut text =
            format!("{} made {}", words::counted(self.tasks_that_ran, "task"), words::counted(attempts, "attempt"));
        text += &if notable.is_empty() { ", all complete.".to_owned() } else { format!(": {}.", notable.join(", ")) };
        if self.tasks_that_did_not > 0 {
            text += &format!(" {} did not run.", words::counted(self.tasks_that_did_not, "task"));
        }

        text
    }
}

#[derive(Default)]
struct Tally {
    extent: Option<Window>,
    running: Concurrency,
    outcomes: [usize; 7],
}

impl Tally {
    fn add(&mut self, attempt: &Attempt, drawn: Window) {
        self.cover(drawn);
        self.outcomes[attempt.outcome as usize] += 1;
        if let Some(started) = attempt.started.filter(|&started| started < drawn.to) {
            self.running.add(Window::new(started, drawn.to));
        }
    }

    fn cover(&mut self, window: Window) {
        self.extent = Some(self.extent.unwrap_or(window).union(window));
    }
}

#[inline(never)]
fn cycles_that_pass(runs: &Runs, tasks: &[usize], filter: &Filter) -> Option<Vec<Day>> {
    let (first, last) = runs.first_and_last_cycle()?;
    let mut passes = vec![false; last.since(first) as usize + 1];
    for run in tasks.iter().flat_map(|&task| filter.runs(runs, &runs.tasks()[task])) {
        let passes = &mut passes[run.cycle.since(first) as usize];
        *passes = *passes || filter.admits_any(runs, runs.attempts(run));
    }
    Some((0..).zip(passes).filter(|&(_, passes)| passes).map(|(days, _)| first.plus(days)).collect())
}

pub(super) fn shown_runs<'a>(runs: &'a Runs, task: &Task, filter: &Filter, cycle: Option<Day>) -> &'a [Run] {
    cycle.map_or_else(|| filter.runs(runs, task), |cycle| runs.runs_on(task, cycle))
}

/// Hands over a task's attempts on the timeline, each with its run and the time that it takes up.
#[inline(never)]
pub(crate) fn visit_shown<'a>(
    runs: &'a Runs,
    task: &Task,
    filter: &Filter,
    cycle: Option<Day>,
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
