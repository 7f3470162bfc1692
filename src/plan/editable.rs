//! Machines, or the tasks for them, as a table to edit. It goes back in as a CSV file like any other.

use serde::{Deserialize, Serialize};

use crate::analysis::summary::Summary;
use crate::model::{Cost, Format, Lists, Machine, Phrase, QosTask, UTILITIES, WORK_ORDER_COUNTS, Work};
use crate::read::{ReadOptions, Refusal, Unpacker};

/// A longer table is better edited in a spreadsheet.
pub const MAX_EDITED_ROWS: usize = 200;

/// Each column's name in the file, and a plausible value for it in a first row.
const MACHINE_COLUMNS: [(&str, &str); 4] =
    [("machine", ""), ("mips", "1000"), ("reliability", "0.95"), ("security", "2")];
/// A column for each of the task's own weights follows these.
const TASK_COLUMNS: [(&str, &str); 7] = [
    ("task", ""),
    ("size", "50000"),
    ("submit", "0"),
    ("expected", "120"),
    ("reliability", "0.9"),
    ("security", "1"),
    ("priority", "2"),
];

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum ListKind {
    Machines,
    Tasks,
}

impl ListKind {
    pub fn format(self) -> Format {
        match self {
            ListKind::Machines => Format::Machines,
            ListKind::Tasks => Format::Requests,
        }
    }

    pub fn file_name(self) -> &'static str {
        match self {
            ListKind::Machines => "edited machines.csv",
            ListKind::Tasks => "edited tasks.csv",
        }
    }

    /// How many rows of this kind are loaded.
    pub fn loaded_rows(self, summary: &Summary) -> usize {
        let (tasks, machines) = summary.pool;
        match self {
            ListKind::Machines => machines,
            ListKind::Tasks => tasks,
        }
    }

    fn columns(self) -> &'static [(&'static str, &'static str)] {
        match self {
            ListKind::Machines => &MACHINE_COLUMNS,
            ListKind::Tasks => &TASK_COLUMNS,
        }
    }

    fn header(self) -> Vec<String> {
        let mut header = Vec::from_iter(self.columns().iter().map(|&(name, _)| name.to_owned()));
        if self == ListKind::Tasks {
            header.extend(UTILITIES.map(|utility| format!("{utility} weight")));
        }
        header
    }
}

/// The cells of a CSV file. The first of each row is its name.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct EditableList {
    pub kind: ListKind,
    pub header: Vec<String>,
    pub rows: Vec<Vec<String>>,
}

impl EditableList {
    /// `None` if the list has too many rows.
    pub(crate) fn of(lists: &Lists, kind: ListKind) -> Option<EditableList> {
        let rows = match kind {
            ListKind::Machines => rows_if_few(&lists.machines, machine_row),
            ListKind::Tasks => rows_if_few(&lists.qos_tasks, task_row),
        };
        let mut list = EditableList { rows: rows?, ..EditableList::empty(kind) };
        if kind == ListKind::Tasks {
            list.add_costs(lists);
        }
        Some(list)
    }

    pub fn empty(kind: ListKind) -> EditableList {
        EditableList { kind, header: kind.header(), rows: Vec::new() }
    }

    /// The edited table takes the place of the tasks' files, so it must also hold the costs that those have.
    fn add_costs(&mut self, lists: &Lists) {
        let with_work = lists.work_of_qos_tasks.iter().enumerate().filter_map(|(row, &work)| Some((row, work?)));
        for (row, work) in with_work {
            for (name, value) in cost_cells(&lists.work[work]) {
                let column = self.header.iter().position(|known| known == name).unwrap_or_else(|| {
                    self.header.push(name.to_owned());
                    self.rows.iter_mut().for_each(|row| row.push(String::new()));
                    self.header.len() - 1
                });
                self.rows[row][column] = value.to_string();
            }
        }
    }

    /// Adds a copy of the last row under this name, or plausible values if there is no row.
    pub fn add_row(&mut self, name: String) {
        let first_row = || self.kind.columns().iter().map(|&(_, value)| value.to_owned()).collect();
        let mut row: Vec<String> = self.rows.last().cloned().unwrap_or_else(first_row);
        row.resize(self.header.len(), String::new());
        row[0] = name;
        self.rows.push(row);
    }

    /// The file, once the reader has found nothing wrong with it.
    pub fn to_csv(&self) -> Result<Vec<u8>, Refusal> {
        let name = self.kind.file_name();
        let mut csv = csv::Writer::from_writer(Vec::new());
        for row in std::iter::once(&self.header).chain(&self.rows) {
            csv.write_record(row).map_err(|error| Refusal::new(name, Phrase::text(error)))?;
        }
        let bytes = csv.into_inner().map_err(|error| Refusal::new(name, Phrase::text(error)))?;
        // Calling `read` would bring the full reader into the page's download.
        let sources = Unpacker::<false>::run(
            &ReadOptions::default(),
            |_, _, _| Ok(Vec::new()),
            |unpacker| unpacker.stream(name, &mut &bytes[..]),
        );
        match sources.into_iter().find_map(Result::err) {
            Some(refusal) => Err(refusal),
            None => Ok(bytes),
        }
    }
}

fn rows_if_few<T>(items: &[T], row: fn(&T) -> Vec<String>) -> Option<Vec<Vec<String>>> {
    (items.len() <= MAX_EDITED_ROWS).then(|| items.iter().map(row).collect())
}

/// Each figure of the work, with the name of its column.
fn cost_cells(work: &Work) -> Vec<(&'static str, f64)> {
    let mut cells = match work.cost {
        Cost::Given(cost) => vec![("cost", cost)],
        Cost::Seconds(seconds) => vec![("duration", seconds)],
        Cost::Counts(counts) => WORK_ORDER_COUNTS.into_iter().zip(counts).collect(),
    };
    cells.extend(work.measured.map(|seconds| ("duration", seconds)));
    cells
}

fn machine_row(machine: &Machine) -> Vec<String> {
    vec![machine.name.clone(), machine.mips.to_string(), machine.reliability.to_string(), machine.security.to_string()]
}

fn task_row(task: &QosTask) -> Vec<String> {
    let or_empty = |value: Option<f64>| value.map(|value| value.to_string()).unwrap_or_default();
    let mut row = vec![
        task.task.clone(),
        task.size.to_string(),
        task.submit.to_string(),
        or_empty(task.expected),
        task.reliability.to_string(),
        task.security.to_string(),
        task.priority.to_string(),
    ];
    row.extend(task.weights.map(or_empty));
    row
}
