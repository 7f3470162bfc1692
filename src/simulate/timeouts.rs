//! Replays pilots' scripts under the pilot's own rules, with other timeouts. `docs/pilots.md` has the rules.

use serde::{Deserialize, Serialize};

use crate::analysis::filter::Filter;
use crate::analysis::pilots::passing;
use crate::model::{Pilot, Span, Time, Window, Zone};
use crate::read::Length;
use crate::support::sorting::Sorting;
use crate::words;

/// In minutes. A timeout is set by hand, so only round ones are tried.
const TIMEOUTS: [i64; 21] = [0, 1, 2, 3, 5, 7, 10, 15, 20, 30, 45, 60, 90, 120, 180, 240, 360, 480, 720, 1_080, 1_440];

/// How a pilot behaves in a replay.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct PilotRules {
    /// How long it stays with nothing to do. The default is an hour.
    pub timeout: Length,
    /// How often it looks for a script. The default is 7 s, and the least a millisecond.
    pub look: Length,
    /// How long a new pilot waits in the cluster's queue. The default is half an hour.
    pub queue_wait: Length,
}

impl Default for PilotRules {
    fn default() -> PilotRules {
        let [timeout, look, queue_wait] = [3_600, 7, 1_800].map(|seconds| Length(Span::seconds(seconds)));
        PilotRules { timeout, look, queue_wait }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct TimeoutsQuery {
    pub filter: Filter,
    pub zone: Zone,
    pub rules: PilotRules,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Replayed {
    pub timeout: Span,
    pub pilots: usize,
    pub busy: Span,
    pub idle: Span,
    /// How long pilots stood in the cluster's queue.
    pub queued: Span,
    /// From when a script was ready to its start.
    pub mean_delay: Span,
}

impl Replayed {
    pub fn length(&self) -> Length {
        Length(self.timeout)
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Timeouts {
    /// From the shortest timeout up.
    pub tried: Vec<Replayed>,
    pub chosen: Replayed,
    /// That with the least idle and queueing time together.
    pub suggested: Replayed,
    /// How many scripts are left out because they have no end.
    pub unfinished: usize,
}

impl Timeouts {
    /// `None` if no script has ended.
    pub(crate) fn of(pilots: &[Pilot], query: &TimeoutsQuery) -> Option<Timeouts> {
        let pilots = passing(pilots, &query.filter, query.zone);
        let all = || pilots.iter().flat_map(|(_, pilot)| &pilot.scripts);
        let mut scripts: Vec<Window> =
            all().filter_map(|script| Some(Window::new(script.started, script.ended?))).collect();
        scripts.order_by_key(|script| script.from);
        let first_began = pilots.first().filter(|_| !scripts.is_empty())?.1.started;

        let mut timeouts = Vec::from_iter(
            TIMEOUTS.map(|minutes| Span::seconds(60 * minutes)).into_iter().chain([query.rules.timeout.0]),
        );
        timeouts.order();
        timeouts.dedup();
        let with = |timeout| replay(&scripts, first_began, PilotRules { timeout: Length(timeout), ..query.rules });
        let tried: Vec<Replayed> = timeouts.into_iter().map(with).collect();
        Some(Timeouts {
            chosen: *tried.iter().find(|replayed| replayed.timeout == query.rules.timeout.0)?,
            suggested: *tried.iter().min_by_key(|replayed| replayed.idle + replayed.queued)?,
            tried,
            unfinished: all().count() - scripts.len(),
        })
    }

    pub fn sentence(&self) -> String {
        let (Timeouts { chosen, suggested, .. }, name) = (self, Replayed::length);
        if chosen.idle + chosen.queued == suggested.idle + suggested.queued {
            return format!(
                "Keep the timeout of {}: no other loses less time to idling and queueing together.",
                name(chosen)
            );
        }
        let change = |what: &str, by: Span| match by {
            Span::ZERO => format!("no more {what}"),
            _ => format!("{} {} {what}", words::rough_span(by), if by < Span::ZERO { "less" } else { "more" }),
        };
        format!(
            "A timeout of {} loses the least time. Against {}, it means {} and {}.",
            name(suggested),
            name(chosen),
            change("idle allocation", suggested.idle - chosen.idle),
            change("queueing", suggested.queued - chosen.queued)
        )
    }
}

/// A script is ready when it really started, and runs as long. The first pilot begins when it really
/// did, and each later one is queued when a script finds none.
fn replay(scripts: &[Window], first_began: Time, rules: PilotRules) -> Replayed {
    let (look, timeout) = (rules.look.0.0.max(1_000_000), rules.timeout.0);
    let mut replayed = Replayed { timeout, ..Replayed::default() };
    let (mut waiting, mut began, mut delay) = (scripts.iter().peekable(), first_began, 0.0);
    loop {
        let look_from =
            |time: Time| began + Span(((time - began).0.max(0).saturating_add(look - 1) / look).saturating_mul(look));
        let last_look = |quiet_since: Time| look_from(quiet_since + timeout + Span(1));
        let (mut next_look, mut quiet_since, mut busy) = (began, began, Span::ZERO);
        while let Some(script) =
            waiting.next_if(|script| look_from(script.from).max(next_look) <= last_look(quiet_since).max(next_look))
        {
            let start = look_from(script.from).max(next_look);
            let end = (start + script.length()).max(quiet_since);
            busy = busy + (end - start.max(quiet_since).min(end));
            (next_look, quiet_since, delay) = (start + Span(look), end, delay + (start - script.from).secs_f64());
        }
        replayed.pilots += 1;
        (replayed.busy, replayed.idle) =
            (replayed.busy + busy, replayed.idle + (last_look(quiet_since) - began - busy));
        let Some(next) = waiting.peek() else { break };
        (began, replayed.queued) = (next.from + rules.queue_wait.0, replayed.queued + rules.queue_wait.0);
    }
    Replayed { mean_delay: Span::from_secs_f64(delay / scripts.len() as f64), ..replayed }
}
