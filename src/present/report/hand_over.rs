//! The hand-over note: the last 24 hours as plain text, short enough for a chat message.

use super::{Subject, audit, frame};
use crate::analysis::error::QueryError;
use crate::analysis::hand_over::{Counts, FailedTask, HandOver, Sequel};
use crate::analysis::keys::TaskKey;
use crate::analysis::now::Now;
use crate::model::Zone;
use crate::present::dispatch::health;
use crate::present::now::{self, Clock};
use crate::present::table::Cell;
use crate::present::{deadlines, findings};
use crate::support::text::excerpt;
use crate::view::{Page, View};
use crate::words::{self, text};

/// A list names at most this many things, and counts the rest.
const MAX_LISTED: usize = 5;
/// A line is cut after this many characters, since a name can be of any length.
const MAX_LINE_CHARS: usize = 400;

/// The subject's filter must have no dates.
pub(crate) fn hand_over(subject: &Subject) -> Result<String, QueryError> {
    let Subject { data, view, .. } = subject;
    let mut facts = HandOver::of(data, &view.filter, &view.deadlines).ok_or_else(QueryError::no_log)?;
    if !data.summary.has_terminal && view.filter.tasks(&data.runs).is_empty() {
        return Err(QueryError::nothing_passes());
    }
    facts.failed.iter_mut().for_each(|task| subject.withhold(&mut task.reason));
    facts.findings.iter_mut().for_each(|(_, account)| subject.withhold(&mut account.circumstances.reason));

    let zone = view.zone;
    let clock = Clock { now: facts.window.to, zone };
    let are_jobs = data.summary.is_cluster;
    let time = now::moment(clock.now, zone);
    let title =
        if data.runs.now.is_some() { text!(hand_over_title, time) } else { text!(hand_over_title_log_end, time) };
    let totals = facts.counts.as_ref().map(|counts| ended(counts, are_jobs));
    let findings = facts.findings.iter().map(|(task, account)| {
        let finding = findings::description(account);
        if account.circumstances.failed_jobs.is_some() {
            finding
        } else {
            text!(title_in_context, heading = name(task, zone), title = finding)
        }
    });
    let blocks = [
        // As in Usage, and unlike in Overview, every filter applies to the counts.
        vec![title, frame::provenance(data, &View { page: Page::Usage, ..view.clone() })],
        Vec::from_iter(totals),
        dispatcher(subject, &facts),
        present(subject, facts.counts.as_ref()),
        deadline_lines(&facts),
        listed(text!(hand_over_failures), facts.failed.iter().map(|task| failure(task, clock, are_jobs)).collect()),
        listed(text!(hand_over_findings), findings.collect()),
    ];
    let block = |lines: &Vec<String>| {
        String::from_iter(lines.iter().map(|line| excerpt(line.as_bytes(), MAX_LINE_CHARS) + "\n"))
    };
    Ok(Vec::from_iter(blocks.iter().filter(|lines| !lines.is_empty()).map(block)).join("\n"))
}

fn name(task: &TaskKey, zone: Zone) -> String {
    Cell::Task(task.clone()).as_shown(zone)
}

fn bullet(line: &str) -> String {
    format!("- {line}")
}

/// The heading and the first items. It is empty if there are none.
fn listed(heading: &str, items: Vec<String>) -> Vec<String> {
    let more = items.len().saturating_sub(MAX_LISTED);
    let more = (more > 0).then(|| text!(hand_over_more, more));
    let heading = (!items.is_empty()).then(|| heading.to_owned());
    heading.into_iter().chain(items.iter().take(MAX_LISTED).chain(&more).map(|line| bullet(line))).collect()
}

fn ended(&Counts { complete, failed, killed, other, .. }: &Counts, are_jobs: bool) -> String {
    let total = complete + failed + killed + other;
    let some = |count: usize, wording: fn(usize) -> String| (count > 0).then(|| wording(count));
    let parts = [
        Some(text!(hand_over_complete, count = complete)),
        Some(text!(hand_over_failed, count = failed)),
        some(killed, |count| text!(hand_over_killed, count)),
        some(other, |count| text!(hand_over_other, count)),
    ];
    let outcomes = words::list(parts.into_iter().flatten());
    match total {
        0 => text!(hand_over_nothing_ended).to_owned(),
        _ if are_jobs => text!(hand_over_jobs_ended, total, outcomes),
        _ => text!(hand_over_attempts_ended, total, outcomes),
    }
}

fn dispatcher(subject: &Subject, facts: &HandOver) -> Vec<String> {
    let Some(audit) = &facts.audit else {
        return Vec::from_iter(subject.data.summary.has_terminal.then(|| text!(hand_over_none_dispatched).to_owned()));
    };
    let tasks = audit.overall.tasks;
    let share = audit.overall.completion_rate.map(words::percent);
    let lines = [
        share.map(|share| text!(report_lead_dispatched, tasks, share)),
        audit.has_tasks().then(|| audit::sentence(audit)),
        Some(health::sentence(&audit.health)),
    ];
    lines.into_iter().flatten().collect()
}

/// What is open when the note ends, as the top of Overview has it.
fn present(subject: &Subject, counts: Option<&Counts>) -> Vec<String> {
    let Subject { data, view, .. } = subject;
    match (Now::of(data, &view.now_query()), counts) {
        // The statements are few, and those that matter come first.
        (Some(now), _) => {
            let lines = now::statements(&now, view.zone).into_iter().map(|statement| bullet(&statement.text));
            [text!(hand_over_open).to_owned()].into_iter().chain(lines).collect()
        }
        (None, Some(&Counts { running: 0, waiting: 0, .. })) => vec![text!(hand_over_nothing_open).to_owned()],
        (None, Some(&Counts { running, waiting, .. })) => vec![text!(hand_over_under_way, running, waiting)],
        (None, None) => Vec::new(),
    }
}

fn deadline_lines(facts: &HandOver) -> Vec<String> {
    let met = facts.deadlines_met;
    let total = met + facts.deadlines_missed.len();
    if met == total {
        return Vec::from_iter((total > 0).then(|| text!(hand_over_all_met, total)));
    }
    let misses = facts.deadlines_missed.iter().map(|(deadline, row)| {
        let deadline = deadlines::title(deadline);
        let cycle = words::short_cycle(row.end.cycle);
        match row.margin() {
            Some(margin) => text!(hand_over_ended_late, deadline, cycle, by = words::rough_span(margin)),
            None => text!(hand_over_unfinished, deadline, cycle),
        }
    });
    listed(&text!(hand_over_some_missed, met, total), misses.collect())
}

fn failure(failed: &FailedTask, clock: Clock, are_jobs: bool) -> String {
    let &FailedTask { failures, last, sequel, .. } = failed;
    let task = name(&failed.task, clock.zone);
    let time = clock.time(last);
    let what = match failures {
        0 => text!(hand_over_task_killed, task, time),
        _ if are_jobs => text!(hand_over_jobs_failed, task, failures, time),
        _ => text!(hand_over_task_failed, task, failures, time),
    };
    let sequel = match sequel {
        _ if are_jobs => "",
        Sequel::NotCompleted => text!(hand_over_not_completed),
        Sequel::BeingRetried => text!(hand_over_being_retried),
        Sequel::Forced => text!(hand_over_forced),
        Sequel::Completed => text!(hand_over_completed),
    };
    words::paragraph([&what, sequel, &failed.reason.as_ref().map(findings::why).unwrap_or_default()])
}
