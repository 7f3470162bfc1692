//! A run while other sources may still add to it.

use smallvec::SmallVec;

use super::TaskId;
use crate::model::{Attempt, Cycle, Mark, Name, Outcome, Rhythm, RunsBuilder, Situation, Time};

pub struct Draft {
    pub cycle: Cycle,
    /// The user or process that a row names.
    pub group: Name,
    pub situation: Situation,
    /// There is always at least one.
    pub attempts: SmallVec<[Attempt; 1]>,
    pub marks: SmallVec<[Mark; 2]>,
}

impl Draft {
    pub fn new(cycle: Cycle, first: Attempt) -> Draft {
        Draft {
            cycle,
            group: Name::EMPTY,
            situation: Situation::of_row(&first),
            attempts: [first].into(),
            marks: SmallVec::new(),
        }
    }

    pub fn last(&self) -> &Attempt {
        &self.attempts[self.attempts.len() - 1]
    }

    /// Adds the next try. If the one before is still open, its end will never be known.
    pub fn push(&mut self, attempt: Attempt) {
        if let Some(last) = self.attempts.last_mut().filter(|last| last.outcome.is_open()) {
            last.outcome = Outcome::Unknown;
        }
        self.attempts.push(attempt);
    }

    pub fn began(&self) -> Time {
        self.attempts[0].first_time()
    }

    pub fn completions(&self) -> usize {
        self.attempts.iter().filter(|attempt| attempt.outcome == Outcome::Complete).count()
    }

    /// When each attempt began that cannot be a retry, since it is the first or follows a completion.
    pub fn fresh_starts(&self) -> impl Iterator<Item = Time> {
        let after_completions = self.attempts.windows(2).filter(|pair| pair[0].outcome.is_done());
        [self.began()].into_iter().chain(after_completions.map(|pair| pair[1].first_time()))
    }

    /// Keeps its first run, and returns the later ones that it holds, which get the same cycle.
    ///
    /// `begins_run` gets an attempt, and the next one that it asks about.
    pub fn split_off(&mut self, begins_run: impl Fn(&Attempt, &Attempt) -> bool) -> Vec<Draft> {
        let mut pieces = Vec::new();
        if !self.attempts.windows(2).any(|pair| begins_run(&pair[0], &pair[1])) {
            return pieces;
        }
        // This has the piece that each attempt went into, and its index there.
        let mut places = Vec::with_capacity(self.attempts.len());
        for attempts in self.attempts.chunk_by(|before, attempt| !begins_run(before, attempt)) {
            places.extend((0..attempts.len() as u32).map(|index| (pieces.len(), index)));
            let situation = match attempts {
                _ if pieces.is_empty() => self.situation,
                [first, ..] if !first.origin.is_event_log() => Situation::of_row(first),
                _ => Situation::of_attempts(attempts.iter()),
            };
            pieces.push(Draft { situation, attempts: attempts.into(), marks: SmallVec::new(), ..*self });
        }
        for mark in &self.marks {
            let (piece, attempt) = places[mark.attempt as usize];
            pieces[piece].marks.push(Mark { attempt, ..*mark });
        }
        *self = pieces.remove(0);
        pieces
    }

    /// Takes in a later run's attempts as further tries.
    pub fn append(&mut self, later: &Draft) {
        let earlier_attempts = self.attempts.len() as u32;
        self.marks.extend(later.marks.iter().map(|&mark| Mark { attempt: earlier_attempts + mark.attempt, ..mark }));
        later.attempts.iter().for_each(|&attempt| self.push(attempt));
    }
}

pub fn attempts(drafts: &mut [Draft]) -> impl Iterator<Item = &mut Attempt> {
    drafts.iter_mut().flat_map(|draft| &mut draft.attempts)
}

/// Gives an unknown outcome to each open attempt that another has followed, on whichever cycle.
///
/// A workflow's task runs once at a time, so such an attempt will never report its end.
pub fn close_superseded_attempts(drafts: &mut [Draft]) {
    let last_begun = attempts(drafts).filter_map(|attempt| attempt.submitted.or(attempt.started)).max();
    for attempt in attempts(drafts) {
        if attempt.outcome.is_open() && Some(attempt.last_time()) < last_begun {
            attempt.outcome = Outcome::Unknown;
        }
    }
}

/// Adds a task with these runs, which are in order, unless it has none.
pub fn add_task(builder: &mut RunsBuilder, task: TaskId, group: Name, rhythm: Option<Rhythm>, drafts: &[Draft]) {
    if !drafts.is_empty() {
        builder.begin_task(task, group, rhythm);
    }
    for Draft { cycle, group, situation, attempts, marks } in drafts {
        builder.push_run((*cycle, *group), *situation, attempts, marks);
    }
}
