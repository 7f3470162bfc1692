//! Tasks with needs on machines that differ: Multi-QoS beside plain greedy.

use crate::analysis::frame::Scope;
use crate::analysis::lane::{Lane, UnmetNeeds};
use crate::model::{UTILITIES, Unit};
use crate::plan::{Capacity, HeldUp, LevelGap, Need, PRIORITIES, QosComparison, QosResult, Shortfall, Strategy};
use crate::present::chart::LanesChart;
use crate::present::table::{Cell, Column, Row, Style};
use crate::present::{Caption, Figure, Table, lanes};
use crate::words::{self, phrase, text};

fn need_name(need: Need) -> &'static str {
    match need {
        Need::Time => text!(plan_need_time),
        Need::Reliability => text!(plan_need_reliability),
        Need::Security => text!(plan_need_security),
    }
}

/// What each weight of a utility is for, in the order of the weights.
pub fn weight_labels() -> [&'static str; UTILITIES.len()] {
    let [time, reliability, security] = Need::ALL.map(need_name);
    [time, reliability, security, text!(plan_weight_priority)]
}

/// "It lacks time and security."
pub(in crate::present) fn lacks_sentence(unmet: UnmetNeeds) -> String {
    match Vec::from_iter(Need::each_in(unmet).map(need_name))[..] {
        [] => String::new(),
        [need] => text!(plan_lacks_one, need),
        [first, second] => text!(plan_lacks_two, first, second),
        _ => text!(plan_lacks_all).to_owned(),
    }
}

/// "Multi-QoS meets every need of 32 of 36 tasks, for a utility of 69.67 out of 71.2."
pub fn sentence(comparison: &QosComparison, chosen: Strategy) -> String {
    let result = comparison.under(chosen);
    text!(
        plan_qos_verdict,
        strategy = result.strategy.title(),
        satisfied = comparison.tasks - result.unsatisfied,
        tasks = comparison.tasks,
        utility = words::amount(result.metrics.utility),
        max_utility = words::amount(comparison.max_utility),
    )
}

/// Says why tasks wait beside idle machines, if filling the gaps would meet the needs of more of them.
pub fn gaps_sentence(result: &QosResult) -> Option<String> {
    Some(text!(plan_gaps_would_help, count = result.unsatisfied - result.unsatisfied_if_filled?))
}

/// Says whether the machines are fast enough for the deadlines.
pub fn capacity_sentence(comparison: &QosComparison) -> String {
    let Capacity { needed_mips, pool_mips, fewest_machines } = comparison.capacity;
    let machines = comparison.machines;
    let needed = words::amount(needed_mips);
    let pool = words::amount(pool_mips);
    match fewest_machines {
        _ if needed_mips == 0.0 => text!(plan_capacity_no_deadline, machines, pool),
        Some(fewest) => text!(plan_capacity_enough, needed, machines, pool, fewest),
        None => text!(plan_capacity_short, needed, machines, pool),
    }
}

pub fn strategies_table(comparison: &QosComparison, chosen: Strategy, scope: &Scope) -> Table {
    let columns = [
        Column::new("strategy", phrase!(plan_column_strategy), Style::Name),
        Column::new("utility", phrase!(plan_column_utility), Style::Number),
        Column::new("unsatisfied", phrase!(plan_column_unsatisfied), Style::Number),
        Column::new("mean_completion_s", phrase!(plan_column_mean_completion), Style::Number),
        Column::new("makespan_s", phrase!(plan_column_makespan), Style::Number),
        Column::new("deviation_s", phrase!(plan_column_load_deviation), Style::Number),
    ];
    let row = |result: &QosResult| {
        let cells = [
            Cell::text(result.strategy.title()),
            Cell::Measure(result.metrics.utility, Unit::Amount),
            Cell::Count(result.unsatisfied),
            Cell::Measure(result.metrics.mean_completion, Unit::Seconds),
            Cell::Measure(result.metrics.makespan, Unit::Seconds),
            Cell::Measure(result.metrics.deviation, Unit::Seconds),
        ];
        Row::new(cells).selected_if(result.strategy == chosen)
    };
    Table::new(
        Caption::new(text!(plan_strategies_table), scope).defined_as(text!(define_qos_strategies)),
        columns,
        comparison.results().map(row).into(),
    )
}

/// The machines' tasks under one strategy. The figures of both strategies have the same scale.
pub fn lanes_figure(comparison: &QosComparison, strategy: Strategy, scope: &Scope) -> Figure<LanesChart> {
    let own_lanes = &comparison.under(strategy).lanes;
    let shown = lanes::busiest_shown(own_lanes.len(), comparison.machines);
    let caption = Caption::new(strategy.title(), scope)
        .defined_as(text!(define_machines))
        .with_note([super::rule(strategy), &shown]);
    let all_lanes = comparison.results().into_iter().flat_map(|result| &result.lanes);
    let extent = all_lanes.map(Lane::end).fold(0.0, f64::max);
    let chart = LanesChart { extent, ..LanesChart::new(own_lanes.clone(), Unit::Seconds) };
    Figure::new(caption, text!(plan_machines_description), chart)
}

/// How many tasks of each priority lack each need.
pub fn unmet_table(result: &QosResult, scope: &Scope) -> Table {
    const KEYS: [&str; PRIORITIES.len()] = ["priority_3", "priority_2", "priority_1"];
    let note = text!(plan_unmet_note, strategy = result.strategy.title());
    let mut columns = vec![Column::new("need", phrase!(plan_column_need), Style::Name)];
    for (key, priority) in KEYS.into_iter().zip(PRIORITIES) {
        columns.push(Column::new(key, phrase!(plan_column_of_priority, priority), Style::Number));
    }
    let row = |need: Need| {
        let counts = PRIORITIES.map(|priority| Cell::Count(result.lacking(need, priority)));
        Row::new([Cell::text(need_name(need))].into_iter().chain(counts))
    };
    Table::new(
        Caption::new(text!(plan_unmet), scope).defined_as(text!(define_unmet)).with_note([note]),
        columns,
        Need::ALL.map(row).into(),
    )
}

/// The first of the tasks with an unmet need, and what each lacks.
pub fn shortfalls_table(result: &QosResult, scope: &Scope) -> Table {
    let shown = result.shortfalls.len();
    let total = result.unsatisfied;
    let cut = if shown < total { text!(plan_shortfalls_cut, shown, total) } else { String::new() };
    let caption = Caption::new(text!(plan_shortfalls), scope).defined_as(text!(define_unmet)).with_note([
        text!(plan_shortfalls_note),
        &text!(plan_shortfalls_strategy, strategy = result.strategy.title()),
        &cut,
    ]);
    let columns = [
        Column::new("task", phrase!(plan_column_task), Style::Name),
        Column::new("priority", phrase!(plan_column_priority), Style::Plain),
        Column::new("machine", phrase!(plan_column_machine), Style::Name),
        Column::new("lacks", phrase!(plan_column_lacks), Style::Prose),
    ];
    let row = |shortfall: &Shortfall| {
        Row::new([
            Cell::text(shortfall.task.clone()),
            Cell::Count(shortfall.priority.into()),
            Cell::text(words::resource(&shortfall.machine)),
            Cell::text(shortfall_sentences(shortfall)),
        ])
    };
    Table::new(caption, columns, result.shortfalls.iter().map(row).collect())
}

/// "Ends 12 s late. Needs security 4, which no machine has, and gets 2."
pub fn shortfall_sentences(shortfall: &Shortfall) -> String {
    let gap_sentence = |need: Need, gap: LevelGap| {
        let need = need_name(need);
        // Rounding could make two close levels look the same.
        let needed = gap.needed.to_string();
        let offered = gap.offered.to_string();
        if gap.is_beyond_pool {
            text!(plan_level_beyond_pool, need, needed, offered)
        } else {
            text!(plan_level_too_low, need, needed, offered)
        }
    };
    let sentences = [
        shortfall.seconds_late.map(|seconds| text!(plan_ends_late, by = Unit::Seconds.text(seconds))),
        shortfall
            .held_up
            .as_ref()
            .map(|HeldUp { by_task, until }| text!(plan_held_up, task = by_task, until = Unit::Seconds.text(*until))),
        shortfall.reliability.map(|gap| gap_sentence(Need::Reliability, gap)),
        shortfall.security.map(|gap| gap_sentence(Need::Security, gap)),
    ];
    words::paragraph(sentences.into_iter().flatten())
}
