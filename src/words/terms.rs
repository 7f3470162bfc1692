//! What people call the model's values.

use super::{phrase, text};
use crate::model::attribute::Attribute;
use crate::model::classes::{LengthClass, Period, SizeClass};
use crate::model::{Dimension, Outcome, Phrase, Problem, ProblemKind};
use crate::support::text::printable;

pub fn outcome(outcome: Outcome) -> &'static str {
    match outcome {
        Outcome::Complete => text!(outcome_complete),
        Outcome::Failed => text!(outcome_failed),
        Outcome::Killed => text!(outcome_killed),
        Outcome::ForcedComplete => text!(outcome_forced_complete),
        Outcome::Running => text!(outcome_running),
        Outcome::Submitted => text!(outcome_submitted),
        Outcome::Unknown => text!(outcome_unknown),
    }
}

pub fn attribute(attribute: Attribute) -> &'static str {
    super::catalogue::fixed(&attribute_id(attribute))
}

/// The id follows from the declaration, so a test and not the compiler checks that the catalogue has it.
fn attribute_id(attribute: Attribute) -> String {
    format!("attribute_{}", attribute.key())
}

pub fn dimension(dimension: &Dimension) -> Phrase {
    let title = |attribute| Phrase::Entry(attribute_id(attribute).into(), Vec::new());
    match dimension {
        Dimension::Label(label) => title(Attribute::Label(*label)),
        Dimension::Measure(measure) => title(Attribute::Measure(*measure)),
        Dimension::Tag(key) => Phrase::text(printable(key)),
        Dimension::Node => phrase!(dimension_node),
        Dimension::Task => phrase!(dimension_task),
        Dimension::Suite => phrase!(dimension_suite),
        Dimension::Outcome => phrase!(dimension_outcome),
        Dimension::Size => phrase!(dimension_size),
        Dimension::Length => phrase!(dimension_length),
        Dimension::Period(Period::Day) => phrase!(dimension_day),
        Dimension::Period(Period::Week) => phrase!(dimension_week),
        Dimension::Period(Period::Month) => phrase!(dimension_month),
    }
}

/// What people call the value with this key: "5 to 8 cores" for `5-8`, and "(none)" for no value.
pub fn dimension_value(dimension: &Dimension, key: &str) -> String {
    let worded = match dimension {
        _ if key.is_empty() => Some(text!(dimension_no_value).to_owned()),
        Dimension::Measure(measure) => key.parse().ok().map(|value| measure.declaration().unit.text(value)),
        Dimension::Node => Some(resource(key)),
        Dimension::Outcome => key.parse().ok().map(|value| outcome(value).to_owned()),
        Dimension::Size => SizeClass::with_key(key).map(size),
        Dimension::Length => LengthClass::with_key(key).map(length),
        _ => None,
    };
    worded.unwrap_or_else(|| printable(key).into_owned())
}

fn size(class: SizeClass) -> String {
    match class.fewest_and_most() {
        (fewest, most) if fewest == most => text!(count_cores, count = most),
        (fewest, most) => text!(size_class, fewest, most),
    }
}

fn length(class: LengthClass) -> String {
    match class.bounds() {
        (Some(shortest), Some(longest)) => text!(length_class, shortest, longest),
        (Some(shortest), None) => text!(length_class_longest, shortest),
        (None, longest) => text!(length_class_shortest, longest = longest.unwrap_or_default()),
    }
}

/// A resource's name. A name that is a bare number gets a prefix, or it would be taken for a count.
pub fn resource(name: &str) -> String {
    if name.bytes().all(|byte| byte.is_ascii_digit()) {
        text!(numbered_resource, number = name)
    } else {
        printable(name).into_owned()
    }
}

/// "3 records skipped: broken or cut-off JSON"
pub fn problem(problem: &Problem) -> Phrase {
    let count = problem.count;
    match problem.kind {
        ProblemKind::BrokenJson => phrase!(problem_broken_json, count),
        ProblemKind::NotARecord => phrase!(problem_not_a_record, count),
        ProblemKind::MissingField => phrase!(problem_missing_field, count),
        ProblemKind::BadTime => phrase!(problem_bad_time, count),
        ProblemKind::BadValue => phrase!(problem_bad_value, count),
        ProblemKind::BadRow => phrase!(problem_bad_row, count),
        ProblemKind::OutOfOrder => phrase!(problem_out_of_order, count),
        ProblemKind::RepeatedId => phrase!(problem_repeated_id, count),
        ProblemKind::Unmatched => phrase!(problem_unmatched, count),
        ProblemKind::EndBeforeStart => phrase!(problem_end_before_start, count),
        ProblemKind::UnknownStatus => phrase!(problem_unknown_status, count),
        ProblemKind::UnknownNodes => phrase!(problem_unknown_nodes, count),
        ProblemKind::OtherZone => phrase!(problem_other_zone, count),
        ProblemKind::NeverRan => phrase!(problem_never_ran, count),
        ProblemKind::StrayTime => phrase!(problem_stray_time, count),
        ProblemKind::StrayRecord => phrase!(problem_stray_record, count),
        ProblemKind::OtherMessage => phrase!(problem_other_message, count),
        ProblemKind::Repeated => phrase!(problem_repeated, count),
        ProblemKind::WithoutAttempt => phrase!(problem_without_attempt, count),
    }
}

/// The text of a deadline's target, which can be a long list of paths, cut short and safe to show.
pub fn target(text: &str) -> String {
    const MAX_CHARS: usize = 120;
    crate::support::text::excerpt(text.as_bytes(), MAX_CHARS)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_attribute_has_a_title() {
        assert!(Attribute::all().map(attribute).all(|title| !title.is_empty()));
    }
}
