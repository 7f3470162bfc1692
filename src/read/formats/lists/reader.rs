//! Reads a list. A plan that lacks a row would mislead, so one bad row refuses the whole list.

use foldhash::HashSet;

use super::contents::Contents;
use super::row::ListRow;
use crate::model::{Phrase, ProblemKind, Problems, Source};
use crate::read::error::{Flaw, ReadError, RecordError, quoted};
use crate::read::grid::feeder::RowReader;
use crate::read::grid::header::Header;
use crate::read::grid::row::Row;
use crate::read::intake::Intake;
use crate::read::reader::TableStart;
use crate::support::limits;
use crate::support::sorting::Sorting;
use crate::support::text::excerpt;
use crate::words::{self, phrase};

/// How many bad rows a refusal spells out.
const BAD_ROWS_SHOWN: usize = 5;
/// The most characters that are quoted of the names of unused columns.
const QUOTED_COLUMNS_CHARS: usize = 200;

struct ListReader<'a> {
    intake: Intake<'a>,
    header: Header,
    contents: Contents,
    format_name: Phrase,
    machine_names: HashSet<String>,
}

pub fn open<'a>(start: &TableStart, intake: Intake<'a>, format_name: Phrase) -> Box<dyn RowReader<'a> + 'a> {
    let header = start.header.clone();
    let contents = Contents::of(start);
    let mut reader = ListReader { intake, header, contents, format_name, machine_names: HashSet::default() };
    reader.warn_of_misnamed_columns();
    Box::new(reader)
}

impl ListReader<'_> {
    /// A column under an unknown name is ignored, which would change the plan without a trace.
    fn warn_of_misnamed_columns(&mut self) {
        let figures = self.contents.figure_columns();
        let is_used = |column: usize| {
            self.contents.name_column() == Some(column) || figures.iter().any(|figure| figure.column == Some(column))
        };
        let unused =
            (0..self.header.width()).filter(|&column| !self.header.keys[column].is_empty() && !is_used(column));
        let unused = Vec::from_iter(unused.map(|column| &self.header.names[column]));
        let absent = Vec::from_iter(figures.iter().filter_map(|figure| figure.name_if_missed()));
        if !unused.is_empty() && !absent.is_empty() {
            let unused = excerpt(words::list(unused).as_bytes(), QUOTED_COLUMNS_CHARS);
            self.intake.warn(phrase!(
                read_warning_unused_columns,
                unused,
                absent = Phrase::list(absent.iter().map(Phrase::text))
            ));
        }
    }

    fn add(&mut self, row: &Row, name: &str) -> Result<(), RecordError> {
        let mut row = ListRow { header: &self.header, row, intake: &mut self.intake };
        if let Some(columns) = &self.contents.machines {
            if !name.is_empty() && !self.machine_names.insert(name.to_owned()) {
                let name = quoted(name);
                return Err(Flaw::new(ProblemKind::BadValue, move || phrase!(read_cause_repeated_machine, name)).into());
            }
            let machine = columns.read(&row)?;
            row.intake.source.lists.machines.push(machine);
        }
        if let Some(columns) = &self.contents.qos_tasks {
            let task = columns.read(&row)?;
            row.intake.source.lists.qos_tasks.push(task);
        }
        if let Some(columns) = &self.contents.work {
            let work = columns.read(&mut row)?;
            row.intake.source.lists.work.push(work);
        }
        Ok(())
    }
}

impl<'a> RowReader<'a> for ListReader<'a> {
    fn intake(&mut self) -> &mut Intake<'a> {
        &mut self.intake
    }

    fn figure_columns(&self) -> Vec<usize> {
        self.contents.figure_columns().iter().filter_map(|figure| figure.column).collect()
    }

    fn takes_lone_cells(&self) -> bool {
        true
    }

    fn read_row(&mut self, row: &Row) -> Result<(), ReadError> {
        if self.intake.source.info.records >= limits::PLANNED as u64 {
            return Err(ReadError::TooManyRows);
        }
        let name = row.cell(self.contents.name_column());
        if (ListRow { header: &self.header, row, intake: &mut self.intake }).skip_if_total(name) {
            return Ok(());
        }
        let result = self.add(row, name);
        self.intake.end_record(result, || row.text())
    }

    fn finish(self: Box<Self>) -> Result<Source, ReadError> {
        let info = &self.intake.source.info;
        if let Some(bad_rows) = describe_bad_rows(&info.problems) {
            let found = phrase!(read_found_list_with_bad_rows, format = self.format_name);
            return Err(ReadError::Unusable(Phrase::paragraph([found, bad_rows])));
        }
        if info.records == 0 {
            return Err(ReadError::Unusable(phrase!(read_found_empty_list, format = self.format_name)));
        }
        self.intake.finish()
    }
}

/// "Line 4: cost is “-2”, …" for each of the first few bad rows. It is `None` if there are none.
fn describe_bad_rows(problems: &Problems) -> Option<Phrase> {
    let mut examples = Vec::from_iter(problems.iter().flat_map(|problem| &problem.examples));
    examples.order_by_key(|example| example.line);
    examples.truncate(BAD_ROWS_SHOWN);
    let shown =
        examples.iter().map(|row| phrase!(read_refusal_bad_row, line = row.line.to_string(), cause = row.cause));
    let count = problems.damaged().saturating_sub(examples.len() as u64);
    let sentences = Vec::from_iter(shown.chain((count > 0).then(|| phrase!(read_refusal_more_bad_rows, count))));
    (!sentences.is_empty()).then(|| Phrase::paragraph(sentences))
}
