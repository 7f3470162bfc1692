//! Work with a cost, with work-order counts, or with a duration.

use super::{Cells, NOT_NEGATIVE};
use crate::model::{ColumnChoice, Cost, Role, WORK_ORDER_COUNTS, Work};
use crate::read::grid::Header;
use crate::read::{ReadError, RecordError};
use crate::support::limits;
use crate::support::text::printable;

const COST: [&str; 3] = ["cost", "estimatedcost", "estimate"];

pub fn knows(key: &str) -> bool {
    COST.contains(&key) || WORK_ORDER_COUNTS.contains(&key)
}

fn counted(header: &Header) -> [Option<usize>; WORK_ORDER_COUNTS.len()] {
    // One resource is what a task ran on.
    WORK_ORDER_COUNTS
        .map(|name| header.find(&[name, if name == "resources" { name } else { name.trim_end_matches('s') }]))
}

pub struct WorkColumns {
    task: usize,
    cost: Option<usize>,
    /// They outrank a cost, which the ERP shows rounded.
    counts: Option<[Option<usize>; WORK_ORDER_COUNTS.len()]>,
    duration: Option<usize>,
}

impl WorkColumns {
    pub fn find(header: &Header, choice: &ColumnChoice) -> Option<WorkColumns> {
        let columns = WorkColumns {
            task: *choice.columns.get(&Role::Task)?,
            cost: header.find(&COST),
            counts: WorkColumns::are_counted(header).then(|| counted(header)),
            duration: choice.columns.get(&Role::Duration).copied(),
        };
        (columns.has_estimate() || columns.duration.is_some()).then_some(columns)
    }

    pub fn are_counted(header: &Header) -> bool {
        counted(header).into_iter().flatten().count() >= 2 && header.find(&WORK_ORDER_COUNTS).is_some()
    }

    pub fn has_estimate(&self) -> bool {
        self.cost.is_some() || self.counts.is_some()
    }

    /// Those with no name here are not missed.
    pub fn named(&self) -> Vec<(&'static str, Option<usize>)> {
        let counts = self.counts.into_iter().flat_map(|counts| WORK_ORDER_COUNTS.into_iter().zip(counts));
        [("task", Some(self.task)), ("", self.cost), ("", self.duration)].into_iter().chain(counts).collect()
    }

    pub fn figures(&self) -> Vec<usize> {
        self.counts.into_iter().flatten().chain([self.cost, self.duration]).flatten().collect()
    }

    pub(super) fn read(&self, cells: &mut Cells) -> Result<Work, RecordError> {
        let task = cells.name(self.task)?;
        let duration = Cells::about(&task, cells.seconds(self.duration, NOT_NEGATIVE))?;
        let cost = Cells::about(&task, self.cost(cells, duration))?;
        Ok(Work { task, cost, measured: duration.filter(|_| self.has_estimate()) })
    }

    fn cost(&self, cells: &Cells, duration: Option<f64>) -> Result<Cost, RecordError> {
        let Some(columns) = self.counts else {
            return match self.cost {
                Some(_) => cells.needed(self.cost, NOT_NEGATIVE, 0.0).map(Cost::Given),
                None => cells.filled(self.duration, duration, 0.0).map(Cost::Seconds),
            };
        };
        let mut counts = [0.0; WORK_ORDER_COUNTS.len()];
        for (count, column) in counts.iter_mut().zip(columns) {
            *count = cells.needed(column, NOT_NEGATIVE, 0.0)?;
        }
        Ok(Cost::Counts(counts))
    }

    /// Takes the estimate in a row of a log. A bad one spoils the list, and leaves the log as it is.
    pub fn take_from_log(&self, cells: &mut Cells, measured: Option<f64>) {
        if cells.intake.source.lists.cost_error.is_some() || cells.is_total(cells.row.cell(self.task)) {
            return;
        }
        let work = cells.name(self.task).and_then(|task| {
            let cost = Cells::about(&task, self.cost(cells, None))?;
            Ok(Work { task, cost, measured })
        });
        let (line, source) = (cells.row.line, &mut cells.intake.source);
        let cause = match work {
            _ if source.lists.work.len() >= limits::PLANNED => ReadError::TooManyRows.to_string(),
            Ok(work) => return source.lists.work.push(work),
            Err(RecordError::Skip(_, cause)) => format!("Line {line}: {cause}."),
            Err(RecordError::Refuse(cause)) => cause.to_string(),
        };
        source.lists.work = Vec::new();
        source.lists.cost_error =
            Some(format!("The costs in {} cannot be planned with. {cause}", printable(&source.info.name)));
    }
}
