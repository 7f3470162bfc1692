//! Findings, and the dependencies that they rest on.

use super::table::{Badge, Cell, Column, Row};
use super::{Caption, Part, Printed, Printer, Table, cluster_findings, deadlines};
use crate::analysis::causes::{Dependency, dependencies};
use crate::analysis::data_set::DataSet;
use crate::analysis::findings::{
    self, Account, Among, Circumstances, Common, Coverage, FINDINGS_PER_PAGE, Findings, Impact, Kind, MainReason,
    NamedJob, Relevance, Symptom,
};
use crate::analysis::frame::Scope;
use crate::analysis::judge::MIN_RUNS;
use crate::model::{Cycle, Outcome, OwnDeadline};
use crate::words::{self, rough_span, text};

pub fn badge(kind: Kind) -> Badge {
    let text = match kind {
        Kind::Late => text!(findings_kind_late),
        Kind::Slow => text!(findings_kind_slow),
        Kind::Shift => text!(findings_kind_shift),
        Kind::Drift => text!(findings_kind_drift),
        Kind::Flaky => text!(findings_kind_flaky),
        Kind::Failed => text!(findings_kind_failed),
        Kind::Failures => text!(findings_kind_failures),
        Kind::Stuck => text!(findings_kind_stuck),
        Kind::Missing => text!(findings_kind_missing),
        Kind::Waste => text!(findings_kind_waste),
        Kind::Queue => text!(findings_kind_queue),
        Kind::Deadline => text!(findings_kind_deadline),
    };
    let is_warning = kind.is_about_timing() || matches!(kind, Kind::Waste | Kind::Queue);
    Badge { text, class: if is_warning { "warning" } else { "failed" }, hint: None }
}

/// "Started 1 h 12 min late on 22 Oct. It held up 6 tasks."
pub fn description(Account { symptom, circumstances, impact, relevance, spans_years }: &Account) -> String {
    let Circumstances { reason, job, began, failed_jobs } = circumstances;
    let Impact { also_affected, held_up, blocked } = *impact;
    // A job may have waited or run for days since it was submitted, so the day on which it began stands in for its cycle.
    let name = if *spans_years { words::cycle_with_year } else { words::short_cycle };
    let date = |cycle| name(began.map_or(cycle, Cycle::from));
    let on_cluster = failed_jobs.and_then(|jobs| cluster_findings::failures(symptom, jobs, date));
    let mut sentences = vec![on_cluster.unwrap_or_else(|| what_happened(symptom, date))];
    if also_affected > 0 {
        sentences.push(match symptom.kind() {
            Kind::Missing => text!(findings_also_missing, tasks = also_affected),
            _ => text!(findings_also_affected, tasks = also_affected),
        });
    }
    sentences.extend(reason.as_ref().map(why));
    sentences.extend(job.as_ref().map(which_job));
    if held_up > 0 {
        sentences.push(text!(findings_held_up, tasks = held_up));
    }
    if blocked > 0 {
        sentences.push(text!(findings_blocked, tasks = blocked));
    }
    let whole = words::paragraph(sentences);
    match *relevance {
        Relevance::Direct => whole,
        Relevance::Wider => text!(findings_wider_than_filters, whole),
        Relevance::Partly { failures, .. } if failed_jobs.is_some() => {
            text!(findings_jobs_partly_within_filters, failures, whole)
        }
        Relevance::Partly { failures, lost } => {
            text!(findings_partly_within_filters, failures, lost = rough_span(lost), whole)
        }
        Relevance::Upstream { tasks } => words::paragraph([whole, text!(findings_upstream, tasks)]),
    }
}

pub(super) fn why(MainReason { text: reason, is_only_one }: &MainReason) -> String {
    if *is_only_one { text!(findings_reason, reason) } else { text!(findings_main_reason, reason) }
}

fn which_job(NamedJob { id, user, is_first_of_several }: &NamedJob) -> String {
    match (is_first_of_several, user.is_empty()) {
        (false, true) => text!(findings_job, id),
        (false, false) => text!(findings_job_of_user, id, user),
        (true, true) => text!(findings_first_job, id),
        (true, false) => text!(findings_first_job_of_user, id, user),
    }
}

fn what_happened(symptom: &Symptom, date: impl Fn(Cycle) -> String) -> String {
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
        Symptom::NotRetried { first, runs, failures } => {
            text!(findings_not_retried, failures, runs, date = date(first))
        }
        Symptom::ManyFailures { ref common, first, failures, failed_besides, attempts, tasks, lost } => {
            let (date, lost) = (date(first), rough_span(lost));
            let own = match common {
                Common::Node { name: node, .. } => {
                    text!(findings_failures_on_node, failures, attempts, node = words::resource(node), date, lost)
                }
                Common::Burst(length) => {
                    text!(findings_failures_in_burst, failures, tasks, length = rough_span(*length), date, lost)
                }
                Common::Group(group) => text!(findings_failures_of_group, failures, attempts, group, date, lost),
                Common::Reason => text!(findings_failures_with_reason, failures, tasks, date, lost),
                Common::Task => text!(findings_failures_of_task, failures, attempts, date, lost),
                Common::Nothing { are_further: false } => {
                    text!(findings_failures_of_all, failures, attempts, date, lost)
                }
                Common::Nothing { are_further: true } => {
                    text!(findings_further_failures, failures, attempts, date, lost)
                }
            };
            let besides = (failed_besides > 0).then(|| text!(findings_failed_besides, failures = failed_besides));
            words::paragraph([own].into_iter().chain(besides))
        }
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
        Symptom::MissedDeadline { ref deadline, first, cycles, late_by, unfinished, ref cause } => {
            let (target, due) = deadlines::target_and_time(deadline);
            let date = date(first);
            match late_by.map(rough_span) {
                Some(by) => words::paragraph(
                    [text!(findings_missed_deadline, target, due, by, date)]
                        .into_iter()
                        .chain(cause.as_ref().map(deadlines::main_cause)),
                ),
                None => text!(findings_deadline_unfinished, target, due, cycles, date, tasks = unfinished),
            }
        }
        Symptom::HitLimit { limit, jobs, ref main_user, .. } => {
            cluster_findings::hit_limit(limit, jobs, main_user.as_ref())
        }
        Symptom::OverAsked { ref asker, resource, fit, unused_hours, share_of_all } => {
            cluster_findings::over_asked(asker, resource, fit, unused_hours, share_of_all)
        }
        Symptom::QueueGrew { ref partition, since, before, after } => {
            let (date, before, after) = (date(since.into()), rough_span(before), rough_span(after));
            match partition.as_str() {
                "" => text!(findings_queue_grew, date, before, after),
                partition => text!(findings_queue_of_partition_grew, partition, date, before, after),
            }
        }
    }
}

/// What stands under the list: that it is empty, and how many tasks could not be judged. It may be empty itself.
pub fn status(findings: &Findings) -> String {
    let Coverage { tasks, with_too_few_runs } = findings.coverage;
    match (findings.among, findings.total) {
        (Among::All, 0) => nothing_found(findings.coverage),
        (Among::All, _) => too_few_runs(findings.coverage),
        (Among::Cluster, 0) => text!(findings_none_in_cluster).to_owned(),
        (Among::Jobs, 0) if tasks == with_too_few_runs => text!(findings_too_little_known_of_jobs, runs = MIN_RUNS),
        (Among::Jobs, 0) => text!(findings_none_in_job_names, names = tasks - with_too_few_runs, all = tasks),
        (Among::Cluster | Among::Jobs, _) => String::new(),
    }
}

/// The list's title, and the note under it.
pub fn heading(among: Among) -> (&'static str, &'static str) {
    match among {
        Among::All => (text!(findings_heading), text!(findings_note)),
        Among::Cluster => (text!(findings_heading), text!(findings_note_of_cluster)),
        Among::Jobs => (text!(findings_heading_of_jobs), text!(findings_note_of_jobs)),
    }
}

pub fn definition(among: Among) -> &'static str {
    if among == Among::Cluster { text!(define_findings_of_cluster) } else { text!(define_findings) }
}

fn nothing_found(coverage: Coverage) -> String {
    match coverage.tasks - coverage.with_too_few_runs {
        0 => text!(findings_too_little_known, runs = MIN_RUNS),
        tasks => words::paragraph([text!(findings_none_in_tasks, tasks), too_few_runs(coverage)]),
    }
}

fn too_few_runs(Coverage { with_too_few_runs: tasks, .. }: Coverage) -> String {
    if tasks > 0 { text!(findings_too_few_runs, tasks) } else { String::new() }
}

/// Which of the findings are shown.
pub fn part(findings: &Findings) -> Part {
    Part { page: findings.page, rows_per_page: FINDINGS_PER_PAGE, total_rows: findings.total }
}

/// Writes a row for every finding that passes the filter, in the order of the page.
pub(crate) fn print(data: &DataSet, scope: &Scope, own: &[OwnDeadline], out: &mut Printer) -> Printed {
    let runs = &data.runs;
    deadlines::note_unusable(data, own, out);
    let missed = data.missed_deadlines(own);
    let passing = findings::passing(runs, &[data.findings(), &missed], &scope.filter);
    let coverage = Coverage::of(runs, &scope.filter);
    if passing.is_empty() && coverage.tasks > 0 {
        out.note(nothing_found(coverage));
    }
    let rows = passing.iter().map(|passing| {
        let finding = passing.finding;
        let task = &runs.tasks()[finding.task];
        Row::new([
            Cell::text(finding.kind().key()),
            Cell::text(runs.path(task)),
            finding.first_cycle().map_or(Cell::Missing, |cycle| Cell::Day(cycle.day())),
            Cell::Seconds(Some(passing.effect())),
            Cell::text(description(&Account::of(runs, passing))),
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
