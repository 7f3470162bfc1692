//! What tasks wait for, in a snapshot's columns.

use super::SnapshotError;
use super::anonymiser::Anonymiser;
use super::columns::Column::Misc;
use super::columns::{Reader, Writer};
use crate::model::{Runs, Trigger};

pub fn write(writer: &mut Writer, runs: &Runs, triggers: &[Trigger], anonymiser: &Anonymiser) {
    writer.list(Misc, triggers, |writer, trigger| {
        for node in [trigger.node, trigger.on] {
            writer.name(Misc, &anonymiser.task_or_family(runs, runs.names.get(node)));
        }
        writer.flags(Misc, [trigger.on_progress, trigger.is_inferred]);
    });
}

pub fn read(reader: &mut Reader) -> Result<Vec<Trigger>, SnapshotError> {
    reader.list(Misc, |reader| {
        let node = reader.name(Misc)?;
        let on = reader.name(Misc)?;
        let [on_progress, is_inferred] = reader.flags(Misc)?;
        Ok(Trigger { node, on, on_progress, is_inferred })
    })
}
