//! Reads single cells of any of a terminal's tables. A cell that is blank, or whose column is absent, gives `None`.

use foldhash::HashSet;

use super::field::Field;
use crate::model::{JobId, Name, Phrase, ProblemKind};
use crate::read::error::{Flaw, RecordError};
use crate::read::formats::requirement::Requirement;
use crate::read::grid::header::Header;
use crate::read::grid::row::Row;
use crate::read::intake::Intake;
use crate::read::values::evidence::Evidence;
use crate::read::values::numbers::mark_shown;
use crate::read::values::repeated_hour::{Instants, Sequence};
use crate::read::values::{is_blank, without_formula_guard};
use crate::words::phrase;

pub struct Table<'a> {
    pub intake: Intake<'a>,
    /// It follows the first time of each row.
    pub sequence: Sequence,
    header: Header,
    /// The column of each field, indexed by the field.
    columns: [Option<usize>; Field::ALL.len()],
    /// The ids of the tasks, or the names of the servers, in the rows so far.
    keys_seen: HashSet<JobId>,
}

impl<'a> Table<'a> {
    pub fn new(header: &Header, intake: Intake<'a>) -> Table<'a> {
        Table {
            intake,
            sequence: Sequence::oldest_first(),
            header: header.clone(),
            columns: Field::ALL.map(|field| header.find(field.keys())),
            keys_seen: HashSet::default(),
        }
    }

    pub fn column(&self, field: Field) -> Option<usize> {
        self.columns[field as usize]
    }

    /// The name by which a problem calls the field's column.
    pub fn title(&self, field: Field) -> &str {
        self.column(field).map_or_else(|| field.keys()[0], |column| &self.header.names[column])
    }

    pub fn needed<T>(&self, field: Field, value: Option<T>) -> Result<T, Flaw> {
        value.ok_or_else(|| Flaw::missing(self.title(field)))
    }

    pub fn text<'r>(&self, row: &'r Row, field: Field) -> Option<&'r str> {
        Some(without_formula_guard(row.cell(self.column(field)))).filter(|text| !is_blank(text))
    }

    pub fn name(&mut self, row: &Row, field: Field) -> Name {
        self.intake.name(self.text(row, field).unwrap_or(""))
    }

    /// One of the standard's terms. `known` are their names, to list if it is none of them.
    pub fn term<T>(
        &self,
        row: &Row,
        field: Field,
        parse: fn(&str) -> Option<T>,
        known: &'static [&'static str],
    ) -> Result<Option<T>, Flaw> {
        let Some(text) = self.text(row, field) else { return Ok(None) };
        let wording = move |field: &str, value: &str| {
            phrase!(read_cause_unknown_term, field, value, terms = Phrase::list(known.iter().map(Phrase::text)))
        };
        parse(text).map(Some).ok_or_else(|| Flaw::of_value(ProblemKind::BadValue, self.title(field), text, wording))
    }

    /// A load of `85%` is 85.
    pub fn number(&self, row: &Row, field: Field, requirement: Requirement) -> Result<Option<f64>, RecordError> {
        let Some(text) = self.text(row, field) else { return Ok(None) };
        let title = self.title(field);
        let number = self.intake.parser.number(text.trim_end_matches(['%', ' ']));
        let number = number.map_err(|error| self.intake.value_error(error, title, text))?;
        requirement.check(number, title, text)?;
        Ok(Some(number))
    }

    pub fn count(&self, row: &Row, field: Field) -> Result<Option<u64>, RecordError> {
        // A count has no decimals, so the mark in `12.000` is one between thousands.
        if let Some(text) = self.text(row, field)
            && mark_shown(text) == Evidence::Ambiguous
            && let Ok(count) = text.replace(['.', ','], "").parse()
        {
            return Ok(Some(count));
        }
        Ok(self.number(row, field, Requirement::AMOUNT)?.map(|count| count.round() as u64))
    }

    pub fn time(&mut self, row: &Row, field: Field) -> Result<Option<Instants>, RecordError> {
        let Some((column, text)) = self.column(field).zip(self.text(row, field)) else { return Ok(None) };
        self.intake.time(&self.header.names[column], text, None).map(Some)
    }

    /// Takes a text as the key of this row, unless an earlier row has it.
    pub fn unique_key(&mut self, field: Field, text: &str) -> Result<JobId, Flaw> {
        let key = JobId::new(text, &mut self.intake.source.names);
        if self.keys_seen.insert(key) {
            return Ok(key);
        }
        let wording = |field: &str, value: &str| phrase!(read_cause_repeated_value, field, value);
        Err(Flaw::of_value(ProblemKind::RepeatedId, self.title(field), text, wording))
    }
}
