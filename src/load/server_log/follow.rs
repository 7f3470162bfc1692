//! Follows one task through a server's log, line by line, and drafts its runs.

use foldhash::{HashMap, HashMapExt};

use super::Line;
use super::commands::TaskCommands;
use crate::load::draft::Draft;
use crate::load::pair::CLOCK_SKEW;
use crate::model::server_log::{Entry, EntryKind, ServerLog};
use crate::model::{Attempt, Cycle, EventKind, Mark, Origin, Outcome, Situation, Span, Time};

/// With no `repeat` to go by, a task that is requeued this long after its run began starts a new run.
const LONGEST_RUN: Span = Span::seconds(12 * 3_600);

pub struct Follower<'a> {
    log: &'a ServerLog,
    commands: TaskCommands<'a>,
    runs: Vec<Draft>,
    run_on_cycle: HashMap<Cycle, usize>,
    /// The index of the run that has the latest attempt.
    latest_run: usize,
    /// The line of the task's last change of state. Only commands after it explain the next change.
    last_change: Option<Line>,
    last_completion: Option<Line>,
    /// When the job asked to be marked complete, if it has since that change.
    job_done_at: Option<Time>,
    /// Whether the task was requeued since its latest attempt began.
    was_requeued: bool,
}

impl<'a> Follower<'a> {
    pub fn new(log: &'a ServerLog, commands: TaskCommands<'a>, likely_runs: usize) -> Follower<'a> {
        Follower {
            log,
            commands,
            runs: Vec::with_capacity(likely_runs),
            run_on_cycle: HashMap::with_capacity(likely_runs),
            latest_run: 0,
            last_change: None,
            last_completion: None,
            job_done_at: None,
            was_requeued: false,
        }
    }

    #[inline(never)]
    pub fn follow(&mut self, line: Line, entry: &Entry) {
        let time = entry.time;
        let forced = self.commands.was_forced(self.last_change, line, entry);
        let killed = entry.kind == EntryKind::Aborted && self.commands.was_killed(self.last_change, line);
        let job_is_done = entry.follows_job_request || self.job_done_at.is_some_and(|at| time - at <= CLOCK_SKEW);
        let is_open = self.open_attempt().is_some();
        match entry.kind {
            EntryKind::JobIsDone => {
                self.job_done_at = Some(time);
                return;
            }
            EntryKind::Mark(kind) => return self.add_mark(kind, entry),
            // This does not count as a change, so that a kill that was asked for while it waited still holds.
            EntryKind::Active if is_open => return self.start(time),

            EntryKind::Complete if forced && !job_is_done => self.end(line, entry, Outcome::ForcedComplete),
            EntryKind::Complete if is_open || job_is_done => self.end(line, entry, Outcome::Complete),
            EntryKind::Aborted if is_open && killed && !forced => self.end(line, entry, Outcome::Killed),
            EntryKind::Aborted if is_open || !forced => self.end(line, entry, Outcome::Failed),
            EntryKind::Submitted if !forced => {
                self.begin(line, Attempt { submitted: Some(time), outcome: Outcome::Submitted, ..Attempt::default() });
            }
            EntryKind::Active if !forced => {
                self.begin(line, Attempt { started: Some(time), outcome: Outcome::Running, ..Attempt::default() });
            }
            // The task was requeued, or its state was set without a job.
            _ => {
                self.abandon_open_attempt();
                self.was_requeued = true;
            }
        }
        self.last_change = Some(line);
        if entry.kind == EntryKind::Complete {
            self.last_completion = Some(line);
        }
        self.job_done_at = None;
    }

    pub fn finish(mut self) -> Vec<Draft> {
        if self.commands.was_deleted(self.last_change) {
            self.abandon_open_attempt();
        }
        self.runs.iter_mut().for_each(|run| run.situation = Situation::of_attempts(run.attempts.iter()));
        self.runs
    }

    fn open_attempt(&mut self) -> Option<&mut Attempt> {
        self.runs.get_mut(self.latest_run)?.attempts.last_mut().filter(|attempt| attempt.outcome.is_open())
    }

    fn abandon_open_attempt(&mut self) {
        if let Some(attempt) = self.open_attempt() {
            attempt.outcome = Outcome::Unknown;
        }
    }

    fn add_mark(&mut self, kind: EventKind, entry: &Entry) {
        if let Some(run) = self.runs.get_mut(self.latest_run) {
            run.marks.push(Mark { time: entry.time, text: entry.note, attempt: run.attempts.len() as u32 - 1, kind });
        }
    }

    fn start(&mut self, time: Time) {
        if let Some(attempt) = self.open_attempt() {
            attempt.started.get_or_insert(time);
            attempt.outcome = Outcome::Running;
        }
    }

    /// Ends the open attempt. If there is none, this adds an attempt of which only the end is known.
    fn end(&mut self, line: Line, entry: &Entry, outcome: Outcome) {
        let ended = |attempt: Attempt| Attempt { ended: Some(entry.time), outcome, reason: entry.note, ..attempt };
        match self.open_attempt() {
            Some(open) => *open = ended(*open),
            None => self.begin(line, ended(Attempt::default())),
        }
    }

    fn begin(&mut self, line: Line, attempt: Attempt) {
        let attempt = Attempt { origin: Origin::ServerLog, ..attempt };
        self.abandon_open_attempt();
        let cycle = self
            .commands
            .cycle(line, self.last_completion)
            .unwrap_or_else(|| self.guess_cycle(line, attempt.first_time()));
        self.latest_run = *self.run_on_cycle.entry(cycle).or_insert(self.runs.len());
        self.was_requeued = false;
        match self.runs.get_mut(self.latest_run) {
            Some(run) => run.push(attempt),
            None => self.runs.push(Draft::new(cycle, attempt)),
        }
    }

    /// Where the log does not show the `repeat`, an attempt is a retry of an unfinished run, or else belongs to the day
    /// on which it began. If the repeat steps through instants later on, it belongs to the one before that step.
    fn guess_cycle(&self, line: Line, began: Time) -> Cycle {
        let unfinished = self.runs.get(self.latest_run).filter(|run| {
            let starts_anew = self.was_requeued && began - run.began() >= LONGEST_RUN;
            !run.last().outcome.is_done() && !starts_anew
        });
        let own_day = || self.log.zone.cycle_of(began, self.log.day_starts).into();
        let guess = unfinished.map_or_else(own_day, |run| run.cycle);
        let cycle = match self.commands.cycle_before_next_step(line) {
            Some(before) if before.is_instant() => return before,
            before => before.map_or(guess, |before| guess.min(before)),
        };
        self.commands.hour(line).map_or(cycle, |hour| Cycle::at(Cycle::from(cycle.day()).start() + hour))
    }
}
