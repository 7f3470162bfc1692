//! Overview: the headline figures, and the month at a glance.

use std::sync::Arc;

use super::chart::{CalendarChart, Chart, LanesChart, TrafficChart, TrafficMeasure};
use super::{Caption, Figure, Tile};
use crate::analysis::frame::Scope;
use crate::analysis::keys::TaskKey;
use crate::analysis::overview::{Calendar, Totals, Traffic};
use crate::model::Unit;
use crate::words::{self, text};

pub fn tiles(totals: &Totals) -> Vec<Tile> {
    let &Totals { tasks, runs, completed_first_time, completed_after_retry, never_completed, time_lost } = totals;
    let never_completed_note = match totals.open_or_unknown() {
        0 => text!(overview_unit_runs, runs = never_completed),
        open => text!(overview_unit_runs_and_open, runs = never_completed, open),
    };
    vec![
        Tile::new(text!(overview_runs), words::count(runs), text!(overview_of_tasks, tasks), text!(define_runs)),
        Tile::new(
            text!(overview_completed_first_time),
            words::percent(completed_first_time as f64 / runs as f64),
            text!(overview_count_of_runs, runs = completed_first_time),
            text!(define_first_time),
        ),
        Tile::new(
            text!(overview_completed_after_retry),
            words::count(completed_after_retry),
            text!(overview_unit_runs, runs = completed_after_retry),
            text!(define_after_retry),
        ),
        Tile::new(
            text!(overview_never_completed),
            words::count(never_completed),
            never_completed_note,
            text!(define_never_completed),
        ),
        Tile::new(
            text!(overview_time_lost),
            words::span(time_lost),
            text!(overview_time_lost_note),
            text!(define_time_lost),
        ),
    ]
}

/// How late each family finished, day by day.
pub fn calendar_figure(calendar: Calendar, scope: &Scope) -> Figure<CalendarChart> {
    let mut note = vec![text!(overview_calendar_note).to_owned()];
    let shown = calendar.families.len();
    if shown < calendar.total_families {
        note.push(text!(overview_calendar_some_families, shown, total = calendar.total_families));
    }
    if calendar.earlier_days > 0 {
        note.push(text!(overview_calendar_earlier_days, days = calendar.earlier_days));
    }
    let caption = Caption::new(text!(overview_calendar), scope).defined_as(text!(define_calendar)).with_note(note);
    let chart = CalendarChart { calendar: Arc::new(calendar), zone: scope.zone };
    Figure::new(caption, text!(overview_calendar_description), chart)
}

/// Outcomes, waits and load over time. Waits and load are left out if they are zero throughout.
pub fn traffic_figures(traffic: &Arc<Traffic>, scope: &Scope) -> Vec<Figure<TrafficChart>> {
    let measures = [TrafficMeasure::Outcomes, TrafficMeasure::Waits, TrafficMeasure::Load];
    let figures = measures.into_iter().map(|measure| traffic_figure(traffic, measure, scope));
    figures.filter(|figure| !figure.chart.keys().is_empty()).collect()
}

fn traffic_figure(traffic: &Arc<Traffic>, measure: TrafficMeasure, scope: &Scope) -> Figure<TrafficChart> {
    let step = traffic.time.length;
    let zone = scope.zone;
    let definition = match measure {
        TrafficMeasure::Outcomes => text!(define_outcomes),
        TrafficMeasure::Waits => text!(define_waits),
        TrafficMeasure::Load => text!(define_load),
    };
    let figure = |title: &str, note: String, description: &str| {
        let caption = Caption::new(title, scope).defined_as(definition).with_note([note, text!(times_in_zone, zone)]);
        Figure::new(caption, description, TrafficChart { traffic: traffic.clone(), measure, zone })
    };
    match measure {
        TrafficMeasure::Outcomes => {
            figure(text!(overview_outcomes), text!(overview_outcomes_note, step), text!(overview_outcomes_description))
        }
        TrafficMeasure::Waits => {
            figure(text!(overview_waits), text!(overview_waits_note, step), text!(overview_waits_description))
        }
        TrafficMeasure::Load => {
            figure(text!(overview_load), text!(overview_load_note, step), text!(overview_load_description))
        }
    }
}

/// A bar for each of the tasks whose failures cost most. It is `None` if no failure cost anything.
pub fn costs_figure(traffic: &Traffic, scope: &Scope) -> Option<Figure<LanesChart>> {
    if traffic.costly_tasks.is_empty() {
        return None;
    }
    let unit = if traffic.in_cores { Unit::Amount } else { Unit::Seconds };
    let note = if traffic.in_cores { text!(overview_costs_in_core_hours) } else { text!(overview_costs_in_run_time) };
    let caption = Caption::new(text!(overview_costs), scope).defined_as(text!(define_costs)).with_note([note]);
    Some(Figure::new(caption, text!(overview_costs_description), LanesChart::new(traffic.costly_tasks.clone(), unit)))
}

/// The task that a bar of [`costs_figure`] stands for.
pub fn costly_task(chart: &LanesChart, lane: usize) -> Option<TaskKey> {
    let (task, _) = chart.lanes.get(lane)?.pieces.first()?.run.as_ref()?;
    Some(task.clone())
}
