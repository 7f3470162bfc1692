//! Pilots and their scripts, in a snapshot's columns.

use super::SnapshotError;
use super::columns::Column::{Attempts, Firsts, Misc};
use super::columns::{Reader, Writer};
use super::error::ensure;
use crate::model::{Pilot, Script, Time};

pub fn write(writer: &mut Writer, pilots: &[Pilot]) {
    let mut last_start = Time::ZERO;
    writer.list(Misc, pilots, |writer, pilot| {
        writer.time(Firsts, pilot.started, last_start);
        writer.time_after(pilot.ended, pilot.started);
        last_start = pilot.started;
        writer.list(Misc, &pilot.scripts, |writer, script| {
            writer.number(Attempts, script.number);
            writer.time(Firsts, script.started, last_start);
            writer.time_after(script.ended, script.started);
            last_start = script.started;
        });
    });
}

pub fn read(reader: &mut Reader) -> Result<Vec<Pilot>, SnapshotError> {
    let mut last_start = Time::ZERO;
    reader.list(Misc, |reader| {
        let started = reader.time(Firsts, last_start)?;
        let ended = reader.time_after(started)?;
        last_start = started;
        let scripts = reader.list(Misc, |reader| {
            let number = reader.number(Attempts)?;
            let started = reader.time(Firsts, last_start)?;
            ensure(started >= last_start)?;
            last_start = started;
            Ok(Script { number, started, ended: reader.time_after(started)? })
        })?;
        Ok(Pilot { started, ended, scripts })
    })
}
