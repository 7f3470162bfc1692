//! Each pilot's life, and the scripts of one of them.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use serde::{Deserialize, Serialize};

use super::filter::Filter;
use super::lane::{Flag, LANES, Lane, LaneName, Piece, PieceName};
use crate::model::{Pilot, Script, Span, Time, Window, Zone};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct PilotsQuery {
    pub filter: Filter,
    pub zone: Zone,
    pub page: usize,
    /// The number of the pilot whose scripts are shown. `None` picks the one with the most unfinished scripts.
    pub chosen: Option<usize>,
}

/// What the Pilots view shows. The totals are over all pilots that pass the filter.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Pilots {
    pub count: usize,
    pub scripts: usize,
    pub busy: Span,
    pub idle: Span,
    /// `None` if every script has ended.
    pub unfinished: Option<Unfinished>,
    /// Which page of the pilots `rows` holds, from 0.
    pub page: usize,
    pub rows: Vec<PilotRow>,
    pub chosen: PilotRow,
    /// The chosen pilot's scripts, in as few lanes as hold them without overlap.
    pub script_lanes: Vec<Lane>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct PilotRow {
    /// Its place among all pilots that are loaded, from 1.
    pub number: usize,
    pub life: Window,
    pub has_ended: bool,
    /// How many of its scripts have no end.
    pub unfinished: usize,
    /// The lane's load is the pilot's busy time.
    pub lane: Lane,
}

/// How many scripts have no end, and which of them has held its pilot longest.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Unfinished {
    pub count: usize,
    pub pilot: usize,
    pub script: u32,
    pub started: Time,
    /// From that script's start to the last line of its pilot's log.
    pub held: Span,
}

/// A pilot, and its place among all that are loaded, from 1.
#[derive(Clone, Copy)]
pub(crate) struct NumberedPilot<'a> {
    pub number: usize,
    pub pilot: &'a Pilot,
}

/// A script, and when it ran.
type ScriptRun<'a> = (&'a Script, Window);

/// The pilots that started on the filter's days. The other filters do not apply to pilots.
pub(crate) fn filtered<'a>(pilots: &'a [Pilot], filter: &Filter, zone: Zone) -> Vec<NumberedPilot<'a>> {
    let passes = |day| filter.from.is_none_or(|from| from <= day) && filter.to.is_none_or(|to| day < to);
    let numbered = (1..).zip(pilots).map(|(number, pilot)| NumberedPilot { number, pilot });
    numbered.filter(|numbered| passes(zone.day_of(numbered.pilot.started))).collect()
}

impl Pilots {
    /// `None` if no pilot passes the filter.
    pub(crate) fn of(loaded: &[Pilot], query: &PilotsQuery) -> Option<Pilots> {
        let passing = filtered(loaded, &query.filter, query.zone);
        let chosen = passing.iter().copied().max_by_key(|&NumberedPilot { number, pilot }| {
            (Some(number) == query.chosen, pilot.unfinished().count(), pilot.scripts.len())
        })?;
        let page = query.page.min((passing.len() - 1) / LANES);
        let pilots = || passing.iter().map(|numbered| numbered.pilot);
        Some(Pilots {
            count: passing.len(),
            scripts: pilots().map(|pilot| pilot.scripts.len()).sum(),
            busy: pilots().map(Pilot::busy).sum(),
            idle: pilots().map(Pilot::idle).sum(),
            unfinished: Unfinished::among(&passing),
            page,
            rows: passing[page * LANES..].iter().take(LANES).copied().map(PilotRow::of).collect(),
            chosen: PilotRow::of(chosen),
            script_lanes: script_lanes(chosen.pilot),
        })
    }
}

impl PilotRow {
    fn of(NumberedPilot { number, pilot }: NumberedPilot) -> PilotRow {
        PilotRow {
            number,
            life: pilot.life(),
            has_ended: pilot.ended.is_some(),
            unfinished: pilot.unfinished().count(),
            lane: lane(LaneName::Pilot(number), pilot.busy(), pilot, &Vec::from_iter(pilot.runs())),
        }
    }

    pub fn busy(&self) -> Span {
        Span::from_secs_f64(self.lane.load)
    }

    pub fn idle(&self) -> Span {
        self.life.length() - self.busy()
    }
}

impl Unfinished {
    /// `None` if every script has ended.
    pub(crate) fn among(pilots: &[NumberedPilot]) -> Option<Unfinished> {
        let scripts = pilots.iter().flat_map(|&NumberedPilot { number, pilot }| {
            let without_end = pilot.runs().filter(|(script, _)| script.ended.is_none());
            without_end.map(move |(script, ran)| (number, script, ran.length()))
        });
        let (pilot, script, held) = scripts.clone().max_by_key(|&(_, _, held)| held)?;
        Some(Unfinished { count: scripts.count(), pilot, script: script.number, started: script.started, held })
    }
}

fn lane(name: LaneName, load: Span, pilot: &Pilot, runs: &[ScriptRun]) -> Lane {
    let life = pilot.life().length().secs_f64();
    let offset = |time: Time| (time - pilot.started).secs_f64();
    let pieces = runs.iter().map(|(script, ran)| Piece {
        flag: script.ended.is_none().then_some(Flag::NeverEnded),
        ..Piece::new(PieceName::Script(script.number), offset(ran.from), offset(ran.to))
    });
    Lane { allocated: life, ..Lane::new(name, load.secs_f64(), life, pieces) }
}

/// Each script goes to the lane that is free first. Scripts overlap only if more run at once than a chart has lanes.
fn script_lanes(pilot: &Pilot) -> Vec<Lane> {
    let mut runs_by_lane = Vec::<Vec<ScriptRun>>::new();
    let mut free_lanes = BinaryHeap::new();
    for (script, ran) in pilot.runs() {
        let index = match free_lanes.peek() {
            Some(&Reverse((free_at, index))) if free_at <= ran.from || runs_by_lane.len() == LANES => {
                free_lanes.pop();
                index
            }
            _ => {
                runs_by_lane.push(Vec::new());
                runs_by_lane.len() - 1
            }
        };
        runs_by_lane[index].push((script, ran));
        free_lanes.push(Reverse((ran.to, index)));
    }
    let to_lane = |runs: &Vec<ScriptRun>| {
        let (first, _) = runs[0];
        let load = runs.iter().map(|(_, ran)| ran.length()).sum();
        lane(LaneName::Scripts { first: first.number }, load, pilot, runs)
    };
    runs_by_lane.iter().map(to_lane).collect()
}
