//! Turns a batch job into an attempt.

use foldhash::HashSet;

use super::state::State;
use crate::model::attribute::{Label, Measure};
use crate::model::{Attempt, Attributes, JobId, Name, Outcome, ProblemKind, Record, Span, Time, Zone};
use crate::read::error::{Flaw, RecordError};
use crate::read::intake::Intake;
use crate::read::values::repeated_hour::Milestones;
use crate::words::phrase;

/// A larger measure is damage, or a scheduler's number for "no limit". A snapshot holds none either.
pub const LARGEST_MEASURE: f64 = 1e15;
const MOST_CORES: f64 = 1e9;

/// One try of a job. A text that the record lacks is empty.
#[derive(Clone, Default)]
pub struct Job<'a> {
    pub id: &'a str,
    pub name: &'a str,
    pub cluster: &'a str,
    pub user: &'a str,
    pub account: &'a str,
    pub queue: &'a str,
    pub times: Milestones<Option<Time>>,
    /// The time between start and end in which it did not run.
    pub paused: Span,
    /// The zone whose days are the cycles, if the file names one.
    pub zone: Option<Zone>,
    pub state: State,
    pub exit: &'a str,
    /// The scheduler's own words for a bad end, if it has any.
    pub reason: &'a str,
    /// Each host once, as [`distinct`] gives them.
    pub hosts: &'a [&'a str],
    pub measures: Measures,
}

/// They are for the whole job, in seconds and bytes. A negative one is not known.
#[derive(Clone, Copy, Default)]
pub struct Measures {
    pub cores: Option<f64>,
    pub nodes: Option<f64>,
    pub gpus: Option<f64>,
    pub held: Option<f64>,
    pub time_limit: Option<f64>,
    pub memory_requested: Option<f64>,
    pub memory_peak: Option<f64>,
    pub cpu_time: Option<f64>,
}

/// A job that no longer borrows from its line, and can be added later.
#[derive(Clone, Copy)]
pub struct Prepared {
    pub record: Record,
    attributes: Attributes,
}

impl Prepared {
    pub fn add_to(mut self, intake: &mut Intake) -> Result<(), RecordError> {
        let Record { server, attempt, .. } = self.record;
        let state = intake.source.names.get(self.attributes[Label::State]);
        let is_end_alone = attempt.submitted.or(attempt.started).is_none();
        if attempt.outcome.is_open() || is_end_alone || attempt.origin.requeued_states().contains(&state) {
            intake.source.partial_jobs.push((server, attempt.job));
        }
        self.record.attempt.attributes = intake.source.attributes.push(&self.attributes);
        intake.push_record(self.record)
    }
}

impl Job<'_> {
    pub fn prepare(&self, intake: &mut Intake) -> Result<Prepared, RecordError> {
        let times = intake.without_stray(self.times);
        if times.submit.or(times.start).or(times.end).is_none() {
            return Err(Flaw::new(ProblemKind::NeverRan, || phrase!(read_cause_no_time)).into());
        }
        let (word, outcome) = self.state.word_and_outcome();
        let reason = if self.reason.is_empty() { word } else { self.reason };
        let attempt = Attempt {
            submitted: times.submit,
            started: times.start,
            ended: times.end,
            outcome,
            origin: intake.row_origin,
            job: JobId::new(self.id, &mut intake.source.names),
            reason: intake.name(if outcome >= Outcome::Unknown { reason } else { "" }),
            resources: if times.start.is_some() { node_list(self.hosts, intake)? } else { Name::EMPTY },
            paused: self.paused.secs_f64().round() as i32,
            ..Attempt::default()
        };
        let cycle = match self.zone {
            Some(zone) => zone.cycle_of(attempt.first_time(), intake.options.day_starts.0).into(),
            None => intake.default_cycle(&attempt),
        };
        let attributes = self.attributes(&attempt, word, intake);
        let task = intake.name(if self.name.is_empty() { self.id } else { self.name });
        let record = Record { task, server: intake.name(self.cluster), group: attributes[Label::User], cycle, attempt };
        Ok(Prepared { record, attributes })
    }

    fn attributes(&self, attempt: &Attempt, state: &str, intake: &mut Intake) -> Attributes {
        let mut attributes = Attributes::default();
        for (label, text) in [
            (Label::User, self.user),
            (Label::Account, self.account),
            (Label::Partition, self.queue),
            (Label::State, state),
            (Label::Exit, self.exit),
        ] {
            attributes[label] = intake.name(text);
        }

        let known = |value: Option<f64>| value.filter(|value| (0.0..=LARGEST_MEASURE).contains(value));
        // Schedulers write 0 for a limit that was not set, and for memory that they did not sample.
        let positive = |value| known(value).filter(|&value| value > 0.0);
        let Measures { cores, nodes, gpus, held, time_limit, memory_requested, memory_peak, cpu_time } = self.measures;
        let waited = attempt.wait().map_or(f64::INFINITY, Span::secs_f64);
        attributes[Measure::Held] = attempt.submitted.and(known(held)).map(|held| held.min(waited));
        attributes[Measure::TimeLimit] = positive(time_limit);
        attributes[Measure::MemoryRequested] = positive(memory_requested).map(f64::round);
        if attempt.started.is_some() {
            attributes[Measure::Cores] = positive(cores).filter(|&cores| cores <= MOST_CORES).map(f64::ceil);
            attributes[Measure::Nodes] = positive(nodes);
            attributes[Measure::Gpus] = positive(gpus);
            attributes[Measure::MemoryPeak] = positive(memory_peak).map(f64::round);
            attributes[Measure::CpuTime] = known(cpu_time);
        }
        attributes
    }
}

/// Each host once, in their order. Schedulers name a host again for each of its cores.
pub fn distinct(mut hosts: Vec<&str>) -> Vec<&str> {
    hosts.retain(|host| !host.is_empty());
    hosts.dedup();
    if hosts.len() > 2 {
        let mut seen = HashSet::default();
        hosts.retain(|&host| seen.insert(host));
    }
    hosts
}

/// It is empty, and the record gets a flaw, if a name would be taken for a list of nodes itself.
pub fn node_list(hosts: &[&str], intake: &mut Intake) -> Result<Name, RecordError> {
    if let Some(host) = hosts.iter().find(|host| host.contains(['[', ']', ','])) {
        let wording = |value: &str| phrase!(read_cause_value, field = phrase!(read_field_host), value);
        intake.note_flaw(Flaw::quoting(ProblemKind::UnknownNodes, host, wording));
        return Ok(Name::EMPTY);
    }
    match hosts {
        [] => Ok(Name::EMPTY),
        [only] => Ok(intake.name(only)),
        several => Ok(intake.node_list(&several.join(","))?.unwrap_or_default()),
    }
}

/// The tries that a file has told of. One job cannot start and end twice at the same times, whatever else differs.
#[derive(Default)]
pub struct SeenTries(HashSet<(JobId, Name, [Option<Time>; 3])>);

impl SeenTries {
    /// `part` names a task of a parallel job, and is empty for the job itself.
    pub fn refuse_repeat(&mut self, attempt: &Attempt, part: Name) -> Result<(), RecordError> {
        self.0.try_reserve(1)?;
        if self.0.insert((attempt.job, part, attempt.milestones())) {
            return Ok(());
        }
        Err(Flaw::new(ProblemKind::Repeated, || phrase!(read_cause_repeated_job)).into())
    }
}
