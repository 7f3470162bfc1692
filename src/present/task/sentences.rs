//! What stands out in a task's history, in words.

use crate::analysis::history::{History, Incident, IncidentDays, Series};
use crate::model::Span;
use crate::words::{self, text};

/// The paragraph under the task's name. `was_chosen` is false if the engine picked the task, and not the user.
pub fn introduction(history: &History, was_chosen: bool) -> String {
    let mut sentences = Vec::new();
    if !history.task.server.is_empty() {
        sentences.push(text!(task_on_server, server = history.task.server));
    }
    sentences.push(sentence(history));
    // Among peers, the time lost is that of the whole group.
    if !was_chosen && !history.series.is_peers() && history.stats.lost > Span::ZERO {
        sentences.push(text!(task_shown_first, lost = history.stats.lost));
    }
    if history.columns_left_out > 0 {
        sentences.push(text!(task_columns_left_out, shown = history.columns.len()));
    }
    words::paragraph(sentences)
}

/// "Late on 25 Oct, by 1 h 14 min. Tried more than once on 2 days."
pub fn sentence(history: &History) -> String {
    let runs = history.stats.runs;
    match &history.series {
        Series::Days => about_days(history),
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

fn about_runs(history: &History) -> String {
    match (history.bad_runs(), history.slow_runs()) {
        (0, 0) => text!(task_nothing_stands_out).to_owned(),
        (bad, 0) => text!(task_bad_runs, bad),
        (0, slow) => text!(task_slow_runs, slow),
        (bad, slow) => text!(task_bad_and_slow_runs, bad, slow),
    }
}

fn about_days(history: &History) -> String {
    let mut sentences = Vec::from_iter(history.incidents().into_iter().map(about_incident));
    if history.days_not_held > 0 {
        sentences.push(text!(task_days_not_held, days = history.days_not_held));
    }
    if sentences.is_empty() { text!(task_nothing_stands_out).to_owned() } else { words::paragraph(sentences) }
}

fn about_incident(IncidentDays { incident, days, worst_day, worst_by }: IncidentDays) -> String {
    let day = words::short_cycle(worst_day);
    let by = words::rough_span(worst_by);
    match incident {
        // Lateness is judged by the median start but measured from the usual one, so it can come to nothing.
        Incident::Late if worst_by == Span::ZERO => text!(task_late_days, days, day),
        Incident::Late => text!(task_late_days_by, days, day, by),
        Incident::Slow => text!(task_slow_days_by, days, day, by),
        Incident::Retried => text!(task_retried_days, days, day),
        Incident::EndedBadly => text!(task_bad_days, days, day),
        Incident::DidNotRun => text!(task_missed_days, days, day),
    }
}
