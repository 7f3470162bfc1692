//! Which cycles are open, and which tasks have yet to complete on them.

use std::collections::BTreeSet;

use foldhash::HashMap;

use crate::analysis::judge::Judge;
use crate::model::{Attempt, Cycle, Name, Run, Runs, Schedule};
use crate::support::sorting::Sorting;

/// A task that has missed more than this many of its latest cycles has been retired, or runs only now and then.
const MAX_MISSED_CYCLES: usize = 2;
/// Its latest cycles are this many.
const LATEST_CYCLES: usize = 12;
/// The search for them gives up after this many periods, and that for its next ones after this many days.
const MAX_PERIODS_BACK: usize = 400;
const MAX_DAYS_AHEAD: i32 = 28;
/// Tasks wait on no more than this many of their suite's cycles with something under way or failed.
const MAX_BUSY_CYCLES: usize = 4;

/// A task that has not completed on an open cycle.
#[derive(Clone, Copy)]
pub struct Open<'a> {
    pub task: usize,
    pub cycle: Cycle,
    /// It is `None` if the task has not been submitted.
    pub run: Option<&'a Run>,
    /// Whether it keeps to its schedule. Any other task is expected only while something that it waits for is unfinished.
    pub is_regular: bool,
}

/// A server, a suite, and whether the cycles are instants. Its tasks go through their cycles together.
pub type SuiteKey<'a> = (Name, &'a str, bool);

pub fn suite_key(runs: &Runs, task: usize) -> SuiteKey<'_> {
    let task = &runs.tasks()[task];
    (task.server, runs.suite(task), task.rhythm.is_some_and(|rhythm| rhythm.has_instants()))
}

#[derive(Default)]
struct Suite {
    /// The latest cycle on which any task has a run.
    latest: Option<Cycle>,
    /// The cycles on which something is under way, or has failed.
    busy: BTreeSet<Cycle>,
    /// The later cycles on which some task would usually have been submitted by now.
    due: BTreeSet<Cycle>,
}

/// They are in order of task and cycle.
pub fn all(judge: Judge<'_>) -> Vec<Open<'_>> {
    let runs = judge.runs;
    let tasks = Vec::from_iter((0..runs.tasks().len()).filter(|&task| runs.tasks()[task].is_cyclic()));
    let mut open = Vec::new();
    let mut suites = HashMap::<SuiteKey, Suite>::default();
    for &task in &tasks {
        let suite = suites.entry(suite_key(runs, task)).or_default();
        suite.latest = suite.latest.max(last_cycle(runs, task));
        for run in unfinished_runs(runs, task) {
            suite.busy.extend(Some(run.cycle).filter(|cycle| cycle.is_scheduled()));
            open.push(Open { task, cycle: run.cycle, run: Some(run), is_regular: true });
        }
    }

    let outlooks = Vec::from_iter(tasks.iter().filter_map(|&task| Outlook::of(judge, task)));
    for outlook in &outlooks {
        let suite = suites.entry(suite_key(runs, outlook.task)).or_default();
        let (missed, next) = outlook.split(suite);
        let is_due =
            |&cycle: &Cycle| outlook.is_regular(missed.len()) && is_past_usual_submit(judge, outlook.task, cycle);
        suite.due.extend(next.filter(is_due));
    }
    for outlook in &outlooks {
        let suite = &suites[&suite_key(runs, outlook.task)];
        let (missed, next) = outlook.split(suite);
        let is_regular = outlook.is_regular(missed.len());
        let own = missed.iter().copied().filter(|_| is_regular).chain(next.filter(|next| suite.due.contains(next)));
        let busy = suite.busy.iter().rev().take(MAX_BUSY_CYCLES).copied().chain(suite.latest);
        let rhythm = judge.rhythm(outlook.task);
        let busy = busy.filter(|&cycle| cycle > outlook.last && outlook.schedule.includes(rhythm, cycle));
        open.extend(own.chain(busy).map(|cycle| Open { task: outlook.task, cycle, run: None, is_regular }));
    }
    open.order_by_key(|open| (open.task, open.cycle));
    open.dedup_by_key(|open| (open.task, open.cycle));
    open
}

/// The runs that are under way, and the one that failed if the task has not been submitted since.
fn unfinished_runs(runs: &Runs, task: usize) -> impl Iterator<Item = &Run> {
    let task_runs = runs.runs_of(&runs.tasks()[task]);
    let last_begun = runs.attempts_in(task_runs).iter().map(Attempt::first_time).max();
    task_runs.iter().filter(move |run| {
        let is_unfinished =
            |last: &Attempt| last.outcome.is_open() || (last.outcome.is_bad() && Some(last.first_time()) == last_begun);
        runs.attempts(run).last().is_some_and(is_unfinished) && runs.first_completion(run).is_none()
    })
}

/// The last scheduled cycle on which the task ran, even if an extract leaves that out.
fn last_cycle(runs: &Runs, task: usize) -> Option<Cycle> {
    let task = &runs.tasks()[task];
    let held = runs.runs_of(task).iter().map(|run| run.cycle).rfind(|cycle| cycle.is_scheduled());
    held.max(task.left_out().stretches().last().map(|&(_, last)| last))
}

fn is_past_usual_submit(judge: Judge, task: usize, cycle: Cycle) -> bool {
    let submit = judge.usual(task, cycle).and_then(|usual| judge.rhythm(task).time_at(cycle, usual.submit));
    submit.is_some_and(|submit| submit <= judge.log_end(task).time)
}

/// The cycles that lie ahead of a task.
struct Outlook<'a> {
    task: usize,
    schedule: &'a Schedule,
    last: Cycle,
    /// The first few after `last` on which it is due.
    next: Vec<Cycle>,
    /// How many of its latest cycles before `last` it missed.
    missed_before: usize,
}

impl<'a> Outlook<'a> {
    /// It is `None` if the task has too few runs to be expected again, or misses most of its cycles, as a monthly one does.
    fn of(judge: Judge<'a>, task: usize) -> Option<Outlook<'a>> {
        let runs = judge.runs;
        let own = &runs.tasks()[task];
        let rhythm = judge.rhythm(task);
        judge.usual_times(task).filter(|usual| usual.overall.is_settled())?;
        let schedule = judge.schedule(task)?;
        let last = last_cycle(runs, task)?;

        let day = last.day_in(rhythm.clock);
        let ahead = day.until(day.plus(MAX_DAYS_AHEAD)).flat_map(|day| schedule.cycles_on(rhythm, day));
        let next = ahead.filter(|&cycle| cycle > last).take(MAX_MISSED_CYCLES + 1).collect();

        let first = runs.runs_of(own)[0].cycle;
        let back = std::iter::successors(Some(last), |&cycle| Some(rhythm.cycle_before(cycle)));
        let back = back.take(MAX_PERIODS_BACK).take_while(|&cycle| cycle >= first);
        let due = back.filter(|&cycle| schedule.includes(rhythm, cycle));
        let is_missed = |cycle: Cycle| runs.run_of_cycle(own, cycle).is_none() && !own.left_out().has(cycle);
        let mut missed = Vec::from_iter(due.clone().take(LATEST_CYCLES).map(is_missed));
        let are_most = |missed: &[bool]| 2 * missed.iter().filter(|&&is| is).count() > missed.len();
        if are_most(&missed) && are_most(&Vec::from_iter(due.map(is_missed))) {
            return None;
        }
        // An outage makes it miss many cycles in a row, and says nothing of its habits. So a stretch counts once.
        missed.dedup();
        Some(Outlook { task, schedule, last, next, missed_before: missed.into_iter().filter(|&is| is).count() })
    }

    /// Its next cycles that the suite has begun or passed, and the first that it has not.
    fn split(&self, suite: &Suite) -> (&[Cycle], Option<Cycle>) {
        let begun = self.next.partition_point(|&cycle| Some(cycle) <= suite.latest);
        (&self.next[..begun], self.next.get(begun).copied())
    }

    fn is_regular(&self, missed_since: usize) -> bool {
        self.missed_before.max(missed_since) <= MAX_MISSED_CYCLES
    }
}
