//! What `runlens balance` prints: the figures, and a row for every resource.

use serde::Serialize;

use super::table::{cell, column};
use super::{basis_note, coverage_note, left_out, period_note, verdict};
use crate::analysis::balance::{Basis, Field, Listing, Measures, Period, TimedAttempts, Usage, Wanted};
use crate::analysis::data_set::DataSet;
use crate::analysis::error::QueryError;
use crate::analysis::frame::Scope;
use crate::model::{Time, Unit, Window};
use crate::present::table::{Lead, Row};
use crate::present::{Caption, Printed, Printer, Table};
use crate::words::{self, text};

/// The first fields of the JSON output. Without resources, only the makespan and the times are known.
#[derive(Default, Serialize)]
struct Figures {
    makespan_s: f64,
    deviation_s: Option<f64>,
    imbalance: Option<f64>,
    mean_busy_s: Option<f64>,
    idle: Option<f64>,
    core_imbalance: Option<f64>,
    core_idle: Option<f64>,
    from: String,
    to: String,
    complete_from: Option<String>,
}

impl Figures {
    fn of_period(window: Window, complete_from: Option<Time>) -> Figures {
        Figures {
            makespan_s: window.length().secs_f64(),
            from: window.from.to_rfc3339(),
            to: window.to.to_rfc3339(),
            complete_from: complete_from.map(Time::to_rfc3339),
            ..Figures::default()
        }
    }

    fn of(measures: &Measures, complete_from: Option<Time>) -> Figures {
        let Measures { makespan, spread, idle, basis, loads, cores, period, .. } = *measures;
        Figures {
            makespan_s: makespan.secs_f64(),
            deviation_s: Some(spread.deviation),
            imbalance: Some(spread.imbalance),
            mean_busy_s: Some(spread.mean),
            idle: Some(idle),
            core_imbalance: (basis != Basis::BusyTime).then_some(loads.imbalance),
            core_idle: cores.map(|cores| cores.idle),
            ..Figures::of_period(period.window, complete_from)
        }
    }
}

/// With no `listing`, all resources stand by name.
pub(crate) fn print(
    data: &DataSet,
    scope: &Scope,
    zoom: Option<Window>,
    listing: Option<&Listing>,
    out: &mut Printer,
) -> Printed {
    let runs = &data.runs;
    let coverage = data.coverage();
    let attempts = TimedAttempts::for_balance(runs, scope, zoom, coverage.complete_from)
        .ok_or_else(QueryError::no_timed_attempt)?;
    let overall = Period::of(runs, &attempts, coverage);
    let wanted = Wanted::by(&scope.filter);
    let usage = Usage::of(runs, attempts.sorted_by_start(), &wanted)?;

    let (figures, sentence, rows) = if usage.attempts.all.is_empty() {
        out.note(text!(balance_command_no_resources));
        out.note(coverage_note(&overall, scope.zone));
        let sentence = text!(balance_command_makespan, makespan = words::span(overall.window.length()));
        (Figures::of_period(overall.window, coverage.complete_from), sentence, Vec::new())
    } else {
        let (measures, mut each) = Measures::of(&usage, &usage.loads(), &wanted, coverage);
        out.note(coverage_note(&measures.period, scope.zone));
        out.note(left_out(measures.left_out));
        if let Some(listing) = listing {
            each = listing.indexes(&each, measures.basis).into_iter().map(|index| each[index].clone()).collect();
        }
        let lines = [
            period_note(&measures.period, scope.zone),
            figures_sentence(&measures),
            verdict(&measures),
            basis_note(&measures),
        ];
        (Figures::of(&measures, coverage.complete_from), lines.join("\n"), each)
    };
    let rows = rows.iter().map(|figures| Row::new(Field::ALL.map(|field| cell(figures, field))));
    let table = Table::new(Caption::new(text!(balance_table), scope), Field::ALL.map(column), rows);
    out.table_after(Lead { figures: &figures, rows_key: "resources", sentence }, table)
}

/// It has the figures of the page's tiles, which go by cores where those are known.
fn figures_sentence(measures: &Measures) -> String {
    text!(
        balance_command_figures,
        makespan = Unit::Seconds.text(measures.makespan.secs_f64()),
        deviation = measures.basis.unit().text(measures.loads.deviation),
        imbalance = words::percent(measures.loads.imbalance),
        idle = words::percent(measures.cores.map_or(measures.idle, |cores| cores.idle)),
    )
}
