//! The words of the dialog in which machines and tasks are edited.

use crate::plan::{EditableList, ListKind};
use crate::words::text;

pub fn title(kind: ListKind) -> &'static str {
    match kind {
        ListKind::Machines => text!(plan_editor_machines),
        ListKind::Tasks => text!(plan_editor_tasks),
    }
}

/// The label of the button that opens the dialog, when `count` rows are loaded.
pub fn button(kind: ListKind, count: usize) -> String {
    match kind {
        ListKind::Machines => text!(plan_editor_open_machines, count),
        ListKind::Tasks => text!(plan_editor_open_tasks, count),
    }
}

/// Gives the columns' units and ranges.
pub fn hint(kind: ListKind) -> &'static str {
    match kind {
        ListKind::Machines => text!(plan_editor_machines_hint),
        ListKind::Tasks => text!(plan_editor_tasks_hint),
    }
}

/// Adds a row with a name such as "Machine 3", which no other row has.
pub fn add_row(list: &mut EditableList) {
    let mut names = (list.rows.len() + 1..).map(|number| number.to_string()).map(|number| match list.kind {
        ListKind::Machines => text!(plan_editor_new_machine, number),
        ListKind::Tasks => text!(plan_editor_new_task, number),
    });
    let name = names.find(|name| list.rows.iter().all(|row| row[0].trim() != name));
    list.add_row(name.unwrap_or_default());
}
