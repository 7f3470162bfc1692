//! A source while it is being read: what every format counts, and the limits that it must keep.

use foldhash::HashSet;

use super::calendar::Calendar;
use super::spelling::{Reading, ValueError, ValueParser, is_blank, plain_iso};
use super::{Doubt, ReadError, ReadOptions};
use crate::model::{Attempt, Day, Format, Name, ProblemKind, Record, Source, Time, hostlist};
use crate::support::limits;
use crate::support::text::excerpt;
use crate::words;

/// What is wrong with one record.
pub enum RecordError {
    Skip(ProblemKind, String),
    Refuse(Box<ReadError>),
}

impl RecordError {
    /// "state is “DONE”, …"
    pub fn found(kind: ProblemKind, field: &str, value: impl AsRef<[u8]>, expected: &str) -> RecordError {
        RecordError::Skip(
            kind,
            format!("{} is “{}”{expected}", excerpt(field.as_bytes(), 40), excerpt(value.as_ref(), 60)),
        )
    }

    pub fn missing(field: &str) -> RecordError {
        RecordError::Skip(ProblemKind::MissingField, format!("{} is missing", excerpt(field.as_bytes(), 40)))
    }
}

impl From<ReadError> for RecordError {
    fn from(cause: ReadError) -> RecordError {
        RecordError::Refuse(Box::new(cause))
    }
}

pub struct Intake<'a> {
    pub source: Source,
    pub options: &'a ReadOptions,
    pub spelling: ValueParser,
    pub calendar: Calendar,
    /// Of the record at hand.
    pub line: u64,
    /// What is wrong with the record at hand, although it is kept.
    flaws: Vec<(ProblemKind, String)>,
    /// Lists of nodes that were checked.
    sound_lists: HashSet<Name>,
}

impl<'a> Intake<'a> {
    pub fn new(name: &str, format: Format, options: &'a ReadOptions) -> Intake<'a> {
        Intake {
            source: Source::new(name, format),
            options,
            spelling: ValueParser::new(options),
            calendar: Calendar::of(options.source_zone),
            line: 0,
            flaws: Vec::new(),
            sound_lists: HashSet::default(),
        }
    }

    /// Counts the record at hand as read, or as a problem. `text` is asked for only then.
    #[inline]
    pub fn settle<T: AsRef<[u8]>>(
        &mut self,
        result: Result<(), RecordError>,
        text: impl FnOnce() -> T,
    ) -> Result<(), ReadError> {
        match result {
            Ok(()) => self.source.info.records += 1,
            Err(RecordError::Skip(kind, cause)) => self.flaws = vec![(kind, cause)],
            Err(RecordError::Refuse(cause)) => return Err(*cause),
        }
        if !self.flaws.is_empty() {
            self.report_flaws(text().as_ref());
        }
        Ok(())
    }

    #[cold]
    fn report_flaws(&mut self, text: &[u8]) {
        for (kind, cause) in self.flaws.drain(..) {
            self.source.info.problems.add(kind, self.line, text, &cause);
        }
    }

    pub fn flaw(&mut self, fault: RecordError) {
        if let RecordError::Skip(kind, cause) = fault {
            self.flaws.push((kind, cause));
        }
    }

    pub fn problem(&mut self, kind: ProblemKind, text: &[u8], cause: &str) {
        self.source.info.problems.add(kind, self.line, text, cause);
    }

    pub fn remark(&mut self, text: &str) {
        if !self.source.info.remarks.iter().any(|said| said == text) {
            self.source.info.remarks.push(text.to_owned());
        }
    }

    pub fn warn(&mut self, text: String) {
        if !self.source.info.warnings.contains(&text) {
            self.source.info.warnings.push(text);
        }
    }

    pub fn name(&mut self, text: impl AsRef<[u8]>) -> Name {
        self.source.names.intern(text)
    }

    /// A count that a row can do without, and 0 where there is none.
    pub fn count(&mut self, field: &str, text: &str) -> f64 {
        let count = text.parse().map(|whole: u32| whole.into()).or_else(|_| self.spelling.number(text));
        count.ok().filter(|count| (0.0..=1e9).contains(count)).unwrap_or_else(|| {
            if !is_blank(text) {
                self.warn(format!("Some values of {field} cannot be read as a count, and are taken as empty."));
            }
            0.0
        })
    }

    pub fn misread(&self, misread: ValueError, field: &str, value: &str) -> RecordError {
        let ask = |question: &str, doubt| {
            let value = excerpt(value.as_bytes(), 60);
            ReadError::InDoubt(
                format!("Line {} has “{value}”, and nothing in the file says {question}.", self.line),
                doubt,
            )
            .into()
        };
        match misread {
            ValueError::Time => {
                RecordError::found(ProblemKind::BadTime, field, value, ", not a time such as 2026-10-12T04:51:15Z")
            }
            ValueError::Length => RecordError::found(
                ProblemKind::BadValue,
                field,
                value,
                ", not a length of time such as 95, 1m 35s or 00:01:35",
            ),
            ValueError::Number => RecordError::found(ProblemKind::BadValue, field, value, ", not a number"),
            ValueError::DateOrder => ask("whether the day or the month comes first", Doubt::DateOrder),
            ValueError::DecimalMark => ask("whether its comma marks decimals or thousands", Doubt::DecimalMark),
        }
    }

    /// The first and the last instant that a field can mean. A bare time of day is on the day `on`.
    pub fn time(&mut self, field: &str, text: &str, on: Option<Day>) -> Result<[Time; 2], RecordError> {
        if let Some(instants) = plain_iso(text.as_bytes()).and_then(|numbers| self.calendar.instants(numbers)) {
            self.source.info.zone = Some(self.options.source_zone);
            return Ok(instants);
        }
        let reading = self.spelling.time(text).map_err(|misread| self.misread(misread, field, text))?;
        let wall = match (reading, on) {
            (Reading::Instant(time), _) => return Ok([time; 2]),
            (Reading::Wall(wall), _) => wall,
            (Reading::Clock(clock), Some(day)) => day.date().and_time(clock),
            (Reading::Clock(_), None) => {
                return Err(RecordError::found(ProblemKind::BadTime, field, text, ", a time of day with no date"));
            }
        };
        self.source.info.zone = Some(self.options.source_zone);
        self.options.source_zone.instants(wall).ok_or_else(|| self.misread(ValueError::Time, field, text))
    }

    /// The day as it is written, in whatever zone.
    pub fn day(&self, field: &str, text: &str) -> Result<Day, RecordError> {
        self.spelling.day(text).map_err(|misread| match misread {
            ValueError::Time => {
                RecordError::found(ProblemKind::BadTime, field, text, ", not a date such as 2026-10-12")
            }
            other => self.misread(other, field, text),
        })
    }

    /// `None` if the text is no list of nodes.
    pub fn resources(&mut self, list: &str) -> Result<Option<Name>, RecordError> {
        let name = self.name(list);
        if !self.sound_lists.contains(&name) {
            match hostlist::count(list) {
                None => return Ok(None),
                Some(count) if count > limits::LIST_ITEMS as u64 => {
                    return Err(ReadError::ListTooLong(self.line, "nodes").into());
                }
                Some(_) => self.sound_lists.insert(name),
            };
        }
        Ok(Some(name))
    }

    /// The day on which work that knows no cycle is counted.
    pub fn day_of(&self, attempt: &Attempt) -> Day {
        let (time, zone) = (attempt.submitted.unwrap_or(attempt.first_time()), self.options.source_zone);
        zone.cycle_of(time, self.options.day_starts.0)
    }

    pub fn push_record(&mut self, record: Record) -> Result<(), RecordError> {
        if let Attempt { started: Some(start), ended: Some(end), .. } = record.attempt
            && record.attempt.run_time().is_none()
        {
            self.flaws
                .push((ProblemKind::EndBeforeStart, format!("it ends {} before it starts", words::span(start - end))));
        }
        self.count_rows(self.source.records.len() + 1)?;
        Ok(push(&mut self.source.records, record)?)
    }

    /// For attempts that come as whole rows, which take more memory.
    pub fn count_rows(&mut self, so_far: usize) -> Result<(), ReadError> {
        self.count_attempts(so_far)?;
        if so_far.is_multiple_of(1 << 19) && so_far > 0 {
            check_room(self.options.attempts_loaded + so_far)
        } else {
            Ok(())
        }
    }

    pub fn count_attempts(&mut self, so_far: usize) -> Result<(), ReadError> {
        self.source.info.attempts = so_far.max(self.source.info.attempts);
        if self.options.attempts_loaded + so_far > limits::ATTEMPTS { Err(ReadError::TooManyAttempts) } else { Ok(()) }
    }

    fn has_day_numbers(&self) -> bool {
        const YEARS_2000_TO_2050: std::ops::Range<f64> = 36_526.0..54_790.0;
        let mut times = self.source.records.iter().map(|record| (record.attempt.last_time() - Time::ZERO).secs_f64());
        times.clone().all(|time| YEARS_2000_TO_2050.contains(&time)) && times.any(|time| time.fract() > 0.0)
    }

    pub fn finish(mut self) -> Result<Source, ReadError> {
        self.source.events.finish()?;
        self.source.info.encoding = self.options.encoding.as_ref().map(ToString::to_string);
        let examples = self.source.info.problems.iter().flat_map(|problem| &problem.examples);
        let is_garbled = { examples }.any(|example| example.cause.contains(char::REPLACEMENT_CHARACTER));
        if is_garbled && self.source.info.records == 0 {
            return Err(ReadError::not_utf8());
        }
        if is_garbled || self.source.names.had_invalid_utf8() {
            self.source.info.encoding.get_or_insert_with(|| "utf-8".to_owned());
            self.warn("Some of its text is not UTF-8, and is shown with “\u{fffd}”. Name the file’s encoding to have it read.".to_owned());
        }
        if self.has_day_numbers() {
            self.warn("Its times look like a spreadsheet’s day numbers, and are read as seconds from zero. If they are dates, format them as dates and save it again.".to_owned());
        }
        let Intake { mut source, spelling, .. } = self;
        source.info.remarks.extend(spelling.remarks());
        if source.info.records == 0 { Err(ReadError::nothing_usable(&source.info)) } else { Ok(source) }
    }
}

/// Grows by an eighth and not by half, and refuses where `Vec::push` would end the program.
#[inline]
pub fn push<T>(items: &mut Vec<T>, item: T) -> Result<(), ReadError> {
    if items.len() == items.capacity() {
        let more = if items.len() < 1 << 20 { items.len().max(64) } else { items.len() / 8 };
        items.try_reserve_exact(more).map_err(|_| ReadError::OutOfMemory)?;
    }
    items.push(item);
    Ok(())
}

/// Putting rows together cannot fail gently, so the memory that it will take is asked for beforehand.
pub fn check_room(rows: usize) -> Result<(), ReadError> {
    const BYTES_PER_ROW: usize = 300;
    if rows <= 1 << 20 {
        return Ok(());
    }
    let mut trial = Vec::<u8>::new();
    trial.try_reserve_exact(rows.saturating_mul(BYTES_PER_ROW)).map_err(|_| ReadError::OutOfMemory)?;
    std::hint::black_box(&trial);
    Ok(())
}
