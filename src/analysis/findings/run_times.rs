//! The findings about run times: slow runs, shifts and drifts.

use super::{Finding, Symptom};
use crate::analysis::judge::{Judge, Trend, TrendKind, run_time};
use crate::analysis::keys::RunKey;
use crate::model::{Runs, Span, Standout};

pub fn find(judge: Judge, task: usize, found: &mut Vec<Finding>) {
    let runs = judge.runs;
    let task_runs = runs.runs_of(&runs.tasks()[task]);
    let are_neighbours = |earlier: &Standout, later: &Standout| {
        task_runs[earlier.run + 1..later.run].iter().all(|run| run_time(runs, run).is_none())
    };
    let streaks = judge.slow_runs(task).unwrap_or_default().chunk_by(are_neighbours);
    found.extend(streaks.map(|streak| slow_finding(runs, task, streak)));
    found.extend(judge.trends(task).iter().map(|&trend| trend_finding(task, trend)));
}

fn slow_finding(runs: &Runs, task: usize, streak: &[Standout]) -> Finding {
    let task_runs = runs.runs_of(&runs.tasks()[task]);
    let first = &task_runs[streak[0].run];
    let last = &task_runs[streak[streak.len() - 1].run];
    let symptom = Symptom::RanLong {
        first: first.cycle,
        runs: streak.len(),
        is_cyclic: runs.tasks()[task].is_cyclic(),
        longest: streak.iter().map(|slow| slow.expected + slow.by).max().unwrap_or_default(),
        usual: streak[0].expected,
    };
    let effect = streak.iter().map(|slow| slow.by).sum();
    Finding::of_run(runs, task, first, symptom, effect).lasting_until(last.cycle)
}

fn trend_finding(task: usize, Trend { kind, first, last, before, after, runs }: Trend) -> Finding {
    let (symptom, mean_change) = match kind {
        TrendKind::Shift => (Symptom::RunTimeShifted { since: first, before, after }, after - before),
        TrendKind::Drift => {
            let days = (last.start() - first.start()).secs_f64() / Span::DAY.secs_f64();
            let per_day = (after - before).scaled(1.0 / days);
            let doubles_on = first.day().plus((before.secs_f64() / per_day.secs_f64()).round() as i32);
            (Symptom::RunTimeDrifted { since: first, before, after, per_day, doubles_on }, (after - before).scaled(0.5))
        }
    };
    Finding::new(task, RunKey::on(first), symptom, mean_change.scaled(runs as f64)).lasting_until(last)
}
