//! The deadlines, in a section of their own.

use super::SnapshotError;
use super::anonymiser::Anonymiser;
use super::bytes::{push_number, push_text, take_number, take_text};
use super::container::{Section, Tag};
use super::error::ensure;
use super::selection::Selection;
use crate::analysis::deadlines::target_nodes;
use crate::model::{Deadline, Runs, Span};
use crate::support::limits;
use crate::support::sorting::set_of;

/// A snapshot holds the deadlines of several files, and so may have more than one file can.
const MAX_PACKED: usize = 100 * limits::DEADLINES;

impl Selection<'_> {
    /// The deadlines in force that go with it, and then those that do not. With only some of its tasks, a deadline
    /// could pass for met.
    pub(crate) fn deadlines(&self, runs: &Runs) -> (Vec<Deadline>, Vec<Deadline>) {
        let in_force = Deadline::in_force(&runs.deadlines, &self.view.deadlines);
        if self.is_all || in_force.is_empty() {
            return (in_force, Vec::new());
        }
        let kept = set_of(self.tasks.iter().map(|&(task, _)| task));
        in_force.into_iter().partition(|deadline| {
            let tasks = target_nodes(runs, &deadline.target);
            let mut counted = tasks.iter().filter(|&&(task, _)| runs.tasks()[task].is_cyclic()).peekable();
            counted.peek().is_some() && counted.all(|(task, _)| kept.contains(task))
        })
    }
}

/// `None` if there are no deadlines.
pub fn section(deadlines: &[Deadline], runs: &Runs, anonymiser: &Anonymiser) -> Option<Section> {
    let mut bytes = Vec::new();
    for deadline in deadlines.iter().filter_map(|deadline| anonymiser.deadline(runs, deadline)) {
        push_text(&mut bytes, &deadline.target);
        push_number(&mut bytes, (deadline.due.0 / Span::SECOND.0) as u64);
    }
    (!bytes.is_empty()).then(|| Section { tag: Tag::Deadlines, blocks: vec![bytes] })
}

pub fn read(mut content: &[u8]) -> Result<Vec<Deadline>, SnapshotError> {
    let mut deadlines = Vec::new();
    while !content.is_empty() {
        let target = take_text(&mut content)?.to_owned();
        let due = Span::seconds(take_number(&mut content)?.try_into().unwrap_or(i64::MAX));
        ensure(!target.trim().is_empty() && due <= Deadline::LATEST && deadlines.len() < MAX_PACKED)?;
        deadlines.push(Deadline { target, due });
    }
    Ok(deadlines)
}
