//! Failures by reason, for the page and for the `reasons` command.

use super::table::{Cell, Column, Row, Style};
use super::{Caption, Printed, Printer, Table};
use crate::analysis::data_set::DataSet;
use crate::analysis::frame::Scope;
use crate::analysis::keys::TaskKey;
use crate::analysis::reasons::{Grouping, Nodes, ReasonGroup, ReasonTotals, Reasons, ReasonsQuery};
use crate::model::Outcome;
use crate::words::{self, phrase, text};

/// The largest groups. It is `None` if nothing failed.
pub fn table(Reasons { largest, totals }: &Reasons, scope: &Scope) -> Option<Table> {
    if largest.is_empty() {
        return None;
    }
    let shown = largest.len();
    let some_shown = text!(reasons_some_shown, shown, groups = totals.groups, attempts = totals.attempts);
    let has_masks = largest.iter().any(|(group, _)| group.reason.contains('#'));
    let caption = Caption::new(title(totals), scope).defined_as(text!(define_reasons)).with_note([
        if shown < totals.groups { &some_shown } else { text!(reasons_note) },
        if has_masks { text!(reasons_masked) } else { "" },
        &caveats(totals),
        &text!(times_in_zone, zone = scope.zone),
    ]);

    let has_nodes = largest.iter().any(|(_, nodes)| nodes.count > 0);
    let has_examples = largest.iter().any(|(group, _)| example(group).is_some());
    let (attempts, tasks) = if totals.are_jobs {
        (phrase!(reasons_column_jobs), phrase!(reasons_column_names))
    } else {
        (phrase!(reasons_column_attempts), phrase!(reasons_column_tasks))
    };
    let columns = [
        Some(Column::new("reason", phrase!(reasons_column_reason), Style::Prose)),
        Some(Column::new("attempts", attempts, Style::Number)),
        Some(Column::new("lost_s", phrase!(reasons_column_lost), Style::Number)),
        Some(Column::new("tasks", tasks, Style::Number)),
        has_nodes.then(|| Column::new("nodes", phrase!(reasons_column_nodes), Style::Name)),
        Some(Column::new("first", phrase!(reasons_column_first), Style::Plain)),
        Some(Column::new("last", phrase!(reasons_column_last), Style::Plain)),
        Some(Column::new("last_task", phrase!(reasons_column_last_task), Style::Path)),
        has_examples.then(|| Column::new("example", phrase!(reasons_column_example), Style::Name)),
    ];
    let row = |(group, nodes): &(ReasonGroup, Nodes)| {
        let cells = [
            Some(Cell::text(reason(group, totals))),
            Some(Cell::Count(group.attempts)),
            Some(Cell::Seconds(Some(group.lost))),
            Some(Cell::Count(group.tasks)),
            has_nodes.then(|| nodes_cell(nodes)),
            Some(Cell::Time(Some(group.first))),
            Some(Cell::Time(Some(group.last))),
            Some(Cell::Task(group.example_task.clone())),
            has_examples.then(|| example(group).map_or(Cell::Missing, Cell::text)),
        ];
        Row::new(cells.into_iter().flatten())
    };
    Some(Table::new(caption, columns.into_iter().flatten(), largest.iter().map(row).collect()))
}

/// Writes a row for every reason, the most frequent first.
pub(crate) fn print(data: &DataSet, scope: &Scope, task: Option<TaskKey>, out: &mut Printer) -> Printed {
    let grouping = Grouping::of(data, &ReasonsQuery { filter: scope.filter.clone(), task });
    let totals = &grouping.totals;
    if totals.groups == 0 && !scope.filter.tasks(&data.runs).is_empty() {
        out.note(text!(reasons_none));
    }
    out.note(caveats(totals));
    let rows = grouping.groups().map(|group| {
        Row::new([
            Cell::text(reason(&group, totals)),
            Cell::Count(group.attempts),
            Cell::Seconds(Some(group.lost)),
            Cell::Count(group.tasks),
            Cell::Time(Some(group.first)),
            Cell::Time(Some(group.last)),
            Cell::text(group.example),
        ])
    });
    let columns = ["reason", "attempts", "lost_s", "tasks", "first", "last", "example"].map(Column::field);
    out.table(Table::new(Caption::new(title(totals), scope), columns, rows))
}

fn title(totals: &ReasonTotals) -> &'static str {
    if totals.outcome == Outcome::Killed { text!(reasons_title_of_kills) } else { text!(reasons_title) }
}

/// What the groups do not cover. It may be empty.
fn caveats(&ReasonTotals { kills_left_out: kills, may_be_withheld, are_jobs, .. }: &ReasonTotals) -> String {
    let withheld = may_be_withheld.then(|| text!(reasons_withheld).to_owned());
    let left_out =
        if are_jobs { text!(reasons_cancelled_left_out, kills) } else { text!(reasons_kills_left_out, kills) };
    words::paragraph(withheld.into_iter().chain((kills > 0).then_some(left_out)))
}

fn reason(group: &ReasonGroup, totals: &ReasonTotals) -> String {
    match group.reason.as_str() {
        "" if totals.may_be_withheld => text!(reasons_not_included),
        "" => text!(reasons_not_given),
        reason => reason,
    }
    .to_owned()
}

/// It is `None` if it would only repeat the reason.
fn example(group: &ReasonGroup) -> Option<String> {
    (!group.example.is_empty() && group.example != group.reason).then(|| group.example.clone())
}

fn nodes_cell(nodes: &Nodes) -> Cell<'static> {
    match (nodes.first.as_deref().map(words::resource), nodes.count) {
        (None, _) => Cell::Missing,
        (Some(only), 1) => Cell::text(only),
        (Some(first), count) => Cell::text(text!(list_and_more, first, more = count - 1)),
    }
}
