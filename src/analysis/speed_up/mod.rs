//! What to speed up so that a target ends sooner, and what a change would have done. `docs/speed-up.md` has the rules.
//!
//! A task is named by its index in [`Runs::tasks`](crate::model::Runs::tasks) throughout.

mod change;
mod model;
mod ranking;
mod slack;
mod targets;
mod what_if;

use serde::{Deserialize, Serialize};

use super::data_set::DataSet;
use super::error::QueryError;
use super::filter::Filter;
use super::keys::TaskKey;
use crate::model::{Deadline, OwnDeadline};
pub use change::{Adjustment, ChangeKind, TaskChange};
pub(crate) use model::TargetModel;
pub use ranking::Rank;
pub(crate) use ranking::{passing, ranks};
pub use what_if::{OnTime, ReplayedCycle, WhatIf};

pub const RANKS_PER_PAGE: usize = 15;
/// An answer has no more than this many cycles one by one. Its figures are over all of them.
const MAX_SHOWN_CYCLES: usize = 200;
/// So many deadlines are offered as buttons. The others are among the suggestions.
const MAX_OFFERED_DEADLINES: usize = 6;
/// A new change makes its task so many percent faster.
const FIRST_PERCENT: u32 = 20;

/// The target of [`Report::Slack`](crate::Report::Slack) and of [`Report::WhatIf`](crate::Report::WhatIf), and what
/// the latter changes.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct SpeedUpOptions {
    /// A task, a family or a glob. If it is empty, it is the first deadline's, or else the task that usually ends last.
    pub target: String,
    /// Where two change the same thing of one task, the later holds.
    pub changes: Vec<TaskChange>,
    /// Deadlines beside those of the files. The earliest for the same tasks as the target says what is on time.
    pub deadlines: Vec<OwnDeadline>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SpeedUpQuery {
    pub options: SpeedUpOptions,
    /// Its dates choose the cycles, and its names the rows of the ranking.
    pub filter: Filter,
    pub page: usize,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SpeedUp {
    /// The target that was asked for, or else the default.
    pub target: String,
    /// Some of the texts that can be a target.
    pub suggestions: Vec<String>,
    /// The first few deadlines, each with another target.
    pub deadlines: Vec<Deadline>,
    pub advice: Result<Advice, QueryError>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Advice {
    pub basis: Basis,
    /// The task with the largest gain, whether or not it passes the filter.
    pub best: Option<(TaskKey, Rank)>,
    /// One page of the tasks that pass the filter, the largest gain first.
    pub rows: Vec<(TaskKey, Rank)>,
    pub page: usize,
    pub total_rows: usize,
    /// It has only the latest of many cycles.
    pub what_if: WhatIf,
    pub spans_years: bool,
}

/// What the figures rest on.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Basis {
    pub target: String,
    /// The cycles within the dates on which the target completed.
    pub cycles: usize,
    /// Those on which it did not, and which cannot be replayed.
    pub unfinished_cycles: usize,
    pub has_dependencies: bool,
    /// Whether some task may have inputs that are not known, so that gains are upper bounds.
    pub is_inferred: bool,
}

impl SpeedUp {
    pub(crate) fn of(data: &DataSet, query: &SpeedUpQuery) -> SpeedUp {
        let target = query.options.target_given(data);
        let mut deadlines = targets::deadlines(data, &query.options.deadlines);
        let suggestions = targets::suggestions(data, &deadlines);
        deadlines.truncate(MAX_OFFERED_DEADLINES);
        SpeedUp { advice: Advice::of(data, &target, query), suggestions, deadlines, target }
    }
}

impl Advice {
    /// A change to begin with: the first of the listed tasks that has none yet runs faster.
    pub fn next_change(&self, changes: &[TaskChange]) -> TaskChange {
        let mut paths = self.rows.iter().map(|(task, _)| &task.path);
        let unchanged = paths.find(|path| changes.iter().all(|change| change.tasks != **path));
        let tasks = unchanged.unwrap_or(&self.basis.target).clone();
        TaskChange { tasks, adjustment: Adjustment::new(ChangeKind::Faster, FIRST_PERCENT) }
    }

    fn of(data: &DataSet, target: &str, query: &SpeedUpQuery) -> Result<Advice, QueryError> {
        let runs = &data.runs;
        let model = data.target_model(target)?;
        let basis = model.basis(&query.filter)?;
        let ranks = data.ranks(&model, &query.filter);
        let passing = passing(runs, &ranks, &query.filter);
        let page = query.page.min(passing.len().saturating_sub(1) / RANKS_PER_PAGE);
        let named = |rank: &Rank| (TaskKey::of(runs, &runs.tasks()[rank.task]), *rank);
        let mut what_if = WhatIf::of(data, &model, &query.options, &query.filter);
        what_if.cycles.drain(..what_if.cycles.len().saturating_sub(MAX_SHOWN_CYCLES));
        Ok(Advice {
            basis,
            best: ranks.first().map(named),
            rows: passing.iter().skip(page * RANKS_PER_PAGE).take(RANKS_PER_PAGE).map(named).collect(),
            page,
            total_rows: passing.len(),
            what_if,
            spans_years: runs.spans_years(),
        })
    }
}
