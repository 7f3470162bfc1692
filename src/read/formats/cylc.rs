//! The table `task_jobs` of a Cylc workflow's database, which has a row for each submission.

use super::task_table::{self, dialect::Dialect};
use crate::model::{Origin, Outcome, Role};
use crate::read::columns::vocabulary::Vocabulary;
use crate::read::description::{Description, RecordKind, Times};
use crate::read::grid::header::Header;
use crate::read::grid::row::Row;
use crate::words::phrase;

pub const FORMAT: Description = Description {
    name: || phrase!(format_cylc),
    record: RecordKind::Job,
    times: Times::WithCycles,
    row_origin: Some(Origin::PlainTable),
    export_command: Some("sqlite3 -readonly -header -csv ~/cylc-run/NAME/runN/log/db 'SELECT * FROM task_jobs'"),
    readers: &[task_table::reader::<Cylc>()],
};

struct Cylc {
    submit_status: Option<usize>,
    submit_end: Option<usize>,
}

impl Dialect for Cylc {
    const VOCABULARY: Vocabulary = Vocabulary {
        // Where a role has two names, the first is the column's name in Cylc 8, and the second its name in Cylc 7.
        columns: &[
            (Role::Submit, &["timesubmit"]),
            (Role::Start, &["timerun"]),
            (Role::End, &["timerunexit"]),
            (Role::Status, &["runstatus"]),
            (Role::Reason, &["runsignal"]),
            // `try_num` starts again when a user triggers the task, and stays as it is when a submission fails.
            (Role::Attempt, &["submitnum"]),
            (Role::Resource, &["platformname", "userathost"]),
            (Role::Job, &["jobid", "batchsysjobid"]),
        ],
        // These are not the job's exit code. A job that was killed has 1 too.
        statuses: &[("0", Outcome::Complete), ("1", Outcome::Failed)],
        ..Vocabulary::USUAL
    };
    /// A workflow may count its cycles, or run through the years of a climate model's calendar.
    const CYCLE_MAY_BE_NAME: bool = true;

    fn recognise(header: &Header) -> bool {
        header.has_all(&["name", "timerun", "timerunexit"])
    }

    fn new(header: &Header) -> Cylc {
        Cylc { submit_status: header.find(&["submitstatus"]), submit_end: header.find(&["timesubmitexit"]) }
    }

    /// A job that could not be submitted has its failure and its end in the columns about the submission.
    fn column_in_row(&self, role: Role, row: &Row) -> Option<usize> {
        let column = match role {
            Role::Status => self.submit_status,
            Role::End => self.submit_end,
            _ => None,
        };
        column.filter(|_| row.cell(self.submit_status).parse() == Ok(1.0))
    }
}
