//! Balance: its figures, and a row per resource.

use serde::Serialize;

use super::table::Cell;
use super::{Printed, Printer};

use crate::analysis::balance;
use crate::analysis::balance::loads::{self, Placed};
use crate::analysis::balance::stints::Stints;
use crate::analysis::data_set::DataSet;
use crate::analysis::frame::Scope;
use crate::model::Unit;
use crate::words;

/// Without resources, only the makespan is known.
#[derive(Serialize)]
struct Head {
    makespan_s: f64,
    deviation_s: Option<f64>,
    imbalance: Option<f64>,
    mean_busy_s: Option<f64>,
    idle: Option<f64>,
}

pub(crate) fn print(DataSet { runs, .. }: &DataSet, scope: &Scope, out: &mut Printer) -> Printed {
    let stints = Stints::by_task(runs, scope, None).ok_or_else(Stints::none)?.by_start();
    let whole = stints.window.length();
    let placed = Placed::of(runs, stints, None)?;
    let loads = placed.loads(|_, _| {});
    let known = (!loads.is_empty()).then(|| (loads::spread(&loads), placed.idle(&loads)));
    let no_nodes = "No attempt names a node or an instance. Add Slurm’s sacct output with NodeList, or a table with a resource column.";
    out.notes.extend(
        Some(known.map_or(no_nodes.to_owned(), |_| balance::left_out(&placed))).filter(|note| !note.is_empty()),
    );
    let head = Head {
        makespan_s: known.map_or(whole, |_| placed.makespan()).secs_f64(),
        deviation_s: known.map(|(spread, _)| spread.deviation),
        imbalance: known.map(|(spread, _)| spread.imbalance),
        mean_busy_s: known.map(|(spread, _)| spread.mean),
        idle: known.map(|(_, idle)| idle),
    };
    let makespan = Unit::Seconds.text(head.makespan_s);
    let sentence = known.map_or(format!("The makespan is {makespan}."), |(spread, idle)| {
        format!(
            "The makespan is {makespan}, the deviation {}, the imbalance {}, and the idle share {}.\n{}",
            Unit::Seconds.text(spread.deviation),
            words::percent(spread.imbalance),
            words::percent(idle),
            balance::sentence(&placed, &loads)
        )
    });
    let rows = placed.names.iter().zip(&loads).map(|(name, load)| {
        let busy = Cell::Measure(load.busy(), Unit::Seconds);
        [Cell::text(name), Cell::Count(load.attempts), busy, Cell::Measure(placed.utilisation(load), Unit::Share)]
    });
    out.untitled_after(scope, (&head, sentence), "resources", ["name", "attempts", "busy_s", "utilisation"], rows)
}
