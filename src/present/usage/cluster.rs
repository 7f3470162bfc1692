//! A cluster's headline figures, and its occupancy.

use std::sync::Arc;

use crate::analysis::coverage::{Capacity, CapacityBasis};
use crate::analysis::frame::Scope;
use crate::analysis::usage::{ClusterUse, Figures, Metric, Occupancy, Resource};
use crate::model::Span;
use crate::present::chart::OccupancyChart;
use crate::present::{Caption, Figure, Tile};
use crate::words::{self, text};

fn queue_time(totals: &Figures, metric: Metric) -> Option<String> {
    Some(words::rough_span(Span::from_secs_f64(totals.get(metric)?)))
}

/// The time within which nine in ten jobs started. It is `None` unless there are ten to speak of.
pub(in crate::present) fn p90_queue_time(totals: &Figures) -> Option<String> {
    queue_time(totals, Metric::P90Queued).filter(|_| totals.queued_jobs() >= 10)
}

/// A figure that the files do not give has no tile.
pub fn tiles(cluster: &ClusterUse) -> Vec<Tile> {
    let &ClusterUse { totals, users, nodes, failed_core_hours, ref occupancy } = cluster;
    let hours = if totals.get(Metric::CoreHours).is_some() { Metric::CoreHours } else { Metric::RunHours };
    let tile = |metric: Metric, note: String| {
        Some(Tile::new(&metric.title().to_string(), metric.unit().text(totals.get(metric)?), note, metric.definition()))
    };
    let efficiency = |resource| {
        tile(Metric::Efficiency(resource), text!(usage_tile_of_completed, jobs = totals.efficiency(resource).jobs))
    };
    let failed_note = match hours {
        Metric::CoreHours if totals.failed > 0 => {
            text!(usage_tile_failed_with_cost, jobs = totals.failed, hours = words::rough_amount(failed_core_hours))
        }
        _ => text!(usage_tile_failed, jobs = totals.failed),
    };
    let tiles = [
        tile(hours, text!(usage_tile_jobs, jobs = totals.jobs, users, nodes)),
        occupancy.as_ref().and_then(occupancy_tile),
        queue_time(&totals, Metric::MedianQueued).map(|median| {
            let note = match p90_queue_time(&totals) {
                Some(p90) => text!(usage_tile_queue_note, p90),
                None => text!(usage_tile_queue_of_few, jobs = totals.queued_jobs()),
            };
            Tile::new(text!(usage_tile_queue_time), median, note, text!(define_queue_time))
        }),
        Some(Tile::new(
            &Metric::Failed.title().to_string(),
            words::percent(totals.failed as f64 / totals.jobs as f64),
            failed_note,
            text!(define_failed_share),
        )),
        efficiency(Resource::Cpu),
        efficiency(Resource::Memory),
    ];
    tiles.into_iter().flatten().collect()
}

fn occupancy_tile(&Occupancy { share, capacity: Capacity { cores, basis }, .. }: &Occupancy) -> Option<Tile> {
    let cores = text!(count_cores, count = cores);
    let note = match basis {
        CapacityBasis::MostSeen => text!(usage_tile_of_most_seen, cores),
        CapacityBasis::Typed | CapacityBasis::Stated => text!(usage_tile_of_capacity, cores),
    };
    Some(Tile::new(text!(usage_occupancy), words::percent(share?), note, text!(define_occupancy_share)))
}

pub fn occupancy_figure(occupancy: &Occupancy, scope: &Scope) -> Figure<OccupancyChart> {
    let zone = scope.zone;
    let chart = OccupancyChart { occupancy: Arc::new(occupancy.clone()), zone };
    let &Occupancy {
        time,
        capacity: Capacity { cores, basis },
        covered,
        share,
        complete_from,
        lacks_running,
        ref in_use,
        ..
    } = occupancy;
    let result = covered.zip(share).map(|(covered, share)| {
        let days = words::days(zone.day_of(covered.from), zone.day_of(covered.to - Span(1)));
        let length = words::rough_span(covered.length());
        let cores = text!(count_cores, count = cores);
        let share = words::percent(share);
        match basis {
            CapacityBasis::MostSeen => text!(usage_occupancy_of_most_seen, share, cores, length, days),
            CapacityBasis::Typed | CapacityBasis::Stated => text!(usage_occupancy_result, share, cores, length, days),
        }
    });
    // A mean can lie a rounding error above the capacity.
    let is_exceeded = in_use.iter().any(|&in_use| in_use > f64::from(cores) + 0.5);
    let incomplete = complete_from.filter(|&until| until > time.window().from).map(|_| text!(usage_incomplete_note));
    let caption = Caption::new(text!(usage_occupancy), scope).defined_as(text!(define_occupancy)).with_note([
        result.as_deref().unwrap_or_default(),
        if is_exceeded { text!(usage_capacity_exceeded) } else { "" },
        incomplete.unwrap_or_default(),
        if lacks_running { text!(balance_lacks_running) } else { "" },
        &text!(usage_occupancy_note, step = time.length),
        if chart.is_cut() { text!(usage_queue_is_cut) } else { "" },
        &text!(times_in_zone, zone),
    ]);
    Figure::new(caption, text!(usage_occupancy_description), chart)
}
