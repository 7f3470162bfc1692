//! What Export adds to a view: which data it shows, and the tables with every row where it shows only some.

use std::io::Write;

use serde::{Deserialize, Serialize};

use super::{Engine, Report};
use crate::analysis::audit::DispatchOptions;
use crate::analysis::balance::{TimedAttempt, TimedAttempts};
use crate::analysis::history::History;
use crate::analysis::keys::TaskKey;
use crate::analysis::usage::{UsageChoices, UsageOptions};
use crate::model::Dimension;
use crate::present::provenance::{Provenance, applied_zoom};
use crate::present::table::Output;
use crate::present::{Printer, ReportError, attempts, balance, reasons, task};
use crate::view::{Page, View};
use crate::words::text;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ExportsQuery {
    /// The view, as the fragment of its address.
    pub view: String,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Exports {
    pub provenance: Provenance,
    /// The title of each table that [`Engine::write_full_table`] writes for the view.
    pub full_tables: Vec<String>,
}

/// Where the rows of a full table come from. Only the first kind is a command's, since a command has no view.
enum Rows<'a> {
    Report(Report),
    AttemptsOfTimeline,
    AttemptsOf(Box<History>),
    ReasonsOf(TaskKey),
    Tasks,
    Resources,
    Families(TimedAttempts<'a>),
}

impl Engine {
    pub(super) fn exports(&self, query: &ExportsQuery) -> Exports {
        let view = &View::from_fragment(&query.view).unwrap_or_default();
        let full_tables = self.full_tables(view).into_iter().map(|(title, _)| title).collect();
        Exports { provenance: Provenance::of(&self.data, view), full_tables }
    }

    /// Writes one of [`Exports::full_tables`] as CSV, with the view's filter, cycle, zoom and subject.
    #[doc(hidden)]
    pub fn write_full_table(&self, view: &View, index: usize, to: &mut dyn Write) -> Result<(), ReportError> {
        let data = &*self.data;
        let scope = &view.scope();
        let Some((_, rows)) = self.full_tables(view).into_iter().nth(index) else {
            return Err(ReportError::Data(text!(nothing_passes).to_owned()));
        };
        let out = &mut Printer::new(Output::Csv, to);
        let written = match rows {
            Rows::Report(report) => return self.report(report, &view.filter, view.zone, Output::Csv, out.to).map(drop),
            Rows::AttemptsOfTimeline => attempts::print_of_timeline(data, scope, applied_zoom(data, view), out),
            Rows::AttemptsOf(history) => attempts::print_of_history(data, scope, &history, out),
            Rows::ReasonsOf(task) => reasons::print(data, scope, Some(task), out),
            Rows::Tasks => task::print_as_listed(data, scope, &view.tasks_query(), out),
            Rows::Resources => balance::print(data, scope, view.zoom, Some(&view.balance_query().listing), out),
            Rows::Families(timed) => balance::breakdown::print(&data.runs, &timed, scope, out),
        };
        written.map(drop)
    }

    fn full_tables(&self, view: &View) -> Vec<(String, Rows<'_>)> {
        let data = &*self.data;
        let summary = &data.summary;
        let report = |title: &str, report| (title.to_owned(), Rows::Report(report));
        let usage = |by: Dimension, requests| Report::Usage(UsageOptions { by: vec![by.to_string()], requests });
        match view.page {
            Page::Overview => {
                let mut tables = vec![
                    report(text!(full_table_findings), Report::FindingsWithDeadlines(view.deadlines.clone())),
                    report(text!(full_table_reasons), Report::Reasons),
                ];
                if summary.is_cluster {
                    let by = UsageChoices::default().by(summary, &view.filter);
                    tables.push(report(text!(full_table_usage), usage(by, false)));
                } else if !data.forecast().unfinished.is_empty() {
                    tables.push(report(text!(full_table_unfinished), Report::Status));
                }
                tables
            }
            Page::Timeline => vec![(text!(full_table_attempts).to_owned(), Rows::AttemptsOfTimeline)],
            Page::Task => {
                let mut tables = vec![(text!(full_table_tasks).to_owned(), Rows::Tasks)];
                if let Some(history) = data.history(&view.history_query()) {
                    let task = history.task.clone();
                    let titled = |title: &str| text!(title_in_context, heading = task.path, title);
                    tables.push((titled(text!(full_table_attempts)), Rows::AttemptsOf(Box::new(history))));
                    tables.push((titled(text!(full_table_reasons)), Rows::ReasonsOf(task.clone())));
                }
                tables
            }
            Page::Compare => vec![report(text!(full_table_changes), Report::Compare(view.compare_query().options))],
            Page::Deadlines => vec![report(text!(full_table_deadlines), Report::Deadlines(view.deadlines.clone()))],
            Page::Usage => vec![
                report(text!(full_table_usage), usage(view.usage.by(summary, &view.filter), false)),
                report(text!(full_table_requests), usage(view.usage.requests_by(summary, &view.filter), true)),
            ],
            Page::SpeedUp => vec![
                report(text!(full_table_slack), Report::Slack(view.speed_up_query().options)),
                report(text!(full_table_what_if), Report::WhatIf(view.speed_up_query().options)),
            ],
            Page::Balance => {
                match TimedAttempts::for_balance(&data.runs, &view.scope(), view.zoom, data.coverage().complete_from) {
                    Some(timed) if timed.all.iter().any(TimedAttempt::has_resource) => {
                        vec![(text!(full_table_resources).to_owned(), Rows::Resources)]
                    }
                    Some(timed) => vec![(text!(full_table_run_time).to_owned(), Rows::Families(timed))],
                    None => Vec::new(),
                }
            }
            Page::Dispatch if !view.simulator && summary.has_terminal => vec![
                report(text!(full_table_groups), Report::Dispatch(view.dispatch)),
                report(
                    text!(full_table_breaches),
                    Report::Dispatch(DispatchOptions { breaches: true, ..view.dispatch }),
                ),
            ],
            Page::Pilots if summary.has_pilots => vec![
                report(text!(full_table_pilots), Report::Pilots),
                report(text!(full_table_timeouts), Report::Timeouts(view.pilot_rules_with_timeout())),
            ],
            Page::Queue | Page::Plan | Page::Dispatch | Page::Pilots => Vec::new(),
        }
    }
}
