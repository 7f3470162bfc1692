//! What a job's fields mean, in whichever shape sacct printed them. `docs/slurm.md` has the rules.

use crate::model::attribute::{Label, Measure};
use crate::model::{Attempt, Attributes, JobId, Name, Origin, Outcome, ProblemKind, Record, Span, Time, hostlist};
use crate::read::spelling::{best_fit, is_blank};
use crate::read::{Intake, ReadError, RecordError};
use crate::support::limits;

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

/// `CANCELLED by 123` has more than the state, and `OUT_OF_ME+` less.
fn known_state(state: &str) -> Option<(&'static str, Outcome)> {
    if state == "COMPLETED" {
        return Some(STATES[0]);
    }
    let word = &state[..state.bytes().position(|byte| byte == b' ').unwrap_or(state.len())];
    let cut = word.strip_suffix('+').filter(|start| start.len() >= 2);
    let fits = |name: &str| {
        name.get(..cut.map_or(name.len(), str::len))
            .is_some_and(|start| start.eq_ignore_ascii_case(cut.unwrap_or(word)))
    };
    STATES.iter().find(|(name, _)| fits(name)).copied()
}

/// Slurm's own spelling of the state that this text begins with.
pub fn slurm_state(text: &str) -> Option<&'static str> {
    known_state(text).map(|(word, _)| word)
}

pub fn outcome(state: &str) -> Option<Outcome> {
    known_state(state).map(|(_, outcome)| outcome)
}

/// `401`, `401.batch`, `500_3`, `500_[4-6]` or `93+1`.
pub fn is_id(text: &str) -> bool {
    is_id_in_bytes(text.as_bytes())
}

#[inline]
pub fn is_id_in_bytes(text: &[u8]) -> bool {
    match text.split_at(text.iter().take_while(|byte| byte.is_ascii_digit()).count()) {
        ([], _) => false,
        (_, [b'.' | b'_' | b'+', rest @ ..]) => !rest.contains(&b' '),
        (_, rest) => rest.is_empty(),
    }
}

/// A text that is absent is empty.
#[derive(Default)]
pub struct Job<'a> {
    pub id: &'a str,
    pub name: &'a str,
    pub user: &'a str,
    pub cluster: &'a str,
    pub state: &'a str,
    pub nodes: &'a str,
    /// Its submit, start and end, each as the first and last instant that it can mean.
    pub times: [Option<[Time; 2]>; 3],
    pub elapsed: Option<Span>,
    pub cores: u32,
}

impl Job<'_> {
    pub fn add_to(&self, intake: &mut Intake) -> Result<(), RecordError> {
        let attempt = self.attempt(intake)?;
        let line = intake.line;
        let server = intake.name(self.cluster);
        let group = intake.source.attributes.label(attempt.attributes, Label::User);
        let mut add = |id: &str| {
            let attempt = Attempt { job: JobId::new(id, &mut intake.source.names), ..attempt };
            let task = intake.name(if self.name.is_empty() { id } else { self.name });
            intake.push_record(Record { task, server, group, cycle: intake.day_of(&attempt), attempt })
        };
        if !self.id.contains('[') {
            return add(self.id);
        }
        // `%2` is how many elements may run at once.
        let elements =
            self.id.split_once('%').filter(|_| self.id.ends_with(']')).map(|(elements, _)| format!("{elements}]"));
        let elements = elements.as_deref().unwrap_or(self.id);
        match Some(elements).filter(|id| id.contains('[')).and_then(hostlist::count) {
            Some(count) if count > limits::LIST_ITEMS as u64 => {
                Err(ReadError::ListTooLong(line, "array elements").into())
            }
            Some(_) => hostlist::names(elements).iter().try_for_each(|id| add(id)),
            None => {
                add(self.id)?;
                intake.warn(
                    "Some lists of array elements are cut off, and count as one job each. Export with --parsable2."
                        .to_owned(),
                );
                Ok(())
            }
        }
    }

    fn outcome(&self, [_, started, ended]: [Option<Time>; 3], intake: &mut Intake) -> Outcome {
        match (self.state, started, ended) {
            ("", _, Some(_)) => Outcome::Complete,
            ("", Some(_), _) => Outcome::Running,
            ("", ..) => Outcome::Submitted,
            (state, ..) => outcome(state).unwrap_or_else(|| {
                intake.flaw(RecordError::found(ProblemKind::UnknownStatus, "State", state, ""));
                Outcome::Unknown
            }),
        }
    }

    fn has_nodes(&self) -> bool {
        !(is_blank(self.nodes) || self.nodes.starts_with("None"))
    }

    /// `None` if it never ran.
    fn start(&self, [_, started, ended]: [Option<Time>; 3], outcome: Outcome) -> Option<Time> {
        // Older versions give a job that ended in the queue its end as a start.
        let was_given_no_nodes = !self.has_nodes() && (outcome == Outcome::Killed || !self.nodes.is_empty());
        if outcome == Outcome::Submitted || (outcome.is_bad() && was_given_no_nodes && started == ended) {
            return None;
        }
        let ran_for = self.elapsed.filter(|&elapsed| self.has_nodes() || elapsed > Span::ZERO);
        started.or_else(|| Some(ended? - ran_for?))
    }

    /// The seconds between start and end that `Elapsed` does not count.
    fn paused(&self, started: Time, ended: Time) -> Option<i32> {
        let elapsed = self.elapsed?;
        let paused = ended - started - elapsed;
        // A clock change can put the end up to an hour before the start. Anything more is damage.
        let is_sound = ended >= started || (elapsed > Span::ZERO && paused.abs() <= Span::HOUR);
        is_sound.then(|| paused.secs_f64().round() as i32)
    }

    fn resources(&self, intake: &mut Intake) -> Result<Name, RecordError> {
        if !self.has_nodes() {
            return Ok(Name::EMPTY);
        }
        Ok(intake.resources(self.nodes)?.filter(|_| !self.nodes.ends_with('+')).unwrap_or_else(|| {
            let advice = ". If it is cut off, export with --parsable2";
            intake.flaw(RecordError::found(ProblemKind::UnknownNodes, "NodeList", self.nodes, advice));
            Name::EMPTY
        }))
    }

    fn attempt(&self, intake: &mut Intake) -> Result<Attempt, RecordError> {
        let times @ [submitted, _, ended] = best_fit(self.times, self.elapsed);
        let outcome = self.outcome(times, intake);
        let started = self.start(times, outcome);
        let so_far = started.zip(self.elapsed).map(|(started, elapsed)| started + elapsed);
        let ended = ended.or(so_far).filter(|_| !outcome.is_open());
        intake.source.exported_at = intake.source.exported_at.max(so_far.filter(|_| outcome.is_open()));
        if submitted.or(started).or(ended).is_none() {
            return Err(RecordError::Skip(ProblemKind::NeverRan, "it has no time at all".to_owned()));
        }
        let resources = if started.is_some() { self.resources(intake)? } else { Name::EMPTY };
        let mut attributes = Attributes::default();
        attributes[Label::User] = intake.name(self.user);
        attributes[Label::State] = intake.name(slurm_state(self.state).unwrap_or_default());
        attributes[Measure::Cores] = (started.is_some() && self.cores > 0).then_some(self.cores.into());
        let paused = started.zip(ended).and_then(|(started, ended)| self.paused(started, ended)).unwrap_or(0);
        let reason = intake.name(if outcome >= Outcome::Unknown { self.state } else { "" });
        Ok(Attempt {
            submitted,
            started,
            ended,
            outcome,
            origin: Origin::BatchJobs,
            reason,
            resources,
            attributes: intake.source.attributes.push(&attributes),
            paused,
            ..Attempt::default()
        })
    }
}
