//! `runlens deadlines`, and what other commands say of their deadlines.

use super::later_day_advice;
use crate::analysis::data_set::DataSet;
use crate::analysis::deadlines::{DeadlineRecord, DeadlineRow, shown_rows};
use crate::analysis::frame::Scope;
use crate::model::{Deadline, OwnDeadline};
use crate::present::table::{Cell, Column, Row};
use crate::present::{Caption, Printed, Printer, ReportError, Table};
use crate::words::{self, text};

/// Only so many of the files' deadlines are named. A suite's definition may have hundreds of tasks that the log lacks.
const MAX_NAMED: usize = 5;

/// A sentence for each deadline that has no record, and for each that is switched off and is not there.
fn complaints(data: &DataSet, own: &[OwnDeadline]) -> Vec<String> {
    let from_files = &data.runs.deadlines;
    let records = data.deadlines(own);
    let mut sentences = Vec::new();
    let mut of_files = 0;
    for (deadline, record) in Deadline::in_force(from_files, own).iter().zip(records.iter()) {
        let Err(error) = record else { continue };
        let is_own = own.iter().any(|own| own.target == deadline.target);
        of_files += usize::from(!is_own);
        if is_own || of_files <= MAX_NAMED {
            sentences.push(text!(deadlines_not_used, cause = error.to_string()));
        }
    }
    if of_files > MAX_NAMED {
        sentences.push(text!(deadlines_more_not_used, count = of_files - MAX_NAMED));
    }
    let is_set = |target: &str| {
        from_files.iter().any(|deadline| deadline.target == target)
            || own.iter().any(|own| own.target == target && own.due.is_some())
    };
    let in_vain = own.iter().filter(|own| !is_set(&own.target));
    sentences.extend(in_vain.map(|own| text!(deadlines_nothing_to_switch_off, target = words::target(&own.target))));
    sentences
}

pub(crate) fn note_unusable(data: &DataSet, own: &[OwnDeadline], out: &mut Printer) {
    out.notes.extend(complaints(data, own));
}

/// Names the deadlines that a snapshot lacks.
pub(crate) fn note_left_out(deadlines: &[Deadline], out: &mut Printer) {
    if let Some(first) = deadlines.first() {
        out.note(text!(deadlines_left_out, count = deadlines.len(), target = words::target(&first.target)));
    }
}

/// Writes a row for each deadline and cycle.
pub(crate) fn print(data: &DataSet, scope: &Scope, own: &[OwnDeadline], out: &mut Printer) -> Printed {
    let records = data.deadlines(own);
    if !records.iter().any(Result::is_ok) {
        let advice = records.is_empty().then(|| text!(deadlines_none_given).to_owned());
        return Err(ReportError::Data(words::paragraph(complaints(data, own).into_iter().chain(advice))));
    }
    note_unusable(data, own, out);
    let advice = |record: &DeadlineRecord| Some(later_day_advice(&record.deadline, record.on_later_day()?));
    out.notes.extend(records.iter().flatten().filter_map(advice).take(MAX_NAMED));
    let shown = shown_rows(&data.runs, &records, &scope.filter, None);
    let rows = shown.iter().flat_map(|&(record, rows)| rows.iter().map(move |own| row(record, own)));
    let columns = ["target", "cycle", "cycle_time", "due", "ended", "margin_s", "state"].map(Column::field);
    out.table(Table::new(Caption::new(text!(view_deadlines), scope), columns, rows))
}

fn row<'a>(record: &'a DeadlineRecord, row: &DeadlineRow) -> Row<'a> {
    Row::new([
        Cell::text(&record.deadline.target),
        Cell::Day(row.end.cycle.day()),
        Cell::cycle_time(Some(row.end.cycle)),
        Cell::Time(Some(row.due)),
        Cell::Time(row.end.ended()),
        Cell::Change(row.margin()),
        Cell::text(row.state.name()),
    ])
}
