//! Which of the command line's tables lie behind each view.

use super::Report;
use crate::analysis::audit::DispatchOptions;
use crate::analysis::filter::Filter;
use crate::view::{Page, View};

impl View {
    /// The command line's tables behind this view, which hold every row.
    pub fn reports(&self) -> Vec<(&'static str, Report, Filter)> {
        let mut of_cycle = self.filter.clone();
        [of_cycle.from, of_cycle.to] = self.scope().days();
        let reports = match self.page {
            Page::Timeline => return vec![("Attempts", Report::Runs, of_cycle)],
            Page::Balance => return vec![("Every resource", Report::Balance, of_cycle)],
            Page::Overview => vec![("Findings", Report::Findings)],
            Page::Compare => vec![("Every change", Report::Compare(self.compare_query().options))],
            Page::Task => vec![("Every task", Report::Tasks), ("Attempts", Report::Runs)],
            Page::Dispatch if !self.simulator => vec![
                ("Every group’s statistics", Report::Dispatch(self.dispatch)),
                ("Every task behind a verdict", Report::Dispatch(DispatchOptions { breaches: true, ..self.dispatch })),
            ],
            Page::Pilots => {
                vec![("Every pilot", Report::Pilots), ("Every timeout", Report::Timeouts(self.pilot_rules))]
            }
            Page::Plan | Page::Dispatch => Vec::new(),
        };
        reports.into_iter().map(|(name, report)| (name, report, self.filter.clone())).collect()
    }
}
