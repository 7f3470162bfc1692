//! Usage: one metric by one key, as a sentence, two charts and a table.

pub mod cluster;
mod command;
pub mod requests;

use std::sync::Arc;

use super::chart::{RankingChart, UsageOverTimeChart};
use super::table::{Cell, Column, Row, RowRole, Style, Target};
use super::{Caption, Figure, Part, Table};
use crate::analysis::condition::Condition;
use crate::analysis::frame::Scope;
use crate::analysis::usage::{Figures, GROUPS_PER_PAGE, Metric, Resource, Usage};
use crate::model::{Dimension, Phrase};
use crate::words::{self, phrase, text};
pub(crate) use command::print;

impl Metric {
    /// In the order of the menu and of the table.
    const SHOWN: [Metric; 12] = [
        Metric::CoreHours,
        Metric::GpuHours,
        Metric::RunHours,
        Metric::Jobs,
        Metric::Failed,
        Metric::MedianQueued,
        Metric::P90Queued,
        Metric::MeanQueued,
        Metric::MeanWait,
        Metric::Efficiency(Resource::Cpu),
        Metric::Efficiency(Resource::Memory),
        Metric::Efficiency(Resource::Time),
    ];

    pub fn title(self) -> Phrase {
        match self {
            Metric::Jobs => phrase!(usage_jobs),
            Metric::Failed => phrase!(usage_failed),
            Metric::CoreHours => phrase!(usage_core_hours),
            Metric::GpuHours => phrase!(usage_gpu_hours),
            Metric::RunHours => phrase!(usage_run_hours),
            Metric::MeanWait => phrase!(usage_mean_wait),
            Metric::MeanQueued => phrase!(usage_mean_queued),
            Metric::MedianQueued => phrase!(usage_median_queued),
            Metric::P90Queued => phrase!(usage_p90_queued),
            Metric::Efficiency(Resource::Cpu) => phrase!(usage_cpu_efficiency),
            Metric::Efficiency(Resource::Memory) => phrase!(usage_memory_efficiency),
            Metric::Efficiency(Resource::Time) => phrase!(usage_time_efficiency),
        }
    }

    fn definition(self) -> &'static str {
        match self {
            Metric::Jobs => text!(usage_jobs_definition),
            Metric::Failed => text!(usage_failed_definition),
            Metric::CoreHours => text!(usage_core_hours_definition),
            Metric::GpuHours => text!(usage_gpu_hours_definition),
            Metric::RunHours => text!(usage_run_hours_definition),
            Metric::MeanWait => text!(usage_wait_definition),
            Metric::MeanQueued | Metric::MedianQueued | Metric::P90Queued => text!(usage_queued_definition),
            Metric::Efficiency(Resource::Cpu) => text!(usage_cpu_efficiency_definition),
            Metric::Efficiency(Resource::Memory) => text!(usage_memory_efficiency_definition),
            Metric::Efficiency(Resource::Time) => text!(usage_time_efficiency_definition),
        }
    }
}

/// The metrics that these jobs have, and the one that is chosen.
pub fn metrics(Usage { totals, metric: chosen, .. }: &Usage) -> Vec<Metric> {
    let is_known = |metric: Metric| totals.get(metric).is_some_and(|value| metric != Metric::GpuHours || value > 0.0);
    Metric::SHOWN.into_iter().filter(|&metric| metric == *chosen || is_known(metric)).collect()
}

/// The condition that picks a group.
pub fn condition(by: &Dimension, key: &str) -> Vec<Condition> {
    Condition::new(by.clone(), key).into_iter().collect()
}

/// "ada has the most: 12,345, or 34% of all."
pub fn sentence(Usage { metric, by, totals, ranked, group_count, .. }: &Usage) -> String {
    let (Some(first), Some(total)) = (ranked.first(), totals.get(*metric)) else {
        return text!(usage_metric_not_known, metric = metric.title());
    };
    let value = first.figures.get(*metric).unwrap_or_default();
    let mut name = words::dimension_value(by, &first.key);
    // A bare number would be taken for a count.
    if name.parse::<f64>().is_ok_and(f64::is_finite) {
        name = text!(usage_numbered_name, key = text!(usage_key, key = by.key()), name);
    }
    let [title, shown_value, all] = [metric.title().to_string(), metric.unit().text(value), metric.unit().text(total)];
    let is_tie = ranked.get(1).is_some_and(|second| second.figures.get(*metric) == Some(value));
    match metric {
        _ if *group_count == 1 || is_tie => text!(usage_sentence_of_all, metric = title, all),
        Metric::Efficiency(_) => text!(usage_sentence_lowest, metric = title, name, value = shown_value, all),
        _ if metric.adds_up() => text!(
            usage_sentence_most,
            metric = title,
            name,
            value = shown_value,
            all,
            share = words::percent(value / total)
        ),
        _ => text!(usage_sentence_longest, metric = title, name, value = shown_value, all),
    }
}

fn title(Usage { metric, by, .. }: &Usage) -> String {
    text!(usage_metric_by_key, metric = metric.title(), key = text!(usage_key, key = by.key()))
}

/// What the metric leaves out. It may be empty.
fn basis(metric: Metric, totals: &Figures) -> String {
    match metric {
        Metric::Efficiency(resource) => {
            text!(usage_efficiency_basis, measured = totals.efficiency(resource).jobs, jobs = totals.jobs)
        }
        Metric::CoreHours if totals.jobs_without_cores() > 0 => {
            text!(usage_jobs_without_cores, jobs = totals.jobs_without_cores())
        }
        _ => String::new(),
    }
}

/// It is `None` if no group has the metric.
pub fn ranking_figure(usage: &Arc<Usage>, scope: &Scope) -> Option<Figure<RankingChart>> {
    let shown = usage.ranked.len();
    let total = usage.group_count;
    let which = match usage.metric {
        _ if shown == total => String::new(),
        Metric::Efficiency(_) => text!(usage_lowest_of, shown, total),
        _ => text!(usage_highest_of, shown, total),
    };
    let caption = Caption::new(title(usage), scope).defined_as(text!(define_usage)).with_note([
        usage.metric.definition(),
        &basis(usage.metric, &usage.totals),
        &which,
    ]);
    (shown > 0).then(|| Figure::new(caption, title(usage), RankingChart(usage.clone())))
}

/// It is `None` if no group has the metric.
pub fn over_time_figure(usage: &Arc<Usage>, scope: &Scope) -> Option<Figure<UsageOverTimeChart>> {
    let step = usage.over_time.time.length;
    let note = match usage.metric {
        Metric::CoreHours | Metric::GpuHours | Metric::RunHours => text!(usage_over_time_of_hours, step),
        Metric::Jobs | Metric::Failed => text!(usage_over_time_of_counts, step),
        _ => text!(usage_over_time_of_all, step),
    };
    let title = text!(usage_over_time, metric = usage.metric.title());
    let caption = Caption::new(&title, scope)
        .defined_as(text!(define_usage_over_time))
        .with_note([note, text!(times_in_zone, zone = scope.zone)]);
    let chart = UsageOverTimeChart { usage: usage.clone(), zone: scope.zone };
    (!usage.ranked.is_empty()).then(|| Figure::new(caption, title, chart))
}

pub fn part(usage: &Usage) -> Part {
    Part { page: usage.page, rows_per_page: GROUPS_PER_PAGE, total_rows: usage.group_count }
}

pub fn table(usage: &Usage, scope: &Scope) -> Table {
    let Usage { metric: chosen, by, totals, .. } = usage;
    // These say much the same as another column, and would only make the table too wide.
    let is_minor = |metric: Metric| {
        matches!(metric, Metric::MeanQueued | Metric::MeanWait)
            || (metric == Metric::RunHours && totals.get(Metric::CoreHours).is_some())
    };
    let mut metrics = metrics(usage);
    metrics.retain(|&metric| metric == *chosen || !is_minor(metric));

    let name_column = Column::new(by.key().to_owned(), words::dimension(by), Style::Name);
    let columns = [name_column]
        .into_iter()
        .chain(metrics.iter().map(|metric| Column::new(metric.key(), metric.title(), Style::Number)));
    let row = |name: Cell<'static>, figures: &Figures| {
        Row::new(
            [name].into_iter().chain(metrics.iter().map(|&metric| Cell::measure(figures.get(metric), metric.unit()))),
        )
    };
    let mut rows = Vec::from_iter(usage.rows.iter().map(|group| row(group_link(by, &group.key), &group.figures)));
    rows.extend(
        (usage.group_count > 1).then(|| row(Cell::text(text!(usage_all_jobs)), totals).with_role(RowRole::Total)),
    );

    let overlap = match by {
        Dimension::Node => text!(usage_overlap_of_nodes),
        Dimension::Period(_) => text!(usage_overlap_of_periods),
        _ => "",
    };
    let measured = metrics.iter().filter_map(|&metric| {
        let Metric::Efficiency(resource) = metric else { return None };
        Some(text!(usage_measured_jobs, jobs = totals.efficiency(resource).jobs, resource = metric.key()))
    });
    let measured =
        Some(words::list(measured)).filter(|list| !list.is_empty()).map(|list| text!(usage_table_efficiencies, list));
    let caption = Caption::new(text!(usage_table, key = text!(usage_key, key = by.key())), scope)
        .defined_as(text!(define_usage))
        .with_note([text!(usage_table_note), overlap, &measured.unwrap_or_default()]);
    Table::new(caption.with_part(part(usage)), columns.map(|column| column.sortable(chosen.key())), rows)
}

fn group_link(by: &Dimension, key: &str) -> Cell<'static> {
    Cell::Link(words::dimension_value(by, key), Box::new(Target::Narrow(condition(by, key))))
}
