//! What every source becomes: tasks, each with its runs, each with its attempts.

use std::num::NonZeroU32;
use std::ops::Range;

use chrono::Datelike;
use serde::{Deserialize, Serialize};

use super::attribute::{Label, Measure};
use super::{
    Attempt, AttributeRow, AttributeTable, Cycle, Day, Deadline, EventKind, Expected, FailedRuns, FullData, Inventory,
    LeftOut, Limit, Name, Names, Origin, Outcome, Pilot, Remembered, Rhythm, Situation, Span, Terminal, Time, Trigger,
    Window, Zone,
};
use crate::support::sorting::Sorting;

/// One path on one server.
#[derive(Serialize, Deserialize)]
pub struct Task {
    pub path: Name,
    pub server: Name,
    /// The user or process under which it is shown, if its path has no families.
    pub group: Name,
    /// Set if it runs once a cycle.
    pub rhythm: Option<Rhythm>,
    /// Set in an extract.
    pub remembered: Option<Box<Remembered>>,
    runs: Range<u32>,
}

impl Task {
    /// Whether it runs once a cycle, so that it has a usual slot and can miss one.
    pub fn is_cyclic(&self) -> bool {
        self.rhythm.is_some()
    }

    pub fn left_out(&self) -> &LeftOut {
        self.remembered.as_ref().map_or(LeftOut::NOTHING, |remembered| &remembered.left_out)
    }

    /// Whether a task that ran once can be shown among this one's runs.
    pub fn is_peer_of(&self, other: &Task) -> bool {
        (self.group, self.server, self.is_cyclic()) == (other.group, other.server, false)
    }
}

/// One task on one cycle or, where jobs of one name run side by side, one such job. It has at least one attempt.
#[derive(Serialize, Deserialize)]
pub struct Run {
    pub cycle: Cycle,
    /// Its own user or process, which need not be that of the task's other runs.
    pub group: Name,
    /// Where its situation is in [`Runs::odd_situations`], counted from 1. Most follow from the first attempt, and have none.
    situation: Option<NonZeroU32>,
    attempts: Range<u32>,
    marks: Range<u32>,
}

/// An event, meter or label that a job reported as it ran.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Mark {
    pub time: Time,
    pub text: Name,
    /// Which attempt of its run, from 0.
    pub attempt: u32,
    pub kind: EventKind,
}

/// All that ran. It never changes once it is loaded.
///
/// Tasks are in order of path and server, and their runs in order of cycle.
#[derive(Default, Serialize, Deserialize)]
pub struct Runs {
    pub names: Names,
    pub attributes: AttributeTable,
    /// What a dispatcher's tables hold beyond their attempts.
    pub terminal: Terminal,
    pub pilots: Vec<Pilot>,
    pub triggers: Vec<Trigger>,
    /// The deadlines that came from files, in order. [`Deadline::in_force`] adds the user's own.
    pub deadlines: Vec<Deadline>,
    pub inventory: Inventory,
    /// The zone assumed for timestamps that have no offset.
    pub source_zone: Zone,
    /// Set if this is an extract.
    pub full_data: Option<FullData>,
    tasks: Vec<Task>,
    runs: Vec<Run>,
    attempts: Vec<Attempt>,
    marks: Vec<Mark>,
    /// The situations that do not follow from their run's first attempt.
    odd_situations: Vec<Situation>,
    cycles: Option<(Day, Day)>,
    /// The last time in the log, up to which an open attempt is drawn.
    pub log_end: Option<Time>,
    /// Set if these are the runs [as of](Runs::as_of) a moment. The log of every suite is then complete up to it.
    pub now: Option<Time>,
}

fn slice<'a, T>(items: &'a [T], range: &Range<u32>) -> &'a [T] {
    &items[range.start as usize..range.end as usize]
}

/// The items with this path, or else those below it. They must be in the order of their paths.
pub fn at_or_below<'p, T>(items: &[T], path_of: impl Fn(&T) -> &'p str, path: &str) -> Range<usize> {
    let from = |start: &str| items.partition_point(|item| path_of(item) < start);
    // In the order of paths, "\0" is the next after nothing, and "0" the next after "/".
    let own = from(path)..from(&format!("{path}\0"));
    if own.is_empty() { from(&format!("{path}/"))..from(&format!("{path}0")) } else { own }
}

/// The first part of a path. It is empty for a mere name.
pub fn suite_of(path: &str) -> &str {
    path.strip_prefix('/').and_then(|path| path.split('/').next()).unwrap_or_default()
}

impl Runs {
    pub fn tasks(&self) -> &[Task] {
        &self.tasks
    }

    pub fn path(&self, task: &Task) -> &str {
        self.names.get(task.path)
    }

    pub fn server(&self, task: &Task) -> &str {
        self.names.get(task.server)
    }

    /// The text is empty if the attempt has no such label.
    pub fn label(&self, attempt: &Attempt, label: Label) -> &str {
        self.names.get(self.attributes.label(attempt.attributes, label))
    }

    pub fn measure(&self, attempt: &Attempt, measure: Measure) -> Option<f64> {
        self.attributes.measure(attempt.attributes, measure)
    }

    /// The limit at which the attempt with these attributes was ended, if any.
    pub fn limit_hit(&self, attributes: AttributeRow) -> Option<Limit> {
        let state = self.names.get(self.attributes.label(attributes, Label::State));
        Limit::ALL.into_iter().find(|limit| limit.state() == state)
    }

    /// When the attempt was free to start. It counts as its submission, unless it is known to have been held.
    pub fn eligible(&self, attempt: &Attempt) -> Option<Time> {
        Some(attempt.submitted? + self.held(attempt))
    }

    /// The part of its wait that says something of the cluster: from when it was eligible.
    pub fn queued(&self, attempt: &Attempt) -> Option<Span> {
        Some((attempt.wait()? - self.held(attempt)).max(Span::ZERO))
    }

    fn held(&self, attempt: &Attempt) -> Span {
        self.measure(attempt, Measure::Held).map_or(Span::ZERO, Span::from_secs_f64)
    }

    /// From its start to its end or, if it is still running, to the end of the log.
    pub fn ran(&self, attempt: &Attempt) -> Option<Window> {
        let started = attempt.started?;
        let ended = attempt.ended.or(self.log_end.filter(|_| attempt.outcome == Outcome::Running))?;
        Some(Window::new(started, ended.max(started)))
    }

    /// Its run time or, if it is still running, that so far.
    pub fn run_time_so_far(&self, attempt: &Attempt) -> Option<Span> {
        if attempt.ended.is_some() { attempt.run_time() } else { self.ran(attempt).map(Window::length) }
    }

    pub fn all_attempts(&self) -> &[Attempt] {
        &self.attempts
    }

    pub fn runs_of(&self, task: &Task) -> &[Run] {
        slice(&self.runs, &task.runs)
    }

    /// The task's runs whose cycle has a date from `from` up to, but without, `to`.
    pub fn runs_between(&self, task: &Task, from: Option<Day>, to: Option<Day>) -> &[Run] {
        let runs = self.runs_of(task);
        let runs = &runs[from.map_or(0, |from| runs.partition_point(|run| run.cycle.day() < from))..];
        &runs[..to.map_or(runs.len(), |to| runs.partition_point(|run| run.cycle.day() < to))]
    }

    /// The task's runs from one cycle to another, both included. A date stands for all the cycles on it.
    pub fn runs_within(&self, task: &Task, first: Cycle, last: Cycle) -> &[Run] {
        let runs = self.runs_of(task);
        let runs = &runs[runs.partition_point(|run| run.cycle.is_before(first))..];
        &runs[..runs.partition_point(|run| !run.cycle.is_after(last))]
    }

    /// The task's runs at this instant, or on this date.
    pub fn runs_on(&self, task: &Task, cycle: Cycle) -> &[Run] {
        self.runs_within(task, cycle, cycle)
    }

    /// The task's first run on this very cycle. The runs at the instants on a date are not that date's.
    pub fn run_of_cycle(&self, task: &Task, cycle: Cycle) -> Option<&Run> {
        let runs = self.runs_of(task);
        runs.get(runs.partition_point(|run| run.cycle < cycle)).filter(|run| run.cycle == cycle)
    }

    pub fn first_start(&self, run: &Run) -> Option<Time> {
        self.attempts(run).iter().find_map(|attempt| attempt.started)
    }

    /// Its first start or, if it never started, the first time that is known of it.
    pub fn began(&self, run: &Run) -> Time {
        self.first_start(run).unwrap_or(self.attempts(run)[0].first_time())
    }

    pub fn attempts(&self, run: &Run) -> &[Attempt] {
        slice(&self.attempts, &run.attempts)
    }

    pub fn situation(&self, run: &Run) -> Situation {
        match run.situation {
            Some(place) => self.odd_situations[place.get() as usize - 1],
            None => Situation::of_row(&self.attempts(run)[0]),
        }
    }

    /// The attempts of runs that stand next to each other, as those of one task do.
    pub fn attempts_in(&self, runs: &[Run]) -> &[Attempt] {
        match (runs.first(), runs.last()) {
            (Some(first), Some(last)) => slice(&self.attempts, &(first.attempts.start..last.attempts.end)),
            _ => &[],
        }
    }

    /// Each attempt with its number: the one that its file gives, or else the next.
    pub fn numbered<'a>(&'a self, run: &Run) -> impl Iterator<Item = (usize, &'a Attempt)> + Clone + use<'a> {
        self.attempts(run).iter().scan(0, |number, attempt| {
            *number = usize::from(attempt.number).max(*number + 1);
            Some((*number, attempt))
        })
    }

    pub fn number_of(&self, run: &Run, index: usize) -> usize {
        self.numbered(run).nth(index).map_or(0, |(number, _)| number)
    }

    pub fn is_from_ecflow(&self, task: &Task) -> bool {
        self.origin(task).is_event_log()
    }

    /// Whether most of what is loaded comes in cycles.
    pub fn is_cyclic(&self) -> bool {
        let most_are = || 2 * self.tasks.iter().filter(|task| task.is_cyclic()).count() > self.tasks.len();
        self.full_data.map_or_else(most_are, |full_data| full_data.cyclic)
    }

    pub fn first_and_last_cycle(&self) -> Option<(Day, Day)> {
        self.cycles
    }

    /// Whether the cycles lie in more than one year, so that a date needs its year.
    pub fn spans_years(&self) -> bool {
        self.cycles.is_some_and(|(first, last)| first.date().year() != last.date().year())
    }

    pub fn origin(&self, task: &Task) -> Origin {
        self.attempts(&self.runs_of(task)[0])[0].origin
    }

    /// Where the task is among [`Runs::tasks`].
    pub fn index_of(&self, task: &Task) -> usize {
        self.tasks.element_offset(task).expect("a task of these runs")
    }

    /// The first attempt that completed, or was declared complete. What waits for the run goes on from there.
    pub fn first_completion(&self, run: &Run) -> Option<&Attempt> {
        self.attempts(run).iter().find(|attempt| attempt.outcome.is_done())
    }

    pub fn has_failure(&self, run: &Run) -> bool {
        self.attempts(run).iter().any(|attempt| attempt.outcome == Outcome::Failed)
    }

    pub fn failures(&self) -> FailedRuns {
        let count = || FailedRuns {
            failed: self.runs.iter().filter(|run| self.has_failure(run)).count(),
            all: self.runs.len(),
        };
        self.full_data.map_or_else(count, |full_data| full_data.failures)
    }

    /// The tasks with this path, on any server, or else those below it.
    pub fn at_or_below(&self, path: &str) -> Range<usize> {
        at_or_below(&self.tasks, |task| self.path(task), path)
    }

    /// Whether its runs belong to different users or processes, as jobs that are all called `bash` do.
    pub fn has_several_groups(&self, task: &Task) -> bool {
        let mut groups = self.runs_of(task).iter().map(|run| run.group);
        task.group != Name::EMPTY && groups.find(|&group| group != Name::EMPTY).is_some_and(|group| group != task.group)
    }

    /// The first part of the task's path. It is empty if the task has a mere name.
    pub fn suite(&self, task: &Task) -> &str {
        suite_of(self.path(task))
    }

    pub fn marks(&self, run: &Run) -> &[Mark] {
        slice(&self.marks, &run.marks)
    }

    /// Each attempt with the time that it takes up on a chart. An open one lasts to the end of the
    /// log, and one that never reported its end lasts until the next try.
    #[inline]
    pub fn drawn<'a>(&'a self, run: &Run) -> impl Iterator<Item = (&'a Attempt, Window)> + Clone + use<'a> {
        let attempts = self.attempts(run);
        attempts.iter().enumerate().map(move |(index, attempt)| {
            let until = match attempt.ended {
                None if attempt.outcome.is_open() => self.log_end,
                None => attempts.get(index + 1).map(Attempt::first_time),
                Some(_) => None,
            };
            (attempt, Window::new(attempt.first_time(), until.unwrap_or(Time::ZERO).max(attempt.last_time())))
        })
    }
}

/// The last steps of loading, which need all tasks side by side.
impl Runs {
    pub fn set_clock(&mut self, task: usize, clock: Zone) {
        self.tasks[task].rhythm.iter_mut().for_each(|rhythm| rhythm.clock = clock);
    }

    /// Moves the instants of all the task's runs, which keep their dates.
    pub fn move_slots(&mut self, task: usize, by: Span) {
        let Range { start, end } = self.tasks[task].runs;
        for run in &mut self.runs[start as usize..end as usize] {
            run.cycle = Cycle::at(run.cycle.start() + by).dated(run.cycle.day());
        }
    }
}

#[derive(Default, Serialize, Deserialize)]
pub struct RunsBuilder(Runs);

impl RunsBuilder {
    pub fn with_room_for(attempts: usize, marks: usize) -> RunsBuilder {
        RunsBuilder(Runs {
            runs: Vec::with_capacity(attempts),
            attempts: Vec::with_capacity(attempts),
            marks: Vec::with_capacity(marks),
            ..Runs::default()
        })
    }

    pub fn begin_task(&mut self, (path, server): (Name, Name), group: Name, rhythm: Option<Rhythm>) {
        let first = self.0.runs.len() as u32;
        self.0.tasks.push(Task { path, server, group, rhythm, remembered: None, runs: first..first });
    }

    /// What an extract knows of the latest task beyond its runs.
    pub fn remember_of_task(&mut self, remembered: Remembered) {
        if let Some(task) = self.0.tasks.last_mut() {
            task.remembered = Some(Box::new(remembered));
        }
    }

    pub fn remember_expected(&mut self, task: usize, expected: Vec<(Cycle, Expected)>) {
        self.0.tasks[task].remembered.get_or_insert_default().expected = expected;
    }

    pub fn remember_full_data(&mut self, full_data: FullData) {
        self.0.full_data = Some(full_data);
    }

    /// The runs so far. Their names and attributes are not yet there.
    pub fn so_far(&self) -> &Runs {
        &self.0
    }

    /// Adds a run to the latest task. Its runs must come in order of cycle.
    pub fn push_run(
        &mut self,
        (cycle, group): (Cycle, Name),
        situation: Situation,
        attempts: &[Attempt],
        marks: &[Mark],
    ) {
        #[inline(always)]
        fn append<T: Copy>(all: &mut Vec<T>, more: &[T]) -> Range<u32> {
            let first = all.len() as u32;
            // Growing by an eighth wastes far less of a large log's memory than doubling would.
            if all.capacity() - all.len() < more.len() {
                all.reserve_exact(more.len().max(all.len() / 8));
            }
            // In wasm, copying a slice calls out to the browser, which costs more than these few items.
            more.iter().for_each(|&item| all.push(item));
            first..all.len() as u32
        }
        let all = &mut self.0;
        attempts.iter().for_each(|attempt| all.log_end = all.log_end.max(Some(attempt.last_time())));
        marks.iter().for_each(|mark| all.log_end = all.log_end.max(Some(mark.time)));
        let is_odd = situation != Situation::of_row(&attempts[0]);
        all.odd_situations.extend(is_odd.then_some(situation));
        let situation = NonZeroU32::new(all.odd_situations.len() as u32).filter(|_| is_odd);
        let (attempts, marks) = (append(&mut all.attempts, attempts), append(&mut all.marks, marks));
        if all.runs.len() == all.runs.capacity() {
            all.runs.reserve_exact(1 + all.runs.len() / 8);
        }
        all.runs.push(Run { cycle, group, situation, attempts, marks });
        if let Some(task) = all.tasks.last_mut() {
            task.runs.end += 1;
        }
    }

    /// `exported_at` ends the log if it is later than every attempt.
    pub fn finish(self, names: Names, attributes: AttributeTable, exported_at: Option<Time>) -> Runs {
        let mut all = self.0;
        all.tasks.order_by_key(|task| (names.get(task.path), names.get(task.server)));
        let ends = all.tasks.iter().flat_map(|task| [all.runs_of(task).first(), all.runs_of(task).last()]);
        let cycles = ends.flatten().map(|run| run.cycle.day());
        let cycles = all.full_data.map(|full_data| full_data.cycles).or_else(|| cycles.clone().min().zip(cycles.max()));
        Runs { cycles, log_end: all.log_end.max(exported_at), names, attributes, ..all }
    }
}
