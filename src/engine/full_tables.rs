//! Which of the command line's tables lie behind each view.

use super::Report;
use crate::analysis::audit::DispatchOptions;
use crate::analysis::filter::Filter;
use crate::analysis::summary::Summary;
use crate::analysis::usage::UsageOptions;
use crate::model::Dimension;
use crate::view::{Page, View};
use crate::words::text;

/// A table of the command line, which holds every row where a view shows only some.
pub struct FullTable {
    pub title: &'static str,
    pub report: Report,
    pub filter: Filter,
}

impl View {
    /// The tables that Export offers for this view, beside those that it shows.
    pub fn full_tables(&self, summary: &Summary) -> Vec<FullTable> {
        let filtered = |title, report| FullTable { title, report, filter: self.filter.clone() };
        let of_chosen_cycles = |title, report| {
            let [from, to] = self.scope().days();
            FullTable { title, report, filter: Filter { from, to, ..self.filter.clone() } }
        };
        match self.page {
            Page::Overview => vec![
                filtered(text!(full_table_findings), Report::FindingsWithDeadlines(self.deadlines.clone())),
                filtered(text!(full_table_reasons), Report::Reasons),
            ],
            Page::Timeline => vec![of_chosen_cycles(text!(full_table_attempts), Report::Runs)],
            Page::Task => {
                vec![
                    filtered(text!(full_table_tasks), Report::Tasks),
                    filtered(text!(full_table_attempts), Report::Runs),
                    filtered(text!(full_table_reasons), Report::Reasons),
                ]
            }
            Page::Compare => vec![filtered(text!(full_table_changes), Report::Compare(self.compare_query().options))],
            Page::Deadlines => vec![filtered(text!(full_table_deadlines), Report::Deadlines(self.deadlines.clone()))],
            Page::Usage => {
                let report =
                    |by: Dimension, requests| Report::Usage(UsageOptions { by: vec![by.to_string()], requests });
                vec![
                    filtered(text!(full_table_usage), report(self.usage.by(summary, &self.filter), false)),
                    filtered(text!(full_table_requests), report(self.usage.requests_by(summary, &self.filter), true)),
                ]
            }
            Page::SpeedUp => vec![
                filtered(text!(full_table_slack), Report::Slack(self.speed_up_query().options)),
                filtered(text!(full_table_what_if), Report::WhatIf(self.speed_up_query().options)),
            ],
            Page::Balance => {
                let report = Report::BalanceAsShown(self.zoom, self.balance_query().listing);
                vec![of_chosen_cycles(text!(full_table_resources), report)]
            }
            Page::Dispatch if !self.simulator => {
                let with_breaches = DispatchOptions { breaches: true, ..self.dispatch };
                vec![
                    filtered(text!(full_table_groups), Report::Dispatch(self.dispatch)),
                    filtered(text!(full_table_breaches), Report::Dispatch(with_breaches)),
                ]
            }
            Page::Pilots => vec![
                filtered(text!(full_table_pilots), Report::Pilots),
                filtered(text!(full_table_timeouts), Report::Timeouts(self.pilot_rules)),
            ],
            Page::Queue | Page::Plan | Page::Dispatch => Vec::new(),
        }
    }
}
