//! An attempt that a file gives whole, as a row of `sacct` or of a table does.

use serde::{Deserialize, Serialize};

use super::{Attempt, Cycle, Name};

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Record {
    pub task: Name,
    pub server: Name,
    /// The user or process under which a task with no path is shown.
    pub group: Name,
    pub cycle: Cycle,
    pub attempt: Attempt,
}

const _: () = assert!(size_of::<Record>() == 64, "the limit on attempts must be reached within 2 GiB");

impl Record {
    /// See [`Attempt::moved`].
    pub fn moved(self, rename: &impl Fn(Name) -> Name, rows_before: u32) -> Record {
        let [task, server, group] = [self.task, self.server, self.group].map(rename);
        Record { task, server, group, cycle: self.cycle, attempt: self.attempt.moved(rename, rows_before) }
    }
}
