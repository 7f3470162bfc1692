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
    /// Each role with its name in `--map`.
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
        let found = Role::ALL.into_iter().find(|(_, name)| name.eq_ignore_ascii_case(text.trim()));
        found
            .map(|(role, _)| role)
            .ok_or_else(|| format!("expected one of {}", Role::ALL.map(|(_, name)| name).join(", ")))
    }
}

/// Which column of a header, from 0, has each role.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct ColumnChoice {
    pub header: Vec<String>,
    pub columns: BTreeMap<Role, usize>,
}

impl ColumnChoice {
    /// A column has one role, so it leaves any other.
    pub fn set(&mut self, role: Role, column: Option<usize>) {
        self.columns.retain(|&other, &mut taken| other != role && Some(taken) != column);
        self.columns.extend(column.map(|column| (role, column)));
    }

    /// What must yet be chosen, if anything.
    pub fn lacks(&self) -> Option<String> {
        let has = |role| self.columns.contains_key(&role);
        let (end, duration) = (has(Role::End), has(Role::Duration));
        let needs = [
            ("the task", has(Role::Task)),
            ("the start", has(Role::Start) || (duration && (end || has(Role::Submit)))),
            ("the end or the duration", end || duration),
        ];
        let lacking: Vec<&str> = needs.into_iter().filter(|(_, met)| !met).map(|(need, _)| need).collect();
        let (last, others) = lacking.split_last()?;
        Some(if others.is_empty() { (*last).to_owned() } else { format!("{}, and {last}", others.join(", ")) })
    }
}

/// The top of a table, from which the user picks columns.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Preview {
    pub choice: ColumnChoice,
    pub rows: Vec<Vec<String>>,
}
