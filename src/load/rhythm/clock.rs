//! Finds whether a schedule follows UTC or a local clock, from what its runs did when the clocks changed.

use foldhash::HashMap;
use smallvec::SmallVec;

use super::lower_median;
use crate::model::{Day, Rhythm, Run, Runs, Span, Task, Time, Zone};
use crate::support::threads;

/// Nearly every zone with summer time changes its clocks at the same instants as one of these.
const ZONES_WITH_SUMMER_TIME: [&str; 7] = [
    "Europe/Berlin",
    "America/New_York",
    "America/Chicago",
    "America/Denver",
    "America/Los_Angeles",
    "Australia/Sydney",
    "Pacific/Auckland",
];
/// So many more runs must keep their time on a local clock than in UTC. Fewer may just have been an hour late.
const MIN_LEAD: isize = 3;
/// The clock that the file itself is written in needs only this lead.
const MIN_LEAD_OF_SOURCE_ZONE: isize = 1;
/// The runs of this many days on each side of a change are looked at, or this many runs if that is more.
const DAYS_AROUND_CHANGE: usize = 7;
/// A run keeps its time if it begins this near the median of the runs around the change.
const TOLERANCE: Span = Span::seconds(15 * 60);
/// A clock fits only if this many of a hundred runs keep their time on it.
const MIN_PERCENT_KEPT: usize = 70;

/// The clocks that a schedule may follow.
pub struct Clocks {
    pub(super) source_zone: Zone,
    /// The one that the user has set, which then holds for every task.
    chosen: Option<Zone>,
    /// The local clocks, each with the lead that it needs.
    local: Vec<(Zone, isize)>,
}

/// A zone's clocks are put forward by so much, or back.
#[derive(Clone, Copy)]
struct Change {
    at: Time,
    by: Span,
}

impl Change {
    fn all(zone: Zone, first: Day, end: Day) -> Vec<Change> {
        let ahead = |time: Time| zone.clock(first, time) - Zone::UTC.clock(first, time);
        zone.changes(first, end).into_iter().map(|at| Change { at, by: ahead(at) - ahead(at - Span::HOUR) }).collect()
    }
}

/// How the runs around one zone's changes of clocks kept their time.
#[derive(Default)]
struct Evidence {
    runs: usize,
    kept_in_zone: usize,
    kept_in_utc: usize,
}

impl Evidence {
    fn lead(&self) -> isize {
        self.kept_in_zone as isize - self.kept_in_utc as isize
    }

    fn is_steady(&self) -> bool {
        100 * self.kept_in_zone.max(self.kept_in_utc) >= MIN_PERCENT_KEPT * self.runs
    }
}

impl Clocks {
    pub fn new(source_zone: Zone, chosen: Option<Zone>) -> Clocks {
        let own = (source_zone != Zone::UTC).then_some((source_zone, MIN_LEAD_OF_SOURCE_ZONE));
        let others = ZONES_WITH_SUMMER_TIME.iter().filter_map(|name| Some((name.parse().ok()?, MIN_LEAD)));
        Clocks { source_zone, chosen, local: own.into_iter().chain(others).collect() }
    }

    /// The fit on the clock on which most runs keep their time. `fit` gives a fit, and that number.
    pub(super) fn best<T>(&self, may_be_local: bool, fit: impl Fn(Zone) -> (T, usize)) -> (T, usize) {
        let mut best = fit(self.chosen.unwrap_or(Zone::UTC));
        let kept_in_utc = best.1 as isize;
        for &(zone, min_lead) in self.local.iter().filter(|_| may_be_local && self.chosen.is_none()) {
            let local = fit(zone);
            if local.1 > best.1 && local.1 as isize - kept_in_utc >= min_lead {
                best = local;
            }
        }
        best
    }

    /// Gives each task the clock that its own runs show, or else the one that most tasks of its suite show.
    pub(super) fn assign(&self, runs: &mut Runs) {
        let Some((first, last)) = runs.first_and_last_cycle() else { return };
        let cyclic = Vec::from_iter((0..runs.tasks().len()).filter(|&task| runs.tasks()[task].is_cyclic()));
        if cyclic.is_empty() {
            return;
        }
        let changes =
            Vec::from_iter(self.local.iter().map(|&(zone, _)| Change::all(zone, first.plus(-1), last.plus(2))));
        let shown = threads::map(&cyclic, |&task| self.shown_by(runs, &runs.tasks()[task], &changes));

        let suite = |task: usize| (runs.suite(&runs.tasks()[task]), runs.tasks()[task].server);
        let mut votes = HashMap::<_, Vec<Zone>>::default();
        for (&task, &clock) in cyclic.iter().zip(&shown) {
            votes.entry(suite(task)).or_default().extend(clock);
        }
        let of_suites: HashMap<_, _> = votes.into_iter().map(|(suite, votes)| (suite, majority(&votes))).collect();
        let clocks = cyclic.iter().zip(shown).map(|(&task, own)| (task, own.or(of_suites[&suite(task)])));
        for (task, clock) in Vec::from_iter(clocks) {
            runs.set_clock(task, clock.unwrap_or(Zone::UTC));
        }
    }

    /// It is `None` if the task's runs do not tell. `changes` has those of each local clock.
    fn shown_by(&self, runs: &Runs, task: &Task, changes: &[Vec<Change>]) -> Option<Zone> {
        let rhythm = task.rhythm?;
        let known = self.chosen.or(Some(rhythm.clock).filter(|&clock| clock != Zone::UTC));
        if known.is_some() {
            return known;
        }
        let mut best = None;
        let mut best_lead = 0;
        let mut stays_in_utc = false;
        for (&(zone, min_lead), changes) in self.local.iter().zip(changes) {
            let evidence = evidence(runs, task, rhythm, changes);
            let lead = if evidence.is_steady() { evidence.lead() } else { 0 };
            stays_in_utc |= lead <= -MIN_LEAD;
            if lead >= min_lead && lead > best_lead {
                best = Some(zone);
                best_lead = lead;
            }
        }
        best.or(stays_in_utc.then_some(Zone::UTC))
    }
}

/// The zone that more than half of the votes are for.
fn majority(votes: &[Zone]) -> Option<Zone> {
    let mut tried = Vec::new();
    votes.iter().copied().find(|&zone| {
        let is_new = !tried.contains(&zone);
        tried.extend(is_new.then_some(zone));
        is_new && 2 * votes.iter().filter(|&&vote| vote == zone).count() > votes.len()
    })
}

fn evidence(runs: &Runs, task: &Task, rhythm: Rhythm, changes: &[Change]) -> Evidence {
    let task_runs = runs.runs_of(task);
    let side = DAYS_AROUND_CHANGE * rhythm.cycles_per_day();
    let mut evidence = Evidence::default();
    for &change in changes {
        let at = task_runs.partition_point(|run| run.cycle.instant().unwrap_or_else(|| runs.began(run)) < change.at);
        if at == 0 || at == task_runs.len() {
            continue;
        }
        let around = &task_runs[at.saturating_sub(side)..task_runs.len().min(at + side)];
        let [in_zone, in_utc] = [change.by, Span::ZERO].map(|by| match rhythm.has_instants() {
            true => kept_slots(around.split_at(at.min(side)), by),
            false => kept_starts(runs, around, Change { by, ..change }),
        });
        evidence.runs += around.len();
        evidence.kept_in_zone += in_zone;
        evidence.kept_in_utc += in_utc;
    }
    evidence
}

/// How many of the daily runs begin at about the same time of day, on a clock that makes this change.
fn kept_starts(runs: &Runs, around: &[Run], change: Change) -> usize {
    let start = |run: &Run| {
        let began = runs.began(run);
        Zone::UTC.clock(run.cycle.day(), began) + if began < change.at { Span::ZERO } else { change.by }
    };
    let scheduled = around.iter().filter(|run| run.cycle.is_scheduled());
    let starts = SmallVec::<[Span; 2 * DAYS_AROUND_CHANGE]>::from_iter(scheduled.map(start));
    let median = lower_median(starts.iter().copied()).unwrap_or_default();
    starts.iter().filter(|&&start| (start - median).abs() <= TOLERANCE).count()
}

/// How many of the runs are in a slot that the longer side of the change has too, on a clock that is put forward `by` so much.
fn kept_slots((before, after): (&[Run], &[Run]), by: Span) -> usize {
    let slots = |runs: &[Run], ahead: Span| {
        let slot_of = |run: &Run| Zone::UTC.time_of_day(run.cycle.start() + ahead).0 / Span::MINUTE.0;
        Vec::from_iter(runs.iter().map(|run| slot_of(run) as usize))
    };
    let before = slots(before, Span::ZERO);
    let after = slots(after, by);
    let (longer, shorter) = if before.len() >= after.len() { (before, after) } else { (after, before) };
    let mut is_used = [false; Rhythm::SLOTS_OF_DAY];
    longer.iter().for_each(|&slot| is_used[slot] = true);
    longer.len() + shorter.iter().filter(|&&slot| is_used[slot]).count()
}
