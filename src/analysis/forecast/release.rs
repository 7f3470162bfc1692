//! When a task is submitted: so long after its inputs, at a time of the clock, or at the later of the two.

use super::ensemble::{Ensemble, MEMBERS, lengths_beyond};
use super::history::{History, median, spread};
use super::inputs::Inputs;
use crate::analysis::causes::{MAX_RELEASE_LAG, MAX_TRIGGER_LAG};
use crate::analysis::judge::{late_beyond, min_delay};
use crate::model::{Cycle, Rhythm, Span, Time};

/// A task with inputs waits for the clock too only if it was held back after them on one cycle in this many.
const CYCLES_PER_HOLD: usize = 4;
/// A time of the clock has moved for good once this many submits in a row have kept to the new one.
const MIN_RUNS_AT_NEW_TIME: usize = 3;

/// Both lists have the latest run first.
pub struct Release {
    /// From its last input to its submit.
    lags: Vec<Span>,
    /// Its submits as offsets from their cycles, on the cycles on which it waited for the clock.
    by_clock: Vec<Span>,
    rhythm: Rhythm,
}

/// When a task that has not been submitted will be.
pub struct Submit {
    pub times: Ensemble,
    /// Whether it is the clock that it waits for longest.
    pub is_by_clock: bool,
    /// When it was due, if its inputs are there and it is well past that.
    pub overdue_since: Option<Time>,
}

impl Release {
    /// It is `None` if the task follows neither other tasks nor the clock, as when old cycles are caught up on.
    pub fn of(history: &History, inputs: &Inputs, offsets: &[Span], rhythm: Rhythm) -> Option<Release> {
        let lag = |index: usize| Some((history.runs[index].submit - inputs.met[index]?, offsets[index]));
        let all = Vec::from_iter((0..offsets.len()).filter_map(lag));
        let (held, prompt): (Vec<_>, Vec<_>) = all.iter().partition(|&&(lag, _)| lag > MAX_TRIGGER_LAG);
        let lags = |runs: &[(Span, Span)]| Vec::from_iter(runs.iter().map(|&(lag, _)| lag));
        let times_held = Vec::from_iter(held.iter().map(|&(_, offset)| offset));
        let keeps_to_clock = || {
            let (of_times, of_lags) = (spread(times_held.iter().copied()), spread(lags(&held).into_iter()));
            of_times < of_lags || (of_times == of_lags && median(lags(&held).into_iter()) > MAX_RELEASE_LAG)
        };
        let (lags, by_clock) = if 2 * all.len() < offsets.len() {
            (lags(&prompt), offsets.to_vec())
        } else if held.len() > 1 && CYCLES_PER_HOLD * held.len() >= all.len() && keeps_to_clock() {
            (lags(&prompt), times_held)
        } else {
            (lags(&all), Vec::new())
        };
        let by_clock = since_last_move(by_clock, rhythm);
        (spread(by_clock.iter().copied()) < rhythm.period()).then_some(Release { lags, by_clock, rhythm })
    }

    /// `inputs` is when the last of them comes, and `are_met` tells whether the log already shows them all.
    pub fn submit(&self, cycle: Cycle, inputs: Option<&Ensemble>, are_met: bool, now: Time) -> Option<Submit> {
        let lags = if self.lags.is_empty() { &[Span::ZERO][..] } else { &self.lags };
        let after_inputs = inputs.map(|inputs| {
            if are_met {
                return Leg::from_known(inputs.times[0], lags, self.rhythm, now);
            }
            let times = Ensemble::new(inputs.cycles, &|member| inputs.times[member] + lags[member % lags.len()]);
            Leg { usual: times.median(), overdue_at: None, times }
        });
        let by_clock = self.by_clock.first().and_then(|&offset| {
            // The schedule's clock may change on this very day, so the offsets count from a time near them.
            let origin = self.rhythm.time_at(cycle, offset)? - offset;
            Some(Leg::from_known(origin, &self.by_clock, self.rhythm, now))
        });
        let is_by_clock = by_clock.as_ref().map(|leg| leg.usual) > after_inputs.as_ref().map(|leg| leg.usual);
        let leg = match (after_inputs, by_clock) {
            (Some(inputs), Some(clock)) => {
                // The wait for whichever of the two is long past says nothing of the submit.
                let (last, other) = if is_by_clock { (clock, inputs) } else { (inputs, clock) };
                let is_over = other.overdue_at.is_some() && other.usual <= now;
                let times = if is_over { last.times } else { last.times.later(&other.times) };
                Leg { times, overdue_at: last.overdue_at.zip(other.overdue_at).map(|(a, b)| a.max(b)), ..last }
            }
            (inputs, clock) => inputs.or(clock)?,
        };
        let is_overdue = leg.overdue_at.is_some_and(|limit| limit <= now);
        let mut times = leg.times.later(&Ensemble::known(now));
        if is_overdue {
            // The forecast is for a submit now, and the range allows for a later one.
            let too_late = times.median() - now;
            times = Ensemble::new(times.cycles, &|member| (times.times[member] - too_late).max(now));
        }
        Some(Submit { times, is_by_clock, overdue_since: is_overdue.then_some(leg.usual) })
    }
}

/// One of the two things that a submit waits for.
struct Leg {
    times: Ensemble,
    usual: Time,
    /// It is `None` while an input is still to come.
    overdue_at: Option<Time>,
}

impl Leg {
    /// The submit has come `spans` after such an `origin` on past cycles, and has not come by `now` on this one.
    fn from_known(origin: Time, spans: &[Span], rhythm: Rhythm, now: Time) -> Leg {
        let usual = median(spans.iter().copied());
        let so_far = now - origin;
        let lengths = if spans.iter().all(|&span| span >= so_far) {
            std::array::from_fn(|member| spans[member % spans.len()])
        } else {
            lengths_beyond(spans.iter().map(|&span| span - usual), so_far - usual).map(|length| length + usual)
        };
        let overdue_at = origin + usual + late_beyond(spans).max(min_delay(rhythm));
        Leg {
            times: Ensemble::new(MEMBERS, &|member| origin + lengths[member]),
            usual: origin + usual,
            overdue_at: Some(overdue_at),
        }
    }
}

/// Leaves out the submits from before the schedule was changed.
fn since_last_move(mut offsets: Vec<Span>, rhythm: Rhythm) -> Vec<Span> {
    let Some(&latest) = offsets.first() else { return offsets };
    let is_alike = |offset: &&Span| (**offset - latest).abs() < min_delay(rhythm).scaled(0.5);
    let at_new_time = offsets.iter().take_while(is_alike).count();
    let before = &offsets[at_new_time..];
    let by = (median(before.iter().copied()) - latest).abs();
    if at_new_time >= MIN_RUNS_AT_NEW_TIME && before.len() >= MIN_RUNS_AT_NEW_TIME && by > late_beyond(before) {
        offsets.truncate(at_new_time);
    }
    offsets
}
