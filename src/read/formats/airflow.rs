//! Airflow's task instances, as a table.

use super::task_table::{
    self,
    dialect::{Dialect, TaskName},
};
use crate::model::{Origin, Role, Span};
use crate::read::columns::vocabulary::Vocabulary;
use crate::read::description::{Description, RecordKind, Times};
use crate::read::grid::header::Header;
use crate::read::grid::row::Row;
use crate::read::values::is_blank;
use crate::words::text;

pub const FORMAT: Description = Description {
    name: || text!(format_airflow),
    record: RecordKind::Row,
    times: Times::Local,
    row_origin: Some(Origin::RunIdTable),
    export_command: None,
    readers: &[task_table::reader::<Airflow>()],
};

struct Airflow {
    /// The column that numbers the copies of a mapped task.
    map_index: Option<usize>,
}

impl Dialect for Airflow {
    const VOCABULARY: Vocabulary = Vocabulary {
        columns: &[(Role::Task, &["taskid"]), (Role::Job, &["runid", "logicaldate", "executiondate"])],
        // With no run id, the logical date names both the cycle and the run.
        shares_columns: true,
        ..Vocabulary::USUAL
    };
    /// Airflow queues a deferred task again after its start, which leaves its first wait unknown.
    const LATEST_SUBMIT: Span = Span::ZERO;

    fn recognise(header: &Header) -> bool {
        header.has_all(&["dagid", "taskid"])
    }

    fn new(header: &Header) -> Airflow {
        Airflow { map_index: header.find(&["mapindex"]) }
    }

    /// A task stands under its DAG, and each mapped copy is a task of its own.
    fn task_name<'r>(&self, task: &'r str, dag: Option<&'r str>, row: &Row) -> TaskName<'r> {
        let index = row.cell(self.map_index);
        // A task that is not mapped has the index -1.
        let is_mapped = !is_blank(index) && !index.starts_with('-');
        let path = match dag {
            Some(dag) if is_mapped => format!("/{dag}/{task}[{index}]").into(),
            Some(dag) => format!("/{dag}/{task}").into(),
            None => task.into(),
        };
        TaskName { task: path, group: "" }
    }
}
