//! The states of Slurm's jobs.

use crate::model::Outcome;

const STATES: [(&str, Outcome); 24] = [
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
    ("RESV_DEL_HOLD", Outcome::Submitted),
    ("RUNNING", Outcome::Running),
    ("SIGNALING", Outcome::Running),
    ("SUSPENDED", Outcome::Running),
    ("STOPPED", Outcome::Running),
    ("CONFIGURING", Outcome::Running),
    ("COMPLETING", Outcome::Running),
    ("STAGE_OUT", Outcome::Running),
];

/// The flags that sacct's text shows in place of the base state, in the order in which Slurm tries them.
const SHOWN_FLAGS: [&str; 12] = [
    "COMPLETING",
    "STAGE_OUT",
    "CONFIGURING",
    "RESIZING",
    "REQUEUED",
    "REQUEUE_FED",
    "REQUEUE_HOLD",
    "SPECIAL_EXIT",
    "STOPPED",
    "REVOKED",
    "RESV_DEL_HOLD",
    "SIGNALING",
];

/// One state for a base state and its flags. A requeued try is `PENDING` with the flag `REQUEUED`.
///
/// A base state that says how the job ended is kept, since no flag says more than that.
pub fn shown_state<'s>(base_and_flags: &[&'s str]) -> &'s str {
    let base = base_and_flags.first().copied().unwrap_or_default();
    let flag = SHOWN_FLAGS.into_iter().find(|flag| base_and_flags.contains(flag));
    flag.filter(|_| outcome_of(base).is_none_or(Outcome::is_open)).unwrap_or(base)
}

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
