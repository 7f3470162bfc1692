//! The command line's results, each written row by row.

use std::io::Write;

use super::Engine;
use crate::analysis::alerts::{CheckOptions, Memory};
use crate::analysis::audit::DispatchOptions;
use crate::analysis::compare::CompareOptions;
use crate::analysis::filter::Filter;
use crate::analysis::frame::{Cycles, Scope};
use crate::analysis::speed_up::SpeedUpOptions;
use crate::analysis::usage::UsageOptions;
use crate::model::{Lists, OwnDeadline, Zone};
use crate::pack::PackOptions;
use crate::plan::PlanOptions;
use crate::present::report::ReportOptions;
use crate::present::table::Output;
use crate::present::{
    Printer, ReportError, attempts, balance, compare, deadlines, dispatch, findings, pilots, plan, queue, reasons,
    simulation, situations, speed_up, status, task, usage,
};
use crate::simulate::queue::QueueOptions;
use crate::simulate::{PilotRules, SimulateOptions};
use crate::words::text;

/// What to report. `docs/command-line.md` describes the fields.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Report {
    /// A row per attempt.
    Runs,
    /// A row per task.
    Tasks,
    /// A row per task and cycle.
    Situations,
    /// A row per incident: failures that are not retried so far, and then the largest effect first.
    Findings,
    /// A row per task, the largest change first.
    Compare(CompareOptions),
    /// A row per task and what it waits for.
    Dependencies,
    /// How evenly the work was spread, and a row per resource.
    Balance,
    /// A makespan, and a row per task with its worker.
    Plan(PlanOptions),
    /// The statistics, verdicts and alarms of a dispatch table.
    Dispatch(DispatchOptions),
    /// The dispatch table that the loaded scenario gives.
    Simulate(SimulateOptions),
    /// A row per pilot.
    Pilots,
    /// A row per timeout with which the pilots' scripts are replayed.
    Timeouts(PilotRules),
    /// A `.runlens` snapshot of what passes the filter, whatever the [`Output`].
    Pack(PackOptions),
    /// A row per reason for which attempts failed, the most frequent first.
    Reasons,
    /// Like [`Report::Tasks`], with a row per family of this depth. The suites have depth 1.
    Families(usize),
    /// A row per group of jobs, the most core hours first.
    Usage(UsageOptions),
    /// One row, with the queue times of a replay beside the real ones.
    Queue(QueueOptions),
    /// A row per unfinished task of the cycles that are open when the log ends.
    Status,
    /// A row per deadline and cycle, for these deadlines and those of the files.
    Deadlines(Vec<OwnDeadline>),
    /// Like [`Report::Findings`], with these deadlines beside those of the files.
    FindingsWithDeadlines(Vec<OwnDeadline>),
    /// A row per task that a target depends on, the largest gain first.
    Slack(SpeedUpOptions),
    /// A row per cycle, with the target's end as it was and as it would have been after some changes.
    WhatIf(SpeedUpOptions),
    /// One HTML file for the filter and its period, whatever the [`Output`].
    Html(ReportOptions),
    /// The hand-over note for the last 24 hours of the log, as plain text whatever the [`Output`] and the filter's dates.
    HandOver(ReportOptions),
}

/// What came of a report.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Reported {
    /// How many rows were written.
    pub rows: usize,
    /// What the user should know beside them, such as what was left out.
    pub notes: Vec<String>,
}

impl Engine {
    /// Writes what the command of the same name prints.
    pub fn report(
        &self,
        report: Report,
        filter: &Filter,
        zone: Zone,
        output: Output,
        to: &mut dyn Write,
    ) -> Result<Reported, ReportError> {
        let data = &self.data;
        let scope = &Scope { filter: filter.clone(), cycles: Cycles::All, zone, ..Scope::default() };
        filter.conditions.iter().try_for_each(|condition| data.summary.check_dimension(&condition.dimension))?;
        let mut printer = Printer::new(output, to);
        let out = &mut printer;
        let rows = match report {
            Report::Plan(options) => plan::print(data, scope, options, out),
            Report::Dispatch(options) => dispatch::print(data, scope, options, out),
            Report::Simulate(options) => simulation::print(data, scope, options, out),
            Report::Pilots => pilots::print(data, scope, out),
            Report::Timeouts(rules) => pilots::print_timeouts(data, scope, rules, out),
            Report::Pack(options) => self.print_snapshot(scope, &options, out),
            Report::Html(options) => self.print_report(scope, options, out),
            Report::HandOver(options) => self.print_hand_over(scope, options, out),
            Report::Dependencies if !data.runs.triggers.is_empty() => findings::print_dependencies(data, scope, out),
            // All that follow need a log.
            _ if data.summary.holds_only_nodes() => return Err(ReportError::Data(text!(error_only_nodes).to_owned())),
            _ if self.data.summary.holds_only_deadlines() => {
                return Err(ReportError::Data(text!(error_only_deadlines).to_owned()));
            }
            _ if self.holds_only_lists() => return Err(ReportError::Data(text!(error_only_lists).to_owned())),
            Report::Runs => attempts::print(data, scope, out),
            Report::Tasks => task::print(data, scope, out),
            Report::Families(depth) => task::print_families(data, scope, depth, out),
            Report::Situations => situations::print(data, scope, out),
            Report::Status => status::print(data, scope, out),
            Report::Findings => findings::print(data, scope, &[], out),
            Report::FindingsWithDeadlines(own) => findings::print(data, scope, &own, out),
            Report::Deadlines(own) => deadlines::print(data, scope, &own, out),
            Report::Reasons => reasons::print(data, scope, None, out),
            Report::Compare(options) => compare::print(data, scope, options, out),
            Report::Dependencies => findings::print_dependencies(data, scope, out),
            Report::Usage(options) => usage::print(data, scope, &options, out),
            Report::Slack(options) => speed_up::print(data, scope, &options, out),
            Report::WhatIf(options) => speed_up::what_if::print(data, scope, &options, out),
            Report::Balance => balance::print(data, scope, None, None, out),
            Report::Queue(options) => queue::print(data, scope, options, out),
        }?;
        let mut notes = printer.notes;
        if rows == 0 && notes.is_empty() {
            let is_filtered = *filter != Filter::default();
            notes.push(if is_filtered { text!(nothing_passes) } else { text!(nothing_to_list) }.to_owned());
        }
        Ok(Reported { rows, notes })
    }

    /// Writes what `check` prints when the log ends. It returns the number of things, and what to remember of them.
    #[doc(hidden)]
    pub fn check(
        &self,
        options: &CheckOptions,
        filter: &Filter,
        zone: Zone,
        output: Output,
        to: &mut dyn Write,
    ) -> Result<(usize, Memory), ReportError> {
        filter.conditions.iter().try_for_each(|condition| self.data.summary.check_dimension(&condition.dimension))?;
        // Silence must mean that all is well, and not that the wrong thing was watched.
        if self.data.runs.tasks().is_empty() {
            return Err(ReportError::Data(text!(check_no_runs).to_owned()));
        }
        let runs = &self.data.runs;
        let is_watched = |task: usize| {
            let attempts = runs.attempts_in(runs.runs_of(&runs.tasks()[task]));
            attempts.iter().any(|attempt| filter.admits_attributes(runs, attempt))
        };
        if !filter.named_tasks(runs).into_iter().any(is_watched) {
            return Err(ReportError::Data(text!(nothing_passes).to_owned()));
        }
        let scope = &Scope { filter: filter.clone(), cycles: Cycles::All, zone, ..Scope::default() };
        status::print_check(&self.data, scope, options, &mut Printer::new(output, to))
    }

    /// Whether something was loaded, and none of it is a log.
    fn holds_only_lists(&self) -> bool {
        let runs = &self.data.runs;
        let has_lists = self.data.lists != Lists::default() || !runs.terminal.is_empty() || !runs.triggers.is_empty();
        runs.tasks().is_empty() && (has_lists || !runs.deadlines.is_empty())
    }
}
