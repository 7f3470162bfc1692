//! Lists to plan with: work with its costs, tasks with needs, and machines. A plan that lacks a row
//! would mislead, so one bad row refuses its list.

mod service;
mod work;

use foldhash::HashSet;

use super::grid::{Header, Layout, Row, key};
use super::spelling::{ValueError, could_be_time, is_blank, unguarded};
use super::{Intake, ReadError, ReadOptions, RecordError, tasks};
use crate::model::{ColumnChoice, Format, ProblemKind, Problems, Role, Source};
use crate::support::limits;
use crate::support::sorting::Sorting;
use crate::support::text::excerpt;
use crate::words;
use service::{MachineColumns, RequestColumns};
pub use work::WorkColumns;

/// No cost, count, size or speed is larger, which keeps every sum of them finite and exact enough.
const LARGEST: f64 = 1e12;

pub fn knows(key: &str) -> bool {
    work::knows(key) || service::knows(key)
}

pub enum Columns {
    Work(WorkColumns),
    Requests(RequestColumns),
    Machines(MachineColumns),
}

/// What a table lists, which can be both work and tasks with needs. Empty if it is a log, or looks
/// like one whose columns have other names.
pub fn recognise(header: &Header, first_rows: &[Row], options: &ReadOptions) -> Vec<Columns> {
    let choice = tasks::choice(header, first_rows, options).0;
    let is_meant = options.map.iter().any(|(role, _)| *role == Role::Duration);
    let work = WorkColumns::find(header, &choice)
        .filter(|work| work.has_estimate() || is_meant || !has_start(&choice, first_rows));
    let requests = RequestColumns::find(header, &choice).filter(|requests| work.is_none() || requests.has_needs());
    if choice.lacks().is_none() && (requests.is_none() || choice.columns.contains_key(&Role::Start)) {
        return Vec::new();
    }
    match MachineColumns::find(header).filter(|_| header.find(&["task"]).is_none()) {
        Some(machines) => vec![Columns::Machines(machines)],
        None => requests.map(Columns::Requests).into_iter().chain(work.map(Columns::Work)).collect(),
    }
}

/// Whether some column could hold the start under a name that is not known.
fn has_start(choice: &ColumnChoice, first_rows: &[Row]) -> bool {
    let could_be_start = |column: &usize| {
        let is_taken = [Role::Task, Role::Duration].iter().any(|role| choice.columns.get(role) == Some(column));
        !is_taken
            && !["due", "deadline", "bytes", "size"].iter().any(|other| key(&choice.header[*column]).contains(other))
    };
    (0..choice.header.len())
        .filter(could_be_start)
        .any(|column| first_rows.iter().any(|row| could_be_time(row.cell(column))))
}

impl Columns {
    /// Each column that it can use, by name. The first names the row.
    fn named(&self) -> Vec<(&'static str, Option<usize>)> {
        match self {
            Columns::Work(columns) => columns.named(),
            Columns::Requests(columns) => columns.named(),
            Columns::Machines(columns) => columns.named(),
        }
    }

    fn read(&self, cells: &mut Cells) -> Result<(), RecordError> {
        match self {
            Columns::Work(columns) => columns.read(cells).map(|work| cells.intake.source.lists.work.push(work)),
            Columns::Requests(columns) => {
                columns.read(cells).map(|request| cells.intake.source.lists.qos_tasks.push(request))
            }
            Columns::Machines(columns) => {
                columns.read(cells).map(|machine| cells.intake.source.lists.machines.push(machine))
            }
        }
    }
}

pub struct List<'a> {
    intake: Intake<'a>,
    header: Header,
    /// Never empty.
    kinds: Vec<Columns>,
    name: Option<usize>,
    machines: HashSet<String>,
}

impl<'a> List<'a> {
    pub fn new(header: &Header, kinds: Vec<Columns>, mut intake: Intake<'a>) -> List<'a> {
        intake.source.info.format = match kinds[0] {
            Columns::Work(_) => Format::WorkList,
            Columns::Requests(_) => Format::Requests,
            Columns::Machines(_) => Format::Machines,
        };
        // A column under another name would change the plan without a trace.
        let named: Vec<_> = kinds.iter().flat_map(Columns::named).collect();
        let is_unused =
            |&column: &usize| !header.keys[column].is_empty() && named.iter().all(|(_, used)| *used != Some(column));
        let unused =
            Vec::from_iter((0..header.keys.len()).filter(is_unused).map(|column| &*header.names[column])).join(", ");
        let absent = Vec::from_iter(
            named.iter().filter(|(name, column)| column.is_none() && !name.is_empty()).map(|(name, _)| *name),
        )
        .join(", ");
        if !unused.is_empty() && !absent.is_empty() {
            intake.warn(format!(
                "These columns are not used: {}. These are absent, and take their default: {absent}.",
                excerpt(unused.as_bytes(), 200)
            ));
        }
        List { intake, header: header.clone(), name: named[0].1, kinds, machines: HashSet::default() }
    }
}

impl<'a> Layout<'a> for List<'a> {
    fn intake(&mut self) -> &mut Intake<'a> {
        &mut self.intake
    }

    fn spelled_columns(&self) -> Vec<usize> {
        self.kinds.iter().flat_map(|kind| kind.named().split_off(1)).filter_map(|(_, column)| column).collect()
    }

    fn takes_lone_fields(&self) -> bool {
        true
    }

    fn take(&mut self, row: &Row) -> Result<(), ReadError> {
        if self.intake.source.info.records >= limits::PLANNED as u64 {
            return Err(ReadError::TooManyRows);
        }
        let (name, mut cells) = (row.cell(self.name), Cells { header: &self.header, row, intake: &mut self.intake });
        if cells.is_total(name) {
            return Ok(());
        }
        let result = match self.kinds[0] {
            Columns::Machines(_) if !name.is_empty() && !self.machines.insert(name.to_owned()) => {
                Err(RecordError::found(ProblemKind::BadValue, "the machine", name, ", as in an earlier row"))
            }
            _ => self.kinds.iter().try_for_each(|kind| kind.read(&mut cells)),
        };
        self.intake.settle(result, || row.text())
    }

    fn finish(self: Box<Self>) -> Result<Source, ReadError> {
        let info = &self.intake.source.info;
        if let Some(faults) = faults(&info.problems) {
            return Err(ReadError::Unusable(format!(
                "a {}, but not every row can be planned with. {faults}",
                info.format.name()
            )));
        } else if info.records == 0 {
            return Err(ReadError::Unusable(format!("a {}, but no rows.", info.format.name())));
        }
        self.intake.finish()
    }
}

/// "Line 4: cost is “-2”, …", for the first few bad rows.
fn faults(problems: &Problems) -> Option<String> {
    let mut examples: Vec<_> = problems.iter().flat_map(|problem| &problem.examples).collect();
    examples.order_by_key(|example| example.line);
    examples.truncate(5);
    let more = problems.damaged().checked_sub(examples.len() as u64).filter(|&more| more > 0);
    let more = more.map(|more| format!("And {} more.", words::count(more)));
    let lines = examples.iter().map(|example| format!("Line {}: {}.", example.line, example.cause));
    Some(Vec::from_iter(lines.chain(more)).join(" ")).filter(|text| !text.is_empty())
}

/// One row of a list.
pub struct Cells<'r, 'a> {
    pub header: &'r Header,
    pub row: &'r Row,
    pub intake: &'r mut Intake<'a>,
}

impl Cells<'_, '_> {
    /// Whether a row of this name is a spreadsheet's sum of others. The user is told.
    fn is_total(&mut self, name: &str) -> bool {
        let is_total = ["total", "subtotal", "grand total"]
            .iter()
            .any(|total| total.eq_ignore_ascii_case(name.trim_end_matches(':')));
        if is_total {
            self.intake.warn("A row that is called Total or Subtotal is not planned.".to_owned());
        }
        is_total
    }

    fn name(&self, column: usize) -> Result<String, RecordError> {
        let name = Some(self.row.cell(column)).filter(|name| !name.is_empty());
        let name = name.ok_or_else(|| RecordError::missing(&self.header.names[column]))?;
        Ok(unguarded(name).to_owned())
    }

    /// `None` if the cell is blank, or the column absent.
    fn figure(
        &self,
        column: Option<usize>,
        parse: impl Fn(&str) -> Result<f64, ValueError>,
        (fits, expected): Range,
    ) -> Result<Option<f64>, RecordError> {
        let Some(column) = column.filter(|&column| !is_blank(self.row.cell(column))) else { return Ok(None) };
        let (field, text) = (&self.header.names[column], self.row.cell(column));
        match parse(text).map_err(|misread| self.intake.misread(misread, field, text))? {
            value if value > LARGEST => {
                Err(RecordError::found(ProblemKind::BadValue, field, text, ", past the limit of 10¹²"))
            }
            value if fits(value) => Ok(Some(value.abs())),
            _ => Err(RecordError::found(ProblemKind::BadValue, field, text, &format!(", and must be {expected}"))),
        }
    }

    fn number(&self, column: Option<usize>, range: Range) -> Result<Option<f64>, RecordError> {
        let spelling = &self.intake.spelling;
        let percent =
            |text: &str| text.strip_suffix('%').map(|text| spelling.number(text.trim_end()).map(|value| value / 100.0));
        self.figure(column, |text| percent(text).unwrap_or_else(|| spelling.number(text)), range)
    }

    fn seconds(&self, column: Option<usize>, range: Range) -> Result<Option<f64>, RecordError> {
        let unit = column.and_then(|column| tasks::unit(&self.header.names[column])).map_or(1.0, |(unit, _)| unit);
        self.figure(column, |text| self.intake.spelling.length(text, unit).map(|length| length.secs_f64()), range)
    }

    /// A column that is there must be filled. One that is not gives `usual`.
    fn filled(&self, column: Option<usize>, value: Option<f64>, usual: f64) -> Result<f64, RecordError> {
        match (column, value) {
            (Some(column), None) => Err(RecordError::missing(&self.header.names[column])),
            _ => Ok(value.unwrap_or(usual)),
        }
    }

    fn needed(&self, column: Option<usize>, range: Range, usual: f64) -> Result<f64, RecordError> {
        self.filled(column, self.number(column, range)?, usual)
    }

    /// So that a fault says which row it is in by name, too.
    fn about<T>(name: &str, result: Result<T, RecordError>) -> Result<T, RecordError> {
        result.map_err(|fault| match fault {
            RecordError::Skip(kind, cause) => {
                RecordError::Skip(kind, format!("for “{}”, {cause}", excerpt(name.as_bytes(), 60)))
            }
            refusal => refusal,
        })
    }
}

/// Which values fit, and those in words.
type Range = (fn(f64) -> bool, &'static str);

const NOT_NEGATIVE: Range = (|value| value >= 0.0, "0 or more");

/// The first column whose name begins so, as "Security level" and "expected_ms" do. A weight is something else.
fn find(header: &Header, start: &str) -> Option<usize> {
    header
        .find(&[start])
        .or_else(|| header.keys.iter().position(|key| key.starts_with(start) && !key.ends_with("weight")))
}
