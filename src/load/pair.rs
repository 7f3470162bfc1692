//! Pairs one run's events into attempts, forgiving what real logs do. `docs/runs.md` has the rules.

use foldhash::HashMap;

use crate::model::{Attempt, Event, EventKind, JobId, Mark, Outcome, Span};

/// `submit` and `init` come from different machines, whose clocks may differ by this much.
pub const CLOCK_SKEW: Span = Span::seconds(5);

/// One value serves all the runs of a task, which saves allocations.
#[derive(Default)]
pub struct Pairing {
    attempts: Vec<Attempt>,
    /// The index of each attempt before the last one, by its job.
    earlier: HashMap<JobId, usize>,
    marks: Vec<Mark>,
}

impl Pairing {
    /// `changes` are the changes of status, and `marks` the events, meters and labels. Both are in order of time.
    pub fn pair(&mut self, changes: &[Event], marks: &[Event]) -> (&[Attempt], &[Mark]) {
        self.attempts.clear();
        if !self.earlier.is_empty() {
            self.earlier = HashMap::default();
        }
        // A submit that an earlier init has overtaken is used up by that init.
        let mut claimed_submit = None;
        for (index, event) in changes.iter().enumerate() {
            let later = &changes[index + 1..];
            match event.kind {
                EventKind::Submit if claimed_submit == Some(index) => {}
                EventKind::Submit => self.begin(Attempt {
                    submitted: Some(event.time),
                    outcome: Outcome::Submitted,
                    ..Attempt::default()
                }),
                EventKind::Init => {
                    let submit = self.submit_that_came_late(event, later);
                    claimed_submit = submit.map(|ahead| index + 1 + ahead);
                    self.start(event, submit.map(|ahead| &later[ahead]));
                }
                _ => self.end(event, later.first()),
            }
        }
        self.place_marks(marks);
        (&self.attempts, &self.marks)
    }

    fn begin(&mut self, attempt: Attempt) {
        let count = self.attempts.len();
        if let Some(last) = self.attempts.last_mut() {
            if last.outcome.is_open() {
                last.outcome = Outcome::Unknown;
            }
            if last.job.is_known() {
                self.earlier.insert(last.job, count - 1);
            }
        }
        self.attempts.push(attempt);
    }

    /// The index of the attempt that this job ran.
    fn of_job(&self, job: JobId) -> Option<usize> {
        let last = self.attempts.len().checked_sub(1).filter(|_| job.is_known())?;
        if self.attempts[last].job == job { Some(last) } else { self.earlier.get(&job).copied() }
    }

    /// The last attempt, if it is submitted and has not started.
    fn waiting(&self) -> Option<&Attempt> {
        self.attempts.last().filter(|last| last.outcome == Outcome::Submitted)
    }

    /// Where in `later` the submit is that belongs to this init, if the init overtook it.
    fn submit_that_came_late(&self, init: &Event, later: &[Event]) -> Option<usize> {
        let ahead = overtaken_submit(init, later)?;
        let between = &later[..ahead];
        let beyond = &later[ahead + 1..];
        let has_own_init = beyond
            .first()
            .is_some_and(|next| next.kind == EventKind::Init && overtaken_submit(next, &beyond[1..]).is_none());
        let belongs = match self.waiting() {
            // The waiting attempt has the better claim, unless it was long given up.
            Some(waiting) => between.is_empty() && !has_own_init && init.time - waiting.first_time() > CLOCK_SKEW,
            // After a quick end, a submit with its own init is the retry.
            None => between.is_empty() || !has_own_init,
        };
        belongs.then_some(ahead)
    }

    fn start(&mut self, init: &Event, late_submit: Option<&Event>) {
        let is_repeat = self.of_job(init.job).is_some_and(|index| self.attempts[index].outcome == Outcome::Running);
        if late_submit.is_none() && is_repeat {
            return;
        }
        if late_submit.is_some() || self.waiting().is_none() {
            self.begin(Attempt { submitted: late_submit.map(|submit| submit.time), ..Attempt::default() });
        }
        if let Some(attempt) = self.attempts.last_mut() {
            *attempt = Attempt { started: Some(init.time), outcome: Outcome::Running, job: init.job, ..*attempt };
        }
    }

    fn end(&mut self, event: &Event, next: Option<&Event>) {
        let outcome = event.kind.outcome();
        let only_an_end =
            Attempt { ended: Some(event.time), outcome, job: event.job, reason: event.note, ..Attempt::default() };
        match self.what_it_ends(event, next) {
            Ends::Attempt(index) => {
                let attempt = &mut self.attempts[index];
                if attempt.ended.is_none() {
                    attempt.ended = Some(event.time);
                    attempt.outcome = outcome;
                }
                attempt.reason = attempt.reason.or(event.note);
                if is_sent_by_job(event) {
                    attempt.job = attempt.job.or(event.job);
                }
            }
            Ends::Zombie => {
                let before_last = self.attempts.len() - 1;
                self.earlier.insert(event.job, before_last);
                self.attempts.insert(before_last, only_an_end);
            }
            Ends::UnseenAttempt => self.begin(only_an_end),
            Ends::Nothing => {}
        }
    }

    fn what_it_ends(&self, event: &Event, next: Option<&Event>) -> Ends {
        let last = self.attempts.last();
        let open = last.filter(|last| last.outcome.is_open());
        let from_job = is_sent_by_job(event);
        // A cancel can carry the id of the job before, while the retry that it is meant for waits and has none.
        let names_its_job =
            from_job || (event.kind == EventKind::Cancel && open.is_none_or(|open| open.job.is_known()));
        if let Some(index) = self.of_job(event.job).filter(|_| names_its_job) {
            return Ends::Attempt(index);
        }
        if let Some(open) = open {
            let is_zombie = from_job && event.job.is_known() && (open.job.is_known() || starts_another(event, next));
            return if is_zombie { Ends::Zombie } else { Ends::Attempt(self.attempts.len() - 1) };
        }
        match (event.kind, last) {
            (_, Some(last)) if from_job && is_echo(event, last) => Ends::Attempt(self.attempts.len() - 1),
            (EventKind::Complete | EventKind::Abort | EventKind::ForceComplete, _) | (EventKind::Cancel, None) => {
                Ends::UnseenAttempt
            }
            _ => Ends::Nothing,
        }
    }

    /// A mark belongs to its job's attempt, or else to the latest attempt at its time.
    fn place_marks(&mut self, marks: &[Event]) {
        self.marks.clear();
        let mut latest = 0;
        for mark in marks {
            while self.attempts.get(latest + 1).is_some_and(|next| next.first_time() <= mark.time) {
                latest += 1;
            }
            let attempt = self.of_job(mark.job).unwrap_or(latest) as u32;
            self.marks.push(Mark { time: mark.time, text: mark.note, attempt, kind: mark.kind });
        }
    }
}

/// What an event that ends something refers to.
enum Ends {
    /// The attempt with this index.
    Attempt(usize),
    /// A job from before the log began, which must not end the retry that is open.
    Zombie,
    /// An attempt of which the log has neither the submit nor the start.
    UnseenAttempt,
    /// An operator changed a task that was not running.
    Nothing,
}

/// Whether the job itself sent it, and not an operator.
fn is_sent_by_job(event: &Event) -> bool {
    event.kind.status().is_some()
}

/// Where in `later` the next submit is, if it follows the init within the clocks' skew.
fn overtaken_submit(init: &Event, later: &[Event]) -> Option<usize> {
    let ahead = later.iter().position(|event| !event.kind.is_end())?;
    (later[ahead].kind == EventKind::Submit && later[ahead].time - init.time <= CLOCK_SKEW).then_some(ahead)
}

/// Whether the next event starts a job other than the one that ends here.
fn starts_another(end: &Event, next: Option<&Event>) -> bool {
    next.is_some_and(|next| next.kind == EventKind::Init && next.job.is_known() && next.job != end.job)
}

/// Whether a job's own end only follows up on the kill or force that already ended its attempt.
fn is_echo(end: &Event, last: &Attempt) -> bool {
    let same_job = !(end.job.is_known() && last.job.is_known());
    same_job && matches!(last.outcome, Outcome::Killed | Outcome::ForcedComplete)
}
