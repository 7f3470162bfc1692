//! What a task waits for, and when that came on past cycles.

use std::ops::Range;

use foldhash::HashMap;
use smallvec::SmallVec;

use super::history::{History, MIN_CYCLES, Past, median, spread};
use crate::analysis::causes::{Graph, MAX_CLOCK_SKEW, MAX_RELEASE_LAG, MAX_TRIGGER_LAG, completion_time, run_on};
use crate::model::{Cycle, Name, Run, Runs, Span, Time};

/// An input may come after the submit once in this many cycles. One that does so more often is one side of an `or`, or
/// is about another cycle.
const CYCLES_PER_EXCEPTION: usize = 10;
/// The search for further inputs tries this many of the ends before a submit, and finds at most so many inputs.
const CANDIDATES_PER_CYCLE: usize = 4;
const MAX_FURTHER_INPUTS: usize = 12;
/// With those, this share of the submits must follow an input closely.
const MIN_SHARE_EXPLAINED: f64 = 0.6;
/// Submits that keep this closely to one time of the cycle follow the clock, whatever happens to end before them.
const MAX_SPREAD_BY_CLOCK: Span = Span::MINUTE;
/// The search for a task that was running at a submit looks at this many of the ends after it.
const ENDS_AFTER_SUBMIT: usize = 64;
/// A point in that task's run must tell the time of the submit this many times as sharply as the clock does.
const MIN_SHARPENING: f64 = 3.0;

/// The point in other tasks' runs that a task waits for. Tasks that have equal inputs share what is found out about them.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Input {
    tasks: Range<usize>,
    /// Set if only the tasks on this server count.
    server: Option<Name>,
    pub point: Point,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Point {
    /// All have ended.
    End,
    /// One has started.
    Start,
    /// The one task has come so many thousandths of its way. It then sends this event or meter, if the log has those.
    Progress { thousandths: u16, mark: Option<Name> },
}

impl Point {
    /// Where it lies in an attempt.
    pub fn between(self, start: Time, end: Time) -> Time {
        match self {
            Point::End => end,
            Point::Start => start,
            Point::Progress { thousandths, .. } => start + (end - start).scaled(f64::from(thousandths) / 1_000.0),
        }
    }

    /// When a run reached it, if the log shows that it has.
    pub fn reached(self, runs: &Runs, run: &Run) -> Option<Time> {
        match self {
            Point::End => completion_time(runs, run),
            Point::Start => runs.first_start(run).or(completion_time(runs, run)),
            Point::Progress { mark, .. } => {
                let sent = runs.marks(run).iter().find(|other| Some(other.text) == mark).map(|mark| mark.time);
                let by_share = || Past::of(runs, run).map(|past| self.between(past.last_start, past.end));
                sent.or_else(by_share).or_else(|| completion_time(runs, run))
            }
        }
    }
}

impl Input {
    fn end_of(tasks: Range<usize>) -> Input {
        Input { tasks, server: None, point: Point::End }
    }

    pub fn tasks<'a>(&self, runs: &'a Runs) -> impl Iterator<Item = usize> + use<'a> {
        let server = self.server;
        self.tasks.clone().filter(move |&task| server.is_none_or(|server| runs.tasks()[task].server == server))
    }

    fn met(&self, runs: &Runs, cycle: Cycle) -> Option<Time> {
        let times = self.tasks(runs).filter_map(|task| self.point.reached(runs, run_on(runs, task, cycle)?));
        if self.point == Point::Start { times.min() } else { times.max() }
    }
}

/// A task's inputs, and when the last of them came for each run of its history.
#[derive(Clone)]
pub struct Inputs {
    pub all: SmallVec<[Input; 2]>,
    pub met: Vec<Option<Time>>,
    /// Whether it may wait for more than those, since no definition covers it and it does not keep to the clock.
    pub may_be_incomplete: bool,
}

impl Inputs {
    fn follows_closely(&self, index: usize, past: &Past, within: Span) -> bool {
        self.met[index].is_some_and(|met| past.submit - met <= within)
    }
}

/// Holds the graph against the history.
pub struct Finder<'a> {
    runs: &'a Runs,
    graph: &'a Graph,
    met_by_family: HashMap<(Input, Cycle), Option<Time>>,
    /// Each end with its task, in order of time.
    ends_by_cycle: HashMap<Cycle, Vec<(Time, usize)>>,
}

impl<'a> Finder<'a> {
    pub fn new(runs: &'a Runs, graph: &'a Graph) -> Finder<'a> {
        Finder { runs, graph, met_by_family: HashMap::default(), ends_by_cycle: HashMap::default() }
    }

    pub fn inputs(&mut self, task: usize, history: Option<&History>, offsets: &[Span]) -> Inputs {
        let past = history.map_or(&[][..], |history| &history.runs);
        let clock_spread = spread(offsets.iter().copied());
        let may_be_incomplete = !self.graph.is_defined(task) && clock_spread > MAX_SPREAD_BY_CLOCK;
        let mut inputs = Inputs { all: SmallVec::new(), met: vec![None; past.len()], may_be_incomplete };
        for edge in self.graph.edges_of(task) {
            let server = (!edge.is_inferred).then_some(self.runs.tasks()[task].server);
            let mut input = Input { server, ..Input::end_of(edge.tasks.clone()) };
            if edge.on_progress {
                input.point = progress_point(self.runs, &input, past);
            }
            self.add_if_it_fits(input, past, &mut inputs);
        }
        if may_be_incomplete {
            inputs = self.with_further_inputs(task, past, clock_spread, &inputs).unwrap_or(inputs);
            if inputs.all.is_empty()
                && let Some(input) = self.unlogged_progress(past, offsets, clock_spread)
            {
                self.add_if_it_fits(input, past, &mut inputs);
            }
        }
        inputs
    }

    /// Adds the input, unless the task was too often submitted before it came.
    fn add_if_it_fits(&mut self, input: Input, past: &[Past], inputs: &mut Inputs) -> bool {
        let mut exceptions_left = past.len().div_ceil(CYCLES_PER_EXCEPTION);
        let mut times = Vec::with_capacity(past.len());
        for past in past {
            let time = self.met(&input, past.run.cycle);
            // Progress that only a share of the run time stands for may come on either side of the submit.
            let is_exact = !matches!(input.point, Point::Progress { mark: None, .. });
            let came_after = is_exact && time.is_some_and(|time| time > past.submit + MAX_CLOCK_SKEW);
            if came_after && exceptions_left == 0 {
                return false;
            }
            exceptions_left -= usize::from(came_after);
            times.push(time.filter(|_| !came_after));
        }
        inputs.met.iter_mut().zip(times).for_each(|(met, time)| *met = time.max(*met));
        inputs.all.push(input);
        true
    }

    fn met(&mut self, input: &Input, cycle: Cycle) -> Option<Time> {
        let runs = self.runs;
        if input.tasks.len() == 1 {
            return input.met(runs, cycle);
        }
        *self.met_by_family.entry((input.clone(), cycle)).or_insert_with(|| input.met(runs, cycle))
    }

    /// Inference gives up on a task whose last input is another one on each cycle, as behind an ensemble's members. This
    /// takes an end that came just before any submit and never after one, or else that end's whole family.
    fn with_further_inputs(
        &mut self,
        task: usize,
        past: &[Past],
        clock_spread: Span,
        known: &Inputs,
    ) -> Option<Inputs> {
        let mut inputs = known.clone();
        for (index, own) in past.iter().enumerate() {
            if inputs.follows_closely(index, own, MAX_TRIGGER_LAG) || inputs.all.len() >= MAX_FURTHER_INPUTS {
                continue;
            }
            for other in self.ends_just_before(own).into_iter().filter(|&other| other != task) {
                let input = Input::end_of(other..other + 1);
                if inputs.all.iter().any(|input| input.tasks.contains(&other)) || self.precedes(&input, past) {
                    self.add_with_family(task, input, past, &mut inputs);
                    break;
                }
            }
        }
        // Where several of a family have come last, any of the others may be next.
        if inputs.all.len() > 1 {
            for input in inputs.all.clone().into_iter().filter(|input| input.point == Point::End) {
                self.add_with_family(task, input, past, &mut inputs);
            }
        }
        if inputs.all.len() == known.all.len() {
            return None;
        }
        let explained = (0..past.len()).filter(|&index| inputs.follows_closely(index, &past[index], MAX_RELEASE_LAG));
        let lags = past.iter().zip(&inputs.met).filter_map(|(past, &met)| Some(past.submit - met?));
        let explains_enough = explained.count() as f64 >= MIN_SHARE_EXPLAINED * past.len() as f64;
        (explains_enough && spread(lags) < clock_spread).then_some(inputs)
    }

    /// Adds the end of the input's family if that fits, or else the input itself.
    fn add_with_family(&mut self, task: usize, input: Input, past: &[Past], inputs: &mut Inputs) {
        let path = self.runs.path(&self.runs.tasks()[input.tasks.start]);
        let family = path.rsplit_once('/').map(|(family, _)| Input::end_of(self.runs.at_or_below(family)));
        let family = family.filter(|family| input.tasks.len() == 1 && !family.tasks.contains(&task));
        let input = family.filter(|family| self.precedes(family, past)).unwrap_or(input);
        if !inputs.all.contains(&input) {
            self.add_if_it_fits(input, past, inputs);
        }
    }

    /// Whether it came before every submit.
    fn precedes(&mut self, input: &Input, past: &[Past]) -> bool {
        past.iter().all(|own| self.met(input, own.run.cycle).is_some_and(|met| met <= own.submit + MAX_CLOCK_SKEW))
    }

    /// A table has no events or meters. So a task that no end explains may wait for a point in the run of another,
    /// which was running at each of its submits.
    fn unlogged_progress(&mut self, past: &[Past], offsets: &[Span], clock_spread: Span) -> Option<Input> {
        let runs = self.runs;
        // On the cycle on which it was latest, the fewest tasks ran beside it by chance.
        let (_, latest) = offsets.iter().zip(past).max_by_key(|&(offset, _)| offset)?;
        let ends = self.ends_on(latest.run.cycle);
        let after = &ends[ends.partition_point(|&(end, _)| end <= latest.submit)..];
        let is_running = |other: usize, own: &Past| {
            let sender = run_on(runs, other, own.run.cycle).and_then(|run| Past::of(runs, run));
            sender.is_some_and(|sender| sender.first_start < own.submit && own.submit < sender.end)
        };
        let running = after.iter().take(ENDS_AFTER_SUBMIT).filter(|&&(_, other)| is_running(other, latest));
        let always_running =
            running.take(CANDIDATES_PER_CYCLE).filter(|&&(_, other)| past.iter().all(|own| is_running(other, own)));
        let fits = always_running.map(|&(_, other)| {
            let mut input = Input::end_of(other..other + 1);
            input.point = progress_point(runs, &input, past);
            (spread(past.iter().filter_map(|own| Some(own.submit - input.met(runs, own.run.cycle)?))), input)
        });
        let (scatter, input) = fits.min_by_key(|&(scatter, _)| scatter)?;
        (scatter.scaled(MIN_SHARPENING) < clock_spread).then_some(input)
    }

    /// The tasks that ended last before the submit, the latest first.
    fn ends_just_before(&mut self, own: &Past) -> SmallVec<[usize; CANDIDATES_PER_CYCLE]> {
        let ends = self.ends_on(own.run.cycle);
        let before = &ends[..ends.partition_point(|&(end, _)| end <= own.submit + MAX_CLOCK_SKEW)];
        let nearest = before.iter().rev().take(CANDIDATES_PER_CYCLE);
        nearest.take_while(|&&(end, _)| own.submit - end <= MAX_RELEASE_LAG).map(|&(_, task)| task).collect()
    }

    fn ends_on(&mut self, cycle: Cycle) -> &[(Time, usize)] {
        let runs = self.runs;
        self.ends_by_cycle.entry(cycle).or_insert_with(|| {
            let end = |task: usize| Some((completion_time(runs, run_on(runs, task, cycle)?)?, task));
            let cyclic = (0..runs.tasks().len()).filter(|&task| runs.tasks()[task].is_cyclic());
            let mut ends = Vec::from_iter(cyclic.filter_map(end));
            ends.sort_unstable();
            ends
        })
    }
}

/// A trigger's event or meter is not known by name, so it is the last that came before every submit.
fn progress_point(runs: &Runs, input: &Input, past: &[Past]) -> Point {
    let mut senders = input.tasks(runs);
    let (Some(sender), None) = (senders.next(), senders.next()) else { return Point::Start };
    let sent = |own: &Past| Past::of(runs, run_on(runs, sender, own.run.cycle)?);
    let pairs = Vec::from_iter(past.iter().filter_map(|own| Some((own.submit, sent(own)?))));
    if pairs.len() < MIN_CYCLES {
        return Point::End;
    }
    let marks_before = |(submit, sender): &(Time, Past)| {
        runs.marks(sender.run).partition_point(|mark| mark.time <= *submit + MAX_CLOCK_SKEW)
    };
    let mut counts = Vec::from_iter(pairs.iter().map(marks_before).zip(0..));
    counts.sort_unstable();
    let (count, index): (usize, usize) = counts[pairs.len() / CYCLES_PER_EXCEPTION];
    let time_of =
        |text: Name, sender: &Past| runs.marks(sender.run).iter().find(|mark| mark.text == text).map(|mark| mark.time);
    // A label's text may be another on each cycle.
    let comes_again =
        |&text: &Name| 2 * pairs.iter().filter_map(|(_, sender)| time_of(text, sender)).count() > pairs.len();
    let mark = count.checked_sub(1).map(|last| runs.marks(pairs[index].1.run)[last].text).filter(comes_again);

    let reached = pairs
        .iter()
        .map(|(submit, sender)| mark.and_then(|text| time_of(text, sender)).unwrap_or(*submit) - sender.last_start);
    let share = median(reached).secs_f64() / median(pairs.iter().map(|(_, sender)| sender.run_time())).secs_f64();
    Point::Progress { thousandths: (1_000.0 * share.clamp(0.0, 1.0)) as u16, mark }
}
