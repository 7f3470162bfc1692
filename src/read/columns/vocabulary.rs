//! The words in which one tool's table differs from the usual ones.

use super::names::usual_keys;
use crate::model::{Outcome, Role};

/// All its words are in the form that `column_key` gives.
pub struct Vocabulary {
    /// The columns to look for, the likeliest first, in place of a role's usual ones.
    pub columns: &'static [(Role, &'static [&'static str])],
    /// The statuses that are not among the usual ones, or that mean something else here.
    pub statuses: &'static [(&'static str, Outcome)],
    /// Whether one column may have several roles.
    pub shares_columns: bool,
    /// Whether a column with a name such as "Queue time" may hold the length of the wait, and not the time of submit.
    pub submit_may_be_length: bool,
}

impl Vocabulary {
    pub const USUAL: Vocabulary =
        Vocabulary { columns: &[], statuses: &[], shares_columns: false, submit_may_be_length: false };

    pub fn keys_for(&self, role: Role) -> &'static [&'static str] {
        self.columns.iter().find(|(own, _)| *own == role).map_or(usual_keys(role), |(_, keys)| keys)
    }

    pub fn knows_column(&self, key: &str) -> bool {
        self.columns.iter().any(|(_, keys)| keys.contains(&key))
    }
}
