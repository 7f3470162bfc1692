//! A what-if: the target's end on each cycle, before and after.

use super::note_basis;
use crate::analysis::data_set::DataSet;
use crate::analysis::frame::Scope;
use crate::analysis::speed_up::{
    Adjustment, Advice, Basis, ChangeKind, OnTime, ReplayedCycle, SpeedUpOptions, TaskChange, WhatIf,
};
use crate::analysis::stats::shown_time;
use crate::model::{Deadline, Span};
use crate::present::chart::WhatIfChart;
use crate::present::table::{Cell, Column, Row, Style};
use crate::present::{Caption, Figure, Printed, Printer, ReportError, Table};
use crate::words::{self, phrase, text};

impl ChangeKind {
    pub fn title(self) -> &'static str {
        match self {
            ChangeKind::Faster => text!(speed_up_kind_faster),
            ChangeKind::Slower => text!(speed_up_kind_slower),
            ChangeKind::Earlier => text!(speed_up_kind_earlier),
            ChangeKind::Later => text!(speed_up_kind_later),
        }
    }
}

/// "/s/plot would have ended 8 min sooner… It would have met its deadline of 06:30 on 27 of 28 cycles, against 26."
pub fn sentence(what_if: &WhatIf, basis: &Basis) -> String {
    let target = words::target(&basis.target);
    let cycles = basis.cycles;
    let [least, median, most] = what_if.moved_by;
    let by = words::rough_span(median);
    let end = if what_if.applied_changes.is_empty() {
        text!(speed_up_unchanged).to_owned()
    } else if least == Span::ZERO && most == Span::ZERO {
        text!(speed_up_same_end, target)
    } else if median == Span::ZERO {
        text!(speed_up_mostly_same_end, target, cycles)
    } else if median > Span::ZERO {
        text!(speed_up_later, target, by, cycles)
    } else if basis.is_inferred {
        text!(speed_up_sooner_at_most, target, by, cycles)
    } else {
        text!(speed_up_sooner, target, by, cycles)
    };
    let [least, most] = [least, most].map(words::change);
    let range = (least != most).then(|| text!(speed_up_range, least, most));
    let on_time =
        what_if.on_time.filter(|on_time| on_time.cycles > 0).map(|OnTime { due, cycles, really, replayed }| {
            let due = Deadline::due_text(due);
            if what_if.applied_changes.is_empty() {
                text!(speed_up_was_on_time, target, due, really, cycles)
            } else if basis.is_inferred && replayed > really {
                text!(speed_up_would_be_on_time_at_most, due, replayed, cycles, really)
            } else {
                text!(speed_up_would_be_on_time, due, replayed, cycles, really)
            }
        });
    words::paragraph([Some(end), range, on_time].into_iter().flatten())
}

/// Names each change that found no task. It is empty if there is none.
pub fn idle_changes(what_if: &WhatIf) -> String {
    words::paragraph(what_if.idle_changes.iter().map(|TaskChange { tasks, adjustment }| match adjustment {
        Adjustment::RunTime(_) => text!(speed_up_idle_run_time, tasks),
        Adjustment::Start(_) => text!(speed_up_idle_start, tasks),
    }))
}

fn described(TaskChange { tasks, adjustment }: &TaskChange) -> String {
    let tasks = words::target(tasks);
    match *adjustment {
        Adjustment::RunTime(percent @ ..0) => text!(speed_up_change_faster, tasks, percent = percent.unsigned_abs()),
        Adjustment::RunTime(percent) => text!(speed_up_change_slower, tasks, percent = percent.unsigned_abs()),
        Adjustment::Start(by) if by < Span::ZERO => text!(speed_up_change_earlier, tasks, by = words::span(by)),
        Adjustment::Start(by) => text!(speed_up_change_later, tasks, by = words::span(by)),
    }
}

/// It says what was changed, so that an export stands on its own.
fn caption(title: &str, advice: &Advice, scope: &Scope) -> Caption {
    let shown = advice.what_if.cycles.len();
    let cut = (shown < advice.basis.cycles).then(|| text!(speed_up_latest_cycles, shown, cycles = advice.basis.cycles));
    let changes = advice.what_if.applied_changes.iter().map(described);
    let scale = if advice.what_if.cycles.iter().any(|replayed| replayed.cycle.is_instant()) {
        text!(speed_up_chart_offsets).to_owned()
    } else {
        text!(times_in_zone, zone = scope.zone)
    };
    Caption::new(title, scope)
        .defined_as(text!(define_what_if))
        .under(words::target(&advice.basis.target))
        .with_note(changes.chain(cut).chain([scale]))
}

pub fn figure(advice: &Advice, scope: &Scope) -> Figure<WhatIfChart> {
    let chart =
        WhatIfChart { cycles: advice.what_if.cycles.clone(), zone: scope.zone, spans_years: advice.spans_years };
    let caption = caption(text!(speed_up_chart), advice, scope);
    Figure::new(caption, text!(speed_up_chart_description), chart)
}

/// The cycles of [`figure`], the latest first.
pub fn cycles_table(advice: &Advice, scope: &Scope) -> Table {
    let has_deadline = advice.what_if.on_time.is_some();
    let columns = [
        Column::new("cycle", phrase!(speed_up_column_cycle), Style::Plain),
        Column::new("ended", phrase!(speed_up_column_ended), Style::Number),
        Column::new("replayed_end", phrase!(speed_up_column_replayed), Style::Number),
        Column::new("change_s", phrase!(speed_up_column_change), Style::Number),
        Column::new("margin_s", phrase!(speed_up_column_margin), Style::MinorNumber),
        Column::new("replayed_margin_s", phrase!(speed_up_column_replayed_margin), Style::Number),
    ];
    let width = columns.len() - if has_deadline { 0 } else { 2 };
    let row = |replayed: &ReplayedCycle| {
        let cycle = replayed.cycle;
        let name = Cell::text(words::brief_cycle(cycle, advice.spans_years));
        let clock = |time| {
            let from_cycle = shown_time(cycle, time, scope.zone);
            if cycle.is_instant() { Cell::Change(Some(from_cycle)) } else { Cell::Clock(Some(from_cycle)) }
        };
        let cells =
            [name, clock(replayed.ended), clock(replayed.replayed_end), Cell::Change(Some(replayed.moved_by()))];
        Row::new(cells.into_iter().chain(replayed.margins().map(Cell::Change)).take(width))
    };
    let rows = advice.what_if.cycles.iter().rev().map(row).collect();
    Table::new(caption(text!(speed_up_cycles_table), advice, scope), columns.into_iter().take(width), rows)
}

/// Writes a row for each cycle.
pub(crate) fn print(data: &DataSet, scope: &Scope, options: &SpeedUpOptions, out: &mut Printer) -> Printed {
    let model = data.target_model(&options.target_given(data))?;
    let basis = model.basis(&scope.filter)?;
    let what_if = WhatIf::of(data, &model, options, &scope.filter);
    if !what_if.idle_changes.is_empty() {
        return Err(ReportError::Data(idle_changes(&what_if)));
    }
    out.note(sentence(&what_if, &basis));
    note_basis(&basis, options, out);
    if what_if.on_time.is_none() && !options.deadlines.is_empty() {
        out.note(text!(speed_up_no_deadline));
    }
    let rows = what_if.cycles.iter().map(|replayed| {
        let cells = [
            Cell::Day(replayed.cycle.day()),
            Cell::cycle_time(Some(replayed.cycle)),
            Cell::Time(Some(replayed.ended)),
            Cell::Time(Some(replayed.replayed_end)),
            Cell::Change(Some(replayed.moved_by())),
            Cell::Time(replayed.due),
        ];
        Row::new(cells.into_iter().chain(replayed.margins().map(Cell::Change)))
    });
    let columns = ["cycle", "cycle_time", "ended", "replayed_end", "change_s", "due", "margin_s", "replayed_margin_s"];
    out.table(Table::new(Caption::new(text!(speed_up_cycles_table), scope), columns.map(Column::field), rows))
}
