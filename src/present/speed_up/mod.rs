//! What to speed up: the ranking of a target's tasks.

pub mod what_if;

use super::table::{Cell, Column, Row, Style};
use super::{Caption, Part, Printed, Printer, Table};
use crate::analysis::data_set::DataSet;
use crate::analysis::frame::Scope;
use crate::analysis::keys::TaskKey;
use crate::analysis::speed_up::{Advice, Basis, RANKS_PER_PAGE, Rank, SpeedUpOptions, passing};
use crate::model::{Span, Unit};
use crate::words::{self, phrase, text};

/// "The most is to be gained from /s/model: had it taken no time, /s/plot would have ended 40 min sooner…"
pub fn sentence(advice: &Advice) -> String {
    let Basis { cycles, is_inferred, .. } = advice.basis;
    let target = words::target(&advice.basis.target);
    let Some((task, rank)) = advice.best.as_ref().filter(|(_, rank)| rank.gain > Span::ZERO) else {
        return text!(speed_up_no_gain, target, cycles);
    };
    let task = &task.path;
    let gain = words::rough_span(rank.gain);
    let best = if is_inferred {
        text!(speed_up_best_at_most, task, target, gain, cycles)
    } else {
        text!(speed_up_best, task, target, gain, cycles)
    };
    let critical = (cycles > 1).then(|| text!(speed_up_critical, critical = rank.critical_cycles));
    words::paragraph([best].into_iter().chain(critical))
}

/// What limits the figures. It is empty if nothing does.
pub fn caveats(basis: &Basis) -> String {
    let target = words::target(&basis.target);
    let dependencies = match basis {
        Basis { has_dependencies: false, is_inferred: true, .. } => text!(speed_up_none_inferred, target),
        Basis { has_dependencies: false, .. } => text!(speed_up_no_triggers, target),
        Basis { is_inferred: true, .. } => text!(speed_up_upper_bounds).to_owned(),
        _ => String::new(),
    };
    let unfinished =
        (basis.unfinished_cycles > 0).then(|| text!(speed_up_unfinished, cycles = basis.unfinished_cycles));
    words::paragraph([dependencies].into_iter().chain(unfinished))
}

pub fn part(advice: &Advice) -> Part {
    Part { page: advice.page, rows_per_page: RANKS_PER_PAGE, total_rows: advice.total_rows }
}

fn critical_share(rank: &Rank, basis: &Basis) -> Cell<'static> {
    Cell::Measure(rank.critical_cycles as f64 / basis.cycles as f64, Unit::Share)
}

/// One page of the ranking.
pub fn ranking_table(advice: &Advice, scope: &Scope) -> Table {
    let none_passes = (advice.total_rows == 0).then_some(text!(speed_up_none_passes));
    let caption = Caption::new(text!(speed_up_table), scope)
        .defined_as(text!(define_ranking))
        .under(words::target(&advice.basis.target))
        .with_note([text!(speed_up_table_note)])
        .with_note(none_passes)
        .with_part(part(advice));
    let is_bound = advice.basis.is_inferred;
    let gain = if is_bound { phrase!(speed_up_column_gain_at_most) } else { phrase!(speed_up_column_gain) };
    let columns = [
        Column::new("task", phrase!(speed_up_column_task), Style::Path),
        Column::new("gain_s", gain, Style::Number),
        Column::new("critical_share", phrase!(speed_up_column_critical), Style::Number),
        Column::new("slack_s", phrase!(speed_up_column_slack), Style::Number),
        Column::new("max_gain_s", phrase!(speed_up_column_largest_gain), Style::MinorNumber),
        Column::new("start", phrase!(speed_up_column_start), Style::Plain),
    ];
    let row = |(task, rank): &(TaskKey, Rank)| {
        Row::new([
            Cell::Task(task.clone()),
            Cell::Seconds(Some(rank.gain)),
            critical_share(rank, &advice.basis),
            Cell::Seconds(Some(rank.slack)),
            Cell::Seconds(Some(rank.largest_gain)),
            Cell::text(if rank.is_timed { text!(speed_up_start_timed) } else { text!(speed_up_start_triggered) }),
        ])
    };
    Table::new(caption, columns, advice.rows.iter().map(row).collect())
}

/// Says which target was taken if the user gave none, and what limits the figures.
fn note_basis(basis: &Basis, options: &SpeedUpOptions, out: &mut Printer) {
    if options.target.trim().is_empty() {
        out.note(text!(speed_up_default_target, target = basis.target));
    }
    out.note(caveats(basis));
}

/// Writes a row for each task that the target depends on, the largest gain first.
pub(crate) fn print(data: &DataSet, scope: &Scope, options: &SpeedUpOptions, out: &mut Printer) -> Printed {
    let runs = &data.runs;
    let model = data.target_model(&options.target_given(data))?;
    let basis = model.basis(&scope.filter)?;
    note_basis(&basis, options, out);
    let ranks = passing(runs, &data.ranks(&model, &scope.filter), &scope.filter);
    if ranks.is_empty() {
        out.note(text!(speed_up_none_passes));
    }
    let rows = ranks.iter().map(|rank| {
        let task = &runs.tasks()[rank.task];
        Row::new([
            Cell::text(runs.path(task)),
            critical_share(rank, &basis),
            Cell::Seconds(Some(rank.slack)),
            Cell::Seconds(Some(rank.gain)),
            Cell::Seconds(Some(rank.largest_gain)),
            Cell::text(if rank.is_timed { "timed" } else { "triggered" }),
            Cell::text(runs.server(task)),
        ])
    });
    let columns = ["task", "critical_share", "slack_s", "gain_s", "max_gain_s", "start", "server"].map(Column::field);
    out.table(Table::new(Caption::new(text!(speed_up_table), scope), columns, rows))
}
