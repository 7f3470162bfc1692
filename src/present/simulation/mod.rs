//! The simulator: its scenario, the answers to its two questions, and its result.

pub mod comparison;
pub mod draft;
pub mod form;
mod report;

use super::chart::Plot;
use super::table::{Cell, Column, Row, Style};
use super::{Caption, Figure, Table};
use crate::analysis::audit::Statistics;
use crate::analysis::frame::Scope;
use crate::model::Unit;
use crate::model::scenario::{Downtime, DowntimeKind, Scenario};
use crate::simulate::{Fewest, PeakPeriod, Simulated};
use crate::words::{self, phrase, text};
pub use report::SimulatedFiles;
pub(crate) use report::print;

/// Up to this many downtimes get a sentence each. The rest are only counted.
const MAX_DOWNTIMES_DESCRIBED: usize = 3;

/// "The most work arrives from second 69 to second 82."
pub fn peak_sentence(peak: PeakPeriod) -> String {
    text!(simulator_peak, from = peak.from_s.to_string(), to = peak.to_s.to_string())
}

/// "10.20.0.13 is down from second 69 to 82."
pub fn downtimes_text(scenario: &Scenario) -> String {
    if scenario.downtimes.is_empty() {
        return text!(simulator_no_downtime).to_owned();
    }
    let described = scenario.downtimes.iter().take(MAX_DOWNTIMES_DESCRIBED).map(downtime_sentence);
    let count = scenario.downtimes.len().saturating_sub(MAX_DOWNTIMES_DESCRIBED);
    words::paragraph(described.chain((count > 0).then(|| text!(simulator_more_downtimes, count))))
}

fn downtime_sentence(Downtime { server, kind, from_s, to_s }: &Downtime) -> String {
    let from = from_s.to_string();
    match (kind, to_s.map(|to_s| to_s.to_string())) {
        (DowntimeKind::Outage, Some(to)) => text!(simulator_down_between, server, from, to),
        (DowntimeKind::Outage, None) => text!(simulator_down_from, server, from),
        (DowntimeKind::Maintenance, Some(to)) => text!(simulator_maintenance_between, server, from, to),
        (DowntimeKind::Maintenance, None) => text!(simulator_maintenance_from, server, from),
    }
}

/// The same tasks with and without the scenario's downtimes, or `None` if it has none.
pub fn downtimes_table(simulated: &Simulated, scope: &Scope) -> Option<Table> {
    let before = simulated.without_downtimes.as_ref()?;
    let row = |name: &'static str, cell: fn(&Statistics) -> Cell<'static>| {
        Row::new([Cell::text(name), cell(before), cell(&simulated.audit.overall)])
    };
    let rows = vec![
        row(text!(dispatch_tile_over_limit), |overall| Cell::Count(overall.over_limit)),
        row(text!(simulator_got_no_server), |overall| Cell::Count(overall.assign_failed)),
        row(text!(dispatch_tile_completion_rate), |overall| Cell::measure(overall.completion_rate, Unit::Share)),
        row(text!(simulator_slowest_response), |overall| Cell::measure(overall.response_ms.max, Unit::Millis)),
    ];
    let columns = [
        Column::new("figure", phrase!(dispatch_column_tasks), Style::Name),
        Column::new("without_downtimes", phrase!(simulator_without_downtimes), Style::Number),
        Column::new("with_downtimes", phrase!(simulator_with_downtimes), Style::Number),
    ];
    Some(Table::new(
        Caption::new(text!(simulator_downtimes_effect), scope).defined_as(text!(define_outage)),
        columns,
        rows,
    ))
}

/// "4 of the 5 servers are enough, if 1% of the tasks may miss their limit. With 3 servers, 52 of 2,093 tasks would."
pub fn fewest_text(fewest: &Fewest) -> String {
    let servers = fewest.first_step().servers;
    let allowed = words::percent(fewest.tolerance);
    let Some(needed) = fewest.servers_needed() else {
        return text!(simulator_fewest_too_few, servers, missed = words::percent(fewest.first_step().missed), allowed);
    };
    let answer = if needed == servers {
        text!(simulator_fewest_none_spare, allowed)
    } else {
        text!(simulator_fewest_enough, needed, servers, allowed)
    };
    let has_downtimes = fewest.scenario.as_ref().is_some_and(|scenario| !scenario.downtimes.is_empty());
    let downtimes = if has_downtimes { text!(simulator_fewest_with_downtimes) } else { "" };
    let with_one_fewer = fewest.steps.last().filter(|step| step.servers < needed).map(|step| {
        let missed = (step.missed * fewest.tasks as f64).round() as usize;
        text!(simulator_fewest_one_fewer, servers = step.servers, missed, tasks = fewest.tasks)
    });
    words::paragraph([&answer, &with_one_fewer.unwrap_or_default(), downtimes])
}

/// The heading of the search for the fewest servers.
pub fn fewest_caption(scope: &Scope) -> Caption {
    Caption::new(text!(simulator_fewest), scope)
        .defined_as(text!(define_fewest))
        .with_note([text!(simulator_fewest_note)])
}

/// The share of tasks that missed their limit in each pool, or `None` if only one pool was tried.
pub fn fewest_figure(fewest: &Fewest, scope: &Scope) -> Option<Figure<Plot>> {
    let has_curve = fewest.steps.len() > 1;
    has_curve.then(|| Figure::new(fewest_caption(scope), text!(simulator_fewest_description), Plot::of_fewest(fewest)))
}
