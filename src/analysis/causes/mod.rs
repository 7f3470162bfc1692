//! What each task waits for, and which of that held up a run. `docs/findings.md` has the rules.

mod infer;
mod why;

use std::cell::RefCell;
use std::ops::Range;
use std::rc::Rc;

use foldhash::HashMap;
use smallvec::SmallVec;

use crate::model::{Day, Name, Run, Runs, Span, Time, Trigger, Usual, Zone};
use crate::support::sorting::set_of;
pub(crate) use why::Step;
pub use why::{Part, Why};

/// ecFlow looks at its triggers once a minute.
const JUST_BEFORE: Span = Span::seconds(90);
/// An end and the next submit are stamped by different clocks.
const SKEW: Span = Span::seconds(2);

#[derive(Clone)]
pub(crate) struct Edge {
    /// One task, or all of a family.
    pub on: Range<usize>,
    pub on_progress: bool,
    pub is_inferred: bool,
}

/// What let a run be submitted.
#[derive(Clone, Copy)]
pub(crate) struct Release {
    pub task: usize,
    pub time: Time,
    pub on_progress: bool,
    pub is_inferred: bool,
}

/// For each task, what it waits for within a cycle.
pub(crate) struct Graph {
    pub edges: Vec<SmallVec<[Edge; 1]>>,
    is_defined: Vec<bool>,
}

impl Graph {
    pub fn of(runs: &Runs) -> Graph {
        let count = runs.tasks().len();
        let mut graph = Graph { edges: vec![SmallVec::new(); count], is_defined: vec![false; count] };
        for &Trigger { node, on, on_progress, is_inferred } in set_of(&runs.triggers) {
            let on = (on != Name::EMPTY).then(|| runs.at_or_below(runs.names.get(on))).filter(|on| !on.is_empty());
            for task in runs.at_or_below(runs.names.get(node)) {
                graph.is_defined[task] |= !is_inferred;
                graph.edges[task].extend(on.clone().filter(|on| !on.contains(&task)).map(|on| Edge {
                    on,
                    on_progress,
                    is_inferred,
                }));
            }
        }
        if runs.full_data.is_none() {
            infer::add_edges(runs, &mut graph);
        }
        graph
    }

    /// The tasks that one waits for, on its own server or, if inferred, on any.
    pub fn before<'a>(&'a self, runs: &'a Runs, task: usize) -> impl Iterator<Item = (usize, &'a Edge)> {
        let server = move |task: usize| runs.tasks()[task].server;
        let all = self.edges[task].iter().flat_map(|edge| edge.on.clone().map(move |other| (other, edge)));
        all.filter(move |&(other, edge)| edge.is_inferred || server(other) == server(task))
    }
}

/// A daily task's run on a cycle.
pub(crate) fn run_on(runs: &Runs, task: usize, cycle: Day) -> Option<&Run> {
    runs.runs_on(&runs.tasks()[task], cycle).first()
}

fn submitted(runs: &Runs, run: &Run) -> Time {
    runs.attempts(run)[0].first_time()
}

type Ends = Rc<[(Time, usize)]>;

/// Follows runs back to what they waited for.
pub(crate) struct Tracer<'a> {
    pub runs: &'a Runs,
    pub graph: &'a Graph,
    pub usual: &'a [Option<Usual>],
    pub zone: Zone,
    late_ends: RefCell<HashMap<Day, Ends>>,
}

impl<'a> Tracer<'a> {
    /// A submit this soon after its release was waiting for it.
    const TIGHT: Span = Span::seconds(300);

    pub fn new(runs: &'a Runs, graph: &'a Graph, usual: &'a [Option<Usual>], zone: Zone) -> Tracer<'a> {
        Tracer { runs, graph, usual, zone, late_ends: RefCell::default() }
    }

    /// `None` if it waited for the clock, or for something that the log does not show.
    fn release(&self, task: usize, run: &Run) -> Option<Release> {
        let (runs, usual, submit) = (self.runs, self.usual[task]?, submitted(self.runs, run));
        let release = |(other, edge): (usize, &Edge)| {
            let before = run_on(runs, other, run.cycle).filter(|before| submitted(runs, before) < submit)?;
            let in_time = |time: &Time| *time <= submit + SKEW;
            let ended = runs.first_completion(before).and_then(|done| done.ended).filter(in_time);
            let marks = runs
                .marks(before)
                .iter()
                .map(|mark| mark.time)
                .chain(runs.attempts(before).iter().filter_map(|attempt| attempt.started));
            let time = ended.or_else(|| marks.filter(in_time).max().filter(|_| edge.on_progress))?;
            self.usual[other].map(|_| Release {
                task: other,
                time,
                on_progress: ended.is_none(),
                is_inferred: edge.is_inferred,
            })
        };
        let known = self.graph.before(runs, task).filter_map(release).max_by_key(|release| release.time);
        let is_late = |time: Time| self.zone.clock(run.cycle, time) > usual.submit + Self::TIGHT;
        match known {
            Some(known) if submit - known.time <= Self::TIGHT => Some(known),
            _ if !is_late(submit) => None,
            _ => self
                .unusual_release(task, run, usual)
                .or(known.filter(|known| known.on_progress || is_late(known.time))),
        }
    }

    /// What is mostly done long before shows as a dependency only on the day that it is late.
    fn unusual_release(&self, task: usize, run: &Run, usual: Usual) -> Option<Release> {
        let (ends, submit) = (self.late_ends(run.cycle), submitted(self.runs, run));
        let near = ends[..ends.partition_point(|&(end, _)| end <= submit)]
            .iter()
            .rev()
            .take_while(|&&(end, _)| submit - end <= JUST_BEFORE);
        let is_upstream = |other: usize| {
            other != task && self.usual[other].is_some_and(|other| other.end <= usual.submit + Span::MINUTE)
        };
        let &(time, other) = near.filter(|_| !self.graph.is_defined[task]).find(|&&(_, other)| is_upstream(other))?;
        Some(Release { task: other, time, on_progress: false, is_inferred: true })
    }

    fn late_ends(&self, cycle: Day) -> Ends {
        let late_end = |task: usize| {
            let end = self.runs.first_completion(run_on(self.runs, task, cycle)?)?.ended?;
            (self.zone.clock(cycle, end) > self.usual[task]?.end + Self::TIGHT).then_some((end, task))
        };
        let collect = || set_of((0..self.usual.len()).filter_map(late_end)).into_iter().collect();
        self.late_ends.borrow_mut().entry(cycle).or_insert_with(collect).clone()
    }
}
