//! The section that gives tasks their rhythms and runs their instants, where the core has only dates.
//!
//! It follows the core task by task, and run by run.

use super::SnapshotError;
use super::columns::{Column, Reader, Writer};
use super::error::ensure;
use super::extract;
use crate::model::{
    Cycle, Day, LeftOut, Remembered, Rhythm, Schedule, Slots, Span, Standout, Standouts, Time, UsualTimes, Zone,
};

const MINUTES_PER_DAY: u16 = 1_440;
// These say which kind of `Slots` follows.
const DATE: u8 = 0;
const OF_DAY: u8 = 1;
const IN_STEP: u8 = 2;

/// `has_instants` says whether any run of the task has one. Only then do its runs follow.
pub fn write_task(writer: &mut Writer, rhythm: Option<Rhythm>, has_instants: bool) {
    writer.flags(Column::Tasks, [has_instants]);
    if let Some(Rhythm { period_minutes, is_inferred, clock }) = rhythm {
        writer.number(Column::Tasks, period_minutes);
        writer.flags(Column::Tasks, [is_inferred]);
        writer.name(Column::Tasks, &if clock == Zone::UTC { String::new() } else { clock.to_string() });
    }
}

pub fn read_task(reader: &mut Reader, is_cyclic: bool) -> Result<(Option<Rhythm>, bool), SnapshotError> {
    let [has_instants] = reader.flags(Column::Tasks)?;
    if !is_cyclic {
        return Ok((None, has_instants));
    }
    let period_minutes = reader.number(Column::Tasks)?;
    let [is_inferred] = reader.flags(Column::Tasks)?;
    let name = reader.name(Column::Tasks)?;
    let clock = match reader.names.get(name) {
        "" => Zone::UTC,
        name => name.parse().map_err(|_| SnapshotError::Content)?,
    };
    Ok((Some(Rhythm { period_minutes, is_inferred, clock }), has_instants))
}

/// The core has the run's date.
pub fn write_run(writer: &mut Writer, cycle: Cycle) {
    writer.flags(Column::Runs, [cycle.is_instant(), !cycle.is_scheduled()]);
    if cycle.is_instant() {
        writer.signed(Column::Firsts, cycle.minute() - Cycle::from(cycle.day()).minute());
    }
}

pub fn read_run(reader: &mut Reader, day: Day) -> Result<Cycle, SnapshotError> {
    let [is_instant, is_unscheduled] = reader.flags(Column::Runs)?;
    if !is_instant {
        return ensure(!is_unscheduled).map(|()| day.into());
    }
    let time = time_at(reader.signed(Column::Firsts)?.saturating_add(Cycle::from(day).minute()))?;
    let cycle = if is_unscheduled { Cycle::unscheduled(time) } else { Cycle::at(time) };
    ensure(cycle.can_be_dated(day)).map(|()| cycle.dated(day))
}

fn time_at(minute: i64) -> Result<Time, SnapshotError> {
    Time::from_nanos(minute.saturating_mul(Span::MINUTE.0)).ok_or(SnapshotError::Content)
}

fn write_instant(writer: &mut Writer, cycle: Cycle) {
    writer.number(Column::Misc, cycle.day().number());
    write_run(writer, cycle);
}

fn read_instant(reader: &mut Reader) -> Result<Cycle, SnapshotError> {
    let day = reader.day(Column::Misc, 0)?;
    read_run(reader, day).and_then(|cycle| ensure(cycle.is_instant()).map(|()| cycle))
}

/// Writes what an extract remembers of a task beyond that which the core holds. `last_day` is the full data's.
pub fn write_remembered(writer: &mut Writer, remembered: &Remembered, rhythm: Option<Rhythm>, last_day: Day) {
    if let Some(usual) = &remembered.usual {
        writer.list(Column::Tasks, &usual.by_slot, |writer, &(slot, usual)| {
            writer.number(Column::Misc, slot);
            extract::write_usual(writer, usual);
        });
    }
    if rhythm.is_some_and(Rhythm::has_instants) {
        writer.list(Column::Tasks, remembered.left_out.stretches(), |writer, &(first, last)| {
            write_instant(writer, first);
            write_instant(writer, last);
        });
    }
    writer.maybe(Column::Tasks, remembered.schedule.as_ref(), |writer, schedule| {
        write_schedule(writer, schedule, last_day)
    });
    writer.maybe(Column::Tasks, remembered.standouts.as_ref(), |writer, Standouts { late, slow }| {
        [late, slow].into_iter().for_each(|list| writer.maybe(Column::Tasks, list.as_deref(), write_standouts));
    });
}

/// Adds to what the core has given of a task with so many runs.
pub fn read_remembered(
    reader: &mut Reader,
    remembered: &mut Remembered,
    rhythm: Option<Rhythm>,
    runs: usize,
    last_day: Day,
) -> Result<(), SnapshotError> {
    if let Some(UsualTimes { by_slot, .. }) = &mut remembered.usual {
        *by_slot =
            reader.list(Column::Tasks, |reader| Ok((reader.number(Column::Misc)?, extract::read_usual(reader)?)))?;
    }
    if let Some(rhythm) = rhythm.filter(|rhythm| rhythm.has_instants()) {
        let stretches = reader.list(Column::Tasks, |reader| Ok((read_instant(reader)?, read_instant(reader)?)))?;
        remembered.left_out = LeftOut::new(stretches, rhythm.period());
    }
    remembered.schedule = reader.maybe(Column::Tasks, |reader| read_schedule(reader, last_day))?;
    remembered.standouts = reader.maybe(Column::Tasks, |reader| {
        let mut list = || reader.maybe(Column::Tasks, |reader| read_standouts(reader, runs));
        Ok(Standouts { late: list()?, slow: list()? })
    })?;
    Ok(())
}

fn write_schedule(writer: &mut Writer, Schedule { weekdays, slots, log_end }: &Schedule, last_day: Day) {
    writer.flags(Column::Tasks, *weekdays);
    writer.signed(Column::Tasks, (*log_end - Cycle::from(last_day).start()).0.div_euclid(Span::SECOND.0));
    match slots {
        Slots::Date => writer.number(Column::Tasks, DATE),
        Slots::OfDay(slots) => {
            writer.number(Column::Tasks, OF_DAY);
            let mut last = 0;
            writer.list(Column::Tasks, slots, |writer, &slot| {
                writer.number(Column::Waits, slot - std::mem::replace(&mut last, slot));
            });
        }
        Slots::InStepWith(anchor) => {
            writer.number(Column::Tasks, IN_STEP);
            write_instant(writer, *anchor);
        }
    }
}

fn read_schedule(reader: &mut Reader, last_day: Day) -> Result<Schedule, SnapshotError> {
    let weekdays = reader.flags(Column::Tasks)?;
    let log_end = Cycle::from(last_day).start() + Span(reader.signed(Column::Tasks)?.saturating_mul(Span::SECOND.0));
    let slots = match reader.number(Column::Tasks)? {
        DATE => Slots::Date,
        OF_DAY => {
            let mut last = 0_u16;
            let slots = reader.list(Column::Tasks, |reader| {
                last = last.saturating_add(reader.number(Column::Waits)?);
                ensure(last < MINUTES_PER_DAY).map(|()| last)
            })?;
            ensure(slots.is_sorted_by(|earlier, later| earlier < later))?;
            Slots::OfDay(slots)
        }
        IN_STEP => Slots::InStepWith(read_instant(reader)?),
        _ => return Err(SnapshotError::Content),
    };
    Ok(Schedule { weekdays, slots, log_end })
}

fn write_standouts(writer: &mut Writer, standouts: &[Standout]) {
    writer.list(Column::Tasks, standouts, |writer, &Standout { run, expected, by }| {
        writer.number(Column::Misc, run);
        writer.signed(Column::Misc, expected.0);
        writer.signed(Column::Misc, by.0);
    });
}

fn read_standouts(reader: &mut Reader, runs: usize) -> Result<Vec<Standout>, SnapshotError> {
    let standouts = reader.list(Column::Tasks, |reader| {
        let run = reader.number(Column::Misc)?;
        ensure(run < runs)?;
        Ok(Standout { run, expected: Span(reader.signed(Column::Misc)?), by: Span(reader.signed(Column::Misc)?) })
    })?;
    ensure(standouts.is_sorted_by(|earlier, later| earlier.run < later.run)).map(|()| standouts)
}
