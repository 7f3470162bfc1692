//! Makes an attempt of one row.

use super::dialect::{Dialect, TaskName};
use super::layout::Layout;
use crate::model::attribute::Measure;
use crate::model::{Attempt, Attributes, Day, JobId, Name, Origin, Outcome, ProblemKind, Record, Role, Span, Time};
use crate::read::columns::status::{Status, parse_status};
use crate::read::error::{Flaw, RecordError};
use crate::read::grid::row::Row;
use crate::read::intake::Intake;
use crate::read::values::is_blank;
use crate::read::values::repeated_hour::{Instants, Milestones};
use crate::words::text;

/// The dates that databases hold for a time that has not come.
const PLACEHOLDER_DATES: [&str; 4] = ["0000-00-00", "0001-01-01", "1900-01-01", "9999-12-31"];
/// A bare time of day that lies more than this before the time that it follows is on the next day.
const CLOCK_TOLERANCE: Span = Span::MINUTE;

pub struct TaskRow<'r, 'a, D> {
    pub layout: &'r Layout,
    pub dialect: &'r D,
    pub row: &'r Row,
    pub intake: &'r mut Intake<'a>,
}

impl<'r, D: Dialect> TaskRow<'r, '_, D> {
    pub fn add_record(&mut self) -> Result<(), RecordError> {
        let TaskName { task, group } = self.task_name()?;
        let cycle_field = self.layout.field(Role::Cycle);
        let cycle = self.value(Role::Cycle).map(|text| self.intake.day(cycle_field, text)).transpose()?;

        let mut attempt = self.times_and_outcome(cycle)?;
        attempt.origin = match self.intake.row_origin {
            Origin::PlainTable if cycle.is_some() && !self.layout.cycle_is_mere_date => Origin::CycleTable,
            origin => origin,
        };
        attempt.resources = self.resources()?;
        attempt.job = JobId::new(self.value(Role::Job).unwrap_or(""), &mut self.intake.source.names);
        attempt.number = self.count(Role::Attempt) as u16;
        let attributes = self.attributes();
        attempt.attributes = self.intake.source.attributes.push(&attributes);
        attempt.reason = self.name(Role::Reason).or(attempt.reason);

        let record = Record {
            task: self.intake.name(&*task),
            group: self.intake.name(group),
            server: D::server(self.name(Role::Server), attempt.resources),
            cycle: cycle.unwrap_or_else(|| self.intake.default_cycle(&attempt)),
            attempt,
        };
        self.intake.push_record(record)
    }

    /// It is empty if no column has the role.
    fn text(&self, role: Role) -> &'r str {
        D::unescape(self.row.cell(self.layout.column(role)))
    }

    /// `None` if it is blank.
    fn value(&self, role: Role) -> Option<&'r str> {
        Some(self.text(role)).filter(|text| !is_blank(text))
    }

    fn name(&mut self, role: Role) -> Name {
        self.intake.name(self.value(role).unwrap_or(""))
    }

    fn count(&mut self, role: Role) -> f64 {
        self.value(role).map_or(0.0, |text| self.intake.optional_count(self.layout.field(role), text))
    }

    fn task_name(&self) -> Result<TaskName<'r>, Flaw> {
        // A task may well be called "none" or "unknown", so only an empty name is missing.
        match self.text(Role::Task) {
            "" => Err(Flaw::missing(self.layout.field(Role::Task))),
            task => Ok(self.dialect.task_name(task, self.value(Role::Group), self.row)),
        }
    }

    fn attributes(&mut self) -> Attributes {
        let mut attributes = Attributes::default();
        attributes[Measure::Cores] = Some(self.count(Role::Cores).floor()).filter(|&cores| cores > 0.0);
        attributes
    }

    /// Text that is no list of nodes is the name of one resource.
    fn resources(&mut self) -> Result<Name, RecordError> {
        let Some(text) = self.value(Role::Resource) else { return Ok(Name::EMPTY) };
        Ok(self.intake.node_list(&D::node_list(text))?.unwrap_or_else(|| self.intake.name(text)))
    }

    fn times_and_outcome(&mut self, cycle: Option<Day>) -> Result<Attempt, RecordError> {
        let word = self.text(Role::Status);
        let status_flaw = |kind| Flaw::showing_value(kind, self.layout.field(Role::Status), word);
        let has_status_column = !self.layout.status_key().is_empty();
        let has_status = !is_blank(word) || word.eq_ignore_ascii_case("unknown");
        let status = has_status.then(|| parse_status(word, self.layout.status_key(), &D::VOCABULARY));
        if matches!(status, Some(Status::NeverRan)) {
            return Err(status_flaw(ProblemKind::NeverRan).into());
        }

        let (Milestones { submit, start, end }, duration) = self.times_and_duration(cycle)?;
        if submit.or(start).or(end).is_none() {
            let was_never_submitted =
                has_status_column && matches!(status, None | Some(Status::Is(Outcome::Submitted)));
            return Err(RecordError::Skip(if was_never_submitted {
                Flaw::new(ProblemKind::NeverRan, || text!(read_cause_no_time))
            } else {
                Flaw::missing(self.layout.field(Role::Start))
            }));
        }

        let mut reason = Name::EMPTY;
        let outcome = match status {
            Some(Status::Is(outcome)) => outcome,
            Some(_) => {
                self.intake.note_flaw(status_flaw(ProblemKind::UnknownStatus));
                reason = self.intake.name(word);
                Outcome::Unknown
            }
            None if end.is_some() && has_status_column => Outcome::Unknown,
            None if end.is_some() => Outcome::Complete,
            None if start.is_some() => Outcome::Running,
            None => Outcome::Submitted,
        };
        let submitted = submit.filter(|&submit| start.is_none_or(|start| submit - start <= D::LATEST_SUBMIT));
        // An attempt that is still open has no end, unless that is the only time that it has.
        let ended = end.filter(|_| !outcome.is_open() || submitted.or(start).is_none());
        let paused = match (start, ended, duration) {
            (Some(start), Some(end), Some(duration)) if D::DURATION_LEAVES_OUT_PAUSES => {
                (end - start - duration).secs_f64().round() as i32
            }
            _ => 0,
        };
        Ok(Attempt { submitted, started: start, ended, outcome, reason, paused, ..Attempt::default() })
    }

    /// A start or an end that the row lacks is worked out from the other and the duration.
    fn times_and_duration(
        &mut self,
        cycle: Option<Day>,
    ) -> Result<(Milestones<Option<Time>>, Option<Span>), RecordError> {
        let date_columns = self.layout.date_columns;
        let submit = self.time(Role::Submit, date_columns.submit, cycle, None)?;
        let start = self.time(Role::Start, date_columns.start, cycle, submit)?;
        let end = self.time(Role::End, date_columns.end, cycle, start.or(submit))?;
        let duration = match self.length(self.layout.field(Role::Duration), self.text(Role::Duration)) {
            // A row with both of its times can do without a duration.
            Err(_) if start.is_some() && end.is_some() => None,
            duration => duration?,
        };

        let mut times = Milestones { submit, start, end }.best_fit(duration);
        if let Some(column) = self.dialect.turnaround_column() {
            let turnaround = self.length(&self.layout.header.keys[column], self.row.cell(column))?;
            times.end = times.end.or(times.submit.zip(turnaround).map(|(submit, turnaround)| submit + turnaround));
        }
        match (times.start, times.end, duration) {
            (Some(start), None, Some(duration)) => times.end = Some(start + duration),
            (None, Some(end), Some(duration)) => times.start = Some(end - duration),
            _ => {}
        }
        Ok((times, duration))
    }

    /// A bare time of day takes its date from its own column for that, from the `previous` time, or from the cycle.
    fn time(
        &mut self,
        role: Role,
        date_column: Option<usize>,
        cycle: Option<Day>,
        previous: Option<Instants>,
    ) -> Result<Option<Instants>, RecordError> {
        let is_no_time =
            |text: &str| PLACEHOLDER_DATES.iter().any(|date| text.starts_with(date)) || D::is_no_time(text);
        let Some(text) = self.value(role).filter(|text| !is_no_time(text)) else { return Ok(None) };
        let field = self.layout.field(role);
        if let Some(time) = D::own_time(field, text, self.intake)? {
            return Ok(Some(time));
        }

        let own_date = self.row.cell(date_column);
        if !is_blank(own_date) {
            let day = self.intake.day(field, own_date)?;
            return self.intake.time(field, text, Some(day)).map(Some);
        }
        let zone = self.intake.options.source_zone;
        let day = previous.map(|previous| zone.day_of(previous.earlier)).or(cycle);
        let time = self.intake.time(field, text, day)?;
        if previous.is_some_and(|previous| previous.earlier - time.later > CLOCK_TOLERANCE) {
            return self.intake.time(field, text, day.map(|day| day.plus(1))).map(Some);
        }
        Ok(Some(time))
    }

    /// `None` if the text is blank.
    fn length(&mut self, field: &str, text: &str) -> Result<Option<Span>, RecordError> {
        if is_blank(text) {
            return Ok(None);
        }
        let has_two_parts = text.bytes().filter(|&byte| byte == b':').count() == 1 && !text.contains(['-', ' ']);
        let is_hours_and_minutes = has_two_parts && self.layout.durations_are_hours_and_minutes;
        if has_two_parts && !is_hours_and_minutes {
            self.intake.remark_lazily(|| text!(read_remark_minutes_and_seconds));
        }
        match self.intake.parser.length(text, self.layout.duration_unit_seconds) {
            // The parser has read it as minutes and seconds.
            Ok(Span(nanos)) if is_hours_and_minutes => Ok(Some(Span(nanos.saturating_mul(60)))),
            Ok(length) => Ok(Some(length)),
            Err(error) => Err(self.intake.value_error(error, field, text)),
        }
    }
}
