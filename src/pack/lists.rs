//! Lists of work and machines, and the scenario, in a snapshot's columns.

use super::anonymiser::Anonymiser;
use super::columns::Column::{Attempts, Misc};
use super::columns::{Reader, Writer};
use super::error::ensure;
use super::{Phrasebook, SnapshotError};
use crate::model::{Cost, Lists, Machine, QosTask, Work};

const GIVEN_COST: u8 = 0;
const COST_IN_SECONDS: u8 = 1;
const COST_FROM_COUNTS: u8 = 2;
const SECURITY_LEVELS: [u8; 4] = [1, 2, 3, 4];
const PRIORITIES: [u8; 3] = [1, 2, 3];

pub fn write(writer: &mut Writer, lists: &Lists, cost_error: Option<&str>, anonymiser: &Anonymiser) {
    writer.list(Misc, &lists.work, |writer, work| {
        writer.text(&anonymiser.task(&work.task));
        let (kind, amounts) = match &work.cost {
            Cost::Given(cost) => (GIVEN_COST, std::slice::from_ref(cost)),
            Cost::Seconds(cost) => (COST_IN_SECONDS, std::slice::from_ref(cost)),
            Cost::Counts(counts) => (COST_FROM_COUNTS, &counts[..]),
        };
        writer.number(Attempts, kind);
        amounts.iter().for_each(|&amount| writer.amount(amount));
        writer.maybe(Attempts, work.measured, Writer::amount);
    });
    writer.maybe(Misc, cost_error, Writer::text);
    writer.list(Misc, &lists.qos_tasks, |writer, task| {
        writer.text(&anonymiser.task(&task.task));
        [task.size, task.submit, task.reliability].into_iter().for_each(|amount| writer.amount(amount));
        writer.maybe(Attempts, task.expected, Writer::amount);
        writer.code(Attempts, &SECURITY_LEVELS, task.security);
        writer.code(Attempts, &PRIORITIES, task.priority);
        writer.optional_amounts(task.weights);
    });
    writer.list(Misc, &lists.machines, |writer, machine| {
        writer.text(&anonymiser.host(&machine.name));
        [machine.mips, machine.reliability].into_iter().for_each(|amount| writer.amount(amount));
        writer.code(Attempts, &SECURITY_LEVELS, machine.security);
    });
    writer.maybe(Misc, lists.scenario.as_ref(), |writer, scenario| {
        writer.text(&anonymiser.scenario(scenario).to_string())
    });
}

pub fn read(reader: &mut Reader, phrasebook: &Phrasebook) -> Result<Lists, SnapshotError> {
    let work = reader.list(Misc, |reader| {
        let task = reader.text()?.to_owned();
        let cost = match reader.number(Attempts)? {
            GIVEN_COST => Cost::Given(reader.amount()?),
            COST_IN_SECONDS => Cost::Seconds(reader.amount()?),
            COST_FROM_COUNTS => {
                Cost::Counts([reader.amount()?, reader.amount()?, reader.amount()?, reader.amount()?, reader.amount()?])
            }
            _ => return Err(SnapshotError::Content),
        };
        Ok(Work { task, cost, measured: reader.maybe(Attempts, Reader::amount)? })
    })?;
    let cost_error = reader.maybe(Misc, Reader::text)?.map(|error| phrasebook.look_up(error));
    let qos_tasks = reader.list(Misc, |reader| {
        Ok(QosTask {
            task: reader.text()?.to_owned(),
            size: reader.amount()?,
            submit: reader.amount()?,
            reliability: reader.amount()?,
            expected: reader.maybe(Attempts, Reader::amount)?,
            security: reader.code(Attempts, &SECURITY_LEVELS)?,
            priority: reader.code(Attempts, &PRIORITIES)?,
            weights: reader.optional_amounts()?,
        })
    })?;
    let machines = reader.list(Misc, |reader| {
        let name = reader.text()?.to_owned();
        let mips = reader.amount()?;
        let reliability = reader.amount()?;
        ensure(mips > 0.0)?;
        Ok(Machine { name, mips, reliability, security: reader.code(Attempts, &SECURITY_LEVELS)? })
    })?;
    let scenario = reader.maybe(Misc, |reader| reader.text()?.parse().map_err(|_| SnapshotError::Content))?;
    Ok(Lists { work, cost_error, qos_tasks, machines, scenario, ..Lists::default() })
}
