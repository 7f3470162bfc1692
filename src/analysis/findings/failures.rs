//! Tasks that fail far more often than their peers, runs that never completed, and runs that never end.

use std::collections::BTreeMap;

use super::{Finding, Kind, MIN_RUNS, NOTABLE, date, on_cycles};
use crate::analysis::stats::Sample;
use crate::model::{Attempt, Outcome, Run, Runs, Span, Time};
use crate::support::sorting::set_of;
use crate::support::text::printable;
use crate::words;

/// A failure this close to the log's end may yet be retried.
const RETRY_WITHIN: Span = Span::seconds(600);
const STUCK_MARGIN: Span = Span::seconds(1_800);
/// Trial and error is normal on a cluster. Failed jobs matter once they have cost this much.
const JOBS_LOST: Span = Span::HOUR;

pub struct Peers {
    failed: usize,
    runs: usize,
    tasks: usize,
}

impl Peers {
    pub fn of(runs: &Runs) -> Peers {
        let (failed, all) = runs.failures();
        Peers { failed, runs: all, tasks: runs.full_data.map_or(runs.tasks().len(), |whole| whole.tasks) }
    }

    /// Whether so many failures are three times the others' rate, and past what chance gives any task once in a hundred data sets.
    fn are_outdone_by(&self, failed: usize, runs: usize) -> bool {
        let rate =
            (self.failed.saturating_sub(failed) as f64 / self.runs.saturating_sub(runs).max(1) as f64).max(0.005);
        let share = failed as f64 / runs as f64;
        let term = |own: f64, other: f64| if own > 0.0 { own * (own / other).ln() } else { 0.0 };
        // Chernoff's bound on the binomial tail.
        let surprise = runs as f64 * (term(share, rate) + term(1.0 - share, 1.0 - rate));
        runs >= MIN_RUNS && failed >= 3 && share >= 3.0 * rate && surprise > (100.0 * self.tasks as f64).ln()
    }
}

fn is_lost(runs: &Runs, run: &Run) -> bool {
    let attempts = runs.attempts(run);
    let has = |test: fn(Outcome) -> bool| attempts.iter().any(|attempt| test(attempt.outcome));
    let last = attempts[attempts.len() - 1].outcome;
    !has(|outcome| outcome == Outcome::Complete)
        && has(Outcome::is_bad)
        && (last.is_bad() || last == Outcome::ForcedComplete)
}

fn failed_attempts<'a>(runs: &'a Runs, these: &[Run]) -> impl Iterator<Item = &'a Attempt> {
    runs.attempts_in(these).iter().filter(|attempt| attempt.outcome == Outcome::Failed)
}

fn time_lost(runs: &Runs, these: &[Run]) -> Span {
    failed_attempts(runs, these).filter_map(Attempt::run_time).sum()
}

pub fn find(runs: &Runs, index: usize, peers: &Peers, found: &mut Vec<Finding>) {
    let (task, own) = (&runs.tasks()[index], runs.runs_of(&runs.tasks()[index]));
    if runs.attempts_in(own).iter().all(|attempt| attempt.outcome == Outcome::Complete) {
        return;
    }
    found.extend(own.iter().filter_map(|run| stuck(runs, index, run)));
    let streaks = Vec::from_iter(own.chunk_by(|a, b| is_lost(runs, a) && is_lost(runs, b)));
    let (failed, lost) = (own.iter().filter(|run| runs.has_failure(run)).count(), time_lost(runs, own));
    // A task that is broken for a week has failed once.
    let spells = streaks.iter().filter(|streak| streak.iter().any(|run| runs.has_failure(run))).count();
    let is_flaky = peers.are_outdone_by(spells, streaks.len()) && (task.daily || lost >= JOBS_LOST);
    if task.daily && own.len() >= MIN_RUNS {
        let retried = own.iter().filter_map(|run| retried(runs, index, run));
        found.extend(retried.filter(|finding| !is_flaky || finding.effect > lost));
    }
    if is_flaky {
        let never = Some(own.iter().filter(|run| is_lost(runs, run) && runs.has_failure(run)).count())
            .filter(|&never| never > 0 && task.daily);
        let lead = format!(
            "Failed in {} of {}{}, and lost {} in {}",
            words::count(failed),
            words::counted(own.len(), "run"),
            never.map(|never| format!(", of which {never} never completed")).unwrap_or_default(),
            words::rough_span(lost),
            words::counted(failed_attempts(runs, own).count(), "attempt"),
        );
        found.push(Finding { run: None, ..Finding::about(runs, Kind::Flaky, index, &own[own.len() - 1], lost, lead) });
    } else if task.daily {
        found.extend(
            streaks
                .into_iter()
                .filter(|streak| is_lost(runs, &streak[0]))
                .filter_map(|streak| never_completed(runs, index, streak)),
        );
    } else if let Some(last) =
        streaks.last().filter(|last| is_lost(runs, &last[0]) && time_lost(runs, last) >= JOBS_LOST)
    {
        // Of jobs, only those count that nobody has got to work since.
        let when = match failed_attempts(runs, last).count() {
            1 => format!("on {}", date(last[0].cycle)),
            count => format!("{} times from {} on", words::count(count), date(last[0].cycle)),
        };
        let lost = time_lost(runs, last);
        let lead = format!("Failed {when}, which cost {}, and has not completed since", words::rough_span(lost));
        found.push(Finding {
            until: last[last.len() - 1].cycle,
            ..Finding::about(runs, Kind::Failed, index, &last[0], lost, lead)
        });
    }
}

/// Jobs that each have a name of their own have no history, but their user or process has.
pub fn find_in_groups(runs: &Runs, peers: &Peers, found: &mut Vec<Finding>) {
    const MIN_FAILURES: usize = 10;
    let told = set_of(found.iter().filter(|finding| finding.kind == Kind::Flaky).map(|finding| finding.task));
    let mut groups = BTreeMap::<(&str, &str), Vec<usize>>::new();
    for (index, task) in runs.tasks().iter().enumerate().filter(|(index, task)| !task.daily && !told.contains(index)) {
        groups.entry((runs.names.get(task.group), runs.server(task))).or_default().push(index);
    }
    for ((group, _), tasks) in groups.into_iter().filter(|((group, _), tasks)| !group.is_empty() && tasks.len() > 1) {
        let own = |task: usize| runs.runs_of(&runs.tasks()[task]);
        let all = || tasks.iter().flat_map(|&task| own(task).iter().map(move |run| (task, run)));
        let failed = Vec::from_iter(all().filter(|(_, run)| runs.has_failure(run)));
        let (first, last) = (
            failed.iter().min_by_key(|(_, run)| runs.attempts(run)[0].first_time()),
            failed.iter().map(|(_, run)| run.cycle).max(),
        );
        if let Some((&(task, run), until)) = first
            .zip(last)
            .filter(|_| failed.len() >= MIN_FAILURES && peers.are_outdone_by(failed.len(), all().count()))
        {
            let lost = tasks.iter().map(|&task| time_lost(runs, own(task))).sum();
            let [count, of] = [failed.len(), all().count()].map(words::count);
            let lead = format!(
                "{count} of the {of} jobs of {} failed, from this one on {}, and lost {}",
                printable(group),
                date(run.cycle),
                words::rough_span(lost)
            );
            let mut finding = Finding { until, ..Finding::about(runs, Kind::Flaky, task, run, lost, lead) };
            finding.others.counted = tasks;
            found.push(finding);
        }
    }
}

fn retried(runs: &Runs, task: usize, run: &Run) -> Option<Finding> {
    let (first, done) =
        (runs.attempts(run).first()?, runs.first_completion(run).filter(|done| done.outcome == Outcome::Complete)?);
    let lost = Some(done.first_time() - first.first_time()).filter(|&lost| lost >= NOTABLE)?;
    let which = if first.outcome.is_bad() { format!("a {} attempt", first.outcome) } else { "it".to_owned() };
    let lead =
        format!("Took {} longer on {}, since {which} had to be run again", words::rough_span(lost), date(run.cycle));
    Some(Finding::about(runs, Kind::Slow, task, run, lost, lead))
}

fn never_completed(runs: &Runs, task: usize, streak: &[Run]) -> Option<Finding> {
    let (attempts, first) = (runs.attempts_in(streak), &streak[0]);
    let last = attempts.last()?;
    if streak.len() == 1 && last.outcome.is_bad() && runs.log_end? - last.last_time() < RETRY_WITHIN {
        return None;
    }
    let how = match attempts.iter().filter(|attempt| attempt.outcome.is_bad()).count() {
        1 if last.outcome == Outcome::Killed => "Was killed".to_owned(),
        1 => "Failed".to_owned(),
        2 => "Failed twice".to_owned(),
        count => format!("Failed {count} times"),
    };
    let end = if last.outcome == Outcome::ForcedComplete { "was forced complete" } else { "never completed" };
    let taken = |run: &Run| runs.attempts(run).last().map(|last| last.last_time() - runs.attempts(run)[0].first_time());
    let lead = format!("{how} {}, and {end}", on_cycles(first.cycle, streak.len()));
    let finding = Finding::about(runs, Kind::Failed, task, first, streak.iter().filter_map(taken).sum(), lead);
    Some(Finding { until: streak[streak.len() - 1].cycle, struck: runs.attempts(first)[0].ended, ..finding })
}

fn stuck(runs: &Runs, index: usize, run: &Run) -> Option<Finding> {
    let (task, last) = (&runs.tasks()[index], runs.attempts(run).last()?);
    let fell_silent = task.daily && last.outcome == Outcome::Unknown && last.ended.is_none();
    if !(last.outcome.is_open() || fell_silent)
        || runs.first_completion(run).is_some()
        || (!task.daily && last.started.is_none())
    {
        return None;
    }
    let (own, since): (_, Time) = (runs.runs_of(task), last.last_time());
    // The latest runs are enough, and keep this quick where thousands are open.
    let history = runs.attempts_in(own).iter().rev().take(200).filter(|attempt| attempt.outcome == Outcome::Complete);
    let usual =
        Sample::new(history.filter_map(if last.started.is_some() { Attempt::run_time } else { Attempt::wait }))?;
    let next = runs.runs_between(task, Some(run.cycle.plus(1)), None).first().filter(|_| fell_silent);
    let open = next.map(|next| runs.attempts(next)[0].first_time()).or(runs.log_end)? - since;
    let (median, long) = (usual.quantile(0.5), usual.quantile(if task.daily { 0.9 } else { 1.0 }));
    if usual.values().len() < MIN_RUNS || open < long + long.max(STUCK_MARGIN) {
        return None;
    }
    let (doing, usually) = if last.started.is_some() { ("running", "takes") } else { ("waiting to start", "waits") };
    let (on, usual) = (date(run.cycle), words::rough_span(median));
    let (effect, lead) = match fell_silent {
        // Nobody knows for how long it really hung.
        true if last.started.is_none() => (median, format!("Was submitted on {on}, and never started")),
        true => (median, format!("Never reported an end on {on}, and usually {usually} {usual}")),
        false => (
            open - median,
            format!("Is still {doing} after {} on {on}, and usually {usually} {usual}", words::rough_span(open)),
        ),
    };
    Some(Finding { struck: Some(since), ..Finding::about(runs, Kind::Stuck, index, run, effect, lead) })
}
