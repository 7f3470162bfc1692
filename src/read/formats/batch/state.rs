//! How far a job came, in Slurm's words. The rest of Runlens knows those, whichever scheduler ran the job.

use crate::model::Outcome;
use crate::read::intake::Intake;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum State {
    #[default]
    Pending,
    Running,
    Completed,
    Failed,
    Cancelled,
    Timeout,
    OutOfMemory,
    NodeFail,
    Deadline,
    Preempted,
    Requeued,
    /// It was moved to another cluster.
    Revoked,
    /// The record gives no state that is known, so the job has only an outcome.
    Unstated(Outcome),
}

impl State {
    /// For a code that the scheduler's manual does not have. The user can say what it means.
    pub fn of_unknown_code(field: &str, code: &str, intake: &mut Intake) -> State {
        State::Unstated(intake.status_from_user(code).unwrap_or_else(|| {
            intake.note_unknown_status(field, code);
            Outcome::Unknown
        }))
    }

    pub fn word_and_outcome(self) -> (&'static str, Outcome) {
        match self {
            State::Pending => ("PENDING", Outcome::Submitted),
            State::Running => ("RUNNING", Outcome::Running),
            State::Completed => ("COMPLETED", Outcome::Complete),
            State::Failed => ("FAILED", Outcome::Failed),
            State::Cancelled => ("CANCELLED", Outcome::Killed),
            State::Timeout => ("TIMEOUT", Outcome::Failed),
            State::OutOfMemory => ("OUT_OF_MEMORY", Outcome::Failed),
            State::NodeFail => ("NODE_FAIL", Outcome::Failed),
            State::Deadline => ("DEADLINE", Outcome::Failed),
            State::Preempted => ("PREEMPTED", Outcome::Failed),
            State::Requeued => ("REQUEUED", Outcome::Failed),
            State::Revoked => ("REVOKED", Outcome::Killed),
            State::Unstated(outcome) => ("", outcome),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::State::*;
    use crate::read::formats::slurm::state::outcome_of;

    #[test]
    fn each_word_has_the_outcome_that_it_has_in_slurm() {
        let ends = [Completed, Failed, Cancelled, Timeout, OutOfMemory, NodeFail, Deadline, Preempted, Requeued];
        for state in ends.into_iter().chain([Pending, Running, Revoked]) {
            let (word, outcome) = state.word_and_outcome();
            assert_eq!(outcome_of(word), Some(outcome), "{word}");
        }
    }
}
