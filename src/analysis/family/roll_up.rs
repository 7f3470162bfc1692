//! Puts the runs of a family's members together, so that the family can be judged as a task is.

use std::ops::Range;

use foldhash::HashSet;

use super::Family;
use crate::analysis::filter::Filter;
use crate::analysis::judge::{Absence, Judge, Norms};
use crate::analysis::stats::TaskStats;
use crate::model::{
    Attempt, AttributeTable, Cycle, LeftOut, Name, Names, Outcome, Remembered, Rhythm, Run, Runs, RunsBuilder,
    Situation, Task, Time, Zone,
};
use crate::support::sorting::Sorting;

/// A member that has not run on so many of its family's last cycles has been taken out of it, and is not missed.
const MIN_CYCLES_TO_RETIRE: usize = 7;
/// A usual member has run on this many cycles, or on half of them if the log is that short.
const MIN_CYCLES_OF_USUAL_MEMBER: usize = 3;

/// A family's runs.
pub(crate) struct RollUp<'a> {
    /// The judge of the members.
    pub judge: Judge<'a>,
    pub family: Family<'a>,
    rhythm: Option<Rhythm>,
    /// The cycles of which an extract lacks some member's run. The family has no run on them.
    left_out: LeftOut,
    /// They are in order of cycle.
    pub runs: Vec<FamilyRun>,
}

/// What all members did on one cycle.
pub(crate) struct FamilyRun {
    pub cycle: Cycle,
    /// The first submission or start.
    submitted: Option<Time>,
    started: Option<Time>,
    /// The last time that is known, with its member.
    pub last: Option<(Time, usize)>,
    pub failed_attempts: usize,
    /// The usual member that most needs a look.
    worst_usual: Option<MemberState>,
    worst_of_all: Option<MemberState>,
    lacks_member: bool,
}

/// How far a member got on a cycle.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct MemberState {
    pub outcome: Outcome,
    pub member: usize,
}

impl FamilyRun {
    fn on(cycle: Cycle) -> FamilyRun {
        FamilyRun {
            cycle,
            submitted: None,
            started: None,
            last: None,
            failed_attempts: 0,
            worst_usual: None,
            worst_of_all: None,
            lacks_member: false,
        }
    }

    fn add(&mut self, runs: &Runs, member: usize, run: &Run, is_usual: bool) {
        let attempts = runs.attempts(run);
        for attempt in attempts {
            self.submitted = self.submitted.into_iter().chain(attempt.submitted.or(attempt.started)).min();
            self.started = self.started.into_iter().chain(attempt.started).min();
            self.last = self.last.max(Some((attempt.last_time(), member)));
            self.failed_attempts += usize::from(attempt.outcome == Outcome::Failed);
        }
        let outcome = match attempts[attempts.len() - 1].outcome {
            open if open.is_open() => Outcome::Running,
            _ if runs.first_completion(run).is_some() => Outcome::Complete,
            outcome => outcome,
        };
        let state = Some(MemberState { outcome, member });
        self.worst_of_all = self.worst_of_all.max(state);
        self.worst_usual = self.worst_usual.max(state.filter(|_| is_usual));
    }

    fn add_absence(&mut self, member: usize, absence: Absence) {
        let outcome = if absence == Absence::NotYet { Outcome::Running } else { Outcome::Unknown };
        self.worst_usual = self.worst_usual.max(Some(MemberState { outcome, member }));
        self.lacks_member = true;
    }

    /// The member that decides the outcome. The others count only on a cycle with no usual member.
    pub fn worst(&self) -> MemberState {
        self.worst_usual.or(self.worst_of_all).expect("a member ran on each cycle")
    }

    fn as_attempt(&self) -> Attempt {
        let outcome = self.worst().outcome;
        let has_ended = outcome != Outcome::Running || self.submitted.is_none();
        let ended = self.last.map(|(time, _)| time).filter(|_| has_ended);
        Attempt { submitted: self.submitted, started: self.started, ended, outcome, ..Attempt::default() }
    }
}

impl<'a> RollUp<'a> {
    /// It is `None` if an extract holds none of the family's cycles whole.
    pub fn of(judge: Judge<'a>, family: Family<'a>) -> Option<RollUp<'a>> {
        let tasks = || family.members.iter().map(|&member| &judge.runs.tasks()[member]);
        let rhythm = rhythm_of(tasks());
        let stretches = tasks().flat_map(|task| task.left_out().stretches()).copied().collect();
        let left_out = LeftOut::new(stretches, rhythm.unwrap_or(Rhythm::DATES).period());

        let mut cycles = HashSet::default();
        cycles.extend(tasks().flat_map(|task| judge.runs.runs_of(task)).filter_map(|run| cycle_of(run, rhythm)));
        let mut cycles = Vec::from_iter(cycles.into_iter().filter(|&cycle| !left_out.has(cycle)));
        cycles.order();

        let runs = cycles.into_iter().map(FamilyRun::on).collect();
        let mut roll_up = RollUp { judge, family, rhythm, left_out, runs };
        for member in roll_up.family.members.clone() {
            roll_up.add_member(member);
        }
        // A log seldom begins with a cycle, so the start of a first one that lacks members is not known.
        let first = roll_up.runs.first_mut()?;
        if first.lacks_member && first.worst().outcome != Outcome::Running {
            (first.submitted, first.started) = (None, None);
        }
        Some(roll_up)
    }

    /// A member is usual if it ran on most of the family's cycles on which it was due.
    fn add_member(&mut self, member: usize) {
        let runs = self.judge.runs;
        let task = &runs.tasks()[member];
        let placed = |run: &'a Run| Some((self.place_of(cycle_of(run, self.rhythm)?)?, run));
        let own = Vec::from_iter(runs.runs_of(task).iter().filter_map(placed));
        let mut places = Vec::from_iter(own.iter().map(|&(place, _)| place));
        places.sort_unstable();
        places.dedup();

        let absence = |place: usize| {
            let cycle = self.runs[place].cycle;
            let has_no_run = cycle.is_scheduled() && places.binary_search(&place).is_err();
            let absence = has_no_run.then(|| self.judge.absence_if_begun(member, cycle))?;
            matches!(absence, Absence::DidNotRun | Absence::NotYet).then_some((place, absence))
        };
        let membership = if task.is_cyclic() { self.membership(&places) } else { 0..0 };
        let absences = Vec::from_iter(membership.filter_map(absence));
        let missed = absences.iter().filter(|&&(_, absence)| absence == Absence::DidNotRun).count();
        let is_established = places.len() >= MIN_CYCLES_OF_USUAL_MEMBER.min(self.runs.len().div_ceil(2));
        let is_usual = task.is_cyclic() && is_established && places.len() > missed;

        for (place, run) in own {
            self.runs[place].add(runs, member, run, is_usual);
        }
        for (place, absence) in absences.into_iter().filter(|_| is_usual) {
            self.runs[place].add_absence(member, absence);
        }
    }

    /// The places of the cycles during which a member belonged to the family, given those on which it ran.
    fn membership(&self, places: &[usize]) -> Range<usize> {
        let (Some(&first), Some(&last)) = (places.first(), places.last()) else { return 0..0 };
        let is_retired = self.runs.len() - last > MIN_CYCLES_TO_RETIRE;
        // One that lacks only the first cycle is not new. It ran before the log began.
        let from = if first == 1 { 0 } else { first };
        from..if is_retired { last + 1 } else { self.runs.len() }
    }

    fn place_of(&self, cycle: Cycle) -> Option<usize> {
        self.runs.binary_search_by_key(&cycle, |run| run.cycle).ok()
    }

    pub fn run_on(&self, cycle: Cycle) -> Option<&FamilyRun> {
        Some(&self.runs[self.place_of(cycle)?])
    }

    /// The family as a task, with one attempt on each cycle.
    pub fn as_task(&self) -> OneTask {
        self.task_with(|run| Some(run.as_attempt())).expect("a roll-up has a run")
    }

    /// A task that starts whenever the family completes, so that the rule for late starts finds its late ends.
    pub fn ends_as_task(&self) -> Option<OneTask> {
        self.task_with(|run| {
            let attempt = Some(run.as_attempt()).filter(|attempt| attempt.outcome == Outcome::Complete)?;
            Some(Attempt { submitted: None, started: attempt.ended, ..attempt })
        })
    }

    fn task_with(&self, attempt_of: impl Fn(&FamilyRun) -> Option<Attempt>) -> Option<OneTask> {
        let mut builder = RunsBuilder::default();
        builder.begin_task((Name::EMPTY, Name::EMPTY), Name::EMPTY, self.rhythm);
        builder.remember_of_task(Remembered { left_out: self.left_out.clone(), ..Remembered::default() });
        for run in &self.runs {
            if let Some(attempt) = attempt_of(run) {
                builder.push_run((run.cycle, Name::EMPTY), Situation::of_row(&attempt), &[attempt], &[]);
            }
        }
        builder.so_far().all_attempts().first()?;
        let runs = builder.finish(Names::default(), AttributeTable::default(), self.judge.runs.log_end);
        let with_cycles = self.family.members.iter().find(|&&member| self.judge.runs.tasks()[member].is_cyclic());
        let norms = match with_cycles {
            Some(&member) => Norms::ending_at(&runs, self.judge.log_end(member)),
            None => Norms::new(&runs),
        };
        Some(OneTask { runs, norms })
    }

    /// The statistics of its runs within the filter's dates. The failed attempts are those of its members.
    pub fn stats(&self, as_task: &OneTask, filter: &Filter, zone: Zone) -> TaskStats {
        let within_dates = self.runs.iter().filter(|run| filter.admits_date(run.cycle.day()));
        let failed_attempts = within_dates.map(|run| run.failed_attempts).sum();
        TaskStats { failed_attempts, ..TaskStats::of_task(&as_task.runs, as_task.task(), filter, zone) }
    }
}

/// A data set that holds a single task, whose index is [`OneTask::INDEX`].
pub(crate) struct OneTask {
    runs: Runs,
    norms: Norms,
}

impl OneTask {
    pub const INDEX: usize = 0;

    pub fn judge(&self) -> Judge<'_> {
        Judge::new(&self.runs, &self.norms)
    }

    pub fn task(&self) -> &Task {
        &self.runs.tasks()[OneTask::INDEX]
    }
}

/// A family comes round as often as its most frequent member, unless a member has only dates, which no instant can hold.
fn rhythm_of<'a>(members: impl Iterator<Item = &'a Task>) -> Option<Rhythm> {
    members.filter_map(|task| task.rhythm).min_by_key(|rhythm| (rhythm.has_instants(), rhythm.period()))
}

/// The cycle of the family that a member's run belongs to.
fn cycle_of(run: &Run, rhythm: Option<Rhythm>) -> Option<Cycle> {
    if rhythm.is_some_and(Rhythm::has_instants) || !run.cycle.is_scheduled() {
        Some(run.cycle).filter(|cycle| cycle.is_instant())
    } else {
        Some(run.cycle.day().into())
    }
}
