//! A terminal's dispatched tasks, servers and samples, in a snapshot's columns.

use super::SnapshotError;
use super::anonymiser::Anonymiser;
use super::columns::Column::{Attempts, Firsts, Misc, Resources, Waits};
use super::columns::{Reader, Writer};
use super::error::ensure;
use crate::model::standard::{Class, DispatchStatus, ServerState, ServerType};
use crate::model::{DispatchedTask, Names, Server, ServerSample, Terminal, Time};

const LOWEST_PRIORITY: u8 = 5;
const CLASSES: [Class; 4] = [Class::Control, Class::Decision, Class::Planning, Class::Other];
const STATUSES: [DispatchStatus; 6] = [
    DispatchStatus::Received,
    DispatchStatus::AssignFailed,
    DispatchStatus::Assigned,
    DispatchStatus::Running,
    DispatchStatus::Failed,
    DispatchStatus::Complete,
];
const TYPES: [ServerType; 3] = [ServerType::HighConcurrency, ServerType::ComputeIntensive, ServerType::Other];
const STATES: [Option<ServerState>; 5] = [
    None,
    Some(ServerState::Enabled),
    Some(ServerState::Disabled),
    Some(ServerState::Maintenance),
    Some(ServerState::Deregistered),
];

pub fn write(writer: &mut Writer, names: &Names, terminal: &Terminal, anonymiser: &Anonymiser) {
    let text = |name| names.get(name);
    let mut last = Time::ZERO;
    writer.list(Misc, &terminal.tasks, |writer, task| {
        writer.job(task.id, || anonymiser.job(task.id.text(names)));
        writer.code(Attempts, &CLASSES, task.class);
        writer.name(Attempts, &anonymiser.task(text(task.content)));
        writer.number(Attempts, task.priority.unwrap_or(0));
        writer.name(Attempts, &anonymiser.group(text(task.module)));
        writer.name(Resources, &anonymiser.host(text(task.source)));
        writer.name(Resources, &anonymiser.host(text(task.server)));
        writer.time(Firsts, task.received, std::mem::replace(&mut last, task.received));
        for time in [task.assigned, task.responded, task.ended] {
            writer.time_after(time, task.received);
        }
        writer.code(Attempts, &STATUSES, task.status);
        writer.maybe(Attempts, task.bytes, |writer, bytes| writer.number(Waits, bytes));
        writer.number(Attempts, task.reassignments);
    });
    writer.list(Misc, &terminal.servers, |writer, server| {
        writer.name(Resources, &anonymiser.host(text(server.name)));
        writer.code(Misc, &TYPES, server.kind);
        writer.number(Misc, server.cores.unwrap_or(0));
        writer.list(Misc, &server.contents, |writer, &content| writer.name(Misc, &anonymiser.task(text(content))));
        writer.optional_amounts(server.thresholds);
    });
    writer.list(Misc, &terminal.samples, |writer, sample| {
        writer.time(Firsts, sample.time, std::mem::replace(&mut last, sample.time));
        writer.name(Resources, &anonymiser.host(text(sample.server)));
        writer.code(Attempts, &STATES, sample.state);
        writer.optional_amounts(sample.gauges);
    });
}

pub fn read(reader: &mut Reader) -> Result<Terminal, SnapshotError> {
    let mut last = Time::ZERO;
    let tasks = reader.list(Misc, |reader| {
        let task = DispatchedTask {
            id: reader.job()?,
            class: reader.code(Attempts, &CLASSES)?,
            content: reader.name(Attempts)?,
            priority: Some(reader.number(Attempts)?).filter(|&priority| priority > 0),
            module: reader.name(Attempts)?,
            source: reader.name(Resources)?,
            server: reader.name(Resources)?,
            received: reader.time(Firsts, last).inspect(|&time| last = time)?,
            assigned: reader.time_after(last)?,
            responded: reader.time_after(last)?,
            ended: reader.time_after(last)?,
            status: reader.code(Attempts, &STATUSES)?,
            bytes: reader.maybe(Attempts, |reader| reader.number(Waits))?,
            reassignments: reader.number(Attempts)?,
        };
        let is_in_order = [task.assigned, task.responded, task.ended].iter().flatten().is_sorted();
        ensure(is_in_order && task.priority <= Some(LOWEST_PRIORITY) && reader.is_within_node_limit(task.server))
            .map(|()| task)
    })?;
    let servers = reader.list(Misc, |reader| {
        Ok(Server {
            name: reader.name(Resources)?,
            kind: reader.code(Misc, &TYPES)?,
            cores: Some(reader.number(Misc)?).filter(|&cores| cores > 0),
            contents: reader.list(Misc, |reader| reader.name(Misc))?,
            thresholds: reader.optional_amounts()?,
        })
    })?;
    let samples = reader.list(Misc, |reader| {
        last = reader.time(Firsts, last)?;
        Ok(ServerSample {
            time: last,
            server: reader.name(Resources)?,
            state: reader.code(Attempts, &STATES)?,
            gauges: reader.optional_amounts()?,
        })
    })?;
    Ok(Terminal { tasks, servers, samples })
}
