//! Machines, or the tasks for them, as a table to edit. It goes back in as a CSV file like any other.

use serde::{Deserialize, Serialize};

use crate::model::{Format, Lists, Machine, QosTask, UTILITIES};
use crate::read::{ReadOptions, Refusal, Unpacker};

/// A longer table is better edited in a spreadsheet.
pub const MAX_EDITED: usize = 200;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum SheetOf {
    Machines,
    Tasks,
}

impl SheetOf {
    pub fn format(self) -> Format {
        if self == SheetOf::Machines { Format::Machines } else { Format::Requests }
    }

    pub fn file_name(self) -> &'static str {
        if self == SheetOf::Machines { "edited machines.csv" } else { "edited tasks.csv" }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Sheet {
    pub of: SheetOf,
    pub header: Vec<String>,
    pub rows: Vec<Vec<String>>,
}

impl Sheet {
    /// `None` if it has too many rows.
    pub(crate) fn of(lists: &Lists, of: SheetOf) -> Option<Sheet> {
        let row = |name: &str, figures: &[Option<f64>]| {
            let figures = figures.iter().map(|figure| figure.map(|figure| figure.to_string()).unwrap_or_default());
            Vec::from_iter([name.to_owned()].into_iter().chain(figures))
        };
        let machine = |machine: &Machine| {
            row(&machine.name, &[machine.mips, machine.reliability, machine.security.into()].map(Some))
        };
        let task = |task: &QosTask| {
            let needs = [task.reliability, task.security.into(), task.priority.into()].map(Some);
            row(&task.task, &[&[Some(task.size), Some(task.submit), task.expected][..], &needs, &task.weights].concat())
        };
        let (names, rows): (&[&str], Vec<_>) = match of {
            SheetOf::Machines => (
                &["machine", "mips", "reliability", "security"],
                lists.machines.iter().take(MAX_EDITED + 1).map(machine).collect(),
            ),
            SheetOf::Tasks => (
                &["task", "size", "submit", "expected", "reliability", "security", "priority"],
                lists.qos_tasks.iter().take(MAX_EDITED + 1).map(task).collect(),
            ),
        };
        let weights = UTILITIES.iter().filter(|_| of == SheetOf::Tasks).map(|utility| format!("{utility} weight"));
        let header = names.iter().map(|&name| name.to_owned()).chain(weights).collect();
        (rows.len() <= MAX_EDITED).then_some(Sheet { of, header, rows })
    }

    /// A copy of the last row under a new name, or else a plausible one.
    pub fn add_row(&mut self) {
        let (stem, usual): (_, &[&str]) = match self.of {
            SheetOf::Machines => ("Machine", &["", "1000", "0.95", "2"]),
            SheetOf::Tasks => ("Task", &["", "50000", "0", "120", "0.9", "1", "2", "", "", "", ""]),
        };
        let mut row = self.rows.last().cloned().unwrap_or_else(|| usual.iter().map(|&cell| cell.to_owned()).collect());
        row[0] = format!("{stem} {}", self.rows.len() + 1);
        self.rows.push(row);
    }

    /// The file, once the reader has found nothing wrong with it.
    pub fn to_csv(&self) -> Result<Vec<u8>, Refusal> {
        let (name, mut csv) = (self.of.file_name(), csv::Writer::from_writer(Vec::new()));
        let written = [&self.header].into_iter().chain(&self.rows).try_for_each(|row| csv.write_record(row));
        written.map_err(|error| Refusal::new(name, &error))?;
        let bytes = csv.into_inner().map_err(|error| Refusal::new(name, &error))?;
        // `read` would bring the full reader into the page.
        let read = Unpacker::<false>::run(
            &ReadOptions::default(),
            |_, _, _| Ok(Vec::new()),
            |unpacker| unpacker.stream(name, &mut &bytes[..]),
        );
        read.into_iter().try_for_each(|source| source.map(drop))?;
        Ok(bytes)
    }
}
