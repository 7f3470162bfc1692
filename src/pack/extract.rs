//! What an extract remembers of the full data, so that its few runs give the same figures.

use super::SnapshotError;
use super::columns::{Column, Reader, Writer};
use super::error::ensure;
use crate::model::{FailedRuns, FullData, LeftOut, Run, Runs, Span, Task, Usual};

const MILLISECOND: i64 = Span::MILLISECOND.0;
/// In nanoseconds, so many milliseconds still fit a [`Span`].
const MAX_MILLISECONDS: u64 = 1 << 43;

pub fn write_full_data(writer: &mut Writer, FullData { cycles, daily, zone, failures, tasks }: FullData) {
    writer.number(Column::Misc, cycles.0.number());
    writer.number(Column::Misc, cycles.1.since(cycles.0));
    writer.flags(Column::Misc, [daily]);
    writer.text(&zone.to_string());
    writer.number(Column::Misc, failures.failed);
    writer.number(Column::Misc, failures.all);
    writer.number(Column::Misc, tasks);
}

pub fn read_full_data(reader: &mut Reader) -> Result<FullData, SnapshotError> {
    let first = reader.day(Column::Misc, 0)?;
    let last = reader.day(Column::Misc, first.number())?;
    let [daily] = reader.flags(Column::Misc)?;
    let zone = reader.text()?.parse().map_err(|_| SnapshotError::Content)?;
    let failures = FailedRuns { failed: reader.number(Column::Misc)?, all: reader.number(Column::Misc)? };
    Ok(FullData { cycles: (first, last), daily, zone, failures, tasks: reader.number(Column::Misc)? })
}

pub fn write_usual(writer: &mut Writer, Usual { submit, start, end, median, timed }: Usual) {
    for span in [submit, start - submit, end - start] {
        writer.signed(Column::Misc, span.0 / MILLISECOND);
    }
    writer.number(Column::Misc, median.0 / MILLISECOND);
    writer.number(Column::Tasks, timed);
}

pub fn read_usual(reader: &mut Reader) -> Result<Usual, SnapshotError> {
    let mut span = || {
        let milliseconds = reader.signed(Column::Misc)?;
        ensure(milliseconds.unsigned_abs() < MAX_MILLISECONDS).map(|()| Span(milliseconds * MILLISECOND))
    };
    let submit = span()?;
    let start = submit + span()?;
    let end = start + span()?;
    let median = Span(reader.number::<i64>(Column::Misc)?.saturating_mul(MILLISECOND));
    Ok(Usual { submit, start, end, median, timed: reader.number(Column::Tasks)? })
}

/// The cycles that a daily task lacks if only `kept` of its runs stay, with those that it lacked already.
pub fn left_out(runs: &Runs, task: &Task, kept: &[&Run]) -> LeftOut {
    let cycles = runs.runs_of(task).iter().map(|run| run.cycle);
    let dropped = cycles.filter(|cycle| kept.binary_search_by_key(cycle, |run| run.cycle).is_err());
    LeftOut::new(dropped.map(|cycle| cycle..cycle.plus(1)).chain(task.left_out.stretches().iter().cloned()).collect())
}

pub fn write_left_out(writer: &mut Writer, left_out: &LeftOut, full_data: FullData) {
    let mut last = full_data.cycles.0;
    writer.list(Column::Tasks, left_out.stretches(), |writer, stretch| {
        writer.number(Column::Tasks, stretch.start.since(last));
        last = stretch.end.plus(-1);
        writer.number(Column::Tasks, last.since(stretch.start));
    });
}

pub fn read_left_out(reader: &mut Reader, full_data: FullData) -> Result<LeftOut, SnapshotError> {
    let mut last = full_data.cycles.0;
    let stretches = reader.list(Column::Tasks, |reader| {
        let first = reader.day(Column::Tasks, last.number())?;
        last = reader.day(Column::Tasks, first.number())?;
        ensure(last <= full_data.cycles.1).map(|()| first..last.plus(1))
    })?;
    Ok(LeftOut::new(stretches))
}
