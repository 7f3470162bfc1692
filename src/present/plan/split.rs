//! A batch on equal workers: every strategy side by side, the worth of more workers, and the estimates.

use crate::analysis::frame::Scope;
use crate::model::{Unit, WORK_ORDER_COUNTS};
use crate::plan::{Comparison, Curve, Estimates, Saving, SplitResult, Standing, Strategy, WorkersReason};
use crate::present::chart::{LanesChart, Plot};
use crate::present::table::{Cell, Column, Row, Style};
use crate::present::{Caption, Figure, Table, lanes};
use crate::words::{self, phrase, text};

/// A possible saving of no more than this share of the makespan is not worth its own figure.
const NEGLIGIBLE_SAVING: f64 = 0.001;

/// What each weight of a cost is for, in the order of the weights.
pub fn weight_labels() -> [&'static str; WORK_ORDER_COUNTS.len()] {
    [
        text!(plan_weight_headers),
        text!(plan_weight_components),
        text!(plan_weight_sequences),
        text!(plan_weight_resources),
        text!(plan_weight_tools),
    ]
}

/// "Best split gives 29 tasks on 5 workers a makespan of 75 in cost. No split can do better."
pub fn sentence(comparison: &Comparison, chosen: Strategy) -> String {
    let Comparison { tasks, workers, unit, .. } = *comparison;
    let result = comparison.under(chosen);
    let strategy = result.strategy.title();
    let makespan = unit.text(result.makespan);
    let gives = if unit == Unit::Seconds {
        text!(plan_gives_time, strategy, tasks, workers, makespan)
    } else {
        text!(plan_gives_cost, strategy, tasks, workers, makespan)
    };
    match comparison.caveats.iter().find(|caveat| caveat.denies_batch()) {
        Some(&no_batch) => words::paragraph([super::caveat(no_batch), gives]),
        None => words::paragraph([gives, saving(comparison, result)]),
    }
}

/// The lower bound, and where the number of workers comes from unless the user chose it.
pub fn bound_and_workers(comparison: &Comparison) -> String {
    let workers = comparison.workers;
    let reason = match comparison.workers_reason {
        WorkersReason::Chosen => String::new(),
        WorkersReason::Serial => text!(plan_workers_serial).to_owned(),
        WorkersReason::ResourcesOfLog => text!(plan_workers_of_log, workers),
        WorkersReason::WorkOrderRule => text!(plan_workers_by_rule, workers, rows = comparison.tasks),
    };
    words::paragraph([text!(plan_lower_bound, bound = comparison.unit.text(comparison.lower_bound)), reason])
}

/// Says what another split could save.
pub(in crate::present) fn saving(comparison: &Comparison, result: &SplitResult) -> String {
    match comparison.saving(result) {
        Saving::Impossible => text!(plan_saving_impossible).to_owned(),
        Saving::Found(amount) => text!(plan_saving_found, amount = comparison.unit.text(amount)),
        Saving::AtMost(amount) if amount <= NEGLIGIBLE_SAVING * result.makespan => {
            text!(plan_saving_negligible, share = words::percent(NEGLIGIBLE_SAVING))
        }
        Saving::AtMost(amount) => text!(plan_saving_at_most, amount = comparison.unit.text(amount)),
    }
}

/// "optimal", "17% over the optimum"
pub fn standing(standing: Standing) -> String {
    match standing {
        Standing::Optimal => text!(plan_standing_optimal).to_owned(),
        Standing::OverOptimum(excess) => text!(plan_standing_over_optimum, excess = words::percent(excess)),
        Standing::OverLowerBound(excess) => text!(plan_standing_over_bound, excess = words::percent(excess)),
    }
}

pub fn strategies_table(comparison: &Comparison, chosen: Strategy, scope: &Scope) -> Table {
    let mut columns = vec![
        Column::new("strategy", phrase!(plan_column_strategy), Style::Name),
        Column::new("makespan", phrase!(plan_column_makespan), Style::Number),
        Column::new("standing", phrase!(plan_column_standing), Style::Number),
        Column::new("deviation", phrase!(plan_column_deviation), Style::Number),
        Column::new("imbalance", phrase!(plan_column_imbalance), Style::Number),
    ];
    if comparison.best().measured_makespan.is_some() {
        columns.push(Column::new("measured_makespan_s", phrase!(plan_column_measured_makespan), Style::Number));
    }
    let row = |result: &SplitResult| {
        let cells = [
            Cell::text(result.strategy.title()),
            Cell::Measure(result.makespan, comparison.unit),
            Cell::text(standing(comparison.standing(result))),
            Cell::Measure(result.spread.deviation, comparison.unit),
            Cell::Measure(result.spread.imbalance, Unit::Share),
        ];
        let measured = result.measured_makespan.map(|seconds| Cell::Measure(seconds, Unit::Seconds));
        Row::new(cells.into_iter().chain(measured)).selected_if(result.strategy == chosen)
    };
    Table::new(
        Caption::new(text!(plan_strategies_table), scope).defined_as(text!(define_splits)),
        columns,
        comparison.results.iter().map(row).collect(),
    )
}

/// "The 20 busiest of 105 are shown." It is empty if every worker has a lane.
pub fn workers_shown(comparison: &Comparison) -> String {
    lanes::busiest_shown(comparison.best().lanes.len(), comparison.workers)
}

/// The workers' lanes, on a scale that ends at `extent`.
pub(in crate::present) fn lanes_chart(result: &SplitResult, unit: Unit, extent: f64) -> LanesChart {
    LanesChart { extent, perfect_split: Some(result.spread.mean), ..LanesChart::new(result.lanes.clone(), unit) }
}

/// The workers' tasks under one strategy. The figures of all strategies have the same scale.
pub fn lanes_figure(comparison: &Comparison, strategy: Strategy, scope: &Scope) -> Figure<LanesChart> {
    let caption = Caption::new(strategy.title(), scope)
        .defined_as(text!(define_split))
        .with_note([super::rule(strategy), &workers_shown(comparison)]);
    let longest = comparison.results.iter().map(|result| result.makespan).fold(0.0, f64::max);
    let chart = lanes_chart(comparison.under(strategy), comparison.unit, longest);
    Figure::new(caption, text!(plan_workers_description), chart)
}

pub fn curve_figure(curve: &Curve, scope: &Scope) -> Figure<Plot> {
    let note = text!(plan_curve_note, workers = curve.enough_workers, longest = curve.unit.text(curve.longest_task));
    let caption = Caption::new(text!(plan_curve), scope).defined_as(text!(define_plan_curve)).with_note([note]);
    Figure::new(caption, text!(plan_curve_description), Plot::of_curve(curve))
}

/// `None` if no row has both an estimate and a measured duration.
pub fn estimates_figure(comparison: &Comparison, scope: &Scope) -> Option<Figure<Plot>> {
    let estimates = comparison.estimates.as_ref()?;
    let Estimates { rows, seconds_per_cost, mean_miss, worst_task, worst_miss, .. } = estimates;
    let seconds = |value: &f64| Unit::Seconds.text(*value);
    let rate = (comparison.unit != Unit::Seconds).then(|| text!(plan_estimates_rate, time = seconds(seconds_per_cost)));
    let misses = text!(plan_estimates_misses, rows, mean = seconds(mean_miss), worst_task, worst = seconds(worst_miss));
    let caption = Caption::new(text!(plan_estimates), scope)
        .defined_as(text!(define_estimates))
        .with_note([rate.unwrap_or_default(), misses]);
    Some(Figure::new(caption, text!(plan_estimates_description), Plot::of_estimates(estimates, comparison.unit)))
}
