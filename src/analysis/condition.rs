//! A filter's condition on a label, a measure, or another dimension.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use super::error::QueryError;
use crate::model::attribute::{Label, Measure, Privacy};
use crate::model::classes::{LengthClass, SizeClass};
use crate::model::{Attempt, Day, Dimension, Outcome, Runs, Span, Task, hostlist, tags};

/// A value that an attempt must have, written `user=ada`, `node=n07` or `size=5-8`.
///
/// An empty value asks for the attempts that have none.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Condition {
    #[doc(hidden)]
    pub dimension: Dimension,
    #[doc(hidden)]
    pub value: String,
    parsed: Parsed,
}

/// The value, read once, for the dimensions that do not compare text.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
enum Parsed {
    Nothing,
    Number(f64),
    Outcome(Outcome),
    Size(SizeClass),
    Length(LengthClass),
    /// The first day, and the day after the last.
    Days(Day, Day),
}

impl Condition {
    /// It is `None` if the dimension has no such value.
    #[doc(hidden)]
    pub fn new(dimension: Dimension, value: &str) -> Option<Condition> {
        let parsed = match &dimension {
            _ if value.is_empty() => Parsed::Nothing,
            Dimension::Measure(_) => Parsed::Number(value.parse().ok().filter(|number: &f64| number.is_finite())?),
            Dimension::Outcome => Parsed::Outcome(value.parse().ok()?),
            Dimension::Size => Parsed::Size(SizeClass::with_key(value)?),
            Dimension::Length => Parsed::Length(LengthClass::with_key(value)?),
            Dimension::Period(period) => {
                let (first, end) = period.around(period.day_with_key(value)?);
                Parsed::Days(first, end)
            }
            Dimension::Label(_) | Dimension::Tag(_) | Dimension::Node | Dimension::Task | Dimension::Suite => {
                Parsed::Nothing
            }
        };
        Some(Condition { dimension, value: value.to_owned(), parsed })
    }

    /// The first day and the day after the last, if it asks for a period.
    pub(crate) fn days(&self) -> Option<(Day, Day)> {
        if let Parsed::Days(first, end) = self.parsed { Some((first, end)) } else { None }
    }

    /// Whether it asks for a task or a suite, and so holds for all of a task's attempts or for none.
    pub(crate) fn is_on_task(&self) -> bool {
        matches!(self.dimension, Dimension::Task | Dimension::Suite)
    }

    /// A condition on attempts holds for every task.
    pub(crate) fn holds_for_task(&self, runs: &Runs, task: &Task) -> bool {
        match self.dimension {
            Dimension::Task => runs.path(task) == self.value,
            Dimension::Suite => runs.suite(task) == self.value.trim_start_matches('/'),
            _ => true,
        }
    }

    /// A condition on tasks holds for every attempt.
    pub(crate) fn holds(&self, runs: &Runs, attempt: &Attempt) -> bool {
        let is = |own: Option<Parsed>| own.unwrap_or(Parsed::Nothing) == self.parsed;
        match &self.dimension {
            Dimension::Task | Dimension::Suite => true,
            // A scheduler's fixed words may be typed in any case, while two names can differ in just that.
            Dimension::Label(label) if label.declaration().privacy == Privacy::Public => {
                runs.label(attempt, *label).eq_ignore_ascii_case(&self.value)
            }
            Dimension::Label(label) => runs.label(attempt, *label) == self.value,
            Dimension::Tag(key) => tags::value(runs.label(attempt, Label::Tags), key) == self.value,
            Dimension::Node => hostlist::contains(runs.names.get(attempt.resources), &self.value),
            Dimension::Measure(measure) => is(runs.measure(attempt, *measure).map(Parsed::Number)),
            Dimension::Outcome => is(Some(Parsed::Outcome(attempt.outcome))),
            Dimension::Size => is(runs.measure(attempt, Measure::Cores).map(SizeClass::of).map(Parsed::Size)),
            Dimension::Length => is(runs.run_time_so_far(attempt).map(LengthClass::of).map(Parsed::Length)),
            Dimension::Period(_) => self.days().is_some_and(|days| ran_within(runs, attempt, days)),
        }
    }
}

/// An attempt that never ran counts on the day of its first time.
fn ran_within(runs: &Runs, attempt: &Attempt, (first, end): (Day, Day)) -> bool {
    let ran = runs.ran(attempt);
    let from = ran.map_or(attempt.first_time(), |ran| ran.from);
    let last_moment = ran.map_or(from, |ran| from.max(ran.to - Span(1)));
    runs.source_zone.day_of(from) < end && runs.source_zone.day_of(last_moment) >= first
}

impl FromStr for Condition {
    type Err = String;

    fn from_str(text: &str) -> Result<Condition, String> {
        let key_and_value = text.split_once('=').filter(|(key, _)| !key.trim().is_empty());
        let (key, value) = key_and_value.ok_or_else(|| QueryError::bad_condition().to_string())?;
        let Ok(dimension) = key.parse::<Dimension>();
        Condition::new(dimension.clone(), value.trim()).ok_or_else(|| QueryError::bad_value(&dimension).to_string())
    }
}

impl fmt::Display for Condition {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}={}", self.dimension, self.value)
    }
}
