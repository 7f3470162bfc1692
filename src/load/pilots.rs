//! Puts pilots' logs together, and gives their scripts to the other views.

use std::cmp::Reverse;

use crate::model::{Attempt, Name, Names, Origin, Outcome, Pilot, ProblemKind, Problems, Record, Zone};
use crate::support::sorting::Sorting;

/// Sorts the pilots by start. If two logs hold the same pilot, the one that goes on for longer counts.
pub fn sort_and_deduplicate(pilots: &mut Vec<Pilot>, problems: &mut Problems) {
    let before = pilots.len();
    pilots.order_by_cached_key(|pilot| (pilot.started, Reverse((pilot.life().to, pilot.ended, pilot.scripts.len()))));
    pilots.dedup_by(|later, kept| {
        let mut both = later.scripts.iter().zip(&kept.scripts);
        later.started == kept.started
            && both.all(|(one, other)| (one.number, one.started) == (other.number, other.started))
    });
    problems.count(ProblemKind::Repeated, before - pilots.len());
}

/// Makes an attempt of each script, with its pilot as both its server and its resource.
///
/// The names that this gives are data, which output and links hold, so they are never translated.
pub fn add_records(pilots: &[Pilot], zone: Zone, names: &mut Names, records: &mut Vec<Record>) {
    for (nth, pilot) in pilots.iter().enumerate() {
        let server = names.intern(format!("Pilot {}", nth + 1));
        let may_still_run = pilot.ended.is_none() && nth + 1 == pilots.len();
        for script in &pilot.scripts {
            let outcome = match script.ended {
                Some(_) => Outcome::Complete,
                None if may_still_run => Outcome::Running,
                None => Outcome::Unknown,
            };
            let attempt = Attempt {
                started: Some(script.started),
                ended: script.ended,
                outcome,
                origin: Origin::Pilot,
                resources: server,
                ..Attempt::default()
            };
            let task = names.intern(format!("script #{}", script.number));
            records.push(Record {
                task,
                server,
                group: Name::EMPTY,
                cycle: zone.day_of(script.started).into(),
                attempt,
            });
        }
    }
}
