//! The table of the members that moved a family.

use crate::analysis::family::{Movement, MovementKind, Mover};
use crate::analysis::frame::Scope;
use crate::analysis::history::History;
use crate::present::table::{Badge, Cell, Column, Row, Style};
use crate::present::{Caption, Table};
use crate::words::{self, phrase, text};

/// A row for each movement and each member behind it. It is `None` for a task, and for a family that nothing moved.
pub fn movements_table(history: &History, scope: &Scope) -> Option<Table> {
    let movements = &history.members.as_ref().filter(|members| !members.movements.is_empty())?.movements;
    let caption =
        Caption::new(text!(task_movements), scope).defined_as(text!(define_movements)).under(&history.task.path);
    let columns = [
        Column::new("cycle", phrase!(task_column_cycle), Style::Plain),
        Column::new("kind", phrase!(task_column_movement), Style::Plain),
        Column::new("change_s", phrase!(task_column_by), Style::Number),
        Column::new("task", phrase!(task_column_task), Style::Path),
        Column::new("task_change_s", phrase!(task_column_own_part), Style::Number),
    ];
    let rows = movements.iter().flat_map(rows_of).collect();
    Some(Table::new(caption.with_note([text!(task_movements_note)]), columns, rows))
}

fn rows_of(movement: &Movement) -> Vec<Row<'static>> {
    let row = |task, part| {
        let cycle = Cell::text(words::cycle(movement.cycle));
        Row::new([cycle, Cell::Badge(badge(movement.kind)), Cell::Change(movement.by), task, Cell::Change(part)])
    };
    if movement.movers.is_empty() {
        return vec![row(Cell::text(text!(task_no_single_member)), None)];
    }
    movement.movers.iter().map(|Mover { task, by }| row(Cell::Task(task.clone()), *by)).collect()
}

pub(super) fn badge(kind: MovementKind) -> Badge {
    let text = match kind {
        MovementKind::Late => text!(task_badge_late),
        MovementKind::Slow => text!(task_badge_slow),
        MovementKind::EndedLate => text!(task_badge_ended_late),
        MovementKind::Shift => text!(findings_kind_shift),
        MovementKind::Drift => text!(findings_kind_drift),
        MovementKind::Incomplete => text!(task_badge_incomplete),
    };
    Badge { text, class: if kind == MovementKind::Incomplete { "failed" } else { "warning" }, hint: None }
}
