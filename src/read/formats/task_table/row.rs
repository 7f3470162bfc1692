//! Makes an attempt of one row.

use super::dialect::{Dialect, TaskName};
use super::layout::Layout;
use super::time_columns::TimeColumns;
use crate::model::{Attempt, Cycle, Day, JobId, Name, Origin, Outcome, ProblemKind, Record, Role, Span, Time};
use crate::read::columns::status::{Status, parse_status};
use crate::read::error::{Flaw, RecordError};
use crate::read::grid::row::Row;
use crate::read::intake::Intake;
use crate::read::values::repeated_hour::{Instants, Milestones};
use crate::read::values::{is_blank, is_no_name};
use crate::words::phrase;

/// The dates that databases hold for a time that has not come.
const PLACEHOLDER_DATES: [&str; 4] = ["0000-00-00", "0001-01-01", "1900-01-01", "9999-12-31"];
/// A bare time of day that lies more than this before the time that it follows is on the next day.
const CLOCK_TOLERANCE: Span = Span::MINUTE;
/// A submit that is more than this after the start is not the one that led to it, and is dropped.
const LATEST_SUBMIT: Span = Span::seconds(5);

pub struct TaskRow<'r, 'a, D> {
    pub layout: &'r Layout,
    pub dialect: &'r D,
    pub row: &'r Row,
    pub intake: &'r mut Intake<'a>,
}

impl<'r, D: Dialect> TaskRow<'r, '_, D> {
    pub fn add_record(&mut self) -> Result<(), RecordError> {
        let TaskName { task, group } = self.task_name()?;
        let date = self.date()?;
        let cycle = self.cycle(date);

        let mut attempt = self.times_and_outcome(date)?;
        attempt.origin = match self.intake.row_origin {
            Origin::PlainTable if cycle.is_some() && !self.layout.cycle_is_mere_date => Origin::CycleTable,
            origin => origin,
        };
        attempt.resources = self.resources()?;
        attempt.job = JobId::new(self.value(Role::Job).unwrap_or(""), &mut self.intake.source.names);
        attempt.number = self.count(Role::Attempt) as u16;
        let group = self.intake.name(group);
        let mut attributes = self.attributes(&attempt, date);
        D::complete_attributes(&mut attributes, &attempt, group, &self.intake.source.names);
        attempt.attributes = self.intake.source.attributes.push(&attributes);
        attempt.reason = self.name(Role::Reason).or(attempt.reason);
        if attempt.outcome == Outcome::Failed && attempt.reason == Name::EMPTY {
            attempt.reason = self.exit_code_as_reason();
        }

        let record = Record {
            task: self.intake.name(&*task),
            group,
            server: D::server(self.intake.name(self.proper_name(Role::Server).unwrap_or("")), attempt.resources),
            cycle: cycle.unwrap_or_else(|| self.intake.default_cycle(&attempt)),
            attempt,
        };
        self.intake.push_record(record)
    }

    /// It is empty if the row has no exit code, or one that tells of no failure.
    fn exit_code_as_reason(&mut self) -> Name {
        // A data frame writes the code 1 as 1.0, and Nextflow writes the largest integer for a code that it never got.
        let code = self.row.cell(self.layout.exit_code).trim_end_matches(".0").parse::<i32>().ok();
        code.filter(|code| ![0, i32::MAX].contains(code))
            .map_or(Name::EMPTY, |code| self.intake.name(format!("exit {code}").as_str()))
    }

    /// It is empty if no column has the role.
    pub(super) fn text(&self, role: Role) -> &'r str {
        D::unescape(self.row.cell(self.dialect.column_in_row(role, self.row).or(self.layout.column(role))))
    }

    /// `None` if it is blank.
    fn value(&self, role: Role) -> Option<&'r str> {
        Some(self.text(role)).filter(|text| !is_blank(text))
    }

    /// The name of a person or a machine. `None` if the row has none.
    fn proper_name(&self, role: Role) -> Option<&'r str> {
        Some(self.text(role)).filter(|text| !is_no_name(text))
    }

    /// The date in the column of the cycle.
    fn date(&self) -> Result<Option<Day>, RecordError> {
        match self.value(Role::Cycle).map(|text| self.intake.day(self.layout.field(Role::Cycle), text)).transpose() {
            Err(RecordError::Skip(_)) if D::CYCLE_MAY_BE_NAME => Ok(None),
            cycle => cycle,
        }
    }

    fn cycle(&mut self, date: Option<Day>) -> Option<Cycle> {
        let instant = date.and_then(|date| Some(Cycle::at(self.nominal_time()?).dated(date)));
        D::cycle(instant.or(date.map(Cycle::from)), self.text(Role::Job))
    }

    /// The time in the column of the cycle, if it has a time of day. One with seconds is rather when the row ran.
    fn nominal_time(&mut self) -> Option<Time> {
        const LONGEST_DATE_WITHOUT_SPACES: usize = "2026-03-15".len();
        let text = self.text(Role::Cycle);
        if self.layout.cycle_is_mere_date || (text.len() <= LONGEST_DATE_WITHOUT_SPACES && !text.contains('T')) {
            return None;
        }
        let time = match self.intake.time(self.layout.field(Role::Cycle), text, None) {
            Ok(instants) => instants.earlier,
            Err(_) => text.parse::<Cycle>().ok()?.instant()?,
        };
        (D::CYCLE_MAY_HAVE_SECONDS || time.nanos() % Span::MINUTE.0 == 0).then_some(time)
    }

    fn name(&mut self, role: Role) -> Name {
        self.intake.name(self.value(role).unwrap_or(""))
    }

    pub(super) fn count(&mut self, role: Role) -> f64 {
        self.value(role).map_or(0.0, |text| self.intake.optional_count(self.layout.field(role), text))
    }

    fn task_name(&self) -> Result<TaskName<'r>, Flaw> {
        // A task may well be called "none" or "unknown", so only an empty name is missing.
        match self.text(Role::Task) {
            "" => Err(Flaw::missing(self.layout.field(Role::Task))),
            task => Ok(self.dialect.task_name(task, self.proper_name(Role::Group), self.row)),
        }
    }

    /// Text that is no list of nodes is the name of one resource.
    fn resources(&mut self) -> Result<Name, RecordError> {
        let Some(text) = self.proper_name(Role::Resource) else { return Ok(Name::EMPTY) };
        Ok(self.intake.node_list(&D::node_list(text))?.unwrap_or_else(|| self.intake.name(text)))
    }

    /// `None` if the row states none.
    fn status(&mut self) -> Option<Status> {
        let word = self.text(Role::Status);
        let has_status = !is_blank(word) || word.eq_ignore_ascii_case("unknown");
        let from_user = self.intake.status_from_user(word).map(Status::Is);
        from_user.or_else(|| has_status.then(|| parse_status(word, self.layout.status_key(), &D::VOCABULARY)))
    }

    fn times_and_outcome(&mut self, cycle: Option<Day>) -> Result<Attempt, RecordError> {
        let word = self.text(Role::Status);
        let status_field = self.layout.field(Role::Status);
        let never_ran = || Flaw::showing_value(ProblemKind::NeverRan, status_field, word).into();
        let has_status_column = !self.layout.status_key().is_empty();
        let status = self.status();
        let stated_outcome = if let Some(Status::Is(outcome)) = status { Some(outcome) } else { None };

        let (times, duration) = match (&status, self.times_and_duration(cycle)) {
            (Some(Status::NeverRan), _) => return Err(never_ran()),
            (Some(Status::Skipped), times) => times.ok().filter(|(times, _)| took_time(times)).ok_or_else(never_ran)?,
            (_, times) => times?,
        };
        let Milestones { submit, start, end } = self.intake.without_stray(D::times_of_this_try(times, stated_outcome));
        if submit.or(start).or(end).is_none() {
            let is_waiting = status.is_none() || stated_outcome == Some(Outcome::Submitted);
            return Err(RecordError::Skip(if (has_status_column && is_waiting) || D::HAS_ROWS_WITHOUT_TIMES {
                Flaw::new(ProblemKind::NeverRan, || phrase!(read_cause_no_time))
            } else {
                Flaw::missing(self.layout.field(Role::Start))
            }));
        }

        let outcome = match status {
            Some(Status::Is(outcome)) => outcome,
            Some(Status::Skipped) => Outcome::Complete,
            Some(_) => {
                self.intake.note_unknown_status(status_field, word);
                Outcome::Unknown
            }
            None if end.is_some() && has_status_column => Outcome::Unknown,
            None if end.is_some() => Outcome::Complete,
            None if start.is_some() => Outcome::Running,
            None => Outcome::Submitted,
        };
        // The word is kept where the outcome does not say the same.
        let reason = self.intake.name(if status.is_some() && stated_outcome.is_none() { word } else { "" });
        let submitted = submit.filter(|&submit| start.is_none_or(|start| submit - start <= LATEST_SUBMIT));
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
        let columns = self.layout.times;
        let submit = self.time(Role::Submit, columns.submit, cycle, None)?;
        let start = self.time(Role::Start, columns.start, cycle, submit)?;
        let end = self.time(Role::End, columns.end, cycle, start.or(submit))?;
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
            _ => return Ok((times, duration)),
        }
        self.remark_on_assumed_unit();
        Ok((times, duration))
    }

    fn remark_on_assumed_unit(&mut self) {
        let is_assumed = D::HAS_FREE_COLUMNS && self.layout.is_duration_unit_assumed;
        if is_assumed && self.intake.parser.number(self.text(Role::Duration)).is_ok() {
            self.intake.remark(phrase!(read_remark_durations_in_seconds));
        }
    }

    /// A bare time of day takes its date from its own column for that, from the `previous` time, or from the cycle.
    pub(super) fn time(
        &mut self,
        role: Role,
        columns: TimeColumns,
        cycle: Option<Day>,
        previous: Option<Instants>,
    ) -> Result<Option<Instants>, RecordError> {
        let text = D::unescape(self.row.cell(self.dialect.column_in_row(role, self.row).or(columns.time)));
        if is_blank(text) || PLACEHOLDER_DATES.iter().any(|date| text.starts_with(date)) || D::is_no_time(text) {
            return Ok(None);
        }
        let field = self.layout.field(role);
        if let Some(time) = D::own_time(field, text, self.intake)? {
            return Ok(Some(time));
        }

        let on_day = |intake: &mut Intake, day| match columns.clock {
            None => intake.time(field, text, day),
            Some(clock) => intake.time_on_clock(field, text, day, clock),
        };
        let own_date = self.row.cell(columns.date);
        if !is_blank(own_date) {
            let day = self.intake.day(field, own_date)?;
            return on_day(self.intake, Some(day)).map(Some);
        }
        let day_of = |time: Time| match columns.clock {
            Some(clock) => clock.day_of(time),
            None => self.intake.options.source_zone.day_of(time),
        };
        let day = previous.map(|previous| day_of(previous.earlier)).or(cycle);
        let time = on_day(self.intake, day)?;
        if previous.is_some_and(|previous| previous.earlier - time.later > CLOCK_TOLERANCE) {
            return on_day(self.intake, day.map(|day| day.plus(1))).map(Some);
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
            self.intake.remark(phrase!(read_remark_minutes_and_seconds));
        }
        match self.intake.parser.length(text, self.layout.duration_unit_seconds) {
            // The parser has read it as minutes and seconds.
            Ok(Span(nanos)) if is_hours_and_minutes => Ok(Some(Span(nanos.saturating_mul(60)))),
            Ok(length) => Ok(Some(length)),
            Err(error) => Err(self.intake.value_error(error, field, text)),
        }
    }
}

/// A task that another has skipped gets that moment as both its start and its end.
fn took_time(times: &Milestones<Option<Time>>) -> bool {
    times.start.zip(times.end).is_some_and(|(start, end)| end - start >= Span::SECOND)
}
