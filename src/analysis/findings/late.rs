//! Late starts, each put down to its root.

use foldhash::HashMap;

use super::{Finding, Kind, MIN_RUNS, NOTABLE, date, on_cycles, series};
use crate::analysis::causes::{Step, Tracer, run_on};
use crate::analysis::keys::RunKey;
use crate::model::{Day, Runs, Span, Time, Zone};
use crate::support::sorting::Sorting;
use crate::words;

const LATE_SECONDS: f64 = 600.0;
/// A start that moves by less for good is a new schedule, or a clock change.
const MAX_STEP_SECONDS: f64 = 5_400.0;
/// Between them, these change their clocks on the days that nearly all zones do.
const CHANGING_ZONES: [&str; 3] = ["Europe/Berlin", "America/New_York", "Australia/Sydney"];

#[derive(Clone, Copy)]
struct Late {
    started: Time,
    task: usize,
    cycle: Day,
    by: Span,
}

#[derive(Clone, Copy, PartialEq)]
enum Cause {
    Start,
    Retry,
    Run,
}

fn late_runs(runs: &Runs, task: usize, found: &mut Vec<Late>) {
    let starts = runs
        .runs_of(&runs.tasks()[task])
        .iter()
        .filter_map(|run| Some((run.cycle, runs.attempts(run).iter().find_map(|attempt| attempt.started)?)));
    let points = Vec::from_iter(starts.clone().map(|(cycle, start)| (cycle, Zone::UTC.clock(cycle, start).secs_f64())));
    if points.len() < MIN_RUNS {
        return;
    }
    for spell in series::outliers(&points, true, MAX_STEP_SECONDS, |start, usual| start - usual >= LATE_SECONDS)
        .chunk_by(|a, b| a.0 + 1 == b.0)
    {
        // At an edge, nothing shows whether the hour would have come back.
        let (first, last) = (spell[0].0, spell[spell.len() - 1].0);
        let changed_on = [(last + 1 == points.len(), first), (first == 0, last)]
            .into_iter()
            .find(|(is_at_edge, _)| *is_at_edge)
            .map(|(_, at)| points[at].0);
        let is_an_hour =
            series::rank(spell.iter().map(|&(at, usual)| (points[at].1 - usual - 3_600.0).abs()), 0.5) < Some(420.0);
        if is_an_hour && changed_on.is_some_and(|cycle| spell.len() >= 3 || clocks_change_near(cycle)) {
            continue;
        }
        for &(at, usual) in spell {
            let (cycle, by) = (points[at].0, Span::from_secs_f64(points[at].1 - usual));
            found.extend(Zone::UTC.time_at(cycle, Span::from_secs_f64(points[at].1)).map(|started| Late {
                started,
                task,
                cycle,
                by,
            }));
        }
    }
}

fn clocks_change_near(cycle: Day) -> bool {
    let noon = |zone: Zone, day: Day| zone.time_at(day, Span::HOUR.scaled(12.0)).map(|noon| Zone::UTC.clock(day, noon));
    CHANGING_ZONES
        .iter()
        .filter_map(|name| name.parse().ok())
        .any(|zone| noon(zone, cycle.plus(-3)) != noon(zone, cycle.plus(3)))
}

pub fn find(tracer: &Tracer, found: &mut Vec<Finding>) {
    let (runs, mut all) = (tracer.runs, Vec::new());
    (0..runs.tasks().len()).filter(|&task| runs.tasks()[task].daily).for_each(|task| late_runs(runs, task, &mut all));
    all.order_by_key(|late| (late.started, late.task));
    let mut of_task = HashMap::<usize, Vec<usize>>::default();
    found.iter().enumerate().for_each(|(index, finding)| of_task.entry(finding.task).or_default().push(index));
    // For each late start, the finding that explains it, if its cause is worth one.
    let mut explained = HashMap::<(usize, Day), Option<usize>>::default();

    for late in all {
        let Late { task, cycle, by, .. } = late;
        let (root, cause, lost) = largest_part(tracer, late, |task| explained.contains_key(&(task, cycle)));
        let known = match cause {
            Cause::Start => explained.get(&(root, cycle)).copied(),
            _ => {
                let kinds: &[Kind] = if cause == Cause::Run {
                    &[Kind::Slow, Kind::Shift, Kind::Failed]
                } else {
                    &[Kind::Flaky, Kind::Failed, Kind::Slow]
                };
                let own = of_task.get(&root).into_iter().flatten().copied();
                own.filter(|&index| kinds.contains(&found[index].kind) && found[index].covers(cycle))
                    .min_by_key(|&index| found[index].kind != Kind::Slow)
                    .map(Some)
            }
        };
        let finding = known.unwrap_or_else(|| {
            let is_yesterdays =
                |index: &&usize| found[**index].kind == Kind::Late && found[**index].until == cycle.plus(-1);
            if let Some(&index) =
                of_task.get(&task).into_iter().flatten().find(is_yesterdays).filter(|_| cause == Cause::Start)
            {
                go_on(&mut found[index], late);
                return Some(index);
            }
            let new = match cause {
                // What it inherited is another finding's.
                Cause::Start => late_start(
                    runs,
                    Late { by: if root == task && lost < by.scaled(0.75) { lost } else { by }, ..late },
                ),
                Cause::Run if lost >= NOTABLE => Finding::new(
                    Kind::Slow,
                    root,
                    RunKey::on(cycle),
                    lost,
                    format!("Ran {} longer than usual on {}", words::rough_span(lost), date(cycle)),
                ),
                // Many small things add up.
                _ if by >= NOTABLE && lost < by.scaled(0.5) => late_start(runs, late),
                _ => return None,
            };
            of_task.entry(new.task).or_default().push(found.len());
            found.push(new);
            Some(found.len() - 1)
        });
        explained.insert((task, cycle), finding);
        if cause == Cause::Start {
            explained.entry((root, cycle)).or_insert(finding);
        }
        if let Some(finding) = finding.map(|index| &mut found[index]).filter(|finding| finding.task != task) {
            finding.others.held_up.push(task);
        }
    }
}

/// Where on its critical path a run lost most. The walk ends at a start that `is_explained` already.
fn largest_part(
    tracer: &Tracer,
    Late { task, cycle, by, .. }: Late,
    is_explained: impl Fn(usize) -> bool,
) -> (usize, Cause, Span) {
    let (mut parts, mut later) = (Vec::new(), None::<Step>);
    for step in tracer.path(task, cycle) {
        let [failed, queued, ran] = step.own();
        match later {
            // Its own first start was late, so what came after that does not count.
            None => parts.push((task, Cause::Start, if failed == Span::ZERO { queued } else { Span::ZERO })),
            Some(later) => parts.extend([
                (later.task, Cause::Start, later.at_submit - step.at_handover),
                (step.task, Cause::Run, ran),
                (step.task, Cause::Retry, failed),
                (step.task, Cause::Start, queued),
            ]),
        }
        later = Some(step);
        // A queue that is long for both is one incident.
        if step.task != task
            && parts[0].0 == task
            && queued >= parts[0].2.scaled(0.5)
            && queued.secs_f64() >= LATE_SECONDS
        {
            parts[0].0 = step.task;
        }
        if step.task != task && is_explained(step.task) {
            break;
        }
    }
    // The usual times can be off by a clock change. Differences are not, so the root gets what is left.
    let rest = by - parts.iter().map(|part| part.2).sum();
    parts.push((later.map_or(task, |root| root.task), Cause::Start, rest));
    let own = parts.iter().find(|part| {
        part.0 == task && part.2 >= by.scaled(1.0 / 3.0).min(NOTABLE) && part.2.secs_f64() >= LATE_SECONDS
    });
    *own.or(parts.iter().max_by_key(|part| part.2)).expect("the rest is one")
}

fn late_start(runs: &Runs, Late { task, cycle, by, started }: Late) -> Finding {
    let first = run_on(runs, task, cycle).map(|run| runs.attempts(run)[0]);
    let queued = first.and_then(|first| first.wait()).filter(|&wait| wait >= by.scaled(0.5));
    let after = queued.map(|wait| format!(", after {} in the queue", words::rough_span(wait))).unwrap_or_default();
    let lead = format!("Started {} late on {}{after}", words::rough_span(by), date(cycle));
    let struck = first.filter(|_| queued.is_none()).map_or(started, |first| first.first_time());
    Finding { struck: Some(struck), ..Finding::new(Kind::Late, task, RunKey::on(cycle), by, lead) }
}

fn go_on(finding: &mut Finding, Late { cycle, by, .. }: Late) {
    let first = finding.run.as_ref().map_or(cycle, |run| run.cycle);
    let count = cycle.since(first) as usize + 1;
    (finding.until, finding.effect) = (cycle, finding.effect + by);
    let mean = words::rough_span(finding.effect.scaled(1.0 / count as f64));
    finding.lead = format!("Started about {mean} late {}", on_cycles(first, count));
}
