//! Tells a list from a log, and finds what it lists.

use super::row::ListColumn;
use super::service::{MachineColumns, QosTaskColumns};
use super::work::WorkColumns;
use crate::model::Role;
use crate::read::reader::TableStart;
use crate::read::values::could_be_time;

/// A column whose key holds one of these is no start, even if its values look like times.
const NOT_A_START: [&str; 4] = ["due", "deadline", "bytes", "size"];

/// What a table lists. That is machines, or else either or both of the other two. A log lists none.
#[derive(Default)]
pub struct Contents {
    pub machines: Option<MachineColumns>,
    pub qos_tasks: Option<QosTaskColumns>,
    pub work: Option<WorkColumns>,
}

impl Contents {
    pub fn of(start: &TableStart) -> Contents {
        let header = start.header;
        let choice = &start.task_columns.choice;
        // Durations alone make a list of work only if the user says so, or if the table cannot be a log.
        let is_duration_mapped = start.options.map.iter().any(|(role, _)| *role == Role::Duration);
        let work = WorkColumns::find(header, choice)
            .or_else(|| WorkColumns::find_by_elimination(header, choice))
            .filter(|work| work.has_estimate() || is_duration_mapped || !may_have_start_column(start));
        let qos_tasks = QosTaskColumns::find(header, choice).filter(|tasks| work.is_none() || tasks.has_needs());

        let is_log = choice.is_complete() && (qos_tasks.is_none() || choice.has(Role::Start));
        if is_log {
            return Contents::default();
        }
        match MachineColumns::find(header) {
            Some(machines) if !header.has_any(&["task"]) => {
                Contents { machines: Some(machines), ..Contents::default() }
            }
            _ => Contents { machines: None, qos_tasks, work },
        }
    }

    /// The column that names each row.
    pub fn name_column(&self) -> Option<usize> {
        let of_machines = self.machines.as_ref().map(|columns| columns.name);
        let of_qos_tasks = self.qos_tasks.as_ref().map(|columns| columns.task);
        of_machines.or(of_qos_tasks).or(self.work.as_ref().map(|columns| columns.task))
    }

    /// Every other column that such a list can have.
    pub fn figure_columns(&self) -> Vec<ListColumn> {
        let mut all = Vec::new();
        all.extend(self.machines.iter().flat_map(MachineColumns::figures));
        all.extend(self.qos_tasks.iter().flat_map(QosTaskColumns::figures));
        all.extend(self.work.iter().flat_map(WorkColumns::figures));
        all
    }
}

/// Whether some column could hold the start, under a name that is not known.
fn may_have_start_column(start: &TableStart) -> bool {
    let choice = &start.task_columns.choice;
    let could_be_start = |column: usize| {
        let has_other_role = [Role::Task, Role::Duration].into_iter().any(|role| choice.column(role) == Some(column));
        !has_other_role
            && !NOT_A_START.iter().any(|word| start.header.keys[column].contains(word))
            && start.first_rows.iter().any(|row| could_be_time(row.cell(column)))
    };
    (0..start.header.width()).any(could_be_start)
}
