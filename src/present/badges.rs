//! Outcomes and situations as [`Badge`]s.

use super::table::Badge;
use crate::model::{Outcome, State};
use crate::words::{self, text};

/// How an attempt ended.
pub fn outcome(outcome: Outcome) -> Badge {
    Badge { text: words::outcome(outcome), class: outcome.name(), hint: None }
}

/// The state that a task reached on one cycle. The hint says what the state means.
pub fn situation(state: State) -> Badge {
    let (text, hint) = match state {
        State::Initial => (text!(badge_initial), text!(badge_initial_hint)),
        State::Submit => (text!(badge_submit), text!(badge_submit_hint)),
        State::Active => (text!(badge_active), text!(badge_active_hint)),
        State::Complete => (text!(badge_complete), text!(badge_complete_hint)),
        State::Error => (text!(badge_error), text!(badge_error_hint)),
        State::Unknown => (text!(badge_unknown), text!(badge_unknown_hint)),
    };
    Badge { text, class: state.name(), hint: Some(hint.to_owned()) }
}
