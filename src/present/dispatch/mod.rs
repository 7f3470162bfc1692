//! The audit of a dispatch table.

pub mod figures;
pub mod health;
mod report;
pub mod statistics;
pub(super) mod terms;
pub mod verdicts;

use super::Tile;
use super::table::Cell;
use crate::analysis::audit::Audit;
use crate::model::{Time, Unit, Zone};
use crate::words::{self, text};
pub(crate) use report::print;

/// "2 of the 4 principles were not kept."
pub fn sentence(audit: &Audit) -> String {
    let count = |kept: Option<bool>| audit.verdicts.iter().filter(|verdict| verdict.kept == kept).count();
    let total = audit.verdicts.len();
    let broken = count(Some(false));
    let unknown = count(None);
    if broken > 0 {
        text!(dispatch_some_broken, broken, total)
    } else if unknown == total {
        text!(dispatch_nothing_to_judge).to_owned()
    } else if unknown > 0 {
        text!(dispatch_none_broken, unknown, total)
    } else {
        text!(dispatch_all_kept, total)
    }
}

pub fn tiles(audit: &Audit, zone: Zone) -> Vec<Tile> {
    let overall = &audit.overall;
    let counts = audit.health.counts;
    let start = words::moment(audit.window.from, zone);
    let period = text!(dispatch_period, length = audit.window.length(), start, zone);
    let rate_tile = |name: &'static str, rate: Option<f64>, definition| {
        Tile::new(
            name,
            rate.map_or_else(|| words::DASH.to_owned(), words::percent),
            text!(dispatch_tile_of_received),
            definition,
        )
    };
    let slowest = overall.response_ms.max.map(|millis| text!(dispatch_tile_slowest, time = Unit::Millis.text(millis)));
    let warnings = text!(dispatch_tile_warnings, count = counts.warnings);
    vec![
        Tile::new(text!(dispatch_tile_received), words::count(overall.tasks), period, text!(define_received)),
        rate_tile(text!(dispatch_tile_assignment_rate), overall.assignment_rate, text!(define_assignment_rate)),
        rate_tile(text!(dispatch_tile_completion_rate), overall.completion_rate, text!(define_completion_rate)),
        Tile::new(
            text!(dispatch_tile_over_limit),
            words::count(overall.over_limit),
            slowest.unwrap_or_default(),
            text!(define_over_limit),
        ),
        Tile::new(text!(dispatch_tile_alarms), words::count(counts.alarms), warnings, text!(define_alarms)),
    ]
}

/// A time to the millisecond, as in "17 Mar 08:01:09.444", since the limits are a fraction of a second.
fn exact_time_cell(time: Time, zone: Zone) -> Cell<'static> {
    Cell::text(format!("{}{}", words::moment(time, zone), zone.wall(time).format("%.3f")))
}
