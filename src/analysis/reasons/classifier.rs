//! Says which attempts went wrong for the same reason.

use foldhash::HashMap;

use super::mask::{masked, without_command};
use crate::model::attribute::Label;
use crate::model::{Attempt, Name, Names, Outcome, Runs};
use crate::read::slurm_outcome;

/// This state says no more than the outcome does, so an abort's text is preferred to it.
const PLAIN_FAILURE: &str = "FAILED";

/// Gives each reason a [`Name`] of its own, and the empty one to attempts with no reason. Each text is masked once.
pub(crate) struct Classifier<'a> {
    runs: &'a Runs,
    reasons: Names,
    /// The reason that each of the data's texts comes to.
    reason_of_text: HashMap<Name, Name>,
}

impl<'a> Classifier<'a> {
    pub fn new(runs: &'a Runs) -> Classifier<'a> {
        Classifier { runs, reasons: Names::default(), reason_of_text: HashMap::default() }
    }

    pub fn reason(&mut self, attempt: &Attempt) -> Name {
        let Classifier { runs, reasons, reason_of_text } = self;
        let text = telling_text(runs, attempt);
        *reason_of_text.entry(text).or_insert_with(|| reasons.intern(masked(runs.names.get(text))))
    }

    pub fn text(&self, reason: Name) -> &str {
        self.reasons.get(reason)
    }

    /// The reason that more than half of the attempts have, and how many have it, unless it says nothing.
    ///
    /// It is masked only if their texts differ.
    pub fn main_reason<'b>(&mut self, attempts: impl Iterator<Item = &'b Attempt>) -> Option<(String, usize)> {
        let runs = self.runs;
        let found = Vec::from_iter(attempts.map(|attempt| (self.reason(attempt), telling_text(runs, attempt))));
        let (reason, count) = majority(found.iter().map(|&(reason, _)| reason))?;
        let mut texts = found.iter().filter(|&&(own, _)| own == reason).map(|&(_, text)| text);
        let first = texts.next()?;
        let is_one_text = texts.all(|text| text == first);
        let text = if is_one_text { without_command(runs.names.get(first)) } else { self.text(reason) };
        self.is_telling(reason).then(|| (text.to_owned(), count))
    }

    /// Whether the reason says more than that the attempt failed or was cancelled.
    pub fn is_telling(&self, reason: Name) -> bool {
        !matches!(self.text(reason), "" | PLAIN_FAILURE | "CANCELLED")
    }
}

/// The scheduler's state if that says how the job went wrong, and else the attempt's own text.
fn telling_text(runs: &Runs, attempt: &Attempt) -> Name {
    let state = runs.attributes.label(attempt.attributes, Label::State);
    match runs.names.get(state) {
        "" => attempt.reason,
        PLAIN_FAILURE => attempt.reason.or(state),
        word if slurm_outcome(word).is_some_and(Outcome::is_bad) => state,
        _ => attempt.reason,
    }
}

/// The value that more than half of the values have, with its count. This is Boyer and Moore's vote.
pub(crate) fn majority<T: Copy + PartialEq>(values: impl Iterator<Item = T> + Clone) -> Option<(T, usize)> {
    let vote = |(leader, lead): (Option<T>, usize), value: T| match lead {
        0 => (Some(value), 1),
        _ if leader == Some(value) => (leader, lead + 1),
        _ => (leader, lead - 1),
    };
    let leader = values.clone().fold((None, 0), vote).0?;
    let count = values.clone().filter(|&value| value == leader).count();
    (2 * count > values.count()).then_some((leader, count))
}
