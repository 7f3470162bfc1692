//! Work with a cost, with the counts of a work order, or with a duration.

use super::row::{ListColumn, ListRow, in_row_named};
use crate::model::{ColumnChoice, Cost, Phrase, Role, WORK_ORDER_COUNTS, WORK_ORDER_WEIGHTS, Work};
use crate::read::columns::work_order::{COST_KEYS, CountColumns, count_columns};
use crate::read::error::{Flaw, ReadError, RecordError};
use crate::read::formats::requirement::Requirement;
use crate::read::grid::header::Header;
use crate::read::values::is_blank;
use crate::support::limits;
use crate::words::phrase;

pub fn knows_column(key: &str) -> bool {
    COST_KEYS.contains(&key) || WORK_ORDER_COUNTS.contains(&key)
}

/// It has at least one of a cost, counts and a duration.
pub struct WorkColumns {
    pub task: usize,
    cost: Option<usize>,
    counts: Option<CountColumns>,
    duration: Option<usize>,
}

impl WorkColumns {
    pub fn find(header: &Header, choice: &ColumnChoice) -> Option<WorkColumns> {
        WorkColumns::with_names_in(choice.column(Role::Task)?, header, choice)
    }

    /// For a table with no column that is known to be the task's. If all its columns but one hold figures of the work,
    /// that one must hold the names.
    pub fn find_by_elimination(header: &Header, choice: &ColumnChoice) -> Option<WorkColumns> {
        let columns = WorkColumns::with_names_in(0, header, choice).filter(WorkColumns::has_estimate)?;
        let figures = columns.figures();
        let is_left =
            |&at: &usize| !header.keys[at].is_empty() && figures.iter().all(|figure| figure.column != Some(at));
        let [task] = Vec::from_iter((0..header.width()).filter(is_left))[..] else { return None };
        Some(WorkColumns { task, ..columns })
    }

    fn with_names_in(task: usize, header: &Header, choice: &ColumnChoice) -> Option<WorkColumns> {
        let columns = WorkColumns {
            task,
            cost: header.find(&COST_KEYS),
            counts: count_columns(header),
            duration: choice.column(Role::Duration),
        };
        (columns.has_estimate() || columns.duration.is_some()).then_some(columns)
    }

    pub fn has_estimate(&self) -> bool {
        self.cost.is_some() || self.counts.is_some()
    }

    /// The columns with figures that a list of work can have.
    pub fn figures(&self) -> Vec<ListColumn> {
        let mut figures = vec![ListColumn::optional(self.cost), ListColumn::optional(self.duration)];
        if let Some(counts) = self.counts {
            figures.extend(WORK_ORDER_COUNTS.into_iter().zip(counts).map(|(name, at)| ListColumn::expected(name, at)));
        }
        figures
    }

    /// The columns that hold estimates.
    pub fn estimate_columns(&self) -> Vec<usize> {
        self.counts.into_iter().flatten().chain([self.cost]).flatten().collect()
    }

    pub fn read(&self, row: &mut ListRow) -> Result<Work, RecordError> {
        let task = row.name(self.task)?;
        let with_name = |error| in_row_named(&task, error);
        let duration = row.seconds(self.duration, Requirement::NOT_NEGATIVE).map_err(with_name)?;
        let cost = self.cost(row, duration).map_err(with_name)?;
        Ok(Work { task, cost, measured: duration.filter(|_| self.has_estimate()) })
    }

    /// Counts come before a cost, because the system that exports both shows the cost rounded.
    fn cost(&self, row: &mut ListRow, duration: Option<f64>) -> Result<Cost, RecordError> {
        if let Some(columns) = self.counts {
            let mut counts = [0.0; WORK_ORDER_COUNTS.len()];
            for ((count, column), weight) in counts.iter_mut().zip(columns).zip(WORK_ORDER_WEIGHTS) {
                // An export may leave out a count that its own cost does not use.
                if weight == 0.0 && column.is_some_and(|column| is_blank(row.row.cell(column))) {
                    row.intake.remark(phrase!(read_remark_empty_count));
                    continue;
                }
                *count = row.needed_or(column, Requirement::NOT_NEGATIVE, 0.0)?;
            }
            Ok(Cost::Counts(counts))
        } else if let Some(column) = self.cost {
            row.needed(column, Requirement::NOT_NEGATIVE).map(Cost::Given)
        } else {
            let field = self.duration.map_or("", |column| &row.header.names[column]);
            duration.map(Cost::Seconds).ok_or_else(|| Flaw::missing(field).into())
        }
    }

    /// Keeps the estimate in a row of a log. A bad one spoils the list of work, and leaves the log as it is.
    pub fn add_from_log(&self, row: &mut ListRow, measured: Option<f64>) {
        if row.intake.source.lists.cost_error.is_some() || row.skip_if_total(row.row.cell(self.task)) {
            return;
        }
        let work = self.read_estimate(row, measured);
        let source = &mut row.intake.source;
        let why = match work {
            Ok(work) => return source.lists.work.push(work),
            Err(RecordError::Skip(flaw)) => {
                phrase!(read_refusal_bad_row, line = row.row.line.to_string(), cause = flaw.cause())
            }
            Err(RecordError::Refuse(error)) => error.phrase(),
        };
        source.lists.work = Vec::new();
        source.lists.cost_error =
            Some(Phrase::paragraph([phrase!(read_refusal_costs_in_log, file = source.info.name), why]));
    }

    fn read_estimate(&self, row: &mut ListRow, measured: Option<f64>) -> Result<Work, RecordError> {
        if row.intake.source.lists.work.len() >= limits::PLANNED {
            return Err(ReadError::TooManyRows.into());
        }
        let task = row.name(self.task)?;
        let cost = self.cost(row, None).map_err(|error| in_row_named(&task, error))?;
        Ok(Work { task, cost, measured })
    }
}
