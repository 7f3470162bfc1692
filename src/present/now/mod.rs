//! The present: its sentences, and the table of what is unfinished.

mod table;

use super::table::Badge;
use crate::analysis::deadlines::DeadlineState;
use crate::analysis::forecast::{MIN_CYCLES, State};
use crate::analysis::keys::TaskKey;
use crate::analysis::now::{End, EndOf, Now, OpenTask};
use crate::model::{Assumption, Expected, Span, Time, Zone};
use crate::support::sorting::set_of;
use crate::words::{self, text};
pub use table::{part, table};

/// A family that is expected less than this after its usual end is not said to be late.
const MIN_DELAY: Span = Span::seconds(5 * 60);
const HALF_MINUTE: Span = Span::seconds(30);

/// Writes times to the minute, since a forecast knows no better, and with their date unless it is that of now.
#[derive(Clone, Copy)]
pub struct Clock {
    pub now: Time,
    pub zone: Zone,
}

impl Clock {
    /// A clock shows the minute that has begun.
    pub fn time(self, time: Time) -> String {
        let wall = self.zone.wall(time);
        let clock = wall.format("%H:%M").to_string();
        if wall.date() == self.zone.wall(self.now).date() {
            clock
        } else {
            text!(now_clock_on_date, date = words::short_date(wall.date()), clock)
        }
    }

    /// The nearest minute.
    pub fn about(self, time: Time) -> String {
        self.time(time + HALF_MINUTE)
    }

    /// It is rounded outwards, so that it holds all of the exact range. It stands beside the end, and shares its date.
    pub fn range(self, expected: Expected) -> String {
        let beside_end = Clock { now: expected.end + HALF_MINUTE, ..self };
        let latest = beside_end.time(expected.latest_end + Span::MINUTE - Span(1));
        text!(now_range, earliest = beside_end.time(expected.earliest_end), latest)
    }

    /// "It is expected to end at about 07:01 (06:55 to 07:12)."
    pub fn expected_end(self, subject: &str, expected: Expected) -> String {
        let assumes = variant_of(expected.assumes);
        text!(now_expected, subject, end = self.about(expected.end), range = self.range(expected), assumes)
    }
}

/// The key by which a sentence of the catalogue picks its ending.
fn variant_of(assumes: Option<Assumption>) -> &'static str {
    match assumes {
        Some(Assumption::RetriedNow) => "retried",
        Some(Assumption::SubmittedNow) => "submitted",
        Some(Assumption::NotHung) => "ends",
        None => "nothing",
    }
}

/// "25 Oct 2026 05:55"
pub fn moment(time: Time, zone: Zone) -> String {
    let wall = zone.wall(time);
    text!(date_and_time, date = words::full_date(wall.date()), clock = wall.format("%H:%M").to_string())
}

pub fn title(now: &Now, zone: Zone) -> String {
    let time = moment(now.time, zone);
    if now.is_log_end { text!(now_title_log_end, time, zone) } else { text!(now_title, time, zone) }
}

/// A paragraph of the present.
#[derive(Clone, Debug, PartialEq)]
pub struct Statement {
    /// Set if it needs a person.
    pub badge: Option<Badge>,
    pub text: String,
}

/// What is wrong comes first, then what is under way, and then when the rest is expected.
pub fn statements(now: &Now, zone: Zone) -> Vec<Statement> {
    let clock = Clock { now: now.time, zone };
    let plain = |text| Statement { badge: None, text };
    let some = |count: usize, wording: fn(usize) -> String| (count > 0).then(|| plain(wording(count)));
    let ends = now.deadlines.named.iter().chain(&now.families.named);
    let cycles = set_of(ends.map(|end| end.cycle).chain(now.troubles.iter().map(|task| task.cycle)));
    // Today's date goes without saying, unless another cycle is open beside it.
    let names_cycles = cycles.len() > 1 || cycles.iter().any(|&cycle| cycle != zone.day_of(now.time).into());
    let subject = |name: &str, cycle| {
        let name = if name.is_empty() { text!(now_the_rest) } else { name };
        if names_cycles { text!(now_on_cycle, name, cycle = words::short_cycle(cycle)) } else { name.to_owned() }
    };

    let mut all = Vec::new();
    all.extend(now.quiet_since.map(|since| Statement {
        badge: Some(Badge { text: text!(now_badge_quiet), class: "warning", hint: None }),
        text: text!(now_quiet, silence = words::rough_span(now.time - since), time = clock.time(since)),
    }));
    all.extend(now.troubles.iter().map(|task| trouble(task, &subject(&name_of(&task.task), task.cycle), clock)));
    all.extend(some(now.more_troubles, |tasks| text!(now_more_troubles, tasks)));
    all.push(plain(counts(now)));
    all.extend(now.deadlines.named.iter().map(|end| end_of(end, &subject(&end.name, end.cycle), clock)));
    all.extend(some(now.deadlines.more, |count| text!(now_more_deadlines, count)));
    let has_deadline =
        |family: &End| now.deadlines.named.iter().any(|end| (&end.name, end.cycle) == (&family.name, family.cycle));
    let families = now.families.named.iter().filter(|family| !has_deadline(family));
    all.extend(families.map(|end| end_of(end, &subject(&end.name, end.cycle), clock)));
    all.extend(some(now.families.more, |count| text!(now_more_families, count)));
    all
}

fn name_of(task: &TaskKey) -> String {
    if task.server.is_empty() { task.path.clone() } else { text!(with_aside, value = task.path, aside = task.server) }
}

fn state_word(state: State) -> &'static str {
    match state {
        State::Failed => text!(now_state_failed),
        State::Overdue => text!(now_state_overdue),
        State::Running => text!(now_state_running),
        State::Submitted => text!(now_state_submitted),
        State::Blocked => text!(now_state_blocked),
        State::Waiting => text!(now_state_waiting),
    }
}

fn badge(task: &OpenTask) -> Badge {
    let text = if task.is_stuck { text!(now_state_stuck) } else { state_word(task.state) };
    let class = if task.is_stuck || task.state == State::Overdue { "warning" } else { task.state.name() };
    Badge { text, class, hint: None }
}

fn holds_up(task: &OpenTask) -> String {
    if task.holds_up > 0 { text!(now_holds_up, tasks = task.holds_up) } else { String::new() }
}

fn trouble(open: &OpenTask, task: &str, clock: Clock) -> Statement {
    let time = clock.time(open.since.unwrap_or(clock.now));
    let what = match open.state {
        State::Failed => text!(now_failed, task, time),
        State::Overdue => text!(now_overdue, task, time),
        State::Submitted => text!(now_stuck_submitted, task, time),
        _ => text!(now_stuck_running, task, time),
    };
    Statement { badge: Some(badge(open)), text: words::paragraph([what, holds_up(open)]) }
}

fn counts(now: &Now) -> String {
    let counted = |&(state, count): &(State, usize)| text!(now_state_count, count, state = state_word(state));
    match now.unfinished() {
        0 => text!(now_nothing_open).to_owned(),
        tasks => text!(now_unfinished, tasks, states = words::list(now.counts.iter().map(counted))),
    }
}

fn end_of(end: &End, subject: &str, clock: Clock) -> Statement {
    let when = match end.expected {
        Some(expected) => clock.expected_end(subject, expected),
        None if end.is_partly_open => text!(now_partly_open, subject),
        None => text!(now_no_forecast, subject, cycles = MIN_CYCLES),
    };
    let (badge, against) = match end.of {
        EndOf::Deadline { due, state } => (deadline_badge(state), Some(against_deadline(end.expected, due, clock))),
        EndOf::Family { usual_end } => (None, end.expected.zip(usual_end).and_then(against_usual)),
    };
    Statement { badge, text: words::paragraph([when, against.unwrap_or_default()]) }
}

fn deadline_badge(state: DeadlineState) -> Option<Badge> {
    match state {
        DeadlineState::Missed => Some(Badge { text: text!(now_badge_missed), class: "failed", hint: None }),
        DeadlineState::AtRisk => Some(Badge { text: text!(now_badge_at_risk), class: "warning", hint: None }),
        _ => None,
    }
}

fn against_deadline(expected: Option<Expected>, due_time: Time, clock: Clock) -> String {
    let due = clock.time(due_time);
    let margin = |expected: Expected| words::rough_span(expected.end - due_time);
    match expected {
        _ if due_time < clock.now => text!(now_deadline_missed, due),
        Some(expected) if due_time < expected.earliest_end => text!(now_deadline_after, margin = margin(expected), due),
        Some(expected) if due_time < expected.latest_end => text!(now_deadline_close, due),
        Some(expected) => text!(now_deadline_before, margin = margin(expected), due),
        None => text!(now_deadline_unknown, due),
    }
}

/// An end that may yet be as usual is not called late.
fn against_usual((expected, usual_end): (Expected, Time)) -> Option<String> {
    let delay = expected.end - usual_end;
    (expected.earliest_end > usual_end && delay >= MIN_DELAY)
        .then(|| text!(now_later_than_usual, delay = words::rough_span(delay)))
}
