//! Nextflow's trace file, in its readable form or its raw one.

use super::task_table::{
    self,
    dialect::{Dialect, TaskName},
};
use crate::model::{Origin, Outcome, Role};
use crate::read::columns::vocabulary::Vocabulary;
use crate::read::description::{Description, RecordKind, Times};
use crate::read::grid::header::Header;
use crate::read::grid::row::Row;
use crate::words::text;

pub const FORMAT: Description = Description {
    name: || text!(format_nextflow),
    record: RecordKind::Row,
    times: Times::Local,
    row_origin: Some(Origin::PlainTable),
    export_command: None,
    readers: &[task_table::reader::<Nextflow>()],
};

struct Nextflow {
    /// Its column `duration`, which is the time from submit to end. The run time is `realtime`.
    duration: Option<usize>,
}

impl Dialect for Nextflow {
    const VOCABULARY: Vocabulary = Vocabulary {
        columns: &[(Role::Duration, &["realtime"])],
        // Nextflow aborts the tasks that are still running when another fails.
        statuses: &[("aborted", Outcome::Killed)],
        ..Vocabulary::USUAL
    };
    /// The raw trace counts milliseconds.
    const DURATION_UNIT_SECONDS: f64 = 0.001;

    fn recognise(header: &Header) -> bool {
        header.has_all(&["hash", "status"]) || header.has_all(&["nativeid", "realtime"])
    }

    fn new(header: &Header) -> Nextflow {
        Nextflow { duration: header.find(&["duration"]) }
    }

    /// With no column for the process, the name `ALIGN (sample 1)` shows it.
    fn task_name<'r>(&self, task: &'r str, process: Option<&'r str>, _: &Row) -> TaskName<'r> {
        let group = process.unwrap_or_else(|| task.split(" (").next().unwrap_or(task));
        TaskName { task: task.into(), group }
    }

    /// The raw trace has 0 for a time that was not reached.
    fn is_no_time(text: &str) -> bool {
        text == "0"
    }

    fn turnaround_column(&self) -> Option<usize> {
        self.duration
    }
}
