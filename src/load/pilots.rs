//! Puts pilots' logs together, and gives their scripts to the other views.

use std::cmp::Reverse;

use crate::model::{Attempt, Name, Names, Origin, Outcome, Pilot, ProblemKind, Problems, Record, Script, Zone};
use crate::support::sorting::Sorting;

/// A pilot is compared with at most this many that started in the same second, so that a load stays quick.
const MAX_COMPARED: usize = 1_000;

/// Sorts the pilots by start. If two logs hold the same pilot, the one that goes on for longer counts.
pub fn sort_and_deduplicate(pilots: &mut Vec<Pilot>, problems: &mut Problems) {
    let before = pilots.len();
    pilots.order_by_cached_key(|pilot| (pilot.started, Reverse((pilot.life().to, pilot.ended, pilot.scripts.len()))));
    let mut kept = Vec::<Pilot>::with_capacity(before);
    for pilot in pilots.drain(..) {
        let same_start = kept.iter().rev().take_while(|other| other.started == pilot.started);
        if !same_start.take(MAX_COMPARED).any(|other| is_copy_of(&pilot, other)) {
            kept.push(pilot);
        }
    }
    *pilots = kept;
    problems.count(ProblemKind::Repeated, before - pilots.len());
}

/// Whether `copy` says nothing that `whole` does not, as a log does that was copied earlier. Several pilots can start
/// in the same second, so one that has ended is a copy only of its equal.
fn is_copy_of(copy: &Pilot, whole: &Pilot) -> bool {
    if copy.ended.is_some() {
        return copy == whole;
    }
    let agrees = |(early, late): (&Script, &Script)| early == late || *early == Script { ended: None, ..*late };
    copy.scripts.len() <= whole.scripts.len() && copy.scripts.iter().zip(&whole.scripts).all(agrees)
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
