//! Finds the runs whose start stands out from their task's other starts.

use crate::analysis::findings::MIN_RUNS;
use crate::analysis::findings::outliers::{self, Outlier, Rule};
use crate::analysis::findings::series::{self, Point};
use crate::model::{Day, Run, Runs, Span, Time, Zone};
use crate::support::sorting::Sorting;

/// A late start is at least this much later than expected.
pub const MIN_DELAY: Span = Span::seconds(10 * 60);
/// A start that moves for good by no more than this is a new schedule, or a clock change.
const MAX_SCHEDULE_CHANGE: Span = Span::seconds(90 * 60);

/// A delay that differs from one hour by less than this may be a clock change.
const CLOCK_CHANGE_TOLERANCE: Span = Span::seconds(7 * 60);
/// An hour's delay on this many cycles at an edge of the log is a clock change, whatever the date.
const MIN_CYCLES_ON_OTHER_CLOCK: usize = 3;
/// On fewer cycles, the clocks must have changed within this many days.
const DAYS_AROUND_CLOCK_CHANGE: i32 = 3;
/// Between them, these change their clocks on the days that nearly all zones do.
const ZONES_WITH_SUMMER_TIME: [&str; 3] = ["Europe/Berlin", "America/New_York", "Australia/Sydney"];

#[derive(Clone, Copy)]
pub struct LateStart {
    pub task: usize,
    pub cycle: Day,
    pub started: Time,
    pub delay: Span,
}

/// The late starts of all daily tasks, the earliest first.
pub fn find(runs: &Runs) -> Vec<LateStart> {
    let mut found = Vec::new();
    for task in (0..runs.tasks().len()).filter(|&task| runs.tasks()[task].daily) {
        find_in_task(runs, task, &mut found);
    }
    found.order_by_key(|late| (late.started, late.task));
    found
}

fn find_in_task(runs: &Runs, task: usize, found: &mut Vec<LateStart>) {
    // Each value is the run's first start, in seconds from its cycle's midnight.
    let point = |run: &Run| {
        let started = runs.attempts(run).iter().find_map(|attempt| attempt.started)?;
        Some(Point { cycle: run.cycle, value: Zone::UTC.clock(run.cycle, started).secs_f64() })
    };
    let points = Vec::from_iter(runs.runs_of(&runs.tasks()[task]).iter().filter_map(point));
    if points.len() < MIN_RUNS {
        return;
    }
    let is_far = |start: f64, expected: f64| start - expected >= MIN_DELAY.secs_f64();
    let late = Rule { by_weekday: true, max_step: MAX_SCHEDULE_CHANGE.secs_f64(), is_far }.find(&points);
    for outlier in outliers::streaks(&late).filter(|streak| !is_clock_change(&points, streak)).flatten() {
        let Point { cycle, value } = points[outlier.index];
        if let Some(started) = Zone::UTC.time_at(cycle, Span::from_secs_f64(value)) {
            found.push(LateStart { task, cycle, started, delay: Span::from_secs_f64(outlier.excess(&points)) });
        }
    }
}

/// Whether a streak of late starts only shows that the suite runs on local time.
///
/// Within the log, a clock change is a step and so no outlier. At an edge, too few runs lie beyond it to show that.
fn is_clock_change(points: &[Point], streak: &[Outlier]) -> bool {
    let first = streak[0].index;
    let last = streak[streak.len() - 1].index;
    let changed_on = if last + 1 == points.len() {
        points[first].cycle
    } else if first == 0 {
        points[last].cycle
    } else {
        return false;
    };
    let distances_from_an_hour = streak.iter().map(|outlier| (outlier.excess(points) - Span::HOUR.secs_f64()).abs());
    let is_an_hour = series::quantile(distances_from_an_hour, 0.5) < Some(CLOCK_CHANGE_TOLERANCE.secs_f64());
    is_an_hour && (streak.len() >= MIN_CYCLES_ON_OTHER_CLOCK || clocks_change_near(changed_on))
}

fn clocks_change_near(cycle: Day) -> bool {
    let noon_in_utc =
        |zone: Zone, day: Day| zone.time_at(day, Span::HOUR.scaled(12.0)).map(|noon| Zone::UTC.clock(day, noon));
    let before = cycle.plus(-DAYS_AROUND_CLOCK_CHANGE);
    let after = cycle.plus(DAYS_AROUND_CLOCK_CHANGE);
    let mut zones = ZONES_WITH_SUMMER_TIME.iter().filter_map(|name| name.parse().ok());
    zones.any(|zone| noon_in_utc(zone, before) != noon_in_utc(zone, after))
}
