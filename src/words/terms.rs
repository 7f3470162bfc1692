//! What people call the model's values.

use std::borrow::Cow;

use super::text;
use crate::model::attribute::Attribute;
use crate::model::classes::{LengthClass, Period, SizeClass};
use crate::model::{Dimension, Outcome, Problem, ProblemKind};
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
    // The id follows from the declaration, so a test and not the compiler checks that the catalogue has it.
    super::catalogue::fixed(&format!("attribute_{}", attribute.key()))
}

pub fn dimension(dimension: &Dimension) -> Cow<'static, str> {
    Cow::Borrowed(match dimension {
        Dimension::Label(label) => attribute(Attribute::Label(*label)),
        Dimension::Measure(measure) => attribute(Attribute::Measure(*measure)),
        Dimension::Tag(key) => return printable(key).into_owned().into(),
        Dimension::Node => text!(dimension_node),
        Dimension::Task => text!(dimension_task),
        Dimension::Suite => text!(dimension_suite),
        Dimension::Outcome => text!(dimension_outcome),
        Dimension::Size => text!(dimension_size),
        Dimension::Length => text!(dimension_length),
        Dimension::Period(Period::Day) => text!(dimension_day),
        Dimension::Period(Period::Week) => text!(dimension_week),
        Dimension::Period(Period::Month) => text!(dimension_month),
    })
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
pub fn problem(problem: &Problem) -> String {
    let count = problem.count;
    match problem.kind {
        ProblemKind::BrokenJson => text!(problem_broken_json, count),
        ProblemKind::NotARecord => text!(problem_not_a_record, count),
        ProblemKind::MissingField => text!(problem_missing_field, count),
        ProblemKind::BadTime => text!(problem_bad_time, count),
        ProblemKind::BadValue => text!(problem_bad_value, count),
        ProblemKind::BadRow => text!(problem_bad_row, count),
        ProblemKind::OutOfOrder => text!(problem_out_of_order, count),
        ProblemKind::RepeatedId => text!(problem_repeated_id, count),
        ProblemKind::Unmatched => text!(problem_unmatched, count),
        ProblemKind::EndBeforeStart => text!(problem_end_before_start, count),
        ProblemKind::UnknownStatus => text!(problem_unknown_status, count),
        ProblemKind::UnknownNodes => text!(problem_unknown_nodes, count),
        ProblemKind::OtherZone => text!(problem_other_zone, count),
        ProblemKind::NeverRan => text!(problem_never_ran, count),
        ProblemKind::StrayTime => text!(problem_stray_time, count),
        ProblemKind::StrayRecord => text!(problem_stray_record, count),
        ProblemKind::OtherMessage => text!(problem_other_message, count),
        ProblemKind::Repeated => text!(problem_repeated, count),
        ProblemKind::WithoutAttempt => text!(problem_without_attempt, count),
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
