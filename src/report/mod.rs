//! The command line's results, row by row.

mod balance;
mod dispatch;
mod findings;
mod pilots;
mod plan;
mod simulation;
mod situations;
mod table;

use std::io::{self, Write};

use crate::analysis::filter::Filter;
use crate::analysis::frame::Scope;
use crate::analysis::stats::TaskStats;
use crate::model::{Lists, Runs, hostlist};
use crate::plan::{Job, Plan, PlanQuery};
use crate::{CompareOptions, Engine, PackOptions, PilotRules, PlanOptions, SimulateOptions, Unanswerable, cores, pack};
pub use dispatch::DispatchOptions;
pub use plan::write as write_plan;
pub(crate) use simulation::write as write_simulation;
pub use table::{BYTE_ORDER_MARK, texts_as_csv};
use table::{Cell, Table};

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
    /// A row per incident, the largest effect first.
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

/// Why there is no report. It displays as a sentence for the user.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ReportError {
    /// The data does not hold what the report needs.
    #[error("{0}")]
    Data(String),
    /// The writer failed.
    #[error("The result could not be written: {0}.")]
    Write(#[from] io::Error),
}

impl From<Unanswerable> for ReportError {
    fn from(cause: Unanswerable) -> ReportError {
        ReportError::Data(cause.0)
    }
}

/// How to write a report.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Output {
    /// Aligned columns, for people.
    Table,
    /// With a header, and safe to open in a spreadsheet.
    Csv,
    /// An array of objects, or an object with the figures and such an array.
    Json,
}

pub fn write(
    engine: &Engine,
    report: Report,
    scope: Scope,
    output: Output,
    to: &mut dyn Write,
) -> Result<Reported, ReportError> {
    let (filter, table) = (&scope.filter, Table { output, zone: scope.zone, to });
    let (Engine { runs, lists, .. }, mut notes) = (engine, Vec::new());
    let rows = match report {
        Report::Plan(options) => {
            let job = Job::gather(runs, lists, &PlanQuery { scope, zoom: None, options, is_replay: false, seed: 0 });
            notes = job.notes();
            plan::write(&Plan::of(&job)?, output, table.to)?
        }
        Report::Dispatch(options) => dispatch::write(runs, &scope, options, table)?,
        Report::Simulate(options) => simulation::run(runs, lists, options, &scope, table, &mut notes)?,
        Report::Pack(options) => pack::write_snapshot(engine, &options, &scope, table.to, &mut notes)?,
        Report::Pilots => pilots::write(runs, &scope, table, &mut notes)?,
        Report::Timeouts(rules) => pilots::write_timeouts(runs, &scope, rules, table)?,
        _ if runs.tasks().is_empty()
            && (*lists != Lists::default() || !runs.terminal.is_empty() || !runs.triggers.is_empty()) =>
        {
            let cause = "These files hold lists to plan with, scenarios or definitions, and no attempts: no table has a start and an end.";
            return Err(ReportError::Data(cause.to_owned()));
        }
        Report::Runs => write_runs(runs, filter, table)?,
        Report::Findings => findings::write(engine, filter, table, &mut notes)?,
        Report::Compare(options) => findings::write_changes(engine, filter, options, table)?,
        Report::Dependencies => findings::write_dependencies(engine, filter, table)?,
        Report::Tasks => write_tasks(runs, filter, table)?,
        Report::Situations => situations::write(runs, filter, table)?,
        Report::Balance => balance::write(runs, &scope, table, &mut notes)?,
    };
    if rows == 0 && notes.is_empty() {
        notes.push("Nothing passes the filters.".to_owned());
    }
    Ok(Reported { rows, notes })
}

fn write_runs(runs: &Runs, filter: &Filter, table: Table) -> io::Result<usize> {
    let tasks = filter.tasks(runs);
    let rows = tasks.iter().map(|&task| &runs.tasks()[task]).flat_map(|task| {
        let attempts = filter
            .runs(runs, task)
            .iter()
            .flat_map(|run| runs.numbered(run).map(move |(number, attempt)| (run, number, attempt)));
        attempts.filter(|(.., attempt)| filter.admits(attempt)).map(move |(run, number, attempt)| {
            [
                Cell::text(runs.path(task)),
                Cell::Day(run.cycle),
                Cell::Count(number),
                Cell::Time(attempt.submitted),
                Cell::Time(attempt.started),
                Cell::Time(attempt.ended),
                Cell::text(attempt.outcome.name()),
                Cell::Seconds(attempt.wait()),
                Cell::Seconds(attempt.run_time()),
                Cell::List(hostlist::names(runs.names.get(attempt.resources))),
                Cell::text(runs.server(task)),
                Cell::Text(attempt.job.text(&runs.names)),
                Cell::text(runs.names.get(attempt.reason)),
                Cell::Amount((attempt.cores > 0).then_some(attempt.cores.into())),
                Cell::text(runs.names.get(run.group.or(task.group))),
            ]
        })
    });
    let header = [
        "task",
        "cycle",
        "attempt",
        "submitted",
        "started",
        "ended",
        "outcome",
        "wait_s",
        "run_s",
        "resources",
        "server",
        "job",
        "reason",
        "cores",
        "group",
    ];
    table.write(header, rows)
}

fn write_tasks(runs: &Runs, filter: &Filter, table: Table) -> io::Result<usize> {
    const TASKS_AT_A_TIME: usize = 8_192;
    let (tasks, zone) = (filter.tasks(runs), table.zone);
    let with_stats = |&task: &usize| {
        let task = &runs.tasks()[task];
        (task, TaskStats::of_task(runs, task, filter, zone))
    };
    let rows = tasks.chunks(TASKS_AT_A_TIME).flat_map(|tasks| cores::map(tasks, with_stats)).map(|(task, stats)| {
        [
            Cell::text(runs.path(task)),
            Cell::Count(stats.runs),
            Cell::Count(stats.failed_attempts),
            Cell::Seconds(stats.median),
            Cell::Seconds(stats.p90),
            Cell::Clock(stats.usual_start),
            Cell::Clock(stats.usual_end),
            Cell::text(runs.server(task)),
        ]
    });
    table.write(["task", "runs", "failed_attempts", "median_s", "p90_s", "usual_start", "usual_end", "server"], rows)
}
