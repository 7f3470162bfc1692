//! The section with what an extract remembers of the forecast.

use super::SnapshotError;
use super::columns::{Column, Reader, Writer};
use super::container::{Section, Tag};
use super::cycles;
use super::error::ensure;
use super::selection::Selection;
use crate::analysis::data_set::DataSet;
use crate::model::{Assumption, Expected, FullData, RememberedForecast, RunsBuilder, Time};

const ASSUMPTIONS: [Option<Assumption>; 4] =
    [None, Some(Assumption::NotHung), Some(Assumption::SubmittedNow), Some(Assumption::RetriedNow)];

pub fn section(data: &DataSet, selection: &Selection) -> Option<Section> {
    let RememberedForecast { made_at, has_history } = selection.full_data?.forecast?;
    let mut writer = Writer::default();
    writer.time(Column::Misc, made_at, Time::ZERO);
    writer.flags(Column::Misc, [has_history]);
    let tasks = if has_history { &[][..] } else { &selection.tasks };
    writer.list(Column::Tasks, tasks, |writer, &(task, _)| {
        writer.list(Column::Tasks, Vec::from_iter(data.ahead().of_task(task)), |writer, (cycle, expected)| {
            writer.number(Column::Runs, cycle.day().number());
            cycles::write_run(writer, cycle);
            writer.code(Column::Attempts, &ASSUMPTIONS, expected.assumes);
            writer.time(Column::Firsts, expected.start, made_at);
            writer.time(Column::Lengths, expected.end, expected.start);
            writer.time(Column::Waits, expected.earliest_end, expected.end);
            writer.time(Column::Waits, expected.latest_end, expected.end);
        });
    });
    Some(Section { tag: Tag::Forecast, blocks: vec![writer.finish().concat()] })
}

/// Adds to the extract that the core has given.
pub fn read(content: &[u8], builder: &mut RunsBuilder) -> Result<(), SnapshotError> {
    let full_data = builder.so_far().full_data.ok_or(SnapshotError::Content)?;
    let mut reader = Reader::new(content)?;
    let made_at = reader.time(Column::Misc, Time::ZERO)?;
    let [has_history] = reader.flags(Column::Misc)?;
    let of_tasks = reader.list(Column::Tasks, |reader| {
        reader.list(Column::Tasks, |reader| {
            let day = reader.day(Column::Runs, 0)?;
            let cycle = cycles::read_run(reader, day)?;
            let assumes = reader.code(Column::Attempts, &ASSUMPTIONS)?;
            let start = reader.time(Column::Firsts, made_at)?;
            let end = reader.time(Column::Lengths, start)?;
            let earliest_end = reader.time(Column::Waits, end)?;
            let latest_end = reader.time(Column::Waits, end)?;
            ensure(start.max(made_at).max(earliest_end) <= end && end <= latest_end)?;
            Ok((cycle, Expected { start, end, earliest_end, latest_end, assumes }))
        })
    })?;
    reader.finish()?;
    ensure(of_tasks.len() == if has_history { 0 } else { builder.so_far().tasks().len() })?;
    for (task, expected) in of_tasks.into_iter().enumerate() {
        builder.remember_expected(task, expected);
    }
    builder.remember_full_data(FullData { forecast: Some(RememberedForecast { made_at, has_history }), ..full_data });
    Ok(())
}
