//! Replays pilots' scripts under the pilot's own rules, with other timeouts. `docs/pilots.md` has the rules.

use serde::{Deserialize, Serialize};

use crate::analysis::filter::Filter;
use crate::analysis::pilots::{self, NumberedPilot};
use crate::model::{Pilot, Span, Time, Window, Zone};
use crate::read::Length;
use crate::support::sorting::Sorting;

/// A timeout is set by hand, so only round ones are tried.
const TIMEOUT_MINUTES: [i64; 21] =
    [0, 1, 2, 3, 5, 7, 10, 15, 20, 30, 45, 60, 90, 120, 180, 240, 360, 480, 720, 1_080, 1_440];

/// The lengths of which a logged timeout is taken to be a multiple, the likeliest first.
const ROUND_STEPS: [Span; 3] = [Span::MINUTE, Span::seconds(10), Span::SECOND];
/// A look may come this much late, since the pilot's own work takes time and its log has whole seconds.
const MAX_LOOK_DELAY: Span = Span::seconds(3);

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
    /// If the log shows a timeout, that takes the place of `timeout`.
    pub timeout_from_log: bool,
}

impl PilotRules {
    /// `None` leaves the timeout to the log.
    #[doc(hidden)]
    pub fn with_timeout(self, timeout: Option<Length>) -> PilotRules {
        PilotRules { timeout: timeout.unwrap_or(self.timeout), timeout_from_log: timeout.is_none(), ..self }
    }
}

impl Default for PilotRules {
    fn default() -> PilotRules {
        PilotRules {
            timeout: Length(Span::HOUR),
            look: Length(Span::seconds(7)),
            queue_wait: Length(Span::seconds(30 * 60)),
            timeout_from_log: false,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct TimeoutsQuery {
    pub filter: Filter,
    pub zone: Zone,
    pub rules: PilotRules,
}

/// What the scripts would have cost with one timeout, summed over all pilots.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Replayed {
    pub timeout: Span,
    pub pilots: usize,
    pub busy: Span,
    pub idle: Span,
    /// How long pilots stood in the cluster's queue.
    pub queued: Span,
    /// The mean time from when a script was ready to its start.
    pub mean_delay: Span,
}

impl Replayed {
    /// The timeout in the form that [`PilotRules`] takes, and that users type.
    pub fn timeout_setting(&self) -> Length {
        Length(self.timeout)
    }

    /// The time lost to idling and queueing together.
    pub fn lost(&self) -> Span {
        self.idle + self.queued
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Timeouts {
    /// A replay for each timeout, from the shortest up.
    pub replays: Vec<Replayed>,
    /// The replay with the timeout that the user has chosen, or else the log's, or else the default.
    pub chosen: Replayed,
    /// The replay that loses the least time.
    pub suggested: Replayed,
    /// `None` if no pilot has timed out.
    pub logged: Option<LoggedTimeout>,
    /// Whether the user has chosen a timeout.
    pub is_chosen: bool,
    /// How many pilots the log has.
    pub real_pilots: usize,
}

/// The timeout that the pilots really had.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct LoggedTimeout {
    pub timeout: Length,
    /// How many pilots ended with nothing running.
    pub pilots: usize,
    /// How many of those ended as that timeout would have them end.
    pub agreeing: usize,
}

impl LoggedTimeout {
    /// A pilot ends up to one look after its timeout. So this is the roundest length that far below the median of the
    /// times for which pilots had stood idle at their end.
    fn of(pilots: &[NumberedPilot], Length(look): Length) -> Option<LoggedTimeout> {
        let mut last_idles = Vec::from_iter(pilots.iter().filter_map(|numbered| numbered.pilot.last_idle()));
        last_idles.order();
        let median = *last_idles.get(last_idles.len().checked_sub(1)? / 2)?;
        let explains = |timeout: Span, idle: Span| timeout <= idle && idle <= timeout + look + MAX_LOOK_DELAY;
        let mut rounded = ROUND_STEPS.into_iter().map(|step| Span(median.0 - median.0 % step.0));
        let timeout = rounded.find(|&timeout| explains(timeout, median))?;
        let agreeing = last_idles.iter().filter(|&&idle| explains(timeout, idle)).count();
        Some(LoggedTimeout { timeout: Length(timeout), pilots: last_idles.len(), agreeing })
    }
}

impl Timeouts {
    /// `None` if no script has ended.
    pub(crate) fn of(loaded: &[Pilot], query: &TimeoutsQuery) -> Option<Timeouts> {
        let pilots = pilots::filtered(loaded, &query.filter, query.zone);
        let scripts = pilots.iter().flat_map(|numbered| &numbered.pilot.scripts);
        let mut scripts = Vec::from_iter(scripts.filter_map(|script| Some(Window::new(script.started, script.ended?))));
        if scripts.is_empty() {
            return None;
        }
        scripts.order_by_key(|script| script.from);
        let first_start = pilots[0].pilot.started;

        let logged = LoggedTimeout::of(&pilots, query.rules.look);
        let chosen = (!query.rules.timeout_from_log).then_some(query.rules.timeout);
        let Length(own_timeout) = chosen.or(logged.map(|logged| logged.timeout)).unwrap_or(query.rules.timeout);
        let mut timeouts = TIMEOUT_MINUTES.map(|minutes| Span::seconds(60 * minutes)).to_vec();
        timeouts.push(own_timeout);
        timeouts.order();
        timeouts.dedup();
        let replay_with =
            |timeout| replay(&scripts, first_start, PilotRules { timeout: Length(timeout), ..query.rules });
        let replays = Vec::from_iter(timeouts.into_iter().map(replay_with));
        Some(Timeouts {
            chosen: *replays.iter().find(|replayed| replayed.timeout == own_timeout)?,
            suggested: *replays.iter().min_by_key(|replayed| replayed.lost())?,
            replays,
            logged,
            is_chosen: chosen.is_some(),
            real_pilots: pilots.len(),
        })
    }
}

/// A script is ready when it really started, and runs as long. The first pilot starts when it really did, and each
/// later one is queued when a script finds none.
fn replay(scripts: &[Window], first_start: Time, rules: PilotRules) -> Replayed {
    let Length(timeout) = rules.timeout;
    let Length(queue_wait) = rules.queue_wait;
    let mut total = Replayed { timeout, ..Replayed::default() };
    let mut delay_seconds = 0.0;
    let mut pilot = ReplayedPilot::new(first_start, rules);
    for &script in scripts {
        if !pilot.stays_for(script) {
            pilot.add_to(&mut total);
            pilot = ReplayedPilot::new(script.from + queue_wait, rules);
            total.queued = total.queued + queue_wait;
        }
        delay_seconds += (pilot.run(script) - script.from).secs_f64();
    }
    pilot.add_to(&mut total);
    Replayed { mean_delay: Span::from_secs_f64(delay_seconds / scripts.len() as f64), ..total }
}

/// One pilot during a replay. It acts only at its looks, which come at even steps from its start.
struct ReplayedPilot {
    started: Time,
    timeout: Span,
    look_every: Span,
    /// The first look that has not yet started a script. Each look starts at most one.
    next_look: Time,
    /// When the last of its scripts ends, from which the timeout counts.
    idle_from: Time,
    busy: Span,
}

impl ReplayedPilot {
    fn new(started: Time, rules: PilotRules) -> ReplayedPilot {
        let Length(timeout) = rules.timeout;
        let Length(look_every) = rules.look;
        let look_every = look_every.max(Span::MILLISECOND);
        ReplayedPilot { started, timeout, look_every, next_look: started, idle_from: started, busy: Span::ZERO }
    }

    /// Its first look at or after this time.
    fn look_from(&self, time: Time) -> Time {
        let Span(elapsed) = (time - self.started).max(Span::ZERO);
        let Span(step) = self.look_every;
        let looks = elapsed.saturating_add(step - 1) / step;
        self.started + Span(looks.saturating_mul(step))
    }

    /// The look at which it ends, unless it finds a script: the first after more than the timeout has passed.
    fn last_look(&self) -> Time {
        self.look_from(self.idle_from + self.timeout + Span(1))
    }

    /// When it would start the script.
    fn start_of(&self, script: Window) -> Time {
        self.look_from(script.from).max(self.next_look)
    }

    fn stays_for(&self, script: Window) -> bool {
        self.start_of(script) <= self.last_look().max(self.next_look)
    }

    /// Returns the script's start.
    fn run(&mut self, script: Window) -> Time {
        let start = self.start_of(script);
        let busy_until = (start + script.length()).max(self.idle_from);
        self.busy = self.busy + (busy_until - start.max(self.idle_from).min(busy_until));
        self.next_look = start + self.look_every;
        self.idle_from = busy_until;
        start
    }

    fn add_to(&self, total: &mut Replayed) {
        total.pilots += 1;
        total.busy = total.busy + self.busy;
        total.idle = total.idle + (self.last_look() - self.started - self.busy);
    }
}
