//! When an attempt that has been submitted will start and end.

use super::ensemble::{Ensemble, lengths_beyond};
use super::history::{History, MIN_CYCLES, Past, median, spread};
use crate::model::{Attempt, Run, Runs, Span, Time};

/// The start and the end of the attempt that will complete.
#[derive(Clone, Copy)]
pub struct Course {
    pub start: Ensemble,
    pub end: Ensemble,
}

impl Course {
    pub fn after_submit(submit: &Ensemble, history: &History) -> Course {
        Course::after_first_start(submit.cycles, history, &|member| {
            submit.times[member] + history.of_member(member).wait()
        })
    }

    pub fn of_submitted(submitted: Time, history: &History, now: Time) -> Course {
        let waits = lengths_beyond(history.runs.iter().map(Past::wait), now - submitted);
        Course::after_first_start(history.runs.len(), history, &|member| submitted + waits[member])
    }

    fn after_first_start(cycles: usize, history: &History, first_start: &dyn Fn(usize) -> Time) -> Course {
        let cycles = cycles.min(history.timed().len());
        let start = Ensemble::new(cycles, &|member| first_start(member) + history.of_member(member).lost_to_retries());
        Course { end: Ensemble::new(cycles, &|member| start.times[member] + history.run_time(member)), start }
    }

    pub fn of_running(runs: &Runs, run: &Run, started: Time, history: &History, now: Time) -> Course {
        let so_far = now - started;
        let by_pace = run_times_at_its_pace(runs, run, started, history);
        let run_times = by_pace.unwrap_or_else(|| history.timed().iter().map(Past::run_time).collect());
        let lengths = lengths_beyond(run_times.into_iter(), so_far);
        // A member whose first attempt failed later than this has the same lying ahead of it.
        let may_yet_fail = |past: &&Past| {
            let failed_after = runs.attempts(past.run).iter().find_map(Attempt::run_time);
            past.lost_to_retries() > Span::ZERO && failed_after > Some(so_far)
        };
        let lost =
            |member| Some(history.of_member(member)).filter(may_yet_fail).map_or(Span::ZERO, Past::lost_to_retries);
        let start = Ensemble::new(history.timed().len(), &|member| started + lost(member));
        Course { end: Ensemble::new(start.cycles, &|member| start.times[member] + lengths[member]), start }
    }
}

/// The past run times, each scaled by how much longer this attempt took to send its latest event or meter. It is `None`
/// unless that has been the better guide.
fn run_times_at_its_pace(runs: &Runs, run: &Run, started: Time, history: &History) -> Option<Vec<Span>> {
    let latest = runs.marks(run).last().filter(|mark| mark.time > started)?;
    let scaled = |past: &Past| {
        let same = runs.marks(past.run).iter().find(|mark| mark.text == latest.text && mark.time > past.last_start)?;
        Some(past.run_time().scaled((latest.time - started).secs_f64() / (same.time - past.last_start).secs_f64()))
    };
    let at_pace = Vec::from_iter(history.timed().iter().filter_map(scaled));
    let plain = Vec::from_iter(history.timed().iter().map(Past::run_time));
    let scatter = |spans: &[Span]| spread(spans.iter().copied()).secs_f64() / median(spans.iter().copied()).secs_f64();
    (at_pace.len() >= MIN_CYCLES && scatter(&at_pace) <= scatter(&plain)).then_some(at_pace)
}
