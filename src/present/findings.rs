//! Findings, and the dependencies that they rest on.

use super::table::{Badge, Cell, Column, Row};
use super::{Caption, Part, Printed, Printer, Table};
use crate::analysis::causes::{Dependency, dependencies};
use crate::analysis::data_set::DataSet;
use crate::analysis::findings::{self, FINDINGS_PER_PAGE, Findings, Impact, Kind, Symptom};
use crate::analysis::frame::Scope;
use crate::model::{Cycle, Outcome};
use crate::words::{self, rough_span, text};

pub fn badge(kind: Kind) -> Badge {
    let text = match kind {
        Kind::Late => text!(findings_kind_late),
        Kind::Slow => text!(findings_kind_slow),
        Kind::Shift => text!(findings_kind_shift),
        Kind::Drift => text!(findings_kind_drift),
        Kind::Flaky => text!(findings_kind_flaky),
        Kind::Failed => text!(findings_kind_failed),
        Kind::Stuck => text!(findings_kind_stuck),
        Kind::Missing => text!(findings_kind_missing),
    };
    Badge { text, class: if kind.is_about_timing() { "warning" } else { "failed" }, hint: None }
}

/// "Started 1 h 12 min late on 22 Oct. It held up 6 tasks."
pub fn description(symptom: &Symptom, Impact { also_affected, held_up, blocked }: Impact) -> String {
    let mut sentences = vec![what_happened(symptom)];
    if also_affected > 0 {
        sentences.push(match symptom.kind() {
            Kind::Missing => text!(findings_also_missing, tasks = also_affected),
            _ => text!(findings_also_affected, tasks = also_affected),
        });
    }
    if held_up > 0 {
        sentences.push(text!(findings_held_up, tasks = held_up));
    }
    if blocked > 0 {
        sentences.push(text!(findings_blocked, tasks = blocked));
    }
    words::paragraph(sentences)
}

fn date(cycle: Cycle) -> String {
    words::short_cycle(cycle)
}

fn what_happened(symptom: &Symptom) -> String {
    match *symptom {
        Symptom::StartedLate { cycle, delay, queued } => {
            let delay = rough_span(delay);
            match queued.map(rough_span) {
                Some(wait) => text!(findings_started_late_after_queue, delay, date = date(cycle), wait),
                None => text!(findings_started_late, delay, date = date(cycle)),
            }
        }
        Symptom::KeptStartingLate { first, cycles, mean_delay } => {
            text!(findings_kept_starting_late, delay = rough_span(mean_delay), cycles, date = date(first))
        }
        Symptom::RanLong { first, runs, is_cyclic, longest, usual } => {
            let longest = rough_span(longest);
            let usual = rough_span(usual);
            match runs {
                1 => text!(findings_ran_long, longest, date = date(first), usual),
                cycles if is_cyclic => text!(findings_ran_long_on_cycles, longest, cycles, date = date(first), usual),
                runs => text!(findings_ran_long_in_runs, longest, runs, date = date(first), usual),
            }
        }
        Symptom::Overran { cycle, excess } => text!(findings_overran, excess = rough_span(excess), date = date(cycle)),
        Symptom::Retried { cycle, lost, first_outcome } => {
            let lost = rough_span(lost);
            match first_outcome {
                Outcome::Failed => text!(findings_retried_after_failure, lost, date = date(cycle)),
                Outcome::Killed => text!(findings_retried_after_kill, lost, date = date(cycle)),
                _ => text!(findings_retried, lost, date = date(cycle)),
            }
        }
        Symptom::RunTimeShifted { since, before, after } if after > before => {
            text!(findings_longer_since, date = date(since), before = rough_span(before), after = rough_span(after))
        }
        Symptom::RunTimeShifted { since, before, after } => {
            text!(findings_shorter_since, date = date(since), before = rough_span(before), after = rough_span(after))
        }
        Symptom::RunTimeDrifted { since, before, after, per_day, doubles_on } => {
            let rate = words::span(per_day);
            let growth = text!(
                findings_drifted,
                date = date(since),
                rate,
                before = rough_span(before),
                after = rough_span(after)
            );
            let doubled = words::cycle_with_year(doubles_on.into());
            let outlook = if after >= before + before {
                text!(findings_has_doubled, doubled)
            } else {
                text!(findings_will_double, doubled)
            };
            words::paragraph([growth, outlook])
        }
        Symptom::FailsOften { failed_runs: failed, runs, never_completed: never, failed_attempts, lost } => {
            text!(findings_fails_often, failed, runs, never, lost = rough_span(lost), attempts = failed_attempts)
        }
        Symptom::GroupFailsOften { ref group, first, failed_jobs: failed, jobs, lost } => {
            text!(findings_group_fails_often, failed, jobs, group, date = date(first), lost = rough_span(lost))
        }
        Symptom::NeverCompleted { first, cycles, failures, last_outcome } => match last_outcome {
            Outcome::Killed if failures == 1 => text!(findings_killed, date = date(first)),
            Outcome::ForcedComplete => text!(findings_forced_complete, failures, cycles, date = date(first)),
            _ => text!(findings_never_completed, failures, cycles, date = date(first)),
        },
        Symptom::StillFailing { first, failures, lost } => {
            text!(findings_still_failing, failures, date = date(first), lost = rough_span(lost))
        }
        Symptom::NeverStarted { cycle } => text!(findings_never_started, date = date(cycle)),
        Symptom::NeverEnded { cycle, usual_run_time } => {
            text!(findings_never_ended, date = date(cycle), usual = rough_span(usual_run_time))
        }
        Symptom::StillWaiting { cycle, so_far, usual_wait: usual } => {
            text!(findings_still_waiting, so_far = rough_span(so_far), date = date(cycle), usual = rough_span(usual))
        }
        Symptom::StillRunning { cycle, so_far, usual_run_time: usual } => {
            text!(findings_still_running, so_far = rough_span(so_far), date = date(cycle), usual = rough_span(usual))
        }
        Symptom::MissedCycles { first, cycles } => text!(findings_missed_cycles, cycles, date = date(first)),
        Symptom::StoppedRunning { since } => text!(findings_stopped_running, date = date(since)),
    }
}

/// What stands under the list: that it is empty, and how many tasks could not be judged. It may be empty itself.
pub fn status(findings: &Findings) -> String {
    let tasks = findings.tasks_with_too_few_runs;
    let none = (findings.total == 0).then(|| text!(findings_none).to_owned());
    let too_few_runs = (tasks > 0).then(|| text!(findings_too_few_runs, tasks));
    words::paragraph(none.into_iter().chain(too_few_runs))
}

/// Which of the findings are shown.
pub fn part(findings: &Findings) -> Part {
    Part { page: findings.page, rows_per_page: FINDINGS_PER_PAGE, total_rows: findings.total }
}

/// Writes a row for every finding that passes the filter, the largest effect first.
pub(crate) fn print(data: &DataSet, scope: &Scope, out: &mut Printer) -> Printed {
    let runs = &data.runs;
    let passing = findings::passing(runs, data.findings(), &scope.filter);
    let tasks = scope.filter.tasks(runs).len();
    if passing.is_empty() && tasks > 0 {
        out.note(text!(findings_none_in_tasks, tasks));
    }
    let rows = passing.iter().map(|finding| {
        let task = &runs.tasks()[finding.task];
        Row::new([
            Cell::text(finding.kind().key()),
            Cell::text(runs.path(task)),
            finding.first_cycle().map_or(Cell::Missing, |cycle| Cell::Day(cycle.day())),
            Cell::Seconds(Some(finding.effect)),
            Cell::text(description(&finding.symptom, finding.impact())),
            Cell::text(runs.server(task)),
            Cell::cycle_time(finding.first_cycle()),
        ])
    });
    let columns = ["kind", "task", "cycle", "effect_s", "text", "server", "cycle_time"].map(Column::field);
    out.table(Table::new(Caption::new(text!(findings_table), scope), columns, rows))
}

/// Writes a row for each task and each other task, or large family, that it waits for.
pub(crate) fn print_dependencies(data: &DataSet, scope: &Scope, out: &mut Printer) -> Printed {
    let all = dependencies(&data.runs, data.graph(), &scope.filter);
    if all.is_empty() && (scope.filter.task.is_empty() || !scope.filter.named_tasks(&data.runs).is_empty()) {
        out.note(text!(findings_no_dependencies));
    }
    let row = |Dependency { task, server, waits_for, tasks, on_progress, is_inferred }| {
        Row::new([
            Cell::text(task),
            Cell::text(waits_for),
            Cell::text(if on_progress { "progress" } else { "end" }),
            Cell::text(if is_inferred { "inferred" } else { "definition" }),
            Cell::text(server),
            Cell::Count(tasks),
        ])
    };
    let columns = ["task", "waits_for", "on", "source", "server", "waits_for_tasks"].map(Column::field);
    out.table(Table::new(Caption::new(text!(findings_dependencies_table), scope), columns, all.into_iter().map(row)))
}
