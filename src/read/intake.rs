//! A source while it is being read. Every reader puts its records, problems and remarks here.

use foldhash::HashSet;

use super::error::{Flaw, ReadError, RecordError, quoted, quoted_field};
use super::memory;
use super::options::ReadOptions;
use super::refusal::Doubt;
use super::values::calendar::Calendar;
use super::values::error::ValueError;
use super::values::repeated_hour::{Instants, Milestones};
use super::values::times::{Clock, Timestamp, at_offset, plain_iso};
use super::values::{ValueParser, is_blank};
use crate::model::{
    Attempt, Cycle, Day, Format, Name, Origin, Outcome, Phrase, ProblemKind, Record, Source, Span, Time, hostlist,
};
use crate::support::limits;
use crate::support::text::is_same_word;
use crate::words::phrase;

/// No count of cores or tries is larger.
const LARGEST_COUNT: f64 = 1e9;
/// A longer text, in bytes, is a message and not a word for a status.
const LONGEST_STATUS_WORD: usize = 100;
/// The memory is tried out each time that so many more rows have been read.
const ROWS_BETWEEN_MEMORY_CHECKS: usize = 1 << 19;
/// A start that lies further before its submit than this is not explained by clocks that differ.
const MAX_START_BEFORE_SUBMIT: Span = Span::DAY;

pub struct Intake<'a> {
    pub source: Source,
    pub options: &'a ReadOptions,
    /// The origin of the attempts that the format gives as whole rows.
    pub row_origin: Origin,
    pub parser: ValueParser,
    pub calendar: Calendar,
    /// The line on which the current record starts.
    pub line: u64,
    /// What is wrong with the current record, if it is kept all the same.
    flaws: Vec<Flaw>,
    /// The lists of nodes that have been checked, and found valid.
    valid_node_lists: HashSet<Name>,
    fields_with_bad_values: Vec<String>,
    fields_remarked_on: Vec<String>,
}

/// Counting records, and telling the user about them.
impl<'a> Intake<'a> {
    pub fn new(name: &str, format: Format, options: &'a ReadOptions) -> Intake<'a> {
        Intake {
            source: Source::new(name, format),
            options,
            row_origin: Origin::PlainTable,
            parser: ValueParser::new(options),
            calendar: Calendar::of(options.source_zone),
            line: 0,
            flaws: Vec::new(),
            valid_node_lists: HashSet::default(),
            fields_with_bad_values: Vec::new(),
            fields_remarked_on: Vec::new(),
        }
    }

    /// Counts the current record as read, or as a problem. Its `text` is asked for only if something is wrong.
    #[inline]
    pub fn end_record<T: AsRef<[u8]>>(
        &mut self,
        result: Result<(), RecordError>,
        text: impl FnOnce() -> T,
    ) -> Result<(), ReadError> {
        match result {
            Ok(()) => self.source.info.records += 1,
            // Whatever else was wrong with it does not matter once it is skipped.
            Err(RecordError::Skip(flaw)) => self.flaws = vec![flaw],
            Err(RecordError::Refuse(error)) => return Err(*error),
        }
        if !self.flaws.is_empty() {
            self.report_flaws(text().as_ref());
        }
        Ok(())
    }

    #[cold]
    fn report_flaws(&mut self, text: &[u8]) {
        for flaw in std::mem::take(&mut self.flaws) {
            self.report(flaw, text);
        }
    }

    /// Notes a flaw of the current record that does not keep it out. [`Intake::end_record`] reports it.
    pub fn note_flaw(&mut self, flaw: Flaw) {
        self.flaws.push(flaw);
    }

    /// Reports text on the current line that is skipped, for a reader that does not call [`Intake::end_record`] for it.
    pub fn report(&mut self, flaw: Flaw, text: &[u8]) {
        self.report_on_line(self.line, flaw, text);
    }

    pub fn report_on_line(&mut self, line: u64, flaw: Flaw, text: &[u8]) {
        self.source.info.problems.add(flaw.kind, line, text, || flaw.cause());
    }

    /// Says how the file was read, where it could have been read otherwise.
    pub fn remark(&mut self, sentence: Phrase) {
        push_if_new(&mut self.source.info.remarks, sentence);
    }

    /// Says why the file may hold less than the user thinks.
    pub fn warn(&mut self, sentence: Phrase) {
        push_if_new(&mut self.source.info.warnings, sentence);
    }

    /// Like [`Intake::remark`], for a sentence about a field, which is made only once.
    pub fn remark_on_field(&mut self, field: &str, wording: fn(&str) -> Phrase) {
        if !self.fields_remarked_on.iter().any(|known| known == field) {
            self.fields_remarked_on.push(field.to_owned());
            self.remark(wording(field));
        }
    }

    /// Keeps an attempt that the file gives whole.
    pub fn push_record(&mut self, record: Record) -> Result<(), RecordError> {
        if let Attempt { started: Some(start), ended: Some(end), .. } = record.attempt
            && record.attempt.run_time().is_none()
        {
            let wording = move || phrase!(read_cause_ends_before_start, length = start - end);
            self.note_flaw(Flaw::new(ProblemKind::EndBeforeStart, wording));
        }
        self.count_rows(self.source.records.len() + 1)?;
        Ok(memory::try_push(&mut self.source.records, record)?)
    }

    /// Takes out a start that lies long before its submit, or that submit if the end shows it to be the wrong one.
    #[inline]
    pub fn without_stray(&mut self, mut times: Milestones<Option<Time>>) -> Milestones<Option<Time>> {
        if let (Some(submit), Some(start)) = (times.submit, times.start)
            && submit - start > MAX_START_BEFORE_SUBMIT
        {
            let ends_before_submit = times.end.is_some_and(|end| end < submit);
            *if ends_before_submit { &mut times.submit } else { &mut times.start } = None;
            let wording = move || phrase!(read_cause_starts_before_submit, length = submit - start);
            self.note_flaw(Flaw::new(ProblemKind::StrayTime, wording));
        }
        times
    }

    /// What the user has said that this status means, if anything.
    #[inline]
    pub fn status_from_user(&mut self, word: &str) -> Option<Outcome> {
        let &(_, outcome) = self.options.statuses.iter().find(|(own, _)| is_same_word(own.trim(), word))?;
        self.source.info.note_status_word(word, Some(outcome));
        Some(outcome)
    }

    /// Notes a status that is not known, so that the user can be asked about it.
    pub fn note_unknown_status(&mut self, field: &str, word: &str) {
        self.note_flaw(Flaw::showing_value(ProblemKind::UnknownStatus, field, word));
        if word.len() <= LONGEST_STATUS_WORD {
            self.source.info.note_status_word(word, None);
        }
    }

    /// Like [`Intake::count_attempts`], for attempts that come as whole rows and so take more memory.
    pub fn count_rows(&mut self, so_far: usize) -> Result<(), ReadError> {
        self.count_attempts(so_far)?;
        if so_far.is_multiple_of(ROWS_BETWEEN_MEMORY_CHECKS) && so_far > 0 {
            memory::check_room_to_load(self.options.attempts_loaded + so_far)?;
        }
        Ok(())
    }

    /// Notes that the file has at least so many attempts, and refuses it if the data set then has too many.
    pub fn count_attempts(&mut self, so_far: usize) -> Result<(), ReadError> {
        self.source.info.attempts = so_far.max(self.source.info.attempts);
        if self.options.attempts_loaded + so_far > limits::ATTEMPTS { Err(ReadError::TooManyAttempts) } else { Ok(()) }
    }

    /// Adds the warnings and remarks that only the whole file can show. The source may have no records.
    pub fn finish(mut self) -> Result<Source, ReadError> {
        self.source.events.finish()?;
        self.source.info.encoding = self.options.encoding.as_ref().map(ToString::to_string);
        self.source.info.schedule_zone = self.options.schedule_zone;
        if self.source.info.depends_on_zone() && self.options.has_source_zone() {
            self.source.info.zone_of_dates.get_or_insert(self.options.source_zone);
        }
        let has_garbled_problems = self.has_garbled_problems();
        if has_garbled_problems && self.source.info.records == 0 {
            return Err(ReadError::not_utf8());
        }
        if has_garbled_problems || self.source.names.had_invalid_utf8() {
            self.source.info.encoding.get_or_insert_with(|| "utf-8".to_owned());
            self.warn(phrase!(read_warning_not_utf8));
        }
        self.source.info.remarks.extend(self.parser.remarks());
        Ok(self.source)
    }

    fn has_garbled_problems(&self) -> bool {
        let mut examples = self.source.info.problems.iter().flat_map(|problem| &problem.examples);
        examples.any(|example| example.cause.to_string().contains(char::REPLACEMENT_CHARACTER))
    }
}

/// Reading the fields of the current record. Each `field` is the name by which a problem calls the field.
impl Intake<'_> {
    pub fn name(&mut self, text: impl AsRef<[u8]>) -> Name {
        self.source.names.intern(text)
    }

    /// A count that a row can do without. It is 0 if the text is blank or cannot be read.
    pub fn optional_count(&mut self, field: &str, text: &str) -> f64 {
        let count = text.parse::<u32>().map(f64::from).or_else(|_| self.parser.number(text));
        match count {
            Ok(count) if (0.0..=LARGEST_COUNT).contains(&count) => count,
            _ => {
                if !is_blank(text) {
                    self.warn_of_bad_count(field);
                }
                0.0
            }
        }
    }

    #[cold]
    fn warn_of_bad_count(&mut self, field: &str) {
        if self.is_first_bad_value(field) {
            self.warn(phrase!(read_warning_bad_counts, field));
        }
    }

    /// Notes a value that cannot be read, in a field that the current record can do without.
    #[cold]
    pub fn warn_of_bad_value(&mut self, field: &str) {
        if self.is_first_bad_value(field) {
            self.warn(phrase!(read_warning_bad_values, field = quoted_field(field), line = self.line.to_string()));
        }
    }

    fn is_first_bad_value(&mut self, field: &str) -> bool {
        let is_first = !self.fields_with_bad_values.iter().any(|known| known == field);
        self.fields_with_bad_values.extend(is_first.then(|| field.to_owned()));
        is_first
    }

    /// Skips the record if the value cannot be read, and refuses the file if the value can be read in two ways.
    #[cold]
    pub fn value_error(&self, error: ValueError, field: &str, value: &str) -> RecordError {
        let skip = |kind, wording: fn(&str, &str) -> Phrase| Flaw::of_value(kind, field, value, wording).into();
        match error {
            ValueError::NotATime => {
                skip(ProblemKind::BadTime, |field, value| phrase!(read_cause_not_a_time, field, value))
            }
            ValueError::NotALength => {
                skip(ProblemKind::BadValue, |field, value| phrase!(read_cause_not_a_length, field, value))
            }
            ValueError::NotANumber => {
                skip(ProblemKind::BadValue, |field, value| phrase!(read_cause_not_a_number, field, value))
            }
            ValueError::AmbiguousDate => {
                let sentence = phrase!(read_refusal_date_order, line = self.line.to_string(), value = quoted(value));
                ReadError::InDoubt(sentence, Doubt::DateOrder).into()
            }
            ValueError::AmbiguousComma => {
                let sentence = phrase!(read_refusal_decimal_mark, line = self.line.to_string(), value = quoted(value));
                ReadError::InDoubt(sentence, Doubt::DecimalMark).into()
            }
        }
    }

    /// The instants that a timestamp can mean. A bare time of day is taken to be on `day`.
    pub fn time(&mut self, field: &str, text: &str, day: Option<Day>) -> Result<Instants, RecordError> {
        let zone = self.options.source_zone;
        if let Some(instants) = plain_iso(text.as_bytes()).and_then(|digits| self.calendar.instants(digits)) {
            self.source.info.zone = Some(zone);
            return Ok(instants);
        }
        self.time_on_clock(field, text, day, Clock::Local(zone))
    }

    /// Like [`Intake::time`]. The `clock` takes the place of the source zone.
    pub fn time_on_clock(
        &mut self,
        field: &str,
        text: &str,
        day: Option<Day>,
        clock: Clock,
    ) -> Result<Instants, RecordError> {
        let timestamp = self.parser.time(text).map_err(|error| self.value_error(error, field, text))?;
        let wall = match (timestamp, day) {
            (Timestamp::Instant(time), _) => return Ok(Instants::exactly(time)),
            (Timestamp::Wall(wall), _) => wall,
            (Timestamp::TimeOfDay(time), Some(day)) => day.date().and_time(time),
            (Timestamp::TimeOfDay(_), None) => {
                let wording = |field: &str, value: &str| phrase!(read_cause_time_without_date, field, value);
                return Err(Flaw::of_value(ProblemKind::BadTime, field, text, wording).into());
            }
        };
        let instants = match clock {
            Clock::Fixed(offset) => at_offset(wall, offset).map(Instants::exactly),
            Clock::Local(zone) => {
                self.source.info.zone = Some(zone);
                Instants::of_wall(wall, zone)
            }
        };
        instants.ok_or_else(|| self.value_error(ValueError::NotATime, field, text))
    }

    /// The date as it is written, in whatever zone.
    pub fn day(&self, field: &str, text: &str) -> Result<Day, RecordError> {
        self.parser.day(text).map_err(|error| match error {
            ValueError::NotATime => {
                let wording = |field: &str, value: &str| phrase!(read_cause_not_a_date, field, value);
                Flaw::of_value(ProblemKind::BadTime, field, text, wording).into()
            }
            other => self.value_error(other, field, text),
        })
    }

    /// A list of nodes in Slurm's notation, such as `n[1-4],gpu7`. `None` if the text is no such list.
    pub fn node_list(&mut self, list: &str) -> Result<Option<Name>, RecordError> {
        let name = self.name(list);
        if !self.valid_node_lists.contains(&name) {
            let Some(count) = hostlist::count(list) else { return Ok(None) };
            if count > limits::LIST_ITEMS as u64 {
                let sentence =
                    phrase!(read_refusal_too_many_nodes, line = self.line.to_string(), limit = limits::LIST_ITEMS);
                return Err(ReadError::Unusable(sentence).into());
            }
            self.valid_node_lists.insert(name);
        }
        Ok(Some(name))
    }

    /// The cycle of an attempt whose record names none, which is the day of its submission.
    pub fn default_cycle(&self, attempt: &Attempt) -> Cycle {
        let time = attempt.submitted.unwrap_or(attempt.first_time());
        self.options.source_zone.cycle_of(time, self.options.day_starts.0).into()
    }
}

fn push_if_new(sentences: &mut Vec<Phrase>, sentence: Phrase) {
    if !sentences.contains(&sentence) {
        sentences.push(sentence);
    }
}
