//! Runs that took far longer than usual, and run times that changed for good. Both work on logarithms.

use super::series::{self, Point, Step};
use super::{Finding, Kind, MIN_RUNS, date, on_cycles};
use crate::analysis::keys::RunKey;
use crate::model::{Run, Runs, Span};
use crate::words;

const SLOW_FACTOR: f64 = 1.5;
const SLOW_SECONDS: f64 = 180.0;
const SHIFT_FACTOR: f64 = 1.25;
const SHIFT_SECONDS: f64 = 60.0;
/// Jobs that merely share a name do different work, so more of them must agree.
const MIN_JOBS: usize = 20;

fn length(logarithm: f64) -> Span {
    Span::from_secs_f64(logarithm.exp())
}

pub fn find(runs: &Runs, index: usize, found: &mut Vec<Finding>) {
    let task = &runs.tasks()[index];
    let timed = Vec::from_iter(
        runs.runs_of(task).iter().filter_map(|run| Some((run, runs.first_completion(run)?.completed_in()?))),
    );
    if timed.len() < if task.daily { MIN_RUNS } else { MIN_JOBS } {
        return;
    }
    let points = Vec::from_iter(timed.iter().map(|(run, took)| (run.cycle, took.secs_f64().max(0.001).ln())));
    let of_day = |day: &[Point]| (day[0].0, series::rank(day.iter().map(|point| point.1), 0.5).unwrap_or_default());
    let (days, mut steps) = (Vec::from_iter(points.chunk_by(|a, b| a.0 == b.0).map(of_day)), Vec::new());
    series::steps(&days, 0..days.len(), SHIFT_FACTOR.ln(), &mut steps);

    let is_far =
        |value: f64, usual: f64| value - usual >= SLOW_FACTOR.ln() && value.exp() - usual.exp() >= SLOW_SECONDS;
    let mut slow = series::outliers(&points, task.daily, f64::INFINITY, is_far);
    let is_new_level = |(day, value): Point, step: &Step| {
        (days[step.holds.start].0..=days[step.holds.end - 1].0).contains(&day) && !is_far(value, step.levels[1])
    };
    slow.retain(|&(at, _)| !steps.iter().any(|step| is_new_level(points[at], step)));
    let streaks = Vec::from_iter(slow.chunk_by(|a, b| a.0 + 1 == b.0));
    if task.daily || streaks.len() <= 2 {
        found.extend(streaks.into_iter().map(|streak| slow_finding(runs, index, &timed, streak)));
    }

    for Step { holds, levels } in steps {
        let ([before, after], (first, until)) = (levels.map(length), (days[holds.start].0, days[holds.end - 1].0));
        if (after - before).abs().secs_f64() >= SHIFT_SECONDS {
            let count = points.iter().filter(|(day, _)| (first..=until).contains(day)).count();
            let [from, to] = [before, after].map(words::rough_span);
            let lead = format!(
                "{} since {}: {to}, where it took {from}",
                if after > before { "Longer" } else { "Shorter" },
                date(first)
            );
            found.push(Finding {
                until,
                ..Finding::new(Kind::Shift, index, RunKey::on(first), (after - before).scaled(count as f64), lead)
            });
        }
    }
}

fn slow_finding(runs: &Runs, task: usize, timed: &[(&Run, Span)], streak: &[(usize, f64)]) -> Finding {
    let (first, usual) = (timed[streak[0].0].0, length(streak[0].1));
    let longest = words::rough_span(streak.iter().map(|&(at, _)| timed[at].1).max().unwrap_or_default());
    let took = match streak.len() {
        1 => format!("{longest} on {}", date(first.cycle)),
        count if runs.tasks()[task].daily => format!("up to {longest} {}", on_cycles(first.cycle, count)),
        count => format!("up to {longest} in {count} runs from {}", date(first.cycle)),
    };
    let effect = streak.iter().map(|&(at, usual)| timed[at].1 - length(usual)).sum();
    let lead = format!("Ran {took}, and usually takes {}", words::rough_span(usual));
    Finding {
        until: timed[streak[streak.len() - 1].0].0.cycle,
        ..Finding::about(runs, Kind::Slow, task, first, effect, lead)
    }
}
