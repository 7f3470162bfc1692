//! What a job's fields mean, in whichever shape sacct printed them.

use std::ops::Range;

use super::array;
use super::facts::Facts;
use super::state::{outcome_of, slurm_state};
use crate::model::attribute::Label;
use crate::model::{Attempt, Attributes, JobId, Name, Outcome, ProblemKind, Record, Span, Time};
use crate::read::error::{Flaw, RecordError};
use crate::read::intake::Intake;
use crate::read::values::is_blank;
use crate::read::values::repeated_hour::{Instants, Milestones};
use crate::words::phrase;

/// Slurm's number for "none" is a time on 7 February 2106, which some versions print in the local zone.
pub const NO_TIME: Range<Span> = Span::seconds(0xffff_fffe - 86_400)..Span::seconds(0xffff_fffe + 86_400);

/// Whether it is like `401`, `401.batch`, `500_3`, `500_[4-6]` or `93+1`.
#[inline]
pub fn is_job_id(text: impl AsRef<[u8]>) -> bool {
    let text = text.as_ref();
    match text.split_at(text.iter().take_while(|byte| byte.is_ascii_digit()).count()) {
        ([], _) => false,
        (_, [b'.' | b'_' | b'+', rest @ ..]) => !rest.contains(&b' '),
        (_, rest) => rest.is_empty(),
    }
}

/// One row of sacct's output. A text that the output lacks is empty.
pub struct Job<'a> {
    pub id: &'a str,
    pub name: &'a str,
    pub user: &'a str,
    /// Its task stands under this if it has no user.
    pub group: &'a str,
    pub cluster: &'a str,
    pub state: &'a str,
    pub nodes: &'a str,
    pub times: Milestones<Option<Instants>>,
    pub elapsed: Option<Span>,
    /// It is 0 if it is not known.
    pub cores: u32,
    pub facts: Facts<'a>,
}

impl Job<'_> {
    /// Adds its attempt. The pending elements of an array share one row, and get an attempt each.
    pub fn add_to(&self, intake: &mut Intake) -> Result<(), RecordError> {
        let attempt = self.attempt(intake)?;
        let line = intake.line;
        let server = intake.name(self.cluster);
        let user = intake.source.attributes.label(attempt.attributes, Label::User);
        let group = if user == Name::EMPTY { intake.name(self.group) } else { user };
        let mut add_with_id = |id: &str| {
            let attempt = Attempt { job: JobId::new(id, &mut intake.source.names), ..attempt };
            let task = intake.name(if self.name.is_empty() { id } else { self.name });
            intake.push_record(Record { task, server, group, cycle: intake.default_cycle(&attempt), attempt })
        };
        if !self.id.contains('[') {
            return add_with_id(self.id);
        }
        let elements = array::elements(self.id, line)?;
        elements.ids.iter().try_for_each(|id| add_with_id(id))?;
        if elements.is_cut {
            intake.warn(phrase!(read_warning_cut_array_lists));
        }
        Ok(())
    }

    fn attempt(&self, intake: &mut Intake) -> Result<Attempt, RecordError> {
        let times = self.known_times(intake);
        let outcome = self.outcome(&times, intake);
        let started = self.start(&times, outcome);
        let start_plus_elapsed = started.zip(self.elapsed).map(|(started, elapsed)| started + elapsed);
        let ended = if outcome.is_open() {
            // A job that is still running shows when sacct was called.
            intake.source.exported_at = intake.source.exported_at.max(start_plus_elapsed);
            None
        } else {
            times.end.or(start_plus_elapsed)
        };
        if times.submit.or(started).or(ended).is_none() {
            return Err(Flaw::new(ProblemKind::NeverRan, || phrase!(read_cause_no_time)).into());
        }

        let resources = if started.is_some() { self.resources(intake)? } else { Name::EMPTY };
        let has_reason = outcome >= Outcome::Unknown;
        let attempt = Attempt {
            submitted: times.submit,
            started,
            ended,
            outcome,
            origin: intake.row_origin,
            reason: intake.name(if has_reason { self.state } else { "" }),
            resources,
            paused: started.zip(ended).and_then(|(started, ended)| self.paused_seconds(started, ended)).unwrap_or(0),
            ..Attempt::default()
        };
        let attributes = self.attributes(&attempt, intake);
        Ok(Attempt { attributes: intake.source.attributes.push(&attributes), ..attempt })
    }

    #[inline]
    fn known_times(&self, intake: &mut Intake) -> Milestones<Option<Time>> {
        let Milestones { submit, start, end } = self.times.best_fit(self.elapsed);
        let known = |time: Option<Time>| time.filter(|&time| !NO_TIME.contains(&(time - Time::ZERO)));
        let times = Milestones { submit: known(submit), start: known(start), end: known(end) };
        // After a resize, 22.05 gives the job's first start and the time of the resize as the submit.
        let is_borne_out = times.end >= times.submit
            && times.start.zip(self.elapsed).map(|(start, elapsed)| start + elapsed) == times.end;
        if is_borne_out { times } else { intake.without_stray(times) }
    }

    #[inline]
    fn attributes(&self, attempt: &Attempt, intake: &mut Intake) -> Attributes {
        let mut attributes = Attributes::default();
        attributes[Label::User] = intake.name(self.user);
        attributes[Label::State] = intake.name(slurm_state(self.state).unwrap_or_default());
        self.facts.fill(&mut attributes, attempt, (self.cores > 0).then_some(self.cores.into()), intake);
        attributes
    }

    fn outcome(&self, times: &Milestones<Option<Time>>, intake: &mut Intake) -> Outcome {
        match self.state {
            "" if times.end.is_some() => Outcome::Complete,
            "" if times.start.is_some() => Outcome::Running,
            "" => Outcome::Submitted,
            state => intake.status_from_user(state).or_else(|| outcome_of(state)).unwrap_or_else(|| {
                intake.note_unknown_status("State", state);
                Outcome::Unknown
            }),
        }
    }

    /// A job that was given none has "None assigned".
    fn has_nodes(&self) -> bool {
        !(is_blank(self.nodes) || self.nodes.starts_with("None"))
    }

    /// `None` if it never ran.
    fn start(&self, times: &Milestones<Option<Time>>, outcome: Outcome) -> Option<Time> {
        // Older versions give a job that ended in the queue its end as a start.
        let was_given_no_nodes = !self.has_nodes() && (outcome == Outcome::Killed || !self.nodes.is_empty());
        let ended_in_queue = outcome.is_bad() && was_given_no_nodes && times.start == times.end;
        if outcome == Outcome::Submitted || ended_in_queue {
            return None;
        }
        let run_time = self.elapsed.filter(|&elapsed| self.has_nodes() || elapsed > Span::ZERO);
        times.start.or_else(|| Some(times.end? - run_time?))
    }

    /// The time between start and end that `Elapsed` does not count.
    fn paused_seconds(&self, started: Time, ended: Time) -> Option<i32> {
        let elapsed = self.elapsed?;
        let paused = ended - started - elapsed;
        // A change of the clocks can put the end up to an hour before the start. Anything more is damage.
        let is_plausible = ended >= started || (elapsed > Span::ZERO && paused.abs() <= Span::HOUR);
        is_plausible.then(|| paused.secs_f64().round() as i32)
    }

    fn resources(&self, intake: &mut Intake) -> Result<Name, RecordError> {
        if !self.has_nodes() {
            return Ok(Name::EMPTY);
        }
        match intake.node_list(self.nodes)? {
            // sacct ends a value that is too wide for its column with a plus.
            Some(nodes) if !self.nodes.ends_with('+') => Ok(nodes),
            _ => {
                let wording = |field: &str, value: &str| phrase!(read_cause_bad_node_list, field, value);
                intake.note_flaw(Flaw::of_value(ProblemKind::UnknownNodes, "NodeList", self.nodes, wording));
                Ok(Name::EMPTY)
            }
        }
    }
}
