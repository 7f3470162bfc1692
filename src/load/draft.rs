//! A run while other sources may still add to it.

use smallvec::SmallVec;

use super::TaskId;
use crate::model::{Attempt, Day, Mark, Name, Outcome, RunsBuilder, Situation};
use crate::support::sorting::Sorting;

/// A task whose source knows no cycles must have run on so many days to count as daily.
const MIN_DAILY_RUNS: usize = 5;

pub struct Draft {
    pub cycle: Day,
    /// The user or process that a row names.
    pub group: Name,
    pub situation: Situation,
    /// There is always at least one.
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

    /// Adds the next try. If the one before is still open, its end will never be known.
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

/// Adds a task with these runs, unless it has none.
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

/// A daily task has at most one run on each cycle. If its source knows no cycles, it must also have run on most days.
fn is_daily(drafts: &[Draft]) -> bool {
    let days = drafts[drafts.len() - 1].cycle.since(drafts[0].cycle) as usize + 1;
    let runs_once_a_cycle = drafts.windows(2).all(|pair| pair[0].cycle != pair[1].cycle);
    let runs_on_most_days = drafts.len() >= MIN_DAILY_RUNS && drafts.len() > days / 2;
    runs_once_a_cycle && (drafts[0].attempts[0].origin.has_cycles() || runs_on_most_days)
}
