//! A table with a task and its deadline in each row. `docs/deadlines.md` has the rules.

use chrono::NaiveTime;

use crate::model::{Deadline, ProblemKind, Role, Source, Span};
use crate::read::description::{Description, RecordKind, Times};
use crate::read::error::{Flaw, ReadError, RecordError};
use crate::read::grid::feeder::RowReader;
use crate::read::grid::row::Row;
use crate::read::intake::Intake;
use crate::read::reader::{Reader, TableReader, TableStart};
use crate::read::values::without_formula_guard;
use crate::support::limits;
use crate::words::phrase;

pub const FORMAT: Description = Description {
    name: || phrase!(format_deadlines),
    record: RecordKind::Row,
    times: Times::None,
    row_origin: None,
    export_command: None,
    readers: &[Reader::Table(TableReader {
        knows_column: |key| key == DEADLINE_KEY || TARGET_KEYS.contains(&key),
        recognise: |start| columns(start).is_some(),
        open,
    })],
};

const DEADLINE_KEY: &str = "deadline";
const TARGET_KEYS: [&str; 3] = ["task", "target", "family"];

/// The columns of the target and of the deadline. A log that has a column of deadlines is still a log.
fn columns(start: &TableStart) -> Option<(usize, usize)> {
    let choice = &start.task_columns.choice;
    let deadline = start.header.find(&[DEADLINE_KEY])?;
    let is_log = [Role::Start, Role::End].iter().any(|&role| choice.column(role).is_some_and(|own| own != deadline));
    let target = start.header.find(&TARGET_KEYS).or(choice.column(Role::Task))?;
    (!is_log && target != deadline).then_some((target, deadline))
}

struct DeadlineRows<'a> {
    intake: Intake<'a>,
    target: usize,
    deadline: usize,
}

fn open<'a>(start: &TableStart, intake: Intake<'a>) -> Result<Box<dyn RowReader<'a> + 'a>, ReadError> {
    let (target, deadline) = columns(start).expect("the table was recognised");
    Ok(Box::new(DeadlineRows { intake, target, deadline }))
}

/// Also reads a time as a spreadsheet shows it: `06:30:00.000` or `6:30 PM`.
fn parse_due(text: &str) -> Option<Span> {
    let on_twelve_hours = |format: &&str| NaiveTime::parse_from_str(text, format).ok();
    Deadline::parse_due(text.strip_suffix(".000").unwrap_or(text)).or_else(|| {
        let time = ["%I:%M %p", "%I:%M:%S %p"].iter().find_map(on_twelve_hours)?;
        Some(Span::seconds((time - NaiveTime::MIN).num_seconds()))
    })
}

impl DeadlineRows<'_> {
    fn add(&mut self, row: &Row) -> Result<(), RecordError> {
        let target = without_formula_guard(row.cell(self.target)).trim();
        let time = row.cell(self.deadline).trim();
        if target.is_empty() || time.is_empty() {
            return Err(Flaw::missing(if time.is_empty() { DEADLINE_KEY } else { TARGET_KEYS[0] }).into());
        }
        let wording = |field: &str, value: &str| phrase!(deadlines_unreadable_time, field, value);
        let due = parse_due(time).ok_or_else(|| Flaw::of_value(ProblemKind::BadTime, DEADLINE_KEY, time, wording))?;
        // The intake warns of a name that is not UTF-8.
        self.intake.name(target);
        self.intake.source.deadlines.push(Deadline { target: target.to_owned(), due });
        Ok(())
    }
}

impl<'a> RowReader<'a> for DeadlineRows<'a> {
    fn intake(&mut self) -> &mut Intake<'a> {
        &mut self.intake
    }

    fn figure_columns(&self) -> Vec<usize> {
        Vec::new()
    }

    fn takes_lone_cells(&self) -> bool {
        true
    }

    fn read_row(&mut self, row: &Row) -> Result<(), ReadError> {
        let result = self.add(row);
        if self.intake.source.deadlines.len() > limits::DEADLINES {
            return Err(ReadError::Unusable(phrase!(deadlines_too_many_in_file, limit = limits::DEADLINES)));
        }
        self.intake.end_record(result, || row.text())
    }

    fn finish(self: Box<Self>) -> Result<Source, ReadError> {
        self.intake.finish()
    }
}
