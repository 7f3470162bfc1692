//! The values that a number in a list or in a terminal's table may have.

use crate::model::{Phrase, ProblemKind};
use crate::read::error::Flaw;
use crate::words::phrase;

#[derive(Clone, Copy)]
pub struct Requirement {
    is_met_by: fn(f64) -> bool,
    complaint: fn(field: &str, value: &str) -> Phrase,
}

impl Requirement {
    /// The limit keeps every sum of costs, counts, sizes or speeds finite, and exact enough.
    pub const SUMMABLE: Requirement = Requirement {
        is_met_by: |number| number <= 1e12,
        complaint: |field, value| phrase!(read_cause_past_limit, field, value),
    };
    pub const NOT_NEGATIVE: Requirement = Requirement {
        is_met_by: |number| number >= 0.0,
        complaint: |field, value| phrase!(read_cause_must_not_be_negative, field, value),
    };
    /// It is for divisors, so it also refuses a number that is nearly 0.
    pub const POSITIVE: Requirement = Requirement {
        is_met_by: |number| number >= 1e-6,
        complaint: |field, value| phrase!(read_cause_must_be_positive, field, value),
    };
    pub const AT_LEAST_ONE: Requirement = Requirement {
        is_met_by: |number| number >= 1.0,
        complaint: |field, value| phrase!(read_cause_must_be_at_least_one, field, value),
    };
    pub const FRACTION: Requirement = Requirement {
        is_met_by: |number| (0.0..=1.0).contains(&number),
        complaint: |field, value| phrase!(read_cause_must_be_fraction, field, value),
    };
    /// Every whole number in this range is exact as a float.
    pub const AMOUNT: Requirement = Requirement {
        is_met_by: |number| (0.0..=1e15).contains(&number),
        complaint: |field, value| phrase!(read_cause_must_be_amount, field, value),
    };
    pub const ONE_TO_THREE: Requirement = Requirement {
        is_met_by: |number| [1.0, 2.0, 3.0].contains(&number),
        complaint: |field, value| phrase!(read_cause_must_be_one_to_three, field, value),
    };
    pub const ONE_TO_FOUR: Requirement = Requirement {
        is_met_by: |number| [1.0, 2.0, 3.0, 4.0].contains(&number),
        complaint: |field, value| phrase!(read_cause_must_be_one_to_four, field, value),
    };
    pub const ONE_TO_FIVE: Requirement = Requirement {
        is_met_by: |number| [1.0, 2.0, 3.0, 4.0, 5.0].contains(&number),
        complaint: |field, value| phrase!(read_cause_must_be_one_to_five, field, value),
    };

    /// `text` is the number as the file has it.
    pub fn check(self, number: f64, field: &str, text: &str) -> Result<(), Flaw> {
        if (self.is_met_by)(number) {
            Ok(())
        } else {
            Err(Flaw::of_value(ProblemKind::BadValue, field, text, self.complaint))
        }
    }
}
