//! One attempt that went wrong, as the rules pass it around.

use super::{Finding, Symptom};
use crate::model::{Attempt, Name, Outcome, Run, Runs, Span, Time};

/// Where an attempt is in [`Runs::all_attempts`].
pub type AttemptIndex = usize;

pub fn index_of(runs: &Runs, attempt: &Attempt) -> AttemptIndex {
    runs.all_attempts().element_offset(attempt).expect("an attempt of these runs")
}

/// The failed and killed attempts among some runs of one task.
pub fn bad_attempts(runs: &Runs, among: &[Run]) -> Vec<AttemptIndex> {
    let bad = runs.attempts_in(among).iter().filter(|attempt| attempt.outcome.is_bad());
    bad.map(|attempt| index_of(runs, attempt)).collect()
}

/// Cancelling is no failure, so killed attempts are not among these.
pub fn failed_attempts<'a>(runs: &'a Runs, among: &[Run]) -> impl Iterator<Item = &'a Attempt> + use<'a> {
    runs.attempts_in(among).iter().filter(|attempt| attempt.outcome == Outcome::Failed)
}

/// For each attempt, whether one of the findings tells of it.
pub fn told(runs: &Runs, found: &[Finding]) -> Vec<bool> {
    let mut is_told = vec![false; runs.all_attempts().len()];
    found.iter().flat_map(|finding| &finding.failures).for_each(|&attempt| is_told[attempt] = true);
    is_told
}

/// Whose work an attempt is.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Owner {
    /// A user or a process.
    Group(Name),
    Task(usize),
}

impl Owner {
    pub fn of(runs: &Runs, task: usize, run: &Run) -> Owner {
        match run.group.or(runs.tasks()[task].group) {
            Name::EMPTY => Owner::Task(task),
            group => Owner::Group(group),
        }
    }
}

#[derive(Clone, Copy)]
pub struct Failure<'a> {
    pub task: usize,
    pub run: &'a Run,
    pub attempt: &'a Attempt,
    pub owner: Owner,
    /// The name that the [`Classifier`](crate::analysis::reasons::Classifier) gave it.
    pub reason: Name,
}

impl Failure<'_> {
    pub fn time(&self) -> Time {
        self.attempt.last_time()
    }
}

pub fn lost_in(failures: &[Failure]) -> Span {
    failures.iter().filter_map(|failure| failure.attempt.run_time()).sum()
}

impl Finding {
    /// A finding about all of these failures, told of the first. There must be at least one.
    pub(super) fn of_failures(runs: &Runs, failures: &[Failure], symptom: Symptom) -> Finding {
        let first = failures.iter().min_by_key(|failure| failure.time()).expect("there is a failure");
        let last_cycle = failures.iter().map(|failure| failure.run.cycle).fold(first.run.cycle, Ord::max);
        let mut finding = Finding::of_run(runs, first.task, first.run, symptom, lost_in(failures));
        finding.others.in_group = failures.iter().map(|failure| failure.task).collect();
        finding.failures = failures.iter().map(|failure| index_of(runs, failure.attempt)).collect();
        finding.lasting_until(last_cycle)
    }
}
