//! Where a command's result goes.

use std::io::{self, Write};

use serde::Serialize;

use super::table::{Lead, Output, Row, Table};
use crate::analysis::error::QueryError;
use crate::words::text;

/// Why there is no report. It displays as a sentence for the user.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ReportError {
    /// The data does not hold what the report needs.
    #[error("{0}")]
    Data(String),
    /// The writer failed.
    #[error("{}", text!(error_not_written, cause = .0.to_string()))]
    Write(#[from] io::Error),
}

impl From<QueryError> for ReportError {
    fn from(cause: QueryError) -> ReportError {
        ReportError::Data(cause.0)
    }
}

/// How many rows a command wrote.
pub(crate) type Printed = Result<usize, ReportError>;

/// Takes a command's table, and the notes that go beside it.
pub(crate) struct Printer<'w> {
    pub output: Output,
    pub to: &'w mut dyn Write,
    pub notes: Vec<String>,
}

impl<'w> Printer<'w> {
    pub fn new(output: Output, to: &'w mut dyn Write) -> Printer<'w> {
        Printer { output, to, notes: Vec::new() }
    }

    /// Tells the user something beside the rows, unless the sentence is empty.
    pub fn note(&mut self, sentence: impl Into<String>) {
        self.notes.extend(Some(sentence.into()).filter(|note| !note.is_empty()));
    }

    pub fn table<'a>(&mut self, table: Table<impl IntoIterator<Item = Row<'a>> + Clone>) -> Printed {
        Ok(table.write(self.output, self.to)?)
    }

    pub fn table_after<'a>(
        &mut self,
        lead: Lead<impl Serialize>,
        table: Table<impl IntoIterator<Item = Row<'a>> + Clone>,
    ) -> Printed {
        Ok(table.write_after(lead, self.output, self.to)?)
    }
}
