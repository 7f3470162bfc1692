//! What `runlens balance` prints: the figures, and a row for every resource.

use serde::Serialize;

use super::{left_out, resource_columns, resource_row, sentence};
use crate::analysis::balance::{Measures, TimedAttempts, Usage};
use crate::analysis::data_set::DataSet;
use crate::analysis::error::QueryError;
use crate::analysis::frame::Scope;
use crate::model::Unit;
use crate::present::table::{Cell, Lead};
use crate::present::{Caption, Printed, Printer, Table};
use crate::words::{self, text};

/// The first fields of the JSON output. Without resources, only the makespan is known.
#[derive(Default, Serialize)]
struct Figures {
    makespan_s: f64,
    deviation_s: Option<f64>,
    imbalance: Option<f64>,
    mean_busy_s: Option<f64>,
    idle: Option<f64>,
}

impl Figures {
    fn of(&Measures { makespan, spread, idle, .. }: &Measures) -> Figures {
        Figures {
            makespan_s: makespan.secs_f64(),
            deviation_s: Some(spread.deviation),
            imbalance: Some(spread.imbalance),
            mean_busy_s: Some(spread.mean),
            idle: Some(idle),
        }
    }
}

pub(crate) fn print(data: &DataSet, scope: &Scope, out: &mut Printer) -> Printed {
    let attempts = TimedAttempts::of(&data.runs, scope, None).ok_or_else(QueryError::no_timed_attempt)?;
    let overall_seconds = attempts.window.length().secs_f64();
    let usage = Usage::of(&data.runs, attempts.sorted_by_start(), None)?;
    let loads = usage.loads();

    let (figures, sentence) = if loads.is_empty() {
        out.note(text!(balance_command_no_resources));
        let sentence = text!(balance_command_makespan, makespan = Unit::Seconds.text(overall_seconds));
        (Figures { makespan_s: overall_seconds, ..Figures::default() }, sentence)
    } else {
        let measures = Measures::of(&usage, &loads);
        out.note(left_out(measures.left_out));
        (Figures::of(&measures), format!("{}\n{}", figures_sentence(&measures), sentence(&measures)))
    };
    let rows = usage.resources.iter().zip(&loads).map(|(name, load)| {
        resource_row(Cell::text(name), load.attempts, load.busy_seconds(), usage.utilisation(load))
    });
    let table = Table::new(Caption::new(text!(balance_table), scope), resource_columns(), rows);
    out.table_after(Lead { figures: &figures, rows_key: "resources", sentence }, table)
}

fn figures_sentence(measures: &Measures) -> String {
    text!(
        balance_command_figures,
        makespan = Unit::Seconds.text(measures.makespan.secs_f64()),
        deviation = Unit::Seconds.text(measures.spread.deviation),
        imbalance = words::percent(measures.spread.imbalance),
        idle = words::percent(measures.idle),
    )
}
