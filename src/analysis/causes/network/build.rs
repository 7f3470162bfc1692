//! Makes the nodes of each cycle, and finds their inputs.

use super::super::{Tracer, completion_time, submit_time};
use super::signal::{end_before, is_before_submit, worked};
use super::upstream::{Awaited, Upstream};
use super::{Input, Network, Node};
use crate::model::{Cycle, Run, Span, Time};
use crate::support::sorting::Sorting;

/// How far the tasks of a family have been joined on one cycle.
struct Joining {
    /// The ends that are not joined yet, the latest first.
    left: Vec<(Time, usize)>,
    /// The join of the others.
    joined: Option<Input>,
}

struct CycleBuilder<'a, 'b> {
    network: &'b mut Network,
    tracer: &'b Tracer<'a>,
    upstream: &'b Upstream<'a>,
    cycle: Cycle,
    first_node: usize,
    /// Each task's run on the cycle, and its node once it has one.
    placed: &'b mut [(Option<&'a Run>, Option<u32>)],
    joinings: Vec<Option<Joining>>,
}

pub fn add_cycles<'a>(
    network: &mut Network,
    tracer: &Tracer<'a>,
    upstream: &Upstream<'a>,
    members: &[usize],
    ends: &[(Cycle, Time)],
) {
    let runs = tracer.runs;
    let mut runs_by_cycle: Vec<Vec<(usize, &Run)>> = vec![Vec::new(); ends.len()];
    for &task in &upstream.order {
        let mut last_cycle = None;
        for run in runs.runs_of(&runs.tasks()[task]) {
            let is_first_on_cycle = last_cycle.replace(run.cycle) != Some(run.cycle);
            if is_first_on_cycle && let Ok(place) = ends.binary_search_by_key(&run.cycle, |&(cycle, _)| cycle) {
                runs_by_cycle[place].push((task, run));
            }
        }
    }
    network.nodes.reserve(runs_by_cycle.iter().map(|on_cycle| on_cycle.len() + 1).sum());
    let mut placed = vec![(None, None); runs.tasks().len()];
    for (&(cycle, end), mut on_cycle) in ends.iter().zip(runs_by_cycle) {
        // An input is submitted before what waits for it. The sort is stable, so the dependencies settle a tie.
        on_cycle.order_by_number(|(_, run)| submit_time(runs, run).nanos());
        on_cycle.iter().for_each(|&(task, run)| placed[task] = (Some(run), None));
        let first_node = network.nodes.len();
        let joinings = upstream.families.iter().map(|_| None).collect();
        let mut builder = CycleBuilder { network, tracer, upstream, cycle, first_node, placed: &mut placed, joinings };
        builder.add_all(&on_cycle, members, end);
        on_cycle.iter().for_each(|&(task, _)| placed[task] = (None, None));
    }
}

impl<'a> CycleBuilder<'a, '_> {
    #[inline(never)]
    fn add_all(&mut self, on_cycle: &[(usize, &'a Run)], members: &[usize], end: Time) {
        let runs = self.tracer.runs;
        let mut inputs = Vec::new();
        for &(task, run) in on_cycle {
            let submit = submit_time(runs, run);
            inputs.clear();
            for awaited in &self.upstream.awaited[task] {
                inputs.extend(self.input(task, awaited, submit));
            }
            self.placed[task].1 = Some(self.add_node(Some(task as u32), submit, &inputs));
        }
        let completion = |run: &Run| Some(runs.first_completion(run)?.last_time()).filter(|&time| time <= end);
        let ends = Vec::from_iter(members.iter().filter_map(|&task| self.sent(task, completion)));
        self.add_node(None, end, &ends);
        self.network.cycles.push((self.cycle, self.first_node..self.network.nodes.len()));
    }

    /// Returns its place among the cycle's nodes.
    fn add_node(&mut self, task: Option<u32>, submit: Time, inputs: &[Input]) -> u32 {
        let network = &mut *self.network;
        let first_input = network.inputs.len() as u32;
        // In wasm, copying a slice calls out to the browser, which costs more than these few items.
        inputs.iter().for_each(|&input| network.inputs.push(input));
        let last_input = inputs.iter().map(|input| input.time).max();
        network.nodes.push(Node {
            task,
            cycle: self.cycle,
            submit,
            ready: last_input.unwrap_or(submit),
            floor: last_input.is_none().then_some(submit),
            is_timed: false,
            inputs: first_input..network.inputs.len() as u32,
        });
        (network.nodes.len() - 1 - self.first_node) as u32
    }

    /// What came only after the submit was not needed on this cycle, as with one side of an `or`.
    fn input(&mut self, task: usize, awaited: &Awaited, submit: Time) -> Option<Input> {
        let runs = self.tracer.runs;
        match *awaited {
            Awaited::End(sender) | Awaited::Hidden(sender) => self.sent(sender, |run| end_before(runs, run, submit)),
            Awaited::Progress(progress) => self.sent(progress.sender, |run| progress.time_in(runs, run, submit)),
            Awaited::Family(family) => self.join(family, submit),
            Awaited::FamilyProgress(_, edge) => {
                let release = self.tracer.last_met(task, edge, self.cycle, submit)?;
                self.sent(release.task, |_| Some(release.time))
            }
        }
    }

    /// A moment in the run of a task that already has its node.
    fn sent(&self, sender: usize, time_in: impl FnOnce(&Run) -> Option<Time>) -> Option<Input> {
        let (run, node) = self.placed[sender];
        let (run, from) = run.zip(node)?;
        let time = time_in(run)?;
        Some(Input { from, time, worked: worked(self.tracer.runs, run, time) })
    }

    /// The end of those of a family's tasks that had ended by a submit. Submits come in order, so each end is joined
    /// once, and all that wait for the family share the join.
    fn join(&mut self, family: usize, submit: Time) -> Option<Input> {
        let Joining { mut left, mut joined } =
            self.joinings[family].take().unwrap_or_else(|| self.begin_joining(family));
        let mut inputs = Vec::new();
        while let Some(&(end, task)) = left.last().filter(|&&(end, _)| is_before_submit(end, submit))
            && let Some(input) = self.sent(task, |_| Some(end))
        {
            inputs.push(input);
            left.pop();
        }
        if let Some(&Input { time, .. }) = inputs.last() {
            inputs.extend(joined);
            joined = Some(Input { from: self.add_node(None, time, &inputs), time, worked: Span::ZERO });
        }
        self.joinings[family] = Some(Joining { left, joined });
        joined
    }

    fn begin_joining(&self, family: usize) -> Joining {
        let end = |&task: &usize| Some((completion_time(self.tracer.runs, self.placed[task].0?)?, task));
        let mut left = Vec::from_iter(self.upstream.families[family].iter().filter_map(end));
        left.order_by_number(|(end, _)| -end.nanos());
        Joining { left, joined: None }
    }
}
