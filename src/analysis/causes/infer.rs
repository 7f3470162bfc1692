//! Dependencies from the times alone: which end comes just before each submit, cycle after cycle.

use std::cmp::Reverse;

use foldhash::HashMap;

use super::{Edge, Graph, JUST_BEFORE, SKEW, run_on, submitted};
use crate::model::{Day, Name, Run, Runs, Span, Time};
use crate::support::sorting::Sorting;

const MIN_CYCLES: usize = 5;
/// The latest cycles decide, each as a bit.
const MAX_CYCLES: usize = u64::BITS as usize;
/// Candidates come from this many cycles, and from each this many.
const SAMPLED: usize = 4;
const NEAREST: usize = 12;
const MAX_EDGES: usize = 4;

/// A task's end or, with a text, one of its events or meters.
type Signal = (usize, Option<Name>);

pub fn add_edges(runs: &Runs, graph: &mut Graph) {
    let is_open = |task: &usize| !graph.is_defined[*task] && runs.tasks()[*task].daily;
    let mut open = Vec::from_iter((0..runs.tasks().len()).filter(is_open));
    for of_marks in [false, true] {
        let mut signals = HashMap::<Day, Vec<(Time, Signal)>>::default();
        open.retain(|&task| {
            let own = runs.runs_of(&runs.tasks()[task]);
            let own = &own[own.len().saturating_sub(MAX_CYCLES)..];
            if own.len() < MIN_CYCLES {
                return false;
            }
            let mut candidates = Vec::new();
            'search: for run in (1..=SAMPLED).map(|nth| &own[nth * own.len() / (SAMPLED + 1)]) {
                let (signals, submit) = (
                    signals.entry(run.cycle).or_insert_with(|| signals_on(runs, run.cycle, of_marks)),
                    submitted(runs, run),
                );
                let before = signals[..signals.partition_point(|&(time, _)| time <= submit + SKEW)].iter().rev();
                for &(_, signal) in before.take(NEAREST).take_while(|&&(time, _)| submit - time <= JUST_BEFORE) {
                    if signal.0 != task && candidates.iter().all(|(known, _)| *known != signal) {
                        let fit = Fit::of(runs, own, signal);
                        // Most tasks have one cause, and it is the nearest.
                        let explains_all =
                            fit.as_ref().is_some_and(|fit| fit.cycles.count_ones() as usize == own.len());
                        candidates.push((signal, fit));
                        if explains_all {
                            break 'search;
                        }
                    }
                }
            }
            graph.edges[task].extend(choose(&candidates, own.len()));
            graph.edges[task].is_empty()
        });
    }
}

fn signals_on(runs: &Runs, cycle: Day, of_marks: bool) -> Vec<(Time, Signal)> {
    let mut signals = Vec::new();
    for (task, run) in (0..runs.tasks().len())
        .filter(|&task| runs.tasks()[task].daily)
        .filter_map(|task| Some((task, run_on(runs, task, cycle)?)))
    {
        match of_marks {
            true => signals.extend(runs.marks(run).iter().map(|mark| (mark.time, (task, Some(mark.text))))),
            false => {
                signals.extend(runs.first_completion(run).and_then(|done| done.ended).map(|end| (end, (task, None))))
            }
        }
    }
    signals.order_by_key(|&(time, (task, _))| (time, task));
    signals
}

struct Fit {
    /// Those on which it came just before the submit.
    cycles: u64,
    gaps: Span,
}

impl Fit {
    /// `None` if the task did not wait for it. Once in twenty cycles, an operator may have gone ahead.
    fn of(runs: &Runs, own: &[Run], (other, mark): Signal) -> Option<Fit> {
        let (mut fit, mut exceptions) = (Fit { cycles: 0, gaps: Span::ZERO }, own.len() / 20);
        let mut others = runs.runs_between(&runs.tasks()[other], Some(own[0].cycle), None).iter().peekable();
        for (nth, run) in own.iter().enumerate() {
            while others.next_if(|before| before.cycle < run.cycle).is_some() {}
            let time = others.next_if(|before| before.cycle == run.cycle).and_then(|before| match mark {
                Some(text) => runs.marks(before).iter().find(|mark| mark.text == text).map(|mark| mark.time),
                None => runs.first_completion(before)?.ended,
            });
            match time.map(|time| submitted(runs, run) - time) {
                Some(gap) if gap + SKEW < Span::ZERO => exceptions = exceptions.checked_sub(1)?,
                // One that is mostly far ahead is not worth the rest of the cycles.
                Some(gap) if gap > JUST_BEFORE && nth >= 12 && fit.cycles.count_ones() < 2 => return None,
                Some(gap) if gap <= JUST_BEFORE => (fit.cycles, fit.gaps) = (fit.cycles | 1 << nth, fit.gaps + gap),
                _ => {}
            }
        }
        Some(fit)
    }
}

/// A few that between them explain four cycles in five, or else none.
fn choose(candidates: &[(Signal, Option<Fit>)], cycles: usize) -> Vec<Edge> {
    let (mut edges, mut explained) = (Vec::new(), 0_u64);
    while edges.len() < MAX_EDGES {
        let gain = |fit: &Fit| (fit.cycles & !explained).count_ones();
        let fits =
            candidates.iter().filter_map(|(signal, fit)| Some((*signal, fit.as_ref().filter(|fit| gain(fit) >= 2)?)));
        let Some(((other, mark), fit)) = fits.max_by_key(|(_, fit)| (gain(fit), Reverse(fit.gaps))) else { break };
        edges.push(Edge { on: other..other + 1, on_progress: mark.is_some(), is_inferred: true });
        explained |= fit.cycles;
    }
    if 5 * explained.count_ones() as usize >= 4 * cycles { edges } else { Vec::new() }
}
