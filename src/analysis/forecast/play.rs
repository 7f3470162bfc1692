//! Plays the open cycles through: each unfinished task after those that it waits for.

use foldhash::HashMap;

use super::ensemble::Ensemble;
use super::gate::{Gate, Hold, Opening};
use super::history::History;
use super::inputs::{Finder, Input, Point};
use super::open::{Open, SuiteKey, suite_key};
use super::release::Release;
use super::under_way::Course;
use super::{Assumption, Forecast, State, Unfinished};
use crate::analysis::causes::Graph;
use crate::analysis::findings::stuck_symptom;
use crate::analysis::judge::Judge;
use crate::model::{Cycle, Run, Time};
use crate::support::sorting::Sorting;

/// An unfinished task, with what its history says. Nodes are named by their place in [`Play::nodes`].
struct Node<'a> {
    open: Open<'a>,
    history: Option<History<'a>>,
    release: Option<Release>,
    /// The places of its inputs in [`Play::gates`]. It has none once it has been submitted.
    gates: Vec<usize>,
    /// Whether it may wait for more than those.
    may_have_hidden_inputs: bool,
    /// It is `None` until the node is played, and after that if the task will not run after all.
    played: Option<Played>,
    /// Whether it will not run because one of its inputs never will.
    is_abandoned: bool,
}

struct Played {
    facts: Unfinished,
    course: Option<Box<Course>>,
    hold: Hold,
}

struct Play<'a> {
    judge: Judge<'a>,
    now: Time,
    /// They are in order of task and cycle.
    nodes: Vec<Node<'a>>,
    gates: Vec<Gate>,
    /// Of each cycle's unfinished tasks so far, the one that usually ends first, with that time.
    first_unfinished: HashMap<(SuiteKey<'a>, Cycle), (Time, usize)>,
}

pub fn all<'a>(judge: Judge<'a>, graph: &'a Graph, all_open: &[Open<'a>], now: Time) -> Forecast {
    let mut play = Play::new(judge, graph, all_open, now);
    for node in play.order() {
        play.play(node);
    }
    let played = play.nodes.into_iter().filter_map(|node| node.played);
    let (unfinished, ends) = played.map(|played| (played.facts, played.course.map(|course| course.end))).unzip();
    Forecast { unfinished, ends }
}

impl<'a> Play<'a> {
    fn new(judge: Judge<'a>, graph: &'a Graph, all_open: &[Open<'a>], now: Time) -> Play<'a> {
        let mut finder = Finder::new(judge.runs, graph);
        let mut gates = Vec::new();
        let mut places = HashMap::<(Input, Cycle), usize>::default();
        let node = |&open: &Open<'a>| {
            let Open { task, cycle, .. } = open;
            let history = History::of(judge, task, cycle);
            let mut node = Node {
                open,
                history,
                release: None,
                gates: Vec::new(),
                may_have_hidden_inputs: false,
                played: None,
                is_abandoned: false,
            };
            if open.run.is_none() {
                let rhythm = judge.rhythm(task);
                let past = node.history.iter().flat_map(|history| &history.runs);
                let offsets = Vec::from_iter(past.map(|past| rhythm.offset(past.run.cycle, past.submit)));
                let inputs = finder.inputs(task, node.history.as_ref(), &offsets);
                node.release =
                    node.history.as_ref().and_then(|history| Release::of(history, &inputs, &offsets, rhythm));
                node.may_have_hidden_inputs = inputs.may_be_incomplete;
                for input in inputs.all {
                    node.gates.push(*places.entry((input, cycle)).or_insert_with_key(|(input, _)| {
                        gates.push(Gate::of(judge, all_open, input, cycle));
                        gates.len() - 1
                    }));
                }
            }
            node
        };
        let nodes = all_open.iter().map(node).collect();
        Play { judge, now, nodes, gates, first_unfinished: HashMap::default() }
    }

    /// Each node comes after those that it waits for, and otherwise by its usual end. A circle is cut where it closes.
    fn order(&self) -> Vec<usize> {
        let mut starts = Vec::from_iter(0..self.nodes.len());
        starts.order_by_number(|&node| self.usual(node).map_or(0, |(_, end)| end.nanos()));
        // The search keeps its own stack, since a chain may be thousands long. The gates are numbered after the nodes.
        let count = self.nodes.len();
        let mut is_seen = vec![false; count + self.gates.len()];
        let mut order = Vec::with_capacity(count);
        let mut stack = Vec::from_iter(starts.into_iter().rev().map(|node| (node, false)));
        while let Some((vertex, is_ready)) = stack.pop() {
            if is_ready {
                order.push(vertex);
            } else if !std::mem::replace(&mut is_seen[vertex], true) {
                match self.nodes.get(vertex) {
                    Some(node) => {
                        stack.push((vertex, true));
                        stack.extend(node.gates.iter().map(|gate| (count + gate, false)));
                    }
                    None => stack.extend(self.gates[vertex - count].awaited.iter().map(|&node| (node, false))),
                }
            }
        }
        order
    }

    /// The usual submit and end.
    fn usual(&self, node: usize) -> Option<(Time, Time)> {
        let Open { task, cycle, .. } = self.nodes[node].open;
        let (usual, rhythm) = (self.judge.usual(task, cycle)?, self.judge.rhythm(task));
        rhythm.time_at(cycle, usual.submit).zip(rhythm.time_at(cycle, usual.end))
    }

    #[inline(never)]
    fn play(&mut self, place: usize) {
        let open = self.nodes[place].open;
        let played = match open.run {
            Some(run) => Some(self.play_submitted(&self.nodes[place], run)),
            None => self.play_unsubmitted(place),
        };
        if let Some((_, end)) = self.usual(place).filter(|_| played.is_some()) {
            let first = self.first_unfinished.entry((suite_key(self.judge.runs, open.task), open.cycle));
            first.and_modify(|first| *first = (end, place).min(*first)).or_insert((end, place));
        }
        self.nodes[place].played = played;
    }

    fn play_submitted(&self, node: &Node, run: &Run) -> Played {
        let (runs, now) = (self.judge.runs, self.now);
        let last = runs.attempts(run).last().expect("a run has an attempt");
        let state = match last.started {
            _ if last.outcome.is_bad() => State::Failed,
            Some(_) => State::Running,
            None => State::Submitted,
        };
        let since = last.last_time();
        let course = node.history.as_ref().map(|history| match state {
            State::Failed => Course::after_submit(&Ensemble::known(now), history),
            State::Running => Course::of_running(runs, run, since, history, now),
            _ => Course::of_submitted(since, history, now),
        });
        let is_stuck = stuck_symptom(runs, node.open.task, run).is_some();
        let assumes =
            if state == State::Failed { Some(Assumption::RetriedNow) } else { is_stuck.then_some(Assumption::NotHung) };
        let mut played = self.played(node.open, state, course, assumes, None);
        played.facts = Unfinished { since: Some(since), is_stuck, ..played.facts };
        played
    }

    fn play_unsubmitted(&mut self, place: usize) -> Option<Played> {
        let mut inputs = Opening::default();
        for index in 0..self.nodes[place].gates.len() {
            inputs = inputs.and(self.opening(self.nodes[place].gates[index]));
        }
        self.nodes[place].is_abandoned = inputs.is_abandoned;
        let node = &self.nodes[place];
        if inputs.is_abandoned || (inputs.hold.is_none() && !node.open.is_regular) {
            return None;
        }
        let release = node.release.as_ref().filter(|_| !inputs.lacks_forecast);
        let submit_after =
            |inputs: &Opening| release?.submit(node.open.cycle, inputs.times.as_ref(), inputs.hold.is_none(), self.now);
        let mut submit = submit_after(&inputs);
        if submit.as_ref().is_some_and(|submit| submit.overdue_since.is_some())
            && let Some(hidden) = self.hidden_input(place)
        {
            inputs = inputs.and(&hidden);
            submit = submit_after(&inputs).filter(|_| !inputs.lacks_forecast);
        }
        let since = submit.as_ref().and_then(|submit| submit.overdue_since);
        let is_by_clock = submit.as_ref().is_some_and(|submit| submit.is_by_clock);
        let course =
            submit.zip(node.history.as_ref()).map(|(submit, history)| Course::after_submit(&submit.times, history));
        let (state, assumes, root) = match inputs.hold {
            Some(Hold { assumes: assumes @ Some(_), root, .. }) => (State::Blocked, assumes, Some(root)),
            _ if since.is_some() => (State::Overdue, Some(Assumption::SubmittedNow), None),
            hold => (State::Waiting, None, hold.filter(|_| !is_by_clock).map(|hold| hold.root)),
        };
        let mut played = self.played(node.open, state, course, assumes, root);
        played.facts.since = since;
        Some(played)
    }

    /// Inference misses an input that is always early. So a task that seems overdue is taken to wait for an unfinished
    /// one that has usually ended by its submit.
    fn hidden_input(&self, place: usize) -> Option<Opening> {
        let node = Some(&self.nodes[place]).filter(|node| node.may_have_hidden_inputs)?;
        let &(end, other) =
            self.first_unfinished.get(&(suite_key(self.judge.runs, node.open.task), node.open.cycle))?;
        let played =
            self.nodes[other].played.as_ref().filter(|_| self.usual(place).is_some_and(|(submit, _)| end <= submit))?;
        Some(played.opening(Point::End, self.now))
    }

    fn played(
        &self,
        open: Open,
        state: State,
        course: Option<Course>,
        assumes: Option<Assumption>,
        root: Option<usize>,
    ) -> Played {
        let Open { task, cycle, run, .. } = open;
        let started =
            run.filter(|_| state == State::Running).and_then(|run| self.judge.runs.attempts(run).last()?.started);
        let expected = course.as_ref().map(|course| {
            course.end.expected(started.unwrap_or_else(|| course.start.median().ceil_to_second()), self.now, assumes)
        });
        Played {
            facts: Unfinished { task, cycle, state, since: None, is_stuck: false, expected, root },
            course: course.map(Box::new),
            hold: Hold { assumes, until: self.now, root: root.unwrap_or(task) },
        }
    }

    fn opening(&mut self, gate: usize) -> &Opening {
        let Gate { point, met, awaited, is_abandoned, opening } = &mut self.gates[gate];
        opening.get_or_insert_with(|| {
            let mut all =
                Opening { times: met.map(Ensemble::known), is_abandoned: *is_abandoned, ..Opening::default() };
            for node in awaited.iter().map(|&node| &self.nodes[node]) {
                all.is_abandoned |= node.is_abandoned;
                let Some(played) = &node.played else { continue };
                let own = played.opening(*point, self.now);
                let first = all.times.zip(own.times).filter(|_| *point == Point::Start).map(|(a, b)| a.earlier(&b));
                all = all.and(&own);
                all.times = first.or(all.times);
            }
            Box::new(all)
        })
    }
}

impl Played {
    fn opening(&self, point: Point, now: Time) -> Opening {
        let times = self.course.as_ref().map(|course| {
            let Course { start, end } = &**course;
            Ensemble::new(end.cycles, &|member| point.between(start.times[member], end.times[member]).max(now))
        });
        let until = self.facts.expected.map_or(now, |expected| point.between(expected.start, expected.end));
        Opening { times, hold: Some(Hold { until, ..self.hold }), lacks_forecast: times.is_none(), is_abandoned: false }
    }
}
