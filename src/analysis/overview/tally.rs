//! How one cell of the calendar is added up.

use serde::{Deserialize, Serialize};

use crate::analysis::judge::{Judge, Verdict, min_delay};
use crate::analysis::keys::TaskKey;
use crate::model::{Cycle, Outcome, Run, Runs, Span, Time, Usual, Zone};

/// When the families with the most trouble are chosen, a run that never completed weighs as much as this delay.
const WEIGHT_OF_FAILURE: Span = Span::HOUR;

/// How one family's runs on one date went.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct FamilyDay {
    /// The cycle, and the task in it, that did worst: by failing, by not running, or else by ending last.
    pub worst_cycle: Cycle,
    pub worst_task: TaskKey,
    /// The finish of that task's innermost family on that cycle.
    pub finish: Option<Finish>,
    /// It stands out if that finish was late, and a run that stands out, a trend or a retry made it so.
    pub verdict: Verdict,
    pub counts: Counts,
}

/// How many runs went each way but the plain one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Counts {
    pub never_completed: usize,
    /// These failed, and were then declared complete.
    pub forced_complete: usize,
    pub completed_after_failure: usize,
    pub still_open: usize,
    /// This counts tasks, however many of the date's cycles each one missed in a row.
    pub did_not_run: usize,
}

/// The last end of some tasks, and the last of their usual ends, as the display zone shows them.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Finish {
    pub actual: Span,
    pub usual: Span,
    /// It is below zero if the family finished early.
    pub delay: Span,
}

/// A [`FamilyDay`] while it is being added up.
#[derive(Clone, Copy, Default)]
pub(super) struct Tally {
    last_end: Option<Time>,
    last_usual_end: Option<Time>,
    /// The least delay that counts, if a run stood out.
    late_from: Option<Span>,
    has_judged_run: bool,
    counts: Counts,
    worst: Option<RankedRun>,
}

/// The fields are in the order in which they decide, so the worse of two runs is the greater.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct RankedRun {
    has_failed: bool,
    is_missed: bool,
    end: Option<Time>,
    task: usize,
    cycle: Cycle,
}

impl Tally {
    #[inline(never)]
    pub fn add_run(&mut self, judge: Judge, task: usize, run: &Run) {
        let attempts = judge.runs.attempts(run);
        let completion = judge.runs.first_completion(run);
        let went_badly = attempts.iter().any(|attempt| attempt.outcome.is_bad());
        let last = attempts[attempts.len() - 1].outcome;
        let mut ranked = RankedRun { has_failed: false, is_missed: false, end: None, task, cycle: run.cycle };
        match completion.map(|attempt| attempt.outcome) {
            Some(Outcome::ForcedComplete) if went_badly && last != Outcome::Complete => {
                self.counts.forced_complete += 1;
                ranked.has_failed = true;
            }
            Some(_) => self.counts.completed_after_failure += usize::from(went_badly),
            None => {
                ranked.has_failed = last.is_bad();
                self.counts.never_completed += usize::from(last.is_bad());
                self.counts.still_open += usize::from(last.is_open());
            }
        }
        // An end counts only if there is a usual one to hold it against.
        if let Some((ended, usual)) = completion.and_then(|attempt| attempt.ended).zip(judge.usual(task, run.cycle)) {
            ranked.end = Some(ended);
            self.add_end(judge, task, run, ended, usual);
        }
        self.worst = self.worst.max(Some(ranked));
    }

    fn add_end(&mut self, judge: Judge, task: usize, run: &Run, ended: Time, mut usual: Usual) {
        let rhythm = judge.rhythm(task);
        // A verdict takes time, and only a run that ended late can have made its family late.
        if rhythm.offset(run.cycle, ended) - usual.end >= min_delay(rhythm) {
            let stands_out = judge.start(task, run).by().or(judge.run_time(task, run).by()).is_some();
            let is_in_trend =
                judge.trends(task).iter().any(|trend| trend.after > trend.before && trend.first <= run.cycle);
            if stands_out || is_in_trend || judge.runs.attempts(run).len() > 1 {
                self.late_from = Some(min_delay(rhythm));
            }
            usual = judge.expected(task, run).unwrap_or(usual);
        }
        self.has_judged_run |= judge.has_enough_runs(task);
        self.last_end = self.last_end.max(Some(ended));
        self.last_usual_end = self.last_usual_end.max(Some(ended - (rhythm.offset(run.cycle, ended) - usual.end)));
    }

    pub fn add_missed(&mut self, task: usize, cycle: Cycle) {
        self.counts.did_not_run += 1;
        self.worst = self.worst.max(Some(RankedRun { has_failed: false, is_missed: true, end: None, task, cycle }));
    }

    /// Adds up the counts, and keeps the finish and the run of whichever did worse.
    pub fn add_part(&mut self, other: Tally) {
        let badness = |tally: &Tally| {
            let worst = tally.worst?;
            Some((
                worst.has_failed,
                worst.is_missed,
                tally.late_by(),
                tally.counts.completed_after_failure > 0,
                tally.delay(),
            ))
        };
        let worse = if badness(&other) > badness(self) { other } else { *self };
        let sum = |count: fn(&Counts) -> usize| count(&self.counts) + count(&other.counts);
        let counts = Counts {
            never_completed: sum(|counts| counts.never_completed),
            forced_complete: sum(|counts| counts.forced_complete),
            completed_after_failure: sum(|counts| counts.completed_after_failure),
            still_open: sum(|counts| counts.still_open),
            did_not_run: sum(|counts| counts.did_not_run),
        };
        *self = Tally { counts, ..worse };
    }

    fn delay(&self) -> Option<Span> {
        Some(self.last_end? - self.last_usual_end?)
    }

    fn late_by(&self) -> Option<Span> {
        self.delay().filter(|&delay| self.late_from.is_some_and(|least| delay >= least))
    }

    /// How much this day speaks for showing its family, when not all families fit.
    pub fn trouble(&self) -> Span {
        let Counts { never_completed, forced_complete, did_not_run, .. } = self.counts;
        WEIGHT_OF_FAILURE.scaled((never_completed + forced_complete + did_not_run) as f64)
            + self.late_by().unwrap_or_default()
    }

    pub fn to_family_day(self, runs: &Runs, zone: Zone) -> Option<FamilyDay> {
        let RankedRun { task, cycle, .. } = self.worst?;
        let clock = |time: Time| zone.clock(cycle.day_in(zone), time);
        let finish = |(actual, usual)| Finish { actual: clock(actual), usual: clock(usual), delay: actual - usual };
        Some(FamilyDay {
            worst_cycle: cycle,
            worst_task: TaskKey::of(runs, &runs.tasks()[task]),
            finish: self.last_end.zip(self.last_usual_end).map(finish),
            verdict: match self.late_by() {
                _ if !self.has_judged_run => Verdict::TooFewRuns,
                Some(by) => Verdict::StandsOut(by),
                None => Verdict::AsUsual,
            },
            counts: self.counts,
        })
    }
}
