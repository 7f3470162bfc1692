//! The standard's statistics, as the page's table.

use super::terms;
use crate::analysis::audit::{Audit, Distribution, Group, Statistics};
use crate::analysis::frame::Scope;
use crate::model::{Phrase, Unit};
use crate::present::table::{Cell, Column, Row, RowRole, Style};
use crate::present::{Caption, Table};
use crate::words::{phrase, text};

/// The statistics overall, and by class, module and server.
pub fn table(audit: &Audit, scope: &Scope) -> Table {
    let cut = (audit.unlisted_groups > 0).then(|| text!(dispatch_statistics_cut, count = audit.unlisted_groups));
    let caption = Caption::new(text!(dispatch_statistics), scope).defined_as(text!(define_statistics)).with_note([
        text!(dispatch_statistics_note),
        text!(dispatch_statistics_server_note),
        &cut.unwrap_or_default(),
    ]);
    let class_rows = audit.by_class.iter().map(|group| row(terms::class(group.key), &group.statistics));
    let named_row = |group: &Group<String>| row(&group.key, &group.statistics);

    let mut rows = vec![row(text!(dispatch_overall), &audit.overall)];
    rows.extend(section(text!(dispatch_by_class), class_rows.collect()));
    rows.extend(section(text!(dispatch_by_module), audit.by_module.iter().map(named_row).collect()));
    rows.extend(section(text!(dispatch_by_server), audit.by_server.iter().map(named_row).collect()));
    Table::new(caption, columns(), rows)
}

pub(in crate::present) fn columns() -> [Column; 12] {
    [
        Column::new("name", Phrase::EMPTY, Style::Name),
        Column::new("tasks", phrase!(dispatch_column_tasks), Style::Number),
        Column::new("assignment_rate", phrase!(dispatch_column_assigned), Style::Number),
        Column::new("completion_rate", phrase!(dispatch_column_complete), Style::Number),
        Column::new("over_limit", phrase!(dispatch_column_over_limit), Style::Number),
        Column::new("unanswered", phrase!(dispatch_column_unanswered), Style::Number),
        Column::new("assign_failed", phrase!(dispatch_column_assign_failed), Style::Number),
        Column::new("response", phrase!(dispatch_column_response), Style::Number),
        Column::new("processing", phrase!(dispatch_column_processing), Style::Number),
        Column::new("dwell", phrase!(dispatch_column_dwell), Style::Number),
        Column::new("efficiency", phrase!(dispatch_column_efficiency), Style::Number),
        Column::new("throughput", phrase!(dispatch_column_throughput), Style::Number),
    ]
}

/// Puts a heading before the rows, if there are any.
pub(in crate::present) fn section(heading: &'static str, mut rows: Vec<Row<'static>>) -> Vec<Row<'static>> {
    if !rows.is_empty() {
        rows.insert(0, Row::new([Cell::text(heading)]).with_role(RowRole::Heading));
    }
    rows
}

pub(in crate::present) fn row(name: &str, statistics: &Statistics) -> Row<'static> {
    let distributions = distributions(statistics).map(|(distribution, unit)| distribution_cell(distribution, unit));
    let counts = count_cells(statistics).into_iter().chain(fault_cells(statistics));
    Row::new([Cell::text(name.to_owned())].into_iter().chain(counts).chain(distributions))
}

/// The tasks that got no response, and those that got no server.
pub(super) fn fault_cells(statistics: &Statistics) -> [Cell<'static>; 2] {
    [statistics.unanswered, statistics.assign_failed].map(Cell::Count)
}

/// The four statistics that are one number each, in the order in which every table has them.
pub(super) fn count_cells(statistics: &Statistics) -> [Cell<'static>; 4] {
    [
        Cell::Count(statistics.tasks),
        Cell::measure(statistics.assignment_rate, Unit::Share),
        Cell::measure(statistics.completion_rate, Unit::Share),
        Cell::Count(statistics.over_limit),
    ]
}

/// The other five, each with its unit, in the order in which every table has them.
pub(super) fn distributions(statistics: &Statistics) -> [(Distribution, Unit); 5] {
    [
        (statistics.response_ms, Unit::Millis),
        (statistics.processing_ms, Unit::Millis),
        (statistics.dwell_ms, Unit::Millis),
        (statistics.efficiency, Unit::Share),
        (statistics.throughput, Unit::Rate),
    ]
}

/// "9.8 ms ± 25.7 ms", with "4 ms to 392 ms" under it.
fn distribution_cell(distribution: Distribution, unit: Unit) -> Cell<'static> {
    let Distribution { min: Some(min), max: Some(max), mean: Some(mean), std: Some(std) } = distribution else {
        return Cell::Missing;
    };
    let middle = text!(dispatch_mean_and_deviation, mean = unit.text(mean), deviation = unit.text(std));
    let range = text!(dispatch_range, least = unit.text(min), most = unit.text(max));
    Cell::WithAside(Box::new(Cell::text(middle)), range)
}
