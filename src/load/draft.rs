//! A run while other sources may still add to it.

use smallvec::SmallVec;

use super::TaskId;
use crate::model::{Attempt, Day, Mark, Name, Outcome, RunsBuilder, Situation};
use crate::support::sorting::Sorting;

pub struct Draft {
    pub cycle: Day,
    /// The user or process that a row names.
    pub group: Name,
    pub situation: Situation,
    /// Never empty.
    pub attempts: SmallVec<[Attempt; 1]>,
    pub marks: SmallVec<[Mark; 2]>,
}

impl Draft {
    pub fn new(cycle: Day, first: Attempt) -> Draft {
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

    /// Adds the next try, after which the one before can no longer be open.
    pub fn push(&mut self, attempt: Attempt) {
        if let Some(last) = self.attempts.last_mut().filter(|last| last.outcome.is_open()) {
            last.outcome = Outcome::Unknown;
        }
        self.attempts.push(attempt);
    }
}

pub fn attempts(drafts: &mut [Draft]) -> impl Iterator<Item = &mut Attempt> {
    drafts.iter_mut().flat_map(|draft| &mut draft.attempts)
}

/// An ecFlow task runs once at a time, so an attempt that is still open when another begins, on
/// whichever cycle, will never report its end.
pub fn close_superseded_attempts(drafts: &mut [Draft]) {
    let last_begun = attempts(drafts).filter_map(|attempt| attempt.submitted.or(attempt.started)).max();
    for attempt in
        attempts(drafts).filter(|attempt| attempt.outcome.is_open() && Some(attempt.last_time()) < last_begun)
    {
        attempt.outcome = Outcome::Unknown;
    }
}

pub fn add_task(builder: &mut RunsBuilder, task: TaskId, group: Name, mut drafts: Vec<Draft>) {
    if drafts.is_empty() {
        return;
    }
    let began = |draft: &Draft| draft.attempts[0].first_time();
    drafts.order_by(|a, b| a.cycle.cmp(&b.cycle).then_with(|| began(a).cmp(&began(b))));
    builder.begin_task(task, group, is_daily(&drafts));
    for Draft { cycle, group, situation, attempts, marks } in &drafts {
        builder.push_run((*cycle, *group), *situation, attempts, marks);
    }
}

/// A task whose source knows no cycles is daily if it ran once on most days, and on five at least.
fn is_daily(drafts: &[Draft]) -> bool {
    let days = drafts[drafts.len() - 1].cycle.since(drafts[0].cycle) as usize + 1;
    drafts.windows(2).all(|pair| pair[0].cycle != pair[1].cycle)
        && (drafts[0].attempts[0].origin.has_cycles() || drafts.len() >= 5.max(days / 2 + 1))
}
