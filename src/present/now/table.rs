//! The table of the unfinished tasks.

use super::{Clock, badge, holds_up, moment, name_of, variant_of};
use crate::analysis::frame::Scope;
use crate::analysis::keys::RunKey;
use crate::analysis::now::{Now, OpenTask, ROWS_PER_PAGE};
use crate::model::Assumption;
use crate::present::table::{Cell, Column, Row, Style, Target};
use crate::present::{Caption, Part, Table};
use crate::words::{self, phrase, text};

pub fn part(now: &Now) -> Part {
    Part { page: now.page, rows_per_page: ROWS_PER_PAGE, total_rows: now.unfinished() }
}

/// One page of them. Each leads to its row on the timeline.
pub fn table(now: &Now, scope: &Scope) -> Table {
    let clock = Clock { now: now.time, zone: scope.zone };
    let columns = [
        Column::new("task", phrase!(now_column_task), Style::Path),
        Column::new("state", phrase!(now_column_state), Style::Plain),
        Column::new("expected_end", phrase!(now_column_end), Style::Plain),
        Column::new("range", phrase!(now_column_range), Style::Plain),
        Column::new("since", phrase!(now_column_since), Style::Plain),
        Column::new("cycle", phrase!(now_column_cycle), Style::Plain),
        Column::new("note", phrase!(now_column_note), Style::Prose),
    ];
    let row = |open: &OpenTask| {
        let text = |text: Option<String>| text.map_or(Cell::Missing, Cell::text);
        let target = Target::Run { task: open.task.clone(), run: RunKey::on(open.cycle), extent: None, cyclic: true };
        Row::new([
            Cell::Link(name_of(&open.task), Box::new(target)),
            Cell::Badge(badge(open)),
            text(open.expected.map(|expected| clock.about(expected.end))),
            text(open.expected.map(|expected| clock.range(expected))),
            text(open.since.map(|since| clock.time(since))),
            Cell::text(words::short_cycle(open.cycle)),
            Cell::text(note(open)),
        ])
    };
    let title = text!(now_table, time = moment(now.time, scope.zone));
    let caption = Caption::new(title, scope)
        .defined_as(text!(define_now))
        .with_note([text!(now_table_note)])
        .with_part(part(now));
    let mut table = Table::new(caption, columns, Vec::from_iter(now.rows.iter().map(row)));
    if now.rows.iter().all(|open| note(open).is_empty()) {
        table.columns.pop();
        table.rows.iter_mut().for_each(|row| drop(row.cells.pop()));
    }
    table
}

fn note(open: &OpenTask) -> String {
    let assumes = open.expected.and_then(|expected| expected.assumes);
    let condition = match (&open.held_up_by, assumes) {
        (Some(root), _) => &text!(now_held_up_by, task = root.split().1, assumes = variant_of(assumes)),
        (None, Some(Assumption::RetriedNow)) => text!(now_if_retried),
        (None, Some(Assumption::SubmittedNow)) => text!(now_if_submitted),
        (None, Some(Assumption::NotHung)) => text!(now_if_not_hung),
        (None, None) => "",
    };
    let lack = if open.expected.is_none() { text!(now_too_little_history) } else { "" };
    words::paragraph([condition, &holds_up(open), lack])
}
