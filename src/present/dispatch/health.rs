//! The servers' states over time, and the alarms.

use super::{exact_time_cell, terms};
use crate::analysis::audit::{Alarm, AlarmCause, AlarmCounts, Health, Level};
use crate::analysis::frame::Scope;
use crate::model::standard::Gauge;
use crate::present::chart::HealthChart;
use crate::present::table::{Badge, Cell, Column, Row, Style};
use crate::present::{Caption, Figure, Table};
use crate::words::{self, phrase, text};

/// "18 alarms, 10 warnings and 1 notice."
pub(in crate::present) fn sentence(health: &Health) -> String {
    let AlarmCounts { alarms, warnings, notices } = health.counts;
    if health.sampled_servers > 0 {
        return text!(dispatch_health_counts, alarms, warnings, notices);
    }
    // Without samples, only a failed assignment can raise an alarm.
    let failures = match alarms {
        0 => text!(dispatch_health_none_failed).to_owned(),
        _ => text!(dispatch_health_failed, alarms),
    };
    words::paragraph([&*failures, text!(dispatch_health_no_samples)])
}

/// The heading of the panel that holds [`states_figure`] and [`alarms_table`].
pub fn caption(health: &Health, scope: &Scope) -> Caption {
    let shown = health.histories.len();
    let coverage = match health.sampled_servers {
        0 => text!(dispatch_health_add_samples).to_owned(),
        total if total > shown => text!(dispatch_health_cut, shown, total),
        _ => String::new(),
    };
    let zone = text!(times_in_zone, zone = scope.zone);
    Caption::new(text!(dispatch_health), scope).defined_as(text!(define_health)).with_note([
        sentence(health),
        coverage,
        zone,
    ])
}

/// Gives `None` if there are no samples.
pub fn states_figure(health: &Health, scope: &Scope) -> Option<Figure<HealthChart>> {
    if health.sampled_servers == 0 {
        return None;
    }
    let chart = HealthChart { histories: health.histories.as_slice().into(), window: health.window, zone: scope.zone };
    Some(Figure::new(caption(health, scope), text!(dispatch_health_description), chart))
}

/// The gravest alarms, or `None` if none was raised.
pub fn alarms_table(health: &Health, scope: &Scope) -> Option<Table> {
    let total = health.counts.total();
    if total == 0 {
        return None;
    }
    let shown = health.alarms.len();
    let cut = (shown < total).then(|| text!(dispatch_alarms_cut, shown, total));
    let caption = Caption::new(text!(dispatch_health), scope).with_note(cut);
    let columns = [
        Column::new("time", phrase!(dispatch_column_time), Style::Plain),
        Column::new("level", phrase!(dispatch_column_level), Style::Plain),
        Column::new("server", phrase!(dispatch_column_server), Style::Plain),
        Column::new("task", phrase!(dispatch_column_task), Style::Plain),
        Column::new("text", phrase!(dispatch_column_what_happened), Style::Plain),
    ];
    let row = |alarm: &Alarm| {
        Row::new([
            exact_time_cell(alarm.time, scope.zone),
            Cell::Badge(level_badge(alarm.level)),
            Cell::text(alarm.server.clone()),
            Cell::text(alarm.task_id().to_owned()),
            Cell::text(alarm_text(&alarm.cause)),
        ])
    };
    Some(Table::new(caption, columns, health.alarms.iter().map(row).collect()))
}

fn level_badge(level: Level) -> Badge {
    let class = match level {
        Level::Alarm => "failed",
        Level::Warning => "warning",
        Level::Notice => "",
    };
    Badge { text: terms::level(level), class, hint: None }
}

pub(super) fn alarm_text(cause: &AlarmCause) -> String {
    match cause {
        AlarmCause::Disabled => text!(dispatch_alarm_disabled).to_owned(),
        AlarmCause::EnabledAgain => text!(dispatch_alarm_enabled).to_owned(),
        AlarmCause::HighLoad { gauge, value, threshold } => {
            let [value, threshold] = [*value, *threshold].map(words::amount);
            match gauge {
                Gauge::Cpu => text!(dispatch_alarm_cpu, value, threshold),
                Gauge::Gpu => text!(dispatch_alarm_gpu, value, threshold),
                Gauge::Memory => text!(dispatch_alarm_memory, value, threshold),
                Gauge::Network => text!(dispatch_alarm_network, value, threshold),
            }
        }
        AlarmCause::AssignFailed { task, source, found_server } => {
            let content = terms::content(task);
            let failure = if *found_server {
                text!(dispatch_alarm_not_assigned, content)
            } else {
                text!(dispatch_alarm_no_server, content)
            };
            if source.is_empty() { failure } else { words::paragraph([failure, text!(dispatch_alarm_source, source)]) }
        }
    }
}
