//! Follows one task from line to line.

use foldhash::{HashMap, HashMapExt};

use super::Line;
use super::commands::TaskCommands;
use crate::load::draft::Draft;
use crate::load::pair::CLOCK_SKEW;
use crate::model::server_log::{Entry, EntryKind, ServerLog};
use crate::model::{Attempt, Day, Mark, Origin, Outcome, Situation, Span, Time};

/// With no `repeat` to go by, a task that is requeued this long after its run began starts another.
const LONGEST_RUN: Span = Span::seconds(12 * 3_600);

pub struct Follower<'a> {
    log: &'a ServerLog,
    commands: TaskCommands<'a>,
    runs: Vec<Draft>,
    run_on: HashMap<Day, usize>,
    /// Which run has the latest attempt.
    latest: usize,
    changed_on: Option<Line>,
    said_done: Option<Time>,
    requeued: bool,
}

impl<'a> Follower<'a> {
    pub fn new(log: &'a ServerLog, commands: TaskCommands<'a>, likely_runs: usize) -> Follower<'a> {
        let (runs, run_on) = (Vec::with_capacity(likely_runs), HashMap::with_capacity(likely_runs));
        Follower { log, commands, runs, run_on, latest: 0, changed_on: None, said_done: None, requeued: false }
    }

    #[inline(never)]
    pub fn follow(&mut self, line: Line, &Entry { time, note, kind, follows_job_request, .. }: &Entry) {
        let forced = self.commands.was_forced(self.changed_on, line, time);
        let killed = kind == EntryKind::Aborted && self.commands.was_killed(self.changed_on, line);
        let said_done = follows_job_request || self.said_done.is_some_and(|at| time - at <= CLOCK_SKEW);
        let blank = Attempt { origin: Origin::ServerLog, ..Attempt::default() };
        let ended = |open: Option<&mut Attempt>, outcome| match open {
            Some(open) => {
                (open.ended, open.outcome, open.reason) = (Some(time), outcome, note);
                None
            }
            None => Some(Attempt { ended: Some(time), outcome, reason: note, ..blank }),
        };

        let begun = match (kind, self.open()) {
            (EntryKind::JobIsDone, _) => return self.said_done = Some(time),
            (EntryKind::Mark(kind), _) => {
                if let Some(run) = self.runs.get_mut(self.latest) {
                    run.marks.push(Mark { time, text: note, attempt: run.attempts.len() as u32 - 1, kind });
                }
                return;
            }
            (EntryKind::Complete, open) if forced && !said_done => ended(open, Outcome::ForcedComplete),
            (EntryKind::Complete, open) if open.is_some() || said_done => ended(open, Outcome::Complete),
            (EntryKind::Aborted, open @ Some(_)) if killed && !forced => ended(open, Outcome::Killed),
            (EntryKind::Aborted, open) if open.is_some() || !forced => ended(open, Outcome::Failed),
            (EntryKind::Submitted, _) if !forced => {
                Some(Attempt { submitted: Some(time), outcome: Outcome::Submitted, ..blank })
            }
            (EntryKind::Active, Some(open)) => {
                (open.started, open.outcome) = (open.started.or(Some(time)), Outcome::Running);
                // A kill that was asked for while it waited still holds.
                return;
            }
            (EntryKind::Active, None) if !forced => {
                Some(Attempt { started: Some(time), outcome: Outcome::Running, ..blank })
            }
            _ => {
                self.give_up();
                self.requeued = true;
                None
            }
        };
        (self.changed_on, self.said_done) = (Some(line), None);
        if let Some(attempt) = begun {
            self.begin(line, attempt);
        }
    }

    pub fn finish(mut self) -> Vec<Draft> {
        self.runs.iter_mut().for_each(|run| run.situation = Situation::of_attempts(run.attempts.iter()));
        self.runs
    }

    fn open(&mut self) -> Option<&mut Attempt> {
        self.runs.get_mut(self.latest)?.attempts.last_mut().filter(|attempt| attempt.outcome.is_open())
    }

    fn give_up(&mut self) {
        self.open().into_iter().for_each(|attempt| attempt.outcome = Outcome::Unknown);
    }

    fn begin(&mut self, line: Line, attempt: Attempt) {
        self.give_up();
        let cycle = self.commands.cycle(line).unwrap_or_else(|| self.guess_cycle(attempt.first_time()));
        self.latest = *self.run_on.entry(cycle).or_insert(self.runs.len());
        self.requeued = false;
        match self.runs.get_mut(self.latest) {
            Some(run) => run.push(attempt),
            None => self.runs.push(Draft::new(cycle, attempt)),
        }
    }

    fn guess_cycle(&self, began: Time) -> Day {
        let unfinished = self.runs.get(self.latest).filter(|run| {
            !matches!(run.last().outcome, Outcome::Complete | Outcome::ForcedComplete)
                && (!self.requeued || began - run.attempts[0].first_time() < LONGEST_RUN)
        });
        let day = unfinished.map_or_else(|| self.log.zone.cycle_of(began, self.log.day_starts), |run| run.cycle);
        self.commands.first_cycle().map_or(day, |next| day.min(next.plus(-1)))
    }
}
