//! The audit of a dispatch table.

pub mod figures;
pub mod health;
mod report;
pub mod statistics;
pub(super) mod terms;
pub mod verdicts;

use super::Tile;
use super::table::Cell;
use crate::analysis::audit::{Audit, Blame, Culprit, Statistics};
use crate::model::{Time, Unit, Zone};
use crate::words::{self, text};
pub(crate) use report::print;

/// The headline. Tasks that got no server come first, since no principle counts them.
pub fn sentence(audit: &Audit) -> String {
    let late = audit.overall.over_limit;
    let late_server = audit.blame_for_lateness.server.as_ref().map(|Culprit { key, faults }| {
        text!(dispatch_late_on_server, late, count = *faults, server = words::resource(key))
    });
    words::paragraph([failed_assignments(audit), principles_sentence(audit), late_server.unwrap_or_default()])
}

/// "4,012 of 8,000 tasks (50%) were never taken by a server.", or nothing if all were.
fn failed_assignments(audit: &Audit) -> String {
    let Statistics { tasks, assign_failed: failed, .. } = audit.overall;
    if failed == 0 {
        return String::new();
    }
    let share = words::percent(failed as f64 / tasks as f64);
    let how_many = text!(dispatch_got_no_server, failed, tasks, share);
    let on_server = |count: usize, server: &str| text!(dispatch_failed_on_server, count, server);
    words::paragraph([how_many, blame_sentences(&audit.blame_for_failed_assignments, on_server)])
}

/// "31 of them were sent to 10.0.0.2. 32 of them are of the class control." It follows a count of tasks.
fn blame_sentences(Blame { server, class }: &Blame, on_server: fn(usize, &str) -> String) -> String {
    let server = server.as_ref().map(|server| on_server(server.faults, &words::resource(&server.key)));
    let class =
        class.as_ref().map(|class| text!(dispatch_blame_class, count = class.faults, class = terms::class(class.key)));
    words::paragraph(server.into_iter().chain(class))
}

/// "2 of the 4 principles were not kept."
fn principles_sentence(audit: &Audit) -> String {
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
    } else if audit.overall.assign_failed > 0 {
        text!(dispatch_all_kept_for_the_rest, total)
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
    let worst = match overall.unanswered {
        0 => overall.response_ms.max.map(|millis| text!(dispatch_tile_slowest, time = Unit::Millis.text(millis))),
        count => Some(text!(dispatch_tile_unanswered, count)),
    };
    let warnings = text!(dispatch_tile_warnings, count = counts.warnings);
    vec![
        Tile::new(text!(dispatch_tile_received), words::count(overall.tasks), period, text!(define_received)),
        rate_tile(text!(dispatch_tile_assignment_rate), overall.assignment_rate, text!(define_assignment_rate)),
        rate_tile(text!(dispatch_tile_completion_rate), overall.completion_rate, text!(define_completion_rate)),
        Tile::new(
            text!(dispatch_tile_over_limit),
            words::count(overall.over_limit),
            worst.unwrap_or_default(),
            text!(define_over_limit),
        ),
        Tile::new(text!(dispatch_tile_alarms), words::count(counts.alarms), warnings, text!(define_alarms)),
    ]
}

/// A time to the millisecond, as in "17 Mar 08:01:09.444", since the limits are a fraction of a second.
fn exact_time_cell(time: Time, zone: Zone) -> Cell<'static> {
    Cell::text(format!("{}{}", words::moment(time, zone), zone.wall(time).format("%.3f")))
}
