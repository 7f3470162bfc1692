//! What got slower: against the period before, and for good within the period.

use std::cmp::Reverse;

use super::frame::period_name;
use super::{Chapter, Context};
use crate::analysis::compare::{Change, CompareOptions, CompareQuery, Comparison, Notable};
use crate::analysis::findings::{self, Coverage, Relevance, Symptom};
use crate::analysis::keys::TaskKey;
use crate::model::{Cycle, Span};
use crate::present::table::{Cell, Column, Row, Style};
use crate::present::{Caption, Part, Table};
use crate::support::sorting::Sorting;
use crate::words::{self, phrase, text};

const MAX_ROWS: usize = 10;

/// A task that takes longer than it did.
struct Slower {
    task: TaskKey,
    /// How many other tasks changed with it.
    others: usize,
    /// Set for a lasting change.
    since: Option<Cycle>,
    before: Span,
    after: Span,
}

pub(super) fn chapter(context: &Context) -> Chapter {
    let mut chapter = Chapter::default();
    let lasting = lasting_changes(context);
    if let Some(first) = lasting.first() {
        let tasks: usize = lasting.iter().map(|slower| 1 + slower.others).sum();
        let [before, after] = [first.before, first.after].map(words::rough_span);
        chapter.lead = text!(report_lead_lasting, tasks, task = first.task.path, before, after);
        let caption = Caption::new(text!(report_lasting), &context.scope).with_note([text!(report_lasting_note)]);
        chapter.body.table(&table(caption, &lasting));
    } else {
        let Coverage { tasks, with_too_few_runs } = Coverage::of(&context.data.runs, &context.view.filter);
        let is_judged = tasks > with_too_few_runs;
        chapter.body.paragraph(if is_judged { text!(report_no_lasting) } else { text!(report_lasting_not_judged) });
    }

    let Some((longer, compared, before)) = against_before(context) else { return chapter };
    if let Some(first) = longer.first() {
        let by = words::rough_span(first.after - first.before);
        if context.is_before_whole() {
            chapter.lead = text!(report_lead_longer, tasks = longer.len(), task = first.task.path, by);
        }
        let note = text!(report_longer_note, tasks = longer.len(), compared);
        let caption = Caption::new(text!(report_longer, before), &context.scope).with_note([note]);
        chapter.body.table(&table(caption, &longer));
    } else {
        chapter.body.paragraph(&text!(report_none_longer, compared, before));
    }
    chapter
}

/// The findings' steps up that lie within the period, and their steady growth. The largest comes first.
fn lasting_changes(context: &Context) -> Vec<Slower> {
    let runs = &context.data.runs;
    let filter = &context.view.filter;
    let mut all = Vec::new();
    for passing in findings::passing(runs, &[context.data.findings()], filter) {
        let finding = passing.finding;
        let (since, before, after) = match finding.symptom {
            _ if passing.relevance != Relevance::Direct => continue,
            Symptom::RunTimeShifted { since, before, after } if filter.admits_cycle(since) => (since, before, after),
            Symptom::RunTimeDrifted { since, before, after, .. } => (since, before, after),
            _ => continue,
        };
        let task = TaskKey::of(runs, &runs.tasks()[finding.task]);
        let others = finding.impact().also_affected;
        all.extend((after > before).then_some(Slower { task, others, since: Some(since), before, after }));
    }
    all.order_by_key(|slower| Reverse(slower.after - slower.before));
    all
}

/// The tasks that Compare says ran longer, how many have a run time in both periods, and the earlier period's name.
fn against_before(context: &Context) -> Option<(Vec<Slower>, usize, String)> {
    let before = context.before.as_ref().and(context.periods.before.as_ref())?.period;
    let options = CompareOptions { cycle: Some(context.periods.own), against: Some(before) };
    let query = CompareQuery { options, ..context.view.compare_query() };
    let changes = Comparison::of(context.data.judge(), &query).ok()?.changes;
    let slower = |change: &Change| {
        let (before, after) = change.against?.run_time.zip(change.own?.run_time)?;
        change.is(Notable::Longer).then(|| Slower { task: change.task.clone(), others: 0, since: None, before, after })
    };
    let mut longer = Vec::from_iter(changes.iter().filter_map(slower));
    longer.order_by_key(|slower| Reverse(slower.after - slower.before));
    let compared = changes.iter().filter(|change| change.run_time().is_some()).count();
    (compared > 0).then(|| (longer, compared, period_name(before)))
}

fn table(caption: Caption, all: &[Slower]) -> Table {
    let columns = [
        Some(Column::new("task", phrase!(compare_column_task), Style::Path)),
        all[0].since.map(|_| Column::new("since", phrase!(report_column_since), Style::Plain)),
        Some(Column::new("against_run_s", phrase!(report_column_before), Style::Number)),
        Some(Column::new("run_s", phrase!(report_column_after), Style::Number)),
        Some(Column::new("run_change_s", phrase!(report_column_change), Style::Number)),
    ];
    let row = |slower: &Slower| {
        let others = (slower.others > 0).then(|| text!(findings_also_affected, tasks = slower.others));
        let cells = [
            Some(Cell::WithAside(Box::new(Cell::Task(slower.task.clone())), others.unwrap_or_default())),
            slower.since.map(|since| Cell::text(words::cycle_with_year(since))),
            Some(Cell::Seconds(Some(slower.before))),
            Some(Cell::Seconds(Some(slower.after))),
            Some(Cell::Change(Some(slower.after - slower.before))),
        ];
        Row::new(cells.into_iter().flatten())
    };
    let caption = caption.with_part(Part { page: 0, rows_per_page: MAX_ROWS, total_rows: all.len() });
    Table::new(caption, columns.into_iter().flatten(), all.iter().take(MAX_ROWS).map(row).collect())
}
