//! Tasks with needs for a quality of service, and the machines that may meet them.

use super::row::{ListColumn, ListRow, in_row_named};
use crate::model::{ColumnChoice, Machine, QosTask, Role, UTILITIES};
use crate::read::error::RecordError;
use crate::read::formats::requirement::Requirement;
use crate::read::grid::header::Header;

const MACHINE_KEYS: [&str; 8] = ["machine", "vm", "name", "machinename", "server", "node", "host", "id"];
const SPEED_KEYS: [&str; 2] = ["mips", "speed"];
const OTHER_KEYS: [&str; 6] = ["size", "submit", "expected", "reliability", "security", "priority"];

/// Where a list lacks a column, its tasks need the least and its machines offer the most.
const LOWEST_RELIABILITY: f64 = 0.0;
const HIGHEST_RELIABILITY: f64 = 1.0;
const LOWEST_SECURITY: f64 = 1.0;
const HIGHEST_SECURITY: f64 = 4.0;
const LOWEST_PRIORITY: f64 = 1.0;

pub fn knows_column(key: &str) -> bool {
    let is_weight = key.strip_suffix("weight").is_some_and(|utility| UTILITIES.contains(&utility));
    is_weight || SPEED_KEYS.contains(&key) || OTHER_KEYS.contains(&key)
}

/// The column with this key, or else the first whose key begins with it, as "Security level" and "expected_ms" do.
fn find_by_prefix(header: &Header, prefix: &str) -> Option<usize> {
    let fits = |key: &String| key.starts_with(prefix) && !key.ends_with("weight");
    header.find(&[prefix]).or_else(|| header.keys.iter().position(fits))
}

pub struct QosTaskColumns {
    pub task: usize,
    size: usize,
    submit: Option<usize>,
    expected: Option<usize>,
    reliability: Option<usize>,
    security: Option<usize>,
    priority: Option<usize>,
    /// The column with the task's own weight for each of [`UTILITIES`].
    weights: [Option<usize>; UTILITIES.len()],
}

impl QosTaskColumns {
    pub fn find(header: &Header, choice: &ColumnChoice) -> Option<QosTaskColumns> {
        Some(QosTaskColumns {
            task: choice.column(Role::Task)?,
            size: header.find(&["size"])?,
            submit: find_by_prefix(header, "submit"),
            expected: find_by_prefix(header, "expected"),
            reliability: find_by_prefix(header, "reliability"),
            security: find_by_prefix(header, "security"),
            priority: find_by_prefix(header, "priority"),
            weights: UTILITIES.map(|utility| header.find(&[&format!("{utility}weight")])),
        })
    }

    /// Whether it has more than a name and a size for each task.
    pub fn has_needs(&self) -> bool {
        [self.submit, self.expected, self.reliability, self.security, self.priority].iter().any(Option::is_some)
    }

    pub fn figures(&self) -> Vec<ListColumn> {
        let mut figures = vec![
            ListColumn::expected("size", Some(self.size)),
            ListColumn::expected("submit", self.submit),
            ListColumn::expected("expected", self.expected),
            ListColumn::expected("reliability", self.reliability),
            ListColumn::expected("security", self.security),
            ListColumn::expected("priority", self.priority),
        ];
        figures.extend(self.weights.map(ListColumn::optional));
        figures
    }

    pub fn read(&self, row: &ListRow) -> Result<QosTask, RecordError> {
        let name = row.name(self.task)?;
        self.read_named(row, &name).map_err(|error| in_row_named(&name, error))
    }

    fn read_named(&self, row: &ListRow, name: &str) -> Result<QosTask, RecordError> {
        let mut weights = [None; UTILITIES.len()];
        for (weight, column) in weights.iter_mut().zip(self.weights) {
            *weight = row.number(column, Requirement::NOT_NEGATIVE)?;
        }
        Ok(QosTask {
            task: name.to_owned(),
            size: row.needed(self.size, Requirement::NOT_NEGATIVE)?,
            submit: row.seconds(self.submit, Requirement::NOT_NEGATIVE)?.unwrap_or(0.0),
            expected: row.seconds(self.expected, Requirement::POSITIVE)?,
            reliability: row.needed_or(self.reliability, Requirement::FRACTION, LOWEST_RELIABILITY)?,
            security: row.needed_or(self.security, Requirement::ONE_TO_FOUR, LOWEST_SECURITY)? as u8,
            priority: row.needed_or(self.priority, Requirement::ONE_TO_THREE, LOWEST_PRIORITY)? as u8,
            weights,
        })
    }
}

pub struct MachineColumns {
    pub name: usize,
    mips: usize,
    reliability: Option<usize>,
    security: Option<usize>,
}

impl MachineColumns {
    pub fn find(header: &Header) -> Option<MachineColumns> {
        Some(MachineColumns {
            name: header.find(&MACHINE_KEYS)?,
            mips: header.find(&SPEED_KEYS)?,
            reliability: find_by_prefix(header, "reliability"),
            security: find_by_prefix(header, "security"),
        })
    }

    pub fn figures(&self) -> Vec<ListColumn> {
        vec![
            ListColumn::expected("mips", Some(self.mips)),
            ListColumn::expected("reliability", self.reliability),
            ListColumn::expected("security", self.security),
        ]
    }

    pub fn read(&self, row: &ListRow) -> Result<Machine, RecordError> {
        let name = row.name(self.name)?;
        self.read_named(row, &name).map_err(|error| in_row_named(&name, error))
    }

    fn read_named(&self, row: &ListRow, name: &str) -> Result<Machine, RecordError> {
        Ok(Machine {
            name: name.to_owned(),
            mips: row.needed(self.mips, Requirement::POSITIVE)?,
            reliability: row.needed_or(self.reliability, Requirement::FRACTION, HIGHEST_RELIABILITY)?,
            security: row.needed_or(self.security, Requirement::ONE_TO_FOUR, HIGHEST_SECURITY)? as u8,
        })
    }
}
