//! The table of resources.

use super::{listing_note, part, period_note};
use crate::analysis::balance::{Balance, Basis, Field, ResourceFigures};
use crate::analysis::condition::Condition;
use crate::analysis::frame::Scope;
use crate::model::Dimension;
use crate::present::table::{Cell, Column, Row, Style, Target};
use crate::present::{Caption, Table};
use crate::words::{self, phrase, text};

/// The figures of the resources that have a lane.
pub fn resources_table(balance: &Balance, scope: &Scope) -> Table {
    let measures = &balance.measures;
    let has_cores = measures.basis != Basis::BusyTime;
    let has_sizes = measures.cores.is_some();
    let fields = [
        (Field::Name, true),
        (Field::Attempts, true),
        (Field::Failed, true),
        (Field::Busy, !has_cores),
        (Field::CoreTime, has_cores),
        (Field::Utilisation, true),
        (Field::Cores, has_sizes),
        (Field::CoreUtilisation, has_sizes),
    ];
    let fields = Vec::from_iter(fields.into_iter().filter_map(|(field, is_shown)| is_shown.then_some(field)));
    let default_order = Field::default_order(measures.resources, measures.basis);
    let row = |figures: &ResourceFigures| {
        let shown = |&field: &Field| if field == Field::Name { name_cell(figures) } else { cell(figures, field) };
        Row::new(fields.iter().map(shown))
    };
    let notes = [period_note(&measures.period, scope.zone), listing_note(balance)];
    Table::new(
        Caption::new(text!(balance_table), scope)
            .defined_as(text!(define_resources))
            .with_note(notes)
            .with_part(part(balance)),
        fields.iter().map(|&field| column(field).sortable(default_order.key())),
        balance.rows.iter().map(|shown| row(&shown.figures)).collect(),
    )
}

/// Where a click on a resource leads.
pub fn only(resource: &str) -> Target {
    Target::Narrow(Vec::from_iter(Condition::new(Dimension::Node, resource)))
}

/// A filter on a resource that ran nothing would leave nothing to show.
fn name_cell(figures: &ResourceFigures) -> Cell<'static> {
    let name = words::resource(&figures.name);
    if figures.attempts == 0 { Cell::text(name) } else { Cell::Link(name, Box::new(only(&figures.name))) }
}

pub(super) fn column(field: Field) -> Column {
    let label = match field {
        Field::Name => phrase!(balance_column_resource),
        Field::Attempts => phrase!(balance_column_attempts),
        Field::Busy => phrase!(balance_column_busy),
        Field::Utilisation => phrase!(balance_column_utilisation),
        Field::CoreTime => phrase!(balance_column_core_time),
        Field::Failed => phrase!(balance_column_failed),
        Field::Cores => phrase!(balance_column_cores),
        Field::CoreUtilisation => phrase!(balance_column_core_utilisation),
    };
    Column::new(field.key(), label, if field == Field::Name { Style::Name } else { Style::Number })
}

pub(super) fn cell(figures: &ResourceFigures, field: Field) -> Cell<'static> {
    match field {
        Field::Name => Cell::text(figures.name.clone()),
        _ => Cell::measure(figures.value(field), field.unit()),
    }
}
