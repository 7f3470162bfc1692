//! Infers dependencies from the times alone: which signal comes just before a task's submit, cycle after cycle.
//!
//! A *signal* is another task's end, or one of its events or meters. For each task, there are three steps:
//!
//! 1. Take as candidates the signals just before its submit on a few sampled cycles.
//! 2. Hold each candidate against all cycles. It *explains* those on which it comes just before the submit, and it is
//!    ruled out if it comes after.
//! 3. Choose the few candidates that between them explain most cycles.

use std::cmp::Reverse;

use foldhash::HashMap;

use super::graph::Edge;
use super::{MAX_CLOCK_SKEW, MAX_TRIGGER_LAG, completion_time, run_on, submit_time};
use crate::model::{Cycle, Name, Run, Runs, Span, Time};
use crate::support::sorting::Sorting;

/// Nothing is inferred for a task with fewer runs than this.
const MIN_CYCLES: usize = 5;
/// Only this many of the latest runs count, so that a set of them fits the bits of one number.
const MAX_CYCLES: usize = u64::BITS as usize;

/// Candidates come from this many cycles, spread evenly over the task's runs.
const SAMPLED_CYCLES: usize = 4;
/// Each of those gives at most this many, the nearest to the submit first.
const CANDIDATES_PER_CYCLE: usize = 12;

/// A signal may come after the submit once in this many cycles, because an operator may have gone ahead by hand.
const CYCLES_PER_EXCEPTION: usize = 20;
/// A signal must explain this many cycles that no other does. One could be chance.
const MIN_EXPLAINED_CYCLES: u32 = 2;
/// A signal that is still far ahead after this many cycles, and has explained too few, is not followed further.
const TRIAL_CYCLES: usize = 12;

/// A task gets at most this many inferred dependencies.
const MAX_EDGES: usize = 4;
/// Between them they explain at least this many cycles in a hundred, or else none is kept.
const MIN_PERCENT_EXPLAINED: usize = 80;

#[derive(Clone, Copy)]
pub enum SignalKind {
    End,
    /// An event, a meter or a label.
    Progress,
}

#[derive(Clone, Copy, PartialEq)]
struct Signal {
    task: usize,
    /// The text of the event or meter. It is `None` for the task's end.
    mark: Option<Name>,
}

impl Signal {
    /// When a run of its task first sent it.
    fn time_in(self, runs: &Runs, run: &Run) -> Option<Time> {
        match self.mark {
            Some(text) => runs.marks(run).iter().find(|mark| mark.text == text).map(|mark| mark.time),
            None => completion_time(runs, run),
        }
    }
}

/// A signal on one cycle.
struct Sent {
    time: Time,
    signal: Signal,
}

/// How well a signal fits a task's submits.
struct Fit {
    signal: Signal,
    /// Bit `n` is set if the signal came just before the submit of the task's `n`th run.
    explained: u64,
    /// The time from the signal to the submit, summed over those runs.
    total_lag: Span,
}

/// Infers dependencies on one kind of signal.
pub struct Inference<'a> {
    runs: &'a Runs,
    kind: SignalKind,
    /// The signals of each cycle that has been sampled, in order of time.
    sent_by_cycle: HashMap<Cycle, Vec<Sent>>,
}

impl<'a> Inference<'a> {
    pub fn new(runs: &'a Runs, kind: SignalKind) -> Inference<'a> {
        Inference { runs, kind, sent_by_cycle: HashMap::default() }
    }

    pub fn edges_of(&mut self, task: usize) -> Vec<Edge> {
        let all_runs = self.runs.runs_of(&self.runs.tasks()[task]);
        let task_runs = &all_runs[all_runs.len().saturating_sub(MAX_CYCLES)..];
        if task_runs.len() < MIN_CYCLES {
            return Vec::new();
        }
        choose_edges(self.runs, &self.fitting_candidates(task, task_runs), task_runs.len())
    }

    fn fitting_candidates(&mut self, task: usize, task_runs: &[Run]) -> Vec<Fit> {
        let runs = self.runs;
        let mut tried = Vec::new();
        let mut fits = Vec::new();
        for sample in 1..=SAMPLED_CYCLES {
            let run = &task_runs[sample * task_runs.len() / (SAMPLED_CYCLES + 1)];
            for signal in self.signals_just_before(run) {
                if signal.task == task || tried.contains(&signal) {
                    continue;
                }
                tried.push(signal);
                let Some(fit) = Fit::of(runs, task_runs, signal) else { continue };
                let explains_all = fit.explained.count_ones() as usize == task_runs.len();
                fits.push(fit);
                // Most tasks wait for one signal, and it is the nearest, so most searches end here at once.
                if explains_all {
                    return fits;
                }
            }
        }
        fits
    }

    /// The signals that could have triggered the run, the latest first.
    fn signals_just_before(&mut self, run: &Run) -> impl Iterator<Item = Signal> {
        let submit = submit_time(self.runs, run);
        let all = self.sent_by_cycle.entry(run.cycle).or_insert_with(|| sent_on(self.runs, run.cycle, self.kind));
        let before = &all[..all.partition_point(|sent| sent.time <= submit + MAX_CLOCK_SKEW)];
        let nearest = before.iter().rev().take(CANDIDATES_PER_CYCLE);
        nearest.take_while(move |sent| submit - sent.time <= MAX_TRIGGER_LAG).map(|sent| sent.signal)
    }
}

/// The signals of all tasks on one cycle, in order of time.
fn sent_on(runs: &Runs, cycle: Cycle, kind: SignalKind) -> Vec<Sent> {
    let mut all = Vec::new();
    for task in (0..runs.tasks().len()).filter(|&task| runs.tasks()[task].is_cyclic()) {
        let Some(run) = run_on(runs, task, cycle) else { continue };
        let sent = |time: Time, mark: Option<Name>| Sent { time, signal: Signal { task, mark } };
        match kind {
            SignalKind::End => all.extend(completion_time(runs, run).map(|time| sent(time, None))),
            SignalKind::Progress => all.extend(runs.marks(run).iter().map(|mark| sent(mark.time, Some(mark.text)))),
        }
    }
    all.order_by_key(|sent| (sent.time, sent.signal.task));
    all
}

impl Fit {
    /// It is `None` if the task's runs show that they do not wait for the signal.
    fn of(runs: &Runs, task_runs: &[Run], signal: Signal) -> Option<Fit> {
        let mut fit = Fit { signal, explained: 0, total_lag: Span::ZERO };
        let mut exceptions_left = task_runs.len() / CYCLES_PER_EXCEPTION;
        // Both lists of runs are in order of cycle, so one pass pairs them up.
        let sender = &runs.tasks()[signal.task];
        let mut sender_runs =
            runs.runs_within(sender, task_runs[0].cycle, task_runs[task_runs.len() - 1].cycle).iter().peekable();
        for (index, run) in task_runs.iter().enumerate() {
            while sender_runs.next_if(|other| other.cycle < run.cycle).is_some() {}
            let sender_run = sender_runs.next_if(|other| other.cycle == run.cycle);
            let Some(sent) = sender_run.and_then(|other| signal.time_in(runs, other)) else { continue };

            let lag = submit_time(runs, run) - sent;
            let came_after_submit = lag + MAX_CLOCK_SKEW < Span::ZERO;
            if came_after_submit {
                exceptions_left = exceptions_left.checked_sub(1)?;
            } else if lag <= MAX_TRIGGER_LAG {
                fit.explained |= 1 << index;
                fit.total_lag = fit.total_lag + lag;
            } else if index >= TRIAL_CYCLES && fit.explained.count_ones() < MIN_EXPLAINED_CYCLES {
                return None;
            }
        }
        Some(fit)
    }
}

/// Takes, again and again, the signal that explains the most cycles not yet explained. Of equals, the nearest wins.
fn choose_edges(runs: &Runs, fits: &[Fit], cycles: usize) -> Vec<Edge> {
    let mut edges = Vec::new();
    let mut explained = 0_u64;
    while edges.len() < MAX_EDGES {
        let gain = |fit: &Fit| (fit.explained & !explained).count_ones();
        let useful = fits.iter().filter(|fit| gain(fit) >= MIN_EXPLAINED_CYCLES);
        let Some(best) = useful.max_by_key(|fit| (gain(fit), Reverse(fit.total_lag))) else { break };
        let Signal { task, mark } = best.signal;
        edges.push(Edge {
            node: runs.tasks()[task].path,
            tasks: task..task + 1,
            on_progress: mark.is_some(),
            is_inferred: true,
        });
        explained |= best.explained;
    }
    let explains_enough = 100 * explained.count_ones() as usize >= MIN_PERCENT_EXPLAINED * cycles;
    if explains_enough { edges } else { Vec::new() }
}
