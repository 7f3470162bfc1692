//! What a table's header says about how to read each row.

use super::dialect::Dialect;
use super::fact_columns::{self, FactColumn};
use super::time_columns::{TimeColumns, assume_zones};
use crate::model::Role;
use crate::read::columns::facts::{EXIT_CODE_KEYS, Fact};
use crate::read::columns::names::unit_in_name;
use crate::read::grid::header::Header;
use crate::read::intake::Intake;
use crate::read::reader::TableStart;
use crate::read::values::repeated_hour::Milestones;

pub struct Layout {
    pub header: Header,
    /// The column of each role, indexed by the role.
    columns: [Option<usize>; Role::ALL.len()],
    pub times: Milestones<TimeColumns>,
    /// The unit of a duration that is a bare number.
    pub duration_unit_seconds: f64,
    /// True if nothing says what that unit is.
    pub is_duration_unit_assumed: bool,
    /// True if the header says that a duration of `01:30` is hours and minutes, and not minutes and seconds.
    pub durations_are_hours_and_minutes: bool,
    /// True if the cycle's column is a mere "Date". That says when a row ran, and not which rows make one run.
    pub cycle_is_mere_date: bool,
    /// The column of exit codes, which may be that of the status too.
    pub exit_code: Option<usize>,
    pub facts: Vec<FactColumn>,
}

impl Layout {
    pub fn new<D: Dialect>(start: &TableStart, intake: &mut Intake) -> Layout {
        let header = start.header;
        let choice = &start.task_columns.choice;
        let key = |role| choice.column(role).map(|column| header.keys[column].as_str());
        let time_columns = |role| {
            let found = TimeColumns::find(choice.column(role), header, start.first_rows, &intake.parser);
            match choice.dates.get(&role) {
                // An end with the start's date follows that start, also past midnight.
                Some(date) if role == Role::End && choice.dates.get(&Role::Start) == Some(date) => found,
                Some(&date) => TimeColumns { date: Some(date), ..found },
                None => found,
            }
        };
        let mut times = Milestones {
            submit: time_columns(Role::Submit),
            start: time_columns(Role::Start),
            end: time_columns(Role::End),
        };
        assume_zones([&mut times.submit, &mut times.start, &mut times.end], header, intake);
        let duration_name = choice.column(Role::Duration).map_or("", |column| &header.names[column]);
        let duration_unit = choice.unit_seconds.or(unit_in_name(duration_name).map(|unit| unit.seconds));
        let duration_says = |pattern: &str| duration_name.to_lowercase().contains(pattern);
        Layout {
            header: header.clone(),
            columns: Role::ALL.map(|(role, _)| choice.column(role)),
            times,
            duration_unit_seconds: duration_unit.unwrap_or(D::DURATION_UNIT_SECONDS),
            is_duration_unit_assumed: duration_unit.is_none(),
            durations_are_hours_and_minutes: duration_says("h:m") && !duration_says("m:s"),
            cycle_is_mere_date: matches!(key(Role::Cycle), Some("date" | "day")),
            exit_code: header.find(EXIT_CODE_KEYS),
            facts: fact_columns::find(start, D::FACTS, D::BARE_UNITS, &intake.parser),
        }
    }

    pub fn column(&self, role: Role) -> Option<usize> {
        self.columns[role as usize]
    }

    /// The name by which a problem calls the role's column. If there is none, it is the role's name in `--map`.
    pub fn field(&self, role: Role) -> &str {
        self.column(role).map_or(role.name(), |column| &self.header.names[column])
    }

    /// The key of the status column. It is empty if there is none.
    pub fn status_key(&self) -> &str {
        self.column(Role::Status).map_or("", |column| &self.header.keys[column])
    }

    /// Whether the column has a role, is part of a time, or gives a label or a measure.
    pub fn reads(&self, column: usize) -> bool {
        self.columns.contains(&Some(column))
            || self.figure_columns().any(|figure| figure == column)
            || self.facts.iter().any(|fact| fact.column == column)
    }

    /// The columns that hold measures, and the time of eligibility.
    pub fn measure_columns(&self) -> impl Iterator<Item = usize> {
        self.facts.iter().filter(|found| !matches!(found.fact, Fact::Label(_))).map(|found| found.column)
    }

    /// The columns that hold times and lengths.
    pub fn figure_columns(&self) -> impl Iterator<Item = usize> {
        let Milestones { submit, start, end } = self.times;
        let of_times = [submit, start, end].into_iter().flat_map(|columns| [columns.time, columns.date]);
        of_times.chain([self.column(Role::Duration), self.column(Role::Cycle)]).flatten()
    }
}
