//! What an extract remembers of the full data, so that its few runs give the same figures.

use super::SnapshotError;
use super::columns::{Column, Reader, Writer};
use super::container::{Section, Tag};
use super::error::ensure;
use crate::analysis::judge::Judge;
use crate::model::{
    Coverage, FailedRuns, FullData, LeftOut, Remembered, Run, Span, Standout, Standouts, Time, Usual, Window,
};

const MILLISECOND: i64 = Span::MILLISECOND.0;
/// In nanoseconds, so many milliseconds still fit a [`Span`].
const MAX_MILLISECONDS: u64 = 1 << 43;

pub fn write_full_data(writer: &mut Writer, FullData { cycles, cyclic, zone, failures, tasks, .. }: FullData) {
    writer.number(Column::Misc, cycles.0.number());
    writer.number(Column::Misc, cycles.1.since(cycles.0));
    writer.flags(Column::Misc, [cyclic]);
    writer.text(&zone.to_string());
    writer.number(Column::Misc, failures.failed);
    writer.number(Column::Misc, failures.all);
    writer.number(Column::Misc, tasks);
}

pub fn read_full_data(reader: &mut Reader) -> Result<FullData, SnapshotError> {
    let first = reader.day(Column::Misc, 0)?;
    let last = reader.day(Column::Misc, first.number())?;
    let [cyclic] = reader.flags(Column::Misc)?;
    let zone = reader.text()?.parse().map_err(|_| SnapshotError::Content)?;
    let failures = FailedRuns { failed: reader.number(Column::Misc)?, all: reader.number(Column::Misc)? };
    Ok(FullData {
        cycles: (first, last),
        cyclic,
        zone,
        failures,
        tasks: reader.number(Column::Misc)?,
        coverage: None,
        forecast: None,
        all_jobs_in: None,
    })
}

pub fn coverage_section(Coverage { first_start, complete_from, lacks_running, most_cores }: Coverage) -> Section {
    let mut writer = Writer::default();
    for time in [first_start, complete_from] {
        writer.maybe(Column::Misc, time, |writer, time| writer.time(Column::Misc, time, Time::ZERO));
    }
    writer.flags(Column::Misc, [lacks_running]);
    writer.number(Column::Misc, most_cores);
    Section { tag: Tag::Coverage, blocks: vec![writer.finish().concat()] }
}

pub fn read_coverage(content: &[u8]) -> Result<Coverage, SnapshotError> {
    let mut reader = Reader::new(content)?;
    let mut time = || reader.maybe(Column::Misc, |reader| reader.time(Column::Misc, Time::ZERO));
    let first_start = time()?;
    let complete_from = time()?;
    let [lacks_running] = reader.flags(Column::Misc)?;
    let most_cores = reader.number(Column::Misc)?;
    reader.finish().map(|_| Coverage { first_start, complete_from, lacks_running, most_cores })
}

pub fn all_jobs_section(Window { from, to }: Window) -> Section {
    let mut writer = Writer::default();
    writer.time(Column::Misc, from, Time::ZERO);
    writer.time(Column::Misc, to, from);
    Section { tag: Tag::AllJobs, blocks: vec![writer.finish().concat()] }
}

pub fn read_all_jobs(content: &[u8]) -> Result<Window, SnapshotError> {
    let mut reader = Reader::new(content)?;
    let from = reader.time(Column::Misc, Time::ZERO)?;
    let to = reader.time(Column::Misc, from)?;
    ensure(from <= to)?;
    reader.finish().map(|_| Window::new(from, to))
}

fn write_span(writer: &mut Writer, span: Span) {
    writer.signed(Column::Misc, span.0 / MILLISECOND);
}

fn read_span(reader: &mut Reader) -> Result<Span, SnapshotError> {
    let milliseconds = reader.signed(Column::Misc)?;
    ensure(milliseconds.unsigned_abs() < MAX_MILLISECONDS).map(|()| Span(milliseconds * MILLISECOND))
}

pub fn write_usual(writer: &mut Writer, Usual { submit, start, end, median, timed }: Usual) {
    [submit, start - submit, end - start].into_iter().for_each(|span| write_span(writer, span));
    writer.number(Column::Misc, median.0 / MILLISECOND);
    writer.number(Column::Tasks, timed);
}

pub fn read_usual(reader: &mut Reader) -> Result<Usual, SnapshotError> {
    let submit = read_span(reader)?;
    let start = submit + read_span(reader)?;
    let end = start + read_span(reader)?;
    let median = Span(reader.number::<i64>(Column::Misc)?.saturating_mul(MILLISECOND));
    Ok(Usual { submit, start, end, median, timed: reader.number(Column::Tasks)? })
}

/// What an extract must remember of a task if only `kept` of its runs stay. Those are in order.
pub fn remembered(judge: Judge, index: usize, kept: &[&Run]) -> Remembered {
    let task = &judge.runs.tasks()[index];
    let all = judge.runs.runs_of(task);
    let usual = judge.usual_times(index).cloned();
    let was_whole = task.remembered.as_ref().is_none_or(|remembered| remembered.standouts.is_none());
    if kept.len() == all.len() && was_whole && task.left_out().stretches().is_empty() {
        return Remembered { usual, ..Remembered::default() };
    }
    let kept_places = Vec::from_iter(kept.iter().filter_map(|run| all.element_offset(run)));
    let is_dropped = |&(place, run): &(usize, &Run)| {
        task.is_cyclic() && run.cycle.is_scheduled() && kept_places.binary_search(&place).is_err()
    };
    let dropped = all.iter().enumerate().filter(is_dropped).map(|(_, run)| (run.cycle, run.cycle));
    let stretches = dropped.chain(task.left_out().stretches().iter().copied()).collect();
    let among_kept = |standouts: &[Standout]| {
        let moved =
            |standout: &Standout| Some(Standout { run: kept_places.binary_search(&standout.run).ok()?, ..*standout });
        standouts.iter().filter_map(moved).collect()
    };
    Remembered {
        usual,
        left_out: LeftOut::new(stretches, judge.rhythm(index).period()),
        schedule: judge.schedule(index).cloned(),
        standouts: Some(Standouts {
            late: judge.late_runs(index).map(among_kept),
            slow: judge.slow_runs(index).map(among_kept),
        }),
        // These have a section of their own.
        expected: Vec::new(),
    }
}

/// The core has room only for dates. The section of the cycles has the stretches of instants.
pub fn write_left_out(writer: &mut Writer, left_out: &LeftOut, full_data: FullData) {
    let dates = Vec::from_iter(left_out.stretches().iter().filter(|(first, _)| !first.is_instant()));
    let mut end_before = full_data.cycles.0;
    writer.list(Column::Tasks, dates, |writer, (first, last)| {
        writer.number(Column::Tasks, first.day().since(end_before));
        writer.number(Column::Tasks, last.day().since(first.day()));
        end_before = last.day();
    });
}

pub fn read_left_out(reader: &mut Reader, full_data: FullData) -> Result<LeftOut, SnapshotError> {
    let mut last = full_data.cycles.0;
    let stretches = reader.list(Column::Tasks, |reader| {
        let first = reader.day(Column::Tasks, last.number())?;
        last = reader.day(Column::Tasks, first.number())?;
        ensure(last <= full_data.cycles.1).map(|()| (first.into(), last.into()))
    })?;
    Ok(LeftOut::new(stretches, Span::DAY))
}
