//! The columns of sacct's output, and how they show that a table is sacct's.

use super::job::is_job_id;
use super::state::is_state;
use crate::read::grid::header::Header;
use crate::read::grid::row::Row;
use crate::read::values::repeated_hour::Milestones;
use crate::read::values::{ValueParser, is_blank};

const ID_KEYS: [&str; 2] = ["jobid", "jobidraw"];
/// Only sacct gives its columns these names.
const OWN_KEYS: [&str; 9] =
    ["jobidraw", "nodelist", "alloccpus", "ncpus", "partition", "exitcode", "elapsedraw", "timelimit", "maxrss"];
/// sacct has these, and so may any other scheduler.
const COMMON_KEYS: [&str; 5] = ["jobid", "jobname", "state", "elapsed", "account"];
const TIME_KEYS: [&str; 4] = ["submit", "start", "end", "elapsed"];
/// sacct has no columns with these names.
const FOREIGN_KEYS: [&str; 5] = ["task", "name", "status", "starttime", "duration"];

pub fn knows_column(key: &str) -> bool {
    OWN_KEYS.contains(&key) || COMMON_KEYS.contains(&key)
}

pub fn has_job_id(header: &Header) -> bool {
    header.has_any(&ID_KEYS)
}

pub fn has_own_name(header: &Header) -> bool {
    header.has_any(&OWN_KEYS)
}

/// Whether sacct could have written this header.
pub fn could_be_sacct(header: &Header) -> bool {
    let has_state_and_time = header.has_any(&["state"]) && header.has_any(&TIME_KEYS);
    has_job_id(header) && (has_own_name(header) || has_state_and_time) && !header.has_any(&FOREIGN_KEYS)
}

/// Whether the name, in lower case, is that of a column that sacct has.
pub fn is_sacct_name(name: &str) -> bool {
    knows_column(name) || TIME_KEYS.contains(&name)
}

/// Where the columns are that make a job. `fact_columns` has those that a row can do without.
pub struct Columns {
    pub id: Option<usize>,
    pub name: Option<usize>,
    pub user: Option<usize>,
    /// It is that of the user, or else that of the account.
    pub group: Option<usize>,
    pub cluster: Option<usize>,
    pub state: Option<usize>,
    pub nodes: Option<usize>,
    pub times: Milestones<Option<usize>>,
    pub elapsed: Option<usize>,
    pub cores: Option<usize>,
}

impl Columns {
    pub fn of(header: &Header) -> Columns {
        Columns {
            id: header.find(&ID_KEYS),
            name: header.find(&["jobname"]),
            user: header.find(&["user"]),
            group: header.find(&["user", "account"]),
            cluster: header.find(&["cluster"]),
            state: header.find(&["state"]),
            nodes: header.find(&["nodelist"]),
            times: Milestones {
                submit: header.find(&["submit"]),
                start: header.find(&["start"]),
                end: header.find(&["end"]),
            },
            elapsed: header.find(&["elapsed", "elapsedraw"]),
            cores: header.find(&["alloccpus", "ncpus"]),
        }
    }

    pub fn of_times(&self) -> impl Iterator<Item = usize> + use<> {
        [self.times.submit, self.times.start, self.times.end].into_iter().flatten()
    }

    pub fn all(&self) -> impl Iterator<Item = usize> + use<> {
        let Columns { id, name, user: _, group, cluster, state, nodes, times: _, elapsed, cores } = *self;
        [id, name, group, cluster, state, nodes, elapsed, cores].into_iter().flatten().chain(self.of_times())
    }

    /// Whether the row's id and state are Slurm's, as far as it has those columns.
    pub fn is_job(&self, row: &Row) -> bool {
        self.id.is_none_or(|id| is_job_id(row.cell(id))) && self.state.is_none_or(|state| is_state(row.cell(state)))
    }

    /// Whether each cell whose form is known has that form, as it would not if the row's cells were shifted.
    pub fn fit(&self, row: &Row) -> bool {
        let parser = ValueParser::default();
        let is_count = |text: &str| text.is_empty() || text.starts_with(|c: char| c.is_ascii_digit());
        let is_length = |text: &str| is_blank(text) || parser.length(text, 1.0).is_ok();
        let is_time = |text: &str| is_blank(text) || parser.time(text).is_ok();
        self.is_job(row)
            && is_count(row.cell(self.cores))
            && is_length(row.cell(self.elapsed))
            && self.of_times().all(|column| is_time(row.cell(column)))
    }
}
