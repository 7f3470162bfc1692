//! What the columns of a table of tasks mean.

use std::collections::BTreeMap;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

/// What a column holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Role {
    Task,
    Start,
    End,
    Duration,
    Submit,
    Status,
    Resource,
    Group,
    Cycle,
    Attempt,
    Job,
    Cores,
    Server,
    Reason,
}

impl Role {
    /// Each role with its name in `--map`, in the order of the declaration.
    #[doc(hidden)]
    pub const ALL: [(Role, &str); 14] = [
        (Role::Task, "task"),
        (Role::Start, "start"),
        (Role::End, "end"),
        (Role::Duration, "duration"),
        (Role::Submit, "submit"),
        (Role::Status, "status"),
        (Role::Resource, "resource"),
        (Role::Group, "group"),
        (Role::Cycle, "cycle"),
        (Role::Attempt, "attempt"),
        (Role::Job, "job"),
        (Role::Cores, "cores"),
        (Role::Server, "server"),
        (Role::Reason, "reason"),
    ];

    pub fn name(self) -> &'static str {
        Role::ALL[self as usize].1
    }
}

impl FromStr for Role {
    type Err = String;

    fn from_str(text: &str) -> Result<Role, String> {
        match Role::ALL.into_iter().find(|(_, name)| name.eq_ignore_ascii_case(text.trim())) {
            Some((role, _)) => Ok(role),
            None => Err(format!("expected one of {}", Role::ALL.map(|(_, name)| name).join(", "))),
        }
    }
}

/// Which column of a header has each role. Columns are counted from 0.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct ColumnChoice {
    pub header: Vec<String>,
    pub columns: BTreeMap<Role, usize>,
    /// The column with the date, for each of the submit, the start and the end that has one of its own.
    #[serde(default)]
    pub dates: BTreeMap<Role, usize>,
    /// The seconds in one unit of a duration that is a bare number, if the user has said.
    #[serde(default)]
    pub unit_seconds: Option<f64>,
}

impl ColumnChoice {
    /// Gives the role to this column, or to none. The column loses any other role that it had.
    pub fn set(&mut self, role: Role, column: Option<usize>) {
        self.columns.retain(|&other, &mut taken| other != role && Some(taken) != column);
        self.columns.extend(column.map(|column| (role, column)));
        self.dates.retain(|role, date| self.columns.get(role).is_some_and(|time| time != date));
    }
}

/// The top of a table, from which the user picks columns.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Preview {
    pub choice: ColumnChoice,
    pub rows: Vec<Vec<String>>,
}
