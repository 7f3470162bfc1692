//! Tasks with needs, and the machines that may meet them.

use super::{Cells, NOT_NEGATIVE, Range, find};
use crate::model::{ColumnChoice, Machine, QosTask, Role, UTILITIES};
use crate::read::RecordError;
use crate::read::grid::Header;

const MIPS: [&str; 2] = ["mips", "speed"];
const MACHINE: [&str; 8] = ["machine", "vm", "name", "machinename", "server", "node", "host", "id"];
const NEEDS: [&str; 3] = ["expected", "reliability", "security"];

const POSITIVE: Range = (|value| value >= 1e-6, "above 0");
const RELIABILITY: Range = (|value| (0.0..=1.0).contains(&value), "from 0 to 1");
const SECURITY: Range = (|value| [1.0, 2.0, 3.0, 4.0].contains(&value), "1, 2, 3 or 4");
const PRIORITY: Range = (|value| [1.0, 2.0, 3.0].contains(&value), "1, 2 or 3");

pub fn knows(key: &str) -> bool {
    let is_weight = key.strip_suffix("weight").is_some_and(|utility| UTILITIES.contains(&utility));
    is_weight || MIPS.contains(&key) || NEEDS.contains(&key) || ["size", "submit", "priority"].contains(&key)
}

pub struct RequestColumns {
    task: usize,
    size: usize,
    submit: Option<usize>,
    expected: Option<usize>,
    reliability: Option<usize>,
    security: Option<usize>,
    priority: Option<usize>,
    weights: [Option<usize>; UTILITIES.len()],
}

impl RequestColumns {
    pub fn find(header: &Header, choice: &ColumnChoice) -> Option<RequestColumns> {
        Some(RequestColumns {
            task: *choice.columns.get(&Role::Task)?,
            size: header.find(&["size"])?,
            submit: find(header, "submit"),
            expected: find(header, "expected"),
            reliability: find(header, "reliability"),
            security: find(header, "security"),
            priority: find(header, "priority"),
            weights: UTILITIES.map(|utility| header.find(&[&format!("{utility}weight")])),
        })
    }

    pub fn has_needs(&self) -> bool {
        [self.submit, self.expected, self.reliability, self.security, self.priority].iter().any(Option::is_some)
    }

    pub fn named(&self) -> Vec<(&'static str, Option<usize>)> {
        let RequestColumns { task, size, submit, expected, reliability, security, priority, weights } = *self;
        let named = [
            ("task", Some(task)),
            ("size", Some(size)),
            ("submit", submit),
            ("expected", expected),
            ("reliability", reliability),
            ("security", security),
            ("priority", priority),
        ];
        named.into_iter().chain(weights.map(|column| ("", column))).collect()
    }

    pub(super) fn read(&self, cells: &mut Cells) -> Result<QosTask, RecordError> {
        let task = cells.name(self.task)?;
        let read = || {
            let mut weights = [None; UTILITIES.len()];
            for (weight, column) in weights.iter_mut().zip(self.weights) {
                *weight = cells.number(column, NOT_NEGATIVE)?;
            }
            Ok(QosTask {
                task: task.clone(),
                size: cells.needed(Some(self.size), NOT_NEGATIVE, 0.0)?,
                submit: cells.seconds(self.submit, NOT_NEGATIVE)?.unwrap_or(0.0),
                expected: cells.seconds(self.expected, POSITIVE)?,
                reliability: cells.needed(self.reliability, RELIABILITY, 0.0)?,
                security: cells.needed(self.security, SECURITY, 1.0)? as u8,
                priority: cells.needed(self.priority, PRIORITY, 1.0)? as u8,
                weights,
            })
        };
        Cells::about(&task, read())
    }
}

pub struct MachineColumns {
    name: usize,
    mips: usize,
    reliability: Option<usize>,
    security: Option<usize>,
}

impl MachineColumns {
    pub fn find(header: &Header) -> Option<MachineColumns> {
        Some(MachineColumns {
            name: header.find(&MACHINE)?,
            mips: header.find(&MIPS)?,
            reliability: find(header, "reliability"),
            security: find(header, "security"),
        })
    }

    pub fn named(&self) -> Vec<(&'static str, Option<usize>)> {
        vec![
            ("machine", Some(self.name)),
            ("mips", Some(self.mips)),
            ("reliability", self.reliability),
            ("security", self.security),
        ]
    }

    pub(super) fn read(&self, cells: &mut Cells) -> Result<Machine, RecordError> {
        let name = cells.name(self.name)?;
        let read = || {
            Ok(Machine {
                name: name.clone(),
                mips: cells.needed(Some(self.mips), POSITIVE, 0.0)?,
                reliability: cells.needed(self.reliability, RELIABILITY, 1.0)?,
                security: cells.needed(self.security, SECURITY, 4.0)? as u8,
            })
        };
        Cells::about(&name, read())
    }
}
