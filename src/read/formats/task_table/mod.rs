//! Reads a table with a row for each attempt, in any dialect. `docs/tables.md` has the rules.

pub mod dialect;
pub mod fact_columns;
mod layout;
mod row;
mod row_facts;
mod tag_collector;
mod tag_rules;
mod time_columns;

use self::dialect::Dialect;
use self::layout::Layout;
use self::row::TaskRow;
use self::tag_collector::TagCollector;
use super::lists::row::ListRow;
use super::lists::work::WorkColumns;
use crate::model::{Role, Source, Span};
use crate::read::error::ReadError;
use crate::read::grid::continued::Continuation;
use crate::read::grid::feeder::RowReader;
use crate::read::grid::row::Row;
use crate::read::intake::Intake;
use crate::read::reader::{DialectReader, Reader, TableStart};
use crate::words::phrase;

/// The reader for a dialect's description. Each dialect gets code of its own, so its rules cost the others nothing.
pub const fn reader<D: Dialect>() -> Reader {
    Reader::Dialect(DialectReader { recognise: D::recognise, vocabulary: D::VOCABULARY, open: open::<D> })
}

struct TaskTable<'a, D> {
    intake: Intake<'a>,
    layout: Layout,
    dialect: D,
    /// Set if the rows also have estimates to plan with.
    estimates: Option<WorkColumns>,
    tags: TagCollector,
}

pub fn open<'a, D: Dialect>(
    start: &TableStart,
    mut intake: Intake<'a>,
) -> Result<Box<dyn RowReader<'a> + 'a>, ReadError> {
    let header = start.header;
    let choice = &start.task_columns.choice;
    intake.source.info.preview = Some(start.task_columns.accept(header, start.first_rows, &mut intake)?);
    let mut estimates = None;
    if D::HAS_FREE_COLUMNS {
        if !choice.has(Role::Status) {
            intake.remark(phrase!(read_remark_no_status_column));
        }
        estimates = WorkColumns::find(header, choice).filter(WorkColumns::has_estimate);
        let time_columns = [Role::Submit, Role::Start, Role::End].map(|role| choice.column(role));
        intake.parser.learn_form_of_times(start.first_rows.iter().flat_map(|row| time_columns.map(|at| row.cell(at))));
    }
    let layout = Layout::new::<D>(start, &mut intake);
    let estimate_columns = estimates.as_ref().map(WorkColumns::estimate_columns).unwrap_or_default();
    let tags = TagCollector::new(start, D::TAGS, |column| layout.reads(column) || estimate_columns.contains(&column));
    Ok(Box::new(TaskTable { intake, layout, dialect: D::new(header), estimates, tags }))
}

impl<'a, D: Dialect> RowReader<'a> for TaskTable<'a, D> {
    fn intake(&mut self) -> &mut Intake<'a> {
        &mut self.intake
    }

    fn figure_columns(&self) -> Vec<usize> {
        let estimates = self.estimates.iter().flat_map(WorkColumns::estimate_columns);
        // A tool writes its measures in one way, while a person's may be all that shows the decimal mark.
        let measures = self.layout.measure_columns().filter(|_| D::HAS_FREE_COLUMNS);
        self.layout.figure_columns().chain(estimates).chain(measures).collect()
    }

    fn continuation(&self) -> Option<Continuation> {
        D::continuation(&self.layout.header)
    }

    fn read_row(&mut self, row: &Row) -> Result<(), ReadError> {
        let TaskTable { intake, layout, dialect, estimates, tags } = self;
        let result = TaskRow { layout, dialect, row, intake }.add_record();
        if result.is_ok() {
            tags.add(row, D::unescape)?;
        }
        if let Some(estimates) = estimates {
            let record = intake.source.records.last().filter(|_| result.is_ok());
            let measured = record.and_then(|record| record.attempt.completed_in()).map(Span::secs_f64);
            estimates.add_from_log(&mut ListRow { header: &layout.header, row, intake }, measured);
        }
        intake.end_record(result, || row.text())
    }

    fn finish(mut self: Box<Self>) -> Result<Source, ReadError> {
        D::finish(&mut self.intake);
        self.tags.finish(&mut self.intake);
        self.intake.finish()
    }
}
