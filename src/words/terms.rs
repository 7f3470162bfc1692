//! What people call the model's values.

use super::text;
use crate::model::attribute::Attribute;
use crate::model::{Outcome, Problem, ProblemKind};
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_attribute_has_a_title() {
        assert!(Attribute::all().map(attribute).all(|title| !title.is_empty()));
    }
}
