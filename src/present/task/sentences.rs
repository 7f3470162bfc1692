//! What stands out in a task's history, in words.

use crate::analysis::history::{History, Incident, IncidentCycles, Members, Series};
use crate::model::Span;
use crate::present::chart::cycle_label;
use crate::present::findings;
use crate::support::text::printable;
use crate::words::{self, text};

/// The paragraph under the task's name. `was_chosen` is false if the engine picked the task, and not the user.
pub fn introduction(history: &History, was_chosen: bool) -> String {
    let mut sentences = Vec::new();
    if !history.task.server.is_empty() {
        sentences.push(text!(task_on_server, server = history.task.server));
    }
    sentences.extend(history.members.as_ref().map(|members| about_family(history, members)));
    sentences.extend(about_rhythm(history));
    sentences.push(sentence(history));
    sentences.extend(history.members.as_ref().and_then(about_main_mover));
    if history.unscheduled_runs > 0 {
        sentences.push(text!(task_unscheduled_runs, runs = history.unscheduled_runs));
    }
    // Among peers, the time lost is that of the whole group.
    if !was_chosen && !history.series.is_peers() && history.lost > Span::ZERO {
        sentences.push(text!(task_shown_first, lost = history.lost));
    }
    sentences.extend(about_columns_left_out(history));
    words::paragraph(sentences)
}

pub(in crate::present) fn about_columns_left_out(history: &History) -> Option<String> {
    let first = history.columns.first().filter(|_| history.columns_left_out > 0)?;
    let (shown, all) = (history.columns.len(), history.columns.len() + history.columns_left_out);
    // Among peers, the columns are those around the task's own.
    Some(if history.series.is_peers() {
        text!(task_columns_left_out, shown, all)
    } else {
        text!(task_earlier_columns_left_out, shown, all, first = words::short_cycle(first.run.cycle))
    })
}

/// "Late on 25 Oct, by 1 h 14 min. Tried more than once on 2 days."
pub fn sentence(history: &History) -> String {
    let runs = history.stats.runs;
    if history.columns.is_empty() && history.days_not_held == 0 {
        return text!(task_no_runs_within_dates).to_owned();
    }
    match &history.series {
        Series::Cycles => about_cycles(history),
        Series::Runs if history.members.is_some() => about_cycles(history),
        Series::Runs => {
            let advice = if history.seems_nightly() { text!(task_seems_nightly) } else { "" };
            words::paragraph([&text!(task_not_daily, runs), &about_runs(history), advice])
        }
        Series::Peers(_) if runs <= 1 => text!(task_ran_once).to_owned(),
        Series::Peers(group) => {
            let among =
                if group.is_empty() { text!(task_among_ungrouped, runs) } else { text!(task_among_group, runs, group) };
            words::paragraph([among, about_runs(history)])
        }
    }
}

fn about_family(history: &History, members: &Members) -> String {
    let tasks = members.tasks;
    match history.stats.median.map(words::rough_span) {
        Some(median) => text!(task_family_takes, tasks, median),
        None => text!(task_family_has, tasks),
    }
}

/// Names the member with the largest part in the largest movement.
fn about_main_mover(members: &Members) -> Option<String> {
    let largest = members.movements.iter().filter(|movement| movement.by.is_some());
    let mover = largest.max_by_key(|movement| movement.by.map(Span::abs))?.movers.first()?;
    Some(text!(task_main_mover, task = printable(&mover.task.path).into_owned()))
}

fn about_rhythm(history: &History) -> Option<String> {
    let rhythm = history.stats.rhythm.filter(|rhythm| rhythm.has_instants())?;
    let period = rhythm.period();
    Some(if rhythm.is_inferred { text!(task_inferred_period, period) } else { text!(task_period, period) })
}

fn about_runs(history: &History) -> String {
    let counts = match (history.count_of(Incident::EndedBadly), history.count_of(Incident::Slow)) {
        (0, 0) => None,
        (bad, 0) => Some(text!(task_bad_runs, bad)),
        (0, slow) => Some(text!(task_slow_runs, slow)),
        (bad, slow) => Some(text!(task_bad_and_slow_runs, bad, slow)),
    };
    // Runs of different tasks are not held against each other.
    if history.series.is_peers() && counts.is_none() && history.findings.is_empty() {
        return text!(task_no_bad_runs).to_owned();
    }
    with_findings(history, Vec::from_iter(counts))
}

fn about_cycles(history: &History) -> String {
    with_findings(history, history.incidents.iter().map(|&found| about_incident(history, found)).collect())
}

/// Adds the findings to what single runs showed, and says how far silence can be trusted.
fn with_findings(history: &History, mut sentences: Vec<String>) -> String {
    sentences.extend(history.findings.iter().map(findings::description));
    if history.days_not_held > 0 {
        sentences.push(text!(task_days_not_held, days = history.days_not_held));
    }
    if !history.is_judged && !history.series.is_peers() {
        sentences.push(text!(task_too_few_runs).to_owned());
    }
    if sentences.is_empty() { text!(task_nothing_stands_out).to_owned() } else { words::paragraph(sentences) }
}

fn about_incident(history: &History, IncidentCycles { incident, count, worst, worst_by }: IncidentCycles) -> String {
    let cycle = cycle_label(history, worst);
    let by = words::rough_span(worst_by);
    let several = if history.stats.has_instants() { text!(task_cycles, count) } else { text!(task_days, count) };
    match incident {
        Incident::Late => text!(task_late_on, count, several, cycle, by),
        Incident::Slow => text!(task_slow_on, count, several, cycle, by),
        Incident::EndedLate => text!(task_ended_late_on, count, several, cycle, by),
        Incident::Retried => text!(task_retried_on, count, several, cycle),
        Incident::EndedBadly => text!(task_ended_badly_on, count, several, cycle),
        Incident::Incomplete => text!(task_incomplete_on, count, several, cycle),
        Incident::DidNotRun => text!(task_missed_on, count, several, cycle),
    }
}
