//! Follows a run back along its critical path: the run that released it, the run that released that one, and so on.

use std::cell::RefCell;
use std::rc::Rc;

use foldhash::HashMap;

use super::graph::{Edge, EdgeKey, Graph};
use super::{MAX_CLOCK_SKEW, MAX_TRIGGER_LAG, completion_time, run_on, submit_time};
use crate::analysis::judge::Judge;
use crate::model::{Cycle, Outcome, Run, Runs, Span, Time, Usual, Window};
use crate::support::sorting::{Sorting, set_of};

/// A path is followed for no more than this many runs.
pub(super) const MAX_PATH_LENGTH: usize = 1_000;
/// A run that is submitted this soon after a dependency is met was waiting for it.
pub(crate) const MAX_RELEASE_LAG: Span = Span::seconds(5 * 60);
/// A submit or an end is late if it comes more than this after its usual time.
const LATE_AFTER: Span = Span::seconds(5 * 60);
/// A task can be another's input only if it usually ends no more than this after that one's usual submit.
const MAX_USUAL_OVERLAP: Span = Span::MINUTE;

/// What let a run be submitted.
#[derive(Clone, Copy)]
pub(super) struct Release {
    pub task: usize,
    pub time: Time,
    /// Whether it was an event, a meter or a start of that task, and not its end.
    on_progress: bool,
    pub is_inferred: bool,
}

/// One run on a critical path.
///
/// Each delay is against the usual time of that moment, and so includes the delays before it. The *deciding attempt*
/// is the one that released the next run on the path, or else the first that completed, or else the last.
#[derive(Clone, Copy)]
pub(crate) struct Step {
    pub task: usize,
    /// From its first submit to its handover, which is when it ended or released the next run.
    pub window: Window,
    /// It is `None` if the run waited for the clock, or for something that the log does not show.
    pub(super) release: Option<Release>,
    pub delay_at_submit: Span,
    delay_at_deciding_submit: Span,
    delay_at_deciding_start: Span,
    pub delay_at_handover: Span,
    /// How the deciding attempt ended.
    pub(super) outcome: Outcome,
    /// How much longer than expected it ran, if it completed by itself and its end was the handover.
    pub(super) run_time_change: Option<Span>,
}

impl Step {
    pub fn lost_to_retries(&self) -> Span {
        self.delay_at_deciding_submit - self.delay_at_submit
    }

    /// It is below zero if the wait was shorter than usual.
    pub fn lost_in_queue(&self) -> Span {
        self.delay_at_deciding_start - self.delay_at_deciding_submit
    }

    /// It is below zero if the run time was shorter than usual.
    pub fn lost_running(&self) -> Span {
        self.delay_at_handover - self.delay_at_deciding_start
    }
}

/// A moment at which a task ended or made progress.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Signal {
    time: Time,
    task: usize,
}

/// They are in order of time.
type Signals = Rc<[Signal]>;

/// Follows runs back to what they waited for.
pub(crate) struct Tracer<'a> {
    pub runs: &'a Runs,
    pub graph: &'a Graph,
    pub judge: Judge<'a>,
    late_ends_by_cycle: RefCell<HashMap<Cycle, Signals>>,
    signals_by_edge: RefCell<HashMap<(EdgeKey, Cycle), Signals>>,
}

impl<'a> Tracer<'a> {
    pub fn new(judge: Judge<'a>, graph: &'a Graph) -> Tracer<'a> {
        Tracer {
            runs: judge.runs,
            graph,
            judge,
            late_ends_by_cycle: RefCell::default(),
            signals_by_edge: RefCell::default(),
        }
    }

    /// The critical path from the task's run back to its root. It ends before a task that has no usual times yet.
    pub fn path(&self, task: usize, cycle: Cycle) -> impl Iterator<Item = Step> {
        let own_step = self.step(task, cycle, None);
        std::iter::successors(own_step, move |later| self.step_before(later, cycle)).take(MAX_PATH_LENGTH)
    }

    fn step_before(&self, later: &Step, cycle: Cycle) -> Option<Step> {
        let release = later.release?;
        if !release.on_progress {
            return self.step(release.task, cycle, None);
        }
        // An event has no usual time, so all of the later run's late submit is put down to the run that sent it.
        let step = self.step(release.task, cycle, Some(release.time))?;
        Some(Step { delay_at_handover: later.delay_at_submit, ..step })
    }

    /// `released_at` is set if the run released the next one before it ended.
    fn step(&self, task: usize, cycle: Cycle, released_at: Option<Time>) -> Option<Step> {
        let run = run_on(self.runs, task, cycle)?;
        let usual = self.judge.expected(task, run).filter(Usual::is_settled)?;
        let attempts = self.runs.attempts(run);
        let releasing = released_at.and_then(|time| attempts.iter().rfind(|attempt| attempt.first_time() <= time));
        let deciding = releasing.or(self.runs.first_completion(run)).or(attempts.last())?;
        let has_completed = deciding.outcome.is_done();
        let completed_at = deciding.ended.filter(|_| has_completed);

        let delay = |time: Time, usual: Span| self.judge.rhythm(task).offset(cycle, time) - usual;
        let submit = submit_time(self.runs, run);
        let delay_at_deciding_submit = delay(deciding.first_time(), usual.submit);
        let delay_at_deciding_start =
            deciding.started.map_or(delay_at_deciding_submit, |start| delay(start, usual.start));
        Some(Step {
            task,
            window: Window::new(submit, released_at.unwrap_or(deciding.last_time())),
            release: self.release(task, run, usual),
            delay_at_submit: delay(submit, usual.submit),
            delay_at_deciding_submit,
            delay_at_deciding_start,
            delay_at_handover: completed_at.map_or(delay_at_deciding_start, |end| delay(end, usual.end)),
            outcome: deciding.outcome,
            run_time_change: deciding.completed_in().filter(|_| released_at.is_none()).map(|own| own - usual.median),
        })
    }

    /// What let the run be submitted, as on its [`Step`].
    pub(super) fn release_of(&self, task: usize, run: &Run) -> Option<Release> {
        self.release(task, run, self.judge.expected(task, run).filter(Usual::is_settled)?)
    }

    fn release(&self, task: usize, run: &Run, usual: Usual) -> Option<Release> {
        let submit = submit_time(self.runs, run);
        let met = self.graph.edges_of(task).iter().filter_map(|edge| self.last_met(task, edge, run.cycle, submit));
        let last_met = met.max_by_key(|release| release.time);
        if last_met.is_some_and(|release| submit - release.time <= MAX_RELEASE_LAG) {
            return last_met;
        }
        // No known dependency came just before the submit. If that was on time, the run waited for the clock.
        let is_late = |time: Time| self.judge.rhythm(task).offset(run.cycle, time) > usual.submit + LATE_AFTER;
        if !is_late(submit) {
            return None;
        }
        self.hidden_dependency(task, run, usual)
            .or(last_met.filter(|release| release.on_progress || is_late(release.time)))
    }

    /// The last of an edge's tasks to meet it before the submit.
    pub(super) fn last_met(&self, task: usize, edge: &Edge, cycle: Cycle, submit: Time) -> Option<Release> {
        let met_by = |other: usize| self.dependency_met(other, edge, cycle, submit);
        if !edge.is_wide() {
            return edge.tasks_for(self.runs, task).filter_map(met_by).max_by_key(|release| release.time);
        }
        let signals = self.signals(task, edge, cycle);
        let in_time = &signals[..signals.partition_point(|signal| signal.time <= submit + MAX_CLOCK_SKEW)];
        in_time.iter().rev().find_map(|signal| met_by(signal.task).filter(|release| release.time == signal.time))
    }

    /// Each moment of a cycle at which one of an edge's tasks could have met it, in order of time.
    fn signals(&self, task: usize, edge: &Edge, cycle: Cycle) -> Signals {
        let runs = self.runs;
        let collect = || {
            let mut signals = Vec::new();
            for other in edge.tasks_for(runs, task).filter(|&other| self.judge.usual_times(other).is_some()) {
                let Some(run) = run_on(runs, other, cycle) else { continue };
                let progress = edge.on_progress.then(|| progress_times(runs, run)).into_iter().flatten();
                signals.extend(progress.chain(completion_time(runs, run)).map(|time| Signal { time, task: other }));
            }
            signals.order();
            signals.into()
        };
        self.signals_by_edge.borrow_mut().entry((edge.key(runs, task), cycle)).or_insert_with(collect).clone()
    }

    /// When the other task's run met a dependency, if it did so before the submit.
    fn dependency_met(&self, other: usize, edge: &Edge, cycle: Cycle, submit: Time) -> Option<Release> {
        let runs = self.runs;
        let run = run_on(runs, other, cycle)?;
        if self.judge.usual_times(other).is_none() || submit_time(runs, run) >= submit {
            return None;
        }
        let is_in_time = |time: &Time| *time <= submit + MAX_CLOCK_SKEW;
        let release = |time, on_progress| Release { task: other, time, on_progress, is_inferred: edge.is_inferred };
        if let Some(end) = completion_time(runs, run).filter(is_in_time) {
            return Some(release(end, false));
        }
        if !edge.on_progress {
            return None;
        }
        progress_times(runs, run).filter(is_in_time).max().map(|time| release(time, true))
    }

    /// An input that is mostly done long before shows as a dependency only on a day when it ends late.
    fn hidden_dependency(&self, task: usize, run: &Run, usual: Usual) -> Option<Release> {
        if self.graph.is_defined(task) {
            return None;
        }
        let submit = submit_time(self.runs, run);
        let late_ends = self.late_ends(run.cycle);
        let before = &late_ends[..late_ends.partition_point(|end| end.time <= submit)];
        let mut just_before = before.iter().rev().take_while(|end| submit - end.time <= MAX_TRIGGER_LAG);
        let usual_submit = self.judge.rhythm(task).time_at(run.cycle, usual.submit)?;
        let can_be_input = |other: usize| {
            other != task && self.usual_end(other, run.cycle).is_some_and(|end| end <= usual_submit + MAX_USUAL_OVERLAP)
        };
        let end = just_before.find(|end| can_be_input(end.task))?;
        Some(Release { task: end.task, time: end.time, on_progress: false, is_inferred: true })
    }

    fn usual_end(&self, task: usize, cycle: Cycle) -> Option<Time> {
        self.judge.rhythm(task).time_at(cycle, self.judge.usual(task, cycle)?.end)
    }

    /// The late ends of all tasks on a cycle, in order of time.
    fn late_ends(&self, cycle: Cycle) -> Signals {
        let late_end = |task: usize| {
            let time = completion_time(self.runs, run_on(self.runs, task, cycle)?)?;
            let is_late = time > self.usual_end(task, cycle)? + LATE_AFTER;
            is_late.then_some(Signal { time, task })
        };
        let collect = || set_of((0..self.runs.tasks().len()).filter_map(late_end)).into_iter().collect();
        self.late_ends_by_cycle.borrow_mut().entry(cycle).or_insert_with(collect).clone()
    }
}

/// The times of a run's events, meters and starts.
fn progress_times<'a>(runs: &'a Runs, run: &Run) -> impl Iterator<Item = Time> + use<'a> {
    let starts = runs.attempts(run).iter().filter_map(|attempt| attempt.started);
    runs.marks(run).iter().map(|mark| mark.time).chain(starts)
}
