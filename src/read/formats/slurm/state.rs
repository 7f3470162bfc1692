//! The states of Slurm's jobs.

use crate::model::Outcome;

const STATES: [(&str, Outcome); 22] = [
    ("COMPLETED", Outcome::Complete),
    ("FAILED", Outcome::Failed),
    ("CANCELLED", Outcome::Killed),
    ("TIMEOUT", Outcome::Failed),
    ("OUT_OF_MEMORY", Outcome::Failed),
    ("NODE_FAIL", Outcome::Failed),
    ("BOOT_FAIL", Outcome::Failed),
    ("DEADLINE", Outcome::Failed),
    ("PREEMPTED", Outcome::Failed),
    ("REQUEUED", Outcome::Failed),
    ("SPECIAL_EXIT", Outcome::Failed),
    ("REVOKED", Outcome::Killed),
    ("RESIZING", Outcome::Unknown),
    ("PENDING", Outcome::Submitted),
    ("REQUEUE_HOLD", Outcome::Submitted),
    ("REQUEUE_FED", Outcome::Submitted),
    ("RUNNING", Outcome::Running),
    ("SUSPENDED", Outcome::Running),
    ("STOPPED", Outcome::Running),
    ("CONFIGURING", Outcome::Running),
    ("COMPLETING", Outcome::Running),
    ("STAGE_OUT", Outcome::Running),
];

/// The state's name and outcome. The text may have more than the name, as in `CANCELLED by 123`, or be cut short by its
/// column's width, as in `OUT_OF_ME+`.
fn find_state(text: &str) -> Option<(&'static str, Outcome)> {
    /// A name that is cut shorter than this could be almost any.
    const SHORTEST_CUT_NAME: usize = 2;
    // Most jobs have this state.
    if text == "COMPLETED" {
        return Some(("COMPLETED", Outcome::Complete));
    }
    let word = &text[..text.bytes().position(|byte| byte == b' ').unwrap_or(text.len())];
    let cut_name = word.strip_suffix('+').filter(|start| start.len() >= SHORTEST_CUT_NAME);
    let fits = |name: &str| match cut_name {
        Some(cut_name) => name.get(..cut_name.len()).is_some_and(|start| start.eq_ignore_ascii_case(cut_name)),
        None => name.eq_ignore_ascii_case(word),
    };
    STATES.iter().find(|(name, _)| fits(name)).copied()
}

/// Slurm's own name for the state that this text begins with.
pub fn slurm_state(text: &str) -> Option<&'static str> {
    find_state(text).map(|(name, _)| name)
}

pub fn outcome_of(state: &str) -> Option<Outcome> {
    find_state(state).map(|(_, outcome)| outcome)
}

pub fn is_state(text: &str) -> bool {
    find_state(text).is_some()
}
