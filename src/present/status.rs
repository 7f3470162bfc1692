//! The `status` and `check` commands.

use super::now::Clock;
use super::table::{Cell, Column, Output, Row};
use super::{Caption, Printed, Printer, ReportError, Table};
use crate::analysis::alerts::{self, Alert, CheckOptions, Memory, Silence, Subject, Trouble};
use crate::analysis::causes::run_on;
use crate::analysis::data_set::DataSet;
use crate::analysis::forecast::{Assumption, Expected, MIN_CYCLES, Unfinished};
use crate::analysis::frame::Scope;
use crate::analysis::keys::TaskKey;
use crate::model::{Runs, Time, Zone};
use crate::support::sorting::set_of;
use crate::support::text::excerpt;
use crate::words::{self, rough_span, text};

/// A line quotes this many characters of a failure's reason.
const MAX_REASON: usize = 200;

/// Writes a row for each unfinished task of the open cycles.
pub(crate) fn print(data: &DataSet, scope: &Scope, out: &mut Printer) -> Printed {
    let (runs, filter) = (&data.runs, &scope.filter);
    let tasks = filter.named_tasks(runs);
    let passes = |item: &&Unfinished| {
        let has_wanted_attempt =
            || run_on(runs, item.task, item.cycle).is_some_and(|run| filter.admits_any(runs, runs.attempts(run)));
        tasks.binary_search(&item.task).is_ok()
            && filter.admits_cycle(item.cycle)
            && (!filter.narrows_attempts() || has_wanted_attempt())
    };
    let all = &data.forecast().unfinished;
    let listed = all.iter().filter(passes);

    let now = runs.log_end.map(|now| words::moment(now, scope.zone)).unwrap_or_default();
    if runs.tasks().is_empty() {
        out.note(text!(status_nothing_yet, now));
    } else if !runs.tasks().iter().any(|task| task.is_cyclic()) {
        out.note(text!(status_no_cycles));
    } else if all.is_empty() {
        out.note(text!(status_no_open_cycle, now));
    }
    let without_forecast = listed.clone().filter(|item| item.expected.is_none()).count();
    if without_forecast > 0 {
        out.note(text!(status_too_little_history, tasks = without_forecast, cycles = MIN_CYCLES));
    }
    for assumption in set_of(listed.clone().filter_map(|item| item.expected?.assumes)) {
        out.note(assumed(assumption));
    }

    let rows = listed.map(|item| {
        let task = &runs.tasks()[item.task];
        let time = |of: fn(Expected) -> Time| Cell::Time(item.expected.map(of));
        Row::new([
            Cell::text(runs.path(task)),
            Cell::Day(item.cycle.day()),
            Cell::cycle_time(Some(item.cycle)),
            Cell::text(item.state.name()),
            time(|expected| expected.end),
            time(|expected| expected.earliest_end),
            time(|expected| expected.latest_end),
            time(|expected| expected.start),
            item.root.map_or(Cell::Missing, |root| Cell::text(runs.path(&runs.tasks()[root]))),
            Cell::text(runs.server(task)),
        ])
    });
    let columns = [
        "task",
        "cycle",
        "cycle_time",
        "state",
        "expected_end",
        "earliest_end",
        "latest_end",
        "expected_start",
        "held_up_by",
        "server",
    ];
    out.table(Table::new(Caption::new(text!(status_title), scope), columns.map(Column::field), rows))
}

fn assumed(assumption: Assumption) -> &'static str {
    match assumption {
        Assumption::RetriedNow => text!(status_assumes_retry),
        Assumption::SubmittedNow => text!(status_assumes_submit),
        Assumption::NotHung => text!(status_assumes_end),
    }
}

/// Writes a line, or a row, for each thing that needs a person. It also returns what the next check should remember.
pub(crate) fn print_check(
    data: &DataSet,
    scope: &Scope,
    options: &CheckOptions,
    out: &mut Printer,
) -> Result<(usize, Memory), ReportError> {
    let runs = &data.runs;
    let (alerts, memory) = alerts::check(data, &scope.filter, options)?;
    let sentences = |alert: &Alert| description(runs, alert, scope.zone);
    if out.output == Output::Table {
        for alert in &alerts {
            writeln!(out.to, "{}: {}", alert.kind(), sentences(alert))?;
        }
        return Ok((alerts.len(), memory));
    }
    let rows = alerts.iter().map(|alert| {
        let (name, server) = match &alert.subject {
            Subject::Task { task, .. } => (runs.path(&runs.tasks()[*task]), runs.server(&runs.tasks()[*task])),
            Subject::MissedDeadline { deadline, .. } | Subject::DeadlineAtRisk { deadline, .. } => {
                (deadline.target.as_str(), "")
            }
        };
        Row::new([
            Cell::text(alert.kind()),
            Cell::text(name),
            Cell::Day(alert.cycle.day()),
            Cell::cycle_time(Some(alert.cycle)),
            Cell::text(sentences(alert)),
            Cell::text(server),
        ])
    });
    let columns = ["kind", "task", "cycle", "cycle_time", "text", "server"].map(Column::field);
    Ok((out.table(Table::new(Caption::new(text!(check_title), scope), columns, rows))?, memory))
}

fn description(runs: &Runs, alert: &Alert, zone: Zone) -> String {
    let at = |time: Time| text!(check_time, time = words::moment(time, zone), zone);
    let cycle = words::short_cycle(alert.cycle);
    let clock = Clock { now: runs.log_end.unwrap_or(Time::ZERO), zone };
    let outlook = |expected: &Expected| clock.expected_end(text!(now_this_run), *expected);
    match &alert.subject {
        &Subject::Task { task, trouble, blocked, silence } => {
            let task = Cell::Task(TaskKey::of(runs, &runs.tasks()[task])).as_shown(zone);
            let so_far = |since: Time| rough_span(runs.log_end.unwrap_or(since) - since);
            let mut sentences = vec![match trouble {
                Trouble::Failed { at: time, was_killed: true, .. } => text!(check_killed, task, cycle, time = at(time)),
                Trouble::Failed { at: time, .. } => text!(check_failed, task, cycle, time = at(time)),
                Trouble::Stuck { since, has_started: true, usual } => {
                    text!(check_still_running, task, cycle, so_far = so_far(since), usual = rough_span(usual))
                }
                Trouble::Stuck { since, usual, .. } => {
                    text!(check_still_waiting, task, cycle, so_far = so_far(since), usual = rough_span(usual))
                }
                Trouble::Overdue { since } => {
                    text!(check_overdue, task, cycle, time = at(since), so_far = so_far(since))
                }
            }];
            if let Trouble::Failed { reason, .. } = trouble {
                let reason = excerpt(runs.names.bytes(reason), MAX_REASON);
                sentences.extend((!reason.is_empty()).then(|| text!(findings_reason, reason)));
            }
            if let Some(Silence { since, others }) = silence {
                sentences.push(text!(check_silence, time = at(since)));
                sentences.extend((others > 0).then(|| text!(check_others, tasks = others)));
            }
            sentences.extend((blocked > 0).then(|| text!(check_blocked, tasks = blocked)));
            words::paragraph(sentences)
        }
        Subject::MissedDeadline { deadline, due, ended: Some(ended), .. } => {
            text!(check_ended_late, target = deadline.target, cycle, due = at(*due), late = rough_span(*ended - *due))
        }
        Subject::MissedDeadline { deadline, due, expected, .. } => {
            let missed = text!(check_unfinished, target = deadline.target, cycle, due = at(*due));
            words::paragraph([missed].into_iter().chain(expected.as_ref().map(outlook)))
        }
        Subject::DeadlineAtRisk { deadline, due, expected } => {
            words::paragraph([text!(check_at_risk, target = deadline.target, cycle, due = at(*due)), outlook(expected)])
        }
    }
}
