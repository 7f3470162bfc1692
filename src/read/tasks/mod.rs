//! Any table with a row per attempt, Airflow's, Nextflow's and Batsim's among them. `docs/tables.md` has the rules.

mod choose;
mod names;

use std::borrow::Cow;

use super::grid::{Header, Layout, Row};
use super::lists::{self, WorkColumns};
use super::spelling::{best_fit, is_blank, unguarded};
use super::{Intake, ReadError, RecordError};
use crate::model::attribute::Measure;
use crate::model::{
    Attempt, Attributes, Day, Format, JobId, Name, Origin, Outcome, ProblemKind, Record, Role, Source, Span, Time, Zone,
};
pub use choose::choice;
use names::Status;
pub use names::{knows, unit};

/// A submit this long after the start is not the one that led to it.
const LATEST_SUBMIT: Span = Span::seconds(5);
const TIMES: [Role; 3] = [Role::Submit, Role::Start, Role::End];
/// What databases hold for a time that has not come.
const NEVER: [&str; 4] = ["0000-00-00", "0001-01-01", "1900-01-01", "9999-12-31"];

pub struct Tasks<'a> {
    intake: Intake<'a>,
    table: Table,
    /// Set if the rows also have estimates to plan with.
    work: Option<WorkColumns>,
}

struct Table {
    format: Format,
    header: Header,
    /// By role.
    columns: [Option<usize>; Role::ALL.len()],
    /// For each of [`TIMES`], the column that has its date, if the two stand apart.
    dates: [Option<usize>; 3],
    /// Whether the header says that `01:30` is hours and minutes.
    in_hours: bool,
    /// What a bare number counts as a duration, in seconds.
    unit: f64,
    /// Airflow's index of a mapped copy.
    map_index: Option<usize>,
    /// Nextflow's time from submit to end.
    turnaround: Option<usize>,
}

impl<'a> Tasks<'a> {
    pub fn new(header: &Header, first_rows: &[Row], mut intake: Intake<'a>) -> Result<Tasks<'a>, ReadError> {
        let format = names::format(header);
        let preview = choose::choose(header, first_rows, &mut intake)?;
        let columns = Role::ALL.map(|(role, _)| preview.choice.columns.get(&role).copied());
        let named_unit = columns[Role::Duration as usize].and_then(|column| names::unit(&header.names[column]));
        let date_beside = |column: usize| header.find(&[&format!("{}date", header.keys[column].strip_suffix("time")?)]);
        let duration =
            columns[Role::Duration as usize].map(|column| header.names[column].to_lowercase()).unwrap_or_default();
        let table = Table {
            format,
            dates: TIMES.map(|role| columns[role as usize].and_then(date_beside)),
            in_hours: duration.contains("h:m") && !duration.contains("m:s"),
            header: header.clone(),
            columns,
            unit: named_unit.map_or(if format == Format::Nextflow { 0.001 } else { 1.0 }, |(unit, _)| unit),
            map_index: header.find(&["mapindex"]),
            turnaround: header.find(&["duration"]).filter(|_| format == Format::Nextflow),
        };
        if format == Format::Table && columns[Role::Status as usize].is_none() {
            intake.remark("It has no column for the status, so every row that ended counts as complete.");
        }
        let work =
            WorkColumns::find(header, &preview.choice).filter(|work| format == Format::Table && work.has_estimate());
        (intake.source.info.format, intake.source.info.preview) = (format, Some(preview));
        Ok(Tasks { intake, table, work })
    }
}

impl<'a> Layout<'a> for Tasks<'a> {
    fn intake(&mut self) -> &mut Intake<'a> {
        &mut self.intake
    }

    fn spelled_columns(&self) -> Vec<usize> {
        [Role::Submit, Role::Start, Role::End, Role::Duration, Role::Cycle]
            .into_iter()
            .filter_map(|role| self.table.columns[role as usize])
            .chain(self.table.dates.into_iter().flatten())
            .chain(self.work.iter().flat_map(WorkColumns::figures))
            .collect()
    }

    fn take(&mut self, row: &Row) -> Result<(), ReadError> {
        let result = Cells { table: &self.table, row, intake: &mut self.intake }.add();
        if let Some(work) = &self.work {
            let measured = self
                .intake
                .source
                .records
                .last()
                .filter(|_| result.is_ok())
                .and_then(|record| record.attempt.completed_in());
            work.take_from_log(
                &mut lists::Cells { header: &self.table.header, row, intake: &mut self.intake },
                measured.map(Span::secs_f64),
            );
        }
        self.intake.settle(result, || row.text())
    }

    fn finish(self: Box<Self>) -> Result<Source, ReadError> {
        self.intake.finish()
    }
}

/// One row, by role.
struct Cells<'r, 'a> {
    table: &'r Table,
    row: &'r Row,
    intake: &'r mut Intake<'a>,
}

impl<'r> Cells<'r, '_> {
    fn text(&self, role: Role) -> &'r str {
        let text = self.row.cell(self.table.columns[role as usize]);
        if matches!(self.table.format, Format::Runlens | Format::Plan) { unguarded(text) } else { text }
    }

    fn value(&self, role: Role) -> Option<&'r str> {
        Some(self.text(role)).filter(|text| !is_blank(text))
    }

    fn field(&self, role: Role) -> &'r str {
        self.table.columns[role as usize].map_or(role.name(), |column| &self.table.header.names[column])
    }

    fn name(&mut self, role: Role) -> Name {
        self.intake.name(self.value(role).unwrap_or(""))
    }

    fn count(&mut self, role: Role) -> f64 {
        self.value(role).map_or(0.0, |text| self.intake.count(self.field(role), text))
    }

    fn add(&mut self) -> Result<(), RecordError> {
        let format = self.table.format;
        let (task, group) = self.task()?;
        let cycle = self.value(Role::Cycle).map(|text| self.intake.day(self.field(Role::Cycle), text)).transpose()?;
        let mut attempt = self.attempt(cycle)?;
        attempt.origin = match (format, cycle) {
            (Format::Airflow, _) => Origin::RunIdTable,
            // A mere date says when it ran, and not which tries make one run.
            (_, Some(_)) if !matches!(&*super::grid::key(self.field(Role::Cycle)), "date" | "day") => {
                Origin::CycleTable
            }
            _ => Origin::PlainTable,
        };
        attempt.resources = self.resources()?;
        attempt.job = JobId::new(self.value(Role::Job).unwrap_or(""), &mut self.intake.source.names);
        attempt.number = self.count(Role::Attempt) as u16;
        let mut attributes = Attributes::default();
        attributes[Measure::Cores] = Some(self.count(Role::Cores).floor()).filter(|&cores| cores > 0.0);
        attempt.attributes = self.intake.source.attributes.push(&attributes);
        attempt.reason = self.name(Role::Reason).or(attempt.reason);
        let (task, group, server) = (self.intake.name(&*task), self.intake.name(group), self.name(Role::Server));
        // A plan's tasks stand under their workers, as a log's do under their servers.
        let server = if format == Format::Plan { attempt.resources } else { server };
        self.intake.push_record(Record {
            task,
            server,
            group,
            cycle: cycle.unwrap_or_else(|| self.intake.day_of(&attempt)),
            attempt,
        })
    }

    /// With its group.
    fn task(&self) -> Result<(Cow<'r, str>, &'r str), RecordError> {
        let (task, group) = (self.text(Role::Task), self.value(Role::Group));
        Ok(match (self.table.format, group, self.row.cell(self.table.map_index)) {
            _ if task.is_empty() => return Err(RecordError::missing(self.field(Role::Task))),
            (Format::Airflow, Some(dag), index) if is_blank(index) || index.starts_with('-') => {
                (format!("/{dag}/{task}").into(), "")
            }
            (Format::Airflow, Some(dag), index) => (format!("/{dag}/{task}[{index}]").into(), ""),
            (Format::Nextflow, None, _) => (task.into(), task.split(" (").next().unwrap_or(task)),
            _ => (task.into(), group.unwrap_or("")),
        })
    }

    fn length(&mut self, field: &str, text: &str) -> Result<Option<Span>, RecordError> {
        let has_two_parts = text.bytes().filter(|&byte| byte == b':').count() == 1 && !text.contains(['-', ' ']);
        if has_two_parts && !self.table.in_hours {
            self.intake.remark("A duration such as 12:30 is read as minutes and seconds.");
        }
        let scale = if has_two_parts && self.table.in_hours { 60 } else { 1 };
        let length = (!is_blank(text)).then(|| {
            self.intake.spelling.length(text, self.table.unit).map(|length| Span(length.0.saturating_mul(scale)))
        });
        length.transpose().map_err(|misread| self.intake.misread(misread, field, text))
    }

    /// The `nth` of [`TIMES`], which follows the time `before`.
    fn time(
        &mut self,
        nth: usize,
        cycle: Option<Day>,
        before: Option<[Time; 2]>,
    ) -> Result<Option<[Time; 2]>, RecordError> {
        let field = self.field(TIMES[nth]);
        // Nextflow's raw trace has 0 for a time that was not reached.
        let is_never = |text: &str| {
            NEVER.iter().any(|never| text.starts_with(never)) || (text == "0" && self.table.format == Format::Nextflow)
        };
        let Some(text) = self.value(TIMES[nth]).filter(|text| !is_never(text)) else { return Ok(None) };
        if self.table.format == Format::Plan {
            let seconds =
                self.intake.spelling.number(text).map_err(|misread| self.intake.misread(misread, field, text))?;
            let too_long = || {
                ReadError::Unusable(
                    "a plan that is too long for a timeline, which shows a cost as that many seconds.".to_owned(),
                )
            };
            let time = Time::ZERO + Span::from_secs_f64(seconds);
            return if Zone::UTC.day_of(time).is_relative() { Ok(Some([time; 2])) } else { Err(too_long().into()) };
        }
        let own_day = Some(self.row.cell(self.table.dates[nth])).filter(|date| !is_blank(date));
        let own_day = own_day.map(|date| self.intake.day(field, date)).transpose()?;
        let day = own_day.or(before.map(|[time, _]| self.intake.options.source_zone.day_of(time))).or(cycle);
        let time = self.intake.time(field, text, day)?;
        // A bare time of day that lies well before the one that it follows is past midnight.
        match own_day.is_none() && before.is_some_and(|[before, _]| before - time[1] > Span::MINUTE) {
            true => self.intake.time(field, text, day.map(|day| day.plus(1))).map(Some),
            false => Ok(Some(time)),
        }
    }

    /// Its submit, start and end, and what the row says that it took.
    fn times(&mut self, cycle: Option<Day>) -> Result<([Option<Time>; 3], Option<Span>), RecordError> {
        let mut candidates = [None; 3];
        for nth in 0..TIMES.len() {
            candidates[nth] = self.time(nth, cycle, candidates.into_iter().flatten().last())?;
        }
        let length = match self.length(self.field(Role::Duration), self.text(Role::Duration)) {
            Err(_) if candidates[1].and(candidates[2]).is_some() => None,
            length => length?,
        };
        let [submitted, started, ended] = best_fit(candidates, length);
        let turnaround = self.length("duration", self.row.cell(self.table.turnaround))?;
        let ended = ended.or(submitted.zip(turnaround).map(|(submitted, turnaround)| submitted + turnaround));
        let times = match (started, ended, length) {
            (Some(started), None, Some(length)) => [submitted, Some(started), Some(started + length)],
            (None, Some(ended), Some(length)) => [submitted, Some(ended - length), Some(ended)],
            _ => [submitted, started, ended],
        };
        Ok((times, length))
    }

    fn attempt(&mut self, cycle: Option<Day>) -> Result<Attempt, RecordError> {
        let (format, word, field) = (self.table.format, self.text(Role::Status), self.field(Role::Status));
        let column = self.table.columns[Role::Status as usize].map_or("", |column| &self.table.header.keys[column]);
        let status =
            (!is_blank(word) || word.eq_ignore_ascii_case("unknown")).then(|| names::status(word, column, format));
        if matches!(status, Some(Status::NeverRan)) {
            return Err(RecordError::found(ProblemKind::NeverRan, field, word, ""));
        }
        let ([submitted, started, ended], length) = self.times(cycle)?;
        let mut reason = Name::EMPTY;
        let outcome = match (status, submitted, started, ended) {
            (None | Some(Status::Is(Outcome::Submitted)), None, None, None) if !column.is_empty() => {
                return Err(RecordError::Skip(ProblemKind::NeverRan, "it has no time at all".to_owned()));
            }
            (_, None, None, None) => return Err(RecordError::missing(self.field(Role::Start))),
            (Some(Status::Is(outcome)), ..) => outcome,
            (Some(_), ..) => {
                self.intake.flaw(RecordError::found(ProblemKind::UnknownStatus, field, word, ""));
                reason = self.intake.name(word);
                Outcome::Unknown
            }
            (None, .., Some(_)) if column.is_empty() => Outcome::Complete,
            (None, .., Some(_)) => Outcome::Unknown,
            (None, _, Some(_), _) => Outcome::Running,
            (None, ..) => Outcome::Submitted,
        };
        // Airflow queues a deferred task again after its start, which leaves its first wait unknown.
        let latest_submit = if format == Format::Airflow { Span::ZERO } else { LATEST_SUBMIT };
        let submitted =
            submitted.filter(|&submitted| started.is_none_or(|started| submitted - started <= latest_submit));
        let ended = ended.filter(|_| !outcome.is_open() || submitted.or(started).is_none());
        let paused = started.zip(ended).zip(length.filter(|_| format == Format::Runlens));
        let paused =
            paused.map_or(0, |((started, ended), length)| (ended - started - length).secs_f64().round() as i32);
        Ok(Attempt { submitted, started, ended, outcome, reason, paused, ..Attempt::default() })
    }

    fn resources(&mut self) -> Result<Name, RecordError> {
        let Some(text) = self.value(Role::Resource) else { return Ok(Name::EMPTY) };
        let list = match self.table.format {
            Format::Batsim => format!("[{}]", text.replace(' ', ",")),
            Format::Runlens => text.replace(' ', ","),
            Format::Plan if text.bytes().all(|byte| byte.is_ascii_digit()) => format!("Worker {text}"),
            // A machine's name is no list of nodes.
            Format::Plan => text.replace(',', ";").replace('[', "(").replace(']', ")"),
            _ => text.replace(';', ","),
        };
        Ok(self.intake.resources(&list)?.unwrap_or_else(|| self.intake.name(text)))
    }
}
