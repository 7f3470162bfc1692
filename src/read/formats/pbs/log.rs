//! Follows each job through one file. `load::partial_jobs` puts together those that the file tells only a part of.

use foldhash::HashMap;

use super::entry::{Entry, Id};
use super::exit;
use super::fields::Fields;
use crate::model::{JobId, Name, Outcome, ProblemKind, Source, Span, Time, Zone};
use crate::read::error::{Flaw, ReadError, RecordError};
use crate::read::formats::batch::job::{Job, Measures, Prepared};
use crate::read::formats::batch::lines::{self, Counted, Line, SEARCHED_LINES, other_record, stops_short};
use crate::read::formats::batch::state::State;
use crate::read::formats::batch::values::{integer, unix_time};
use crate::read::intake::Intake;
use crate::read::lookahead::Lookahead;
use crate::read::options::ReadOptions;
use crate::read::values::calendar::{Calendar, ClockDigits};
use crate::read::values::repeated_hour::Milestones;
use crate::support::sorting::Sorting;
use crate::words::phrase;

/// Every zone's offset is a multiple of this, and is no larger than the next.
const OFFSET_STEP: Span = Span::seconds(15 * 60);
const LARGEST_OFFSET: Span = Span::seconds(14 * 3_600);
/// A record is written within this long of what it tells.
const WRITTEN_WITHIN: Span = Span::MINUTE;

pub fn recognise(head: &[u8], _: &ReadOptions) -> bool {
    // A table with semicolons could start its rows in the same way, but has neither such ids nor such fields.
    let is_record = |Entry { id, message, .. }: Entry| {
        let names_server = Id::parse(id).is_some_and(|id| id.server.starts_with(char::is_alphabetic));
        id == "license" || ((names_server || message.contains('=')) && !message.contains(';'))
    };
    lines::in_head(head).take(SEARCHED_LINES).any(|line| Entry::parse(&line).is_some_and(is_record))
}

pub fn read(mut intake: Intake, input: &mut Lookahead) -> Result<Source, ReadError> {
    let mut log = Log { open: HashMap::default(), utc: Calendar::of(Zone::UTC), offset: None, array_lines: 0 };
    // The first lines may need the offset before any record has shown it.
    log.offset = lines::in_head(input.peek_head()).find_map(|line| {
        let entry = Entry::parse(&line)?;
        log.offset_shown_by(&entry, &Fields::parse(entry.message))
    });
    lines::read_each(&mut intake, input, |line, intake| log.add_line(line, intake).map(|()| Counted::Yes))?;

    let mut open = Vec::from_iter(log.open);
    open.order_by_key(|&(job, _)| job);
    for (_, job) in open {
        if let Err(RecordError::Refuse(error)) = job.add_to(&mut intake) {
            return Err(*error);
        }
    }
    if log.array_lines > 0 {
        intake.remark(phrase!(read_remark_arrays_left_out, count = log.array_lines));
    }
    intake.finish()
}

struct Log {
    /// The try of each job that is waiting or running, by its server and its id.
    open: HashMap<(Name, JobId), Prepared>,
    utc: Calendar,
    /// How far the server's clock is ahead of UTC, as the latest record with both kinds of time has shown.
    offset: Option<Span>,
    /// How many lines told of an array as a whole.
    array_lines: u64,
}

impl Log {
    #[inline(never)]
    fn add_line(&mut self, line: Line, intake: &mut Intake) -> Result<(), RecordError> {
        let not_a_record = || Flaw::new(ProblemKind::NotARecord, || phrase!(read_cause_expected_pbs_line));
        let entry = Entry::parse(line.text).ok_or_else(not_a_record)?;
        if !matches!(entry.kind, "Q" | "S" | "R" | "E" | "D" | "A" | "M") {
            return Err(other_record(entry.kind).into());
        }
        let wording = |value: &str| phrase!(read_cause_not_a_job_id, field = phrase!(read_field_job_id), value);
        let id = Id::parse(entry.id).ok_or_else(|| Flaw::quoting(ProblemKind::BadValue, entry.id, wording))?;
        let fields = Fields::parse(if line.may_be_cut { whole_fields(entry.message) } else { entry.message });
        let ends_a_try = entry.kind == "E" || (entry.kind == "R" && !fields.end.is_empty());
        if fields.has_two_records || (line.may_be_cut && ends_a_try && fields.walltime_used.is_empty()) {
            return Err(stops_short().into());
        }
        self.offset = self.offset_shown_by(&entry, &fields).or(self.offset);
        if id.is_array {
            self.array_lines += 1;
            return Ok(());
        }
        let (state, reason) = match entry.kind {
            "D" if fields.requestor.is_empty() => (State::Cancelled, String::new()),
            "D" => (State::Cancelled, format!("CANCELLED by {}", fields.requestor)),
            "A" => (State::Cancelled, entry.message.to_owned()),
            "M" => (State::Revoked, String::new()),
            "R" if !ends_a_try => (State::Requeued, String::new()),
            _ => return self.add_try(&entry, &id, &fields, intake),
        };
        // These records say only when and how something ended.
        let times = Milestones { end: Some(self.written_at(&entry, intake)?), ..Milestones::default() };
        let end = Job { id: id.job, cluster: id.server, times, state, reason: &reason, ..Job::default() };
        end.prepare(intake)?.add_to(intake)
    }

    fn add_try(&mut self, entry: &Entry, id: &Id, fields: &Fields, intake: &mut Intake) -> Result<(), RecordError> {
        let times = self.times(entry, fields, intake)?;
        let (state, reason) = state(entry.kind, fields)?;
        let eligible = unix_time("etime", fields.etime)?;
        let hosts = fields.hosts();
        // Torque adds an element's index to the array's name.
        let array_name = fields.name.strip_suffix(id.index).and_then(|name| name.strip_suffix('-'));
        let job = Job {
            id: id.job,
            name: array_name.filter(|_| !id.index.is_empty()).unwrap_or(fields.name),
            cluster: id.server,
            user: fields.user,
            account: fields.account(),
            queue: fields.queue,
            times,
            state,
            exit: fields.exit_status,
            reason,
            hosts: &hosts,
            measures: Measures {
                nodes: Some(hosts.len() as f64),
                held: eligible.zip(times.submit).map(|(eligible, submit)| (eligible - submit).secs_f64().max(0.0)),
                ..fields.measures(intake)
            },
            ..Job::default()
        };
        self.advance(job.prepare(intake)?, intake)?;
        if entry.kind == "R" {
            let times = Milestones { submit: times.end, ..Milestones::default() };
            let measures = Measures { held: None, ..job.measures };
            let next_try = Job { times, state: State::Pending, exit: "", measures, ..job };
            self.advance(next_try.prepare(intake)?, intake)?;
        }
        Ok(())
    }

    /// Puts what is now known of a job in the place of its open try.
    fn advance(&mut self, mut job: Prepared, intake: &mut Intake) -> Result<(), RecordError> {
        let key = (job.record.server, job.record.attempt.job);
        if let Some(before) = self.open.remove(&key) {
            let earlier = before.record.attempt;
            if earlier.started.is_some() && earlier.started != job.record.attempt.started {
                before.add_to(intake)?;
            } else if job.record.attempt.started.is_none() && earlier.submitted < job.record.attempt.submitted {
                // A job is queued again each time that it is routed or moved.
                job.record.attempt.submitted = earlier.submitted;
                job.record.cycle = before.record.cycle;
            }
        } else if job.record.attempt.outcome != Outcome::Submitted {
            // It was queued before this file began, so a snapshot may have it as waiting or running.
            intake.source.partial_jobs.push(key);
        }
        if !job.record.attempt.outcome.is_open() {
            return job.add_to(intake);
        }
        self.open.try_reserve(1)?;
        self.open.insert(key, job);
        Ok(intake.count_attempts(intake.source.records.len() + self.open.len())?)
    }

    fn times(&mut self, entry: &Entry, fields: &Fields, intake: &mut Intake) -> Result<Milestones<Option<Time>>, Flaw> {
        let submit = unix_time("ctime", fields.ctime)?.or(unix_time("qtime", fields.qtime)?);
        let start = unix_time("start", fields.start)?;
        let needed = |time: Option<Time>, field| time.map(Some).ok_or_else(|| Flaw::missing(field));
        Ok(match entry.kind {
            "Q" if submit.is_none() => {
                Milestones { submit: Some(self.written_at(entry, intake)?), start: None, end: None }
            }
            "Q" => Milestones { submit, start: None, end: None },
            "S" => Milestones { submit, start: needed(start, "start")?, end: None },
            _ => Milestones { submit, start, end: needed(unix_time("end", fields.end)?, "end")? },
        })
    }

    fn offset_shown_by(&mut self, entry: &Entry, fields: &Fields) -> Option<Span> {
        let same_moment = match entry.kind {
            "E" | "R" => fields.end,
            "S" => fields.start,
            "Q" if self.offset.is_none() => fields.qtime,
            _ => return None,
        };
        let ahead = self.utc.instants(entry.stamp)?.earlier - unix_time("", same_moment).ok()??;
        let offset = OFFSET_STEP.scaled((ahead.secs_f64() / OFFSET_STEP.secs_f64()).round());
        ((ahead - offset).abs() <= WRITTEN_WITHIN && offset.abs() <= LARGEST_OFFSET).then_some(offset)
    }

    fn written_at(&mut self, entry: &Entry, intake: &mut Intake) -> Result<Time, Flaw> {
        let time = match self.offset {
            Some(offset) => self.utc.instants(entry.stamp).map(|wall| wall.earlier - offset),
            None => {
                intake.source.info.zone = Some(intake.options.source_zone);
                intake.calendar.instants(entry.stamp).map(|instants| instants.earlier)
            }
        };
        let wording = |value: &str| phrase!(read_cause_value, field = phrase!(read_field_time), value);
        time.ok_or_else(|| Flaw::quoting(ProblemKind::BadTime, entry.stamp_text, wording))
    }
}

/// The state, and PBS's own name for a bad end.
fn state(kind: &str, fields: &Fields) -> Result<(State, &'static str), Flaw> {
    let (ending, name) = match fields.exit_status {
        "" => (State::Unstated(Outcome::Unknown), ""),
        status => exit::meaning(integer("Exit_status", status)?, fields.is_torque),
    };
    Ok(match kind {
        "Q" => (State::Pending, ""),
        "S" => (State::Running, ""),
        "R" if ending != State::NodeFail => (State::Requeued, name),
        _ => (ending, name),
    })
}

/// Leaves out the last field of a line that may be cut off, unless it is alone or ends as a whole length of time does.
fn whole_fields(message: &str) -> &str {
    let ends_in_clock = message.as_bytes().last_chunk().copied().and_then(ClockDigits::parse).is_some();
    message.rsplit_once(' ').filter(|_| !ends_in_clock).map_or(message, |(whole, _)| whole)
}
