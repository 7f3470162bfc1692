//! The cells of one row of a list.

use crate::read::columns::names::unit_in_name;
use crate::read::error::{Flaw, RecordError, quoted};
use crate::read::formats::requirement::Requirement;
use crate::read::grid::header::Header;
use crate::read::grid::row::Row;
use crate::read::intake::Intake;
use crate::read::values::error::ValueError;
use crate::read::values::{is_blank, without_formula_guard};
use crate::words::phrase;

/// What a spreadsheet calls a row that sums up others.
const TOTALS: [&str; 3] = ["total", "subtotal", "grand total"];

/// A column that a list can have.
pub struct ListColumn {
    /// `None` if this list lacks it.
    pub column: Option<usize>,
    /// Its name, if its absence changes the plan and so is worth a warning.
    name: Option<&'static str>,
}

impl ListColumn {
    pub fn expected(name: &'static str, column: Option<usize>) -> ListColumn {
        ListColumn { column, name: Some(name) }
    }

    pub fn optional(column: Option<usize>) -> ListColumn {
        ListColumn { column, name: None }
    }

    pub fn name_if_missed(&self) -> Option<&'static str> {
        self.name.filter(|_| self.column.is_none())
    }
}

pub struct ListRow<'r, 'a> {
    pub header: &'r Header,
    pub row: &'r Row,
    pub intake: &'r mut Intake<'a>,
}

impl ListRow<'_, '_> {
    /// Says whether a row of this name is a sum of others. If it is, the user is told that it is skipped.
    pub fn skip_if_total(&mut self, name: &str) -> bool {
        let is_total = TOTALS.iter().any(|total| total.eq_ignore_ascii_case(name.trim_end_matches(':')));
        if is_total {
            self.intake.warn(phrase!(read_warning_total_row));
        }
        is_total
    }

    pub fn name(&self, column: usize) -> Result<String, Flaw> {
        match self.row.cell(column) {
            "" => Err(Flaw::missing(&self.header.names[column])),
            name => Ok(without_formula_guard(name).to_owned()),
        }
    }

    /// A number or a percentage. `None` if the cell is blank, or the list has no such column.
    pub fn number(&self, column: Option<usize>, requirement: Requirement) -> Result<Option<f64>, RecordError> {
        let parser = &self.intake.parser;
        self.figure(column, requirement, |text| match text.strip_suffix('%') {
            Some(percent) => Ok(parser.number(percent.trim_end())? / 100.0),
            None => parser.number(text),
        })
    }

    /// A length of time in seconds. `None` if the cell is blank, or the list has no such column.
    pub fn seconds(&self, column: Option<usize>, requirement: Requirement) -> Result<Option<f64>, RecordError> {
        let unit = column.and_then(|column| unit_in_name(&self.header.names[column]));
        let unit_seconds = unit.map_or(1.0, |unit| unit.seconds);
        self.figure(column, requirement, |text| Ok(self.intake.parser.length(text, unit_seconds)?.secs_f64()))
    }

    /// A number that every row must have.
    pub fn needed(&self, column: usize, requirement: Requirement) -> Result<f64, RecordError> {
        self.number(Some(column), requirement)?.ok_or_else(|| Flaw::missing(&self.header.names[column]).into())
    }

    /// A number that every row must have, if the list has the column at all.
    pub fn needed_or(&self, column: Option<usize>, requirement: Requirement, default: f64) -> Result<f64, RecordError> {
        column.map_or(Ok(default), |column| self.needed(column, requirement))
    }

    fn figure(
        &self,
        column: Option<usize>,
        requirement: Requirement,
        parse: impl Fn(&str) -> Result<f64, ValueError>,
    ) -> Result<Option<f64>, RecordError> {
        let Some(column) = column.filter(|&column| !is_blank(self.row.cell(column))) else { return Ok(None) };
        let field = &self.header.names[column];
        let text = self.row.cell(column);
        let figure = parse(text).map_err(|error| self.intake.value_error(error, field, text))?;
        Requirement::SUMMABLE.check(figure, field, text)?;
        requirement.check(figure, field, text)?;
        // A zero with a minus sign meets every requirement that a plain zero does.
        Ok(Some(figure.abs()))
    }
}

/// Adds the row's name to the cause of an error, since people know a list's rows by name and not by line.
pub fn in_row_named(name: &str, error: RecordError) -> RecordError {
    let RecordError::Skip(flaw) = error else { return error };
    let name = quoted(name);
    Flaw::new(flaw.kind, move || phrase!(read_cause_in_named_row, name, cause = flaw.cause())).into()
}
